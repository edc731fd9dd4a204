//! The report of `compare`.

use super::verdict::{OptionValue, ResultReport};
use super::words::{Look, say};
use super::{Heading, Verdict, message};
use crate::analysis::{Rejudged, UnderOtherRules};
use crate::case::Case;
use crate::engine::{Fault, GameEnd};
use crate::rules::Setting;
use schemars::JsonSchema;
use serde::Serialize;

/// The verdict under one set of rules.
#[derive(Serialize, JsonSchema)]
struct VerdictRow {
    verdict: Verdict,
    /// False if the verdict rests on hidden cards.
    certain: bool,
    turns: usize,
    result: Option<ResultReport>,
    /// Of the first error.
    code: Option<&'static str>,
    rule: Option<&'static str>,
    game: Option<usize>,
    /// The turn of the first error, or else of the error that these rules do away with.
    turn: Option<usize>,
    message: String,
    #[serde(skip)]
    is_undecided: bool,
}

#[derive(Serialize, JsonSchema)]
struct UnderSet {
    rules: &'static str,
    #[serde(flatten)]
    row: VerdictRow,
}

#[derive(Serialize, JsonSchema)]
struct UnderOption {
    option: &'static str,
    value: OptionValue,
    /// For a number, the last of the following values with the same sort of effect.
    through: OptionValue,
    /// What `value` means, in words.
    meaning: String,
    #[serde(flatten)]
    row: VerdictRow,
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
    /// Only if the search ran out of steps, so that other options may matter too.
    #[serde(skip_serializing_if = "std::ops::Not::not", default)]
    cut_short: bool,
    #[serde(skip)]
    own_rules: String,
}

fn row(case: &Case, Rejudged { rules, judgement, blocked_take, is_certain }: &Rejudged) -> VerdictRow {
    let (players, names, first) = (&case.document.players, case.names(), judgement.faults.first());
    let scores = |end: &GameEnd| {
        let scores: Vec<String> = end.result.scored().map(|(_, score)| score.to_string()).collect();
        if scores.is_empty() { String::new() } else { format!(" (scores: {})", scores.join(", ")) }
    };
    let message = match (first, &judgement.standing, judgement.games.last()) {
        (Some(found), ..) if found.what == Fault::UnderCardMissing => {
            "the record lacks the under card, which these rules need".into()
        }
        (Some(found), ..) => message::of_fault_or_take(found, *blocked_take, names, &rules.resolve(players.len())),
        (None, Some(standing), _) => names.standing(standing),
        (None, None, end) => end.map_or(String::new(), |end| super::text::result(case, end) + &scores(end)),
    };
    VerdictRow {
        verdict: Verdict::of(judgement),
        certain: *is_certain,
        turns: judgement.turns,
        result: if first.is_none() { ResultReport::new(players, judgement, &[]) } else { None },
        code: first.map(|found| found.what.code().name()),
        rule: first.and_then(|found| Some(found.rule()?.number())),
        game: first.and_then(|found| case.game_number(found.game)),
        turn: first.and_then(|found| found.stage.turn_number()),
        message,
        is_undecided: judgement.is_undecided(),
    }
}

impl Comparison {
    pub fn new(heading: Heading, case: &Case, compared: &UnderOtherRules) -> Comparison {
        let under_set = |judged: &Rejudged| UnderSet { rules: judged.rules.base.name(), row: row(case, judged) };
        let recorded = under_set(&compared.recorded);
        let under_option = |&(setting, last, ref judged): &(Setting, Setting, Rejudged)| {
            let (option, mut row) = (setting.option(), row(case, judged));
            row.rule = Some(option.rule().number());
            if row.verdict == Verdict::Legal {
                (row.game, row.turn) = (recorded.row.game, recorded.row.turn);
            }
            let mut label = setting.to_string();
            if last != setting {
                row.message += &format!(" (with {})", setting.number());
                label += &format!(" to {}", last.number());
            }
            label += &format!(" (rule {})", option.rule().number());
            let meaning = super::rules::setting_clause(setting);
            UnderOption { option: option.name(), value: setting.into(), through: last.into(), meaning, row, label }
        };
        Comparison {
            file: heading.file.to_owned(),
            document: heading.document,
            id: case.document.id.clone(),
            rule_sets: compared.sets.iter().map(under_set).collect(),
            options: compared.options.iter().map(under_option).collect(),
            recorded,
            cut_short: compared.cut_short,
            own_rules: case.rules_text(),
        }
    }

    pub fn to_text(&self, look: Look) -> String {
        let line = |row: &VerdictRow| {
            let game = row.game.map_or(String::new(), |game| format!("game {game}, "));
            let verdict = match (row.verdict, row.turn) {
                _ if row.is_undecided => "undecided, and taken as legal".into(),
                (Verdict::Legal, Some(turn)) => format!("legal, {game}turn {turn} included"),
                (Verdict::Illegal, Some(turn)) => format!("illegal at {game}turn {turn}"),
                (Verdict::Unreadable, _) => "cannot be judged".into(),
                (verdict, _) => verdict.name().into(),
            };
            let code = row.code.map_or(String::new(), |code| format!(" [{code}]"));
            format!("{}: {}{code}", look.bold(verdict), row.message)
        };
        let mut out = format!("As recorded, under the {}:\n  {}\n", self.own_rules, line(&self.recorded.row));
        say!(out, "\nUnder each rule set:");
        self.rule_sets.iter().for_each(|set| say!(out, "  {:13}  {}", set.rules, line(&set.row)));
        if !self.options.is_empty() {
            say!(out, "\nWith one option changed:");
        } else if !self.cut_short {
            say!(out, "\nNo single option changes the verdict or the result.");
        }
        let width = self.options.iter().map(|option| option.label.len()).max().unwrap_or(0);
        self.options.iter().for_each(|option| say!(out, "  {:width$}  {}", option.label, line(&option.row)));
        if self.cut_short {
            say!(out, "\nThe search ran out of steps, so other options may matter too.");
        }
        out
    }
}
