//! What play shows, afterwards, about cards that were hidden (H1).

use super::{Hand, Seat, State, Tolerance, Turn};
use crate::cards::{Card, CardSet};

impl State {
    /// This state with a hand's hidden cards revealed as `cards`. `None` if their number is wrong or any is not unseen.
    pub(crate) fn with_hand_shown(&self, seat: Seat, cards: CardSet) -> Option<State> {
        let hand = self.hand(seat);
        if hand.hidden != Some(cards.len()) || !self.unseen().holds(cards) {
            return None;
        }
        let mut state = self.clone();
        state.players[seat.index()].hand = Hand { known: hand.known.plus(cards), hidden: Some(0) };
        state.seen = state.seen.plus(cards);
        Some(state)
    }

    /// This state with the top of the stock revealed as `card`. `None` if it cannot be that card.
    pub(crate) fn with_top_shown(&self, card: Card) -> Option<State> {
        let mut state = self.clone();
        if self.stock_top().is_none() && self.unseen().contains(card) {
            state.stock.name_top(card);
            state.seen.insert(card);
        }
        (state.stock_top() == Some(card)).then_some(state)
    }

    /// This state without the right to restart (T7), unless every hand is known and so proves that right.
    pub(crate) fn without_doubtful_restart(&self) -> State {
        State { may_restart: self.may_restart && self.all_hands_shown(), ..self.clone() }
    }

    /// The cards that a legal turn plays from among the hidden ones.
    pub(crate) fn hidden_cards_of(&self, turn: &Turn) -> CardSet {
        self.effect_of(turn, Tolerance::KeepGoing).map_or(CardSet::EMPTY, |effect| effect.holding.revealed)
    }
}
