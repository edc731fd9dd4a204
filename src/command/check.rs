//! `check`: the main job.

use super::options::proposal;
use super::prelude::*;
use super::{Embedded, Printed, judge};
use crate::report::{Checked, Summary};

request! {
    /// Judge games, proposed moves and matches
    #[command(after_help = r#"Examples:
  vazhushal check game.yaml
  vazhushal check game.yaml --at 7 --move '{take: 3, meld: 8D 9D 10D JD, discard: KS}'
  vazhushal check --hand "8D 10D 3C" --line "JD KS 9D" --partial --move 'take: {to: JD}'
  vazhushal check archive/ --summary"#)]
    pub struct CheckCommand {
        /// Stop after N turns, and ignore the rest and the claimed result
        #[arg(long, value_name = "N")]
        at: Option<usize>,
        /// Propose a turn (a line such as "w1, 8 9 10d, 3c", or a mapping) at the end, or at --at
        #[arg(long, value_name = "TURN")]
        r#move: Option<Embedded>,
        /// Tell only what this player has seen
        #[arg(long, value_name = "NAME")]
        r#as: Option<String>,
        /// Ask whether the last turn, left unfinished, can be finished legally
        #[arg(long)]
        partial: bool,
        /// Add the resulting state to the report
        #[arg(long)]
        with_state: bool,
        /// List every irregularity, not just the first
        #[arg(long)]
        keep_going: bool,
        /// Print totals in place of the reports
        #[arg(long)]
        pub summary: bool,
    }
}

impl CheckCommand {
    pub fn request(&self, call: &Call) -> Result<Request, WrongCall> {
        Ok(Request {
            at: self.at,
            proposal: proposal(self.r#move.as_ref()),
            partial: self.partial.then(|| call.budget(None)).transpose()?,
            keep_going: self.keep_going,
            ..call.seen_by(self.r#as.clone())
        })
    }

    pub fn thoroughness(&self, format: Format) -> Thoroughness {
        match format {
            _ if self.summary => Thoroughness::Codes,
            Format::Text => Thoroughness::Full,
            _ => Thoroughness::Brief,
        }
    }

    pub fn judge<'a>(&self, input: Input<'a>, request: &'a Request, thoroughness: Thoroughness) -> Answer<Checked<'a>> {
        let mut answer = judge(input, request, thoroughness);
        if self.with_state && thoroughness >= Thoroughness::Brief {
            answer.value.add_state();
        }
        answer
    }
}

impl Command for CheckCommand {
    const READS: Reads = Reads::Archive;
    const POSITION: bool = true;
    type Answer = OrReport<Summary>;

    fn run(self, call: &mut Call) -> Result<(), WrongCall> {
        let (request, mut totals) = (self.request(call)?, Summary::default());
        let thoroughness = self.thoroughness(call.format);
        call.each(|call, input| {
            let checked = call.accept(self.judge(input, &request, thoroughness));
            if self.summary {
                totals.count_verdict(&checked.report);
                totals.count_details(&checked.report);
            } else {
                call.checked(Printed::Report, &checked);
            }
        })?;
        if self.summary {
            call.report(&totals, |_| totals.to_text());
        }
        Ok(())
    }
}
