//! The library's public face.

use crate::case::{Case, Hearing, Request, hear};
use crate::engine::{Tolerance, replay};
use crate::record::{Document, Framing, Origin, Piece, Source, Syntax, document_node, split};
use crate::report::moves::MovesReport;
use crate::report::{self, Diagnostic, Heading, Look, Verdict};
use crate::solver::{Depth, Solver};
use std::fmt;

/// The referee's report on one document. It displays as the text that the command prints.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Report {
    /// Legal, illegal or unreadable.
    pub verdict: Verdict,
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

fn json_line(value: &impl serde::Serialize) -> String {
    let mut line = Vec::new();
    report::write_json(value, &mut line);
    String::from_utf8_lossy(&line).trim_end().to_owned()
}

impl Report {
    fn new(document: usize, hearing: &Hearing) -> Report {
        let full = report::Report::new(Heading { file: "-", document }, hearing, true);
        let (outcome, winners) = full.result.as_ref().map(|result| result.outcome_and_winners()).unzip();
        Report {
            verdict: full.verdict,
            outcome,
            winners: winners.unwrap_or_default().iter().map(ToString::to_string).collect(),
            json: json_line(&full),
            text: report::text::report(&full, hearing, false, Look::default()),
            errors: full.errors,
            warnings: full.warnings,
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

/// Judges every document of a text or of a file's bytes. There is always at least one report.
pub fn check(input: impl AsRef<[u8]>) -> Vec<Report> {
    let (request, mut reports) = (Request::default(), Vec::new());
    // This sink never stops the splitting.
    let _ = split(input.as_ref(), Framing::Auto, &mut |piece: Piece| {
        reports.push(Report::new(reports.len() + 1, &hear(&piece, &request)));
        Ok(())
    });
    reports
}

/// A legal game or match, to be played on turn by turn.
///
/// ```
/// use vazhushal::Game;
///
/// let mut game = Game::read("
///     players: [North, South]
///     state: {next: North, hands: {North: 8D 10D 3C}, line: KS 9D}
/// ")?;
/// assert_eq!(game.moves().takes, [1]);
///
/// let refused = game.play("{take: 2, discard: 3C}").unwrap_err();
/// assert_eq!(refused.errors[0].code, "deepest-not-melded");
/// assert_eq!(game.next_player(), Some("North"));
///
/// game.play("{take: 1, meld: 8D 9D 10D, discard: 3C}")?;
/// assert_eq!(game.report().winners, ["North"]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Game {
    text: String,
    syntax: Syntax,
    origin: Origin,
    document: Document,
}

/// What the player to move can do.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Moves {
    /// Each number of cards that may be taken from the line, ascending.
    pub takes: Vec<usize>,
    /// Whether some turn goes out.
    pub can_go_out: bool,
    /// False if hidden cards or the search budget left something undecided.
    pub exact: bool,
    json: String,
}

impl Moves {
    /// The whole answer, with a turn for each take, as `vazhushal moves --format json` gives it.
    pub fn to_json(&self) -> &str {
        &self.json
    }
}

impl Game {
    /// Reads the first document of `input`, or gives the report that says why it is not legal.
    pub fn read(input: impl AsRef<[u8]>) -> Result<Game, Box<Report>> {
        let (request, mut first) = (Request::default(), None);
        let _ = split(input.as_ref(), Framing::Auto, &mut |piece: Piece| {
            first = Some(Game::of(hear(&piece, &request)));
            Err(crate::record::Stop)
        });
        first.expect("every input has a first piece")
    }

    fn of(hearing: Hearing) -> Result<Game, Box<Report>> {
        match hearing {
            Ok(case) if case.is_legal() => {
                let Source { text, syntax, origin } = case.source;
                Ok(Game { text: text.to_owned(), syntax, origin, document: case.document })
            }
            refused => Err(Box::new(Report::new(1, &refused))),
        }
    }

    fn hear<'a>(&'a self, request: &'a Request) -> Hearing<'a> {
        Case::new(Source { text: &self.text, syntax: self.syntax, origin: self.origin }, self.document.clone(), request)
    }

    /// Plays a turn such as `{draw: QH, discard: 3C}`. If it is refused, the game is as it was.
    pub fn play(&mut self, turn: &str) -> Result<(), Box<Report>> {
        let request = Request { proposal: Some(turn.to_owned()), ..Request::default() };
        *self = Game::of(self.hear(&request))?;
        Ok(())
    }

    /// Whose turn it is, or `None` once the game has ended. This replays the game, and does nothing else.
    pub fn next_player(&self) -> Option<&str> {
        let rules = self.document.rules.resolve(self.document.players.len());
        let next = replay(&rules, &self.document.play, Tolerance::Strict, |_, _, _| {}).games.last()?.result.next?;
        Some(&self.document.players[next.index()])
    }

    /// How the game stands.
    pub fn report(&self) -> Report {
        Report::new(1, &self.hear(&Request::default()))
    }

    /// What the player to move can do, or after a stock-out the best that each can score.
    pub fn moves(&self) -> Moves {
        let request = Request::default();
        let answer = |case: &Case| {
            let (state, _, moves) = case.moves(Solver::THOROUGH)?;
            Some(Moves {
                takes: (1..)
                    .zip(&moves.depths)
                    .filter(|(_, depth)| matches!(depth, Depth::Open(_)))
                    .map(|(count, _)| count)
                    .collect(),
                can_go_out: moves.go_out.is_some(),
                exact: moves.exact,
                json: json_line(&MovesReport::new(&case.document.players, &state, &moves)),
            })
        };
        self.hear(&request).ok().as_ref().and_then(answer).unwrap_or_default()
    }

    /// The game so far as a YAML record, without the notes of the one it was read from.
    pub fn to_yaml(&self) -> String {
        document_node(&self.document, None).to_yaml()
    }
}
