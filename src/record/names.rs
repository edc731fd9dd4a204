//! Players' names, which match whatever their letter case, surrounding spaces or way of writing accents.

use crate::engine::Seat;
use unicode_normalization::UnicodeNormalization;

pub fn same_name(a: &str, b: &str) -> bool {
    let (a, b) = (a.trim(), b.trim());
    if a.is_ascii() && b.is_ascii() { a.eq_ignore_ascii_case(b) } else { folded(a).eq(folded(b)) }
}

/// What all the spellings of a name have in common.
pub fn name_key(name: &str) -> String {
    folded(name.trim()).collect()
}

/// Going through capitals makes ß and ss, or ς and σ, alike.
fn folded(name: &str) -> impl Iterator<Item = char> {
    name.nfd().flat_map(char::to_lowercase).flat_map(char::to_uppercase).nfd()
}

/// The seat of a name among the players.
pub fn seat_of(players: &[String], name: &str) -> Option<Seat> {
    let exactly = players.iter().position(|known| known == name);
    exactly.or_else(|| players.iter().position(|known| same_name(known, name))).map(|place| Seat(place as u8))
}
