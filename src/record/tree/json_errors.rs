//! Turns serde_json's complaint into its likely cause.

use crate::record::Problem;
use crate::record::problem::{CURLY_QUOTES, hard_space, is_hard_space};
use crate::record::source::boundary;

/// Why a text is not JSON, with the byte to point at.
pub(super) enum JsonError {
    BreaksOff(usize),
    TrailingComma(usize),
    MoreText(usize),
    CurlyQuotes(usize),
    SingleQuotes(usize),
    Comment(usize),
    HardSpace(usize),
    NotANumber(usize),
    ControlInString(usize),
    BareKey(usize),
    Other(usize, String),
}

impl JsonError {
    pub fn of(text: &str, error: serde_json::Error, expects_key: bool) -> JsonError {
        // Where the parser stops depends on what it was asked for. When it only skips, it stops before a control character.
        let error = serde_json::from_str::<serde::de::IgnoredAny>(text).err().unwrap_or(error);
        let lines: usize = text.split_inclusive('\n').take(error.line().saturating_sub(1)).map(str::len).sum();
        let at = boundary(text, (lines + error.column()).saturating_sub(1));
        let (before, rest) = text.split_at(at);
        let in_string = !error.is_eof() && is_in_string(&text[..at + rest.chars().next().map_or(0, char::len_utf8)]);
        let number = rest.trim_start_matches('-');
        if error.is_eof() {
            JsonError::BreaksOff(text.trim_end().len())
        } else if in_string && rest.chars().nth(1).is_some_and(|next| next < ' ') {
            let is_last = rest.chars().skip(1).all(char::is_whitespace);
            if is_last { JsonError::BreaksOff(text.trim_end().len()) } else { JsonError::ControlInString(at) }
        } else if before.trim_end().ends_with(',') && rest.starts_with([']', '}']) {
            JsonError::TrailingComma(before.trim_end().len() - 1)
        } else if rest.starts_with(CURLY_QUOTES) {
            JsonError::CurlyQuotes(at)
        } else if rest.starts_with('\'') {
            JsonError::SingleQuotes(at)
        } else if rest.starts_with("//") || rest.starts_with("/*") || rest.starts_with('#') {
            JsonError::Comment(at)
        } else if rest.starts_with(is_hard_space) {
            JsonError::HardSpace(at)
        } else if number.starts_with("NaN") || number.starts_with("Infinity") {
            JsonError::NotANumber(at)
        } else if expects_key && !in_string && before.trim_end().ends_with(['{', ',']) {
            JsonError::BareKey(at)
        } else {
            let said = error.to_string();
            JsonError::Other(at, said.split(" at line ").next().unwrap_or_default().to_owned())
        }
    }
}

/// Whether JSON that is valid so far ends within a string.
fn is_in_string(text: &str) -> bool {
    text.replace("\\\\", "").replace("\\\"", "").matches('"').count() % 2 == 1
}

pub(super) fn explain(error: JsonError) -> Problem {
    match error {
        JsonError::BreaksOff(at) => Problem::syntax(at, "this JSON document breaks off before it is complete")
            .help("a closing bracket or quote is missing, or the line was cut short"),
        JsonError::TrailingComma(at) => trailing_comma(at),
        JsonError::MoreText(at) => Problem::syntax(at, "more text follows the end of this JSON document")
            .help("check the brackets, and give each document a line of its own"),
        JsonError::CurlyQuotes(at) => {
            Problem::syntax(at, "curly quotes are not JSON").help("use straight double quotes")
        }
        JsonError::SingleQuotes(at) => Problem::syntax(at, "single quotes are not JSON").help("use double quotes"),
        JsonError::Comment(at) => Problem::syntax(at, "JSON has no comments")
            .help("put the remark under a `note` key, or write the record in YAML"),
        JsonError::HardSpace(at) => hard_space(at),
        JsonError::NotANumber(at) => {
            Problem::syntax(at, "JSON has no NaN and no Infinity").help("write null, or put the word in quotes")
        }
        JsonError::ControlInString(at) => {
            Problem::syntax(at, "a line break, tab or other control character stands inside a JSON string")
                .help("a closing quote may be missing")
        }
        JsonError::BareKey(at) => Problem::syntax(at, "a JSON key must be in double quotes"),
        JsonError::Other(at, said) => Problem::syntax(at, format!("this is not valid JSON: {said}")),
    }
}

pub fn trailing_comma(at: usize) -> Problem {
    Problem::syntax(at, "JSON allows no trailing comma before a closing bracket").help("remove this comma")
}
