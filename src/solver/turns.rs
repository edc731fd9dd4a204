//! From the opening of a turn (its burial, draw or take) to a whole turn.

use super::bound::Objective;
use super::task::{Duty, Task};
use super::{Found, Solver, Spent};
use crate::cards::CardSet;
use crate::engine::{Addition, Fault, Lay, Meld, MeldRules, Part, State, Target, Turn, UpcardRight, card_points};
use crate::rules::{GoingOut, Rules};

/// What is wanted of a turn, besides being legal.
#[derive(Clone, Copy, Default)]
pub(super) struct Wanted<'w> {
    pub go_out: bool,
    /// Cards of the hand that must go to the table.
    pub required: CardSet,
    /// Cards that must lie together.
    pub seeds: &'w [CardSet],
    /// What some of the hidden cards are taken to be.
    pub assumed: CardSet,
    /// A card that is known must be left for the discard.
    pub keep_a_card: bool,
}

pub(super) const GO_OUT: Wanted =
    Wanted { go_out: true, required: CardSet::EMPTY, seeds: &[], assumed: CardSet::EMPTY, keep_a_card: false };

/// A rule that is set aside, to learn whether it is the one in the way.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Waiver {
    None,
    Discard,
    Distinct,
    Duty,
    /// Waives the duty as well as the opener.
    Opener,
}

impl<'t> Task<'t> {
    /// Any sound table made of `earlier` and some of `hand`.
    pub fn plain(rules: &'t Rules, meld_rules: MeldRules, earlier: &'t [Meld], hand: CardSet) -> Task<'t> {
        Task {
            rules,
            meld_rules,
            earlier,
            frozen: false,
            hand,
            required: CardSet::EMPTY,
            seeds: &[],
            duty: Duty::None,
            goal: Objective::AnyTable,
            most_loss: 0,
            keep_a_card: false,
            needs_opener: true,
            distinct: true,
        }
    }
}

/// The hand of the player to move, after the opening of their turn.
pub(super) struct Opened {
    pub known: CardSet,
    /// `None` if any number.
    pub hidden: Option<u32>,
    pub depth: usize,
}

impl Opened {
    pub fn new(state: &State, opening: &Turn, assumed: CardSet) -> Opened {
        let hand = state.player(state.next()).hand;
        let hand = if opening.buries_unseen { hand.face_down() } else { hand };
        let taken = state.taken_by(opening);
        let mut known = hand.known.plus(assumed);
        let buried_hidden = opening.buries_unseen || opening.bury.is_some_and(|card| !known.remove(card));
        let drawn = opening.draw.map(|_| state.drawn_by(opening));
        let known = known.plus(drawn.flatten().into_iter().chain(taken.iter().copied()).collect());
        let hidden = hand.hidden.map(|hidden| {
            (hidden + u32::from(drawn == Some(None))).saturating_sub(assumed.len() + u32::from(buried_hidden))
        });
        Opened { known, hidden, depth: taken.len() }
    }
}

impl Solver {
    /// A legal turn that begins as `opening` does, using no hidden card but those assumed.
    pub(super) fn complete(&mut self, state: &State, opening: &Turn, wanted: Wanted) -> Found<Turn> {
        let Some(mut table) = self.table_after(state, opening, wanted, Waiver::None)? else { return Ok(None) };
        // If the table uses every known card, the discard would have to be a guess. Prefer a table that keeps one.
        let opened = Opened::new(state, opening, wanted.assumed);
        let owned = opened.known.plus(state.player(state.next()).melded());
        if opened.hidden != Some(0) && table.iter().copied().sum::<CardSet>() == owned {
            let keeping = Wanted { keep_a_card: true, ..wanted };
            let other = self.rationed(|solver| solver.table_after(state, opening, keeping, Waiver::None));
            table = other.unwrap_or_default().unwrap_or(table);
        }
        let turn = turn_to(state, opening, &table, wanted.assumed);
        if state.faults_of(&turn).faults.is_empty() {
            return Ok(Some(turn));
        }
        // Additions keep other melds' pins, which may spoil the opener. Writing out the whole table clears them.
        let turn = Turn { lay: Lay { is_table: true, ..lay_between(state.meld_rules(), &[], &table) }, ..turn };
        let confirmed = state.faults_of(&turn).faults.is_empty();
        debug_assert!(confirmed || !state.has_sound_melds(state.next()), "the engine refuses {turn:?} in {state:?}");
        if confirmed { Ok(Some(turn)) } else { Err(Spent) }
    }

    /// For an opening that no legal turn begins with: the turn that comes closest, whose fault is the rule in the way.
    pub(super) fn closest(&mut self, state: &State, opening: &Turn, wanted: Wanted) -> Found<Turn> {
        for waiver in [Waiver::Discard, Waiver::Distinct, Waiver::Duty, Waiver::Opener] {
            if let Some(table) = self.table_after(state, opening, wanted, waiver)? {
                return Ok(Some(turn_to(state, opening, &table, wanted.assumed)));
            }
        }
        Ok(None)
    }

    pub(super) fn table_after(
        &mut self,
        state: &State,
        opening: &Turn,
        wanted: Wanted,
        waiver: Waiver,
    ) -> Found<Vec<CardSet>> {
        let (seat, opened) = (state.next(), Opened::new(state, opening, wanted.assumed));
        let earlier = &state.player(seat).melds[..];
        let must_discard = state.rules().going_out == GoingOut::Discard;
        // With neither a draw nor a take, all that E1 allows is to meld every card.
        let idle = opening.draw.is_none() && opening.take.is_none();
        if (idle && (must_discard || opening.buries())) || ((idle || wanted.go_out) && opened.hidden != Some(0)) {
            return Ok(None);
        }
        let mut task = Task {
            required: wanted.required,
            seeds: wanted.seeds,
            goal: if wanted.go_out || idle { Objective::FewestLeft } else { Objective::AnyTable },
            most_loss: u32::from(wanted.go_out && !idle),
            keep_a_card: wanted.keep_a_card || (must_discard && opened.hidden == Some(0) && waiver != Waiver::Discard),
            needs_opener: waiver != Waiver::Opener,
            distinct: waiver != Waiver::Distinct,
            ..Task::plain(state.rules(), state.meld_rules(), earlier, opened.known)
        };
        let deepest = state.top_of_line(opened.depth).first().copied();
        let right = deepest.map_or(UpcardRight::Free, |_| state.upcard_right(seat, opened.depth));
        let held = state.player(seat).hand.known.plus(wanted.assumed);
        let waived = matches!(waiver, Waiver::Duty | Waiver::Opener);

        let Some(deepest) = deepest.filter(|_| matches!(right, UpcardRight::None | UpcardRight::WithOpener)) else {
            let nothing_to_meld = wanted.required.is_empty()
                && (task.goal == Objective::AnyTable || opened.known.len() <= task.most_loss);
            let unchanged = || earlier.iter().map(Meld::cards).collect();
            return if nothing_to_meld { Ok(Some(unchanged())) } else { self.table(task) };
        };
        if right == UpcardRight::WithOpener
            && let Some(table) = self.table(Task { duty: Duty::OpenerFrom(held, None), ..task })?
        {
            return Ok(Some(table));
        }
        if !task.required.contains(deepest) {
            task.required.insert(deepest);
        }
        if waived {
            return self.table(task);
        }
        if earlier.is_empty() {
            let by_opener = self.table(Task { duty: Duty::InOpener(deepest), ..task })?;
            let beside_opener = Task { duty: Duty::OpenerFrom(held, Some(deepest)), ..task };
            return if by_opener.is_some() { Ok(by_opener) } else { self.table(beside_opener) };
        }
        task.duty = Duty::InNewMeld(deepest);
        // Most takes need no rearranging, and read better without.
        let simple = if wanted.seeds.is_empty() { self.table(Task { frozen: true, ..task })? } else { None };
        if simple.is_some() { Ok(simple) } else { self.table(task) }
    }
}

/// The rule in the way of a take, from the turn that comes closest: one about the take itself, if there is one.
pub fn obstacle(state: &State, closest: &Turn) -> Option<(Part, Fault)> {
    state.faults_of(closest).faults.into_iter().min_by_key(|(part, _)| *part != Part::Take)
}

/// The turn that leaves the player with `table`, and discards the costliest card left.
pub(super) fn turn_to(state: &State, opening: &Turn, table: &[CardSet], assumed: CardSet) -> Turn {
    let (player, opened) = (state.player(state.next()), Opened::new(state, opening, assumed));
    let left = opened.known.plus(player.melded()).minus(table.iter().copied().sum());
    let wilds = state.meld_rules().wilds;
    let known = left.distinct().max_by_key(|card| (!assumed.contains(*card), !wilds.has(*card), card_points(*card)));
    let named = assumed.plus(opening.bury.into_iter().collect()).plus(opened.known.minus(player.hand.known));
    let hidden = || state.unseen().minus(named).distinct().chain(state.unseen().minus(assumed).distinct()).next();
    let discard = known.or_else(|| hidden().filter(|_| opened.hidden != Some(0)));
    Turn { lay: lay_between(state.meld_rules(), &player.melds, table), discard, ..opening.clone() }
}

/// The plainest way to write the change from `earlier` to `table`: new melds and additions if that is all it is.
pub fn lay_between(rules: MeldRules, earlier: &[Meld], table: &[CardSet]) -> Lay {
    let written = |cards: &CardSet| rules.written(&rules.meld(*cards));
    let mut fresh = table.to_vec();
    let mut take = |matches: &dyn Fn(&CardSet) -> bool| fresh.iter().position(matches).map(|at| fresh.remove(at));
    let changed: Vec<(usize, &Meld)> =
        earlier.iter().enumerate().filter(|(_, old)| take(&|new| *new == old.cards).is_none()).collect();
    let addition = |(at, old): (usize, &Meld)| {
        Some(Addition::new(Target::Number(at + 1), take(&|new| new.holds(old.cards))?.minus(old.cards)))
    };
    match changed.into_iter().map(addition).collect::<Option<Vec<Addition>>>() {
        None => Lay::table(table.iter().map(written).collect()),
        Some(additions) => Lay { melds: fresh.iter().map(written).collect(), additions, ..Lay::default() },
    }
}
