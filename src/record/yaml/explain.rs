//! Turns the parser's complaint into its likely cause.

use crate::record::Problem;
use crate::record::problem::{CURLY_QUOTES, missing_space};
use crate::record::source::boundary;

/// What a chat, a web page or a program leaves in a text, and YAML trips over only some lines later.
fn pasted(text: &str) -> Option<Problem> {
    let mut start = 0;
    text.split_inclusive('\n').find_map(|line| {
        let (at, indent) = (start, line.len() - line.trim_start_matches([' ', '-']).len());
        start += line.len();
        let hard_space = line.find('\u{a0}').filter(|space| *space == indent || line[..*space].ends_with(':'));
        if line.starts_with("```") {
            Some(
                Problem::syntax(at, "this line is a Markdown fence, not part of a record")
                    .help("remove it, and the one at the end"),
            )
        } else if line.trim_start().starts_with("//") {
            Some(
                Problem::syntax(at + indent, "`//` begins a comment neither in JSON nor in YAML")
                    .help("remove the line, or begin it with #"),
            )
        } else {
            let problem = Problem::syntax(at + hard_space?, "this is a no-break space, which YAML takes for a letter");
            Some(problem.help("type an ordinary space in its place; text copied from a web page often has them"))
        }
    })
}

/// A slip in writing a list or a title, on a line that begins at `start`.
fn mistyped(start: usize, line: &str) -> Option<Problem> {
    let item = line.split(" #").next().unwrap_or(line).trim();
    let at = start + line.len() - line.trim_start().len();
    let after_number = item.trim_start_matches(|letter: char| letter.is_ascii_digit());
    let numbered = after_number.len() < item.len() && after_number.starts_with(['.', ')']);
    let squeezed =
        item.strip_prefix('-').is_some_and(|rest| rest.starts_with(|next: char| next.is_alphabetic() || next == '{'));
    if item.starts_with("- {") && item.ends_with("},") {
        Some(
            Problem::syntax(at + item.len() - 1, "no comma goes between entries that begin with a dash")
                .help("remove it"),
        )
    } else if numbered
        || squeezed
        || item.starts_with(['–', '—', '•'])
        || (item.starts_with('{') && item.ends_with('}') && start > 0)
    {
        Some(
            Problem::syntax(at, "an entry of a list begins with a plain dash and a space")
                .help("as in `- {draw: QH, discard: 3C}`"),
        )
    } else {
        let is_title = start == 0 && item.starts_with(char::is_alphanumeric) && !item.contains(':');
        is_title.then(|| Problem::syntax(at, "this line is not `key: value`").help("a title or a remark begins with #"))
    }
}

pub(super) fn explain(text: &str, error: &libyaml_safer::Error) -> Problem {
    let said = error.problem();
    if said.contains("control characters") || error.problem_mark().is_none() {
        let forbidden = |c: char| {
            (c.is_control() && !matches!(c, '\t' | '\n' | '\r' | '\u{85}')) || matches!(c, '\u{fffe}' | '\u{ffff}')
        };
        return Problem::syntax(
            text.find(forbidden).unwrap_or(0),
            "a control character stands here, which YAML does not allow",
        );
    }
    let offset = |mark: Option<libyaml_safer::Mark>| boundary(text, mark.map_or(0, |mark| mark.index as usize));
    let (at, began) = (offset(error.problem_mark()), offset(error.context_mark()));
    let line_of = |at: usize| {
        let start = text[..at].rfind('\n').map_or(0, |end| end + 1);
        (start, text[start..].lines().next().unwrap_or_default())
    };
    let (line_start, line) = line_of(at);
    let context = error.context().unwrap_or_default();
    let indentation = &line[..line.len() - line.trim_start().len()];
    // A word like `take:3`, on the line complained of or one that led up to it.
    let squeezed = |from: usize| {
        let (start, line) = line_of(from);
        let line = line.split(" #").next().unwrap_or(line);
        let colon = line
            .match_indices(':')
            .map(|(colon, _)| colon)
            .find(|colon| line[colon + 1..].starts_with(|c: char| !c.is_whitespace()))?;
        let key =
            line[..colon].rsplit([' ', '{', '[', ',']).next().filter(|key| key.ends_with(char::is_alphanumeric))?;
        let problem = Problem::syntax(start + colon, "a space is missing after this colon");
        Some(problem.help(missing_space(&line[colon - key.len()..])?))
    };

    if let Some(tab) = indentation.find('\t').map(|tab| line_start + tab).or(text[at..].starts_with('\t').then_some(at))
    {
        Problem::syntax(tab, "YAML cannot be indented with tabs").help("use spaces")
    } else if let Some(problem) = pasted(&text[..line_start + line.len()]) {
        problem
    } else if let Some(marks) = line.find("??").filter(|_| context.contains("flow")) {
        Problem::syntax(line_start + marks, "YAML cannot read a bare `??` inside brackets or braces")
            .help("write XX for a hidden card")
    } else if context.contains("alias") {
        Problem::syntax(began, "`*` begins a YAML alias, so it cannot stand here")
            .help("a joker is JK and a hidden card is XX")
    } else if context.contains("quoted scalar") && said.contains("unexpected") {
        Problem::syntax(began, "this quote is never closed").help("close it with the same straight quote")
    } else if let Some(problem) = match said {
        _ if said.contains("expected ':'") => squeezed(began),
        _ if said.contains("unexpected ':'") => squeezed(at),
        _ if said.contains("mapping values") => {
            squeezed(at).or_else(|| squeezed(boundary(text, line_start.saturating_sub(1))))
        }
        _ => None,
    } {
        problem
    } else if let Some(problem) = [text[..line_start].trim_end().len(), began, at]
        .into_iter()
        .filter(|_| !context.contains("flow m") && !context.contains("flow s"))
        .find_map(|near| mistyped(line_of(near).0, line_of(near).1))
    {
        problem
    } else if said.contains("<document start>") {
        Problem::syntax(at, "more text follows the end of this document")
            .help("check the brackets; between two documents, put a line `---`")
    } else if let Some(quote) = line.find(CURLY_QUOTES) {
        Problem::syntax(line_start + quote, "curly quotes do not quote anything in YAML").help("use straight quotes")
    } else if said.contains("expected ':'") {
        Problem::syntax(began, "this line is not `key: value`").help("a remark begins with #")
    } else if said.contains("expected ',' or") {
        let closer = if said.contains(']') { ']' } else { '}' };
        let problem = Problem::syntax(
            if line_of(began).0 == line_start { at } else { began },
            format!("a comma or the closing `{closer}` is missing"),
        );
        problem.help("put a comma between entries, and close every bracket that is opened")
    } else if said.contains("mapping values") {
        Problem::syntax(at, "a colon cannot stand here")
            .help("check the indentation; put text with a colon in quotes, and a turn on one line in braces")
    } else if context.contains("block") {
        Problem::syntax(at, "this does not line up with the lines above it")
            .help("check the indentation, and any quotes or brackets before it")
    } else {
        Problem::syntax(at.min(text.trim_end().len()), format!("this is not valid YAML: {said}"))
    }
}
