//! A turn that was played and not written.

use super::guesses::{Playable, with_meld, written};
use super::search::{Scope, Search};
use super::sightings::stages;
use super::{Edit, Reach, Reading, Repair, Site, SlipKind, odds};
use crate::cards::CardSet;
use crate::engine::{Fault, Part, Stage, State, Turn};
use crate::rules::DrawStyle;
use crate::solver::Solver;

/// In how many places a missing turn is worked out in full, and from how many drafts at a time.
const PLACES: usize = 3;
const DRAFTS: usize = 3;
/// How many times a draft is improved.
const ROUNDS: usize = 8;

impl Search<'_> {
    /// A turn that only draws and discards, as most do.
    pub(super) fn missing_turns(&mut self) {
        let is_sign = matches!(self.fault.what, Fault::OutOfTurn { .. } | Fault::ShowdownTooEarly);
        let has_names = self.trials.record().turns.iter().all(|turn| turn.player.is_some());
        // Where every turn has a name, one can be missing only where the names break off.
        let places = if has_names { self.trials.reached().take(1).collect() } else { self.turns_back(4) };
        if self.scope == Scope::Near && has_names && !is_sign {
            return;
        }
        let spare = self.never_named();
        for at in places {
            let turns = self.plain_turns(at, spare);
            self.consider_missing(at, turns);
        }
    }

    /// If no single slip explains the record, a missing turn may have had a take or melds. It is put together a piece
    /// at a time, each of which must take the record further.
    pub(super) fn missing_turns_in_full(&mut self) {
        if self.found.iter().any(|slip| slip.reach == Reach::End) {
            return;
        }
        let mut hopeful: Vec<_> = self.found.iter().filter(|slip| slip.site.kind == SlipKind::Missing).collect();
        hopeful.sort_by_key(|slip| std::cmp::Reverse(slip.reach));
        let mut places: Vec<usize> = self.trials.reached().take(1).collect();
        places.extend(hopeful.iter().filter_map(|slip| Some(slip.site.stage.turn_number()? - 1)).take(PLACES));
        places.dedup();
        let spare = self.never_named();
        for at in places {
            let turns = self.worked_out(at, spare);
            self.consider_missing(at, turns);
        }
    }

    /// The cards that the record never names, which a guess can use without getting in the way.
    fn never_named(&self) -> CardSet {
        stages(self.trials.record()).fold(self.pack(), |left, stage| left.minus(self.cards_named(stage)))
    }

    fn consider_missing(&mut self, at: usize, turns: Vec<Turn>) {
        let Some(state) = self.trials.before(Stage::Turn(at)) else { return };
        let repair = |turn: Turn| {
            let odds = odds::MISSING * turn.discard.map_or(1.0, |card| odds::of_discarding(state, card));
            Repair { now: Reading::Turn(turn.clone()), edit: Edit::Insert(at, turn), odds }
        };
        let repairs: Vec<Repair> = turns.into_iter().map(repair).collect();
        self.consider(Site::new(SlipKind::Missing, Stage::Turn(at), Part::Whole), Reading::Nothing, repairs);
    }

    /// The start of a turn at `at`, with a name if its neighbours have one.
    fn named(&self, at: usize, state: &State, turn: Turn) -> Turn {
        let turns = &self.trials.record().turns;
        let has_name = turns.get(at).or(turns.last()).is_some_and(|turn| turn.player.is_some());
        Turn { player: has_name.then_some(state.next()), ..turn }
    }

    fn in_play_before(&self, at: usize) -> Option<&State> {
        self.trials.before(Stage::Turn(at)).filter(|state| state.to_move().is_some())
    }

    fn plain_turns(&self, at: usize, spare: CardSet) -> Vec<Turn> {
        let Some(state) = self.in_play_before(at) else { return Vec::new() };
        let drawing = self.named(at, state, Turn::drawing());
        let held = Playable::in_hand(state, state.next()).all();
        let with_discard = |discard| {
            let others = held.without(discard);
            let bury = others.common(spare).distinct().chain(others.distinct()).next();
            Turn { bury: bury.filter(|_| state.rules().draw == DrawStyle::Exchange), ..drawing.clone() }
                .discard(discard)
        };
        Playable::in_turn(state, &drawing).all().distinct().map(with_discard).collect()
    }

    fn worked_out(&mut self, at: usize, spare: CardSet) -> Vec<Turn> {
        let Some(state) = self.in_play_before(at).cloned() else { return Vec::new() };
        let way_out = Solver::new(20 * Solver::BRIEF).go_out(&state, |_| true).unwrap_or_default();
        let mut drafts = self.plain_turns(at, spare);
        drafts.extend(takes(&state, spare).into_iter().chain(way_out).map(|turn| self.named(at, &state, turn)));
        let (mut reach, mut best) = self.furthest(at, drafts);
        for _ in 0..ROUNDS {
            if reach == Some(Reach::End) {
                break;
            }
            let drafts = best.iter().take(DRAFTS).flat_map(|turn| variations(&state, turn)).collect();
            match self.furthest(at, drafts) {
                (further, turns) if further > reach => (reach, best) = (further, turns),
                _ => break,
            }
        }
        best
    }

    /// Those of `turns` that take the record furthest, with the fewest hidden cards first.
    fn furthest(&mut self, at: usize, turns: Vec<Turn>) -> (Option<Reach>, Vec<Turn>) {
        let attempt = |turn: Turn| Some((self.trials.attempt(&Edit::Insert(at, turn.clone()))?, turn));
        let mut tried: Vec<_> = turns.into_iter().filter_map(attempt).collect();
        let reach = tried.iter().map(|(fared, _)| fared.reach).max();
        tried.retain(|(fared, _)| Some(fared.reach) == reach);
        tried.sort_by_key(|(fared, _)| std::cmp::Reverse(fared.unseen));
        (reach, tried.into_iter().map(|(_, turn)| turn).collect())
    }
}

/// Each take with each meld for its deepest card, alone or beside an opener.
fn takes(state: &State, spare: CardSet) -> Vec<Turn> {
    let (rules, mut turns) = (state.meld_rules(), Vec::new());
    for depth in 1..=state.line().len() {
        let (taking, deepest) = (Turn::taking(depth), state.top_of_line(depth)[0]);
        let playable = Playable::in_turn(state, &taking);
        let held = Playable::in_hand(state, state.next()).all();
        for meld in playable.melds(rules).into_iter().filter(|meld| meld.contains(deepest)) {
            let needs_opener = state.melds(state.next()).is_empty() && !rules.meld(meld).is_opener();
            let opener = rules.opening_triples(held.minus(meld)).next().filter(|_| needs_opener);
            let left = playable.all().minus(meld).minus(opener.unwrap_or_default());
            let discard = left.common(spare).distinct().chain(left.distinct()).next();
            let lay = |turn: Turn, cards| turn.meld(written(rules, cards));
            turns.push(Turn { discard, ..opener.into_iter().chain([meld]).fold(taking.clone(), lay) });
        }
    }
    turns
}

/// The turns that differ from `turn` in the card discarded or buried, or by one more meld or addition.
fn variations(state: &State, turn: &Turn) -> Vec<Turn> {
    let (rules, playable) = (state.meld_rules(), Playable::in_turn(state, turn));
    let mut turns: Vec<Turn> = playable.all().distinct().map(|card| turn.clone().discard(card)).collect();
    if turn.bury.is_some() {
        turns.extend(playable.all().distinct().map(|card| turn.clone().bury(card)));
    }
    for meld in playable.melds(rules) {
        turns.extend(with_meld(&turn.lay, written(rules, meld)).map(|lay| Turn { lay, ..turn.clone() }));
    }
    let additions = playable.additions(rules, &state.melds_after(&turn.lay));
    turns.extend(additions.into_iter().map(|addition| turn.clone().add_to(addition.to, addition.cards)));
    turns
}
