//! The rules at work. Each is decided in one place here, and a broken one is a [`Fault`] with its facts.
//! Nothing here parses, prints or does I/O.

mod argument;
mod claim;
mod cursor;
mod entry;
mod fault;
mod finding;
mod game;
mod hand;
mod hindsight;
mod incident;
mod judgement;
mod knowledge;
mod lay;
mod meld;
mod play;
mod score;
mod setup;
mod showdown;
mod standing;
mod state;
mod stock;
mod swap;
mod table;
mod take;
mod turn;
mod view;

pub use argument::{Argument, Facts};
pub use cursor::{Cursor, replay, single_out};
pub use entry::Entry;
pub use fault::{Fault, Flaw};
pub use finding::{Doubt, Finding, Notes, Part, Stage};
pub use game::{Claim, Deal, GameRecord, Outcome, Play, Position, Shown, Start, StockSetup, UnseenFault};
pub use hand::Hand;
pub use incident::{Happening, Incident, Leaving, Now, Ruling};
pub use judgement::{GameEnd, Judgement};
pub use meld::{MAX_MELD, MAX_SET, MIN_MELD, Meld, MeldKind, MeldRules, Wilds};
pub use play::Tolerance;
pub use score::{GameResult, card_points, hand_points, place_points};
pub use standing::{Standing, Tally, next_dealer};
pub use state::{Phase, Player, Seat, Seats, State};
pub use table::may_become;
pub use take::{Ground, Proviso, UpcardRight, is_heir};
pub use turn::{Addition, Draw, Lay, Show, Swap, Take, Target, Turn};
