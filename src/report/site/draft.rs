//! A turn as the site sets it out for tapping.

use crate::cards::Card;
use crate::engine::{Draw, Meld, State, Turn};
use serde::Serialize;

#[derive(Serialize)]
pub struct Draft {
    /// How many cards are taken from the line.
    take: usize,
    draws: bool,
    drawn: Vec<String>,
    bury: Vec<String>,
    /// All the player's melds afterwards.
    melds: Vec<Vec<String>>,
    discard: Vec<String>,
}

fn names(cards: impl IntoIterator<Item = Card>) -> Vec<String> {
    cards.into_iter().map(|card| card.to_string()).collect()
}

impl Draft {
    /// `None` if the hand has hidden cards, for which the solver may have had to make some up.
    pub(super) fn new(state: &State, turn: &Turn) -> Option<Draft> {
        let cards = |meld: &Meld| names(state.meld_rules().written(meld).iter().map(|slot| slot.card));
        let drawn = match turn.draw {
            Some(Draw::Named(card)) => Some(card),
            Some(Draw::Unnamed) | None => None,
        };
        state.hand(state.next()).is_shown().then(|| Draft {
            take: turn.take.as_ref().and_then(|take| state.depth(take).ok()).unwrap_or(0),
            draws: turn.draw.is_some() || turn.take.is_some(),
            drawn: names(drawn),
            bury: names(turn.bury),
            melds: state.melds_after(&turn.lay).iter().map(cards).collect(),
            discard: names(turn.discard),
        })
    }
}
