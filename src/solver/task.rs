//! What a search is asked for, and how much of that is left.

use super::bound::{Objective, Pool, WILD_POINTS};
use crate::cards::{Card, CardSet};
use crate::engine::{Meld, MeldRules, card_points, hand_points};
use crate::rules::Rules;

/// What a take obliges its player to do.
#[derive(Clone, Copy, Debug)]
pub(super) enum Duty {
    None,
    /// T5, for a player who has melds.
    InNewMeld(Card),
    /// T6(a).
    InOpener(Card),
    /// T6(b): an opener from this hand, beside the meld that holds this card if there is one.
    OpenerFrom(CardSet, Option<Card>),
}

#[derive(Clone, Copy)]
pub(super) struct Task<'t> {
    pub rules: &'t Rules,
    pub meld_rules: MeldRules,
    /// The player's melds before the turn.
    pub earlier: &'t [Meld],
    /// Leave those melds as they are.
    pub frozen: bool,
    /// The cards that may join them, and those of these that must.
    pub hand: CardSet,
    pub required: CardSet,
    /// Cards that must stay together, each in a meld of its own.
    pub seeds: &'t [CardSet],
    pub duty: Duty,
    pub goal: Objective,
    pub most_loss: u32,
    pub keep_a_card: bool,
    pub needs_opener: bool,
    pub distinct: bool,
}

/// The cards not yet dealt with.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Remaining {
    pub cards: CardSet,
    pub required: CardSet,
    /// A card has still to be left in hand.
    pub keep_a_card: bool,
}

impl Remaining {
    pub fn after(self, meld: CardSet) -> Remaining {
        Remaining { cards: self.cards.minus(meld), required: self.required.minus(meld), ..self }
    }

    pub fn keeping(self, kept: CardSet) -> Remaining {
        Remaining { cards: self.cards.minus(kept), keep_a_card: false, ..self }
    }
}

impl Task<'_> {
    pub fn left(&self) -> Remaining {
        let melded = if self.frozen { CardSet::EMPTY } else { self.earlier.iter().map(|meld| meld.cards).sum() };
        Remaining { cards: self.hand.plus(melded), required: self.required.plus(melded), keep_a_card: self.keep_a_card }
    }

    pub fn pool(&self, left: Remaining) -> Pool {
        let cards = self.meld_rules.wilds.naturals(left.cards);
        Pool { cards, required: self.meld_rules.wilds.naturals(left.required), wilds: left.cards.minus(cards).len() }
    }

    pub fn wild_cards(&self, cards: CardSet) -> CardSet {
        cards.minus(self.meld_rules.wilds.naturals(cards))
    }

    /// The cards that M6 could find in two identical melds.
    pub fn doubles(&self) -> u64 {
        let owned = self.hand.plus(self.earlier.iter().map(|meld| meld.cards).sum());
        if self.distinct { owned.twice() } else { 0 }
    }

    pub fn loss_of_keeping(&self, card: Card) -> u32 {
        if self.goal == Objective::MostPoints && self.meld_rules.wilds.has(card) {
            WILD_POINTS + hand_points(self.rules, CardSet::EMPTY.with(card)) as u32
        } else {
            self.goal.leaving(card)
        }
    }

    /// The points by which the meld `cards` falls short of its best, with each wild card as a ten. It must be valid.
    pub fn loss_of_melding(&self, cards: CardSet) -> u32 {
        if self.goal != Objective::MostPoints {
            return 0;
        }
        let rules = self.meld_rules;
        let at_best = |card| if rules.wilds.has(card) { WILD_POINTS } else { card_points(card) as u32 };
        cards.iter().map(at_best).sum::<u32>() - rules.points(&rules.meld(cards)) as u32
    }
}
