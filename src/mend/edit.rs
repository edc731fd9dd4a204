//! The changes to a record that a repair can make.

use super::Reach;
use crate::engine::{Claim, GameRecord, Happening, Play, Show, Stage, Start, Turn};
use std::mem::replace;
use std::ops::Range;

/// One change to a game's record.
#[derive(Clone, Debug, PartialEq)]
pub enum Edit {
    Start(Start),
    Turn(usize, Turn),
    /// New turns, straight before the one with this index.
    Insert(usize, Vec<Turn>),
    Remove(Range<usize>),
    /// This turn and the next change places.
    Swap(usize),
    /// Replaces the incident at `index`. `after` is the number of turns before it.
    Incident {
        after: usize,
        index: usize,
        what: Happening,
    },
    Show(usize, Show),
    Claim(Claim),
    MatchClaim(Claim),
}

impl Edit {
    /// Applies the edit and returns its inverse. Undoing a `Remove` is not exact: the turns are put back after any
    /// incident that followed them.
    pub(super) fn make(self, play: &mut Play, game: usize) -> Edit {
        let record = &mut play.games[game];
        match self {
            Edit::Start(start) => Edit::Start(replace(&mut record.start, start)),
            Edit::Turn(at, turn) => Edit::Turn(at, replace(&mut record.turns[at], turn)),
            Edit::Insert(at, turns) => {
                let count = turns.len();
                record.incidents.iter_mut().filter(|it| it.after > at).for_each(|it| it.after += count);
                record.turns.splice(at..at, turns);
                Edit::Remove(at..at + count)
            }
            Edit::Remove(turns) => {
                record.incidents.iter_mut().filter(|it| it.after > turns.start).for_each(|it| it.after -= turns.len());
                Edit::Insert(turns.start, record.turns.drain(turns).collect())
            }
            Edit::Swap(at) => {
                record.turns.swap(at, at + 1);
                self
            }
            Edit::Incident { after, index, what } => {
                Edit::Incident { after, index, what: replace(&mut record.incidents[index].what, what) }
            }
            Edit::Show(at, show) => Edit::Show(at, replace(&mut record.showdown[at], show)),
            Edit::Claim(claim) => Edit::Claim(replace(&mut record.claim, claim)),
            Edit::MatchClaim(claim) => Edit::MatchClaim(play.match_claim.replace(claim).unwrap_or_default()),
        }
    }

    /// The first stage that has to be judged again.
    pub(super) fn stage(&self) -> Stage {
        match *self {
            // The dealer is settled before the start.
            Edit::Start(_) => Stage::Game,
            Edit::Turn(at, _) | Edit::Insert(at, _) | Edit::Swap(at) | Edit::Remove(Range { start: at, .. }) => {
                Stage::Turn(at)
            }
            Edit::Incident { after, index, .. } => Stage::Incident { after, index },
            Edit::Show(at, _) => Stage::Showdown(at),
            Edit::Claim(_) | Edit::MatchClaim(_) => Stage::Claim,
        }
    }

    /// The first turn that it writes, with its index.
    pub(super) fn first_turn(&self) -> Option<(usize, &Turn)> {
        match self {
            Edit::Turn(at, turn) => Some((*at, turn)),
            Edit::Insert(at, turns) => Some((*at, turns.first()?)),
            _ => None,
        }
    }

    /// How many entries get another index.
    pub(super) fn turns_moved(&self, record: &GameRecord) -> usize {
        match self {
            Edit::Insert(at, _) | Edit::Remove(Range { start: at, .. }) => {
                record.turns.len() - at + record.incidents.len()
            }
            _ => 0,
        }
    }

    /// Maps a `reach` in the edited record back to the original's turn numbers. `None` if the fault is in a step that
    /// the edit inserted or swapped, or a showdown entry that it changed: nothing is gained by inventing a fault.
    pub(super) fn as_written(&self, reach: Reach, game: usize) -> Option<Reach> {
        let Reach::Fault { game: own, stage, faults } = reach else { return Some(reach) };
        let shifted = |turns: usize| match self {
            _ if own != game => Some(turns),
            Edit::Insert(at, new) if turns >= *at => turns.checked_sub(new.len()).filter(|turns| turns >= at),
            Edit::Remove(gone) if turns >= gone.start => Some(turns + gone.len()),
            Edit::Swap(at) if (*at..at + 2).contains(&turns) => None,
            _ => Some(turns),
        };
        let stage = match (stage, self) {
            (Stage::Turn(at), _) => Stage::Turn(shifted(at)?),
            (Stage::Incident { after, index }, _) => Stage::Incident { after: shifted(after)?, index },
            (Stage::Showdown(at), Edit::Show(edited, _)) if own == game && at == *edited => return None,
            _ => stage,
        };
        Some(Reach::Fault { game: own, stage, faults })
    }
}
