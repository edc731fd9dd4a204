//! The cards that can still be drawn.

use super::{Seat, Seats, StockSetup};
use crate::cards::{Card, CardSet};

/// A card of the stock.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Lying {
    /// `None` if it is hidden.
    pub card: Option<Card>,
    /// The players who saw it go there.
    pub seen_by: Seats,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Stock {
    /// The last is on top.
    cards: Vec<Lying>,
    /// `Some` if the stock has no count: the cards put beneath it. They are never drawn, since it never runs out.
    beneath_endless: Option<Vec<Lying>>,
}

fn face_down(card: Option<Card>) -> Lying {
    Lying { card, seen_by: Seats::default() }
}

impl Stock {
    /// `top`, then hidden cards up to `count`.
    pub(super) fn counted(top: &[Option<Card>], count: u32) -> Stock {
        let cards = (0..count as usize).rev().map(|depth| face_down(top.get(depth).copied().flatten())).collect();
        Stock { cards, beneath_endless: None }
    }

    pub(super) fn new(setup: &StockSetup) -> Stock {
        let mut stock = Stock::counted(&setup.top, setup.count.unwrap_or(setup.top.len() as u32));
        let buried = || setup.buried.iter().map(|card| face_down(Some(*card))).collect();
        stock.beneath_endless = setup.count.is_none().then(buried);
        stock
    }

    /// `None` if it never runs out.
    pub fn count(&self) -> Option<u32> {
        self.beneath_endless.is_none().then_some(self.cards.len() as u32)
    }

    pub fn is_out(&self) -> bool {
        self.count() == Some(0)
    }

    /// The next card to be drawn, if it is known.
    pub fn top(&self) -> Option<Card> {
        self.cards.last()?.card
    }

    /// In drawing order; `None` is a hidden card. A stock with no count goes on after these.
    pub fn cards(&self) -> impl DoubleEndedIterator<Item = Option<Card>> + ExactSizeIterator {
        self.cards.iter().rev().map(|lying| lying.card)
    }

    pub fn hidden(&self) -> u32 {
        self.cards().filter(Option::is_none).count() as u32
    }

    fn buried(&self) -> CardSet {
        self.beneath_endless.iter().flatten().filter_map(|lying| lying.card).collect()
    }

    pub fn known(&self) -> CardSet {
        self.buried().plus(self.cards().flatten().collect())
    }

    pub fn holds(&self, card: Card) -> bool {
        self.known().contains(card)
    }

    pub(super) fn draw(&mut self) -> Lying {
        self.cards.pop().unwrap_or_default()
    }

    /// Reveals the hidden top card as `card`.
    pub(super) fn name_top(&mut self, card: Card) {
        self.cards.pop();
        self.cards.push(face_down(Some(card)));
    }

    /// Fills in the hidden cards from the top down. A stock with no count takes all the remaining `cards`.
    pub(super) fn fill(&mut self, mut cards: impl Iterator<Item = Card>) {
        self.cards.iter_mut().rev().filter(|lying| lying.card.is_none()).for_each(|lying| lying.card = cards.next());
        if let Some(beneath) = self.beneath_endless.take() {
            self.cards.splice(..0, beneath.into_iter().rev().chain(cards.map(Some).map(face_down)));
        }
    }

    /// Makes `card`, or a hidden one, the last to be drawn.
    pub(super) fn put_beneath(&mut self, card: Option<Card>, seen_by: Seats) {
        let lying = Lying { card, seen_by };
        match &mut self.beneath_endless {
            Some(beneath) => beneath.extend(card.map(|_| lying)),
            None => self.cards.insert(0, lying),
        }
    }

    pub(super) fn as_seen_by(&self, viewer: Seat) -> Stock {
        let seen = |lying: &Lying| {
            (lying.card.is_some() && lying.seen_by.contains(viewer))
                .then_some(Lying { card: lying.card, seen_by: Seats::only(viewer) })
        };
        match &self.beneath_endless {
            Some(beneath) => {
                Stock { cards: Vec::new(), beneath_endless: Some(beneath.iter().filter_map(seen).collect()) }
            }
            None => Stock {
                cards: self.cards.iter().map(|lying| seen(lying).unwrap_or_default()).collect(),
                beneath_endless: None,
            },
        }
    }

    pub fn setup(&self) -> StockSetup {
        let hidden_beneath = self.cards().rev().take_while(Option::is_none).count();
        StockSetup {
            top: self.cards().take(self.cards.len() - hidden_beneath).collect(),
            count: self.count(),
            buried: self.buried().iter().collect(),
        }
    }
}
