//! One player's melds taken together: each valid, no two the same (M6), an opener among them (M5).

use super::{Fault, Meld, MeldRules, Notes, Part};
use crate::cards::{CardSet, Written};

/// What a player's melds come to.
#[derive(Clone, Copy)]
pub(super) struct Table {
    pub cards: CardSet,
    /// Every meld is valid, and there is an opener if there is a meld.
    pub sound: bool,
}

/// Checks the melds a player has `after` a change. A fault that already stood
/// `before`, which only a tolerant replay allows, is not noted again. `source` tells where and how a meld was written.
#[inline(always)]
pub(super) fn check(
    rules: MeldRules,
    before: &[Meld],
    after: &[Meld],
    source: impl Fn(usize) -> (Part, Written),
    whole: Part,
    notes: &mut Notes,
) -> Table {
    let (mut all_valid, mut opened, mut may_repeat, mut cards) = (true, false, false, CardSet::EMPTY);
    for meld in after {
        all_valid &= meld.is_valid();
        opened |= meld.is_opener();
        may_repeat |= meld.cards.once() & !cards.once() == 0;
        cards = cards.plus(meld.cards);
    }
    if !all_valid {
        note_invalid(rules, before, after, &source, notes);
    }
    if may_repeat {
        note_repeats(before, after, &source, notes);
    }
    // A meld that is no meld may have been meant as the opener.
    let unopened = all_valid && !opened && !after.is_empty();
    if unopened && (before.is_empty() || before.iter().any(Meld::is_opener)) {
        notes.fault(whole, Fault::OpenerRequired { melds: after.to_vec(), had_one: !before.is_empty() });
    }
    Table { cards, sound: all_valid && !unopened }
}

type Source<'s> = &'s dyn Fn(usize) -> (Part, Written);

#[cold]
fn note_invalid(rules: MeldRules, before: &[Meld], after: &[Meld], source: Source, notes: &mut Notes) {
    for (index, meld) in after.iter().enumerate().filter(|(_, meld)| !meld.is_valid()) {
        let stood = before.iter().any(|old| !old.is_valid() && meld.cards.holds(old.cards));
        let (part, cards) = source(index);
        // A third copy of a card is lost from the set, and is a fault of its own.
        let complete = cards.len() as u32 == meld.cards.len();
        if let Some(flaw) = rules.flaw(meld).filter(|_| complete && !stood) {
            notes.fault(part, Fault::NoMeld { cards, flaw });
        }
    }
}

#[cold]
fn note_repeats(before: &[Meld], after: &[Meld], source: Source, notes: &mut Notes) {
    for (index, meld) in after.iter().enumerate() {
        let copies = |melds: &[Meld]| melds.iter().filter(|other| other.cards == meld.cards).count();
        if copies(&after[..index]) == 1 && meld.is_valid() && copies(before) < 2 {
            notes.fault(source(index).0, Fault::MeldDuplicate(*meld));
        }
    }
}
