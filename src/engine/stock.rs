//! The cards that can still be drawn.

use super::StockSetup;
use crate::cards::{Card, CardSet};

#[derive(Clone, Debug, PartialEq)]
pub struct Stock {
    /// The last is on top; `None` is a hidden card.
    cards: Vec<Option<Card>>,
    /// For a stock that never runs out, the cards put beneath it. Hidden cards then lie between, without end.
    beneath_endless: Option<CardSet>,
}

impl Stock {
    /// `top`, then hidden cards up to `count`.
    pub(super) fn counted(top: &[Option<Card>], count: u32) -> Stock {
        let mut cards = top.to_vec();
        cards.resize(count as usize, None);
        cards.reverse();
        Stock { cards, beneath_endless: None }
    }

    pub(super) fn new(setup: &StockSetup) -> Stock {
        let mut stock = Stock::counted(&setup.top, setup.count.unwrap_or(setup.top.len() as u32));
        stock.beneath_endless = setup.count.is_none().then(|| setup.buried.iter().copied().collect());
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
        *self.cards.last()?
    }

    pub fn holds(&self, card: Card) -> bool {
        self.cards.contains(&Some(card)) || self.beneath_endless.is_some_and(|beneath| beneath.contains(card))
    }

    pub(super) fn draw(&mut self) {
        self.cards.pop();
    }

    /// Puts a name to the top card, which was hidden.
    pub(super) fn name_top(&mut self, card: Card) {
        self.cards.pop();
        self.cards.push(Some(card));
    }

    /// Makes `card`, or a hidden one, the last to be drawn.
    pub(super) fn put_beneath(&mut self, card: Option<Card>) {
        match &mut self.beneath_endless {
            Some(beneath) => card.into_iter().for_each(|card| beneath.insert(card)),
            None => self.cards.insert(0, card),
        }
    }

    pub fn setup(&self) -> StockSetup {
        let hidden_beneath = self.cards.iter().take_while(|card| card.is_none()).count();
        StockSetup {
            top: self.cards[hidden_beneath..].iter().rev().copied().collect(),
            count: self.count(),
            buried: self.beneath_endless.unwrap_or_default().iter().collect(),
        }
    }
}
