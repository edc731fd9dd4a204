//! One player's melds taken together: each valid, no two the same (M6), an opener among them (M5).

use super::{Fault, Meld, MeldRules, Notes, Part};
use crate::cards::Written;

/// A player's melds before a change. What was already wrong with them is not noted again (A1).
#[derive(Clone, Copy, Default)]
pub(super) struct EarlierMelds<'m> {
    pub melds: &'m [Meld],
    /// The replay has continued past a fault. Adding to a meld that is already invalid is then no new fault.
    pub is_past_a_fault: bool,
}

/// Checks the melds a player has `after` a change, and says whether all are valid with an opener among them.
///
/// `as_written` tells where and how a meld was written, and `whole` is the place of them all.
pub(super) fn check(
    rules: MeldRules,
    EarlierMelds { melds: before, is_past_a_fault }: EarlierMelds,
    after: &[Meld],
    as_written: impl Fn(usize) -> (Part, Written),
    whole: Part,
    notes: &mut Notes,
) -> bool {
    // An invalid meld may be a failed opener, so skip `OpenerRequired`, unless the table let that meld stand.
    let mut may_be_meant_to_open = false;
    for (index, meld) in after.iter().enumerate().filter(|(_, meld)| !meld.is_valid()) {
        let invalid = || before.iter().filter(|old| !old.is_valid());
        let stood = match is_past_a_fault {
            true => invalid().any(|old| meld.cards.holds(old.cards)),
            false => copies(&after[..index], meld) < invalid().filter(|old| old.cards == meld.cards).count(),
        };
        may_be_meant_to_open |= is_past_a_fault || !stood;
        let (part, cards) = as_written(index);
        // A `CardSet` drops a third copy of a card. That is reported separately, so do not blame the meld.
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
    if !may_be_meant_to_open && !is_opened(after) && is_opened(before) {
        notes.fault(whole, Fault::OpenerRequired { melds: after.to_vec(), had_one: !before.is_empty() });
    }
    after.iter().all(Meld::is_valid) && is_opened(after)
}

/// Whether a player who has the melds `before` may leave those `after` on the table.
pub fn may_become(rules: MeldRules, before: &[Meld], after: &[Meld]) -> bool {
    let (before, mut notes) = (EarlierMelds { melds: before, is_past_a_fault: false }, Notes::default());
    is_sound(after) || {
        check(rules, before, after, |meld| (Part::Lay, after[meld].slots()), Part::Lay, &mut notes);
        notes.faults.is_empty()
    }
}

/// M5: a player who has any meld has an opener.
fn is_opened(melds: &[Meld]) -> bool {
    melds.is_empty() || melds.iter().any(Meld::is_opener)
}

/// Whether these melds keep every rule, as they do unless a foul has stood.
pub(super) fn is_sound(melds: &[Meld]) -> bool {
    is_opened(melds) && melds.iter().all(|meld| meld.is_valid() && copies(melds, meld) == 1)
}

/// How many of `melds` have the same cards as `meld` (R5).
pub(super) fn copies(melds: &[Meld], meld: &Meld) -> usize {
    melds.iter().filter(|other| other.cards == meld.cards).count()
}
