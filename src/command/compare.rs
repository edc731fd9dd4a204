//! `compare`: whose rules say so?

use super::options::proposal;
use super::prelude::*;
use super::{Embedded, Printed, judge};
use crate::analysis;
use crate::report::compare::Comparison;

request! {
    /// Give the verdict under each rule set, and the options that decide it
    #[command(after_help = "Examples:
  vazhushal compare dispute.yaml
  vazhushal compare game.yaml --at 7 --format json")]
    pub struct CompareCommand {
        /// Stop after N turns, and ignore the rest and the claimed result
        #[arg(long, value_name = "N")]
        at: Option<usize>,
        /// Propose a turn (a line such as "w1, 8 9 10d, 3c", or a mapping) at the end, or at --at
        #[arg(long, value_name = "TURN")]
        r#move: Option<Embedded>,
        /// Ask whether the last turn, left unfinished, can be finished legally
        #[arg(long)]
        partial: bool,
    }
}

impl Command for CompareCommand {
    const READS: Reads = Reads::Record;
    const POSITION: bool = true;
    type Answer = OrReport<Comparison>;

    fn run(self, call: &mut Call) -> Result<(), WrongCall> {
        // The turn is finished under about ten sets of rules, which share the budget.
        let finishing = self.partial.then_some(call.budget(None)? / 10);
        let request = Request { at: self.at, proposal: proposal(self.r#move.as_ref()), ..call.about.clone() };
        call.each(|call, input| {
            let judged = judge(input, &request, Thoroughness::Codes);
            // A comparison succeeds whatever its verdicts are.
            let status = if judged.value.case.is_ok() { Status::Fine } else { judged.status };
            let checked = call.accept(Answer { status, ..judged });
            call.divide(&checked);
            let Ok(case) = &checked.case else { return call.checked(Printed::Report, &checked) };
            if !call.may_try_all_rules(case) {
                return;
            }
            let comparison = Comparison::new(input.heading, case, &analysis::compare(case, finishing));
            call.report(&comparison, |look| comparison.to_text(look));
        })
    }
}
