//! What the library adds for its users to the engine's own types.

mod bot;
mod game;
mod state;

pub use bot::{CannotPlay, Tournament};
pub use game::{Game, Moves};
pub use state::{CannotDeal, LegalMoves, Refusal};

use crate::case::{Case, Request, Viewer};
use crate::record::{Framing, Piece, json_line, split};
use crate::report::{Checked, Diagnostic, Heading, Look, Verdict, text};
use std::fmt;

/// The referee's report on one document. It displays as the text that the command prints.
///
/// ```
/// let reports = vazhushal::check("{players: [A, B], dealer: A, deal: {upcard: 9D}}");
/// assert_eq!(reports[0].outcome, Some("unfinished"));
/// assert!(reports[0].to_json().contains(r#""next":"A""#));
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Report {
    /// Legal, illegal or unreadable.
    pub verdict: Verdict,
    /// Clockwise; empty if the document cannot be read.
    pub players: Vec<String>,
    /// How it ended, such as `went-out`, if it is legal.
    pub outcome: Option<&'static str>,
    /// The winners in seating order; empty if there are none, or they are unknown.
    pub winners: Vec<String>,
    /// Why it is not legal, the most basic fault first.
    pub errors: Vec<Diagnostic>,
    /// What could not be checked.
    pub warnings: Vec<Diagnostic>,
    json: String,
    text: String,
}

impl Report {
    fn new(checked: Checked) -> Report {
        let (json, text) = (json_line(&checked.report), text::report(&checked, false, Look::default()));
        let full = checked.report;
        let (outcome, winners) = full.result.as_ref().map(|result| result.outcome_and_winners()).unzip();
        let winners = winners.unwrap_or_default().to_vec();
        Report {
            verdict: full.verdict,
            players: full.players.unwrap_or_default(),
            outcome,
            winners,
            errors: full.errors,
            warnings: full.warnings,
            json,
            text,
        }
    }

    /// The whole report, as one line of `vazhushal check --format json`.
    pub fn to_json(&self) -> &str {
        &self.json
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.text)
    }
}

impl std::error::Error for Report {}

fn heading(document: usize) -> Heading<'static> {
    Heading { file: "-", document }
}

/// Judges every document of a text or of a file's bytes. There is always at least one report.
pub fn check(input: impl AsRef<[u8]>) -> Vec<Report> {
    reports(input.as_ref(), &Request::default())
}

/// The same verdicts, told with only what `player` has seen, as by `vazhushal check --as`.
///
/// ```
/// let record = "{players: [A, B], state: {next: A, hands: {A: 2C 9H, B: 7S 8S}}, move: {take: 0, discard: 7S}}";
/// assert!(vazhushal::check(record)[0].to_string().contains("in B's hand"));
/// assert!(!vazhushal::check_as(record, "A")[0].to_string().contains("B's hand"));
/// ```
pub fn check_as(input: impl AsRef<[u8]>, player: &str) -> Vec<Report> {
    reports(input.as_ref(), &Request { viewer: Some(Viewer::Named(player.into())), ..Request::default() })
}

fn reports(input: &[u8], request: &Request) -> Vec<Report> {
    let mut reports = Vec::new();
    // This sink never stops the splitting.
    let _ = split(input, Framing::Auto, &mut |piece: Piece| {
        reports.push(Report::new(Checked::new(heading(reports.len() + 1), Case::open(&piece, request), true)));
        Ok(())
    });
    reports
}
