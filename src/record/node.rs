//! A tree of values for output, written as JSON or YAML in which users' text stays text.

use super::read::LastItem;
use super::{Problem, Source, Syntax, json, yaml};
use serde::de::{Deserialize, Deserializer, EnumAccess, Error, MapAccess, SeqAccess, VariantAccess, Visitor};
use serde::{Serialize, Serializer};
use serde_json::value::RawValue;
use std::borrow::Cow;
use std::fmt::Write;
use std::marker::PhantomData;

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
            Syntax::Yaml => yaml::parse(source.text, PhantomData),
            Syntax::YamlItem => {
                yaml::parse(source.text, LastItem { before: yaml::items_before(source), seed: PhantomData })
            }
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

    /// YAML on one line, with no line end.
    pub fn to_flow(&self) -> String {
        let mut out = String::new();
        self.flow(&mut out);
        out
    }

    /// A YAML document: mappings spread over lines, and one turn to a line.
    pub fn to_yaml(&self) -> String {
        let mut out = String::new();
        match self {
            Node::Map(entries) if !entries.is_empty() => block(entries, 0, &mut out),
            _ => out = self.to_flow() + "\n",
        }
        out
    }

    fn flow(&self, out: &mut String) {
        match self {
            Node::Bare(word) => out.push_str(word),
            Node::Text(text) => scalar(text, out),
            Node::List(items) => {
                out.push('[');
                for (at, item) in items.iter().enumerate() {
                    out.push_str(if at > 0 { ", " } else { "" });
                    item.flow(out);
                }
                out.push(']');
            }
            Node::Map(entries) => {
                out.push('{');
                for (at, (key, value)) in entries.iter().enumerate() {
                    out.push_str(if at > 0 { ", " } else { "" });
                    key_and_colon(key, " ", out);
                    out.push(' ');
                    value.flow(out);
                }
                out.push('}');
            }
        }
    }
}

/// Mappings that read best on one line, and lists whose items read best on several.
const ON_ONE_LINE: [&str; 8] = ["rules", "options", "result", "reached", "move", "stock", "go_out", "completion"];
const SPREAD_ITEMS: [&str; 3] = ["games", "errors", "warnings"];

fn block(entries: &[(String, Node)], indent: usize, out: &mut String) {
    let margin = |out: &mut String, width: usize| out.extend(std::iter::repeat_n(' ', width));
    for (key, value) in entries {
        if !out.ends_with("- ") {
            margin(out, indent);
        }
        key_and_colon(key, &format!("\n{:indent$}", ""), out);
        match value {
            Node::Map(inner) if !inner.is_empty() && !ON_ONE_LINE.contains(&key.as_str()) => {
                out.push('\n');
                block(inner, indent + 2, out);
            }
            Node::List(items) if items.iter().any(|item| matches!(item, Node::Map(_))) => {
                out.push('\n');
                for item in items {
                    margin(out, indent + 2);
                    out.push_str("- ");
                    match item {
                        Node::Map(inner) if !inner.is_empty() && SPREAD_ITEMS.contains(&key.as_str()) => {
                            block(inner, indent + 4, out)
                        }
                        _ => out.push_str(&(item.to_flow() + "\n")),
                    }
                }
            }
            _ => drop(writeln!(out, " {}", value.to_flow())),
        }
    }
}

/// YAML finds a key of more than 1024 characters only if `?` announces it.
fn key_and_colon(key: &str, before_colon: &str, out: &mut String) {
    let long = key.len() > 150;
    out.push_str(if long { "? " } else { "" });
    scalar(key, out);
    out.push_str(if long { before_colon } else { "" });
    out.push(':');
}

/// Quotes whatever a YAML 1.1 or 1.2 reader might take for anything but this text.
fn scalar(text: &str, out: &mut String) {
    let harmless = |letter: char| letter.is_alphanumeric() || " _-.=/()'".contains(letter);
    let special = ["y", "n", "yes", "no", "on", "off", "true", "false", "null"]
        .iter()
        .any(|word| text.eq_ignore_ascii_case(word));
    let is_cards =
        || text.split(' ').next().is_some_and(|first| first.len() <= 3 && first.ends_with(['S', 'H', 'D', 'C']));
    let begins_well =
        text.starts_with(|first: char| first.is_alphabetic() || first == '_' || (first.is_ascii_digit() && is_cards()));
    if begins_well && !special && !text.ends_with(' ') && text.chars().all(harmless) {
        out.push_str(text);
    } else {
        out.push_str(&Node::text(text).to_json());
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

impl<'de> Deserialize<'de> for Node {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Node, D::Error> {
        from.deserialize_any(AnyNode)
    }
}

struct AnyNode;

macro_rules! bare_nodes {
    ($($method:ident($kind:ty)),+) => {
        $(fn $method<E: Error>(self, value: $kind) -> Result<Node, E> { Ok(Node::bare(value)) })+
    };
}

impl<'de> Visitor<'de> for AnyNode {
    type Value = Node;

    fn expecting(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str("any value")
    }

    bare_nodes!(visit_bool(bool), visit_i64(i64), visit_u64(u64), visit_i128(i128), visit_u128(u128));

    fn visit_f64<E: Error>(self, number: f64) -> Result<Node, E> {
        Ok(if number.is_finite() { Node::of(&number) } else { Node::text(number) })
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<Node, E> {
        Ok(Node::text(text))
    }

    fn visit_unit<E: Error>(self) -> Result<Node, E> {
        Ok(Node::bare("null"))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Node, A::Error> {
        std::iter::from_fn(|| items.next_element().transpose()).collect::<Result<_, _>>().map(Node::List)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Node, A::Error> {
        let mut entries = Vec::new();
        while let Some((key, value)) = map.next_entry::<Node, Node>()? {
            entries.push((if let Node::Text(text) = key { text } else { key.to_flow() }, value));
        }
        Ok(Node::Map(entries))
    }

    /// JSON has no tags, so a tagged value becomes a mapping from its tag.
    fn visit_enum<A: EnumAccess<'de>>(self, tagged: A) -> Result<Node, A::Error> {
        let (tag, value) = tagged.variant::<String>()?;
        Ok(Node::Map(vec![(format!("!{tag}"), value.newtype_variant()?)]))
    }
}
