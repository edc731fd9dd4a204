//! Laying, adding and rearranging (T4, M7, M8), in a turn or in the showdown.

use super::entry::Effect;
use super::hand::Holding;
use super::{Addition, Doubt, Fault, Lay, Meld, Notes, Part, Phase, Seat, Seats, State, Target, table};
use crate::cards::{CardSet, Slot, Written};
use std::borrow::Cow;

/// The melds that a lay would leave its player with.
#[derive(Default)]
pub(super) struct Layout {
    pub melds: Vec<Meld>,
    /// A meld is invalid, or there is no opener.
    pub faulty: bool,
    /// Cards named for the table whose meld could not be found.
    pub astray: CardSet,
    /// Additions to other players' melds, which are carried out if the foul stands.
    trespasses: Vec<Trespass>,
}

struct Trespass {
    owner: Seat,
    meld: usize,
    cards: CardSet,
}

impl State {
    /// Works out and judges a lay, spending from `holding`. It is `None` if the melds are left alone.
    pub(super) fn lay_out(&self, seat: Seat, lay: &Lay, holding: &mut Holding, notes: &mut Notes) -> Option<Layout> {
        if lay.is_nothing() {
            return None;
        }
        let player = self.player(seat);
        // To rearrange is to lift all one's melds and lay them again. A swap lifts one wild card.
        let mut kept = Cow::Borrowed(if lay.is_table { &[][..] } else { &player.melds[..] });
        let mut lifted = if lay.is_table { player.melded() } else { CardSet::EMPTY };
        for (index, swap) in lay.swaps.iter().enumerate() {
            match self.place_swap(seat, swap, &kept) {
                Ok((meld, wild)) => {
                    kept.to_mut()[meld] = self.swapped(&kept[meld], wild, swap.card);
                    lifted.insert(wild);
                }
                Err(fault) => {
                    // Which wild card it would have freed is unknown, so playing any is no new fault.
                    holding.excused = holding.excused.plus(
                        self.rules.pack().cards().minus(self.meld_rules.wilds.naturals(self.rules.pack().cards())),
                    );
                    notes.dead_end(Part::Swap(index), fault);
                }
            }
        }
        let mut played_a_card = false;
        let mut put_on_table = |slots: &[Slot], part: Part, notes: &mut Notes| {
            for slot in slots.iter().filter(|slot| !lifted.remove(slot.card)) {
                holding.spend(slot.card, part, notes);
                played_a_card = true;
            }
        };

        let mut layout = Layout { melds: Vec::with_capacity(kept.len() + lay.melds.len()), ..Layout::default() };
        layout.melds.extend_from_slice(&kept);
        for (index, swap) in lay.swaps.iter().enumerate() {
            put_on_table(&[swap.card.into()], Part::Swap(index), notes);
        }
        for (index, slots) in lay.melds.iter().enumerate() {
            put_on_table(slots, Part::Meld(index), notes);
            layout.melds.push(self.meld_rules.extended(CardSet::EMPTY, slots));
        }
        let mut added_to = Vec::new();
        for (index, addition) in lay.additions.iter().enumerate() {
            put_on_table(&addition.cards, Part::Addition(index), notes);
            added_to.push(self.add(seat, addition, Part::Target(index), &mut layout, notes));
        }

        if !lifted.is_empty() {
            notes.fault(Part::Lay, Fault::MeldedCardRemoved(lifted));
            holding.take_back(lifted);
        } else if !played_a_card && self.phase != Phase::StockOut && is_rearranged(&player.melds, &layout.melds) {
            notes.fault(Part::Lay, Fault::RearrangeWithoutPlay);
        }
        if !holding.revealed.is_empty()
            && let Some((card, wild)) = self.swap_in_disguise(seat, lay)
            && holding.revealed.contains(wild)
        {
            notes.aside = Some((Part::Lay, Doubt::SecondWild { card, wild }));
        }
        let as_written = |meld| self.as_written(&kept, lay, &added_to, meld);
        let before = table::EarlierMelds { melds: &player.melds, is_past_a_fault: self.has_unruled_fault };
        layout.faulty = !table::check(self.meld_rules, before, &layout.melds, as_written, Part::Lay, notes);
        Some(layout)
    }

    /// M7. Adds to the one meld of the player's own that is meant, and gives its place.
    fn add(
        &self,
        seat: Seat,
        addition: &Addition,
        part: Part,
        layout: &mut Layout,
        notes: &mut Notes,
    ) -> Option<usize> {
        let own = self.candidates(addition, &layout.melds);
        if let [meld] = own[..] {
            layout.melds[meld] = self.meld_rules.extended(layout.melds[meld].cards, &addition.cards);
            return Some(meld);
        }
        let (cards, added) = (addition.cards.clone(), addition.cards.iter().map(|slot| slot.card).collect());
        let theirs = |owner: Seat| Some((owner, *self.candidates(addition, &self.player(owner).melds).first()?));
        let by_cards = !matches!(addition.to, Target::Number(_));
        if !own.is_empty() {
            let candidates = own.into_iter().map(|meld| (meld + 1, layout.melds[meld])).collect();
            notes.dead_end(part, Fault::AmbiguousAddition { cards, candidates });
        } else if by_cards && let Some((owner, meld)) = self.seats().filter(|owner| *owner != seat).find_map(theirs) {
            notes.fault(part, Fault::MeldNotYours { cards, owner, meld: self.player(owner).melds[meld] });
            layout.trespasses.push(Trespass { owner, meld, cards: added });
        } else {
            notes.dead_end(part, Fault::NoSuchMeld { cards, to: addition.to.clone(), melds: layout.melds.len() });
        }
        layout.astray = layout.astray.plus(added);
        None
    }

    /// The places among `melds` that an addition could mean.
    pub(crate) fn candidates(&self, addition: &Addition, melds: &[Meld]) -> Vec<usize> {
        let fits = |at: &usize| self.meld_rules.extended(melds[*at].cards, &addition.cards).is_valid();
        self.melds_named(&addition.to, melds).unwrap_or_else(|| (0..melds.len()).filter(fits).collect())
    }

    /// The places among `melds` that a target names, if it names any by a number or by cards.
    pub(super) fn melds_named(&self, target: &Target, melds: &[Meld]) -> Option<Vec<usize>> {
        match target {
            Target::WhereItFits => None,
            Target::Number(number) => Some(number.checked_sub(1).filter(|at| *at < melds.len()).into_iter().collect()),
            Target::Holding(cards) => {
                let named: CardSet = cards.iter().copied().collect();
                let exact = melds.iter().any(|meld| meld.cards == named);
                let is_meant = |cards: CardSet| if exact { cards == named } else { cards.holds(named) };
                Some((0..melds.len()).filter(|at| is_meant(melds[*at].cards)).collect())
            }
        }
    }

    /// How a meld of the layout came about, for a fault to quote: its cards as written, and the last part to touch it.
    fn as_written(&self, kept: &[Meld], lay: &Lay, added_to: &[Option<usize>], meld: usize) -> (Part, Written) {
        let (mut part, mut cards) = match meld.checked_sub(kept.len()) {
            Some(index) => (Part::Meld(index), lay.melds[index].clone()),
            None => (Part::Lay, self.meld_rules.written(&kept[meld])),
        };
        for index in (0..added_to.len()).filter(|index| added_to[*index] == Some(meld)) {
            cards.iter_mut().for_each(|slot| slot.pin = None);
            cards.extend_from_slice(&lay.additions[index].cards);
            part = Part::Addition(index);
        }
        (part, cards)
    }

    /// Gives a player the hand and the melds that a turn or a showdown entry leaves them with.
    pub(super) fn put_down(&mut self, effect: &mut Effect) {
        let (seat, holding) = (effect.seat, &effect.holding);
        self.players[seat.index()].hand = holding.hand;
        self.seen = holding.seen;
        self.memory.gains(seat, holding.taken_back.iter(), Seats::EVERYONE);
        self.memory.plays(seat, holding.played_openly());
        let Some(Layout { mut melds, trespasses, .. }) = effect.layout.take() else { return };
        melds.retain(|meld| !meld.cards.is_empty());
        self.players[seat.index()].melds = melds;
        for Trespass { owner, meld, cards } in trespasses {
            let meld = &mut self.players[owner.index()].melds[meld];
            *meld = self.meld_rules.meld(meld.cards.plus(cards));
        }
    }

    /// The melds that `lay` would leave the player to move with, legal or not.
    pub(crate) fn melds_after(&self, lay: &Lay) -> Vec<Meld> {
        self.melds_after_for(self.next, lay)
    }

    /// Like `melds_after`, for any player.
    pub(crate) fn melds_after_for(&self, seat: Seat, lay: &Lay) -> Vec<Meld> {
        let layout = self.lay_out(seat, lay, &mut self.holding(seat), &mut Notes::default());
        layout.map_or_else(|| self.player(seat).melds.clone(), |layout| layout.melds)
    }
}

/// M8: changing only pins, or the order of melds, is not rearranging.
fn is_rearranged(before: &[Meld], after: &[Meld]) -> bool {
    before.iter().any(|old| table::copies(before, old) != table::copies(after, old))
}
