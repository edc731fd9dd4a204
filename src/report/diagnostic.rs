//! Errors and warnings, with their place in the source.

use super::words::Names;
use super::{advice, cautions, help, mend, message, slips};
use crate::cards::Card;
use crate::case::{Case, Unread};
use crate::engine::{Doubt, Fault, Finding, Judgement, Part, Stage, Turn};
use crate::mend::Effort;
use crate::record::{Descent, Key, Listed, Node, Place, Problem, Source, Step, turn_node};
use crate::rules::{Code, Rule};
use crate::solver::{Finish, Solver};
use schemars::JsonSchema;
use serde::Serialize;
use std::ops::Range;

/// Tracing a card reads the whole game, so it is done for the first few errors only.
const MOST_TRACED: usize = 8;

/// An error or a warning.
///
/// ```
/// let error = &vazhushal::check("{players: [A, B], dealer: A, deal: {upcard: 9X}}")[0].errors[0];
/// assert_eq!((error.code, error.path.as_deref()), ("bad-card", Some("deal.upcard")));
/// ```
#[derive(Clone, Debug, Default, Serialize, JsonSchema)]
#[schemars(description = "An error or a warning.")]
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
    /// On the first error of an illegal turn: the legal turn that keeps most of it, if there is any.
    #[schemars(with = "Option<serde_json::Map<String, serde_json::Value>>")]
    pub(crate) instead: Option<Node<'static>>,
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
    /// It is a warning that any onlooker's record gets.
    pub is_usual: bool,
    pub gist: Option<String>,
    pub context: Vec<(&'static str, String)>,
    /// `instead`, and the same in words.
    pub instead: Option<(Turn, String)>,
}

impl Diagnostic {
    /// On the first error of an illegal turn: the legal turn that keeps most of it, if there is any.
    pub fn instead(&self) -> Option<&Turn> {
        self.detail.instead.as_ref().map(|(turn, _)| turn)
    }

    fn new(code: Code, message: String) -> Diagnostic {
        Diagnostic { code: code.name(), path: Some(".".into()), message, ..Diagnostic::default() }
    }

    /// A place in a proposed turn is given as if that stood under `move`.
    fn at(mut self, mut place: Place, source: &Source, in_proposal: bool) -> Diagnostic {
        if in_proposal {
            place.path.0.insert(0, Step::Key(Key::Move.name()));
        }
        let (line, column) = source.locate(place.start);
        (self.path, self.line, self.column) = (Some(place.path.to_string()), Some(line), Some(column));
        (self.detail.span, self.detail.in_proposal) =
            (source.clamp(place.span.start)..source.clamp(place.span.end), in_proposal);
        self
    }

    /// "game 2, turn 8: ", or as much of it as applies.
    pub(super) fn when(&self) -> String {
        when(self.game, self.turn).map_or(String::new(), |when| when + ": ")
    }
}

/// "game 2, turn 8", or as much of it as applies.
pub(super) fn when(game: Option<usize>, turn: Option<usize>) -> Option<String> {
    let parts: Vec<String> = [("game", game), ("turn", turn)]
        .iter()
        .filter_map(|(noun, number)| Some(format!("{noun} {}", (*number)?)))
        .collect();
    (!parts.is_empty()).then(|| parts.join(", "))
}

fn of_problem(
    Problem { code, message, help, place, turn, .. }: &Problem,
    source: &Source,
    in_proposal: bool,
) -> Diagnostic {
    let made = Diagnostic { help: help.clone(), ..Diagnostic::new(*code, message.clone()) };
    let Some(place) = place.as_deref() else { return made };
    let (game, turn) = (place.path.number_under(Key::Games), *turn);
    Diagnostic { game, turn, ..made.at(place.clone(), source, in_proposal) }
}

pub(super) fn of_unread(unread: &Unread, file: &str) -> Vec<Diagnostic> {
    let diagnose = |problem: &Problem| {
        let mut made = of_problem(problem, &unread.source, unread.of_proposal);
        if problem.code == Code::Io {
            made.message = format!("cannot read {}: {}", super::text::file_name(file), made.message);
        }
        made
    };
    unread.unreadable.problems.iter().map(diagnose).collect()
}

/// What was odd in reading the part of a document that was asked about.
fn oddities(case: &Case) -> Vec<Diagnostic> {
    let is_judged = |made: &Diagnostic| {
        let game = (0..case.document.play.games.len()).find(|game| case.game_number(Some(*game)) == made.game);
        let proposed = |game| case.proposal.iter().filter(|proposal| proposal.game == game).count();
        game.is_some_and(|game| made.turn <= Some(case.document.play.games[game].turns.len() - proposed(game)))
    };
    let own = case.document.warnings.iter().map(|warning| of_problem(warning, &case.source, false)).filter(is_judged);
    own.chain(
        case.proposal
            .iter()
            .flat_map(|proposal| proposal.warnings.iter().map(|warning| of_problem(warning, &proposal.source, true))),
    )
    .collect()
}

/// The value that a finding is about, in the document or in the turn proposed.
pub(super) fn placed<T>(
    case: &Case,
    finding: &Finding<T>,
    code: Code,
    rule: Option<Rule>,
    message: String,
) -> Diagnostic {
    let (players, game) = (&case.document.players, case.game_number(finding.game));
    let proposal = case.proposal.as_ref().filter(|proposal| proposal.is_where(finding));
    let (source, tree) = proposal.map_or((&case.source, &case.tree), |proposal| (&proposal.source, &proposal.tree));
    let of_game = match game {
        Some(number) if finding.stage != Stage::Players && proposal.is_none() => {
            Descent::from(tree).key(Key::Games).item(number - 1)
        }
        _ => Descent::from(tree),
    };
    let (recorded, stage, part) =
        (finding.game.and_then(|game| case.document.play.games.get(game)), finding.stage, finding.part);
    let of_game = of_game.of(recorded);
    let mut place = match if proposal.is_some() { Some(Listed::alone(tree)) } else { of_game.step(stage) } {
        Some(step) => tree.place_in_step(source, &step, &case.document, recorded, stage, part),
        None => tree.place_of(of_game.stage(stage, part).part(recorded, stage, part, players).node),
    };
    if code == Code::MissingKey {
        place = place.missing(if finding.part == Part::Dealer { Key::Dealer } else { Key::Under });
    }
    let mut made = Diagnostic::new(code, message).at(place, source, proposal.is_some());
    if case.viewer.is_some() && proposal.is_none() {
        // A view has no text.
        (made.line, made.column) = (None, None);
    }
    Diagnostic {
        rule: rule.map(Rule::number),
        game,
        turn: finding.stage.turn_number(),
        player: finding.player.map(|seat| players[seat.index()].clone()),
        ..made
    }
}

/// `for_text` says that a person will read them, so that more work may go into them.
pub(super) fn errors(case: &Case, for_text: bool) -> Vec<Diagnostic> {
    let names = Names(&case.document.players);
    // One question about one game deserves a longer search than each game of an archive.
    let mut steps = if for_text || case.proposal.is_some() { 20 * Solver::BRIEF } else { Solver::BRIEF };
    let (first_steps, effort) = (steps, if steps > Solver::BRIEF { Effort::QUICK } else { Effort::GLANCE });
    let (mut helped, mut advised) = (None, None);
    let diagnose = |(index, finding): (usize, &Finding<Fault>)| {
        let (message, plain_help) = message::of_fault(finding, names, &case.rules);
        let (message, plain_help) =
            message::of_blocked_take(case, finding).map_or((message, plain_help), |message| (message, None));
        let mut made = placed(case, finding, finding.what.code(), finding.rule(), message);
        let this_turn = Some((finding.game, finding.stage));
        let takes = if helped == this_turn { None } else { help::other_takes(case, finding, steps) };
        if takes.is_some() {
            (helped, steps) = (this_turn, Solver::BRIEF);
        }
        let rewording = slips::rewording(case, finding);
        let is_slip = rewording.is_some();
        // What is said to the writer and what is said to the player never share a line.
        let mut helps = rewording.or(plain_help).into_iter().chain(takes);
        made.help = helps.next();
        made.notes = helps.chain(help::whereabouts(case, finding)).collect();
        if index < MOST_TRACED {
            made.notes.extend(advice::sightings_of(case, finding, for_text));
        }
        if std::mem::replace(&mut advised, this_turn) != this_turn {
            made.detail.instead = advice::instead(case, finding, if index == 0 { first_steps } else { Solver::BRIEF });
            made.instead = made.instead().map(|turn| turn_node(&case.document.players, turn, None));
        }
        // Other rules are tried on the record up to its first fault only.
        if index == 0 {
            made.notes.extend((!is_slip).then(|| help::other_rules(case, finding)).flatten());
            made.notes.extend(slips::surprises(case, finding));
            made.notes
                .extend((!is_slip && case.viewer.is_none()).then(|| mend::likeliest_slip(case, effort)).flatten());
        }
        if let Fault::CardNotHeld { card, .. } | Fault::TooManyCopies(card) = finding.what {
            made.detail.card = Some(card);
        }
        if for_text {
            (made.detail.gist, made.detail.context) =
                (message::gist(finding, &case.rules), message::context(finding, names));
        }
        made
    };
    case.judgement.faults.iter().enumerate().map(diagnose).collect()
}

pub(super) fn warnings(case: &Case) -> Vec<Diagnostic> {
    let names = Names(&case.document.players);
    let of_doubt = |doubt: &Finding<Doubt>| {
        let (code, help) = match doubt.what {
            Doubt::SecondWild { card, wild } => (Code::SwapOrAdd, Some(slips::how_to_swap(card, wild))),
            other => (other.code(), None),
        };
        let mut made =
            Diagnostic { help, ..placed(case, doubt, code, Some(doubt.what.rule()), message::of_doubt(doubt, names)) };
        made.detail.is_usual = !matches!(doubt.what, Doubt::SecondWild { .. } | Doubt::Twins | Doubt::MatchClaim);
        made
    };
    let mut all: Vec<Diagnostic> = case.judgement.doubts.iter().map(of_doubt).chain(oddities(case)).collect();
    all.extend(cautions::cautions(case));
    if let Some(stopped) = &case.judgement.stopped {
        let too_many = case.judgement.faults.len() >= Judgement::MOST_FAULTS;
        let why = if too_many { "there are too many faults" } else { "the cards cannot be moved as written" };
        let message = format!("the replay stopped here, because {why}; anything later is not checked");
        all.push(placed(case, stopped, Code::Stopped, None, message));
    }
    if let Some(unfinished) = &case.unfinished {
        let (code, rule, message) = match unfinished.finish {
            Finish::Hidden => {
                (Code::HiddenCards, Some(Rule::H1), "whether this turn can be finished depends on hidden cards")
            }
            Finish::OutOfSteps => (
                Code::Undecided,
                None,
                "it is undecided whether this turn can be finished: the search ran out of steps",
            ),
            Finish::AsWritten | Finish::Thus(_) | Finish::Blocked(_) | Finish::OutOfView => return all,
        };
        let (game, stage) = (Some(unfinished.game), Stage::Turn(unfinished.turn));
        let turn = Finding { what: (), game, stage, part: Part::Whole, player: None, before: None };
        all.push(placed(case, &turn, code, rule, message.into()));
    }
    all
}
