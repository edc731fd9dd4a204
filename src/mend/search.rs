//! The search: every site near the fault first, then every other, keeping the repairs that get further.

use super::sightings::{sightings, stages};
use super::trial::Trials;
use super::{Reach, Reading, Repair, Site, Slip, SlipKind, odds};
use crate::cards::CardSet;
use crate::engine::{Fault, Finding, Part, Play, Seat, Stage};
use crate::rules::Rules;

/// How hard to look.
#[derive(Clone, Copy, Debug)]
pub struct Effort {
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

impl Effort {
    /// For a question that someone has asked: under a second.
    pub const THOROUGH: Effort = Effort { steps: 1_500_000, scope: Scope::Everywhere };
    /// For a report that a person will read.
    pub const QUICK: Effort = Effort { steps: 40_000, scope: Scope::Near };
    /// For each illegal record of an archive.
    pub const GLANCE: Effort = Effort { steps: 2_000, scope: Scope::Near };

    /// How many turns before the fault are looked at.
    fn look_back(self) -> usize {
        (self.steps as usize / 30).min(2_000)
    }
}

/// What a search found.
#[derive(Debug, Default)]
pub struct Slips {
    /// The likeliest first. If any makes the whole record legal, all do.
    pub ranked: Vec<Slip>,
    /// The steps that were not used.
    pub steps_left: u64,
    /// The steps ran out, or the record is too long to look all the way back.
    pub cut_short: bool,
}

pub(super) struct Search<'p> {
    pub trials: Trials<'p>,
    pub fault: &'p Finding<Fault>,
    /// The stage of the game searched at which the record breaks off.
    pub broken: Stage,
    pub scope: Scope,
    /// How far the record gets as it is written.
    as_written: Reach,
    pub found: Vec<Slip>,
}

/// The slips that would explain the first of `faults`, which a strict replay of `play` found.
pub fn find(rules: &Rules, play: &Play, faults: &[Finding<Fault>], effort: Effort) -> Slips {
    let Some(mut search) = Search::new(rules, play, faults, effort) else {
        return Slips { steps_left: effort.steps, ..Slips::default() };
    };
    search.look();
    if effort.scope == Scope::Everywhere {
        search.scope = Scope::Everywhere;
        search.look();
        search.missing_turns_in_full();
    }
    let Search { mut found, trials, .. } = search;
    found.sort_by(|one, other| other.reach.cmp(&one.reach).then(other.odds().total_cmp(&one.odds())));
    if found.first().is_some_and(|best| best.reach == Reach::End) {
        found.retain(|slip| slip.reach == Reach::End);
    }
    Slips {
        ranked: spread_out(found),
        steps_left: trials.steps_left(),
        cut_short: trials.is_spent() || trials.is_cut_short(),
    }
}

/// A turn that is missing from a stretch of plain turns fits anywhere in it. Places next to one that is listed already
/// say little more, so they give way to the others that get as far.
fn spread_out(ranked: Vec<Slip>) -> Vec<Slip> {
    let gap = |slip: &Slip| slip.site.stage.turn_number().filter(|_| slip.site.kind == SlipKind::Missing);
    let (mut listed, mut beside) = (Vec::<Slip>::new(), Vec::new());
    for slip in ranked {
        let is_beside = gap(&slip).is_some_and(|at| listed.iter().filter_map(gap).any(|other| at.abs_diff(other) == 1));
        if is_beside { beside.push(slip) } else { listed.push(slip) }
    }
    listed.append(&mut beside);
    listed.sort_by_key(|slip| std::cmp::Reverse(slip.reach));
    listed
}

impl<'p> Search<'p> {
    fn new(rules: &'p Rules, play: &'p Play, faults: &'p [Finding<Fault>], effort: Effort) -> Option<Search<'p>> {
        let fault = faults.first()?;
        let (game, broken) = match (&fault.what, fault.game, fault.stage) {
            (_, _, Stage::Players) => return None,
            // What is wrong then is how the game before ended.
            (Fault::GameUnfinished | Fault::MatchOver { .. }, game, _) => (game?.checked_sub(1)?, Stage::Claim),
            (_, None, stage) => (play.games.len().checked_sub(1)?, stage),
            (_, Some(game), stage) => (game, stage),
        };
        let trials = Trials::new(rules, play, game, effort.look_back(), effort.steps)?;
        Some(Search { trials, fault, broken, scope: Scope::Near, as_written: Reach::of(faults), found: Vec::new() })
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
    pub fn consider(&mut self, site: Site, was: Reading, repairs: impl IntoIterator<Item = Repair>) {
        // Fewer faults at the same place are progress, but not enough of it to invent a turn for.
        let least = if site.kind == SlipKind::Missing { self.as_written.at_best() } else { self.as_written };
        let (mut reach, mut best) = (least, Vec::new());
        for repair in repairs {
            if self.trials.is_spent() {
                break;
            }
            let Some(fared) = self.trials.attempt(&repair.edit).filter(|fared| fared.reach > least) else {
                continue;
            };
            if fared.reach > reach {
                (reach, best) = (fared.reach, Vec::new());
            }
            if fared.reach == reach {
                best.push(Repair { odds: repair.odds * odds::of_unseen(fared.unseen), ..repair });
            }
        }
        if !best.is_empty() {
            best.sort_by(|one, other| other.odds.total_cmp(&one.odds));
            self.keep(Slip { game: self.trials.game, site, player: self.player_at(site), was, repairs: best, reach });
        }
    }

    /// A site that is looked at again keeps the better of its two findings.
    fn keep(&mut self, slip: Slip) {
        match self.found.iter_mut().find(|known| known.site == slip.site) {
            Some(known) if (slip.reach, slip.odds()) > (known.reach, known.odds()) => *known = slip,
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

    /// Whose turn or showdown entry a stage is.
    pub fn player_of(&self, stage: Stage) -> Option<Seat> {
        match stage {
            Stage::Turn(_) => Some(self.trials.before(stage)?.next()),
            Stage::Showdown(at) => Some(self.trials.record().showdown.get(at)?.player),
            Stage::Players | Stage::Game | Stage::Start | Stage::Incident { .. } | Stage::Claim => None,
        }
    }

    /// The stages that can be edited, from the fault backwards.
    pub fn stages_back(&self) -> Vec<Stage> {
        let reached = |stage: &Stage| *stage == Stage::Start || self.trials.before(*stage).is_some();
        stages(self.trials.record()).rev().filter(reached).collect()
    }

    /// The indices of the turns to look at, from the fault backwards. `near` of them are near it.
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
