//! Why no full deal fits a record, with the facts that show it (H1 to H3).

use super::{Seat, Seats, Stage};
use crate::cards::{Card, CardSet};
use crate::rules::Code;

/// Why no choice of the hidden cards makes a record legal.
#[derive(Clone, Debug, PartialEq)]
pub struct Argument {
    /// The code of the rule that every full deal breaks.
    pub(crate) code: Code,
    pub(crate) facts: Facts,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Facts {
    /// T6(b), T7: the take in this turn needed one of `twins` in the hand before it, each a second copy of cards taken.
    /// `elsewhere` is such a card, if the fault is that its last copy has turned up.
    Twins { seat: Seat, turn: usize, twins: Vec<CardSet>, elsewhere: Option<Card> },
    /// T7: the first turn took the wild upcard for nothing, and an opener was dealt: to this seat, among these cards.
    OpenerDealt { restarter: Seat, holder: Option<(Seat, CardSet)> },
    /// D6: the deal was void. `holder` is the seat, the cards that it held twice, and its number of unseen draws.
    Doubles { holder: Option<(Seat, CardSet, u32)> },
    /// D6: a redeal is claimed, and no hand can have had the doubles.
    NoDoubles,
    /// D7: a joker stayed as the upcard, and no hand can have had an opener.
    NoOpenerDealt,
    /// A card cannot have reached the hand that shows it. The seats are those last seen with a copy.
    OutOfReach { card: Option<Card>, holders: Seats },
    /// The pack has too few cards for the hidden ones.
    PackUsedUp,
    /// E2: a stock-out is claimed under rules by which the stock never shrinks.
    StockNeverEnds,
    /// E4: the `claimed` score is impossible. The player's score lies between `least` and `most`.
    Score { seat: Seat, claimed: i64, least: i32, most: i32 },
    /// E4: the claimed `winner` has at most `most` points, and a `rival` has at least `least`.
    Outscored { winner: Seat, most: i32, rival: Seat, least: i32 },
    /// E4: no distribution of the `hidden` cards gives these `winners` or, if that is `None`, the scores claimed.
    NoSharing { winners: Option<Seats>, hidden: Option<u32> },
    /// E5: however the games with hidden scores ended, one of these players had already won the match.
    MatchOver(Seats),
    /// E4: a match's result needs a player to have won a number of games outside these bounds.
    Wins { seat: Seat, claimed: i64, least: u32, most: u32 },
    /// E4: however the games with hidden scores ended, the match does not have the result claimed.
    MatchResult,
    /// E4: a score or a win is claimed for a player who has left.
    HasLeft(Seat),
    /// E4: a stock-out is claimed to have no winner.
    NoWinner,
}

impl Argument {
    /// The step that would have to stand as a foul, for the record to go on.
    pub(crate) fn foul(&self) -> Option<Stage> {
        match self.facts {
            Facts::Twins { turn, .. } => Some(Stage::Turn(turn)),
            Facts::OpenerDealt { .. } => Some(Stage::Turn(0)),
            Facts::Doubles { .. } => Some(Stage::Start),
            _ => None,
        }
    }
}
