//! Advice in words. What it tells someone to do depends on what they have: a file, a prompt, or only buttons.

use super::Audience;
use super::diagnostic::{locate, when};
use super::help::{reworded, usual};
use super::mend::{part_name, sentence};
use super::rules::setting_clause;
use super::words::{Look, Names, counted, listed};
use crate::analysis::{Advice, Alternative, Because, Instead, Location, PossibleTake, Thoroughness};
use crate::cards::spelling::Notation;
use crate::cards::{Card, join};
use crate::case::{Case, Voice};
use crate::engine::{Fault, Finding, Part, Stage};
use crate::record::Syntax;
use crate::rules::{RuleSet, Setting};
use schemars::JsonSchema;
use serde::Serialize;

const MOST_TAKES: usize = 5;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum AdviceKind {
    /// What would be right.
    Help,
    /// Where a card is, or how something was read.
    Note,
    OtherRules,
    Slip,
    LetStand,
    CatchUp,
    Resign,
    Abandon,
    Penalty,
}

/// One piece of advice.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct AdviceReport {
    pub kind: AdviceKind,
    pub text: String,
    /// For `let-stand`, the turn to mark; 0 is the deal.
    pub turn: Option<usize>,
}

impl AdviceReport {
    pub(super) fn help(text: String) -> AdviceReport {
        AdviceReport { kind: AdviceKind::Help, text, turn: None }
    }

    /// `None` if it is of no use to this audience.
    pub(super) fn new(
        case: &Case,
        finding: &Finding<Fault>,
        advice: &Advice,
        audience: Audience,
    ) -> Option<AdviceReport> {
        let (names, voice) = (case.names(), audience.voice);
        let (kind, text) = match advice {
            Advice::Reword(rewording) => (AdviceKind::Help, reworded(rewording, voice)),
            Advice::Usual => (AdviceKind::Help, usual(case, finding, voice)?),
            Advice::Takes { seat, open, complete } => (AdviceKind::Help, takes(&names.of(*seat), open, *complete)),
            Advice::PartedWith { card, turn, buried } => {
                let how = if *buried { "buried" } else { "discarded" };
                (AdviceKind::Note, format!("{card} was {how} at turn {}", turn + 1))
            }
            Advice::Lies { card, places } => (AdviceKind::Note, lies(finding, names, *card, places)),
            Advice::Written(sighting) => (AdviceKind::Note, written(case, sighting, audience)),
            Advice::OtherRules(found) => (AdviceKind::OtherRules, other_rules(case, found, voice)),
            Advice::ProposalIsLater => {
                let how = voice.flag("; `--at N` puts it after the first N turns");
                (AdviceKind::Note, format!("the proposed move comes after this turn{how}"))
            }
            Advice::LetterT(notation) => {
                let (read, other) =
                    if *notation == Notation::Russian { ("ace", "english") } else { ("ten", "russian") };
                let flag = format!(" or `--notation {other}`");
                let how = voice.keys(format!("; `notation: {other}`{} changes that", voice.flag(&flag)));
                (AdviceKind::Note, format!("T was read as the {read}, going by the other cards{how}"))
            }
            Advice::Slip(slip) => {
                let when = when(case.game_number(slip.in_game()), slip.site.stage.turn_number());
                let (when, what) = (when.map_or(String::new(), |when| format!("at {when}, ")), sentence(case, slip));
                let slip = voice.pick("in the writing", "in the writing", "in entering the game");
                (AdviceKind::Slip, format!("if this is a slip {slip}, the likeliest is that {when}{what}"))
            }
            Advice::LetStand(stage) => (AdviceKind::LetStand, let_stand(finding, *stage, voice)),
            Advice::CatchUp(because) => (AdviceKind::CatchUp, catch_up(case, finding, *because, voice)),
            Advice::Resign(seats) => {
                let lines = listed(seats.iter().map(|seat| format!("`{} resigns`", names.of(seat))), "and");
                let how = entered(&lines, "resignation", voice);
                (AdviceKind::Resign, format!("if {} gave up, {how}", names.all(*seats)))
            }
            Advice::Abandon(game) => {
                let how = voice.pick(
                    "give it `result: {outcome: abandoned}`; if a player gave up, end its turns with `NAME resigns`",
                    "type `abandon`; if a player gave up, type their name and `resigns`",
                    "end it as abandoned; if a player gave up, enter the resignation",
                );
                (AdviceKind::Abandon, format!("if game {} was abandoned, {how}", game + 1))
            }
            Advice::Penalty { seat, points } => {
                let (who, cost) = (names.of(*seat), counted(*points, "point"));
                let how = entered(&format!("`{who}: penalty {points}`"), "penalty", voice);
                (AdviceKind::Penalty, format!("if the table took {cost} off {who}'s score, {how}"))
            }
        };
        let turn = if let Advice::LetStand(stage) = advice { Some(stage.turn_number().unwrap_or(0)) } else { None };
        Some(AdviceReport { kind, text, turn })
    }
}

impl Voice {
    /// What to say to someone who writes keys, types lines, or taps.
    pub(super) fn pick<T>(self, keys: T, prompt: T, taps: T) -> T {
        match self {
            Voice::Files | Voice::Pasted | Voice::Library => keys,
            Voice::Prompt => prompt,
            Voice::Taps => taps,
        }
    }

    /// Returns `words` for someone who writes keys, and nothing for anyone else.
    pub(super) fn keys(self, words: String) -> String {
        self.pick(words, String::new(), String::new())
    }

    /// Returns `words` for a user of the command line, and nothing for anyone else.
    pub fn flag(self, words: &str) -> &str {
        if self == Voice::Files { words } else { "" }
    }
}

fn entered(lines: &str, noun: &str, voice: Voice) -> String {
    voice.pick(format!("add {lines} to the turns"), format!("type {lines}"), format!("enter the {noun}"))
}

fn let_stand(finding: &Finding<Fault>, stage: Stage, voice: Voice) -> String {
    let Some(number) = stage.turn_number() else {
        let how = voice.pick("add `stands: true` to the `deal`", "type `stands`", "let the deal stand");
        return format!("if the table played on with this deal, {how} (rule A1)");
    };
    let (turn, foul) = match stage == finding.stage {
        true => ("the turn".into(), "this foul".into()),
        false => (format!("turn {number}"), format!("a foul in turn {number}")),
    };
    let how = voice.pick(
        format!("end {turn} with `, stands`, or in a mapping add `stands: true`"),
        "type `stands`".into(),
        format!("let {turn} stand"),
    );
    format!("if the table played on after {foul}, {how} (rule A1)")
}

fn catch_up(case: &Case, finding: &Finding<Fault>, because: Because, voice: Voice) -> String {
    let next = finding.player.or(finding.before.as_ref().and_then(|state| state.to_move()));
    let next = next.map_or("NAME".into(), |seat| case.names().of(seat));
    let (why, place) = match because {
        Because::TurnsMayBeMissing if matches!(finding.stage, Stage::Turn(_)) => {
            ("if turns were missed", "before this turn")
        }
        Because::TurnsMayBeMissing => ("if turns were missed", "after the last turn"),
        Because::CannotStand => (
            "this turn cannot stand, since its cards cannot be moved that way; if play went on",
            "before it or in its place",
        ),
    };
    let how = voice.pick(
        format!("say how the table lay {place}, as in `now: {{next: {next}, line: CARDS}}`"),
        "type `now` and say how the table lies".into(),
        "catch up with the table as it lies".into(),
    );
    format!("{why}, {how} (rule A2)")
}

fn takes(who: &str, open: &[PossibleTake], complete: bool) -> String {
    if open.is_empty() {
        return format!("no take was open to {who}, who had to draw from the stock");
    }
    let way = |PossibleTake { count, meld, rearranges }: &PossibleTake| match meld {
        None => format!("{count} (for the wild upcard)"),
        Some(meld) => format!("{count} ({}{})", join(meld), if *rearranges { ", by rearranging" } else { "" }),
    };
    let mut ways: Vec<String> = open.iter().take(MOST_TAKES).map(way).collect();
    if open.len() > ways.len() || !complete {
        ways.push(if complete { "more" } else { "perhaps another number" }.into());
    }
    format!("{who} could take {}", listed(ways, "or"))
}

fn lies(finding: &Finding<Fault>, names: Names, card: Card, places: &[(Location, usize)]) -> String {
    let place = |&(location, copies): &(Location, usize)| {
        let place = match location {
            Location::Hand(seat) => format!("in {}'s hand", names.of(seat)),
            Location::Melds(seat, None) => format!("in {}'s melds", names.of(seat)),
            Location::Melds(seat, Some(index)) => format!("in {}'s meld {}", names.of(seat), index + 1),
            Location::Upcard => "the upcard".into(),
            Location::Line => "in the line".into(),
            Location::Under => "the under card".into(),
            Location::Stock if finding.part == Part::Draw => "deeper in the stock".into(),
            Location::Stock => "in the stock".into(),
        };
        match copies {
            1 => place,
            2 => format!("twice {place}"),
            _ => format!("{copies} times {place}"),
        }
    };
    let in_play = finding.before.as_ref().filter(|_| !matches!(finding.stage, Stage::Incident { .. }));
    let subject = match (in_play.map_or(0, |state| state.rules().pack().copies(card)), &finding.what) {
        (0 | 1, _) => "",
        (_, Fault::TooManyCopies(_)) => "the other ",
        _ => "a ",
    };
    format!("{subject}{card} is {}", listed(places.iter().map(place), "and"))
}

/// Text gives a line and column, if the user wrote a file. JSON gives the path, which is the same in any layout.
fn written(case: &Case, sighting: &Finding<Card>, audience: Audience) -> String {
    let (&Finding { what: card, stage, part, player, .. }, place) = (sighting, locate(case, sighting));
    let is_users_file = matches!(audience.voice, Voice::Files | Voice::Pasted) && !place.detail.in_proposal;
    let at = match place.line.zip(place.column).filter(|_| audience.thoroughness == Thoroughness::Full) {
        _ if !is_users_file || case.source.syntax == Syntax::Flags => String::new(),
        Some((line, column)) => format!(" (line {line}, column {column})"),
        None => format!(" ({})", place.path.unwrap_or_default()),
    };
    let whose = player.map_or("the".into(), |seat| format!("{}'s", case.names().of(seat)));
    let turn = stage.turn_number().map_or(String::new(), |turn| format!(" at turn {turn}"));
    let is_written = audience.voice.pick("is written", "is written", "was entered");
    format!("{card} {is_written}{turn} in {}{at}", part_name(&whose, stage, part))
}

/// "with `decks: 2`", or for someone who sets rules by tapping, "if there are 2 decks".
fn with_setting(setting: Setting, voice: Voice) -> String {
    if voice == Voice::Taps { format!("if {}", setting_clause(setting)) } else { format!("with `{setting}`") }
}

fn other_rules(case: &Case, found: &[Alternative], voice: Voice) -> String {
    let (mut ways, mut sets) = (Vec::new(), Vec::new());
    for alternative in found {
        match *alternative {
            Alternative::Set(set) if set == case.document.rules.base => sets.push(format!("unchanged {}", set.name())),
            Alternative::Set(set) => sets.push(set.name().to_owned()),
            Alternative::Option(setting) => {
                let has_it =
                    |set: &RuleSet| set.for_players(case.document.players.len()).get(setting.option()) == setting;
                let like = RuleSet::ALL.into_iter().find(has_it).filter(|set| !found.contains(&Alternative::Set(*set)));
                let like = like.map_or(String::new(), |set| format!(", as in the {} rules", set.name()));
                ways.push(with_setting(setting, voice) + &like);
            }
        }
    }
    ways.extend((!sets.is_empty()).then(|| format!("under the {} rules", listed(sets, "or"))));
    format!("legal {}", ways.join(", or "))
}

pub(super) fn instead(case: &Case, finding: &Finding<Fault>, instead: &Instead) -> Option<String> {
    let (state, Instead { turn, known, has_drawn }) = (finding.before.as_deref()?, instead);
    let first = if known.bury == turn.bury { "" } else { "bury a card they hold, then " };
    let last = if known.discard == turn.discard { "" } else { ", then discard a card they hold" };
    let view = if *has_drawn { state } else { &state.in_sight_of(state.next()) };
    let (who, words) = (case.names().of(state.next()), Look::default().turn(view, known, ""));
    Some(format!("{who} could {first}{words}{last}"))
}
