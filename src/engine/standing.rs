//! How a match stands, and who deals next (E5, H3).

use super::{Claim, GameResult, Outcome, Seat, Seats};
use crate::rules::Rules;

/// How a match stands.
#[derive(Clone, Debug)]
pub struct Standing {
    pub outcome: Outcome,
    /// `None` if games with unknown winners might have decided it.
    pub winners: Option<Seats>,
    /// By seat.
    pub wins: Vec<u32>,
}

pub fn next_dealer(dealer: Seat, after_redeal: bool, players: usize) -> Seat {
    if after_redeal { dealer } else { dealer.left(players) }
}

/// The games won so far in a match.
#[derive(Clone, Debug, Default)]
pub struct Tally {
    wins: [u32; 6],
    /// Games whose winners are unknown.
    pub(super) unknown: u32,
}

impl Tally {
    pub fn count(&mut self, result: &GameResult) {
        match result.winners.map(Seats::sole) {
            None => self.unknown += 1,
            Some(Some(seat)) => self.wins[seat.index()] += 1,
            Some(None) => {}
        }
    }

    pub(super) fn winner(&self, rules: &Rules) -> Option<Seat> {
        Seat::all(self.wins.len()).find(|seat| self.wins[seat.index()] >= rules.wins.into())
    }

    pub fn standing(&self, rules: &Rules, players: usize, claim: &Claim) -> Standing {
        let may_have_won = |seat: &Seat| self.wins[seat.index()] + self.unknown >= rules.wins.into();
        let trusted = claim.named_winners().and_then(Seats::sole).filter(may_have_won);
        let (outcome, winners) = match self.winner(rules).or(trusted) {
            Some(seat) => (Outcome::MatchWon, Some(Seats::only(seat))),
            None => (Outcome::Unfinished, (!Seat::all(players).any(|seat| may_have_won(&seat))).then(Seats::default)),
        };
        Standing { outcome, winners, wins: self.wins[..players].to_vec() }
    }
}
