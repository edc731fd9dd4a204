//! All that is particular to YAML, and the only use of its parsers, so that they can be swapped.
//!
//! `serde_yaml` reads values. It gives no positions and has no defence against deep nesting or aliases,
//! so the events of `libyaml-safer`, a port of the same parser, serve for those.

use super::problem::{CURLY_QUOTES, Mark, missing_space};
use super::source::boundary;
use super::{Problem, limits};
use crate::rules::Code;
use libyaml_safer::{EventData, Parser};
use serde::de::DeserializeSeed;
use std::collections::HashMap;
use std::ops::{ControlFlow, Range};

/// Below this size, and with this few brackets and no alias, no document can be slow or large to parse.
const HARMLESS_BYTES: usize = 256 << 10;
const HARMLESS_BRACKETS: usize = 1500;

pub(super) fn parse<'de, S: DeserializeSeed<'de>>(text: &'de str, seed: S) -> Result<S::Value, Problem> {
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

/// Turns the parser's complaint into its likely cause.
fn explain(text: &str, error: &libyaml_safer::Error) -> Problem {
    let said = error.problem();
    if said.contains("control characters") || error.problem_mark().is_none() {
        let forbidden = |c: char| {
            (c.is_control() && !matches!(c, '\t' | '\n' | '\r' | '\u{85}')) || matches!(c, '\u{fffe}' | '\u{ffff}')
        };
        return Problem::syntax(
            text.find(forbidden).unwrap_or(0),
            "a control character stands here, which YAML does not allow",
        );
    }
    let offset = |mark: Option<libyaml_safer::Mark>| boundary(text, mark.map_or(0, |mark| mark.index as usize));
    let (at, began) = (offset(error.problem_mark()), offset(error.context_mark()));
    let line_of = |at: usize| {
        let start = text[..at].rfind('\n').map_or(0, |end| end + 1);
        (start, text[start..].lines().next().unwrap_or_default())
    };
    let (line_start, line) = line_of(at);
    let context = error.context().unwrap_or_default();
    let indentation = &line[..line.len() - line.trim_start().len()];
    // A word like `take:3`, on the line complained of or one that led up to it.
    let squeezed = |from: usize| {
        let (start, line) = line_of(from);
        let line = line.split(" #").next().unwrap_or(line);
        let colon = line
            .match_indices(':')
            .map(|(colon, _)| colon)
            .find(|colon| line[colon + 1..].starts_with(|c: char| !c.is_whitespace()))?;
        let key =
            line[..colon].rsplit([' ', '{', '[', ',']).next().filter(|key| key.ends_with(char::is_alphanumeric))?;
        let problem = Problem::syntax(start + colon, "a space is missing after this colon");
        Some(problem.help(missing_space(&line[colon - key.len()..])?))
    };

    if let Some(tab) = indentation.find('\t').map(|tab| line_start + tab).or(text[at..].starts_with('\t').then_some(at))
    {
        Problem::syntax(tab, "YAML cannot be indented with tabs").help("use spaces")
    } else if let Some(marks) = line.find("??").filter(|_| context.contains("flow")) {
        Problem::syntax(line_start + marks, "YAML cannot read a bare `??` inside brackets or braces")
            .help("write XX for a hidden card")
    } else if context.contains("alias") {
        Problem::syntax(began, "`*` begins a YAML alias, so it cannot stand here")
            .help("a joker is JK and a hidden card is XX")
    } else if context.contains("quoted scalar") && said.contains("unexpected") {
        Problem::syntax(began, "this quote is never closed").help("close it with the same straight quote")
    } else if let Some(problem) = match said {
        _ if said.contains("expected ':'") => squeezed(began),
        _ if said.contains("unexpected ':'") => squeezed(at),
        _ if said.contains("mapping values") => {
            squeezed(at).or_else(|| squeezed(boundary(text, line_start.saturating_sub(1))))
        }
        _ => None,
    } {
        problem
    } else if let Some(quote) = line.find(CURLY_QUOTES) {
        Problem::syntax(line_start + quote, "curly quotes do not quote anything in YAML").help("use straight quotes")
    } else if said.contains("expected ':'") {
        Problem::syntax(began, "this line is not `key: value`").help("a remark begins with #")
    } else if said.contains("expected ',' or") {
        let closer = if said.contains(']') { ']' } else { '}' };
        let problem = Problem::syntax(
            if line_of(began).0 == line_start { at } else { began },
            format!("a comma or the closing `{closer}` is missing"),
        );
        problem.help("put a comma between entries, and close every bracket that is opened")
    } else if said.contains("mapping values") {
        Problem::syntax(at, "a colon cannot stand here")
            .help("check the indentation; put text with a colon in quotes, and a turn on one line in braces")
    } else if context.contains("block") {
        Problem::syntax(at, "this does not line up with the lines above it")
            .help("check the indentation, and any quotes or brackets before it")
    } else {
        Problem::syntax(at.min(text.trim_end().len()), format!("this is not valid YAML: {said}"))
    }
}

/// How many items were put before the document of a [`Syntax::YamlItem`](super::Syntax).
pub(super) fn items_before(source: &super::Source) -> usize {
    if source.origin.lead <= 1 { 0 } else { list_items(source.text).0.len().saturating_sub(1) }
}
