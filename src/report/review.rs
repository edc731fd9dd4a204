//! The report of `review`.

use super::grade::{self, GradesReport};
use super::verdict::named;
use super::words::{Look, Names, counted, joined, listed, say};
use super::{CheckReport, text};
use crate::analysis::{Chance, FindingKind, Hindrance, Missed, Review, WouldWin};
use crate::case::Case;
use crate::engine::Stage;
use crate::record::{Node, show_node, turn_node};
use schemars::JsonSchema;
use serde::Serialize;
use std::collections::BTreeMap;

/// Something that a player missed.
#[derive(Serialize, JsonSchema)]
struct FindingReport {
    kind: FindingKind,
    /// The game of a match, from 1.
    game: Option<usize>,
    /// From 1; null in the showdown.
    turn: Option<usize>,
    player: String,
    /// The turn, or the showdown entry, that could have been played in place of the one recorded.
    #[serde(rename = "move")]
    better: Node<'static>,
    /// In the showdown, how many more points it makes.
    points: Option<i32>,
    /// In the showdown, whether those points alone change who wins; null if hidden cards leave that unknown.
    changed_winner: Option<bool>,
    /// Who would have won, if so.
    winners: Option<Vec<String>>,
    /// The finding in words. The wording may change.
    message: String,
}

/// What could not be judged for one player.
#[derive(Serialize, JsonSchema)]
struct UnjudgedReport {
    kind: FindingKind,
    game: Option<usize>,
    player: String,
    /// Empty for the showdown, and for a game that is only its result.
    turns: Vec<usize>,
    #[schemars(extend("enum" = ["hidden-cards", "out-of-steps", "no-showdown"]))]
    reason: &'static str,
}

/// What the players of a legal game missed.
#[derive(Serialize, JsonSchema)]
#[schemars(title = "Review")]
pub struct ReviewReport {
    file: String,
    document: usize,
    id: Option<String>,
    /// In the order of play.
    findings: Vec<FindingReport>,
    /// Whether everything could be judged.
    exact: bool,
    unjudged: Vec<UnjudgedReport>,
    /// Only if they were asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    grades: Option<GradesReport>,
}

impl ReviewReport {
    pub fn new(case: &Case, report: &CheckReport, review: &Review) -> ReviewReport {
        let names = &case.document.players;
        let unjudged = review.unjudged.iter().map(|(&(game, kind, why, seat), turns)| UnjudgedReport {
            kind,
            game: case.game_number(Some(game)),
            player: names[seat.index()].clone(),
            turns: turns.clone(),
            reason: match why {
                Hindrance::HiddenCards => "hidden-cards",
                Hindrance::OutOfSteps => "out-of-steps",
                Hindrance::NoShowdown => "no-showdown",
            },
        });
        ReviewReport {
            file: report.file.clone(),
            document: report.document,
            id: report.id.clone(),
            findings: review.chances.iter().map(|chance| finding(case, chance)).collect(),
            exact: review.unjudged.is_empty(),
            unjudged: unjudged.collect(),
            grades: review.grades.as_ref().map(|grades| GradesReport::new(case, grades)),
        }
    }
}

fn finding(case: &Case, chance: &Chance) -> FindingReport {
    let names = &case.document.players;
    let (kind, better, showdown) = match &chance.missed {
        Missed::Win(turn) => (FindingKind::MissedWin, turn_node(names, turn, None), None),
        Missed::SafeDiscard { turn, .. } => (FindingKind::LosingDiscard, turn_node(names, turn, None), None),
        Missed::Points { show, scored, best, winners } => {
            (FindingKind::UnmeldedPoints, show_node(names, show, None), Some((best - scored, *winners)))
        }
    };
    let (changed_winner, winners) = match showdown {
        Some((_, WouldWin::Others(winners))) => (Some(true), named(names, Some(winners))),
        Some((_, WouldWin::Same)) => (Some(false), None),
        Some((_, WouldWin::Unknown)) | None => (None, None),
    };
    FindingReport {
        kind,
        game: case.game_number(Some(chance.game)),
        turn: chance.stage.turn_number(),
        player: names[chance.player.index()].clone(),
        better,
        points: showdown.map(|(points, _)| points),
        changed_winner,
        winners,
        message: sentence(Names(names), chance, Look::default()),
    }
}

pub(super) fn sentence(names: Names, chance: &Chance, look: Look) -> String {
    let (who, state) = (names.of(chance.player), &chance.before);
    match &chance.missed {
        Missed::Win(turn) => format!("{who} could have gone out: {}.", look.turn(state, turn, "")),
        Missed::SafeDiscard { turn, discarded, winner } => format!(
            "{who}'s discard of {} let {} go out. After a discard of {} there was no way out on that turn.",
            look.card(*discarded),
            names.of(*winner),
            look.cards(turn.discard)
        ),
        Missed::Points { show, scored, best, winners } => {
            let effect = match winners {
                WouldWin::Others(winners) if winners.sole().is_some() => "That would have won the game.",
                WouldWin::Others(_) => "That would have shared the win.",
                WouldWin::Same => "That would not have changed the winner.",
                WouldWin::Unknown => "Hidden cards leave it unknown whether that would have changed the winner.",
            };
            let melds = joined(show.lay.melds.iter().map(|meld| look.slots(meld)), " | ");
            format!("{who} scored {scored}, and could have scored {best} with {melds}. {effect}")
        }
    }
}

pub fn text(case: &Case, report: &CheckReport, review: &Review, look: Look) -> String {
    let (names, mut out) = (case.names(), String::new());
    let in_game = |game| case.game_number(Some(game)).map_or(String::new(), |number| format!("Game {number}. "));
    say!(out, "{}: {}.\n", text::label(report, false), text::outcome(case).unwrap_or_default());
    let mut game = None;
    for chance in &review.chances {
        if let Some(wilds) = look.wilds(&chance.before).filter(|_| game.replace(chance.game) != Some(chance.game)) {
            say!(out, "{}Wild cards: {wilds}.", in_game(chance.game));
        }
        let when = if let Stage::Turn(at) = chance.stage { format!("Turn {}.", at + 1) } else { "Showdown.".into() };
        say!(out, "{} {}", look.bold(in_game(chance.game) + &when), sentence(names, chance, look));
    }
    if review.chances.is_empty() {
        let scope = if review.unjudged.is_empty() { "" } else { ", in what could be judged" };
        say!(out, "No missed win, losing discard or unmelded points{scope}.");
    }
    let mut lines = BTreeMap::<_, Vec<String>>::new();
    for (&(game, question, why, seat), turns) in &review.unjudged {
        let when = match turns[..] {
            [] => String::new(),
            [turn] => format!(" at turn {turn}"),
            _ => format!(" at {}", counted(turns.len(), "turn")),
        };
        lines.entry((game, question, why)).or_default().push(format!("{}{when}", names.of(seat)));
    }
    if !lines.is_empty() {
        say!(out, "\nNot judged:");
    }
    for ((game, question, why), players) in lines {
        let what = match question {
            FindingKind::MissedWin => "Missed wins",
            FindingKind::LosingDiscard => "The last discard before the win",
            FindingKind::UnmeldedPoints => "Points left unmelded",
        };
        let why = match why {
            Hindrance::HiddenCards => "cards are hidden",
            Hindrance::OutOfSteps => "the search ran out of steps",
            Hindrance::NoShowdown => "no showdown is recorded",
        };
        say!(out, "  {}{what}, because {why}: {}.", in_game(game), listed(players, "and"));
    }
    if let Some(grades) = &review.grades {
        out += &format!("\n{}", grade::text(grades, names.0, look));
    }
    out
}
