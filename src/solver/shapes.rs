//! Lists the melds that a pool can make as shapes, which do not say which wild card fills which gap.

use super::bound::{Objective, WILD_POINTS};
use super::candidates::{openers, subsets};
use super::task::{Remaining, Task};
use crate::cards::{Card, CardSet, Rank, Suit, bits};
use crate::engine::{MAX_MELD, MAX_SET, MIN_MELD, place_points};

/// The place of the high ace.
const TOP: u32 = 14;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum ShapeRole {
    Meld,
    Opener,
    /// One card, left in the hand.
    Kept,
}

/// A meld with gaps for wild cards, or a card kept.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Shape {
    /// A bit for each card that it names. A wild card is named only where no other would do.
    pub named: u64,
    /// How many of its places can be filled by any wild card.
    pub gaps: u32,
    /// All its wild cards, named or not.
    pub wilds: u32,
    pub loss: u32,
    pub role: ShapeRole,
}

impl Shape {
    pub fn named_cards(&self) -> CardSet {
        bits::cards(self.named).collect()
    }
}

/// A bit for each of these cards, the joker's too.
pub(super) fn names(cards: CardSet) -> u64 {
    cards.once() | if cards.jokers() > 0 { Card::JOKER.bit() } else { 0 }
}

/// The shapes that `left` can make. If any table of it meets the task, one made of these does, and loses no more.
pub(super) fn all_shapes(task: &Task, left: Remaining) -> Vec<Shape> {
    let mut shapes = melds_holding(task, left.cards, CardSet::EMPTY);
    shapes.extend(left.cards.minus(left.required).distinct().map(|card| Shape {
        named: card.bit(),
        gaps: 0,
        wilds: task.meld_rules.wilds.has(card).into(),
        loss: task.loss_of_keeping(card),
        role: ShapeRole::Kept,
    }));
    shapes
}

/// Like `all_shapes`, but only the melds that contain `core`.
pub(super) fn melds_holding(task: &Task, pool: CardSet, core: CardSet) -> Vec<Shape> {
    if !pool.holds(core) {
        return Vec::new();
    }
    let wilds = task.meld_rules.wilds;
    let (naturals, core_naturals) = (wilds.naturals(pool), wilds.naturals(core));
    let mut list = ShapeLister {
        task,
        naturals: naturals.once(),
        wilds: pool.len() - naturals.len(),
        doubles: task.doubles(),
        core: core_naturals.once(),
        core_wilds: core.len() - core_naturals.len(),
        shapes: Vec::new(),
    };
    list.sets();
    for suit in Suit::ALL {
        list.sequences(suit);
    }
    list.wild_melds(pool.minus(naturals));
    let with_wild_card = |opener: &CardSet| opener.holds(core) && wilds.naturals(*opener) != *opener;
    list.shapes.extend(openers(task.meld_rules, pool).filter(with_wild_card).map(|cards| opener_shape(task, cards)));
    list.shapes
}

/// In an opener a wild card stands for itself, so all its cards are named.
pub(super) fn opener_shape(task: &Task, cards: CardSet) -> Shape {
    let wilds = cards.len() - task.meld_rules.wilds.naturals(cards).len();
    Shape { named: cards.once(), gaps: 0, wilds, loss: task.loss_of_melding(cards), role: ShapeRole::Opener }
}

struct ShapeLister<'l> {
    task: &'l Task<'l>,
    naturals: u64,
    wilds: u32,
    /// The cards that a table could have twice.
    doubles: u64,
    /// The natural cards that each meld must hold, and how many wild ones.
    core: u64,
    core_wilds: u32,
    shapes: Vec<Shape>,
}

/// Consecutive places of a suit, each filled by its own card or left as a gap.
#[derive(Clone, Copy)]
struct SuitRun {
    /// The bit of its lowest place.
    start: u32,
    len: u32,
    filled: u64,
    gaps: u32,
    /// The points by which the gaps fall short of tens.
    shortfall: u32,
}

/// How much less than its most a wild card scores at this place of a suit.
pub(super) fn shortfall(place: u32) -> u32 {
    WILD_POINTS - place_points(place) as u32
}

impl ShapeLister<'_> {
    fn offer(&mut self, named: u64, gaps: u32, shortfall: u32, opens: bool) {
        if named & self.core == self.core && (self.core_wilds..=self.wilds).contains(&gaps) {
            let loss = if self.task.goal == Objective::MostPoints { shortfall } else { 0 };
            let role = if opens && gaps == 0 { ShapeRole::Opener } else { ShapeRole::Meld };
            self.shapes.push(Shape { named, gaps, wilds: gaps, loss, role });
        }
    }

    fn sets(&mut self) {
        for place in 1..TOP {
            // With one natural card, a sequence has the same cards and scores no less.
            for named in subsets(self.naturals & bits::of_rank(Rank::at(place))).filter(|set| set.count_ones() > 1) {
                let count = named.count_ones();
                let opens = self.task.meld_rules.holds_opener(CardSet::from_mask(named));
                for len in MIN_MELD.max(count)..=MAX_SET {
                    self.offer(named, len - count, (len - count) * shortfall(place), opens);
                }
            }
        }
    }

    fn sequences(&mut self, suit: Suit) {
        let lane = suit as u32 * 16;
        if bits::lane(self.core, suit) << lane == self.core {
            for place in 1..=TOP + 1 - MIN_MELD {
                self.grow(SuitRun { start: lane + place, len: 0, filled: 0, gaps: 0, shortfall: 0 });
            }
        }
    }

    /// Offers `stretch`, and each longer one that begins with it.
    fn grow(&mut self, stretch: SuitRun) {
        let SuitRun { start, len, filled, gaps, .. } = stretch;
        if self.can_be_cut(stretch) {
            return;
        }
        let (next, next_place) = (1 << (start + len), start % 16 + len);
        // If it starts with a gap, the same cards score no less one place higher, unless that gap is the low ace.
        let slides_up = filled >> start & 1 == 0 && start % 16 > 1 && next_place <= TOP;
        if len >= MIN_MELD && filled != 0 && !slides_up {
            self.offer(bits::with_aces_home(filled), gaps, stretch.shortfall, true);
        }
        if len == MAX_MELD || next_place > TOP {
            return;
        }
        if bits::with_high_aces(self.naturals) & next != 0 {
            self.grow(SuitRun { len: len + 1, filled: filled | next, ..stretch });
        }
        if gaps < self.wilds && bits::with_high_aces(self.core) & next == 0 {
            let shortfall = stretch.shortfall + shortfall(next_place);
            self.grow(SuitRun { len: len + 1, gaps: gaps + 1, shortfall, ..stretch });
        }
    }

    /// Whether two shorter melds always do as well as any that begins with `stretch`.
    ///
    /// Only M6 can forbid a cut that leaves a natural card on each side, and only if one side is all doubles.
    /// The other copies of the two outermost natural cards lie in two melds at most, which cannot forbid three cuts.
    fn can_be_cut(&self, stretch: SuitRun) -> bool {
        let mut cuts = 0;
        for len in MIN_MELD..=stretch.len.saturating_sub(MIN_MELD) {
            let below = stretch.filled & bits::run(stretch.start, len);
            let gaps_below = len - below.count_ones();
            let (low, high) = (bits::with_aces_home(below), bits::with_aces_home(stretch.filled & !below));
            let core_stays_whole = (low & self.core == self.core && gaps_below >= self.core_wilds)
                || (low & self.core == 0 && stretch.gaps - gaps_below >= self.core_wilds);
            if low != 0 && high != 0 && core_stays_whole {
                cuts += 1;
                if cuts == 3 || (low & !self.doubles != 0 && high & !self.doubles != 0) {
                    return true;
                }
            }
        }
        false
    }

    /// Melds of wild cards alone. Each names a suited one, for M3.
    fn wild_melds(&mut self, wild_cards: CardSet) {
        for card in bits::cards(wild_cards.once()).filter(|_| self.core == 0) {
            for len in MIN_MELD..=self.wilds.min(MAX_MELD) {
                let cards = (1..len).fold(CardSet::EMPTY.with(card), |cards, _| cards.with(Card::JOKER));
                let loss = self.task.loss_of_melding(cards);
                self.shapes.push(Shape { named: card.bit(), gaps: len - 1, wilds: len, loss, role: ShapeRole::Meld });
            }
        }
    }
}
