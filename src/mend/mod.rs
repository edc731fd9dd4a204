//! The smallest changes that would make an illegal record legal. It proposes them; the engine judges each.
//!
//! `search` has each kind of slip propose its repairs, `trial` plays them out, and `odds` ranks those that work.
//! `rewrite` puts one into the record's text.

mod edit;
mod guesses;
mod left_out;
mod misread;
mod missing;
mod mix_ups;
mod odds;
mod rewrite;
mod search;
mod sightings;
mod slip;
mod trial;
mod unreadable;

pub use edit::Edit;
pub use rewrite::{Mended, rewrite};
pub use search::{MendEffort, find};
pub use sightings::sightings;
pub use slip::{Reach, Repair, Site, Slip, SlipKind, SlipValue};
pub use unreadable::{UnreadableWord, decipher};
