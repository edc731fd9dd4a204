//! What the scorekeeper says: each step told back in full, so that a slip shows against the table.

use super::events::{commentary, opening};
use super::text;
use super::words::{Look, Names, say};
use crate::case::Case;
use crate::engine::{Phase, Seat, Stage, State, Tolerance, replay};

/// Each legal step of the last game that is `wanted`, in words.
fn told(case: &Case, look: Look, wanted: impl Fn(Stage) -> bool) -> String {
    let (mut out, mut before) = (String::new(), None::<State>);
    replay(&case.rules, &case.document.play, Tolerance::Strict, |game, stage, state| {
        if game + 1 < case.document.play.games.len() {
            return;
        }
        match (stage, before.replace(state.clone())) {
            _ if !wanted(stage) => {}
            (Stage::Turn(index), Some(before)) => say!(
                out,
                "{} {}",
                look.bold(format!("Turn {}.", index + 1)),
                commentary(case, game, stage, &before, state, look).1
            ),
            (Stage::Showdown(_), Some(before)) => {
                say!(out, "{}", commentary(case, game, stage, &before, state, look).1)
            }
            _ => say!(out, "{}", opening(case, game, state, look)),
        }
    });
    out
}

pub fn turns(case: &Case, look: Look) -> String {
    told(case, look, |_| true)
}

pub fn step(case: &Case, stage: Stage, look: Look) -> String {
    told(case, look, |other| other == stage)
}

/// The last step, what it leaves on the table, and how the game ends if it does.
pub fn last_step(case: &Case, look: Look) -> String {
    let Some((game, state)) = case.document.play.games.last().zip(case.judgement.state.as_ref()) else {
        return String::new();
    };
    let (stage, player) = match game.showdown.last() {
        Some(show) => (Stage::Showdown(game.showdown.len() - 1), Some(show.player)),
        None => (
            Stage::Turn(game.turns.len().saturating_sub(1)),
            state.seats().find(|seat| seat.left(case.document.players.len()) == state.next()),
        ),
    };
    let mut out = step(case, stage, look);
    if let Some(seat) = player {
        say!(out, "  melds: {}", look.melds(state.meld_rules(), state.melds(seat)));
    }
    if game.showdown.is_empty() {
        out += &line_and_stock(state, look);
    }
    if state.to_move().is_none() && (state.phase() != Phase::StockOut || game.showdown.len() == state.seats().count()) {
        out += &ending(case, look);
    }
    out
}

fn line_and_stock(state: &State, look: Look) -> String {
    format!("  line:  {}\n  stock: {}\n", look.line(state), look.stock(state))
}

/// The line and the stock of a legal game.
pub fn position(case: &Case, look: Look) -> String {
    case.judgement.state.as_ref().filter(|_| case.is_legal()).map_or(String::new(), |state| line_and_stock(state, look))
}

/// How the last game has ended, and how its match stands.
pub fn ending(case: &Case, look: Look) -> String {
    let (names, mut out) = (Names(&case.document.players), String::new());
    let Some((end, state)) = case.judgement.games.last().zip(case.judgement.state.as_ref()) else { return out };
    say!(out, "{}.", look.bold(names.result(&end.result)));
    if end.result.scores.is_some() {
        out += &text::table(case, state, look);
    }
    if let Some(standing) = &case.judgement.standing {
        say!(out, "{}.", look.bold(names.standing(standing)));
    }
    out
}

pub fn call_for_show(case: &Case, seat: Seat) -> String {
    let who = Names(&case.document.players).of(seat);
    match case.document.play.games.last().is_some_and(|game| game.showdown.is_empty()) {
        true => {
            format!("The showdown. Type what {who} melds and is left with, as in `345d, +9h, left 2c ks`, or `pass`.\n")
        }
        false => format!("Now {who}.\n"),
    }
}
