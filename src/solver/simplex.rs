//! A small linear programme, solved by the dual simplex method.
//!
//! Every column has an upper limit, so any row prices (dual values) give a valid floor (lower bound) on the cost.
//! The floor is recomputed from the final prices, so stopping early or rounding on the way cannot make it wrong.
//! For the same reason any basis can warm-start any programme, and a similar programme then needs few pivots.

use super::{Budget, Spent};

/// A row for each bit of a word.
pub(super) const ROWS: usize = 64;
/// The only row whose coefficients may be other than 0 or 1.
pub(super) const WEIGHTED_ROW: usize = 0;

/// Anything smaller is a rounding error.
const TINY: f64 = 1e-8;
/// Dividing by less would magnify those errors too much.
const LEAST_PIVOT: f64 = 1e-6;
/// A step that takes the floor past any cost.
const FAR: f64 = 1e6;
/// Several times what a full pack needs. After this many pivots a basis is reset, to clear its rounding errors.
const MOST_PIVOTS: usize = 1500;

type ByRow = [f64; ROWS];

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Column {
    /// A bit for each row in which its coefficient is 1.
    pub rows: u64,
    /// Its coefficient in `WEIGHTED_ROW`.
    pub weight: f64,
    pub cost: f64,
}

impl Column {
    fn worth(&self, prices: &ByRow) -> f64 {
        ones(self.rows).fold(self.weight * prices[WEIGHTED_ROW], |worth, row| worth + prices[row])
    }
}

/// To find: the cheapest mix of columns whose rows add up to the totals.
pub(super) struct Programme {
    pub columns: Vec<Column>,
    /// By column: the most of it that may be used.
    pub limits: Vec<f64>,
    pub totals: ByRow,
}

pub(super) struct Solution {
    /// No mix costs less.
    pub floor: f64,
    /// By column: how much of it the cheapest mix has.
    pub amounts: Vec<f64>,
    /// By column: its reduced cost, or 0 if negative. Each unit used adds at least this much to the floor.
    pub surcharges: Vec<f64>,
}

/// One basic column for each row, and the inverse of their matrix.
#[derive(Clone, Default)]
pub(super) struct Basis {
    columns: Vec<Column>,
    /// For each row, the mix of those columns that makes one unit of it.
    inverse: Vec<ByRow>,
    pivots: usize,
}

impl Programme {
    /// Starts from `basis`, and leaves its own there. Stops early once the floor is above `cutoff`.
    pub fn minimise(&self, basis: &mut Basis, cutoff: f64, budget: &mut Budget) -> Result<Solution, Spent> {
        if basis.columns.is_empty() || basis.pivots > MOST_PIVOTS {
            *basis = Basis::of_single_rows();
        }
        let mut simplex = Simplex::new(self, basis);
        for _ in 0..MOST_PIVOTS {
            budget.spend(20 + self.columns.len() as u64 / 16)?;
            if simplex.floor() > cutoff || !simplex.improve() {
                break;
            }
        }
        let margins = self.margins(&simplex.prices);
        let rebate: f64 = margins.iter().zip(&self.limits).map(|(margin, limit)| margin.min(0.0) * limit).sum();
        Ok(Solution {
            floor: dot(&self.totals, &simplex.prices) + rebate,
            amounts: simplex.amounts(),
            surcharges: margins.into_iter().map(|margin| margin.max(0.0)).collect(),
        })
    }

    /// The reduced costs: each column's cost less its worth at these prices.
    fn margins(&self, prices: &ByRow) -> Vec<f64> {
        self.columns.iter().map(|column| column.cost - column.worth(prices)).collect()
    }
}

impl Basis {
    fn of_single_rows() -> Basis {
        Basis {
            columns: (0..ROWS).map(|row| Column { rows: 1 << row, weight: 0.0, cost: 0.0 }).collect(),
            inverse: (0..ROWS).map(|row| std::array::from_fn(|place| f64::from(place == row))).collect(),
            pivots: 0,
        }
    }

    fn prices(&self) -> ByRow {
        let costs = std::array::from_fn(|place| self.columns[place].cost);
        std::array::from_fn(|row| dot(&self.inverse[row], &costs))
    }

    /// The mix of the basis whose rows add up to `totals`.
    fn mix(&self, totals: &ByRow) -> ByRow {
        let mut mix = [0.0; ROWS];
        for (unit, total) in self.inverse.iter().zip(totals).filter(|(_, total)| **total != 0.0) {
            add(&mut mix, *total, unit);
        }
        mix
    }

    /// How the amount at `place` changes with each row's total.
    fn slopes(&self, place: usize) -> ByRow {
        std::array::from_fn(|row| self.inverse[row][place])
    }

    fn replace(&mut self, place: usize, column: Column) {
        let mut rows = [0.0; ROWS];
        add_column(&mut rows, 1.0, &column);
        let displaced = self.mix(&rows);
        for unit in &mut self.inverse {
            let factor = if unit[place].abs() > TINY * TINY { unit[place] / displaced[place] } else { 0.0 };
            if factor != 0.0 {
                add(unit, -factor, &displaced);
            }
            unit[place] = factor;
        }
        self.columns[place] = column;
        self.pivots += 1;
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Use {
    Unused,
    InBasis,
    AtLimit,
}

/// Outside the basis, a column is at its limit if it is worth more than it costs, and otherwise unused.
/// The basis makes up the totals, with amounts that may be out of bounds; when none is, the mix is the cheapest.
struct Simplex<'s> {
    programme: &'s Programme,
    basis: &'s mut Basis,
    /// Which of the programme's columns is at each place of the basis. Any other has a limit of 0.
    members: [Option<usize>; ROWS],
    prices: ByRow,
    margins: Vec<f64>,
    uses: Vec<Use>,
    /// The totals less the columns at their limit, and what those cost.
    remainder: ByRow,
    cost_at_limit: f64,
    /// By column: how fast its margin falls in the present step.
    rates: Vec<f64>,
}

impl<'s> Simplex<'s> {
    fn new(programme: &'s Programme, basis: &'s mut Basis) -> Simplex<'s> {
        let prices = basis.prices();
        let mut simplex = Simplex {
            programme,
            basis,
            members: [None; ROWS],
            prices,
            margins: programme.margins(&prices),
            uses: vec![Use::Unused; programme.columns.len()],
            remainder: programme.totals,
            cost_at_limit: 0.0,
            rates: Vec::new(),
        };
        for (at, column) in programme.columns.iter().enumerate() {
            if simplex.margins[at] < -TINY {
                simplex.set_use(at, Use::AtLimit);
            } else if simplex.margins[at] < TINY
                && let Some(place) = simplex.basis.columns.iter().position(|member| member == column)
                && simplex.members[place].is_none()
            {
                (simplex.members[place], simplex.uses[at]) = (Some(at), Use::InBasis);
            }
        }
        simplex
    }

    fn floor(&self) -> f64 {
        dot(&self.remainder, &self.prices) + self.cost_at_limit
    }

    fn set_use(&mut self, at: usize, new: Use) {
        let old = std::mem::replace(&mut self.uses[at], new);
        let more = (f64::from(new == Use::AtLimit) - f64::from(old == Use::AtLimit)) * self.programme.limits[at];
        add_column(&mut self.remainder, -more, &self.programme.columns[at]);
        self.cost_at_limit += more * self.programme.columns[at].cost;
    }

    /// One dual pivot: moves the prices to drive a column out of the basis. Says whether there is more to do.
    fn improve(&mut self) -> bool {
        let Some((place, excess)) = self.furthest_out() else { return false };
        let direction = self.basis.slopes(place).map(|slope| slope * excess.signum());
        self.rates.clear();
        self.rates.extend(self.programme.columns.iter().map(|column| column.worth(&direction)));
        let Some(entering) = self.entering(excess.abs()) else {
            // The dual is unbounded, so the programme is infeasible.
            add(&mut self.prices, FAR, &direction);
            return false;
        };
        let step = self.margins[entering] / self.rates[entering];
        add(&mut self.prices, step, &direction);
        self.margins.iter_mut().zip(&self.rates).for_each(|(margin, rate)| *margin -= step * rate);
        if let Some(leaving) = self.members[place].replace(entering) {
            self.set_use(leaving, if excess > 0.0 { Use::AtLimit } else { Use::Unused });
        }
        self.set_use(entering, Use::InBasis);
        self.basis.replace(place, self.programme.columns[entering]);
        true
    }

    /// Picks the leaving place by dual steepest edge. Also gives how far it is over its limit (negative if below 0).
    fn furthest_out(&self) -> Option<(usize, f64)> {
        let mut lengths = [0.0; ROWS];
        for unit in &self.basis.inverse {
            lengths.iter_mut().zip(unit).for_each(|(length, part)| *length += part * part);
        }
        let amounts = self.basis.mix(&self.remainder);
        let excess = |place: usize| {
            let limit = self.members[place].map_or(0.0, |at| self.programme.limits[at]);
            (place, amounts[place] - amounts[place].clamp(0.0, limit))
        };
        let steepness = |&(place, excess): &(usize, f64)| excess * excess / lengths[place];
        let out_of_bounds = (0..ROWS).map(excess).filter(|(_, excess)| excess.abs() > LEAST_PIVOT);
        out_of_bounds.max_by(|a, b| steepness(a).total_cmp(&steepness(b)))
    }

    /// Picks the entering column by the bound-flipping ratio test: columns passed on the way go to their other bound.
    fn entering(&mut self, mut excess: f64) -> Option<usize> {
        let signs = |at: usize| [1.0, 0.0, -1.0][self.uses[at] as usize];
        let nearing_zero = (0..self.rates.len()).filter(|at| signs(*at) * self.rates[*at] > LEAST_PIVOT);
        let mut ahead: Vec<(f64, usize)> = nearing_zero.map(|at| (self.margins[at] / self.rates[at], at)).collect();
        loop {
            let nearest = (0..ahead.len()).min_by(|a, b| ahead[*a].0.total_cmp(&ahead[*b].0))?;
            let at = ahead.swap_remove(nearest).1;
            excess -= self.rates[at].abs() * self.programme.limits[at];
            if excess < LEAST_PIVOT {
                return Some(at);
            }
            self.set_use(at, if self.uses[at] == Use::Unused { Use::AtLimit } else { Use::Unused });
        }
    }

    fn amounts(&self) -> Vec<f64> {
        let at_bound = |(used, limit): (&Use, &f64)| if *used == Use::AtLimit { *limit } else { 0.0 };
        let mut amounts: Vec<f64> = self.uses.iter().zip(&self.programme.limits).map(at_bound).collect();
        for (member, amount) in self.members.iter().zip(self.basis.mix(&self.remainder)) {
            if let Some(at) = member {
                amounts[*at] = amount;
            }
        }
        amounts
    }
}

fn ones(mask: u64) -> impl Iterator<Item = usize> {
    crate::cards::bits::ones(mask).map(|row| row as usize % ROWS)
}

fn dot(a: &ByRow, b: &ByRow) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

fn add(sum: &mut ByRow, times: f64, other: &ByRow) {
    sum.iter_mut().zip(other).for_each(|(sum, other)| *sum += times * other);
}

fn add_column(totals: &mut ByRow, times: f64, column: &Column) {
    totals[WEIGHTED_ROW] += times * column.weight;
    ones(column.rows).for_each(|row| totals[row] += times);
}
