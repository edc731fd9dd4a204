//! What a stock-out leaves open.

use crate::case::Case;
use crate::engine::{Cursor, Finding, Stage};
use crate::solver::{Solver, Spent};
use crate::witness::{self, ScoreRanges};

/// The solver's budget for all the stock-outs of one document.
const STEPS: u64 = 2_000_000;

/// Each stock-out with no showdown in which one could change the winner, with the score that its player can reach.
/// `None` is a search that ran out of steps.
pub(super) fn missing_showdowns(case: &Case) -> Vec<Finding<Option<i32>>> {
    let (play, mut cursor) = (&case.document.play, Cursor::new(&case.rules));
    let lacks_one = |&game: &usize| {
        let record = &play.games[game];
        case.judgement.games[game].result.scores.is_some() && record.showdown.is_empty() && !record.is_unrecorded()
    };
    let mut upset = |solver: &mut Solver, game| {
        cursor.run_to(play, game, Stage::Claim);
        let (player, what) = match solver.upset(cursor.state()?) {
            Ok(upset) => upset.map(|(seat, score)| (Some(seat), Some(score)))?,
            Err(Spent) => (None, None),
        };
        Some(Finding::at(what, Some(game), Stage::Claim).by(player))
    };
    let games = (0..case.judgement.games.len()).filter(|_| case.is_legal()).filter(lacks_one);
    case.pool.solve(STEPS, |solver| games.filter_map(|game| upset(solver, game)).collect())
}

/// For each game of a legal record that is a stock-out with hidden hands.
pub fn score_ranges(case: &Case) -> Vec<Option<ScoreRanges>> {
    if case.is_legal() {
        witness::score_ranges(&case.rules, &case.document.play, &case.judgement, &case.pool)
    } else {
        Vec::new()
    }
}
