//! `simulate`: legal games from a seed.

use super::Failure;
use super::args::{Common, threads};
use super::output::Output;
use crate::command::{self, Format, Render, Simulation, Strength};
use clap::Args;
use rayon::prelude::*;
use std::num::NonZeroUsize;

/// Play legal games from a seed, and write their records
#[derive(Args)]
#[command(after_help = "Examples:
  vazhushal simulate --seed 7
  vazhushal simulate --games 100 --players 4 --rules chennai --format json
  vazhushal simulate --turns 0")]
pub struct Simulate {
    /// How many records to write
    #[arg(long, value_name = "N", default_value_t = 1)]
    games: u64,
    /// How many play
    #[arg(long, value_name = "N", default_value_t = 2, value_parser = clap::value_parser!(u8).range(2..=6))]
    players: u8,
    /// The same seed gives the same records
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// How well the players play
    #[arg(long, default_value = "quick")]
    strength: Strength,
    /// Make each record a whole match
    #[arg(long = "match")]
    matches: bool,
    /// Write only what an onlooker sees
    #[arg(long)]
    hide: bool,
    /// Write void deals as records too, instead of dealing again (a match always shows them)
    #[arg(long)]
    redeals: bool,
    /// Stop each game after N turns, as some rules allow games that never end; 0 is a fresh deal
    #[arg(long, value_name = "N", default_value_t = 1000, value_parser = clap::value_parser!(u16).range(..=20_000))]
    turns: u16,
    /// How many threads play [default: one for each core]
    #[arg(long, short, value_name = "N")]
    jobs: Option<NonZeroUsize>,
}

impl Simulate {
    pub fn run(self, common: &Common, out: &mut Output) -> Result<(), Failure> {
        if common.request().game.is_some() {
            return Err(Failure::usage("--game picks a game of a record; for several games, use --games"));
        }
        let simulation = Simulation {
            rules: common.house_rules(),
            players: self.players.into(),
            seed: self.seed,
            strength: self.strength,
            matches: self.matches,
            hide: self.hide,
            keep_redeals: self.redeals,
            most_turns: self.turns.into(),
        };
        let (threads, format, look) = (threads(self.jobs), out.format, out.look);
        let pool = rayon::ThreadPoolBuilder::new()
            .num_threads(threads)
            .build()
            .map_err(|error| Failure::usage(format!("cannot start {threads} threads: {error}")))?;
        let at_a_time = threads as u64 * if self.matches { 4 } else { 128 };
        let mut done = 0;
        while done < self.games && out.is_open().is_ok() {
            let numbers = done..self.games.min(done.saturating_add(at_a_time));
            done = numbers.end;
            let render =
                |index: u64| command::simulate(&simulation, index + 1).map(|record| record.render(format, look));
            let records: Result<Vec<String>, _> = pool.install(|| numbers.into_par_iter().map(render).collect());
            out.records(records?.join(if format == Format::Json { "" } else { "---\n" }));
            out.progress(done, "records written");
        }
        Ok(())
    }
}
