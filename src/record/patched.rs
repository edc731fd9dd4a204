//! Replaces a file's documents in order, and keeps the text between them as it was typed.

use super::Source;

pub struct Patched<'f> {
    file: &'f str,
    /// How many bytes of `file` have been copied or replaced in `done`.
    passed: usize,
    done: String,
    line_end: &'static str,
}

/// What a file's lines end in, going by the first.
pub fn line_end_of(file: &str) -> &'static str {
    match file.split_once('\n') {
        Some((first, _)) if first.ends_with('\r') => "\r\n",
        None if file.contains('\r') => "\r",
        _ => "\n",
    }
}

impl<'f> Patched<'f> {
    pub fn new(file: &'f str) -> Patched<'f> {
        Patched { file, passed: 0, done: String::with_capacity(file.len()), line_end: line_end_of(file) }
    }

    /// Replaces a document's text. Does nothing and returns `None` if `new` changes what the splitter put around it.
    pub fn replace(&mut self, old: &Source, new: &str) -> Option<()> {
        let (bytes, (lead, trail)) = (old.in_file(), old.wrapping());
        let (gap, new) = (self.file.get(self.passed..bytes.start)?, new.strip_prefix(lead)?.strip_suffix(trail)?);
        self.done += gap;
        // The splitter turns a bare carriage return into a line feed, so turn it back.
        self.done += &if self.line_end == "\r" { new.replace('\n', "\r") } else { new.into() };
        self.passed = bytes.end;
        Some(())
    }

    pub fn finish(self) -> String {
        self.done + &self.file[self.passed..]
    }
}
