//! Questions about a turn that has been played, or a game that has ended.

use super::turns::GO_OUT;
use super::{Found, Solver, first_found};
use crate::engine::{GameResult, Lay, Seat, Seats, State, Turn};

impl Solver {
    /// A turn that goes out after the same burial, draw or take as `played`.
    pub fn go_out_as_begun(&mut self, state: &State, played: &Turn) -> Found<Turn> {
        let opening = Turn { lay: Lay::default(), discard: None, ..played.clone() };
        self.complete(state, &opening, GO_OUT)
    }

    /// At a stock-out with every hand shown: a player who would change the winners by melding all they can while the
    /// others stand pat, with the score that they would reach.
    pub fn upset(&mut self, state: &State) -> Found<(Seat, i32)> {
        let leaders = state.result().winners.unwrap_or_default();
        first_found(state.playing().filter(|seat| leaders.sole() != Some(*seat)).map(|seat| {
            let score = self.rationed(|solver| solver.best_showdown(state, seat, state.hand(seat).known))?.score;
            Ok((winners_with(state, seat, score) != leaders).then_some((seat, score)))
        }))
    }
}

/// Who would have won a stock-out if one player had scored otherwise.
pub fn winners_with(state: &State, seat: Seat, score: i32) -> Seats {
    GameResult::highest(state.playing().map(|other| (other, if other == seat { score } else { state.score(other) })))
}
