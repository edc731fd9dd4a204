//! Errors and warnings, with their place in the source.

use super::words::Names;
use super::{help, message, slips};
use crate::cards::Card;
use crate::case::{Case, Refusal};
use crate::engine::{Fault, Finding, Part, Stage};
use crate::record::{Key, Locator, Place, Step};
use crate::rules::{Code, Rule};
use crate::solver::{Finish, Solver};
use schemars::JsonSchema;
use serde::Serialize;
use std::ops::Range;

/// An error or a warning.
#[derive(Clone, Debug, Default, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Diagnostic {
    /// What kind it is, such as `take-before-opening`. Codes are permanent.
    pub code: &'static str,
    /// The number of the rule concerned, such as `T6`.
    pub rule: Option<&'static str>,
    /// The game of a match, from 1.
    pub game: Option<usize>,
    /// The turn, from 1.
    pub turn: Option<usize>,
    /// The player concerned.
    pub player: Option<String>,
    /// The way to the value concerned, such as `turns[7].take`.
    pub path: Option<String>,
    /// The value's line, from 1.
    pub line: Option<usize>,
    /// The value's column, from 1, in characters.
    pub column: Option<usize>,
    /// What is wrong. The wording may change.
    pub message: String,
    /// What would be right.
    pub help: Option<String>,
    /// Where the cause lies, and which other rules would allow it.
    pub notes: Vec<String>,
    #[serde(skip)]
    pub(crate) detail: Detail,
}

/// What only text shows.
#[derive(Clone, Debug, Default)]
pub(crate) struct Detail {
    pub span: Range<usize>,
    /// The place is in the proposed turn, not in the document.
    pub in_proposal: bool,
    /// The one card of the value to mark, if it is about one.
    pub card: Option<Card>,
    pub gist: Option<String>,
    pub context: Vec<(&'static str, String)>,
}

impl Diagnostic {
    fn new(code: Code, message: String, place: Option<Place>) -> Diagnostic {
        let mut made = Diagnostic { code: code.name(), message, ..Diagnostic::default() };
        if let Some(place) = place {
            (made.path, made.line, made.column, made.detail.span) =
                (Some(place.path), Some(place.line), Some(place.column), place.span);
        }
        made
    }

    /// "game 2, turn 8: ", or as much of it as applies.
    pub(super) fn when(&self) -> String {
        let parts: Vec<String> = [("game", self.game), ("turn", self.turn)]
            .iter()
            .filter_map(|(noun, number)| Some(format!("{noun} {}", (*number)?)))
            .collect();
        if parts.is_empty() { String::new() } else { parts.join(", ") + ": " }
    }
}

/// A path within the proposed turn, as if that stood under `move`.
fn in_move(place: Place) -> Place {
    Place { path: if place.path == "." { "move".into() } else { format!("move.{}", place.path) }, ..place }
}

pub(super) fn of_refusal(refusal: &Refusal) -> Vec<Diagnostic> {
    let mut locator = Locator::new(refusal.source);
    let diagnose = |problem: &crate::record::Problem| {
        let place = locator.problem(problem).map(|place| if refusal.of_proposal { in_move(place) } else { place });
        let mut made =
            Diagnostic { help: problem.help.clone(), ..Diagnostic::new(problem.code, problem.message.clone(), place) };
        let number_under = |key| {
            problem.path.windows(2).find_map(|pair| {
                if let [Step::Key(found), Step::Index(index)] = pair {
                    (*found == key).then_some(index + 1)
                } else {
                    None
                }
            })
        };
        (made.game, made.turn, made.detail.in_proposal) =
            (number_under(Key::Games), number_under(Key::Turns), refusal.of_proposal);
        made
    };
    refusal.unreadable.problems.iter().map(diagnose).collect()
}

/// Makes the diagnostics of one case.
pub(super) struct Diagnoser<'c, 'a> {
    case: &'c Case<'a>,
    locator: Locator<'a>,
    /// A person will read them, so more work may go into them.
    for_text: bool,
}

impl<'c, 'a> Diagnoser<'c, 'a> {
    pub fn new(case: &'c Case<'a>, for_text: bool) -> Self {
        Diagnoser { case, locator: Locator::new(case.source), for_text }
    }

    fn placed<T>(&mut self, finding: &Finding<T>, code: Code, rule: Option<Rule>, message: String) -> Diagnostic {
        let (case, players) = (self.case, &self.case.document.players);
        let mut steps = Step::path(&case.document.play, finding.game, finding.stage, finding.part);
        let proposal = case.proposal.as_ref().filter(|proposal| proposal.is_where(finding));
        let game = case.game_number(finding.game);
        let place = match proposal {
            Some(proposal) => in_move(Locator::new(proposal.source).value(&steps[2..], players)),
            None => {
                if let Some(number) = game.filter(|_| finding.stage != Stage::Players) {
                    steps.splice(..0, [Step::Key(Key::Games), Step::Index(number - 1)]);
                }
                match steps.split_last() {
                    Some((Step::Key(key), parent)) if code == Code::MissingKey => self.locator.missing(parent, *key),
                    _ => self.locator.value(&steps, players),
                }
            }
        };
        let mut made = Diagnostic::new(code, message, Some(place));
        made.turn = finding.stage.turn_number();
        (made.rule, made.game, made.player) =
            (rule.map(Rule::number), game, finding.player.map(|seat| players[seat.index()].clone()));
        made.detail.in_proposal = proposal.is_some();
        made
    }

    pub fn errors(&mut self) -> Vec<Diagnostic> {
        let (case, names) = (self.case, Names(&self.case.document.players));
        // One question about one game deserves a longer search than each game of an archive.
        let mut steps = if self.for_text || case.proposal.is_some() { 20 * Solver::BRIEF } else { Solver::BRIEF };
        let mut helped = None;
        let diagnose = |(index, finding): (usize, &Finding<Fault>)| {
            let (message, plain_help) = message::of_fault(finding, names, &case.rules);
            let mut made = self.placed(finding, finding.what.code(), finding.rule(), message);
            let this_turn = Some((finding.game, finding.stage));
            let takes = if helped == this_turn { None } else { help::other_takes(case, finding, steps) };
            if takes.is_some() {
                (helped, steps) = (this_turn, Solver::BRIEF);
            }
            let rewording = slips::rewording(case, finding);
            let is_slip = rewording.is_some();
            made.help = match (rewording.or(plain_help), takes) {
                (Some(plain), Some(takes)) => Some(format!("{plain}; {takes}")),
                (plain, takes) => plain.or(takes),
            };
            made.notes = help::whereabouts(case, finding);
            // Other rules are tried on the record up to its first fault only.
            if index == 0 {
                made.notes.extend((!is_slip).then(|| help::other_rules(case, finding)).flatten());
                made.notes.extend(slips::surprises(case, finding));
            }
            if let Fault::CardNotHeld { card, .. } | Fault::TooManyCopies(card) = finding.what {
                made.detail.card = Some(card);
            }
            if self.for_text {
                (made.detail.gist, made.detail.context) =
                    (message::gist(finding, &case.rules), message::context(finding, names));
            }
            made
        };
        case.judgement.faults.iter().enumerate().map(diagnose).collect()
    }

    pub fn warnings(&mut self) -> Vec<Diagnostic> {
        let (case, names) = (self.case, Names(&self.case.document.players));
        let doubts = case.judgement.doubts.iter();
        let mut all: Vec<Diagnostic> = doubts
            .map(|doubt| {
                self.placed(doubt, Code::HiddenCards, Some(doubt.what.rule()), message::of_doubt(doubt, names))
            })
            .collect();
        if let Some(stopped) = &case.judgement.stopped {
            let too_many = case.judgement.faults.len() >= crate::engine::Judgement::MOST_FAULTS;
            let why = if too_many { "there are too many faults" } else { "the cards cannot be moved as written" };
            all.push(self.placed(
                stopped,
                Code::Stopped,
                None,
                format!("the replay stopped here, because {why}; anything later is not checked"),
            ));
        }
        if let Some(unfinished) = &case.unfinished {
            let turn = Finding {
                what: (),
                game: Some(unfinished.game),
                stage: Stage::Turn(unfinished.turn),
                part: Part::Whole,
                player: None,
                before: None,
            };
            match unfinished.finish {
                Finish::Hidden => all.push(self.placed(
                    &turn,
                    Code::HiddenCards,
                    Some(Rule::H1),
                    "whether this turn can be finished depends on hidden cards".into(),
                )),
                Finish::OutOfSteps => all.push(self.placed(
                    &turn,
                    Code::Undecided,
                    None,
                    "it is undecided whether this turn can be finished: the search ran out of steps".into(),
                )),
                _ => {}
            }
        }
        all
    }
}
