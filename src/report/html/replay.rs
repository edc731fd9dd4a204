//! A case as `mountReplay` in replay.js takes it.

use super::change::Change;
use super::remarks::{self, Remark};
use super::result::{Doubles, Ending, MatchData, game_text};
use super::table::TableData;
use super::table_data;
use crate::cards::Card;
use crate::case::Case;
use crate::engine::{Seat, Stage, State};
use crate::record::escape_controls;
use crate::report::diagnostic::when;
use crate::report::events::{Event, EventKind, each_event};
use crate::report::words::{Look, Names, rules_text};
use crate::report::{CheckReport, Verdict};
use serde::Serialize;
use serde_json::value::{RawValue, to_raw_value};
use std::path::Path;

#[derive(Serialize)]
pub struct ReplayData {
    title: String,
    /// Its event, site and date.
    occasion: Vec<String>,
    rules: String,
    players: Vec<String>,
    verdict: Verdict,
    certain: bool,
    summary: String,
    faults: Vec<Remark>,
    warnings: Vec<Remark>,
    /// How many more there are than those.
    more_warnings: usize,
    #[serde(rename = "match")]
    standing: Option<MatchData>,
    games: Vec<GameData>,
}

#[derive(Serialize)]
struct GameData {
    /// In its match, if it is from one.
    number: Option<usize>,
    summary: String,
    /// At its start.
    table: Option<TableData>,
    /// Why it has no table.
    #[serde(skip_serializing_if = "Option::is_none")]
    blank: Option<&'static str>,
    wild: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    doubles: Option<Doubles>,
    #[serde(skip_serializing_if = "Option::is_none")]
    ending: Option<Ending>,
    /// Each a `Step`, kept as text because that takes the least memory.
    steps: Vec<Box<RawValue>>,
}

#[derive(Serialize)]
struct Step<'a> {
    /// Left out for a turn, whose number is its place among the steps.
    #[serde(skip_serializing_if = "Option::is_none")]
    kind: Option<EventKind>,
    #[serde(skip_serializing_if = "Option::is_none")]
    player: Option<usize>,
    #[serde(flatten)]
    telling: Telling<'a>,
    #[serde(skip_serializing_if = "<[String]>::is_empty")]
    notes: &'a [String],
    #[serde(flatten)]
    change: Change,
}

#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
enum Telling<'a> {
    Text(&'a str),
    /// A sentence less the player's name, which may be many times as long.
    Did(&'a str),
}

impl GameData {
    fn beginning_with(case: &Case, event: &Event) -> GameData {
        let state = event.state.as_ref();
        let wilds = state.iter().flat_map(|state| state.meld_rules().wilds.suited().iter());
        GameData {
            number: case.game_number(Some(event.game)),
            summary: String::new(),
            table: state.map(table_data),
            blank: state.is_none().then(|| match event.kind {
                EventKind::Start => "There are no cards to show.",
                _ => remarks::why_no_table(event.stage),
            }),
            wild: wilds.chain([Card::JOKER]).map(|card| card.to_string()).collect(),
            doubles: state.and_then(Doubles::of),
            ending: None,
            steps: Vec::new(),
        }
    }

    /// `before` is the state that the step before it left.
    fn add(&mut self, case: &Case, event: &Event, before: Option<&State>) {
        let mut text = event.text.as_str();
        if event.kind == EventKind::End {
            let (result, state) = (&case.judgement.games[event.game].result, event.state.as_ref());
            self.summary = state.map_or_else(|| event.text.clone(), |state| game_text(case, result, state));
            self.ending = Some(Ending::new(case, event.game, state));
            text = &self.summary;
        }
        let discarded = match (event.kind, event.stage) {
            (EventKind::Turn, Stage::Turn(index)) => {
                case.document.play.games[event.game].turns[index].discard.is_some()
            }
            _ => false,
        };
        let change = before.zip(event.state.as_ref()).map(|(before, after)| Change::between(before, after, discarded));
        let name = event.player.map(|seat| Names(&case.document.players).of(seat));
        let did = name.and_then(|name| text.strip_prefix(&*name)?.strip_prefix(' '));
        let step = Step {
            kind: (event.kind != EventKind::Turn).then_some(event.kind),
            player: event.player.map(Seat::index),
            telling: did.map_or(Telling::Text(text), Telling::Did),
            notes: &event.notes,
            change: change.unwrap_or_default(),
        };
        self.steps.extend(to_raw_value(&step));
    }
}

fn games(case: &Case) -> Vec<GameData> {
    let mut games: Vec<GameData> = Vec::new();
    let mut before = None;
    each_event(case, Look::default(), |event| {
        if event.game == games.len() {
            games.push(GameData::beginning_with(case, event));
            before = None;
        }
        if let Some(game) = games.last_mut() {
            game.add(case, event, before.as_ref());
        }
        before.clone_from(&event.state);
    });
    games
}

/// A page is sent round, so it names the file but not the folders that it is in.
fn title(report: &CheckReport) -> &str {
    let file = Path::new(&report.file).file_name().and_then(|name| name.to_str()).filter(|name| *name != "-");
    report.id.as_deref().or(file).unwrap_or("Vazhushal")
}

/// Everything that a replay shows, or `None` if there is no game to show.
pub fn replay_data(case: &Case, report: &CheckReport) -> Option<ReplayData> {
    let mut games = games(case);
    let last = games.last_mut()?;
    let standing = case.judgement.standing.as_ref().map(|standing| MatchData::new(case, standing));
    let summary = match report.errors.first() {
        Some(error) => {
            let illegal = |game| {
                let place = when(game, error.turn).map_or(String::new(), |when| format!(" in {when}"));
                format!("Illegal{place}: {}.", error.message)
            };
            // A false claim about a whole match is no fault of its last game.
            if error.game == last.number || last.ending.is_none() {
                last.summary = illegal(None);
            }
            illegal(if case.document.play.is_match() { error.game } else { None })
        }
        None => standing.as_ref().map_or(&last.summary, |standing| &standing.text).clone(),
    };
    let (occasion, warnings) = (&report.occasion, remarks::warnings(report));
    Some(ReplayData {
        title: title(report).into(),
        occasion: [&occasion.event, &occasion.site, &occasion.date].into_iter().flatten().cloned().collect(),
        rules: rules_text(&case.document.rules, case.document.players.len()),
        players: case.document.players.iter().map(|name| escape_controls(name).into()).collect(),
        verdict: report.verdict,
        certain: report.certain != Some(false),
        summary,
        faults: remarks::faults(case, report),
        more_warnings: report.warnings.len() - warnings.len(),
        warnings,
        standing,
        games,
    })
}
