//! A hand with hidden cards, and playing from it (T4, H1).

use super::{Doubt, Fault, Notes, Part, Seat, Shown, State};
use crate::cards::{Card, CardSet, Pack};

/// A player's hand, in which some cards may be hidden.
///
/// ```
/// use vazhushal::{RuleSet, State};
///
/// let state = State::deal(RuleSet::Erase.for_players(2), 2, 7)?;
/// let me = state.to_move().unwrap();
/// let other = state.seats().find(|seat| *seat != me).unwrap();
/// assert_eq!(state.hand(other).known.len(), 13);
/// assert_eq!(state.as_seen_by(me).hand(other).hidden, Some(13));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Hand {
    /// The cards that are known.
    pub known: CardSet,
    /// How many more there are. `None` if even that is unknown: such a hand never empties.
    pub hidden: Option<u32>,
}

impl Hand {
    pub(crate) const UNKNOWN: Hand = Hand { known: CardSet::EMPTY, hidden: None };

    /// How many cards, if that is known.
    pub fn size(self) -> Option<u32> {
        Some(self.known.len() + self.hidden?)
    }

    /// Whether it is known to have no card.
    pub fn is_empty(self) -> bool {
        self.known.is_empty() && self.is_shown()
    }

    /// Whether no card is hidden.
    pub fn is_shown(self) -> bool {
        self.hidden == Some(0)
    }

    /// The same hand with no card known.
    pub(crate) fn face_down(self) -> Hand {
        Hand { known: CardSet::EMPTY, hidden: self.size() }
    }

    pub(crate) fn shown(self) -> Option<Shown> {
        Some(Shown { cards: self.known.iter().collect(), hidden: self.hidden? })
    }
}

/// A hand in the middle of a turn. The state's own is not touched until the turn is accepted.
pub(super) struct Holding {
    pub hand: Hand,
    pub seen: CardSet,
    /// The cards that hidden ones turned out to be.
    pub revealed: CardSet,
    /// Cards that the player might hold but for a fault already noted, so that playing them is no new fault.
    pub excused: CardSet,
    pub used_excuse: bool,
    /// How many extra cards the hand may hold because of faults already noted.
    surplus: u32,
    played: CardSet,
    pub buried: Option<Card>,
    pub taken_back: CardSet,
    pack: Pack,
}

impl State {
    pub(super) fn holding(&self, seat: Seat) -> Holding {
        Holding {
            hand: self.player(seat).hand,
            seen: self.seen,
            pack: self.rules.pack(),
            revealed: CardSet::EMPTY,
            excused: CardSet::EMPTY,
            used_excuse: false,
            surplus: 0,
            played: CardSet::EMPTY,
            buried: None,
            taken_back: CardSet::EMPTY,
        }
    }
}

impl Holding {
    /// Takes cards from the table, which no rule allows.
    pub fn take_back(&mut self, cards: CardSet) {
        self.hand.known = self.hand.known.plus(cards);
        self.taken_back = cards;
        self.surplus += cards.len();
    }

    /// The cards that have left the hand face up.
    pub fn played_openly(&self) -> CardSet {
        self.played.minus(self.buried.into_iter().collect())
    }

    pub fn is_meant_to_be_empty(&self) -> bool {
        self.hand.size().is_some_and(|size| size <= self.surplus)
    }

    pub fn unseen(&self) -> CardSet {
        self.pack.cards().minus(self.seen)
    }

    /// Identifies a hidden card as `card`. It is a fault if every copy has been seen already.
    pub fn name_hidden(&mut self, card: Card, part: Part, notes: &mut Notes) {
        if self.unseen().contains(card) {
            self.seen.insert(card);
            notes.doubt(part, Doubt::Named(card));
        } else {
            notes.dead_end(part, Fault::TooManyCopies(card));
        }
    }

    /// Takes a card out of the hand. A known copy is used first, which assumes least about the hidden cards.
    pub fn spend(&mut self, card: Card, part: Part, notes: &mut Notes) {
        if !self.hand.known.remove(card) {
            self.spend_unknown(card, part, notes);
        }
        self.played.insert(card);
    }

    /// Buries a card that nobody saw. It may have been any, so none of the hand is known any longer.
    pub fn spend_unseen(&mut self, notes: &mut Notes) {
        self.seen = self.seen.minus(self.hand.known);
        self.hand = Hand { known: CardSet::EMPTY, hidden: self.hand.size().map(|size| size.saturating_sub(1)) };
        notes.doubt(Part::Bury, Doubt::Burial);
    }

    fn spend_unknown(&mut self, card: Card, part: Part, notes: &mut Notes) {
        let may_be_hidden = !self.hand.is_shown() && self.unseen().contains(card);
        if !may_be_hidden && self.excused.remove(card) {
            self.used_excuse = true;
            notes.stuck = true;
        } else if self.hand.is_shown() {
            // It may be a slip for a card that is held.
            self.surplus += 1;
            notes.dead_end(part, Fault::CardNotHeld { card, played: self.played.contains(card) });
        } else {
            self.hand.hidden = self.hand.hidden.map(|hidden| hidden - 1);
            self.revealed.insert(card);
            self.name_hidden(card, part, notes);
        }
    }
}
