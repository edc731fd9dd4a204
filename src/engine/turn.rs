//! A turn as it is proposed, before it is judged.

use super::Seat;
use crate::cards::{Card, CardList, MeldList, Written};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Turn {
    pub player: Option<Seat>,
    pub bury: Option<Card>,
    pub draw: Option<Draw>,
    pub take: Option<Take>,
    pub lay: Lay,
    pub discard: Option<Card>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Draw {
    Unnamed,
    Named(Card),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Take {
    /// At least 1.
    Count(usize),
    /// At least one card, in any order.
    Cards(CardList),
    DownTo(Card),
}

/// What a player does with their melds.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Lay {
    pub melds: MeldList,
    /// None, if this is a table.
    pub additions: Vec<Addition>,
    /// `melds` are all their melds afterwards, and not just the new ones.
    pub is_table: bool,
}

impl Lay {
    pub fn table(melds: MeldList) -> Lay {
        Lay { melds, additions: Vec::new(), is_table: true }
    }

    #[inline(always)]
    pub fn is_nothing(&self) -> bool {
        self.melds.is_empty() & self.additions.is_empty() & !self.is_table
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Addition {
    pub cards: Written,
    pub to: Target,
}

/// The meld that an addition goes to.
#[derive(Clone, Debug, PartialEq)]
pub enum Target {
    WhereItFits,
    /// From 1.
    Number(usize),
    Holding(CardList),
}

/// One player's part in the showdown.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Show {
    pub player: Seat,
    pub lay: Lay,
    pub left: Option<super::Shown>,
}
