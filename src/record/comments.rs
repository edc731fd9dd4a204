//! Carries a YAML document's `#` comments, which the tree does not hold, over to a rewritten copy of it.

use super::source::line_start;
use super::tree::Value;
use super::{Node, Source};
use crate::rules::spells;
use std::borrow::Cow;
use std::collections::BTreeMap;
use std::ops::Range;

struct Comment<'t> {
    text: Cow<'t, str>,
    /// The byte offset of its line. The comment belongs to the first value that begins there or later.
    about: usize,
    is_trailing: bool,
}

pub struct Comments<'t> {
    tree: &'t Node<'t>,
    found: Vec<Comment<'t>>,
}

/// A key with its value, or an item of a list.
fn children<'n>(node: &'n Node<'n>) -> Vec<(Option<&'n Node<'n>>, &'n Node<'n>)> {
    match &node.value {
        Value::Map(entries) => entries.iter().map(|entry| (Some(&entry.key), &entry.value)).collect(),
        Value::List(items) => items.iter().map(|item| (None, item)).collect(),
        _ => Vec::new(),
    }
}

fn is_empty(node: &Node) -> bool {
    node.is_nothing() || node.typed().map_or_else(|| children(node).is_empty(), str::is_empty)
}

impl<'t> Comments<'t> {
    pub fn of(source: &Source<'t>, tree: &'t Node<'t>) -> Comments<'t> {
        let mut scalars: Vec<Range<usize>> = Vec::new();
        tree.walk(&mut |node| scalars.extend(node.typed().map(|_| node.span.range())));
        scalars.sort_by_key(|span| span.start);
        let in_scalar = |at: usize| {
            scalars[..scalars.partition_point(|span| span.start <= at)].last().is_some_and(|span| span.contains(&at))
        };
        let (mut found, mut start) = (Vec::new(), source.origin.lead);
        for line in source.text[start..].split_inclusive('\n') {
            let follows_space = |at: &usize| *at == 0 || line[..*at].ends_with([' ', '\t']);
            if let Some(at) =
                line.match_indices('#').map(|(at, _)| at).filter(follows_space).find(|at| !in_scalar(start + at))
            {
                let is_trailing = !line[..at].trim_matches([' ', '\t', '-']).is_empty();
                found.push(Comment { text: line[at..].trim_end().into(), about: start, is_trailing });
            }
            start += line.len();
        }
        Comments { tree, found }
    }

    /// Returns the YAML `written` with each comment put above or after the line of the value that it belongs to.
    pub fn put_into(mut self, written: &str) -> String {
        let Some(new) = Node::of_yaml(written).filter(|_| !self.found.is_empty()) else { return written.into() };
        let mut places = Vec::new();
        follow(self.tree, &new, &mut self.found, 0, &mut places);
        let mut by_line: BTreeMap<usize, Vec<&Comment>> = BTreeMap::new();
        for (comment, place) in self.found.iter().zip(places.into_iter().chain(std::iter::repeat(written.len()))) {
            by_line.entry(line_start(written, place)).or_default().push(comment);
        }
        let (mut out, mut start) = (String::new(), 0);
        for line in written.split('\n') {
            let own = by_line.remove(&start).into_iter().flatten();
            let (trailing, above): (Vec<_>, Vec<_>) = own.partition(|comment| comment.is_trailing && !line.is_empty());
            let indent = &line[..line.len() - line.trim_start().len()];
            out.extend(above.iter().map(|comment| format!("{indent}{}\n", comment.text)));
            out += line;
            out.extend(trailing.iter().map(|comment| format!("  {}", comment.text)));
            out += if line.is_empty() { "" } else { "\n" };
            start += line.len() + 1;
        }
        out
    }
}

/// Walks the `old` and `new` trees together, and pushes an offset in the new text for each comment that comes before
/// the end of `old`. A comment whose value is not in `new` gets the offset `nearest`.
fn follow(old: &Node, new: &Node, comments: &mut [Comment], nearest: usize, places: &mut Vec<usize>) {
    let (mut nearest, counterparts) = (nearest, children(new));
    for (index, (key, value)) in children(old).into_iter().enumerate() {
        let twin = match key.and_then(Node::typed) {
            // Try the same index first: a user's own mapping keeps its order, and may be large.
            Some(key) => (counterparts.get(index).into_iter().chain(&counterparts))
                .find(|(own, _)| own.and_then(Node::typed).is_some_and(|own| spells(key, own))),
            None => counterparts.get(index).filter(|(own, _)| own.is_none()),
        };
        nearest = twin.map_or(nearest, |(key, value)| key.unwrap_or(value).span.range().start);
        let begins = key.unwrap_or(value).span.range().start;
        if let Some(key) = key.and_then(Node::typed).filter(|_| twin.is_none() && is_empty(value)) {
            // Canonical form drops this key. Name it in its comment, which would otherwise seem to be about another.
            let waiting = comments[places.len()..].iter_mut().take_while(|comment| comment.about <= begins);
            for comment in waiting.filter(|comment| comment.is_trailing) {
                (comment.text, comment.is_trailing) = (format!("# {key}:  {}", comment.text).into(), false);
            }
            continue;
        }
        while comments.get(places.len()).is_some_and(|comment| comment.about <= begins) {
            places.push(nearest);
        }
        follow(value, twin.map_or(&Value::Null.into(), |(_, value)| value), comments, nearest, places);
    }
}
