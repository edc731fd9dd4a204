//! Faults and warnings, for a reader who has a page and no command line.

use crate::case::Case;
use crate::engine::Stage;
use crate::report::{CheckReport, Diagnostic, message};
use serde::Serialize;

/// One misnumbered turn can earn a warning for every turn after it.
const MOST_WARNINGS: usize = 50;

#[derive(Serialize)]
pub(super) struct Remark {
    code: &'static str,
    rule: Option<&'static str>,
    game: Option<usize>,
    turn: Option<usize>,
    message: String,
    /// The rule in one line.
    gist: Option<String>,
    /// The nearest legal turn, in words.
    instead: Option<String>,
    notes: Vec<String>,
}

/// The clauses of some advice that can be followed without a terminal, if there are any.
pub fn without_commands(advice: &str) -> Option<String> {
    let is_flag = |word: &str| word.strip_prefix("--").is_some_and(|name| name.starts_with(char::is_lowercase));
    let is_command = |clause: &&str| clause.contains("`vazhushal ") || clause.split([' ', '`']).any(is_flag);
    let clauses: Vec<&str> = advice.split("; ").filter(|clause| !is_command(clause)).collect();
    (!clauses.is_empty()).then(|| clauses.join("; "))
}

impl Remark {
    fn new(diagnostic: &Diagnostic, gist: Option<String>) -> Remark {
        Remark {
            code: diagnostic.code,
            rule: diagnostic.rule,
            game: diagnostic.game,
            turn: diagnostic.turn,
            message: diagnostic.message.clone(),
            gist,
            instead: diagnostic.detail.instead.as_ref().map(|(_, words)| words.clone()),
            notes: diagnostic.help.iter().chain(&diagnostic.notes).filter_map(|note| without_commands(note)).collect(),
        }
    }
}

pub(super) fn faults(case: &Case, report: &CheckReport) -> Vec<Remark> {
    let found = report.errors.iter().zip(&case.judgement.faults);
    found.map(|(error, finding)| Remark::new(error, message::gist(finding, &case.rules))).collect()
}

/// The first few of each code, so that a flood of one kind hides no other.
pub(super) fn warnings(report: &CheckReport) -> Vec<Remark> {
    let mut shown: Vec<Remark> = Vec::new();
    for warning in &report.warnings {
        if shown.iter().filter(|earlier| earlier.code == warning.code).count() < MOST_WARNINGS {
            shown.push(Remark::new(warning, None));
        }
    }
    shown
}

/// What to say in place of the cards, when a fault comes before there is a table.
pub(super) fn why_no_table(stage: Stage) -> &'static str {
    match stage {
        Stage::Players => "No cards are dealt, because these players cannot play with this pack.",
        Stage::Game => "No cards are dealt, because this game may not begin as it is written.",
        Stage::Claim => "No game has been played.",
        Stage::Start | Stage::Turn(_) | Stage::Incident { .. } | Stage::Showdown(_) => {
            "The cards that are written make no possible table."
        }
    }
}
