//! Searches for turns and tables. It proposes; the engine confirms everything that it offers.
//!
//! `search` looks for real melds that meet a `task`. For a usual hand, `cover` finishes the table and `bound` tells it
//! which branches cannot work. For a crowded one, `priced` does, from the `shapes` of melds and their `prices`.

mod at_hand;
mod bound;
mod branching;
mod candidates;
mod cover;
mod finish;
mod fouls;
mod gaps;
mod hindsight;
mod moves;
mod nearest;
mod outs;
mod pool;
mod priced;
mod prices;
mod search;
mod shapes;
mod simplex;
mod task;
mod turns;

pub use at_hand::melds_at_hand;
pub use candidates::melds_around;
pub use finish::Finish;
pub use hindsight::winners_with;
pub use moves::{Best, Choices, Depth};
pub use pool::StepPool;
pub use turns::{lay_between, obstacle};

use bound::Bound;
use simplex::Basis;

/// The step budget ran out, so the question is undecided.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Spent;

/// A search's answer: what was found, or that there is nothing.
pub type Found<T> = Result<Option<T>, Spent>;

/// The first thing found. If there is none, `Err(Spent)` if any attempt ran out of steps, or else `Ok(None)`.
pub fn first_found<T>(attempts: impl Iterator<Item = Found<T>>) -> Found<T> {
    let mut otherwise = Ok(None);
    for attempt in attempts {
        match attempt {
            Ok(None) => {}
            Err(Spent) => otherwise = Err(Spent),
            found => return found,
        }
    }
    otherwise
}

/// Work is counted in steps and not in time, so that answers are repeatable.
struct Budget(u64);

impl Budget {
    fn spend(&mut self, steps: u64) -> Result<(), Spent> {
        self.0 = self.0.checked_sub(steps).ok_or(Spent)?;
        Ok(())
    }

    /// The answer of `attempt`, or `None` if it needs more than `steps`.
    fn within<T>(&mut self, steps: u64, attempt: impl FnOnce(&mut Budget) -> Result<T, Spent>) -> Found<T> {
        if self.0 <= steps {
            return attempt(self).map(Some);
        }
        let mut allowance = Budget(steps);
        let answer = attempt(&mut allowance).ok();
        self.0 -= steps - allowance.0;
        Ok(answer)
    }
}

pub struct Solver {
    bound: Bound,
    /// Where the last pricing ended. The questions about one position are much alike, so the next starts there.
    basis: Basis,
    budget: Budget,
    /// How long a search follows the sweep before it turns to prices.
    sweep_steps: u64,
}

impl Solver {
    /// The budget when the user asked for the search: some tens of seconds at most.
    pub const THOROUGH: u64 = 400_000_000;
    /// The budget for unrequested advice, which is given for every fault in a batch.
    pub const BRIEF: u64 = 3_000;
    /// Enough for nearly every search in a usual hand, and less than it takes to price a crowded one.
    const SWEEP: u64 = 2_000;

    pub fn new(steps: u64) -> Solver {
        Solver { bound: Bound::default(), basis: Basis::default(), budget: Budget(steps), sweep_steps: Solver::SWEEP }
    }

    /// Lets one question use at most half of what is left, so that it cannot starve the others.
    pub fn rationed<T>(&mut self, question: impl FnOnce(&mut Solver) -> T) -> T {
        let reserve = self.budget.0 / 2;
        self.budget.0 -= reserve;
        let answer = question(self);
        self.budget.0 += reserve;
        answer
    }
}

#[cfg(test)]
mod guide_tests;
#[cfg(test)]
mod tests;
