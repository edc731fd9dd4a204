//! The argument that shows why no deal fits.

use super::burials::{follow, least_hidden};
use super::ending::Ending;
use super::fit::{Condition, FitQuery};
use super::game::TracedGame;
use super::goal::ScoreGoal;
use super::history::{History, Limits};
use super::ledger::{Lack, Ledger};
use super::ranges::ScoreRange;
use super::search::DealSearch;
use super::trace::{Move, Moved, Stretch};
use crate::cards::{Card, CardSet};
use crate::engine::{Argument, Claim, Draw, Entry, Facts, Part, Seat, Seats, Stage, State};
use crate::rules::Code;

/// An argument, and the part of its stage to mark.
pub(super) type Blame = (Part, Argument);

pub(super) fn mismatch(part: Part, facts: Facts) -> Blame {
    (part, Argument { code: Code::ResultMismatch, facts })
}

impl<'g> TracedGame<'g> {
    /// Why no hidden cards fit the first `count` stages of a stretch, though some fit one fewer.
    pub fn blame(&self, stretch: &'g Stretch, count: usize, search: &mut DealSearch) -> (Stage, Blame) {
        let (question, conditions) = (self.question(stretch, count), self.conditions(stretch, count));
        let is_refuted = |met: &usize| search.refutes(|search| question.fit(&conditions[..*met], search));
        let needed = (0..conditions.len()).find(is_refuted).unwrap_or(conditions.len());
        let last = stretch.stages[stretch.stages.len() - 1].0;
        let stage = match stretch.stages.get(count - 1) {
            Some((stage, _)) => *stage,
            None => self.record.steps().find(|stage| *stage > last).unwrap_or(Stage::Claim),
        };
        let before = count.checked_sub(2).map_or(0, |before| stretch.stages[before].1);
        let (moves, entry) = (question.resolved(&[], &question.names()), self.record.entry(stage));
        let shown: CardSet =
            stretch.moves[before..question.moves].iter().filter_map(|(_, what)| what.card_shown()).collect();

        let (code, facts, card) = match needed.checked_sub(1).map(|last| conditions[last]) {
            None => return (stage, self.blame_moves(question, before, entry, search)),
            Some(Condition::Redeal) => return (stage, mismatch(Part::Outcome, Facts::NoDoubles)),
            Some(Condition::OpenerDealt { .. }) => (Code::UpcardNotRedrawn, Facts::NoOpenerDealt, None),
            Some(Condition::NoRedeal) => {
                let limits = Limits { doubles: Some(self.rules.redeal_doubles.into()), opener: None };
                let holder = self.beyond(limits, stretch, &moves, search);
                let holder = holder
                    .map(|(seat, history)| (seat, CardSet::from_mask(history.cards.twice()), history.draws.into()));
                (Code::RedealRequired, Facts::Doubles { holder }, None)
            }
            Some(Condition::Take(index)) if stretch.takes[index].proviso.restart => {
                let (take, rules) = (&stretch.takes[index], stretch.opening.meld_rules);
                let holder = self.beyond(Limits { doubles: None, opener: Some(rules) }, stretch, &moves, search);
                let in_openers = |cards| {
                    rules.opening_triples(cards).fold(CardSet::EMPTY, |all, triple| all.plus(triple.minus(all)))
                };
                let holder = holder.map(|(seat, history)| (seat, in_openers(history.cards)));
                (take.proviso.code, Facts::OpenerDealt { restarter: take.seat, holder }, None)
            }
            Some(Condition::Take(index)) => {
                let take = &stretch.takes[index];
                let mut twins: Vec<CardSet> = Vec::new();
                let all = || take.proviso.openers.iter().map(|opener| opener.minus(take.proviso.held));
                for cards in all().filter(|cards| !all().any(|fewer| fewer != *cards && cards.holds(fewer))) {
                    twins.extend((!twins.contains(&cards)).then_some(cards));
                }
                let is_gone = |card: &Card| {
                    let followed = CardSet::EMPTY.with(*card);
                    let holds = [(take.seat, take.at, take.proviso.held.common(followed).with(*card))];
                    let moves = question.resolved(&holds, &question.names());
                    follow(&stretch.opening, &moves, followed, search) == Ok(None)
                };
                let elsewhere = twins.iter().copied().sum::<CardSet>().common(shown).distinct().find(is_gone);
                (take.proviso.code, Facts::Twins { seat: take.seat, turn: take.turn, twins, elsewhere }, elsewhere)
            }
        };
        let part = match stage {
            Stage::Start => Part::Upcard,
            Stage::Claim => return (stage, mismatch(Part::Outcome, facts)),
            _ => part_showing(entry, card),
        };
        (stage, (part, Argument { code, facts }))
    }

    /// A player whose shown cards alone put their dealt hand beyond the limits.
    fn beyond(
        &self,
        limits: Limits,
        stretch: &Stretch,
        moves: &[Moved],
        search: &mut DealSearch,
    ) -> Option<(Seat, History)> {
        let mut histories = Seat::all(self.players).zip(History::of_all(&stretch.opening, moves, limits));
        histories.find(|(_, history)| history.drawn(CardSet::EMPTY, limits, search) == Ok(None))
    }

    /// Explains why the moves themselves are impossible. `entry` is the last stage, and `before` its first move.
    fn blame_moves(&self, whole: FitQuery, before: usize, entry: Option<Entry>, search: &mut DealSearch) -> Blame {
        let Stretch { opening, moves, .. } = whole.stretch;
        let is_refuted = |question: &FitQuery| search.refutes(|search| question.fit(&[], search));
        let question =
            (before + 1..whole.moves).map(|moves| FitQuery { moves, ..whole }).find(is_refuted).unwrap_or(whole);
        let (resolved, moves) = (question.resolved(&[], &question.names()), &moves[..question.moves]);
        let is_named = !question.names().contains(&None);
        if least_hidden(opening, &resolved).is_none()
            || (is_named && Ledger::new(opening, &resolved).err() == Some(Lack::Pack))
        {
            return (Part::Whole, Argument { code: Code::TooManyCards, facts: Facts::PackUsedUp });
        }
        let (mover, card) = moves.last().map_or((None, None), |(seat, what)| (Some(*seat), what.card_shown()));
        let mut known = opening.known();
        for &(seat, what) in moves {
            match what {
                Move::Gains(card) | Move::DrawsNamed(card) => known[seat.index()].insert(card),
                Move::Plays(card) => _ = known[seat.index()].remove(card),
                _ => {}
            }
        }
        // Name the card's holders only if that card alone proves the contradiction.
        let alone = card.filter(|card| follow(opening, &resolved, CardSet::EMPTY.with(*card), search) == Ok(None));
        let held = |seat: &Seat| Some(*seat) != mover && alone.is_some_and(|card| known[seat.index()].contains(card));
        let (part, holders) = (part_showing(entry, card), Seat::all(self.players).filter(held).collect());
        let code = match (part, entry) {
            (Part::Draw, _) => Code::DrawMismatch,
            (Part::Left, _) | (Part::Whole, Some(Entry::Show(_))) => Code::HandMismatch,
            _ => Code::CardNotHeld,
        };
        (part, Argument { code, facts: Facts::OutOfReach { card, holders } })
    }

    /// The hands at a stock-out, from the engine's state alone. This has fewer constraints than the whole record.
    pub fn ending(&self, state: &'g State) -> Ending<'g> {
        Ending::new(self.rules, state.meld_rules(), self.players, &Ledger::of_state(state), Some((self.record, state)))
    }

    /// A claim about a stock-out with hidden scores that needs no search to be refused.
    pub fn plain_mismatch(&self, claim: &Claim) -> Option<Blame> {
        let winners =
            claim.named_winners().into_iter().flat_map(Seats::iter).map(|seat| (claim.part_of_winners(), seat));
        let mut named = winners.chain(claim.scores.iter().map(|(seat, _)| (Part::Score(*seat), *seat)));
        let gone = named.find(|(_, seat)| !self.playing().contains(*seat));
        let gone = gone.map(|(part, seat)| mismatch(part, Facts::HasLeft(seat)));
        gone.or(claim.winners.as_ref().is_some_and(Vec::is_empty).then(|| mismatch(Part::Winners, Facts::NoWinner)))
    }

    /// Why no deal gives the scores and winners claimed for a stock-out, though some deal fits the play.
    pub fn blame_claim(&self, claim: &Claim, state: &'g State, search: &mut DealSearch) -> Blame {
        let ranges: Vec<ScoreRange> = state.seats().map(|seat| self.score_range(state, seat, search)).collect();
        for &(seat, claimed) in &claim.scores {
            let ScoreRange { least, most, .. } = ranges[seat.index()];
            if search.refutes(|search| self.fit(ScoreGoal::ANY.scoring(seat, claimed, claimed), search)) {
                return mismatch(Part::Score(seat), Facts::Score { seat, claimed, least, most });
            }
        }
        let hidden = state.playing().map(|seat| state.hand(seat).hidden).sum();
        let all_at_once = mismatch(Part::Whole, Facts::NoSharing { winners: None, hidden });
        let Some(winners) = claim.named_winners() else { return all_at_once };
        let claimed = |seat: Seat| claim.scores.iter().find(|(own, _)| *own == seat).map(|(_, score)| *score);
        let span = |seat: Seat| match claimed(seat).map(i32::try_from) {
            Some(Ok(score)) => (score, score),
            _ => (ranges[seat.index()].least, ranges[seat.index()].most),
        };
        let pairs = winners.iter().flat_map(|winner| state.playing().map(move |rival| (winner, rival)));
        let gaps = pairs.filter(|(winner, rival)| winner != rival).map(|(winner, rival)| {
            let (most, least) = (span(winner).1, span(rival).0);
            let gap = i64::from(least) - i64::from(most) + i64::from(!winners.contains(rival));
            (gap, Facts::Outscored { winner, most, rival, least })
        });
        let goal = ScoreGoal::ANY.led_by(winners, self.playing(), 1);
        match gaps.max_by_key(|(gap, _)| *gap) {
            Some((1.., facts)) => mismatch(claim.part_of_winners(), facts),
            _ if claim.scores.is_empty() || search.refutes(|search| self.fit(goal, search)) => {
                mismatch(claim.part_of_winners(), Facts::NoSharing { winners: Some(winners), hidden })
            }
            _ => all_at_once,
        }
    }
}

/// Where an entry shows a card.
fn part_showing(entry: Option<Entry>, card: Option<Card>) -> Part {
    match (entry, card) {
        (Some(Entry::Turn(turn)), Some(card)) if turn.draw == Some(Draw::Named(card)) => Part::Draw,
        (Some(Entry::Turn(turn)), Some(_)) if turn.bury == card => Part::Bury,
        (Some(Entry::Turn(turn)), Some(_)) if turn.discard == card => Part::Discard,
        (Some(Entry::Show(show)), Some(card)) if show.left.iter().any(|left| left.cards.contains(&card)) => Part::Left,
        (Some(Entry::Turn(_) | Entry::Show(_)), Some(_)) => Part::Lay,
        _ => Part::Whole,
    }
}
