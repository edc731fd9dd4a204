//! A tree of values for output, written as JSON or YAML in which users' text stays text.

mod from_yaml;
mod to_yaml;

use super::{Problem, Source, Syntax, json};
use serde::{Serialize, Serializer};
use serde_json::value::RawValue;
use std::borrow::Cow;
use std::fmt::Write;

#[derive(Clone, Debug, PartialEq)]
pub enum Node {
    /// `null`, a truth value or a number, as JSON spells it. Digits are kept as they were typed.
    Bare(String),
    Text(String),
    List(Vec<Node>),
    Map(Vec<(String, Node)>),
}

/// Characters that a terminal might act on, or that reorder or break a line.
pub fn is_control(letter: char) -> bool {
    letter.is_control()
        || matches!(letter, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{feff}' | '\u{fffe}' | '\u{ffff}')
}

/// Writes control characters as `\u001b`, which JSON and quoted YAML read back.
pub fn escape_controls(text: &str) -> Cow<'_, str> {
    if !text.contains(is_control) {
        return text.into();
    }
    let mut escaped = String::new();
    for letter in text.chars() {
        let _ =
            if is_control(letter) { write!(escaped, "\\u{:04x}", letter as u32) } else { escaped.write_char(letter) };
    }
    escaped.into()
}

impl Node {
    pub fn text(text: impl ToString) -> Node {
        Node::Text(text.to_string())
    }

    pub fn bare(value: impl ToString) -> Node {
        Node::Bare(value.to_string())
    }

    /// Any value, through its JSON.
    pub fn of(value: &impl Serialize) -> Node {
        Node::from_json(&serde_json::to_string(value).unwrap_or_default())
    }

    /// The tree of a source that has been read, and so is within the limits.
    pub fn from_source(source: &Source) -> Result<Node, Problem> {
        match source.syntax {
            Syntax::Json | Syntax::JsonOrYaml => Ok(Node::from_json(source.text.trim())),
            Syntax::Yaml | Syntax::YamlItem => from_yaml::tree(source),
        }
    }

    fn from_json(raw: &str) -> Node {
        let children =
            || json::children(raw).into_iter().map(|(key, value)| (key.map(json::unquoted), Node::from_json(value)));
        match raw.as_bytes().first() {
            Some(b'{') => {
                Node::Map(children().map(|(key, value)| (key.unwrap_or_default().into_owned(), value)).collect())
            }
            Some(b'[') => Node::List(children().map(|(_, value)| value).collect()),
            Some(b'"') => Node::text(json::unquoted(raw)),
            _ => Node::bare(raw),
        }
    }

    /// The value under a key of the format, however that is spelt.
    pub fn get(&self, key: &str) -> Option<&Node> {
        let Node::Map(entries) = self else { return None };
        entries
            .iter()
            .find(|(typed, _)| crate::rules::spells(typed, key))
            .map(|(_, value)| value)
            .filter(|value| !value.is_null())
    }

    /// An item of a list. Anything else counts as a list of itself.
    pub fn item(&self, index: usize) -> Option<&Node> {
        if let Node::List(items) = self { items.get(index) } else { (index == 0).then_some(self) }
    }

    pub fn is_null(&self) -> bool {
        matches!(self, Node::Bare(word) if word == "null")
    }

    /// One line, with no line end.
    pub fn to_json(&self) -> String {
        escape_controls(&serde_json::to_string(self).unwrap_or_default()).into_owned()
    }
}

impl Serialize for Node {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        match self {
            Node::Bare(word) => {
                serde_json::from_str::<&RawValue>(word).map_err(serde::ser::Error::custom)?.serialize(to)
            }
            Node::Text(text) => to.serialize_str(text),
            Node::List(items) => to.collect_seq(items),
            Node::Map(entries) => to.collect_map(entries.iter().map(|(key, value)| (key, value))),
        }
    }
}
