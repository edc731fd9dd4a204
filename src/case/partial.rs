//! A last turn that is not finished (`--partial`).

use super::Case;
use crate::cards::Card;
use crate::engine::{Fault, Finding, Part, Stage, Tolerance, Turn};
use crate::rules::Code;
use crate::solver::{Finish, Solver, obstacle};
use crate::witness;

/// A last turn that is not finished, and is not ruled out.
pub struct Unfinished {
    pub game: usize,
    pub turn: usize,
    pub finish: Finish,
}

impl Case<'_> {
    /// If the last turn is faulty, asks whether that is only because it is unfinished.
    pub(super) fn finish_last_turn(&mut self, steps: u64) -> Option<()> {
        let game = self.document.play.games.len().checked_sub(1)?;
        let (begun, earlier) = self.document.play.games[game].turns.split_last()?;
        let turn = earlier.len();
        let in_last_turn = |found: &Finding<Fault>| (found.game, found.stage) == (Some(game), Stage::Turn(turn));
        let first = self.judgement.faults.iter().position(in_last_turn)?;
        let template = self.judgement.faults[first].clone();
        let state = template.before.as_ref()?;
        let mut finish = Solver::new(steps).finish(state, &Turn { stands: false, ..begun.clone() });
        if matches!(finish, Finish::AsWritten) {
            // The turn has some other fault, so do not also report its missing discard.
            self.judgement.faults.retain(|found| !(in_last_turn(found) && found.what.code() == Code::DiscardRequired));
            return None;
        }
        if let Finish::Thus(whole) = &finish
            && first == 0
        {
            finish = match self.confirmed(&template, whole) {
                Ok(whole) => Finish::Thus(whole),
                // Every discard was tried, and melding more would only reveal more cards, so the fault is real.
                Err(refuted) if begun.take.is_none() && begun.lay == whole.lay => {
                    self.judgement.faults = refuted;
                    return None;
                }
                Err(_) => Finish::Hidden,
            };
        }
        self.judgement.faults.truncate(first);
        self.judgement.stopped = None;
        if let Finish::Blocked(closest) = &finish {
            // The closest ending is not in the source, so a fault in its melds is reported on the take.
            let on_take = begun.take.is_some() && begun.lay != closest.lay;
            let found =
                |(part, what)| Finding { what, part: if on_take { Part::Take } else { part }, ..template.clone() };
            let faults =
                if on_take { Vec::from_iter(obstacle(state, closest)) } else { state.faults_of(closest).faults };
            self.judgement.faults.extend(faults.into_iter().map(found));
            // Keep the finished turn for trying other rules, since an unfinished one is illegal under all of them.
            self.document.play.games[game].turns[turn] = closest.clone();
            self.take_is_blocked = on_take;
            return Some(());
        }
        if self.judgement.doubts.is_empty()
            && let Finish::Thus(whole) = &finish
            && let Some((part, what)) = state.faults_of(whole).doubt
        {
            let doubt = Finding::at(what, template.game, template.stage).by(template.player);
            self.judgement.doubts.push(Finding { part, ..doubt });
        }
        self.unfinished = Some(Unfinished { game, turn, finish });
        Some(())
    }

    /// Checks that some full deal allows the solver's `turn` in place of the one with the first `fault` (H1), since the
    /// solver sees only the state. Tries other discards if need be.
    pub fn confirmed(&self, fault: &Finding<Fault>, turn: &Turn) -> Result<Turn, Vec<Finding<Fault>>> {
        let (Some(game), Stage::Turn(index), Some(state)) = (fault.game, fault.stage, &fault.before) else {
            return Ok(turn.clone());
        };
        if self.judgement.doubts.is_empty() && state.hidden_cards_of(turn).is_empty() {
            return Ok(turn.clone());
        }
        let mut play = self.document.play.clone();
        play.games.truncate(game + 1);
        play.games[game].incidents.retain(|incident| incident.after <= index);
        play.games[game].showdown.clear();
        play.drop_claims();
        let mut faults_with = |turn: &Turn| {
            play.games[game].turns.truncate(index);
            play.games[game].turns.push(turn.clone());
            witness::judge(&self.rules, &play, Tolerance::Strict, &self.pool).faults
        };
        let faults = faults_with(turn);
        if faults.is_empty() {
            return Ok(turn.clone());
        }
        let others = state.hand(state.next()).known.distinct().chain(state.unseen().distinct());
        let others = others.filter(|_| turn.discard.is_some()).map(|card| turn.clone().discard(card));
        let mut legal = others.filter(|other| state.faults_of(other).faults.is_empty());
        legal.find(|other| faults_with(other).is_empty()).ok_or(faults)
    }

    /// If the last turn began with a take that cannot be finished legally: the deepest card of that take.
    pub fn blocked_take(&self) -> Option<Card> {
        let finding = self.judgement.faults.last().filter(|_| self.take_is_blocked)?;
        finding.before.as_ref()?.taken_by(self.turn_of(finding)?).first().copied()
    }

    /// Whether the verdict rests on nothing hidden or undecided.
    pub fn is_certain(&self) -> bool {
        let is_open = |begun: &Unfinished| matches!(begun.finish, Finish::Hidden | Finish::OutOfSteps);
        self.judgement.doubts.is_empty() && !self.unfinished.as_ref().is_some_and(is_open)
    }

    /// The card that an unfinished turn has drawn, if that is known.
    pub fn drawn(&self) -> Option<Card> {
        let Unfinished { game, turn, .. } = self.unfinished.as_ref()?;
        self.judgement.state.as_ref()?.drawn_by(&self.document.play.games[*game].turns[*turn])
    }
}
