//! One player's part in the showdown (E2).

use super::entry::Effect;
use super::hand::Holding;
use super::{Fault, Hand, Notes, Part, Phase, Seats, Show, Shown, State, Tolerance};
use crate::cards::{Card, CardSet};

impl State {
    /// Notes the faults of a showdown entry, and works out its effect. Says whether play goes on.
    pub(super) fn judge_show(&self, show: &Show, tolerance: Tolerance, effect: &mut Effect, notes: &mut Notes) -> bool {
        match (self.phase, self.phase.obstacle()) {
            (Phase::StockOut, _) => self.check_still_playing(show.player, Part::Whole, notes),
            (Phase::WentOut(_) | Phase::LeftAlone(_), Some(over)) => notes.dead_end(Part::Whole, over),
            _ => notes.dead_end(Part::Whole, Fault::ShowdownTooEarly),
        }
        if notes.stuck {
            return false;
        }
        effect.layout = self.lay_out(show.player, &show.lay, &mut effect.holding, notes);
        // After a faulty lay, what should be left is unknown.
        if notes.faults.is_empty()
            && let Some(left) = &show.left
        {
            reveal(left, &mut effect.holding, notes);
        }
        tolerance.goes_on(notes)
    }

    pub(super) fn end_show(&mut self, show: &Show, effect: &mut Effect) {
        self.put_down(effect);
        if let Some(left) = &show.left {
            // Forget these cards first, so that any already known are not counted twice.
            self.memory.plays(show.player, left.cards.iter().copied().collect());
            self.memory.gains(show.player, left.cards.iter().copied(), Seats::EVERYONE);
        }
    }
}

/// Checks the cards shown as left over against the hand, and learns its hidden cards from them.
fn reveal(left: &Shown, holding: &mut Holding, notes: &mut Notes) {
    let hand = holding.hand;
    let mut not_shown = hand.known;
    let mut not_held: Vec<Card> = left.cards.iter().copied().filter(|card| !not_shown.remove(*card)).collect();
    // Known cards may be among those that `left` hides.
    let still_hidden = left.hidden.checked_sub(not_shown.len());
    if still_hidden.is_none() || hand.size().is_some_and(|size| size != left.size()) {
        if !hand.is_shown() {
            not_held.clear();
        }
        return notes
            .fault(Part::Left, Fault::HandMismatch { not_held, not_shown, shown: left.size(), held: hand.size() });
    }
    not_held.iter().for_each(|&card| holding.name_hidden(card, Part::Left, notes));
    holding.hand = Hand { known: hand.known.plus(not_held.into_iter().collect::<CardSet>()), hidden: still_hidden };
}
