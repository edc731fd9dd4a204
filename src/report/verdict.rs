//! The report of `check`, in the shape that the format promises.

use super::Diagnostic;
use super::diagnostic::{Diagnoser, of_refusal};
use crate::case::{Case, Hearing};
use crate::engine::{GameResult, Judgement, Outcome, Seats};
use crate::record::{Node, position_node, turn_node};
use crate::solver::Finish;
use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde::{Serialize, Serializer};
use std::borrow::Cow;
use std::collections::BTreeMap;

/// What the referee says of a document.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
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
        ["legal", "illegal", "unreadable"][self as usize]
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
pub struct Pairs<'a, T>(pub Vec<(&'a str, T)>);

impl<'a, T> Pairs<'a, T> {
    pub(super) fn by_name(names: &'a [String], values: impl IntoIterator<Item = T>) -> Self {
        Pairs(names.iter().map(String::as_str).zip(values).collect())
    }
}

impl<T: Serialize> Serialize for Pairs<'_, T> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.collect_map(self.0.iter().map(|(key, value)| (key, value)))
    }
}

impl<T: JsonSchema> JsonSchema for Pairs<'_, T> {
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

/// An option's value.
#[derive(Clone, Copy, Debug, Serialize, JsonSchema)]
#[serde(untagged)]
pub enum OptionValue {
    Number(u16),
    Word(&'static str),
}

impl From<crate::rules::Setting> for OptionValue {
    fn from(setting: crate::rules::Setting) -> OptionValue {
        setting.word().map_or(OptionValue::Number(setting.number()), OptionValue::Word)
    }
}

/// How a game ended, or stands.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct GameReport<'a> {
    #[schemars(extend("enum" = Outcome::OF_GAME))]
    pub outcome: &'static str,
    /// In seating order; null if unknown.
    pub winners: Option<Vec<&'a str>>,
    /// Points at a stock-out.
    pub scores: Option<Pairs<'a, i32>>,
    /// Whose turn it is, if the game is unfinished.
    pub next: Option<&'a str>,
}

/// How a match ended, or stands.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct MatchReport<'a> {
    #[schemars(extend("enum" = Outcome::OF_MATCH))]
    pub outcome: &'static str,
    pub winners: Option<Vec<&'a str>>,
    /// Games won.
    pub wins: Pairs<'a, u32>,
    pub games: Vec<GameReport<'a>>,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
#[serde(untagged)]
pub enum ResultReport<'a> {
    Game(GameReport<'a>),
    Match(MatchReport<'a>),
}

pub(super) fn named(names: &[String], seats: Option<Seats>) -> Option<Vec<&str>> {
    seats.map(|seats| seats.iter().map(|seat| names[seat.index()].as_str()).collect())
}

impl<'a> GameReport<'a> {
    pub(super) fn new(names: &'a [String], result: &GameResult) -> GameReport<'a> {
        GameReport {
            outcome: result.outcome.name(),
            winners: named(names, result.winners),
            scores: result.scores.as_ref().map(|scores| Pairs::by_name(names, scores.iter().copied())),
            next: result.next.map(|seat| names[seat.index()].as_str()),
        }
    }
}

impl<'a> ResultReport<'a> {
    /// Where the legal part of a record leads.
    pub(super) fn new(names: &'a [String], judgement: &Judgement) -> Option<ResultReport<'a>> {
        let mut games = judgement.games.iter().map(|end| GameReport::new(names, &end.result));
        let Some(standing) = &judgement.standing else { return games.next().map(ResultReport::Game) };
        Some(ResultReport::Match(MatchReport {
            outcome: standing.outcome.name(),
            winners: named(names, standing.winners),
            wins: Pairs::by_name(names, standing.wins.iter().copied()),
            games: games.collect(),
        }))
    }

    pub fn outcome_and_winners(&self) -> (&'static str, &[&'a str]) {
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
pub struct Report<'a> {
    /// The path as given; `-` is standard input.
    pub file: &'a str,
    /// The document's place in its file, from 1.
    pub document: usize,
    pub id: Option<&'a str>,
    #[schemars(extend("enum" = ["game", "match", null]))]
    pub kind: Option<&'static str>,
    pub verdict: Verdict,
    /// False if the verdict rests on hidden cards.
    pub certain: Option<bool>,
    /// The rule set.
    pub rules: Option<&'static str>,
    /// The options that differ from the rule set.
    pub options: Option<Pairs<'a, OptionValue>>,
    /// How many turns were played legally.
    pub turns: Option<usize>,
    /// Only for a legal document.
    pub result: Option<ResultReport<'a>>,
    /// For an illegal document, where its legal part led.
    pub reached: Option<ResultReport<'a>>,
    pub errors: Vec<Diagnostic>,
    pub warnings: Vec<Diagnostic>,
    /// With --with-state: the state after the last legal turn, or null.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(with = "Option<serde_json::Map<String, serde_json::Value>>")]
    pub state: Option<Node>,
    /// With --partial: a legal way to play the unfinished turn.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(with = "Option<serde_json::Map<String, serde_json::Value>>")]
    pub completion: Option<Node>,
}

fn kind(is_match: bool) -> &'static str {
    if is_match { "match" } else { "game" }
}

impl<'a> Report<'a> {
    /// `for_text` puts in what only text shows.
    pub fn new(heading: Heading<'a>, hearing: &'a Hearing, for_text: bool) -> Report<'a> {
        let mut report = Report {
            file: heading.file,
            document: heading.document,
            id: None,
            kind: None,
            verdict: Verdict::Unreadable,
            certain: None,
            rules: None,
            options: None,
            turns: None,
            result: None,
            reached: None,
            errors: Vec::new(),
            warnings: Vec::new(),
            state: None,
            completion: None,
        };
        match hearing {
            Ok(case) => report.fill(case, for_text),
            Err(refusal) => {
                (report.id, report.kind) = (refusal.unreadable.id.as_deref(), refusal.unreadable.is_match.map(kind));
                report.errors = of_refusal(refusal);
            }
        }
        report
    }

    fn fill(&mut self, case: &'a Case, for_text: bool) {
        let (document, judgement) = (&case.document, &case.judgement);
        (self.id, self.kind, self.verdict) =
            (document.id.as_deref(), Some(kind(document.play.is_match())), Verdict::of(judgement));
        self.rules = Some(document.rules.base.name());
        self.options = Some(Pairs(
            document
                .rules
                .changes(document.players.len())
                .map(|setting| (setting.option().name(), setting.into()))
                .collect(),
        ));
        let mut diagnoser = Diagnoser::new(case, for_text);
        self.errors = diagnoser.errors();
        if self.verdict == Verdict::Unreadable {
            return;
        }
        self.warnings = diagnoser.warnings();
        let finish = case.unfinished.as_ref().map(|unfinished| &unfinished.finish);
        if let Some(Finish::Thus(turn)) = finish {
            self.completion = Some(turn_node(&document.players, turn, None));
        }
        self.certain =
            Some(judgement.doubts.is_empty() && !matches!(finish, Some(Finish::Hidden | Finish::OutOfSteps)));
        self.turns = Some(judgement.turns);
        *(if case.is_legal() { &mut self.result } else { &mut self.reached }) =
            ResultReport::new(&document.players, judgement);
    }

    pub fn add_state(&mut self, hearing: &Hearing) {
        let case = hearing.as_ref().ok().filter(|_| self.verdict != Verdict::Unreadable);
        // No state can say that a deal is void: it would look playable.
        let case =
            case.filter(|case| case.judgement.games.last().is_some_and(|end| end.result.outcome != Outcome::Redeal));
        let state = case
            .and_then(|case| Some(position_node(&case.document.players, &case.state_after_turns()?.position(), None)));
        self.state = Some(state.unwrap_or(Node::bare("null")));
    }

    /// What [`write_json`](super::write_json) would write. Escaping these keys anew for each game of an archive takes
    /// a thirtieth of the whole time.
    pub fn write_json(&self, out: &mut Vec<u8>) {
        macro_rules! entries {
            ($first:ident $($key:ident)+; $($optional:ident)+) => {
                let Report { $first, $($key,)+ $($optional),+ } = self;
                entries!('{', $first);
                $(entries!(',', $key);)+
                $(if $optional.is_some() { entries!(',', $optional); })+
            };
            ($lead:literal, $key:ident) => {
                out.extend_from_slice(concat!($lead, '"', stringify!($key), "\":").as_bytes());
                let _ = serde_json::to_writer(&mut *out, $key);
            };
        }
        let start = out.len();
        entries!(file document id kind verdict certain rules options turns result reached errors warnings; state completion);
        out.push(b'}');
        super::end_json_line(out, start);
    }

    pub fn exit_status(&self, strict: bool) -> u8 {
        (self.verdict as u8).max(u8::from(strict && !self.warnings.is_empty()))
    }
}
