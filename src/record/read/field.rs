//! The frame that every value is read in. A value of the wrong kind is noted and skipped, and reading goes on,
//! so that a document's problems are all found at once.

use super::skip::Skip;
use crate::cards::spelling::Speller;
use crate::engine::Seat;
use crate::record::names::Names;
use crate::record::problem::{missing_space, quoted};
use crate::record::{Key, Path, Problem, Step, limits};
use crate::rules::Code;
use serde::de::{DeserializeSeed, Deserializer, EnumAccess, Error, MapAccess, SeqAccess, Visitor};
use std::fmt;

/// A step of the reader's way down: a smaller [`Step`].
#[derive(Clone, Copy)]
pub enum Turning {
    Key(Key),
    Index(u32),
    Entry(u32),
}

/// What the reader carries along.
pub struct Cx {
    pub json: bool,
    pub speller: Speller,
    pub names: Names,
    pub problems: Vec<Problem>,
    /// YAML values that are empty, which may be text that was taken for a comment.
    pub empties: Vec<Path>,
    /// Reading was ended on purpose, and `problems` says why.
    pub gave_up: bool,
    /// The format's own values go no deeper than this.
    way: [Turning; 16],
    pub depth: usize,
    /// Turns read so far, in all games.
    pub turns: usize,
}

impl Cx {
    pub fn new(json: bool, speller: Speller, names: Names) -> Cx {
        Cx {
            json,
            speller,
            names,
            problems: Vec::new(),
            empties: Vec::new(),
            gave_up: false,
            way: [Turning::Index(0); 16],
            depth: 0,
            turns: 0,
        }
    }

    pub fn path(&self) -> Path {
        let step = |turning: &Turning| match *turning {
            Turning::Key(key) => Step::Key(key),
            Turning::Index(index) => Step::Index(index as usize),
            Turning::Entry(index) => Step::Entry(index as usize),
        };
        self.way[..self.depth].iter().map(step).collect()
    }

    #[inline(always)]
    pub fn enter(&mut self, turning: Turning) {
        self.way[self.depth % 16] = turning;
        self.depth += 1;
    }

    #[inline(always)]
    pub fn leave(&mut self) {
        self.depth -= 1;
    }

    /// Notes a problem with the value being read.
    #[cold]
    pub fn note<T>(&mut self, problem: impl FnOnce() -> Problem) -> Option<T> {
        if self.problems.len() < limits::PROBLEMS {
            let path = self.path();
            self.problems.push(Problem { path, ..problem() });
        }
        None
    }

    /// Notes a problem with a part of the value being read.
    #[cold]
    pub fn note_at(&mut self, turning: Turning, problem: impl FnOnce() -> Problem) {
        self.enter(turning);
        self.note::<()>(problem);
        self.leave();
    }

    #[cold]
    pub fn give_up<E: Error>(&mut self, problem: Problem) -> E {
        self.problems.truncate(limits::PROBLEMS - 1);
        self.note::<()>(|| problem);
        self.gave_up = true;
        E::custom("gave up")
    }

    /// The seat of a name. Before `players` is read, names are only numbered as they come.
    #[inline(always)]
    pub fn seat(&mut self, name: &str) -> Option<Seat> {
        self.names.find_exactly(name).or_else(|| self.seat_spelt_otherwise(name))
    }

    #[inline(never)]
    fn seat_spelt_otherwise(&mut self, name: &str) -> Option<Seat> {
        match self.names.find(name) {
            None if self.names.settled => {
                let problem = (self.problems.len() < limits::PROBLEMS)
                    .then(|| Problem::unknown_player(name, &self.names.list))?;
                self.note(|| problem)
            }
            None => self.names.add(name).or_else(|| self.note(|| Problem::too_many("names", limits::ENTRIES))),
            found => found,
        }
    }
}

/// One kind of value. Each method gives `None` if it has noted a problem or the value counts as left out.
pub trait Field<'de>: Sized {
    type Out;
    const EXPECTED: &'static str;
    /// Take a YAML scalar as typed, and not as the number or truth value it looks like.
    const AS_TYPED: bool = false;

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
    fn list<A: SeqAccess<'de>>(self, cx: &mut Cx, items: A) -> Result<Option<Self::Out>, A::Error> {
        cx.note::<()>(|| Problem::wrong_kind(Self::EXPECTED, "a list"));
        Skip::new(cx).visit_seq(items).map(|()| None)
    }

    #[cold]
    fn mapping<A: MapAccess<'de>>(self, cx: &mut Cx, entries: A) -> Result<Option<Self::Out>, A::Error> {
        cx.note::<()>(|| Problem::wrong_kind(Self::EXPECTED, "a mapping"));
        Skip::new(cx).visit_map(entries).map(|()| None)
    }
}

pub fn wrong_text(expected: &str, text: &str) -> Problem {
    Problem { help: missing_space(text), ..Problem::wrong_kind(expected, &quoted(text)) }
}

/// What a value turned out to be.
pub enum Got<T> {
    Null,
    Value(Option<T>),
}

/// Reads one [`Field`].
pub struct Read<'c, F>(pub &'c mut Cx, pub F);

impl<'de, F: Field<'de>> DeserializeSeed<'de> for Read<'_, F> {
    type Value = Got<F::Out>;

    #[inline(always)]
    fn deserialize<D: Deserializer<'de>>(self, from: D) -> Result<Self::Value, D::Error> {
        if F::AS_TYPED && from.is_human_readable() { from.deserialize_str(self) } else { from.deserialize_any(self) }
    }
}

impl<'de, F: Field<'de>> Visitor<'de> for Read<'_, F> {
    type Value = Got<F::Out>;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(F::EXPECTED)
    }

    #[inline(always)]
    fn visit_str<E: Error>(self, text: &str) -> Result<Self::Value, E> {
        // A player may be called Null.
        if F::AS_TYPED
            && !self.0.json
            && matches!(text, "" | "~" | "null" | "NULL")
            && self.0.names.find(text).is_none()
        {
            return self.visit_unit();
        }
        Ok(Got::Value(self.1.text(self.0, text)))
    }

    fn visit_bool<E: Error>(self, flag: bool) -> Result<Self::Value, E> {
        Ok(Got::Value(if F::AS_TYPED { self.1.text(self.0, &flag.to_string()) } else { self.1.flag(self.0, flag) }))
    }

    #[inline]
    fn visit_i64<E: Error>(self, number: i64) -> Result<Self::Value, E> {
        Ok(Got::Value(if F::AS_TYPED {
            self.1.text(self.0, &number.to_string())
        } else {
            self.1.number(self.0, number)
        }))
    }

    #[inline]
    fn visit_u64<E: Error>(self, number: u64) -> Result<Self::Value, E> {
        match i64::try_from(number) {
            Ok(number) => self.visit_i64(number),
            Err(_) => self.visit_str(&number.to_string()),
        }
    }

    fn visit_i128<E: Error>(self, number: i128) -> Result<Self::Value, E> {
        self.visit_str(&number.to_string())
    }

    fn visit_u128<E: Error>(self, number: u128) -> Result<Self::Value, E> {
        self.visit_str(&number.to_string())
    }

    fn visit_f64<E: Error>(self, number: f64) -> Result<Self::Value, E> {
        if number.fract() == 0.0 && number.abs() < 1e15 {
            self.visit_i64(number as i64)
        } else {
            self.visit_str(&format!("{number:?}"))
        }
    }

    fn visit_unit<E: Error>(self) -> Result<Self::Value, E> {
        if !self.0.json {
            self.0.empties.push(self.0.path());
        }
        Ok(Got::Null)
    }

    fn visit_none<E: Error>(self) -> Result<Self::Value, E> {
        Ok(Got::Null)
    }

    #[inline(always)]
    fn visit_seq<A: SeqAccess<'de>>(self, items: A) -> Result<Self::Value, A::Error> {
        self.1.list(self.0, items).map(Got::Value)
    }

    #[inline(always)]
    fn visit_map<A: MapAccess<'de>>(self, entries: A) -> Result<Self::Value, A::Error> {
        self.1.mapping(self.0, entries).map(Got::Value)
    }

    fn visit_enum<A: EnumAccess<'de>>(self, tagged: A) -> Result<Self::Value, A::Error> {
        let problem = || {
            Problem::new(Code::BadValue, "a value that begins with `!` is a YAML tag, not text")
                .help("remove the `!`, or put the value in quotes")
        };
        self.0.note::<()>(problem);
        Skip::new(self.0).visit_enum(tagged).map(|()| Got::Value(None))
    }
}

/// Reads the next item of a list; the outer `None` is the list's end. An empty item is a problem.
#[inline(always)]
pub fn item<'de, A: SeqAccess<'de>, F: Field<'de>>(
    cx: &mut Cx,
    items: &mut A,
    index: usize,
    field: F,
) -> Result<Option<Option<F::Out>>, A::Error> {
    cx.enter(Turning::Index(index as u32));
    let got = items.next_element_seed(Read(cx, field))?.map(|got| match got {
        Got::Value(value) => value,
        Got::Null => cx.note(|| Problem::wrong_kind(F::EXPECTED, "nothing")),
    });
    cx.leave();
    Ok(got)
}

/// Reads every item of a list, up to `most`.
#[inline]
pub fn items<'de, A: SeqAccess<'de>, F: Field<'de> + Copy>(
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
