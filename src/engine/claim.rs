//! Claimed results against the replay (E4, H3).

use super::{Claim, Doubt, Fault, GameResult, Notes, Outcome, Part, Seats};

impl Claim {
    /// The winners claimed, under each key that claims them.
    fn claimed_winners(&self) -> impl Iterator<Item = (Part, Seats)> {
        let sole = self.winner.map(|seat| (Part::Winner, Seats::only(seat)));
        sole.into_iter().chain(self.winners.iter().map(|seats| (Part::Winners, seats.iter().copied().collect())))
    }

    /// The first winners claimed, if the claim names anyone.
    pub(super) fn named_winners(&self) -> Option<Seats> {
        self.claimed_winners().map(|(_, seats)| seats).find(|seats| *seats != Seats::default())
    }

    /// Checks the outcome, and if that is right, the winners. Says whether the outcome is right.
    pub(super) fn check_winners(&self, actual: Outcome, winners: Option<Seats>, notes: &mut Notes) -> bool {
        if let Some(claimed) = self.outcome.filter(|claimed| *claimed != actual) {
            notes.fault(Part::Outcome, Fault::WrongOutcome { claimed, actual });
            return false;
        }
        if let Some(actual) = winners
            && let Some((part, claimed)) = self.claimed_winners().find(|(_, claimed)| *claimed != actual)
        {
            notes.fault(part, Fault::WrongWinners { claimed, actual });
        }
        true
    }

    /// Checks a game's claim. Winners that the replay cannot know are taken from it.
    pub(crate) fn check_game(&self, result: &mut GameResult, notes: &mut Notes) {
        let unknown = result.winners.is_none();
        if unknown {
            notes.doubt(Part::Whole, Doubt::Scores);
        }
        let winners = result.winners.or(self.named_winners());
        if !self.check_winners(result.outcome, winners, notes) {
            return;
        }
        result.winners = winners;
        if unknown {
            return;
        }
        for &(seat, claimed) in &self.scores {
            let actual = result.scores.as_ref().map(|scores| scores[seat.index()]);
            if actual.map(i64::from) != Some(claimed) {
                notes.fault(Part::Score(seat), Fault::WrongScore { seat, claimed, actual });
                // A game that was not scored makes all its scores one mistake.
                if actual.is_none() {
                    break;
                }
            }
        }
    }
}
