//! Cards, counted sets of them, the pack, and how cards are spelt. Nothing here knows a rule.

mod card;
mod meld_list;
mod pack;
mod set;
pub mod spelling;

pub use card::{Card, CardList, Rank, Slot, Suit, Written, join};
pub use meld_list::MeldList;
pub use pack::Pack;
pub use set::{CardSet, bits};
