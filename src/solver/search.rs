//! The exact search for a table. The melds that rules single out are chosen first; then the rest of the cards are
//! covered one at a time. No branch is left out unless the bound shows that it cannot work.

use super::bound::{Goal, IMPOSSIBLE, Pool, WILD_POINTS, sweep_first};
use super::{Found, Solver, Spent, melds_around};
use crate::cards::{Card, CardSet};
use crate::engine::{Meld, MeldRules, card_points, hand_points, is_heir};
use crate::rules::Rules;
use rustc_hash::FxHashMap;
use std::ops::ControlFlow;

const MOST_REMEMBERED: usize = 50_000;

/// What a take obliges its player to.
#[derive(Clone, Copy, Debug)]
pub(super) enum Duty {
    None,
    /// T5, for a player who has melds.
    InNewMeld(Card),
    /// T6(a).
    InOpener(Card),
    /// T6(b): an opener from this hand, beside the meld that holds this card if there is one.
    OpenerFrom(CardSet, Option<Card>),
}

#[derive(Clone, Copy)]
pub(super) struct Task<'t> {
    pub rules: &'t Rules,
    pub meld_rules: MeldRules,
    /// The player's melds before the turn.
    pub earlier: &'t [Meld],
    /// Leave those melds as they are.
    pub frozen: bool,
    /// The cards that may join them, and those of these that must.
    pub hand: CardSet,
    pub required: CardSet,
    /// Cards that must stay together, each in a meld of its own.
    pub seeds: &'t [CardSet],
    pub duty: Duty,
    pub goal: Goal,
    pub most_loss: u32,
    pub keep_a_card: bool,
    pub needs_opener: bool,
    pub distinct: bool,
}

/// The cards not yet dealt with.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Left {
    cards: CardSet,
    required: CardSet,
    /// A card has still to be left in hand.
    keep_a_card: bool,
}

impl Left {
    fn after(self, meld: CardSet) -> Left {
        Left { cards: self.cards.minus(meld), required: self.required.minus(meld), ..self }
    }
}

struct Chosen {
    cards: CardSet,
    opener: bool,
    /// It already meets a duty, and cannot meet another.
    busy: bool,
}

/// Why a search unwinds early.
enum Done {
    Found,
    Spent,
}

/// `Continue` carries a lower bound on the loss, above the one allowed.
type Flow<T = ()> = ControlFlow<Done, T>;

fn flow<T>(result: Result<T, Spent>) -> Flow<T> {
    result.map_or(ControlFlow::Break(Done::Spent), ControlFlow::Continue)
}

struct Search<'s, 't> {
    solver: &'s mut Solver,
    task: Task<'t>,
    chosen: Vec<Chosen>,
    /// Lower bounds, by the cards left, whether an opener is chosen, and the melds that could still be repeated.
    failed: FxHashMap<(Left, bool, Vec<CardSet>), u32>,
}

impl Task<'_> {
    fn left(&self) -> Left {
        let melded = if self.frozen { CardSet::EMPTY } else { self.earlier.iter().map(|meld| meld.cards).sum() };
        Left { cards: self.hand.plus(melded), required: self.required.plus(melded), keep_a_card: self.keep_a_card }
    }

    fn pool(&self, left: Left) -> Pool {
        let cards = self.meld_rules.wilds.naturals(left.cards);
        Pool { cards, required: self.meld_rules.wilds.naturals(left.required), wilds: left.cards.minus(cards).len() }
    }
}

impl Solver {
    /// Whether the bound leaves a task any hope.
    pub(super) fn may_meet(&mut self, task: &Task) -> Result<bool, Spent> {
        Ok(self.bound.loss(task.goal, task.pool(task.left()), task.most_loss, false, &mut self.budget)?
            <= task.most_loss)
    }

    /// A table that meets the task: all the player's melds.
    pub(super) fn table(&mut self, task: Task) -> Found<Vec<CardSet>> {
        let frozen = task.earlier.iter().filter(|_| task.frozen);
        let chosen = frozen.map(|meld| Chosen { cards: meld.cards, opener: meld.is_opener(), busy: false }).collect();
        let mut search = Search { solver: self, task, chosen, failed: FxHashMap::default() };
        let outcome = if task.goal == Goal::MostPoints {
            search.best(task.left())
        } else {
            search.seeds(task.left(), task.seeds)
        };
        match outcome {
            ControlFlow::Continue(()) => Ok(None),
            ControlFlow::Break(Done::Spent) => Err(Spent),
            ControlFlow::Break(Done::Found) => Ok(Some(search.chosen.iter().map(|meld| meld.cards).collect())),
        }
    }
}

impl Search<'_, '_> {
    fn bound(&mut self, left: Left, cap: u32, exact: bool) -> Flow<u32> {
        flow(self.solver.bound.loss(self.task.goal, self.task.pool(left), cap, exact, &mut self.solver.budget))
    }

    /// Allows ever more loss, from the least that the bound admits, until a table is found.
    fn best(&mut self, left: Left) -> Flow {
        // A tight cap prunes a large pool well, but is only more work for a small one.
        let mut cap = if left.cards.len() <= 20 { IMPOSSIBLE - 1 } else { 0 };
        let mut least = self.bound(left, cap, true)?;
        while least > cap && least < IMPOSSIBLE {
            cap = least.max(cap + cap / 4);
            least = self.bound(left, cap, true)?;
        }
        while least < IMPOSSIBLE {
            least = self.cover(left, least)?;
        }
        ControlFlow::Continue(())
    }

    /// The meld of these cards, if it may join those chosen.
    fn admit(&mut self, cards: CardSet) -> Flow<Option<Meld>> {
        flow(self.solver.budget.spend(2))?;
        let repeated = self.task.distinct && self.chosen.iter().any(|meld| meld.cards == cards);
        ControlFlow::Continue(Some(self.task.meld_rules.meld(cards)).filter(|meld| meld.is_valid() && !repeated))
    }

    /// Goes on with each new meld that holds one of `cores`.
    fn lay(
        &mut self,
        left: Left,
        cores: &[CardSet],
        busy: bool,
        then: &dyn Fn(&mut Self, Left, usize) -> Flow,
    ) -> Flow {
        let cap = self.task.most_loss;
        if !cores.iter().any(|core| left.cards.holds(*core)) || self.bound(left, cap, false)? > cap {
            return ControlFlow::Continue(());
        }
        for (at, &core) in cores.iter().enumerate() {
            flow(self.solver.budget.spend(10))?;
            melds_around(self.task.meld_rules.wilds, core, left.cards, u32::MAX, &mut |cards| {
                let seen = cores[..at].iter().any(|earlier| cards.holds(*earlier));
                if let Some(meld) = self.admit(cards)?.filter(|_| !seen) {
                    self.chosen.push(Chosen { cards, opener: meld.is_opener(), busy });
                    then(self, left.after(cards), self.chosen.len() - 1)?;
                    self.chosen.pop();
                }
                ControlFlow::Continue(())
            })?;
        }
        ControlFlow::Continue(())
    }

    /// Goes on with each meld, chosen already or new, that holds one of `cores` and has no duty yet.
    fn appoint(&mut self, left: Left, cores: &[CardSet], then: &dyn Fn(&mut Self, Left, usize) -> Flow) -> Flow {
        for at in 0..self.chosen.len() {
            if !self.chosen[at].busy && cores.iter().any(|core| self.chosen[at].cards.holds(*core)) {
                self.chosen[at].busy = true;
                then(self, left, at)?;
                self.chosen[at].busy = false;
            }
        }
        self.lay(left, cores, true, then)
    }

    fn seeds(&mut self, left: Left, seeds: &[CardSet]) -> Flow {
        match seeds {
            [seed, rest @ ..] => self.lay(left, &[*seed], false, &|search, left, _| search.seeds(left, rest)),
            [] => self.duty(left),
        }
    }

    fn duty(&mut self, left: Left) -> Flow {
        let alone = |card| [CardSet::EMPTY.with(card)];
        match self.task.duty {
            Duty::None => self.rest(left),
            Duty::InNewMeld(card) => {
                self.appoint(left, &alone(card), &|search, left, at| search.heirs(left, search.kin(at), 0))
            }
            Duty::InOpener(card) => self.appoint(left, &alone(card), &|search, left, at| {
                if search.chosen[at].opener { search.rest(left) } else { ControlFlow::Continue(()) }
            }),
            Duty::OpenerFrom(hand, beside) => {
                let triples: Vec<CardSet> = self.task.meld_rules.opening_triples(hand).collect();
                self.appoint(left, &triples, &|search, left, _| match beside {
                    Some(card) => search.appoint(left, &alone(card), &|search, left, _| search.rest(left)),
                    None => search.rest(left),
                })
            }
        }
    }

    /// A bit for each earlier meld that the chosen meld `at` could be paired with (R7).
    fn kin(&self, at: usize) -> u128 {
        self.task
            .earlier
            .iter()
            .enumerate()
            .map(|(old, meld)| u128::from(is_heir(self.chosen[at].cards, meld.cards)) << old)
            .sum()
    }

    /// A meld is new exactly if each earlier meld that it could be paired with has another heir, and so on for
    /// the earlier melds that those heirs could be paired with. `owed` are the ones reached, `paired` those done.
    fn heirs(&mut self, left: Left, owed: u128, paired: u128) -> Flow {
        let Some(old) = self.task.earlier.get((owed & !paired).trailing_zeros() as usize) else {
            return self.rest(left);
        };
        let paired = paired | 1 << (owed & !paired).trailing_zeros();
        let mut cores = vec![old.cards];
        for first in old.cards.distinct() {
            let seconds = old.cards.without(first).distinct().filter(|second| *second >= first);
            cores.extend(seconds.map(|second| CardSet::EMPTY.with(first).with(second)));
        }
        self.appoint(left, &cores, &|search, left, at| search.heirs(left, owed | search.kin(at), paired))
    }

    fn rest(&mut self, left: Left) -> Flow {
        self.cover(left, self.task.most_loss).map_continue(drop)
    }

    /// Deals with all the cards left, losing no more than `cap`.
    fn cover(&mut self, left: Left, cap: u32) -> Flow<u32> {
        let Task { meld_rules, goal, .. } = self.task;
        let opened = !self.task.needs_opener || self.chosen.iter().any(|meld| meld.opener);
        if (left.keep_a_card && left.cards == left.required) || !(opened || meld_rules.holds_opener(left.cards)) {
            return ControlFlow::Continue(IMPOSSIBLE);
        }
        let least = self.bound(left, cap, false)?;
        if least > cap {
            return ControlFlow::Continue(least);
        }
        let waiting = if goal == Goal::AnyTable { left.required } else { left.cards };
        let Some(card) = sweep_first(meld_rules.wilds.naturals(waiting).once()).or(waiting.distinct().next()) else {
            if opened {
                return ControlFlow::Break(Done::Found);
            }
            let triples: Vec<CardSet> = meld_rules.opening_triples(left.cards).collect();
            self.lay(left, &triples, false, &|search, left, at| {
                if search.chosen[at].opener { search.rest(left) } else { ControlFlow::Continue(()) }
            })?;
            return ControlFlow::Continue(IMPOSSIBLE);
        };

        let mut repeatable: Vec<CardSet> =
            self.chosen.iter().map(|meld| meld.cards).filter(|cards| left.cards.holds(*cards)).collect();
        repeatable.sort_unstable();
        let key = (left, opened, repeatable);
        if let Some(&least) = self.failed.get(&key).filter(|least| **least > cap) {
            return ControlFlow::Continue(least);
        }
        // When points count the bound is sharp, so it is quickest to ask it about leaving the card first.
        let mut least = if goal == Goal::MostPoints { self.leave(card, left, cap)? } else { IMPOSSIBLE };
        // A table that keeps its earlier melds is easier to follow, so those are tried first.
        for old in self.task.earlier.iter().filter(|old| old.cards.contains(card) && left.required.holds(old.cards)) {
            least = least.min(self.meld_around(old.cards, u32::from(goal != Goal::MostPoints), left, cap)?);
        }
        least = least.min(self.meld_around(CardSet::EMPTY.with(card), u32::MAX, left, cap)?);
        if goal == Goal::FewestLeft {
            least = least.min(self.leave(card, left, cap)?);
        }
        if self.failed.len() >= MOST_REMEMBERED {
            self.failed.clear();
        }
        self.failed.insert(key, least);
        ControlFlow::Continue(least)
    }

    fn cover_after(&mut self, loss: u32, left: Left, cap: u32) -> Flow<u32> {
        ControlFlow::Continue(if loss > cap { loss } else { loss + self.cover(left, cap - loss)? })
    }

    fn leave(&mut self, card: Card, left: Left, cap: u32) -> Flow<u32> {
        if left.cards.count(card) == left.required.count(card) {
            return ControlFlow::Continue(IMPOSSIBLE);
        }
        let loss = match self.task.goal {
            Goal::MostPoints if self.task.meld_rules.wilds.has(card) => {
                WILD_POINTS + hand_points(self.task.rules, CardSet::EMPTY.with(card)) as u32
            }
            goal => goal.leaving(card),
        };
        self.cover_after(loss, Left { cards: left.cards.without(card), keep_a_card: false, ..left }, cap)
    }

    fn meld_around(&mut self, core: CardSet, most_wilds: u32, left: Left, cap: u32) -> Flow<u32> {
        let (rules, mut least) = (self.task.meld_rules, IMPOSSIBLE);
        flow(self.solver.budget.spend(10))?;
        melds_around(rules.wilds, core, left.cards, most_wilds, &mut |cards| {
            if let Some(meld) = self.admit(cards)? {
                let at_best = || {
                    cards
                        .iter()
                        .map(|card| if rules.wilds.has(card) { WILD_POINTS } else { card_points(card) as u32 })
                        .sum::<u32>()
                };
                let loss = if self.task.goal == Goal::MostPoints { at_best() - rules.points(&meld) as u32 } else { 0 };
                self.chosen.push(Chosen { cards, opener: meld.is_opener(), busy: false });
                least = least.min(self.cover_after(loss, left.after(cards), cap)?);
                self.chosen.pop();
            }
            ControlFlow::Continue(())
        })?;
        ControlFlow::Continue(least)
    }
}
