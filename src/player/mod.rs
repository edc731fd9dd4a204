//! The computer's players. They only propose turns: the engine plays them.
//!
//! `simple` has the two that do not look beyond the current turn. The strong one lists its `candidates`, and `weigh`
//! plays each out on sampled deals. A `playout` follows a `policy` that is built on a fast way to `arrange` cards.

mod arrange;
mod candidates;
mod playout;
mod policy;
mod simple;
mod weigh;

pub use arrange::partners;
pub use simple::{chosen_turn, drawing_turn, play_turn};
pub use weigh::{Compared, Estimate, Weighed, chances, compare, mover_view, weigh};

use crate::engine::{Draw, Seat, Show, State, Turn};
use crate::solver::{Finish, Solver};
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

/// How well a built-in player plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize, schemars::JsonSchema)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Strength {
    /// They meld what they see at a glance
    Quick,
    /// They find takes, ways out and the best melds with the solver
    Solver,
    /// They play each choice out on many sampled deals
    Strong,
}

impl Strength {
    /// Its name in flags and keys.
    pub fn name(self) -> &'static str {
        ["quick", "solver", "strong"][self as usize]
    }
}

/// How hard the strong player thinks. The same effort always gives the same answer, within one release.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Effort {
    /// The most deals that are sampled for one decision.
    pub samples: u32,
    /// Where the shuffles come from.
    pub seed: u64,
}

impl Effort {
    /// The default number of samples, at which a turn takes less than a tenth of a second.
    pub const SAMPLES: u32 = 2000;
}

impl Default for Effort {
    fn default() -> Effort {
        Effort { samples: Effort::SAMPLES, seed: 1 }
    }
}

/// A player who is shown only what their seat can see. A turn that draws takes two decisions.
pub trait Bot {
    /// A whole turn that takes or goes out, or else [`Turn::drawing`], with its burial if the rules ask for one.
    fn begin(&mut self, view: &State) -> Option<Turn>;

    /// The whole of the turn that is `begun`. Its draw is now named, and is the top of the stock in `view`.
    fn finish(&mut self, view: &State, begun: &Turn) -> Option<Turn>;
}

/// Asks a bot for the decisions of the player to move, in a state that knows the top of the stock.
pub fn turn_of(bot: &mut dyn Bot, state: &State) -> Option<Turn> {
    let seat = state.to_move()?;
    let view = state.as_seen_by(seat);
    let mut turn = bot.begin(&view)?;
    if turn.draw.is_some() {
        let card = state.stock_top()?;
        let begun = Turn { bury: turn.bury, draw: Some(Draw::Named(card)), ..Turn::default() };
        let ending = bot.finish(&view.with_top_shown(card)?, &begun)?;
        // Having seen the card, they cannot go back on the draw.
        turn = Turn { lay: ending.lay, discard: ending.discard, ..begun };
    }
    Some(Turn { player: Some(seat), stands: false, ..turn })
}

/// A built-in player. Whatever state it is given, it looks only at what the player to move has seen.
///
/// ```
/// use vazhushal::{Computer, RuleSet, State, Strength};
///
/// let mut state = State::deal(RuleSet::Chennai.for_players(2), 2, 7)?;
/// let mut computer = Computer::new(Strength::Strong);
/// computer.effort.samples = 20;
/// while let Some(turn) = computer.turn(&state) {
///     state.play(&turn)?;
/// }
/// assert_eq!(state.to_move(), None);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Computer {
    /// How well it plays.
    pub strength: Strength,
    /// The weaker players use only its seed.
    pub effort: Effort,
}

impl Computer {
    /// With the default effort.
    pub fn new(strength: Strength) -> Computer {
        Computer { strength, effort: Effort::default() }
    }

    /// A whole turn for the player to move, in a state that knows the top of the stock. It decides whether to draw
    /// before it sees that card.
    pub fn turn(mut self, state: &State) -> Option<Turn> {
        turn_of(&mut self, state)
    }

    /// A player's part in the showdown.
    pub fn show(self, state: &State, seat: Seat) -> Show {
        simple::show(state, seat, self.strength)
    }

    /// A generator seeded by the position, so that a weak player's random choices vary through a game.
    fn whims(self, view: &State) -> ChaCha8Rng {
        let position = view.hand(view.next()).known.once() ^ view.unseen().once().rotate_left(1);
        ChaCha8Rng::seed_from_u64(self.effort.seed ^ position)
    }

    fn weighed(self, view: &State, begun: Option<&Turn>) -> Option<Turn> {
        (self.strength == Strength::Strong).then(|| weigh::best(view, begun, self.effort))?
    }
}

impl Bot for Computer {
    fn begin(&mut self, view: &State) -> Option<Turn> {
        let view = &view.as_seen_by(view.to_move()?);
        let random = &mut self.whims(view);
        let turn = self.weighed(view, None).or_else(|| simple::without_drawing(view, self.strength, random));
        Some(turn.unwrap_or_else(|| simple::bare_draw(view, random)))
    }

    fn finish(&mut self, view: &State, begun: &Turn) -> Option<Turn> {
        let drawn = view.drawn_by(begun);
        let view = view.as_seen_by(view.to_move()?);
        let view = &if let Some(card) = drawn { view.with_top_shown(card)? } else { view };
        let drawing = || {
            drawn
                .filter(|_| begun.lay.is_nothing())
                .and_then(|_| simple::drawing(view, begun.bury, self.strength, &mut self.whims(view)))
        };
        let anyhow = || {
            if let Finish::Thus(turn) = Solver::new(Solver::THOROUGH).finish(view, begun) { Some(turn) } else { None }
        };
        self.weighed(view, Some(begun)).or_else(drawing).or_else(anyhow)
    }
}

#[cfg(test)]
mod tests;
