//! A game that is being kept: its last game's steps so far, and how it and its match stand.

use crate::case::Case;
use crate::engine::{Stage, State};
use crate::report::events::{Event, EventKind, events};
use crate::report::text;
use crate::report::words::{Look, Names};
use serde::Serialize;

#[derive(Serialize)]
pub struct Tally {
    /// The number of the last game.
    game: usize,
    steps: Vec<Step>,
    /// How each game ended, or stands.
    results: Vec<String>,
    /// How the match stands, and the games that each seat has won.
    standing: Option<String>,
    wins: Option<Vec<u32>>,
    /// At a stock-out with every hand shown: how each seat's score adds up.
    sums: Option<Vec<String>>,
}

#[derive(Serialize)]
struct Step {
    kind: EventKind,
    turn: Option<usize>,
    text: String,
    notes: Vec<String>,
}

fn last_game(case: &Case) -> impl Iterator<Item = Event> {
    let games = case.document.play.games.len();
    events(case, Look::default()).into_iter().filter(move |event| event.game + 1 == games)
}

/// The state in which the last game's turn of this number was played.
pub fn state_before(case: &Case, turn: usize) -> Option<State> {
    let earlier = turn.checked_sub(2).map_or(Stage::Start, Stage::Turn);
    last_game(case).find(|event| event.stage == earlier)?.state
}

impl Tally {
    pub fn new(case: &Case) -> Tally {
        let names = Names(&case.document.players);
        let step = |event: Event| Step {
            kind: event.kind,
            turn: event.stage.turn_number(),
            text: event.text,
            notes: event.notes,
        };
        let (games, standing) = (&case.judgement.games, case.judgement.standing.as_ref());
        let is_scored = games.last().is_some_and(|end| end.result.scores.is_some());
        let sums = |state: &State| state.seats().map(|seat| text::sum(Look::default(), state, seat)).collect();
        Tally {
            game: case.document.play.games.len(),
            steps: last_game(case)
                .filter(|event| !matches!(event.kind, EventKind::End | EventKind::Match))
                .map(step)
                .collect(),
            results: games.iter().map(|end| names.result(&end.result)).collect(),
            standing: standing.map(|standing| names.standing(standing)),
            wins: standing.map(|standing| standing.wins.clone()),
            sums: case.judgement.state.as_ref().filter(|_| is_scored).map(sums),
        }
    }
}
