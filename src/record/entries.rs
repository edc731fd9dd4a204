//! Changing some entries of a mapping in a record's text, with the others as typed.

use super::tree::Entry;
use super::{Node, Source, Value, json_line};
use std::ops::Range;

/// The text of `source` with the mapping `typed` changed as its canonical form changes from `before` to `after`.
/// `None` if it is no mapping, or a comment would be lost.
pub fn set_entries(source: &Source, typed: &Node, before: &Node, after: &Node) -> Option<String> {
    let (text, entries) = (source.text, typed.entries());
    let first = entries.first()?.key.span.range();
    let is_json = text[first.clone()].starts_with('"');
    let between = match entries.get(1) {
        _ if !text[typed.span.range()].starts_with('{') => {
            let line_start = text[..first.start].rfind('\n').map_or(0, |at| at + 1);
            let indent = " ".repeat(text[line_start..first.start].chars().count());
            format!("{}{indent}", if text.contains("\r\n") { "\r\n" } else { "\n" })
        }
        Some(second) if text[..second.key.span.range().start].ends_with(',') => ",".into(),
        _ => ", ".into(),
    };
    let written = |node: &Node| if is_json { json_line(node) } else { in_flow(node) };
    let place = |key: &str| entries.iter().position(|entry| typed.under(key).is_some_and(|value| std::ptr::eq(value, &entry.value)));

    let mut changes: Vec<(Range<usize>, String)> = Vec::new();
    for (at, Entry { key, value }) in after.entries().iter().enumerate() {
        let name = key.typed()?;
        match place(name) {
            _ if before.under(name) == Some(value) => {}
            Some(typed) => changes.push((entries[typed].value.span.range(), written(value))),
            None => {
                let entry = format!("{}:{}{}", written(key), if between == "," { "" } else { " " }, written(value));
                let kept = |later: &Entry| place(later.key.typed()?);
                changes.push(match after.entries()[at..].iter().find_map(kept) {
                    Some(next) => (start_of(&entries[next])..start_of(&entries[next]), entry + &between),
                    None => (end_of(entries.last()?)..end_of(entries.last()?), between.clone() + &entry),
                });
            }
        }
    }
    for gone in before.entries().iter().filter_map(|entry| entry.key.typed()).filter(|key| after.under(key).is_none()) {
        let at = place(gone)?;
        let span = match entries.get(at + 1) {
            Some(next) => start_of(&entries[at])..start_of(next),
            None => end_of(&entries[at.checked_sub(1)?])..end_of(&entries[at]),
        };
        changes.push((span, String::new()));
    }
    changes.sort_by_key(|(span, _)| (span.start, span.end));
    let (mut out, mut copied) = (String::new(), 0);
    for (span, new) in changes {
        if text.get(span.clone())?.contains('#') {
            return None;
        }
        out = out + text.get(copied..span.start)? + &new;
        copied = span.end;
    }
    Some(out + &text[copied..])
}

fn start_of(entry: &Entry) -> usize {
    entry.key.span.range().start
}

fn end_of(entry: &Entry) -> usize {
    entry.value.span.range().end
}

/// YAML on one line.
fn in_flow(node: &Node) -> String {
    let parted = |items: Vec<String>| items.join(", ");
    match &node.value {
        Value::List(items) => format!("[{}]", parted(items.iter().map(in_flow).collect())),
        Value::Map(entries) => {
            let entry = |entry: &Entry| format!("{}: {}", in_flow(&entry.key), in_flow(&entry.value));
            format!("{{{}}}", parted(entries.iter().map(entry).collect()))
        }
        _ => node.to_yaml().trim_end().to_owned(),
    }
}
