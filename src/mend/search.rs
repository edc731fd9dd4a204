//! The search: every site near the fault first, then every other, keeping the repairs that get further.

use super::sightings::{sightings, stages};
use super::trial::Trials;
use super::{Reach, Repair, Site, Slip, SlipKind, SlipValue, odds};
use crate::cards::CardSet;
use crate::case::Case;
use crate::engine::{Fault, Finding, Part, Seat, Stage};
use std::cmp::Reverse;

/// How hard to look.
#[derive(Clone, Copy, Debug)]
pub struct MendEffort {
    /// How many turns may be judged.
    pub steps: u64,
    pub scope: Scope,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Scope {
    /// Only what the fault itself points to.
    Near,
    Everywhere,
}

impl MendEffort {
    /// For when the user asked for the search: under a second.
    pub const THOROUGH: MendEffort = MendEffort { steps: 1_500_000, scope: Scope::Everywhere };
    /// For a report that a person will read.
    pub const QUICK: MendEffort = MendEffort { steps: 40_000, scope: Scope::Near };
    /// For each illegal record of an archive.
    pub const GLANCE: MendEffort = MendEffort { steps: 2_000, scope: Scope::Near };

    /// One step here costs about this many solver steps.
    pub const SOLVER_STEPS: u64 = 10;

    /// How many slips are wanted, and how many candidates of each. One more than is listed shows that there are others.
    fn wanted(self) -> (usize, usize) {
        if self.scope == Scope::Near { (1, 5) } else { (10, 61) }
    }

    /// How many turns before the fault are looked at.
    fn look_back(self) -> usize {
        (self.steps as usize / 30).min(2_000)
    }
}

/// What a search found.
#[derive(Debug, Default)]
pub struct Slips {
    /// The likeliest first, and up to ten. If any makes the whole record legal, all do.
    pub ranked: Vec<Slip>,
    /// The steps that were not used.
    pub steps_left: u64,
    /// The steps ran out, or the record is too long to look all the way back.
    pub cut_short: bool,
}

pub(super) struct SlipSearch<'p> {
    pub trials: Trials<'p>,
    pub fault: &'p Finding<Fault>,
    /// The stage of the game searched at which the record breaks off.
    pub broken: Stage,
    pub scope: Scope,
    /// How far the record gets as it is written.
    as_written: Reach,
    pub found: Vec<Slip>,
}

/// The slips that would explain the first of `faults`, which a strict replay of the case found.
pub fn find(case: &Case, faults: &[Finding<Fault>], effort: MendEffort) -> Slips {
    let Some(mut search) = SlipSearch::new(case, faults, effort) else {
        return Slips { steps_left: effort.steps, ..Slips::default() };
    };
    search.look();
    if effort.scope == Scope::Everywhere {
        search.scope = Scope::Everywhere;
        search.look();
        search.missing_turns_in_full();
    }
    let (steps_left, mut cut_short) = (search.trials.steps, search.trials.is_spent() || search.trials.is_cut_short());
    // Reserve steps for the witness to confirm the results, even if the search used them all.
    search.trials.steps = effort.steps / 2;
    let (mut ranked, (slips, candidates)) = (Vec::new(), effort.wanted());
    let mut legal = 0;
    for slip in rank(std::mem::take(&mut search.found)) {
        if legal == slips || (legal > 0 && slip.reach != Reach::End) {
            break;
        } else if slip.reach == Reach::End && search.trials.is_spent() && !ranked.is_empty() {
            cut_short = true;
            continue;
        }
        let confirmed = search.confirmed(slip, candidates);
        legal += usize::from(confirmed.as_ref().is_some_and(|slip| slip.reach == Reach::End));
        ranked.extend(confirmed);
    }
    ranked.retain(|slip| legal == 0 || slip.reach == Reach::End);
    ranked.sort_by_key(|slip| Reverse(slip.reach));
    ranked.truncate(slips);
    Slips { ranked, steps_left: steps_left.saturating_sub(effort.steps / 2 - search.trials.steps), cut_short }
}

/// Those that get furthest first, and of those the likeliest.
///
/// A missing turn fits anywhere in a run of plain turns. So a place next to one already listed adds little, and is
/// ranked after the other slips that get as far.
fn rank(mut ranked: Vec<Slip>) -> Vec<Slip> {
    ranked.sort_by(|one, other| other.reach.cmp(&one.reach).then(other.odds.total_cmp(&one.odds)));
    let gap = |slip: &Slip| slip.site.stage.turn_number().filter(|_| slip.site.kind == SlipKind::Missing);
    let (mut listed, mut beside) = (Vec::<Slip>::new(), Vec::new());
    for slip in ranked {
        let is_beside = gap(&slip).is_some_and(|at| listed.iter().filter_map(gap).any(|other| at.abs_diff(other) == 1));
        if is_beside { beside.push(slip) } else { listed.push(slip) }
    }
    listed.append(&mut beside);
    listed.sort_by_key(|slip| Reverse(slip.reach));
    listed
}

impl<'p> SlipSearch<'p> {
    fn new(case: &'p Case, faults: &'p [Finding<Fault>], effort: MendEffort) -> Option<SlipSearch<'p>> {
        let fault = faults.first()?;
        let (game, broken) = match (&fault.what, fault.game, fault.stage) {
            (_, _, Stage::Players) => return None,
            // What is wrong then is how the game before ended.
            (Fault::GameUnfinished | Fault::MatchOver { .. }, game, _) => (game?.checked_sub(1)?, Stage::Claim),
            (_, None, stage) => (case.document.play.games.len().checked_sub(1)?, stage),
            (_, Some(game), stage) => (game, stage),
        };
        let mut trials = Trials::new(case, game, broken, effort.look_back())?;
        trials.steps = effort.steps;
        trials.impossible_at = matches!(fault.what, Fault::Impossible(_)).then(|| Reach::of(faults));
        Some(SlipSearch { trials, fault, broken, scope: Scope::Near, as_written: Reach::of(faults), found: Vec::new() })
    }

    /// The cheapest kinds come first, for when the steps run out.
    fn look(&mut self) {
        self.turns_out_of_order();
        self.wrong_names();
        self.miscounted_takes();
        self.wrong_melds();
        self.wrong_results();
        self.misread_cards();
        self.missing_turns();
        self.things_left_out();
    }

    /// Tries the repairs of one site, and keeps those that get furthest if they get further than the record does.
    pub fn consider(&mut self, site: Site, was: SlipValue, repairs: impl IntoIterator<Item = Repair>) {
        // An inserted turn must get past the faulty stage. Just reducing the faults there is not enough.
        let least = if site.kind == SlipKind::Missing { self.as_written.at_best() } else { self.as_written };
        let (mut reach, mut best) = (least, Vec::new());
        for repair in repairs {
            if self.trials.is_spent() {
                break;
            }
            let Some(trial) = self.trials.attempt(&repair.edit).filter(|trial| trial.reach > least) else {
                continue;
            };
            if trial.reach > reach {
                (reach, best) = (trial.reach, Vec::new());
            }
            if trial.reach == reach {
                best.push(Repair { odds: repair.odds * odds::of_unseen(trial.unseen), ..repair });
            }
        }
        if !best.is_empty() {
            best.sort_by(|one, other| other.odds.total_cmp(&one.odds));
            let (game, player, odds) =
                (self.trials.game, self.player_at(site), best.iter().map(|repair| repair.odds).sum());
            self.keep(Slip { game, site, player, was, repairs: best, reach, odds });
        }
    }

    /// Cuts a slip to at most `candidates` repairs with distinct values. If the engine found that they make the record
    /// legal, keeps those that the witness confirms, or failing that those that get furthest. With `Scope::Near`,
    /// repairs after the first confirmed one are not checked.
    fn confirmed(&mut self, mut slip: Slip, candidates: usize) -> Option<Slip> {
        let (mut furthest, mut kept) = (self.as_written, Vec::<Repair>::new());
        for (tried, repair) in std::mem::take(&mut slip.repairs).into_iter().enumerate() {
            let (is_found, is_new) = (furthest == slip.reach, kept.iter().all(|known| known.now != repair.now));
            let needs_deal = slip.reach == Reach::End && !(is_found && self.scope == Scope::Near);
            if (is_found && kept.len() == candidates) || (needs_deal && tried > 0 && self.trials.is_spent()) {
                break;
            } else if is_found && !is_new {
                continue;
            }
            let reach = if needs_deal { self.trials.verdict(&repair.edit) } else { Some(slip.reach) };
            if reach > Some(furthest) {
                (furthest, kept) = (reach?, vec![repair]);
            } else if reach == Some(furthest) && is_new && (1..candidates).contains(&kept.len()) {
                kept.push(repair);
            }
        }
        (!kept.is_empty()).then_some(Slip { repairs: kept, reach: furthest, ..slip })
    }

    /// A site that is looked at again keeps the better of its two findings.
    fn keep(&mut self, slip: Slip) {
        match self.found.iter_mut().find(|known| known.site == slip.site) {
            Some(known) if (slip.reach, slip.odds) > (known.reach, known.odds) => *known = slip,
            Some(_) => {}
            None => self.found.push(slip),
        }
    }

    fn player_at(&self, site: Site) -> Option<Seat> {
        match site.part {
            Part::Hand(seat) | Part::MeldOf(seat, _) | Part::Score(seat) => Some(seat),
            _ => self.player_of(site.stage),
        }
    }

    /// Whose turn, ruling or showdown entry a stage is.
    pub fn player_of(&self, stage: Stage) -> Option<Seat> {
        match stage {
            Stage::Turn(_) => Some(self.trials.before(stage)?.next()),
            Stage::Showdown(at) => Some(self.trials.record().showdown.get(at)?.player),
            Stage::Incident { index, .. } => self.trials.record().incidents.get(index)?.what.player(),
            Stage::Players | Stage::Game | Stage::Start | Stage::Claim => None,
        }
    }

    /// The stages that can be edited, from the fault backwards.
    pub fn stages_back(&self) -> Vec<Stage> {
        let reached = |stage: &Stage| *stage == Stage::Start || self.trials.before(*stage).is_some();
        stages(self.trials.record()).rev().filter(reached).collect()
    }

    /// The indices of the turns to look at, from the fault backwards. With `Scope::Near`, only `near` of them.
    pub fn turns_back(&self, near: usize) -> Vec<usize> {
        self.trials.reached().take(if self.scope == Scope::Near { near } else { usize::MAX }).collect()
    }

    pub fn cards_named(&self, stage: Stage) -> CardSet {
        sightings(self.trials.record(), stage).into_iter().map(|(_, card)| card).collect()
    }

    pub fn pack(&self) -> CardSet {
        self.trials.rules.pack().cards()
    }
}
