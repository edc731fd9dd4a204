//! Finds where YAML documents end, and cuts a list of documents into its items.

use super::anchors::Anchors;
use super::{Feed, Stop, is_directive, is_fence, is_marker};
use crate::record::{Piece, Syntax, limits, tree};

/// One document, or a list of them, starting at its indentation.
pub(super) fn document(feed: &mut Feed, fenced: bool) -> Result<(), Stop> {
    let ends = move |line: &[u8]| is_marker(line) || is_directive(line) || (fenced && is_fence(line));
    let (indent, first) = feed.peek_past_space(0)?;
    if begins_item(feed.line(indent + 2)?, indent) {
        return block_list(feed, indent, ends);
    }
    if let Some(b'&' | b'!') = first
        && let Some(len) = properties_of_list(feed, indent)?
    {
        feed.advance(len);
        feed.discard();
        return Ok(());
    }
    if pass_until(feed, 5, ends)? {
        if first == Some(b'[') { flow_list(feed) } else { feed.emit(Syntax::Yaml) }?;
    }
    Ok(())
}

/// If a list of documents has an anchor or a tag at `at`, where those end. They do not affect its items.
fn properties_of_list(feed: &mut Feed, mut at: usize) -> Result<Option<usize>, Stop> {
    let mut end = at;
    while let (start, Some(first)) = feed.peek_past_space(at)? {
        let goes_on = match first {
            b'&' | b'!' => |byte: u8| !byte.is_ascii_whitespace(),
            b'#' => |byte: u8| byte != b'\n',
            b'-' => return Ok(feed.peek(start + 1)?.is_some_and(|next| next.is_ascii_whitespace()).then_some(end)),
            _ => return Ok((first == b'[').then_some(end)),
        };
        at = start;
        while at < limits::BYTES && feed.peek(at)?.is_some_and(goes_on) {
            at += 1;
        }
        if at >= limits::BYTES {
            break;
        }
        end = if first == b'#' { end } else { at };
    }
    Ok(None)
}

fn begins_item(line: &[u8], indent: usize) -> bool {
    line.get(indent) == Some(&b'-')
        && line[..indent].iter().all(|byte| *byte == b' ')
        && line.get(indent + 1).is_none_or(u8::is_ascii_whitespace)
}

/// Passes lines until `ends` accepts the first `look` bytes of one. Returns whether the document is complete, since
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
    let mut anchors = Anchors::new(false);
    while begins_item(feed.line(indent + 2)?, indent)
        && pass_until(feed, indent + 5, |line| ends(line) || begins_item(line, indent))?
    {
        anchors.emit_passed(feed, Syntax::YamlItem)?;
    }
    Ok(())
}

fn flow_list(feed: &mut Feed) -> Result<(), Stop> {
    let Some(text) = feed.passed().and_then(|bytes| String::from_utf8(bytes.to_vec()).ok()) else {
        return feed.emit(Syntax::Yaml);
    };
    let (items, problem) = tree::list_items(&text);
    let (mut anchors, mut origin, mut reached) = (Anchors::new(true), feed.origin(), 0);
    for span in items {
        origin = origin.after(&text.as_bytes()[reached..span.start]);
        reached = span.start;
        let item = &text.as_bytes()[span];
        let lead = anchors.needed_by(item);
        anchors.emit(feed, lead, item, origin)?;
    }
    if let Some(problem) = problem {
        feed.emit_piece(Piece { bytes: text.as_bytes(), origin: feed.origin(), ..Piece::refused(problem) })?;
    }
    feed.discard();
    Ok(())
}
