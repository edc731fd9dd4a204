//! `example`: starter records, from the binary itself.

use super::Failure;
use super::args::{Format, suggestion};
use super::output::Output;
use crate::record::{Node, Source};
use crate::rules::spells;
use clap::Args;

/// Each with its name. Its first line is a comment that says what it is.
const EXAMPLES: [(&str, &str); 9] = [
    ("game", include_str!("../../fixtures/games/erase.yaml")),
    ("chennai", include_str!("../../fixtures/games/chennai.yaml")),
    ("stock-out", include_str!("../../fixtures/games/stock-out.yaml")),
    ("onlooker", include_str!("../../fixtures/games/onlooker.yaml")),
    ("match", include_str!("../../fixtures/games/match.yaml")),
    ("dispute", include_str!("../../fixtures/disputes/take-too-deep.yaml")),
    ("take-to-add", include_str!("../../fixtures/disputes/take-to-add.yaml")),
    ("round-the-corner", include_str!("../../fixtures/disputes/round-the-corner.yaml")),
    ("joker-swap", include_str!("../../fixtures/disputes/joker-swap.yaml")),
];

/// Print a starter game, dispute or match
#[derive(Args)]
#[command(after_help = "Examples:
  vazhushal example > game.yaml
  vazhushal example dispute > dispute.yaml
  vazhushal example --list")]
pub struct Example {
    /// Which one: game, dispute, match, or another of --list
    #[arg(default_value = "game")]
    name: String,
    /// List the examples
    #[arg(long)]
    list: bool,
}

impl Example {
    pub fn run(self, out: &mut Output) -> Result<(), Failure> {
        if self.list {
            let line = |(name, text): (&str, &str)| {
                format!("{name:18}{}\n", text.lines().next().unwrap_or_default().trim_start_matches("# "))
            };
            out.write(EXAMPLES.map(line).concat());
            return Ok(());
        }
        let names = EXAMPLES.map(|(name, _)| name);
        let unknown = || {
            Failure::Usage(format!(
                "`{}` is not among the examples ({}){}",
                self.name,
                names.join(", "),
                suggestion(&self.name, names)
            ))
        };
        let (_, text) = EXAMPLES.into_iter().find(|(name, _)| spells(&self.name, name)).ok_or_else(unknown)?;
        match Node::from_source(&Source::inline(text)) {
            Ok(node) if out.format == Format::Json => out.record(&node),
            _ => out.write(text),
        }
        Ok(())
    }
}
