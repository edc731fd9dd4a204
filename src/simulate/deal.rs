//! Shuffling and dealing.

use crate::cards::Card;
use crate::engine::{Deal, Notes, Phase, Seat, Shown, State};
use crate::rules::Rules;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

#[derive(Clone, Copy)]
pub enum Seed {
    Number(u64),
    /// Too many bits for a player to find from their own cards.
    #[cfg(feature = "cli")]
    Secret([u8; 32]),
}

/// A deal that needs no redeal, for a number of players that D1 allows. With no `dealer`, one is picked at random.
pub fn deal_from_seed(rules: &Rules, players: usize, dealer: Option<Seat>, seed: Seed) -> (Deal, State) {
    let random = &mut match seed {
        Seed::Number(number) => ChaCha8Rng::seed_from_u64(number),
        #[cfg(feature = "cli")]
        Seed::Secret(bytes) => ChaCha8Rng::from_seed(bytes),
    };
    deal_until_it_stands(rules, players, dealer.unwrap_or_else(|| draw_lots(players, random)), random)
}

/// The first dealer.
pub(super) fn draw_lots(players: usize, random: &mut ChaCha8Rng) -> Seat {
    Seat(random.random_range(0..players as u8))
}

pub(super) fn deal_until_it_stands(
    rules: &Rules,
    players: usize,
    dealer: Seat,
    random: &mut ChaCha8Rng,
) -> (Deal, State) {
    loop {
        let (deal, state) = shuffle_and_deal(rules, players, dealer, random);
        if state.phase() == Phase::Playing {
            return (deal, state);
        }
    }
}

/// D2 and D4, as they are done at a table.
pub(super) fn shuffle_and_deal(rules: &Rules, players: usize, dealer: Seat, random: &mut ChaCha8Rng) -> (Deal, State) {
    let mut pack: Vec<Card> = rules.pack().cards().iter().collect();
    pack.shuffle(random);
    let mut hands: Vec<(Seat, Shown)> = Seat::all(players).map(|seat| (seat, Shown::default())).collect();
    let mut seat = dealer;
    for card in pack.drain(..players * State::HAND_SIZE as usize) {
        seat = seat.left(players);
        hands[seat.index()].1.cards.push(card);
    }
    let under = Some(pack.remove(pack.len() / 2));
    loop {
        let deal = Deal {
            stands: false,
            dealer: Some(dealer),
            hands: hands.clone(),
            under,
            upcard: pack[0],
            stock: pack[1..].iter().copied().map(Some).collect(),
        };
        if let Some(state) = State::dealt(rules, players, dealer, &deal, &mut Notes::default()) {
            return (deal, state);
        }
        // Only D7 can refuse this deal: put the joker back into the stock. If only jokers are left, deal again.
        if pack.iter().all(|card| card.is_joker()) {
            return shuffle_and_deal(rules, players, dealer, random);
        }
        let place = random.random_range(1..pack.len() as u32) as usize;
        pack[..=place].rotate_left(1);
    }
}
