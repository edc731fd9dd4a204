//! `rules`: the rules in force, or one explained.

use super::Failure;
use super::args::{Common, suggestion};
use super::output::Output;
use crate::report::rules::{Explanation, RulesReport, page};
use crate::rules::{Code, Rule};
use clap::Args;

/// Print the rules in force, or explain one with examples
#[derive(Args)]
#[command(after_help = "Examples:
  vazhushal rules --rules chennai --players 4
  vazhushal rules T6
  vazhushal rules take-before-opening")]
pub struct RulesCommand {
    /// A rule's number, a ruling's number, an error code or an option
    #[arg(value_name = "RULE|CODE")]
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
        let (house, players) = (common.house_rules(), usize::from(self.players));
        match self.topic {
            None if self.markdown => out.write(page()),
            None => {
                let report = RulesReport::new(house, players);
                out.value(&report, |look| report.to_text(look));
            }
            Some(topic) => {
                let known = Code::ALL.iter().map(|code| code.name()).chain(Rule::ALL.iter().map(|rule| rule.number()));
                let unknown =
                    || Failure::Usage(format!("there is no rule or code `{topic}`{}", suggestion(&topic, known)));
                let explanation = Explanation::of(&topic, &house.resolve(players)).ok_or_else(unknown)?;
                out.value(&explanation, |look| explanation.to_text(house.base.name(), look));
            }
        }
        Ok(())
    }
}
