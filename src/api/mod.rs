//! What the library adds for its users to the engine's own types.

mod bot;
mod game;
mod report;
mod state;

pub use bot::{CannotPlay, Tournament};
pub use game::{Game, Moves};
pub use report::{Report, check, check_as};
pub use state::{CannotDeal, LegalMoves, Refusal};
