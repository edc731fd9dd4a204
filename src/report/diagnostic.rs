//! Errors and warnings, with their place in the source.

use super::advice::{self, AdviceKind, AdviceReport};
use super::{Audience, help, message, rulings, snippet};
use crate::analysis::{Advised, Thoroughness};
use crate::cards::Card;
use crate::case::{Case, Unread, Voice};
use crate::engine::{Doubt, Facts, Fault, Finding, Judgement, Part, Ruling, Stage, Turn};
use crate::record::{Descent, Key, ListedStep, Node, PathStep, Place, Problem, Remedy, Source, Syntax, turn_node};
use crate::rules::{Code, Rule};
use crate::solver::Finish;
use schemars::JsonSchema;
use serde::Serialize;
use std::ops::Range;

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
    pub(crate) instead: Option<Node<'static>>,
    /// In any voice but `files`: what a front end needs to set it out in its own way.
    #[serde(skip_serializing_if = "Detail::is_for_text", default)]
    pub(crate) detail: Detail,
}

#[derive(Clone, Debug, Default, Serialize, JsonSchema)]
pub(crate) struct Detail {
    /// The rule in one line.
    pub gist: Option<String>,
    /// The column after the last character to mark.
    pub end_column: Option<usize>,
    /// The place is in the proposed turn, not in the document.
    pub in_proposal: bool,
    /// It is a warning that any onlooker's record gets, or one that only repeats an error.
    #[serde(rename = "usual")]
    pub is_usual: bool,
    /// `instead` in words.
    pub instead: Option<String>,
    /// `help` and `notes`, each with its kind.
    pub advice: Vec<AdviceReport>,
    #[serde(skip)]
    pub voice: Voice,
    #[serde(skip)]
    pub stage: Option<Stage>,
    #[serde(skip)]
    pub span: Range<usize>,
    /// The one card of the value to mark, if it is about one.
    #[serde(skip)]
    pub card: Option<Card>,
    #[serde(skip)]
    pub context: Vec<(&'static str, String)>,
    #[serde(skip)]
    pub legal_turn: Option<Turn>,
}

impl Detail {
    fn is_for_text(&self) -> bool {
        matches!(self.voice, Voice::Files | Voice::Library)
    }
}

impl Diagnostic {
    /// `code`, as a value to match on.
    pub fn kind(&self) -> Option<Code> {
        Code::named(self.code)
    }

    /// On the first error of an illegal turn: the legal turn that keeps most of it, if there is any.
    pub fn instead(&self) -> Option<&Turn> {
        self.detail.legal_turn.as_ref()
    }

    /// The first piece of help is `help`, and all the rest are notes.
    fn advised(mut self, advice: impl IntoIterator<Item = AdviceReport>) -> Diagnostic {
        self.detail.advice = advice.into_iter().collect();
        let mut texts = self.detail.advice.iter().peekable();
        self.help = texts.next_if(|first| first.kind == AdviceKind::Help).map(|first| first.text.clone());
        self.notes = texts.map(|advice| advice.text.clone()).collect();
        self
    }

    /// Adapts its line and columns to `voice`. `source` is the text that it points into.
    pub(super) fn voiced(&mut self, voice: Voice, source: &Source) {
        self.detail.voice = voice;
        if voice == Voice::Library && !self.detail.in_proposal {
            (self.line, self.column) = (None, None);
        } else if !self.detail.is_for_text() && self.line.is_some() {
            let marked = snippet::marked(source, self);
            let first_line = source.text[marked.clone()].lines().next().unwrap_or_default();
            let column = source.locate(marked.start).1;
            (self.column, self.detail.end_column) = (Some(column), Some(column + first_line.chars().count()));
        }
    }

    /// Sets its place. A place in a proposed turn gets a path under `move`.
    fn at(mut self, mut place: Place, source: &Source, in_proposal: bool) -> Diagnostic {
        if in_proposal {
            place.path.0.insert(0, PathStep::Key(Key::Move.name()));
        }
        let (line, column) = source.locate(place.start);
        (self.path, self.line, self.column) = (Some(place.path.to_string()), Some(line), Some(column));
        (self.detail.span, self.detail.in_proposal) =
            (source.clamp(place.span.start)..source.clamp(place.span.end), in_proposal);
        self
    }

    /// "game 2, turn 8: ", or as much of it as applies.
    pub(super) fn when(&self) -> String {
        let incident = self.detail.stage.filter(|stage| matches!(stage, Stage::Incident { .. })).map(rulings::moment);
        let parts: Vec<String> = when(self.game, self.turn).into_iter().chain(incident).collect();
        if parts.is_empty() { String::new() } else { parts.join(", ") + ": " }
    }
}

/// "game 2, turn 8", or as much of it as applies.
pub(super) fn when(game: Option<usize>, turn: Option<usize>) -> Option<String> {
    let (game, turn) = (game.map(|game| format!("game {game}")), turn.map(|turn| format!("turn {turn}")));
    game.into_iter().chain(turn).reduce(|game, turn| format!("{game}, {turn}"))
}

fn of_problem(problem: &Problem, source: &Source, in_proposal: bool, voice: Voice) -> Diagnostic {
    let Problem { code, message, help, place, turn, remedy } = problem;
    let made =
        Diagnostic { code: code.name(), path: Some(".".into()), message: message.clone(), ..Diagnostic::default() };
    // The parser's help is about how to write things, which is no use to someone who taps.
    let made = made.advised(match (voice, remedy, help) {
        (Voice::Taps, Some(Remedy::CatchUp), _) => Some(AdviceReport {
            kind: AdviceKind::CatchUp,
            ..AdviceReport::help("catch up with the table as it lies".into())
        }),
        (Voice::Taps, ..) => None,
        (Voice::Files | Voice::Pasted, Some(Remedy::Notation), Some(help)) => {
            let setting = if source.syntax == Syntax::Flags { "--notation" } else { "notation" };
            Some(AdviceReport::help(format!("{help}; or set `{setting}` to english (ten) or russian (ace)")))
        }
        _ => help.clone().map(AdviceReport::help),
    });
    let Some(place) = place.as_deref() else { return made };
    let (game, turn) = (place.path.number_under(Key::Games), *turn);
    Diagnostic { game, turn, ..made.at(place.clone(), source, in_proposal) }
}

pub(super) fn of_unread(unread: &Unread, file: &str, voice: Voice) -> Vec<Diagnostic> {
    let diagnose = |problem: &Problem| {
        let mut made = of_problem(problem, &unread.source, unread.of_proposal, voice);
        if problem.code == Code::Io {
            made.message = format!("cannot read {}: {}", super::text::file_name(file), made.message);
        }
        made
    };
    unread.unreadable.problems.iter().map(diagnose).collect()
}

/// The warnings from reading the part of a document that was asked about.
fn oddities(case: &Case, voice: Voice) -> Vec<Diagnostic> {
    let is_judged = |made: &Diagnostic| {
        let game = (0..case.document.play.games.len()).find(|game| case.game_number(Some(*game)) == made.game);
        let proposed = |game| case.proposal.iter().filter(|proposal| proposal.game == game).count();
        game.is_some_and(|game| made.turn <= Some(case.document.play.games[game].turns.len() - proposed(game)))
    };
    let own =
        case.document.warnings.iter().map(|warning| of_problem(warning, &case.source, false, voice)).filter(is_judged);
    own.chain(case.proposal.iter().flat_map(|proposal| {
        proposal.warnings.iter().map(|warning| of_problem(warning, &proposal.source, true, voice))
    }))
    .collect()
}

/// The value that a finding is about, in the document or in the turn proposed.
fn place_of<T>(case: &Case, finding: &Finding<T>, is_missing: bool) -> Diagnostic {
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
    let mut place = match if proposal.is_some() { Some(ListedStep::alone(tree)) } else { of_game.step(stage) } {
        Some(step) => tree.place_in_step(source, &step, &case.document, recorded, stage, part),
        None => tree.place_of(of_game.stage(stage, part).part(recorded, stage, part, players).node),
    };
    if is_missing {
        place = place.missing(if finding.part == Part::Dealer { Key::Dealer } else { Key::Under });
    }
    let mut made = Diagnostic::default().at(place, source, proposal.is_some());
    made.detail.stage = Some(stage);
    if case.viewer.is_some() && proposal.is_none() {
        // A view has no text.
        (made.line, made.column) = (None, None);
    }
    let player = finding.player.map(|seat| players[seat.index()].clone());
    Diagnostic { game, turn: stage.turn_number(), player, ..made }
}

/// Only the place of a finding.
pub(super) fn locate<T>(case: &Case, finding: &Finding<T>) -> Diagnostic {
    place_of(case, finding, false)
}

fn placed<T>(case: &Case, finding: &Finding<T>, code: Code, rule: Option<Rule>, message: String) -> Diagnostic {
    let place = place_of(case, finding, code == Code::MissingKey);
    Diagnostic { code: code.name(), rule: rule.map(Rule::number), message, ..place }
}

pub(super) fn errors(case: &Case, advised: &[Advised], audience: Audience) -> Vec<Diagnostic> {
    let (names, Audience { voice, thoroughness }) = (case.names(), audience);
    let nothing = Advised::default();
    let advised = advised.iter().chain(std::iter::repeat(&nothing));
    let diagnose = |(finding, Advised { instead, advice }): (&Finding<Fault>, &Advised)| {
        let message = message::of_fault_or_take(finding, case.blocked_take(), names, &case.rules);
        let advice = advice.iter().filter_map(|advice| AdviceReport::new(case, finding, advice, audience));
        let mut made = placed(case, finding, finding.what.code(), finding.rule(), message).advised(advice);
        if let Fault::CardNotHeld { card, .. } | Fault::TooManyCopies(card) = finding.what {
            made.detail.card = Some(card);
        }
        if thoroughness == Thoroughness::Full || voice != Voice::Files {
            (made.detail.gist, made.detail.context) =
                (message::gist(finding, &case.rules), message::context(finding, names));
            made.detail.instead = instead.as_ref().and_then(|instead| advice::instead(case, finding, instead));
        }
        made.instead = instead.as_ref().map(|instead| turn_node(names.0, &instead.turn, None));
        made.detail.legal_turn = instead.as_ref().map(|instead| instead.turn.clone());
        made
    };
    case.judgement.faults.iter().zip(advised).map(diagnose).collect()
}

pub(super) fn warnings(case: &Case, missing_showdowns: &[Finding<Option<i32>>], voice: Voice) -> Vec<Diagnostic> {
    let (names, judgement) = (case.names(), &case.judgement);

    let of_doubt = |doubt: &Finding<Doubt>| {
        let mut made = placed(case, doubt, doubt.what.code(), Some(doubt.what.rule()), message::of_doubt(doubt, names));
        if let Doubt::SecondWild { card, wild } = doubt.what {
            made = made.advised([AdviceReport::help(help::how_to_swap(card, wild, voice))]);
        }
        made.detail.is_usual =
            doubt.what.code() == Code::HiddenCards && !matches!(doubt.what, Doubt::Twins | Doubt::MatchClaim);
        made
    };
    let of_foul = |foul: &Finding<Ruling>| {
        placed(case, foul, Code::FoulStands, Some(Rule::A1), format!("a foul stands: {}", message::of_foul(case, foul)))
    };
    let of_no_foul = |finding: &Finding<()>| {
        let what = if finding.stage == Stage::Start { "the start of the game" } else { "this turn" };
        placed(case, finding, Code::NoFoul, Some(Rule::A1), format!("{what} is let stand, but it breaks no rule"))
    };
    // This warning repeats an error, but programs may look for its code.
    let of_doubles = |fault: &Finding<Fault>| {
        let Fault::Impossible(argument) = &fault.what else { return None };
        let Facts::Doubles { holder } = argument.facts else { return None };
        let place = Finding { player: holder.map(|(seat, ..)| seat), ..fault.clone() };
        let mut made =
            placed(case, &place, Code::HiddenDouble, Some(Rule::D6), message::of_fault(fault, names, &case.rules));
        made.detail.is_usual = true;
        Some(made)
    };
    let of_showdown = |upset: &Finding<Option<i32>>| {
        let how = match upset.what {
            Some(score) => {
                format!("could change the winner: {} can still meld to reach {score}", names.or_someone(upset.player))
            }
            None => "may change the winner: the search for the best melds ran out of steps".into(),
        };
        let help = (voice == Voice::Files).then(|| "`vazhushal moves` gives each player's best showdown".into());
        let message = format!("no showdown is recorded, and one {how}");
        placed(case, upset, Code::NoShowdown, Some(Rule::E2), message).advised(help.map(AdviceReport::help))
    };
    let fouls = judgement.rulings.iter().filter(|ruling| matches!(ruling.what, Ruling::Foul(_)));
    let mut all: Vec<Diagnostic> = judgement.doubts.iter().map(of_doubt).chain(oddities(case, voice)).collect();
    all.extend(fouls.take(Judgement::MOST_FAULTS).map(of_foul));
    all.extend(judgement.no_fouls.iter().take(Judgement::MOST_FAULTS).map(of_no_foul));
    all.extend(judgement.faults.iter().filter_map(of_doubles));
    all.extend(missing_showdowns.iter().map(of_showdown));
    all.extend(stopped(case).into_iter().chain(unfinished(case)));
    all
}

fn stopped(case: &Case) -> Option<Diagnostic> {
    let (stopped, too_many) = (case.judgement.stopped.as_ref()?, case.judgement.faults.len() >= Judgement::MOST_FAULTS);
    let why = if too_many { "there are too many faults" } else { "the cards cannot be moved as written" };
    let message = format!("the replay stopped here, because {why}; anything later is not checked");
    Some(placed(case, stopped, Code::Stopped, None, message))
}

fn unfinished(case: &Case) -> Option<Diagnostic> {
    let unfinished = case.unfinished.as_ref()?;
    let (code, rule, message) = match unfinished.finish {
        Finish::Hidden => {
            (Code::HiddenCards, Some(Rule::H1), "whether this turn can be finished depends on hidden cards")
        }
        Finish::OutOfSteps => {
            (Code::Undecided, None, "it is undecided whether this turn can be finished: the search ran out of steps")
        }
        Finish::AsWritten | Finish::Thus(_) | Finish::Blocked(_) | Finish::OutOfView => return None,
    };
    let turn = Finding::at((), Some(unfinished.game), Stage::Turn(unfinished.turn));
    Some(placed(case, &turn, code, rule, message.into()))
}
