//! For the player of an illegal turn, what they could have played. For its writer, where else a card is written.

use super::diagnostic::placed;
use super::mend::part_name;
use super::words::{Look, Names};
use crate::cards::Card;
use crate::case::Case;
use crate::engine::{Fault, Finding, Part, Stage, Turn};
use crate::mend::{sightings, stages};
use crate::rules::Code;
use crate::solver::Solver;

/// A card can be written any number of times in a long game, and the latest sightings are those that matter.
const MOST_SIGHTINGS: usize = 24;

/// The legal turn nearest to the one that a finding is about, and a sentence that offers it.
pub(super) fn instead(case: &Case, finding: &Finding<Fault>, steps: u64) -> Option<(Turn, String)> {
    let (state, tried) = (finding.before.as_deref()?, case.turn_of(finding)?);
    // In a view, nothing need be wrong with a turn that was refused for cards out of sight.
    let bare_draw = Turn { player: tried.player, ..Turn::drawing() };
    let tried = if case.has_ruling() { &bare_draw } else { tried };
    // Once a faulty turn has been let stand, a player's melds may be such as no legal turn can follow from.
    let is_sound = state.melds(state.next()).iter().all(|meld| meld.is_valid());
    let turn = Solver::new(if is_sound { steps } else { 0 }).nearest(state, tried)?;
    // A hidden card has to be named for a turn to be whole, but that is no advice.
    let hidden = state.hidden_cards_of(&turn);
    let told =
        |card: Option<Card>, tried: Option<Card>| card.filter(|card| Some(*card) == tried || !hidden.contains(*card));
    let told = Turn { bury: told(turn.bury, tried.bury), discard: told(turn.discard, tried.discard), ..turn.clone() };
    let first = if told.bury == turn.bury { "" } else { "bury a card they hold, then " };
    let last = if told.discard == turn.discard { "" } else { ", then discard a card they hold" };
    // Nor does a player who has not drawn know the top of the stock.
    let view = if tried.draw.is_none() { &state.in_sight_of(state.next()) } else { state };
    let (who, words) = (Names(&case.document.players).of(state.next()), Look::default().turn(view, &told, ""));
    Some((turn, format!("{who} could {first}{words}{last}")))
}

/// For `too-many-copies`: each place up to the fault where the record names the card. Text gives its line and column,
/// and JSON its path, which is the same in any layout.
pub(super) fn sightings_of(case: &Case, finding: &Finding<Fault>, for_text: bool) -> Vec<String> {
    let (Fault::TooManyCopies(card), Some(game)) = (&finding.what, finding.game) else { return Vec::new() };
    let (record, names) = (&case.document.play.games[game], Names(&case.document.players));
    let in_stage = |stage: Stage| {
        // `to` only points at a meld, which was seen when it was laid.
        let is_it = |(part, named): &(Part, Card)| named == card && !matches!(part, Part::Target(_));
        sightings(record, stage).into_iter().filter(is_it).rev().map(move |(part, _)| (stage, part))
    };
    let mut seen: Vec<(Stage, Part)> =
        stages(record).rev().filter(|stage| *stage <= finding.stage).flat_map(in_stage).take(MOST_SIGHTINGS).collect();
    seen.dedup();
    // Turns that name nobody went round the table.
    let seat_at = |at: usize| {
        let now = if let Stage::Turn(now) = finding.stage { now } else { record.turns.len() };
        let (state, players) = (finding.before.as_deref()?, names.0.len());
        state.seats().nth((state.next().index() + players - (now - at) % players) % players)
    };
    let note = |(stage, part): (Stage, Part)| {
        let place = placed(case, &Finding { stage, part, ..finding.clone() }, Code::TooManyCopies, None, String::new());
        let player = match (stage, part) {
            (_, Part::Hand(seat) | Part::MeldOf(seat, _)) => Some(seat),
            (Stage::Showdown(at), _) => Some(record.showdown[at].player),
            (Stage::Turn(at), _) => record.turns[at].player.or_else(|| seat_at(at)),
            _ => None,
        };
        let whose = player.map_or("the".into(), |seat| format!("{}'s", names.of(seat)));
        let turn = stage.turn_number().map_or(String::new(), |turn| format!(" at turn {turn}"));
        let line = match place.line.zip(place.column) {
            _ if place.detail.in_proposal => String::new(),
            Some((line, column)) if for_text => format!(" (line {line}, column {column})"),
            _ => format!(" ({})", place.path.unwrap_or_default()),
        };
        format!("{card} is written{turn} in {}{line}", part_name(&whose, stage, part))
    };
    // The fault's own place is marked already.
    if seen.len() < 2 { Vec::new() } else { seen.into_iter().rev().map(note).collect() }
}
