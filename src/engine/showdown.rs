//! One player's part in the showdown (E2).

use super::hand::Holding;
use super::lay::Layout;
use super::{Fault, Hand, Notes, Part, Phase, Show, Shown, State, Tolerance};
use crate::cards::{CardList, CardSet};

impl State {
    /// Judges a showdown entry, and carries it out if it stands. `notes` must be fresh.
    pub fn show(&mut self, show: &Show, tolerance: Tolerance, notes: &mut Notes) {
        match self.phase {
            Phase::StockOut => {}
            Phase::WentOut(seat) => return notes.dead_end(Part::Whole, Fault::GameOver { went_out: Some(seat) }),
            Phase::Playing | Phase::Void { .. } => return notes.dead_end(Part::Whole, Fault::ShowdownTooEarly),
        }
        let mut holding = Holding::new(self.player(show.player).hand, self.seen, self.rules.pack);
        let mut layout = Layout::new(std::mem::take(&mut self.spare_melds));
        self.lay_out(show.player, &show.lay, &mut layout, &mut holding, notes);
        // After a faulty lay, what should be left is unknown.
        if let Some(left) = show.left.as_ref().filter(|_| notes.faults.is_empty()) {
            reveal(left, &mut holding, notes);
        }
        if tolerance.lets_stand(notes) {
            self.players[show.player.index()].hand = holding.hand;
            self.seen = holding.seen;
            self.put_down(show.player, layout);
        } else {
            self.spare_melds = layout.melds;
        }
    }
}

/// Checks the cards shown as left over against the hand, and learns its hidden cards from them.
fn reveal(left: &Shown, holding: &mut Holding, notes: &mut Notes) {
    let hand = holding.hand;
    let mut not_shown = hand.known;
    let mut not_held: CardList = left.cards.iter().copied().filter(|card| !not_shown.remove(*card)).collect();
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
