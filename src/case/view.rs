//! A case as one player sees it.
//!
//! The whole record is judged, and then dropped with its text. Reports get a new case, made of `Play::seen_by` and
//! of the few facts in `Disclosed`. No report can give away what it was never handed.

use super::{Case, Request, Unread, Viewer};
use crate::engine::{Doubt, Fault, Finding, Judgement, Part, Seat, Stage, Tolerance, UnseenFault};
use crate::record::{
    Document, Form, Key, Node, Origin, Problem, Source, Syntax, Unreadable, Value, document_node_in, seat_of,
};
use crate::rules::Code;
use crate::solver::Finish;

pub(super) const NO_TEXT: Source = Source { text: "", syntax: Syntax::Yaml, origin: Origin::START };

/// An error message may quote anybody's card, so keep only its code.
pub(super) fn veiled(mut unreadable: Unreadable) -> Unreadable {
    unreadable.problems.truncate(1);
    for problem in unreadable.problems.iter_mut().filter(|problem| problem.code != Code::Io) {
        *problem = Problem::new(problem.code, "the record cannot be read, and saying where might show a hidden card")
            .help("`vazhushal check` without --as says what is wrong");
    }
    unreadable
}

/// All that a view learns from the judgement of the whole record.
struct Disclosed {
    fault: Option<FaultPlace>,
    is_certain: bool,
}

/// Where the first fault is, and of what kind.
#[derive(Clone, Copy)]
struct FaultPlace {
    game: Option<usize>,
    stage: Stage,
    code: Code,
}

impl Disclosed {
    fn of(judgement: &Judgement) -> Disclosed {
        let place =
            |first: &Finding<Fault>| FaultPlace { game: first.game, stage: first.stage, code: first.what.code() };
        Disclosed { fault: judgement.faults.first().map(place), is_certain: judgement.doubts.is_empty() }
    }

    /// Whether the view, judged on its own, reaches the same verdict at the same place.
    fn agrees_with(&self, view: &Judgement) -> bool {
        let verdict = |place: FaultPlace| (place.game, place.stage, place.code.rule().is_some());
        self.fault.map(verdict) == Disclosed::of(view).fault.map(verdict)
    }
}

impl<'a> Case<'a> {
    pub(super) fn seen_by(mut self, viewer: &Viewer, request: &Request) -> Result<Case<'a>, Box<Unread<'a>>> {
        // Copy it first, since finishing a turn may put the solver's cards in it.
        let written = self.document.play.clone();
        self.judge(Tolerance::Strict, None);
        let whole = self.judgement.clone();
        let as_written = Disclosed::of(&self.judgement).fault;
        let mover = self.judgement.faults.first().and_then(|fault| fault.player);
        let is_begun = request.partial.and_then(|steps| self.finish_last_turn(steps)).is_some();
        let refuse = |case: &Case, problem| Unread::of_document(NO_TEXT, case.document.unreadable(vec![problem]));
        let seat = match viewer {
            Viewer::Named(name) => seat_of(&self.document.players, name)
                .ok_or_else(|| refuse(&self, Problem::unknown_player(name, &self.document.players)))?,
            Viewer::Due => self.due().unwrap_or_default(),
        };
        let (mut told, is_begun_by_another) = (Disclosed::of(&self.judgement), is_begun && mover != Some(seat));
        if is_begun_by_another {
            // The rule that blocks the closest ending would reveal what is in their hand.
            told.fault = told.fault.and(as_written);
        }
        let play = written.seen_by(seat, &self.rules, &whole, self.unfinished.is_some());
        let is_own_move =
            self.proposal.as_ref().is_some_and(|proposal| self.mover(proposal.game, proposal.turn) == Some(seat));
        let form = if self.tree.get(Key::Move).is_some() { Form::Proposal } else { Form::Mappings };
        let Document { id, occasion, rules, players, .. } = self.document;
        let document = Document { id, occasion, ..Document::new(rules, players, play) };
        // Keep `Syntax::Flags`, which tells `has_player` that some players are only padding.
        let syntax = if self.source.syntax == Syntax::Flags { Syntax::Flags } else { Syntax::Yaml };
        let mut view = Case {
            source: Source { syntax, ..NO_TEXT },
            tree: in_its_match(document_node_in(form, &document, None), self.picked),
            document,
            rules: self.rules,
            judgement: Judgement::default(),
            picked: self.picked,
            proposal: self.proposal.filter(|_| is_own_move),
            unfinished: None,
            take_is_blocked: false,
            turns_short_of_at: self.turns_short_of_at,
            viewer: Some(seat),
            pool: self.pool,
        };
        view.judge_as(&told, request);
        if let Some(begun) = view.unfinished.as_mut().filter(|_| is_begun_by_another) {
            // Any ending that the view found guesses at hidden cards, so use the whole record's answer.
            let can_finish = self.unfinished.is_some_and(|whole| matches!(whole.finish, Finish::Thus(_)));
            begun.finish = if can_finish { Finish::OutOfView } else { Finish::Hidden };
        }
        match told.agrees_with(&view.judgement) {
            true => Ok(view),
            false => Err(refuse(&view, Problem::new(Code::Ambiguous, "this record cannot be told from that seat"))),
        }
    }

    /// The player who is to move, or after a stock-out the first who has not shown.
    pub fn due(&self) -> Option<Seat> {
        self.judgement.due(&self.document.play)
    }

    /// Who plays a turn, if the record is legal up to it.
    fn mover(&self, game: usize, turn: usize) -> Option<Seat> {
        let (state, played) = (self.judgement.state.as_ref()?, &self.document.play.games[game].turns[turn]);
        let is_there = |fault: &Finding<Fault>| (fault.game, fault.stage) == (Some(game), Stage::Turn(turn));
        match self.judgement.faults.first() {
            Some(fault) => fault.player.filter(|_| is_there(fault)),
            None if self.unfinished.is_some() => Some(played.player.unwrap_or(state.next())),
            None => Some(state.last_mover()),
        }
    }

    /// Judges a view, and makes its verdict that of the whole record.
    fn judge_as(&mut self, told: &Disclosed, request: &Request) {
        let written = self.document.play.clone();
        self.judge(Tolerance::Strict, request.partial);
        if let Some(FaultPlace { game: Some(game), stage, code }) = told.fault {
            if !told.agrees_with(&self.judgement) {
                self.document.play = written;
                self.add_unseen_fault(game, UnseenFault { stage, part: Part::Whole, fault: Fault::OutOfView(code) });
            }
            self.name_as_whole_does(code);
            if code == Code::CardNotHeld {
                self.name_card_not_held(game);
            }
        }
        // Drop the view's doubts that the whole record settles. Those about hidden scores or gaps remain.
        self.judgement.doubts.retain(|doubt| match doubt.what {
            Doubt::Scores | Doubt::MatchClaim | Doubt::Unrecorded | Doubt::Gap => true,
            Doubt::SecondWild { .. } => !told.is_certain && doubt.player == self.viewer,
            _ => false,
        });
        if !told.is_certain && self.judgement.doubts.is_empty() {
            self.judgement.doubts.push(Finding::at(Doubt::OutOfView, None, Stage::Game));
        }
    }

    fn add_unseen_fault(&mut self, game: usize, fault: UnseenFault) {
        self.document.play.games[game].unseen_fault = Some(fault);
        self.judge(Tolerance::Strict, None);
    }

    /// A view sees only one copy too many of a card. Use the whole record's more exact fault instead.
    fn name_as_whole_does(&mut self, code: Code) {
        for found in &mut self.judgement.faults {
            found.what = match (&found.what, code, found.part == Part::Draw) {
                (Fault::TooManyCopies(_), Code::DrawMismatch, true) => Fault::OutOfView(code),
                (&Fault::TooManyCopies(card), Code::CardNotHeld, false) => Fault::CardNotHeld { card, played: false },
                _ => continue,
            };
        }
    }

    /// The whole record says that some card is not held. Names it, if the view leaves only one candidate.
    fn name_card_not_held(&mut self, game: usize) {
        let is_unseen = self.document.play.games.last().is_some_and(|game| game.unseen_fault.is_some());
        let Some(first) = self.judgement.faults.first().filter(|_| is_unseen) else { return };
        let (Some(state), Some(turn)) = (&first.before, self.turn_of(first)) else { return };
        if let [card] = state.hidden_cards_of(turn).iter().collect::<Vec<_>>()[..] {
            let part = if turn.discard == Some(card) { Part::Discard } else { Part::Lay };
            let fault = Fault::CardNotHeld { card, played: false };
            self.add_unseen_fault(game, UnseenFault { stage: first.stage, part, fault });
        }
    }
}

/// Puts a picked game back at its index in a match, so that paths are the same as in the whole record.
fn in_its_match(game: Node<'static>, picked: Option<usize>) -> Node<'static> {
    let Some(index) = picked else { return game };
    Node::map([(Key::Games.name(), Node::list(std::iter::repeat_n(Value::Null.into(), index).chain([game])))])
}
