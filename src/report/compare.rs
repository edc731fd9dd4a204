//! The report of `compare`.

use super::verdict::{OptionValue, ResultReport};
use super::words::{Look, Names, rules_text, say};
use super::{Heading, Verdict, message};
use crate::case::Case;
use crate::engine::{Fault, Judgement};
use crate::rules::{HouseRules, RuleSet};
use crate::solver::{Change, changes, judge};
use schemars::JsonSchema;
use serde::Serialize;

/// The verdict under one set of rules.
#[derive(Serialize, JsonSchema)]
struct Row {
    verdict: Verdict,
    turns: usize,
    result: Option<ResultReport>,
    /// Of the first error.
    code: Option<&'static str>,
    rule: Option<&'static str>,
    game: Option<usize>,
    /// The turn of the first error, or else of the error that these rules do away with.
    turn: Option<usize>,
    message: String,
}

#[derive(Serialize, JsonSchema)]
struct UnderSet {
    rules: &'static str,
    #[serde(flatten)]
    row: Row,
}

#[derive(Serialize, JsonSchema)]
struct UnderOption {
    option: &'static str,
    value: OptionValue,
    /// For a number, the last of the following values with the same sort of effect.
    through: OptionValue,
    #[serde(flatten)]
    row: Row,
    #[serde(skip)]
    label: String,
}

/// One record under each rule set, and under each single option that matters to it.
#[derive(Serialize, JsonSchema)]
pub struct Comparison {
    file: String,
    document: usize,
    id: Option<String>,
    /// Under the record's own rules.
    recorded: UnderSet,
    rule_sets: Vec<UnderSet>,
    options: Vec<UnderOption>,
    #[serde(skip)]
    own_rules: String,
}

fn row(case: &Case, rules: HouseRules, judgement: &Judgement) -> Row {
    let (players, first) = (&case.document.players, judgement.faults.first());
    let names = Names(players);
    let scores = |end: &crate::engine::GameEnd| {
        end.result.scores.as_ref().map_or(String::new(), |scores| {
            format!(" (scores: {})", scores.iter().map(i32::to_string).collect::<Vec<_>>().join(", "))
        })
    };
    let message = match (first, &judgement.standing, judgement.games.last()) {
        (Some(found), ..) if found.what == Fault::UnderCardMissing => {
            "the record lacks the under card, which these rules need".into()
        }
        (Some(found), ..) => message::of_fault(found, names, &rules.resolve(players.len())).0,
        (None, Some(standing), _) => names.standing(standing),
        (None, None, end) => end.map_or(String::new(), |end| super::text::result(case, &end.result) + &scores(end)),
    };
    Row {
        verdict: Verdict::of(judgement),
        turns: judgement.turns,
        result: if first.is_none() { ResultReport::new(players, judgement) } else { None },
        code: first.map(|found| found.what.code().name()),
        rule: first.and_then(|found| Some(found.rule()?.number())),
        game: first.and_then(|found| case.game_number(found.game)),
        turn: first.and_then(|found| found.stage.turn_number()),
        message,
    }
}

impl Comparison {
    pub fn new(heading: Heading, case: &Case) -> Comparison {
        let (own, play) = (case.document.rules, &case.document.play);
        let recorded = UnderSet { rules: own.base.name(), row: row(case, own, &case.judgement) };
        let under_option = |change: &Change| {
            let (option, mut row) = (change.setting.option(), row(case, own.with(change.setting), &change.judgement));
            row.rule = Some(option.rule().number());
            if row.verdict == Verdict::Legal {
                (row.game, row.turn) = (recorded.row.game, recorded.row.turn);
            }
            let through = if change.through == change.setting {
                String::new()
            } else {
                row.message += &format!(" (with {})", change.setting.number());
                format!(" to {}", change.through.number())
            };
            let label = format!("{}{through} (rule {})", change.setting, option.rule().number());
            UnderOption {
                option: option.name(),
                value: change.setting.into(),
                through: change.through.into(),
                row,
                label,
            }
        };
        Comparison {
            file: heading.file.to_owned(),
            document: heading.document,
            id: case.document.id.clone(),
            rule_sets: RuleSet::ALL
                .map(|set| UnderSet { rules: set.name(), row: row(case, set.into(), &judge(&set.into(), play)) })
                .into(),
            options: changes(&own, play).iter().map(under_option).collect(),
            recorded,
            own_rules: rules_text(&own, case.document.players.len()),
        }
    }

    pub fn to_text(&self, look: Look) -> String {
        let line = |label: &str, width: usize, row: &Row| {
            let game = row.game.map_or(String::new(), |game| format!("game {game}, "));
            let verdict = match (row.verdict, row.turn) {
                (Verdict::Legal, Some(turn)) => format!("legal, {game}turn {turn} included"),
                (Verdict::Illegal, Some(turn)) => format!("illegal at {game}turn {turn}"),
                (Verdict::Unreadable, _) => "cannot be judged".into(),
                (verdict, _) => verdict.name().into(),
            };
            format!(
                "  {label:width$}  {}: {}{}\n",
                look.bold(verdict),
                row.message,
                row.code.map_or(String::new(), |code| format!(" [{code}]"))
            )
        };
        let mut out = format!(
            "As recorded, under the {}:\n{}\nUnder each rule set:\n",
            self.own_rules,
            &line("", 0, &self.recorded.row)[2..]
        );
        self.rule_sets.iter().for_each(|set| out += &line(set.rules, 13, &set.row));
        if self.options.is_empty() {
            say!(out, "\nNo single option changes the verdict or the result.");
        } else {
            say!(out, "\nWith one option changed:");
        }
        let width = self.options.iter().map(|option| option.label.len()).max().unwrap_or(0);
        self.options.iter().for_each(|option| out += &line(&option.label, width, &option.row));
        out
    }
}
