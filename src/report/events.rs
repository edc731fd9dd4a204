//! What happens in a game, step by step, in a commentator's words.

use super::grade::after_turn;
use super::rulings::turns_to;
use super::words::{Look, Names, counted, listed};
use crate::analysis::Review;
use crate::case::Case;
use crate::engine::{Cursor, Entry, Fault, Finding, Happening, Leaving, Phase, Seat, Stage, Start, State};
use crate::record::{Key, ListedStep, Node};
use schemars::JsonSchema;
use serde::Serialize;

const UNRECORDED: &str = "Nobody wrote this game down, and its result is taken on trust.";

#[derive(Clone, Copy, Default, PartialEq, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum EventKind {
    Start,
    Turn,
    /// What the table decided between turns.
    Ruling,
    Showdown,
    Fault,
    End,
    /// A match's scoreboard.
    #[default]
    Match,
}

#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Narration {
    Text(String),
    /// What the event's player did, as a sentence without their name. A name may be far longer than the sentence.
    Did(String),
}

pub struct Event {
    pub kind: EventKind,
    /// The index among the games that were judged.
    pub game: usize,
    pub stage: Stage,
    pub player: Option<Seat>,
    pub told: Narration,
    pub notes: Vec<String>,
    /// After the event; for a fault, before it.
    pub state: Option<State>,
}

impl Narration {
    pub(super) fn by(&self, player: Option<Seat>, names: Names) -> String {
        match (self, player) {
            (Narration::Did(did), Some(seat)) => format!("{} {did}", names.of(seat)),
            (Narration::Text(text) | Narration::Did(text), _) => text.clone(),
        }
    }
}

impl Event {
    pub fn text(&self, names: Names) -> String {
        self.told.by(self.player, names)
    }

    pub fn turn(&self) -> Option<usize> {
        match self.kind {
            EventKind::Start | EventKind::Ruling => Some(turns_to(self.stage)),
            _ => self.stage.turn_number(),
        }
    }
}

/// The record's own notes on a stage. `written` is its game's lists of turns and of the showdown.
fn notes(case: &Case, written: &[Vec<ListedStep>; 2], game: usize, stage: Stage) -> Vec<String> {
    let (tree, recorded) = (&case.tree, case.game_node(game));
    let note = |node: Option<&Node>| {
        Some(node?.under("note").filter(|note| !note.is_nothing())?.as_key().trim_end().to_owned())
    };
    let of_step = |step: Option<&ListedStep>| {
        vec![note(step.map(|step| step.item)), note(step.and_then(ListedStep::named).map(|entry| &entry.value))]
    };
    let found = match stage {
        Stage::Start => vec![
            note((game == 0).then_some(tree)),
            note(case.game_number(Some(game)).map(|_| recorded)),
            note(recorded.get(Key::Deal).or(recorded.get(Key::State))),
        ],
        Stage::Turn(_) | Stage::Incident { .. } => {
            of_step(case.document.play.games[game].entry_of(stage).and_then(|at| written[0].get(at)))
        }
        Stage::Showdown(index) => of_step(written[1].get(index)),
        Stage::Claim => vec![note(recorded.get(Key::Result))],
        Stage::Players | Stage::Game => Vec::new(),
    };
    found.into_iter().flatten().collect()
}

/// The sentence that says why the table had to let a stage stand, or nothing.
fn foul(case: &Case, game: usize, stage: Stage) -> String {
    let rulings = &case.judgement.rulings;
    let Ok(at) = rulings.binary_search_by_key(&(Some(game), stage), |ruling| (ruling.game, ruling.stage)) else {
        return String::new();
    };
    format!(" That is a foul, and the table lets it stand: {}.", super::message::of_foul(case, &rulings[at]))
}

pub fn opening(case: &Case, game: usize, state: &State, look: Look) -> String {
    let names = case.names();
    let dealer = case.judgement.games.get(game).and_then(|end| end.dealer);
    let mut text = match (&case.document.play.games[game].start, dealer) {
        (Start::Deal(deal), Some(dealer)) => {
            format!("{} deals, and turns up {}.", names.of(dealer), look.card(deal.upcard))
        }
        _ => "The game is taken up from this position.".into(),
    };
    if let Some(under) = state.under() {
        let wilds = state.meld_rules().wilds.suited();
        let wilds = if wilds.is_empty() { "only".into() } else { look.cards(wilds.iter()) + " and" };
        text += &format!(" The under card is {}, so {wilds} jokers are wild.", look.card(under));
    }
    text += &foul(case, game, Stage::Start);
    text + &state.to_move().map_or(String::new(), |seat| format!(" {} is first to play.", names.of(seat)))
}

/// One legal step in words, with its player.
pub(super) fn step(
    case: &Case,
    game: usize,
    stage: Stage,
    before: &State,
    after: &State,
    look: Look,
) -> Option<(Option<Seat>, Narration)> {
    let (names, entry) = (case.names(), case.document.play.games[game].entry(stage)?);
    let player = entry.player(before);
    let next = after.to_move().map_or(String::new(), |seat| format!(" {} is next.", names.of(seat)));
    let told = match entry {
        Entry::Turn(turn) => {
            let (had, has) = (before.player(player?), after.player(player?));
            let remark = match (after.phase(), has.hand.size()) {
                (Phase::WentOut(_), _) => " That was their last card!".into(),
                (Phase::StockOut, _) => " Nothing is left to draw.".into(),
                (_, Some(left @ 1..=2)) if had.hand.size() != Some(left) => {
                    format!(" Only {} left in hand.", counted(left, "card"))
                }
                _ if had.melds.is_empty() && !has.melds.is_empty() => " That opens their table.".into(),
                _ => String::new(),
            };
            let foul = if turn.stands { foul(case, game, stage) } else { String::new() };
            Narration::Did(format!("{}.{foul}{remark}", look.turn(before, turn, "s")))
        }
        Entry::Show(show) => {
            let (mut verbs, hand) = (look.lay(before, show.player, &show.lay, "s"), after.hand(show.player));
            verbs.push(format!("is left with {}", if hand.is_empty() { "nothing".into() } else { look.hand(hand) }));
            Narration::Did(listed(verbs, "and") + ".")
        }
        Entry::Incident(Happening::Now(now)) if now.moves_cards() => Narration::Text(match after.phase() {
            Phase::WentOut(seat) => {
                format!("The last turns were not written down, and {} has no cards left.", names.of(seat))
            }
            Phase::StockOut => "The last turns were not written down, and nothing is left to draw.".into(),
            _ => format!("Play goes on from the table as it lies now.{next}"),
        }),
        Entry::Incident(Happening::Now(_)) => Narration::Text(format!("No card moves.{next}")),
        Entry::Incident(Happening::Leaves { how, .. }) => {
            Narration::Did(if *how == Leaving::Resigns { "resigns." } else { "forfeits the game." }.into())
        }
        Entry::Incident(Happening::Penalty { points, .. }) => {
            Narration::Did(format!("is penalised {}.", counted(*points, "point")))
        }
    };
    Some((player, told))
}

fn attempt(case: &Case, fault: &Finding<Fault>, look: Look) -> Narration {
    match case.turn_of(fault).zip(fault.before.as_ref()).filter(|_| fault.player.is_some()) {
        Some((turn, state)) => Narration::Did(format!("tries to {}. That is illegal.", look.turn(state, turn, ""))),
        None => Narration::Text("The record breaks a rule here.".into()),
    }
}

/// Everything that happens in a case, up to its end or its fault. A long game's states are never all in memory.
/// What the `review` found is among the notes.
pub fn events<'c>(case: &'c Case, review: Option<&'c Review>, look: Look) -> impl Iterator<Item = Event> + 'c {
    let (play, names, fault) = (&case.document.play, case.names(), case.judgement.faults.first());
    let games = (0..play.games.len()).map(|game| case.game_node(game));
    let written: Vec<_> = games.map(|game| [game.turns(), game.showdown()]).collect();
    let event = move |kind, game: usize, stage, (player, told), state| {
        let mut notes = written.get(game).map(|written| notes(case, written, game, stage)).unwrap_or_default();
        let missed = review.iter().flat_map(|review| review.at(game, stage));
        notes.extend(missed.map(|chance| super::review::sentence(names, chance, Look::default())));
        if let (Some(Review { grades: Some(grades), .. }), EventKind::Start | EventKind::Turn) = (review, kind) {
            notes.extend(after_turn(grades, game, turns_to(stage), names));
        }
        // A claim's notes were already given with the game's end.
        notes.retain(|_| (kind, stage) != (EventKind::Fault, Stage::Claim));
        Event { kind, game, stage, player, told, notes, state }
    };
    // `last` is the state after the last event, while its game lasts.
    let (mut cursor, mut last, mut is_over) = (Cursor::new(&case.rules), None::<State>, false);
    let next = move || {
        if is_over {
            return None;
        }
        let (reached, mut told) = (cursor.step(play), Vec::new());
        let is_fault = reached.is_some() && reached == fault.map(|fault| (fault.game, fault.stage));
        let ending = |game: usize, state| {
            let text = Narration::Text(names.result(case.judgement.games.get(game)?) + ".");
            Some(event(EventKind::End, game, Stage::Claim, (None, text), state))
        };
        match (reached, cursor.state()) {
            (Some((Some(_), Stage::Game)), _) => last = None,
            (Some((Some(game), Stage::Claim)), _) => told.extend(ending(game, last.clone())),
            _ if is_fault => {}
            (Some((Some(game), Stage::Start)), None) => {
                let text = Narration::Text(UNRECORDED.into());
                told.push(event(EventKind::Start, game, Stage::Start, (None, text), None));
                told.extend(ending(game, None));
            }
            (Some((Some(game), stage)), Some(state)) => {
                let kind = match stage {
                    Stage::Turn(_) => EventKind::Turn,
                    Stage::Incident { .. } => EventKind::Ruling,
                    Stage::Showdown(_) => EventKind::Showdown,
                    _ => EventKind::Start,
                };
                let words =
                    last.replace(state.clone()).and_then(|before| step(case, game, stage, &before, state, look));
                let words = words.unwrap_or_else(|| (None, Narration::Text(opening(case, game, state, look))));
                told.push(event(kind, game, stage, words, last.clone()));
            }
            _ => {}
        }
        is_over = is_fault || reached.is_none();
        if let Some(fault) = fault.filter(|_| is_over) {
            let game = fault.game.unwrap_or(case.judgement.games.len().saturating_sub(1));
            let words = (fault.player, attempt(case, fault, look));
            told.push(event(EventKind::Fault, game, fault.stage, words, last.take()));
        }
        Some(told)
    };
    std::iter::from_fn(next).flatten()
}
