//! What the parser can tell of a YAML text without building its tree: items, anchors and size.

use super::from_yaml::{events, options, without_tight_comments};
use crate::record::{Problem, limits};
use granit_parser::{Event, Scanner, StrInput, TokenType};
use std::collections::{HashMap, HashSet};
use std::ops::Range;

/// The names of the anchors that a text defines, and of the aliases in it that refer to something before it.
pub fn anchors_and_aliases(text: &str) -> (HashSet<String>, Vec<String>) {
    let (text, mut anchors, mut aliases) = (without_tight_comments(text), HashSet::new(), Vec::new());
    for token in Scanner::with_options(StrInput::new(&text), options()) {
        match token.map(|token| token.into_parts().1) {
            Ok(TokenType::Anchor { name, .. }) => _ = anchors.insert(name.into_owned()),
            Ok(TokenType::Alias { name, .. }) if !anchors.contains(&*name) => aliases.push(name.into_owned()),
            Ok(_) => {}
            // The parser cannot say what a broken text defines. Any `&` may be an anchor, so that a later alias is
            // an error, and never an older value of the same name.
            Err(_) => {
                let after = |sign| text.split(sign).skip(1).filter_map(|rest: &str| rest.split(ends_name).next());
                anchors.extend(after('&').map(String::from));
                aliases.extend(after('*').map(String::from));
            }
        }
    }
    (anchors, aliases)
}

fn ends_name(letter: char) -> bool {
    letter.is_ascii_whitespace() || ",[]{}".contains(letter)
}

/// About how many bytes a text comes to with its aliases expanded, up to the limit on a document's size.
pub fn expanded_size(text: &str) -> usize {
    const OF_A_VALUE: usize = limits::BYTES / limits::YAML_NODES;
    let (mut size, mut open, mut anchored) = (0, Vec::new(), HashMap::new());
    let _ = events(text, |event, _| {
        let before = size;
        match event {
            Event::Scalar { value, anchor_id, .. } => {
                size += OF_A_VALUE + value.len();
                anchored.insert(anchor_id, size - before);
            }
            Event::SequenceStart { anchor_id, .. } | Event::MappingStart { anchor_id, .. } => {
                size += OF_A_VALUE;
                open.push((anchor_id, before));
            }
            Event::SequenceEnd { .. } | Event::MappingEnd { .. } => {
                anchored.extend(open.pop().map(|(anchor, start)| (anchor, size - start)))
            }
            Event::Alias { anchor_id, .. } => size += anchored.get(&anchor_id).unwrap_or(&0),
            _ => {}
        }
        if size > limits::BYTES { Err(Problem::too_large()) } else { Ok(()) }
    });
    size.min(limits::BYTES)
}

/// The items of a list in brackets, and what is wrong if they could not all be found.
pub fn list_items(text: &str) -> (Vec<Range<usize>>, Option<Problem>) {
    const MOST: usize = limits::YAML_NODES / 10;
    let (mut items, mut depth, mut passed) = (Vec::new(), 0, 0);
    // After `---` the list cannot be a key, so the parser emits each item without waiting for the list to end.
    const MARKER: &str = "--- ";
    let outcome = events(&[MARKER, text].concat(), |event, span| {
        let span = span.start.saturating_sub(MARKER.len())..span.end.saturating_sub(MARKER.len());
        match event {
            Event::SequenceStart { .. } | Event::MappingStart { .. } => {
                depth += 1;
                if depth == 1 {
                    passed = span.start + 1;
                }
                return Ok(());
            }
            Event::SequenceEnd { .. } | Event::MappingEnd { .. } => depth -= 1,
            Event::Scalar { .. } | Event::Alias { .. } => {}
            _ => return Ok(()),
        }
        if depth == 1 {
            // An item's anchor comes before its first event, so it begins where the gap after the last one ends.
            let start = past_gap(text, passed);
            passed = span.end.max(start);
            items.push(start..passed);
        }
        if items.len() > MOST {
            items.clear();
            return Err(Problem::too_many("documents", MOST).at_byte(MARKER.len()));
        }
        Ok(())
    });
    let in_text = |problem: Problem| {
        let at = problem.place.as_ref().map_or(0, |place| place.start.saturating_sub(MARKER.len()));
        problem.at_byte(at)
    };
    (items, outcome.err().map(in_text))
}

/// The first byte from `at` on that is no white space, comma or comment.
fn past_gap(text: &str, at: usize) -> usize {
    let mut rest = text.get(at..).unwrap_or_default();
    loop {
        rest = rest.trim_start_matches([' ', '\t', '\r', '\n', ',']);
        if !rest.starts_with('#') {
            return text.len() - rest.len();
        }
        rest = rest.split_once('\n').map_or("", |(_, next)| next);
    }
}
