//! What each shape would cost if a table could have fractions of melds. That is a linear programme, whose least loss
//! is seldom far below the real one, and whose answer is often a real table.

use super::shapes::{Role, Shape, names};
use super::simplex::{Column, ROWS, WEIGHTED_ROW, minimise};
use super::task::{Left, Task};
use super::{Budget, Spent};
use crate::cards::{CardSet, bits};

// Each card has the row of its bit. These rows, at bits that no card has, count the shapes that do a job.
const OPENERS: usize = 14;
const KEPT: usize = 15;
const CHOICES: usize = 16;
/// More shapes than any table has.
const PLENTY: f64 = 128.0;
/// Far more than the rounding errors of a floor, and far less than a point.
const DOUBT: f64 = 1e-3;

/// What is still to be done for a table.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Needs {
    /// Wild cards that will fill gaps stay among these.
    pub left: Left,
    /// The wild cards that no shape has a claim on.
    pub wilds: u32,
    pub opener: bool,
}

impl Needs {
    pub fn new(task: &Task, left: Left, opener: bool) -> Needs {
        Needs { left, wilds: task.pool(left).wilds, opener }
    }

    pub fn after(self, shape: &Shape) -> Needs {
        let cards = shape.named_cards();
        Needs {
            left: if shape.role == Role::Kept { self.left.keeping(cards) } else { self.left.after(cards) },
            wilds: self.wilds - shape.wilds,
            opener: self.opener && shape.role != Role::Opener,
        }
    }

    /// A test of whether the cards for a shape are there.
    pub fn allows(self) -> impl Fn(&Shape) -> bool {
        let (held, optional) = (names(self.left.cards), names(self.left.cards.minus(self.left.required)));
        move |shape| {
            shape.named & !(if shape.role == Role::Kept { optional } else { held }) == 0 && shape.wilds <= self.wilds
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Offer {
    pub shape: Shape,
    /// M6 allows it only once, whichever wild cards it gets.
    pub unique: bool,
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
pub(super) fn offers(task: &Task, left: Left, table: &[CardSet], shapes: Vec<Shape>) -> Vec<Offer> {
    let wild_cards = left.cards.minus(task.meld_rules.wilds.naturals(left.cards));
    let all_alike = names(wild_cards).is_power_of_two();
    let repeatable: Vec<CardSet> = table.iter().copied().filter(|meld| left.cards.holds(*meld)).collect();
    let offer = |shape: Shape| {
        let unique = task.distinct && shape.role != Role::Kept && (shape.gaps == 0 || all_alike);
        let cards = || wild_cards.iter().take(shape.gaps as usize).fold(shape.named_cards(), CardSet::with);
        let repeats = unique && repeatable.iter().any(|meld| *meld == cards());
        (!repeats).then_some(Offer { shape, unique, share: 0.0, surcharge: 0.0 })
    };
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
/// If there are `choices`, the table has exactly one of those as well.
pub(super) fn price(
    task: &Task,
    needs: Needs,
    offers: &mut [Offer],
    choices: &mut [Offer],
    budget: &mut Budget,
) -> Result<f64, Spent> {
    let Left { cards, required, keep_a_card } = needs.left;
    let mut totals = [0.0; ROWS];
    for card in cards.distinct() {
        totals[usize::from(card.index())] = cards.count(card).into();
    }
    totals[WEIGHTED_ROW] = needs.wilds.into();
    totals[CHOICES] = f64::from(!choices.is_empty());

    let column = |offer: &Offer, choice: u64| {
        let Shape { named, wilds, loss, role, .. } = offer.shape;
        let job = u64::from(role == Role::Opener && needs.opener) << OPENERS
            | u64::from(role == Role::Kept && keep_a_card) << KEPT;
        // A limit that the rows set anyway is left slack, or it would take the price that belongs on them.
        let most = match role {
            Role::Kept if named & names(required) != 0 => {
                bits::cards(named).map(|card| cards.minus(required).count(card)).sum::<u32>().into()
            }
            _ if offer.unique && named & !cards.twice() == 0 => 1.0,
            _ => PLENTY,
        };
        Column { rows: named | job | choice << CHOICES, weight: wilds.into(), cost: loss.into(), most }
    };
    let mut columns: Vec<Column> =
        offers.iter().map(|offer| column(offer, 0)).chain(choices.iter().map(|offer| column(offer, 1))).collect();

    let filler = |rows: u64, most: f64| Column { rows, weight: 0.0, cost: 0.0, most };
    // A wild card that no shape names fills a gap.
    columns.extend(
        cards.distinct().filter(|card| task.meld_rules.wilds.has(*card)).map(|card| filler(card.bit(), PLENTY)),
    );
    // "At least one" is a row that its filler leaves one short.
    for (row, wanted) in [(OPENERS, needs.opener), (KEPT, keep_a_card)] {
        if wanted {
            totals[row] = PLENTY;
            columns.push(filler(1 << row, PLENTY - 1.0));
        }
    }

    budget.spend(columns.len() as u64 / 2)?;
    let solution = minimise(&columns, &totals, budget)?;
    for (at, offer) in offers.iter_mut().chain(choices).enumerate() {
        (offer.share, offer.surcharge) = (solution.amounts[at], solution.surcharges[at]);
    }
    Ok(solution.floor)
}
