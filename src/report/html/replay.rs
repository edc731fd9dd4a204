//! A case as `mountReplay` in replay.js takes it.

use super::change::TableChange;
use super::result::{Doubles, EndingData, MatchData, game_text};
use super::table::{TableData, table_data};
use crate::analysis::Review;
use crate::cards::Card;
use crate::case::Case;
use crate::engine::{Entry, Happening, Seat, Stage, State};
use crate::record::escape_controls;
use crate::report::diagnostic::when;
use crate::report::events::{Event, EventKind, Narration, events};
use crate::report::review::ReviewReport;
use crate::report::rules::rules_in_words;
use crate::report::words::{Look, card_names, wild_cards};
use crate::report::{CheckReport, Checked, Diagnostic, Verdict};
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
    /// How many more warnings were left out.
    more_warnings: usize,
    #[serde(rename = "match")]
    standing: Option<MatchData>,
    games: Vec<GameData>,
    /// How many rulings the table made.
    rulings: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    review: Option<ReviewReport>,
}

/// One misnumbered turn can earn a warning for every turn after it.
const MOST_WARNINGS: usize = 50;

/// A fault or a warning.
#[derive(Serialize)]
struct Remark {
    code: &'static str,
    rule: Option<&'static str>,
    game: Option<usize>,
    turn: Option<usize>,
    message: String,
    gist: Option<String>,
    instead: Option<String>,
    notes: Vec<String>,
}

impl Remark {
    fn new(diagnostic: &Diagnostic) -> Remark {
        let Diagnostic { code, rule, game, turn, message, help, notes, detail, .. } = diagnostic.clone();
        let notes = help.into_iter().chain(notes).collect();
        Remark { code, rule, game, turn, message, gist: detail.gist, instead: detail.instead, notes }
    }
}

/// The first few of each code, so that a flood of one kind hides no other.
fn warnings(report: &CheckReport) -> Vec<Remark> {
    let mut shown: Vec<Remark> = Vec::new();
    for warning in &report.warnings {
        if shown.iter().filter(|earlier| earlier.code == warning.code).count() < MOST_WARNINGS {
            shown.push(Remark::new(warning));
        }
    }
    shown
}

#[derive(Serialize)]
struct GameData {
    /// Its number in its match, if it is from one.
    number: Option<usize>,
    summary: String,
    /// The table at its start.
    table: Option<TableData>,
    /// Why it has no table.
    #[serde(skip_serializing_if = "Option::is_none")]
    blank: Option<&'static str>,
    wild: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    doubles: Option<Doubles>,
    #[serde(skip_serializing_if = "Option::is_none")]
    ending: Option<EndingData>,
    /// Each a `StepData`, kept as text because that takes the least memory.
    steps: Vec<Box<RawValue>>,
}

#[derive(Serialize)]
struct StepData<'a> {
    /// Left out for a turn.
    #[serde(skip_serializing_if = "Option::is_none")]
    kind: Option<EventKind>,
    #[serde(skip_serializing_if = "Option::is_none")]
    player: Option<usize>,
    #[serde(flatten)]
    told: &'a Narration,
    /// It is a foul that the table let stand.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    stands: bool,
    #[serde(skip_serializing_if = "<[String]>::is_empty")]
    notes: &'a [String],
    #[serde(flatten)]
    change: TableChange,
}

impl GameData {
    fn beginning_with(case: &Case, event: &Event) -> GameData {
        let state = event.state.as_ref();
        GameData {
            number: case.game_number(Some(event.game)),
            summary: String::new(),
            table: state.map(table_data),
            blank: state.is_none().then_some(match event.stage {
                _ if event.kind == EventKind::Start => "There are no cards to show.",
                Stage::Players => "No cards are dealt, because these players cannot play with this pack.",
                Stage::Game => "No cards are dealt, because this game may not begin as it is written.",
                Stage::Claim => "No game has been played.",
                _ => "The cards that are written make no possible table.",
            }),
            wild: state.map_or_else(|| card_names([Card::JOKER]), |state| wild_cards(state.meld_rules())),
            doubles: state.and_then(Doubles::of),
            ending: None,
            steps: Vec::new(),
        }
    }

    /// `before` is the state that the step before it left.
    fn add(&mut self, case: &Case, checked: &Checked, event: &Event, before: Option<&State>) {
        let mut ending = None;
        if event.kind == EventKind::End {
            self.summary = game_text(case, event.game, event.state.as_ref());
            self.ending = Some(EndingData::new(case, checked, event.game, event.state.as_ref()));
            ending = Some(Narration::Text(self.summary.clone()));
        }
        let entry = case.document.play.games.get(event.game).and_then(|game| game.entry(event.stage));
        let entry = entry.filter(|_| event.kind != EventKind::Fault);
        let turn = if let Some(Entry::Turn(turn)) = entry { Some(turn) } else { None };
        let discarded = turn.is_some_and(|turn| turn.discard.is_some());
        let mut change =
            before.zip(event.state.as_ref()).map(|(before, after)| TableChange::between(before, after, discarded));
        if let Some((change, Entry::Incident(Happening::Leaves { player, how }))) = change.as_mut().zip(entry) {
            change.leave(*player, *how);
        }
        let step = StepData {
            kind: (event.kind != EventKind::Turn).then_some(event.kind),
            player: event.player.map(Seat::index),
            told: ending.as_ref().unwrap_or(&event.told),
            stands: turn.is_some_and(|turn| turn.stands),
            notes: &event.notes,
            change: change.unwrap_or_default(),
        };
        self.steps.extend(to_raw_value(&step));
    }
}

fn games(case: &Case, checked: &Checked) -> Vec<GameData> {
    let (mut games, mut before) = (Vec::<GameData>::new(), None);
    for event in events(case, None, Look::default()) {
        if event.game == games.len() {
            games.push(GameData::beginning_with(case, &event));
            before = None;
        }
        if let Some(game) = games.last_mut() {
            game.add(case, checked, &event, before.as_ref());
        }
        before = event.state;
    }
    games
}

/// A page gets shared, so it names the file but not the folders that it is in.
fn title(report: &CheckReport) -> &str {
    let file = Path::new(&report.file).file_name().and_then(|name| name.to_str()).filter(|name| *name != "-");
    report.id.as_deref().or(file).unwrap_or("Vazhushal")
}

/// Everything that a replay shows, or `None` if there is no game to show.
/// A page's reader has no command line, so `checked` must not be in the `files` voice.
pub fn replay_data(checked: &Checked, review: Option<&Review>) -> Option<ReplayData> {
    let (case, report) = (checked.understood()?, &checked.report);
    let mut games = games(case, checked);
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
    let (occasion, warnings) = (&report.occasion, warnings(report));
    Some(ReplayData {
        title: title(report).into(),
        occasion: [&occasion.event, &occasion.site, &occasion.date].into_iter().flatten().cloned().collect(),
        rules: rules_in_words(&case.document.rules, case.document.players.len()),
        players: case.document.players.iter().map(|name| escape_controls(name).into()).collect(),
        verdict: report.verdict,
        certain: report.certain != Some(false),
        summary,
        faults: report.errors.iter().map(Remark::new).collect(),
        more_warnings: report.warnings.len() - warnings.len(),
        warnings,
        standing,
        games,
        rulings: report.rulings.len(),
        review: review.map(|review| ReviewReport::new(case, report, review)),
    })
}
