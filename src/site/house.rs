//! A table's rules: what can be chosen, what the choice asks of a player, and how the rules then read.

use super::reply;
use crate::command::prelude::*;
use crate::engine::{MeldRules, State};
use crate::keeper::CardText;
use crate::report::OptionValue;
use crate::report::rules::in_force;
use crate::report::words::wild_cards;
use crate::rules::{
    DrawStyle, GoingOut, HouseRules, INTERPRETATIONS, JokerUpcard, Opt, Rule, RuleSet, Rules, Section, TakeStyle,
    Values, Wild, how_to_play,
};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// The interpretations that only say how the rules' sources were read, which a player does not need.
const OF_SOURCES: [&str; 2] = ["R1", "R2"];

#[derive(Deserialize, JsonSchema)]
pub struct HouseCommand {
    players: usize,
}

impl Command for HouseCommand {
    const READS: Reads = Reads::Rules;
    type Answer = House;

    fn run(self, call: &mut Call) -> Result<(), WrongCall> {
        let house = House::new(call.house_rules(), self.players);
        match house.seats.contains(&self.players) {
            true => reply(call, &house),
            false => Err(WrongCall(format!("the game is not for {} players", self.players))),
        }
    }
}

/// Which cards are wild.
#[derive(Deserialize, JsonSchema)]
pub struct WildsCommand {
    under: Option<CardText>,
}

impl Command for WildsCommand {
    const READS: Reads = Reads::Rules;
    type Answer = Vec<String>;

    fn run(self, call: &mut Call) -> Result<(), WrongCall> {
        let rules = MeldRules::new(&call.house_rules().resolve(2), self.under.map(|under| under.0));
        reply(call, &wild_cards(rules))
    }
}

#[derive(Serialize, JsonSchema)]
pub struct House {
    base: &'static str,
    players: usize,
    sets: Vec<HouseSet>,
    options: Vec<HouseOption>,
    how_to_play: Vec<Section>,
    chapters: Vec<Chapter>,
    /// The numbers of players for which the game is.
    seats: Vec<usize>,
    shows_under: bool,
    buries: bool,
    takes: bool,
    may_skip_draw: bool,
    may_restart: bool,
}

#[derive(Serialize, JsonSchema)]
struct HouseSet {
    name: &'static str,
    about: &'static str,
}

#[derive(Serialize, JsonSchema)]
struct HouseOption {
    name: &'static str,
    meaning: &'static str,
    rule: &'static str,
    value: OptionValue,
    /// The value that it has unless it is set.
    usual: OptionValue,
    values: Range,
}

#[derive(Serialize, JsonSchema)]
#[serde(untagged)]
enum Range {
    Words(&'static [&'static str]),
    Numbers { least: u16, most: u16 },
}

#[derive(Serialize, JsonSchema)]
struct Chapter {
    title: &'static str,
    rules: Vec<RuleInForce>,
}

#[derive(Serialize, JsonSchema)]
struct RuleInForce {
    number: &'static str,
    title: &'static str,
    text: String,
    /// What players call it.
    words: &'static [&'static str],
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
        let without = |option: Opt| -> Rules {
            let others = house.settings().filter(|setting| setting.option() != option);
            others.fold(house.base.into(), HouseRules::with).resolve(players)
        };
        let choice = |option: Opt| HouseOption {
            name: option.name(),
            meaning: option.meaning(),
            rule: option.rule().number(),
            value: rules.get(option).into(),
            usual: without(option).get(option).into(),
            values: match option.values() {
                Values::Words(words) => Range::Words(words),
                Values::Numbers(range) => Range::Numbers { least: *range.start(), most: *range.end() },
            },
        };
        let entry = |&rule: &Rule| {
            let rulings =
                INTERPRETATIONS.iter().filter(|ruling| ruling.rule == rule && !OF_SOURCES.contains(&ruling.number));
            Some(RuleInForce {
                number: rule.number(),
                title: rule.title(),
                text: in_force(rule, &rules).filter(|_| !rule.is_about_records())?,
                words: rule.keywords(),
                rulings: rulings.map(|ruling| [ruling.question, ruling.answer]).collect(),
            })
        };
        let chapter = |own: &[Rule]| Chapter { title: own[0].chapter(), rules: own.iter().filter_map(entry).collect() };
        let can_sit = |players: &usize| State::seating_fault(&house.base.for_players(*players), *players).is_none();
        House {
            base: house.base.name(),
            players,
            sets: RuleSet::ALL.map(|set| HouseSet { name: set.name(), about: about(set) }).into(),
            options: Opt::ALL.map(choice).into(),
            how_to_play: how_to_play(&rules),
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
