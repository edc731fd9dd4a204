//! `example`: starter records, from the binary itself.

use super::Printed;
use super::prelude::*;
use crate::record::Node;
use crate::rules::{spells, suggestion};

/// By name. The first line of each is a comment that says what it is.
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

request! {
    /// Print a starter game, dispute or match
    #[command(after_help = "Examples:
  vazhushal example > game.yaml
  vazhushal example dispute > dispute.yaml
  vazhushal example --list")]
    pub struct ExampleCommand {
        /// Which one: game, dispute, match, or another of --list
        #[arg(value_name = "NAME")]
        name: String = "game".to_owned(),
        /// List the examples
        #[arg(long)]
        list: bool,
    }
}

impl Command for ExampleCommand {
    const READS: Reads = Reads::Nothing;
    type Answer = RecordSchema;

    fn run(self, call: &mut Call) -> Result<(), WrongCall> {
        if self.list {
            let about = |yaml: &'static str| yaml.lines().next().unwrap_or_default().trim_start_matches("# ");
            call.text(EXAMPLES.map(|(name, yaml)| format!("{name:18}{}\n", about(yaml))).concat());
            return Ok(());
        }
        let Some((_, yaml)) = EXAMPLES.into_iter().find(|(name, _)| spells(&self.name, name)) else {
            let (name, names) = (self.name, EXAMPLES.map(|(name, _)| name));
            let (all, nearest) = (names.join(", "), suggestion(&name, names));
            return Err(WrongCall(format!("`{name}` is not among the examples ({all}){nearest}")));
        };
        match Node::of_yaml(yaml) {
            Some(tree) if call.format == Format::Json => call.record(&tree),
            _ => call.out.print(Printed::Record, yaml.to_owned()),
        }
        Ok(())
    }
}
