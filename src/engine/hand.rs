//! A hand with hidden cards, and playing from it (T4, H1).

use super::{Doubt, Fault, Notes, Part, Shown};
use crate::cards::{Card, CardSet, Pack};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Hand {
    pub known: CardSet,
    /// `None` if even the number of hidden cards is unknown. Such a hand never empties.
    pub hidden: Option<u32>,
}

impl Hand {
    pub fn size(self) -> Option<u32> {
        Some(self.known.len() + self.hidden?)
    }

    pub fn is_empty(self) -> bool {
        self.known.is_empty() && self.is_shown()
    }

    pub fn is_shown(self) -> bool {
        self.hidden == Some(0)
    }

    pub fn shown(self) -> Option<Shown> {
        Some(Shown { cards: self.known.iter().collect(), hidden: self.hidden? })
    }
}

/// A hand in the middle of a turn. The state's own is not touched until the turn stands.
///
/// What is rarely called gets a copy and gives one back: with its address never taken, a holding stays in registers.
#[derive(Clone, Copy)]
pub(super) struct Holding {
    pub hand: Hand,
    pub seen: CardSet,
    /// The cards that hidden ones turned out to be.
    pub revealed: CardSet,
    /// Cards that the player might hold but for a fault already noted, so that playing them is no new fault.
    pub excused: CardSet,
    pub used_excuse: bool,
    /// How many cards the hand may have too many, through faults already noted.
    surplus: u32,
    /// The bit of each card spent.
    played: u64,
    pack: Pack,
}

impl Holding {
    #[inline(always)]
    pub fn new(hand: Hand, seen: CardSet, pack: Pack) -> Holding {
        Holding {
            hand,
            seen,
            pack,
            revealed: CardSet::EMPTY,
            excused: CardSet::EMPTY,
            used_excuse: false,
            surplus: 0,
            played: 0,
        }
    }

    /// Takes cards from the table, which no rule allows.
    pub fn take_back(&mut self, cards: CardSet) {
        self.hand.known = self.hand.known.plus(cards);
        self.surplus += cards.len();
    }

    #[inline(always)]
    pub fn is_meant_to_be_empty(&self) -> bool {
        self.hand.size().is_some_and(|size| size <= self.surplus)
    }

    pub fn unseen(&self) -> CardSet {
        self.pack.cards().minus(self.seen)
    }

    /// Puts a name to a hidden card, if the pack has a copy not yet seen.
    #[inline(always)]
    pub fn name_hidden(&mut self, card: Card, part: Part, notes: &mut Notes) {
        if self.unseen().contains(card) {
            self.seen.insert(card);
            notes.doubt(part, Doubt::Named(card));
        } else {
            notes.dead_end(part, Fault::TooManyCopies(card));
        }
    }

    /// Takes a card out of the hand. A known copy goes first: that leaves the most open.
    #[inline(always)]
    pub fn spend(&mut self, card: Card, part: Part, notes: &mut Notes) {
        if !self.hand.known.remove(card) {
            *self = self.without_unknown(card, part, notes);
        }
        self.played |= card.bit();
    }

    #[cold]
    fn without_unknown(mut self, card: Card, part: Part, notes: &mut Notes) -> Holding {
        let may_be_hidden = !self.hand.is_shown() && self.unseen().contains(card);
        if !may_be_hidden && self.excused.remove(card) {
            self.used_excuse = true;
            notes.stuck = true;
        } else if self.hand.is_shown() {
            // It may be a slip for a card that is held.
            self.surplus += 1;
            notes.dead_end(part, Fault::CardNotHeld { card, played: self.played & card.bit() != 0 });
        } else {
            self.hand.hidden = self.hand.hidden.map(|hidden| hidden - 1);
            self.revealed.insert(card);
            self.name_hidden(card, part, notes);
        }
        self
    }
}
