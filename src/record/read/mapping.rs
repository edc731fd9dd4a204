//! Mappings: those with fixed keys, and those keyed by players' names.

use super::context::{Cx, Turning};
use super::field::{Field, Got, Mapping};
use crate::engine::Seat;
use crate::record::key::{Keys, Shape, is_users_own};
use crate::record::problem::Mark;
use crate::record::{Key, Problem};
use crate::rules::{Code, spells};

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

    /// Reads the next entry if it is `key` with a short plain value. Trying each usual key once, in the usual order,
    /// is much quicker than [`next`](Self::next), which comes afterwards and finds whatever this leaves.
    #[inline(always)]
    pub fn usual<A: Mapping, F: Field>(&mut self, cx: &mut Cx, map: &mut A, key: Key, field: F) -> Option<F::Out> {
        debug_assert!(!self.met.has(key));
        let value = map.plain_entry(cx, key, field)?;
        (self.met, self.given, self.place) = (self.met.with(key), self.given.with(key), self.place + 1);
        Some(value)
    }

    /// The next key of the format. The user's own and unknown keys are dealt with here.
    #[inline(always)]
    pub fn next<A: Mapping>(&mut self, cx: &mut Cx, map: &mut A) -> Result<Option<Key>, A::Error> {
        loop {
            let (shape, place) = (self.shape, self.place);
            self.place += 1;
            if let Some(key) = map.key_of(shape) {
                return Ok(Some(key));
            }
            let Some(found) = map.key(|typed| key_spelt(cx, shape, place, typed))? else { return Ok(None) };
            match found {
                Found::Known(key) => return Ok(Some(key)),
                Found::Unknown => self.strays = true,
                Found::UsersOwn => {}
            }
            map.skip_value(cx, Turning::Entry(place))?;
        }
    }

    /// Reads the value of the key just given.
    #[inline(always)]
    pub fn value<A: Mapping, F: Field>(
        &mut self,
        cx: &mut Cx,
        map: &mut A,
        key: Key,
        field: F,
    ) -> Result<Option<F::Out>, A::Error> {
        if self.met.has(key) {
            let entry = Turning::Entry(self.place - 1);
            cx.note_at(entry, move || Problem::duplicate(key.name()));
            return map.skip_value(cx, entry).map(|()| None);
        }
        self.met = self.met.with(key);
        let Got::Value(value) = map.value(cx, Turning::Key(key), field)? else { return Ok(None) };
        self.given = self.given.with(key);
        Ok(value)
    }

    /// Notes that `key` is left out, unless a slip in another key may be the reason.
    #[inline]
    pub fn require(self, cx: &mut Cx, key: Key, why: &str) {
        if !self.given.has(key) && !self.strays {
            cx.note::<()>(move || Problem::missing(key, why));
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

/// Makes sense of the key at `place` in a mapping of this shape.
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

impl<F: Field + Copy> Field for ByPlayer<F> {
    type Out = Vec<(Seat, F::Out)>;
    const EXPECTED: &'static str = "a mapping with an entry for each player's name";

    fn mapping<A: Mapping>(self, cx: &mut Cx, mut map: A) -> Result<Option<Self::Out>, A::Error> {
        let (mut found, mut met) = (Vec::with_capacity(6), 0u128);
        for place in 0.. {
            cx.enter(Turning::Entry(place));
            let noted = cx.problems.len();
            let seat = map.key(|name| match cx.seat(name) {
                Some(seat) if met >> seat.0 & 1 == 1 => cx.note(|| Problem::duplicate(name)),
                seat => seat,
            })?;
            cx.leave();
            cx.problems[noted..].iter_mut().for_each(|problem| problem.mark = Mark::Key);
            let Some(seat) = seat else { break };
            met |= seat.map_or(0, |seat| 1 << seat.0);
            if let (Some(seat), Got::Value(Some(value))) = (seat, map.value(cx, Turning::Entry(place), self.0)?) {
                found.push((seat, value));
            }
        }
        Ok(Some(found))
    }
}
