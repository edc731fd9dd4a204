//! The cards a game is played with.

use super::{Card, CardSet, bits};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pack {
    /// 1 or 2.
    pub decks: u8,
    pub jokers: u8,
}

impl Pack {
    pub const LARGEST: Pack = Pack { decks: 2, jokers: 8 };

    pub fn size(self) -> u32 {
        u32::from(self.decks) * 52 + u32::from(self.jokers)
    }

    pub fn copies(self, card: Card) -> u32 {
        if card.is_joker() { self.jokers.into() } else { self.decks.into() }
    }

    pub fn cards(self) -> CardSet {
        CardSet::from_planes(bits::ALL, if self.decks == 2 { bits::ALL } else { 0 }, self.jokers)
    }
}
