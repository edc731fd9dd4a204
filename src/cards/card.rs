//! One card, as a small integer.

use smallvec::SmallVec;
use std::fmt::{self, Display, Write};
use std::num::NonZeroU8;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Suit {
    Spades,
    Hearts,
    Diamonds,
    Clubs,
}

impl Suit {
    pub const ALL: [Suit; 4] = [Suit::Spades, Suit::Hearts, Suit::Diamonds, Suit::Clubs];

    pub fn is_red(self) -> bool {
        matches!(self, Suit::Hearts | Suit::Diamonds)
    }

    pub fn letter(self) -> char {
        ['S', 'H', 'D', 'C'][self as usize]
    }

    pub fn sign(self) -> char {
        ['♠', '♥', '♦', '♣'][self as usize]
    }
}

/// 1 is the ace and 13 the king.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Rank(u8);

impl Rank {
    pub const ACE: Rank = Rank(1);
    pub const TEN: Rank = Rank(10);
    pub const JACK: Rank = Rank(11);
    pub const QUEEN: Rank = Rank(12);
    pub const KING: Rank = Rank(13);

    /// The rank at a place in a suit. Places run from 1 to 14, with the ace at both ends.
    pub const fn at(place: u32) -> Rank {
        debug_assert!(place >= 1 && place <= 14);
        Rank(if place == 14 { 1 } else { place as u8 })
    }

    pub const fn number(self) -> u32 {
        self.0 as u32
    }

    pub fn name(self) -> &'static str {
        ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"][usize::from(self.0) - 1]
    }
}

/// A suited card or a printed joker. Its number is its bit in a [`CardSet`](super::CardSet): 16 to a suit.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Card(NonZeroU8);

impl Card {
    pub const JOKER: Card = Card::from_index(63);

    pub const fn new(rank: Rank, suit: Suit) -> Card {
        Card::from_index(suit as u32 * 16 + rank.number())
    }

    /// The card whose bit is `index`.
    pub const fn from_index(index: u32) -> Card {
        match NonZeroU8::new(index as u8) {
            Some(number) => Card(number),
            None => panic!("no card has bit 0"),
        }
    }

    pub const fn index(self) -> u8 {
        self.0.get()
    }

    pub fn is_joker(self) -> bool {
        self == Card::JOKER
    }

    pub fn rank(self) -> Option<Rank> {
        (!self.is_joker()).then_some(Rank(self.0.get() % 16))
    }

    pub fn suit(self) -> Option<Suit> {
        (!self.is_joker()).then_some(Suit::ALL[usize::from(self.0.get() / 16 % 4)])
    }

    pub fn bit(self) -> u64 {
        1 << (self.0.get() % 64)
    }
}

impl Display for Card {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.rank().zip(self.suit()) {
            Some((rank, suit)) => f.write_str(rank.name()).and_then(|()| f.write_char(suit.letter())),
            None => f.write_str("JK"),
        }
    }
}

impl fmt::Debug for Card {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        Display::fmt(self, f)
    }
}

/// A card as written in a meld, with the card it is pinned to, if any (`JK=9D`).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Slot {
    pub card: Card,
    pub pin: Option<Card>,
}

impl From<Card> for Slot {
    fn from(card: Card) -> Slot {
        Slot { card, pin: None }
    }
}

impl Display for Slot {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.pin {
            Some(pin) => write!(f, "{}={pin}", self.card),
            None => Display::fmt(&self.card, f),
        }
    }
}

/// Cards in the order written. Unlike a set, it can hold more copies than any pack.
pub type CardList = SmallVec<[Card; 16]>;

/// A meld, or part of one, as written: not yet judged.
pub type Written = SmallVec<[Slot; 8]>;

/// Cards with a space between them.
pub fn join<T: Display>(cards: impl IntoIterator<Item = T>) -> String {
    let mut text = String::new();
    for card in cards {
        if !text.is_empty() {
            text.push(' ');
        }
        // Writing to a string cannot fail.
        let _ = write!(text, "{card}");
    }
    text
}
