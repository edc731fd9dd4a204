//! What is asked of the scores at a stock-out.

use super::BySeat;
use crate::engine::{Claim, Seat, Seats};

/// More than any score.
pub(super) const FAR: i64 = 1 << 40;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct ScoreGoal {
    /// The least and the most that each player may score.
    pub scores: BySeat<(i64, i64)>,
    /// They score the same, and at least `margin` more than those `behind`.
    pub leaders: Seats,
    pub behind: Seats,
    pub margin: i64,
}

impl ScoreGoal {
    pub const ANY: ScoreGoal =
        ScoreGoal { scores: [(-FAR, FAR); 6], leaders: Seats::NONE, behind: Seats::NONE, margin: 0 };

    /// The scores that a result claims, and its winners among those `playing`.
    pub fn and_claim(self, claim: &Claim, playing: Seats) -> ScoreGoal {
        let exactly = |goal: ScoreGoal, &(seat, score): &(Seat, i64)| goal.scoring(seat, score, score);
        let goal = claim.scores.iter().fold(self, exactly);
        claim.named_winners().map_or(goal, |winners| goal.led_by(winners, playing, 1))
    }

    pub fn scoring(mut self, seat: Seat, least: i64, most: i64) -> ScoreGoal {
        let (low, high) = &mut self.scores[seat.index()];
        (*low, *high) = (least.min(FAR - 1).max(*low), most.max(1 - FAR).min(*high));
        self
    }

    pub fn led_by(self, leaders: Seats, others: Seats, margin: i64) -> ScoreGoal {
        ScoreGoal { leaders, behind: others.iter().filter(|seat| !leaders.contains(*seat)).collect(), margin, ..self }
    }

    pub fn is_bounded(&self, seat: Seat) -> bool {
        self.scores[seat.index()] != (-FAR, FAR)
    }

    pub fn concerns(&self, seat: Seat) -> bool {
        self.is_bounded(seat) || self.leaders.union(self.behind).contains(seat)
    }

    /// This goal with the score bounds that its `leaders` and `margin` imply. `None` if it contradicts itself.
    pub fn tightened(mut self) -> Option<ScoreGoal> {
        let bounds = |seats: Seats| seats.iter().map(move |seat| self.scores[seat.index()]);
        let chased = bounds(self.behind).filter(|(least, _)| *least > -FAR).map(|(least, _)| least + self.margin);
        let least = bounds(self.leaders).map(|(least, _)| least).chain(chased).max().unwrap_or(-FAR);
        let most = bounds(self.leaders).map(|(_, most)| most).min().unwrap_or(FAR);
        self = self.leaders.iter().fold(self, |goal, seat| goal.scoring(seat, least, most));
        let capped = self.behind.iter().filter(|_| most < FAR);
        self = capped.fold(self, |goal, seat| goal.scoring(seat, -FAR, most - goal.margin));
        self.scores.iter().all(|(least, most)| least <= most).then_some(self)
    }

    /// By how much a score is too high for a player, or too low if it is negative.
    pub fn over(&self, seat: Seat, score: i64) -> i64 {
        let (least, most) = self.scores[seat.index()];
        score - score.max(least).min(most)
    }

    /// By how many points in all these scores miss it.
    pub fn missed_by(&self, scores: &BySeat<i64>) -> i64 {
        let lead = self.leaders.iter().map(|seat| scores[seat.index()]).min().unwrap_or(0);
        let above =
            |seats: Seats, limit: i64| seats.iter().map(|seat| (scores[seat.index()] - limit).max(0)).sum::<i64>();
        Seat::all(6).map(|seat| self.over(seat, scores[seat.index()]).abs()).sum::<i64>()
            + above(self.leaders, lead)
            + above(self.behind, lead - self.margin)
    }
}
