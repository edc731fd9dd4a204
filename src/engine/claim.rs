//! Claimed results against the replay (E4, H3).

use super::{Claim, Doubt, Fault, GameEnd, GameRecord, GameResult, Notes, Outcome, Part, Seat, Seats, Standing};

impl Claim {
    /// The winners claimed, under each key that claims them.
    fn claimed_winners(&self) -> impl Iterator<Item = (Part, Seats)> {
        let sole = self.winner.map(|seat| (Part::Winner, Seats::only(seat)));
        sole.into_iter().chain(self.winners.iter().map(|seats| (Part::Winners, seats.iter().copied().collect())))
    }

    /// The key that names the winners.
    pub(crate) fn part_of_winners(&self) -> Part {
        self.claimed_winners().next().map_or(Part::Whole, |(part, _)| part)
    }

    /// The first winners claimed, if the claim names anyone.
    pub(crate) fn named_winners(&self) -> Option<Seats> {
        self.claimed_winners().map(|(_, seats)| seats).find(|seats| *seats != Seats::default())
    }

    /// Checks the outcome, and if that is right, the winners. Says whether the outcome is right.
    fn check_winners(&self, actual: Outcome, winners: Option<Seats>, notes: &mut Notes) -> bool {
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

    /// The result of an unrecorded game. A win counts as going out, unless it has scores or is shared.
    pub(super) fn taken_on_trust(&self, players: usize) -> GameResult {
        let points =
            |seat| self.scores.iter().find(|(own, _)| *own == seat).and_then(|(_, points)| i32::try_from(*points).ok());
        let (scores, named) = (Seat::all(players).map(points).collect::<Option<Vec<i32>>>(), self.named_winners());
        let is_scored = !self.scores.is_empty() || named.is_some_and(|winners| winners.sole().is_none());
        let outcome = if is_scored { Outcome::StockOut } else { self.outcome.unwrap_or(Outcome::WentOut) };
        let winners = match outcome {
            Outcome::Redeal | Outcome::Abandoned => Some(Seats::default()),
            _ => scores.as_deref().map(GameResult::leaders).or(named),
        };
        GameResult { outcome, winners, scores, gone: Seats::default(), next: None }
    }

    /// Checks a match's claim against games whose winners are all known. Says whether the outcome is right.
    pub(crate) fn check_standing(&self, standing: &Standing, notes: &mut Notes) -> bool {
        if !self.check_winners(standing.outcome, standing.winners, notes) {
            return false;
        }
        for &(seat, claimed) in &self.wins {
            let actual = standing.wins[seat.index()];
            if i64::from(actual) != claimed {
                notes.fault(Part::Wins(seat), Fault::WrongWins { seat, claimed, actual });
            }
        }
        true
    }

    /// Checks what a match's claim says of each of its games.
    pub(super) fn check_games(&self, records: &[GameRecord], games: &[GameEnd], notes: &mut Notes) {
        let Some(claims) = &self.games else { return };
        if claims.len() != games.len() {
            return notes.fault(Part::Results, Fault::WrongGames { claimed: claims.len(), actual: games.len() });
        }
        for (index, (claim, end)) in claims.iter().zip(games).enumerate() {
            let mut of_game = Notes::default();
            // Hidden scores are for the witness to check.
            let is_hidden = end.result.outcome == Outcome::StockOut
                && end.result.scores.is_none()
                && !records[index].is_unrecorded();
            let scores = if is_hidden { Vec::new() } else { claim.scores.clone() };
            Claim { scores, ..claim.clone() }.check_game(&mut end.result.clone(), &mut of_game);
            notes.faults.extend(of_game.faults.into_iter().map(|(_, fault)| (Part::ResultOf(index), fault)));
        }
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
        if let Some(claimed) = self.next.filter(|claimed| Some(*claimed) != result.next) {
            notes.fault(Part::Next, Fault::WrongNext { claimed, actual: result.next });
        }
        if unknown {
            return;
        }
        for &(seat, claimed) in &self.scores {
            let actual = result.scored().find(|(own, _)| *own == seat).map(|(_, score)| score);
            if actual.map(i64::from) != Some(claimed) {
                notes.fault(Part::Score(seat), Fault::WrongScore { seat, claimed, actual });
                // If the game has no scores at all, report that once and not for each player.
                if result.scores.is_none() {
                    break;
                }
            }
        }
    }
}
