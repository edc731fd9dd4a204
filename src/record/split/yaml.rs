//! Finds where YAML documents end, and cuts a list of documents into its items.

use super::{Feed, Stop, is_directive, is_fence, is_marker};
use crate::record::{Origin, Piece, Problem, Syntax, limits, tree};
use std::collections::{BTreeSet, HashMap};

/// One document, or a list of them, starting at its indentation.
pub(super) fn document(feed: &mut Feed, fenced: bool) -> Result<(), Stop> {
    let ends = move |line: &[u8]| is_marker(line) || is_directive(line) || (fenced && is_fence(line));
    let (indent, first) = feed.peek_past_space(0)?;
    if begins_item(feed.line(indent + 2)?, indent) {
        return block_list(feed, indent, ends);
    }
    if pass_until(feed, 5, ends)? {
        if first == Some(b'[') { flow_list(feed) } else { feed.emit(Syntax::Yaml) }?;
    }
    Ok(())
}

fn begins_item(line: &[u8], indent: usize) -> bool {
    line.get(indent) == Some(&b'-')
        && line[..indent].iter().all(|byte| *byte == b' ')
        && line.get(indent + 1).is_none_or(u8::is_ascii_whitespace)
}

/// Passes lines up to one whose first `look` bytes end the document. Says whether the document is all there:
/// YAML that a failed read cut short would still parse.
fn pass_until(feed: &mut Feed, look: usize, ends: impl Fn(&[u8]) -> bool) -> Result<bool, Stop> {
    while feed.pass_line()? {
        let line = feed.line(look + 3)?;
        if ends(line.strip_prefix(b"\xef\xbb\xbf").unwrap_or(line)) {
            return Ok(true);
        }
    }
    if feed.failure.is_some() {
        feed.discard();
    }
    Ok(feed.failure.is_none())
}

fn block_list(feed: &mut Feed, indent: usize, ends: impl Fn(&[u8]) -> bool) -> Result<(), Stop> {
    let mut anchors = Anchors::default();
    while begins_item(feed.line(indent + 2)?, indent)
        && pass_until(feed, indent + 5, |line| ends(line) || begins_item(line, indent))?
    {
        let lead = feed.passed().map(|item| anchors.needed_by(item, b"")).unwrap_or_default();
        match feed.passed().filter(|_| !lead.is_empty()) {
            None => feed.emit(Syntax::YamlItem)?,
            Some(item) => {
                emit_item(feed, &[&lead, item].concat(), Origin { lead: lead.len(), ..feed.origin() })?;
                feed.discard();
            }
        }
    }
    Ok(())
}

fn flow_list(feed: &mut Feed) -> Result<(), Stop> {
    let Some(text) = feed.passed().and_then(|bytes| String::from_utf8(bytes.to_vec()).ok()) else {
        return feed.emit(Syntax::Yaml);
    };
    let (items, problem) = tree::list_items(&text);
    let (mut anchors, mut origin, mut reached) = (Anchors::default(), feed.origin(), 0);
    for span in items {
        origin = origin.after(&text.as_bytes()[reached..span.start]);
        reached = span.start;
        let item = &text.as_bytes()[span];
        let lead = [b"[", &anchors.needed_by(item, b",")[..]].concat();
        emit_item(feed, &[&lead, item, b"\n]"].concat(), Origin { lead: lead.len(), ..origin })?;
    }
    if let Some(problem) = problem {
        feed.emit_piece(Piece { bytes: text.as_bytes(), origin: feed.origin(), ..Piece::refused(problem) })?;
    }
    feed.discard();
    Ok(())
}

fn emit_item(feed: &mut Feed, bytes: &[u8], origin: Origin) -> Result<(), Stop> {
    if bytes.len() > limits::BYTES {
        return feed.emit_piece(Piece { origin: Origin { lead: 0, ..origin }, ..Piece::refused(Problem::too_large()) });
    }
    feed.emit_piece(Piece { bytes, syntax: Syntax::YamlItem, origin, problem: None })
}

/// The items of a list that define anchors, kept so that later items can be read with them.
/// Names are found by a plain search: an item kept for no reason does no harm.
#[derive(Default)]
struct Anchors {
    /// Each item, with the earlier ones it uses.
    items: Vec<(Vec<u8>, Vec<usize>)>,
    by_name: HashMap<Vec<u8>, usize>,
    bytes: usize,
}

impl Anchors {
    /// The earlier items that `item` refers to, each followed by `separator`.
    fn needed_by(&mut self, item: &[u8], separator: &[u8]) -> Vec<u8> {
        let own: BTreeSet<&[u8]> = names_after(b'&', item).collect();
        let uses: BTreeSet<usize> =
            names_after(b'*', item).filter_map(|name| self.by_name.get(name).copied()).collect();
        let (mut needed, mut waiting) = (BTreeSet::new(), Vec::from_iter(uses.iter().copied()));
        while let Some(earlier) = waiting.pop() {
            if needed.insert(earlier) {
                waiting.extend(&self.items[earlier].1);
            }
        }
        let lead =
            needed.into_iter().flat_map(|earlier| [&self.items[earlier].0[..], separator]).collect::<Vec<_>>().concat();
        if !own.is_empty() {
            if self.bytes + item.len() <= limits::BYTES {
                self.bytes += item.len();
                self.by_name.extend(own.into_iter().map(|name| (name.to_vec(), self.items.len())));
                self.items.push((item.to_vec(), uses.into_iter().collect()));
            } else {
                // Better an unknown anchor than an older value of the same name.
                self.by_name.retain(|name, _| !own.contains(&name[..]));
            }
        }
        lead
    }
}

/// The names that follow `&` or `*` where a value may begin.
fn names_after(sign: u8, text: &[u8]) -> impl Iterator<Item = &[u8]> {
    memchr::memchr_iter(sign, text).filter_map(|at| {
        let in_name = |byte: &&u8| byte.is_ascii_alphanumeric() || matches!(byte, b'-' | b'_' | 0x80..);
        let len = text[at + 1..].iter().take_while(in_name).count();
        (len > 0 && (at == 0 || !text[at - 1].is_ascii_alphanumeric())).then(|| &text[at + 1..][..len])
    })
}
