//! All that is shown of a game that is being kept or played, and why an act on it is refused.

use super::house::House;
use crate::analysis::{Thoroughness, examine};
use crate::case::{Case, Unread, Voice};
use crate::command::{Heading, WrongCall};
use crate::engine::State;
use crate::keeper::{Rejection, Step};
use crate::report::events::{Event, EventKind, events};
use crate::report::html::{TableData, table_data};
use crate::report::words::{Look, wild_cards};
use crate::report::{Checked, Diagnostic, table_talk, text};
use crate::witness::ScoreRange;
use schemars::JsonSchema;
use serde::Serialize;

fn checked<'a>(case: Result<Case<'a>, Box<Unread<'a>>>) -> Checked<'a> {
    Checked::new(Heading { file: "-", document: 1 }, examine(case, Voice::Taps, Thoroughness::Full))
}

#[derive(Serialize, JsonSchema)]
pub struct Sheet {
    record: String,
    players: Vec<String>,
    date: Option<String>,
    event: Option<String>,
    house: House,
    /// The last game's table, and its wild cards.
    table: Option<TableData>,
    wild: Vec<String>,
    /// How the game or match stands, for the list of games.
    status: String,
    errors: Vec<Diagnostic>,
    /// Those of the last game, less the ones that any onlooker's record gets.
    warnings: Vec<Diagnostic>,
    /// Every game of the record, in order.
    games: Vec<GameSheet>,
    /// How a match stands, and the games that each seat has won.
    standing: Option<String>,
    wins: Option<Vec<u32>>,
}

#[derive(Default, Serialize, JsonSchema)]
struct GameSheet {
    steps: Vec<Told>,
    /// How it ended, or stands.
    result: String,
    /// Whether its winner rests on somebody's word, which may be corrected.
    is_claimed: bool,
    scores: Vec<Score>,
}

/// The deal, a turn, a ruling or a showdown entry.
#[derive(Serialize, JsonSchema)]
struct Told {
    step: Option<Step>,
    turn: Option<usize>,
    player: Option<usize>,
    /// How many cards it took from the line.
    took: usize,
    text: String,
    notes: Vec<String>,
}

/// How a score at a stock-out adds up, or what it may be.
#[derive(Serialize, JsonSchema)]
struct Score {
    seat: usize,
    text: String,
}

fn possible(ScoreRange { least, most, exact, .. }: ScoreRange) -> String {
    match (least == most, exact) {
        (true, _) => least.to_string(),
        (false, true) => format!("from {least} to {most}, depending on the hidden cards"),
        (false, false) => format!("at least {least} and at most {most}"),
    }
}

fn scores(checked: &Checked, case: &Case, game: usize, state: &State) -> Vec<Score> {
    if case.judgement.games[game].result.scores.is_some() {
        let sum = |seat| text::sum(Look::default(), state, seat);
        return state.playing().map(|seat| Score { seat: seat.index(), text: sum(seat) }).collect();
    }
    let ranges = checked.ranges_of(game).unwrap_or_default().iter().copied();
    ranges.enumerate().filter_map(|(seat, range)| Some(Score { seat, text: possible(range?) })).collect()
}

fn games(checked: &Checked, case: &Case) -> Vec<GameSheet> {
    let records = &case.document.play.games;
    let unjudged = || GameSheet { result: "The record needs mending".into(), ..GameSheet::default() };
    let (mut games, mut before): (Vec<_>, Option<State>) = (records.iter().map(|_| unjudged()).collect(), None);
    let names = case.names();
    for event in events(case, None, Look::default()) {
        let (text, Event { kind, game, stage, player, notes, state, .. }) = (event.text(names), event);
        let Some((sheet, record)) = games.get_mut(game).zip(records.get(game)) else { continue };
        if kind == EventKind::End {
            sheet.result = names.result(&case.judgement.games[game]);
            sheet.is_claimed = case.is_claimed(game) && state.is_some();
            sheet.scores = state.as_ref().map(|state| scores(checked, case, game, state)).unwrap_or_default();
            continue;
        }
        let turn = stage.turn_number().map(|number| &record.turns[number - 1]);
        sheet.steps.push(Told {
            step: Step::of(record, stage),
            turn: stage.turn_number(),
            player: player.map(|seat| seat.index()),
            took: turn.zip(before.as_ref()).map_or(0, |(turn, before)| before.taken_by(turn).len()),
            text,
            notes,
        });
        before = state;
    }
    games
}

impl Sheet {
    /// `case` is the record, or one player's view of it.
    pub fn new(record: &str, case: Case) -> Result<Sheet, WrongCall> {
        let checked = checked(Ok(case));
        let case = checked.case.as_ref().map_err(|_| WrongCall("the record cannot be read".into()))?;
        let (document, games, state) = (&case.document, games(&checked, case), case.judgement.state.as_ref());
        let standing = case.judgement.standing.as_ref();
        let told = standing.map(|standing| case.names().standing(standing));
        let is_shown =
            |warning: &&Diagnostic| !warning.detail.is_usual && warning.game.is_none_or(|game| game == games.len());
        Ok(Sheet {
            record: record.into(),
            players: document.players.clone(),
            date: document.occasion.date.clone(),
            event: document.occasion.event.clone(),
            house: House::new(document.rules, document.players.len()),
            table: state.map(table_data),
            wild: state.map(|state| wild_cards(state.meld_rules())).unwrap_or_default(),
            status: match case.is_legal() {
                true => told.clone().or(games.last().map(|game| game.result.clone())).unwrap_or_default(),
                false => "The record needs mending".into(),
            },
            errors: checked.report.errors.clone(),
            warnings: checked.report.warnings.iter().filter(is_shown).cloned().collect(),
            games,
            standing: told,
            wins: standing.map(|standing| standing.wins.clone()),
        })
    }
}

/// Why nothing changes, and the ways on.
#[derive(Default, Serialize, JsonSchema)]
pub struct Refused {
    /// Empty if the errors say it all.
    pub message: String,
    errors: Vec<Diagnostic>,
    may_stand: bool,
    pub may_catch_up: bool,
    /// The game, from 1, whose under card must be given first.
    needs_under: Option<usize>,
}

impl From<Rejection> for Refused {
    fn from(refusal: Rejection) -> Refused {
        let errors = refusal.judged().map(|attempt| checked(attempt.case()).report.errors);
        Refused {
            message: if errors.is_some() { String::new() } else { table_talk::refusal(&refusal) },
            errors: errors.unwrap_or_default(),
            may_stand: refusal.may_stand(),
            may_catch_up: matches!(refusal, Rejection::UnseenDiscard),
            needs_under: if let Rejection::NeedsUnder { game } = refusal { Some(game) } else { None },
        }
    }
}

impl From<WrongCall> for Refused {
    fn from(WrongCall(message): WrongCall) -> Refused {
        Refused { message, ..Refused::default() }
    }
}

/// What comes of an act.
#[derive(Serialize, JsonSchema)]
#[serde(untagged)]
#[schemars(inline)]
pub enum Acted<T> {
    Accepted(T),
    Refused { refused: Refused },
}

impl<T> From<Result<T, Refused>> for Acted<T> {
    fn from(result: Result<T, Refused>) -> Acted<T> {
        result.map_or_else(|refused| Acted::Refused { refused }, Acted::Accepted)
    }
}
