//! What the players of a legal game missed. Each finding comes with a move that the engine accepts.

use super::grade::Grades;
use crate::cards::{Card, CardSet};
use crate::case::Case;
use crate::engine::{Draw, GameRecord, Phase, Seat, Seats, Show, Shown, Stage, State, Turn};
use crate::solver::{Found, Solver, Spent, winners_with};
use std::collections::BTreeMap;

/// A chance that a player let go by.
#[derive(Clone, Debug)]
pub struct Chance {
    pub game: usize,
    /// A turn, a showdown entry, or the claim for a player with no entry.
    pub stage: Stage,
    pub player: Seat,
    /// The state in which the better move is made.
    pub before: State,
    pub missed: Missed,
}

#[derive(Clone, Debug)]
pub enum Missed {
    /// This turn would have gone out.
    Win(Turn),
    /// After this turn, which differs only in its discard, the `winner` could not have gone out at once.
    SafeDiscard { turn: Turn, discarded: Card, winner: Seat },
    /// This `show` would have scored `best` instead of `scored`. `winners` says who would then have won.
    Points { show: Show, scored: i32, best: i32, winners: WouldWin },
}

/// Who would have won with the better score, if the other players' scores stayed the same.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum WouldWin {
    Same,
    Others(Seats),
    /// Another hand is hidden.
    Unknown,
}

// A kind of missed chance. A doc comment here would go into the schema.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize, schemars::JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum FindingKind {
    /// The player could have gone out, and did not.
    MissedWin,
    /// The discard let the next player go out, and another would not have.
    LosingDiscard,
    /// The player could have scored more in the showdown.
    UnmeldedPoints,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Hindrance {
    HiddenCards,
    OutOfSteps,
    NoShowdown,
}

impl From<Spent> for Hindrance {
    fn from(_: Spent) -> Hindrance {
        Hindrance::OutOfSteps
    }
}

#[derive(Debug, Default)]
pub struct Review {
    /// In the order of play.
    pub chances: Vec<Chance>,
    /// The numbers of the turns that could not be judged, by game, kind of chance, reason and player.
    pub unjudged: BTreeMap<(usize, FindingKind, Hindrance, Seat), Vec<usize>>,
    /// Only if they were asked for.
    pub grades: Option<Grades>,
}

impl Review {
    /// The chances at one stage of a game.
    pub fn at(&self, game: usize, stage: Stage) -> &[Chance] {
        let rest = &self.chances[self.chances.partition_point(|chance| (chance.game, chance.stage) < (game, stage))..];
        &rest[..rest.partition_point(|chance| (chance.game, chance.stage) == (game, stage))]
    }
}

/// Reviews the legal part of a case, in `steps` of search in all.
pub fn review(case: &Case, steps: u64) -> Review {
    let play = &case.document.play;
    let mut reviewer = Reviewer { solver: Solver::new(steps), review: Review::default(), game: 0 };
    let last_steps: Vec<Stage> =
        play.games.iter().map(|record| record.steps().last().unwrap_or(Stage::Start)).collect();
    // The states before and after the last turn, or only the latest if something else has happened since.
    let mut recent: Vec<State> = Vec::new();
    case.judgement.retrace(&case.rules, play, |game, stage, after| {
        let record = &play.games[game];
        reviewer.game = game;
        match stage {
            // A foul is not reviewed: it was not a legal choice, and may have been played out of turn.
            Stage::Turn(at) if !record.turns[at].stands => reviewer.turn(record, at, &recent, after),
            Stage::Showdown(_) => {}
            _ => recent.clear(),
        }
        if !matches!(stage, Stage::Showdown(_)) {
            recent.drain(..recent.len().saturating_sub(1));
            recent.push(after.clone());
        }
        if let Some(ended) = recent.last().filter(|_| after.phase() == Phase::StockOut && stage == last_steps[game]) {
            reviewer.showdown(record, ended, after);
        }
    });
    for (game, _) in play.games.iter().enumerate().filter(|(_, record)| record.is_unrecorded()) {
        reviewer.game = game;
        for seat in Seat::all(play.players) {
            reviewer.note(Stage::Claim, seat, FindingKind::MissedWin, Err(Hindrance::HiddenCards));
        }
    }
    reviewer.review.chances.sort_by_key(|chance| (chance.game, chance.stage));
    reviewer.review
}

struct Reviewer {
    solver: Solver,
    review: Review,
    game: usize,
}

type MissedOrNot = Result<Option<(State, Missed)>, Hindrance>;

impl Reviewer {
    fn note(&mut self, stage: Stage, player: Seat, kind: FindingKind, judged: MissedOrNot) {
        let game = self.game;
        match judged {
            Ok(Some((before, missed))) => self.review.chances.push(Chance { game, stage, player, before, missed }),
            Ok(None) => {}
            Err(why) => self.review.unjudged.entry((game, kind, why, player)).or_default().extend(stage.turn_number()),
        }
    }

    /// `recent` ends with the state before the previous turn, and then the state before this one.
    fn turn(&mut self, record: &GameRecord, at: usize, recent: &[State], after: &State) {
        let (turn, Some(before)) = (&record.turns[at], recent.last()) else { return };
        if !matches!(after.phase(), Phase::WentOut(_)) {
            let judged = self.missed_win(before, turn, after);
            self.note(Stage::Turn(at), before.next(), FindingKind::MissedWin, judged);
        } else if let ([earlier, _], true) = (recent, turn.take.is_some()) {
            let judged = self.safe_discard(earlier, &record.turns[at - 1], before, after);
            self.note(Stage::Turn(at - 1), earlier.next(), FindingKind::LosingDiscard, judged);
        }
    }

    /// The player knew their hand and the line, and the stock's top card only once they had drawn it.
    fn missed_win(&mut self, before: &State, played: &Turn, after: &State) -> MissedOrNot {
        let (seat, shown) = (before.next(), before.unseen().minus(after.unseen()));
        let by_take = if played.draw.is_none() { before.with_hand_shown(seat, shown) } else { None };
        let state = by_take.as_ref().unwrap_or(before);
        if !state.hand(seat).is_shown() {
            return Err(Hindrance::HiddenCards);
        }
        let found = |turn: Turn| {
            let turn = Turn { player: played.player, ..turn };
            before.faults_of(&turn).faults.is_empty().then(|| (before.clone(), Missed::Win(turn)))
        };
        let without_drawing = self.solver.rationed(|solver| solver.go_out(&state.in_sight_of(seat), |_| true));
        if let Ok(Some(turn)) = without_drawing {
            return Ok(found(turn));
        }
        if played.draw.is_some() {
            let drawn = state.drawn_by(played).or(shown.distinct().next()).ok_or(Hindrance::HiddenCards)?;
            let begun = Turn { draw: Some(Draw::Named(drawn)), ..played.clone() };
            if let Some(turn) = self.solver.rationed(|solver| solver.go_out_as_begun(state, &begun))? {
                return Ok(found(turn));
            }
        }
        Ok(without_drawing.map(|_| None)?)
    }

    /// `played` led from `before` to `between`, and the next player then went out with a take, which led to `after`.
    fn safe_discard(&mut self, before: &State, played: &Turn, between: &State, after: &State) -> MissedOrNot {
        let (winner, Some(discarded)) = (between.next(), played.discard) else { return Ok(None) };
        // Going out showed every card that the winner held.
        let their_cards = between.unseen().minus(after.unseen());
        let known = before.with_hand_shown(winner, their_cards).ok_or(Hindrance::HiddenCards)?;
        let hand = between.hand(before.next());
        let mut hindrance = (!hand.is_shown()).then_some(Hindrance::HiddenCards);
        let mut others: Vec<Card> = hand.known.distinct().filter(|card| *card != discarded).collect();
        others.sort_by_key(|card| before.meld_rules().is_wild(*card));
        for card in others {
            let (turn, mut state) = (played.clone().discard(card), known.clone());
            if !state.try_turn(&turn).faults.is_empty() {
                continue;
            }
            match self.could_go_out(&state) {
                Ok(false) => return Ok(Some((before.clone(), Missed::SafeDiscard { turn, discarded, winner }))),
                Ok(true) => {}
                Err(why) => hindrance = Some(why),
            }
        }
        hindrance.map_or(Ok(None), Err)
    }

    /// Whether the player to move, whose hand is shown, could go out, even if only by a lucky draw.
    fn could_go_out(&mut self, state: &State) -> Result<bool, Hindrance> {
        let mut ask =
            |question: &dyn Fn(&mut Solver) -> Found<Turn>| self.solver.rationed(question).map(|out| out.is_some());
        if ask(&|solver| solver.go_out(state, |_| true))? {
            return Ok(true);
        }
        let may_be_on_top = if state.stock_top().is_none() { state.unseen() } else { CardSet::EMPTY };
        for card in may_be_on_top.distinct() {
            if ask(&|solver| solver.out_by_drawing(state, card))? {
                return Err(Hindrance::HiddenCards);
            }
        }
        Ok(false)
    }

    /// `ended` is before the showdown, and `shown` after it.
    fn showdown(&mut self, record: &GameRecord, ended: &State, shown: &State) {
        for seat in ended.playing() {
            let entry = record.showdown.iter().position(|show| show.player == seat);
            let judged =
                if record.showdown.is_empty() { Err(Hindrance::NoShowdown) } else { self.points(ended, shown, seat) };
            self.note(entry.map_or(Stage::Claim, Stage::Showdown), seat, FindingKind::UnmeldedPoints, judged);
        }
    }

    fn points(&mut self, ended: &State, shown: &State, seat: Seat) -> MissedOrNot {
        let (before, after) = (ended.player(seat), shown.player(seat));
        if !after.hand.is_shown() {
            return Err(Hindrance::HiddenCards);
        }
        let hand = after.hand.known.plus(after.melded()).minus(before.melded());
        let best = self.solver.rationed(|solver| solver.best_showdown(ended, seat, hand))?;
        let scored = shown.score(seat);
        if best.score <= scored {
            return Ok(None);
        }
        let leaders = winners_with(shown, seat, best.score);
        let winners = match shown.result().winners {
            Some(winners) if winners == leaders => WouldWin::Same,
            Some(_) => WouldWin::Others(leaders),
            None => WouldWin::Unknown,
        };
        let lay = ended.meld_rules().table(&best.table);
        let left = Some(Shown { cards: best.left.iter().collect(), hidden: 0 });
        let show = Show { player: seat, lay, left };
        Ok(Some((ended.clone(), Missed::Points { show, scored, best: best.score, winners })))
    }
}
