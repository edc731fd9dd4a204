//! The verdict on a document, or on the turn proposed for it.

use super::Remark;
use super::draft::Draft;
use crate::case::Case;
use crate::report::reasons::{self, Reason};
use crate::report::words::{Look, Names, rules_text};
use crate::report::{Checked, Verdict, text};
use serde::Serialize;

#[derive(Serialize)]
pub struct Ruling {
    verdict: Verdict,
    certain: bool,
    /// What is taken on trust, in a sentence, or nothing. The warnings that say only this are left out.
    on_trust: &'static str,
    rules: Option<String>,
    turns: Option<usize>,
    /// How a legal document ends or stands, and whether that is the end of its play.
    outcome: Option<String>,
    over: bool,
    errors: Vec<Remark>,
    warnings: Vec<Remark>,
    /// A legal proposed turn in words. For one that is only begun, a way to finish it.
    told: Option<String>,
    completion: Option<Draft>,
    reasons: Vec<Reason>,
}

impl Ruling {
    pub fn new(checked: &Checked) -> Ruling {
        let (report, case, look) = (&checked.report, checked.understood(), Look::default());
        let legal = case.filter(|case| case.is_legal());
        let is_begun = case.is_some_and(|case| case.unfinished.is_some());
        let proposed = legal.and_then(reasons::proposed);
        let told = legal.zip(proposed.as_ref()).map(|(case, (state, turn))| {
            let who = Names(&case.document.players).of(state.next());
            match is_begun {
                true => format!("{who} can {}", look.advice(state, turn, true)),
                false => format!("{who} {}", look.turn(state, turn, "s")),
            }
        });
        let unusual = report.warnings.iter().filter(|warning| !warning.detail.is_usual);
        let has_ended = |case: &Case| case.judgement.games.last().is_some_and(|end| end.result.next.is_none());
        Ruling {
            verdict: report.verdict,
            certain: report.certain != Some(false),
            on_trust: case.map_or("", |case| text::on_trust(case, report).trim_end()),
            rules: case.map(|case| rules_text(&case.document.rules, case.document.players.len())),
            turns: report.turns,
            outcome: legal.and_then(text::outcome),
            over: legal.is_some_and(has_ended),
            errors: Remark::errors(checked),
            warnings: unusual.map(|warning| Remark::new(checked, warning)).collect(),
            told,
            completion: proposed.filter(|_| is_begun).and_then(|(state, turn)| Draft::new(&state, turn)),
            reasons: report.reasons.clone().unwrap_or_default(),
        }
    }
}
