//! A small linear programme, solved by the revised simplex method with bounded variables.
//!
//! Nothing rests on the method reaching the optimum: the floor is worked out afresh from the prices that it ends
//! with, and any prices give a true one. Only `+`, `-`, `*` and `/` are used, so every machine gets the same answer.

use super::{Budget, Spent};

/// A row for each bit of a word.
pub(super) const ROWS: usize = 64;
/// The one row in which a column may have more than 1.
pub(super) const WEIGHTED_ROW: usize = 0;

/// The cost of leaving a row short. The method starts from that, and works it off.
const SHORTFALL_COST: f64 = 1000.0;
/// Anything smaller is a rounding error.
const TINY: f64 = 1e-7;
/// A column is chosen from the first batch that has a gain, since looking at all costs more than it saves.
const BATCH: usize = 128;
/// Several times what a full pack needs.
const MOST_PIVOTS: usize = 2000;

type ByRow = [f64; ROWS];

#[derive(Clone, Copy)]
pub(super) struct Column {
    /// The rows in which it has a 1.
    pub rows: u64,
    /// What it has in the weighted row.
    pub weight: f64,
    pub cost: f64,
    /// The most of it that may be used.
    pub most: f64,
}

impl Column {
    /// Its cost less what its rows are worth.
    fn margin(&self, prices: &ByRow) -> f64 {
        self.cost - self.weight * prices[WEIGHTED_ROW] - ones(self.rows).map(|row| prices[row]).sum::<f64>()
    }
}

pub(super) struct Solution {
    /// No mix of the columns that meets the totals costs less.
    pub floor: f64,
    /// By column: how much of it the cheapest mix found has.
    pub amounts: Vec<f64>,
    /// By column: each unit of it in a mix puts that mix this much further above the floor.
    pub surcharges: Vec<f64>,
}

/// The cheapest mix of `columns` whose rows add up to `totals`. No column may touch a row whose total is 0.
pub(super) fn minimise(columns: &[Column], totals: &ByRow, budget: &mut Budget) -> Result<Solution, Spent> {
    let mut simplex = Simplex::new(columns, totals);
    for _ in 0..MOST_PIVOTS {
        let Some((entering, margin)) = simplex.most_gainful(budget)? else { break };
        budget.spend(simplex.basis.len() as u64 / 3)?;
        simplex.enter(entering, margin);
    }
    let margins = columns.iter().map(|column| column.margin(&simplex.prices));
    let worth: f64 = totals.iter().zip(&simplex.prices).map(|(total, price)| total * price).sum();
    let rebate: f64 = margins.clone().zip(columns).map(|(margin, column)| margin.min(0.0) * column.most).sum();
    let surcharges = margins.map(|margin| margin.max(0.0)).collect();
    Ok(Solution { floor: worth + rebate, amounts: simplex.amounts(), surcharges })
}

fn ones(mut mask: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (mask != 0).then(|| mask.trailing_zeros() as usize % ROWS)?;
        mask &= mask - 1;
        Some(lowest)
    })
}

/// A column whose amount is free to lie between its bounds.
struct Basic {
    /// `None` for a row's shortfall.
    column: Option<usize>,
    amount: f64,
    most: f64,
}

struct Simplex<'c> {
    columns: &'c [Column],
    /// The rows whose total is not 0.
    rows: u64,
    basis: Vec<Basic>,
    /// For each row, the mix of the basis that makes one unit of it.
    inverse: Vec<ByRow>,
    prices: ByRow,
    /// By column: whether it is outside the basis and at its most.
    full: Vec<bool>,
    /// Where the next batch starts.
    cursor: usize,
}

impl<'c> Simplex<'c> {
    fn new(columns: &'c [Column], totals: &ByRow) -> Simplex<'c> {
        let rows = (0..ROWS).map(|row| u64::from(totals[row] > 0.0) << row).sum();
        let (mut basis, mut inverse, mut prices) = (Vec::new(), vec![[0.0; ROWS]; ROWS], [0.0; ROWS]);
        for row in ones(rows) {
            // Uneven totals break the ties on which the method would go round in circles.
            let nudge = 1e-5 * (1.0 + (row * 37 % 67) as f64 / 67.0);
            (inverse[row][basis.len()], prices[row]) = (1.0, SHORTFALL_COST);
            basis.push(Basic { column: None, amount: totals[row] + nudge, most: f64::INFINITY });
        }
        // A column that can fill a row by itself is a better start than that row's shortfall.
        for (at, column) in columns.iter().enumerate() {
            let row = column.rows.trailing_zeros() as usize;
            if column.weight == 0.0 && column.rows.is_power_of_two() && column.most > totals[row] {
                let basic = &mut basis[(rows & (column.rows - 1)).count_ones() as usize];
                (basic.column, basic.most, prices[row]) = (Some(at), column.most, column.cost);
            }
        }
        Simplex { columns, rows, basis, inverse, prices, full: vec![false; columns.len()], cursor: 0 }
    }

    /// A column that it pays to have more of, or less of if it is full, with its margin.
    fn most_gainful(&mut self, budget: &mut Budget) -> Result<Option<(usize, f64)>, Spent> {
        for _ in 0..self.columns.len().div_ceil(BATCH) {
            let batch = self.cursor..self.columns.len().min(self.cursor + BATCH);
            self.cursor = batch.end % self.columns.len();
            budget.spend(1 + batch.len() as u64 / 12)?;
            let (mut best, mut best_gain) = (None, TINY);
            for at in batch {
                let margin = self.columns[at].margin(&self.prices);
                let gain = if self.full[at] { margin } else { -margin };
                if gain > best_gain {
                    (best, best_gain) = (Some((at, margin)), gain);
                }
            }
            if best.is_some() {
                return Ok(best);
            }
        }
        Ok(None)
    }

    /// Moves a column away from its bound until it reaches the other, or something in the basis reaches one.
    fn enter(&mut self, entering: usize, margin: f64) {
        let column = self.columns[entering];
        let displaced = self.displaced_by(&column);
        let direction = if self.full[entering] { -1.0 } else { 1.0 };
        let (mut distance, mut leaving) = (column.most, None);
        for (at, basic) in self.basis.iter().enumerate() {
            let fall = direction * displaced[at];
            let room = if fall > 0.0 { basic.amount } else { basic.most - basic.amount };
            if fall.abs() > TINY && room < distance * fall.abs() {
                (distance, leaving) = (room.max(0.0) / fall.abs(), Some(at));
            }
        }
        for (basic, displaced) in self.basis.iter_mut().zip(&displaced) {
            basic.amount -= distance * direction * displaced;
        }
        let Some(leaving) = leaving else {
            self.full[entering] = !self.full[entering];
            return;
        };
        if let Some(left) = self.basis[leaving].column {
            self.full[left] = direction * displaced[leaving] < 0.0;
        }
        let amount = if std::mem::take(&mut self.full[entering]) { column.most - distance } else { distance };
        self.basis[leaving] = Basic { column: Some(entering), amount, most: column.most };
        self.pivot(leaving, &displaced[..self.basis.len()], margin);
    }

    /// The mix of the basis that fills the same rows as `column`.
    fn displaced_by(&self, column: &Column) -> ByRow {
        let mut mix = self.inverse[WEIGHTED_ROW].map(|part| part * column.weight);
        for row in ones(column.rows) {
            mix.iter_mut().zip(&self.inverse[row]).for_each(|(sum, part)| *sum += part);
        }
        mix
    }

    fn pivot(&mut self, leaving: usize, displaced: &[f64], margin: f64) {
        let scale = 1.0 / displaced[leaving];
        for row in ones(self.rows) {
            let mix = &mut self.inverse[row];
            let factor = mix[leaving] * scale;
            if factor.abs() > TINY * TINY {
                mix.iter_mut().zip(displaced).for_each(|(part, displaced)| *part -= factor * displaced);
                self.prices[row] += factor * margin;
            }
            mix[leaving] = factor;
        }
    }

    fn amounts(&self) -> Vec<f64> {
        let at_bound = |(column, full): (&Column, &bool)| if *full { column.most } else { 0.0 };
        let mut amounts: Vec<f64> = self.columns.iter().zip(&self.full).map(at_bound).collect();
        for basic in &self.basis {
            if let Some(column) = basic.column {
                amounts[column] = basic.amount;
            }
        }
        amounts
    }
}
