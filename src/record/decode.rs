//! From the bytes of a file to UTF-8.

use encoding_rs::{UTF_16BE, UTF_16LE};
use encoding_rs_io::DecodeReaderBytesBuilder;
use std::io::{self, Cursor, Read};

type Bytes<'a> = Box<dyn Read + 'a>;

/// Returns the first two bytes, and a reader that still starts at the beginning.
fn peek(mut input: Bytes) -> io::Result<([u8; 2], Bytes)> {
    let mut first = Vec::new();
    input.by_ref().take(2).read_to_end(&mut first)?;
    let pair = first[..].try_into().unwrap_or([b' '; 2]);
    Ok((pair, Box::new(Cursor::new(first).chain(input))))
}

/// All of a file as text.
pub fn decode(bytes: &[u8]) -> io::Result<String> {
    io::read_to_string(decoded(bytes)?)
}

pub fn decoded<'a>(input: impl Read + 'a) -> io::Result<Bytes<'a>> {
    let (mut first, mut input) = peek(Box::new(input))?;
    if first == [0x1f, 0x8b] {
        (first, input) = peek(Box::new(flate2::read::MultiGzDecoder::new(input)))?;
    }
    // The decoder goes by the byte-order mark, but version 1 of the format also accepts UTF-16 without one.
    let unmarked = match first {
        [1..=0x7f, 0] => Some(UTF_16LE),
        [0, 1..=0x7f] => Some(UTF_16BE),
        // The decoder waits for a third byte, which would delay the answer to a two-byte line on a pipe.
        [_, b'\n'] => return Ok(input),
        _ => None,
    };
    Ok(Box::new(DecodeReaderBytesBuilder::new().encoding(unmarked).utf8_passthru(true).build(input)))
}
