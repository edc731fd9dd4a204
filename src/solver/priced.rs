//! The exact search for the rest of a crowded table: branch and bound over shapes, led by their prices.
//!
//! After each pricing a short dive tries to settle the matter with those prices alone. If it cannot, the search splits
//! on one shape, with it and without it, and prices each half anew.

use super::bound::{IMPOSSIBLE, Objective};
use super::branching::DeadEnds;
use super::gaps::fill_gaps;
use super::prices::{Needs, Offer, exceeds, least_loss, offers, price};
use super::shapes::{Shape, all_shapes};
use super::simplex::Basis;
use super::task::Task;
use super::{Budget, Found, Spent};
use crate::cards::CardSet;
use rustc_hash::FxHashMap;

/// The steps for one dive: about what a few pricings take.
const DIVE: u64 = 4_000;
const MOST_REMEMBERED: usize = 100_000;

/// `table` with the melds that meet all of `needs` as the task asks.
pub(super) fn complete_table(
    task: &Task,
    table: &[CardSet],
    needs: Needs,
    basis: &mut Basis,
    budget: &mut Budget,
) -> Found<Vec<CardSet>> {
    let mut offers = offers(task, needs.left, table, all_shapes(task, needs.left));
    let most_loss = if task.goal == Objective::MostPoints { IMPOSSIBLE } else { task.most_loss };
    let floor = price(task, needs, &mut offers, most_loss, basis, budget)?;
    let mut search = Priced {
        task,
        table,
        chosen: Vec::new(),
        good_enough: most_loss,
        less_than: most_loss + 1,
        best: None,
        failed: FxHashMap::default(),
        history_matters: false,
        dead_ends: DeadEnds::new(),
    };
    if task.goal != Objective::MostPoints {
        search.split(needs, offers, floor, basis.clone(), budget)?;
        return Ok(search.best);
    }
    // The best table is seldom far above the floor, and the less loss is allowed, the fewer shapes are in play.
    let (mut least, mut width) = (least_loss(floor), 1);
    while search.best.is_none() && least <= most_loss {
        (search.good_enough, search.less_than) = (least, least + width);
        search.split(needs, offers.clone(), floor, basis.clone(), budget)?;
        (least, width) = (least + width, 2 * width);
    }
    Ok(search.best)
}

struct Priced<'p> {
    task: &'p Task<'p>,
    /// The melds that were settled before this search.
    table: &'p [CardSet],
    chosen: Vec<Offer>,
    /// A table that loses no more than this ends the search.
    good_enough: u32,
    /// A table must lose less than this.
    less_than: u32,
    best: Option<Vec<CardSet>>,
    /// Memo of the highest loss cap that failed, by what is needed and the shapes that may not be repeated.
    failed: FxHashMap<(Needs, Vec<Shape>), u32>,
    /// Set once `fill_gaps` has failed. A failure may then depend on more than its key, so it is not stored.
    history_matters: bool,
    dead_ends: DeadEnds,
}

impl Priced<'_> {
    fn lost(&self) -> u32 {
        self.chosen.iter().map(|offer| offer.shape.loss).sum()
    }

    /// The most that the shapes still to be chosen may lose, unless the search is over for those chosen.
    fn cap(&self) -> Option<u32> {
        if self.less_than > self.good_enough { self.less_than.checked_sub(self.lost() + 1) } else { None }
    }

    /// Searches all that `offers` can make. `floor` and their prices are for `needs`.
    fn split(
        &mut self,
        needs: Needs,
        mut offers: Vec<Offer>,
        mut floor: f64,
        mut basis: Basis,
        budget: &mut Budget,
    ) -> Result<(), Spent> {
        while let Some(cap) = self.cap().filter(|cap| !exceeds(floor, *cap)) {
            offers.retain(|offer| !exceeds(floor + offer.surcharge, cap));
            if offers.is_empty() {
                return self.dive(needs, &offers, floor, budget);
            }
            let depth = self.chosen.len();
            if budget.within(DIVE, |budget| self.dive(needs, &offers, floor, budget))?.is_some() {
                break;
            }
            self.chosen.truncate(depth);
            let at = self.dead_ends.most_telling(&offers).expect("there are offers");
            if let Some(after) = self.choose(needs, offers[at], budget)? {
                let mut rest = offers_after(&offers, &offers[at], after, |_| true);
                let mut basis = basis.clone();
                let floor = price(self.task, after, &mut rest, self.cap().unwrap_or(0), &mut basis, budget)?;
                self.split(after, rest, floor, basis, budget)?;
            }
            self.chosen.pop();
            offers.remove(at);
            let Some(cap) = self.cap() else { break };
            floor = price(self.task, needs, &mut offers, cap, &mut basis, budget)?;
        }
        Ok(())
    }

    /// Like `split`, but with no repricing: tries each way to meet the hardest need.
    fn dive(&mut self, needs: Needs, offers: &[Offer], floor: f64, budget: &mut Budget) -> Result<(), Spent> {
        budget.spend(4 + offers.len() as u64 / 6)?;
        let naturals = self.task.meld_rules.wilds.naturals(needs.left.cards);
        let Some(mut ways) = self.dead_ends.ways_on(needs, naturals, offers) else { return self.record(needs, budget) };
        let key = (needs, self.barred(needs));
        if ways.is_empty() || self.failed.get(&key).copied() >= self.cap() {
            return Ok(());
        }
        ways.sort_by(|a, b| b.share.total_cmp(&a.share).then(a.surcharge.total_cmp(&b.surcharge)));
        for way in ways {
            let floor = floor + way.surcharge - f64::from(way.shape.loss);
            if let Some(after) = self.choose(needs, way, budget)?
                && let Some(cap) = self.cap().filter(|cap| !exceeds(floor, *cap))
            {
                budget.spend(offers.len() as u64 / 12)?;
                let rest = offers_after(offers, &way, after, |offer| !exceeds(floor + offer.surcharge, cap));
                self.dive(after, &rest, floor, budget)?;
            }
            self.chosen.pop();
        }
        if let Some(cap) = self.cap().filter(|_| !self.history_matters) {
            if self.failed.len() >= MOST_REMEMBERED {
                self.failed.clear();
            }
            self.failed.insert(key, cap);
        }
        Ok(())
    }

    /// Adds an offer to those chosen. Gives what is needed then, unless the search need not go on from there.
    fn choose(&mut self, needs: Needs, offer: Offer, budget: &mut Budget) -> Result<Option<Needs>, Spent> {
        self.chosen.push(offer);
        if self.cap().is_none() {
            return Ok(None);
        }
        let after = needs.after(&offer.shape);
        let is_sound = offer.shape.wilds == 0 || self.melds(after, budget)?.is_some();
        self.history_matters |= !is_sound;
        Ok(is_sound.then_some(after))
    }

    fn melds(&self, needs: Needs, budget: &mut Budget) -> Found<Vec<CardSet>> {
        let wild_cards = self.task.wild_cards(needs.left.cards);
        let shapes: Vec<Shape> = self.chosen.iter().map(|offer| offer.shape).collect();
        fill_gaps(self.task, self.table, &shapes, wild_cards, budget)
    }

    /// Keeps the table that the chosen shapes make. From here on only a better one is wanted.
    fn record(&mut self, needs: Needs, budget: &mut Budget) -> Result<(), Spent> {
        match self.melds(needs, budget)? {
            Some(melds) => (self.best, self.less_than) = (Some(melds), self.lost()),
            None => self.history_matters = true,
        }
        Ok(())
    }

    /// The shapes chosen that only M6 keeps from being chosen again.
    fn barred(&self, needs: Needs) -> Vec<Shape> {
        let unique = self.chosen.iter().filter(|offer| offer.unique).map(|offer| offer.shape);
        let mut barred: Vec<Shape> = unique.filter(needs.allows()).collect();
        barred.sort_unstable();
        barred
    }
}

/// The offers that are still open once `taken` is chosen, and `affordable`.
fn offers_after(offers: &[Offer], taken: &Offer, needs: Needs, affordable: impl Fn(&Offer) -> bool) -> Vec<Offer> {
    let allowed = needs.allows();
    let mut rest: Vec<Offer> =
        offers.iter().filter(|offer| allowed(&offer.shape) && affordable(offer)).copied().collect();
    if allowed(&taken.shape) {
        rest.retain_mut(|offer| {
            let same = (offer.shape.named, offer.shape.gaps) == (taken.shape.named, taken.shape.gaps);
            offer.share -= f64::from(same);
            !(same && taken.unique)
        });
    }
    rest
}
