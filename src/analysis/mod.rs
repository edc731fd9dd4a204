//! Every search about a record that has been judged. Each gives values, which `report` puts into words.

mod advice;
pub mod grade;
pub mod hint;
mod other_rules;
mod reasons;
mod review;
mod rewording;
mod slips;
mod stock_out;
mod whereabouts;

pub use advice::{Advice, Advised, Because, Instead, OpenTake, advise};
pub use other_rules::{Alternative, Compared, Rejudged, compare, excusing_rules};
pub use reasons::{Allowed, proposed, reasons};
pub use review::{Chance, Hindrance, Missed, Question, Review, Unjudged, WouldWin, review};
pub use rewording::Rewording;
pub use slips::{Suspect, Suspects, follow_up, suspects};
pub use stock_out::{missing_showdowns, score_ranges};
pub use whereabouts::{Location, Sighting};

/// How much work goes into a report, beyond the verdict.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Thoroughness {
    /// None: nobody will see the report.
    Verdict,
    /// Every error and warning, but no advice.
    Codes,
    /// Advice from short searches, as for each record of an archive.
    Brief,
    /// A person will read it.
    Full,
}
