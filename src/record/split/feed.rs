//! A window on a stream: the document being cut out, and a little beyond. Memory does not grow with the stream.

use super::{Sink, Stop};
use crate::record::{Origin, Piece, Problem, Syntax, limits};
use std::io::{ErrorKind, Read};

const BLOCK: usize = 128 << 10;

pub(super) struct Feed<'a> {
    input: Box<dyn Read + 'a>,
    sink: &'a mut dyn Sink,
    buffer: Vec<u8>,
    /// The current document is `buffer[start..cursor]`; `buffer[cursor..end]` is read but not yet "passed" (consumed).
    start: usize,
    cursor: usize,
    end: usize,
    origin: Origin,
    /// Bytes of the current document that were dropped because it is too large.
    dropped: usize,
    /// Bytes passed since the last document.
    idle: usize,
    /// Lines end in a bare carriage return; `None` until a line end is seen.
    bare_returns: Option<bool>,
    ended: bool,
    /// Why the input ended early.
    pub failure: Option<Problem>,
    pub pieces: usize,
}

impl<'a> Feed<'a> {
    pub fn new(input: Box<dyn Read + 'a>, sink: &'a mut dyn Sink) -> Feed<'a> {
        Feed {
            input,
            sink,
            buffer: vec![0; 8 << 10],
            start: 0,
            cursor: 0,
            end: 0,
            origin: Origin::START,
            dropped: 0,
            idle: 0,
            bare_returns: None,
            ended: false,
            failure: None,
            pieces: 0,
        }
    }

    /// Where the current document starts.
    pub fn origin(&self) -> Origin {
        self.origin
    }

    /// The current document so far, unless it is too large.
    pub fn passed(&self) -> Option<&[u8]> {
        (self.dropped == 0 && self.cursor - self.start <= limits::BYTES).then(|| &self.buffer[self.start..self.cursor])
    }

    /// Like `passed`, followed by the bytes that were read ahead.
    pub fn passed_and_ahead(&self) -> Option<&[u8]> {
        self.passed().map(|_| &self.buffer[self.start..self.end])
    }

    pub fn ahead(&self) -> &[u8] {
        &self.buffer[self.cursor..self.end]
    }

    pub fn advance(&mut self, bytes: usize) {
        self.cursor += bytes;
    }

    /// Moves the cursor back.
    pub fn retreat(&mut self, bytes: usize) {
        self.cursor -= bytes;
    }

    /// Reads more, and says whether there was any.
    pub fn fill(&mut self) -> Result<bool, Stop> {
        if self.ended {
            return Ok(false);
        }
        if self.dropped > 0 || self.cursor - self.start > limits::BYTES {
            self.drop_oversized()?;
        }
        if self.dropped + self.idle > limits::SKIPPED_BYTES {
            let megabytes = limits::SKIPPED_BYTES >> 20;
            let message = format!("no document ended within {megabytes} MB, so the rest of this input was not read");
            self.failure = Some(Problem { message, help: None, ..Problem::too_large() });
            self.ended = true;
            return Ok(false);
        }
        self.sink.about_to_read()?;
        self.make_room();
        let read = loop {
            match self.input.read(&mut self.buffer[self.end..]) {
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                Err(error) => {
                    self.failure = Some(Problem::io(&error));
                    break 0;
                }
                Ok(read) => break read,
            }
        };
        self.end += read;
        self.ended = read == 0;
        self.mend_line_ends(read);
        Ok(read > 0)
    }

    fn make_room(&mut self) {
        let was_full = self.end == self.buffer.len();
        if self.start > 0 {
            self.buffer.copy_within(self.start..self.end, 0);
            (self.start, self.cursor, self.end) = (0, self.cursor - self.start, self.end - self.start);
        }
        // Small files are common, so the buffer starts small.
        if (was_full && self.buffer.len() < BLOCK) || self.end > self.buffer.len() / 2 {
            self.buffer.resize(self.buffer.len() * 2, 0);
        }
    }

    fn mend_line_ends(&mut self, fresh: usize) {
        let from = (self.end - fresh).saturating_sub(1);
        let bytes = &mut self.buffer[from..self.end];
        if self.bare_returns.is_none() {
            let two_returns = memchr::memchr_iter(b'\r', bytes).nth(1).is_some();
            self.bare_returns = if bytes.contains(&b'\n') { Some(false) } else { two_returns.then_some(true) };
        }
        if self.bare_returns == Some(true) {
            bytes.iter_mut().filter(|byte| **byte == b'\r').for_each(|byte| *byte = b'\n');
        }
    }

    fn drop_oversized(&mut self) -> Result<(), Stop> {
        if self.dropped == 0 {
            let shown = &self.buffer[self.start..self.start + 200];
            self.pieces += 1;
            self.sink.piece(Piece { bytes: shown, origin: self.origin, ..Piece::refused(Problem::too_large()) })?;
        }
        self.dropped += self.cursor - self.start;
        self.move_start();
        Ok(())
    }

    fn move_start(&mut self) {
        self.origin = self.origin.after(&self.buffer[self.start..self.cursor]);
        self.start = self.cursor;
    }

    /// The byte `offset` beyond the cursor.
    pub fn peek(&mut self, offset: usize) -> Result<Option<u8>, Stop> {
        while self.ahead().len() <= offset && self.fill()? {}
        Ok(self.ahead().get(offset).copied())
    }

    /// The first byte from `offset` on that is not white space, with its offset. It looks no further than a document's size.
    pub fn peek_past_space(&mut self, mut offset: usize) -> Result<(usize, Option<u8>), Stop> {
        while offset < limits::BYTES && self.peek(offset)?.is_some_and(|byte| byte.is_ascii_whitespace()) {
            offset += 1;
        }
        Ok((offset, self.peek(offset)?))
    }

    /// The rest of the line without its end, or the first `most` bytes of it.
    pub fn line(&mut self, most: usize) -> Result<&[u8], Stop> {
        let mut searched = 0;
        let len = loop {
            let within = self.ahead().len().min(most);
            if let Some(at) = memchr::memchr(b'\n', &self.ahead()[searched..within]) {
                break searched + at;
            }
            searched = within;
            if within == most || !self.fill()? {
                break within;
            }
        };
        Ok(&self.ahead()[..len])
    }

    /// Moves the cursor past the end of the line, and says whether there was a line end.
    pub fn pass_line(&mut self) -> Result<bool, Stop> {
        loop {
            if let Some(at) = memchr::memchr(b'\n', self.ahead()) {
                self.advance(at + 1);
                return Ok(true);
            }
            self.cursor = self.end;
            if !self.fill()? {
                return Ok(false);
            }
        }
    }

    /// Drops the bytes passed so far, which are not part of a document.
    pub fn discard(&mut self) {
        self.idle += self.cursor - self.start;
        self.dropped = 0;
        self.move_start();
    }

    /// Passes a byte-order mark, which takes up no column. Joined files have them in the middle too.
    pub fn discard_bom(&mut self) -> Result<(), Stop> {
        if self.peek(0)? == Some(0xef) && self.peek(1)? == Some(0xbb) && self.peek(2)? == Some(0xbf) {
            self.advance(3);
            self.origin.offset += self.cursor - self.start;
            self.start = self.cursor;
        }
        Ok(())
    }

    /// Sends the bytes passed so far to the sink, as a document.
    pub fn emit(&mut self, syntax: Syntax) -> Result<(), Stop> {
        if self.passed().is_some() {
            self.pieces += 1;
            let bytes = &self.buffer[self.start..self.cursor];
            self.sink.piece(Piece { bytes, syntax, origin: self.origin, problem: None })?;
        } else {
            self.drop_oversized()?;
        }
        self.discard();
        self.idle = 0;
        Ok(())
    }

    /// Sends a piece made by the caller to the sink.
    pub fn emit_piece(&mut self, piece: Piece) -> Result<(), Stop> {
        self.pieces += 1;
        self.idle = 0;
        self.sink.piece(piece)
    }

    /// Reports a problem at the start of the current document.
    pub fn refuse(&mut self, problem: Problem) -> Result<(), Stop> {
        let line = self.buffer[self.start..self.end].split(|byte| *byte == b'\n').next().unwrap_or_default();
        let shown = line[..line.len().min(200)].to_vec();
        self.emit_piece(Piece { bytes: &shown, origin: self.origin, ..Piece::refused(problem) })
    }
}
