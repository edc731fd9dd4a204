//! A random full state that fits a view.

use crate::cards::{Card, CardSet};
use crate::engine::State;
use arrayvec::ArrayVec;
use rand::Rng;
use rand::seq::SliceRandom;

/// Room for the largest pack.
type UnseenCards = ArrayVec<Card, 112>;

/// Deals a view's hidden cards at random, again and again. Make it once for many samples.
pub struct Sampler<'v> {
    view: &'v State,
    unseen: UnseenCards,
    /// How many cards each seat gets.
    shares: ArrayVec<usize, 6>,
}

impl<'v> Sampler<'v> {
    pub fn new(view: &'v State) -> Sampler<'v> {
        let unseen: UnseenCards = view.unseen().iter().collect();
        let hidden = || view.seats().map(|seat| view.hand(seat).hidden);
        // Hands of unknown size share what nothing else needs with the stock, up to a dealt hand each.
        let needed = hidden().flatten().sum::<u32>() + view.stock().hidden();
        let spare = (unseen.len() as u32).saturating_sub(needed);
        let sharers = hidden().filter(Option::is_none).count() as u32 + u32::from(view.stock_count().is_none());
        let share = (spare / sharers.max(1)).min(State::HAND_SIZE);
        Sampler { view, unseen, shares: hidden().map(|count| count.unwrap_or(share) as usize).collect() }
    }

    /// The view with every hidden card named. Each way to name them is equally likely.
    pub fn sample(&mut self, random: &mut (impl Rng + ?Sized)) -> State {
        self.unseen.shuffle(random);
        let mut cards = self.unseen.iter().copied();
        let hands: ArrayVec<CardSet, 6> =
            self.shares.iter().map(|share| cards.by_ref().take(*share).collect()).collect();
        self.view.filled(&hands, cards)
    }
}
