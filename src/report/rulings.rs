//! What a table decided, as reports list it.

use super::diagnostic::when;
use super::words::{counted, listed};
use crate::case::Case;
use crate::engine::{Finding, Leaving, Ruling, Stage};
use crate::rules::Code;
use schemars::JsonSchema;
use serde::Serialize;

/// The kind of a [`RulingReport`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
#[schemars(description = "The kind of a ruling.")]
#[non_exhaustive]
pub enum RulingKind {
    /// A rule was broken, and play went on (A1).
    FoulStands,
    /// Play went on from the table as it lay (A2).
    Gap,
    /// A player chose to leave the game (A3).
    Resigns,
    /// A player was made to leave it (A3).
    Forfeits,
    /// Points were taken off a player (A4).
    Penalty,
}

impl RulingKind {
    /// As reports give it.
    pub fn name(self) -> &'static str {
        match self {
            RulingKind::FoulStands => "foul-stands",
            RulingKind::Gap => "gap",
            RulingKind::Resigns => "resigns",
            RulingKind::Forfeits => "forfeits",
            RulingKind::Penalty => "penalty",
        }
    }
}

/// Something that the table or its arbiter decided.
///
/// ```
/// use vazhushal::{RulingKind, check};
///
/// let report = &check("{players: [A, B], dealer: A, deal: {upcard: 9D}, turns: [2c, B resigns]}")[0];
/// let ruling = &report.rulings()[0];
/// assert_eq!((ruling.kind, ruling.turn, ruling.player.as_deref()), (RulingKind::Resigns, 1, Some("B")));
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[schemars(description = "Something that the table or its arbiter decided.")]
#[non_exhaustive]
pub struct RulingReport {
    /// What was decided.
    pub kind: RulingKind,
    /// The game of a match, from 1.
    pub game: Option<usize>,
    /// The turn of a foul, from 1. For all else, a foul in the deal included, how many turns came before it.
    pub turn: usize,
    /// The player concerned.
    pub player: Option<String>,
    /// For a foul, the errors that it would have had.
    #[schemars(with = "Vec<String>")]
    pub codes: Vec<Code>,
    /// For a penalty.
    pub points: Option<u32>,
}

impl RulingReport {
    pub(super) fn new(case: &Case, ruling: &Finding<Ruling>) -> RulingReport {
        let (kind, points) = match ruling.what {
            Ruling::Foul(_) => (RulingKind::FoulStands, None),
            Ruling::Gap => (RulingKind::Gap, None),
            Ruling::Leaves(Leaving::Resigns) => (RulingKind::Resigns, None),
            Ruling::Leaves(Leaving::Forfeits) => (RulingKind::Forfeits, None),
            Ruling::Penalty(points) => (RulingKind::Penalty, Some(points)),
        };
        RulingReport {
            kind,
            game: case.game_number(ruling.game),
            turn: turns_to(ruling.stage),
            player: ruling.player.map(|seat| case.document.players[seat.index()].clone()),
            codes: codes(&ruling.what),
            points,
        }
    }
}

/// How many turns have been played once a stage is over.
pub(super) fn turns_to(stage: Stage) -> usize {
    if let Stage::Incident { after, .. } = stage { after } else { stage.turn_number().unwrap_or(0) }
}

/// The codes of a ruling's faults, each once.
fn codes(ruling: &Ruling) -> Vec<Code> {
    let all = ruling.faults().iter().map(|(_, fault)| fault.code());
    all.fold(Vec::new(), |codes, code| if codes.contains(&code) { codes } else { [codes, vec![code]].concat() })
}

/// A ruling as one line of a list.
pub(super) fn line(case: &Case, ruling: &Finding<Ruling>) -> String {
    let who = ruling.player.map_or("a player".into(), |seat| case.names().of(seat));
    let what = match ruling.what {
        Ruling::Foul(_) => {
            let mut rules: Vec<&str> =
                codes(&ruling.what).into_iter().filter_map(|code| Some(code.rule()?.number())).collect();
            rules.dedup();
            let foul = if ruling.stage == Stage::Start { "the deal".into() } else { format!("{who}'s foul") };
            format!("{foul} stands (against {})", listed(rules.iter().map(|rule| format!("rule {rule}")), "and"))
        }
        Ruling::Gap => "play goes on from the table as it lay".into(),
        Ruling::Leaves(Leaving::Resigns) => format!("{who} resigns"),
        Ruling::Leaves(Leaving::Forfeits) => format!("{who} forfeits"),
        Ruling::Penalty(points) => format!("{who} is penalised {}", counted(points, "point")),
    };
    let game = when(case.game_number(ruling.game), None).map_or(String::new(), |game| game + ", ");
    format!("{game}{}: {what}", moment(ruling.stage))
}

/// "turn 3", or "after turn 3" for something between turns.
pub(super) fn moment(stage: Stage) -> String {
    match (stage, turns_to(stage)) {
        (Stage::Turn(_), turn) => format!("turn {turn}"),
        (_, 0) => "before turn 1".into(),
        (_, turn) => format!("after turn {turn}"),
    }
}
