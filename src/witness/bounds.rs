//! Bounds on the scores, while the hidden cards are only partly shared out.

use super::BySeat;
use super::ending::{Ending, WILD_WORTH, card_worth, meldable};
use super::goal::{FAR, ScoreGoal};
use crate::cards::{Card, CardSet};
use crate::engine::{Seat, Seats};

/// The hidden cards, partly shared out.
#[derive(Clone, Copy)]
pub(super) struct Partial {
    pub kept: BySeat<CardSet>,
    /// The cards that each hand may still get, if they are `left`.
    pub open_to: BySeat<CardSet>,
    pub left: CardSet,
    /// The most that a hand can score, once it is complete and has been solved.
    pub best: BySeat<Option<i64>>,
}

impl Partial {
    pub fn choice(&self, seat: Seat) -> CardSet {
        self.open_to[seat.index()].common(self.left)
    }
}

/// The constraint `weight * sum(scores of up) - sum(scores of down) >= at_least`.
#[derive(Clone, Copy)]
pub(super) struct Demand {
    pub up: Seats,
    pub weight: i64,
    pub down: Seats,
    pub at_least: i64,
}

impl Demand {
    fn new(up: Seats, down: Seats, at_least: i64) -> Demand {
        Demand { up, weight: 1, down, at_least }
    }
}

impl Ending<'_> {
    pub fn unshared(&self) -> Partial {
        Partial { kept: BySeat::default(), open_to: [self.unseen; 6], left: self.unseen, best: [None; 6] }
    }

    /// How many more hidden cards a hand gets, at least and at most.
    pub fn room(&self, partial: &Partial, seat: Seat) -> (u32, u32) {
        let ((least, most), has) = (self.held(seat).hidden, partial.kept[seat.index()].len());
        (least.saturating_sub(has), (most - has).min(partial.choice(seat).len()))
    }

    /// Lower and upper bounds on this player's score, however the hidden cards are shared out.
    pub fn span(&self, seat: Seat) -> (i64, i64) {
        let most = |up, down| self.slack(&self.unshared(), Demand::new(up, down, 0)).0;
        (-most(Seats::NONE, Seats::only(seat)), most(Seats::only(seat), Seats::NONE))
    }

    /// What follows from a goal about single scores, pairs and sums. Players compete for the same cards, so these say
    /// more together than apart.
    pub fn demands(&self, goal: &ScoreGoal) -> Vec<Demand> {
        let least = |seats: Seats| seats.iter().map(|seat| goal.scores[seat.index()].0).sum::<i64>();
        let most = |seats: Seats| seats.iter().map(|seat| goal.scores[seat.index()].1).sum::<i64>();
        let groups = |all: Seats| {
            let singles = all.iter().map(Seats::only);
            [Seats::NONE].into_iter().chain(singles).chain(Some(all).filter(|all| all.iter().count() > 1))
        };
        let floored: Seats = self.seats().filter(|seat| goal.scores[seat.index()].0 > -FAR).collect();
        let capped: Seats = self.seats().filter(|seat| goal.scores[seat.index()].1 < FAR).collect();
        let pairs = groups(floored).flat_map(|up| groups(capped).map(move |down| (up, down)));
        let apart = pairs.filter(|(up, down)| up != down && up.common(*down).is_empty());
        let mut demands: Vec<Demand> = apart.map(|(up, down)| Demand::new(up, down, least(up) - most(down))).collect();

        let mut rivals: Vec<Seat> = goal.behind.iter().collect();
        rivals.sort_by_key(|seat| {
            self.cost(self.held(*seat).known) + self.held(*seat).penalty - self.least_melded(*seat)
        });
        for up in goal.leaders.iter().map(Seats::only) {
            let level = goal.leaders.iter().map(Seats::only).filter(|other| *other != up);
            demands.extend(level.map(|down| Demand::new(up, down, 0)));
            demands.extend(rivals.iter().map(|rival| Demand::new(up, Seats::only(*rival), goal.margin)));
            demands.extend((2..=rivals.len() as i64).map(|weight| {
                let down = rivals[..weight as usize].iter().copied().collect();
                Demand { up, weight, down, at_least: weight * goal.margin }
            }));
        }
        demands
    }

    /// An upper bound on a demand's slack, and the steps that it cost. If it is negative, the demand cannot be met.
    ///
    /// Those `up` are taken to meld every card that has partners anywhere, and those `down` to meld nothing.
    pub fn slack(&self, partial: &Partial, Demand { up, weight, down, at_least }: Demand) -> (i64, usize) {
        let (mut fixed, mut may_meld) = (-at_least, CardSet::EMPTY);
        for seat in up.iter() {
            let held = self.held(seat);
            let (hand, room) = (held.known.plus(partial.kept[seat.index()]), self.room(partial, seat).1);
            let most = if held.may_meld {
                let (own, choice) = (hand.plus(held.melded), partial.choice(seat));
                let meldable = meldable(self.meld_rules, own, choice, room, !held.melds.is_empty());
                may_meld = may_meld.plus(meldable.common(choice));
                let melded = held.melded.plus(hand.common(meldable));
                self.worth(melded, WILD_WORTH.1) - self.cost(hand.minus(meldable))
            } else {
                self.least_melded(seat) - self.cost(hand)
            };
            fixed += weight * partial.best[seat.index()].unwrap_or(most - held.penalty);
        }
        for seat in down.iter() {
            let held = self.held(seat);
            fixed += self.cost(held.known.plus(partial.kept[seat.index()])) + held.penalty - self.least_melded(seat);
        }
        let side = |seats: Seats| {
            let rooms = seats.iter().map(|seat| self.room(partial, seat));
            let (least, most) = rooms.fold((0, 0), |sum, room| (sum.0 + room.0 as usize, sum.1 + room.1 as usize));
            let choice = seats.iter().filter(|seat| self.room(partial, *seat).1 > 0).map(|seat| partial.choice(seat));
            (least, most.min(partial.left.len() as usize), choice.sum::<CardSet>())
        };
        let ((least_up, most_up, open_up), (least_down, most_down, open_down)) = (side(up), side(down));
        let cost = |card: Card| self.cost(CardSet::EMPTY.with(card));
        let gain = |card: Card| if may_meld.contains(card) { card_worth(self.meld_rules, card) } else { -cost(card) };

        // Dynamic programme: the best total so far, by the number of cards given to `up` and to `down`.
        const NEVER: i32 = i32::MIN / 2;
        let width = most_down + 1;
        let (mut most, mut before) = (vec![NEVER; (most_up + 1) * width], Vec::new());
        most[0] = 0;
        let cards = partial.left.common(open_up.plus(open_down));
        for card in cards.iter() {
            before.clone_from(&most);
            let raise = |to: &mut [i32], from: &[i32], by: i64| {
                to.iter_mut().zip(from).for_each(|(to, from)| *to = (*to).max(from + by as i32));
            };
            if open_up.contains(card) {
                raise(&mut most[width..], &before, weight * gain(card));
            }
            if open_down.contains(card) {
                let cost = cost(card);
                most.chunks_mut(width).zip(before.chunks(width)).for_each(|(to, from)| raise(&mut to[1..], from, cost));
            }
        }
        let added = most.chunks(width).skip(least_up).flat_map(|row| row.iter().skip(least_down)).copied().max();
        let slack = added.filter(|added| *added > NEVER / 2).map_or(-FAR, |added| fixed + i64::from(added));
        (slack, 5 + cards.len() as usize * (most.len() + 40) / 128)
    }
}
