//! A file in which documents are replaced one after another, with all between them as typed.

use crate::record::Source;

pub struct Patched<'f> {
    /// What has not been passed yet, which begins at `line` and `column`.
    rest: &'f str,
    line: usize,
    column: usize,
    done: String,
}

impl<'f> Patched<'f> {
    pub fn new(file: &'f str) -> Patched<'f> {
        Patched { rest: file, line: 1, column: 1, done: String::with_capacity(file.len()) }
    }

    /// Gives a document a `new` text. `None`, with nothing changed, if what differs is not the document's own.
    pub fn replace(&mut self, old: &Source, new: &str) -> Option<()> {
        let lead = old.text.get(..old.origin.lead)?;
        let (own, new) = (old.text[lead.len()..].trim_end(), new.strip_prefix(lead)?.trim_end());
        self.pass_to(old.origin.line, old.origin.column)?;
        self.rest = self.rest.strip_prefix(own)?;
        self.done += new;
        (self.line, self.column) = old.locate(lead.len() + own.len());
        Some(())
    }

    /// Passes a document, and gives the text between it and the one before.
    pub fn gap_before(&mut self, document: &Source) -> Option<String> {
        self.replace(document, document.text.get(..document.origin.lead)?)?;
        Some(std::mem::take(&mut self.done))
    }

    fn pass_to(&mut self, line: usize, column: usize) -> Option<()> {
        // A byte-order mark takes up no column.
        while (self.line, self.column) < (line, column) || (self.column == 1 && self.rest.starts_with('\u{feff}')) {
            let letter = self.rest.chars().next()?;
            match letter {
                '\n' => (self.line, self.column) = (self.line + 1, 1),
                '\u{feff}' if self.column == 1 => {}
                _ => self.column += 1,
            }
            self.done.push(letter);
            self.rest = &self.rest[letter.len_utf8()..];
        }
        Some(())
    }

    pub fn finish(self) -> String {
        self.done + self.rest
    }
}
