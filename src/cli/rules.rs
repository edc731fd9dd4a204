//! `rules`: the rules in force, or one explained.

use super::Failure;
use super::args::Common;
use super::output::Output;
use crate::command::{self, RulesRequest};
use clap::Args;

/// Print the rules in force, or explain one with examples
#[derive(Args)]
#[command(after_help = "Examples:
  vazhushal rules --rules chennai --players 4
  vazhushal rules T6
  vazhushal rules joker
  vazhushal rules take-before-opening")]
pub struct RulesCommand {
    /// A rule set, a rule's or a ruling's number, an error code, an option or a word
    #[arg(value_name = "TOPIC")]
    topic: Option<String>,
    /// How many play, which decides the number of decks
    #[arg(long, value_name = "N", default_value_t = 2, value_parser = clap::value_parser!(u8).range(2..=6))]
    players: u8,
    /// Print the manual's rules page, with every option and ruling
    #[arg(long, conflicts_with = "topic")]
    markdown: bool,
}

impl RulesCommand {
    pub fn run(self, common: &Common, out: &mut Output) -> Result<(), Failure> {
        let RulesCommand { topic, players, markdown } = self;
        out.print(&command::rules(&RulesRequest {
            rules: common.house_rules(),
            players: players.into(),
            topic,
            markdown,
        })?);
        Ok(())
    }
}
