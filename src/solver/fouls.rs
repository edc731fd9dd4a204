//! Tables for a player whose melds a foul has left unsound (A1).

use super::bound::Objective;
use super::candidates::subsets;
use super::task::Task;
use super::{Found, Solver, Spent};
use crate::cards::CardSet;
use crate::engine::{Meld, hand_points};

/// How many ways to choose among the unsound melds are tried.
const MOST_CHOICES: usize = 256;

impl Solver {
    /// Finds all the player's melds for a task. An invalid or duplicate meld that a foul left may be kept as it is or
    /// taken apart. A player who already has melds but no opener does not need one.
    pub(super) fn table(&mut self, task: Task) -> Found<Vec<CardSet>> {
        let earlier = task.earlier;
        let needs_opener = task.needs_opener && (earlier.is_empty() || earlier.iter().any(Meld::is_opener));
        let is_unsound = |at: &usize| {
            !earlier[*at].is_valid() || earlier[..*at].iter().any(|other| other.cards == earlier[*at].cards)
        };
        let unsound: u64 = (0..earlier.len().min(64)).filter(is_unsound).map(|at| 1 << at).sum();
        if unsound == 0 || task.frozen {
            return self.sound_table(Task { needs_opener, ..task });
        }
        let (mut best, mut choices) = (None::<Vec<CardSet>>, subsets(unsound));
        for staying in choices.by_ref().take(MOST_CHOICES) {
            let is_staying = |at: usize| at < 64 && staying >> at & 1 == 1;
            let those = |stays| (0..earlier.len()).filter(move |at| is_staying(*at) == stays).map(|at| earlier[at]);
            let loose: Vec<Meld> = those(false).collect();
            let needs_opener = needs_opener && !those(true).any(|meld| meld.is_opener());
            let Some(mut table) = self.sound_table(Task { earlier: &loose, needs_opener, ..task })? else { continue };
            table.extend(those(true).map(|meld| meld.cards));
            if task.goal != Objective::MostPoints {
                return Ok(Some(table));
            }
            best = best.filter(|best| task.score(best) >= task.score(&table)).or(Some(table));
        }
        if choices.next().is_some() { Err(Spent) } else { Ok(best) }
    }
}

impl Task<'_> {
    fn score(&self, table: &[CardSet]) -> i32 {
        let melded: i32 = table.iter().map(|cards| self.meld_rules.points(&self.meld_rules.meld(*cards))).sum();
        melded - hand_points(self.rules, self.left().cards.minus(table.iter().copied().sum()))
    }
}
