//! A state as `drawTable` in table.js takes it.

use crate::cards::Card;
use crate::engine::{Meld, Seat, State};
use schemars::JsonSchema;
use serde::Serialize;
use std::ops::Not;

#[derive(Serialize, JsonSchema)]
pub struct TableData {
    next: Option<usize>,
    seats: Vec<SeatData>,
    /// The oldest first.
    line: Vec<Face>,
    stock: Option<u32>,
    under: Option<Face>,
}

#[derive(Serialize, JsonSchema)]
struct SeatData {
    hand: Vec<Face>,
    hidden: Option<u32>,
    melds: Vec<MeldData>,
    /// A state does not say how a player left, so only a replay's steps have `forfeited`.
    #[serde(skip_serializing_if = "Option::is_none")]
    left: Option<Left>,
}

#[derive(PartialEq, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub(super) enum Left {
    Resigned,
    Forfeited,
}

#[derive(Serialize, JsonSchema)]
struct MeldData {
    cards: Vec<Face>,
    opener: bool,
}

#[derive(Serialize, JsonSchema)]
struct Face {
    card: String,
    #[serde(skip_serializing_if = "Not::not")]
    wild: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    stands_for: Option<String>,
}

/// A meld's cards in order, each with what it stands for. Once play is over, that is the reading which scores.
pub(super) fn laid_out(state: &State, meld: &Meld) -> impl Iterator<Item = (Card, Option<Card>)> + use<> {
    let rules = state.meld_rules();
    let shown = if state.to_move().is_some() { rules.as_shown(meld).unwrap_or(*meld) } else { *meld };
    rules.spread(&shown).into_iter().map(|(slot, card)| (slot.card, (slot.card != card).then_some(card)))
}

/// Everything that lies on the table.
pub fn table_data(state: &State) -> TableData {
    let face = |(card, stands_for): (Card, Option<Card>)| Face {
        card: card.to_string(),
        wild: state.meld_rules().is_wild(card),
        stands_for: stands_for.map(|card| card.to_string()),
    };
    let meld = |meld: &Meld| MeldData { cards: laid_out(state, meld).map(face).collect(), opener: meld.is_opener() };
    let seat = |seat| SeatData {
        hand: state.hand(seat).known.iter().map(|card| face((card, None))).collect(),
        hidden: state.hand(seat).hidden,
        melds: state.melds(seat).iter().map(meld).collect(),
        left: state.playing().all(|playing| playing != seat).then_some(Left::Resigned),
    };
    TableData {
        next: state.to_move().map(Seat::index),
        seats: state.seats().map(seat).collect(),
        line: state.line().iter().map(|card| face((*card, None))).collect(),
        stock: state.stock_count(),
        under: state.under().map(|card| Face { card: card.to_string(), wild: false, stands_for: None }),
    }
}
