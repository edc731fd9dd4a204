//! The frame that every value is read in, whatever the syntax. A value of the wrong kind is noted and skipped, and
//! reading goes on, so that a document's problems are all found at once.

use super::context::{Cx, Turning};
use crate::record::key::Shape;
use crate::record::problem::{missing_space, quoted};
use crate::record::scalar::Scalar;
use crate::record::{Key, Problem};
use serde::de::Error;

/// One kind of value. Each method gives `None` if it has noted a problem or the value counts as left out.
pub trait Field: Sized {
    type Out;
    const EXPECTED: &'static str;
    /// Take a scalar as typed, and not as the number or truth value it looks like.
    const AS_TYPED: bool = false;

    /// The value at the start of `bytes` if it is spelt as `fmt` spells it, and the bytes after it. It spares JSON a
    /// search for the string's end: if the string ends there, [`text`](Self::text) would give the same.
    #[inline(always)]
    fn plain<'t>(&mut self, _cx: &mut Cx, _bytes: &'t [u8]) -> Option<(Self::Out, &'t [u8])> {
        None
    }

    fn text(self, cx: &mut Cx, text: &str) -> Option<Self::Out> {
        cx.note(|| wrong_text(Self::EXPECTED, text))
    }

    fn number(self, cx: &mut Cx, number: i64) -> Option<Self::Out> {
        cx.note(|| Problem::wrong_kind(Self::EXPECTED, &format!("the number {number}")))
    }

    fn flag(self, cx: &mut Cx, flag: bool) -> Option<Self::Out> {
        cx.note(|| Problem::wrong_kind(Self::EXPECTED, &format!("`{flag}`")))
    }

    #[cold]
    fn list<A: List>(self, cx: &mut Cx, list: A) -> Result<Option<Self::Out>, A::Error> {
        cx.note::<()>(|| Problem::wrong_kind(Self::EXPECTED, "a list"));
        list.skip(cx).map(|()| None)
    }

    #[cold]
    fn mapping<A: Mapping>(self, cx: &mut Cx, map: A) -> Result<Option<Self::Out>, A::Error> {
        cx.note::<()>(|| Problem::wrong_kind(Self::EXPECTED, "a mapping"));
        map.skip(cx).map(|()| None)
    }
}

/// The inside of a list. It must be read to its end.
pub trait List {
    type Error: Error;

    /// Reads the item at `index`, which counts up from 0. `None` is the list's end.
    fn next<F: Field>(&mut self, cx: &mut Cx, index: usize, field: F) -> Result<Option<Got<F::Out>>, Self::Error>;

    /// Passes over all of it, holding it only to the limit on nesting.
    fn skip(self, cx: &mut Cx) -> Result<(), Self::Error>;
}

/// The inside of a mapping. It must be read to its end, a key and a value in turn.
pub trait Mapping {
    type Error: Error;

    /// Reads the next key if it is one of `shape`'s, and that is quicker than [`key`](Self::key). Else it reads nothing.
    fn key_of(&mut self, _shape: &Shape) -> Option<Key> {
        None
    }

    /// Reads the next entry if it is `key` with a short [plain](Field::plain) value, and that is quicker than reading
    /// the two apart. Else it reads nothing.
    fn plain_entry<F: Field>(&mut self, _cx: &mut Cx, _key: Key, _field: F) -> Option<F::Out> {
        None
    }

    /// Passes the mapping's end if that plainly comes next. Else it reads nothing.
    fn ends_at_once(&mut self) -> bool {
        false
    }

    /// Hands the next key, as typed, to `read`. `None` is the mapping's end.
    fn key<T>(&mut self, read: impl FnOnce(&str) -> T) -> Result<Option<T>, Self::Error>;

    fn value<F: Field>(&mut self, cx: &mut Cx, turning: Turning, field: F) -> Result<Got<F::Out>, Self::Error>;

    /// Passes over one value, holding it only to the limit on nesting.
    fn skip_value(&mut self, cx: &mut Cx, turning: Turning) -> Result<(), Self::Error>;

    /// The same for the whole mapping.
    fn skip(self, cx: &mut Cx) -> Result<(), Self::Error>;
}

pub fn wrong_text(expected: &str, text: &str) -> Problem {
    Problem { help: missing_space(text), ..Problem::wrong_kind(expected, &quoted(text)) }
}

/// What a value turned out to be.
pub enum Got<T> {
    Null,
    Value(Option<T>),
}

#[inline(never)]
pub fn read_scalar<F: Field>(cx: &mut Cx, field: F, scalar: Scalar) -> Got<F::Out> {
    let text = match scalar {
        Scalar::Null => return Got::Null,
        Scalar::Flag(flag) if !F::AS_TYPED => return Got::Value(field.flag(cx, flag)),
        Scalar::Whole(number) if !F::AS_TYPED => return Got::Value(field.number(cx, number)),
        Scalar::Flag(flag) => flag.to_string().into(),
        Scalar::Whole(number) => number.to_string().into(),
        Scalar::Text(text) => text,
    };
    Got::Value(field.text(cx, &text))
}

/// Reads the next item of a list; the outer `None` is the list's end. An empty item is a problem.
#[inline(always)]
pub fn item<A: List, F: Field>(
    cx: &mut Cx,
    list: &mut A,
    index: usize,
    field: F,
) -> Result<Option<Option<F::Out>>, A::Error> {
    Ok(match list.next(cx, index, field)? {
        None => None,
        Some(Got::Value(value)) => Some(value),
        Some(Got::Null) => {
            cx.note_at(Turning::Index(index as u32), || Problem::wrong_kind(F::EXPECTED, "nothing"));
            Some(None)
        }
    })
}

/// Reads every item of a list, up to `most`.
#[inline]
pub fn items<A: List, F: Field + Copy>(
    cx: &mut Cx,
    mut list: A,
    field: F,
    most: usize,
    into: &mut Vec<F::Out>,
) -> Result<(), A::Error> {
    let mut index = 0;
    while let Some(value) = item(cx, &mut list, index, field)? {
        if let Some(value) = value {
            into.push(value);
        }
        index += 1;
        if index > most {
            return Err(cx.give_up(Problem::too_many("entries", most)));
        }
    }
    Ok(())
}
