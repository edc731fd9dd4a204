//! The events of a game as text and as JSON.

use super::events::{Event, EventKind, events};
use super::rulings::RulingReport;
use super::verdict::{GameReport, ResultReport};
use super::words::{Look, Names, counted, if_empty, joined, listed, say};
use super::{Checked, Diagnostic, text};
use crate::analysis::Review;
use crate::cards::{Slot, join};
use crate::case::Case;
use crate::engine::{Seat, State};
use crate::record::{Node, escape_controls, position_node, turn_node};
use schemars::JsonSchema;
use serde::Serialize;

/// A game to be narrated. Its parts are made lazily, so that a caller can stop early.
#[derive(Clone, Copy)]
pub struct Story<'a> {
    pub case: &'a Case<'a>,
    pub checked: &'a Checked<'a>,
    pub review: Option<&'a Review>,
    /// The turn to begin at, counting through all the games.
    pub from: usize,
}

impl<'a> Story<'a> {
    /// The last event is always told.
    fn events(self, look: Look) -> impl Iterator<Item = Event> + 'a {
        let (mut all, mut turns) = (events(self.case, self.review, look).peekable(), 0);
        std::iter::from_fn(move || {
            loop {
                let event = all.next()?;
                turns += usize::from(event.kind == EventKind::Turn);
                if turns >= self.from || all.peek().is_none() {
                    return Some(event);
                }
            }
        })
    }

    fn chances(self, event: &Event) -> Option<Vec<f64>> {
        let turn = event.turn().filter(|_| matches!(event.kind, EventKind::Start | EventKind::Turn))?;
        let by_seat = self.review?.grades.as_ref()?.chances_after(event.game, turn)?;
        Some(by_seat.iter().copied().map(super::hint::rounded).collect())
    }

    /// How a legal match stands.
    fn scoreboard(self) -> Option<String> {
        let standing = self.case.judgement.standing.as_ref().filter(|_| self.case.is_legal())?;
        Some(self.case.names().standing(standing))
    }

    pub fn text(self, look: Look) -> impl Iterator<Item = String> + 'a {
        let (Story { case, checked, .. }, names) = (self, self.case.names());
        let seated = listed(Seat::all(names.0.len()).map(|seat| names.of(seat)), "and");
        let label = look.bold(text::label(&checked.report, false));
        let head = format!("{label}: {seated}, under the {}. Wild cards are marked *.\n", case.rules_text());
        let (mut game, mut previous) = (None, None::<State>);
        let tell = move |event: Event| {
            let mut out = String::new();
            let number = case.game_number(Some(event.game));
            if let Some(number) = number.filter(|number| game.replace(*number) != Some(*number)) {
                say!(out, "\n{}", look.bold(format!("Game {number}")));
            }
            match (event.kind, event.turn(), event.text(names)) {
                (EventKind::Turn | EventKind::Fault, Some(turn), text) => {
                    say!(out, "\n{}{text}", look.bold(format!("Turn {turn}. ")))
                }
                (EventKind::Showdown, _, text) => say!(out, "\n{}{text}", look.bold("Showdown. ")),
                (EventKind::Ruling, _, text) => say!(out, "\n{}{text}", look.bold("Ruling. ")),
                (EventKind::End, _, text) => say!(out, "\n{}", look.bold(text)),
                (.., text) => say!(out, "\n{text}"),
            }
            for line in event.notes.iter().flat_map(|note| note.lines()) {
                say!(out, "  note:  {}", escape_controls(line));
            }
            if let Some(state) = &event.state {
                out += &changes(case, &event, previous.as_ref(), state, look);
            }
            if event.kind == EventKind::End {
                out += &text::ranges(case, checked.ranges_of(event.game));
            }
            previous = event.state;
            out
        };
        let scoreboard = self.scoreboard().map(|text| format!("\n{}.\n", look.bold(text)));
        let diagnostics = text::diagnostics(checked, look) + text::on_trust(case, &checked.report);
        let diagnostics = (!diagnostics.is_empty()).then(|| format!("\n{}\n", diagnostics.trim_end()));
        [head].into_iter().chain(self.events(look).map(tell)).chain(scoreboard).chain(diagnostics)
    }

    pub fn reports(self) -> impl Iterator<Item = EventReport<'a>> {
        let (case, report, names) = (self.case, &self.checked.report, &self.case.document.players);
        let mut rulings = case.judgement.rulings.iter().zip(&report.rulings).peekable();
        let ended = move |game| GameReport::new(names, &case.judgement.games[game], self.checked.ranges_of(game));
        let convert = move |event: Event| {
            let here = (Some(event.game), event.stage);
            while rulings.next_if(|(ruling, _)| (ruling.game, ruling.stage) < here).is_some() {}
            let played =
                event.stage.turn_number().map(|number| &case.document.play.games[event.game].turns[number - 1]);
            EventReport {
                event: event.kind,
                game: case.game_number(Some(event.game)),
                turn: event.turn(),
                player: event.player.map(|seat| names[seat.index()].as_str()),
                chances: self.chances(&event),
                text: event.text(Names(names)),
                played: played.map(|turn| turn_node(names, turn, None)),
                ruling: rulings.next_if(|(ruling, _)| (ruling.game, ruling.stage) == here).map(|(_, ruling)| ruling),
                state: event.state.map(|state| position_node(names, &state.position(), None)),
                result: (event.kind == EventKind::End).then(|| ResultReport::Game(ended(event.game))),
                errors: if event.kind == EventKind::Fault { &report.errors } else { &[] },
                notes: event.notes,
            }
        };
        let scoreboard = self.scoreboard().map(|text| EventReport {
            text: text + ".",
            result: report.result.clone(),
            ..EventReport::default()
        });
        self.events(Look::default()).map(convert).chain(scoreboard)
    }
}

/// What an event leaves on the table that is worth showing.
fn changes(case: &Case, event: &Event, previous: Option<&State>, state: &State, look: Look) -> String {
    let (names, rules, mut out) = (case.names(), state.meld_rules(), String::new());
    let star = |card| look.card(card) + if rules.wilds.has(card) { "*" } else { "" };
    let melds = |seat: Seat| {
        let placed = |(slot, card): (Slot, _)| {
            if slot.card == card { star(card) } else { format!("{}={}", star(slot.card), look.card(card)) }
        };
        let spread = |meld| join(rules.spread(&rules.as_shown(meld).unwrap_or(*meld)).into_iter().map(placed));
        joined(state.melds(seat).iter().map(spread), " | ")
    };
    let has_new_melds =
        |seat| !state.melds(seat).is_empty() && previous.is_none_or(|before| before.melds(seat) != state.melds(seat));
    match (event.kind, event.player) {
        (EventKind::End, _) => return text::table(case, state, look),
        (EventKind::Fault, _) | (EventKind::Ruling, Some(_)) => return out,
        (EventKind::Start | EventKind::Ruling, _) => {
            for seat in state.playing() {
                let (player, width) = (state.player(seat), names.width());
                let hand = match player.hand.hidden {
                    Some(0) if !player.hand.is_empty() => join(player.hand.known.iter().map(star)),
                    Some(hidden) if player.hand.known.is_empty() && hidden > 0 => counted(hidden, "hidden card"),
                    None if player.hand.known.is_empty() => "cards that are not recorded".into(),
                    _ => look.hand(player.hand),
                };
                let melded =
                    if player.melds.is_empty() { String::new() } else { format!(", and has melded {}", melds(seat)) };
                say!(out, "  {:width$} holds {hand}{melded}", names.of(seat));
            }
        }
        (_, Some(seat)) if has_new_melds(seat) => say!(out, "  melds: {}", melds(seat)),
        _ => {}
    }
    if event.kind != EventKind::Showdown {
        say!(out, "  line:  {}", if_empty(join(state.line().iter().copied().map(star)), "empty"));
    }
    out
}

/// One event of `replay`.
#[derive(Default, Serialize, JsonSchema)]
pub struct EventReport<'a> {
    event: EventKind,
    /// The game of a match, from 1.
    game: Option<usize>,
    /// From 1; 0 for the start. For a ruling, the turns before it.
    turn: Option<usize>,
    player: Option<&'a str>,
    text: String,
    /// The record's own notes.
    notes: Vec<String>,
    #[serde(rename = "move")]
    played: Option<Node<'static>>,
    /// Only if the event is one, or is a foul that stands.
    #[serde(skip_serializing_if = "Option::is_none")]
    ruling: Option<&'a RulingReport>,
    /// With --grade: each player's estimated chance of winning, by seat.
    #[serde(skip_serializing_if = "Option::is_none")]
    chances: Option<Vec<f64>>,
    /// After the event; for a fault, before it.
    state: Option<Node<'static>>,
    result: Option<ResultReport>,
    errors: &'a [Diagnostic],
}
