//! Simulated annealing over the ways to share out the unseen cards and meld them, towards one that meets a goal.

use super::BySeat;
use super::ending::{Ending, Shares, readings};
use super::goal::ScoreGoal;
use super::search::DealSearch;
use crate::cards::{Card, CardSet, bits};
use crate::engine::{Meld, MeldRules, Seat, may_become};
use crate::solver::Spent;

/// What a hand beyond the limits of the deal counts as, in points, for each double too many.
const BEYOND_LIMITS: i64 = 6;
/// The length of one cooling cycle, in changes. The temperature is then reset.
const ROUND: u32 = 3_000;

#[derive(Clone, Default)]
struct TrialHand {
    kept: CardSet,
    table: Vec<Meld>,
}

pub(super) struct Walk<'w> {
    ending: &'w Ending<'w>,
    goal: &'w ScoreGoal,
    hands: BySeat<TrialHand>,
    scores: BySeat<i64>,
    excess: BySeat<i64>,
    /// The hands that the change being tried has touched, as they were.
    undo: Vec<(Seat, TrialHand)>,
    changes: u32,
}

impl<'w> Walk<'w> {
    /// Begins with nothing melded, and with cards that make no double or opener where that is easy.
    pub fn new(ending: &'w Ending, goal: &'w ScoreGoal, search: &mut DealSearch) -> Result<Walk<'w>, Spent> {
        let (hands, undo) = Default::default();
        let mut walk = Walk { ending, goal, hands, scores: [0; 6], excess: [0; 6], undo, changes: 0 };
        let mut left = ending.unseen;
        for seat in ending.seats() {
            let (hand, history) = (&mut walk.hands[seat.index()], ending.histories.get(seat.index()));
            for _ in 0..ending.held(seat).hidden.0 {
                let had = history.map_or(CardSet::EMPTY, |history| history.cards.plus(hand.kept));
                let twins = left.within(had.once());
                let opens = |card: &Card| ending.limits.opener.is_some_and(|rules| completes_opener(rules, had, *card));
                let safe = (0..8).map_while(|_| search.any_of(left.minus(twins))).find(|card| !opens(card));
                let Some(card) = safe.or_else(|| search.any_of(left)) else { break };
                left.remove(card);
                hand.kept.insert(card);
            }
            hand.table = ending.held(seat).melds.to_vec();
            walk.assess(seat, search)?;
        }
        Ok(walk)
    }

    fn assess(&mut self, seat: Seat, search: &mut DealSearch) -> Result<(), Spent> {
        let (ending, TrialHand { kept, table }) = (self.ending, &self.hands[seat.index()]);
        if self.goal.concerns(seat) {
            self.scores[seat.index()] = ending.score(seat, *kept, table);
        }
        let room = |voiding| ending.histories[seat.index()].room_for_doubles(*kept, voiding);
        self.excess[seat.index()] = match ending.limits.doubles.map_or(0, room) {
            over @ ..0 => i64::from(-over),
            _ => i64::from(ending.limits.opener.is_some() && !ending.keeps_limits(seat, *kept, search)?),
        };
        Ok(())
    }

    fn distance(&self) -> i64 {
        // A trade only moves points between players, so count the error in the total too, which melding must fix.
        let total: i64 = self.ending.seats().map(|seat| self.goal.over(seat, self.scores[seat.index()])).sum();
        self.goal.missed_by(&self.scores) + total.abs() + BEYOND_LIMITS * self.excess.iter().sum::<i64>()
    }

    pub fn arrived(&self) -> Option<Shares> {
        (self.distance() == 0).then(|| Shares {
            kept: self.hands.each_ref().map(|hand| hand.kept),
            tables: self.hands.each_ref().map(|hand| (!hand.table.is_empty()).then(|| hand.table.clone())),
        })
    }

    pub fn go_on(&mut self, search: &mut DealSearch) -> Result<Shares, Spent> {
        loop {
            if let Some(shares) = self.arrived() {
                return Ok(shares);
            }
            search.spend(1)?;
            let tolerance = 0.3 + 6.0 * (1.0 - (self.changes % ROUND) as f32 / ROUND as f32).powi(3);
            let (before, scores, excess) = (self.distance(), self.scores, self.excess);
            let seat = Seat(search.below(self.ending.hands.len()) as u8);
            let is_changed = self.change(seat, search).is_some();
            self.changes += u32::from(is_changed);
            let is_kept = is_changed
                && search.spend(2 * self.undo.len()).is_ok()
                && (0..self.undo.len()).all(|at| self.is_legal(self.undo[at].0))
                && (0..self.undo.len()).all(|at| self.assess(self.undo[at].0, search).is_ok())
                && search.accepts((self.distance() - before).clamp(0, 9999) as i32, tolerance);
            if !is_kept {
                self.undo.drain(..).for_each(|(seat, hand)| self.hands[seat.index()] = hand);
                (self.scores, self.excess) = (scores, excess);
            }
            self.undo.clear();
        }
    }

    fn is_legal(&self, seat: Seat) -> bool {
        let (held, table) = (self.ending.held(seat), &self.hands[seat.index()].table);
        table.iter().map(|meld| meld.cards).sum::<CardSet>().holds(held.melded)
            && may_become(self.ending.meld_rules, held.melds, table)
    }

    fn touch(&mut self, seat: Seat) -> &mut TrialHand {
        if self.undo.iter().all(|(touched, _)| *touched != seat) {
            self.undo.push((seat, self.hands[seat.index()].clone()));
        }
        &mut self.hands[seat.index()]
    }

    fn loose(&self, seat: Seat) -> CardSet {
        self.ending.loose(seat, self.hands[seat.index()].kept, &self.hands[seat.index()].table)
    }

    /// Makes one change to a hand, or gives up. The result may be illegal.
    fn change(&mut self, seat: Seat, search: &mut DealSearch) -> Option<()> {
        let (ending, rules, held) = (self.ending, self.ending.meld_rules, self.ending.held(seat));
        let (kept, melds) = (self.hands[seat.index()].kept, self.hands[seat.index()].table.len());
        let in_reach = ending.unseen.plus(held.known).plus(held.melded);
        let some_meld = search.below(melds.max(1));
        let cards_of_meld = self.hands[seat.index()].table.get(some_meld).map(|meld| meld.cards);
        match search.below(if held.may_meld && self.goal.concerns(seat) { 256 } else { 96 }) {
            0..24 if held.hidden.0 < held.hidden.1 => self.resize(seat, search)?,
            0..32 => {
                let (given, got) = (search.any_of(kept)?, search.any_of(ending.unseen.minus(kept))?);
                self.trade(seat, given, got, search)?;
            }
            32..96 => {
                let given = search.any_of(kept.common(self.loose(seat)))?;
                let over = self.goal.over(seat, self.scores[seat.index()]);
                let got =
                    self.costing(ending.cost(CardSet::EMPTY.with(given)) + over, ending.unseen.minus(kept), search)?;
                self.trade(seat, given, got, search)?;
            }
            96..144 => {
                let cards = cards_of_meld?;
                let from = if search.below(2) == 0 { self.loose(seat) } else { in_reach };
                let near = from.within(neighbours(cards)).plus(from.minus(rules.wilds.naturals(from)));
                let card =
                    (0..4).find_map(|_| search.any_of(near).filter(|card| rules.meld(cards.with(*card)).is_valid()))?;
                self.touch(seat).table.remove(some_meld);
                self.lay(seat, cards.with(card), search)?;
            }
            144..208 => {
                if cards_of_meld.is_some() && search.below(2) == 0 {
                    self.touch(seat).table.remove(some_meld);
                }
                let from = if search.below(2) == 0 { self.loose(seat) } else { in_reach };
                let anchor = search.any_of(rules.wilds.naturals(from))?;
                let mut cards = CardSet::EMPTY.with(anchor);
                for _ in 0..2 {
                    let near = in_reach.minus(cards).within(neighbours(cards));
                    let wild = in_reach.minus(cards).minus(rules.wilds.naturals(in_reach));
                    let from = if search.below(6) == 0 { wild } else { near };
                    cards.insert(search.any_of(from)?);
                }
                rules.meld(cards).is_valid().then(|| self.lay(seat, cards, search))??;
            }
            208..240 => self.free(seat, search.any_of(cards_of_meld?)?),
            240..255 => {
                let readings = readings(rules, cards_of_meld?);
                self.touch(seat).table[some_meld] = *readings.get(search.below(readings.len().max(1)))?;
            }
            _ => self.touch(seat).table = held.is_sound.then(|| ending.best(seat, kept, search).ok())??,
        }
        Some(())
    }

    /// A random one of `cards`, if possible one that costs `points` in a hand.
    fn costing(&self, points: i64, cards: CardSet, search: &mut DealSearch) -> Option<Card> {
        let ranks = if points < 10 { 1 << points.max(2) } else { bits::with_aces_home(bits::run(10, 5)) };
        search.any_of(cards.within(bits::in_every_suit(ranks))).or_else(|| search.any_of(cards))
    }

    /// Gives a hand of unknown size a card more or less.
    fn resize(&mut self, seat: Seat, search: &mut DealSearch) -> Option<()> {
        let (kept, all) = (self.hands[seat.index()].kept, self.hands.iter().map(|hand| hand.kept).sum::<CardSet>());
        if search.below(2) == 0 {
            let card = search.any_of(self.ending.unseen.minus(all)).filter(|_| all.len() < self.ending.most_hidden)?;
            self.touch(seat).kept.insert(card);
        } else {
            let card = search.any_of(kept).filter(|_| kept.len() > self.ending.held(seat).hidden.0)?;
            self.free_if_melded(seat, card);
            self.touch(seat).kept.remove(card);
        }
        Some(())
    }

    /// Takes a card off a player's table. Its whole meld goes too if the rest would be invalid.
    fn free(&mut self, seat: Seat, card: Card) {
        let (rules, table) = (self.ending.meld_rules, &mut self.touch(seat).table);
        if let Some(at) = table.iter().rposition(|meld| meld.cards.contains(card)) {
            let rest = rules.meld(table.remove(at).cards.without(card));
            table.extend(rest.is_valid().then_some(rest));
        }
    }

    fn free_if_melded(&mut self, seat: Seat, card: Card) {
        if !self.loose(seat).contains(card) {
            self.free(seat, card);
        }
    }

    /// Exchanges a hidden card for one that another hand has, or that nobody has.
    fn trade(&mut self, seat: Seat, given: Card, got: Card, search: &mut DealSearch) -> Option<()> {
        let copies = self.ending.unseen.count(got).checked_sub(self.hands[seat.index()].kept.count(got) + 1)?;
        let others = self.ending.seats().filter(|other| *other != seat);
        let mut holders =
            others.flat_map(|other| std::iter::repeat_n(other, self.hands[other.index()].kept.count(got) as usize));
        let holder = holders.nth(search.below(copies as usize + 1));
        for (seat, given, got) in holder.map(|holder| (holder, got, given)).into_iter().chain([(seat, given, got)]) {
            self.free_if_melded(seat, given);
            let kept = &mut self.touch(seat).kept;
            *kept = kept.without(given).with(got);
        }
        Some(())
    }

    /// Lays a meld, getting the cards that are not loose from the table or by trading.
    fn lay(&mut self, seat: Seat, cards: CardSet, search: &mut DealSearch) -> Option<()> {
        for card in cards.minus(self.loose(seat)).iter() {
            let kept = self.hands[seat.index()].kept;
            // A card of the same cost leaves the other player's score as it was.
            let cost = self.ending.cost(CardSet::EMPTY.with(card));
            match self.costing(cost, self.loose(seat).minus(cards).common(kept), search) {
                Some(given) if self.ending.unseen.minus(kept).contains(card) => {
                    self.trade(seat, given, card, search)?
                }
                _ => self.free(seat, card),
            }
        }
        let meld = self.ending.meld_rules.meld(cards);
        self.loose(seat).holds(cards).then(|| self.touch(seat).table.push(meld))
    }
}

/// The suited cards that are next to these in their suit, or of their rank.
fn neighbours(cards: CardSet) -> u64 {
    let places = bits::with_high_aces(cards.once());
    (bits::with_aces_home(places << 1 | places >> 1) | bits::in_every_suit(bits::ranks(cards.once()))) & !cards.once()
}

fn completes_opener(rules: MeldRules, cards: CardSet, card: Card) -> bool {
    rules.opening_triples(cards.with(card)).any(|triple| triple.contains(card))
}
