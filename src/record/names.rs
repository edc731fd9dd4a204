//! Players' names, which match whatever their letter case, surrounding spaces or way of writing accents.

use crate::engine::Seat;
use crate::rules::trimmed;
use arrayvec::ArrayVec;
use unicode_normalization::UnicodeNormalization;

pub(super) fn same_name(a: &str, b: &str) -> bool {
    let (a, b) = (trimmed(a), trimmed(b));
    let initial = |name: &str| name.bytes().next().filter(u8::is_ascii).map(|letter| letter.to_ascii_lowercase());
    if initial(a).zip(initial(b)).is_some_and(|(a, b)| a != b) {
        return false;
    }
    if a.is_ascii() && b.is_ascii() { a.eq_ignore_ascii_case(b) } else { folded(a).eq(folded(b)) }
}

/// Going through capitals makes ß and ss, or ς and σ, alike.
fn folded(name: &str) -> impl Iterator<Item = char> {
    name.nfd().flat_map(char::to_lowercase).flat_map(char::to_uppercase).nfd()
}

/// A short name with a quote after it, as the low bytes of a word. Every turn has a name, and most are found by this.
#[derive(Clone, Copy, Debug)]
struct Packed {
    word: u64,
    mask: u64,
    len: u8,
    seat: Seat,
}

impl Packed {
    fn new(name: &str, seat: Seat) -> Option<Packed> {
        let as_in_json = |byte: u8| byte >= b' ' && byte != b'"' && byte != b'\\';
        (name.len() < 8 && name.bytes().all(as_in_json)).then(|| Packed {
            word: name.bytes().rfold(b'"'.into(), |word: u64, byte| word << 8 | u64::from(byte)),
            mask: u64::MAX >> (56 - 8 * name.len()),
            len: name.len() as u8,
            seat,
        })
    }
}

/// The names met so far, numbered in order of appearance.
#[derive(Clone, Debug, Default)]
pub(super) struct Names {
    pub list: Vec<String>,
    packed: ArrayVec<Packed, 6>,
    /// The place in `packed` after the one last found: mostly that player's name comes next.
    expected: usize,
    /// The list is the document's `players`, so that a number is a seat and any other name is unknown.
    pub settled: bool,
}

impl Names {
    pub fn of_players(players: &[String]) -> Names {
        let mut names = Names { list: Vec::with_capacity(6), settled: true, ..Names::default() };
        players.iter().for_each(|name| _ = names.add(name));
        names
    }

    /// The seat of the short name that `bytes` have before a quote, and the bytes from that quote on.
    #[inline(always)]
    pub fn before_quote<'t>(&mut self, bytes: &'t [u8]) -> Option<(Seat, &'t [u8])> {
        let word = u64::from_le_bytes(*bytes.first_chunk()?);
        let matches = |name: &Packed| word & name.mask == name.word;
        let as_expected = self.packed.get(self.expected).is_some_and(matches);
        let place = if as_expected { self.expected } else { self.packed.iter().position(matches)? };
        let found = self.packed[place];
        self.expected = std::hint::select_unpredictable(place + 1 < self.packed.len(), place + 1, 0);
        // The length is below 8 anyway; saying so spares a check.
        Some((found.seat, &bytes[usize::from(found.len % 8)..]))
    }

    pub fn find_exactly(&self, name: &str) -> Option<Seat> {
        self.list.iter().position(|known| known == name).map(|place| Seat(place as u8))
    }

    pub fn find(&self, name: &str) -> Option<Seat> {
        self.list.iter().position(|known| same_name(known, name)).map(|place| Seat(place as u8))
    }

    pub fn add(&mut self, name: &str) -> Option<Seat> {
        (self.list.len() < super::limits::ENTRIES).then(|| {
            let (name, seat) = (trimmed(name), Seat(self.list.len() as u8));
            self.list.push(name.to_owned());
            self.packed.extend(Packed::new(name, seat).filter(|_| !self.packed.is_full()));
            seat
        })
    }
}
