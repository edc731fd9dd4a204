//! `rules`: the rules in force, or one explained.

use super::options::table_size;
use super::prelude::*;
use crate::report::rules::{Explanation, Mentions, RulesReport};
use crate::report::rules_page::page;
use crate::rules::{Code, HouseRules, Opt, RuleSet, suggestion};

request! {
    /// Print the rules in force, or explain one with examples
    #[command(after_help = "Examples:
  vazhushal rules --rules chennai --players 4
  vazhushal rules T6
  vazhushal rules joker
  vazhushal rules take-before-opening")]
    pub struct RulesCommand {
        /// A rule set, the number of a rule or an interpretation, an error code, an option or a word
        #[arg(value_name = "TOPIC")]
        topic: Option<String>,
        /// How many play, which decides the number of decks
        #[arg(long, value_name = "N")]
        players: u8 = 2,
        /// Print the manual's rules page, with every option and interpretation
        #[arg(long, conflicts_with = "topic")]
        markdown: bool,
    }
}

#[derive(serde::Serialize, schemars::JsonSchema)]
#[serde(untagged)]
pub enum RulesAnswer {
    InForce(RulesReport),
    Explained(Explanation),
    Found(Mentions),
}

fn answer(topic: Option<&str>, house: HouseRules, players: usize) -> Result<RulesAnswer, WrongCall> {
    let Some(topic) = topic else { return Ok(RulesAnswer::InForce(RulesReport::new(house, players))) };
    if let Some(base) = RuleSet::named(topic) {
        let house = house.settings().fold(base.into(), HouseRules::with);
        return Ok(RulesAnswer::InForce(RulesReport::new(house, players)));
    }
    let rules = house.resolve(players);
    let mentions = Mentions::of(topic, &rules);
    let only = if let [number] = mentions.numbers()[..] { Explanation::of(number, &rules) } else { None };
    if let Some(explanation) = Explanation::of(topic, &rules).or(only) {
        Ok(RulesAnswer::Explained(explanation))
    } else if mentions.numbers().is_empty() {
        let codes = Code::ALL.iter().map(|code| code.name()).chain(Opt::ALL.map(Opt::name)).chain(RuleSet::NAMES);
        Err(WrongCall(format!("the rules say nothing of `{topic}`{}", suggestion(topic, codes))))
    } else {
        Ok(RulesAnswer::Found(mentions))
    }
}

impl Command for RulesCommand {
    const READS: Reads = Reads::Rules;
    type Answer = RulesAnswer;

    fn run(self, call: &mut Call) -> Result<(), WrongCall> {
        let (house, players) = (call.house_rules(), table_size(self.players)?);
        if self.markdown && !cfg!(target_family = "wasm") {
            call.text(page());
            return Ok(());
        }
        match answer(self.topic.as_deref(), house, players)? {
            RulesAnswer::InForce(report) => call.own_report(&report, |look| report.to_text(look)),
            RulesAnswer::Explained(rule) => call.own_report(&rule, |look| rule.to_text(house.base.name(), look)),
            RulesAnswer::Found(mentions) => call.report(&mentions, |look| mentions.to_text(look)),
        }
        Ok(())
    }
}
