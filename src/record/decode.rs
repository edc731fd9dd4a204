//! From the bytes of a file to UTF-8: gzip and UTF-16 are told by their first bytes.

use encoding_rs::{Decoder, DecoderResult, UTF_16BE, UTF_16LE};
use std::io::{self, BufRead, BufReader, Cursor, Read};

type Bytes<'a> = Box<dyn Read + 'a>;

/// The first bytes, and the whole input again. Two bytes are enough, so that a short line on a pipe is not held up.
fn peek(mut input: Bytes) -> io::Result<([u8; 2], Bytes)> {
    let mut first = Vec::new();
    input.by_ref().take(2).read_to_end(&mut first)?;
    let pair = first[..].try_into().unwrap_or([b' '; 2]);
    Ok((pair, Box::new(Cursor::new(first).chain(input))))
}

pub(super) fn decoded<'a>(input: impl Read + 'a) -> io::Result<Bytes<'a>> {
    let (mut first, mut input) = peek(Box::new(input))?;
    if first == [0x1f, 0x8b] {
        (first, input) = peek(Box::new(flate2::read::MultiGzDecoder::new(input)))?;
    }
    let encoding = match first {
        [0xff, 0xfe] | [1..=0x7f, 0] => UTF_16LE,
        [0xfe, 0xff] | [0, 1..=0x7f] => UTF_16BE,
        _ => return Ok(input),
    };
    let decoder = Some(encoding.new_decoder_with_bom_removal());
    Ok(Box::new(Utf16 { input: BufReader::new(input), decoder, ready: Cursor::default() }))
}

struct Utf16<'a> {
    input: BufReader<Bytes<'a>>,
    /// `None` at the end.
    decoder: Option<Decoder>,
    ready: Cursor<Vec<u8>>,
}

impl Read for Utf16<'_> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        while self.ready.fill_buf()?.is_empty()
            && let Some(decoder) = &mut self.decoder
        {
            let input = self.input.fill_buf()?;
            let last = input.is_empty();
            let mut text = vec![0; input.len() * 2 + 16];
            let (result, read, written) = decoder.decode_to_utf8_without_replacement(input, &mut text, last);
            text.truncate(written);
            if let DecoderResult::Malformed(..) = result {
                // Not UTF-8 either, so that the one document it is in gets refused.
                text.push(0xff);
            }
            self.input.consume(read);
            self.ready = Cursor::new(text);
            if last {
                self.decoder = None;
            }
        }
        self.ready.read(out)
    }
}
