//! One card, as a small integer.

use std::fmt::{self, Display, Write};
use std::num::NonZeroU8;

/// A suit.
///
/// ```
/// assert!(vazhushal::Suit::Hearts.is_red());
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Suit {
    /// ♠
    Spades,
    /// ♥
    Hearts,
    /// ♦
    Diamonds,
    /// ♣
    Clubs,
}

impl Suit {
    /// The four suits.
    pub const ALL: [Suit; 4] = [Suit::Spades, Suit::Hearts, Suit::Diamonds, Suit::Clubs];

    /// Whether it is hearts or diamonds.
    pub fn is_red(self) -> bool {
        matches!(self, Suit::Hearts | Suit::Diamonds)
    }

    pub(crate) fn letter(self) -> char {
        ['S', 'H', 'D', 'C'][self as usize]
    }

    pub(crate) fn name(self) -> &'static str {
        ["spades", "hearts", "diamonds", "clubs"][self as usize]
    }

    pub(crate) fn sign(self) -> char {
        ['♠', '♥', '♦', '♣'][self as usize]
    }
}

/// A rank, from the ace to the king.
///
/// ```
/// use vazhushal::Rank;
///
/// assert_eq!(Rank::new(12), Some(Rank::QUEEN));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Rank(u8);

impl Rank {
    /// The ace, which is high or low in a sequence.
    pub const ACE: Rank = Rank(1);
    /// The ten.
    pub const TEN: Rank = Rank(10);
    /// The jack.
    pub const JACK: Rank = Rank(11);
    /// The queen.
    pub const QUEEN: Rank = Rank(12);
    /// The king.
    pub const KING: Rank = Rank(13);

    /// The rank with this [number](Self::number), if there is one.
    pub fn new(number: u32) -> Option<Rank> {
        (1..=13).contains(&number).then(|| Rank::at(number))
    }

    /// The rank at a place in a suit. Places run from 1 to 14, with the ace at both ends.
    pub(crate) const fn at(place: u32) -> Rank {
        debug_assert!(place >= 1 && place <= 14);
        Rank(if place == 14 { 1 } else { place as u8 })
    }

    /// 1 for the ace, up to 13 for the king.
    pub const fn number(self) -> u32 {
        self.0 as u32
    }

    pub(crate) fn name(self) -> &'static str {
        ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"][usize::from(self.0) - 1]
    }
}

/// A suited card or a printed joker.
///
/// ```
/// use vazhushal::{Card, Rank, Suit};
///
/// let queen = Card::new(Rank::QUEEN, Suit::Spades);
/// assert_eq!((queen.to_string(), "q♠".parse()), ("QS".into(), Ok(queen)));
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Card(NonZeroU8);

impl Card {
    /// The printed joker.
    pub const JOKER: Card = Card::from_index(63);

    /// A suited card.
    pub const fn new(rank: Rank, suit: Suit) -> Card {
        Card::from_index(suit as u32 * 16 + rank.number())
    }

    /// The card whose bit in a [`CardSet`](super::CardSet) is `index`: there are 16 to a suit.
    pub(crate) const fn from_index(index: u32) -> Card {
        match NonZeroU8::new(index as u8) {
            Some(number) => Card(number),
            None => panic!("no card has bit 0"),
        }
    }

    pub(crate) const fn index(self) -> u8 {
        self.0.get()
    }

    /// Whether it is a printed joker.
    pub fn is_joker(self) -> bool {
        self == Card::JOKER
    }

    /// `None` for a printed joker.
    pub fn rank(self) -> Option<Rank> {
        (!self.is_joker()).then_some(Rank(self.0.get() % 16))
    }

    /// `None` for a printed joker.
    pub fn suit(self) -> Option<Suit> {
        (!self.is_joker()).then_some(Suit::ALL[usize::from(self.0.get() / 16 % 4)])
    }

    pub(crate) fn bit(self) -> u64 {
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

/// A card as written in a meld, with the card it is pinned to, if any.
///
/// ```
/// use vazhushal::{Card, Slot};
///
/// assert_eq!(Slot { card: Card::JOKER, pin: "9D".parse().ok() }.to_string(), "JK=9D");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Slot {
    /// The card itself.
    pub card: Card,
    /// The card that it must stand for (M4).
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

/// A meld, or part of one, as written: not yet judged.
pub type Written = Vec<Slot>;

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
