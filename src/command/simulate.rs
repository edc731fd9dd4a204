//! `simulate`: legal games from a seed.

use super::Either;
use super::deal::seat;
use super::prelude::*;
use crate::player::Strength;
use crate::record::document_node;
use crate::report::tournament::TournamentReport;
use crate::simulate::{BadTurn, Simulation};
use serde::Deserialize;
use serde_json::Value;

request! {
    /// Play legal games from a seed, and write their records
    #[command(after_help = "Examples:
  vazhushal simulate --seed 7
  vazhushal simulate --games 100 --players 4 --rules chennai --format json
  vazhushal simulate --turns 0
  vazhushal simulate --tournament --games 200 --strength strong,solver --samples 100")]
    pub struct SimulateCommand {
        /// How many records to write, or games of a tournament to play
        #[arg(long, value_name = "N")]
        games: u64 = 1,
        /// How many play
        #[arg(long, value_name = "N")]
        players: u8 = 2,
        /// The same seed gives the same records
        #[arg(long, value_name = "N")]
        seed: u64 = 1,
        /// How well the players play, seat by seat, as in strong,solver; the last is for the other seats too [default: quick]
        #[arg(long, value_enum, value_delimiter = ',')]
        #[serde(deserialize_with = "one_or_more")]
        #[schemars(with = "Either<Strength, Vec<Strength>>")]
        strength: Vec<Strength>,
        /// How many deals a strong player samples for a decision, at most [default: 2000]
        #[arg(long, value_name = "N")]
        samples: Option<u32>,
        /// Play each deal from every seat, and sum up the wins in place of the records
        #[arg(long)]
        pub tournament: bool,
        /// Make each record a whole match
        #[arg(long)]
        r#match: bool,
        /// Write only what an onlooker sees
        #[arg(long)]
        hide: bool,
        /// Write void deals as records too, instead of dealing again (a match always shows them)
        #[arg(long)]
        redeals: bool,
        /// Stop each game after N turns, as some rules allow games that never end; 0 is a fresh deal
        #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(..=20_000))]
        turns: u16 = 1000,
    }
}

fn one_or_more<'de, D: serde::Deserializer<'de>>(input: D) -> Result<Vec<Strength>, D::Error> {
    let list = match Value::deserialize(input)? {
        list @ Value::Array(_) => list,
        one => Value::Array(vec![one]),
    };
    Vec::deserialize(list).map_err(serde::de::Error::custom)
}

impl SimulateCommand {
    /// The simulation, and how many records or deals of a tournament are asked for.
    pub fn simulation(&self, call: &Call) -> Result<(Simulation, u64), WrongCall> {
        let (rules, players) = (call.house_rules(), self.players.into());
        seat(&rules, players)?;
        if self.strength.len() > players {
            let named = self.strength.len();
            return Err(WrongCall(format!("`strength` names {named} players, and `players` is {players}")));
        }
        if self.tournament && (self.r#match || self.hide || self.redeals || self.games == 0) {
            return Err(WrongCall("a tournament plays at least one game and writes no record, so it takes no `match`, `hide` or `redeals`".into()));
        }
        let mut strengths = self.strength.clone();
        strengths.resize(players, self.strength.last().copied().unwrap_or(Strength::Quick));
        let games = call.at_most("games", self.games, if self.r#match { 1 } else { 10 })?;
        // A strong player has about ten turns in a game, and a match has about ten games.
        let strong = strengths.iter().filter(|strength| **strength == Strength::Strong).count();
        let strong_turns = strong * 10 * if self.r#match { 10 } else { games.min(10) as usize };
        let simulation = Simulation {
            rules,
            seed: self.seed,
            strengths,
            samples: call.effort(self.samples, self.seed, strong_turns)?.samples,
            matches: self.r#match,
            hide: self.hide,
            keep_redeals: self.redeals,
            most_turns: call.at_most("turns", self.turns, 1000)?.into(),
        };
        Ok((simulation, if self.tournament { games.div_ceil(players as u64) } else { games }))
    }

    /// Reports a tournament from the shares of each deal.
    pub fn sum_up(
        call: &mut Call,
        simulation: &Simulation,
        deals: Result<Vec<Vec<f32>>, BadTurn>,
    ) -> Result<(), WrongCall> {
        let report = TournamentReport::new(simulation, &deals.map_err(|bad| WrongCall(bad.to_string()))?);
        call.own_report(&report, |_| report.text(simulation));
        Ok(())
    }
}

impl Command for SimulateCommand {
    const READS: Reads = Reads::Rules;
    type Answer = Either<RecordSchema, TournamentReport>;

    fn run(self, call: &mut Call) -> Result<(), WrongCall> {
        let (simulation, count) = self.simulation(call)?;
        if self.tournament {
            let deals = (1..=count).map(|deal| simulation.shares_of_deal(deal));
            return SimulateCommand::sum_up(call, &simulation, deals.collect());
        }
        (1..=count).for_each(|number| call.record(&document_node(&simulation.record(number), None)));
        Ok(())
    }
}
