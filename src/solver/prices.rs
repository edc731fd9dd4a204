//! The linear relaxation of the search: a table may have fractions of melds. Its least loss, the floor, is seldom far
//! below the real one, and its solution is often a real table.

use super::shapes::{Shape, ShapeRole, names};
use super::simplex::{Basis, Column, Programme, ROWS, WEIGHTED_ROW};
use super::task::{Remaining, Task};
use super::{Budget, Spent};
use crate::cards::{CardSet, bits};

// Each card has the row of its bit. These rows, at bits that no card has, count the shapes that do a job.
const OPENERS: usize = 14;
const KEPT: usize = 15;
const DUTIES: [usize; MOST_DUTIES] = [16, 30, 31, 32, 46, 47, 48, 62];
/// As many as there are rows to spare.
pub(super) const MOST_DUTIES: usize = 8;
/// More shapes than any table has.
const PLENTY: f64 = 128.0;
/// Each shape's cost is perturbed by up to this much, to break the ties on which the simplex method would cycle.
const NUDGE: f64 = 2e-5;
/// More than all of a table's nudges and rounding errors, and far less than a point.
const DOUBT: f64 = 1e-2;

/// What is still to be done for a table.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Needs {
    /// Wild cards that will fill gaps stay among these.
    pub left: Remaining,
    /// The wild cards that no shape has a claim on.
    pub wilds: u32,
    pub opener: bool,
    /// How many duties each need a meld of their own.
    pub duties: usize,
}

impl Needs {
    pub fn new(task: &Task, left: Remaining, opener: bool) -> Needs {
        Needs { left, wilds: task.pool(left).wilds, opener, duties: 0 }
    }

    pub fn after(self, shape: &Shape) -> Needs {
        let cards = shape.named_cards();
        Needs {
            left: if shape.role == ShapeRole::Kept { self.left.keeping(cards) } else { self.left.after(cards) },
            wilds: self.wilds - shape.wilds,
            opener: self.opener && shape.role != ShapeRole::Opener,
            ..self
        }
    }

    /// A test of whether the cards for a shape are there.
    pub fn allows(self) -> impl Fn(&Shape) -> bool {
        let (held, optional) = (names(self.left.cards), names(self.left.cards.minus(self.left.required)));
        move |shape| {
            shape.named & !(if shape.role == ShapeRole::Kept { optional } else { held }) == 0
                && shape.wilds <= self.wilds
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Offer {
    pub shape: Shape,
    /// M6 allows it only once, whichever wild cards it gets.
    pub unique: bool,
    /// Which of the duties it is offered for, if any.
    pub duty: Option<u8>,
    /// How much of it the best fractional table has.
    pub share: f64,
    /// A table that has it loses at least this much more than the floor.
    pub surcharge: f64,
}

impl Offer {
    pub fn is_used(&self) -> bool {
        self.share > DOUBT
    }

    pub fn is_split(&self) -> bool {
        (self.share - self.share.round()).abs() > DOUBT
    }
}

/// Those of `shapes` that M6 lets join `table`, with no prices yet.
pub(super) fn offers(task: &Task, left: Remaining, table: &[CardSet], mut shapes: Vec<Shape>) -> Vec<Offer> {
    let wild_cards = task.wild_cards(left.cards);
    let all_alike = names(wild_cards).is_power_of_two();
    let repeatable: Vec<CardSet> = table.iter().copied().filter(|meld| left.cards.holds(*meld)).collect();
    let offer = |shape: Shape| {
        let unique = task.distinct && shape.role != ShapeRole::Kept && (shape.gaps == 0 || all_alike);
        let cards = || wild_cards.iter().take(shape.gaps as usize).fold(shape.named_cards(), CardSet::with);
        let repeats = unique && repeatable.iter().any(|meld| *meld == cards());
        (!repeats).then_some(Offer { shape, unique, duty: None, share: 0.0, surcharge: 0.0 })
    };
    // Sorting by size helps branch prediction in the loops over a shape's cards.
    shapes.sort_by_key(|shape| shape.named.count_ones());
    shapes.into_iter().filter_map(offer).collect()
}

/// The least whole loss that a floor allows.
pub(super) fn least_loss(floor: f64) -> u32 {
    (floor - DOUBT).ceil() as u32
}

/// Whether a floor rules out a loss of `cap` or less.
pub(super) fn exceeds(floor: f64, cap: u32) -> bool {
    floor - DOUBT > f64::from(cap)
}

/// Prices the offers, and gives a floor under the loss of every table made of them that meets `needs`.
/// It stops early once the floor exceeds `cap`, and the offers' prices are then not final.
pub(super) fn price(
    task: &Task,
    needs: Needs,
    offers: &mut [Offer],
    cap: u32,
    basis: &mut Basis,
    budget: &mut Budget,
) -> Result<f64, Spent> {
    let programme = programme(task, needs, offers);
    budget.spend(50 + programme.columns.len() as u64 / 2)?;
    let solution = programme.minimise(basis, f64::from(cap) + 2.0 * DOUBT, budget)?;
    for (at, offer) in offers.iter_mut().enumerate() {
        (offer.share, offer.surcharge) = (solution.amounts[at], solution.surcharges[at]);
    }
    Ok(solution.floor)
}

/// Its columns are the offers, followed by slack columns.
fn programme(task: &Task, needs: Needs, offers: &[Offer]) -> Programme {
    let Remaining { cards, keep_a_card, .. } = needs.left;
    let mut totals = [0.0; ROWS];
    for card in cards.distinct() {
        totals[usize::from(card.index())] = cards.count(card).into();
    }
    totals[WEIGHTED_ROW] = needs.wilds.into();
    (totals[OPENERS], totals[KEPT]) = (PLENTY, PLENTY);
    DUTIES[..needs.duties].iter().for_each(|row| totals[*row] = 1.0);

    let offered = offers.iter().map(|offer| (column(offer), limit(offer, needs.left)));
    let filler = |rows: u64, limit: f64| (Column { rows, weight: 0.0, cost: 0.0 }, limit);
    // A wild card that no shape names fills a gap.
    let unnamed = task.wild_cards(cards).distinct().map(|card| filler(card.bit(), f64::from(cards.count(card) + 1)));
    // For "at least one", the slack column's limit is one less than the row's total.
    let jobs = [(OPENERS, needs.opener), (KEPT, keep_a_card)];
    let jobs = jobs.map(|(row, needed)| filler(1 << row, if needed { PLENTY - 1.0 } else { PLENTY + 1.0 }));
    let (columns, limits) = offered.chain(unnamed).chain(jobs).unzip();
    Programme { columns, limits, totals }
}

fn column(Offer { shape, duty, .. }: &Offer) -> Column {
    let job = match shape.role {
        ShapeRole::Meld => 0,
        ShapeRole::Opener => 1 << OPENERS,
        ShapeRole::Kept => 1 << KEPT,
    };
    // Any number from 0 to 1 that differs from shape to shape, and is the same on every machine.
    let scatter = ((shape.named + u64::from(shape.gaps)) % 1_000_003 * 7919 % 1021) as f64 / 1021.0;
    Column {
        rows: shape.named | job | duty.map_or(0, |duty| 1 << DUTIES[usize::from(duty)]),
        weight: shape.wilds.into(),
        cost: f64::from(shape.loss) + NUDGE * (1.0 + scatter) / 2.0,
    }
}

/// An offer's upper bound. Where the rows already enforce it, it is set one too high on purpose: a bound that is
/// reached would absorb the dual price that should go on the cards.
fn limit(offer: &Offer, left: Remaining) -> f64 {
    let named = offer.shape.named;
    if offer.shape.role == ShapeRole::Kept {
        let copies = |cards: CardSet| bits::cards(named).map(|card| cards.count(card)).sum::<u32>();
        let (held, required) = (copies(left.cards), copies(left.required));
        f64::from(if required == 0 { held + 1 } else { held - required })
    } else if named & !left.cards.twice() != 0 || offer.duty.is_some() {
        2.0
    } else if offer.unique {
        1.0
    } else {
        3.0
    }
}
