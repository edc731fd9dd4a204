//! The exact search for a table. The melds that rules single out are chosen first; then the rest of the cards are
//! covered. No branch is left out unless a bound shows that it cannot work.

use super::bound::{Bound, Goal, IMPOSSIBLE, sweep_first};
use super::candidates::{choose_copies, openers};
use super::priced::complete_table;
use super::prices::{Needs, exceeds, offers, price};
use super::shapes::{Shape, all_shapes, melds_holding, opener_shape};
use super::task::{Duty, Left, Task};
use super::{Budget, Found, Solver, Spent, melds_around};
use crate::cards::{Card, CardSet};
use crate::engine::{Meld, is_heir};
use rustc_hash::FxHashMap;
use std::ops::ControlFlow;

/// How a search finds its way.
#[derive(Clone, Copy, PartialEq)]
enum Guide {
    /// Costs nothing to start, and is the quicker for a usual hand, but can get lost in a crowded one.
    Sweep,
    Prices,
}

struct Chosen {
    cards: CardSet,
    opener: bool,
    /// It already meets a duty, and cannot meet another.
    busy: bool,
}

/// Why a search unwinds early.
enum Done {
    Found(Vec<CardSet>),
    Spent,
}

/// `Continue` carries a lower bound on the loss, above the one allowed.
type Flow<T = ()> = ControlFlow<Done, T>;

fn flow<T>(result: Result<T, Spent>) -> Flow<T> {
    result.map_or(ControlFlow::Break(Done::Spent), ControlFlow::Continue)
}

struct Search<'s, 't> {
    guide: Guide,
    bound: &'s mut Bound,
    budget: &'s mut Budget,
    task: Task<'t>,
    chosen: Vec<Chosen>,
    /// Lower bounds, by the cards left, whether an opener is chosen, and the melds that could still be repeated.
    failed: FxHashMap<(Left, bool, Vec<CardSet>), u32>,
}

/// What a search does once a meld is chosen, given the cards left and that meld's place among those chosen.
type Then<'f, S> = &'f dyn Fn(&mut S, Left, usize) -> Flow;

impl Solver {
    /// A table that meets the task: all the player's melds.
    pub(super) fn table(&mut self, task: Task) -> Found<Vec<CardSet>> {
        let Solver { bound, budget, sweep_steps } = self;
        let mut search = |guide, budget: &mut Budget| {
            let frozen = task.earlier.iter().filter(|_| task.frozen);
            let chosen = frozen.map(|meld| Chosen { cards: meld.cards, opener: meld.is_opener(), busy: false });
            Search { guide, bound, budget, task, chosen: chosen.collect(), failed: FxHashMap::default() }.run()
        };
        match budget.within(*sweep_steps, |budget| search(Guide::Sweep, budget))? {
            Some(answer) => Ok(answer),
            None => search(Guide::Prices, budget),
        }
    }
}

impl Search<'_, '_> {
    fn run(mut self) -> Found<Vec<CardSet>> {
        match self.seeds(self.task.left(), self.task.seeds) {
            ControlFlow::Continue(()) => Ok(None),
            ControlFlow::Break(Done::Spent) => Err(Spent),
            ControlFlow::Break(Done::Found(table)) => Ok(Some(table)),
        }
    }

    fn table(&self) -> Vec<CardSet> {
        self.chosen.iter().map(|meld| meld.cards).collect()
    }

    fn needs_opener(&self) -> bool {
        self.task.needs_opener && !self.chosen.iter().any(|meld| meld.opener)
    }

    fn bound(&mut self, left: Left, cap: u32, exact: bool) -> Flow<u32> {
        flow(self.bound.loss(self.task.goal, self.task.pool(left), cap, exact, self.budget))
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
        flow(self.budget.spend(2))?;
        let repeated = self.task.distinct && self.chosen.iter().any(|meld| meld.cards == cards);
        ControlFlow::Continue(Some(self.task.meld_rules.meld(cards)).filter(|meld| meld.is_valid() && !repeated))
    }

    /// Goes on with a new meld of these cards, if it may join those chosen.
    fn lay(&mut self, left: Left, cards: CardSet, busy: bool, then: Then<Self>) -> Flow {
        if let Some(meld) = self.admit(cards)? {
            self.chosen.push(Chosen { cards, opener: meld.is_opener(), busy });
            then(self, left.after(cards), self.chosen.len() - 1)?;
            self.chosen.pop();
        }
        ControlFlow::Continue(())
    }

    /// Goes on with each new meld that holds one of `cores`.
    fn lay_around(&mut self, left: Left, cores: &[CardSet], busy: bool, then: Then<Self>) -> Flow {
        let cap = self.task.most_loss;
        if !cores.iter().any(|core| left.cards.holds(*core))
            || (self.guide == Guide::Sweep && self.bound(left, cap, false)? > cap)
        {
            return ControlFlow::Continue(());
        }
        for (at, &core) in cores.iter().enumerate() {
            flow(self.budget.spend(10))?;
            melds_around(self.task.meld_rules.wilds, core, left.cards, u32::MAX, &mut |cards| {
                if cores[..at].iter().any(|earlier| cards.holds(*earlier)) {
                    return flow(self.budget.spend(2));
                }
                self.lay(left, cards, busy, then)
            })?;
        }
        ControlFlow::Continue(())
    }

    /// Goes on with each meld of `shapes` that holds one of `cores` and that the prices leave any hope for.
    fn lay_by_price(&mut self, left: Left, mut shapes: Vec<Shape>, cores: &[CardSet], then: Then<Self>) -> Flow {
        let (task, table) = (self.task, self.table());
        flow(self.budget.spend(shapes.len() as u64))?;
        shapes.sort_unstable();
        shapes.dedup();
        let mut choices = offers(&task, left, &table, shapes);
        if choices.is_empty() {
            return ControlFlow::Continue(());
        }
        let needs = Needs::new(&task, left, self.needs_opener());
        let mut others = offers(&task, left, &table, all_shapes(&task, left));
        let wild_cards = left.cards.minus(task.meld_rules.wilds.naturals(left.cards));
        while !choices.is_empty() {
            let floor = flow(price(&task, needs, &mut others, &mut choices, self.budget))?;
            for list in [&mut others, &mut choices] {
                list.retain(|offer| !exceeds(floor + offer.surcharge, task.most_loss));
            }
            choices.sort_by(|a, b| b.share.total_cmp(&a.share));
            let used = choices.partition_point(|choice| choice.is_used()).max(1).min(choices.len());
            for choice in choices.drain(..used) {
                let named = choice.shape.named_cards();
                choose_copies(wild_cards.minus(named), choice.shape.gaps, named, &mut |cards| {
                    if cores.iter().any(|core| cards.holds(*core)) {
                        self.lay(left, cards, true, then)
                    } else {
                        flow(self.budget.spend(1))
                    }
                })?;
            }
        }
        ControlFlow::Continue(())
    }

    /// Goes on with each meld chosen already that holds one of `cores` and has no duty yet.
    fn appoint_chosen(&mut self, left: Left, cores: &[CardSet], then: Then<Self>) -> Flow {
        for at in 0..self.chosen.len() {
            if !self.chosen[at].busy && cores.iter().any(|core| self.chosen[at].cards.holds(*core)) {
                self.chosen[at].busy = true;
                then(self, left, at)?;
                self.chosen[at].busy = false;
            }
        }
        ControlFlow::Continue(())
    }

    /// The same, and then with each new meld.
    fn appoint(&mut self, left: Left, cores: &[CardSet], then: Then<Self>) -> Flow {
        self.appoint_chosen(left, cores, then)?;
        match self.guide {
            Guide::Sweep => self.lay_around(left, cores, true, then),
            Guide::Prices => {
                let shapes = cores.iter().flat_map(|core| melds_holding(&self.task, left.cards, *core)).collect();
                self.lay_by_price(left, shapes, cores, then)
            }
        }
    }

    /// Deals with the rest after each opener, chosen already or new, that holds `core`.
    fn open_with(&mut self, left: Left, core: CardSet) -> Flow {
        let then: Then<Self> = &|search, left, at| {
            if search.chosen[at].opener { search.rest(left) } else { ControlFlow::Continue(()) }
        };
        self.appoint_chosen(left, &[core], then)?;
        flow(self.budget.spend(10))?;
        let mut openers = openers(self.task.meld_rules, left.cards).filter(|opener| opener.holds(core));
        match self.guide {
            Guide::Sweep => openers.try_for_each(|cards| self.lay(left, cards, true, then)),
            Guide::Prices => {
                let shapes = openers.map(|cards| opener_shape(&self.task, cards)).collect();
                self.lay_by_price(left, shapes, &[core], then)
            }
        }
    }

    fn seeds(&mut self, left: Left, seeds: &[CardSet]) -> Flow {
        match seeds {
            [seed, rest @ ..] => self.lay_around(left, &[*seed], false, &|search, left, _| search.seeds(left, rest)),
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
            Duty::InOpener(card) => self.open_with(left, CardSet::EMPTY.with(card)),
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
        match self.guide {
            Guide::Sweep if self.task.goal == Goal::MostPoints => self.best(left),
            Guide::Sweep => self.cover(left, self.task.most_loss).map_continue(drop),
            Guide::Prices => {
                let table = flow(complete_table(&self.task, &self.table(), left, self.needs_opener(), self.budget))?;
                table.map_or(ControlFlow::Continue(()), |table| ControlFlow::Break(Done::Found(table)))
            }
        }
    }

    /// Deals with all the cards left, losing no more than `cap`.
    fn cover(&mut self, left: Left, cap: u32) -> Flow<u32> {
        let Task { meld_rules, goal, .. } = self.task;
        let opened = !self.needs_opener();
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
                return ControlFlow::Break(Done::Found(self.table()));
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
        let mut least = if goal == Goal::MostPoints { self.leave(card, left, cap)? } else { IMPOSSIBLE };
        // A table that keeps its earlier melds is easier to follow, so those are tried first.
        for old in self.task.earlier.iter().filter(|old| old.cards.contains(card) && left.required.holds(old.cards)) {
            least = least.min(self.meld_around(old.cards, u32::from(goal != Goal::MostPoints), left, cap)?);
        }
        least = least.min(self.meld_around(CardSet::EMPTY.with(card), u32::MAX, left, cap)?);
        if goal == Goal::FewestLeft {
            least = least.min(self.leave(card, left, cap)?);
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
        self.cover_after(self.task.loss_of_keeping(card), left.keeping(CardSet::EMPTY.with(card)), cap)
    }

    fn meld_around(&mut self, core: CardSet, most_wilds: u32, left: Left, cap: u32) -> Flow<u32> {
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
