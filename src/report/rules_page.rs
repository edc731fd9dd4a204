//! The rules page of the manual, from the catalogue.

use super::rules::codes;
use super::words::say;
use crate::rules::{Code, INTERPRETATIONS, Opt, Preset, Rule, RuleSet};

/// The rules page of the manual.
pub fn page() -> String {
    let mut out = String::from(include_str!("rules_preface.md"));
    say!(
        out,
        "\n| option | values | decides | {} |\n|---|---|---|---|---|---|",
        RuleSet::NAMES.map(|name| format!("`{name}`")).join(" | ")
    );
    for option in Opt::ALL {
        let value = |set: RuleSet| match option.preset() {
            Preset::Always(_) | Preset::BySet { .. } => set.for_players(2).get(option).value_text(),
            Preset::ByPlayers { two, more } => format!("{two} for two players, else {more}"),
            Preset::PerDeck(each) => format!("{each} a deck"),
        };
        say!(
            out,
            "| `{}` | {} | {} ({}) | {} |",
            option.name(),
            option.values(),
            option.meaning(),
            option.rule().number(),
            RuleSet::ALL.map(value).join(" | ")
        );
    }
    for chapter in Rule::ALL.chunk_by(|a, b| a.chapter() == b.chapter()) {
        say!(out, "\n## {}\n", chapter[0].chapter());
        for &rule in chapter {
            let codes: Vec<String> = codes(rule).iter().map(|code| format!("`{code}`")).collect();
            say!(
                out,
                "- **{} {}.** {} {}",
                rule.number(),
                rule.title(),
                rule.text(),
                if codes.is_empty() { String::new() } else { format!("({})", codes.join(", ")) }
            );
        }
    }
    say!(
        out,
        "\n## Interpretations\n\nWhere the sources are silent or unclear.\n\n| # | rule | question | answer | why |\n|---|---|---|---|---|"
    );
    INTERPRETATIONS.iter().for_each(|point| {
        say!(
            out,
            "| {} | {} | {} | {} | {} |",
            point.number,
            point.rule.number(),
            point.question,
            point.answer,
            point.reason
        )
    });
    say!(
        out,
        "\n## Other codes\n\nThe codes of unreadable documents, and of warnings.\n\n| code | meaning |\n|---|---|"
    );
    Code::ALL
        .iter()
        .filter(|code| code.rule().is_none())
        .for_each(|code| say!(out, "| `{}` | {} |", code.name(), code.meaning()));
    out
}
