//! The one tree that JSON and YAML are parsed into, and written from. Each value knows its place in the source.

mod build;
mod from_flags;
mod from_json;
mod from_yaml;
mod json_errors;
mod outline;
mod to_json;
mod to_yaml;
mod yaml_errors;

pub(super) use build::Broken;
pub(super) use from_json::first_json_value;
pub(super) use from_yaml::shared_values;
pub(super) use json_errors::trailing_comma;
pub(super) use outline::{anchors_and_aliases, expanded_size, list_items};
pub use to_json::{escape_controls, is_control, json_line};
pub use to_yaml::yaml_document;

use super::keys::is_users_own;
use super::{Key, Problem, Source, Syntax, limits};
use crate::rules::spells;
use std::borrow::Cow;
use std::ops::Range;

#[derive(Clone, Debug, PartialEq)]
pub struct Node<'t> {
    pub value: Value<'t>,
    /// Empty for a node that was made to be written.
    pub span: Span,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Value<'t> {
    /// JSON's `null`, or a YAML value left empty.
    Null,
    /// A scalar without quotes, as typed. It may be a word, a number or a truth value: `007` is a good name.
    Bare(Cow<'t, str>),
    /// A JSON number with an exponent, such as `1e-7`. In YAML the same letters may be meant as text.
    Scientific(Cow<'t, str>),
    Text(Cow<'t, str>),
    /// A JSON string with an unpaired surrogate, which a `str` cannot hold. Kept as typed, with its quotes.
    Torn(Cow<'t, str>),
    List(Vec<Node<'t>>),
    Map(Vec<MapEntry<'t>>),
    /// A YAML tag, and what it is on.
    Tagged(Box<(String, Node<'t>)>),
}

#[derive(Clone, Debug, PartialEq)]
pub struct MapEntry<'t> {
    pub key: Node<'t>,
    pub value: Node<'t>,
}

/// Bytes of the source.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Span {
    start: u32,
    end: u32,
}

impl Span {
    /// The limit on a document's size keeps these within 32 bits.
    fn new(start: usize, end: usize) -> Span {
        Span { start: start as u32, end: end as u32 }
    }

    pub fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    pub(super) fn holds(self, inner: Span) -> bool {
        self.start <= inner.start && inner.end <= self.end
    }
}

/// What a node means.
#[derive(Clone, Copy)]
pub enum Meaning<'n> {
    Nothing,
    Flag(bool),
    Whole(i64),
    /// Also a number that is not whole, or is very large.
    Text(&'n str),
    List(&'n [Node<'n>]),
    Map(&'n [MapEntry<'n>]),
    /// A `Torn` string, or a value with a custom tag.
    Foreign,
}

impl<'t> Node<'t> {
    /// Parses the one document of a source.
    pub(super) fn parse(source: &Source<'t>) -> Result<Node<'t>, Box<Broken<'t>>> {
        match source.syntax {
            _ if source.text.len() > limits::BYTES => Err(Problem::too_large().into()),
            Syntax::Json | Syntax::JsonOrYaml => from_json::parse(source.text),
            Syntax::Flags => Ok(from_flags::parse(source.text)),
            Syntax::Line => Ok(Node { value: Value::Text(source.text.into()), span: Span::new(0, source.text.len()) }),
            Syntax::Yaml => from_yaml::parse(source.text, None),
            Syntax::YamlItem => from_yaml::parse(source.text, Some(source.origin.lead)),
        }
    }

    /// Parses YAML that is built into this program.
    pub fn of_yaml(text: &'t str) -> Option<Node<'t>> {
        from_yaml::parse(text, None).ok()
    }

    pub fn text(text: impl ToString) -> Node<'t> {
        Value::Text(text.to_string().into()).into()
    }

    /// A number or a truth value.
    pub fn bare(value: impl ToString) -> Node<'t> {
        Value::Bare(value.to_string().into()).into()
    }

    pub fn list(items: impl IntoIterator<Item = Node<'t>>) -> Node<'t> {
        Value::List(items.into_iter().collect()).into()
    }

    pub fn map(entries: impl IntoIterator<Item = (impl ToString, Node<'t>)>) -> Node<'t> {
        Value::Map(entries.into_iter().map(|(key, value)| MapEntry { key: Node::text(key), value }).collect()).into()
    }

    #[inline]
    pub fn meaning(&self) -> Meaning<'_> {
        match &self.value {
            Value::Null => Meaning::Nothing,
            Value::Bare(word) | Value::Scientific(word) => meaning_of(word),
            Value::Text(text) => Meaning::Text(text),
            Value::List(items) => Meaning::List(items),
            Value::Map(entries) => Meaning::Map(entries),
            Value::Tagged(tagged) => tagged.1.meaning_under(&tagged.0),
            Value::Torn(_) => Meaning::Foreign,
        }
    }

    /// A standard tag, such as the one that Python puts on a tuple, changes nothing for a record.
    #[cold]
    #[inline(never)]
    fn meaning_under(&self, tag: &str) -> Meaning<'_> {
        if tag.starts_with("!!") || tag.starts_with("!<") { self.meaning() } else { Meaning::Foreign }
    }

    /// A scalar as it was typed, whatever it might mean.
    #[inline]
    pub fn typed(&self) -> Option<&str> {
        match &self.value {
            Value::Bare(text) | Value::Scientific(text) | Value::Text(text) => Some(text),
            Value::Tagged(tagged) => tagged.1.typed_under_tag(),
            Value::Null | Value::Torn(_) | Value::List(_) | Value::Map(_) => None,
        }
    }

    /// Apart, so that `typed` does not call itself and can be inlined.
    #[cold]
    #[inline(never)]
    fn typed_under_tag(&self) -> Option<&str> {
        self.typed()
    }

    pub fn is_nothing(&self) -> bool {
        matches!(self.meaning(), Meaning::Nothing)
    }

    pub fn entries(&self) -> &[MapEntry<'t>] {
        match &self.value {
            Value::Map(entries) => entries,
            Value::Tagged(tagged) => tagged.1.entries(),
            _ => &[],
        }
    }

    /// The items of a list. Any other value counts as a list of one.
    pub fn items(&self) -> &[Node<'t>] {
        match &self.value {
            Value::List(items) => items,
            Value::Tagged(tagged) if matches!(self.meaning(), Meaning::List(_)) => tagged.1.items(),
            _ => std::slice::from_ref(self),
        }
    }

    /// The value under a key, however that is spelt, even if it is null.
    pub fn under(&self, key: &str) -> Option<&Node<'t>> {
        let entry = self.entries().iter().find(|entry| entry.key.typed().is_some_and(|typed| spells(typed, key)))?;
        Some(&entry.value)
    }

    /// Which of a mapping's entries has this key.
    pub(super) fn index_of(&self, key: Key) -> Option<usize> {
        self.entries().iter().position(|entry| entry.key.typed().is_some_and(|typed| spells(typed, key.name())))
    }

    /// The value under a key of the format, unless it is null.
    pub fn get(&self, key: Key) -> Option<&Node<'t>> {
        self.under(key.name()).filter(|value| !value.is_nothing())
    }

    /// How many keys of the user's own it has, at any depth.
    pub fn users_keys(&self) -> usize {
        let mut count = 0;
        self.walk(&mut |node| count += node.entries().iter().filter(|entry| is_users_own(&entry.key.as_key())).count());
        count
    }

    /// How many levels of lists and mappings it has.
    pub(super) fn depth(&self) -> usize {
        let deepest = match &self.value {
            Value::List(items) => items.iter().map(Node::depth).max(),
            Value::Map(entries) => entries.iter().map(|entry| entry.key.depth().max(entry.value.depth())).max(),
            Value::Tagged(tagged) => return tagged.1.depth(),
            _ => return 0,
        };
        1 + deepest.unwrap_or(0)
    }

    /// Visits this node and all within it, keys included.
    pub(super) fn walk(&self, visit: &mut impl FnMut(&Node<'t>)) {
        visit(self);
        match &self.value {
            Value::Null | Value::Bare(_) | Value::Scientific(_) | Value::Text(_) | Value::Torn(_) => {}
            Value::List(items) => items.iter().for_each(|item| item.walk(visit)),
            Value::Map(entries) => {
                entries.iter().flat_map(|entry| [&entry.key, &entry.value]).for_each(|node| node.walk(visit))
            }
            Value::Tagged(tagged) => tagged.1.walk(visit),
        }
    }
}

impl<'t> From<Value<'t>> for Node<'t> {
    fn from(value: Value<'t>) -> Node<'t> {
        Node { value, span: Span::default() }
    }
}

fn meaning_of(word: &str) -> Meaning<'_> {
    match word {
        "~" | "null" | "Null" | "NULL" => Meaning::Nothing,
        "true" | "True" | "TRUE" => Meaning::Flag(true),
        "false" | "False" | "FALSE" => Meaning::Flag(false),
        _ => word.parse().ok().or_else(|| whole(&yaml_number(word)?)).map_or(Meaning::Text(word), Meaning::Whole),
    }
}

fn whole(number: &serde_yaml::Number) -> Option<i64> {
    let exact = |float: f64| (float.fract() == 0.0 && float.abs() < 1e15).then_some(float as i64);
    number.as_i64().or_else(|| exact(number.as_f64()?))
}

/// The number that YAML takes a bare word for, such as `.5`, `1e3` or `0x1F`.
fn yaml_number(word: &str) -> Option<serde_yaml::Number> {
    // Cards, which most words are, end in a letter.
    let is_hexadecimal = word.trim_start_matches(['+', '-']).starts_with("0x");
    let may_be = is_hexadecimal || word.ends_with(|last: char| last.is_ascii_digit() || last == '.');
    if may_be { word.parse().ok() } else { None }
}
