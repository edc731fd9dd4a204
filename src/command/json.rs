//! A request and its answer as JSON.

use super::prelude::*;
use crate::case::Voice;
use crate::record::limits;
use crate::rules::{spells, suggestion};
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::de::value::{self, MapDeserializer};
use serde::de::{DeserializeOwned, Error, MapAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::Value;
use serde_json::value::RawValue;
use std::borrow::Cow;
use std::cell::Cell;
use std::fmt;
use std::num::NonZeroUsize;

/// A request's keys with their values unread, in order and with any repeats.
pub struct Keys<'a>(Vec<(String, &'a RawValue)>);

impl<'de> Deserialize<'de> for Keys<'de> {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Keys<'de>, D::Error> {
        from.deserialize_map(Keys(Vec::new()))
    }
}

impl<'de> Visitor<'de> for Keys<'de> {
    type Value = Keys<'de>;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an object with `command`")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut entries: A) -> Result<Keys<'de>, A::Error> {
        while let Some(entry) = entries.next_entry()? {
            self.0.push(entry);
        }
        Ok(self)
    }
}

impl<'a> Keys<'a> {
    pub const MOST_BYTES: usize = limits::BYTES;

    pub fn parse(request: &'a [u8]) -> Result<Keys<'a>, WrongCall> {
        if request.len() > Keys::MOST_BYTES {
            return Err(WrongCall(format!("a request is at most {} MB", Keys::MOST_BYTES >> 20)));
        }
        serde_json::from_slice(request.strip_prefix("\u{feff}".as_bytes()).unwrap_or(request))
            .map_err(|error| WrongCall(format!("a request is one line of JSON: {:.200}", error.to_string())))
    }

    /// A key with a null value counts as absent.
    pub fn get(&self, name: &str) -> Option<&'a RawValue> {
        self.0.iter().find(|(typed, _)| spells(typed, name)).map(|(_, value)| *value).filter(|raw| raw.get() != "null")
    }

    /// The first key of a `T` that is given.
    pub fn any_of<T: DeserializeOwned>(&self) -> Option<&'static str> {
        keys_of::<T>().iter().copied().find(|name| self.get(name).is_some())
    }

    /// Reads the keys that a `T` has, and leaves the others.
    pub fn read<T: DeserializeOwned>(&self) -> Result<T, WrongCall> {
        // The current key, for error messages.
        let reading = Cell::new(None);
        let mut given = keys_of::<T>().iter().filter_map(|name| Some((*name, self.get(name)?)));
        let entries = std::iter::from_fn(|| {
            let next = given.next();
            reading.set(next.map(|(name, _)| name));
            next
        });
        T::deserialize(MapDeserializer::new(entries)).map_err(|error| {
            // Each value is parsed separately, so serde_json's line and column would mislead.
            let said = error.to_string().replace(&format!(" at line {} column {}", error.line(), error.column()), "");
            WrongCall(match reading.get() {
                Some(key) => format!("`{key}` cannot be read: {said:.200}"),
                None => said.strip_prefix("missing field ").map_or(said.clone(), |key| format!("{key} is missing")),
            })
        })
    }

    /// Refuses a key that the command does not have, and one given twice.
    pub fn hold_to(&self, command: &super::CommandSpec) -> Result<(), WrongCall> {
        let names = command.all_keys();
        for (at, (typed, _)) in self.0.iter().enumerate() {
            let Some(name) = names.iter().find(|name| spells(typed, name)) else {
                let (command, all, nearest) = (command.name, names.join(", "), suggestion(typed, names));
                return Err(WrongCall(format!("`{typed:.60}` is not among the keys of {command} ({all}){nearest}")));
            };
            if self.0[..at].iter().any(|(earlier, _)| spells(earlier, name)) {
                return Err(WrongCall(format!("`{name}` is given twice")));
            }
        }
        Ok(())
    }
}

/// A struct's keys, captured from the field list that serde passes to `deserialize_struct`.
pub(super) fn keys_of<T: DeserializeOwned>() -> &'static [&'static str] {
    struct Listener<'a>(&'a mut &'static [&'static str]);

    impl<'de> Deserializer<'de> for Listener<'_> {
        type Error = value::Error;

        fn deserialize_any<V: Visitor<'de>>(self, _: V) -> Result<V::Value, value::Error> {
            Err(Error::custom("no value"))
        }

        fn deserialize_struct<V>(self, _: &str, keys: &'static [&'static str], _: V) -> Result<V::Value, value::Error>
        where
            V: Visitor<'de>,
        {
            *self.0 = keys;
            Err(Error::custom("no value"))
        }

        serde::forward_to_deserialize_any! {
            bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str string bytes byte_buf option unit unit_struct
            newtype_struct seq tuple tuple_struct map enum identifier ignored_any
        }
    }

    let mut keys: &[&str] = &[];
    let _ = T::deserialize(Listener(&mut keys));
    keys
}

/// What stands in a request where the command line names files.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default)]
pub struct DocumentKeys {
    /// The record: an object, or a string of YAML or JSON.
    pub document: Option<Embedded>,
    /// Answer only about this one of the records in `document`, from 1.
    pub number: Option<NonZeroUsize>,
    /// Who will read the messages, and so what they may be advised to do.
    pub voice: Voice,
}

/// Input for the record reader: inline JSON, or a string that holds the text.
#[derive(Clone)]
pub struct Embedded {
    pub text: String,
    pub is_object: bool,
}

impl From<String> for Embedded {
    fn from(text: String) -> Embedded {
        Embedded { text, is_object: false }
    }
}

impl<'de> Deserialize<'de> for Embedded {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Embedded, D::Error> {
        let json = <&RawValue>::deserialize(from)?.get();
        let text = match json.as_bytes()[0] {
            b'{' | b'[' => json.to_owned(),
            _ => serde_json::from_str(json).map_err(|_| D::Error::custom("expected an object or a string"))?,
        };
        Ok(Embedded { text, is_object: json.starts_with('{') })
    }
}

impl JsonSchema for Embedded {
    fn schema_name() -> Cow<'static, str> {
        "Embedded".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({"anyOf": [{"type": "object"}, {"type": "array"}, {"type": "string"}]})
    }
}

/// The values of a flag that may be repeated.
#[derive(Deserialize, JsonSchema)]
#[serde(untagged, expecting = "expected a string or a list of strings")]
pub enum Repeated {
    Once(String),
    Often(Vec<String>),
}

impl From<Repeated> for Vec<String> {
    fn from(values: Repeated) -> Vec<String> {
        match values {
            Repeated::Once(value) => vec![value],
            Repeated::Often(values) => values,
        }
    }
}

impl Repeated {
    pub fn read<'de, D: Deserializer<'de>>(from: D) -> Result<Vec<String>, D::Error> {
        Repeated::deserialize(from).map(Vec::from)
    }
}

#[derive(Clone, Deserialize, JsonSchema)]
#[serde(untagged, expecting = "expected a string or a whole number")]
pub enum Scalar {
    Number(u64),
    Text(String),
}

impl From<String> for Scalar {
    fn from(text: String) -> Scalar {
        Scalar::Text(text)
    }
}

impl fmt::Display for Scalar {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Scalar::Number(number) => number.fmt(f),
            Scalar::Text(text) => text.fmt(f),
        }
    }
}

/// The answer to one request.
#[derive(Serialize, JsonSchema)]
#[schemars(title = "Answer")]
pub struct Served {
    /// The request's own; null if it has none, or cannot be read.
    #[schemars(with = "Value")]
    pub id: Option<Box<RawValue>>,
    /// The exit status of the command.
    #[schemars(range(max = 2))]
    pub status: u8,
    #[serde(flatten)]
    pub body: Body,
}

#[derive(Serialize, JsonSchema)]
#[serde(untagged)]
pub enum Body {
    Answered {
        /// The JSON values that the command prints. In another format, its text.
        #[schemars(with = "Vec<Value>")]
        output: Vec<Box<RawValue>>,
        /// What the command would say beside its output.
        #[serde(skip_serializing_if = "Vec::is_empty", default)]
        remarks: Vec<String>,
    },
    Refused {
        /// What is wrong with the request.
        error: String,
    },
}
