//! Walks JSON. A record is thousands of three-letter strings, on which `serde_json`'s own walk alone costs about twice
//! its skipping. So brackets, plain strings and small numbers are followed here, inline; every other token, and the
//! wording of every syntax error, is left to `serde_json`.

use crate::record::key::{Key, Shape};
use crate::record::limits;
use crate::record::scalar::Scalar;
use serde::de::{self, Deserialize, IgnoredAny};
use serde_json::Value;
use std::borrow::Cow;
use std::num::NonZeroU64;

/// The walk cannot go on: the text is not JSON, or the reader gave up.
#[derive(Debug, thiserror::Error)]
#[error("the JSON could not be followed")]
pub struct Halt;

impl de::Error for Halt {
    fn custom<T>(_: T) -> Halt {
        Halt
    }
}

pub(in crate::record) struct Scanner<'t> {
    text: &'t str,
    rest: &'t [u8],
    /// A token that `serde_json` refused, and the offset from which it counted.
    pub refused: Option<(usize, serde_json::Error)>,
    /// A skipped value had more levels than it was allowed.
    pub too_deep: bool,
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

/// The bytes from the first that a string cannot simply hold, unless that is among the last few.
#[inline(always)]
fn past_plain(mut bytes: &[u8]) -> Option<&[u8]> {
    loop {
        let (word, after) = bytes.split_first_chunk()?;
        match plain_bytes(*word) {
            Some(plain) => return bytes.get(plain..),
            None => bytes = after,
        }
    }
}

impl<'t> Scanner<'t> {
    pub fn new(text: &'t str) -> Scanner<'t> {
        Scanner { text, rest: text.as_bytes(), refused: None, too_deep: false }
    }

    #[inline(always)]
    fn offset(&self) -> usize {
        self.text.len() - self.rest.len()
    }

    /// The next byte that is not white space. 0 is the end, or as unwelcome.
    #[inline(always)]
    pub fn peek(&mut self) -> u8 {
        match self.rest.first() {
            Some(&byte) if byte > b' ' => byte,
            _ => self.peek_past_space(),
        }
    }

    #[cold]
    #[inline(never)]
    fn peek_past_space(&mut self) -> u8 {
        while let [b' ' | b'\n' | b'\t' | b'\r', rest @ ..] = self.rest {
            self.rest = rest;
        }
        self.rest.first().copied().unwrap_or(0)
    }

    #[inline(always)]
    fn pass_at_once(&mut self, byte: u8) -> bool {
        self.rest.strip_prefix(&[byte]).map(|rest| self.rest = rest).is_some()
    }

    /// Passes `byte` if it comes next.
    #[inline(always)]
    fn pass(&mut self, byte: u8) -> bool {
        self.pass_at_once(byte) || (self.peek() == byte && self.pass_at_once(byte))
    }

    #[inline(always)]
    pub fn expect(&mut self, byte: u8) -> Result<(), Halt> {
        if self.pass(byte) { Ok(()) } else { Err(Halt) }
    }

    pub fn end(&mut self) -> Result<(), Halt> {
        if self.peek() == 0 && self.rest.is_empty() { Ok(()) } else { Err(Halt) }
    }

    /// Passes the bracket or comma before an item of an array and says so, or passes the closing bracket.
    #[inline(always)]
    pub fn item_follows(&mut self, first: bool) -> Result<bool, Halt> {
        if first {
            self.expect(b'[').map(|()| !self.pass(b']'))
        } else if self.pass(b',') {
            Ok(true)
        } else {
            self.expect(b']').map(|()| false)
        }
    }

    /// Passes an object's opening brace. From then on, between entries, the scanner is at a key or the closing brace.
    #[inline(always)]
    pub fn open_object(&mut self) -> Result<(), Halt> {
        self.expect(b'{')?;
        if self.key_follows() || matches!(self.peek(), b'"' | b'}') { Ok(()) } else { Err(Halt) }
    }

    /// Goes from the end of a value to the next key or the closing brace.
    #[inline(always)]
    pub fn close_entry(&mut self) -> Result<(), Halt> {
        match self.rest {
            [b',', rest @ ..] if rest.starts_with(b"\"") => self.rest = rest,
            [b'}', ..] => {}
            _ => return self.close_spaced_entry(),
        }
        Ok(())
    }

    #[cold]
    #[inline(never)]
    fn close_spaced_entry(&mut self) -> Result<(), Halt> {
        let next = if self.pass(b',') { b'"' } else { b'}' };
        if self.peek() == next { Ok(()) } else { Err(Halt) }
    }

    /// Between entries, whether a key comes next.
    #[inline(always)]
    pub fn key_follows(&self) -> bool {
        self.rest.starts_with(b"\"")
    }

    /// Between entries, passes the closing brace if it is there.
    #[inline(always)]
    pub fn close_object(&mut self) -> bool {
        self.pass_at_once(b'}')
    }

    /// At a key, passes it and its colon if it is one of `shape`'s, spelt exactly.
    #[inline(always)]
    pub fn key_of(&mut self, shape: &Shape) -> Option<Key> {
        let (key, len) = (shape.in_json)(self.rest.first_chunk()?)?;
        self.rest = &self.rest[len..];
        Some(key)
    }

    /// Between entries, passes the next one if it is `key` with a short string that `read` takes all of, as in
    /// [`string_as`](Self::string_as). Within one window no step needs a check for the text's end.
    #[inline(always)]
    pub fn entry_as<T>(&mut self, key: Key, read: impl FnOnce(&'t [u8]) -> Option<(T, &'t [u8])>) -> Option<T> {
        let window = self.rest.first_chunk::<32>()?;
        let ([b'"', inside @ ..] | [b' ', b'"', inside @ ..]) = window.strip_prefix(key.in_json().as_bytes())? else {
            return None;
        };
        let (value, after) = read(inside)?;
        let left = if after.starts_with(b"\",\"") {
            after.len() - 2
        } else if after.starts_with(b"\"}") {
            after.len() - 1
        } else {
            after.strip_prefix(b"\", \"")?.len() + 1
        };
        self.rest = &self.rest[window.len() - left..];
        Some(value)
    }

    /// At a key, passes it and its colon.
    #[inline(never)]
    pub fn key(&mut self) -> Result<Cow<'t, str>, Halt> {
        let key = self.string()?;
        self.expect(b':').map(|()| key)
    }

    /// Passes the string that begins here.
    #[inline(always)]
    pub fn string(&mut self) -> Result<Cow<'t, str>, Halt> {
        match self.plain_string() {
            Some(text) => Ok(Cow::Borrowed(text)),
            None => self.token().map(Cow::Owned),
        }
    }

    /// Passes the string that begins here, if `read` takes all of it. That gets the bytes after the opening quote,
    /// and gives back those it leaves. It must take no quote, backslash or control character.
    #[inline(always)]
    pub fn string_as<T>(&mut self, read: impl FnOnce(&'t [u8]) -> Option<(T, &'t [u8])>) -> Option<T> {
        let (value, after) = read(self.rest.strip_prefix(b"\"")?)?;
        self.rest = after.strip_prefix(b"\"")?;
        Some(value)
    }

    /// Passes the string that begins here, if it has no escape and does not run into the last few bytes.
    #[inline(always)]
    fn plain_string(&mut self) -> Option<&'t str> {
        let text = self.text;
        self.string_as(|inside| {
            let after = past_plain(inside)?;
            Some((text.get(text.len() - inside.len()..text.len() - after.len())?, after))
        })
    }

    #[inline(always)]
    fn pass_plain_string(&mut self) -> bool {
        self.string_as(|inside| Some(((), past_plain(inside)?))).is_some()
    }

    /// Passes a whole number of one or two digits, as counts and most scores are.
    #[inline(always)]
    pub fn small_number(&mut self) -> Option<i64> {
        let (sign, digits) = self.rest.strip_prefix(b"-").map_or((1, self.rest), |digits| (-1, digits));
        let (number, after) = match digits {
            [tens @ b'1'..=b'9', ones @ b'0'..=b'9', after @ ..] => ((tens - b'0') * 10 + (ones - b'0'), after),
            [ones @ b'0'..=b'9', after @ ..] => (ones - b'0', after),
            _ => return None,
        };
        let [b',' | b'}', ..] = after else { return None };
        self.rest = after;
        Some(sign * i64::from(number))
    }

    /// Passes the value that begins here, which is no array or object.
    #[inline(never)]
    pub fn scalar(&mut self) -> Result<Scalar<'t>, Halt> {
        Ok(match self.token()? {
            Value::String(text) => Scalar::Text(text.into()),
            Value::Bool(flag) => Scalar::Flag(flag),
            Value::Number(number) => match number.as_i128() {
                Some(whole) => Scalar::of_integer(whole),
                None => Scalar::of_float(number.as_f64().ok_or(Halt)?),
            },
            _ => Scalar::Null,
        })
    }

    /// Has `serde_json` read the token that begins here.
    #[inline(never)]
    fn token<T: Deserialize<'t>>(&mut self) -> Result<T, Halt> {
        let mut tokens = serde_json::Deserializer::from_str(&self.text[self.offset()..]).into_iter();
        let token = tokens.next().ok_or(Halt)?.map_err(|error| {
            self.refused = Some((self.offset(), error));
            Halt
        })?;
        self.rest = &self.rest[tokens.byte_offset()..];
        Ok(token)
    }

    /// Passes a value, and gives it as written.
    pub fn raw(&mut self) -> Result<&'t str, Halt> {
        self.peek();
        let start = self.offset();
        self.skip(limits::NESTING)?;
        Ok(&self.text[start..self.offset()])
    }

    /// Passes a value, and notes if it has more than `levels` of nesting. Nothing is asked of a scalar's meaning, so
    /// `1e999` passes.
    #[inline(always)]
    pub fn skip(&mut self, levels: usize) -> Result<(), Halt> {
        if self.pass_plain_string() { Ok(()) } else { self.skip_any(levels) }
    }

    fn skip_any(&mut self, levels: usize) -> Result<(), Halt> {
        match (self.peek(), levels.checked_sub(1)) {
            (b'{', Some(inner)) => return self.open_object().and_then(|()| self.skip_entries(inner)),
            (b'[', Some(inner)) => {
                let mut first = true;
                while self.item_follows(std::mem::take(&mut first))? {
                    self.skip(inner)?;
                }
                return Ok(());
            }
            (b'{' | b'[', None) => self.too_deep = true,
            (b'"', _) if self.pass_plain_string() => return Ok(()),
            _ if self.small_number().is_some() => return Ok(()),
            _ if self.rest.starts_with(b"null,") => return self.rest.split_off(..4).map(drop).ok_or(Halt),
            _ => {}
        }
        self.token().map(|IgnoredAny| ())
    }

    /// Passes the rest of an object whose values may have `levels` of nesting.
    #[inline(always)]
    pub fn skip_entries(&mut self, levels: usize) -> Result<(), Halt> {
        while !self.close_object() {
            self.skip_key()?;
            self.skip(levels)?;
            self.close_entry()?;
        }
        Ok(())
    }

    #[inline(always)]
    fn skip_key(&mut self) -> Result<(), Halt> {
        if self.pass_plain_string() { self.expect(b':') } else { self.key().map(drop) }
    }
}

#[cfg(test)]
#[path = "scanner_tests.rs"]
mod tests;
