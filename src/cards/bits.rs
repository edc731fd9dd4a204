//! Masks of suited cards: 16 bits to a suit, of which bits 1 to 13 are the ace to the king.

use super::{Card, Rank, Suit};

/// Bit 0 of every suit.
const COLUMN: u64 = 0x0001_0001_0001_0001;
pub const ACES: u64 = COLUMN << 1;
pub const ALL: u64 = COLUMN * 0x3ffe;

pub fn of_rank(rank: Rank) -> u64 {
    COLUMN << rank.number()
}

/// The ranks present in any suit, as the bits of one suit.
pub fn ranks(mask: u64) -> u64 {
    let halves = mask | mask >> 32;
    (halves | halves >> 16) & 0xffff
}

/// Every card whose rank is among `ranks`.
pub fn in_every_suit(ranks: u64) -> u64 {
    ranks * COLUMN
}

/// The cards of one suit, moved down to bits 1 to 13.
pub fn lane(mask: u64, suit: Suit) -> u64 {
    mask >> (suit as u32 * 16) & 0xffff
}

/// The same cards with each ace repeated above its king, at bit 14.
pub fn with_high_aces(mask: u64) -> u64 {
    mask | (mask & ACES) << 13
}

/// The cards at these places, counting bit 14 as the ace.
pub fn with_aces_home(places: u64) -> u64 {
    (places | (places >> 13 & ACES)) & ALL
}

/// `len` consecutive places of one suit, from `start`.
pub fn run(start: u32, len: u32) -> u64 {
    ((1 << len) - 1) << start
}

/// The cards of every sequence of `len` in a suit, lowest first.
pub fn sequences(suit: Suit, len: u32) -> impl Iterator<Item = u64> {
    (1..=15 - len).map(move |start| with_aces_home(run(start, len)) << (suit as u32 * 16))
}

pub fn cards(mask: u64) -> impl Iterator<Item = Card> + Clone {
    ones(mask).map(Card::from_index)
}

/// The positions of the bits that are set.
pub fn ones(mut mask: u64) -> impl Iterator<Item = u32> + Clone {
    std::iter::from_fn(move || {
        let position = (mask != 0).then(|| mask.trailing_zeros())?;
        mask &= mask - 1;
        Some(position)
    })
}

/// The cards that lie in some natural sequence.
pub fn in_sequences(cards: u64) -> u64 {
    let places = with_high_aces(cards);
    let lowest = places & places >> 1 & places >> 2;
    with_aces_home(lowest | lowest << 1 | lowest << 2)
}

/// The cards that lie in some natural set.
pub fn in_sets(cards: u64) -> u64 {
    let [next, across, last] = other_suits(cards);
    cards & (next & (across | last) | across & last)
}

/// For each card, the cards of its rank in the three other suits.
pub fn other_suits(cards: u64) -> [u64; 3] {
    [cards.rotate_left(16), cards.rotate_left(32), cards.rotate_left(48)]
}

/// The cards one or two places from any of these in their suit.
pub fn nearby(cards: u64) -> u64 {
    let places = with_high_aces(cards);
    with_aces_home(places << 1 | places << 2 | places >> 1 | places >> 2)
}

/// The cards with the rank of any of these, in another suit.
pub fn same_rank(cards: u64) -> u64 {
    other_suits(cards).into_iter().fold(0, |all, suit| all | suit)
}
