//! What every search for a deal shares: its random generator, its solver and its step budget.

use crate::cards::{Card, CardSet};
use crate::solver::{Found, Solver, Spent};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use rustc_hash::FxHashMap;

pub(super) struct DealSearch {
    random: ChaCha8Rng,
    /// For the best showdown of a hand. Each question is also paid for in `steps`.
    pub solver: Solver,
    /// Its answers, by the cards melded and those in hand.
    pub best_melds: FxHashMap<(CardSet, CardSet), Vec<CardSet>>,
    /// A step is about a tenth of a microsecond.
    steps: u64,
}

impl DealSearch {
    pub fn new(seed: u64, steps: u64) -> DealSearch {
        let random = ChaCha8Rng::seed_from_u64(seed);
        DealSearch { random, solver: Solver::new(steps), best_melds: FxHashMap::default(), steps }
    }

    pub fn left(&self) -> u64 {
        self.steps
    }

    pub fn spend(&mut self, steps: usize) -> Result<(), Spent> {
        let enough = self.steps >= steps as u64;
        self.steps = self.steps.saturating_sub(steps as u64);
        if enough { Ok(()) } else { Err(Spent) }
    }

    /// Lets `attempt` use at most `steps` of those left.
    pub fn within<T>(&mut self, steps: u64, attempt: impl FnOnce(&mut DealSearch) -> T) -> T {
        let reserve = self.steps.saturating_sub(steps);
        self.steps -= reserve;
        let answer = attempt(self);
        self.steps += reserve;
        answer
    }

    /// Lets `attempt` use half of the steps left, so that it cannot starve what follows.
    pub fn rationed<T>(&mut self, attempt: impl FnOnce(&mut DealSearch) -> T) -> T {
        self.within(self.steps / 2, attempt)
    }

    /// Whether `attempt`, with half of the steps left, proves that there is nothing to find.
    pub fn refutes<T>(&mut self, attempt: impl FnOnce(&mut DealSearch) -> Found<T>) -> bool {
        matches!(self.rationed(attempt), Ok(None))
    }

    /// Rotates a list by a random amount.
    pub fn rotate<T>(&mut self, list: &mut [T]) {
        list.rotate_left(self.below(list.len().max(1)));
    }

    /// A number below `count`, which is at least 1.
    pub fn below(&mut self, count: usize) -> usize {
        // As a `u32`, so that the site's 32-bit build makes the same choices.
        self.random.random_range(0..count as u32) as usize
    }

    pub fn any_of(&mut self, cards: CardSet) -> Option<Card> {
        let mut at = self.below(cards.len().max(1) as usize) as u32;
        for mut mask in [cards.once(), cards.twice()] {
            if at < mask.count_ones() {
                (0..at).for_each(|_| mask &= mask - 1);
                return Some(Card::from_index(mask.trailing_zeros()));
            }
            at -= mask.count_ones();
        }
        cards.contains(Card::JOKER).then_some(Card::JOKER)
    }

    /// Whether a random walk accepts a change that is `worse` by this much. The chance halves for each `tolerance`.
    pub fn accepts(&mut self, worse: i32, tolerance: f32) -> bool {
        worse <= 0 || self.random.random::<u64>().leading_zeros() as f32 * tolerance >= worse as f32
    }
}
