//! Values put into words, and then into text, JSON and HTML. Nothing here judges or searches.

mod advice;
pub mod compare;
mod diagnostic;
pub mod events;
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
mod rulings;
mod snippet;
pub mod standings;
pub mod story;
mod summary;
pub mod table_talk;
pub mod text;
pub mod tournament;
pub mod unseen;
mod verdict;
pub mod words;

pub use diagnostic::Diagnostic;
pub use rulings::{RulingKind, RulingReport};
pub use summary::Summary;
use verdict::Audience;
pub use verdict::{CheckReport, Checked, Heading, OptionValue, Pairs, Verdict};
pub use words::Look;
