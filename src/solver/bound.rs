//! A lower bound on the loss of a pool of cards, from a relaxed game: wild cards are all alike, no meld is longer than
//! five, and nothing is asked about openers, identical melds or jokers alone. Every real table can be cut into such
//! melds, so the real loss is never less. It sweeps the ranks upwards, and memoises each pool it meets.

use super::candidates::{SHORT, subsets};
use super::shapes::shortfall;
use super::{Budget, Spent};
use crate::cards::{Card, CardSet, Rank, Suit, bits};
use crate::engine::{MIN_MELD, card_points};
use arrayvec::ArrayVec;
use rustc_hash::FxHashMap;

/// More than any table can lose.
pub(super) const IMPOSSIBLE: u32 = 10_000;
/// What a wild card is worth at best.
pub(super) const WILD_POINTS: u32 = 10;
/// About 5 MB.
const MOST_REMEMBERED: usize = 100_000;

/// What a table is judged by. Each objective is a loss to minimise.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Objective {
    /// Nothing is lost: any table with the required cards will do.
    AnyTable,
    /// Each card left in hand loses 1.
    FewestLeft,
    /// Points short of melding everything, with each wild card as a ten.
    MostPoints,
}

impl Objective {
    /// The loss for leaving a card that is not wild in the hand.
    pub fn leaving(self, card: Card) -> u32 {
        match self {
            Objective::AnyTable => 0,
            Objective::FewestLeft => 1,
            Objective::MostPoints => 2 * card_points(card) as u32,
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Pool {
    /// No wild card is among these.
    pub cards: CardSet,
    /// Those of them that must be melded.
    pub required: CardSet,
    pub wilds: u32,
}

/// The next card of the sweep. Aces come last, since they go with both ends.
pub(super) fn sweep_first(cards: u64) -> Option<Card> {
    let others = cards & !bits::ACES;
    let column =
        if others == 0 { cards } else { others & bits::in_every_suit(1 << bits::ranks(others).trailing_zeros()) };
    bits::cards(column).next()
}

/// What is known of a pool's least loss.
#[derive(Clone, Copy)]
struct Known {
    at_least: u16,
    at_most: u16,
}

#[derive(Default)]
pub(super) struct Bound {
    known: FxHashMap<[u64; 4], Known>,
}

/// A way to deal with the sweep's card: the cards melded with it, the wild cards used and the loss.
type SweepChoice = (u64, u32, u32);

impl Bound {
    /// An achievable loss of at most `cap` (the least, if `exact`). If there is none, a lower bound above `cap`.
    pub fn loss(
        &mut self,
        goal: Objective,
        mut pool: Pool,
        cap: u32,
        exact: bool,
        budget: &mut Budget,
    ) -> Result<u32, Spent> {
        budget.spend(1)?;
        let (lost, floor) = prune(goal, &mut pool);
        if lost + floor > cap {
            return Ok(lost + floor);
        }
        let Some(card) = sweep_first(pool.cards.once()) else {
            let stranded = goal == Objective::MostPoints && pool.wilds < MIN_MELD;
            return Ok(lost + if stranded { WILD_POINTS * pool.wilds } else { 0 });
        };
        // The goal and the wild cards fit in bits that no card uses.
        let spare_bits = |number: u64| (number & 7) << 14 | (number >> 3) << 30;
        let key = [
            pool.cards.once() | spare_bits(pool.wilds.into()),
            pool.cards.twice() | spare_bits(goal as u64),
            pool.required.once(),
            pool.required.twice(),
        ];
        let known = self.known.get(&key).copied().unwrap_or(Known { at_least: floor as u16, at_most: u16::MAX });
        let (at_least, mut best, mut cap) = (u32::from(known.at_least), u32::from(known.at_most), cap - lost);
        if at_least > cap {
            return Ok(lost + at_least);
        }
        let is_enough = |best: u32, cap: u32| best <= cap && (!exact || best <= at_least);
        if is_enough(best, cap) {
            return Ok(lost + best);
        }

        budget.spend(4)?;
        let (asked, mut beyond) = (cap, IMPOSSIBLE);
        for (melded, wilds, loss) in ways(goal, &pool, card) {
            cap = cap.min(best - 1);
            let gone = CardSet::from_mask(melded);
            let cards = if melded == 0 { pool.cards.without(card) } else { pool.cards.minus(gone) };
            let rest = Pool { cards, required: pool.required.minus(gone), wilds: pool.wilds - wilds };
            let total = if loss > cap { loss } else { loss + self.loss(goal, rest, cap - loss, exact, budget)? };
            if total > cap {
                beyond = beyond.min(total);
                continue;
            }
            best = total;
            if is_enough(best, asked) {
                beyond = at_least;
                break;
            }
        }
        if self.known.len() >= MOST_REMEMBERED {
            self.known.clear();
        }
        let at_least = beyond.min(best).max(at_least);
        self.known.insert(key, Known { at_least: at_least as u16, at_most: best as u16 });
        Ok(lost + if best <= asked { best } else { at_least })
    }
}

/// Removes cards that cannot be melded or do not matter. Gives their loss, and a lower bound for the rest.
fn prune(goal: Objective, pool: &mut Pool) -> (u32, u32) {
    if goal == Objective::AnyTable {
        // Only cards that can share a meld with a required one matter.
        let wanted = bits::with_high_aces(pool.required.once());
        let two_steps = |places: u64| {
            (places | places << 1 | places << 2 | places >> 1 | places >> 2) & bits::with_high_aces(bits::ALL)
        };
        let of_their_ranks = bits::in_every_suit(bits::ranks(pool.required.once()));
        pool.cards = pool.cards.within(bits::with_aces_home(two_steps(two_steps(wanted))) | of_their_ranks);
    }
    let cards = pool.cards.once();
    let stuck = cards & !(bits::in_sequences(cards) | bits::in_sets(cards));
    if stuck == 0 {
        return (0, 0);
    }
    if pool.wilds == 0 {
        if pool.required.once() & stuck != 0 {
            return (0, IMPOSSIBLE);
        }
        let lost = pool.cards.within(stuck).iter().map(|card| goal.leaving(card)).sum();
        pool.cards = pool.cards.within(!stuck);
        return (lost, 0);
    }
    // One wild card can meld up to four stuck cards, but an isolated card needs at least a whole one to itself.
    let near = bits::nearby(cards) | bits::same_rank(cards);
    let quarters_short =
        |set: CardSet| (set.within(stuck).len() + 3 * set.within(stuck & !near).len()).saturating_sub(4 * pool.wilds);
    match goal {
        _ if quarters_short(pool.required) > 0 => (0, IMPOSSIBLE),
        Objective::FewestLeft => (0, quarters_short(pool.cards).div_ceil(4)),
        _ => (0, 0),
    }
}

/// Every way to meld `card` with cards later in the sweep, and leaving it (no cards melded), the likeliest first.
fn ways(goal: Objective, pool: &Pool, card: Card) -> ArrayVec<SweepChoice, 128> {
    let mut ways = ArrayVec::new();
    let (rank, suit) = (card.rank().unwrap_or(Rank::ACE), card.suit().unwrap_or(Suit::Spades));
    let scored = goal == Objective::MostPoints;

    let mut offer = |melded: u64, wilds: u32, loss: u32| {
        if goal != Objective::AnyTable || melded & pool.required.once() != 0 {
            ways.push((melded, wilds, loss));
        }
    };

    let place = if rank == Rank::ACE { 14 } else { rank.number() };
    let within_reach = bits::run(place + 1, SHORT - 1) | if place <= SHORT { bits::ACES & 0xffff } else { 0 };
    for others in subsets(bits::with_high_aces(bits::lane(pool.cards.once(), suit)) & within_reach) {
        let places = others | 1 << place;
        let (low, high, count) = (places.trailing_zeros(), places.ilog2(), places.count_ones());
        let shortest = MIN_MELD.max(high - low + 1);
        // Unless points count, use no more wild cards than are needed.
        for len in shortest..=(if scored { SHORT } else { shortest }).min(SHORT).min(count + pool.wilds) {
            let gaps =
                |start: u32| (start..start + len).filter(|gap| places >> gap & 1 == 0).map(shortfall).sum::<u32>();
            let starts = (high + 1).saturating_sub(len).max(1)..=low.min(15 - len);
            let loss = if scored && len > count { starts.map(gaps).min().unwrap_or(0) } else { 0 };
            offer(bits::with_aces_home(places) << (suit as u32 * 16), len - count, loss);
        }
    }
    // Skip sets with one natural card: a sequence of the same cards does at least as well.
    for others in subsets(pool.cards.once() & bits::of_rank(rank) & !card.bit()).filter(|others| *others != 0) {
        let count = others.count_ones() + 1;
        for len in MIN_MELD.max(count)..=(if scored { 4 } else { MIN_MELD.max(count) }).min(count + pool.wilds) {
            offer(others | card.bit(), len - count, if scored { (len - count) * shortfall(place) } else { 0 });
        }
    }
    ways.sort_unstable_by_key(|&(melded, wilds, loss)| (wilds, loss, std::cmp::Reverse(melded.count_ones()), melded));
    if pool.cards.count(card) > pool.required.count(card) {
        let at = if goal == Objective::AnyTable { 0 } else { ways.partition_point(|way| way.1 == 0) };
        ways.insert(at, (0, 0, goal.leaving(card)));
    }
    ways
}
