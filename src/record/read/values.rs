//! The small values: numbers, truth values and names.

use super::context::Cx;
use super::field::{Field, List, items, wrong_text};
use crate::engine::Seat;
use crate::record::Problem;
use crate::rules::{Code, spells};

/// A whole number written as text, such as `"3"` or `3.0`.
#[inline]
pub fn whole_number(text: &str) -> Option<i64> {
    // Cards, which most texts are, end in a letter.
    if text.as_bytes().last().is_some_and(u8::is_ascii_alphabetic) {
        return None;
    }
    let text = text.trim();
    let digits = text.strip_suffix(".0").unwrap_or(text);
    if !digits.ends_with(|last: char| last.is_ascii_digit()) {
        return None;
    }
    digits.parse().ok()
}

pub fn truth(text: &str) -> Option<bool> {
    let among = |words: [&str; 3]| words.iter().any(|word| spells(text, word));
    if among(["true", "yes", "on"]) { Some(true) } else { among(["false", "no", "off"]).then_some(false) }
}

/// A count of cards.
pub fn count(cx: &mut Cx, number: i64) -> Option<u32> {
    if number < 0 {
        return cx
            .note(|| Problem::new(Code::BadValue, format!("a number of cards cannot be negative, as {number} is")));
    }
    Some(u32::try_from(number).unwrap_or(u32::MAX))
}

#[derive(Clone, Copy)]
pub struct Number;

impl Field for Number {
    type Out = i64;
    const EXPECTED: &'static str = "a whole number";

    fn text(self, cx: &mut Cx, text: &str) -> Option<i64> {
        whole_number(text).or_else(|| cx.note(|| wrong_text(Self::EXPECTED, text)))
    }

    fn number(self, _: &mut Cx, number: i64) -> Option<i64> {
        Some(number)
    }
}

pub struct Flag;

impl Field for Flag {
    type Out = bool;
    const EXPECTED: &'static str = "true or false";

    fn text(self, cx: &mut Cx, text: &str) -> Option<bool> {
        truth(text).or_else(|| cx.note(|| wrong_text(Self::EXPECTED, text)))
    }

    fn flag(self, _: &mut Cx, flag: bool) -> Option<bool> {
        Some(flag)
    }
}

/// Text that a function makes sense of. A number counts as its digits.
pub struct Word<F>(pub F);

impl<T, F: FnOnce(&str) -> Result<T, Problem>> Field for Word<F> {
    type Out = T;
    const EXPECTED: &'static str = "a word or a number";
    const AS_TYPED: bool = true;

    fn text(self, cx: &mut Cx, text: &str) -> Option<T> {
        self.0(text).map_or_else(|problem| cx.note(|| problem), Some)
    }
}

#[derive(Clone, Copy)]
pub struct Name;

impl Field for Name {
    type Out = Seat;
    const EXPECTED: &'static str = "a player's name";
    const AS_TYPED: bool = true;

    #[inline(always)]
    fn plain<'t>(&mut self, cx: &mut Cx, bytes: &'t [u8]) -> Option<(Seat, &'t [u8])> {
        cx.names.before_quote(bytes)
    }

    fn text(self, cx: &mut Cx, name: &str) -> Option<Seat> {
        cx.seat(name)
    }
}

/// A list of one kind of value.
pub struct ListOf<F>(pub F);

impl<F: Field + Copy> Field for ListOf<F> {
    type Out = Vec<F::Out>;
    const EXPECTED: &'static str = "a list, in square brackets or with a dash before each entry";

    fn list<A: List>(self, cx: &mut Cx, list: A) -> Result<Option<Self::Out>, A::Error> {
        let mut all = Vec::new();
        items(cx, list, self.0, usize::MAX, &mut all)?;
        Ok(Some(all))
    }
}
