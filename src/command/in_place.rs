//! A whole file in canonical form, for `fmt --check` and `fmt --write`: in the syntax that it has, with its comments.

use super::{Format, Framing, Heading, Input, Piece, Request, Stop, fmt, judge, split};
use crate::analysis::Thoroughness;
use crate::record::{Comments, Source, Syntax, line_end_of};
use crate::report::text;

/// One document in canonical form.
struct Canonical {
    text: String,
    with_comments: String,
    /// The text between it and the document before.
    gap: String,
}

fn canonical(
    text: &str,
    framing: Framing,
    about: &Request,
    format: Format,
    short: bool,
) -> Result<(Vec<Canonical>, String), String> {
    let (mut passed, mut documents) = (0, Vec::new());
    let mut one = |piece: Piece, document| {
        let input = Input { heading: Heading { file: "-", document }, piece: &piece };
        let mut checked = judge(input, about, Thoroughness::Codes).value;
        let body = fmt::canonical(&mut checked, input.heading, format, short);
        let (Ok(case), Some(written)) = (&checked.case, body) else {
            return Err(format!("document {document} cannot be read: {}", text::first_error(&checked.report)));
        };
        if !case.document.warnings.is_empty() {
            return Err("the number of a turn that is not its own would be lost".into());
        } else if Source::inline(&written).tree().is_none_or(|new| new.users_keys() < case.tree.users_keys()) {
            return Err("a note that has no place in canonical form would be lost".into());
        }
        let bytes = case.source.in_file();
        let gap = text[std::mem::replace(&mut passed, bytes.end)..bytes.start].to_owned();
        let with_comments = match format {
            Format::Json => written.clone(),
            _ => Comments::of(&case.source, &case.tree).put_into(&written),
        };
        Ok(Canonical { text: written, with_comments, gap })
    };
    let _ = split(text.as_bytes(), framing, &mut |piece: Piece| {
        documents.push(one(piece, documents.len() + 1));
        if matches!(documents.last(), Some(Ok(_))) { Ok(()) } else { Err(Stop) }
    });
    Ok((documents.into_iter().collect::<Result<_, _>>()?, text[passed..].to_owned()))
}

fn comments_in(gap: &str) -> String {
    gap.lines().filter_map(|line| Some(format!("{}\n", line[line.find('#')?..].trim_end()))).collect()
}

/// Whether every document is JSON. One that only begins like JSON counts as YAML.
fn is_json(text: &str, framing: Framing) -> bool {
    let mut check = |piece: Piece| {
        let (source, _) = piece.source();
        let is_json = matches!(source.syntax, Syntax::Json | Syntax::JsonOrYaml) && source.tree().is_some();
        if is_json { Ok(()) } else { Err(Stop) }
    };
    split(text.as_bytes(), framing, &mut check).is_ok()
}

/// The new text of a file, or else why it is left as it is. It keeps its line ends, and any byte-order mark.
pub fn formatted(text: &str, framing: Framing, about: &Request, short: bool) -> Result<String, String> {
    let (line_end, mark) = (line_end_of(text), if text.starts_with('\u{feff}') { "\u{feff}" } else { "" });
    let text = &text[mark.len()..].replace(line_end, "\n");
    let format = if is_json(text, framing) { Format::Json } else { Format::Yaml };
    let (documents, end) = canonical(text, framing, about, format, short)?;
    let gaps = || documents.iter().map(|document| &document.gap).chain([&end]);
    if gaps().any(|gap| gap.lines().any(|line| line.starts_with("```"))) {
        return Err("the Markdown fence round the record would be lost".into());
    }
    let each = documents.iter().map(|document| comments_in(&document.gap) + &document.with_comments);
    let is_array = documents.first().is_some_and(|first| first.gap.trim_end().ends_with('['));
    let new = match format {
        Format::Json if is_array => {
            format!("[\n{}\n]\n", each.map(|line| line.trim_end().to_owned()).collect::<Vec<_>>().join(",\n"))
        }
        Format::Json => each.collect(),
        _ => each.collect::<Vec<_>>().join("---\n"),
    } + &comments_in(&end);

    // A last check: the new text must read as the old one did, and have at least as many `#`.
    let reads_alike = canonical(&new, framing, about, format, short)
        .is_ok_and(|(again, _)| again.iter().map(|new| &new.text).eq(documents.iter().map(|old| &old.text)));
    match reads_alike && new.matches('#').count() >= text.matches('#').count() {
        true => Ok(mark.to_owned() + &new.replace('\n', line_end)),
        false => Err("a `#` comment, for which canonical form has no place, would be lost".into()),
    }
}
