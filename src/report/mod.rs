//! Text, JSON and HTML, made from the engine's and the solver's values. Nothing here judges.

mod advice;
mod cautions;
pub mod compare;
mod diagnostic;
mod events;
pub mod grade;
mod help;
pub mod hint;
pub mod html;
mod impossible;
pub mod meld;
pub mod mend;
mod message;
pub mod moves;
mod reasons;
pub mod review;
pub mod rules;
pub mod rules_page;
mod slips;
mod snippet;
pub mod standings;
pub mod story;
mod summary;
pub mod table_talk;
pub mod text;
pub mod tournament;
pub mod unseen;
mod verdict;
mod words;

pub use diagnostic::Diagnostic;
pub use summary::Summary;
pub use verdict::{CheckReport, Checked, Heading, Pairs, Verdict};
pub use words::Look;
