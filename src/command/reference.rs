//! The commands that need no document.

use super::{Answer, Format, Render, Status, WrongCall, serve, suggestion};
use crate::cards::spelling::Notation;
use crate::cards::{CardSet, Pack, Written};
use crate::engine::{Fault, GameRecord, MeldRules, Play, Seat, Start, State};
use crate::record::{Document, Node, document_node, input_schema, read_cards};
use crate::report::meld::MeldReport;
use crate::report::rules::{Explanation, Mentions, RulesReport};
use crate::report::rules_page::page;
use crate::report::{self, CheckReport, Look, Summary};
use crate::rules::{Code, HouseRules, Opt, RuleSet, Rules, Wild, spells};
use crate::simulate::{Seed, Simulation, deal_from_seed};
use crate::solver::Solver;
use schemars::JsonSchema;
use schemars::generate::SchemaSettings;
use serde_json::{Value, json};

pub use crate::record::keys_page;

pub const IDLE_UNDER_CARD: &str = "under these rules the under card makes nothing wild; try --rules chennai";

pub struct MeldRequest {
    pub rules: HouseRules,
    pub notation: Option<Notation>,
    pub cards: String,
    pub under: Option<String>,
}

impl Render for MeldReport {
    fn render(&self, format: Format, _: Look) -> String {
        format.report(self, || self.to_text())
    }
}

pub fn meld(request: &MeldRequest) -> Result<Answer<MeldReport>, WrongCall> {
    let read = |text: &str| -> Result<Written, WrongCall> {
        read_cards(text, request.notation).map_err(|problem| WrongCall::of(&problem))
    };
    let (rules, written) = (request.rules.resolve(2), read(&request.cards)?);
    let under = match request.under.as_deref().map(read).transpose()?.as_deref() {
        None => None,
        Some([slot]) => Some(slot.card),
        Some(_) => return Err(WrongCall("--under is one card".into())),
    };
    // Any pack will do for this question, so only what no pack holds is refused.
    let mut unseen = Pack::LARGEST.cards();
    if let Some(slot) = written.iter().find(|slot| !unseen.remove(slot.card)) {
        return Err(WrongCall(format!("no pack has more than {} of {}", Pack::LARGEST.copies(slot.card), slot.card)));
    }
    let remark = match (rules.wild == Wild::Printed, under) {
        (true, Some(_)) => Some(IDLE_UNDER_CARD),
        (false, None) => Some("with no --under card, only printed jokers count as wild"),
        (true, None) | (false, Some(_)) => None,
    };
    let meld_rules = MeldRules::new(&rules, under);
    let meld = meld_rules.extended(CardSet::EMPTY, &written);
    let (status, best) = match meld.is_valid() {
        true => (Status::Fine, None),
        false => {
            (Status::Illegal, Solver::new(Solver::THOROUGH).best_melds(&rules, meld_rules, &[], meld.cards, false).ok())
        }
    };
    let value = MeldReport::new(&rules, meld_rules, &written, &meld, best.as_deref());
    Ok(Answer { value, status, remarks: remark.map(String::from).into_iter().collect() })
}

pub struct RulesRequest {
    pub rules: HouseRules,
    pub players: usize,
    pub topic: Option<String>,
    pub markdown: bool,
}

pub enum RulesAnswer {
    InForce(RulesReport),
    Explained(Explanation, HouseRules),
    Found(Mentions),
    /// The manual's page.
    Page(String),
}

/// A report with none of a user's text in it can be left to serde_yaml, which sets out long texts best.
fn own_report(format: Format, report: &impl serde::Serialize, text: impl FnOnce() -> String) -> String {
    match format {
        Format::Yaml => format!("---\n{}", serde_yaml::to_string(report).expect("every key is a string")),
        Format::Text | Format::Json | Format::Csv => format.report(report, text),
    }
}

impl Render for RulesAnswer {
    fn render(&self, format: Format, look: Look) -> String {
        match self {
            RulesAnswer::InForce(report) => own_report(format, report, || report.to_text(look)),
            RulesAnswer::Explained(rule, house) => own_report(format, rule, || rule.to_text(house.base.name(), look)),
            RulesAnswer::Found(mentions) => format.report(mentions, || mentions.to_text(look)),
            RulesAnswer::Page(page) => page.clone(),
        }
    }
}

pub fn rules(request: &RulesRequest) -> Result<RulesAnswer, WrongCall> {
    let RulesRequest { rules, players, .. } = *request;
    let Some(topic) = &request.topic else {
        return Ok(if request.markdown {
            RulesAnswer::Page(page())
        } else {
            RulesAnswer::InForce(RulesReport::new(rules, players))
        });
    };
    if let Some(base) = RuleSet::named(topic) {
        return Ok(RulesAnswer::InForce(RulesReport::new(
            rules.settings().fold(base.into(), HouseRules::with),
            players,
        )));
    }
    let (in_force, explained) = (rules.resolve(players), |topic| Explanation::of(topic, &rules.resolve(players)));
    let mentions = Mentions::of(topic, &in_force);
    let only = if let [number] = mentions.numbers()[..] { explained(number) } else { None };
    if let Some(explanation) = explained(topic).or(only) {
        Ok(RulesAnswer::Explained(explanation, rules))
    } else if mentions.numbers().is_empty() {
        let codes = Code::ALL.iter().map(|code| code.name()).chain(Opt::ALL.map(Opt::name)).chain(RuleSet::NAMES);
        Err(WrongCall(format!("the rules say nothing of `{topic}`{}", suggestion(topic, codes))))
    } else {
        Ok(RulesAnswer::Found(mentions))
    }
}

impl Render for Document {
    fn render(&self, format: Format, _: Look) -> String {
        format.record(&document_node(self, None))
    }
}

/// The record of a simulation that has this number, from 1.
pub fn simulate(simulation: &Simulation, number: u64) -> Result<Document, WrongCall> {
    seat(&simulation.rules, simulation.players).map(|_| simulation.record(number))
}

/// The rules for so many players, if they can play.
fn seat(house: &HouseRules, players: usize) -> Result<Rules, WrongCall> {
    let rules = house.resolve(players);
    match State::seating_fault(&rules, players) {
        None => Ok(rules),
        Some(Fault::PlayerCount(_)) => Err(WrongCall(format!("two to six play (rule D1), not {players}"))),
        Some(_) => Err(WrongCall(format!("the pack is too small for {players} players (rule D1): use --set decks=2"))),
    }
}

pub struct DealRequest {
    pub rules: HouseRules,
    pub players: Vec<String>,
    /// By lot if there is none.
    pub dealer: Option<Seat>,
    pub seed: Seed,
}

/// A deal that stands. Its record has no `id`, since one that told the seed would tell every card.
pub fn deal(request: DealRequest) -> Result<Document, WrongCall> {
    let DealRequest { rules, players, dealer, seed } = request;
    let (deal, _) = deal_from_seed(&seat(&rules, players.len())?, players.len(), dealer, seed);
    let play = Play::single(players.len(), GameRecord::starting(Start::Deal(deal)));
    Ok(Document::new(rules, players, play))
}

/// A starter record. Its first line is a comment that says what it is.
#[derive(Clone, Copy)]
pub struct Starter {
    name: &'static str,
    yaml: &'static str,
}

const STARTERS: [Starter; 9] = [
    Starter { name: "game", yaml: include_str!("../../fixtures/games/erase.yaml") },
    Starter { name: "chennai", yaml: include_str!("../../fixtures/games/chennai.yaml") },
    Starter { name: "stock-out", yaml: include_str!("../../fixtures/games/stock-out.yaml") },
    Starter { name: "onlooker", yaml: include_str!("../../fixtures/games/onlooker.yaml") },
    Starter { name: "match", yaml: include_str!("../../fixtures/games/match.yaml") },
    Starter { name: "dispute", yaml: include_str!("../../fixtures/disputes/take-too-deep.yaml") },
    Starter { name: "take-to-add", yaml: include_str!("../../fixtures/disputes/take-to-add.yaml") },
    Starter { name: "round-the-corner", yaml: include_str!("../../fixtures/disputes/round-the-corner.yaml") },
    Starter { name: "joker-swap", yaml: include_str!("../../fixtures/disputes/joker-swap.yaml") },
];

impl Render for Starter {
    fn render(&self, format: Format, _: Look) -> String {
        match Node::of_yaml(self.yaml) {
            Some(tree) if format == Format::Json => format.record(&tree),
            _ => self.yaml.to_owned(),
        }
    }
}

pub fn example(name: &str) -> Result<Starter, WrongCall> {
    let names = STARTERS.map(|starter| starter.name);
    let unknown =
        || WrongCall(format!("`{name}` is not among the examples ({}){}", names.join(", "), suggestion(name, names)));
    STARTERS.into_iter().find(|starter| spells(name, starter.name)).ok_or_else(unknown)
}

/// The examples, a line each.
pub fn examples() -> String {
    let line = |Starter { name, yaml }| {
        format!("{name:18}{}\n", yaml.lines().next().unwrap_or_default().trim_start_matches("# "))
    };
    STARTERS.map(line).concat()
}

#[derive(Clone, Copy, serde::Deserialize, JsonSchema)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
pub enum Subject {
    /// A game, a state with a move, or a match
    Input,
    /// A report of check
    Report,
    /// The totals of check --summary
    Summary,
    /// What moves prints
    Moves,
    /// What compare prints
    Compare,
    /// A report of mend
    Mend,
    /// What review prints
    Review,
    /// A report of meld
    Meld,
    /// What replay prints for one event
    Replay,
    /// What state and fmt print
    #[cfg_attr(feature = "cli", value(alias = "fmt"))]
    State,
    /// What state --unseen prints
    Unseen,
    /// What standings prints
    Standings,
    /// What serve answers to choose
    Choose,
    /// A request to serve
    Request,
    /// An answer of serve
    Answer,
    /// A request to serve, or its answer
    Serve,
}

pub struct Schema(Value);

impl Render for Schema {
    fn render(&self, format: Format, _: Look) -> String {
        own_report(format, &self.0, || format!("{:#}\n", self.0))
    }
}

fn of_output<T: JsonSchema>() -> Value {
    SchemaSettings::draft2020_12().for_serialize().into_generator().into_root_schema_for::<T>().to_value()
}

/// A command that has no answer of its own about a document prints the report of `check`.
fn or_report(own: Value) -> Value {
    either([own, of_output::<CheckReport>()])
}

fn either(schemas: [Value; 2]) -> Value {
    let mut definitions = serde_json::Map::new();
    let title = schemas[0]["title"].clone();
    let choices = schemas.map(|mut schema| {
        let parts = schema.as_object_mut().expect("a schema is a mapping");
        parts.remove("$schema");
        if let Some(Value::Object(own)) = parts.remove("$defs") {
            definitions.extend(own);
        }
        schema
    });
    json!({"$schema": "https://json-schema.org/draft/2020-12/schema", "title": title, "anyOf": choices, "$defs": definitions})
}

pub fn schema(subject: Subject) -> Schema {
    Schema(match subject {
        Subject::Input => input_schema(),
        Subject::Report => of_output::<CheckReport>(),
        Subject::Summary => of_output::<Summary>(),
        Subject::Moves => or_report(of_output::<report::moves::MovesReport>()),
        Subject::Compare => or_report(of_output::<report::compare::Comparison>()),
        Subject::Mend => of_output::<report::mend::MendReport>(),
        Subject::Review => or_report(of_output::<report::review::ReviewReport>()),
        Subject::Meld => of_output::<MeldReport>(),
        Subject::Replay => or_report(of_output::<report::story::EventReport>()),
        Subject::State => or_report(input_schema()),
        Subject::Unseen => or_report(of_output::<report::unseen::UnseenReport>()),
        Subject::Standings => of_output::<report::standings::Standings>(),
        Subject::Choose => or_report(of_output::<super::choose::Choice>()),
        Subject::Request => serve::request_schema(),
        Subject::Answer => of_output::<serve::Served>(),
        Subject::Serve => either([serve::request_schema(), of_output::<serve::Served>()]),
    })
}
