//! One document put before the referee: read, cut to the question asked, and replayed.

mod partial;
mod view;

use crate::cards::spelling::Notation;
use crate::engine::{
    Cursor, Finding, GameEnd, GameRecord, Judgement, Meld, Outcome, Seat, Stage, Start, State, Tolerance, Turn,
    single_out,
};
use crate::record::{Document, Key, Node, Piece, Problem, Read, Source, Syntax, TurnText, Unreadable, read_document};
use crate::rules::{Code, HouseRules, Rules, Setting};
use crate::solver::{Choices, Solver, StepPool, melds_at_hand};
use crate::witness;
use partial::Unfinished;
use std::borrow::Cow;

/// What is asked about each document.
#[derive(Clone, Debug, Default)]
pub struct Request {
    /// Overrides the document's rules.
    pub rules: Option<HouseRules>,
    pub settings: Vec<Setting>,
    pub notation: Option<Notation>,
    /// A game of a match, from 1.
    pub game: Option<usize>,
    pub at: Option<usize>,
    /// A turn to play after the others, as text.
    pub proposal: Option<TurnText>,
    /// Ask whether the last turn can be finished, with this budget of solver steps.
    pub partial: Option<u64>,
    pub keep_going: bool,
    /// A warning counts as a fault, for the status.
    pub strict: bool,
    /// Tell only what this player has seen.
    pub viewer: Option<Viewer>,
    pub voice: Voice,
    /// The step budget shared by the searches about all the documents.
    pub pool: StepPool,
}

/// Who is told, and so what they can be advised to do.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Deserialize, schemars::JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Voice {
    /// Someone who wrote a file, and has the command line.
    #[default]
    Files,
    /// Someone who has the text of a record, and no command line.
    #[serde(alias = "page")]
    Pasted,
    /// Someone who types lines at the scorekeeper's prompt.
    Prompt,
    /// Someone who has only tapped cards and buttons.
    Taps,
    /// A program that plays on a `Game`, which has keys but no one text.
    #[serde(skip)]
    Library,
}

#[derive(Clone, Debug)]
pub enum Viewer {
    Named(String),
    /// The player who is to move or to show, or else the first.
    Due,
}

impl Request {
    pub fn house_rules(&self, recorded: HouseRules) -> HouseRules {
        self.settings.iter().fold(self.rules.unwrap_or(recorded), |rules, setting| rules.with(*setting))
    }
}

/// A turn that is not in the document's own source.
pub struct Proposal<'a> {
    pub source: Source<'a>,
    pub tree: Node<'a>,
    pub warnings: Vec<Problem>,
    pub game: usize,
    pub turn: usize,
}

impl Proposal<'_> {
    pub fn is_where<T>(&self, finding: &Finding<T>) -> bool {
        (finding.game, finding.stage) == (Some(self.game), Stage::Turn(self.turn))
    }
}

pub struct Case<'a> {
    pub source: Source<'a>,
    pub tree: Node<'a>,
    /// As it was judged: under the rules asked for, and only the part asked about.
    pub document: Document,
    pub rules: Rules,
    pub judgement: Judgement,
    /// The index, in its match, of the one game that was picked.
    pub picked: Option<usize>,
    pub proposal: Option<Proposal<'a>>,
    pub unfinished: Option<Unfinished>,
    /// The last turn began with a take that cannot be finished legally. Its melds are the solver's, not the user's.
    pub take_is_blocked: bool,
    /// How many turns it has, if that is fewer than the request's `at`.
    pub turns_short_of_at: Option<usize>,
    /// If this is a view: the player who has seen all that is in it.
    pub viewer: Option<Seat>,
    /// The request's step budget.
    pub pool: StepPool,
}

/// A document, or a turn proposed for it, that could not be read.
pub struct Unread<'a> {
    pub source: Source<'a>,
    pub of_proposal: bool,
    pub unreadable: Unreadable,
}

impl<'a> Unread<'a> {
    pub fn of_document(source: Source<'a>, unreadable: Unreadable) -> Box<Unread<'a>> {
        Box::new(Unread { source, of_proposal: false, unreadable })
    }
}

/// What can be done at the end of a legal case.
pub struct Prospects {
    /// Before any showdown.
    pub state: State,
    /// How the record itself ends.
    pub end: GameEnd,
    pub choices: Choices,
    /// The melds that the player to move can lay from the hand.
    pub at_hand: Vec<Meld>,
}

impl<'a> Case<'a> {
    pub fn open(piece: &Piece<'a>, request: &'a Request) -> Result<Case<'a>, Box<Unread<'a>>> {
        let (source, problem) = piece.source();
        let read = problem.map_or_else(|| read_document(source, request.notation), |problem| Err(problem.into()));
        if request.viewer.is_none() {
            return Case::new(read.map_err(|unreadable| Unread::of_document(source, unreadable))?, request);
        }
        let read = read.map_err(|unreadable| Unread::of_document(view::NO_TEXT, view::veiled(unreadable)))?;
        Case::new(read, request)
    }

    pub fn new(read: Read<'a, Document>, request: &'a Request) -> Result<Case<'a>, Box<Unread<'a>>> {
        let Read { source, tree, value: mut document } = read;
        let no_such_game = |document: &Document, number: usize| {
            let message = format!("there is no game {number}: this document has {}", document.play.games.len());
            let problem = Problem::new(Code::BadValue, message);
            match request.viewer {
                Some(_) => Unread::of_document(view::NO_TEXT, document.unreadable(vec![problem])),
                None => Unread::of_document(source, document.unreadable(vec![problem.at(tree.place_of(&tree))])),
            }
        };
        document.rules = request.house_rules(document.rules);
        let rules = document.rules.resolve(document.players.len());

        let mut picked = None;
        if let Some(number) = request.game {
            let index = number.wrapping_sub(1);
            let game = single_out(&rules, &document.play, index).ok_or_else(|| no_such_game(&document, number))?;
            picked = document.play.is_match().then_some(index);
            document.play = game;
        }
        let turns_short_of_at = request.at.and_then(|at| Some(document.play.turns()).filter(|turns| *turns < at));
        if request.at.is_some() || request.proposal.is_some() {
            document.play.stop_after(request.at);
        }
        let mut proposal = None;
        if let Some(text) = &request.proposal {
            let number = document.play.games.last().map_or(0, |game| game.turns.len()) + 1;
            let unread = |Unreadable { problems, .. }| {
                Box::new(Unread { source: text.source(), of_proposal: true, unreadable: document.unreadable(problems) })
            };
            let Read { source, tree, value: (turn, warnings) } = text.turn(&document, number).map_err(unread)?;
            let game = document.play.games.len().checked_sub(1).ok_or_else(|| no_such_game(&document, 1))?;
            let turns = &mut document.play.games[game].turns;
            proposal = Some(Proposal { source, tree, warnings, game, turn: turns.len() });
            turns.push(turn);
        }

        let mut case = Case {
            source,
            tree,
            document,
            rules,
            judgement: Judgement::default(),
            picked,
            proposal,
            unfinished: None,
            take_is_blocked: false,
            turns_short_of_at,
            viewer: None,
            pool: request.pool.clone(),
        };
        if let Some(viewer) = &request.viewer {
            return case.seen_by(viewer, request);
        }
        case.judge(if request.keep_going { Tolerance::KeepGoing } else { Tolerance::Strict }, request.partial);
        Ok(case)
    }

    /// Judges the document. With a `finishing` budget, also tries to finish its last turn.
    fn judge(&mut self, tolerance: Tolerance, finishing: Option<u64>) {
        self.judgement = witness::judge(&self.rules, &self.document.play, tolerance, &self.pool);
        (self.unfinished, self.take_is_blocked) = (None, false);
        if let Some(steps) = finishing {
            self.finish_last_turn(steps);
        }
    }

    pub fn is_legal(&self) -> bool {
        self.judgement.faults.is_empty()
    }

    /// Whether the winners of the game at this index are only claimed by the record, and could not be checked.
    pub fn is_claimed(&self, game: usize) -> bool {
        let GameEnd { result, proved, .. } = &self.judgement.games[game];
        let is_hidden = result.outcome == Outcome::StockOut && result.scores.is_none() && !proved;
        result.winners.is_some() && (is_hidden || self.document.play.games[game].is_unrecorded())
    }

    /// The state after the last legal turn, before any showdown.
    pub fn state_after_turns(&self) -> Option<Cow<'_, State>> {
        let last = self.judgement.games.len().checked_sub(1)?;
        let (play, first_show) = (&self.document.play, Stage::Showdown(0));
        let is_earlier = |fault: &Finding<_>| fault.game.is_some_and(|game| (game, fault.stage) < (last, first_show));
        let has_shows = !play.games[last].showdown.is_empty() && !self.judgement.faults.first().is_some_and(is_earlier);
        let before = has_shows.then(|| Cursor::before(&self.rules, play, last, first_show)?.into_state()).flatten();
        before.map(Cow::Owned).or(self.judgement.state.as_ref().map(Cow::Borrowed))
    }

    pub fn prospects(&self, budget: u64) -> Option<Prospects> {
        if !self.is_legal() {
            return None;
        }
        let (end, state) = (self.judgement.games.last()?.clone(), self.state_after_turns()?.into_owned());
        // A redeal claimed on hidden cards, or an abandoned game, leaves a state that looks playable.
        let choices = match matches!(end.result.outcome, Outcome::Redeal | Outcome::Abandoned) {
            true => Choices { exact: true, ..Choices::default() },
            false => Solver::new(budget).moves(&state, self.judgement.state.as_ref()?),
        };
        let at_hand = choices.player.map_or(Vec::new(), |_| melds_at_hand(&state));
        Some(Prospects { state, end, choices, at_hand })
    }

    /// Whether the user named this player. A position in flags is padded with other players.
    pub fn has_player(&self, seat: Seat) -> bool {
        let has_hand = |game: &GameRecord| matches!(&game.start, Start::Position(position) if position.hands.iter().any(|(own, _)| *own == seat));
        self.source.syntax != Syntax::Flags || self.document.play.games.iter().any(has_hand)
    }

    /// The node that the request is about: the document, or the one game that was picked.
    pub fn node(&self) -> &Node<'a> {
        if self.picked.is_some() { self.game_node(0) } else { &self.tree }
    }

    /// What the game at this index was read from.
    pub fn game_node(&self, game: usize) -> &Node<'a> {
        let in_match =
            self.game_number(Some(game)).and_then(|number| self.tree.get(Key::Games)?.items().get(number - 1));
        in_match.unwrap_or(&self.tree)
    }

    /// The turn that a finding is about.
    pub fn turn_of<T>(&self, finding: &Finding<T>) -> Option<&Turn> {
        let Stage::Turn(index) = finding.stage else { return None };
        self.document.play.games.get(finding.game?)?.turns.get(index)
    }

    /// A game's number in its match, if it is in one.
    pub fn game_number(&self, game: Option<usize>) -> Option<usize> {
        if self.document.play.is_match() { game } else { self.picked }.map(|index| index + 1)
    }
}
