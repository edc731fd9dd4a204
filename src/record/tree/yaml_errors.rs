//! Turns the YAML parser's complaint into its likely cause.

use crate::record::Problem;
use crate::record::problem::{CURLY_QUOTES, hard_space, is_hard_space, missing_space};
use crate::record::source::{boundary, line_start};
use granit_parser::{ErrorKind, ScanError};

/// The parser would take some of these for the end of the text.
pub(super) fn check_characters(text: &str) -> Result<(), Problem> {
    // Nearly every text is plain ASCII, which is quick to test when no byte can end the loop early.
    let is_plain = |byte: u8| matches!(byte, b' '..=b'~' | b'\n');
    if text.bytes().fold(true, |all, byte| all & is_plain(byte)) {
        return Ok(());
    }
    let forbidden = |letter: char| {
        (letter.is_control() && !matches!(letter, '\t' | '\n' | '\r' | '\u{85}'))
            || matches!(letter, '\u{fffe}' | '\u{ffff}')
    };
    let message = "a control character stands here, which YAML does not allow";
    text.find(forbidden).map_or(Ok(()), |at| Err(Problem::syntax(at, message)))
}

pub(super) fn more_text(at: usize) -> Problem {
    Problem::syntax(at, "more text follows the end of this document")
        .help("check the brackets; between two documents, put a line `---`")
}

/// A line, and the byte at which it begins.
#[derive(Clone, Copy)]
struct SourceLine<'t> {
    start: usize,
    text: &'t str,
}

impl<'t> SourceLine<'t> {
    fn at(text: &'t str, at: usize) -> SourceLine<'t> {
        let start = line_start(text, at);
        SourceLine { start, text: text[start..].lines().next().unwrap_or_default() }
    }

    fn indent(self) -> usize {
        self.text.len() - self.text.trim_start_matches([' ', '\t']).len()
    }

    fn without_comment(self) -> &'t str {
        self.text.split(" #").next().unwrap_or_default()
    }

    /// Finds debris from a chat, a web page or a program, which the parser trips over only some lines later.
    fn pasted(self) -> Option<Problem> {
        let is_structure = |at: &usize| {
            let (before, after) = self.text.split_at(*at);
            before.trim_start_matches([' ', '-']).is_empty()
                || before.ends_with([':', ']', '}'])
                || after.trim_start().starts_with('#')
        };
        if self.text.starts_with("```") {
            let problem = Problem::syntax(self.start, "this line is a Markdown fence, not part of a record");
            Some(problem.help("remove it, and the words round the record"))
        } else if self.text.trim_start().starts_with("//") {
            let problem =
                Problem::syntax(self.start + self.indent(), "`//` begins a comment neither in JSON nor in YAML");
            Some(problem.help("remove the line, or begin it with #"))
        } else {
            let mut spaces = self.without_comment().match_indices(is_hard_space).map(|(at, _)| at);
            spaces.find(is_structure).map(|at| hard_space(self.start + at))
        }
    }

    /// Finds a missing space after a colon, as in `take:3`.
    fn squeezed(self) -> Option<Problem> {
        let line = self.without_comment();
        let mut colons = line.match_indices(':').map(|(colon, _)| colon);
        let colon = colons.find(|colon| line[colon + 1..].starts_with(|next: char| !next.is_whitespace()))?;
        let key =
            line[..colon].rsplit([' ', '{', '[', ',']).next().filter(|key| key.ends_with(char::is_alphanumeric))?;
        let problem = Problem::syntax(self.start + colon, "a space is missing after this colon");
        Some(problem.help(missing_space(&line[colon - key.len()..])?))
    }

    /// A slip in writing a list or a title.
    fn mistyped(self) -> Option<Problem> {
        let (item, at) = (self.without_comment().trim_matches([' ', '\t']), self.start + self.indent());
        let after_number = item.trim_start_matches(|letter: char| letter.is_ascii_digit());
        let numbered = after_number.len() < item.len() && after_number.starts_with(['.', ')']);
        let squeezed = item
            .strip_prefix('-')
            .is_some_and(|rest| rest.starts_with(|next: char| next.is_alphabetic() || next == '{'));
        let bulleted = item.starts_with(['–', '—', '•', '◦', '·']) || item.starts_with("* ") || item.starts_with("+ ");
        if item.starts_with("- {") && item.ends_with("},") {
            let message = "no comma goes between entries that begin with a dash";
            Some(Problem::syntax(at + item.len() - 1, message).help("remove it"))
        } else if numbered || squeezed || bulleted || (item.starts_with('{') && item.ends_with('}') && self.start > 0) {
            Some(dash_needed(at))
        } else if self.start == 0 && item.starts_with(char::is_alphanumeric) && !item.contains(':') {
            Some(Problem::syntax(at, "this line is not `key: value`").help("a title or a remark begins with #"))
        } else {
            None
        }
    }
}

/// The innermost bracket that is still open at the end of `text`.
fn last_opened(text: &str) -> Option<usize> {
    let mut closed = 0;
    text.rmatch_indices(['[', ']', '{', '}']).find_map(|(at, bracket)| {
        closed += if matches!(bracket, "]" | "}") { 1 } else { -1 };
        (closed < 0).then_some(at)
    })
}

fn dash_needed(at: usize) -> Problem {
    Problem::syntax(at, "an item of a list begins with `-`: a plain dash, and a space")
        .help("as in `- {draw: QH, discard: 3C}`")
}

pub(super) fn explain(text: &str, error: &ScanError) -> Problem {
    use ErrorKind::*;
    let at = boundary(text, error.marker().byte_offset().unwrap_or(0));
    let line = SourceLine::at(text, at);
    let previous = SourceLine::at(text, text[..line.start].trim_end().len());
    let mut lines_so_far = text[..line.start + line.text.len()].split_inclusive('\n').scan(0, |start, text| {
        let start = std::mem::replace(start, *start + text.len());
        Some(SourceLine { start, text: text.trim_end_matches(['\n', '\r']) })
    });
    if let Some(tab) = line.text[..line.indent()].find('\t') {
        return Problem::syntax(line.start + tab, "YAML cannot be indented with tabs").help("use spaces");
    }
    if let Some(problem) = lines_so_far.find_map(SourceLine::pasted) {
        return problem;
    }
    let curly = || {
        let quote = line.start + line.text.find(CURLY_QUOTES)?;
        Some(Problem::syntax(quote, "curly quotes do not quote anything in YAML").help("use straight quotes"))
    };
    let slip = || [previous, line].into_iter().find_map(SourceLine::mistyped).or_else(curly);
    let unclosed = |opened: Option<usize>| {
        let opened = opened.or_else(|| last_opened(&text[..at])).unwrap_or(at);
        let closer = if text[opened..].starts_with('[') { ']' } else { '}' };
        let message = format!("a comma or the closing `{closer}` is missing");
        let problem = Problem::syntax(if opened < line.start { opened } else { at }, message);
        curly().unwrap_or(problem.help("put a comma between entries, and close every bracket that is opened"))
    };
    match error.kind() {
        RecursionLimitExceeded => Problem::too_deep().at_byte(at),
        MissingAnchorOrAliasName if line.text.trim_start().starts_with("* ") => dash_needed(at),
        MissingAnchorOrAliasName if text[at..].starts_with('&') => {
            Problem::syntax(at, "`&` begins a YAML anchor, so it cannot stand here").help("put the text in quotes")
        }
        MissingAnchorOrAliasName | UnknownAnchor => {
            Problem::syntax(at, "`*` begins a YAML alias, and no anchor has this name")
                .help("put the text in quotes; a joker is JK and a hidden card is XX")
        }
        UnclosedQuotedScalar | DocumentIndicatorInQuotedScalar => {
            Problem::syntax(at, "this quote is never closed").help("close it with the same straight quote")
        }
        UnclosedFlowCollection { .. } | MismatchedFlowCollectionEnd { .. } => unclosed(Some(at)),
        UnexpectedEofFlowSequence
        | UnexpectedEofFlowMapping
        | UnexpectedEofImplicitFlowMapping
        | ExpectedFlowSequenceSeparator
        | ExpectedFlowMappingSeparator
        | BlockEntryInFlowCollection => unclosed(None),
        FlowMappingValueAdjacentCollection | InvalidMappingValueWhitespace => {
            line.squeezed().unwrap_or(Problem::syntax(at, "a space is missing after this colon"))
        }
        ExpectedDocumentStart => slip().unwrap_or(more_text(at)),
        SimpleKeyExpected | InvalidSimpleKey => {
            let problem = Problem::syntax(at, "this line is not `key: value`").help("a remark begins with #");
            line.squeezed().or_else(slip).unwrap_or(problem)
        }
        MappingValueNotAllowed | InvalidColonPlacement => {
            let problem = Problem::syntax(at, "a colon cannot stand here")
                .help("check the indentation; put text with a colon in quotes, and a turn on one line in braces");
            line.squeezed().or_else(|| previous.squeezed()).or_else(slip).unwrap_or(problem)
        }
        ExpectedBlockMappingKey | ExpectedBlockSequenceEntry | BlockSequenceEntryNotAllowed | InvalidIndentation => {
            let problem = Problem::syntax(at, "this does not line up with the lines above it")
                .help("check the indentation, and any quotes or brackets before it");
            slip().unwrap_or(problem)
        }
        _ => slip().unwrap_or(Problem::syntax(
            at.min(text.trim_end().len()),
            format!("this is not valid YAML: {}", error.info()),
        )),
    }
}
