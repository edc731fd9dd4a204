//! What every deal gives at a stock-out whose scores are hidden.

use super::game::{Fit, TracedGame};
use super::goal::{FAR, ScoreGoal};
use super::search::DealSearch;
use crate::engine::{Seat, Seats, State};
use crate::solver::{Found, first_found};

/// The steps for each end of a range.
const STEPS_FOR_AN_END: u64 = 60_000;
/// For a hand that may meld, exact ends are sought only if it hides at most this many cards, or few are unseen.
const FEW_HIDDEN: u32 = 3;
const FEW_UNSEEN: u32 = 12;

/// The scores that a player can have, whatever the hidden cards are.
///
/// ```
/// let game = vazhushal::Game::read("{players: [A, B], state: {next: A, hands: {A: 1, B: 1}, stock: 0}}")?;
/// let range = game.score_ranges().unwrap()[0].unwrap();
/// assert_eq!((range.least, range.most, range.exact), (-10, 0, true));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ScoreRange {
    /// No deal gives less.
    pub least: i32,
    /// No deal gives more.
    pub most: i32,
    /// Some deal gives each end. Otherwise they are only bounds.
    pub exact: bool,
}

/// By seat. A player who has left has none.
pub type ScoreRanges = Vec<Option<ScoreRange>>;

impl<'g> TracedGame<'g> {
    pub fn score_range(&self, state: &'g State, seat: Seat, search: &mut DealSearch) -> ScoreRange {
        let ending = self.ending(state);
        let ((least, most), held) = (ending.span(seat), ending.held(seat));
        let is_easy = !held.may_meld || held.hidden.1 <= FEW_HIDDEN || ending.unseen.len() <= FEW_UNSEEN;
        let mut end = |sign: i64, bound: i64| {
            let steps = if is_easy && least < most { STEPS_FOR_AN_END } else { 0 };
            let (end, is_reached) = search.within(steps, |search| self.extreme(seat, sign, sign * bound, search));
            ((sign * end).clamp(i32::MIN.into(), i32::MAX.into()) as i32, is_reached || least == most)
        };
        let ((least, reaches_least), (most, reaches_most)) = (end(-1, least), end(1, most));
        ScoreRange { least, most, exact: reaches_least && reaches_most }
    }

    /// A bound on `sign` times a player's score that is no more than `bound`, and whether a deal reaches it.
    fn extreme(&self, seat: Seat, sign: i64, mut bound: i64, search: &mut DealSearch) -> (i64, bool) {
        let (mut reached, mut asked) = (None, bound);
        while reached != Some(bound) && search.left() > 0 {
            let (least, most) = if sign > 0 { (asked, FAR) } else { (-FAR, -asked) };
            match self.fit(ScoreGoal::ANY.scoring(seat, least, most), search) {
                Ok(Some(fit)) => reached = fit.result.scores.map(|scores| sign * i64::from(scores[seat.index()])),
                Ok(None) if asked > -FAR => bound = asked - 1,
                _ => break,
            }
            asked = reached.map_or(-FAR, |reached| reached + 1);
        }
        (bound, reached == Some(bound))
    }

    /// A deal that meets `goal`, and has other winners than these.
    pub fn other_winners(&self, goal: ScoreGoal, winners: Seats, search: &mut DealSearch) -> Found<Fit> {
        let rivals = |winner: Seat| {
            self.playing().iter().filter(move |rival| *rival != winner).map(move |rival| (rival, winner))
        };
        let upsets = winners.iter().flat_map(rivals);
        let mut upsets: Vec<ScoreGoal> = upsets
            .map(|(rival, winner)| goal.led_by(Seats::only(rival), Seats::only(winner), winners.contains(rival).into()))
            .collect();
        // The rival who stands best is the likeliest to win.
        let standing = |goal: &ScoreGoal| Some(self.trace.unscored.as_ref()?.score(goal.leaders.sole()?));
        upsets.sort_by_key(|goal| std::cmp::Reverse(standing(goal)));
        first_found(upsets.into_iter().map(|upset| search.rationed(|search| self.fit(upset, search))))
    }

    /// A deal that meets `goal` and is won by this seat alone, or else is shared.
    pub fn won_by(&self, goal: ScoreGoal, winner: Option<Seat>, search: &mut DealSearch) -> Found<Fit> {
        let playing = self.playing();
        let goals: Vec<ScoreGoal> = match winner {
            _ if !goal.leaders.is_empty() => Vec::from_iter((goal.leaders.sole() == winner).then_some(goal)),
            Some(seat) => Vec::from_iter(playing.contains(seat).then(|| goal.led_by(Seats::only(seat), playing, 1))),
            None => {
                let later = |first: Seat| playing.iter().filter(move |second| *second > first);
                let pairs =
                    playing.iter().flat_map(|first| later(first).map(move |next| Seats::only(first).with(next)));
                pairs.map(|pair| goal.led_by(pair, playing, 0)).collect()
            }
        };
        first_found(goals.into_iter().map(|goal| search.rationed(|search| self.fit(goal, search))))
    }
}
