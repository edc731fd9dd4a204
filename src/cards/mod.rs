//! Cards, counted sets of them, the pack, and how cards are spelt. Nothing here knows a rule.

pub mod bits;
mod card;
mod pack;
mod set;
pub mod spelling;

pub use card::{Card, Rank, Slot, Suit, Written, join};
pub use pack::Pack;
pub use set::CardSet;
pub use spelling::NotACard;
