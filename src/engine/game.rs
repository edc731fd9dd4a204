//! Games and matches as they are recorded, before they are judged.

use super::{Seat, Show, Turn};
use crate::cards::{Card, CardList, MeldList};

/// The cards of a hand that a record shows, and how many more it hides.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Shown {
    pub cards: CardList,
    pub hidden: u32,
}

impl Shown {
    pub fn size(&self) -> u32 {
        self.hidden.saturating_add(self.cards.len() as u32)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Deal {
    /// A match's later games may leave it out.
    pub dealer: Option<Seat>,
    /// A hand left out is 13 hidden cards.
    pub hands: Vec<(Seat, Shown)>,
    pub under: Option<Card>,
    pub upcard: Card,
    /// In drawing order; `None` is a hidden card.
    pub stock: Vec<Option<Card>>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct StockSetup {
    pub top: Vec<Option<Card>>,
    /// With no count the stock never runs out.
    pub count: Option<u32>,
    /// Cards put beneath a stock with no count: seen, and never drawn.
    pub buried: CardList,
}

/// A game in progress as a record describes it. Unlike a [`State`](super::State), it may be impossible.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Position {
    pub next: Seat,
    /// A hand left out is of unknown size.
    pub hands: Vec<(Seat, Shown)>,
    pub melds: Vec<(Seat, MeldList)>,
    pub line: CardList,
    pub under: Option<Card>,
    pub stock: StockSetup,
    pub upcard_in_line: bool,
    pub may_restart: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Start {
    Deal(Deal),
    Position(Box<Position>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Outcome {
    WentOut,
    StockOut,
    Redeal,
    Unfinished,
    MatchWon,
}

impl Outcome {
    pub const ALL: [Outcome; 5] =
        [Outcome::WentOut, Outcome::StockOut, Outcome::Redeal, Outcome::Unfinished, Outcome::MatchWon];
    pub const OF_GAME: &[&str] = &["went-out", "stock-out", "redeal", "unfinished"];
    pub const OF_MATCH: &[&str] = &["match-won", "unfinished"];

    pub fn name(self) -> &'static str {
        ["went-out", "stock-out", "redeal", "unfinished", "match-won"][self as usize]
    }
}

/// What a record says its result was.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Claim {
    pub outcome: Option<Outcome>,
    pub winner: Option<Seat>,
    pub winners: Option<Vec<Seat>>,
    pub scores: Vec<(Seat, i64)>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Game {
    pub start: Start,
    pub turns: Vec<Turn>,
    pub showdown: Vec<Show>,
    pub claim: Claim,
}

/// Everything that a document records: one game, or the games of a match.
#[derive(Clone, Debug, PartialEq)]
pub struct Play {
    pub players: usize,
    pub games: Vec<Game>,
    /// Present, though it may claim nothing, exactly when this is a match.
    pub match_claim: Option<Claim>,
}

impl Play {
    pub fn is_match(&self) -> bool {
        self.match_claim.is_some()
    }

    /// Drops all that follows the first `turns` turns, or the last turn, with the result claimed.
    pub fn stop_after(&mut self, turns: Option<usize>) {
        let mut left = turns.unwrap_or(usize::MAX);
        let last = self.games.iter_mut().position(|game| {
            game.turns.truncate(left);
            left -= game.turns.len();
            left == 0
        });
        self.games.truncate(last.map_or(usize::MAX, |last| last + 1));
        if let Some(game) = self.games.last_mut() {
            game.showdown.clear();
            game.claim = Claim::default();
        }
        if let Some(claim) = &mut self.match_claim {
            *claim = Claim::default();
        }
    }
}
