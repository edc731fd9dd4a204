//! One player's melds taken together: each valid, no two the same (M6), an opener among them (M5).

use super::{Fault, Meld, MeldRules, Notes, Part};
use crate::cards::Written;

/// Checks the melds a player has `after` a change, and says whether all are valid with an opener among them.
///
/// A fault that already stood `before`, which only a tolerant replay allows, is not noted again. `as_written` tells
/// where and how a meld was written, and `whole` is the place of them all.
pub(super) fn check(
    rules: MeldRules,
    before: &[Meld],
    after: &[Meld],
    as_written: impl Fn(usize) -> (Part, Written),
    whole: Part,
    notes: &mut Notes,
) -> bool {
    for (index, meld) in after.iter().enumerate().filter(|(_, meld)| !meld.is_valid()) {
        let stood = before.iter().any(|old| !old.is_valid() && meld.cards.holds(old.cards));
        let (part, cards) = as_written(index);
        // A third copy of a card is lost from the set, and is a fault of its own.
        let complete = cards.len() as u32 == meld.cards.len();
        if complete
            && !stood
            && let Some(flaw) = rules.flaw(meld)
        {
            notes.fault(part, Fault::NoMeld { cards, flaw });
        }
    }
    for (index, meld) in after.iter().enumerate() {
        if copies(&after[..index], meld) == 1 && meld.is_valid() && copies(before, meld) < 2 {
            notes.fault(as_written(index).0, Fault::MeldDuplicate(*meld));
        }
    }
    // A meld that is no meld may have been meant as the opener.
    let all_valid = after.iter().all(Meld::is_valid);
    if all_valid && !is_opened(after) && is_opened(before) {
        notes.fault(whole, Fault::OpenerRequired { melds: after.to_vec(), had_one: !before.is_empty() });
    }
    all_valid && is_opened(after)
}

/// M5: a player who has any meld has an opener.
fn is_opened(melds: &[Meld]) -> bool {
    melds.is_empty() || melds.iter().any(Meld::is_opener)
}

/// How many of `melds` have the same cards as `meld` (R5).
pub(super) fn copies(melds: &[Meld], meld: &Meld) -> usize {
    melds.iter().filter(|other| other.cards == meld.cards).count()
}
