//! Melds as many cards as it can, in about a microsecond. It serves play-outs, and decides nothing about a real turn.
//!
//! It is a branch and bound on bit masks. Unlike the solver it counts wild cards without telling them apart, and it
//! ignores M6 and pins.

use crate::cards::{Card, CardSet, bits};
use arrayvec::ArrayVec;

/// A meld: its natural cards, and how many wild cards it needs.
#[derive(Clone, Copy, Debug)]
pub(super) struct Group {
    pub cards: u64,
    pub gaps: u32,
    pub opens: bool,
}

/// A player who has more melds than this is played as if they could meld no more.
pub(super) const MOST_GROUPS: usize = 14;

pub(super) type Groups = ArrayVec<Group, MOST_GROUPS>;

#[derive(Clone, Debug, Default)]
pub(super) struct Arrangement {
    /// If a card had to be melded, its meld is the first.
    pub groups: Groups,
    /// The natural cards in no meld.
    pub left: CardSet,
}

/// What is to be arranged.
#[derive(Clone, Copy)]
pub(super) struct Puzzle<'p> {
    /// The natural cards, in the hand and on the table.
    pub cards: CardSet,
    /// Those of them in the hand: no others may be left.
    pub hand: CardSet,
    pub wilds: u32,
    /// The suited wild cards, which may stand for themselves in an opener.
    pub suited_wilds: u64,
    pub sets_open: bool,
    pub needs_opener: bool,
    /// A card must be left, or be spared by a meld, for the discard.
    pub needs_discard: bool,
    /// A card that must be melded.
    pub first: Option<Card>,
    /// The melds on the table, if the first card's meld must be a new one (T5).
    pub earlier: &'p [Group],
    /// Unless the first card's meld opens, the opener must be made of these cards (T6).
    pub opener_from: u64,
    /// The most cards that may be left.
    pub most_left: u32,
}

/// The search stops after this many steps, with the best arrangement so far.
const MOST_STEPS: u32 = 400;

impl Puzzle<'_> {
    /// The arrangement that leaves fewest cards, if it leaves few enough.
    pub fn solve(&self) -> Option<Arrangement> {
        let mut search =
            ArrangeSearch { puzzle: self, groups: Groups::new(), best: None, limit: self.most_left + 1, steps: 0 };
        let start =
            Branch { rest: self.cards, left: CardSet::EMPTY, lost: 0, wilds: self.wilds, opened: !self.needs_opener };
        search.go_on(start, self.first);
        search.best
    }

    /// Whether the cards hold an opener.
    pub fn can_open(&self, cards: u64) -> bool {
        bits::in_sequences(cards | self.suited_wilds) != 0 || (self.sets_open && bits::in_sets(cards) != 0)
    }

    /// Approximates R7: a meld is new unless it takes two or more cards of an earlier one and leaves fewer than two.
    fn is_new(&self, new: Group) -> bool {
        let is_heir = |old: &Group| {
            let shared = (new.cards & old.cards).count_ones() + new.gaps.min(old.gaps);
            shared >= 2 && old.cards.count_ones() + old.gaps < shared + 2
        };
        !self.earlier.iter().any(is_heir)
    }
}

#[derive(Clone, Copy)]
struct Branch {
    rest: CardSet,
    left: CardSet,
    /// How many cards `left` has.
    lost: u32,
    wilds: u32,
    opened: bool,
}

struct ArrangeSearch<'s> {
    puzzle: &'s Puzzle<'s>,
    groups: Groups,
    best: Option<Arrangement>,
    /// An arrangement must leave fewer cards than this.
    limit: u32,
    steps: u32,
}

impl ArrangeSearch<'_> {
    /// Deals with the rest of the cards, beginning with a meld of `first` if that is given.
    fn go_on(&mut self, mut node: Branch, first: Option<Card>) {
        self.steps += 1;
        let cards = node.rest.once();
        if self.steps > MOST_STEPS || !(node.opened || self.puzzle.can_open(cards)) {
            return;
        }
        let natural = bits::in_sequences(cards) | bits::in_sets(cards);
        let partnered = if node.wilds == 0 { natural } else { with_partners(cards, cards) };
        if node.wilds < 2 && cards != partnered {
            let hopeless = node.rest.within(!partnered);
            node.rest = node.rest.within(partnered);
            node.left = node.left.plus(hopeless);
            node.lost += hopeless.len();
        }
        let cards = node.rest.once();
        let needy = cards & !natural;
        if node.lost + beyond_help(needy, partnered, node.wilds) >= self.limit || !self.puzzle.hand.holds(node.left) {
            return;
        }
        if let Some(card) = first {
            if cards & card.bit() != 0 {
                self.meld(card, node);
            }
            return;
        }
        // The card with fewest ways to be melded comes first.
        let hardest = [cards & !partnered, needy, cards].into_iter().find(|cards| *cards != 0);
        let Some(card) = hardest.and_then(|cards| bits::cards(cards).next()) else { return self.keep(node) };
        self.meld(card, node);
        if node.lost + 1 < self.limit {
            let (rest, left) = (node.rest.without(card), node.left.with(card));
            self.go_on(Branch { rest, left, lost: node.lost + 1, ..node }, None);
        }
    }

    fn keep(&mut self, node: Branch) {
        let can_discard =
            || node.lost + node.wilds > 0 || self.groups.iter().any(|group| group.cards.count_ones() + group.gaps > 3);
        if node.opened && (!self.puzzle.needs_discard || can_discard()) {
            self.limit = node.lost;
            self.best = Some(Arrangement { groups: self.groups.clone(), left: node.left });
        }
    }

    /// Goes on with each meld that holds `card`, those with fewest wild cards first.
    fn meld(&mut self, card: Card, node: Branch) {
        let (places, lane) = (bits::with_high_aces(node.rest.once()), u32::from(card.index()) & !15);
        let mates = node.rest.once() & bits::in_every_suit(card.bit() >> lane) & !card.bit();
        for gaps in 0..=node.wilds.min(3) {
            for place in bits::ones(bits::with_high_aces(card.bit()) >> lane) {
                let window = (places >> lane & 0xffff) << 4 >> place & 0x1ff;
                for shape in bits::ones(SHAPES.within[window as usize] & SHAPES.with_gaps[gaps as usize]) {
                    let run = u64::from(SHAPES.cards[shape as usize]) << place >> 4 << lane;
                    let opens =
                        gaps == 0 || (gaps == 1 && is_unbroken(run, bits::with_high_aces(self.puzzle.suited_wilds)));
                    self.lay(Group { cards: bits::with_aces_home(run), gaps, opens }, node);
                }
            }
            let mut others = if gaps < 2 { mates } else { 0 };
            while others != 0 {
                if others.is_power_of_two() == (gaps == 1) {
                    let opens = gaps == 0 && self.puzzle.sets_open;
                    self.lay(Group { cards: others | card.bit(), gaps, opens }, node);
                }
                others = (others - 1) & mates;
            }
        }
    }

    fn lay(&mut self, mut group: Group, node: Branch) {
        if self.groups.is_empty() && self.puzzle.first.is_some() {
            if !self.puzzle.is_new(group) {
                return;
            }
        } else if group.cards & !self.puzzle.opener_from != 0 {
            group.opens &= self.puzzle.can_open(group.cards & self.puzzle.opener_from);
        }
        if node.lost < self.limit && self.groups.try_push(group).is_ok() {
            let rest = node.rest.minus(CardSet::from_mask(group.cards));
            let opened = node.opened || group.opens;
            self.go_on(Branch { rest, wilds: node.wilds - group.gaps, opened, ..node }, None);
            self.groups.pop();
        }
    }
}

/// How many of the `needy` cards, which are in no natural meld, must be left whatever the wild cards do.
fn beyond_help(needy: u64, partnered: u64, wilds: u32) -> u32 {
    if needy == 0 {
        return 0;
    }
    // A wild card saves a pair, and one more for each three such as 4 5 7. A lone card needs two.
    let places = bits::with_high_aces(needy);
    let threes = (places & places >> 1 & places >> 3).count_ones() + (places & places >> 2 & places >> 3).count_ones();
    let (all, paired) = (needy.count_ones(), (needy & partnered).count_ones());
    all.saturating_sub((2 * wilds + threes).min(paired + wilds / 2))
}

/// Whether these places of one suit make a sequence, with no help but from `fillers`.
fn is_unbroken(run: u64, fillers: u64) -> bool {
    let (all, span) = (run | fillers, (2 << run.ilog2()) - (1 << run.trailing_zeros()));
    span & !all == 0 && all & all >> 1 & all >> 2 != 0
}

/// Those of `cards` that one more card would meld with one of `others`.
pub(super) fn with_partners(cards: u64, others: u64) -> u64 {
    cards & (bits::nearby(others) | bits::same_rank(others))
}

/// One copy of each of `cards` that is of this card's rank, or close to it in its suit.
pub fn partners(cards: CardSet, card: Card) -> CardSet {
    CardSet::from_mask(with_partners(cards.once(), card.bit() & bits::ALL))
}

/// The cards that would make a natural meld with two of these.
pub(super) fn completing(cards: u64) -> u64 {
    let places = bits::with_high_aces(cards);
    let ([next, across, last], low) = (bits::other_suits(cards), places & places >> 1);
    bits::with_aces_home(low >> 1 | low << 2 | (places & places >> 2) << 1) | next & (across | last) | across & last
}

/// The sequences of up to five cards that hold a given card: longer ones can be cut in two. Each is written as its
/// natural cards within a window of nine places, with that card in the middle.
struct MeldMasks {
    /// The longest first.
    cards: [u16; 48],
    /// For each content of the window, and for each number of wild cards needed, a bit for each shape.
    within: [u64; 512],
    with_gaps: [u64; 4],
}

static SHAPES: MeldMasks = {
    let mut shapes = MeldMasks { cards: [0; 48], within: [0; 512], with_gaps: [0; 4] };
    let (mut count, mut tried) = (0, 0u32);
    while tried < 5 * 512 {
        let (size, cards) = (5 - tried / 512, tried % 512);
        if cards & 16 != 0 && cards.count_ones() == size && cards >> cards.trailing_zeros() < 32 {
            let span = cards.ilog2() + 1 - cards.trailing_zeros();
            shapes.cards[count] = cards as u16;
            shapes.with_gaps[((if span < 3 { 3 } else { span }) - size) as usize] |= 1 << count;
            let mut window = cards;
            while window < 512 {
                shapes.within[window as usize] |= 1 << count;
                window = (window + 1) | cards;
            }
            count += 1;
        }
        tried += 1;
    }
    shapes
};
