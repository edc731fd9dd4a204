//! A table's rules: what can be chosen, what the choice asks of a player, and how the rules then read.

use crate::engine::State;
use crate::report::rules::in_force;
use crate::report::verdict::OptionValue;
use crate::report::words::rules_text;
use crate::rules::{
    DrawStyle, GoingOut, HouseRules, JokerUpcard, Opt, RULINGS, Rule, RuleSet, TakeStyle, Values, Wild,
};
use serde::Serialize;

#[derive(Serialize)]
pub struct House {
    base: &'static str,
    players: usize,
    /// "chennai rules, with line_limit: 10".
    summary: String,
    sets: Vec<Set>,
    options: Vec<Choice>,
    chapters: Vec<Chapter>,
    /// The numbers of players for which the game is.
    seats: Vec<usize>,
    shows_under: bool,
    buries: bool,
    takes: bool,
    may_skip_draw: bool,
    may_restart: bool,
}

#[derive(Serialize)]
struct Set {
    name: &'static str,
    about: &'static str,
}

#[derive(Serialize)]
struct Choice {
    name: &'static str,
    meaning: &'static str,
    rule: &'static str,
    value: OptionValue,
    /// Whether that is not the rule set's own value.
    changed: bool,
    values: Range,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Range {
    Words(&'static [&'static str]),
    Numbers { least: u16, most: u16 },
}

#[derive(Serialize)]
struct Chapter {
    title: &'static str,
    rules: Vec<InForce>,
}

#[derive(Serialize)]
struct InForce {
    number: &'static str,
    title: &'static str,
    text: String,
    rulings: Vec<[&'static str; 2]>,
}

fn about(set: RuleSet) -> &'static str {
    match set {
        RuleSet::Erase => "Only printed jokers are wild, and any clean meld opens.",
        RuleSet::EraseLiteral => "A card is buried before each draw, and the line is never taken.",
        RuleSet::Chennai => "The under card makes more cards wild, and only a pure sequence opens.",
    }
}

impl House {
    pub fn new(house: HouseRules, players: usize) -> House {
        let rules = house.resolve(players);
        let choice = |option: Opt| Choice {
            name: option.name(),
            meaning: option.meaning(),
            rule: option.rule().number(),
            value: rules.get(option).into(),
            changed: house.changes(players).any(|setting| setting.option() == option),
            values: match option.values() {
                Values::Words(words) => Range::Words(words),
                Values::Numbers(range) => Range::Numbers { least: *range.start(), most: *range.end() },
            },
        };
        let entry = |&rule: &Rule| {
            let rulings = RULINGS.iter().filter(|ruling| ruling.rule == rule);
            Some(InForce {
                number: rule.number(),
                title: rule.title(),
                text: in_force(rule, &rules)?,
                rulings: rulings.map(|ruling| [ruling.question, ruling.answer]).collect(),
            })
        };
        let chapter = |own: &[Rule]| Chapter { title: own[0].chapter(), rules: own.iter().filter_map(entry).collect() };
        let can_sit = |players: &usize| State::seating_fault(&house.base.for_players(*players), *players).is_none();
        House {
            base: house.base.name(),
            players,
            summary: rules_text(&house, players),
            sets: RuleSet::ALL.map(|set| Set { name: set.name(), about: about(set) }).into(),
            options: Opt::ALL.map(choice).into(),
            chapters: Rule::ALL.chunk_by(|a, b| a.chapter() == b.chapter()).map(chapter).collect(),
            seats: (1..=u8::BITS as usize).filter(can_sit).collect(),
            shows_under: rules.wild != Wild::Printed,
            buries: rules.draw == DrawStyle::Exchange,
            takes: rules.take == TakeStyle::Line,
            may_skip_draw: rules.going_out == GoingOut::Any,
            may_restart: rules.joker_upcard == JokerUpcard::Restart,
        }
    }
}
