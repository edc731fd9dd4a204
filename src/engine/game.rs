//! Games and matches as they are recorded, before they are judged.

use super::{Fault, Lay, Part, Seat, Show, Stage, Turn};
use crate::cards::{Card, Written};

/// The cards of a hand that a record shows, and how many more it hides.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Shown {
    pub cards: Vec<Card>,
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
    pub buried: Vec<Card>,
}

/// A game in progress as a record describes it. Unlike a [`State`](super::State), it may be impossible.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Position {
    pub next: Seat,
    /// A hand left out is of unknown size.
    pub hands: Vec<(Seat, Shown)>,
    pub melds: Vec<(Seat, Vec<Written>)>,
    pub line: Vec<Card>,
    pub under: Option<Card>,
    pub stock: StockSetup,
    pub upcard_in_line: bool,
    pub may_restart: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Start {
    Deal(Deal),
    Position(Box<Position>),
    /// Nobody wrote the game down: it is only its result (H3).
    Unrecorded {
        dealer: Option<Seat>,
    },
}

impl Start {
    pub fn dealer(&self) -> Option<Seat> {
        match self {
            Start::Deal(Deal { dealer, .. }) | Start::Unrecorded { dealer } => *dealer,
            Start::Position(_) => None,
        }
    }
}

/// How a game or a match ended.
///
/// ```
/// assert_eq!(vazhushal::Outcome::WentOut.name(), "went-out");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Outcome {
    /// A player was left with no cards (E1).
    WentOut,
    /// Nothing was left to draw (E2).
    StockOut,
    /// The deal was void (D6).
    Redeal,
    /// It has not ended.
    Unfinished,
    /// A player has taken the match (E5).
    MatchWon,
}

impl Outcome {
    pub(crate) const ALL: [Outcome; 5] =
        [Outcome::WentOut, Outcome::StockOut, Outcome::Redeal, Outcome::Unfinished, Outcome::MatchWon];
    pub(crate) const OF_GAME: &[&str] = &["went-out", "stock-out", "redeal", "unfinished"];
    pub(crate) const OF_MATCH: &[&str] = &["match-won", "unfinished"];

    /// As reports give it.
    pub fn name(self) -> &'static str {
        match self {
            Outcome::WentOut => "went-out",
            Outcome::StockOut => "stock-out",
            Outcome::Redeal => "redeal",
            Outcome::Unfinished => "unfinished",
            Outcome::MatchWon => "match-won",
        }
    }
}

/// What a record says its result was.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Claim {
    pub outcome: Option<Outcome>,
    pub winner: Option<Seat>,
    pub winners: Option<Vec<Seat>>,
    pub scores: Vec<(Seat, i64)>,
    pub next: Option<Seat>,
    /// Of a match.
    pub wins: Vec<(Seat, i64)>,
    pub games: Option<Vec<Claim>>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct GameRecord {
    pub start: Start,
    pub turns: Vec<Turn>,
    pub showdown: Vec<Show>,
    pub claim: Claim,
    /// Only in a view.
    pub ruling: Option<Ruling>,
}

/// A fault that the whole record has, and that the cards of a view do not show.
#[derive(Clone, Debug, PartialEq)]
pub struct Ruling {
    pub stage: Stage,
    pub part: Part,
    pub fault: Fault,
}

impl GameRecord {
    /// A game in which nothing has been played.
    pub fn starting(start: Start) -> GameRecord {
        GameRecord { start, turns: Vec::new(), showdown: Vec::new(), claim: Claim::default(), ruling: None }
    }

    pub fn is_unrecorded(&self) -> bool {
        matches!(self.start, Start::Unrecorded { .. })
    }

    /// What is done with melds at a stage, if it is a turn or a showdown entry.
    pub fn lay_at(&self, stage: Stage) -> Option<&Lay> {
        match stage {
            Stage::Turn(index) => Some(&self.turns.get(index)?.lay),
            Stage::Showdown(index) => Some(&self.showdown.get(index)?.lay),
            Stage::Players | Stage::Game | Stage::Start | Stage::Claim => None,
        }
    }
}

/// Everything that a document records: one game, or the games of a match.
#[derive(Clone, Debug, PartialEq)]
pub struct Play {
    pub players: usize,
    pub games: Vec<GameRecord>,
    /// Present, though it may claim nothing, exactly when this is a match.
    pub match_claim: Option<Claim>,
}

impl Play {
    pub fn single(players: usize, game: GameRecord) -> Play {
        Play { players, games: vec![game], match_claim: None }
    }

    pub fn turns(&self) -> usize {
        self.games.iter().map(|game| game.turns.len()).sum()
    }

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
        }
        self.drop_claims();
    }

    /// Drops the results claimed for the last game and for the match.
    pub fn drop_claims(&mut self) {
        if let Some(game) = self.games.last_mut().filter(|game| !game.is_unrecorded()) {
            game.claim = Claim::default();
        }
        if let Some(claim) = &mut self.match_claim {
            *claim = Claim::default();
        }
    }
}
