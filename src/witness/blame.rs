//! The argument that shows why no deal fits.

use super::burials::follow;
use super::ending::Ending;
use super::fit::{Condition, Question};
use super::game::Game;
use super::goal::Goal;
use super::history::{History, Limits};
use super::ledger::Ledger;
use super::search::Search;
use super::trace::{Move, Moved, Stretch};
use crate::cards::{Card, CardSet};
use crate::engine::{Argument, Claim, Draw, Entry, Facts, Part, Seat, Seats, Stage, State};
use crate::rules::Code;

/// An argument, and the part of its stage to mark.
pub(super) type Blame = (Part, Argument);

pub(super) fn mismatch(part: Part, facts: Facts) -> Blame {
    (part, Argument { code: Code::ResultMismatch, facts })
}

impl<'g> Game<'g> {
    /// Why no hidden cards fit the first `count` stages of a stretch, though some fit one fewer.
    pub fn blame(&self, stretch: &'g Stretch, count: usize, search: &mut Search) -> (Stage, Blame) {
        let (question, conditions) = (self.question(stretch, count), self.conditions(stretch, count));
        let is_refuted =
            |met: &usize| matches!(search.rationed(|search| question.fit(&conditions[..*met], search)), Ok(None));
        let needed = (0..conditions.len()).find(is_refuted).unwrap_or(conditions.len());
        let last = stretch.stages[stretch.stages.len() - 1].0;
        let stage = match stretch.stages.get(count - 1) {
            Some((stage, _)) => *stage,
            None => self.record.steps().find(|stage| *stage > last).unwrap_or(Stage::Claim),
        };
        let before = count.checked_sub(2).map_or(0, |before| stretch.stages[before].1);
        let (moves, entry) = (question.resolved(&[], &question.names()), self.record.entry(stage));
        let shown = stretch.moves[before..question.moves].iter().filter_map(|(_, what)| match *what {
            Move::Plays(card) | Move::DrawsNamed(card) | Move::Redraws(_, Some(card)) => Some(card),
            _ => None,
        });
        let shown: CardSet = shown.collect();

        let (code, facts, card) = match needed.checked_sub(1).map(|last| conditions[last]) {
            None => return (stage, self.blame_moves(&question, &moves, shown, entry, search)),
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
                let holder = holder.map(|(seat, history)| {
                    (
                        seat,
                        rules
                            .opening_triples(history.cards)
                            .fold(CardSet::EMPTY, |all, triple| all.plus(triple.minus(all))),
                    )
                });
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
                    let holds =
                        [(take.seat, take.at, take.proviso.held.common(CardSet::EMPTY.with(*card)).with(*card))];
                    let followed = CardSet::EMPTY.with(*card);
                    follow(&stretch.opening, &question.resolved(&holds, &question.names()), followed, search)
                        == Ok(None)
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
        search: &mut Search,
    ) -> Option<(Seat, History)> {
        let mut histories = Seat::all(self.players).zip(History::of_all(&stretch.opening, moves, limits));
        histories.find(|(_, history)| history.drawn(CardSet::EMPTY, limits, search) == Ok(None))
    }

    /// The cards cannot even move as written. The last stage, which is this `entry`, has `shown` some.
    fn blame_moves(
        &self,
        question: &Question,
        moves: &[Moved],
        shown: CardSet,
        entry: Option<Entry>,
        search: &mut Search,
    ) -> Blame {
        let opening = &question.stretch.opening;
        let mut is_refuted = |followed| search.rationed(|search| follow(opening, moves, followed, search)) == Ok(None);
        let card = shown.distinct().find(|card| is_refuted(CardSet::EMPTY.with(*card)));
        if card.is_none() && super::burials::least_hidden(opening, moves).is_none() {
            return (Part::Whole, Argument { code: Code::TooManyCards, facts: Facts::PackUsedUp });
        }
        let is_unburied = !moves.iter().any(|(_, what)| matches!(what, Move::Buries(_)));
        if card.is_none() && is_unburied && matches!(Ledger::new(opening, moves), Err(super::ledger::Lack::Cards)) {
            return (Part::Whole, Argument { code: Code::TooManyCards, facts: Facts::PackUsedUp });
        }
        let mut known = opening.known();
        for &(seat, what) in &question.stretch.moves[..question.moves] {
            match what {
                Move::Gains(card) | Move::DrawsNamed(card) => known[seat.index()].insert(card),
                Move::Plays(card) => _ = known[seat.index()].remove(card),
                _ => {}
            }
        }
        let mover = moves.last().map(|(seat, _)| *seat);
        let held = |seat: &Seat| Some(*seat) != mover && card.is_some_and(|card| known[seat.index()].contains(card));
        let part = part_showing(entry, card);
        let code = match (part, entry) {
            (Part::Draw, _) => Code::DrawMismatch,
            (Part::Left, _) | (Part::Whole, Some(Entry::Show(_))) => Code::HandMismatch,
            _ => Code::CardNotHeld,
        };
        (
            part,
            Argument {
                code,
                facts: Facts::OutOfReach { card, holders: Seat::all(self.players).filter(held).collect() },
            },
        )
    }

    /// The hands of a stock-out as the engine knows them, which asks less of them than the whole record does.
    pub fn ending(&self, state: &'g State) -> Ending<'g> {
        Ending::new(self.rules, state.meld_rules(), self.players, &Ledger::of_state(state), Some((self.record, state)))
    }

    /// A claim about a stock-out with hidden scores that needs no search to be refused.
    pub fn absurdity(&self, claim: &Claim) -> Option<Blame> {
        let winners_part = if claim.winner.is_some() { Part::Winner } else { Part::Winners };
        let winners = claim.named_winners().into_iter().flat_map(Seats::iter).map(|seat| (winners_part, seat));
        let mut named = winners.chain(claim.scores.iter().map(|(seat, _)| (Part::Score(*seat), *seat)));
        let gone = named.find(|(_, seat)| !self.playing().contains(*seat));
        let gone = gone.map(|(part, seat)| mismatch(part, Facts::HasLeft(seat)));
        gone.or(claim
            .winners
            .as_ref()
            .filter(|winners| winners.is_empty())
            .map(|_| mismatch(Part::Winners, Facts::NoWinner)))
    }

    /// Why no deal gives the scores and winners claimed for a stock-out, though some deal fits the play.
    pub fn blame_claim(&self, claim: &Claim, state: &'g State, search: &mut Search) -> Blame {
        let ending = self.ending(state);
        let points = |points: i64| points.clamp(i32::MIN.into(), i32::MAX.into()) as i32;
        for &(seat, claimed) in &claim.scores {
            let (least, most) = ending.span(seat);
            let alone = |search: &mut Search| self.fit(Goal::ANY.scoring(seat, claimed, claimed), search);
            if !(least..=most).contains(&claimed) || matches!(search.rationed(alone), Ok(None)) {
                return mismatch(
                    Part::Score(seat),
                    Facts::Score { seat, claimed, least: points(least), most: points(most) },
                );
            }
        }
        let hidden = state.playing().filter_map(|seat| state.hand(seat).hidden).sum();
        let (Some(winners), Some(goal)) = (claim.named_winners(), Some(Goal::ANY.and_claim(claim, self.playing())))
        else {
            return mismatch(Part::Whole, Facts::NoSharing { winners: None, hidden });
        };
        let part = if claim.winner.is_some() { Part::Winner } else { Part::Winners };
        let span = |seat: Seat| {
            let ((least, most), (low, high)) = (ending.span(seat), goal.scores[seat.index()]);
            (points(least.max(low)), points(most.min(high)))
        };
        let pairs = winners.iter().flat_map(|winner| state.playing().map(move |rival| (winner, rival)));
        let gaps = pairs.filter(|(winner, rival)| winner != rival).map(|(winner, rival)| {
            let (most, least) = (span(winner).1, span(rival).0);
            let gap = i64::from(least) - i64::from(most) + i64::from(!winners.contains(rival));
            (gap, Facts::Outscored { winner, most, rival, least })
        });
        if let Some((1.., facts)) = gaps.max_by_key(|(gap, _)| *gap) {
            return mismatch(part, facts);
        }
        let unscored = |search: &mut Search| self.fit(Goal::ANY.led_by(winners, self.playing(), 1), search);
        match claim.scores.is_empty() || matches!(search.rationed(unscored), Ok(None)) {
            true => mismatch(part, Facts::NoSharing { winners: Some(winners), hidden }),
            false => mismatch(Part::Whole, Facts::NoSharing { winners: None, hidden }),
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
