//! Where the priced search branches. It goes first to the cards that are hard to place: if they cannot be placed,
//! the many ways to meld the easy ones are then never tried.

use super::prices::{Needs, Offer};
use super::shapes::{Shape, ShapeRole};
use crate::cards::{Card, CardSet, bits};
use std::cmp::Reverse;

/// By card: how often a search has found no shape left for it.
pub(super) struct DeadEnds([u32; 64]);

impl DeadEnds {
    pub fn new() -> DeadEnds {
        DeadEnds([0; 64])
    }

    /// The offers for the need that is hardest to meet, or `None` if nothing is needed.
    /// `naturals` are the cards left that are not wild.
    pub fn ways_on(&mut self, needs: Needs, naturals: CardSet, offers: &[Offer]) -> Option<Vec<Offer>> {
        let hardest = naturals.distinct().min_by_key(self.ease(offers));
        let those = |meets: &dyn Fn(&Shape) -> bool| -> Vec<Offer> {
            offers.iter().filter(|offer| meets(&offer.shape)).copied().collect()
        };
        let for_card = hardest.map(|card| {
            let ways = those(&|shape| shape.named & card.bit() != 0);
            self.0[usize::from(card.index())] += u32::from(ways.is_empty());
            ways
        });
        let for_opener = needs.opener.then(|| those(&|shape| shape.role == ShapeRole::Opener));
        let for_discard = needs.left.keep_a_card.then(|| those(&|shape| shape.role == ShapeRole::Kept));
        let for_last_wilds = (needs.wilds > 0 && hardest.is_none()).then(|| offers.to_vec());
        [for_card, for_opener, for_discard, for_last_wilds].into_iter().flatten().min_by_key(Vec::len)
    }

    /// The offer to branch on: one with a fractional share, and if possible one that has a loss,
    /// since fixing those moves the floor most.
    pub fn most_telling(&self, offers: &[Offer]) -> Option<usize> {
        let ease = self.ease(offers);
        let rank = |offer: &Offer| {
            let hardness = Reverse(bits::cards(offer.shape.named).map(|card| ease(&card)).min());
            (offer.is_used(), offer.is_split(), offer.shape.loss > 0, hardness, offer.share)
        };
        let ranked = offers.iter().map(rank).enumerate();
        ranked.reduce(|best, next| if next.1 >= best.1 { next } else { best }).map(|(at, _)| at)
    }

    /// A card is easy to place if many offers have it, and it has seldom been a dead end.
    fn ease(&self, offers: &[Offer]) -> impl Fn(&Card) -> u32 + use<'_> {
        let mut offered = [0; 64];
        for card in offers.iter().flat_map(|offer| bits::cards(offer.shape.named)) {
            offered[usize::from(card.index())] += 1;
        }
        move |card| {
            let at = usize::from(card.index());
            (1024 * offered[at] as u32).div_ceil(1 + 2 * self.0[at])
        }
    }
}
