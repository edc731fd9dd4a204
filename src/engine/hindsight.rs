//! What play shows, afterwards, about cards that were hidden (H1, D6).

use super::{Draw, Finding, Hand, Notes, Part, Play, Seat, Stage, Start, State, Tolerance, Turn};
use crate::cards::{Card, CardSet};

impl State {
    /// This state with all the hidden cards of a hand named, if `cards` can be just those.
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

    /// This state as it is known once the top of the stock has proved to be `card`, if it can be.
    pub(crate) fn with_top_shown(&self, card: Card) -> Option<State> {
        let mut state = self.clone();
        if self.stock_top().is_none() && self.unseen().contains(card) {
            state.stock.name_top(card);
            state.seen.insert(card);
        }
        (state.stock_top() == Some(card)).then_some(state)
    }

    /// This state without the right of T7 to restart, unless every hand is there to prove it.
    pub(crate) fn without_doubtful_restart(&self) -> State {
        State { may_restart: self.may_restart && self.all_hands_shown(), ..self.clone() }
    }

    /// The cards that a legal turn plays from among the hidden ones.
    pub(crate) fn hidden_cards_of(&self, turn: &Turn) -> CardSet {
        let effect = self.judge_turn(turn, Tolerance::KeepGoing, &mut Notes::default());
        effect.map_or(CardSet::EMPTY, |effect| effect.holding.revealed)
    }
}

/// Watches a replay for hidden hands that must have been dealt enough doubles to void the deal.
#[derive(Default)]
pub struct HiddenDoubles {
    /// By seat. Empty unless the game being watched may hide doubles.
    hands: Vec<Provenance>,
    before: Glimpse,
    /// For each such game, the stage that proves it, with the cards of which the player has shown both copies.
    pub proofs: Vec<Finding<CardSet>>,
}

/// As much of a state as tells what the next stage brings to light.
#[derive(Clone, Copy, Default)]
struct Glimpse {
    next: Seat,
    unseen: CardSet,
    top_is_hidden: bool,
}

/// Where the cards of one hand can have come from.
#[derive(Clone, Copy)]
struct Provenance {
    /// The cards that were dealt to it or drawn unseen, as far as they have been shown.
    shown: CardSet,
    /// Unseen draws that are not yet needed to explain the second copy of a card.
    spare_draws: u32,
    /// The fewest doubles that it was dealt.
    doubles: u32,
}

impl HiddenDoubles {
    /// To be called with the state after each legal stage of `play`.
    pub fn watch(&mut self, play: &Play, game: usize, stage: Stage, after: &State) {
        let record = &play.games[game];
        if stage == Stage::Start {
            self.hands.clear();
            if matches!(&record.start, Start::Deal(deal) if !deal.stands) && after.may_hide_doubles() {
                let dealt = |shown: CardSet| Provenance { shown, spare_draws: 0, doubles: shown.twice().count_ones() };
                self.hands.extend(after.seats().map(|seat| dealt(after.hand(seat).known)));
            }
        }
        // The cards that an unseen burial hides again would count twice.
        if matches!(stage, Stage::Turn(at) if record.turns[at].buries_unseen || record.turns[at].stands)
            || matches!(stage, Stage::Incident { .. })
        {
            self.hands.clear();
        }
        if self.hands.is_empty() {
            return;
        }
        let now = Glimpse { next: after.next(), unseen: after.unseen(), top_is_hidden: after.stock_top().is_none() };
        let before = std::mem::replace(&mut self.before, now);
        let mut shown = before.unseen.minus(now.unseen);
        let (seat, draw) = match stage {
            Stage::Turn(at) => (before.next, record.turns[at].draw),
            Stage::Showdown(at) => (record.showdown[at].player, None),
            Stage::Players | Stage::Game | Stage::Start | Stage::Incident { .. } | Stage::Claim => return,
        };
        let hand = &mut self.hands[seat.index()];
        match draw {
            Some(Draw::Named(card)) if before.top_is_hidden => _ = shown.remove(card),
            Some(Draw::Unnamed) if before.top_is_hidden => hand.spare_draws += 1,
            Some(_) | None => {}
        }
        hand.show(shown);
        if hand.doubles >= after.rules().redeal_doubles.into() {
            let (what, player) = (CardSet::from_mask(hand.shown.twice()), Some(seat));
            self.proofs.push(Finding { what, game: Some(game), stage, part: Part::Whole, player, before: None });
            self.hands.clear();
        }
    }
}

impl Provenance {
    /// Doubt favours the record: a second copy was drawn, as long as there is a draw left that it could have been.
    fn show(&mut self, cards: CardSet) {
        let pairs = |cards: CardSet| cards.twice().count_ones();
        let new_pairs = pairs(self.shown.plus(cards)) - pairs(self.shown);
        let drawn = new_pairs.min(self.spare_draws);
        self.shown = self.shown.plus(cards);
        self.spare_draws -= drawn;
        self.doubles += new_pairs - drawn;
    }
}
