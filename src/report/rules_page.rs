//! The rules page of the manual, from the catalogue.

use super::rules::codes;
use super::words::{joined, say};
use crate::rules::{Code, INTERPRETATIONS, Opt, Preset, Rule, RuleSet};

/// The rules page of the manual.
pub fn page() -> String {
    let mut out = String::from(include_str!("rules_preface.md"));
    let sets = RuleSet::NAMES.map(|name| format!("`{name}`")).join(" | ");
    say!(out, "\n| option | values | decides | {sets} |\n|---|---|---|---|---|---|");
    for option in Opt::ALL {
        let value = |set: RuleSet| match option.preset() {
            Preset::Always(_) | Preset::BySet { .. } => set.for_players(2).get(option).value_text(),
            Preset::ByPlayers { two, more } => format!("{two} for two players, else {more}"),
            Preset::PerDeck(each) => format!("{each} a deck"),
        };
        let (rule, presets) = (option.rule().number(), RuleSet::ALL.map(value).join(" | "));
        say!(out, "| `{}` | {} | {} ({rule}) | {presets} |", option.name(), option.values(), option.meaning());
    }
    for chapter in Rule::ALL.chunk_by(|a, b| a.chapter() == b.chapter()) {
        say!(out, "\n## {}\n", chapter[0].chapter());
        for &rule in chapter {
            let codes = joined(codes(rule).iter().map(|code| format!("`{code}`")), ", ");
            let codes = if codes.is_empty() { codes } else { format!("({codes})") };
            say!(out, "- **{} {}.** {} {codes}", rule.number(), rule.title(), rule.text());
        }
    }
    say!(out, "\n## Interpretations\n\nWhere the sources are silent or unclear.\n");
    say!(out, "| # | rule | question | answer | why |\n|---|---|---|---|---|");
    for point in INTERPRETATIONS {
        let cells = [point.number, point.rule.number(), point.question, point.answer, point.reason];
        say!(out, "| {} |", cells.join(" | "));
    }
    say!(out, "\n## Other codes\n\nThe codes of unreadable documents, and of warnings.\n");
    say!(out, "| code | meaning |\n|---|---|");
    for code in Code::ALL.iter().filter(|code| code.rule().is_none()) {
        say!(out, "| `{}` | {} |", code.name(), code.meaning());
    }
    out
}
