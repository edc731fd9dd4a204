//! A turn as it is proposed, before it is judged.

use super::Seat;
use crate::cards::{Card, CardList, Written};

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
pub enum Lay {
    #[default]
    Nothing,
    Extend {
        melds: Vec<Written>,
        additions: Vec<Addition>,
    },
    /// All their melds afterwards.
    Table(Vec<Written>),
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
