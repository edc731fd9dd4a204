//! A referee for Vazhushal ("Erase"), the rummy from Chennai.
//!
//! [`check`] judges the documents of a text, as the command `vazhushal check` does:
//!
//! ```
//! use vazhushal::{Verdict, check};
//!
//! let reports = check("
//!     players: [North, South]
//!     state: {next: North, hands: {North: KS AS 2S 3C}, melds: {North: [4H 5H 6H]}}
//!     move: {draw: stock, meld: [KS AS 2S], discard: 3C}
//! ");
//! assert_eq!(reports[0].verdict, Verdict::Illegal);
//! assert_eq!(reports[0].errors[0].code, "meld-invalid");
//! ```
//!
//! A [`Game`] is played turn by turn. Documents and turns are written in the format of the manual, as JSON or YAML.
#![warn(missing_docs)]

mod cards;
mod rules;

mod engine;
mod solver;

mod record;

mod case;
mod report;
mod simulate;

mod api;
mod cli;

pub use api::{Game, Moves, Report, check};
pub use report::{Diagnostic, Verdict};

/// The command line. It is public only so that the binary can call it.
#[doc(hidden)]
pub use cli::run;
