//! Players' names, which match whatever their letter case, surrounding spaces or way of writing accents.

use crate::engine::Seat;
use unicode_normalization::UnicodeNormalization;

pub(super) fn same_name(a: &str, b: &str) -> bool {
    let (a, b) = (a.trim(), b.trim());
    if a.is_ascii() && b.is_ascii() { a.eq_ignore_ascii_case(b) } else { folded(a).eq(folded(b)) }
}

/// Going through capitals makes ß and ss, or ς and σ, alike.
fn folded(name: &str) -> impl Iterator<Item = char> {
    name.nfd().flat_map(char::to_lowercase).flat_map(char::to_uppercase).nfd()
}

/// The names met so far, numbered in order of appearance.
#[derive(Clone, Debug, Default)]
pub(super) struct Names {
    pub list: Vec<String>,
    /// The list is the document's `players`, so that a number is a seat and any other name is unknown.
    pub settled: bool,
}

impl Names {
    #[inline]
    pub fn find(&self, name: &str) -> Option<Seat> {
        // Comparing a byte first spares most calls to memcmp.
        let exact = |known: &String| known.as_bytes().first() == name.as_bytes().first() && known == name;
        let place =
            self.list.iter().position(exact).or_else(|| self.list.iter().position(|known| same_name(known, name)));
        place.map(|place| Seat(place as u8))
    }

    pub fn add(&mut self, name: &str) -> Option<Seat> {
        (self.list.len() < super::limits::ENTRIES).then(|| {
            self.list.push(name.trim().to_owned());
            Seat(self.list.len() as u8 - 1)
        })
    }
}
