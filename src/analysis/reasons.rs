//! Why a proposed move is legal.

use crate::cards::Card;
use crate::case::Case;
use crate::engine::{Cursor, Ground, Meld, Phase, Stage, State, Turn};
use crate::record::Key;
use crate::solver::Finish;

/// One thing that a legal move does, and what allows it.
pub enum Allowed {
    Take {
        deepest: Card,
        ground: Ground,
    },
    Draw,
    Rearrange,
    /// This is the player's first opener.
    Open(Meld),
    /// The player has this opener already.
    Lay(Meld),
    Add,
    GoOut {
        discards: bool,
    },
}

/// The legal move that a case asks about, finished if it was partial.
pub struct LegalMove {
    pub before: State,
    pub turn: Turn,
    /// Empty for a foul that stands.
    pub allowed: Vec<Allowed>,
}

pub(super) fn legal_move(case: &Case) -> Option<LegalMove> {
    let (before, turn) = proposed(case)?;
    Some(LegalMove { allowed: reasons(&before, turn), before, turn: turn.clone() })
}

fn proposed<'c>(case: &'c Case) -> Option<(State, &'c Turn)> {
    if let Some(unfinished) = &case.unfinished {
        let Finish::Thus(turn) = &unfinished.finish else { return None };
        return Some((case.judgement.state.clone()?, turn));
    }
    if !case.is_legal() || (case.proposal.is_none() && case.tree.get(Key::Move).is_none()) {
        return None;
    }
    let (play, last) = (&case.document.play, case.document.play.games.len().checked_sub(1)?);
    let (turn, earlier) = play.games[last].turns.split_last()?;
    Some((Cursor::before(&case.rules, play, last, Stage::Turn(earlier.len()))?.into_state()?, turn))
}

fn reasons(state: &State, turn: &Turn) -> Vec<Allowed> {
    let (seat, mut after) = (state.next(), state.clone());
    if after.try_turn(turn).ruling.is_some_and(|ruling| !ruling.faults().is_empty()) {
        return Vec::new();
    }
    let (ground, had_melds) = (state.ground_for_take(turn), !state.melds(seat).is_empty());
    let deepest = state.taken_by(turn).first().copied();
    let opener = after.melds(seat).iter().copied().find(|meld| meld.is_opener());
    let take = ground.zip(deepest).map(|(ground, deepest)| Allowed::Take { deepest, ground });
    let allowed = [
        take.or(turn.draw.map(|_| Allowed::Draw)),
        (turn.lay.is_table && had_melds || !turn.lay.swaps.is_empty()).then_some(Allowed::Rearrange),
        opener.filter(|_| !had_melds && ground.is_none()).map(Allowed::Open),
        opener.filter(|_| had_melds && !turn.lay.melds.is_empty() && !turn.lay.is_table).map(Allowed::Lay),
        (!turn.lay.additions.is_empty()).then_some(Allowed::Add),
        (after.phase() == Phase::WentOut(seat)).then_some(Allowed::GoOut { discards: turn.discard.is_some() }),
    ];
    allowed.into_iter().flatten().collect()
}
