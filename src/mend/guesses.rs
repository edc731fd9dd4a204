//! What a player may have laid that the record does not show. The engine throws out the guesses that cannot be.

use crate::cards::{Card, CardSet, Rank, Suit, Written, bits};
use crate::engine::{Addition, Lay, MAX_MELD, MIN_MELD, Meld, MeldRules, Seat, State, Target, Turn};

/// A guess with more hidden cards than this is too unlikely to be worth trying.
const MOST_HIDDEN: u32 = 4;

/// The cards that a player may play.
#[derive(Clone, Copy)]
pub(super) struct Playable {
    pub known: CardSet,
    /// What their hidden cards may be.
    pub unseen: CardSet,
}

impl Playable {
    pub fn in_hand(state: &State, seat: Seat) -> Playable {
        let hand = state.hand(seat);
        Playable { known: hand.known, unseen: if hand.is_shown() { CardSet::EMPTY } else { state.unseen() } }
    }

    /// For the player to move, once they have drawn or taken as in `turn`.
    pub fn in_turn(state: &State, turn: &Turn) -> Playable {
        let (Playable { known, unseen }, drawn) = (Playable::in_hand(state, state.next()), state.drawn_by(turn));
        let known = known.plus(state.taken_by(turn).iter().copied().chain(drawn).collect());
        Playable { known, unseen: if turn.draw.is_some() && drawn.is_none() { state.unseen() } else { unseen } }
    }

    pub fn all(self) -> CardSet {
        self.known.plus(self.unseen)
    }

    fn has(self, cards: CardSet) -> bool {
        let hidden = cards.minus(self.known);
        hidden.len() <= MOST_HIDDEN && self.unseen.holds(hidden)
    }

    /// The melds of these cards in which at most one wild card stands for another.
    pub fn melds(self, rules: MeldRules) -> Vec<CardSet> {
        let wilds: Vec<Card> = self.all().distinct().filter(|card| rules.is_wild(*card)).collect();
        let mut melds = Vec::new();
        let most_lacking = MOST_HIDDEN.min(self.unseen.len()) + 1;
        for clean in clean_melds().filter(|clean| clean.minus(self.known).len() <= most_lacking) {
            let with_wild =
                clean.distinct().flat_map(|card| wilds.iter().map(move |wild| clean.without(card).with(*wild)));
            melds.extend([clean].into_iter().chain(with_wild).filter(|meld| self.has(*meld)));
        }
        melds.sort_unstable();
        melds.dedup();
        melds
    }

    /// Additions of one card or two to any of `melds`.
    pub fn additions(self, rules: MeldRules, melds: &[Meld]) -> Vec<Addition> {
        let mut additions = Vec::new();
        for (number, meld) in (1..).zip(melds) {
            let fitting = |added: CardSet| {
                let fits = move |cards: &CardSet| rules.meld(meld.cards.plus(*cards)).is_valid();
                self.all().minus(added).distinct().map(move |card| added.with(card)).filter(fits)
            };
            let mut added: Vec<CardSet> = fitting(CardSet::EMPTY).flat_map(|one| fitting(one).chain([one])).collect();
            added.sort_unstable();
            added.dedup();
            additions.extend(added.into_iter().map(|cards| Addition::new(Target::Number(number), cards)));
        }
        additions
    }
}

fn clean_melds() -> impl Iterator<Item = CardSet> {
    let runs =
        Suit::ALL.into_iter().flat_map(|suit| (MIN_MELD..=MAX_MELD).flat_map(move |len| bits::sequences(suit, len)));
    let sets = (1..=13)
        .map(|rank| bits::of_rank(Rank::at(rank)))
        .flat_map(|four| bits::cards(four).map(move |card| four & !card.bit()).chain([four]));
    runs.chain(sets).map(CardSet::from_mask)
}

pub(super) fn written(rules: MeldRules, cards: CardSet) -> Written {
    rules.written(&rules.meld(cards))
}

/// `lay` with one more meld, at each place among its own: the place decides the numbers of the melds.
pub(super) fn with_meld(lay: &Lay, meld: Written) -> impl Iterator<Item = Lay> {
    (0..=lay.melds.len()).rev().map(move |at| {
        let mut lay = lay.clone();
        lay.melds.insert(at, meld.clone());
        lay
    })
}
