//! What the scorekeeper says. `done` and `refusal` suit any front end; `prompt` and `play` add what there is to type.

#[cfg(feature = "cli")]
pub mod play;
#[cfg(feature = "cli")]
pub mod prompt;

use super::events::{opening, step};
use super::words::{Look, counted, say};
use crate::case::Case;
use crate::engine::{Stage, State};
use crate::keeper::{Done, Rejection, Step, Undo};
use crate::record::escape_controls;
use crate::rules::Rules;

/// How to play under these rules, on one screen.
pub fn how_to_play(rules: &Rules, look: Look) -> String {
    let mut out = String::new();
    for section in crate::rules::how_to_play(rules) {
        let text = textwrap::fill(&format!("{}. {}", section.title, section.text), 80);
        say!(out, "{}{}", look.bold(section.title), &text[section.title.len()..]);
        let cards = |names: &[&str]| look.cards(names.iter().filter_map(|name| name.parse().ok()));
        let pictures: Vec<String> =
            section.pictures.iter().map(|picture| format!("{}: {}", picture.label, cards(&picture.cards))).collect();
        out.extend((!pictures.is_empty()).then(|| format!("    {}\n", pictures.join("    "))));
    }
    out
}

/// The legal steps of one game that are `wanted`, in words, a line each.
fn told(case: &Case, game: usize, look: Look, wanted: impl Fn(Stage) -> bool) -> Vec<String> {
    let (mut lines, mut before) = (Vec::new(), None::<State>);
    case.judgement.retrace(&case.rules, &case.document.play, |own, stage, state| {
        if own != game {
            return;
        }
        let before = before.replace(state.clone());
        let number = stage.turn_number().map_or(String::new(), |turn| look.bold(format!("Turn {turn}.")) + " ");
        lines.extend(wanted(stage).then(|| match before {
            Some(before) => {
                let told = step(case, game, stage, &before, state, look);
                number + &told.map_or(String::new(), |(player, told)| told.by(player, case.names()))
            }
            None => opening(case, game, state, look),
        }));
    });
    lines
}

fn step_name(step: Step, case: &Case) -> String {
    match step {
        Step::Turn(number) => format!("Turn {number}"),
        Step::Show(seat) => format!("What {} showed", escape_controls(&case.document.players[seat])),
        Step::Incident(_) => "The ruling".into(),
    }
}

/// One thing that was done, described from the `case` as it is afterwards. A step is described in full, so that the
/// user can spot a slip by comparing it with the table.
pub fn done(done: &Done, case: &Case, look: Look) -> String {
    match done {
        Done::Wrote { game, stage } => {
            told(case, *game, look, |own| own == *stage).pop().unwrap_or("That is written down.".into())
        }
        Done::CaughtUp { turns } => format!("Plain draws and discards explain that, in {}.", counted(*turns, "turn")),
        Done::Stands(Some(step)) => format!("{} stands, with its foul.", step_name(*step, case)),
        Done::Stands(None) => "The deal stands, with its foul.".into(),
        Done::Claimed { game } => match case.judgement.games.get(*game) {
            Some(end) => format!("{}.", look.bold(case.names().result(end))),
            None => "The result is written down.".into(),
        },
        Done::Undid(Undo::Result) => "The result is taken back.".into(),
        Done::Undid(Undo::Step(step)) => format!("{} is taken back.", step_name(*step, case)),
        Done::Undid(Undo::Deal) => format!("The deal of game {} is taken back.", case.document.play.games.len() + 1),
        Done::Deleted(step) => format!("{} is taken out.", step_name(*step, case)),
        Done::Swapped([one, other]) => format!("Turns {one} and {other} have changed places."),
        Done::Reseated => "The turns move round the table, each to the player who is due.".into(),
        Done::DealCorrected => "The deal is corrected.".into(),
        Done::RulesChanged => format!("Play is under the {}.", case.rules_text()),
        Done::Renamed { from, to } => escape_controls(&format!("{from} is now {to}.")).into(),
        Done::Noted(key, text) if text.is_empty() => format!("The {} is taken out.", key.name()),
        Done::Noted(key, text) => format!("The {} is {}.", key.name(), escape_controls(text)),
        Done::ClaimDropped => "The result that was claimed no longer holds, and is taken out.".into(),
    }
}

/// Why an act was refused. If the referee found a fault, the details are in the report on the attempt instead.
pub fn refusal(refusal: &Rejection) -> String {
    let sentence = match refusal {
        Rejection::Problem(problem) => {
            let mut letters = problem.message.chars();
            let sentence: String = letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect();
            return escape_controls(&sentence).into_owned() + ".";
        }
        Rejection::NoSuchGame { games } => return format!("There is no such game: the record has {games}."),
        Rejection::NoSuchTurn { number, turns } => return format!("There is no turn {number}: this game has {turns}."),
        Rejection::NeedsUnder { game } => return format!("These rules show the under card, and game {game} has none."),
        Rejection::Usage(usage) => return format!("That is written {usage}."),
        Rejection::Judged { .. } => "The referee does not accept that.",
        Rejection::UnseenDiscard => "A discard lies face up, so look at the line and catch up with the table.",
        Rejection::SeveralDocuments => "This holds several documents, and a game is kept by itself.",
        Rejection::Layout => "That cannot be written into the record as it is laid out.",
        Rejection::NeedsMending => "The record must be mended first.",
        Rejection::NotTheLastGame => "Only the last game is played on. An earlier one can be corrected.",
        Rejection::NoSuchSeat => "There is no such player.",
        Rejection::NoSuchStep(Step::Show(_)) => "That player has not shown.",
        Rejection::NoSuchStep(_) => "There is no ruling there.",
        Rejection::NoPlay => "No play is written down for this game.",
        Rejection::NoDeal => "This game does not begin with a deal.",
        Rejection::NoShowdown => "Only in a showdown may a player pass.",
        Rejection::HasShown => "That player has shown already.",
        Rejection::NoFoul => "There is no foul to let stand.",
        Rejection::NothingToUndo => "There is nothing to take back.",
        Rejection::NothingChanged => "The record says that already.",
        Rejection::GameUnfinished => "This game is not finished.",
        Rejection::GameOver => "Play has ended.",
        Rejection::Abandoned => "This game is abandoned.",
        Rejection::MatchOver => "The match is over.",
        Rejection::TooLateToRedeal => "A deal is void only before its first turn.",
        Rejection::NoVoidDeals => "Under these rules no deal is void (rule D6).",
        Rejection::NeedsDealer => "The rules do not say who deals, so name the dealer.",
        Rejection::NotASitting => "This is not a game against the computer.",
        Rejection::NotYourTurn => "You may play only your own turns.",
        Rejection::DrawFirst => "That uses a card which you do not hold. Draw or take first.",
        Rejection::HasPickedUp => "You have picked up already. Now meld if you wish, and discard.",
    };
    sentence.into()
}
