//! An error or a warning, for a reader who has no command line.

use super::draft::Draft;
use crate::record::{Problem, Source};
use crate::report::html::without_commands;
use crate::report::{Checked, Diagnostic, snippet};
use crate::rules::Rule;
use serde::Serialize;

/// How many characters are quoted on either side of a place, and of the place itself.
const QUOTED: usize = 80;

#[derive(Default, Serialize)]
pub struct Remark {
    /// "game 2, turn 8", or as much of it as applies.
    when: Option<String>,
    message: String,
    rule: Option<Cited>,
    help: Option<String>,
    notes: Vec<String>,
    /// The nearest legal turn.
    instead: Option<Instead>,
    quote: Option<Quote>,
}

#[derive(Serialize)]
struct Cited {
    number: &'static str,
    title: &'static str,
    gist: String,
}

#[derive(Serialize)]
struct Instead {
    words: String,
    draft: Option<Draft>,
}

/// A line of the record, parted round the place.
#[derive(Serialize)]
struct Quote {
    line: usize,
    column: usize,
    before: String,
    marked: String,
    after: String,
}

impl Quote {
    fn new(source: &Source, diagnostic: &Diagnostic) -> Option<Quote> {
        let span = snippet::marked(source, diagnostic);
        let rest_of_line = |text: &str| -> String {
            text.chars().take_while(|letter| !matches!(letter, '\n' | '\r')).take(QUOTED).collect()
        };
        let before: String = source.text.get(..span.start)?.chars().rev().take(QUOTED).collect();
        let marked = rest_of_line(source.text.get(span.clone())?);
        Some(Quote {
            line: diagnostic.line?,
            column: diagnostic.column?,
            before: rest_of_line(&before).chars().rev().collect(),
            after: rest_of_line(source.text.get(span.start + marked.len()..)?),
            marked,
        })
    }
}

impl Remark {
    pub(super) fn new(checked: &Checked, diagnostic: &Diagnostic) -> Remark {
        let (source, before) = match &checked.case {
            Ok(case) => (
                Some(&case.source).filter(|_| !diagnostic.detail.in_proposal),
                case.judgement.faults.first().and_then(|fault| fault.before.as_deref()),
            ),
            Err(unread) => (Some(&unread.source).filter(|_| !unread.of_proposal), None),
        };
        let cite = |rule: Rule| Cited {
            number: rule.number(),
            title: rule.title(),
            gist: diagnostic.detail.gist.clone().unwrap_or_else(|| rule.gist().into()),
        };
        Remark {
            when: crate::report::diagnostic::when(diagnostic.game, diagnostic.turn),
            message: diagnostic.message.clone(),
            rule: diagnostic.rule.and_then(Rule::named).map(cite),
            help: diagnostic.help.as_deref().and_then(without_commands),
            notes: diagnostic.notes.iter().filter_map(|note| without_commands(note)).collect(),
            instead: diagnostic.detail.instead.as_ref().map(|(turn, words)| Instead {
                words: words.clone(),
                draft: before.and_then(|state| Draft::new(state, turn)),
            }),
            quote: source.and_then(|source| Quote::new(source, diagnostic)),
        }
    }

    pub fn errors(checked: &Checked) -> Vec<Remark> {
        checked.report.errors.iter().map(|error| Remark::new(checked, error)).collect()
    }

    pub fn plain(message: &str) -> Remark {
        Remark { message: message.to_owned(), ..Remark::default() }
    }

    pub fn of_problem(problem: &Problem) -> Remark {
        Remark { help: problem.help.as_deref().and_then(without_commands), ..Remark::plain(&problem.message) }
    }
}
