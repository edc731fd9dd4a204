//! Points, and how a game stands (E1, E3, H3).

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
    /// By seat, at a stock-out with no card hidden.
    pub scores: Option<Vec<i32>>,
    /// Whose turn it is, if it is unfinished.
    pub next: Option<Seat>,
}

impl GameResult {
    /// The seats with the highest of these scores.
    pub(crate) fn leaders(scores: &[i32]) -> Seats {
        Seat::all(scores.len()).filter(|seat| scores.iter().all(|score| *score <= scores[seat.index()])).collect()
    }
}

impl State {
    /// A player's melds less the cards known to be in their hand.
    pub fn score(&self, seat: Seat) -> i32 {
        let player = self.player(seat);
        player.melds.iter().map(|meld| self.meld_rules.points(meld)).sum::<i32>()
            - hand_points(&self.rules, player.hand.known)
    }

    /// How the game stands.
    pub fn result(&self) -> GameResult {
        let scored = self.phase == Phase::StockOut && self.all_hands_shown();
        let scores: Option<Vec<i32>> = scored.then(|| self.seats().map(|seat| self.score(seat)).collect());
        let (outcome, winners) = match self.phase {
            Phase::Playing => (Outcome::Unfinished, Some(Seats::default())),
            Phase::Void { .. } => (Outcome::Redeal, Some(Seats::default())),
            Phase::WentOut(seat) => (Outcome::WentOut, Some(Seats::only(seat))),
            Phase::StockOut => (Outcome::StockOut, scores.as_deref().map(GameResult::leaders)),
        };
        GameResult { outcome, winners, scores, next: self.to_move() }
    }
}
