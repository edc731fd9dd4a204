//! The report of `state --unseen`.

use super::words::{Look, card_names, counted, say};
use crate::cards::CardSet;
use crate::case::Case;
use crate::engine::State;
use crate::record::escape_controls;
use schemars::JsonSchema;
use serde::Serialize;

/// The cards that a player has not seen.
#[derive(Serialize, JsonSchema)]
pub struct UnseenReport {
    id: Option<String>,
    /// Null without --as: the cards are then those that the record does not show.
    player: Option<String>,
    /// Every card that may be in another hand or in the stock, once for each copy.
    unseen: Vec<String>,
    #[serde(skip)]
    cards: CardSet,
}

impl UnseenReport {
    pub fn new(case: &Case, state: &State) -> UnseenReport {
        UnseenReport {
            id: case.document.id.clone(),
            player: case.viewer.map(|seat| case.document.players[seat.index()].clone()),
            unseen: card_names(state.unseen()),
            cards: state.unseen(),
        }
    }

    pub fn to_text(&self, look: Look) -> String {
        let (mut out, count) = (String::new(), counted(self.cards.len(), "card"));
        match &self.player {
            Some(name) => say!(out, "{} has not seen {count}.", escape_controls(name)),
            None => say!(out, "The record leaves {count} hidden."),
        }
        for suit in self.cards.iter().collect::<Vec<_>>().chunk_by(|a, b| a.suit() == b.suit()) {
            say!(out, "  {}", look.cards(suit.iter().copied()));
        }
        out
    }
}
