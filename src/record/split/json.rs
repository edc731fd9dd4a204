//! Finds where JSON documents end, even truncated ("torn") ones.

use super::anchors::Anchors;
use super::{Feed, Stop, is_fence, is_marker};
use crate::record::{Problem, Syntax, limits, tree};

/// Every document has this key at its top level, and the format never nests it.
const PLAYERS: &[u8] = b"\"players\"";

pub(super) fn lines(feed: &mut Feed) -> Result<(), Stop> {
    loop {
        feed.discard_bom()?;
        let more = feed.pass_line()?;
        if feed.passed().is_some_and(|line| line.trim_ascii().is_empty()) {
            feed.discard();
        } else {
            feed.emit(Syntax::Json)?;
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
        Some(b'[') => array(feed, syntax),
        Some(b'{') if fresh_line && pass_whole_line(feed)? => feed.emit(syntax),
        Some(b'{') => pass_object(feed, false).and_then(|_| feed.emit(syntax)),
        _ => {
            feed.pass_line()?;
            // Indented lines continue the same value.
            while matches!(feed.peek(0)?, Some(b' ' | b'\t' | b'}' | b']'))
                && feed.peek_past_space(0)?.1 != Some(b'{')
                && feed.pass_line()?
            {}
            feed.emit(Syntax::Json)
        }
    }
}

/// Skips white space, and returns the next byte.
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

/// Skips white space, and comments if the text may be YAML, and returns the next byte.
fn pass_comments(feed: &mut Feed, syntax: Syntax) -> Result<Option<u8>, Stop> {
    while pass_space(feed)? == Some(b'#') && syntax == Syntax::JsonOrYaml {
        feed.pass_line()?;
    }
    feed.peek(0)
}

/// Fast path that does not match brackets: a line of one `{…}`, followed by another `{` or the end.
fn pass_whole_line(feed: &mut Feed) -> Result<bool, Stop> {
    let line = feed.line(limits::BYTES)?;
    let len = line.len();
    let whole = line.trim_ascii_end().ends_with(b"}")
        && !memchr::memchr_iter(b'{', line).any(|at| line[..at].trim_ascii_end().ends_with(b"}"))
        && matches!(feed.peek_past_space(len)?.1, Some(b'{') | None);
    if whole {
        feed.advance((len + 1).min(feed.ahead().len()));
    }
    Ok(whole)
}

fn array(feed: &mut Feed, syntax: Syntax) -> Result<(), Stop> {
    feed.advance(1);
    // A torn item has been reported already, and its comma consumed.
    let (mut first, mut torn, mut anchors) = (true, false, Anchors::new(true));
    loop {
        let mut next = pass_comments(feed, syntax)?;
        let comma = next == Some(b',') && !first;
        if comma {
            if feed.peek_past_space(1)?.1 == Some(b']') {
                feed.refuse(tree::trailing_comma(0))?;
            }
            feed.advance(1);
            next = pass_comments(feed, syntax)?;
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
                anchors.emit_passed(feed, syntax)?;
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

/// Follows brackets, strings and comments.
#[derive(Default)]
struct Brackets {
    depth: usize,
    /// A bit for each of the innermost levels: set for an array.
    arrays: u128,
    in_string: bool,
    in_comment: bool,
    /// The last byte, unless that was itself escaped.
    previous: u8,
    /// The last byte outside strings that is not white space.
    last: u8,
}

/// Where following brackets pauses.
enum Pause {
    LineEnd,
    Closed,
    /// What may be the end of [`PLAYERS`].
    Quote,
}

impl Brackets {
    /// Reads up to and including the next pause, and gives the count of bytes.
    fn read(&mut self, bytes: &[u8]) -> Option<(usize, Pause)> {
        for (count, &byte) in (1..).zip(bytes) {
            let previous = std::mem::replace(&mut self.previous, byte);
            match byte {
                b'\n' => {
                    (self.in_string, self.in_comment) = (false, false);
                    return Some((count, Pause::LineEnd));
                }
                _ if self.in_comment => continue,
                _ if self.in_string && previous == b'\\' => self.previous = b'_',
                b'"' => {
                    (self.in_string, self.last) = (!self.in_string, byte);
                    if previous == b's' {
                        return Some((count, Pause::Quote));
                    }
                }
                _ if self.in_string || byte <= b' ' => {}
                b'#' if previous <= b' ' => self.in_comment = true,
                b'{' | b'[' => {
                    (self.depth, self.arrays, self.last) =
                        (self.depth + 1, self.arrays << 1 | u128::from(byte == b'['), byte)
                }
                b'}' | b']' => {
                    (self.depth, self.arrays, self.last) = (self.depth - 1, self.arrays >> 1, byte);
                    if self.depth == 0 {
                        return Some((count, Pause::Closed));
                    }
                }
                _ => self.last = byte,
            }
        }
        None
    }

    fn expects_value(&self) -> bool {
        matches!(self.last, b':' | b'[') || (self.last == b',' && self.arrays & 1 == 1)
    }
}

/// Passes a bracketed value, or as much as there is of it before the next document. Says whether it was whole.
fn pass_object(feed: &mut Feed, in_array: bool) -> Result<bool, Stop> {
    let indent = feed.origin().column - 1;
    let mut brackets = Brackets::default();
    // The indentation of the line being read, once past the first, and the bytes passed at the last `players`.
    let (mut line_indent, mut players_at) = (None, 0);
    // Whether the parser accepts it. Checked only once something looks like the start of another document.
    let mut sound = false;
    loop {
        let Some((count, pause)) = brackets.read(feed.ahead()) else {
            feed.advance(feed.ahead().len());
            if feed.fill()? {
                continue;
            }
            return Ok(false);
        };
        feed.advance(count);
        let another_began = match pause {
            Pause::Closed if sound || !goes_on(feed, !in_array && line_indent.is_some_and(|own| own > indent))? => {
                return Ok(true);
            }
            Pause::Closed => {
                brackets.depth = 1;
                None
            }
            Pause::Quote => feed.passed().filter(|passed| passed.ends_with(PLAYERS)).and_then(|passed| {
                let opened = last_opened(passed, std::mem::replace(&mut players_at, passed.len()))?;
                matches!(passed[..opened].trim_ascii_end().last()?, b',' | b'}').then(|| passed.len() - opened)
            }),
            Pause::LineEnd => {
                let line = feed.line(indent.min(4096) + 4)?;
                let own = line.iter().take_while(|byte| matches!(byte, b' ' | b'\t')).count();
                let opens = own <= indent && line.get(own) == Some(&b'{');
                if is_marker(line) || is_fence(line) {
                    return Ok(false);
                }
                line_indent = Some(own);
                let begins = opens
                    && (!brackets.expects_value()
                        || memchr::memmem::find(feed.line(limits::BYTES)?, PLAYERS).is_some());
                begins.then_some(0)
            }
        };
        if let Some(bytes_ago) = another_began
            && !sound
        {
            sound = is_sound(feed)?;
            if !sound {
                feed.retreat(bytes_ago);
                return Ok(false);
            }
        }
    }
}

/// The last unclosed brace from `from` on. Quotes are ignored, since a missing one turns strings inside out.
fn last_opened(bytes: &[u8], from: usize) -> Option<usize> {
    let mut closed = 0;
    (from..bytes.len()).rev().find(|at| {
        closed += i32::from(bytes[*at] == b'}') - i32::from(bytes[*at] == b'{');
        closed < 0
    })
}

/// Whether the current document, read ahead as needed, begins with one valid JSON value. The parser's nesting limit
/// bounds how often a run of torn documents rescans the same bytes.
fn is_sound(feed: &mut Feed) -> Result<bool, Stop> {
    loop {
        let Some(text) = feed.passed_and_ahead() else { return Ok(false) };
        let seen = feed.ahead().len();
        match tree::first_json_value(text) {
            Err(error) if error.is_eof() && seen < limits::BYTES => {}
            outcome => return Ok(outcome.is_ok()),
        }
        feed.peek(2 * seen)?;
        if feed.ahead().len() == seen {
            return Ok(false);
        }
    }
}

/// Whether the document continues, because an extra bracket closed it early.
fn goes_on(feed: &mut Feed, closed_on_inner_line: bool) -> Result<bool, Stop> {
    Ok(match feed.peek_past_space(0)? {
        (at, Some(b',')) => match feed.peek_past_space(at + 1)?.1 {
            Some(b'"') => true,
            Some(b'{' | b']') => closed_on_inner_line,
            _ => false,
        },
        (_, next) => next == Some(b'}'),
    })
}
