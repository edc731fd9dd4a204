//! The melds that a player could lay from the hand as it is.

use super::candidates::pairs;
use crate::cards::{Card, CardSet, Rank, Suit, bits};
use crate::engine::{Lay, MIN_MELD, Meld, State, Turn};
use crate::rules::Code;

/// Each longest sequence and set of natural cards, and each pair besides that one wild card would complete. The engine
/// confirms each, alone or beside an opener from the rest of the hand.
pub fn melds_at_hand(state: &State) -> Vec<Meld> {
    let (hand, rules) = (state.hand(state.next()).known, state.meld_rules());
    let stretches = Suit::ALL.into_iter().flat_map(|suit| {
        let places: Vec<Card> = (1..=14).map(|place| Card::new(Rank::at(place), suit)).collect();
        let held = places.split(|card| !hand.contains(*card));
        held.map(|stretch| stretch.iter().copied().take(13).collect()).collect::<Vec<CardSet>>()
    });
    let sets = (1..=13).map(|rank| CardSet::from_mask(hand.once() & bits::of_rank(Rank::at(rank))));
    let mut melds: Vec<CardSet> = stretches.chain(sets).filter(|cards| cards.len() >= MIN_MELD).collect();

    let naturals = rules.wilds.naturals(hand);
    if let Some(wild) = hand.minus(naturals).distinct().last() {
        let apart = pairs(naturals).filter(|pair| !melds.iter().any(|meld| meld.holds(*pair)));
        let completed: Vec<CardSet> = apart.map(|pair| pair.with(wild)).collect();
        melds.extend(completed.into_iter().filter(|cards| rules.meld(*cards).is_valid()));
    }
    let may_be_laid = |table: &[CardSet]| {
        let lay = Lay { melds: Lay::rearranged(table.iter().copied()).melds, ..Lay::default() };
        let faults = state.faults_of(&Turn { lay, ..Turn::drawing() }).faults;
        faults.iter().all(|(_, fault)| [Code::DiscardRequired, Code::BuryRequired].contains(&fault.code()))
    };
    melds.retain(|meld| {
        may_be_laid(&[*meld]) || rules.opening_triples(hand.minus(*meld)).any(|opener| may_be_laid(&[opener, *meld]))
    });
    melds.into_iter().map(|cards| rules.meld(cards)).collect()
}
