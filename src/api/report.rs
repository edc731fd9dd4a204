//! The verdict on a document, as values.

use crate::analysis::{Thoroughness, examine};
use crate::case::{Case, Request, Unread, Viewer, Voice};
use crate::engine::{Fault, GameResult, Outcome};
use crate::record::{Framing, Piece, json_line, split};
use crate::report::{CheckReport, Checked, Diagnostic, Heading, Look, RulingReport, Verdict, text};
use crate::witness::ScoreRange;
use std::fmt;
use std::sync::OnceLock;

/// The referee's report on one document. It displays as the text that the command prints.
///
/// ```
/// let reports = vazhushal::check("{players: [A, B], dealer: A, deal: {upcard: 9D}}");
/// assert_eq!(reports[0].outcome(), Some(vazhushal::Outcome::Unfinished));
/// assert!(reports[0].to_json().contains(r#""next":"A""#));
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Report {
    /// Legal, illegal or unreadable.
    pub verdict: Verdict,
    /// Clockwise; empty if the document cannot be read.
    pub players: Vec<String>,
    /// The name of its [`outcome`](Self::outcome).
    pub outcome: Option<&'static str>,
    /// The winners in seating order; empty if there are none, or they are unknown.
    pub winners: Vec<String>,
    /// Why it is not legal, the most basic fault first.
    pub errors: Vec<Diagnostic>,
    /// What could not be checked, and each foul that stands.
    pub warnings: Vec<Diagnostic>,
    games: Vec<GameResult>,
    /// The match's outcome, if the document is a match.
    ended: Option<Outcome>,
    ranges: Option<Vec<Option<ScoreRange>>>,
    faults: Vec<Fault>,
    whole: CheckReport,
    json: OnceLock<String>,
    text: String,
}

impl Report {
    pub(super) fn new(document: usize, case: Result<Case, Box<Unread>>, voice: Voice) -> Report {
        let checked = Checked::new(Heading { file: "-", document }, examine(case, voice, Thoroughness::Full));
        let judgement = checked.case.as_ref().ok().map(|case| &case.judgement);
        let games: Vec<GameResult> = judgement.iter().flat_map(|it| &it.games).map(|end| end.result.clone()).collect();
        let (whole, result) = (&checked.report, checked.report.result.as_ref());
        let (outcome, winners) = result.map(|result| result.outcome_and_winners()).unzip();
        Report {
            verdict: whole.verdict,
            players: whole.players.clone().unwrap_or_default(),
            outcome,
            winners: winners.unwrap_or_default().to_vec(),
            errors: whole.errors.clone(),
            warnings: whole.warnings.clone(),
            ended: judgement.and_then(|it| Some(it.standing.as_ref()?.outcome)),
            ranges: games.len().checked_sub(1).and_then(|last| checked.ranges_of(last)).map(Vec::from),
            games,
            faults: judgement.iter().flat_map(|it| &it.faults).map(|found| found.what.clone()).collect(),
            json: OnceLock::new(),
            text: text::report(&checked, false, Look::default()),
            whole: checked.report,
        }
    }

    /// How a legal game or match ended, or that it has not.
    pub fn outcome(&self) -> Option<Outcome> {
        self.ended.or(self.result().map(|result| result.outcome)).filter(|_| self.verdict == Verdict::Legal)
    }

    /// The result of a legal game, or of the last game of a legal match. Its seats are places in `players`.
    pub fn result(&self) -> Option<&GameResult> {
        self.games.last().filter(|_| self.verdict == Verdict::Legal)
    }

    /// Each game's result, as far as the record is legal.
    pub fn games(&self) -> &[GameResult] {
        &self.games
    }

    /// The scores of that [`result`](Self::result), by name. There are none unless it is a stock-out with no card hidden.
    ///
    /// ```
    /// let record = "{players: [A, B], state: {next: A, hands: {A: 2C, B: 9H}, stock: 0}}";
    /// assert_eq!(vazhushal::check(record)[0].scores(), [("A", -2), ("B", -9)]);
    /// ```
    pub fn scores(&self) -> Vec<(&str, i32)> {
        let scored = self.result().into_iter().flat_map(GameResult::scored);
        scored.filter_map(|(seat, score)| Some((self.players.get(seat.index())?.as_str(), score))).collect()
    }

    /// If that result is a stock-out with hidden hands: by seat, the possible scores. A player who has left has none.
    pub fn score_ranges(&self) -> Option<&[Option<ScoreRange>]> {
        self.ranges.as_deref()
    }

    /// What the table decided, in order.
    pub fn rulings(&self) -> &[RulingReport] {
        &self.whole.rulings
    }

    /// The facts behind each of `errors`. There are none if the text itself cannot be read.
    pub fn faults(&self) -> &[Fault] {
        &self.faults
    }

    /// Whether the verdict rests on no hidden card, gap or unfinished search.
    pub fn is_certain(&self) -> bool {
        self.whole.certain == Some(true)
    }

    /// How many turns were played legally.
    pub fn turns(&self) -> usize {
        self.whole.turns.unwrap_or(0)
    }

    /// The whole report, as one line of `vazhushal check --format json`.
    pub fn to_json(&self) -> &str {
        self.json.get_or_init(|| json_line(&self.whole))
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.text)
    }
}

impl std::error::Error for Report {}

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
        reports.push(Report::new(reports.len() + 1, Case::open(&piece, request), Voice::Files));
        Ok(())
    });
    reports
}
