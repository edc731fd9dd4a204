//! Mappings: those with fixed keys, and those keyed by players' names.

use super::field::{Cx, Field, Got, Read, Turning};
use super::skip::Skip;
use crate::engine::Seat;
use crate::record::key::{Keys, Shape, is_users_own};
use crate::record::problem::Mark;
use crate::record::{Key, Problem};
use crate::rules::{Code, spells};
use serde::de::{DeserializeSeed, Deserializer, Error, MapAccess, Visitor};
use std::fmt;

/// Walks a mapping with fixed keys.
#[derive(Clone, Copy)]
pub struct Entries {
    shape: &'static Shape,
    met: Keys,
    /// The keys met whose value is not null.
    pub given: Keys,
    /// An unknown key was met.
    strays: bool,
    place: u32,
}

impl Entries {
    #[inline(always)]
    pub fn of(shape: &'static Shape) -> Entries {
        Entries { shape, met: Keys::default(), given: Keys::default(), strays: false, place: 0 }
    }

    /// The next key of the format. The user's own and unknown keys are dealt with here.
    #[inline(always)]
    pub fn next<'de, A: MapAccess<'de>>(&mut self, cx: &mut Cx, map: &mut A) -> Result<Option<Key>, A::Error> {
        loop {
            let Some(found) = map.next_key_seed(KeyOf { shape: self.shape, place: self.place, cx })? else {
                return Ok(None);
            };
            self.place += 1;
            match found {
                Found::Known(key) => return Ok(Some(key)),
                Found::Unknown => self.strays = true,
                Found::UsersOwn => {}
            }
            skip_value(cx, map, self.place - 1)?;
        }
    }

    /// Reads the value of the key just given.
    #[inline(always)]
    pub fn value<'de, A: MapAccess<'de>, F: Field<'de>>(
        &mut self,
        cx: &mut Cx,
        map: &mut A,
        key: Key,
        field: F,
    ) -> Result<Option<F::Out>, A::Error> {
        if self.met.has(key) {
            return skip_duplicate(cx, map, self.place - 1, key).map(|()| None);
        }
        self.met = self.met.with(key);
        cx.enter(Turning::Key(key));
        let got = map.next_value_seed(Read(cx, field))?;
        cx.leave();
        let Got::Value(value) = got else { return Ok(None) };
        self.given = self.given.with(key);
        Ok(value)
    }

    /// Notes that `key` is left out, unless a slip in another key may be the reason.
    #[inline]
    pub fn require(self, cx: &mut Cx, key: Key, why: &str) {
        if !self.given.has(key) && !self.strays {
            cx.note::<()>(|| Problem::missing(key, why));
        }
    }

    /// Notes `key` if it stands beside one of `others`.
    #[inline]
    pub fn exclude(self, cx: &mut Cx, key: Key, others: &[Key], why: &str) {
        if self.given.has(key)
            && let Some(other) = others.iter().find(|other| self.given.has(**other))
        {
            let message = format!("`{}` cannot be given together with `{}`", key.name(), other.name());
            cx.note_at(Turning::Key(key), || Problem::new(Code::BadValue, message).help(why));
        }
    }
}

enum Found {
    Known(Key),
    UsersOwn,
    /// It has been noted.
    Unknown,
}

/// Reads the key at `place` in a mapping of this shape.
struct KeyOf<'c> {
    shape: &'static Shape,
    place: u32,
    cx: &'c mut Cx,
}

impl<'de> DeserializeSeed<'de> for KeyOf<'_> {
    type Value = Found;

    #[inline(always)]
    fn deserialize<D: Deserializer<'de>>(self, from: D) -> Result<Found, D::Error> {
        if from.is_human_readable() {
            from.deserialize_str(self)
        } else {
            from.deserialize_enum("key", self.shape.names, self)
        }
    }
}

impl Visitor<'_> for KeyOf<'_> {
    type Value = Found;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a key")
    }

    #[inline(always)]
    fn visit_u64<E: Error>(self, place: u64) -> Result<Found, E> {
        Ok(Found::Known(self.shape.keys[place as usize]))
    }

    #[inline(always)]
    fn visit_str<E: Error>(self, typed: &str) -> Result<Found, E> {
        Ok(key_spelt(self.cx, self.shape, self.place, typed))
    }
}

#[inline(never)]
fn key_spelt(cx: &mut Cx, shape: &'static Shape, place: u32, typed: &str) -> Found {
    match shape.names.iter().position(|name| spells(typed, name)) {
        Some(known) => Found::Known(shape.keys[known]),
        None if is_users_own(typed) => Found::UsersOwn,
        None => {
            cx.note_at(Turning::Entry(place), || Problem::unknown_key(typed, shape));
            Found::Unknown
        }
    }
}

/// A mapping from players' names to one kind of value.
#[derive(Clone, Copy)]
pub struct ByPlayer<F>(pub F);

impl<'de, F: Field<'de> + Copy> Field<'de> for ByPlayer<F> {
    type Out = Vec<(Seat, F::Out)>;
    const EXPECTED: &'static str = "a mapping with an entry for each player's name";

    fn mapping<A: MapAccess<'de>>(self, cx: &mut Cx, mut map: A) -> Result<Option<Self::Out>, A::Error> {
        let (mut found, mut met) = (Vec::with_capacity(6), 0u128);
        for place in 0.. {
            cx.enter(Turning::Entry(place));
            let noted = cx.problems.len();
            let seat = map.next_key_seed(KeyText(|name: &str| match cx.seat(name) {
                Some(seat) if met >> seat.0 & 1 == 1 => cx.note(|| Problem::duplicate(name)),
                seat => seat,
            }))?;
            cx.problems[noted..].iter_mut().for_each(|problem| problem.mark = Mark::Key);
            let Some(seat) = seat else { break };
            met |= seat.map_or(0, |seat| 1 << seat.0);
            if let (Some(seat), Got::Value(Some(value))) = (seat, map.next_value_seed(Read(cx, self.0))?) {
                found.push((seat, value));
            }
            cx.leave();
        }
        cx.leave();
        Ok(Some(found))
    }
}

/// Hands a key, as typed, to a function.
struct KeyText<F>(F);

impl<'de, T, F: FnOnce(&str) -> T> DeserializeSeed<'de> for KeyText<F> {
    type Value = T;

    #[inline(always)]
    fn deserialize<D: Deserializer<'de>>(self, from: D) -> Result<T, D::Error> {
        from.deserialize_str(self)
    }
}

impl<T, F: FnOnce(&str) -> T> Visitor<'_> for KeyText<F> {
    type Value = T;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a key")
    }

    #[inline(always)]
    fn visit_str<E: Error>(self, text: &str) -> Result<T, E> {
        Ok(self.0(text))
    }
}

#[inline(never)]
fn skip_value<'de, A: MapAccess<'de>>(cx: &mut Cx, map: &mut A, place: u32) -> Result<(), A::Error> {
    cx.enter(Turning::Entry(place));
    map.next_value_seed(Skip::new(cx))?;
    cx.leave();
    Ok(())
}

#[cold]
fn skip_duplicate<'de, A: MapAccess<'de>>(cx: &mut Cx, map: &mut A, place: u32, key: Key) -> Result<(), A::Error> {
    cx.note_at(Turning::Entry(place), || Problem::duplicate(key.name()));
    skip_value(cx, map, place)
}
