//! Plays legal games from a seed. The players only propose turns: the engine plays them.

mod deal;
mod tournament;

pub use deal::{Seed, deal_from_seed};
pub use tournament::{BadTurn, play_deal, shares_of_wins};

use crate::engine::{Claim, Draw, GameRecord, Outcome, Phase, Play, Seat, Shown, Start, State, Tally, next_dealer};
use crate::player::{Bot, Computer, Effort, Strength, play_turn};
use crate::record::Document;
use crate::rules::{HouseRules, Rules};
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

const NAMES: [&str; 6] = ["North", "East", "South", "West", "Fifth", "Sixth"];
/// A match stops at this many turns or deals, so that its record stays within the limits of a document.
const MOST_MATCH_TURNS: usize = 40_000;
const MOST_MATCH_DEALS: usize = 2_000;
/// Some rules void a hundred deals for each playable one. A match records only the first few in a row.
const MOST_REDEALS_IN_A_ROW: usize = 3;

/// The shuffles of one record or deal, which depend on nothing but the seed and its number.
fn shuffler(seed: u64, number: u64) -> ChaCha8Rng {
    let mut random = ChaCha8Rng::seed_from_u64(seed);
    random.set_stream(number);
    random
}

#[derive(Clone, Debug)]
pub struct Simulation {
    pub rules: HouseRules,
    pub seed: u64,
    /// By seat, for a number of players that rule D1 allows.
    pub strengths: Vec<Strength>,
    /// For a strong player.
    pub samples: u32,
    pub matches: bool,
    /// Write only what an onlooker sees.
    pub hide: bool,
    /// Write a void deal as a record of its own, instead of dealing again.
    pub keep_redeals: bool,
    pub most_turns: usize,
}

impl Simulation {
    fn players(&self) -> usize {
        self.strengths.len()
    }

    fn computer(&self, strength: Strength) -> Computer {
        Computer { strength, effort: Effort { samples: self.samples, seed: self.seed } }
    }

    /// Each player's share of the wins, when the deal with this number is played from every seat.
    pub fn shares_of_deal(&self, number: u64) -> Result<Vec<f32>, BadTurn> {
        let mut computers: Vec<Computer> = self.strengths.iter().map(|strength| self.computer(*strength)).collect();
        let mut bots: Vec<&mut dyn Bot> = computers.iter_mut().map(|computer| computer as _).collect();
        play_deal(&self.rules.resolve(self.players()), self.seed, number, self.most_turns, &mut bots)
    }

    /// The record with this number, which depends on nothing but the seed and the number.
    pub fn record(&self, number: u64) -> Document {
        let mut random = shuffler(self.seed, number);
        let rules = self.rules.resolve(self.players());
        let dealer = deal::draw_lots(self.players(), &mut random);
        let play = if self.matches {
            self.play_match(&rules, dealer, &mut random)
        } else {
            Play::single(self.players(), self.play_game(&rules, dealer, self.keep_redeals, &mut random).0)
        };
        let players = if self.players() == 2 { vec![NAMES[0], NAMES[2]] } else { NAMES[..self.players()].to_vec() };
        let document = Document::new(self.rules, players.into_iter().map(String::from).collect(), play);
        Document { id: Some(format!("seed-{}-{number}", self.seed)), ..document }
    }

    fn play_match(&self, rules: &Rules, mut dealer: Seat, random: &mut ChaCha8Rng) -> Play {
        let (mut games, mut tally, mut turns, mut redeals) = (Vec::new(), Tally::default(), 0, 0);
        let standing = loop {
            let (game, state) = self.play_game(rules, dealer, redeals < MOST_REDEALS_IN_A_ROW, random);
            let result = state.result();
            turns += game.turns.len();
            games.push(game);
            tally.count(&result);
            let standing = tally.standing(rules, self.players(), &Claim::default());
            let is_too_long = turns >= MOST_MATCH_TURNS || games.len() >= MOST_MATCH_DEALS;
            if standing.outcome == Outcome::MatchWon || result.outcome == Outcome::Unfinished || is_too_long {
                break standing;
            }
            redeals = if result.outcome == Outcome::Redeal { redeals + 1 } else { 0 };
            dealer = next_dealer(dealer, redeals > 0, self.players());
        };
        let winner = standing.winners.and_then(|winners| winners.sole());
        Play { players: self.players(), games, match_claim: Some(Claim { winner, ..Claim::default() }) }
    }

    fn play_game(
        &self,
        rules: &Rules,
        dealer: Seat,
        may_be_void: bool,
        random: &mut ChaCha8Rng,
    ) -> (GameRecord, State) {
        let dealing = if may_be_void { deal::shuffle_and_deal } else { deal::deal_until_it_stands };
        let (mut deal, mut state) = dealing(rules, self.players(), dealer, random);
        let mut turns = Vec::new();
        while state.phase() == Phase::Playing && turns.len() < self.most_turns {
            let turn = match self.strengths[state.next().index()] {
                Strength::Strong => {
                    self.computer(Strength::Strong).turn(&state).filter(|turn| state.try_turn(turn).faults.is_empty())
                }
                weaker => play_turn(&mut state, weaker, random),
            };
            let Some(turn) = turn else { break };
            turns.push(turn);
        }
        let mut showdown = Vec::new();
        if state.phase() == Phase::StockOut {
            for seat in state.seats() {
                let show = self.computer(self.strengths[seat.index()]).show(&state, seat);
                showdown.extend(state.try_show(&show).faults.is_empty().then_some(show));
            }
        }
        let result = state.result();
        let claim = Claim {
            // With a turn limit of 0 the record is a template to fill in, so it claims no outcome but a redeal.
            outcome: Some(result.outcome).filter(|outcome| self.most_turns > 0 || *outcome == Outcome::Redeal),
            winners: result.winners.filter(|winners| !winners.is_empty()).map(|winners| winners.iter().collect()),
            scores: state.seats().zip(result.scores.into_iter().flatten().map(i64::from)).collect(),
            ..Claim::default()
        };
        if self.hide {
            deal.hands.iter_mut().for_each(|(_, hand)| *hand = Shown { hidden: hand.size(), ..Shown::default() });
            deal.stock.clear();
            deal.under = state.under();
            turns.iter_mut().filter_map(|turn| turn.draw.as_mut()).for_each(|draw| *draw = Draw::Unnamed);
        }
        (GameRecord { turns, showdown, claim, ..GameRecord::starting(Start::Deal(deal)) }, state)
    }
}
