//! From shapes to melds: which wild card fills which gap.

use super::candidates::choose_copies;
use super::shapes::{Shape, ShapeRole};
use super::task::Task;
use super::{Budget, Found, Spent};
use crate::cards::CardSet;
use std::ops::ControlFlow;

/// `table` and then the melds of `shapes`, with their gaps filled from `wild_cards` so that no two are identical.
pub(super) fn fill_gaps(
    task: &Task,
    table: &[CardSet],
    shapes: &[Shape],
    wild_cards: CardSet,
    budget: &mut Budget,
) -> Found<Vec<CardSet>> {
    let laid = shapes.iter().filter(|shape| shape.role != ShapeRole::Kept);
    let mut melds: Vec<(CardSet, u32)> = laid.map(|shape| (shape.named_cards(), shape.gaps)).collect();
    let outline = |cards: CardSet, gaps: u32| (task.meld_rules.wilds.naturals(cards), cards.len() + gaps);
    let all = table.iter().map(|cards| (*cards, 0)).chain(melds.iter().copied());
    let outlines: Vec<_> = all.map(|(cards, gaps)| outline(cards, gaps)).collect();
    // Melds that could come out identical go first: any wild cards will do for the others.
    melds.sort_by_key(|&(cards, gaps)| outlines.iter().filter(|other| **other == outline(cards, gaps)).count() == 1);
    let mut table = table.to_vec();
    fill(task, &mut table, &melds, wild_cards, budget).break_value().transpose().map(|filled| filled.map(|()| table))
}

/// Breaks off once all the melds are on the table, or the steps are spent.
fn fill(
    task: &Task,
    table: &mut Vec<CardSet>,
    melds: &[(CardSet, u32)],
    wild_cards: CardSet,
    budget: &mut Budget,
) -> ControlFlow<Result<(), Spent>> {
    let [(named, gaps), rest @ ..] = melds else { return ControlFlow::Break(Ok(())) };
    choose_copies(wild_cards, *gaps, CardSet::EMPTY, &mut |chosen| {
        if let Err(spent) = budget.spend(1) {
            return ControlFlow::Break(Err(spent));
        }
        let meld = named.plus(chosen);
        if !(task.distinct && table.contains(&meld)) {
            table.push(meld);
            fill(task, table, rest, wild_cards.minus(chosen), budget)?;
            table.pop();
        }
        ControlFlow::Continue(())
    })
}
