//! Players' names, which match whatever their letter case, surrounding spaces or way of writing accents.

use crate::engine::Seat;
use crate::rules::trimmed;
use unicode_normalization::UnicodeNormalization;

pub(super) fn same_name(a: &str, b: &str) -> bool {
    let (a, b) = (trimmed(a), trimmed(b));
    if a.is_ascii() && b.is_ascii() { a.eq_ignore_ascii_case(b) } else { folded(a).eq(folded(b)) }
}

/// Every turn has a name, so a short one is compared without a call to memcmp.
#[inline(always)]
fn same_bytes(a: &[u8], b: &[u8]) -> bool {
    let ends = |name: &[u8]| name.first_chunk::<4>().copied().zip(name.last_chunk::<4>().copied());
    a.len() == b.len() && if (4..=8).contains(&a.len()) { ends(a) == ends(b) } else { a == b }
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
    #[inline(always)]
    pub fn find_exactly(&self, name: &str) -> Option<Seat> {
        self.list.iter().position(|known| same_bytes(known.as_bytes(), name.as_bytes())).map(|place| Seat(place as u8))
    }

    pub fn find(&self, name: &str) -> Option<Seat> {
        self.list.iter().position(|known| same_name(known, name)).map(|place| Seat(place as u8))
    }

    pub fn add(&mut self, name: &str) -> Option<Seat> {
        (self.list.len() < super::limits::ENTRIES).then(|| {
            self.list.push(trimmed(name).to_owned());
            Seat(self.list.len() as u8 - 1)
        })
    }
}
