//! `moves`: what the player to move can do.

use super::Printed;
use super::prelude::*;
use crate::case::Voice;
use crate::report::moves::{self, MovesReport};

request! {
    /// Say what the player to move can do: takes, going out, outs, the best showdown
    #[command(after_help = r#"Examples:
  vazhushal moves game.yaml --at 4
  vazhushal moves --rules chennai --under 2S --hand "8D 10D 6S 6C 3C" --line "6H QH JD KS 9D""#)]
    pub struct MovesCommand {
        /// Look at the position after N turns
        #[arg(long, value_name = "N")]
        at: Option<usize>,
        /// Tell only what this player has seen
        #[arg(long, value_name = "NAME")]
        r#as: Option<String>,
        /// The steps that the search may take before it answers "undecided" [default: 400000000; less in serve]
        #[arg(long, value_name = "STEPS")]
        budget: Option<u64>,
    }
}

impl Command for MovesCommand {
    const READS: Reads = Reads::Record;
    const POSITION: bool = true;
    type Answer = OrReport<MovesReport>;

    fn run(self, call: &mut Call) -> Result<(), WrongCall> {
        let (request, budget) = (Request { at: self.at, ..call.seen_by(self.r#as) }, call.budget(self.budget)?);
        call.each_case(&request, Printed::Report, |call, case, checked| {
            if checked.report.errors.first().is_some_and(|error| error.turn.is_some()) && checked.voice == Voice::Files
            {
                call.remark(format!("`--at {}` asks about the position before that turn", case.judgement.turns));
            }
            let prospects = case.prospects(budget)?;
            call.report(&MovesReport::new(&case.document, &prospects), |look| moves::text(case, &prospects, look));
            Some(())
        })
    }
}
