//! What a replay finds.

use super::{
    Claim, Cursor, Doubt, Fault, Finding, GameResult, Outcome, Phase, Play, Ruling, Seat, Stage, Standing, State, Tally,
};
use crate::rules::Rules;

/// How a game ended, or how it stood at its first fault.
#[derive(Clone, Debug)]
pub struct GameEnd {
    pub result: GameResult,
    pub dealer: Option<Seat>,
    /// Its scores are hidden, and every deal that fits has these winners (H3).
    pub proved: bool,
}

impl GameEnd {
    pub fn is_redeal(&self) -> bool {
        self.result.outcome == Outcome::Redeal
    }
}

/// What a replay found. All but `faults`, `doubts` and `stopped` describe the legal part only.
#[derive(Clone, Debug, Default)]
pub struct Judgement {
    pub turns: usize,
    pub games: Vec<GameEnd>,
    /// The last game's state.
    pub state: Option<State>,
    pub standing: Option<Standing>,
    pub faults: Vec<Finding<Fault>>,
    /// The first of each kind.
    pub doubts: Vec<Finding<Doubt>>,
    /// What the table decided, in order.
    pub rulings: Vec<Finding<Ruling>>,
    /// Where the record marks a step with `stands` although it breaks no rule.
    pub no_fouls: Vec<Finding<()>>,
    /// Where a tolerant replay had to stop with more of the record to come.
    pub stopped: Option<Finding<()>>,
}

impl Judgement {
    /// A tolerant replay stops at this many faults.
    pub const MOST_FAULTS: usize = 1000;

    /// Whether the first thing wrong is that the record cannot be understood.
    pub fn is_unreadable(&self) -> bool {
        self.faults.first().is_some_and(|first| !first.what.breaks_a_rule())
    }

    /// Whether the search for a deal that fits ran out of steps, so that the record is only taken to be legal.
    pub fn is_undecided(&self) -> bool {
        self.doubts.iter().any(|doubt| doubt.what == Doubt::Undecided)
    }

    /// The player who is to move, or after a stock-out the first who has not shown.
    pub fn due(&self, play: &Play) -> Option<Seat> {
        let (state, last) = (self.state.as_ref()?, self.games.len().checked_sub(1)?);
        let has_shown = |seat: &Seat| play.games[last].showdown.iter().any(|show| show.player == *seat);
        match state.phase() {
            Phase::StockOut => state.playing().find(|seat| !has_shown(seat)),
            _ => self.games[last].result.next,
        }
    }

    /// Goes over the legal part again. `watch` sees the state after each stage, with its game's index.
    pub fn retrace(&self, rules: &Rules, play: &Play, mut watch: impl FnMut(usize, Stage, &State)) {
        // The engine alone may play on past a fault that the witness has found.
        let fault = self.faults.first().and_then(|first| Some((first.game?, first.stage)));
        let is_legal =
            |&(game, stage): &(Option<usize>, Stage)| game.zip(fault).is_none_or(|(game, fault)| (game, stage) < fault);
        let mut cursor = Cursor::new(rules);
        while let Some((game, stage)) = cursor.step(play).filter(is_legal) {
            if let (Some(game), Some(state)) = (game, cursor.state()) {
                watch(game, stage, state);
            }
        }
    }

    pub(super) fn end_game(&mut self, result: GameResult, dealer: Option<Seat>, state: Option<State>) {
        self.games.push(GameEnd { result, dealer, proved: false });
        self.state = state;
    }

    /// Works out how a match stands after `games`.
    pub fn count_match(&mut self, rules: &Rules, play: &Play) {
        let has_begun = !self.games.is_empty() || self.faults.first().is_none_or(|first| first.stage == Stage::Claim);
        self.standing = play.match_claim.as_ref().filter(|_| has_begun).map(|claim| {
            let (mut tally, no_claim) = (Tally::default(), Claim::default());
            self.games.iter().for_each(|end| tally.count(&end.result));
            // The claimed winner is trusted only if the record is legal.
            tally.standing(rules, play.players, if self.faults.is_empty() { claim } else { &no_claim })
        });
    }
}
