//! Laying, adding and rearranging (T4, M7, M8), in a turn or in the showdown.

use super::hand::Holding;
use super::table::{self, Table};
use super::{Addition, Fault, Lay, Meld, Notes, Part, Seat, State, Target};
use crate::cards::{CardSet, MeldList, Pack, Slot};

/// The melds that a lay would leave its player with.
pub(super) struct Layout {
    pub melds: Vec<Meld>,
    pub table: Table,
    /// Cards named for the table whose meld could not be found.
    pub astray: CardSet,
    /// Additions to other players' melds (owner, meld, cards), which a tolerant replay carries out.
    trespasses: Vec<(Seat, usize, CardSet)>,
}

impl Layout {
    /// An empty one, that will use the memory of `spare`.
    #[inline(always)]
    pub fn new(mut spare: Vec<Meld>) -> Layout {
        spare.clear();
        let table = Table { cards: CardSet::EMPTY, sound: true };
        Layout { melds: spare, table, astray: CardSet::EMPTY, trespasses: Vec::new() }
    }
}

impl State {
    /// Works out and judges a lay, in an empty `layout`, spending from `holding`. The state is not changed.
    #[inline(always)]
    pub(super) fn lay_out(&self, seat: Seat, lay: &Lay, layout: &mut Layout, holding: &mut Holding, notes: &mut Notes) {
        if lay.is_table {
            self.rewrite(seat, &lay.melds, layout, holding, notes);
        } else if lay.is_nothing() {
            layout.melds.extend_from_slice(&self.player(seat).melds);
            layout.table.cards = self.player(seat).melded;
        } else {
            self.extend(seat, lay, layout, holding, notes);
        }
    }

    #[inline(always)]
    fn extend(
        &self,
        seat: Seat,
        Lay { melds: laid, additions, .. }: &Lay,
        layout: &mut Layout,
        holding: &mut Holding,
        notes: &mut Notes,
    ) {
        let before = &self.player(seat).melds;
        layout.melds.extend_from_slice(before);
        for (index, slots) in laid.iter().enumerate() {
            slots.iter().for_each(|slot| holding.spend(slot.card, Part::Meld(index), notes));
            self.lay_meld(slots, layout);
        }
        // Where each addition went, to tell afterwards how a faulty meld came about.
        let mut went_to = smallvec::SmallVec::<[Option<u8>; Pack::ROOM]>::new();
        for (index, addition) in additions.iter().enumerate() {
            addition.cards.iter().for_each(|slot| holding.spend(slot.card, Part::Addition(index), notes));
            let target = self.target(seat, index, addition, layout, notes);
            if let Some(target) = target {
                self.meld_rules.add(&mut layout.melds[target], &addition.cards);
            }
            went_to.push(target.map(|target| target as u8));
        }
        let source = |target: usize| {
            let (mut part, mut cards) = match target.checked_sub(before.len()) {
                Some(index) => (Part::Meld(index), laid[index].into()),
                None => (Part::Lay, self.meld_rules.written(&before[target])),
            };
            for index in (0..additions.len()).filter(|index| went_to[*index] == Some(target as u8)) {
                cards.iter_mut().for_each(|slot| slot.pin = None);
                cards.extend_from_slice(&additions[index].cards);
                part = Part::Addition(index);
            }
            (part, cards)
        };
        layout.table = table::check(self.meld_rules, before, &layout.melds, source, Part::Lay, notes);
    }

    /// In its place: copying a meld that was only just written stalls the processor.
    #[inline(always)]
    fn lay_meld(&self, slots: &[Slot], layout: &mut Layout) {
        let place = layout.melds.len();
        layout.melds.push(Meld::EMPTY);
        self.meld_rules.add(&mut layout.melds[place], slots);
    }

    /// The player's own meld that an addition goes to (M7).
    #[inline(always)]
    fn target(
        &self,
        seat: Seat,
        index: usize,
        addition: &Addition,
        layout: &mut Layout,
        notes: &mut Notes,
    ) -> Option<usize> {
        let (mut found, mut count) = (0, 0);
        self.each_candidate(addition, &layout.melds, |at| (found, count) = (at, count + 1));
        if count != 1 {
            self.note_astray(seat, index, addition, layout, notes);
        }
        (count == 1).then_some(found)
    }

    /// Notes why an addition means no one meld of the player's own.
    #[cold]
    fn note_astray(&self, seat: Seat, index: usize, addition: &Addition, layout: &mut Layout, notes: &mut Notes) {
        let candidates = |melds: &[Meld]| {
            let mut places = Vec::new();
            self.each_candidate(addition, melds, |at| places.push(at));
            places
        };
        let (cards, part) = (addition.cards.clone(), Part::Target(index));
        let added: CardSet = cards.iter().map(|slot| slot.card).collect();
        let theirs = |owner: Seat| Some((owner, *candidates(&self.player(owner).melds).first()?));
        let by_cards = !matches!(addition.to, Target::Number(_));
        let own = candidates(&layout.melds);
        if !own.is_empty() {
            let candidates = own.into_iter().map(|at| (at + 1, layout.melds[at])).collect();
            notes.dead_end(part, Fault::AmbiguousAddition { cards, candidates });
        } else if let Some((owner, at)) = self.seats().filter(|owner| by_cards && *owner != seat).find_map(theirs) {
            notes.fault(part, Fault::MeldNotYours { cards, owner, meld: self.player(owner).melds[at] });
            layout.trespasses.push((owner, at, added));
        } else {
            notes.dead_end(part, Fault::NoSuchMeld { cards, to: addition.to.clone(), melds: layout.melds.len() });
        }
        layout.astray = layout.astray.plus(added);
    }

    /// Gives `each` the places among `melds` that an addition could mean.
    #[inline(always)]
    fn each_candidate(&self, addition: &Addition, melds: &[Meld], each: impl FnMut(usize)) {
        let places = 0..melds.len();
        match &addition.to {
            Target::Number(number) => number.checked_sub(1).into_iter().filter(|at| places.contains(at)).for_each(each),
            Target::Holding(cards) => {
                let named: CardSet = cards.iter().copied().collect();
                let exact = melds.iter().any(|meld| meld.cards == named);
                let meant = |cards: CardSet| if exact { cards == named } else { cards.holds(named) };
                places.filter(|at| meant(melds[*at].cards)).for_each(each);
            }
            Target::WhereItFits => places
                .filter(|at| self.meld_rules.extended(melds[*at].cards, &addition.cards).is_valid())
                .for_each(each),
        }
    }

    #[inline(never)]
    fn rewrite(&self, seat: Seat, written: &MeldList, layout: &mut Layout, holding: &mut Holding, notes: &mut Notes) {
        let player = self.player(seat);
        let mut lifted = player.melded();
        let mut played = false;
        for (index, slots) in written.iter().enumerate() {
            for slot in slots.iter().filter(|slot| !lifted.remove(slot.card)) {
                holding.spend(slot.card, Part::Meld(index), notes);
                played = true;
            }
            self.lay_meld(slots, layout);
        }
        let copies = |melds: &[Meld], cards| melds.iter().filter(|meld| meld.cards == cards).count();
        let rearranged =
            || player.melds.iter().any(|old| copies(&player.melds, old.cards) != copies(&layout.melds, old.cards));
        if !lifted.is_empty() {
            notes.fault(Part::Lay, Fault::MeldedCardRemoved(lifted));
            holding.take_back(lifted);
        } else if !played && self.phase != super::Phase::StockOut && rearranged() {
            notes.fault(Part::Lay, Fault::RearrangeWithoutPlay);
        }
        let source = |index: usize| (Part::Meld(index), written[index].into());
        layout.table = table::check(self.meld_rules, &player.melds, &layout.melds, source, Part::Lay, notes);
    }

    /// Makes a layout the player's melds.
    #[inline(always)]
    pub(super) fn put_down(&mut self, seat: Seat, mut layout: Layout) {
        if !layout.table.sound {
            layout.melds.retain(|meld| !meld.cards.is_empty());
        }
        let player = &mut self.players[seat.index()];
        (self.spare_melds, player.melded) = (std::mem::replace(&mut player.melds, layout.melds), layout.table.cards);
        for (owner, at, cards) in layout.trespasses {
            let owner = &mut self.players[owner.index()];
            owner.melds[at] = self.meld_rules.meld(owner.melds[at].cards.plus(cards));
            owner.melded = owner.melded.plus(cards);
        }
    }

    /// The melds that `turn` would leave the player to move with, legal or not.
    pub fn melds_after(&self, lay: &Lay) -> Vec<Meld> {
        let mut holding = Holding::new(self.player(self.next).hand, self.seen, self.rules.pack);
        let mut layout = Layout::new(Vec::new());
        self.lay_out(self.next, lay, &mut layout, &mut holding, &mut Notes::default());
        layout.melds
    }
}
