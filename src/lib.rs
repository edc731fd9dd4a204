//! A referee for Vazhushal ("Erase"), the rummy from Chennai.
//!
//! A [`State`] is a game in progress. It plays a [`Turn`], or gives the [`Fault`]s that forbid it, and it knows its
//! [`LegalMoves`]. It may know every card, so a player decides from [`State::as_seen_by`]. `examples/` has a [`Bot`] of
//! your own in a [`Tournament`] against the [`Computer`].
//!
//! ```
//! use vazhushal::{RuleSet, State};
//!
//! let mut state = State::deal(RuleSet::Chennai.for_players(3), 3, 2024)?;
//! while let Some(seat) = state.to_move() {
//!     let moves = state.as_seen_by(seat).legal_moves();
//!     let turn = moves.go_out.or(moves.takes.into_iter().next()).or(moves.draw).unwrap();
//!     state.play(&turn)?;
//! }
//! assert!(state.result().winners.is_some());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! [`check`] judges the documents of a text, as the command `vazhushal check` does, and a [`Game`] is a state with its
//! record and its players' names.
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
//! The command line is the default feature `cli`. Without it the crate does no I/O.
#![warn(missing_docs)]

mod cards;
mod rules;

mod engine;
mod player;
mod solver;
mod witness;

#[expect(missing_docs, reason = "public only through `command`")]
mod record;

#[expect(missing_docs, reason = "public only through `command`")]
mod case;
mod mend;

mod analysis;
#[expect(missing_docs, reason = "public only through `command`")]
mod report;
mod season;
mod simulate;

mod keeper;

/// Public only for this project's own front ends, and free to change.
#[doc(hidden)]
pub mod command;
#[doc(hidden)]
pub mod serve;
#[doc(hidden)]
pub mod site;

mod api;
#[cfg(feature = "cli")]
mod cli;

pub use api::{CannotDeal, CannotPlay, Game, LegalMoves, Moves, Refusal, Report, Tournament, check, check_as};
pub use cards::{Card, CardSet, NotACard, Rank, Slot, Suit};
pub use engine::{
    Addition, Argument, Draw, Fault, Flaw, GameResult, Hand, Lay, Leaving, Meld, MeldKind, MeldRules, Outcome, Seat,
    Seats, Show, State, Swap, Take, Target, Turn,
};
pub use player::{Bot, Computer, Effort, Estimate, Strength, turn_of};
pub use report::{Diagnostic, RulingKind, RulingReport, Verdict};
pub use rules::{Code, DrawStyle, FirstTurn, GoingOut, JokerUpcard, Opener, Rule, RuleSet, Rules, TakeStyle, Wild};
pub use simulate::BadTurn;
pub use witness::ScoreRange;

/// The command line. It is public only so that the binary can call it.
#[cfg(feature = "cli")]
#[doc(hidden)]
pub use cli::run;
