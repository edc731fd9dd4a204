//! The exact search for a table. The melds that rules single out are chosen first; then the rest of the cards are
//! covered. No branch is left out unless a bound shows that it cannot work.

use super::bound::{Bound, Objective};
use super::candidates::{choose_copies, openers, pairs};
use super::priced::complete_table;
use super::prices::{MOST_DUTIES, Needs, Offer, exceeds, offers, price};
use super::shapes::{Shape, all_shapes, melds_holding, opener_shape};
use super::simplex::Basis;
use super::task::{Duty, Remaining, Task};
use super::{Budget, Found, Solver, Spent, melds_around};
use crate::cards::CardSet;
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

pub(super) struct Chosen {
    pub cards: CardSet,
    pub opener: bool,
    /// It already meets a duty, and cannot meet another.
    pub busy: bool,
}

impl Chosen {
    fn can_serve(&self, cores: &[CardSet]) -> bool {
        !self.busy && cores.iter().any(|core| self.cards.holds(*core))
    }
}

/// Why a search unwinds early.
pub(super) enum Unwind {
    Found(Vec<CardSet>),
    Spent,
}

/// `Continue` carries a lower bound on the loss, above the one allowed.
pub(super) type Flow<T = ()> = ControlFlow<Unwind, T>;

pub(super) fn flow<T>(result: Result<T, Spent>) -> Flow<T> {
    result.map_or(ControlFlow::Break(Unwind::Spent), ControlFlow::Continue)
}

pub(super) struct TableSearch<'s, 't> {
    guide: Guide,
    pub bound: &'s mut Bound,
    basis: &'s mut Basis,
    pub budget: &'s mut Budget,
    pub task: Task<'t>,
    pub chosen: Vec<Chosen>,
    /// Lower bounds, by the cards left, whether an opener is chosen, and the melds that could still be repeated.
    pub failed: FxHashMap<(Remaining, bool, Vec<CardSet>), u32>,
}

/// What a search does once a meld is chosen, given the cards left and that meld's place among those chosen.
type Then<'f, S> = &'f dyn Fn(&mut S, Remaining, usize) -> Flow;

impl Solver {
    /// A table that meets the task, in which every meld keeps the rules.
    pub(super) fn sound_table(&mut self, task: Task) -> Found<Vec<CardSet>> {
        let Solver { bound, basis, budget, sweep_steps } = self;
        let by_sweep = |budget: &mut Budget| TableSearch::new(Guide::Sweep, task, bound, basis, budget).run();
        if let Some(answer) = budget.within(*sweep_steps, by_sweep)? {
            return Ok(answer);
        }
        let mut by_prices = |task| TableSearch::new(Guide::Prices, task, bound, basis, budget).run();
        // If the task fails even without its duty, prove that once and not for each way to meet the duty.
        let has_duty = task.goal == Objective::FewestLeft && !matches!(task.duty, Duty::None);
        if has_duty && by_prices(Task { duty: Duty::None, ..task })?.is_none() {
            return Ok(None);
        }
        by_prices(task)
    }
}

impl<'s, 't> TableSearch<'s, 't> {
    fn new(guide: Guide, task: Task<'t>, bound: &'s mut Bound, basis: &'s mut Basis, budget: &'s mut Budget) -> Self {
        let frozen = task.earlier.iter().filter(|_| task.frozen);
        let chosen = frozen.map(|meld| Chosen { cards: meld.cards, opener: meld.is_opener(), busy: false }).collect();
        TableSearch { guide, bound, basis, budget, task, chosen, failed: FxHashMap::default() }
    }

    fn run(mut self) -> Found<Vec<CardSet>> {
        match self.seeds(self.task.left(), self.task.seeds) {
            ControlFlow::Continue(()) => Ok(None),
            ControlFlow::Break(Unwind::Spent) => Err(Spent),
            ControlFlow::Break(Unwind::Found(table)) => Ok(Some(table)),
        }
    }

    pub fn table(&self) -> Vec<CardSet> {
        self.chosen.iter().map(|meld| meld.cards).collect()
    }

    pub fn needs_opener(&self) -> bool {
        self.task.needs_opener && !self.chosen.iter().any(|meld| meld.opener)
    }

    /// The meld of these cards, if it may join those chosen.
    pub fn admit(&mut self, cards: CardSet) -> Flow<Option<Meld>> {
        flow(self.budget.spend(2))?;
        let repeated = self.task.distinct && self.chosen.iter().any(|meld| meld.cards == cards);
        ControlFlow::Continue(Some(self.task.meld_rules.meld(cards)).filter(|meld| meld.is_valid() && !repeated))
    }

    /// Goes on with a new meld of these cards, if it may join those chosen.
    fn lay(&mut self, left: Remaining, cards: CardSet, busy: bool, then: Then<Self>) -> Flow {
        if let Some(meld) = self.admit(cards)? {
            self.chosen.push(Chosen { cards, opener: meld.is_opener(), busy });
            then(self, left.after(cards), self.chosen.len() - 1)?;
            self.chosen.pop();
        }
        ControlFlow::Continue(())
    }

    /// Whether the guide shows that these cards must lose too much, whatever their duties.
    fn is_hopeless(&mut self, left: Remaining) -> Flow<bool> {
        let (task, cap) = (self.task, self.task.most_loss);
        if self.guide == Guide::Sweep {
            return self.bound(left, cap, false).map_continue(|least| least > cap);
        }
        let needs = Needs::new(&task, left, self.needs_opener());
        let mut open = offers(&task, left, &self.table(), all_shapes(&task, left));
        flow(price(&task, needs, &mut open, cap, self.basis, self.budget)).map_continue(|floor| exceeds(floor, cap))
    }

    /// Goes on with each new meld that holds one of `cores`.
    fn lay_around(&mut self, left: Remaining, cores: &[CardSet], busy: bool, then: Then<Self>) -> Flow {
        if !cores.iter().any(|core| left.cards.holds(*core)) || self.is_hopeless(left)? {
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

    /// Goes on with each meld from `duties[0]` that holds one of `cores` and that the prices do not rule out.
    /// The linear programme also requires one meld from each of the other lists.
    fn lay_by_price(&mut self, left: Remaining, duties: Vec<Vec<Shape>>, cores: &[CardSet], then: Then<Self>) -> Flow {
        if duties.iter().any(Vec::is_empty) {
            return ControlFlow::Continue(());
        }
        let (task, table) = (self.task, self.table());
        let needs = Needs { duties: duties.len(), ..Needs::new(&task, left, self.needs_opener()) };
        let mut open = offers(&task, left, &table, all_shapes(&task, left));
        for (duty, mut shapes) in (0..).zip(duties) {
            shapes.sort_unstable();
            shapes.dedup();
            let for_duty = |offer| Offer { duty: Some(duty), ..offer };
            open.extend(offers(&task, left, &table, shapes).into_iter().map(for_duty));
        }
        flow(self.budget.spend(open.len() as u64))?;
        let wild_cards = task.wild_cards(left.cards);
        loop {
            let floor = flow(price(&task, needs, &mut open, task.most_loss, self.basis, self.budget))?;
            open.retain(|offer| !exceeds(floor + offer.surcharge, task.most_loss));
            let for_this_duty = (0..open.len()).filter(|at| open[*at].duty == Some(0));
            let Some(likeliest) = for_this_duty.max_by(|a, b| open[*a].share.total_cmp(&open[*b].share)) else {
                return ControlFlow::Continue(());
            };
            let shape = open.remove(likeliest).shape;
            let named = shape.named_cards();
            choose_copies(wild_cards.minus(named), shape.gaps, named, &mut |cards| {
                if cores.iter().any(|core| cards.holds(*core)) {
                    self.lay(left, cards, true, then)
                } else {
                    flow(self.budget.spend(1))
                }
            })?;
        }
    }

    /// Goes on with each meld chosen already that holds one of `cores` and has no duty yet.
    fn appoint_chosen(&mut self, left: Remaining, cores: &[CardSet], then: Then<Self>) -> Flow {
        for at in 0..self.chosen.len() {
            if self.chosen[at].can_serve(cores) {
                self.chosen[at].busy = true;
                then(self, left, at)?;
                self.chosen[at].busy = false;
            }
        }
        ControlFlow::Continue(())
    }

    /// Like `appoint_chosen`, then tries each new meld too. `later` gives the cores of the duties still to come.
    fn appoint(
        &mut self,
        left: Remaining,
        cores: &[CardSet],
        later: &dyn Fn() -> Vec<Vec<CardSet>>,
        then: Then<Self>,
    ) -> Flow {
        self.appoint_chosen(left, cores, then)?;
        if self.guide == Guide::Sweep {
            return self.lay_around(left, cores, true, then);
        }
        let mut duties = later();
        duties.retain(|cores| !self.chosen.iter().any(|meld| meld.can_serve(cores)));
        duties.insert(0, cores.to_vec());
        duties.truncate(MOST_DUTIES);
        let shapes =
            |cores: &Vec<CardSet>| cores.iter().flat_map(|core| melds_holding(&self.task, left.cards, *core)).collect();
        self.lay_by_price(left, duties.iter().map(shapes).collect(), cores, then)
    }

    /// Deals with the rest after each opener, chosen already or new, that holds `core`.
    pub fn open_with(&mut self, left: Remaining, core: CardSet) -> Flow {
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
                self.lay_by_price(left, vec![shapes], &[core], then)
            }
        }
    }

    fn seeds(&mut self, left: Remaining, seeds: &[CardSet]) -> Flow {
        match seeds {
            [seed, rest @ ..] => self.lay_around(left, &[*seed], false, &|search, left, _| search.seeds(left, rest)),
            [] => self.duty(left),
        }
    }

    fn duty(&mut self, left: Remaining) -> Flow {
        let alone = |card| [CardSet::EMPTY.with(card)];
        match self.task.duty {
            Duty::None => self.rest(left),
            Duty::InNewMeld(card) => {
                self.appoint(left, &alone(card), &Vec::new, &|search, left, at| search.heirs(left, search.kin(at), 0))
            }
            Duty::InOpener(card) => self.open_with(left, CardSet::EMPTY.with(card)),
            Duty::OpenerFrom(hand, beside) => {
                let triples: Vec<CardSet> = self.task.meld_rules.opening_triples(hand).collect();
                let later = || beside.map(|card| alone(card).to_vec()).into_iter().collect();
                self.appoint(left, &triples, &later, &|search, left, _| match beside {
                    Some(card) => search.appoint(left, &alone(card), &Vec::new, &|search, left, _| search.rest(left)),
                    None => search.rest(left),
                })
            }
        }
    }

    /// A bit for each earlier meld that the chosen meld `at` could be paired with (R7).
    fn kin(&self, at: usize) -> u128 {
        let earlier = self.task.earlier.iter().enumerate();
        earlier.map(|(old, meld)| u128::from(is_heir(self.chosen[at].cards, meld.cards)) << old).sum()
    }

    /// A meld is new exactly if each earlier meld that it could be paired with has another heir, and so on for
    /// the earlier melds that those heirs could be paired with. `owed` are the ones reached, `paired` those done.
    fn heirs(&mut self, left: Remaining, owed: u128, paired: u128) -> Flow {
        let Some(old) = self.task.earlier.get((owed & !paired).trailing_zeros() as usize) else {
            return self.rest(left);
        };
        let paired = paired | 1 << (owed & !paired).trailing_zeros();
        let (earlier, waiting) = (self.task.earlier, owed & !paired);
        let later =
            || (0..earlier.len()).filter(|old| waiting >> old & 1 == 1).map(|old| heirlooms(&earlier[old])).collect();
        self.appoint(left, &heirlooms(old), &later, &|search, left, at| {
            search.heirs(left, owed | search.kin(at), paired)
        })
    }

    fn rest(&mut self, left: Remaining) -> Flow {
        match self.guide {
            Guide::Sweep if self.task.goal == Objective::MostPoints => self.best(left),
            Guide::Sweep => self.cover(left, self.task.most_loss).map_continue(drop),
            Guide::Prices => {
                let (chosen, needs) = (self.table(), Needs::new(&self.task, left, self.needs_opener()));
                let table = flow(complete_table(&self.task, &chosen, needs, self.basis, self.budget))?;
                table.map_or(ControlFlow::Continue(()), |table| ControlFlow::Break(Unwind::Found(table)))
            }
        }
    }
}

/// The cores of an heir to `old` (R7): any two of its cards, but the whole of it is tried first.
fn heirlooms(old: &Meld) -> Vec<CardSet> {
    [old.cards].into_iter().chain(pairs(old.cards)).collect()
}
