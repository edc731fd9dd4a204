//! What happens in a game, step by step, in a commentator's words.

use super::words::{Look, Names, counted};
use crate::case::Case;
use crate::engine::{Phase, Seat, Stage, Start, State, Tolerance, replay};
use crate::record::{Key, Listed, Node};
use schemars::JsonSchema;
use serde::Serialize;

const UNRECORDED: &str = "Nobody wrote this game down, and its result is taken on trust.";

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

#[derive(Clone)]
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
            stage => stage.turn_number(),
        }
    }
}

/// The record's own remarks on a stage, and those of its review.
fn notes(case: &Case, steps: &(Vec<Listed>, Vec<Listed>), game: usize, stage: Stage) -> Vec<String> {
    let tree = &case.tree;
    let in_match = case.game_number(Some(game)).and_then(|number| tree.get(Key::Games)?.items().get(number - 1));
    let recorded = in_match.unwrap_or(tree);
    let note = |node: Option<&Node>| {
        Some(node?.under("note").filter(|note| !note.is_nothing())?.as_key().trim_end().to_owned())
    };
    let of_step = |step: Option<&Listed>| {
        vec![note(step.map(|step| step.item)), note(step.and_then(Listed::named).map(|entry| &entry.value))]
    };
    let found = match stage {
        Stage::Start => vec![
            note((game == 0).then_some(tree)),
            note(in_match),
            note(recorded.get(Key::Deal).or(recorded.get(Key::State))),
        ],
        Stage::Turn(_) | Stage::Incident { .. } => {
            of_step(case.document.play.games[game].entry_of(stage).and_then(|at| steps.0.get(at)))
        }
        Stage::Showdown(index) => of_step(steps.1.get(index)),
        Stage::Claim => vec![note(recorded.get(Key::Result))],
        Stage::Players | Stage::Game => Vec::new(),
    };
    let missed = case.review.at(game, stage).iter();
    let missed = missed.map(|chance| super::review::sentence(Names(&case.document.players), chance, Look::default()));
    found.into_iter().flatten().chain(missed).collect()
}

pub(super) fn opening(case: &Case, game: usize, state: &State, look: Look) -> String {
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

pub(super) fn commentary(
    case: &Case,
    game: usize,
    stage: Stage,
    before: &State,
    after: &State,
    look: Look,
) -> (Seat, String) {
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
    let mut events = Vec::new();
    each_event(case, look, |event| events.push(event.clone()));
    events
}

/// The same one at a time, so that a long game's states are never all in memory.
pub(super) fn each_event(case: &Case, look: Look, mut tell: impl FnMut(&Event)) {
    let names = Names(&case.document.players);
    let games = (0..case.document.play.games.len()).map(|game| case.game_node(game));
    let steps: Vec<_> = games.map(|game| (game.turns(), game.showdown())).collect();
    let event = |kind, game, stage, player, text, state| Event {
        kind,
        game,
        stage,
        player,
        text,
        notes: steps.get(game).map(|steps| notes(case, steps, game, stage)).unwrap_or_default(),
        state,
    };
    let ending = |game: usize, state| {
        event(EventKind::End, game, Stage::Claim, None, names.result(&case.judgement.games[game].result) + ".", state)
    };
    // The replay passes over a game that is only its result, so those after the `last` event are told here.
    let hearsay = |last: Option<&Event>, before: usize| {
        let games = last.map_or(0, |last| last.game + 1)..before;
        let start = |game| event(EventKind::Start, game, Stage::Start, None, UNRECORDED.into(), None);
        games.flat_map(move |game| [start(game), ending(game, None)])
    };
    let mut last: Option<Event> = None;
    replay(&case.rules, &case.document.play, Tolerance::Strict, |game, stage, state| {
        let next = match last.as_ref().and_then(|last| last.state.as_ref()).filter(|_| stage != Stage::Start) {
            Some(before) => {
                let (player, text) = commentary(case, game, stage, before, state, look);
                let kind = if matches!(stage, Stage::Turn(_)) { EventKind::Turn } else { EventKind::Showdown };
                event(kind, game, stage, Some(player), text, Some(state.clone()))
            }
            None => {
                if let Some(last) = &last {
                    tell(&ending(last.game, last.state.clone()));
                }
                hearsay(last.as_ref(), game).for_each(|event| tell(&event));
                event(EventKind::Start, game, stage, None, opening(case, game, state, look), Some(state.clone()))
            }
        };
        tell(last.insert(next));
    });
    let fault = case.judgement.faults.first();
    if let Some(last) = &last
        && fault.is_none_or(|fault| fault.game != Some(last.game) || fault.stage == Stage::Claim)
    {
        tell(&ending(last.game, last.state.clone()));
    }
    hearsay(last.as_ref(), case.judgement.games.len()).for_each(|event| tell(&event));
    if let Some(fault) = fault {
        let game = fault.game.unwrap_or(case.judgement.games.len().saturating_sub(1));
        let state = last.filter(|last| last.game == game).and_then(|last| last.state);
        let tried = case.turn_of(fault).zip(state.as_ref()).zip(fault.player).map(|((turn, state), seat)| {
            format!("{} tries to {}. That is illegal.", names.of(seat), look.turn(state, turn, ""))
        });
        let text = tried.unwrap_or("The record breaks a rule here.".into());
        let mut broken = event(EventKind::Fault, game, fault.stage, fault.player, text, state);
        // The game's end has told them already.
        if fault.stage == Stage::Claim {
            broken.notes.clear();
        }
        tell(&broken);
    }
}
