//! The turns worth weighing. The solver finds them and the engine confirms them; the policy only puts them in order.

use super::playout::Playout;
use super::policy::{Holder, Surroundings};
use crate::cards::CardSet;
use crate::engine::{Phase, State, Turn};
use crate::rules::DrawStyle;
use crate::solver::{Finish, Solver};

/// The solver's steps for one decision. A usual one needs a few thousand.
const STEPS: u64 = 2_000_000;
/// How many discards are tried with each take, when the pick-up is still to be chosen.
const FEW: usize = 4;

/// A whole turn, or a bare draw.
pub(super) struct Candidate {
    pub turn: Turn,
    /// How many cards it takes.
    pub depth: usize,
    pub goes_out: bool,
    /// Its player afterwards, and their hand.
    pub after: Holder,
    kept: CardSet,
    /// The policy's penalty for it: lower is better. A card left unmelded counts 100.
    pub demerit: i32,
}

impl Candidate {
    /// `None` unless the engine accepts the turn.
    pub fn of(view: &State, turn: Turn) -> Option<Candidate> {
        let (seat, mut state) = (view.next(), view.clone());
        let depth = turn.take.as_ref().map_or(Ok(0), |take| view.depth(take)).ok()?;
        let is_bare = turn.draw.is_some() && turn.discard.is_none() && turn.lay.is_nothing();
        if !is_bare && !state.try_turn(&turn).faults.is_empty() {
            return None;
        }
        let mut after = Holder::seated(&state, seat);
        after.taken = view.top_of_line(depth).iter().fold(0, |taken, card| taken | card.bit());
        if let Some(card) = turn.bury.filter(|_| is_bare) {
            after.give_up(card);
        }
        let (goes_out, kept) = (state.phase() == Phase::WentOut(seat), state.hand(seat).known);
        Some(Candidate { turn, depth, goes_out, after, kept, demerit: 0 })
    }

    /// Whether both pick up, lay and part with the same cards.
    pub fn is_like(&self, other: &Candidate) -> bool {
        let gist = |one: &Candidate| (one.depth, one.turn.bury, one.turn.discard, one.kept);
        gist(self) == gist(other) || (self.goes_out && other.goes_out)
    }
}

pub(super) struct CandidateLister<'v> {
    view: &'v State,
    solver: Solver,
    player: Holder,
    around: Surroundings,
}

impl<'v> CandidateLister<'v> {
    /// The hand of the player to move must be known, and so must the top of the stock if they have drawn it.
    pub fn new(view: &'v State) -> CandidateLister<'v> {
        let mut seen = Playout::new(view, view);
        CandidateLister { view, solver: Solver::new(STEPS), player: seen.player().clone(), around: seen.surroundings() }
    }

    /// The draw and each take, or with `begun` the ways to end that turn. The policy's favourite is first.
    pub fn candidates(&mut self, begun: Option<&Turn>) -> Vec<Candidate> {
        let mut candidates = match begun {
            Some(opening) => self.endings(opening, usize::MAX),
            None => self.beginnings(),
        };
        candidates.sort_by_key(|candidate| (!candidate.goes_out, candidate.demerit));
        candidates
    }

    fn beginnings(&mut self) -> Vec<Candidate> {
        let view = self.view;
        let burials = view.hand(view.next()).known.distinct().map(|card| Turn::drawing().bury(card));
        let buries = view.rules().draw == DrawStyle::Exchange;
        let mut candidates = self.likeliest(if buries { burials.collect() } else { vec![Turn::drawing()] }, 2 * FEW);
        candidates.extend(self.way_out(&Turn::default()));
        for (depth, _) in self.solver.some_takes(view).0 {
            candidates.extend(self.endings(&Turn::taking(depth), FEW));
        }
        candidates
    }

    fn way_out(&mut self, opening: &Turn) -> Option<Candidate> {
        Candidate::of(self.view, self.solver.rationed(|solver| solver.go_out_as_begun(self.view, opening)).ok()??)
    }

    /// The ways to meld and discard after `opening`: laying as little as may be, and laying all that can be.
    fn endings(&mut self, opening: &Turn, most: usize) -> Vec<Candidate> {
        if let Some(way_out) = self.way_out(opening) {
            return vec![way_out];
        }
        let (view, mut player) = (self.view, self.player.clone());
        let depth = view.taken_by(opening).len();
        let drawn = view.stock_top().filter(|_| opening.draw.is_some());
        let picked_up: CardSet = view.top_of_line(depth).iter().copied().chain(drawn).collect();
        let own = view.player(view.next());
        let owned = own.hand.known.plus(own.melded()).plus(picked_up).minus(opening.bury.into_iter().collect());

        let discarding = |turn: Turn| {
            let table: CardSet = view.melds_after(&turn.lay).iter().map(|meld| meld.cards).sum();
            (table, owned.minus(table).distinct().map(|card| turn.clone().discard(card)).collect())
        };
        if !opening.lay.is_nothing() {
            // Cards already laid stay on the table, and an incomplete meld is completed.
            let Finish::Thus(turn) = self.solver.finish(view, opening) else { return Vec::new() };
            return self.likeliest(discarding(turn).1, most);
        }

        opening.bury.into_iter().for_each(|card| player.give_up(card));
        drawn.into_iter().for_each(|card| player.draw(card));
        let (least, all) = match depth {
            0 => (Default::default(), player.rearrange(true)),
            _ => player
                .after_taking(view.top_of_line(depth), owned.len())
                .map(|after| (player.to_be_laid(&after), after.groups))
                .unwrap_or_default(),
        };
        let (mut candidates, mut tables) = (Vec::new(), Vec::new());
        for (groups, most) in [(&least[..], most), (&[], most.min(FEW)), (&all[..], 1)] {
            let seeds: Vec<CardSet> = groups.iter().map(|group| CardSet::from_mask(group.cards)).collect();
            let Ok(Some(turn)) = self.solver.rationed(|solver| solver.laying(view, opening, &seeds)) else { continue };
            let (table, turns) = discarding(turn);
            if !tables.contains(&table) {
                tables.push(table);
                candidates.extend(self.likeliest(turns, most));
            }
        }
        candidates
    }

    /// The `most` of these turns that the policy likes best.
    fn likeliest(&self, turns: Vec<Turn>, most: usize) -> Vec<Candidate> {
        let mut candidates: Vec<Candidate> =
            turns.into_iter().filter_map(|turn| Candidate::of(self.view, turn)).collect();
        for candidate in &mut candidates {
            candidate.demerit = candidate.after.demerit(&candidate.turn, candidate.depth, &self.around);
        }
        candidates.sort_by_key(|candidate| candidate.demerit);
        candidates.truncate(most);
        candidates
    }
}
