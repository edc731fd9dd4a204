//! Inserts, replaces and removes values in a text, following its existing layout. No comment is lost.

use super::Editor;
use crate::record::source::line_start;
use crate::record::steps::uncommented;
use crate::record::tree::Meaning;
use crate::record::{Node, Syntax, json_line};
use std::ops::Range;

/// A byte range of the text, and its replacement.
pub(super) type Splice = (Range<usize>, String);

/// An item of a list, or a key with its value. An item of a block list begins at its dash.
struct Child<'n> {
    bytes: Range<usize>,
    nodes: Vec<&'n Node<'n>>,
}

/// Applies the splices, or returns `None` if two of them overlap.
pub(super) fn spliced(text: &str, mut splices: Vec<Splice>) -> Option<String> {
    splices.sort_by_key(|(bytes, _)| (bytes.start, bytes.end));
    let (mut done, mut passed, has_returns) = (String::with_capacity(text.len()), 0, text.contains("\r\n"));
    for (bytes, new) in splices {
        done += text.get(passed..bytes.start)?;
        done += &if has_returns { new.replace("\r\n", "\n").replace('\n', "\r\n") } else { new };
        passed = bytes.end;
    }
    Some(done + &text[passed..])
}

impl Editor<'_> {
    /// The bytes of a value, without the line breaks that end a block of text.
    pub(super) fn bytes(&self, node: &Node) -> Range<usize> {
        let span = node.span.range();
        span.start..span.start + self.source.text[span].trim_end().len()
    }

    pub(super) fn typed(&self, node: &Node) -> &str {
        &self.source.text[self.bytes(node)]
    }

    /// A value on one line, in the source's syntax.
    pub(super) fn flow(&self, node: &Node) -> String {
        if matches!(self.source.syntax, Syntax::Json | Syntax::JsonOrYaml) { json_line(node) } else { node.to_flow() }
    }

    pub(super) fn is_flow(&self, node: &Node) -> bool {
        self.typed(node).ends_with([']', '}']) && self.typed(node).starts_with(['[', '{'])
    }

    /// The end of the last line with anything but white space before `at`, not counting its line break.
    pub(super) fn line_end(&self, at: usize) -> usize {
        let at = self.source.text[..at].trim_end().len();
        self.source.text[at..].find(['\r', '\n']).map_or(self.source.text.len(), |len| at + len)
    }

    /// What comes before `at` on its line.
    pub(super) fn lead(&self, at: usize) -> &str {
        self.source.text[line_start(self.source.text, at)..at].trim_start_matches('\u{feff}')
    }

    /// As many spaces as there are characters before `at` on its line.
    pub(super) fn margin(&self, at: usize) -> String {
        " ".repeat(self.lead(at).chars().count())
    }

    /// The rest of the line from `at`, if that is blank or only a comment.
    fn line_comment(&self, at: usize) -> Option<Range<usize>> {
        let rest = at..self.line_end(at).max(at);
        uncommented(&self.source.text[rest.clone()]).is_empty().then_some(rest)
    }

    /// The comments within `bytes`, which hold these nodes.
    fn comments(&self, bytes: Range<usize>, nodes: &[&Node]) -> Vec<&str> {
        let (mut passed, mut gaps) = (bytes.start, Vec::new());
        for node in nodes {
            node.walk(&mut |inner| {
                let span = inner.span.range();
                if inner.typed().is_some() && span.start >= passed {
                    gaps.push(std::mem::replace(&mut passed, span.end)..span.start);
                }
            });
        }
        gaps.push(passed.min(bytes.end)..bytes.end);
        let lines = gaps.into_iter().flat_map(|gap| self.source.text[gap].lines());
        lines.filter_map(|line| Some(line[line.find('#')?..].trim_end())).collect()
    }

    /// Writes a value in place of `old`, whose comments stay.
    pub(super) fn replace(&self, old: &Node, new: &str) -> Splice {
        let bytes = self.bytes(old);
        let comments = self.comments(bytes.clone(), &[old]).join("  ");
        let new = match comments.is_empty() {
            true => new.into(),
            false if self.line_comment(bytes.end).is_some() => format!("{new}  {comments}"),
            false => format!(" {comments}\n{}{new}", self.margin(bytes.start)),
        };
        (bytes, new)
    }

    /// Swaps two byte ranges. If both end their lines, their trailing comments move with them.
    pub(super) fn exchange(&self, one: Range<usize>, other: Range<usize>) -> [Splice; 2] {
        let (one, other) = match self.line_comment(one.end).zip(self.line_comment(other.end)) {
            Some((after_one, after_other)) => (one.start..after_one.end, other.start..after_other.end),
            None => (one, other),
        };
        [(one.clone(), self.source.text[other.clone()].into()), (other, self.source.text[one].into())]
    }

    fn child<'n>(&self, parent: &'n Node<'n>, index: usize) -> Child<'n> {
        if let Some(entry) = parent.entries().get(index) {
            let bytes = entry.key.span.range().start..self.bytes(&entry.value).end;
            return Child { bytes, nodes: vec![&entry.key, &entry.value] };
        }
        let item = &parent.items()[index];
        let mut bytes = self.bytes(item);
        if !self.is_flow(parent) {
            let column = self.margin(parent.span.range().start).len();
            let mut dashes = self.source.text[..bytes.start].rmatch_indices('-').map(|(at, _)| at);
            let is_own = |at: &usize| self.margin(*at).len() == column && !self.lead(*at).contains('#');
            bytes.start = dashes.find(is_own).unwrap_or(bytes.start);
        }
        Child { bytes, nodes: vec![item] }
    }

    pub(super) fn child_bytes(&self, parent: &Node, index: usize) -> Range<usize> {
        self.child(parent, index).bytes
    }

    /// Puts items or entries into a collection, before its child at `index` or else at its end.
    pub(super) fn insert(&self, parent: &Node, index: usize, new: &[String]) -> Splice {
        let (count, is_flow) = (children(parent), self.is_flow(parent));
        let Some(last) = count.checked_sub(1) else {
            let inside = parent.span.range().start + 1;
            return (inside..inside, new.join(", "));
        };
        let Range { start, end } = self.child_bytes(parent, index.min(last));
        let (lead, new_line) = (self.lead(start), format!("\n{}", self.margin(start)));
        let dash = if !is_flow && matches!(parent.meaning(), Meaning::List(_)) { "- " } else { "" };
        let gap = match (is_flow, lead.trim().is_empty()) {
            (true, true) => format!(",\n{lead}"),
            (true, false) => ", ".into(),
            (false, _) => new_line.clone(),
        };
        let new: Vec<String> = new.iter().map(|new| format!("{dash}{}", new.replace('\n', &new_line))).collect();
        let (new, line_end) = (new.join(&gap), self.line_end(end));
        match self.line_comment(end).map(|rest| &self.source.text[rest]) {
            _ if index < count => (start..start, new + &gap),
            _ if !is_flow => (line_end..line_end, gap + &new),
            // The comment stays with its own line.
            Some(comment) if comment.contains('#') && lead.trim().is_empty() => {
                (end..line_end, format!(",{comment}{}{new}", &gap[1..]))
            }
            _ => (end..end, gap + &new),
        }
    }

    /// Takes out the children of a collection at these indices, which ascend.
    pub(super) fn take_out(&self, parent: &Node, indices: &[usize]) -> Vec<Splice> {
        let last_kept = (0..children(parent)).rev().find(|index| indices.binary_search(index).is_err());
        let one = |index: &usize| {
            let Child { bytes: own, nodes } = self.child(parent, *index);
            let next = (Some(*index) < last_kept).then(|| self.child_bytes(parent, index + 1).start);
            let bytes = match (next, index.checked_sub(1)) {
                _ if !self.is_flow(parent) => own.clone(),
                // In brackets, a comma goes too.
                (Some(next), _) => own.start..next,
                (None, Some(before)) => self.child_bytes(parent, before).end..own.end,
                (None, None) => own.clone(),
            };
            let comments = self.comments(bytes.clone(), &nodes);
            let new_line = || format!("\n{}", self.margin(own.start));
            match next {
                _ if self.is_flow(parent) => {
                    let after_space = self.source.text[..bytes.start].ends_with(char::is_whitespace);
                    let space = if after_space { "" } else { "  " };
                    (bytes, comments.iter().map(|comment| format!("{space}{comment}{}", new_line())).collect())
                }
                _ if !comments.is_empty() => (own.clone(), comments.join(&new_line())),
                // The first key of an item shares its line with the dash.
                Some(next)
                    if !self.lead(own.start).trim().is_empty() && !self.source.text[own.end..next].contains('#') =>
                {
                    (own.start..next, String::new())
                }
                _ => self.remove_lines(own),
            }
        };
        indices.iter().map(one).collect()
    }

    /// Takes out these bytes, and their lines too unless something else is on them.
    pub(super) fn remove_lines(&self, bytes: Range<usize>) -> Splice {
        let (text, end) = (self.source.text, self.source.text[..bytes.end].trim_end().len().max(bytes.start));
        let rest = &text[end..self.line_end(end).max(end)];
        if rest.trim().is_empty() && self.lead(bytes.start).trim().is_empty() {
            let next_line = text[end..].find('\n').map_or(text.len(), |len| end + len + 1);
            (line_start(text, bytes.start)..next_line, String::new())
        } else {
            (bytes.start..end + rest.len() - rest.trim_start().len(), String::new())
        }
    }

    /// Replaces a scalar's text. A `|` block stays a block.
    pub(super) fn retype(&self, scalar: &Node, new: &str) -> Splice {
        let (bytes, old) = (self.bytes(scalar), scalar.typed().unwrap_or_default());
        let header = self.source.text[..bytes.start].trim_end().rsplit('\n').next().map_or("", uncommented);
        let is_header = |word: &str| word.trim_end_matches(|sign: char| "+-123456789".contains(sign)) == "|";
        if !header.rsplit(' ').next().is_some_and(is_header) && !self.typed(scalar).starts_with('|') {
            return (bytes, self.flow(&Node::text(new)));
        }
        let indentation = |line: &str, marks: &[char]| line.len() - line.trim_start_matches(marks).len();
        let (end, lines) = (self.line_end(bytes.end), old.trim().lines().count());
        // Its first line, or the line of the `|` if it has none.
        let text = self.source.text;
        let first = (1..lines).fold(line_start(text, end), |start, _| line_start(text, start.saturating_sub(1)));
        let (start, margin) = match old.lines().find(|line| !line.trim().is_empty()) {
            Some(own) => {
                let margin = indentation(&text[first..], &[' ']).saturating_sub(indentation(own, &[' ']));
                (self.line_end(first), margin)
            }
            None => (end, indentation(&text[first..], &[' ', '-']) + 2),
        };
        let line = |line: &str| if line.is_empty() { "\n".into() } else { format!("\n{:margin$}{line}", "") };
        (start..end, new.trim_end().lines().map(line).collect())
    }
}

fn children(parent: &Node) -> usize {
    if let Meaning::List(items) = parent.meaning() { items.len() } else { parent.entries().len() }
}
