//! The bot of both examples.

use vazhushal::{Bot, State, Turn};

/// Goes out if it can, or else takes as deep as it may, or else draws.
pub struct Greedy;

impl Bot for Greedy {
    fn begin(&mut self, view: &State) -> Option<Turn> {
        let moves = view.legal_moves();
        moves.go_out.or(moves.takes.into_iter().next_back()).or(Some(Turn::drawing()))
    }

    /// Having chosen to draw, it sees the card before it melds and discards.
    fn finish(&mut self, view: &State, _begun: &Turn) -> Option<Turn> {
        view.legal_moves().draw
    }
}
