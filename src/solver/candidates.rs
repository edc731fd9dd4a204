//! Every set of cards that might be a meld and holds some given cards.

use crate::cards::{Card, CardSet, Rank, Suit, bits};
use crate::engine::{MAX_MELD, MIN_MELD, MeldRules, Wilds};
use std::ops::ControlFlow;

/// Longer sequences are seldom needed, since they can be split.
pub(super) const SHORT: u32 = 5;

/// Visits each choice of cards from `pool` that has all of `core`, at most `most_wilds` other wild cards, and
/// the shape of a meld. Short melds come first, and of those the ones with fewest wild cards. A few come twice.
pub fn melds_around<B>(
    wilds: Wilds,
    core: CardSet,
    pool: CardSet,
    most_wilds: u32,
    visit: &mut dyn FnMut(CardSet) -> ControlFlow<B>,
) -> ControlFlow<B> {
    let fixed = wilds.naturals(core);
    if fixed.twice() != 0 || !pool.holds(core) {
        return ControlFlow::Continue(());
    }
    let fixed = fixed.once();
    let free = wilds.naturals(pool).once() & !fixed;
    let spare = pool.minus(wilds.naturals(pool)).minus(core);
    let anchor = bits::cards(fixed).next();
    let suits = Suit::ALL.into_iter().filter(|suit| bits::lane(fixed, *suit) << (*suit as u32 * 16) == fixed);
    let ranks = match anchor.and_then(Card::rank) {
        None => 1..14,
        Some(rank) if fixed & !bits::of_rank(rank) == 0 => rank.number()..rank.number() + 1,
        Some(_) => 0..0,
    };
    for (shortest, longest) in [(MIN_MELD, SHORT), (SHORT + 1, MAX_MELD)] {
        for extra in 0..=spare.len().min(most_wilds) {
            let mut with_wilds =
                |chosen: u64| choose_copies(spare, extra, core.plus(CardSet::from_mask(chosen)), visit);
            let least = core.len() + extra;
            for len in shortest.max(least)..=longest {
                let more = len - least;
                if fixed == 0 && more == 0 {
                    with_wilds(0)?;
                    continue;
                }
                let mut any_room = len <= 4;
                for suit in suits.clone() {
                    let (own, others) = (bits::lane(fixed, suit), bits::lane(free, suit));
                    for start in 1..=15 - len {
                        let window = bits::with_aces_home(bits::run(start, len));
                        if own & !window != 0 || (others & window).count_ones() < more {
                            continue;
                        }
                        any_room = true;
                        // Cards that fit several windows belong to the highest.
                        let first = if start + len == 15 { 0 } else { 1 << start };
                        let Some(still) =
                            more.checked_sub((first & !own).count_ones()).filter(|_| first & !(own | others) == 0)
                        else {
                            continue;
                        };
                        let shift = suit as u32 * 16;
                        choose((others & window & !first) << shift, still, (first & !own) << shift, &mut with_wilds)?;
                    }
                }
                // With one natural card, a set has the same cards as a sequence.
                if len <= 4 && fixed.count_ones() + more > 1 {
                    for rank in ranks.clone() {
                        choose(free & bits::of_rank(Rank::at(rank)), more, 0, &mut with_wilds)?;
                    }
                }
                // Once the core fits, a longer meld needs more of the cards that are already too few.
                let most_in_a_suit =
                    || suits.clone().map(|suit| bits::lane(free, suit).count_ones()).max().unwrap_or(0);
                if !any_room && more > most_in_a_suit() {
                    break;
                }
            }
        }
    }
    ControlFlow::Continue(())
}

/// Every opener that `pool` can make, the shortest first. A whole suit comes twice.
pub(super) fn openers(rules: MeldRules, pool: CardSet) -> impl Iterator<Item = CardSet> {
    let places = bits::with_high_aces(pool.once());
    // For each length, the places at which a sequence that long begins.
    let starts = std::iter::successors(Some(places & places >> 1 & places >> 2), |starts| Some(starts & starts >> 1));
    let longer = (MIN_MELD..=MAX_MELD).zip(starts).skip(1).take_while(|(_, starts)| *starts != 0);
    let sequences = longer.flat_map(|(len, starts)| {
        bits::cards(starts).map(move |low| CardSet::from_mask(bits::with_aces_home(bits::run(low.index().into(), len))))
    });
    let in_all_suits = Suit::ALL.into_iter().fold(u64::MAX, |ranks, suit| ranks & bits::lane(pool.once(), suit));
    let fours = bits::cards(in_all_suits).map(|card| CardSet::from_mask(bits::in_every_suit(card.bit())));
    rules.opening_triples(pool).chain(fours.filter(move |four| rules.holds_opener(*four))).chain(sequences)
}

/// Each choice of two of these cards.
pub(super) fn pairs(cards: CardSet) -> impl Iterator<Item = CardSet> {
    cards.distinct().flat_map(move |first| {
        let seconds = cards.without(first).distinct().filter(move |second| *second >= first);
        seconds.map(move |second| CardSet::EMPTY.with(first).with(second))
    })
}

pub(super) fn subsets(mask: u64) -> impl Iterator<Item = u64> {
    std::iter::successors(Some(mask), move |&subset| (subset != 0).then(|| (subset - 1) & mask))
}

fn choose<B>(mut from: u64, count: u32, chosen: u64, visit: &mut dyn FnMut(u64) -> ControlFlow<B>) -> ControlFlow<B> {
    if count == 0 {
        return visit(chosen);
    }
    while from.count_ones() >= count {
        let lowest = from & from.wrapping_neg();
        from ^= lowest;
        choose(from, count - 1, chosen | lowest, visit)?;
    }
    ControlFlow::Continue(())
}

/// Visits `chosen` with each choice of `count` more cards.
pub(super) fn choose_copies<B>(
    mut from: CardSet,
    count: u32,
    chosen: CardSet,
    visit: &mut dyn FnMut(CardSet) -> ControlFlow<B>,
) -> ControlFlow<B> {
    if count == 0 {
        return visit(chosen);
    }
    for card in from.distinct() {
        choose_copies(from.without(card), count - 1, chosen.with(card), visit)?;
        while from.remove(card) {}
    }
    ControlFlow::Continue(())
}
