//! The same record under other rules.

use crate::cards::Card;
use crate::case::{Case, Request};
use crate::engine::{Fault, Finding, GameResult, Judgement, Outcome, Play, Seats, Stage, State, Tolerance, replay};
use crate::record::Read;
use crate::rules::{Code, HouseRules, Opt, RuleSet, Rules, Setting};
use crate::solver::{Finish, Solver, StepPool};
use crate::witness;

/// A record to be judged many times. Each time may need a long witness search, so they share one step budget.
struct Retrial<'p> {
    play: &'p Play,
    pool: StepPool,
}

impl<'p> Retrial<'p> {
    fn of(case: &'p Case) -> Retrial<'p> {
        Retrial { play: &case.document.play, pool: case.pool.or_of(Solver::THOROUGH / 4) }
    }

    fn judge(&self, rules: &HouseRules) -> Judgement {
        witness::judge(&rules.resolve(self.play.players), self.play, Tolerance::Strict, &self.pool)
    }

    /// The value of an option above which every value gives the same judgement.
    fn last_that_matters(&self, own: &HouseRules, option: Opt) -> u16 {
        let rules = own.resolve(self.play.players);
        match option {
            Opt::LineLimit => {
                let mut longest = 1;
                let watch = |_, _, state: &State| longest = state.line().len().max(longest);
                let unlimited = replay(&Rules { line_limit: 0, ..rules }, self.play, Tolerance::Strict, watch);
                if unlimited.faults.is_empty() { longest as u16 } else { u16::MAX }
            }
            Opt::JokerInHand => {
                let ends = replay(&rules, self.play, Tolerance::Strict, |_, _, _| {}).games;
                if ends.iter().any(|end| end.result.outcome == Outcome::StockOut) { u16::MAX } else { 0 }
            }
            _ => u16::MAX,
        }
    }
}

fn is_proved_legal(judgement: &Judgement) -> bool {
    judgement.faults.is_empty() && !judgement.is_undecided()
}

/// How far into a record something is.
fn progress(finding: &Finding<Fault>) -> (usize, Stage) {
    (finding.game.unwrap_or(if finding.stage == Stage::Players { 0 } else { usize::MAX }), finding.stage)
}

/// Rules other than a record's own.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Alternative {
    Set(RuleSet),
    Option(Setting),
}

/// If an option has more values than this, only those that the rule sets use are tried.
const FEW_VALUES: usize = 10;

/// The rule sets, and the single changes to options that bear on it, under which the record is legal up to and
/// including `fault`.
pub(super) fn alternatives(case: &Case, fault: &Finding<Fault>) -> Vec<Alternative> {
    let (rules, play) = (&case.document.rules, &case.document.play);
    let options = fault.what.code().options();
    if options.is_empty() {
        return Vec::new();
    }
    let retrial = Retrial::of(case);
    let passes = |other: &HouseRules| {
        let judgement = retrial.judge(other);
        judgement.faults.first().map_or(is_proved_legal(&judgement), |first| progress(first) > progress(fault))
    };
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

/// A summary of a judgement, for telling whether two agree.
#[derive(Clone, Debug, PartialEq)]
struct Gist {
    /// The first fault's code, or else how it ended and who won.
    end: Result<(Outcome, Option<Seats>), Code>,
    turns: usize,
    results: Vec<GameResult>,
}

impl Gist {
    fn of(judgement: &Judgement) -> Gist {
        let of_match = judgement.standing.as_ref().map(|standing| (standing.outcome, standing.winners));
        let of_game = judgement.games.last().map(|end| (end.result.outcome, end.result.winners));
        let end = match judgement.faults.first() {
            Some(fault) => Err(fault.what.code()),
            None => Ok(of_match.or(of_game).unwrap_or((Outcome::Unfinished, None))),
        };
        let results =
            if end.is_ok() { judgement.games.iter().map(|end| end.result.clone()).collect() } else { Vec::new() };
        Gist { end, turns: judgement.turns, results }
    }
}

/// A change to one option that alters a record's verdict or result.
struct OptionEffect {
    setting: Setting,
    /// For a number, the last of the following values that have the same sort of effect.
    through: Setting,
    judgement: Judgement,
}

/// Once the steps run out, the remaining values are not tried.
fn changes(rules: &HouseRules, retrial: &Retrial) -> Vec<OptionEffect> {
    let (play, base) = (retrial.play, Gist::of(&retrial.judge(rules)));
    // Values have the same sort of effect if neither changes anything, or both lead to the same end.
    let effect = |judgement: &Judgement| Some(Gist::of(judgement)).filter(|gist| *gist != base).map(|gist| gist.end);
    let mut found = Vec::new();
    for option in Opt::ALL {
        let mut settings: Vec<Setting> = option.settings().collect();
        if option == Opt::Wins {
            // Every value of `wins` above the number of games has the same effect, so try only the first.
            settings.truncate(if play.is_match() { play.games.len() + 1 } else { 0 });
        }
        let (mut rest, last) = (&settings[..], retrial.last_that_matters(rules, option));
        while let Some((&setting, later)) = rest.split_first().filter(|_| !retrial.pool.is_empty()) {
            let judgement = retrial.judge(&rules.with(setting));
            let own = effect(&judgement);
            let is_alike = |other: &Setting| {
                other.number() > last
                    || (!retrial.pool.is_empty() && effect(&retrial.judge(&rules.with(*other))) == own)
            };
            let alike = match later.first() {
                Some(next) if setting.word().is_some() || !is_alike(next) => 0,
                // Values of `wins` with the same effect are contiguous, so bisect: a long match is slow to replay.
                _ if option == Opt::Wins => later.partition_point(is_alike),
                _ => later.iter().take_while(|other| is_alike(other)).count(),
            };
            if own.is_some() {
                found.push(OptionEffect { setting, through: rest[alike], judgement });
            }
            rest = &later[alike..];
        }
    }
    found
}

/// The single changes, and then the rule sets, under which the whole of an illegal record is legal.
pub fn excusing_rules(case: &Case) -> Vec<Alternative> {
    let retrial = Retrial::of(case);
    let sets: Vec<_> = RuleSet::ALL.into_iter().filter(|set| is_proved_legal(&retrial.judge(&(*set).into()))).collect();
    let options =
        changes(&case.document.rules, &retrial).into_iter().filter(|change| is_proved_legal(&change.judgement));
    options.map(|change| Alternative::Option(change.setting)).chain(sets.into_iter().map(Alternative::Set)).collect()
}

/// A record judged under some rules.
pub struct Rejudged {
    pub rules: HouseRules,
    pub judgement: Judgement,
    /// As [`Case::blocked_take`] gives it.
    pub blocked_take: Option<Card>,
    pub is_certain: bool,
}

impl Rejudged {
    fn of(case: &Case) -> Rejudged {
        let (rules, judgement) = (case.document.rules, case.judgement.clone());
        Rejudged { rules, judgement, blocked_take: case.blocked_take(), is_certain: case.is_certain() }
    }

    fn whole(rules: HouseRules, judgement: Judgement) -> Rejudged {
        Rejudged { rules, is_certain: judgement.doubts.is_empty(), judgement, blocked_take: None }
    }
}

pub struct UnderOtherRules {
    pub recorded: Rejudged,
    pub sets: [Rejudged; 3],
    /// For each option that matters: the first and last of a range of values with one effect, and the first's result.
    pub options: Vec<(Setting, Setting, Rejudged)>,
    /// The steps ran out, so other options may matter too.
    pub cut_short: bool,
}

/// `written` is the case with its last turn as it is written. With steps for `finishing` that turn, each set of rules
/// may finish it in its own way.
pub fn compare(written: &Case, finishing: Option<u64>) -> UnderOtherRules {
    let (own, retrial) = (written.document.rules, Retrial::of(written));
    let request = Request { partial: finishing, pool: retrial.pool.clone(), ..Request::default() };
    let finished = |rules| {
        let mut read = Read { source: written.source, tree: written.tree.clone(), value: written.document.clone() };
        read.value.rules = rules;
        Case::new(read, &request).ok()
    };
    let under = |rules: HouseRules, judged: Option<Judgement>| match finishing.and_then(|_| finished(rules)) {
        Some(case) => Rejudged::of(&case),
        None => Rejudged::whole(rules, judged.unwrap_or_else(|| retrial.judge(&rules))),
    };
    // The options that matter are looked for on a whole turn.
    let whole = finishing.and_then(|_| finished(own)).map(|mut case| {
        if let Some(begun) = case.unfinished.take()
            && let Finish::Thus(turn) = begun.finish
        {
            case.document.play.games[begun.game].turns[begun.turn] = turn;
        }
        case.document.play
    });
    let recorded = under(own, Some(written.judgement.clone()));
    let sets = RuleSet::ALL.map(|set| under(set.into(), None));
    let of_whole = Retrial { play: whole.as_ref().unwrap_or(retrial.play), pool: retrial.pool.clone() };
    let option =
        |OptionEffect { setting, through, judgement }| (setting, through, under(own.with(setting), Some(judgement)));
    let mut options: Vec<_> = changes(&own, &of_whole).into_iter().map(option).collect();
    options.retain(|(.., other)| finishing.is_none() || Gist::of(&other.judgement) != Gist::of(&recorded.judgement));
    UnderOtherRules { sets, options, recorded, cut_short: retrial.pool.is_empty() }
}
