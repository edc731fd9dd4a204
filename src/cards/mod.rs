//! Cards, counted sets of them, the pack, and how cards are spelt. Nothing here knows a rule.

mod card;
mod pack;
mod set;
pub mod spelling;

pub use card::{Card, Rank, Slot, Suit, Written, join};
pub use pack::Pack;
pub use set::{CardSet, bits};
pub use spelling::NotACard;
