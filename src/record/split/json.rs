//! Finds where JSON documents end, even torn ones.

use super::{Feed, Stop, is_marker};
use crate::record::{Problem, Syntax, limits};
use memchr::memmem::Finder;
use std::sync::LazyLock;

/// Every document has this key, and nothing inside one does.
static PLAYERS: LazyLock<Finder> = LazyLock::new(|| Finder::new(b"\"players\""));
static JOINED: LazyLock<Finder> = LazyLock::new(|| Finder::new(b"}{"));

pub(super) fn lines(feed: &mut Feed) -> Result<(), Stop> {
    loop {
        feed.discard_bom()?;
        let more = feed.pass_line()?;
        if feed.passed().is_some_and(|line| line.trim_ascii().is_empty()) {
            feed.discard();
        } else {
            feed.emit_line(Syntax::Json)?;
        }
        if !more {
            return Ok(());
        }
    }
}

/// Whether what comes next is JSON: a quoted key, or a stray line before whole documents.
pub(super) fn begins(feed: &mut Feed) -> Result<bool, Stop> {
    let (mut at, mut byte) = feed.peek_past_space(0)?;
    if byte == Some(b'[') {
        (at, byte) = feed.peek_past_space(at + 1)?;
    }
    if byte == Some(b'{') && matches!(feed.peek_past_space(at + 1)?.1, Some(b'"' | b'}') | None) {
        return Ok(true);
    }
    let line = feed.line(limits::BYTES)?;
    let (len, opens_list) = (line.len(), line.trim_ascii_end().ends_with(b"["));
    Ok(!opens_list && feed.peek(len + 1)? == Some(b'{') && feed.peek(len + 2)? == Some(b'"'))
}

/// One document, or an array of them.
pub(super) fn value(feed: &mut Feed, syntax: Syntax) -> Result<(), Stop> {
    let fresh_line = feed.origin().column == 1;
    match pass_space(feed)? {
        Some(b'[') => array(feed),
        Some(b'{') if fresh_line && pass_whole_line(feed)? => feed.emit_line(syntax),
        Some(b'{') => pass_object(feed, false).and_then(|_| feed.emit(syntax)),
        _ => {
            feed.pass_line()?;
            // Indented lines are the rest of the same thing.
            while matches!(feed.peek(0)?, Some(b' ' | b'\t' | b'}' | b']'))
                && feed.peek_past_space(0)?.1 != Some(b'{')
                && feed.pass_line()?
            {}
            feed.emit(Syntax::Json)
        }
    }
}

/// Lets go of white space, and gives the byte after it.
fn pass_space(feed: &mut Feed) -> Result<Option<u8>, Stop> {
    loop {
        let spaces = feed.ahead().iter().take_while(|byte| byte.is_ascii_whitespace()).count();
        feed.advance(spaces);
        feed.discard();
        if !feed.ahead().is_empty() || !feed.fill()? {
            return feed.peek(0);
        }
    }
}

/// The common case, with no look at the brackets: a line `{…}` with another `{` or the end after it.
fn pass_whole_line(feed: &mut Feed) -> Result<bool, Stop> {
    let line = feed.line(limits::BYTES)?;
    let len = line.len();
    let whole = line.trim_ascii_end().ends_with(b"}")
        && JOINED.find(line).is_none()
        && matches!(feed.peek_past_space(len)?.1, Some(b'{') | None);
    if whole {
        feed.advance((len + 1).min(feed.ahead().len()));
    }
    Ok(whole)
}

fn array(feed: &mut Feed) -> Result<(), Stop> {
    feed.advance(1);
    // A torn item has had its report, and has taken its comma with it.
    let (mut first, mut torn) = (true, false);
    loop {
        let mut next = pass_space(feed)?;
        let comma = next == Some(b',') && !first;
        if comma {
            if feed.peek_past_space(1)?.1 == Some(b']') {
                feed.refuse(crate::record::json::trailing_comma(0))?;
            }
            feed.advance(1);
            next = pass_space(feed)?;
        }
        match next {
            Some(b']') => {
                feed.advance(1);
                feed.discard();
                return Ok(());
            }
            None if torn || feed.failure.is_some() => return Ok(()),
            None => {
                return feed
                    .refuse(Problem::syntax(0, "the input ends before the `]` that closes the array of documents"));
            }
            Some(byte) => {
                if byte == b'{' && !(comma || first || torn) {
                    feed.refuse(Problem::syntax(0, "a comma is missing before this document of the array"))?;
                }
                torn = !if matches!(byte, b'{' | b'[') { pass_object(feed, true)? } else { pass_scalar(feed)? };
                feed.emit(Syntax::Json)?;
            }
        }
        first = false;
    }
}

/// Passes an array item that is no document.
fn pass_scalar(feed: &mut Feed) -> Result<bool, Stop> {
    feed.advance(1);
    while feed.peek(0)?.is_some_and(|byte| !matches!(byte, b',' | b']' | b'\n')) {
        feed.advance(1);
    }
    Ok(false)
}

/// Follows brackets and strings.
#[derive(Default)]
struct Brackets {
    depth: usize,
    /// A bit for each of the innermost levels: set for an array.
    arrays: u128,
    in_string: bool,
    escaped: bool,
    /// The last byte outside strings that is not white space.
    last: u8,
}

impl Brackets {
    /// Reads up to and including a line end or the last closing bracket, and gives the count if it met one.
    fn read(&mut self, bytes: &[u8]) -> Option<usize> {
        for (at, &byte) in bytes.iter().enumerate() {
            if byte == b'\n' {
                return Some(at + 1);
            } else if self.in_string {
                self.in_string = self.escaped || byte != b'"';
                self.escaped = !self.escaped && byte == b'\\';
            } else if byte > b' ' {
                self.last = byte;
                match byte {
                    b'"' => self.in_string = true,
                    b'{' | b'[' => {
                        (self.depth, self.arrays) = (self.depth + 1, self.arrays << 1 | u128::from(byte == b'['))
                    }
                    b'}' | b']' => {
                        (self.depth, self.arrays) = (self.depth - 1, self.arrays >> 1);
                        if self.depth == 0 {
                            return Some(at + 1);
                        }
                    }
                    _ => {}
                }
            }
        }
        None
    }

    fn expects_value(&self) -> bool {
        !self.in_string && (matches!(self.last, b':' | b'[') || (self.last == b',' && self.arrays & 1 == 1))
    }
}

/// Passes a bracketed value, or as much as there is of it before the next document. Says whether it was whole.
fn pass_object(feed: &mut Feed, in_array: bool) -> Result<bool, Stop> {
    let indent = feed.origin().column - 1;
    let mut brackets = Brackets::default();
    // The indentation of the line being read, once past the first.
    let mut line_indent = None;
    loop {
        let Some(read) = brackets.read(feed.ahead()) else {
            feed.advance(feed.ahead().len());
            if feed.fill()? {
                continue;
            }
            return Ok(false);
        };
        feed.advance(read);
        if brackets.depth == 0 {
            // A bracket too many closes a document early; the rest is still part of it.
            let indented = line_indent.is_some_and(|own| own > indent);
            let goes_on = match next_past_comma(feed)? {
                (true, Some(b'"')) | (false, Some(b'}')) => true,
                (comma, Some(b'{' | b']')) => !in_array && indented && comma,
                _ => false,
            };
            if !goes_on {
                return Ok(true);
            }
            brackets.depth = 1;
            continue;
        }
        let line = feed.line(indent.min(4096) + 4)?;
        let own = line.iter().take_while(|byte| matches!(byte, b' ' | b'\t')).count();
        let opens = own <= indent && line.get(own) == Some(&b'{');
        if is_marker(line)
            || (opens && (!brackets.expects_value() || PLAYERS.find(feed.line(limits::BYTES)?).is_some()))
        {
            return Ok(false);
        }
        line_indent = Some(own);
        (brackets.in_string, brackets.escaped) = (false, false);
    }
}

/// Whether a comma comes next, and the first byte after it that is not white space.
fn next_past_comma(feed: &mut Feed) -> Result<(bool, Option<u8>), Stop> {
    match feed.peek_past_space(0)? {
        (at, Some(b',')) => Ok((true, feed.peek_past_space(at + 1)?.1)),
        (_, byte) => Ok((false, byte)),
    }
}
