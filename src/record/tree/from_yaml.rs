//! YAML, from the events of granit-parser, with aliases and merge keys expanded within the limits.

use super::build::{Broken, Builder, Collection};
use super::{MapEntry, Node, Span, Value, yaml_errors};
use crate::record::{Problem, json_line, limits};
use crate::rules::Code;
use granit_parser::{ErrorKind, Event, Options, ParseResult, Parser, ScalarStyle, StructureStyle, Tag};
use std::borrow::Cow;
use std::collections::{BTreeMap, HashSet};
use std::ops::Range;

/// With `lead`, the text is a list and the document is its last item. Those before `lead` are there for their anchors.
pub(super) fn parse(text: &str, lead: Option<usize>) -> Result<Node<'_>, Box<Broken<'_>>> {
    let mut yaml = Yaml { text, tree: Builder::new(lead.iter().len()), ..Yaml::default() };
    let document = |node| if let Some(lead) = lead { last_item(node, lead) } else { node };
    match events(text, |event, span| yaml.take(event, span)) {
        Ok(()) => Ok(document(yaml.tree.finish())),
        Err(problem) => {
            let mut broken = yaml.tree.broken(problem);
            broken.so_far = document(broken.so_far);
            Err(broken)
        }
    }
}

/// The values that have an anchor, as JSON. An alias may repeat them, even in a later document of the same list.
pub fn shared_values(text: &str) -> Vec<String> {
    let mut yaml = Yaml { text, tree: Builder::new(1), ..Yaml::default() };
    if text.contains('&') {
        let _ = events(text, |event, span| yaml.take(event, span));
    }
    yaml.anchored.values().map(json_line).collect()
}

fn last_item(list: Node, lead: usize) -> Node {
    let last = if let Value::List(mut items) = list.value { items.pop() } else { None };
    last.filter(|item| item.span.range().start >= lead).unwrap_or(Value::Null.into())
}

/// Gives `each` the events of the one document of `text`.
pub(super) fn events<'t>(
    text: &'t str,
    mut each: impl FnMut(Event<'t>, Range<usize>) -> Result<(), Problem>,
) -> Result<(), Problem> {
    yaml_errors::check_characters(text)?;
    let mut documents = 0;
    let mut take = |parsed: ParseResult<'t>| {
        let (event, span) = parsed.map_err(|error| yaml_errors::explain(text, &error))?;
        let tag_start = span.tag_start().and_then(|marker| marker.byte_offset());
        let span = span.byte_range().unwrap_or_default();
        let span = tag_start.map_or(span.start, |tag| tag.min(span.start))..span.end;
        documents += usize::from(matches!(event, Event::DocumentStart { .. }));
        if documents > 1 { Err(yaml_errors::more_text(span.start)) } else { each(event, span) }
    };
    match without_tight_comments(text) {
        Cow::Borrowed(text) => parser(text).try_for_each(take),
        Cow::Owned(text) => {
            parser(&text).try_for_each(|parsed| take(parsed.map(|(event, span)| (event.into_owned(), span))))
        }
    }
}

pub(super) fn options() -> Options {
    // The last two are how other YAML readers take these, and so how records have been saved.
    granit_parser::options! {
        flow_nesting_limit: 2 * limits::NESTING,
        block_scalar_eof_without_line_feed: true,
        bom_inside_document_as_content: true,
    }
}

fn parser(text: &str) -> impl Iterator<Item = ParseResult<'_>> {
    Parser::new_from_str_with_options(text, options())
}

/// Version 1 of the format lets a comment touch a bracket or a quote, as in `}# late`, and YAML 1.2 does not. Only the
/// parser can tell such a comment from text, so blank each one that it rejects and retry, a bounded number of times.
pub(super) fn without_tight_comments(text: &str) -> Cow<'_, str> {
    let mut mended = Cow::Borrowed(text);
    let suspects =
        text.match_indices('#').filter(|(at, _)| text[..*at].ends_with(['[', ']', '{', '}', ',', '"', '\'', '|', '>']));
    for _ in suspects.take(4 * limits::BYTES / text.len().max(1)) {
        let error = parser(&mended)
            .find_map(Result::err)
            .filter(|error| matches!(error.kind(), ErrorKind::CommentNotSeparated));
        let Some(start) = error.and_then(|error| error.marker().byte_offset()) else { break };
        let len = text[start..].find(['\n', '\r']).unwrap_or(text.len() - start);
        mended.to_mut().replace_range(start..start + len, &" ".repeat(len));
    }
    mended
}

/// A node's size with its aliases expanded.
#[derive(Clone, Copy, Default)]
struct Size {
    nodes: usize,
    bytes: usize,
}

impl Size {
    fn of(node: &Node) -> Size {
        let mut size = Size::default();
        node.walk(&mut |node| size = size.plus(Size { nodes: 1, bytes: node.typed().map_or(0, str::len) }));
        size
    }

    fn plus(self, more: Size) -> Size {
        Size { nodes: self.nodes + more.nodes, bytes: self.bytes + more.bytes }
    }

    /// Adds `more`, or fails if that exceeds the limits.
    fn grow(&mut self, more: Size, at: usize) -> Result<(), Problem> {
        *self = self.plus(more);
        if self.nodes <= limits::YAML_NODES && self.bytes <= limits::BYTES {
            return Ok(());
        }
        let (nodes, megabytes) = (limits::YAML_NODES, limits::BYTES >> 20);
        let message =
            format!("this document comes to more than {nodes} values or {megabytes} MB, with any aliases expanded");
        Err(Problem::new(Code::Limit, message).at_byte(at))
    }
}

/// What a collection began with.
struct CollectionStart<'t> {
    anchor: usize,
    tag: Option<Cow<'t, Tag>>,
    style: StructureStyle,
}

#[derive(Default)]
struct Yaml<'t> {
    text: &'t str,
    tree: Builder<'t>,
    openings: Vec<CollectionStart<'t>>,
    anchored: BTreeMap<usize, Node<'t>>,
    size: Size,
    /// The total size of the copies in `anchored`.
    size_anchored: Size,
}

impl<'t> Yaml<'t> {
    fn take(&mut self, event: Event<'t>, span: Range<usize>) -> Result<(), Problem> {
        match event {
            Event::Scalar { value, style, anchor_id, tag, .. } => {
                self.size.grow(Size { nodes: 1, bytes: value.len() }, span.start)?;
                let placed = |value| Node { value, span: Span::new(span.start, span.end) };
                let node = match style {
                    ScalarStyle::Plain { implicit: true, .. } if tag.is_none() => self.empty(span),
                    ScalarStyle::Plain { implicit: true, .. } => placed(Value::Null),
                    ScalarStyle::Plain { .. } => placed(Value::Bare(value)),
                    _ => placed(Value::Text(value)),
                };
                self.put(node, anchor_id, tag)
            }
            Event::SequenceStart { style, anchor_id, tag, .. } => {
                // For a list that is not indented under its key, the parser gives the place after the first dash.
                let before = self.text[..span.start].trim_end();
                let is_after_dash = style == StructureStyle::Block && before.ends_with('-') && !self.tree.is_in_list();
                let start = if is_after_dash { before.len() - 1 } else { span.start };
                self.open(Collection::List, CollectionStart { anchor: anchor_id, tag, style }, start)
            }
            Event::MappingStart { style, anchor_id, tag, .. } => {
                self.open(Collection::Map, CollectionStart { anchor: anchor_id, tag, style }, span.start)
            }
            Event::SequenceEnd { .. } | Event::MappingEnd { .. } => self.close(span),
            Event::Alias { anchor_id, .. } => self.expand(anchor_id, span),
            _ => Ok(()),
        }
    }

    /// A value left empty. That of a key is placed straight after the colon.
    fn empty(&self, span: Range<usize>) -> Node<'t> {
        let key_end = self.tree.last().map(|key| key.span.range().end);
        let colon = key_end
            .and_then(|end| Some(self.text.len() - self.text[end..].trim_start_matches(' ').strip_prefix(':')?.len()));
        let at = colon.unwrap_or(span.start);
        Node { value: Value::Null, span: Span::new(at, at) }
    }

    fn open(&mut self, collection: Collection, opening: CollectionStart<'t>, start: usize) -> Result<(), Problem> {
        if !self.tree.has_room_for(1) {
            return Err(self.tree.too_deep(start));
        }
        self.tree.open(collection, start);
        self.openings.push(opening);
        self.size.grow(Size { nodes: 1, bytes: 0 }, start)
    }

    fn close(&mut self, span: Range<usize>) -> Result<(), Problem> {
        let Some(CollectionStart { anchor, tag, style }) = self.openings.pop() else { return Ok(()) };
        let after_last = self.tree.last().map_or(0, |last| last.span.range().end);
        let mut node =
            self.tree.close(if style == StructureStyle::Block { after_last } else { span.end.max(after_last) });
        if let Value::Map(entries) = &mut node.value {
            merge(entries);
        }
        self.put(node, anchor, tag)
    }

    fn put(&mut self, node: Node<'t>, anchor: usize, tag: Option<Cow<Tag>>) -> Result<(), Problem> {
        let node = if let Some(tag) = tag { tagged(node, &tag) } else { node };
        if anchor != 0 {
            self.size_anchored.grow(Size::of(&node), node.span.range().start)?;
            self.anchored.insert(anchor, node.clone());
        }
        self.tree.put(node);
        Ok(())
    }

    fn expand(&mut self, anchor: usize, span: Range<usize>) -> Result<(), Problem> {
        let Some(original) = self.anchored.get(&anchor) else {
            let message = "this alias stands inside its own anchor, so it never ends";
            return Err(Problem::new(Code::Limit, message).at_byte(span.start));
        };
        self.size.grow(Size::of(original), span.start)?;
        let mut copy = original.clone();
        move_to(&mut copy, Span::new(span.start, span.end));
        if !self.tree.has_room_for(copy.depth()) {
            return Err(self.tree.too_deep(span.start));
        }
        self.tree.put(copy);
        Ok(())
    }
}

/// Gives every node of a copy the span of its alias.
fn move_to(node: &mut Node, span: Span) {
    node.span = span;
    match &mut node.value {
        Value::List(items) => items.iter_mut().for_each(|item| move_to(item, span)),
        Value::Map(entries) => {
            entries.iter_mut().flat_map(|entry| [&mut entry.key, &mut entry.value]).for_each(|node| move_to(node, span))
        }
        Value::Tagged(tagged) => move_to(&mut tagged.1, span),
        _ => {}
    }
}

/// `!!str` makes text. Any other tag is kept, for `fmt` to write again.
fn tagged<'t>(node: Node<'t>, tag: &Tag) -> Node<'t> {
    let (span, core) = (node.span, tag.suffix_in_namespace("tag:yaml.org,2002:"));
    let value = match (core.as_deref(), node.value) {
        (Some("str"), Value::Bare(text) | Value::Text(text)) => Value::Text(text),
        (Some("str"), Value::Null) => Value::Text("".into()),
        (Some("int" | "float" | "bool" | "null"), Value::Bare(text) | Value::Text(text)) => {
            Value::Tagged(Box::new((tag.original(), Node { value: Value::Bare(text), span })))
        }
        (_, value) => Value::Tagged(Box::new((tag.original(), Node { value, span }))),
    };
    Node { value, span }
}

/// Replaces each `<<` by the entries of its mapping or mappings. A key that is there already wins.
fn merge(entries: &mut Vec<MapEntry>) {
    let is_merge = |entry: &MapEntry| {
        matches!(&entry.key.value, Value::Bare(key) if key == "<<")
            && entry.value.items().iter().all(|item| matches!(item.value, Value::Map(_)))
    };
    let merges: Vec<MapEntry> = entries.extract_if(.., |entry| is_merge(entry)).collect();
    if merges.is_empty() {
        return;
    }
    let mut keys: HashSet<String> = entries.iter().map(|entry| entry.key.as_key().into_owned()).collect();
    let offered = merges.iter().flat_map(|merge| merge.value.items()).flat_map(Node::entries);
    entries.extend(offered.filter(|entry| keys.insert(entry.key.as_key().into_owned())).cloned());
}
