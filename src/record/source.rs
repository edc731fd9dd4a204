//! The text of one document, and where it stands in its file.

use super::tree::expanded_size;
use super::{Node, Problem};
use std::ops::Range;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Syntax {
    Json,
    /// Begins like JSON, in a place where YAML is allowed too.
    JsonOrYaml,
    Yaml,
    /// A YAML list whose last item is the document. Items before it are there for their anchors.
    YamlItem,
    /// One turn as a line of text.
    Line,
    /// A position in flags, one to a line.
    Flags,
}

/// Closes the bracketed list that the splitter wraps an item in.
pub(super) const END_OF_LIST: &str = "\n]";

/// Where a document begins in its file, counting lines and characters from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Origin {
    pub line: usize,
    pub column: usize,
    /// The same place in bytes of the decoded file, from 0.
    pub offset: usize,
    /// How many bytes the splitter put before the document's own text.
    pub lead: usize,
}

impl Origin {
    pub const START: Origin = Origin { line: 1, column: 1, offset: 0, lead: 0 };

    /// The place reached after `bytes`.
    pub(super) fn after(self, bytes: &[u8]) -> Origin {
        let characters = |bytes: &[u8]| match bytes.is_ascii() {
            true => bytes.len(),
            false => bytes.iter().filter(|byte| **byte & 0xc0 != 0x80).count(),
        };
        let offset = self.offset + bytes.len();
        match memchr::memrchr(b'\n', bytes) {
            None => Origin { column: self.column + characters(bytes), offset, ..self },
            Some(last) => {
                let line = self.line + 1 + memchr::memchr_iter(b'\n', &bytes[..last]).count();
                Origin { line, column: 1 + characters(&bytes[last + 1..]), offset, ..self }
            }
        }
    }
}

/// One document cut from its input, or a problem with the input at that point.
#[derive(Clone, Debug)]
pub struct Piece<'a> {
    pub bytes: &'a [u8],
    pub syntax: Syntax,
    pub origin: Origin,
    pub problem: Option<Box<Problem>>,
}

impl<'a> Piece<'a> {
    pub fn refused(problem: Problem) -> Piece<'a> {
        Piece { bytes: b"", syntax: Syntax::Json, origin: Origin::START, problem: Some(Box::new(problem)) }
    }

    pub fn of_flags(flags: &'a str) -> Piece<'a> {
        Piece { bytes: flags.as_bytes(), syntax: Syntax::Flags, origin: Origin::START, problem: None }
    }

    /// Its rough size in bytes with aliases expanded, which is what reading it costs. Capped at the size limit.
    pub fn weight(&self) -> usize {
        let (source, _) = self.source();
        let may_have_alias = source.syntax != Syntax::Json && source.text.contains('*');
        if may_have_alias { expanded_size(source.text).max(self.bytes.len()) } else { self.bytes.len() }
    }

    /// The piece as text. If it has a problem, the text is only as much as can be shown.
    pub fn source(&self) -> (Source<'a>, Option<Problem>) {
        let (text, broken) = match std::str::from_utf8(self.bytes) {
            Ok(text) => (text, None),
            Err(_) => {
                let valid = self.bytes.utf8_chunks().next().map_or("", |chunk| chunk.valid());
                let problem = Problem::syntax(valid.len(), "the text here is not UTF-8");
                (valid, Some(problem.help("save the file with the encoding UTF-8 or UTF-16")))
            }
        };
        (Source { text, syntax: self.syntax, origin: self.origin }, self.problem.as_deref().cloned().or(broken))
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Source<'a> {
    pub text: &'a str,
    pub syntax: Syntax,
    pub origin: Origin,
}

impl<'a> Source<'a> {
    /// Its tree, if it is well formed.
    pub fn tree(&self) -> Option<Node<'a>> {
        Node::parse(self).ok()
    }

    /// A text on its own, such as a turn given on the command line.
    pub fn inline(text: &str) -> Source<'_> {
        let json = text.trim_start().strip_prefix('{').is_some_and(|rest| rest.trim_start().starts_with('"'));
        Source { text, syntax: if json { Syntax::JsonOrYaml } else { Syntax::Yaml }, origin: Origin::START }
    }

    /// What the splitter put before and after the document's own text.
    pub(super) fn wrapping(&self) -> (&'a str, &'static str) {
        let lead = &self.text[..self.clamp(0)];
        (lead, if self.syntax == Syntax::YamlItem && lead.starts_with('[') { END_OF_LIST } else { "" })
    }

    /// The bytes of the decoded file that are this document.
    pub fn in_file(&self) -> Range<usize> {
        let (lead, trail) = self.wrapping();
        self.origin.offset..self.origin.offset + self.text.len().saturating_sub(lead.len() + trail.len())
    }

    /// The offset nearest to `at` that is in the document's own text, and not in the splitter's wrapping.
    pub fn clamp(&self, at: usize) -> usize {
        boundary(self.text, at.max(self.origin.lead))
    }

    /// The line and column of a byte.
    pub fn locate(&self, at: usize) -> (usize, usize) {
        let reached = self.origin.after(&self.text.as_bytes()[self.clamp(0)..self.clamp(at)]);
        (reached.line, reached.column)
    }

    /// Finds a `word` of a scalar's parsed `text` in the source, within `span`. Quotes, escapes and folded lines shift
    /// offsets, so the fallback counts occurrences of the word from the end.
    pub(super) fn word_in(&self, span: Range<usize>, text: &str, word: Range<usize>) -> Range<usize> {
        let (typed, letters) = (self.text.get(span.clone()).unwrap_or_default(), &text[word.clone()]);
        let found = typed.rfind(text).map(|start| start + word.start).or_else(|| {
            let later = text[word.end..].matches(letters).count();
            typed.rmatch_indices(letters).nth(later).map(|(at, _)| at)
        });
        found.map_or(span.clone(), |at| span.start + at..span.start + at + letters.len())
    }
}

/// Where the line that has the byte `at` begins.
pub(super) fn line_start(text: &str, at: usize) -> usize {
    text[..at].rfind('\n').map_or(0, |end| end + 1)
}

/// The last character boundary of `text` at or before `offset`.
pub(super) fn boundary(text: &str, offset: usize) -> usize {
    (0..=offset.min(text.len())).rev().find(|at| text.is_char_boundary(*at)).unwrap_or(0)
}
