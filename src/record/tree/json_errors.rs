//! Turns serde_json's complaint into its likely cause.

use crate::record::Problem;
use crate::record::problem::{CURLY_QUOTES, hard_space, is_hard_space};
use crate::record::source::boundary;

/// Why a text is not JSON. A number is the byte to point at.
pub(super) enum JsonError {
    TrailingComma(usize),
    MoreText(usize),
    Other(Problem),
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
        let ends_at_control = in_string && rest.chars().nth(1).is_some_and(|next| next < ' ');
        let here = |message: &str| Problem::syntax(at, message);
        JsonError::Other(if error.is_eof() || (ends_at_control && rest.chars().skip(1).all(char::is_whitespace)) {
            Problem::syntax(text.trim_end().len(), "this JSON document breaks off before it is complete")
                .help("a closing bracket or quote is missing, or the line was cut short")
        } else if ends_at_control {
            here("a line break, tab or other control character stands inside a JSON string")
                .help("a closing quote may be missing")
        } else if before.trim_end().ends_with(',') && rest.starts_with([']', '}']) {
            return JsonError::TrailingComma(before.trim_end().len() - 1);
        } else if rest.starts_with(CURLY_QUOTES) {
            here("curly quotes are not JSON").help("use straight double quotes")
        } else if rest.starts_with('\'') {
            here("single quotes are not JSON").help("use double quotes")
        } else if rest.starts_with("//") || rest.starts_with("/*") || rest.starts_with('#') {
            here("JSON has no comments").help("put the remark under a `note` key, or write the record in YAML")
        } else if rest.starts_with(is_hard_space) {
            hard_space(at)
        } else if number.starts_with("NaN") || number.starts_with("Infinity") {
            here("JSON has no NaN and no Infinity").help("write null, or put the word in quotes")
        } else if expects_key && !in_string && before.trim_end().ends_with(['{', ',']) {
            here("a JSON key must be in double quotes")
        } else {
            let said = error.to_string();
            here(&format!("this is not valid JSON: {}", said.split(" at line ").next().unwrap_or_default()))
        })
    }
}

/// Whether JSON that is valid so far ends within a string.
fn is_in_string(text: &str) -> bool {
    text.replace("\\\\", "").replace("\\\"", "").matches('"').count() % 2 == 1
}

pub(super) fn explain(error: JsonError) -> Problem {
    match error {
        JsonError::TrailingComma(at) => trailing_comma(at),
        JsonError::MoreText(at) => Problem::syntax(at, "more text follows the end of this JSON document")
            .help("check the brackets, and give each document a line of its own"),
        JsonError::Other(problem) => problem,
    }
}

pub fn trailing_comma(at: usize) -> Problem {
    Problem::syntax(at, "JSON allows no trailing comma before a closing bracket").help("remove this comma")
}
