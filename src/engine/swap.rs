//! Swapping a card for a wild card in one's own meld: a rearrangement (M8) that names only what changes.

use super::{Fault, Lay, Meld, Seat, State, Swap, Target};
use crate::cards::Card;

impl State {
    /// The place among `melds` of the one meld that a swap means, and the wild card that it frees.
    pub(crate) fn place_swap(&self, seat: Seat, swap: &Swap, melds: &[Meld]) -> Result<(usize, Card), Fault> {
        let own = self.swap_choices(swap, melds);
        let theirs = |owner: Seat| Some((owner, self.swap_choices(swap, self.melds(owner)).first()?.0));
        let by_cards = !matches!(swap.within, Target::Number(_));
        if let [choice] = own[..] {
            Ok(choice)
        } else if !own.is_empty() {
            Err(Fault::AmbiguousSwap {
                card: swap.card,
                choices: own.into_iter().map(|(at, wild)| (at + 1, wild)).collect(),
            })
        } else if by_cards && let Some((owner, at)) = self.seats().filter(|owner| *owner != seat).find_map(theirs) {
            Err(Fault::MeldNotYours { cards: vec![swap.card.into()], owner, meld: self.melds(owner)[at] })
        } else {
            Err(Fault::NothingToSwap(swap.clone()))
        }
    }

    /// Each meld and wild card that a swap could mean. A wild card that is pinned to the card comes before any other.
    fn swap_choices(&self, swap: &Swap, melds: &[Meld]) -> Vec<(usize, Card)> {
        let named = self.melds_named(&swap.within, melds).unwrap_or_else(|| (0..melds.len()).collect());
        let is_meant = |card: &Card| {
            self.meld_rules.is_wild(*card) && *card != swap.card && swap.wild.is_none_or(|wild| wild == *card)
        };
        let mut choices: Vec<(usize, Card)> = named
            .into_iter()
            .flat_map(|at| melds[at].cards.distinct().filter(is_meant).map(move |wild| (at, wild)))
            .collect();
        let fits = |&(at, wild): &(usize, Card)| self.swapped(&melds[at], wild, swap.card).is_valid();
        // If the named meld has just one candidate, keep it even if the card does not fit: the meld check reports that.
        if swap.within == Target::WhereItFits || choices.len() > 1 {
            choices.retain(fits);
        }
        let is_pinned = |&(at, wild): &(usize, Card)| {
            melds[at].slots().iter().any(|slot| (slot.card, slot.pin) == (wild, Some(swap.card)))
        };
        let stands_in = |&(at, _): &(usize, Card)| melds[at].clean_kind().is_none();
        for is_likelier in [&is_pinned as &dyn Fn(&(usize, Card)) -> bool, &stands_in] {
            if choices.iter().any(is_likelier) {
                choices.retain(is_likelier);
            }
        }
        choices
    }

    pub(super) fn swapped(&self, meld: &Meld, wild: Card, card: Card) -> Meld {
        self.meld_rules.extended(meld.cards.without(wild), &[card.into()])
    }

    /// Detects an addition that may have been meant as a swap. Gives the card added, and the wild card it would free.
    pub(crate) fn swap_in_disguise(&self, seat: Seat, lay: &Lay) -> Option<(Card, Card)> {
        let played = || lay.melds.iter().chain(lay.additions.iter().map(|addition| &addition.cards)).flatten();
        if !lay.swaps.is_empty() || lay.additions.is_empty() {
            return None;
        }
        played().filter(|slot| self.meld_rules.is_wild(slot.card)).find_map(|wild| {
            let mut added = lay
                .additions
                .iter()
                .flat_map(|addition| addition.cards.iter().map(move |slot| (slot.card, &addition.to)));
            added.find_map(|(card, within)| {
                let swap = Swap { card, wild: Some(wild.card), within: within.clone() };
                let frees = |&(at, wild): &(usize, Card)| self.swapped(&self.melds(seat)[at], wild, card).is_valid();
                (!self.meld_rules.is_wild(card) && self.swap_choices(&swap, self.melds(seat)).iter().any(frees))
                    .then_some((card, wild.card))
            })
        })
    }
}
