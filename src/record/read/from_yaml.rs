//! Drives the reader over YAML, through serde.

use super::context::{Cx, Turning};
use super::field::{Field, Got, List, Mapping, read_scalar};
use super::skip::Skip;
use crate::record::scalar::Scalar;
use crate::record::{Problem, Source, yaml};
use crate::rules::Code;
use serde::de::{DeserializeSeed, Deserializer, EnumAccess, Error, MapAccess, SeqAccess, Visitor};
use std::fmt;
use std::marker::PhantomData;

pub fn read<F: Field>(source: &Source, cx: &mut Cx, field: F) -> Result<Got<F::Out>, Problem> {
    yaml::parse(source, Read(cx, field))
}

/// Reads one [`Field`].
struct Read<'c, F>(&'c mut Cx, F);

impl<'de, F: Field> DeserializeSeed<'de> for Read<'_, F> {
    type Value = Got<F::Out>;

    fn deserialize<D: Deserializer<'de>>(self, from: D) -> Result<Self::Value, D::Error> {
        if F::AS_TYPED { from.deserialize_str(self) } else { from.deserialize_any(self) }
    }
}

macro_rules! visit_scalars {
    ($($method:ident($kind:ty) => $scalar:expr),+ $(,)?) => {
        $(fn $method<E: Error>(self, value: $kind) -> Result<Self::Value, E> {
            Ok(read_scalar(self.0, self.1, $scalar(value)))
        })+
    };
}

impl<'de, F: Field> Visitor<'de> for Read<'_, F> {
    type Value = Got<F::Out>;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(F::EXPECTED)
    }

    visit_scalars! {
        visit_bool(bool) => Scalar::Flag,
        visit_i64(i64) => Scalar::Whole,
        visit_u64(u64) => Scalar::of_integer,
        visit_i128(i128) => Scalar::of_integer,
        visit_u128(u128) => Scalar::of_integer,
        visit_f64(f64) => Scalar::of_float,
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<Self::Value, E> {
        // A player may be called Null.
        if F::AS_TYPED && matches!(text, "" | "~" | "null" | "NULL") && self.0.names.find(text).is_none() {
            return self.visit_unit();
        }
        Ok(read_scalar(self.0, self.1, Scalar::Text(text.into())))
    }

    fn visit_unit<E: Error>(self) -> Result<Self::Value, E> {
        self.0.empties.push(self.0.path());
        Ok(Got::Null)
    }

    fn visit_none<E: Error>(self) -> Result<Self::Value, E> {
        Ok(Got::Null)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, items: A) -> Result<Self::Value, A::Error> {
        self.1.list(self.0, Within(items, PhantomData)).map(Got::Value)
    }

    fn visit_map<A: MapAccess<'de>>(self, entries: A) -> Result<Self::Value, A::Error> {
        self.1.mapping(self.0, Within(entries, PhantomData)).map(Got::Value)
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

/// The inside of a list or a mapping, as serde gives it.
struct Within<'de, A>(A, PhantomData<&'de ()>);

/// Reads what `turning` leads to. If that fails, the path still says where.
fn down<T, E>(cx: &mut Cx, turning: Turning, read: impl FnOnce(&mut Cx) -> Result<T, E>) -> Result<T, E> {
    cx.enter(turning);
    read(cx).inspect(|_| cx.leave())
}

impl<'de, A: SeqAccess<'de>> List for Within<'de, A> {
    type Error = A::Error;

    fn next<F: Field>(&mut self, cx: &mut Cx, index: usize, field: F) -> Result<Option<Got<F::Out>>, A::Error> {
        down(cx, Turning::Index(index as u32), |cx| self.0.next_element_seed(Read(cx, field)))
    }

    fn skip(self, cx: &mut Cx) -> Result<(), A::Error> {
        Skip::new(cx).visit_seq(self.0)
    }
}

impl<'de, A: MapAccess<'de>> Mapping for Within<'de, A> {
    type Error = A::Error;

    fn key<T>(&mut self, read: impl FnOnce(&str) -> T) -> Result<Option<T>, A::Error> {
        self.0.next_key_seed(KeyText(read))
    }

    fn value<F: Field>(&mut self, cx: &mut Cx, turning: Turning, field: F) -> Result<Got<F::Out>, A::Error> {
        down(cx, turning, |cx| self.0.next_value_seed(Read(cx, field)))
    }

    fn skip_value(&mut self, cx: &mut Cx, turning: Turning) -> Result<(), A::Error> {
        down(cx, turning, |cx| self.0.next_value_seed(Skip::new(cx)))
    }

    fn skip(self, cx: &mut Cx) -> Result<(), A::Error> {
        Skip::new(cx).visit_map(self.0)
    }
}

/// Hands a key, as typed, to a function.
struct KeyText<F>(F);

impl<'de, T, F: FnOnce(&str) -> T> DeserializeSeed<'de> for KeyText<F> {
    type Value = T;

    fn deserialize<D: Deserializer<'de>>(self, from: D) -> Result<T, D::Error> {
        from.deserialize_str(self)
    }
}

impl<T, F: FnOnce(&str) -> T> Visitor<'_> for KeyText<F> {
    type Value = T;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a key")
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<T, E> {
        Ok(self.0(text))
    }
}
