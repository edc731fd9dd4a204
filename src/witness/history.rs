//! Which of the cards that a hand has shown it was dealt, and which it drew (D6, T7).

use super::search::DealSearch;
use super::trace::{Move, Moved, Opening};
use crate::cards::{Card, CardSet, bits};
use crate::engine::MeldRules;
use crate::solver::Found;

/// What no hand may have been dealt.
#[derive(Clone, Copy, Default)]
pub(super) struct Limits {
    /// The doubles that void the deal.
    pub doubles: Option<u32>,
    /// An opener, by these rules.
    pub opener: Option<MeldRules>,
}

/// The suited cards that a player was dealt or drew unseen, as far as they are known.
#[derive(Clone)]
pub(super) struct History {
    pub cards: CardSet,
    /// For each copy of each card, how many unseen draws came before it was shown.
    shown_after: [[u8; 2]; 64],
    pub draws: u8,
}

/// The unseen draws that explain no card yet: a bit for each, the first draw lowest.
#[derive(Clone, Copy)]
struct Draws(u128);

impl Draws {
    /// Uses the latest of the first `count` draws, which leaves the most for other cards.
    fn use_one(&mut self, count: u8) -> bool {
        let latest = (self.0 & ((1 << count) - 1)).checked_ilog2();
        latest.inspect(|draw| self.0 &= !(1 << draw)).is_some()
    }
}

impl History {
    /// One history for each seat, or none if there are no `limits`. An unseen burial is ignored and its return counts
    /// as a draw, which errs in the record's favour.
    pub fn of_all(opening: &Opening, moves: &[Moved], limits: Limits) -> Vec<History> {
        if limits.doubles.is_none() && limits.opener.is_none() {
            return Vec::new();
        }
        let dealt = |known: CardSet| History { cards: known.within(bits::ALL), shown_after: [[0; 2]; 64], draws: 0 };
        let mut all: Vec<History> = opening.hands.iter().map(|hand| dealt(hand.known)).collect();
        let mut known = opening.known();
        for &(seat, what) in moves {
            let (history, known) = (&mut all[seat.index()], &mut known[seat.index()]);
            match what {
                Move::Gains(card) | Move::DrawsNamed(card) => known.insert(card),
                // Capped to fit `Draws`. No hand has more cards than that to explain.
                Move::Draws | Move::Redraws(..) => history.draws = (history.draws + 1).min(127),
                Move::Plays(card) if !known.remove(card) => history.show(card),
                Move::Plays(_) | Move::Buries(_) | Move::KeepsSome | Move::Counts(_) => {}
            }
        }
        all
    }

    fn show(&mut self, card: Card) {
        if let copies @ 0..2 = self.cards.count(card)
            && !card.is_joker()
        {
            self.shown_after[usize::from(card.index())][copies as usize] = self.draws;
            self.cards.insert(card);
        }
    }

    /// Moves the last copy of `card` from the `dealt` cards to a draw, if one came early enough.
    fn draw(&self, card: Card, dealt: &mut CardSet, draws: &mut Draws) -> bool {
        let copy = dealt.count(card) - 1;
        let is_shown = copy < self.cards.count(card);
        let after = if is_shown { self.shown_after[usize::from(card.index())][copy as usize] } else { self.draws };
        draws.use_one(after) && dealt.remove(card)
    }

    /// Explains as many second copies as can be by draws. Any order does equally well.
    fn split_doubles(&self, mut dealt: CardSet, mut draws: Draws) -> (CardSet, Draws) {
        bits::cards(dealt.twice()).for_each(|card| _ = self.draw(card, &mut dealt, &mut draws));
        (dealt, draws)
    }

    fn all_draws(&self) -> Draws {
        Draws((1 << self.draws) - 1)
    }

    /// How many more second copies a hand that ends with these hidden cards could have and not void the deal.
    /// It is negative if it has too many already.
    pub fn room_for_doubles(&self, kept: CardSet, voiding: u32) -> i32 {
        let (dealt, draws) = self.split_doubles(self.cards.plus(kept), self.all_draws());
        match voiding as i32 - 1 - dealt.twice().count_ones() as i32 {
            over @ ..0 => over,
            room => room + draws.0.count_ones() as i32,
        }
    }

    /// Cards that a hand which ends with `kept` can have drawn, so that the rest are within the `limits`.
    pub fn drawn(&self, kept: CardSet, limits: Limits, search: &mut DealSearch) -> Found<CardSet> {
        let all = self.cards.plus(kept);
        Ok(self.break_openers(all, self.all_draws(), 0, limits, search)?.map(|dealt| all.minus(dealt)))
    }

    /// Breaks each dealt opener by trying each of its cards as a draw. Cards in `settled` were tried already.
    fn break_openers(
        &self,
        dealt: CardSet,
        draws: Draws,
        mut settled: u64,
        limits: Limits,
        search: &mut DealSearch,
    ) -> Found<CardSet> {
        search.spend(2)?;
        let (split, _) = self.split_doubles(dealt, draws);
        if limits.doubles.is_some_and(|voiding| split.twice().count_ones() >= voiding) {
            return Ok(None);
        }
        let choices = |rules: MeldRules| {
            rules.opening_triples(dealt).map(|triple| triple.once() & !settled).min_by_key(|cards| cards.count_ones())
        };
        let Some(choices) = limits.opener.and_then(choices) else { return Ok(Some(split)) };
        for card in bits::cards(choices) {
            let (mut dealt, mut draws) = (dealt, draws);
            if (0..dealt.count(card)).all(|_| self.draw(card, &mut dealt, &mut draws))
                && let found @ Some(_) = self.break_openers(dealt, draws, settled, limits, search)?
            {
                return Ok(found);
            }
            settled |= card.bit();
        }
        Ok(None)
    }
}
