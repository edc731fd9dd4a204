//! A game told step by step, for `replay`.

use super::verdict::{GameReport, ResultReport};
use super::words::{Look, Names, counted, rules_text, say};
use super::{Diagnostic, Report, text};
use crate::case::{Case, Hearing};
use crate::engine::{Phase, Seat, Stage, Start, State, Tolerance, replay};
use crate::record::{Key, Node, escape_controls, position_node, turn_node};
use schemars::JsonSchema;
use serde::Serialize;

#[derive(Clone, Copy, PartialEq, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum EventKind {
    Start,
    Turn,
    Showdown,
    Fault,
    End,
    /// A match's scoreboard.
    Match,
}

pub(super) struct Event {
    pub kind: EventKind,
    /// The index among the games that were judged.
    pub game: usize,
    pub stage: Stage,
    pub player: Option<Seat>,
    pub text: String,
    pub notes: Vec<String>,
    /// After the event; for a fault, before it.
    pub state: Option<State>,
}

impl Event {
    pub fn turn(&self) -> Option<usize> {
        match self.stage {
            Stage::Start if self.kind == EventKind::Start => Some(0),
            Stage::Turn(index) => Some(index + 1),
            _ => None,
        }
    }
}

/// The record's own remarks on a stage.
fn notes(tree: &Node, case: &Case, game: usize, stage: Stage) -> Vec<String> {
    let under = |node: &'_ Node, key: Key| node.get(key.name()).cloned();
    let in_match = case.game_number(Some(game)).and_then(|number| tree.get(Key::Games.name())?.item(number - 1));
    let recorded = in_match.unwrap_or(tree);
    let entry = |key: Key, index| recorded.get(key.name())?.item(index);
    let note = |node: Option<&Node>| {
        Some(node?.get("note")?)
            .map(|note| if let Node::Text(text) = note { text.trim_end().to_owned() } else { note.to_flow() })
    };
    let found = match stage {
        Stage::Start => vec![
            note(Some(tree).filter(|_| game == 0)),
            note(in_match),
            note(under(recorded, Key::Deal).or(under(recorded, Key::State)).as_ref()),
        ],
        Stage::Turn(index) => vec![note(entry(Key::Turns, index).or(entry(Key::Move, index)))],
        Stage::Showdown(index) => vec![note(entry(Key::Showdown, index))],
        Stage::Claim => vec![note(entry(Key::Result, 0))],
        Stage::Players | Stage::Game => Vec::new(),
    };
    found.into_iter().flatten().collect()
}

fn opening(case: &Case, game: usize, state: &State, look: Look) -> String {
    let names = Names(&case.document.players);
    let dealer = case.judgement.games.get(game).and_then(|end| end.dealer);
    let mut text = match (&case.document.play.games[game].start, dealer) {
        (Start::Deal(deal), Some(dealer)) => {
            format!("{} deals, and turns up {}.", names.of(dealer), look.card(deal.upcard))
        }
        _ => "The game is taken up from this position.".into(),
    };
    let wilds = state.meld_rules().wilds.suited();
    match state.under() {
        Some(under) if wilds.is_empty() => {
            text += &format!(" The under card is {}, so only jokers are wild.", look.card(under))
        }
        Some(under) => {
            text += &format!(
                " The under card is {}, so {} and jokers are wild.",
                look.card(under),
                look.cards(wilds.iter())
            )
        }
        None => {}
    }
    text + &state.to_move().map_or(String::new(), |seat| format!(" {} is first to play.", names.of(seat)))
}

fn commentary(case: &Case, game: usize, stage: Stage, before: &State, after: &State, look: Look) -> (Seat, String) {
    let (names, recorded) = (Names(&case.document.players), &case.document.play.games[game]);
    if let Stage::Showdown(index) = stage {
        let show = &recorded.showdown[index];
        let mut verbs = look.lay(before, show.player, &show.lay, "s");
        let hand = after.player(show.player).hand;
        verbs.push(format!("is left with {}", if hand.is_empty() { "nothing".into() } else { look.hand(hand) }));
        return (show.player, format!("{} {}.", names.of(show.player), super::words::listed(&verbs, "and")));
    }
    let (seat, Stage::Turn(index)) = (before.next(), stage) else { return (before.next(), String::new()) };
    let remark = match (after.phase(), after.player(seat).hand.size()) {
        (Phase::WentOut(_), _) => " That was their last card!".into(),
        (Phase::StockOut, _) => " Nothing is left to draw.".into(),
        (_, Some(left @ 1..=2)) if before.player(seat).hand.size() != Some(left) => {
            format!(" Only {} left in hand.", counted(left, "card"))
        }
        _ if before.player(seat).melds.is_empty() && !after.player(seat).melds.is_empty() => {
            " That opens their table.".into()
        }
        _ => String::new(),
    };
    (seat, format!("{} {}.{remark}", names.of(seat), look.turn(before, &recorded.turns[index], "s")))
}

/// Everything that happens in a case, up to its end or its fault.
pub(super) fn events(case: &Case, look: Look) -> Vec<Event> {
    let (names, tree) = (Names(&case.document.players), Node::from_source(&case.source).unwrap_or(Node::bare("null")));
    let event = |kind, game, stage, player, text, state| Event {
        kind,
        game,
        stage,
        player,
        text,
        notes: notes(&tree, case, game, stage),
        state,
    };
    let ending = |last: &Event| {
        let text = names.result(&case.judgement.games[last.game].result) + ".";
        event(EventKind::End, last.game, Stage::Claim, None, text, last.state.clone())
    };
    let mut events: Vec<Event> = Vec::new();
    replay(&case.rules, &case.document.play, Tolerance::Strict, |game, stage, state| {
        let next = match events.last().and_then(|last| last.state.as_ref()).filter(|_| stage != Stage::Start) {
            Some(before) => {
                let (player, text) = commentary(case, game, stage, before, state, look);
                event(
                    if matches!(stage, Stage::Turn(_)) { EventKind::Turn } else { EventKind::Showdown },
                    game,
                    stage,
                    Some(player),
                    text,
                    Some(state.clone()),
                )
            }
            None => {
                events.extend(events.last().map(ending));
                event(EventKind::Start, game, stage, None, opening(case, game, state, look), Some(state.clone()))
            }
        };
        events.push(next);
    });
    let fault = case.judgement.faults.first();
    let cut_short =
        |last: &&Event| fault.is_some_and(|fault| fault.game == Some(last.game) && fault.stage != Stage::Claim);
    events.extend(events.last().filter(|last| !cut_short(last)).map(ending));
    if let Some(fault) = fault {
        let game = fault.game.or(events.last().map(|last| last.game)).unwrap_or(0);
        let state = events.last().filter(|last| last.game == game).and_then(|last| last.state.clone());
        let tried = case.turn_of(fault).zip(state.as_ref()).zip(fault.player).map(|((turn, state), seat)| {
            format!("{} tries to {}. That is illegal.", names.of(seat), look.turn(state, turn, ""))
        });
        let mut last = event(
            EventKind::Fault,
            game,
            fault.stage,
            fault.player,
            tried.unwrap_or("The record breaks a rule here.".into()),
            state,
        );
        last.notes.retain(|_| fault.stage != Stage::Claim);
        events.push(last);
    }
    events
}

/// The events from turn `from` on, counting turns through all the games. The last is always told.
fn told_from(events: Vec<Event>, from: usize) -> Vec<Event> {
    let (mut turns, total) = (0, events.len());
    let reached = |(index, event): &(usize, Event)| {
        turns += usize::from(event.kind == EventKind::Turn);
        turns >= from || index + 1 == total
    };
    events.into_iter().enumerate().filter(reached).map(|(_, event)| event).collect()
}

pub fn text(case: &Case, report: &Report, hearing: &Hearing, from: usize, look: Look) -> String {
    let (names, mut out) = (Names(&case.document.players), String::new());
    let seated: Vec<_> = Seat::all(names.0.len()).map(|seat| names.of(seat)).collect();
    say!(
        out,
        "{}: {}, under the {}. Wild cards are marked *.",
        look.bold(text::label(report, false)),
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
            out += &changes(names, &event, previous.as_ref(), state, look);
        }
        previous = event.state;
    }
    if let Some(standing) = case.judgement.standing.as_ref().filter(|_| case.is_legal()) {
        say!(out, "\n{}.", look.bold(names.standing(standing)));
    }
    let diagnostics = text::diagnostics(report, hearing, true, look);
    if diagnostics.is_empty() { out } else { format!("{out}\n{}\n", diagnostics.trim_end()) }
}

/// What an event leaves on the table that is worth showing.
fn changes(names: Names, event: &Event, previous: Option<&State>, state: &State, look: Look) -> String {
    let (rules, mut out) = (state.meld_rules(), String::new());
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
        (EventKind::End, _) => return text::table(names, state, look),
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
    played: Option<Node>,
    /// After the event; for a fault, before it.
    #[schemars(with = "Option<Object>")]
    state: Option<Node>,
    result: Option<ResultReport<'a>>,
    errors: &'a [Diagnostic],
}

pub fn event_reports<'a>(case: &'a Case, report: &'a Report, from: usize) -> Vec<EventReport<'a>> {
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
    if let Some(standing) = case.judgement.standing.as_ref().filter(|_| case.is_legal()) {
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
