//! One limit on the work of many searches.

use super::Solver;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// A budget of solver steps that several searches use in turn. Clones share the same budget.
/// The default has no limit.
#[derive(Clone, Debug, Default)]
pub struct StepPool(Option<Arc<AtomicU64>>);

impl StepPool {
    pub fn of(steps: u64) -> StepPool {
        StepPool(Some(Arc::new(steps.into())))
    }

    /// This pool if it has a limit, or else a new one of `steps`.
    pub fn or_of(&self, steps: u64) -> StepPool {
        if self.0.is_some() { self.clone() } else { StepPool::of(steps) }
    }

    pub fn left(&self) -> u64 {
        self.0.as_ref().map_or(u64::MAX, |left| left.load(Relaxed))
    }

    pub fn is_empty(&self) -> bool {
        self.left() == 0
    }

    pub fn spend(&self, steps: u64) {
        if let Some(left) = &self.0 {
            left.store(self.left().saturating_sub(steps), Relaxed);
        }
    }

    /// Runs `question` with a solver limited to `steps` or to what is left, and deducts the steps used.
    pub fn solve<T>(&self, steps: u64, question: impl FnOnce(&mut Solver) -> T) -> T {
        let steps = steps.min(self.left());
        let mut solver = Solver::new(steps);
        let answer = question(&mut solver);
        self.spend(steps - solver.budget.0);
        answer
    }
}
