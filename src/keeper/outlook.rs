//! What the scorekeeper would accept next, so that a front end can offer just that.

use super::{Keeper, OwnedEntry, Rejection, Step, Undo};
use crate::case::Case;
use crate::engine::{Claim, Cursor, GameEnd, Outcome, Phase, Seat, Start, State, next_dealer};
use crate::rules::Rules;
use schemars::JsonSchema;
use serde::Serialize;

/// Seats count from 0.
#[derive(Serialize, JsonSchema)]
pub struct Outlook {
    pub due: Due,
    pub undo: Option<Undo>,
    pub may_redeal: bool,
    /// Every game of the record, in order.
    pub games: Vec<GameOutlook>,
}

/// What the table is waiting for.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, JsonSchema)]
#[serde(tag = "due", rename_all = "lowercase")]
pub enum Due {
    Turn {
        player: usize,
        turn: usize,
    },
    Show {
        player: usize,
    },
    /// The record is not legal.
    Mending,
    /// The last game has ended. `next` is null once the match has.
    Over {
        needs_winner: bool,
        next: Option<NextGame>,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, JsonSchema)]
pub struct NextGame {
    /// Null if the rules do not say.
    pub dealer: Option<usize>,
}

#[derive(Serialize, JsonSchema)]
pub struct GameOutlook {
    /// As players count, from 1. Null for a void deal.
    pub number: Option<usize>,
    pub dealer: Option<usize>,
    pub needs_winner: bool,
}

impl Due {
    pub fn player(self) -> Option<usize> {
        match self {
            Due::Turn { player, .. } | Due::Show { player } => Some(player),
            Due::Mending | Due::Over { .. } => None,
        }
    }
}

/// Whether a hand can have the doubles of D6 at all.
pub(super) fn can_be_void(rules: &Rules) -> bool {
    rules.decks > 1 && rules.redeal_doubles > 0
}

fn needs_winner(end: &GameEnd) -> bool {
    end.result.winners.is_none()
}

pub(super) fn due(case: &Case) -> Due {
    let (judgement, game) = (&case.judgement, case.document.play.games.last());
    let is_showdown = judgement.state.as_ref().is_some_and(|state| state.phase() == Phase::StockOut);
    match judgement.due(&case.document.play).zip(game) {
        _ if !case.is_legal() => Due::Mending,
        Some((seat, game)) if !is_showdown => Due::Turn { player: seat.index(), turn: game.turns.len() + 1 },
        // A claimed result closes the showdown.
        Some((seat, game)) if game.claim == Claim::default() => Due::Show { player: seat.index() },
        _ => Due::Over {
            needs_winner: judgement.games.last().is_some_and(needs_winner),
            next: next_deal(case).ok().map(|dealer| NextGame { dealer: dealer.map(Seat::index) }),
        },
    }
}

/// Who deals the next game, if the rules say. It fails if there can be no next game.
pub(super) fn next_deal(case: &Case) -> Result<Option<Seat>, Rejection> {
    match (case.judgement.games.last(), &case.judgement.standing) {
        _ if !case.is_legal() => Err(Rejection::NeedsMending),
        (Some(end), _) if end.result.outcome == Outcome::Unfinished => Err(Rejection::GameUnfinished),
        (_, Some(standing)) if standing.outcome == Outcome::MatchWon => Err(Rejection::MatchOver),
        (Some(end), None)
            if case.rules.wins == 1 && end.result.winners.is_some_and(|winners| winners.sole().is_some()) =>
        {
            Err(Rejection::MatchOver)
        }
        (end, _) => {
            Ok(end.and_then(|end| Some(next_dealer(end.dealer?, end.is_redeal(), case.document.players.len()))))
        }
    }
}

/// Whether the last game's result rests only on what its record claims.
fn is_on_trust(case: &Case) -> bool {
    let Some((game, end)) = case.document.play.games.last().zip(case.judgement.games.last()) else { return false };
    let is_unproven = match end.result.outcome {
        Outcome::Redeal | Outcome::Abandoned => {
            case.judgement.state.as_ref().is_some_and(|state| state.to_move().is_some())
        }
        _ => case.is_claimed(case.judgement.games.len() - 1) && !game.is_unrecorded(),
    };
    case.is_legal() && is_unproven && game.claim != Claim::default()
}

pub(super) fn undoable(case: &Case) -> Option<Undo> {
    let (game, earlier) = case.document.play.games.split_last()?;
    let step = game.steps().last().and_then(|stage| Step::of(game, stage)).map(Undo::Step);
    is_on_trust(case).then_some(Undo::Result).or(step).or((!earlier.is_empty()).then_some(Undo::Deal))
}

impl Outlook {
    pub fn of(case: &Case) -> Outlook {
        let (due, games, mut played) = (due(case), &case.document.play.games, 0);
        let each = games.iter().enumerate().map(|(index, game)| {
            let end = case.judgement.games.get(index);
            let number = (!end.is_some_and(GameEnd::is_redeal)).then_some(played + 1);
            played = number.unwrap_or(played);
            let dealer = game.start.dealer().or(end.and_then(|end| end.dealer)).map(Seat::index);
            GameOutlook { number, dealer, needs_winner: end.is_some_and(needs_winner) }
        });
        let is_dealt = games.last().is_some_and(|game| matches!(game.start, Start::Deal(_)));
        let may_redeal = is_dealt && matches!(due, Due::Turn { turn: 1, .. }) && can_be_void(&case.rules);
        Outlook { due, undo: undoable(case), may_redeal, games: each.collect() }
    }
}

impl Keeper {
    /// A step of a game, which counts from 1 or is the last, with the state that it was played in.
    pub fn before(&self, game: Option<usize>, step: Step) -> Option<(State, OwnedEntry)> {
        let case = self.case();
        let (play, game) = (&case.document.play, game.unwrap_or(case.document.play.games.len()).checked_sub(1)?);
        let stage = step.stage(play.games.get(game)?)?;
        Some((Cursor::before(&case.rules, play, game, stage)?.into_state()?, play.games[game].entry(stage)?.into()))
    }
}
