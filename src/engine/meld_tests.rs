//! Meld recognition against a naive enumeration of readings.

use super::*;
use crate::cards::spelling;
use crate::engine::card_points;
use std::collections::HashMap;

fn set(text: &str) -> CardSet {
    spelling::cards(text).unwrap().into_iter().collect()
}

fn rules(wild: Wild, opener: Opener) -> MeldRules {
    MeldRules { wilds: Wilds::new(wild, set("8S").iter().next()), opener }
}

/// Every sequence and set of `len` real cards, with whether it is a sequence.
fn plain_melds(len: u32) -> Vec<(Vec<Card>, bool)> {
    let mut melds = Vec::new();
    for suit in Suit::ALL {
        for start in 1..=15 - len {
            melds.push(((start..start + len).map(|place| Card::new(Rank::at(place), suit)).collect(), true));
        }
    }
    for rank in (1..=13).map(Rank::at) {
        for suits in (0..16u32).filter(|suits| suits.count_ones() == len) {
            let chosen = Suit::ALL.into_iter().filter(|suit| suits >> *suit as u32 & 1 == 1);
            melds.push((chosen.map(|suit| Card::new(rank, suit)).collect(), false));
        }
    }
    melds
}

/// Each meld's highest points and clean kinds, found by putting wild cards into plain melds in every way.
fn naive(len: u32, wilds: &[Card]) -> HashMap<CardSet, (i32, Option<MeldKind>)> {
    let mut found = HashMap::new();
    for (reading, is_sequence) in plain_melds(len) {
        let points = reading.iter().map(|&card| card_points(card)).sum();
        let choices = wilds.len() + 1;
        for code in 0..choices.pow(len) {
            let pick =
                |(at, &card): (usize, &Card)| *wilds.get(code / choices.pow(at as u32) % choices).unwrap_or(&card);
            let cards: Vec<Card> = reading.iter().enumerate().map(pick).collect();
            let meld: CardSet = cards.iter().copied().collect();
            if meld.len() == len && meld.jokers() < len {
                let entry = found.entry(meld).or_insert((0, None));
                entry.0 = entry.0.max(points);
                entry.1 = entry.1.or((cards == reading).then_some(if is_sequence {
                    MeldKind::Sequence
                } else {
                    MeldKind::Set
                }));
            }
        }
    }
    found
}

fn combinations(from: &[Card], len: u32, chosen: CardSet, each: &mut impl FnMut(CardSet)) {
    if len == 0 {
        return each(chosen);
    }
    for (at, &card) in from.iter().enumerate().filter(|(_, card)| card.is_joker() || chosen.count(**card) < 2) {
        combinations(&from[at..], len - 1, chosen.with(card), each);
    }
}

#[test]
fn every_three_and_four_cards_agree_with_a_naive_enumeration() {
    let pack: Vec<Card> = bits::cards(bits::ALL).chain([Card::JOKER]).collect();
    for (wild, opener, wilds) in [
        (Wild::Printed, Opener::CleanMeld, "JK"),
        (Wild::OppositeColour, Opener::PureSequence, "JK 8H 8D"),
        (Wild::SameRank, Opener::CleanMeld, "JK 8H 8D 8S 8C"),
    ] {
        let rules = rules(wild, opener);
        for len in [3, 4] {
            let expected = naive(len, &spelling::cards(wilds).unwrap());
            combinations(&pack, len, CardSet::EMPTY, &mut |cards| {
                let meld = rules.meld(cards);
                let found = meld.is_valid().then(|| (rules.points(&meld), meld.clean_kind()));
                assert_eq!(found, expected.get(&cards).copied(), "{cards} with {wild:?}");
                let opens = matches!(
                    (found, opener),
                    (Some((_, Some(MeldKind::Sequence))), _) | (Some((_, Some(_))), Opener::CleanMeld)
                );
                assert_eq!(meld.is_opener(), opens, "{cards}");
                if len == 3 {
                    assert_eq!(
                        rules.opening_triples(cards).collect::<Vec<_>>(),
                        Vec::from_iter(opens.then_some(cards))
                    );
                }
            });
        }
    }
}

#[test]
fn each_flaw_is_told_apart() {
    let rules = rules(Wild::Printed, Opener::CleanMeld);
    for (cards, flaw) in [
        ("KS AS 2S", Flaw::RoundTheCorner),
        ("QH JK AH 2H", Flaw::RoundTheCorner),
        ("KD JK 2D", Flaw::RoundTheCorner),
        ("2D 3D 6D", Flaw::Gap(set("4D 5D"))),
        ("10C QC AC", Flaw::Gap(set("JC KC"))),
        ("AH 3H 5H", Flaw::Gap(set("2H 4H"))),
        ("AS 7S 8S", Flaw::Gap(set("2S 3S 4S 5S 6S"))),
        ("KS KH KD KC JK", Flaw::SetTooLarge),
        ("KS QH JD", Flaw::Mixed),
    ] {
        assert_eq!(rules.flaw(&rules.meld(set(cards))), Some(flaw), "{cards}");
    }
}

#[test]
fn every_pin_counts() {
    let card = |text: &str| set(text).iter().next().unwrap();
    let is_valid = |pins: &[&str]| {
        let jokers: Written = pins.iter().map(|pin| Slot { card: Card::JOKER, pin: Some(card(pin)) }).collect();
        rules(Wild::Printed, Opener::CleanMeld).extended(set("5H 6H"), &jokers).is_valid()
    };
    assert!(is_valid(&["7H", "8H"]) && is_valid(&["4H", "7H", "8H"]));
    assert!(!is_valid(&["8H"]) && !is_valid(&["7H", "9H"]) && !is_valid(&["2H", "7H"]));
}

#[test]
fn a_meld_is_spread_by_its_highest_reading() {
    let rules = rules(Wild::OppositeColour, Opener::CleanMeld);
    for (cards, spread, written) in [
        ("JK 3H 2H", "JK=AH 2H 3H", "JK 2H 3H"),
        ("KC AC JK", "JK=QC KC AC", "JK KC AC"),
        ("8D 9D 10D", "9D 10D 8D=JD", "8D 9D 10D"),
        ("8S 8C 8D", "8S 8D 8C", "8S 8D 8C"),
        ("5C JK 5D", "JK=5S 5D 5C", "JK 5D 5C"),
        ("8H 9H JK", "9H 8H=10H JK=JH", "9H 8H JK"),
        ("8H QH KH", "QH KH 8H=AH", "QH KH 8H"),
        ("5C 5S 8D JK", "5S 8D=5H JK=5D 5C", "5S 8D JK 5C"),
        ("KS QH 2D", "KS QH 2D", "KS QH 2D"),
    ] {
        let meld = rules.meld(set(cards));
        let pinned = |(slot, card): (Slot, Card)| Slot { card: slot.card, pin: (slot.card != card).then_some(card) };
        assert_eq!(crate::cards::join(rules.spread(&meld).into_iter().map(pinned)), spread);
        assert_eq!(crate::cards::join(rules.written(&meld)), written);
    }
}

#[test]
fn of_equal_readings_the_one_with_most_cards_as_themselves_is_shown() {
    let rules =
        MeldRules { wilds: Wilds::new(Wild::OppositeColour, set("10S").iter().next()), opener: Opener::CleanMeld };
    let stood_for = |cards| crate::cards::join(rules.spread(&rules.meld(set(cards))).into_iter().map(|(_, card)| card));
    assert_eq!(stood_for("10H JH QH"), "10H JH QH");
    assert_eq!(stood_for("10D JK JK"), "10D JD QD");
    assert_eq!(stood_for("10S 10C 10D"), "10S 10D 10C");
}
