//! Bots against each other.

use super::CannotDeal;
use crate::player::{Bot, Estimate};
use crate::rules::Rules;
use crate::simulate::{BadTurn, play_deal, shares_of_wins};

/// Games among bots, in which each deal is played from every seat, as by `vazhushal simulate --tournament`.
///
/// ```
/// use vazhushal::{Computer, RuleSet, Strength, Tournament};
///
/// let (mut solver, mut quick) = (Computer::new(Strength::Solver), Computer::new(Strength::Quick));
/// let shares = Tournament::new(RuleSet::Chennai.for_players(2), 20).play(&mut [&mut solver, &mut quick])?;
/// assert!(shares[0].mean - shares[0].margin > 0.5);
/// # Ok::<(), vazhushal::CannotPlay>(())
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Tournament {
    /// The rules of every game.
    pub rules: Rules,
    /// How many deals. Each makes as many games as there are bots.
    pub deals: u64,
    /// The same seed gives the same deals.
    pub seed: u64,
    /// A game that has not ended after this many turns counts for nobody.
    pub most_turns: usize,
}

/// Why a tournament could not be played to its end.
#[derive(Clone, Debug, thiserror::Error)]
#[non_exhaustive]
pub enum CannotPlay {
    /// The rules do not allow a game with this number of bots.
    #[error(transparent)]
    Deal(#[from] CannotDeal),
    /// A bot did not play a legal turn.
    #[error(transparent)]
    Turn(#[from] BadTurn),
}

impl Tournament {
    /// With seed 1, and at most 1,000 turns in a game.
    pub fn new(rules: Rules, deals: u64) -> Tournament {
        Tournament { rules, deals, seed: 1, most_turns: 1000 }
    }

    /// Gives each bot's share of the wins. A bot's showdown is played for it, for the most points.
    pub fn play(&self, bots: &mut [&mut dyn Bot]) -> Result<Vec<Estimate>, CannotPlay> {
        super::state::deal(&self.rules, bots.len(), self.seed)?;
        let deals = (1..=self.deals).map(|deal| play_deal(&self.rules, self.seed, deal, self.most_turns, bots));
        Ok(shares_of_wins(&deals.collect::<Result<Vec<_>, _>>()?, bots.len()))
    }
}
