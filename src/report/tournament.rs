//! The report of `simulate --tournament`.

use super::hint::rounded;
use super::words::{counted, rules_text, say};
use crate::player::{Estimate, Strength};
use crate::simulate::{Simulation, shares_of_wins};
use schemars::JsonSchema;
use serde::Serialize;

#[derive(Serialize, JsonSchema)]
struct Entrant {
    strength: Strength,
    /// A shared win is split, and a game that was stopped counts for nobody.
    wins: f64,
    /// Of all the games, from 0 to 1.
    share: f64,
    /// Half the width of the 95% interval of `share`.
    margin: f64,
}

/// The wins of players who have played each deal from every seat.
#[derive(Serialize, JsonSchema)]
#[schemars(title = "Tournament")]
pub struct TournamentReport {
    seed: u64,
    samples: u32,
    deals: usize,
    games: usize,
    players: Vec<Entrant>,
}

impl TournamentReport {
    /// `deals` has each player's share of the games of each deal.
    pub fn new(simulation: &Simulation, deals: &[Vec<f32>]) -> TournamentReport {
        let (players, games) = (simulation.strengths.len(), deals.len() * simulation.strengths.len());
        let entrant = |(at, share): (usize, Estimate)| Entrant {
            strength: simulation.strengths[at],
            wins: (deals.iter().map(|shares| f64::from(shares[at])).sum::<f64>() * players as f64 * 100.).round()
                / 100.,
            share: rounded(share.mean),
            margin: rounded(share.margin),
        };
        let players = shares_of_wins(deals, players).into_iter().enumerate().map(entrant).collect();
        TournamentReport { seed: simulation.seed, samples: simulation.samples, deals: deals.len(), games, players }
    }

    pub fn text(&self, simulation: &Simulation) -> String {
        let (mut out, rules) = (String::new(), rules_text(&simulation.rules, self.players.len()));
        let (deals, games) = (counted(self.deals, "deal"), counted(self.games, "game"));
        say!(out, "{deals}, each played from every seat: {games} under {rules}.\n");
        say!(out, "player  strength    wins  share, with its 95% interval");
        for (number, Entrant { strength, wins, share, margin }) in (1..).zip(&self.players) {
            say!(out, "{number:<6}  {:8} {wins:7}  {:4.1}% ± {:.1}", strength.name(), share * 100., margin * 100.);
        }
        out
    }
}
