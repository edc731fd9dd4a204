//! The same record under other rules.

use crate::engine::{Fault, Finding, GameResult, Judgement, Outcome, Play, Seats, Stage, Tolerance, replay};
use crate::rules::{Code, HouseRules, Opt, RuleSet, Setting};

pub fn judge(rules: &HouseRules, play: &Play) -> Judgement {
    replay(&rules.resolve(play.players), play, Tolerance::Strict, |_, _, _| {})
}

/// How far into a record something is.
fn progress(finding: &Finding<Fault>) -> (usize, u8, usize) {
    let (stage, index) = match finding.stage {
        Stage::Players => return (0, 0, 0),
        Stage::Game => (1, 0),
        Stage::Start => (2, 0),
        Stage::Turn(index) => (3, index),
        Stage::Showdown(index) => (4, index),
        Stage::Claim => (5, 0),
    };
    (finding.game.unwrap_or(usize::MAX), stage, index)
}

/// Other rules under which a record is legal up to and including a fault.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Alternative {
    Set(RuleSet),
    Option(Setting),
}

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
        let mut others: Vec<Setting> = option.settings().filter(|setting| setting.number() != now).collect();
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
pub struct Verdict {
    /// The first fault's code, or else how it ended and who won.
    gist: Result<(Outcome, Option<Seats>), Code>,
    turns: usize,
    results: Vec<GameResult>,
}

impl Verdict {
    pub fn of(judgement: &Judgement) -> Verdict {
        let of_match = judgement.standing.as_ref().map(|standing| (standing.outcome, standing.winners));
        let of_game = judgement.games.last().map(|end| (end.result.outcome, end.result.winners));
        let gist = match judgement.faults.first() {
            Some(fault) => Err(fault.what.code()),
            None => Ok(of_match.or(of_game).unwrap_or((Outcome::Unfinished, None))),
        };
        let results = judgement.games.iter().filter(|_| gist.is_ok()).map(|end| end.result.clone()).collect();
        Verdict { gist, turns: judgement.turns, results }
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
    let base = Verdict::of(&judge(rules, play));
    let mut found: Vec<Change> = Vec::new();
    // More wins than one above the number of games all come to the same.
    let matters = |setting: &Setting| {
        setting.option() != Opt::Wins || (play.is_match() && usize::from(setting.number()) <= play.games.len() + 1)
    };
    for setting in Opt::ALL.into_iter().flat_map(Opt::settings).filter(matters) {
        let judgement = judge(&rules.with(setting), play);
        let verdict = Verdict::of(&judgement);
        let follows = |last: &&mut Change| {
            let next_value = last.through.option() == setting.option() && last.through.number() + 1 == setting.number();
            next_value && setting.word().is_none() && Verdict::of(&last.judgement).gist == verdict.gist
        };
        match found.last_mut().filter(follows) {
            _ if verdict == base => {}
            Some(last) => last.through = setting,
            None => found.push(Change { setting, through: setting, judgement }),
        }
    }
    found
}
