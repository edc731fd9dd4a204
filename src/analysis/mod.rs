//! Every search about a record that has been judged. Each gives values, which `report` puts into words.

mod advice;
mod examine;
pub mod grade;
pub mod hint;
mod other_rules;
mod reasons;
mod review;
mod rewording;
mod slips;
mod stock_out;
mod whereabouts;

pub use advice::{Advice, Advised, Because, Instead, PossibleTake};
pub use examine::{Examined, Extras, Thoroughness, examine};
pub use other_rules::{Alternative, Rejudged, UnderOtherRules, compare, excusing_rules};
pub use reasons::{Allowed, LegalMove};
pub use review::{Chance, FindingKind, Hindrance, Missed, Review, WouldWin, review};
pub use rewording::Rewording;
pub use slips::{Suspect, Suspects, follow_up, suspects};
pub use stock_out::score_ranges;
pub use whereabouts::Location;
