//! What the scorekeeper can be asked to do, and what comes of it. All are values: a front end makes them of typed lines
//! or of taps, and words the answers.

use super::file::RecordFile;
use crate::cards::{Card, Written};
use crate::case::{Case, Request, Unread};
use crate::engine::{self, Deal, GameRecord, Happening, Show, Stage, Turn};
use crate::record::{Key, Problem, Source, TurnText, Unreadable, read_rules};
use crate::rules::HouseRules;
use schemars::JsonSchema;
use serde::{Deserialize, Deserializer, Serialize, de::Error};

/// An act, and how it is to be carried out.
#[derive(Clone, Debug)]
pub struct Instruction {
    pub act: Act,
    /// The game of a match to correct, from 1. Left out, it is the last.
    pub game: Option<usize>,
    /// Kept with the turn or entry that is written.
    pub note: String,
    /// If the record then has a foul, it stands (A1).
    pub stands: bool,
}

impl From<Act> for Instruction {
    fn from(act: Act) -> Instruction {
        Instruction { act, game: None, note: String::new(), stands: false }
    }
}

/// Seats count from 0 and turns from 1. A turn is text, in any form that a record may have.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum Act {
    /// The turn or the showdown entry that is due, or anything else that may stand among the turns.
    Play(String),
    /// The same as a value.
    #[serde(skip)]
    Enter(OwnedEntry),
    /// The player who is to show keeps all their cards.
    Pass,
    CatchUp(CatchUp),
    Resign(usize),
    Forfeit(usize),
    Penalty {
        player: usize,
        points: u32,
    },
    /// Ends a game whose last turns were missed.
    WentOut(usize),
    /// The same, with the showdown to come.
    StockOut,
    Abandon,
    /// Who won a stock-out in which hands stayed hidden.
    Winners(Vec<usize>),
    Redeal,
    /// Begins the next game. `dealer` counts only if the rules name none.
    Deal {
        upcard: CardText,
        under: Option<CardText>,
        dealer: Option<usize>,
    },
    #[serde(skip)]
    Dealt(Deal),
    Undo,
    /// Lets the first foul of an illegal record stand.
    Stand,
    Fix {
        step: Step,
        with: String,
    },
    /// Puts turns in, of which the first gets this number.
    Insert {
        turn: usize,
        with: Vec<String>,
    },
    Delete(Vec<Step>),
    Swap([usize; 2]),
    Upcard(CardText),
    Under(CardText),
    Dealer(usize),
    /// As they would be written under `rules`.
    Rules(
        #[serde(deserialize_with = "rules")]
        #[schemars(with = "String")]
        HouseRules,
    ),
    Rename {
        player: usize,
        name: String,
    },
    /// An empty text takes it out, as it does the event and the site.
    Date(String),
    Event(String),
    Site(String),
}

/// The table as it lies after some turns were missed.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct CatchUp {
    pub next: usize,
    /// The oldest card first.
    #[serde(deserialize_with = "cards")]
    #[schemars(with = "String")]
    pub line: Vec<Card>,
    /// Those whose melds or number of cards have changed.
    #[serde(default)]
    pub players: Vec<Changed>,
    pub stock: Option<u32>,
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Changed {
    pub player: usize,
    /// All of them, with `|` between.
    #[serde(default, deserialize_with = "melds")]
    #[schemars(with = "Option<String>")]
    pub melds: Option<Vec<Written>>,
    /// How many cards they hold. Left out, as many fewer as they have melded more.
    pub hand: Option<u32>,
}

/// A card, which JSON gives as text.
#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[serde(try_from = "String")]
#[schemars(with = "String", inline)]
pub struct CardText(pub Card);

impl TryFrom<String> for CardText {
    type Error = String;

    fn try_from(text: String) -> Result<CardText, String> {
        super::line::one_card(&text, None).map(CardText).map_err(|problem| problem.message)
    }
}

fn cards<'d, D: Deserializer<'d>>(from: D) -> Result<Vec<Card>, D::Error> {
    super::line::cards(&String::deserialize(from)?, None).map_err(|problem| D::Error::custom(problem.message))
}

fn melds<'d, D: Deserializer<'d>>(from: D) -> Result<Option<Vec<Written>>, D::Error> {
    let melds = Option::<String>::deserialize(from)?.map(|text| super::line::melds(&text, None));
    melds.transpose().map_err(|problem| D::Error::custom(problem.message))
}

fn rules<'d, D: Deserializer<'d>>(from: D) -> Result<HouseRules, D::Error> {
    read_rules(Source::inline(&String::deserialize(from)?))
        .map_err(|unread| D::Error::custom(&unread.problems[0].message))
}

/// One entry of a game's record.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Step {
    Turn(usize),
    /// That of this seat in the showdown.
    Show(usize),
    /// By its place, from 1, among the entries that are no turns.
    Incident(usize),
}

impl Step {
    pub fn of(game: &GameRecord, stage: Stage) -> Option<Step> {
        match stage {
            Stage::Turn(index) => Some(Step::Turn(index + 1)),
            Stage::Incident { index, .. } => Some(Step::Incident(index + 1)),
            Stage::Showdown(index) => Some(Step::Show(game.showdown.get(index)?.player.index())),
            Stage::Players | Stage::Game | Stage::Start | Stage::Claim => None,
        }
    }

    /// Its stage, if the game has it.
    pub fn stage(self, game: &GameRecord) -> Option<Stage> {
        match self {
            Step::Turn(number) => number.checked_sub(1).filter(|index| *index < game.turns.len()).map(Stage::Turn),
            Step::Show(seat) => game.showdown.iter().position(|show| show.player.index() == seat).map(Stage::Showdown),
            Step::Incident(number) => {
                let index = number.checked_sub(1)?;
                Some(Stage::Incident { after: game.incidents.get(index)?.after, index })
            }
        }
    }
}

/// What a step says.
#[derive(Clone, Debug, PartialEq)]
pub enum OwnedEntry {
    Turn(Turn),
    Incident(Happening),
    Show(Show),
}

impl From<engine::Entry<'_>> for OwnedEntry {
    fn from(entry: engine::Entry) -> OwnedEntry {
        match entry {
            engine::Entry::Turn(turn) => OwnedEntry::Turn(turn.clone()),
            engine::Entry::Incident(happening) => OwnedEntry::Incident(happening.clone()),
            engine::Entry::Show(show) => OwnedEntry::Show(show.clone()),
        }
    }
}

/// What `Undo` takes back.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Undo {
    /// A result that rests on somebody's word.
    Result,
    Step(Step),
    /// That of the last game of a match.
    Deal,
}

/// One thing that an act did. Games are indexes.
#[derive(Clone, Debug, PartialEq)]
pub enum Done {
    /// A deal or a step was written, and this is where it now is.
    Wrote {
        game: usize,
        stage: Stage,
    },
    /// This many plain turns (a draw and a discard) were added to match the table.
    CaughtUp {
        turns: usize,
    },
    /// The foul of this step, or else of the deal, stands.
    Stands(Option<Step>),
    Claimed {
        game: usize,
    },
    Undid(Undo),
    Deleted(Step),
    Swapped([usize; 2]),
    /// Later turns were reassigned to other players.
    Reseated,
    DealCorrected,
    RulesChanged,
    Renamed {
        from: String,
        to: String,
    },
    /// The date, the event or the site.
    Noted(Key, String),
    /// A claimed result no longer held.
    ClaimDropped,
}

/// Why an act was refused.
#[derive(Debug)]
pub enum Rejection {
    /// The referee objects.
    Judged {
        attempt: Box<Attempt>,
        may_stand: bool,
    },
    /// A name, a card or a rule that cannot be read.
    Problem(Problem),
    /// Nobody saw the discard, so the scorekeeper has to catch up from the line.
    UnseenDiscard,
    SeveralDocuments,
    /// The change cannot be made in the text as it is laid out.
    Layout,
    NeedsMending,
    NoSuchGame {
        games: usize,
    },
    NotTheLastGame,
    NoSuchSeat,
    NoSuchStep(Step),
    NoSuchTurn {
        number: usize,
        turns: usize,
    },
    /// The game is only its result, or the match has none yet.
    NoPlay,
    NoDeal,
    NoShowdown,
    HasShown,
    NoFoul,
    NothingToUndo,
    NothingChanged,
    GameUnfinished,
    GameOver,
    Abandoned,
    MatchOver,
    TooLateToRedeal,
    NoVoidDeals,
    NeedsDealer,
    /// The rules show the under card, and this game, from 1, has none.
    NeedsUnder {
        game: usize,
    },
    /// A typed command that lacks a word or has one too many, with how it is written.
    Usage(&'static str),
    /// Only against the computer: the record is not of a game against it.
    NotASitting,
    NotYourTurn,
    /// The turn uses a card that has not been drawn yet.
    DrawFirst,
    /// The player has drawn or taken already.
    HasPickedUp,
}

impl From<Problem> for Rejection {
    fn from(problem: Problem) -> Rejection {
        Rejection::Problem(problem)
    }
}

impl Rejection {
    pub fn judged(&self) -> Option<&Attempt> {
        if let Rejection::Judged { attempt, .. } = self { Some(attempt) } else { None }
    }

    /// Whether the same instruction would be accepted if its foul were let stand.
    pub fn may_stand(&self) -> bool {
        matches!(self, Rejection::Judged { may_stand: true, .. })
    }
}

/// What was submitted to the referee, kept so that it can be judged again for a full report.
#[derive(Clone, Debug)]
pub enum Attempt {
    Record(RecordFile, Box<Request>),
    Typed(TurnText, Unreadable),
}

impl Attempt {
    pub(super) fn record(file: RecordFile, request: Request) -> Attempt {
        Attempt::Record(file, Box::new(request))
    }

    pub fn case(&self) -> Result<Case<'_>, Box<Unread<'_>>> {
        match self {
            Attempt::Record(file, request) => Case::open(&file.piece(), request),
            Attempt::Typed(text, unreadable) => {
                Err(Box::new(Unread { source: text.source(), of_proposal: true, unreadable: unreadable.clone() }))
            }
        }
    }
}

impl From<Attempt> for Rejection {
    fn from(attempt: Attempt) -> Rejection {
        Rejection::Judged { attempt: Box::new(attempt), may_stand: false }
    }
}
