//! A counted set of cards, as bits.

use super::{Card, bits, join};
use std::fmt;

/// Cards in no order: up to two copies of each suited card, and printed jokers.
///
/// ```
/// use vazhushal::{Card, CardSet};
///
/// let hand: CardSet = "9D JK 8D 9D".parse()?;
/// assert_eq!((hand.len(), hand.without(Card::JOKER).to_string()), (4, "8D 9D 9D".into()));
/// # Ok::<(), vazhushal::NotACard>(())
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct CardSet {
    once: u64,
    /// Always within `once`.
    twice: u64,
    jokers: u32,
}

impl CardSet {
    /// No cards.
    pub const EMPTY: CardSet = CardSet { once: 0, twice: 0, jokers: 0 };

    pub(super) fn from_planes(once: u64, twice: u64, jokers: u8) -> CardSet {
        CardSet { once, twice, jokers: jokers.into() }
    }

    /// One copy of each card of the mask.
    pub(crate) fn from_mask(mask: u64) -> CardSet {
        CardSet { once: mask, ..CardSet::EMPTY }
    }

    /// The suited cards held at all.
    pub(crate) fn once(self) -> u64 {
        self.once
    }

    /// The suited cards held twice.
    pub(crate) fn twice(self) -> u64 {
        self.twice
    }

    pub(crate) fn jokers(self) -> u32 {
        self.jokers
    }

    /// How many cards, counting each copy.
    pub fn len(self) -> u32 {
        self.once.count_ones() + self.twice.count_ones() + self.jokers
    }

    /// Whether there is no card.
    pub fn is_empty(self) -> bool {
        self.once == 0 && self.jokers == 0
    }

    /// How many copies of a card.
    pub fn count(self, card: Card) -> u32 {
        if card.is_joker() {
            self.jokers()
        } else {
            u32::from(self.once & card.bit() != 0) + u32::from(self.twice & card.bit() != 0)
        }
    }

    /// Whether there is a copy of a card.
    pub fn contains(self, card: Card) -> bool {
        if card.is_joker() { self.jokers > 0 } else { self.once & card.bit() != 0 }
    }

    /// Adds a copy. A third copy of a suited card, which no pack has, is dropped.
    pub fn insert(&mut self, card: Card) {
        if card.is_joker() {
            self.jokers += 1;
        } else {
            self.twice |= self.once & card.bit();
            self.once |= card.bit();
        }
    }

    /// Takes out a copy, and says whether there was one.
    pub fn remove(&mut self, card: Card) -> bool {
        let held = self.contains(card);
        if card.is_joker() {
            self.jokers = self.jokers.saturating_sub(1);
        } else {
            self.once &= !card.bit() | self.twice;
            self.twice &= !card.bit();
        }
        held
    }

    /// These cards and one more.
    pub fn with(mut self, card: Card) -> CardSet {
        self.insert(card);
        self
    }

    /// These cards less a copy of one, if there is one.
    pub fn without(mut self, card: Card) -> CardSet {
        self.remove(card);
        self
    }

    /// Both sets together.
    pub fn plus(self, other: CardSet) -> CardSet {
        CardSet {
            once: self.once | other.once,
            twice: self.twice | other.twice | (self.once & other.once),
            jokers: self.jokers + other.jokers,
        }
    }

    /// What is left when as much of `other` as is here is taken out.
    pub fn minus(self, other: CardSet) -> CardSet {
        CardSet {
            once: (self.once & !other.once) | (self.twice & !other.twice),
            twice: self.twice & !other.once,
            jokers: self.jokers.saturating_sub(other.jokers),
        }
    }

    /// The copies that both sets have.
    pub fn common(self, other: CardSet) -> CardSet {
        CardSet { once: self.once & other.once, twice: self.twice & other.twice, jokers: self.jokers.min(other.jokers) }
    }

    /// Whether every copy of `other` is here.
    pub fn holds(self, other: CardSet) -> bool {
        self.common(other) == other
    }

    /// The suited cards within `mask`, and no joker.
    pub(crate) fn within(self, mask: u64) -> CardSet {
        CardSet { once: self.once & mask, twice: self.twice & mask, jokers: 0 }
    }

    /// Each card once: by suit, then by rank, the joker last.
    pub fn distinct(self) -> impl Iterator<Item = Card> + Clone {
        bits::cards(self.once | if self.jokers > 0 { Card::JOKER.bit() } else { 0 })
    }

    /// Every copy, in the order of [`distinct`](Self::distinct).
    pub fn iter(mut self) -> impl Iterator<Item = Card> + Clone {
        std::iter::from_fn(move || {
            let card = self.distinct().next()?;
            self.remove(card);
            Some(card)
        })
    }
}

impl FromIterator<Card> for CardSet {
    fn from_iter<I: IntoIterator<Item = Card>>(cards: I) -> CardSet {
        cards.into_iter().fold(CardSet::EMPTY, CardSet::with)
    }
}

impl IntoIterator for CardSet {
    type Item = Card;
    type IntoIter = std::vec::IntoIter<Card>;

    fn into_iter(self) -> Self::IntoIter {
        Vec::from_iter(self.iter()).into_iter()
    }
}

impl std::iter::Sum for CardSet {
    fn sum<I: Iterator<Item = CardSet>>(sets: I) -> CardSet {
        sets.fold(CardSet::EMPTY, CardSet::plus)
    }
}

impl fmt::Display for CardSet {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&join(self.iter()))
    }
}

impl fmt::Debug for CardSet {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "[{self}]")
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cards::{Rank, Suit};

    #[test]
    fn set_arithmetic_agrees_with_counting() {
        for card in [Card::new(Rank::KING, Suit::Clubs), Card::JOKER] {
            let copies = |n| std::iter::repeat_n(card, n as usize).collect::<CardSet>();
            for (a, b) in (0..=2u32).flat_map(|a| (0..=2).map(move |b| (a, b))) {
                assert_eq!(copies(a).minus(copies(b)), copies(a.saturating_sub(b)));
                assert_eq!(copies(a).plus(copies(b)), copies(a + b));
                assert_eq!(copies(a).common(copies(b)), copies(a.min(b)));
                assert_eq!(copies(a).holds(copies(b)), a >= b);
                assert_eq!(copies(a).without(card), copies(a.saturating_sub(1)));
                assert_eq!((copies(a).count(card), copies(a).len(), copies(a).iter().count() as u32), (a, a, a));
            }
        }
    }
}
