//! `witness`: a full deal that fits a record.

use super::Printed;
use super::prelude::*;
use crate::record::{Document, document_node};
use crate::report::text;
use crate::witness::witness;

request! {
    /// Fill in a record's hidden cards with one deal that fits it
    #[command(after_help = "Examples:
  vazhushal witness game.yaml
  vazhushal witness game.yaml --seed 2
  vazhushal witness game.yaml --as North --at 7

The cards filled in are one possibility, and need not be those that were dealt.")]
    pub struct WitnessCommand {
        /// The same seed gives the same cards, and another seed may give others
        #[arg(long, value_name = "N")]
        seed: u64 = 0,
        /// Stop after N turns
        #[arg(long, value_name = "N")]
        at: Option<usize>,
        /// Fit only what this player has seen
        #[arg(long, value_name = "NAME")]
        r#as: Option<String>,
    }
}

impl Command for WitnessCommand {
    const READS: Reads = Reads::Record;
    type Answer = OrReport<RecordSchema>;

    fn run(self, call: &mut Call) -> Result<(), WrongCall> {
        let request = Request { at: self.at, ..call.seen_by(self.r#as) };
        let mut is_said = false;
        call.each_case(&request, Printed::Record, |call, case, checked| {
            let label = case.is_legal().then(|| text::label(&checked.report, false))?;
            let Some(play) = witness(&case.rules, &case.document.play, self.seed, &case.pool) else {
                call.raise(Status::Unreadable);
                call.remark(format!("the search for a deal that fits {label} ran out of steps"));
                return None;
            };
            call.record(&document_node(&Document { play, ..case.document.clone() }, Some(case.node())));
            if case.document.play.games.iter().any(|game| game.is_unrecorded()) {
                call.remark(format!("{label} has a game that is only its result, which has no cards to fill in"));
            }
            if !std::mem::replace(&mut is_said, true) {
                call.remark("the cards filled in are one possibility: they fit, but need not be those that were dealt");
            }
            Some(())
        })
    }
}
