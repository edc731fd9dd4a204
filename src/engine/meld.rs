//! One meld: whether it is one (M1 to M4), whether it opens (M5), and its best reading (E3).

use super::{Flaw, Lay, place_points};
use crate::cards::{Card, CardSet, Rank, Slot, Suit, Written, bits};
use crate::rules::{Opener, Rules, Wild};

pub const MIN_MELD: u32 = 3;
pub const MAX_MELD: u32 = 13;
pub const MAX_SET: u32 = 4;

/// The cards that are wild in one game (D5).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Wilds {
    suited: u64,
}

impl Wilds {
    pub fn new(rule: Wild, under: Option<Card>) -> Wilds {
        let Some((rank, suit)) = under.and_then(|card| card.rank().zip(card.suit())) else {
            return Wilds { suited: 0 };
        };
        let is_wild = |other: &Suit| match rule {
            Wild::Printed => false,
            Wild::OppositeColour => other.is_red() != suit.is_red(),
            Wild::SameRank => true,
        };
        Wilds { suited: Suit::ALL.into_iter().filter(is_wild).map(|suit| Card::new(rank, suit).bit()).sum() }
    }

    pub fn has(self, card: Card) -> bool {
        card.is_joker() || self.suited & card.bit() != 0
    }

    pub fn suited(self) -> CardSet {
        CardSet::from_mask(self.suited)
    }

    /// The suited cards that are not wild.
    pub fn naturals(self, cards: CardSet) -> CardSet {
        cards.within(!self.suited)
    }
}

/// The two kinds of meld (M2).
///
/// ```
/// use vazhushal::{CardSet, MeldKind, MeldRules, RuleSet};
///
/// let rules = MeldRules::new(&RuleSet::Chennai.for_players(2), "8S".parse().ok());
/// let meld = rules.judge("6S 6H 6C".parse::<CardSet>()?).unwrap();
/// assert_eq!(meld.clean_kind(), Some(MeldKind::Set));
/// # Ok::<(), vazhushal::NotACard>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MeldKind {
    /// Consecutive cards of one suit.
    Sequence,
    /// Cards of one rank.
    Set,
}

/// Cards that lie together on the table.
///
/// ```
/// use vazhushal::{CardSet, MeldRules, RuleSet};
///
/// let rules = MeldRules::new(&RuleSet::Chennai.for_players(2), "8S".parse().ok());
/// let meld = rules.judge("7D 8D JK".parse::<CardSet>()?).unwrap();
/// assert_eq!((meld.cards().len(), meld.is_opener()), (3, false));
/// # Ok::<(), vazhushal::NotACard>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Meld {
    pub(crate) cards: CardSet,
    /// The pinned cards, packed at the front of the array.
    pins: [Option<Slot>; MAX_MELD as usize],
    /// False only inside the crate, for cards left on the table by a foul or by a tolerant replay.
    valid: bool,
    opener: bool,
}

impl Meld {
    /// Its cards.
    pub fn cards(&self) -> CardSet {
        self.cards
    }

    /// What it is when every card stands for itself, if it can be read so (M5).
    pub fn clean_kind(&self) -> Option<MeldKind> {
        let (cards, len) = (self.cards.once(), self.cards.len());
        let all_different = cards.count_ones() == len;
        if !self.valid || !all_different || self.pins().any(|(card, pin)| card != pin) {
            None
        } else if fits_sequence(cards, len) {
            Some(MeldKind::Sequence)
        } else {
            fits_set(cards, len).then_some(MeldKind::Set)
        }
    }

    pub(crate) fn is_valid(&self) -> bool {
        self.valid
    }

    /// Whether it is the kind of meld that a player must have (M5).
    pub fn is_opener(&self) -> bool {
        self.opener
    }

    fn pins(&self) -> impl Iterator<Item = (Card, Card)> + Clone {
        self.pins.iter().map_while(|slot| slot.and_then(|slot| Some((slot.card, slot.pin?))))
    }

    /// Its cards with their pins, in no particular order.
    pub(crate) fn slots(&self) -> Written {
        let loose = self.cards.minus(self.pins().map(|(card, _)| card).collect());
        loose.iter().map(Slot::from).chain(self.pins().map(|(card, pin)| Slot { card, pin: Some(pin) })).collect()
    }
}

/// One way to read a meld.
#[derive(Clone, Copy, Debug)]
pub struct Reading {
    pub kind: MeldKind,
    pub points: i32,
    /// The bit of each card stood for; a high ace is above its king.
    places: u64,
}

/// The part of the rules that decides what a meld is, in one game.
///
/// ```
/// use vazhushal::{CardSet, MeldRules, RuleSet};
///
/// let rules = MeldRules::new(&RuleSet::Chennai.for_players(2), "8S".parse().ok());
/// // The under card makes the red eights wild.
/// let meld = rules.judge("KS KC 8H".parse::<CardSet>()?).unwrap();
/// assert_eq!(rules.points(&meld), 30);
/// # Ok::<(), vazhushal::NotACard>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MeldRules {
    pub(crate) wilds: Wilds,
    pub(crate) opener: Opener,
}

impl MeldRules {
    /// For a game with this under card.
    pub fn new(rules: &Rules, under: Option<Card>) -> MeldRules {
        MeldRules { wilds: Wilds::new(rules.wild, under), opener: rules.opener }
    }

    /// Judges cards with no pins.
    pub(crate) fn meld(self, cards: CardSet) -> Meld {
        self.extended(cards, &[])
    }

    /// Judges `slots` laid with the cards of `base`, whose own pins lapse (R9).
    pub(crate) fn extended(self, base: CardSet, slots: &[Slot]) -> Meld {
        let mut meld = Meld { cards: base, pins: [None; MAX_MELD as usize], valid: false, opener: false };
        slots.iter().for_each(|slot| meld.cards.insert(slot.card));
        // Any pin after the 13th is dropped: such a meld is too long anyway.
        for (place, slot) in meld.pins.iter_mut().zip(slots.iter().filter(|slot| slot.pin.is_some())) {
            *place = Some(*slot);
        }
        meld.valid = self.fixed_cards(&meld).is_ok();
        meld.opener = meld.clean_kind().is_some_and(|kind| self.opens(kind));
        meld
    }

    /// The meld that these cards make, or why they make none.
    pub fn judge(self, cards: impl IntoIterator<Item: Into<Slot>>) -> Result<Meld, Flaw> {
        let slots: Written = cards.into_iter().map(Into::into).collect();
        let meld = self.extended(CardSet::EMPTY, &slots);
        // A `CardSet` silently drops a third copy of a card, so check for one here.
        let mut counted = meld.cards;
        if let Some(third) = slots.iter().find(|slot| !counted.remove(slot.card)) {
            return Err(Flaw::Repeated(third.card));
        }
        self.fixed_cards(&meld).map(|_| meld)
    }

    /// Whether a card is wild (D5).
    pub fn is_wild(self, card: Card) -> bool {
        self.wilds.has(card)
    }

    pub(crate) fn flaw(self, meld: &Meld) -> Option<Flaw> {
        self.fixed_cards(meld).err()
    }

    fn opens(self, kind: MeldKind) -> bool {
        kind == MeldKind::Sequence || self.opener == Opener::CleanMeld
    }

    /// The cards that every reading has in it: those not wild, and those that wild cards are pinned to.
    fn fixed_cards(self, meld: &Meld) -> Result<u64, Flaw> {
        let (cards, len) = (meld.cards, meld.cards.len());
        if len < MIN_MELD {
            return Err(Flaw::TooShort);
        }
        let mut fixed = self.wilds.naturals(cards);
        for (card, pin) in meld.pins() {
            match (self.wilds.has(card), pin.is_joker()) {
                (false, _) if pin == card => {}
                (false, _) => return Err(Flaw::PinnedButNotWild(card)),
                (true, true) => return Err(Flaw::PinnedToJoker(card)),
                (true, false) => fixed.insert(pin),
            }
        }
        if cards.once() == 0 {
            return Err(Flaw::OnlyJokers);
        }
        if len > MAX_MELD {
            return Err(Flaw::TooLong);
        }
        if let Some(card) = bits::cards(fixed.twice()).next() {
            return Err(Flaw::Repeated(card));
        }
        let fixed = fixed.once();
        if fits_sequence(fixed, len) || fits_set(fixed, len) { Ok(fixed) } else { Err(misfit(fixed, len)) }
    }

    /// Every three of these cards that make an opener by themselves.
    pub(crate) fn opening_triples(self, cards: CardSet) -> impl Iterator<Item = CardSet> {
        let places = bits::with_high_aces(cards.once());
        let runs = bits::cards(places & places >> 1 & places >> 2).map(|low| bits::with_aces_home(low.bit() * 0b111));
        let sets = Suit::ALL.into_iter().filter(move |_| self.opens(MeldKind::Set)).flat_map(move |left_out| {
            let lanes = Suit::ALL.map(|suit| if suit == left_out { u64::MAX } else { bits::lane(cards.once(), suit) });
            let in_all_three = lanes.into_iter().fold(u64::MAX, |ranks, lane| ranks & lane);
            let ranks = bits::cards(in_all_three).filter_map(Card::rank);
            ranks.map(move |rank| bits::of_rank(rank) & !Card::new(rank, left_out).bit())
        });
        runs.chain(sets).map(CardSet::from_mask)
    }

    pub(crate) fn holds_opener(self, cards: CardSet) -> bool {
        self.opening_triples(cards).next().is_some()
    }

    /// The highest-scoring reading. A tie goes to the one in which most cards stand for themselves.
    pub(crate) fn reading(self, meld: &Meld) -> Option<Reading> {
        let (fixed, len) = (self.fixed_cards(meld).ok()?, meld.cards.len());
        let own = meld.cards.once();
        let mut best: Option<(Reading, u32)> = None;
        let mut offer = |kind, points, places| {
            let themselves = (bits::with_aces_home(places) & own).count_ones();
            if best.is_none_or(|(reading, count)| (points, themselves) >= (reading.points, count)) {
                best = Some((Reading { kind, points, places }, themselves));
            }
        };
        let anchor = bits::cards(fixed).chain(bits::cards(own)).next()?;
        if fits_set(fixed, len) {
            // If all cards are wild and unpinned, another rank may score more, but then so does a sequence below.
            let rank = anchor.rank()?;
            let mut places = fixed;
            for card in bits::cards(own & bits::of_rank(rank)).chain(bits::cards(bits::of_rank(rank))) {
                places |= if places.count_ones() < len { card.bit() } else { 0 };
            }
            offer(MeldKind::Set, place_points(rank.number()) * len as i32, places);
        }
        if fits_sequence(fixed, len) {
            let lane = anchor.suit()? as u32 * 16;
            for start in 1..=15 - len {
                let places = bits::run(start, len) << lane;
                if bits::with_aces_home(places) & fixed == fixed {
                    offer(MeldKind::Sequence, (start..start + len).map(place_points).sum(), places);
                }
            }
        }
        best.map(|(reading, _)| reading)
    }

    /// What a meld scores, by its highest reading (E3).
    pub fn points(self, meld: &Meld) -> i32 {
        self.reading(meld).map_or(0, |reading| reading.points)
    }

    /// The meld's cards in the order of its highest reading, each with the card it stands for.
    pub fn spread(self, meld: &Meld) -> Vec<(Slot, Card)> {
        let mut slots = meld.slots();
        let Some(reading) = self.reading(meld) else {
            return slots.iter().map(|&slot| (slot, slot.card)).collect();
        };
        let wanted = (0..64).filter(|place| reading.places >> place & 1 == 1);
        let wanted: Vec<Card> =
            wanted.map(|place| Card::new(Rank::at(place % 16), Suit::ALL[place as usize / 16])).collect();
        let mut claim = |card: Card| {
            let pinned = slots.iter().position(|slot| slot.pin == Some(card));
            let own = || slots.iter().position(|slot| *slot == Slot::from(card));
            pinned.or_else(own).map(|at| slots.remove(at))
        };
        let claimed: Vec<Option<Slot>> = wanted.iter().map(|&card| claim(card)).collect();
        let mut wilds = slots.into_iter();
        claimed
            .into_iter()
            .zip(wanted)
            .filter_map(|(slot, card)| Some((slot.or_else(|| wilds.next())?, card)))
            .collect()
    }

    /// The meld as one would write it: in order, with the pins that it has.
    pub(crate) fn written(self, meld: &Meld) -> Written {
        self.spread(self.as_shown(meld).as_ref().unwrap_or(meld))
            .into_iter()
            .map(|(slot, _)| if meld.pins().any(|(card, _)| card == slot.card) { slot } else { slot.card.into() })
            .collect()
    }

    /// The rearrangement that leaves a player with just these melds.
    pub(crate) fn table(self, melds: &[Meld]) -> Lay {
        Lay::table(melds.iter().map(|meld| self.written(meld)).collect())
    }

    /// Pins each card of a clean, unpinned meld to itself, so that 8D 9D 10D is shown that way even if 8D is wild.
    pub(crate) fn as_shown(self, meld: &Meld) -> Option<Meld> {
        let themselves: Written = meld.cards.iter().map(|card| Slot { card, pin: Some(card) }).collect();
        let clean = meld.pins().next().is_none() && meld.clean_kind().is_some();
        clean.then(|| self.extended(CardSet::EMPTY, &themselves))
    }
}

fn one_rank(cards: u64) -> bool {
    bits::ranks(cards).count_ones() <= 1
}

fn fits_set(fixed: u64, len: u32) -> bool {
    len <= MAX_SET && one_rank(fixed)
}

/// The ranks of the cards, if they are all of one suit.
fn one_suit(fixed: u64) -> Option<u64> {
    let ranks = bits::ranks(fixed);
    Suit::ALL.into_iter().any(|suit| fixed == ranks << (suit as u32 * 16)).then_some(ranks)
}

/// The shortest stretch of places that holds these ranks, with the ace low or high.
fn stretch(ranks: u64) -> u64 {
    let between = |places: u64| if places == 0 { 0 } else { (2u64 << places.ilog2()) - (1 << places.trailing_zeros()) };
    let (low, high) = (between(ranks), between(bits::with_high_aces(ranks) & !bits::ACES));
    if high.count_ones() < low.count_ones() { high } else { low }
}

fn fits_sequence(fixed: u64, len: u32) -> bool {
    one_suit(fixed).is_some_and(|ranks| stretch(ranks).count_ones() <= len)
}

/// Why cards that are all different fit neither a set nor a sequence.
fn misfit(fixed: u64, len: u32) -> Flaw {
    let Some(ranks) = one_suit(fixed) else {
        return if one_rank(fixed) { Flaw::SetTooLarge } else { Flaw::Mixed };
    };
    let twice_round = ranks >> 1 | ranks << 12;
    let fits_a_circle = (0..13).any(|start| (twice_round & bits::run(start, len)).count_ones() == ranks.count_ones());
    if fits_a_circle {
        Flaw::RoundTheCorner
    } else {
        let lane = fixed.trailing_zeros() / 16 * 16;
        Flaw::Gap(CardSet::from_mask((bits::with_aces_home(stretch(ranks)) & !ranks) << lane))
    }
}

#[cfg(test)]
#[path = "meld_tests.rs"]
mod tests;
