//! One player in a play-out, and the rules of thumb that they play by.
//!
//! They keep their cards arranged, and lay only what a take obliges them to: a meld in the hand counts as much towards
//! going out, and can still be broken up. The weights were tuned by playing the policy against itself.

use super::arrange::{Arrangement, Group, Groups, MOST_GROUPS, Puzzle, completing, with_partners};
use crate::cards::{Card, CardSet, bits};
use crate::engine::{Meld, Seat, State, Turn, Wilds, card_points};
use crate::rules::{GoingOut, Opener};

/// What a card counts for that is left unmelded. Takes and draws are compared in these units.
const UNMELDED: i32 = 100;
/// A take must do better than a draw, which keeps the hand free and may bring a wild card.
const DRAW_GAINS: i32 = 150;
const NO_OPENER: i32 = 280;
/// Each card taken is one that the others cannot have.
const CARD_TAKEN: i32 = 11;
/// Deeper takes are seldom good, and slow to judge.
const DEEPEST_TAKE: usize = 10;

// What makes an unmelded card worth keeping.
const PAIRS_WITH_UNMELDED: i32 = 22;
const PAIRS_BESIDE_WILD: i32 = 20;
const HELD_TWICE: i32 = -20;
const COMPLETES_FOR_NEXT: i32 = 10;
const PAIRS_FOR_NEXT: i32 = 12;
// Worth added for each live card that would help an unmelded card in this way.
const TO_SEQUENCE: i32 = 14;
const TO_SET: i32 = 7;
const TO_OPENER: i32 = 12;
const TO_PAIR: i32 = 3;

/// What a player sees beyond their own cards.
#[derive(Clone, Copy)]
pub(super) struct Surroundings {
    /// The cards that may still come their way.
    pub live: u64,
    /// The cards known to be in the next player's hand. `next_reaches` adds their melds and the line.
    pub next_holds: u64,
    pub next_reaches: u64,
}

#[derive(Clone)]
pub(super) struct Holder {
    /// The natural cards, in the hand and on the table.
    pub cards: CardSet,
    /// Those of them in the hand.
    pub hand: CardSet,
    wilds: u32,
    suited_wilds: u64,
    pub table: Groups,
    /// The cards that everybody saw them take.
    pub taken: u64,
    /// In the best arrangement, the cards in no meld. `leaning` has those in melds that need a wild card.
    pub left: CardSet,
    leaning: u64,
    pub has_opener: bool,
    /// False after a foul that left them with melds and no opener.
    needs_opener: bool,
    sets_open: bool,
    must_discard: bool,
    wild: Wilds,
}

impl Holder {
    /// The player in this seat, with the cards that `state` knows. Cards on the table that make no meld are out of play.
    pub fn seated(state: &State, seat: Seat) -> Holder {
        let wild = state.meld_rules().wilds;
        let melds = || state.melds(seat).iter().filter(|meld| meld.is_valid());
        let group = |meld: &Meld| {
            let naturals = wild.naturals(meld.cards);
            Group { cards: naturals.once(), gaps: meld.cards.len() - naturals.len(), opens: meld.is_opener() }
        };
        let known = state.hand(seat).known;
        let owned = known.plus(melds().map(Meld::cards).sum());
        let mut holder = Holder {
            cards: wild.naturals(owned),
            hand: wild.naturals(known),
            wilds: owned.len() - wild.naturals(owned).len(),
            suited_wilds: owned.common(wild.suited()).once(),
            table: melds().map(group).take(MOST_GROUPS).collect(),
            taken: 0,
            left: CardSet::EMPTY,
            leaning: 0,
            has_opener: false,
            needs_opener: state.melds(seat).is_empty() || melds().any(Meld::is_opener),
            sets_open: state.rules().opener == Opener::CleanMeld,
            must_discard: state.rules().going_out == GoingOut::Discard,
            wild,
        };
        holder.rearrange(false);
        holder
    }

    fn puzzle(&self) -> Puzzle<'static> {
        Puzzle {
            cards: self.cards,
            hand: self.hand,
            wilds: self.wilds,
            suited_wilds: self.suited_wilds,
            sets_open: self.sets_open,
            needs_opener: self.has_opener && self.needs_opener,
            needs_discard: self.must_discard,
            first: None,
            earlier: &[],
            opener_from: bits::ALL,
            most_left: self.hand.len(),
        }
    }

    fn adopt(&mut self, arrangement: &Arrangement) {
        self.left = arrangement.left;
        self.leaning = arrangement.groups.iter().filter(|group| group.gaps > 0).fold(0, |all, group| all | group.cards);
    }

    /// Arranges the cards afresh, and gives their melds.
    pub fn rearrange(&mut self, picked_up: bool) -> Groups {
        self.has_opener = !self.needs_opener || self.puzzle().can_open(self.cards.once());
        let best = Puzzle { needs_discard: picked_up && self.must_discard, ..self.puzzle() }.solve();
        self.has_opener &= best.is_some() || !self.table.is_empty();
        let best = best.unwrap_or(Arrangement { groups: self.table.clone(), left: self.hand });
        self.adopt(&best);
        best.groups
    }

    /// Whether they go out, once they have picked up.
    pub fn is_out(&self) -> bool {
        if self.has_opener { self.left.len() <= 1 } else { self.hand.len() + self.wilds <= 1 }
    }

    fn add(&mut self, card: Card) {
        if self.wild.has(card) {
            self.wilds += 1;
            self.suited_wilds |= card.bit() & bits::ALL;
        } else {
            self.cards.insert(card);
            self.hand.insert(card);
        }
    }

    pub fn draw(&mut self, card: Card) {
        self.add(card);
        if self.wild.has(card) || (!self.has_opener && self.puzzle().can_open(self.cards.once())) {
            self.rearrange(true);
            return;
        }
        // Only an arrangement that melds the new card can be better than the last.
        let puzzle = Puzzle { first: Some(card), most_left: self.left.len(), ..self.puzzle() };
        match puzzle.solve() {
            Some(better) => self.adopt(&better),
            None => self.left.insert(card),
        }
    }

    /// The best arrangement after taking `taken`, the deepest first, if it leaves no more than `most_left`.
    pub fn after_taking(&self, taken: &[Card], most_left: u32) -> Option<Arrangement> {
        let mut puzzle = Puzzle { needs_opener: self.needs_opener, earlier: &self.table, most_left, ..self.puzzle() };
        for card in taken {
            if self.wild.has(*card) {
                puzzle.wilds += 1;
                puzzle.suited_wilds |= card.bit() & bits::ALL;
            } else {
                puzzle.cards.insert(*card);
                puzzle.hand.insert(*card);
            }
        }
        // A wild card nearly always finds a new meld.
        puzzle.first = taken.first().copied().filter(|deepest| !self.wild.has(*deepest));
        if self.table.is_empty() {
            puzzle.opener_from = self.hand.once();
        }
        puzzle.solve()
    }

    /// The take that is better than a draw, if there is one: its depth, and the arrangement that it leads to.
    pub fn best_take(&self, line: &[Card]) -> Option<(usize, Arrangement)> {
        let (mut bar, mut best) = (self.burden() - DRAW_GAINS, None);
        for depth in 1..=line.len().min(DEEPEST_TAKE) {
            let bonus = CARD_TAKEN * depth as i32;
            // One of the cards left is the discard.
            let most_left = (bar + bonus - 1).max(0) / UNMELDED + 1;
            let Some(after) = self.after_taking(&line[line.len() - depth..], most_left as u32) else { continue };
            let left = after.left.len() as i32;
            (bar, best) = (UNMELDED * (left - 1) - bonus, Some((depth, after)));
            if left <= 1 {
                break;
            }
        }
        best
    }

    /// How far they are from going out.
    fn burden(&self) -> i32 {
        UNMELDED * self.left.len() as i32 + if self.has_opener { 0 } else { NO_OPENER }
    }

    /// The melds of `after` that a take obliges them to have on the table.
    pub fn to_be_laid(&self, after: &Arrangement) -> Groups {
        let melded = self.cards.minus(self.hand).once();
        let is_laid = |at: usize| at == 0 || after.groups[at].cards & melded != 0;
        let opener = (0..after.groups.len()).filter(|at| after.groups[*at].opens).min_by_key(|at| !is_laid(*at));
        (0..after.groups.len()).filter(|at| is_laid(*at) || Some(*at) == opener).map(|at| after.groups[at]).collect()
    }

    pub fn take(&mut self, taken: &[Card], after: &Arrangement) {
        self.table = self.to_be_laid(after);
        for card in taken {
            self.add(*card);
            self.taken |= card.bit();
        }
        self.hand = self.table.iter().fold(self.cards, |hand, group| hand.minus(CardSet::from_mask(group.cards)));
        self.has_opener = true;
        self.adopt(after);
    }

    /// Gives up the card that is worth least.
    pub fn shed(&mut self, around: &Surroundings) -> Card {
        let spare = if self.left.is_empty() { self.hand } else { self.left };
        let card = bits::cards(spare.once()).min_by_key(self.worth(around)).unwrap_or(Card::JOKER);
        self.give_up(card);
        card
    }

    pub fn give_up(&mut self, card: Card) {
        if self.wild.has(card) {
            self.wilds = self.wilds.saturating_sub(1);
            self.suited_wilds &= !card.bit();
        }
        self.cards.remove(card);
        self.hand.remove(card);
        if !self.left.remove(card) {
            self.rearrange(false);
        }
    }

    /// The policy's penalty for a turn that takes `depth` cards and leaves the player as `self`. Lower is better.
    pub fn demerit(&self, turn: &Turn, depth: usize, around: &Surroundings) -> i32 {
        let parting = |card: Card| if self.wild.has(card) { 2 * UNMELDED } else { self.worth(around)(&card) };
        let gain = if turn.discard.is_none() { DRAW_GAINS } else { CARD_TAKEN * depth as i32 };
        self.burden() - gain + turn.discard.or(turn.bury).map_or(0, parting)
    }

    /// How much a card is worth keeping: for the melds that it may join, and for what it would give the next player.
    fn worth(&self, around: &Surroundings) -> impl Fn(&Card) -> i32 {
        let (loose, live) = (self.left.once(), around.live);
        let for_opener = if self.has_opener { 0 } else { self.cards.once() };
        let marks = [
            (with_partners(bits::ALL, loose), PAIRS_WITH_UNMELDED),
            (with_partners(bits::ALL, self.leaning), PAIRS_BESIDE_WILD),
            (self.left.twice(), HELD_TWICE),
            (completing(around.next_reaches), COMPLETES_FOR_NEXT),
            (with_partners(bits::ALL, around.next_holds), PAIRS_FOR_NEXT),
        ];
        move |card| {
            let card = card.bit();
            let (near, mates) = (bits::nearby(card), bits::same_rank(card));
            let count = |cards: u64| (cards & live).count_ones() as i32;
            let to_sequence =
                |partners: u64| if partners & near == 0 { 0 } else { count(completing(partners & near | card) & near) };
            marks.iter().map(|(cards, weight)| if cards & card == 0 { 0 } else { *weight }).sum::<i32>()
                + TO_SEQUENCE * to_sequence(loose)
                + TO_OPENER * to_sequence(for_opener)
                + TO_SET * if mates & loose == 0 { 0 } else { count(mates) }
                + TO_PAIR * count(near)
        }
    }

    /// About what they would score at a stock-out. A wild card stands for 8 points or so.
    pub fn points(&self) -> i32 {
        let points = |cards: CardSet| cards.iter().map(card_points).sum::<i32>();
        if self.has_opener {
            points(self.cards) - 2 * points(self.left) + 8 * self.wilds as i32
        } else {
            -points(self.cards)
        }
    }
}
