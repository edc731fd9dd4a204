//! `simulate`: legal games from a seed.

use super::deal::seat;
use super::prelude::*;
use crate::record::document_node;
use crate::simulate::{Simulation, Strength};

request! {
    /// Play legal games from a seed, and write their records
    #[command(after_help = "Examples:
  vazhushal simulate --seed 7
  vazhushal simulate --games 100 --players 4 --rules chennai --format json
  vazhushal simulate --turns 0")]
    pub struct Simulate {
        /// How many records to write
        #[arg(long, value_name = "N")]
        pub games: u64 = 1,
        /// How many play
        #[arg(long, value_name = "N")]
        players: u8 = 2,
        /// The same seed gives the same records
        #[arg(long, value_name = "N")]
        seed: u64 = 1,
        /// How well the players play
        #[arg(long, value_enum)]
        strength: Strength = Strength::Quick,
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

impl Simulate {
    pub fn simulation(&self, call: &Call) -> Result<Simulation, WrongCall> {
        let (rules, players) = (call.house_rules(), self.players.into());
        seat(&rules, players)?;
        Ok(Simulation {
            rules,
            players,
            seed: self.seed,
            strength: self.strength,
            matches: self.r#match,
            hide: self.hide,
            keep_redeals: self.redeals,
            most_turns: call.at_most("turns", self.turns, 1000)?.into(),
        })
    }
}

impl Command for Simulate {
    const READS: Reads = Reads::Rules;
    type Answer = RecordSchema;

    fn run(self, call: &mut Call) -> Result<(), WrongCall> {
        let simulation = self.simulation(call)?;
        for number in 1..=call.at_most("games", self.games, if self.r#match { 1 } else { 10 })? {
            call.record(&document_node(&simulation.record(number), None));
        }
        Ok(())
    }
}
