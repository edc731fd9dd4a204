//! The unseen cards that would let the player go out if drawn.

use super::bound::Objective;
use super::task::Task;
use super::{Found, Solver, Spent, lay_between};
use crate::cards::Card;
use crate::engine::{Draw, State, Turn};
use crate::rules::DrawStyle;

impl Solver {
    /// The outs that were found, and whether that is all of them. `view` is what the player to move can see, and
    /// hides the top of the stock.
    pub fn outs(&mut self, view: &State) -> (Vec<Card>, bool) {
        let (mut outs, mut all, mut any_draw) = (Vec::new(), true, None);
        for card in view.unseen().distinct() {
            let discards_it = |turn: &Turn| {
                let turn = Turn { draw: Some(Draw::Named(card)), discard: Some(card), ..turn.clone() };
                view.faults_of(&turn).faults.is_empty()
            };
            if any_draw.as_ref().is_some_and(discards_it) {
                outs.push(card);
                continue;
            }
            match self.rationed(|solver| solver.out_by_drawing(view, card)) {
                Ok(None) => {}
                Ok(Some(_)) => {
                    // If the hand can go out whatever it draws, one search settles all the remaining cards.
                    if outs.is_empty() {
                        any_draw = self.rationed(|solver| solver.emptying_the_hand(view)).unwrap_or_default();
                    }
                    outs.push(card);
                }
                Err(Spent) => all = false,
            }
        }
        (outs, all)
    }

    /// The burial and the lay of a turn that leaves only the card drawn.
    fn emptying_the_hand(&mut self, state: &State) -> Found<Turn> {
        let (player, buries) = (state.player(state.next()), state.rules().draw == DrawStyle::Exchange);
        let task = Task::plain(state.rules(), state.meld_rules(), &player.melds, player.hand.known);
        let table =
            self.table(Task { goal: Objective::FewestLeft, most_loss: buries.into(), keep_a_card: buries, ..task })?;
        Ok(table.map(|table| Turn {
            bury: player.hand.known.plus(player.melded()).minus(table.iter().copied().sum()).iter().next(),
            lay: lay_between(state.meld_rules(), &player.melds, &table),
            ..Turn::default()
        }))
    }
}
