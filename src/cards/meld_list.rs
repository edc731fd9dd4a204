//! Several melds as written.

use super::Slot;
use smallvec::SmallVec;

/// Melds as written, not yet judged. They lie end to end, so that those of a usual turn need no allocation.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct MeldList {
    slots: SmallVec<[Slot; 16]>,
    /// Where in `slots` each meld ends.
    ends: SmallVec<[u32; 4]>,
}

impl MeldList {
    pub fn len(&self) -> usize {
        self.ends.len()
    }

    pub fn is_empty(&self) -> bool {
        self.ends.is_empty()
    }

    /// Adds a meld, in place of one that was begun.
    pub fn push(&mut self, meld: &[Slot]) {
        self.slots.truncate(self.ends.last().map_or(0, |end| *end as usize));
        self.slots.extend_from_slice(meld);
        self.end_meld();
    }

    /// Begins a meld or goes on with it. It is in the list only once it is ended.
    #[inline(always)]
    pub fn push_slot(&mut self, slot: Slot) {
        self.slots.push(slot);
    }

    #[inline(always)]
    pub fn end_meld(&mut self) {
        self.ends.push(self.slots.len() as u32);
    }

    /// Makes one meld of them all.
    pub fn join(&mut self) {
        self.ends.drain(..self.len().saturating_sub(1));
    }

    #[inline(always)]
    pub fn iter(&self) -> impl Iterator<Item = &[Slot]> {
        let (slots, mut start) = (&self.slots[..], 0);
        self.ends.iter().map(move |&end| &slots[std::mem::replace(&mut start, end as usize)..end as usize])
    }

    /// The cards of all the melds.
    pub fn slots(&self) -> &[Slot] {
        &self.slots
    }
}

impl std::ops::Index<usize> for MeldList {
    type Output = [Slot];

    fn index(&self, index: usize) -> &[Slot] {
        let start = index.checked_sub(1).map_or(0, |before| self.ends[before]);
        &self.slots[start as usize..self.ends[index] as usize]
    }
}

impl<M: AsRef<[Slot]>> FromIterator<M> for MeldList {
    fn from_iter<I: IntoIterator<Item = M>>(melds: I) -> MeldList {
        let mut list = MeldList::default();
        melds.into_iter().for_each(|meld| list.push(meld.as_ref()));
        list
    }
}
