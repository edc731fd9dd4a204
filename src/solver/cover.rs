//! The rest of a usual table: covers the cards one at a time, in the order of the sweep, which prunes it.

use super::bound::{IMPOSSIBLE, Objective, sweep_first};
use super::melds_around;
use super::search::{Chosen, Flow, TableSearch, Unwind, flow};
use super::task::{Remaining, Task};
use crate::cards::{Card, CardSet};
use std::ops::ControlFlow;

impl TableSearch<'_, '_> {
    pub fn bound(&mut self, left: Remaining, cap: u32, exact: bool) -> Flow<u32> {
        flow(self.bound.loss(self.task.goal, self.task.pool(left), cap, exact, self.budget))
    }

    /// Iterative deepening: raises the loss allowed, from the lower bound, until a table is found.
    pub fn best(&mut self, left: Remaining) -> Flow {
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

    /// Deals with all the cards left, losing no more than `cap`.
    pub fn cover(&mut self, left: Remaining, cap: u32) -> Flow<u32> {
        let Task { meld_rules, goal, .. } = self.task;
        let opened = !self.needs_opener();
        if (left.keep_a_card && left.cards == left.required) || !(opened || meld_rules.holds_opener(left.cards)) {
            return ControlFlow::Continue(IMPOSSIBLE);
        }
        let least = self.bound(left, cap, false)?;
        if least > cap {
            return ControlFlow::Continue(least);
        }
        let waiting = if goal == Objective::AnyTable { left.required } else { left.cards };
        let Some(card) = sweep_first(meld_rules.wilds.naturals(waiting).once()).or(waiting.distinct().next()) else {
            if opened {
                return ControlFlow::Break(Unwind::Found(self.table()));
            }
            self.open_with(left, CardSet::EMPTY)?;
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
        let mut least = if goal == Objective::MostPoints { self.leave(card, left, cap)? } else { IMPOSSIBLE };
        // A table that keeps its earlier melds is easier to follow, so those are tried first.
        for old in self.task.earlier.iter().filter(|old| old.cards.contains(card) && left.required.holds(old.cards)) {
            least = least.min(self.meld_around(old.cards, u32::from(goal != Objective::MostPoints), left, cap)?);
        }
        least = least.min(self.meld_around(CardSet::EMPTY.with(card), u32::MAX, left, cap)?);
        if goal == Objective::FewestLeft {
            least = least.min(self.leave(card, left, cap)?);
        }
        self.failed.insert(key, least);
        ControlFlow::Continue(least)
    }

    fn cover_after(&mut self, loss: u32, left: Remaining, cap: u32) -> Flow<u32> {
        ControlFlow::Continue(if loss > cap { loss } else { loss + self.cover(left, cap - loss)? })
    }

    fn leave(&mut self, card: Card, left: Remaining, cap: u32) -> Flow<u32> {
        if left.cards.count(card) == left.required.count(card) {
            return ControlFlow::Continue(IMPOSSIBLE);
        }
        self.cover_after(self.task.loss_of_keeping(card), left.keeping(CardSet::EMPTY.with(card)), cap)
    }

    fn meld_around(&mut self, core: CardSet, most_wilds: u32, left: Remaining, cap: u32) -> Flow<u32> {
        let (rules, mut least) = (self.task.meld_rules, IMPOSSIBLE);
        flow(self.budget.spend(10))?;
        melds_around(rules.wilds, core, left.cards, most_wilds, &mut |cards| {
            if let Some(meld) = self.admit(cards)? {
                let loss = self.task.loss_of_melding(cards);
                self.chosen.push(Chosen { cards, opener: meld.is_opener(), busy: false });
                least = least.min(self.cover_after(loss, left.after(cards), cap)?);
                self.chosen.pop();
            }
            ControlFlow::Continue(())
        })?;
        ControlFlow::Continue(least)
    }
}
