//! Points, and how a game stands (E1, E3, H3, A3, A4).

use super::{Outcome, Phase, Seat, Seats, State};
use crate::cards::{Card, CardSet, bits};
use crate::rules::Rules;

/// The points of the card at a place in a suit, from the low ace (1) to the high ace (14).
pub fn place_points(place: u32) -> i32 {
    if (2..10).contains(&place) { place as i32 } else { 10 }
}

/// A suited card's own value; nothing for a printed joker.
pub fn card_points(card: Card) -> i32 {
    card.rank().map_or(0, |rank| place_points(rank.number()))
}

/// What these cards cost when left in the hand.
pub fn hand_points(rules: &Rules, cards: CardSet) -> i32 {
    let suited = |mask| bits::cards(mask).map(card_points).sum::<i32>();
    suited(cards.once()) + suited(cards.twice()) + cards.jokers() as i32 * i32::from(rules.joker_in_hand)
}

/// How a game ended, or stands.
///
/// ```
/// use vazhushal::{Outcome, RuleSet, State};
///
/// let state = State::deal(RuleSet::Erase.for_players(2), 2, 7)?;
/// assert_eq!((state.result().outcome, state.result().next), (Outcome::Unfinished, state.to_move()));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct GameResult {
    /// How it ended.
    pub outcome: Outcome,
    /// Who won, or `None` if hidden cards leave that unknown.
    pub winners: Option<Seats>,
    /// By seat, at a stock-out with no card hidden. A player who is `gone` has no score, and 0 holds their place.
    pub scores: Option<Vec<i32>>,
    /// The players who resigned or forfeited.
    pub gone: Seats,
    /// Whose turn it is, if it is unfinished.
    pub next: Option<Seat>,
}

impl GameResult {
    /// Each player who has a score, with it.
    pub fn scored(&self) -> impl Iterator<Item = (Seat, i32)> + Clone {
        let scores = self.scores.as_deref().unwrap_or_default();
        Seat::all(scores.len()).zip(scores.iter().copied()).filter(|(seat, _)| !self.gone.contains(*seat))
    }

    /// The seats with the highest of these scores.
    pub(crate) fn highest(scores: impl Iterator<Item = (Seat, i32)> + Clone) -> Seats {
        let best = scores.clone().map(|(_, score)| score).max();
        scores.filter(|(_, score)| Some(*score) == best).map(|(seat, _)| seat).collect()
    }

    /// Like `highest`, for a list with a score for every seat.
    pub(crate) fn leaders(scores: &[i32]) -> Seats {
        GameResult::highest(Seat::all(scores.len()).zip(scores.iter().copied()))
    }
}

impl State {
    /// A player's melds, less the cards known to be in their hand and any penalty.
    pub fn score(&self, seat: Seat) -> i32 {
        let player = self.player(seat);
        let melded: i32 = player.melds.iter().map(|meld| self.meld_rules.points(meld)).sum();
        (melded - hand_points(&self.rules, player.hand.known)).saturating_sub_unsigned(player.penalty)
    }

    /// How the game stands.
    pub fn result(&self) -> GameResult {
        let scored = self.phase == Phase::StockOut && self.playing().all(|seat| self.hand(seat).is_shown());
        let score = |seat| if self.gone.contains(seat) { 0 } else { self.score(seat) };
        let scores: Option<Vec<i32>> = scored.then(|| self.seats().map(score).collect());
        let leaders = |scores: &Vec<i32>| GameResult::highest(self.playing().map(|seat| (seat, scores[seat.index()])));
        let (outcome, winners) = match self.phase {
            Phase::Playing => (Outcome::Unfinished, Some(Seats::default())),
            Phase::Void { .. } => (Outcome::Redeal, Some(Seats::default())),
            Phase::WentOut(seat) => (Outcome::WentOut, Some(Seats::only(seat))),
            Phase::StockOut => (Outcome::StockOut, scores.as_ref().map(leaders)),
            Phase::LeftAlone(seat) => (Outcome::Resigned, Some(Seats::only(seat))),
        };
        GameResult { outcome, winners, scores, gone: self.gone, next: self.to_move() }
    }
}
