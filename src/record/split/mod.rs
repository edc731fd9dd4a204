//! Cuts a stream into documents before any is parsed, so that memory stays flat and a broken one spoils no other.

mod anchors;
mod feed;
mod json;
mod yaml;

use super::{Piece, Problem, Syntax, decode};
use feed::Feed;
use std::io::Read;

/// What kind of text an input is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Framing {
    /// Detected from its content.
    Auto,
    Json,
    /// Every line that is not blank is a document.
    JsonLines,
    Yaml,
}

/// The sink wants no more.
#[derive(Debug)]
pub struct Stop;

pub trait Sink {
    fn piece(&mut self, piece: Piece) -> Result<(), Stop>;

    /// More input is about to be read, which may mean waiting for it.
    fn about_to_read(&mut self) -> Result<(), Stop> {
        Ok(())
    }
}

impl<F: FnMut(Piece) -> Result<(), Stop>> Sink for F {
    fn piece(&mut self, piece: Piece) -> Result<(), Stop> {
        self(piece)
    }
}

/// Gives `sink` each document of `input` in order. It gets at least one piece.
pub fn split(input: impl Read, framing: Framing, sink: &mut dyn Sink) -> Result<(), Stop> {
    sink.about_to_read()?;
    match decode::decoded(input) {
        Ok(input) => split_decoded(input, framing, sink),
        Err(error) => sink.piece(Piece::refused(Problem::io(&error))),
    }
}

/// Like `split`, for decoded text. The site uses only this, and so is built without the decoders' tables.
pub fn split_text(text: &str, framing: Framing, sink: &mut dyn Sink) -> Result<(), Stop> {
    split_decoded(Box::new(text.as_bytes()), framing, sink)
}

fn split_decoded(input: Box<dyn Read + '_>, framing: Framing, sink: &mut dyn Sink) -> Result<(), Stop> {
    let mut feed = Feed::new(input, sink);
    if framing == Framing::JsonLines {
        json::lines(&mut feed)?;
    } else if feed.line(4)?.contains(&0) && !feed.line(4)?.starts_with(b"{") {
        let help = "a record is JSON or YAML, in UTF-8 or UTF-16, and may be compressed with gzip";
        feed.emit_piece(Piece::refused(Problem::syntax(0, "this is not text, or is UTF-32").help(help)))?;
    } else {
        documents(&mut feed, framing)?;
    }
    match feed.failure.take() {
        Some(problem) => feed.refuse(problem),
        None if feed.pieces == 0 => {
            feed.emit_piece(Piece::refused(Problem::syntax(0, "there is no document in this input")))
        }
        None => Ok(()),
    }
}

fn documents(feed: &mut Feed, framing: Framing) -> Result<(), Stop> {
    let syntax = if framing == Framing::Json { Syntax::Json } else { Syntax::JsonOrYaml };
    // After a JSON document, and until a `---`, whatever comes is cut as JSON.
    let (mut in_json, mut fenced) = (false, false);
    while let Some(after_marker) = pass_gap(feed, &mut fenced)? {
        in_json &= !after_marker;
        if framing == Framing::Json || (framing == Framing::Auto && (in_json || json::begins(feed)?)) {
            json::value(feed, syntax)?;
            in_json = true;
        } else {
            yaml::document(feed, fenced)?;
        }
    }
    Ok(())
}

/// Whether a line is `---` or `...`, which end a YAML document.
fn is_marker(line: &[u8]) -> bool {
    (line.starts_with(b"---") || line.starts_with(b"...")) && line.get(3).is_none_or(u8::is_ascii_whitespace)
}

fn is_directive(line: &[u8]) -> bool {
    line.starts_with(b"%YAML") || line.starts_with(b"%TAG ")
}

/// Whether a line is a Markdown code fence, as around a record copied from a chat.
fn is_fence(line: &[u8]) -> bool {
    line.starts_with(b"```")
}

/// Passes blank lines, comments, markers and Markdown fences, up to the indentation of the next document.
/// Says whether there was a marker or a fence, or gives `None` at the end.
fn pass_gap(feed: &mut Feed, fenced: &mut bool) -> Result<Option<bool>, Stop> {
    let mut marked = false;
    loop {
        feed.discard_bom()?;
        let mut indent = 0;
        while indent < 4096 && matches!(feed.peek(indent)?, Some(b' ' | b'\t' | b'\r')) {
            indent += 1;
        }
        let at_line_start = indent == 0 && feed.origin().column == 1;
        match feed.peek(indent)? {
            None => return Ok(None),
            Some(b'\n') => {
                let blank = feed.ahead()[indent..].iter().take_while(|byte| **byte == b'\n').count();
                feed.advance(indent + blank);
            }
            Some(b' ' | b'\t' | b'\r') => feed.advance(indent),
            Some(b'#') => _ = feed.pass_line()?,
            Some(b'%') if at_line_start && is_directive(feed.line(5)?) => _ = feed.pass_line()?,
            Some(b'`')
                if at_line_start
                    && is_fence(feed.line(3)?)
                    && feed.line(40)?.trim_ascii_end().iter().all(is_of_fence) =>
            {
                feed.pass_line()?;
                (marked, *fenced) = (true, !*fenced);
            }
            Some(b'-' | b'.') if at_line_start && is_marker(feed.line(4)?) => {
                feed.advance(3);
                marked = true;
            }
            Some(_) => return Ok(Some(marked)),
        }
        feed.discard();
    }
}

/// A fence may name its language.
fn is_of_fence(byte: &u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'`' | b' ')
}
