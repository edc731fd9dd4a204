//! Players' names, which match whatever their letter case, surrounding spaces or way of writing accents.

use crate::engine::Seat;
use unicode_normalization::char::{canonical_combining_class, decompose_canonical};

pub fn same_name(a: &str, b: &str) -> bool {
    let (a, b) = (a.trim(), b.trim());
    if a.is_ascii() && b.is_ascii() { a.eq_ignore_ascii_case(b) } else { name_key(a) == name_key(b) }
}

/// A name normalised for comparison. Going through upper case makes ß and ss, or ς and σ, equal.
pub fn name_key(name: &str) -> String {
    decomposed(&decomposed(name.trim()).to_lowercase().to_uppercase())
}

/// Unicode's NFD. The library's `nfd()` would bring the tables of NFKD into the site as well.
fn decomposed(text: &str) -> String {
    let mut parts = Vec::new();
    text.chars().for_each(|letter| decompose_canonical(letter, |part| parts.push(part)));
    for accents in parts.split_mut(|part| canonical_combining_class(*part) == 0) {
        accents.sort_by_key(|accent| canonical_combining_class(*accent));
    }
    parts.into_iter().collect()
}

/// The seat of a name among the players.
pub fn seat_of(players: &[String], name: &str) -> Option<Seat> {
    let exactly = players.iter().position(|known| known == name);
    exactly.or_else(|| players.iter().position(|known| same_name(known, name))).map(|place| Seat(place as u8))
}

#[cfg(test)]
#[test]
fn names_are_decomposed_as_unicode_says() {
    use unicode_normalization::UnicodeNormalization;
    let letters = (char::MIN..=char::MAX).collect::<String>();
    for text in [&letters, "Vi\u{ea}\u{323}t Vie\u{302}\u{323}t கோபி"] {
        assert!(decomposed(text).chars().eq(text.nfd()));
    }
}
