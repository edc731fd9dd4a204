//! Each decision of a game, graded by the chance of winning that it gave up, and each player's chances through the game.

use super::hint::DecisionKind;
use crate::engine::{Draw, Play, Seat, Stage, State, Tolerance, Turn, replay};
use crate::player::{Compared, Effort, Estimate, chances, compare};
use crate::rules::Rules;
use std::ops::RangeInclusive;

/// How many of a player's worst mistakes in a game are picked out.
const FEW: usize = 3;

/// What is to be graded.
#[derive(Clone, Debug)]
pub struct GradeScope {
    pub effort: Effort,
    /// Only this player's decisions.
    pub player: Option<Seat>,
    /// The numbers of the turns in each game. 0 is the deal.
    pub turns: RangeInclusive<usize>,
}

impl From<Effort> for GradeScope {
    fn from(effort: Effort) -> GradeScope {
        GradeScope { effort, player: None, turns: 0..=usize::MAX }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize, schemars::JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Grade {
    /// Nothing did better.
    Best,
    /// Another did better by less than 4 points in 100, or by too little to be sure of.
    Close,
    /// It gave up 4 to 10 points.
    Inaccuracy,
    /// It gave up 10 to 20 points.
    Mistake,
    /// It gave up more.
    Blunder,
}

impl Grade {
    fn of(given_up: Estimate) -> Grade {
        match given_up.mean {
            mean if mean < 0.04 || mean <= given_up.margin => Grade::Close,
            ..0.1 => Grade::Inaccuracy,
            ..0.2 => Grade::Mistake,
            _ => Grade::Blunder,
        }
    }

    pub fn is_fault(self) -> bool {
        self > Grade::Close
    }
}

/// A decision in which the player had a choice.
#[derive(Clone, Debug)]
pub struct Decision {
    pub game: usize,
    /// From 1.
    pub turn: usize,
    pub player: Seat,
    pub step: DecisionKind,
    /// What the player knew.
    pub view: State,
    /// For a decision to draw, the bare draw.
    pub played: Turn,
    pub compared: Compared,
    pub grade: Grade,
    /// Whether it is one of the player's `FEW` worst mistakes in the game.
    pub mattered: bool,
}

impl Decision {
    pub fn given_up(&self) -> f32 {
        self.compared.better.as_ref().map_or(0., |(_, lead)| lead.mean)
    }
}

/// Each player's chance of winning after a turn, by seat.
#[derive(Clone, Debug)]
pub struct Chances {
    pub game: usize,
    pub turn: usize,
    pub by_seat: Vec<f32>,
}

#[derive(Clone, Debug, Default)]
pub struct Grades {
    pub samples: u32,
    /// In the order of play.
    pub decisions: Vec<Decision>,
    pub chances: Vec<Chances>,
    /// By seat, how many turns were not graded because a card of the player's is hidden.
    pub hidden: Vec<usize>,
}

/// Grades the legal part of `play`. A decision is judged only on what its player had seen.
pub fn grade(rules: &Rules, play: &Play, scope: GradeScope) -> Grades {
    let mut grades = Grades { samples: scope.effort.samples, hidden: vec![0; play.players], ..Grades::default() };
    let (mut before, mut turn) = (None::<State>, 0);
    replay(rules, play, Tolerance::Strict, |game, stage, after| {
        match (stage, &before) {
            (Stage::Start, _) => turn = 0,
            (Stage::Turn(at), Some(before)) => {
                turn = at + 1;
                if scope.turns.contains(&turn) && scope.player.is_none_or(|player| player == before.next()) {
                    grades.add_decisions(game, turn, before, &play.games[game].turns[at], scope.effort);
                }
            }
            (Stage::Incident { .. } | Stage::Showdown(_), _) => {}
            _ => return,
        }
        if scope.turns.contains(&turn) {
            // An incident between two turns replaces the chances after the first.
            grades.chances.pop_if(|last| (last.game, last.turn) == (game, turn));
            let by_seat = chances_in(after, scope.effort);
            grades.chances.extend(by_seat.map(|by_seat| Chances { game, turn, by_seat }));
        }
        before = Some(after.clone());
    });
    grades.pick_out_faults();
    grades
}

/// Each player's chance of winning, for a spectator who sees the record's hands but not the stock.
fn chances_in(state: &State, effort: Effort) -> Option<Vec<f32>> {
    if state.to_move().is_none() {
        let winners = state.result().winners.filter(|winners| !winners.is_empty())?;
        let share = 1. / winners.iter().count() as f32;
        return Some(state.seats().map(|seat| if winners.contains(seat) { share } else { 0. }).collect());
    }
    let mut seen = state.as_seen_by(Seat(state.seats().count() as u8));
    for seat in state.seats().filter(|seat| state.hand(*seat).is_shown()) {
        seen = seen.with_hand_shown(seat, state.hand(seat).known.minus(seen.hand(seat).known)).unwrap_or(seen);
    }
    Some(chances(&seen, effort))
}

impl Grades {
    /// Each player's chance of winning after a turn, by seat.
    pub fn chances_after(&self, game: usize, turn: usize) -> Option<&[f32]> {
        let at = self.chances.binary_search_by_key(&(game, turn), |moment| (moment.game, moment.turn)).ok()?;
        Some(&self.chances[at].by_seat)
    }

    /// A draw is decided before its card is seen, and the rest of the turn afterwards. A take is one decision.
    fn add_decisions(&mut self, game: usize, turn: usize, before: &State, played: &Turn, effort: Effort) {
        let (player, played) = (before.next(), &Turn { stands: false, ..played.clone() });
        if !before.faults_of(played).faults.is_empty() {
            // A foul that was let stand is not graded, since it is not one of the legal choices.
            return;
        }
        let drawn = played.draw.map(|_| before.drawn_by(played));
        if !before.hand(player).is_shown() || played.buries_unseen || drawn == Some(None) {
            self.hidden[player.index()] += 1;
            return;
        }
        let view = before.as_seen_by(player);
        let mut decide = |view: State, begun: Option<&Turn>, played: Turn| {
            let Some(compared) = compare(&view, begun, &played, effort) else { return };
            let depth = |turn: &Turn| view.taken_by(turn).len();
            let is_same_take = played.take.is_some()
                && compared.better.as_ref().is_some_and(|(better, _)| depth(better) == depth(&played));
            let step = if begun.is_some() || is_same_take { DecisionKind::Discard } else { DecisionKind::PickUp };
            let grade = compared.better.as_ref().map_or(Grade::Best, |(_, lead)| Grade::of(*lead));
            self.decisions.push(Decision { game, turn, player, step, view, played, compared, grade, mattered: false });
        };
        let Some((card, after_draw)) = drawn.flatten().and_then(|card| Some((card, view.with_top_shown(card)?))) else {
            return decide(view, None, played.clone());
        };
        let bare = Turn { bury: played.bury, ..Turn::drawing() };
        let begun = Turn { draw: Some(Draw::Named(card)), ..bare.clone() };
        decide(view, None, bare);
        decide(after_draw, Some(&begun), played.clone());
    }

    fn pick_out_faults(&mut self) {
        for game in self.decisions.chunk_by_mut(|a, b| a.game == b.game) {
            let faults: Vec<(Seat, f32)> =
                game.iter().filter(|one| one.grade.is_fault()).map(|one| (one.player, one.given_up())).collect();
            for one in game {
                let worse =
                    faults.iter().filter(|(player, given_up)| *player == one.player && *given_up > one.given_up());
                one.mattered = one.grade.is_fault() && worse.count() < FEW;
            }
        }
    }
}
