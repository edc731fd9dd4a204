//! One game: a full deal that the engine accepts, or the first stage after which there is none.

use super::filling::{Filling, filled, replayed};
use super::fit::{Condition, FitQuery};
use super::goal::ScoreGoal;
use super::search::DealSearch;
use super::trace::{Opening, Stretch, Trace};
use crate::engine::{Deal, Entry, GameRecord, GameResult, Happening, Outcome, Seat, Seats, Stage, Start, State};
use crate::rules::{JokerUpcard, Rules};
use crate::solver::{Found, Spent};

/// A game whose legal part has been traced.
#[derive(Clone, Copy)]
pub(super) struct TracedGame<'g> {
    pub rules: &'g Rules,
    pub players: usize,
    pub record: &'g GameRecord,
    pub dealer: Option<Seat>,
    pub trace: &'g Trace,
    /// Whether the deal is taken to be void, if it has been left unplayed.
    pub is_redeal: bool,
}

/// Cards that fit a game, and the engine's result with them.
#[derive(Clone)]
pub(super) struct Fit {
    pub fillings: Vec<Filling>,
    pub result: GameResult,
}

impl<'g> TracedGame<'g> {
    /// Those who have a score, at a stock-out whose scores are hidden.
    pub fn playing(&self) -> Seats {
        self.trace.unscored.iter().flat_map(State::playing).collect()
    }

    /// The deal that opens a stretch, unless the cards that it shows void it.
    fn deal_of(&self, stretch: &Stretch) -> Option<&'g Deal> {
        let voiding = u32::from(self.rules.redeal_doubles);
        let shows_void =
            || stretch.opening.hands.iter().any(|hand| (1..=hand.known.twice().count_ones()).contains(&voiding));
        match &self.record.start {
            Start::Deal(deal) if stretch.stages[0].0 == Stage::Start && (deal.stands || !shows_void()) => Some(deal),
            _ => None,
        }
    }

    /// What the first `count` stages of a stretch need of its hidden cards. A larger `count` includes the result.
    pub fn conditions(&self, stretch: &Stretch, count: usize) -> Vec<Condition> {
        let (stages, has_result) = (&stretch.stages[..count.min(stretch.stages.len())], count > stretch.stages.len());
        let takes = stretch.takes.iter().take_while(|take| take.at < stages[stages.len() - 1].1);
        let mut conditions: Vec<Condition> = (0..takes.count()).map(Condition::Take).collect();
        let Some(deal) = self.deal_of(stretch) else { return conditions };

        let mut entries = stages.iter().filter_map(|(stage, _)| self.record.entry(*stage));
        let may_be_void = match entries.find(|entry| !matches!(entry, Entry::Incident(Happening::Penalty { .. }))) {
            Some(Entry::Turn(first)) => first.stands,
            Some(_) => false,
            None if has_result && self.is_redeal => return vec![Condition::Redeal],
            None => !has_result,
        };
        let can_be_void = self.rules.can_void_a_deal() && !deal.stands;
        conditions.extend((can_be_void && !may_be_void).then_some(Condition::NoRedeal));
        let shows_opener =
            || stretch.opening.hands.iter().any(|hand| stretch.opening.meld_rules.holds_opener(hand.known));
        if self.rules.joker_upcard == JokerUpcard::Redraw && deal.upcard.is_joker() && !shows_opener() {
            conditions.push(Condition::OpenerDealt { may_be_void: can_be_void && may_be_void });
        }
        conditions
    }

    /// Whether no search is needed, because no rule constrains the hidden cards. Each one played can then go anywhere
    /// earlier in that hand, and any unseen cards can fill the rest.
    pub fn asks_nothing(&self) -> bool {
        let is_plain = |stretch: &Stretch| {
            let Opening { hands, stock_count, .. } = &stretch.opening;
            let is_counted = stock_count.is_some() && hands.iter().all(|hand| hand.hidden.is_some());
            is_counted && stretch.burials == 0 && self.conditions(stretch, usize::MAX).is_empty()
        };
        self.trace.unscored.is_none() && self.trace.stretches.iter().all(is_plain)
    }

    pub fn question(&self, stretch: &'g Stretch, count: usize) -> FitQuery<'g> {
        let moves = stretch.stages[count.min(stretch.stages.len()) - 1].1;
        FitQuery { rules: self.rules, stretch, moves, goal: None }
    }

    /// Hidden cards for a whole game that the engine finds legal, with scores that meet the goal.
    ///
    /// The engine's replay of the full deal is the proof. What it refuses counts as undecided.
    pub fn fit(&self, goal: ScoreGoal, search: &mut DealSearch) -> Found<Fit> {
        let mut fillings = Vec::with_capacity(self.trace.stretches.len());
        for (later, stretch) in self.trace.stretches.iter().rev().enumerate() {
            let unscored = self.trace.unscored.as_ref().filter(|_| later == 0);
            let question = self.question(stretch, usize::MAX);
            let question = FitQuery { goal: unscored.map(|state| (self.record, state, goal)), ..question };
            let Some(filling) = question.fit(&self.conditions(stretch, usize::MAX), search)? else { return Ok(None) };
            fillings.push(filling);
        }
        fillings.reverse();
        search.spend(self.record.turns.len())?;
        let result = replayed(self, &fillings);
        let mut scores = [0; 6];
        result.iter().flat_map(GameResult::scored).for_each(|(seat, score)| scores[seat.index()] = score.into());
        let result = result
            .filter(|result| goal.missed_by(&scores) == 0 && (result.outcome == Outcome::Redeal) == self.is_redeal);
        // Filling a hand of unknown size gives the stock of a `now` a count, which play may then use up.
        debug_assert!(
            result.is_some() || self.trace.stretches.len() > 1,
            "the engine refuses {:?}",
            filled(self, &fillings)
        );
        result.map(|result| Some(Fit { fillings, result })).ok_or(Spent)
    }

    /// The first stretch that no hidden cards fit, and the length in stages of its shortest such prefix.
    /// The result counts as a last stage if `is_whole`, or if another stretch follows.
    pub fn first_misfit(&self, is_whole: bool, search: &mut DealSearch) -> Option<(&'g Stretch, usize)> {
        self.trace.stretches.iter().enumerate().find_map(|(index, stretch)| {
            let mut is_refuted = |count| {
                search.refutes(|search| self.question(stretch, count).fit(&self.conditions(stretch, count), search))
            };
            // A later `now` implies that the deal was not void, as an unfinished result does, so it counts as one.
            let (mut fits, mut refuted) =
                (0, stretch.stages.len() + usize::from(is_whole || index + 1 < self.trace.stretches.len()));
            is_refuted(refuted).then_some(())?;
            while fits + 1 < refuted {
                let middle = (fits + refuted) / 2;
                *(if is_refuted(middle) { &mut refuted } else { &mut fits }) = middle;
            }
            Some((stretch, refuted))
        })
    }
}
