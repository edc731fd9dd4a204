//! `review`: what the players of a legal game missed.

use super::prelude::*;
use crate::report::review::{self, ReviewReport};

request! {
    /// Say what the players missed: a way out, a safe discard, points in the showdown
    #[command(after_help = "Examples:
  vazhushal review game.yaml
  vazhushal review game.yaml --format json")]
    pub struct Review {
        /// The steps that the search may take for one document [default: 400000000; less in serve]
        #[arg(long, value_name = "STEPS")]
        budget: Option<u64>,
    }
}

impl Command for Review {
    const READS: Reads = Reads::Record;
    type Answer = OrReport<ReviewReport>;

    fn run(self, call: &mut Call) -> Result<(), WrongCall> {
        let request = Request { review: Some(call.budget(self.budget)?), ..call.about.clone() };
        call.each_case(&request, |call, case, checked| {
            case.is_legal().then(|| {
                let report = ReviewReport::new(case, &checked.report, &case.review);
                call.report(&report, |look| review::text(case, &checked.report, &case.review, look));
            })
        })
    }
}
