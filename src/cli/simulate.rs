//! `simulate` on many threads.

use super::Failure;
use super::args::{Common, threads};
use super::output::Output;
use crate::command::{self, Format, Out, Printed};
use crate::record::document_node;
use rayon::prelude::*;
use std::num::NonZeroUsize;

#[derive(clap::Args)]
#[group(skip)]
pub struct Simulate {
    #[command(flatten)]
    asked: command::Simulate,
    /// How many threads play [default: one for each core]
    #[arg(long, short, value_name = "N")]
    jobs: Option<NonZeroUsize>,
}

impl Simulate {
    pub fn run(self, common: &Common, out: &mut Output) -> Result<(), Failure> {
        if common.request().game.is_some() {
            return Err(Failure::usage("--game picks a game of a record; for several games, use --games"));
        }
        let (simulation, games) = (self.asked.simulation(&common.call(out))?, self.asked.games);
        let (threads, format) = (threads(self.jobs), out.format);
        let pool = rayon::ThreadPoolBuilder::new()
            .num_threads(threads)
            .build()
            .map_err(|error| Failure::usage(format!("cannot start {threads} threads: {error}")))?;
        let at_a_time = threads as u64 * if simulation.matches { 4 } else { 128 };
        let mut done = 0;
        while done < games && out.is_open().is_ok() {
            let numbers = done..games.min(done.saturating_add(at_a_time));
            done = numbers.end;
            let render = |index: u64| format.record(&document_node(&simulation.record(index + 1), None));
            let records: Vec<String> = pool.install(|| numbers.into_par_iter().map(render).collect());
            out.print(Printed::Record, records.join(if format == Format::Json { "" } else { "---\n" }));
            out.progress(done, "records written");
        }
        Ok(())
    }
}
