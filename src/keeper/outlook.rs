//! What the scorekeeper would accept next, so that a front end can offer just that.

use super::changes::can_be_void;
use super::{Due, Keeper, due};
use crate::case::Case;
use crate::engine::{Claim, Outcome, Seat, Start};
use serde::Serialize;

/// Seats count from 0.
#[derive(Serialize)]
pub struct Outlook {
    #[serde(flatten)]
    waiting: Waiting,
    /// What undoing would take back.
    undo: Option<String>,
    /// The last game's dealer, if it began with a deal.
    dealer: Option<usize>,
    may_redeal: bool,
}

#[derive(Serialize)]
#[serde(tag = "due", rename_all = "lowercase")]
enum Waiting {
    Turn { player: usize, turn: usize },
    Show { player: usize },
    Mending,
    Over { needs_winner: bool, next: Option<NextGame> },
}

#[derive(Serialize)]
struct NextGame {
    /// Null if the rules do not say.
    dealer: Option<usize>,
}

/// Whether the last game's result rests only on what its record claims.
pub(super) fn is_claimed(case: &Case) -> bool {
    let Some((game, end)) = case.document.play.games.last().zip(case.judgement.games.last()) else { return false };
    let is_unproven = match end.result.outcome {
        Outcome::Redeal => case.judgement.state.as_ref().is_some_and(|state| state.to_move().is_some()),
        _ => case.is_claimed(case.judgement.games.len() - 1) && !game.is_unrecorded(),
    };
    case.is_legal() && is_unproven && game.claim != Claim::default()
}

impl Keeper {
    pub fn outlook(&self) -> Option<Outlook> {
        let case = self.case().ok()?;
        let (games, end) = (&case.document.play.games, case.judgement.games.last());
        let game = games.last()?;
        let waiting = match due(&case) {
            Due::Turn(seat) => Waiting::Turn { player: seat.index(), turn: game.turns.len() + 1 },
            Due::Show(seat) => Waiting::Show { player: seat.index() },
            Due::Mending => Waiting::Mending,
            Due::Nothing => {
                let mut keeper = self.clone();
                let deal = keeper.ask_for_next_game().ok().and(keeper.dealing);
                Waiting::Over {
                    needs_winner: end.is_some_and(|end| end.result.winners.is_none()),
                    next: deal.map(|answers| NextGame { dealer: answers.dealer.map(Seat::index) }),
                }
            }
        };
        let undo = match (game.showdown.len(), game.turns.len()) {
            _ if is_claimed(&case) => Some("the result".into()),
            (1.., _) => Some("the last entry of the showdown".into()),
            (0, turns @ 1..) => Some(format!("turn {turns}")),
            (0, 0) => (games.len() > 1).then(|| format!("the deal of game {}", games.len())),
        };
        let dealer = match &game.start {
            Start::Deal(deal) => deal.dealer.or(end.and_then(|end| end.dealer)).map(Seat::index),
            Start::Position(_) | Start::Unrecorded { .. } => None,
        };
        let is_first_turn = matches!(waiting, Waiting::Turn { turn: 1, .. });
        Some(Outlook {
            may_redeal: is_first_turn && dealer.is_some() && can_be_void(&case.rules),
            waiting,
            undo,
            dealer,
        })
    }
}
