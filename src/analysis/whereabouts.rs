//! Traces the card that a fault is about: where it went, where it is, and where the record names it.

use super::Advice;
use crate::cards::Card;
use crate::case::Case;
use crate::engine::{Cursor, Entry, Fault, Finding, Happening, Part, Seat, Stage, Start, State, Turn};
use crate::mend::sightings;

/// A card can be written any number of times in a long game, and the latest sightings are those that matter.
const MOST_SIGHTINGS: usize = 24;

#[derive(Clone, Copy)]
pub enum Location {
    Hand(Seat),
    /// The meld at this index, or any of the player's.
    Melds(Seat, Option<usize>),
    Upcard,
    Line,
    Under,
    Stock,
}

fn card_of(fault: &Fault) -> Option<Card> {
    match *fault {
        Fault::CardNotHeld { card, played: false }
        | Fault::TooManyCopies(card)
        | Fault::NotInLine(card)
        | Fault::DrawMismatch { named: card, .. } => Some(card),
        _ => None,
    }
}

pub(super) fn parted_with(case: &Case, finding: &Finding<Fault>) -> Option<Advice> {
    let (card, turns) = (card_of(&finding.what)?, &case.document.play.games.get(finding.game?)?.turns);
    let parts = |(index, turn): &(usize, &Turn)| {
        Stage::Turn(*index) < finding.stage && [turn.discard, turn.bury].contains(&Some(card))
    };
    let (turn, played) = turns.iter().enumerate().rfind(parts)?;
    Some(Advice::PartedWith { card, turn, buried: played.discard != Some(card) })
}

pub(super) fn locations(case: &Case, finding: &Finding<Fault>) -> Option<Advice> {
    let card = card_of(&finding.what)?;
    let mut places = match &finding.before {
        // What a `now` says replaces what lay there before.
        _ if matches!(finding.stage, Stage::Incident { .. }) => {
            let Entry::Incident(Happening::Now(now)) = case.document.play.games[finding.game?].entry(finding.stage)?
            else {
                return None;
            };
            in_start(&Start::Position(Box::new(finding.before.as_ref()?.position_of(now))), card)
        }
        Some(state) => in_state(state, card),
        None => in_start(&case.document.play.games.get(finding.game?)?.start, card),
    };
    places.retain(|(_, copies)| *copies > 0);
    (!places.is_empty()).then_some(Advice::Lies { card, places })
}

fn in_state(state: &State, card: Card) -> Vec<(Location, usize)> {
    let of_seat = |seat| {
        let melds = state.melds(seat).iter().enumerate();
        let melds = melds.map(move |(index, meld)| (Location::Melds(seat, Some(index)), meld.cards.contains(card)));
        [(Location::Hand(seat), state.hand(seat).known.contains(card))].into_iter().chain(melds)
    };
    let shared = [
        (Location::Line, state.line().contains(&card)),
        (Location::Under, state.under() == Some(card)),
        (Location::Stock, state.stock().holds(card)),
    ];
    state.seats().flat_map(of_seat).chain(shared).map(|(place, is_there)| (place, is_there.into())).collect()
}

fn in_start(start: &Start, card: Card) -> Vec<(Location, usize)> {
    let copies = |cards: &[Card]| cards.iter().filter(|other| **other == card).count();
    let (hands, between, under, stock) = match start {
        Start::Unrecorded { .. } => return Vec::new(),
        Start::Deal(deal) => (&deal.hands, vec![(Location::Upcard, copies(&[deal.upcard]))], deal.under, &deal.stock),
        Start::Position(position) => {
            let melded = position.melds.iter().map(|(seat, melds)| {
                (Location::Melds(*seat, None), melds.iter().flatten().filter(|slot| slot.card == card).count())
            });
            let between = melded.chain([(Location::Line, copies(&position.line))]).collect();
            (&position.hands, between, position.under, &position.stock.top)
        }
    };
    let in_stock = stock.iter().filter(|other| **other == Some(card)).count();
    let hands = hands.iter().map(|(seat, hand)| (Location::Hand(*seat), copies(&hand.cards)));
    hands.chain(between).chain([(Location::Under, copies(under.as_slice())), (Location::Stock, in_stock)]).collect()
}

/// For `too-many-copies`: each place up to the fault where the record names the card.
pub(super) fn sightings_of(case: &Case, finding: &Finding<Fault>) -> Vec<Finding<Card>> {
    let (&Fault::TooManyCopies(card), Some(game)) = (&finding.what, finding.game) else { return Vec::new() };
    // What a `now` says replaces what was written before it.
    if matches!(finding.stage, Stage::Incident { .. }) {
        return Vec::new();
    }
    let (play, record) = (&case.document.play, &case.document.play.games[game]);
    let in_stage = |stage: Stage| {
        // `to` only points at a meld, which was seen when it was laid.
        let is_it = move |(part, named): &(Part, Card)| *named == card && !matches!(part, Part::Target(_));
        sightings(record, stage).into_iter().filter(is_it).rev().map(move |(part, _)| (stage, part))
    };
    let stages: Vec<Stage> =
        [Stage::Start].into_iter().chain(record.steps()).take_while(|stage| *stage <= finding.stage).collect();
    let mut seen: Vec<(Stage, Part)> = stages.into_iter().rev().flat_map(in_stage).take(MOST_SIGHTINGS).collect();
    seen.dedup();
    // The fault's own place is marked already.
    if seen.len() < 2 {
        return Vec::new();
    }
    // A turn need not name its player.
    let mut cursor = Cursor::new(&case.rules);
    let sighting = |(stage, part)| {
        let player = match part {
            Part::Hand(seat) | Part::MeldOf(seat, _) => Some(seat),
            _ if matches!(stage, Stage::Showdown(_)) => {
                record.entry(stage).zip(finding.before.as_ref()).and_then(|(entry, state)| entry.player(state))
            }
            _ if stage == finding.stage && stage != Stage::Start => finding.player,
            _ => cursor.run_to(play, game, stage).then(|| record.entry(stage)?.player(cursor.state()?)).flatten(),
        };
        Finding { part, ..Finding::at(card, Some(game), stage).by(player) }
    };
    seen.into_iter().rev().map(sighting).collect()
}
