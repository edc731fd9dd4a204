//! All that is particular to YAML, and the only use of its parsers, so that they can be swapped.
//!
//! `serde_yaml` reads values. It gives no positions and has no defence against deep nesting or aliases,
//! so the events of `libyaml-safer`, a port of the same parser, serve for those.

mod explain;

use super::problem::Mark;
use super::source::boundary;
use super::{Problem, Source, Syntax, limits};
use crate::rules::Code;
use explain::explain;
use libyaml_safer::{EventData, Parser};
use serde::de::{DeserializeSeed, Deserializer, IgnoredAny, SeqAccess, Visitor};
use std::collections::HashMap;
use std::ops::{ControlFlow, Range};

/// Below this size, and with this few brackets and no alias, no document can be slow or large to parse.
const HARMLESS_BYTES: usize = 256 << 10;
const HARMLESS_BRACKETS: usize = 1500;

/// Reads the document of `source`.
pub(super) fn parse<'de, S: DeserializeSeed<'de>>(source: &Source<'de>, seed: S) -> Result<S::Value, Problem> {
    match source.syntax {
        Syntax::YamlItem => parse_text(source.text, LastItem { before: items_before(source), seed }),
        _ => parse_text(source.text, seed),
    }
}

/// Reads the item of a list that follows `before` others.
struct LastItem<S> {
    before: usize,
    seed: S,
}

impl<'de, S: DeserializeSeed<'de>> DeserializeSeed<'de> for LastItem<S> {
    type Value = S::Value;

    fn deserialize<D: Deserializer<'de>>(self, from: D) -> Result<S::Value, D::Error> {
        from.deserialize_seq(self)
    }
}

impl<'de, S: DeserializeSeed<'de>> Visitor<'de> for LastItem<S> {
    type Value = S::Value;

    fn expecting(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str("a list of documents")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<S::Value, A::Error> {
        for _ in 0..self.before {
            items.next_element::<IgnoredAny>()?;
        }
        items.next_element_seed(self.seed)?.ok_or_else(|| serde::de::Error::custom("the list is empty"))
    }
}

fn parse_text<'de, S: DeserializeSeed<'de>>(text: &'de str, seed: S) -> Result<S::Value, Problem> {
    let bytes = text.as_bytes();
    let harmless = text.len() < HARMLESS_BYTES
        && names_after(b'*', bytes).next().is_none()
        && memchr::memchr2_iter(b'[', b'{', bytes).nth(HARMLESS_BRACKETS).is_none();
    if !harmless {
        guard(text)?;
    }
    seed.deserialize(serde_yaml::Deserializer::from_str(text)).map_err(|error| {
        // If the text is sound, a value was of the wrong kind.
        guard(text).err().unwrap_or_else(|| {
            let said = error.to_string();
            let said = said.split(" at line ").next().unwrap_or_default();
            match said.split_once("expected ") {
                Some((found, expected)) if found.contains("invalid type: seq") => {
                    Problem::wrong_kind(expected, "a list")
                }
                Some((found, expected)) if found.contains("invalid type: map") => {
                    Problem::wrong_kind(expected, "a mapping")
                }
                _ => Problem::syntax(
                    error.location().map_or(0, |at| at.index()),
                    format!("this is not valid YAML: {said}"),
                ),
            }
        })
    })
}

/// The names that follow `&` or `*` where a value may begin.
pub(super) fn names_after(sign: u8, text: &[u8]) -> impl Iterator<Item = &[u8]> {
    memchr::memchr_iter(sign, text).filter_map(|at| {
        let len = text[at + 1..]
            .iter()
            .take_while(|byte| byte.is_ascii_alphanumeric() || matches!(byte, b'-' | b'_'))
            .count();
        (len > 0 && (at == 0 || !text[at - 1].is_ascii_alphanumeric())).then(|| &text[at + 1..][..len])
    })
}

pub(super) enum Event {
    Scalar { anchor: Option<String>, text: String },
    Alias(String),
    Open { anchor: Option<String>, mapping: bool },
    Close,
}

/// Gives each event with its bytes, until `each` breaks or the syntax does.
pub(super) fn events(
    text: &str,
    mut each: impl FnMut(Event, Range<usize>) -> ControlFlow<Problem>,
) -> Result<(), Problem> {
    let input = defused(text);
    let mut parser = Parser::new();
    parser.set_input(&input[..]);
    let mut documents = 0;
    loop {
        let event = parser.parse().map_err(|error| explain(text, &error))?;
        let span = boundary(text, event.start_mark.index as usize)..boundary(text, event.end_mark.index as usize);
        let event = match event.data {
            EventData::StreamEnd => return Ok(()),
            EventData::DocumentStart { .. } if documents > 0 => {
                return Err(Problem::syntax(span.start, "a second document begins here"));
            }
            EventData::DocumentStart { .. } => {
                documents += 1;
                continue;
            }
            EventData::StreamStart { .. } | EventData::DocumentEnd { .. } => continue,
            EventData::Alias { anchor } => Event::Alias(anchor),
            EventData::Scalar { anchor, value, .. } => Event::Scalar { anchor, text: value },
            EventData::SequenceStart { anchor, .. } => Event::Open { anchor, mapping: false },
            EventData::MappingStart { anchor, .. } => Event::Open { anchor, mapping: true },
            EventData::SequenceEnd | EventData::MappingEnd => Event::Close,
        };
        if let ControlFlow::Break(problem) = each(event, span) {
            return Err(problem);
        }
    }
}

/// `libyaml-safer` panics on a text with no final line end, and on a tag right before a comma.
/// This avoids both, and moves no byte.
fn defused(text: &str) -> Vec<u8> {
    let mut bytes = [text.as_bytes(), b"\n"].concat();
    let mut at = 0;
    while let Some(start) = memchr::memchr(b'!', &bytes[at..]).map(|found| at + found) {
        let verbatim = bytes[start + 1] == b'<';
        let in_tag = |byte: &&u8| {
            byte.is_ascii_alphanumeric()
                || b"-_;/?:@&=+$.%!~*'()".contains(byte)
                || (verbatim && b"<,[]".contains(byte))
        };
        at = start + bytes[start..].iter().take_while(in_tag).count();
        if bytes[at..].starts_with(if verbatim { b">," } else { b"," }) {
            bytes[start..at].iter_mut().filter(|byte| **byte == b'!').for_each(|byte| *byte = b'x');
        }
    }
    bytes
}

/// What a node comes to with its aliases expanded.
#[derive(Clone, Copy, Default)]
struct Bulk {
    nodes: usize,
    bytes: usize,
}

/// Checks the syntax and the limits, in time and memory that grow only with the text.
fn guard(text: &str) -> Result<(), Problem> {
    let mut anchors: HashMap<String, Option<Bulk>> = HashMap::new();
    let mut open: Vec<(Option<String>, Bulk)> = Vec::new();
    let mut total = Bulk::default();
    events(text, |event, span| {
        let refuse = |problem: Problem| ControlFlow::Break(problem.marking(Mark::Offset(span.start)));
        let added = match event {
            Event::Scalar { anchor, text } => {
                let bulk = Bulk { nodes: 1, bytes: text.len() };
                anchors.extend(anchor.map(|anchor| (anchor, Some(bulk))));
                bulk
            }
            Event::Alias(name) => match anchors.get(&name) {
                Some(Some(bulk)) => *bulk,
                Some(None) => {
                    return refuse(Problem::new(
                        Code::Limit,
                        "this alias stands inside its own anchor, so it never ends",
                    ));
                }
                None => {
                    let problem = Problem::new(Code::Syntax, "`*` begins a YAML alias, and no anchor has this name");
                    return refuse(problem.help("put the text in quotes; a joker is JK and a hidden card is XX"));
                }
            },
            Event::Open { .. } if open.len() >= limits::NESTING => return refuse(Problem::too_deep()),
            Event::Open { anchor, .. } => {
                anchors.extend(anchor.clone().map(|anchor| (anchor, None)));
                open.push((anchor, total));
                Bulk { nodes: 1, bytes: 0 }
            }
            Event::Close => {
                if let Some((Some(anchor), before)) = open.pop() {
                    // An anchor of the same name further in is the later one, and stays.
                    let bulk = Bulk { nodes: total.nodes - before.nodes, bytes: total.bytes - before.bytes };
                    anchors.entry(anchor).or_default().get_or_insert(bulk);
                }
                Bulk::default()
            }
        };
        total = Bulk { nodes: total.nodes + added.nodes, bytes: total.bytes + added.bytes };
        if total.nodes > limits::YAML_NODES || total.bytes > limits::BYTES {
            let (nodes, megabytes) = (limits::YAML_NODES, limits::BYTES >> 20);
            return refuse(Problem::new(
                Code::Limit,
                format!("this document comes to more than {nodes} values or {megabytes} MB, with any aliases expanded"),
            ));
        }
        ControlFlow::Continue(())
    })
}

/// The items of a list in brackets, and what is wrong if they could not all be found.
pub(super) fn list_items(text: &str) -> (Vec<Range<usize>>, Option<Problem>) {
    let (mut items, mut depth, mut start) = (Vec::new(), 0, 0);
    let outcome = events(text, |event, span| {
        if depth == 1 {
            start = span.start;
        }
        match event {
            Event::Open { .. } => depth += 1,
            Event::Close => depth -= 1,
            _ => {}
        }
        if depth > limits::NESTING {
            return ControlFlow::Break(Problem::too_deep().marking(Mark::Offset(span.start)));
        }
        if depth == 1 && !matches!(event, Event::Open { .. }) {
            items.push(start..span.end.max(start));
        }
        if items.len() > limits::YAML_NODES / 10 {
            items.clear();
            return ControlFlow::Break(
                Problem::too_many("documents", limits::YAML_NODES / 10).marking(Mark::Offset(0)),
            );
        }
        ControlFlow::Continue(())
    });
    (items, outcome.err())
}

/// How many items were put before the document of a [`Syntax::YamlItem`](super::Syntax).
fn items_before(source: &Source) -> usize {
    if source.origin.lead <= 1 { 0 } else { list_items(source.text).0.len().saturating_sub(1) }
}
