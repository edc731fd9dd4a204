//! A whole record: the engine's judgement, corrected where no full deal bears it out.

use super::blame::{Blame, mismatch};
use super::filling::{filled, spell_out};
use super::game::{Fit, TracedGame};
use super::goal::ScoreGoal;
use super::ranges::ScoreRanges;
use super::search::DealSearch;
use super::series::{self, NOBODY, Series};
use super::trace::{self, Trace};
use crate::engine::{
    Argument, Claim, Cursor, Doubt, Facts, Fault, Finding, GameEnd, Judgement, Outcome, Part, Play, Seat, Seats, Stage,
    Tolerance,
};
use crate::rules::{Code, DrawStyle, Rules};
use crate::solver::{Spent, StepPool};

/// The steps for one question about a game, and for all those of a document.
const STEPS: u64 = 700_000;
const STEPS_IN_ALL: u64 = 7_000_000;
/// The steps for finding whether every deal has the same winners. The verdict does not depend on that.
const STEPS_FOR_WINNERS: u64 = 100_000;
/// Extra steps that every question gets, even with the budget spent: for each stretch, and for each stage.
const OWN_STEPS: (u64, u64) = (1_000, 40);

/// One step here costs about this many solver steps.
const SOLVER_STEPS: u64 = 2;

/// The engine's judgement of a record, and with it the verdict on its hidden cards (H1 to H3).
pub fn judge(rules: &Rules, play: &Play, tolerance: Tolerance, pool: &StepPool) -> Judgement {
    judge_counting(rules, play, tolerance, pool).0
}

/// Like `judge`, and also gives the number of steps that its searches took.
pub fn judge_counting(rules: &Rules, play: &Play, tolerance: Tolerance, pool: &StepPool) -> (Judgement, u64) {
    let (judgement, traces) = trace::replay(rules, play, tolerance);
    let mut proof = Proof::new(rules, play, &traces, 0, pool);
    (proof.correct(judgement, tolerance), proof.taken)
}

/// A legal record with every hidden card filled in. It is `None` if the record is illegal, or undecided.
pub fn witness(rules: &Rules, play: &Play, seed: u64, pool: &StepPool) -> Option<Play> {
    let (judgement, traces) = trace::replay(rules, play, Tolerance::Strict);
    // `judge` uses seed 0, so fall back on that: a deal that `judge` found is then never missed.
    [seed, 0].into_iter().find_map(|seed| {
        let mut proof = Proof { fits: Some(Vec::new()), ..Proof::new(rules, play, &traces, seed, pool) };
        let judgement = proof.correct(judgement.clone(), Tolerance::Strict);
        let fits = proof.fits.take().filter(|_| judgement.faults.is_empty() && proof.undecided.is_none())?;
        let mut full = play.clone();
        for (index, fit) in fits {
            full.games[index] = filled(&proof.game(index, &judgement.games), &fit.fillings);
        }
        spell_out(rules, &mut full);
        Some(full)
    })
}

/// For each game of the legal part, if it is a stock-out whose scores are hidden. What the record claims is left aside.
pub fn score_ranges(rules: &Rules, play: &Play, judgement: &Judgement, pool: &StepPool) -> Vec<Option<ScoreRanges>> {
    let is_unscored = |end: &GameEnd| end.result.outcome == Outcome::StockOut && end.result.scores.is_none();
    if !judgement.games.iter().any(is_unscored) {
        return vec![None; judgement.games.len()];
    }
    let (_, traces) = trace::replay(rules, play, Tolerance::Strict);
    let mut proof = Proof::new(rules, play, &traces, 0, pool);
    let of_game = |index: usize| {
        let state = traces.get(index)?.unscored.as_ref().filter(|_| is_unscored(&judgement.games[index]))?;
        let game = proof.game(index, &judgement.games);
        let mut range = |seat| proof.ask(&game, STEPS, |search| game.score_range(state, seat, search));
        Some(state.seats().map(|seat| game.playing().contains(seat).then(|| range(seat))).collect())
    };
    (0..judgement.games.len()).map(of_game).collect()
}

/// Where no deal fits any longer, and why.
type Refutation = (Option<usize>, Stage, Blame);

struct Proof<'p> {
    rules: &'p Rules,
    play: &'p Play,
    traces: &'p [Trace],
    seed: u64,
    pool: &'p StepPool,
    /// The steps left to the document, and those taken, which include each question's own.
    steps: u64,
    taken: u64,
    /// The first place at which the steps ran out.
    undecided: Option<Option<usize>>,
    /// If they are wanted, the cards that fit each game that hides any. A later entry replaces an earlier one.
    fits: Option<Vec<(usize, Fit)>>,
}

impl<'p> Proof<'p> {
    fn new(rules: &'p Rules, play: &'p Play, traces: &'p [Trace], seed: u64, pool: &'p StepPool) -> Proof<'p> {
        Proof { rules, play, traces, seed, pool, steps: STEPS_IN_ALL, taken: 0, undecided: None, fits: None }
    }

    fn game(&self, index: usize, ends: &[GameEnd]) -> TracedGame<'p> {
        let end = ends.get(index);
        TracedGame {
            rules: self.rules,
            players: self.play.players,
            record: &self.play.games[index],
            dealer: end.and_then(|end| end.dealer),
            trace: &self.traces[index],
            is_redeal: end.is_some_and(GameEnd::is_redeal),
        }
    }

    /// Runs one search about a game, with at most `steps` from the document's budget, plus `OWN_STEPS`.
    fn ask<T>(&mut self, game: &TracedGame, steps: u64, question: impl FnOnce(&mut DealSearch) -> T) -> T {
        let stages: usize = game.trace.stretches.iter().map(|stretch| stretch.stages.len()).sum();
        let lent = steps.min(self.steps).min(self.pool.left() / SOLVER_STEPS);
        let openings = game.trace.stretches.len() as u64;
        let allowed = lent + OWN_STEPS.0 * openings + OWN_STEPS.1 * stages as u64;
        let mut search = DealSearch::new(self.seed, allowed);
        let answer = question(&mut search);
        self.taken += allowed - search.left();
        self.pool.spend((allowed - search.left()) * SOLVER_STEPS);
        self.steps -= lent.saturating_sub(search.left());
        answer
    }

    fn correct(&mut self, mut judgement: Judgement, tolerance: Tolerance) -> Judgement {
        let Err((game, stage, (part, argument))) = self.prove(&mut judgement) else {
            if let Some(game) = self.undecided.filter(|_| judgement.faults.is_empty()) {
                let stage = if game.is_some() { Stage::Game } else { Stage::Claim };
                judgement.doubts.push(Finding::at(Doubt::Undecided, game, stage));
            }
            return judgement;
        };
        let mut cursor = Cursor::new(self.rules);
        let is_unrecorded = game.and_then(|game| self.play.games.get(game)).is_some_and(|game| game.is_unrecorded());
        let before = if is_unrecorded { stage.min(Stage::Start) } else { stage };
        cursor.run_to(self.play, game.unwrap_or(self.play.games.len()), before);
        let mut cut = cursor.refuse(self.play, stage, part, Fault::Impossible(Box::new(argument)));
        let earlier = game.unwrap_or(usize::MAX);
        cut.games.iter_mut().zip(judgement.games).take(earlier).for_each(|(end, proved)| *end = proved);
        cut.count_match(self.rules, self.play);
        if tolerance == Tolerance::KeepGoing {
            cut.faults.extend(judgement.faults.into_iter().filter(|fault| fault.what.breaks_a_rule()));
            cut.faults.truncate(Judgement::MOST_FAULTS);
            cut.stopped = judgement.stopped;
        }
        cut
    }

    /// Goes through the legal part, and puts what it proves about winners into the judgement.
    fn prove(&mut self, judgement: &mut Judgement) -> Result<(), Refutation> {
        let fault = judgement.faults.first().map(|first| (first.game, first.stage));
        let is_open = |end: &GameEnd| end.result.winners.is_none();
        let has_open_games = self.play.is_match() && judgement.games.iter().any(is_open);
        let mut series = has_open_games.then(|| Series::of(&[]));
        for index in 0..self.traces.len() {
            if let Some(seats) = series.as_ref().and_then(|series| series.decided_for(self.rules.wins))
                && fault != Some((Some(index), Stage::Game))
            {
                let argument = Argument { code: Code::MatchOver, facts: Facts::MatchOver(seats) };
                return Err((Some(index), Stage::Game, (Part::Whole, argument)));
            }
            let (game, is_whole) =
                (self.game(index, &judgement.games), fault.is_none_or(|(game, _)| game != Some(index)));
            let placed = |(stage, blame)| (Some(index), stage, blame);
            if !is_whole {
                return self.refute_play(&game, false).map_or(Ok(()), |found| Err(placed(found)));
            }
            let was_open = is_open(&judgement.games[index]);
            self.prove_game(index, game, &mut judgement.games[index]).map_err(placed)?;
            if let Some(series) = &mut series {
                let end = &judgement.games[index];
                series.add(self.possible_winners(&game, end, was_open.then_some(&Claim::default())).0, 1);
            }
        }
        judgement.count_match(self.rules, self.play);
        match &self.play.match_claim {
            Some(claim) if fault.is_none() => {
                self.prove_match(claim, has_open_games, judgement).map_err(|blame| (None, Stage::Claim, blame))
            }
            _ => Ok(()),
        }
    }

    fn refute_play(&mut self, game: &TracedGame, is_whole: bool) -> Option<(Stage, Blame)> {
        (!game.asks_nothing()).then_some(())?;
        let (stretch, count) = self.ask(game, STEPS, |search| game.first_misfit(is_whole, search))?;
        Some(self.ask(game, STEPS, |search| game.blame(stretch, count, search)))
    }

    /// A game that the engine finds legal to its end.
    fn prove_game(&mut self, index: usize, game: TracedGame, end: &mut GameEnd) -> Result<(), (Stage, Blame)> {
        let claim = &game.record.claim;
        if game.trace.stretches.is_empty() {
            let facts = match end.result.outcome {
                _ if !game.record.is_unrecorded() => return Ok(()),
                Outcome::Redeal if !self.rules.can_void_a_deal() => Facts::NoDoubles,
                Outcome::StockOut if self.rules.draw == DrawStyle::Exchange => Facts::StockNeverEnds,
                _ => return Ok(()),
            };
            let part = if claim.outcome.is_some() { Part::Outcome } else { Part::Whole };
            return Err((Stage::Claim, mismatch(part, facts)));
        }
        if self.fits.is_none() && game.asks_nothing() {
            return Ok(());
        }
        let unscored = game.trace.unscored.as_ref();
        let plain_mismatch = unscored.and_then(|_| game.plain_mismatch(claim));
        let goal = unscored.map_or(ScoreGoal::ANY, |_| ScoreGoal::ANY.and_claim(claim, game.playing()));
        let found =
            if plain_mismatch.is_some() { Ok(None) } else { self.ask(&game, STEPS, |search| game.fit(goal, search)) };
        let fit = match found {
            Ok(Some(fit)) => fit,
            Ok(None) | Err(Spent) => {
                let refuted = self.refute_play(&game, true).or(plain_mismatch.map(|blame| (Stage::Claim, blame)));
                return match (refuted, unscored) {
                    // Only a void deal fits, and the record does not say otherwise.
                    (Some((Stage::Claim, _)), None)
                        if !game.is_redeal && *claim == Claim::default() && index + 1 == self.play.games.len() =>
                    {
                        (end.result.outcome, end.result.next) = (Outcome::Redeal, None);
                        self.prove_game(index, TracedGame { is_redeal: true, ..game }, end)
                    }
                    (Some(refuted), _) => Err(refuted),
                    (None, Some(state)) if found.is_ok() && goal != ScoreGoal::ANY => {
                        Err((Stage::Claim, self.ask(&game, STEPS, |search| game.blame_claim(claim, state, search))))
                    }
                    (None, _) => {
                        self.undecided.get_or_insert(Some(index));
                        Ok(())
                    }
                };
            }
        };
        if let Some(winners) = fit.result.winners.filter(|_| unscored.is_some()) {
            let upset =
                self.ask(&game, STEPS_FOR_WINNERS, |search| game.other_winners(ScoreGoal::ANY, winners, search));
            end.proved = matches!(upset, Ok(None));
            end.result.winners = end.result.winners.or(end.proved.then_some(winners));
        }
        self.fits.iter_mut().for_each(|fits| fits.push((index, fit.clone())));
        Ok(())
    }

    /// The seats that may have won a game, and those for which a deal was found. `more` is what the match's result
    /// claims about the game. With `None`, no search is made.
    fn possible_winners(
        &mut self,
        game: &TracedGame,
        end: &GameEnd,
        more: Option<&Claim>,
    ) -> (Seats, Vec<(Seat, Option<Fit>)>) {
        let seats = || Seat::all(self.play.players).chain([NOBODY]);
        let is_open = |more: &&Claim| !end.proved || !more.scores.is_empty() || more.named_winners().is_some();
        let (Some(more), Some(_)) = (more.filter(is_open), &game.trace.unscored) else {
            let winners = end.result.winners.or(more.and_then(Claim::named_winners));
            let possible_here: Seats =
                winners.map_or_else(|| seats().collect(), |winners| Seats::only(winners.sole().unwrap_or(NOBODY)));
            return (possible_here, possible_here.iter().map(|seat| (seat, None)).collect());
        };
        let goal = ScoreGoal::ANY.and_claim(&game.record.claim, game.playing()).and_claim(more, game.playing());
        let (mut possible_here, mut found) = (Seats::NONE, Vec::new());
        for seat in seats() {
            let answer = self
                .ask(game, STEPS / 2, |search| game.won_by(goal, Some(seat).filter(|seat| *seat != NOBODY), search));
            possible_here = if matches!(answer, Ok(None)) { possible_here } else { possible_here.with(seat) };
            found.extend(answer.ok().flatten().map(|fit| (seat, Some(fit))));
        }
        (possible_here, found)
    }

    /// A match whose games are all legal, each by itself.
    fn prove_match(&mut self, claim: &Claim, has_open_games: bool, judgement: &mut Judgement) -> Result<(), Blame> {
        let claims = claim.games.as_deref().unwrap_or_default();
        let claims_scores = |(claim, trace): (&Claim, &Trace)| trace.unscored.is_some() && !claim.scores.is_empty();
        if !has_open_games && !claims.iter().zip(self.traces).any(claims_scores) {
            return Ok(());
        }
        let (no_claim, mut possible, mut found) = (Claim::default(), Vec::new(), Vec::new());
        for (index, end) in judgement.games.iter().enumerate() {
            let (game, more) = (self.game(index, &judgement.games), claims.get(index).unwrap_or(&no_claim));
            let of_game = |(_, argument)| (Part::ResultOf(index), argument);
            let unscored = game.trace.unscored.as_ref();
            unscored.and_then(|_| game.plain_mismatch(more)).map_or(Ok(()), |blame| Err(of_game(blame)))?;
            let (possible_here, fits) = self.possible_winners(&game, end, Some(more));
            if let Some(state) = unscored.filter(|_| possible_here.is_empty()) {
                return Err(of_game(self.ask(&game, STEPS, |search| game.blame_claim(more, state, search))));
            }
            possible.push(possible_here);
            found.push(fits);
        }
        let finishes = series::finishes(&possible, self.rules.wins, claim);
        let Some(first) = finishes.first() else {
            let (part, facts) = series::blame(&possible, self.rules.wins, claim);
            return Err(mismatch(part, facts));
        };
        if let Some(standing) = &mut judgement.standing
            && finishes.iter().all(|finish| finish.outcome() == first.outcome())
        {
            let is_settled = finishes.iter().all(|finish| finish.winner == first.winner);
            (standing.outcome, standing.winners) =
                (first.outcome(), is_settled.then(|| first.winner.into_iter().collect()));
        }
        let shown: Vec<Seats> = found.iter().map(|fits| fits.iter().map(|(seat, _)| *seat).collect()).collect();
        let finish = series::finishes(&shown, self.rules.wins, claim).pop().filter(|_| !shown.contains(&Seats::NONE));
        match (finish, &mut self.fits) {
            (None, _) => _ = self.undecided.get_or_insert(None),
            (Some(finish), Some(kept)) => {
                for (index, (fits, winner)) in found.into_iter().zip(finish.counted_for(&shown)).enumerate() {
                    let fit = fits.into_iter().find(|(seat, _)| *seat == winner);
                    kept.extend(fit.and_then(|(_, fit)| Some((index, fit?))));
                }
            }
            (Some(_), None) => {}
        }
        Ok(())
    }
}
