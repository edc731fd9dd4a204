//! A slip of the pen, and the edits that would mend it.

use super::Edit;
use crate::cards::{Card, Written};
use crate::engine::{Claim, Fault, Finding, Outcome, Part, Seat, Stage, Turn};
use schemars::JsonSchema;
use serde::Serialize;
use std::cmp::Reverse;

/// What went wrong in the writing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum SlipKind {
    /// One card is written for another.
    Misread,
    /// A word is no card, or no player's name.
    Unreadable,
    /// A take has the wrong number of cards, or stands for a draw, or a draw for a take.
    Miscounted,
    /// A turn is not written, or several in a row.
    Missing,
    /// A turn is written twice.
    Doubled,
    /// A turn and the next are in the wrong order.
    Swapped,
    /// One player is named for another.
    WrongName,
    /// An addition names the wrong meld.
    WrongMeld,
    /// A card is not written, or a draw.
    CardLeftOut,
    /// A meld is not written.
    MeldLeftOut,
    /// An addition is not written.
    AdditionLeftOut,
    /// The result claimed is not the game's.
    WrongResult,
}

/// Where a slip lies, and of what kind it is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Site {
    pub kind: SlipKind,
    pub stage: Stage,
    pub part: Part,
    /// For a misread card, which of its stage's cards it is.
    pub card: Option<usize>,
}

impl Site {
    pub(super) fn new(kind: SlipKind, stage: Stage, part: Part) -> Site {
        Site { kind, stage, part, card: None }
    }
}

/// The value that is written at a site, or that should be.
#[derive(Clone, Debug, PartialEq)]
pub enum SlipValue {
    Nothing,
    Card(Card),
    Cards(Written),
    Number(i64),
    Name(Seat),
    Outcome(Outcome),
    /// A draw from the stock.
    Draw,
    Turn(Turn),
    /// Several in a row.
    Turns(Vec<Turn>),
    Result(Claim),
}

/// One guess at what should be written at a site.
#[derive(Clone, Debug)]
pub struct Repair {
    pub now: SlipValue,
    pub edit: Edit,
    /// How likely it is, beside the other repairs of the same record.
    pub odds: f64,
}

/// How far a record is legal. Further is greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Reach {
    /// Turns are counted as in the record before it was edited. A match's own result is in game `usize::MAX`.
    Fault {
        game: usize,
        stage: Stage,
        faults: Reverse<usize>,
    },
    End,
}

impl Reach {
    pub(super) fn at(game: usize, stage: Stage, faults: usize) -> Reach {
        Reach::Fault { game, stage, faults: Reverse(faults) }
    }

    /// Of a strict replay that found these faults.
    pub fn of(faults: &[Finding<Fault>]) -> Reach {
        let Some(first) = faults.first() else { return Reach::End };
        let game = first.game.unwrap_or(if first.stage == Stage::Claim { usize::MAX } else { 0 });
        Reach::at(game, first.stage, faults.len())
    }

    /// The best that still breaks off at the same stage.
    pub(super) fn at_best(self) -> Reach {
        match self {
            Reach::Fault { game, stage, .. } => Reach::at(game, stage, 0),
            Reach::End => Reach::End,
        }
    }
}

/// A site, with the repairs there that get furthest.
#[derive(Clone, Debug)]
pub struct Slip {
    pub game: usize,
    pub site: Site,
    /// Whose turn, hand or score it is in.
    pub player: Option<Seat>,
    pub was: SlipValue,
    /// At least one, the likeliest first. Once the search is over, no two have the same `now`.
    pub repairs: Vec<Repair>,
    pub reach: Reach,
    /// The sum of the odds of all its repairs, including those later dropped.
    pub(super) odds: f64,
}

impl Slip {
    /// Its game, unless it is in the result of a match.
    pub fn in_game(&self) -> Option<usize> {
        (!matches!(self.repairs[0].edit, Edit::MatchClaim(_))).then_some(self.game)
    }
}
