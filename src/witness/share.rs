//! Sharing out the cards that were never seen, so that the deal keeps its limits and the scores meet a goal.
//!
//! A random walk soon finds a sharing if there are many, and an exhaustive search settles the rest. They take turns.

use super::bounds::{Demand, Partial};
use super::ending::{Ending, Shares, card_worth};
use super::goal::ScoreGoal;
use super::search::DealSearch;
use super::walk::Walk;
use crate::cards::{CardSet, bits};
use crate::engine::Seat;
use crate::solver::{Found, Spent};

/// The steps of each search's first turn. Every later turn has four times as many.
const FIRST_TURN: u64 = 2_000;
/// How many demands on several players are checked at each choice: those nearest to failing.
const TIGHTEST: usize = 2;

impl Ending<'_> {
    pub fn share(&self, goal: &ScoreGoal, search: &mut DealSearch) -> Found<Shares> {
        let Some(goal) = goal.tightened() else { return Ok(None) };
        let mut walk = Walk::new(self, &goal, search)?;
        if let found @ Some(_) = walk.arrived() {
            return Ok(found);
        }
        let Some(whole) = Exhaustive::new(self, goal, search)? else { return Ok(None) };
        if !self.seats().all(|seat| self.has_room(&self.unshared(), seat)) {
            return Ok(None);
        }
        // Test each player's score alone too: that refutes it once, and not for each hand of the others.
        let mut alone: Vec<Seat> = self.seats().filter(|seat| goal.is_bounded(*seat)).collect();
        alone.retain(|seat| self.seats().any(|other| other != *seat && goal.concerns(other)));
        let mut steps = FIRST_TURN;
        loop {
            search.spend(1)?;
            if let Ok(shares) = search.within(steps.min(search.left() / 2), |search| walk.go_on(search)) {
                return Ok(Some(shares));
            }
            for seat in std::mem::take(&mut alone) {
                let (least, most) = goal.scores[seat.index()];
                let own = Exhaustive::new(self, ScoreGoal::ANY.scoring(seat, least, most), search)?;
                match own.map_or(Ok(None), |own| search.within(steps / 4, |search| own.run(search))) {
                    Ok(None) => return Ok(None),
                    Ok(Some(_)) => {}
                    Err(Spent) => alone.push(seat),
                }
            }
            if let Ok(found) = search.within(steps, |search| whole.run(search)) {
                return Ok(found);
            }
            // The exhaustive search can also give up with steps to spare, so make sure that the loop ends.
            if steps >= search.left() {
                return search.within(steps, |search| walk.go_on(search)).map(Some);
            }
            steps *= 4;
        }
    }

    /// Whether a hand can still be completed without too many doubles.
    fn has_room(&self, partial: &Partial, seat: Seat) -> bool {
        let (kept, choice, (need, most)) = (partial.kept[seat.index()], partial.choice(seat), self.room(partial, seat));
        let keeps_limit = |voiding| {
            let history = &self.histories[seat.index()];
            let first_copies = choice.once() & !history.cards.plus(kept).once();
            let doubles = need.saturating_sub(first_copies.count_ones() + choice.jokers());
            history.room_for_doubles(kept, voiding) >= doubles as i32
        };
        need <= most && self.limits.doubles.is_none_or(keeps_limit)
    }

    /// Whether a hand with these hidden cards at the end can have been dealt within the limits.
    pub fn keeps_limits(&self, seat: Seat, kept: CardSet, search: &mut DealSearch) -> Result<bool, Spent> {
        let Some(history) = self.histories.get(seat.index()) else { return Ok(true) };
        Ok(history.drawn(kept, self.limits, search)?.is_some())
    }
}

/// Completes one hand after another, giving it each card or not.
struct Exhaustive<'x> {
    ending: &'x Ending<'x>,
    goal: ScoreGoal,
    demands: Vec<Demand>,
    /// Those that the goal concerns come first.
    order: Vec<Seat>,
}

impl<'x> Exhaustive<'x> {
    /// `None` if the bounds already rule the goal out.
    fn new(ending: &'x Ending, goal: ScoreGoal, search: &mut DealSearch) -> Found<Exhaustive<'x>> {
        let (mut demands, mut joint) = (Vec::new(), Vec::new());
        for demand in ending.demands(&goal) {
            let (slack, steps) = ending.slack(&ending.unshared(), demand);
            if slack < 0 {
                return Ok(None);
            }
            search.spend(steps)?;
            match demand.up.union(demand.down).sole() {
                Some(_) => demands.push(demand),
                None => joint.push((slack / demand.weight, demand)),
            }
        }
        joint.sort_by_key(|(slack, _)| *slack);
        demands.extend(joint.into_iter().take(TIGHTEST).map(|(_, demand)| demand));
        let mut order: Vec<Seat> = ending.seats().collect();
        let rank = |seat: Seat| i64::from(!goal.concerns(seat)) * 2 + i64::from(!goal.leaders.contains(seat));
        order.sort_by_key(|seat| rank(*seat) * 1000 + i64::from(ending.held(*seat).hidden.1));
        Ok(Some(Exhaustive { ending, goal, demands, order }))
    }

    fn run(&self, search: &mut DealSearch) -> Found<Shares> {
        self.complete(self.ending.unshared(), 0, search)
    }

    fn meets_demands(&self, partial: &Partial, seat: Seat, search: &mut DealSearch) -> Result<bool, Spent> {
        let bears = |demand: &&Demand| demand.up.union(demand.down).sole().is_none_or(|own| own == seat);
        for demand in self.demands.iter().filter(bears) {
            let (slack, steps) = self.ending.slack(partial, *demand);
            search.spend(steps)?;
            if slack < 0 {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// The hands before `at` in the order are complete.
    fn complete(&self, mut partial: Partial, at: usize, search: &mut DealSearch) -> Found<Shares> {
        let (ending, seat) = (self.ending, self.order[at]);
        let (index, kept) = (seat.index(), partial.kept[seat.index()]);
        search.spend(2)?;
        let placed = |seat: Seat| partial.kept[seat.index()].len().max(ending.held(seat).hidden.0);
        if ending.seats().map(placed).sum::<u32>() > ending.most_hidden || !ending.keeps_limits(seat, kept, search)? {
            return Ok(None);
        }
        loop {
            let is_hopeless = !self.order[at..].iter().all(|seat| ending.has_room(&partial, *seat));
            if is_hopeless || (self.goal.concerns(seat) && !self.meets_demands(&partial, seat, search)?) {
                return Ok(None);
            }
            let choice = partial.choice(seat).distinct().filter(|_| ending.room(&partial, seat).1 > 0);
            let Some(card) = choice.max_by_key(|card| card_worth(ending.meld_rules, *card)) else { break };
            let mut with_card = Partial { left: partial.left.without(card), ..partial };
            with_card.kept[index].insert(card);
            if let found @ Some(_) = self.complete(with_card, at, search)? {
                return Ok(found);
            }
            let open = &mut partial.open_to[index];
            *open = if card.is_joker() { open.within(bits::ALL) } else { open.without(card).without(card) };
        }
        partial.open_to[index] = CardSet::EMPTY;
        self.go_past(partial, at, search)
    }

    /// The hand at `at` in the order has just been completed.
    fn go_past(&self, mut partial: Partial, at: usize, search: &mut DealSearch) -> Found<Shares> {
        let (ending, goal, seat, next) = (self.ending, &self.goal, self.order[at], self.order.get(at + 1));
        let kept = partial.kept[seat.index()];
        if goal.leaders.contains(seat) {
            partial.best[seat.index()] = Some(ending.most(seat, kept, search)?);
        }
        let mut tables = Default::default();
        if goal.concerns(seat) && next.is_none_or(|next| !goal.concerns(*next)) {
            let Some(found) = ending.tables_for(goal, &partial.kept, search)? else { return Ok(None) };
            tables = found;
        } else if goal.is_bounded(seat)
            && ending.table_scoring(seat, kept, goal.scores[seat.index()], search)?.is_none()
        {
            return Ok(None);
        }
        let shares = match next {
            Some(_) => self.complete(partial, at + 1, search)?,
            None => Some(Shares { kept: partial.kept, ..Shares::default() }),
        };
        let has_tables = tables.iter().any(Option::is_some);
        Ok(shares.map(|shares| if has_tables { Shares { tables, ..shares } } else { shares }))
    }
}
