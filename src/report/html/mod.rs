//! The replay as one web page. The page only draws what is worked out here: it holds no rule.

use super::events::{Event, EventKind, events};
use super::words::{Look, Names, rules_text};
use super::{CheckReport, Verdict, text};
use crate::cards::{Card, CardSet};
use crate::case::Case;
use crate::engine::{Meld, Seat, State, hand_points, is_heir};
use serde::Serialize;
use serde_json::value::{RawValue, to_raw_value};
use serde_json::{Value, json};

#[derive(Serialize)]
struct Page<'a> {
    title: &'a str,
    rules: String,
    players: &'a [String],
    verdict: Verdict,
    summary: Option<String>,
    wins: Option<&'a [u32]>,
    games: Vec<PageGame>,
}

#[derive(Serialize)]
struct PageGame {
    number: usize,
    summary: Option<String>,
    /// As text, since a tree of values takes many times the memory.
    steps: Vec<Box<RawValue>>,
}

/// One card face. `earlier` holds the cards that were in the same place before, and loses this one.
fn face(state: &State, card: Card, stands_for: Card, earlier: &mut CardSet) -> Value {
    let mut face = json!({"card": card.to_string()});
    // Most faces have none of these, and a match has a hundred thousand faces.
    for (key, value) in [
        ("wild", state.meld_rules().wilds.has(card).then_some(Value::Bool(true))),
        ("stands_for", (stands_for != card).then(|| stands_for.to_string().into())),
        ("moved", (!earlier.remove(card)).then_some(Value::Bool(true))),
    ] {
        if let Some(value) = value {
            face[key] = value;
        }
    }
    face
}

fn seat(state: &State, before: &State, seat: Seat) -> Value {
    let (player, rules) = (state.player(seat), state.meld_rules());
    let mut held = before.player(seat).hand.known;
    let hand: Vec<Value> = player.hand.known.iter().map(|card| face(state, card, card, &mut held)).collect();
    let meld = |meld: &Meld| {
        // The cards that it shares with its likeliest forerunner have stayed where they were.
        let earlier = before.player(seat).melds.iter().map(|old| old.cards).filter(|old| is_heir(meld.cards, *old));
        let mut melded = earlier.max_by_key(|old| old.common(meld.cards).len()).unwrap_or_default();
        let spread = rules.spread(&rules.as_shown(meld).filter(|_| state.to_move().is_some()).unwrap_or(*meld));
        let cards: Vec<Value> =
            spread.into_iter().map(|(slot, card)| face(state, slot.card, card, &mut melded)).collect();
        json!({"cards": cards, "opener": meld.is_opener()})
    };
    json!({"hand": hand, "hidden": player.hand.hidden, "melds": player.melds.iter().map(meld).collect::<Vec<_>>()})
}

fn table(state: &State, before: &State, discarded: bool) -> Value {
    let top = state.line().len().saturating_sub(usize::from(discarded));
    let lying = |(place, &card): (usize, &Card)| {
        face(state, card, card, &mut if place < top { CardSet::EMPTY.with(card) } else { CardSet::EMPTY })
    };
    json!({
        "next": state.to_move().map(Seat::index),
        "seats": state.seats().map(|each| seat(state, before, each)).collect::<Vec<_>>(),
        "line": state.line().iter().enumerate().map(lying).collect::<Vec<_>>(),
        "stock": state.stock().count(),
        "under": state.under().map(|card| json!({"card": card.to_string()})),
    })
}

fn scores(state: &State) -> Vec<Value> {
    let (rules, look) = (state.meld_rules(), Look::default());
    let score = |seat| {
        let player = state.player(seat);
        let melds: Vec<Value> = player
            .melds
            .iter()
            .map(|meld| json!({"cards": look.scored(rules, meld), "points": rules.points(meld)}))
            .collect();
        json!({"melds": melds, "hand": player.hand.known.to_string(), "hand_points": hand_points(state.rules(), player.hand.known), "total": state.score(seat)})
    };
    state.seats().map(score).collect()
}

fn step(case: &Case, report: &CheckReport, event: &Event, previous: Option<&Event>) -> Value {
    let result = case.judgement.games.get(event.game).map(|end| &end.result).filter(|_| event.kind == EventKind::End);
    let played = event
        .turn()
        .filter(|_| event.kind == EventKind::Turn)
        .map(|turn| &case.document.play.games[event.game].turns[turn - 1]);
    let before = previous.and_then(|previous| previous.state.as_ref());
    let errors = report.errors.iter().filter(|_| event.kind == EventKind::Fault);
    let faults = errors.map(|error| json!({"code": error.code, "rule": error.rule, "gist": error.detail.gist, "message": error.message, "help": error.help, "notes": error.notes}));
    json!({
        "kind": event.kind,
        "turn": event.turn(),
        "player": event.player.map(Seat::index),
        "text": event.text,
        "notes": event.notes,
        "table": event.state.as_ref().map(|state| table(state, before.unwrap_or(state), played.is_some_and(|turn| turn.discard.is_some()))),
        "faults": faults.collect::<Vec<_>>(),
        "scores": event.state.as_ref().filter(|_| result.is_some_and(|result| result.scores.is_some())).map(scores),
        "winners": result.and_then(|result| result.winners).unwrap_or_default().iter().map(Seat::index).collect::<Vec<_>>(),
    })
}

/// The whole page, or `None` if there is no game to show.
pub fn page(case: &Case, report: &CheckReport) -> Option<String> {
    let (players, events) = (&case.document.players, events(case, Look::default()));
    let fault = report.errors.first().map(|error| format!("{}{}.", error.when(), error.message));
    let game = |steps: &[Event]| {
        let ended = steps
            .last()
            .filter(|last| last.kind == EventKind::End)
            .map(|last| Names(players).result(&case.judgement.games[last.game].result) + ".");
        let previous = [None].into_iter().chain(steps.iter().map(Some));
        let as_text = |(event, previous)| to_raw_value(&step(case, report, event, previous)).ok();
        PageGame {
            number: case.game_number(Some(steps[0].game)).unwrap_or(1),
            summary: ended.or(fault.clone()),
            steps: steps.iter().zip(previous).filter_map(as_text).collect(),
        }
    };
    events.first()?;
    // The page is sent round, so it names the file but not the folders it is in.
    let file =
        std::path::Path::new(&report.file).file_name().and_then(|name| name.to_str()).filter(|name| *name != "-");
    let data = Page {
        title: report.id.as_deref().or(file).unwrap_or("Vazhushal"),
        rules: rules_text(&case.document.rules, players.len()),
        players,
        verdict: report.verdict,
        summary: fault.clone().or(text::outcome(case).map(|outcome| outcome + ".")),
        wins: case.judgement.standing.as_ref().map(|standing| &standing.wins[..]),
        games: events.chunk_by(|a, b| a.game == b.game).map(game).collect(),
    };
    let data = crate::record::escape_controls(&serde_json::to_string(&data).ok()?)
        .replace('<', "\\u003c")
        .replace('>', "\\u003e")
        .replace('&', "\\u0026");
    // The data goes in last: a note might hold one of the markers.
    let frame = include_str!("page.html").replacen("/*STYLE*/", include_str!("page.css"), 1).replacen(
        "/*SCRIPT*/",
        include_str!("page.js"),
        1,
    );
    Some(frame.replacen("/*DATA*/", &data, 1))
}
