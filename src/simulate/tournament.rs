//! Bots against each other, with each deal played from every seat.

use super::deal::{deal_until_it_stands, draw_lots};
use super::shuffler;
use crate::engine::{Fault, Phase, State, Turn};
use crate::player::{Bot, Computer, Estimate, Strength, turn_of};
use crate::rules::Rules;

/// A bot that did not play a legal turn.
#[derive(Clone, Debug, thiserror::Error)]
#[error("bot {} {} in deal {deal}", .bot + 1, .faults.first().map_or("gave no turn".into(), |fault| format!("broke a rule ({})", fault.code().name())))]
#[non_exhaustive]
pub struct BadTurn {
    /// Its place among the bots, from 0.
    pub bot: usize,
    /// The deal's number, from 1.
    pub deal: u64,
    /// What it was shown.
    pub view: Box<State>,
    /// What it played, if anything.
    pub turn: Option<Box<Turn>>,
    /// What is wrong with that.
    pub faults: Vec<Fault>,
}

/// Plays one deal as many times as there are bots, moving them round a seat each time, so that the luck of the cards
/// cancels out. It gives each bot's share of those games. A game that is stopped after `most_turns` counts for nobody.
pub fn play_deal(
    rules: &Rules,
    seed: u64,
    deal: u64,
    most_turns: usize,
    bots: &mut [&mut dyn Bot],
) -> Result<Vec<f32>, BadTurn> {
    let (players, random) = (bots.len(), &mut shuffler(seed, deal));
    let (_, dealt) = deal_until_it_stands(rules, players, draw_lots(players, random), random);
    let mut shares = vec![0.; players];
    for shift in 0..players {
        let mut state = dealt.clone();
        for _ in 0..most_turns {
            let Some(seat) = state.to_move() else { break };
            let bot = (seat.index() + shift) % players;
            let turn = turn_of(bots[bot], &state);
            let faults = turn.as_ref().map(|turn| state.try_turn(turn).faults);
            if faults.as_ref().is_none_or(|faults| !faults.is_empty()) {
                let faults = faults.into_iter().flatten().map(|(_, fault)| fault).collect();
                let (view, turn) = (Box::new(state.as_seen_by(seat)), turn.map(Box::new));
                return Err(BadTurn { bot, deal, view, turn, faults });
            }
        }
        if state.phase() == Phase::StockOut {
            for seat in state.seats() {
                state.try_show(&Computer::new(Strength::Solver).show(&state, seat));
            }
        }
        let winners = state.result().winners.unwrap_or_default();
        for seat in winners.iter() {
            shares[(seat.index() + shift) % players] += 1. / (players * winners.iter().count()) as f32;
        }
    }
    Ok(shares)
}

/// Each bot's share of the wins, from its shares of each deal. The games of one deal are alike, so a deal is one sample.
pub fn shares_of_wins(deals: &[Vec<f32>], bots: usize) -> Vec<Estimate> {
    (0..bots).map(|bot| Estimate::of(deals.iter().map(|shares| shares[bot]))).collect()
}
