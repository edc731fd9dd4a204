//! The events of a game as text and as JSON.

use super::events::{Event, EventKind, events};
use super::verdict::{GameReport, ResultReport};
use super::words::{Look, Names, counted, rules_text, say};
use super::{CheckReport, Checked, Diagnostic, text};
use crate::case::Case;
use crate::engine::{Seat, Stage, State};
use crate::record::{Node, escape_controls, position_node, turn_node};
use schemars::JsonSchema;
use serde::Serialize;

/// The events from turn `from` on, counting turns through all the games. The last is always told.
fn told_from(events: Vec<Event>, from: usize) -> Vec<Event> {
    let (mut turns, total) = (0, events.len());
    let reached = |(index, event): &(usize, Event)| {
        turns += usize::from(event.kind == EventKind::Turn);
        turns >= from || index + 1 == total
    };
    events.into_iter().enumerate().filter(reached).map(|(_, event)| event).collect()
}

pub fn text(case: &Case, checked: &Checked, from: usize, look: Look) -> String {
    let (names, mut out) = (Names(&case.document.players), String::new());
    let seated: Vec<_> = Seat::all(names.0.len()).map(|seat| names.of(seat)).collect();
    say!(
        out,
        "{}: {}, under the {}. Wild cards are marked *.",
        look.bold(text::label(&checked.report, false)),
        super::words::listed(&seated, "and"),
        rules_text(&case.document.rules, seated.len())
    );
    let (mut game, mut previous) = (None, None::<State>);
    for event in told_from(events(case, look), from) {
        let number = case.game_number(Some(event.game));
        if let Some(number) = number.filter(|number| game.replace(*number) != Some(*number)) {
            say!(out, "\n{}", look.bold(format!("Game {number}")));
        }
        let label = match (event.kind, event.turn()) {
            (EventKind::Turn | EventKind::Fault, Some(turn)) => look.bold(format!("Turn {turn}. ")),
            (EventKind::Showdown, _) => look.bold("Showdown. "),
            _ => String::new(),
        };
        say!(
            out,
            "\n{label}{}",
            if event.kind == EventKind::End { look.bold(&event.text) } else { event.text.clone() }
        );
        event
            .notes
            .iter()
            .flat_map(|note| note.lines())
            .for_each(|line| say!(out, "  note:  {}", escape_controls(line)));
        if let Some(state) = &event.state {
            out += &changes(case, &event, previous.as_ref(), state, look);
        }
        previous = event.state;
    }
    if let Some(standing) = &case.judgement.standing
        && case.is_legal()
    {
        say!(out, "\n{}.", look.bold(names.standing(standing)));
    }
    let diagnostics = text::diagnostics(checked, look) + text::on_trust(case, &checked.report);
    if diagnostics.is_empty() { out } else { format!("{out}\n{}\n", diagnostics.trim_end()) }
}

/// What an event leaves on the table that is worth showing.
fn changes(case: &Case, event: &Event, previous: Option<&State>, state: &State, look: Look) -> String {
    let (names, rules, mut out) = (Names(&case.document.players), state.meld_rules(), String::new());
    let star = |card| look.card(card) + if rules.wilds.has(card) { "*" } else { "" };
    let starred = |cards: &mut dyn Iterator<Item = crate::cards::Card>| crate::cards::join(cards.map(star));
    let melds = |seat: Seat| {
        let placed = |(slot, card): (crate::cards::Slot, _)| {
            if slot.card == card { star(card) } else { format!("{}={}", star(slot.card), look.card(card)) }
        };
        let spread =
            |meld| crate::cards::join(rules.spread(&rules.as_shown(meld).unwrap_or(*meld)).into_iter().map(placed));
        state.player(seat).melds.iter().map(spread).collect::<Vec<_>>().join(" | ")
    };
    match (event.kind, event.player) {
        (EventKind::End, _) => return text::table(case, state, look),
        (EventKind::Fault, _) => return out,
        (EventKind::Start, _) => {
            for seat in state.seats() {
                let (player, width) = (state.player(seat), names.width());
                let hand = match player.hand.hidden {
                    Some(0) if !player.hand.is_empty() => starred(&mut player.hand.known.iter()),
                    Some(hidden) if player.hand.known.is_empty() && hidden > 0 => counted(hidden, "hidden card"),
                    None if player.hand.known.is_empty() => "cards that are not recorded".into(),
                    _ => look.hand(player.hand),
                };
                let melded =
                    if player.melds.is_empty() { String::new() } else { format!(", and has melded {}", melds(seat)) };
                say!(out, "  {:width$} holds {hand}{melded}", names.of(seat));
            }
        }
        (_, Some(seat))
            if !state.player(seat).melds.is_empty()
                && previous.is_none_or(|before| before.player(seat).melds != state.player(seat).melds) =>
        {
            say!(out, "  melds: {}", melds(seat));
        }
        _ => {}
    }
    if event.kind != EventKind::Showdown {
        say!(
            out,
            "  line:  {}",
            if state.line().is_empty() { "empty".into() } else { starred(&mut state.line().iter().copied()) }
        );
    }
    out
}

type Object = serde_json::Map<String, serde_json::Value>;

/// One event of `replay`.
#[derive(Serialize, JsonSchema)]
pub struct EventReport<'a> {
    event: EventKind,
    /// The game of a match, from 1.
    game: Option<usize>,
    /// From 1; 0 for the start.
    turn: Option<usize>,
    player: Option<&'a str>,
    text: String,
    /// The record's own notes.
    notes: Vec<String>,
    #[serde(rename = "move")]
    #[schemars(with = "Option<Object>")]
    played: Option<Node<'static>>,
    /// After the event; for a fault, before it.
    #[schemars(with = "Option<Object>")]
    state: Option<Node<'static>>,
    result: Option<ResultReport>,
    errors: &'a [Diagnostic],
}

pub fn event_reports<'a>(case: &'a Case, report: &'a CheckReport, from: usize) -> Vec<EventReport<'a>> {
    let names = &case.document.players;
    let convert = |event: Event| EventReport {
        event: event.kind,
        game: case.game_number(Some(event.game)),
        turn: event.turn(),
        player: event.player.map(|seat| names[seat.index()].as_str()),
        played: if let Stage::Turn(index) = event.stage {
            Some(turn_node(names, &case.document.play.games[event.game].turns[index], None))
        } else {
            None
        },
        state: event.state.map(|state| position_node(names, &state.position(), None)),
        result: (event.kind == EventKind::End)
            .then(|| ResultReport::Game(GameReport::new(names, &case.judgement.games[event.game].result))),
        errors: if event.kind == EventKind::Fault { &report.errors } else { &[] },
        text: event.text,
        notes: event.notes,
    };
    let mut reports: Vec<EventReport> =
        told_from(events(case, Look::default()), from).into_iter().map(convert).collect();
    if let Some(standing) = &case.judgement.standing
        && case.is_legal()
    {
        let (text, result) = (Names(names).standing(standing) + ".", report.result.clone());
        reports.push(EventReport {
            event: EventKind::Match,
            game: None,
            turn: None,
            player: None,
            text,
            notes: Vec::new(),
            played: None,
            state: None,
            result,
            errors: &[],
        });
    }
    reports
}
