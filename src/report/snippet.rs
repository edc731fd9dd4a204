//! One diagnostic as text, with its line of source.

use super::{Diagnostic, Look};
use crate::cards::spelling::{Ranges, Speller};
use crate::record::{Source, escape_controls, is_control};
use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};
use std::ops::Range;

/// How many characters of a long line are shown before the marked span, of the span, and in all.
const BEFORE: usize = 40;
const MARKED: usize = 60;
const WIDTH: usize = 110;

/// The part of its line around `span`, safe to print, and where the span is in it.
fn window(source: &Source, span: &Range<usize>) -> (String, Range<usize>) {
    let lead = source.origin.lead.min(span.start);
    let in_line = |letter: &char| !matches!(letter, '\n' | '\r');
    let mut before: Vec<char> =
        source.text[lead..span.start].chars().rev().take_while(in_line).take(WIDTH + 1).collect();
    let mut after: Vec<char> = source.text[span.start..].chars().take_while(in_line).take(WIDTH + 1).collect();
    let begins_mid_line = source.origin.column > 1 && !source.text[lead..span.start].contains('\n');
    let fits = before.len() + after.len() <= WIDTH;
    if (!fits && before.len() > BEFORE) || (begins_mid_line && source.origin.column > 9) {
        before.truncate(if fits { WIDTH } else { BEFORE });
        before.push('…');
    }
    let room = WIDTH.saturating_sub(before.len()).max(MARKED);
    if after.len() > room {
        after.truncate(room);
        after.push('…');
    }
    let marked = source.text[span.clone()].chars().take(MARKED).count().min(after.len());
    let safe = |letter: &char| match *letter {
        '\t' => '→',
        letter if is_control(letter) => '\u{fffd}',
        letter => letter,
    };
    let before: String = before.iter().rev().map(safe).collect();
    let [marked, after] = [&after[..marked], &after[marked..]].map(|part| String::from_iter(part.iter().map(safe)));
    (format!("{before}{marked}{after}"), before.len()..before.len() + marked.trim_end().len())
}

/// The bytes to mark: the value concerned, or if the fault is about one card, its last occurrence in that value.
pub(super) fn marked(source: &Source, diagnostic: &Diagnostic) -> Range<usize> {
    let (value, mut found) = (diagnostic.detail.span.clone(), None);
    if let Some(card) = diagnostic.detail.card {
        let bare = source.text[value.clone()].lines().next().unwrap_or_default().replace(['"', '\'', '[', ']'], " ");
        Speller::default().read(&bare, Ranges::Read, |token, span| {
            if token.is_ok_and(|token| token.card == Some(card)) {
                found = Some(value.start + span.start..value.start + span.end);
            }
        });
    }
    found.unwrap_or(value)
}

/// `quoted` is the source to show a line of, with its name.
pub(super) fn render(diagnostic: &Diagnostic, level: Level, quoted: Option<(&str, &Source)>, look: Look) -> String {
    let safe = |text: &str| escape_controls(text).into_owned();
    let mut group =
        Group::with_title(level.primary_title(safe(&(diagnostic.when() + &diagnostic.message))).id(diagnostic.code));
    match (quoted, diagnostic.line.zip(diagnostic.column)) {
        (Some((file, source)), Some((line, column))) => {
            group = group.element(Origin::path(safe(file)).line(line).char_column(column));
            let (text, span) = window(source, &marked(source, diagnostic));
            if !text.trim().is_empty() {
                group = group
                    .element(Snippet::source(text).line_start(line).annotation(AnnotationKind::Primary.span(span)));
            }
        }
        (Some((file, _)), None) => group = group.element(Origin::path(safe(file))),
        (None, _) => {}
    }
    let labelled = |label: String, text: &str| Level::NOTE.with_name(label).message(safe(text));
    let rule = diagnostic.rule.zip(diagnostic.detail.gist.as_deref());
    let group = group
        .elements(diagnostic.detail.context.iter().map(|(label, text)| labelled(label.to_string(), text)))
        .elements(rule.map(|(number, gist)| labelled(format!("rule {number}"), gist)))
        .elements(diagnostic.detail.instead.iter().map(|words| labelled("instead".into(), words)))
        .elements(diagnostic.help.iter().map(|help| Level::HELP.message(safe(help))))
        .elements(diagnostic.notes.iter().map(|note| Level::NOTE.message(safe(note))));
    let renderer = if look.colour { Renderer::styled() } else { Renderer::plain() };
    // The file position is a separate element, since the window's columns differ. Drop the divider that this adds.
    let is_divider = |line: &&str| line.contains(":::") && !line.contains(['|', '=', '>']) && line.len() < 40;
    let rendered = renderer.term_width(10 * WIDTH).render(&[group]);
    rendered.lines().filter(|line| !is_divider(line)).flat_map(|line| [line, "\n"]).collect()
}
