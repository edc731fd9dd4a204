//! The report of `check`, in the shape that the format promises.

use super::reasons::{Reason, reasons};
use super::{Diagnostic, Look, RulingReport, diagnostic};
use crate::analysis::{Examined, Extras, Thoroughness};
use crate::case::{Case, Unread, Voice};
use crate::engine::{GameEnd, Judgement, Outcome, Seat, Seats};
use crate::record::{Node, Occasion, Source, Value, position_node, turn_node};
use crate::rules::Setting;
use crate::solver::Finish;
use crate::witness::{ScoreRange, ScoreRanges};
use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde::{Serialize, Serializer};
use std::borrow::Cow;
use std::collections::BTreeMap;

/// What the referee says of a document.
///
/// ```
/// assert_eq!(vazhushal::check("players: [")[0].verdict, vazhushal::Verdict::Unreadable);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[schemars(description = "What the referee says of a document.")]
#[non_exhaustive]
pub enum Verdict {
    /// Everything in it keeps the rules.
    Legal,
    /// Something in it breaks a rule.
    Illegal,
    /// It could not be understood.
    Unreadable,
}

impl Verdict {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Verdict::Legal => "legal",
            Verdict::Illegal => "illegal",
            Verdict::Unreadable => "unreadable",
        }
    }

    pub(crate) fn of(judgement: &Judgement) -> Verdict {
        match judgement.faults.is_empty() {
            true => Verdict::Legal,
            false if judgement.is_unreadable() => Verdict::Unreadable,
            false => Verdict::Illegal,
        }
    }
}

/// A mapping that keeps its order.
#[derive(Clone, Debug, Default)]
pub struct Pairs<T>(Vec<(String, T)>);

impl<T> Pairs<T> {
    pub(super) fn by_seat(names: &[String], values: impl IntoIterator<Item = (Seat, T)>) -> Self {
        Pairs(values.into_iter().map(|(seat, value)| (names[seat.index()].clone(), value)).collect())
    }
}

impl Pairs<OptionValue> {
    pub(super) fn of_settings(settings: impl Iterator<Item = Setting>) -> Self {
        Pairs(settings.map(|setting| (setting.option().name().to_owned(), setting.into())).collect())
    }
}

impl<T: Serialize> Serialize for Pairs<T> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.collect_map(self.0.iter().map(|(key, value)| (key, value)))
    }
}

impl<T: JsonSchema> JsonSchema for Pairs<T> {
    fn inline_schema() -> bool {
        true
    }

    fn schema_name() -> Cow<'static, str> {
        BTreeMap::<String, T>::schema_name()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        BTreeMap::<String, T>::json_schema(generator)
    }
}

/// A turn or a state in a report is a mapping, written as in a record.
impl JsonSchema for Node<'_> {
    fn inline_schema() -> bool {
        true
    }

    fn schema_name() -> Cow<'static, str> {
        "Mapping".into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        serde_json::Map::<String, serde_json::Value>::json_schema(generator)
    }
}

/// An option's value.
#[derive(Clone, Copy, Debug, Serialize, JsonSchema)]
#[serde(untagged)]
pub enum OptionValue {
    Number(u16),
    Word(&'static str),
}

impl From<Setting> for OptionValue {
    fn from(setting: Setting) -> OptionValue {
        setting.word().map_or(OptionValue::Number(setting.number()), OptionValue::Word)
    }
}

/// How a game ended, or stands.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct GameReport {
    #[schemars(extend("enum" = Outcome::OF_GAME))]
    pub outcome: &'static str,
    /// In seating order; null if unknown.
    pub winners: Option<Vec<String>>,
    /// Points at a stock-out. A player who has left has none.
    pub scores: Option<Pairs<i32>>,
    /// Whose turn it is, if the game is unfinished.
    pub next: Option<String>,
    /// Only at a stock-out with hidden hands: the scores that each player can have.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ranges: Option<Pairs<RangeReport>>,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct RangeReport {
    least: i32,
    most: i32,
    /// Whether some deal gives each end. Otherwise they are only bounds.
    exact: bool,
}

/// How a match ended, or stands.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct MatchReport {
    #[schemars(extend("enum" = Outcome::OF_MATCH))]
    pub outcome: &'static str,
    pub winners: Option<Vec<String>>,
    /// Games won.
    pub wins: Pairs<u32>,
    pub games: Vec<GameReport>,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
#[serde(untagged)]
pub enum ResultReport {
    Game(GameReport),
    Match(MatchReport),
}

pub(super) fn named(names: &[String], seats: Option<Seats>) -> Option<Vec<String>> {
    seats.map(|seats| seats.iter().map(|seat| names[seat.index()].clone()).collect())
}

impl GameReport {
    pub(super) fn new(names: &[String], end: &GameEnd, ranges: Option<&[Option<ScoreRange>]>) -> GameReport {
        let result = &end.result;
        let range = |(seat, range): (Seat, &Option<ScoreRange>)| {
            range.map(|ScoreRange { least, most, exact, .. }| (seat, RangeReport { least, most, exact }))
        };
        GameReport {
            ranges: ranges.map(|all| Pairs::by_seat(names, Seat::all(all.len()).zip(all).filter_map(range))),
            outcome: result.outcome.name(),
            winners: named(names, result.winners),
            scores: result.scores.as_ref().map(|_| Pairs::by_seat(names, result.scored())),
            next: result.next.map(|seat| names[seat.index()].clone()),
        }
    }
}

impl ResultReport {
    /// Where the legal part of a record leads.
    pub(super) fn new(names: &[String], judgement: &Judgement, ranges: &[Option<ScoreRanges>]) -> Option<ResultReport> {
        let game = |(index, end): (usize, _)| GameReport::new(names, end, ranges.get(index).and_then(Option::as_deref));
        let mut games = judgement.games.iter().enumerate().map(game);
        let Some(standing) = &judgement.standing else { return games.next().map(ResultReport::Game) };
        Some(ResultReport::Match(MatchReport {
            outcome: standing.outcome.name(),
            winners: named(names, standing.winners),
            wins: Pairs::by_seat(names, Seat::all(names.len()).zip(standing.wins.iter().copied())),
            games: games.collect(),
        }))
    }

    pub fn outcome_and_winners(&self) -> (&'static str, &[String]) {
        let (ResultReport::Game(GameReport { outcome, winners, .. })
        | ResultReport::Match(MatchReport { outcome, winners, .. })) = self;
        (outcome, winners.as_deref().unwrap_or_default())
    }
}

/// Which document a report is about.
#[derive(Clone, Copy, Debug)]
pub struct Heading<'a> {
    pub file: &'a str,
    /// From 1.
    pub document: usize,
}

/// The verdict on one document.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[schemars(title = "Report")]
pub struct CheckReport {
    /// The path as given; `-` is standard input.
    pub file: String,
    /// The document's place in its file, from 1.
    pub document: usize,
    pub id: Option<String>,
    #[serde(flatten)]
    pub occasion: Occasion,
    #[schemars(extend("enum" = ["game", "match", null]))]
    pub kind: Option<&'static str>,
    /// Clockwise; null if the document cannot be read.
    pub players: Option<Vec<String>>,
    pub verdict: Verdict,
    /// False if the verdict rests on hidden cards.
    pub certain: Option<bool>,
    /// The rule set.
    pub rules: Option<&'static str>,
    /// The options that differ from the rule set.
    pub options: Option<Pairs<OptionValue>>,
    /// How many turns were played legally.
    pub turns: Option<usize>,
    /// Only for a legal document.
    pub result: Option<ResultReport>,
    /// For an illegal document, where its legal part led.
    pub reached: Option<ResultReport>,
    pub errors: Vec<Diagnostic>,
    pub warnings: Vec<Diagnostic>,
    /// What the table decided in the legal part, in order.
    pub rulings: Vec<RulingReport>,
    /// With --with-state: the state after the last legal turn, or null.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub state: Option<Node<'static>>,
    /// With --partial: a legal way to play the unfinished turn.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub completion: Option<Node<'static>>,
    /// With --partial: the card that the unfinished turn has drawn, if that is known.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub drawn: Option<String>,
    /// For a proposed move that is legal: the rules that allow it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reasons: Option<Vec<Reason>>,
}

fn kind(is_match: bool) -> &'static str {
    if is_match { "match" } else { "game" }
}

/// Whom a report is for.
#[derive(Clone, Copy)]
pub(super) struct Audience {
    pub voice: Voice,
    pub thoroughness: Thoroughness,
}

/// A document, or why it could not be read, with the report on it.
pub struct Checked<'a> {
    pub case: Result<Case<'a>, Box<Unread<'a>>>,
    pub report: CheckReport,
    pub voice: Voice,
    pub(super) extras: Extras,
}

impl<'a> Checked<'a> {
    pub fn new(heading: Heading, Examined { case, voice, thoroughness, extras }: Examined<'a>) -> Checked<'a> {
        let mut report = CheckReport {
            file: heading.file.to_owned(),
            document: heading.document,
            id: None,
            occasion: Occasion::default(),
            kind: None,
            players: None,
            verdict: Verdict::Unreadable,
            certain: None,
            rules: None,
            options: None,
            turns: None,
            result: None,
            reached: None,
            errors: Vec::new(),
            warnings: Vec::new(),
            rulings: Vec::new(),
            state: None,
            completion: None,
            drawn: None,
            reasons: None,
        };

        match &case {
            Ok(case) => report.fill(case, Audience { voice, thoroughness }, &extras),
            Err(unread) => {
                (report.id, report.kind) = (unread.unreadable.id.clone(), unread.unreadable.is_match.map(kind));
                report.errors = diagnostic::of_unread(unread, heading.file, voice);
            }
        }
        let mut checked = Checked { case, report, voice, extras };
        let (own, proposal) = checked.sources();
        for diagnostic in checked.report.errors.iter_mut().chain(&mut checked.report.warnings) {
            diagnostic.voiced(voice, if diagnostic.detail.in_proposal { &proposal } else { &own });
        }
        checked
    }

    pub fn ranges_of(&self, game: usize) -> Option<&[Option<ScoreRange>]> {
        self.extras.ranges.get(game)?.as_deref()
    }

    /// The text of the document, and that of the turn proposed for it.
    pub(super) fn sources(&self) -> (Source<'a>, Source<'a>) {
        match &self.case {
            Ok(case) => (case.source, case.proposal.as_ref().map_or(case.source, |proposal| proposal.source)),
            Err(unread) => (unread.source, unread.source),
        }
    }

    /// The case, unless replaying it showed that it is unreadable.
    pub fn understood(&self) -> Option<&Case<'a>> {
        if self.report.verdict == Verdict::Unreadable { None } else { self.case.as_ref().ok() }
    }

    pub fn add_state(&mut self) {
        // A state cannot express a void deal, which would look playable.
        let is_dealt = |case: &&Case| case.judgement.games.last().is_some_and(|end| !end.is_redeal());
        let state =
            |case: &Case| Some(position_node(&case.document.players, &case.state_after_turns()?.position(), None));
        self.report.state = Some(self.understood().filter(is_dealt).and_then(state).unwrap_or(Value::Null.into()));
    }
}

impl CheckReport {
    fn fill(&mut self, case: &Case, audience: Audience, extras: &Extras) {
        let (document, judgement) = (&case.document, &case.judgement);
        (self.id, self.kind) = (document.id.clone(), Some(kind(document.play.is_match())));
        (self.occasion, self.players) = (document.occasion.clone(), Some(document.players.clone()));
        (self.verdict, self.rules) = (Verdict::of(judgement), Some(document.rules.base.name()));
        self.options = Some(Pairs::of_settings(document.rules.changes(document.players.len())));
        self.errors = diagnostic::errors(case, &extras.advised, audience);
        if self.verdict == Verdict::Unreadable {
            return;
        }
        if audience.thoroughness > Thoroughness::Verdict {
            self.warnings = diagnostic::warnings(case, &extras.missing_showdowns, audience.voice);
            self.rulings = judgement.rulings.iter().map(|ruling| RulingReport::new(case, ruling)).collect();
        }
        let finish = case.unfinished.as_ref().map(|unfinished| &unfinished.finish);
        if let Some(Finish::Thus(turn)) = finish {
            self.completion = Some(turn_node(&document.players, turn, None));
        }
        self.drawn = case.drawn().map(|card| card.to_string());
        (self.certain, self.turns) = (Some(case.is_certain()), Some(judgement.turns));
        self.reasons = extras.legal_move.as_ref().map(|legal| reasons(case.names(), legal, Look::default()));
        let standing = ResultReport::new(&document.players, judgement, &extras.ranges);
        if case.is_legal() { self.result = standing } else { self.reached = standing }
    }
}
