//! All that is particular to JSON.

mod scanner;

pub(super) use scanner::{Halt, Scanner};

use super::Problem;
use super::problem::CURLY_QUOTES;
use super::source::boundary;
use serde::de::{Deserialize, IgnoredAny};

/// Has `read` walk the one value of `text`.
pub(super) fn parse<T>(text: &str, read: impl FnOnce(&mut Scanner) -> Result<T, Halt>) -> Result<T, Problem> {
    let mut scanner = Scanner::new(text);
    read(&mut scanner).and_then(|value| scanner.end().map(|()| value)).map_err(|_| {
        let whole = serde_json::from_str::<IgnoredAny>(text).err().map(|error| (0, error));
        match whole.or(scanner.refused) {
            Some((from, error)) => explain(text, from, &error),
            // The reader gave up, and has its own reason.
            None => Problem::syntax(0, "this could not be read"),
        }
    })
}

pub(super) fn trailing_comma(offset: usize) -> Problem {
    Problem::syntax(offset, "JSON allows no trailing comma before a closing bracket").help("remove this comma")
}

#[cold]
fn explain(text: &str, from: usize, error: &serde_json::Error) -> Problem {
    let lines: usize = text[from..].split_inclusive('\n').take(error.line().saturating_sub(1)).map(str::len).sum();
    let at = boundary(text, (from + lines + error.column()).saturating_sub(1));
    let (before, rest) = text.split_at(at);
    let said = error.to_string();
    let said = said.split(" at line ").next().unwrap_or_default();
    let problem = |message: &str| Problem::syntax(at, message);
    if error.is_eof() || (said.starts_with("control character") && rest.trim().is_empty()) {
        Problem::syntax(text.trim_end().len(), "this JSON document breaks off before it is complete")
            .help("a closing bracket or quote is missing, or the line was cut short")
    } else if said == "trailing comma" || (before.trim_end().ends_with(',') && rest.starts_with([']', '}'])) {
        trailing_comma(before.rfind(',').unwrap_or(at))
    } else if rest.starts_with(CURLY_QUOTES) {
        problem("curly quotes are not JSON").help("use straight double quotes")
    } else if rest.starts_with('\'') {
        problem("single quotes are not JSON").help("use double quotes")
    } else if rest.starts_with("//") || rest.starts_with("/*") || rest.starts_with('#') {
        problem("JSON has no comments").help("put the remark under a `note` key, or write the record in YAML")
    } else if said.starts_with("control character") {
        problem("a line break, tab or other control character stands inside a JSON string")
            .help("a closing quote may be missing")
    } else if said == "trailing characters" {
        problem("more text follows the end of this JSON document")
            .help("check the brackets, and give each document a line of its own")
    } else if said == "key must be a string" {
        problem("a JSON key must be in double quotes")
    } else {
        problem(&format!("this is not valid JSON: {said}"))
    }
}

/// The keys and values directly inside an object or array, as slices of it; as many as can be read.
pub(super) fn children(raw: &str) -> Vec<(Option<&str>, &str)> {
    let mut found = Vec::with_capacity(16);
    // A broken document still has its first children.
    let _ = gather_children(&mut Scanner::new(raw), &mut found);
    found
}

fn gather_children<'t>(scanner: &mut Scanner<'t>, found: &mut Vec<(Option<&'t str>, &'t str)>) -> Result<(), Halt> {
    if scanner.peek() == b'[' {
        while scanner.item_follows(found.is_empty())? {
            found.push((None, scanner.raw()?));
        }
        return Ok(());
    }
    scanner.open_object()?;
    while !scanner.close_object() {
        let key = scanner.raw()?;
        scanner.expect(b':')?;
        found.push((Some(key), scanner.raw()?));
        scanner.close_entry()?;
    }
    Ok(())
}

/// The text of a JSON string.
pub(super) fn unquoted(raw: &str) -> std::borrow::Cow<'_, str> {
    match raw.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')) {
        Some(plain) if !plain.contains('\\') => plain.into(),
        _ => String::deserialize(&mut serde_json::Deserializer::from_str(raw)).map_or(raw.into(), Into::into),
    }
}
