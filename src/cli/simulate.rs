//! `simulate` on many threads.

use super::Failure;
use super::args::{Common, threads};
use super::output::Output;
use crate::command::{self, Format, Out, Printed};
use crate::player::Strength;
use crate::record::document_node;
use rayon::prelude::*;
use std::num::NonZeroUsize;

#[derive(clap::Args)]
#[group(skip)]
pub struct SimulateArgs {
    #[command(flatten)]
    asked: command::SimulateCommand,
    /// How many threads play [default: one for each core]
    #[arg(long, short, value_name = "N")]
    jobs: Option<NonZeroUsize>,
}

impl SimulateArgs {
    pub fn run(self, common: &Common, out: &mut Output) -> Result<(), Failure> {
        if common.record.game.is_some() {
            return Err(Failure::usage("--game picks a game of a record; for several games, use --games"));
        }
        let (simulation, count) = self.asked.simulation(&common.call(out))?;
        let (threads, format) = (threads(self.jobs), out.format);
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build();
        let pool = pool.map_err(|error| Failure::usage(format!("cannot start {threads} threads: {error}")))?;
        let is_slow = simulation.matches || simulation.strengths.contains(&Strength::Strong);
        let at_a_time = threads as u64 * if is_slow { 4 } else { 128 };
        let (mut done, mut deals) = (0, Vec::new());
        while done < count && out.is_open().is_ok() {
            let batch = (done..count.min(done.saturating_add(at_a_time))).into_par_iter();
            done = count.min(done.saturating_add(at_a_time));
            if self.asked.tournament {
                pool.install(|| deals.par_extend(batch.map(|index| simulation.shares_of_deal(index + 1))));
                out.progress(done, "deals played");
            } else {
                let render = |index: u64| format.record(&document_node(&simulation.record(index + 1), None));
                let records: Vec<String> = pool.install(|| batch.map(render).collect());
                out.print(Printed::Record, records.join(if format == Format::Json { "" } else { "---\n" }));
                out.progress(done, "records written");
            }
        }
        if self.asked.tournament {
            command::SimulateCommand::sum_up(&mut common.call(out), &simulation, deals.into_iter().collect())?;
        }
        Ok(())
    }
}
