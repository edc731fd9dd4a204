//! Walks JSON for serde. A record is thousands of three-letter strings, on which `serde_json`'s own walk alone costs
//! about twice its skipping. So brackets and plain strings are followed here, inline; every other token, and the
//! wording of every syntax error, is left to `serde_json`.

use serde::de::{self, Deserialize, DeserializeSeed, Deserializer, IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde_json::Value;
use std::borrow::Cow;
use std::num::NonZeroU64;

/// The walk cannot go on: the text is not JSON, or the visitor gave up.
#[derive(Debug, thiserror::Error)]
#[error("the JSON could not be followed")]
pub struct Halt;

impl de::Error for Halt {
    fn custom<T>(_: T) -> Halt {
        Halt
    }
}

/// It has no limit on nesting: visitors keep their own.
pub struct Scanner<'de> {
    text: &'de str,
    /// Documents are small, and a small offset needs no check for overflow.
    at: u32,
    /// A token that `serde_json` refused, and the offset from which it counted.
    pub refused: Option<(usize, serde_json::Error)>,
}

/// The place of the first quote, backslash or control character among eight bytes.
#[inline(always)]
fn plain_bytes(word: [u8; 8]) -> Option<usize> {
    const EACH: u64 = u64::MAX / 255;
    let word = u64::from_le_bytes(word);
    let below = |word: u64, limit: u64| word.wrapping_sub(EACH * limit) & !word;
    // Flipping this bit puts the quote just above the control characters.
    let special = below(word ^ (EACH * 0x02), 0x21) | below(word ^ (EACH * u64::from(b'\\')), 1);
    NonZeroU64::new(special & (EACH * 0x80)).map(|found| found.trailing_zeros() as usize / 8)
}

impl<'de> Scanner<'de> {
    pub fn new(text: &'de str) -> Scanner<'de> {
        assert!(u32::try_from(text.len()).is_ok());
        Scanner { text, at: 0, refused: None }
    }

    #[inline(always)]
    fn offset(&self) -> usize {
        self.at as usize
    }

    #[inline(always)]
    fn advance(&mut self, bytes: usize) {
        self.at += bytes as u32;
    }

    /// The next bytes, unless the text ends sooner.
    #[inline(always)]
    fn window<const N: usize>(&self) -> Option<&'de [u8; N]> {
        self.text.as_bytes().get(self.offset()..self.offset() + N)?.first_chunk()
    }

    /// The next byte that is not white space. 0 is the end, or as unwelcome.
    #[inline(always)]
    fn peek(&mut self) -> u8 {
        loop {
            match self.window() {
                Some(&[byte]) if byte > b' ' => return byte,
                Some([b' ' | b'\n' | b'\t' | b'\r']) => self.at += 1,
                _ => return 0,
            }
        }
    }

    /// Passes `byte` if it comes next.
    #[inline(always)]
    fn pass(&mut self, byte: u8) -> bool {
        let found = self.peek() == byte;
        if found {
            self.at += 1;
        }
        found
    }

    #[inline(always)]
    fn expect(&mut self, byte: u8) -> Result<(), Halt> {
        if self.pass(byte) { Ok(()) } else { Err(Halt) }
    }

    pub fn end(&mut self) -> Result<(), Halt> {
        if self.peek() == 0 && self.offset() == self.text.len() { Ok(()) } else { Err(Halt) }
    }

    /// Passes the string that begins here, if it is two digits or capitals, as most cards are.
    #[inline(always)]
    fn card_sized_string(&mut self) -> Option<&'de str> {
        let &[b'"', b'#'..=b'Z', b'#'..=b'Z', b'"'] = self.window()? else { return None };
        let text = self.text.get(self.offset() + 1..self.offset() + 3)?;
        self.at += 4;
        Some(text)
    }

    /// Passes the string that begins here, if it has no escape and does not run into the last few bytes.
    #[inline(always)]
    fn plain_string(&mut self) -> Option<&'de str> {
        let (bytes, start) = (self.text.as_bytes(), self.offset() + 1);
        let mut end = start;
        loop {
            if let Some(plain) = plain_bytes(*bytes.get(end..end + 8)?.first_chunk()?) {
                end += plain;
                break;
            }
            end += 8;
        }
        (bytes.get(end) == Some(&b'"')).then_some(())?;
        self.at = end as u32 + 1;
        self.text.get(start..end)
    }

    /// Passes a number of one digit, as most counts are.
    #[inline(always)]
    fn digit(&mut self) -> Option<u64> {
        let [digit @ b'0'..=b'9', b',' | b'}'] = self.window()? else { return None };
        self.at += 1;
        Some((digit - b'0').into())
    }

    #[inline(never)]
    fn any_key(&mut self) -> Result<Cow<'de, str>, Halt> {
        if self.peek() != b'"' {
            return Err(Halt);
        }
        let key = self.plain_string().map_or_else(|| self.token().map(Cow::Owned), |key| Ok(Cow::Borrowed(key)))?;
        self.expect(b':').map(|()| key)
    }

    /// Has `serde_json` read the token that begins here.
    #[inline(never)]
    fn token<T: Deserialize<'de>>(&mut self) -> Result<T, Halt> {
        let mut tokens = serde_json::Deserializer::from_str(&self.text[self.offset()..]).into_iter();
        let token = tokens.next().ok_or(Halt)?.map_err(|error| {
            self.refused = Some((self.offset(), error));
            Halt
        })?;
        self.advance(tokens.byte_offset());
        Ok(token)
    }

    #[inline(never)]
    fn scalar<V: Visitor<'de>>(&mut self, visitor: V) -> Result<V::Value, Halt> {
        match self.token()? {
            Value::String(text) => visitor.visit_str(&text),
            Value::Bool(flag) => visitor.visit_bool(flag),
            Value::Number(number) => match (number.as_i64(), number.as_u64()) {
                (Some(whole), _) => visitor.visit_i64(whole),
                (_, Some(large)) => visitor.visit_u64(large),
                _ => visitor.visit_f64(number.as_f64().ok_or(Halt)?),
            },
            _ => visitor.visit_unit(),
        }
    }

    /// Our visitors read a list or a mapping to its end, and so pass its closing bracket.
    #[inline(always)]
    fn within(&mut self, opener: u8) -> Within<'_, 'de> {
        Within { scanner: self, leader: opener }
    }

    /// Passes the bracket or comma before an entry and says so, or passes the closing bracket.
    #[inline(never)]
    fn pass_leader(&mut self, leader: u8, closer: u8) -> Result<bool, Halt> {
        let led = self.pass(leader);
        if led && (leader == b',' || self.peek() != closer) {
            self.peek();
            return Ok(true);
        }
        self.expect(closer).map(|()| false)
    }
}

impl<'de> Deserializer<'de> for &mut Scanner<'de> {
    type Error = Halt;

    #[inline(always)]
    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Halt> {
        if let Some(text) = self.card_sized_string() {
            return visitor.visit_str(text);
        }
        match self.peek() {
            b'"' => match self.plain_string() {
                Some(text) => visitor.visit_str(text),
                None => self.scalar(visitor),
            },
            b'{' => visitor.visit_map(self.within(b'{')),
            b'[' => visitor.visit_seq(self.within(b'[')),
            _ => match self.digit() {
                Some(number) => visitor.visit_u64(number),
                None => self.scalar(visitor),
            },
        }
    }

    /// Lists and mappings are still walked. Nothing is asked of a scalar's meaning, so `1e999` passes.
    #[inline]
    fn deserialize_ignored_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Halt> {
        match self.peek() {
            b'{' => visitor.visit_map(self.within(b'{')),
            b'[' => visitor.visit_seq(self.within(b'[')),
            b'"' if self.plain_string().is_some() => visitor.visit_unit(),
            _ if self.digit().is_some() => visitor.visit_unit(),
            _ => self.token::<IgnoredAny>().and_then(|_| visitor.visit_unit()),
        }
    }

    /// This is how visitors tell the scanner from YAML's parser, at no cost.
    fn is_human_readable(&self) -> bool {
        false
    }

    serde::forward_to_deserialize_any! {
        bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str string bytes byte_buf option unit unit_struct newtype_struct
        seq tuple tuple_struct map struct enum identifier
    }
}

/// The inside of a list or a mapping.
struct Within<'s, 'de> {
    scanner: &'s mut Scanner<'de>,
    /// What comes before the next entry: the opening bracket, and from then on a comma.
    leader: u8,
}

impl Within<'_, '_> {
    /// Whether an entry follows.
    #[inline(always)]
    fn goes_on(&mut self, closer: u8) -> Result<bool, Halt> {
        let leader = std::mem::replace(&mut self.leader, b',');
        match self.scanner.window() {
            Some(&[byte, b'"' | b'{']) if byte == leader => self.scanner.at += 1,
            Some(&[byte, _]) if byte == closer => {
                self.scanner.at += 1;
                return Ok(false);
            }
            _ => return self.scanner.pass_leader(leader, closer),
        }
        Ok(true)
    }
}

impl<'de> SeqAccess<'de> for Within<'_, 'de> {
    type Error = Halt;

    #[inline(always)]
    fn next_element_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>, Halt> {
        if self.goes_on(b']')? { seed.deserialize(&mut *self.scanner).map(Some) } else { Ok(None) }
    }
}

impl<'de> MapAccess<'de> for Within<'_, 'de> {
    type Error = Halt;

    #[inline(always)]
    fn next_key_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>, Halt> {
        if self.goes_on(b'}')? { seed.deserialize(KeyAt(self.scanner)).map(Some) } else { Ok(None) }
    }

    #[inline(always)]
    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value, Halt> {
        seed.deserialize(&mut *self.scanner)
    }
}

/// A key and its colon.
struct KeyAt<'s, 'de>(&'s mut Scanner<'de>);

impl<'de> Deserializer<'de> for KeyAt<'_, 'de> {
    type Error = Halt;

    #[inline(always)]
    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Halt> {
        visitor.visit_str(&self.0.any_key()?)
    }

    /// A reader that says which keys it expects may be given one by its place among them.
    #[inline(always)]
    fn deserialize_enum<V: Visitor<'de>>(self, _: &str, names: &[&str], visitor: V) -> Result<V::Value, Halt> {
        if let Some([b'"', window @ ..]) = self.0.window::<20>() {
            for (place, name) in names.iter().enumerate() {
                if window.get(name.len()..name.len() + 2) == Some(b"\":") && window.starts_with(name.as_bytes()) {
                    self.0.advance(name.len() + 3);
                    return visitor.visit_u64(place as u64);
                }
            }
        }
        self.deserialize_any(visitor)
    }

    fn is_human_readable(&self) -> bool {
        false
    }

    serde::forward_to_deserialize_any! {
        bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str string bytes byte_buf option unit unit_struct newtype_struct
        seq tuple tuple_struct map struct identifier ignored_any
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use rand::{RngExt, SeedableRng};

    fn scanned<'de, T: Deserialize<'de>>(text: &'de str) -> Option<T> {
        let mut scanner = Scanner::new(text);
        T::deserialize(&mut scanner).ok().filter(|_| scanner.end().is_ok())
    }

    #[test]
    fn it_reads_and_refuses_what_serde_json_does() {
        let sample = r#"{"a": [1,-2, 3.5e1,0, true,null,{"é\n":"🃏\ud83c\udccf! long enough"}],"bb":{"c":7},"":[[],{}], "z":"x","k":["9D","$Z"]}"#;
        let letters: Vec<char> = "{}[]\",:\\ \t\n\u{0}\u{1f}\u{7f} !#01-e.utné".chars().collect();
        let (mut random, mut accepted) = (rand_chacha::ChaCha8Rng::seed_from_u64(1), 0);
        for _ in 0..30_000 {
            let mut text: Vec<char> = sample.chars().collect();
            for _ in 0..random.random_range(0..3) {
                let (at, letter) = (random.random_range(0..text.len()), letters[random.random_range(0..letters.len())]);
                match random.random_range(0..3) {
                    0 => text[at] = letter,
                    1 => text.insert(at, letter),
                    _ => drop(text.remove(at)),
                }
            }
            let text: String = text.into_iter().collect();
            assert_eq!(scanned::<Value>(&text), serde_json::from_str(&text).ok(), "{text}");
            assert_eq!(scanned::<IgnoredAny>(&text), serde_json::from_str(&text).ok(), "{text}");
            accepted += usize::from(scanned::<Value>(&text).is_some());
        }
        assert!((12_000..24_000).contains(&accepted), "{accepted}");
    }
}
