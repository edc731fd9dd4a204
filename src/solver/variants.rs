//! The same record under other rules.

use crate::engine::{Fault, Finding, GameResult, Judgement, Outcome, Play, Seats, Stage, Tolerance, replay};
use crate::rules::{Code, HouseRules, Opt, RuleSet, Setting};

pub fn judge(rules: &HouseRules, play: &Play) -> Judgement {
    replay(&rules.resolve(play.players), play, Tolerance::Strict, |_, _, _| {})
}

/// How far into a record something is.
fn progress(finding: &Finding<Fault>) -> (usize, Stage) {
    (finding.game.unwrap_or(if finding.stage == Stage::Players { 0 } else { usize::MAX }), finding.stage)
}

/// Other rules under which a record is legal up to and including a fault.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Alternative {
    Set(RuleSet),
    Option(Setting),
}

/// Of an option with more values than this, only those of the rule sets are tried.
const FEW_VALUES: usize = 10;

/// The rule sets, and the single changes to options that bear on it, that would let `fault` stand.
pub fn alternatives(rules: &HouseRules, play: &Play, fault: &Finding<Fault>) -> Vec<Alternative> {
    let options = fault.what.code().options();
    if options.is_empty() {
        return Vec::new();
    }
    let passes =
        |other: &HouseRules| judge(other, play).faults.first().is_none_or(|first| progress(first) > progress(fault));
    let current = rules.resolve(play.players);
    let nearest = |&option: &Opt| {
        let now = current.get(option).number();
        let mut others: Vec<Setting> = option.settings().collect();
        if others.len() > FEW_VALUES {
            others = RuleSet::ALL.map(|set| set.for_players(play.players).get(option)).into();
        }
        others.retain(|setting| setting.number() != now);
        others.sort_by_key(|setting| (setting.number() < now, setting.number().abs_diff(now)));
        others.into_iter().find(|setting| passes(&rules.with(*setting))).map(Alternative::Option)
    };
    let differs =
        |set: &RuleSet| options.iter().any(|option| set.for_players(play.players).get(*option) != current.get(*option));
    let sets =
        RuleSet::ALL.into_iter().filter(|set| differs(set) && passes(&HouseRules::from(*set))).map(Alternative::Set);
    options.iter().filter_map(nearest).chain(sets).collect()
}

/// What a judgement comes to, for telling whether two agree.
#[derive(Clone, Debug, PartialEq)]
struct Upshot {
    /// The first fault's code, or else how it ended and who won.
    gist: Result<(Outcome, Option<Seats>), Code>,
    turns: usize,
    results: Vec<GameResult>,
}

impl Upshot {
    fn of(judgement: &Judgement) -> Upshot {
        let of_match = judgement.standing.as_ref().map(|standing| (standing.outcome, standing.winners));
        let of_game = judgement.games.last().map(|end| (end.result.outcome, end.result.winners));
        let gist = match judgement.faults.first() {
            Some(fault) => Err(fault.what.code()),
            None => Ok(of_match.or(of_game).unwrap_or((Outcome::Unfinished, None))),
        };
        let results =
            if gist.is_ok() { judgement.games.iter().map(|end| end.result.clone()).collect() } else { Vec::new() };
        Upshot { gist, turns: judgement.turns, results }
    }
}

/// A change to one option that alters a record's verdict or result.
pub struct Change {
    pub setting: Setting,
    /// For a number, the last of the following values that have the same sort of effect.
    pub through: Setting,
    pub judgement: Judgement,
}

pub fn changes(rules: &HouseRules, play: &Play) -> Vec<Change> {
    let base = Upshot::of(&judge(rules, play));
    // Values have the same sort of effect if neither changes anything, or both lead to the same end.
    let effect =
        |judgement: &Judgement| Some(Upshot::of(judgement)).filter(|upshot| *upshot != base).map(|upshot| upshot.gist);
    let mut found = Vec::new();
    for option in Opt::ALL {
        let mut settings: Vec<Setting> = option.settings().collect();
        if option == Opt::Wins {
            // More wins than one above the number of games all come to the same.
            settings.truncate(if play.is_match() { play.games.len() + 1 } else { 0 });
        }
        let mut rest = &settings[..];
        while let Some((&setting, later)) = rest.split_first() {
            let judgement = judge(&rules.with(setting), play);
            let own = effect(&judgement);
            let is_alike = |other: &Setting| effect(&judge(&rules.with(*other), play)) == own;
            let alike = match later.first() {
                Some(next) if setting.word().is_some() || !is_alike(next) => 0,
                // Each effect of `wins` is that of one stretch of values, so a long match need not be replayed for each.
                _ if option == Opt::Wins => later.partition_point(is_alike),
                _ => later.iter().take_while(|other| is_alike(other)).count(),
            };
            if own.is_some() {
                found.push(Change { setting, through: rest[alike], judgement });
            }
            rest = &later[alike..];
        }
    }
    found
}
