//! The JSON Schema of documents, for editors. It is built from the reader's own lists of keys.

use super::key::{Shape, shapes};
use super::{Key, VERSION};
use crate::cards::spelling::Notation;
use crate::engine::Outcome;
use crate::rules::{Opt, RuleSet, Values};
use serde_json::{Map, Value, json};

fn def(name: &str) -> Value {
    json!({"$ref": format!("#/$defs/{name}")})
}

fn any_of<const N: usize>(choices: [Value; N]) -> Value {
    json!({"anyOf": &choices[..]})
}

fn list_of(item: Value) -> Value {
    json!({"type": "array", "items": item})
}

fn by_player(value: Value) -> Value {
    json!({"type": "object", "additionalProperties": any_of([value, json!({"type": "null"})])})
}

/// What a key holds, and what it means. A few keys mean different things in different mappings.
fn property(key: Key, within: &str) -> (Value, &'static str) {
    if let Some(option) = Opt::named(key.name()).filter(|_| within == "rules") {
        let values = match option.values() {
            Values::Words(words) => json!({"enum": words}),
            Values::Numbers(range) => json!({"type": "integer", "minimum": range.start(), "maximum": range.end()}),
        };
        return (values, option.meaning());
    }
    let (name, cards, count) = (def("name"), def("cards"), json!({"type": "integer", "minimum": 0}));
    let (card, flag) = (json!({"type": "string"}), json!({"type": "boolean"}));
    match key {
        Key::Version => (json!({"const": VERSION}), "the format version"),
        Key::Id => (json!({"type": ["string", "number"]}), "your name for this record, which reports repeat"),
        Key::Notation => (json!({"enum": Notation::NAMES}), "whether T is the ten (english) or the ace (russian)"),
        Key::Rules => {
            (any_of([json!({"enum": RuleSet::NAMES}), def("rules")]), "a rule set, or one with options changed")
        }
        Key::Players => (list_of(name), "the players, clockwise"),
        Key::Dealer => (name, "who dealt"),
        Key::Deal => (def("deal"), "the cards as dealt"),
        Key::State => (def("state"), "a game in progress, in place of dealer and deal"),
        Key::Turns => (list_of(def("turn")), "the turns, in order"),
        Key::Move => (def("turn"), "one proposed turn, in place of turns"),
        Key::Showdown => (list_of(def("show")), "what each player lays and shows after a stock-out"),
        Key::Result => (def("result"), "the result claimed"),
        Key::Games => (list_of(def("game")), "the games of a match"),
        Key::Hands => (by_player(any_of([cards, count])), "each player's cards, or a number of hidden cards"),
        Key::Under => (card, "the card beneath the stock"),
        Key::Upcard => (card, "the card turned up to start the line"),
        Key::Stock if within == "deal" => {
            (any_of([cards, count]), "the stock in drawing order, without the under card; it may stop early")
        }
        Key::Stock => {
            (any_of([cards, count, def("stock")]), "how many cards can still be drawn, or the top ones, or both")
        }
        Key::Next => (name, "whose turn it is"),
        Key::Melds => (by_player(def("melds")), "each player's melds"),
        Key::Line => (cards, "the discards in order; the last is on top"),
        Key::UpcardInLine => (flag, "whether the line's oldest card is the dealer's upcard"),
        Key::MayRestart => (flag, "whether the restart of rule T7 applies to this turn"),
        Key::Top => (cards, "the next cards to be drawn"),
        Key::Count => (count, "how many cards can still be drawn"),
        Key::Buried => (cards, "cards put beneath a stock that has no count"),
        Key::Player => (name, "who plays"),
        Key::Bury => (card, "the card put beneath the stock, with draw: exchange"),
        Key::Draw => (json!({"type": ["string", "boolean"], "examples": ["stock", "QH"]}), "the card drawn, or stock"),
        Key::Take => {
            (any_of([count, cards, def("take")]), "how many cards are taken from the line, those cards, or the deepest")
        }
        Key::Meld => (def("melds"), "melds laid"),
        Key::Add => (
            any_of([cards.clone(), def("addition"), list_of(any_of([cards, def("addition")]))]),
            "cards added to the player's melds",
        ),
        Key::Table => (def("melds"), "all the player's melds afterwards: how a rearrangement is written"),
        Key::Discard => (card, "the card discarded"),
        Key::To if within == "take" => (card, "the deepest card taken"),
        Key::To => (
            any_of([json!({"type": "integer", "minimum": 1}), cards]),
            "the meld's number among the player's own, or cards of it",
        ),
        Key::Cards => (cards, "the cards added"),
        Key::Left => (any_of([cards, count]), "the cards still in hand"),
        Key::Outcome => (json!({"enum": Outcome::ALL.map(Outcome::name)}), "how it ended"),
        Key::Winner => (name, "the sole winner"),
        Key::Winners => (list_of(name), "the winners"),
        Key::Scores => (by_player(json!({"type": "integer"})), "each player's points at a stock-out"),
        _ => (json!({"enum": RuleSet::NAMES}), "the rule set that the options change"),
    }
}

fn mapping(name: &str, shape: &Shape, required: &[Key]) -> Value {
    let properties = shape.keys.iter().map(|&key| {
        let (value, meaning) = property(key, name);
        let nullable = if required.contains(&key) { vec![value] } else { vec![value, json!({"type": "null"})] };
        (key.name().to_owned(), json!({"description": meaning, "anyOf": nullable}))
    });
    let own = ["note", "meta"].map(|key| (key.to_owned(), json!({"description": "your own; ignored"})));
    json!({
        "type": "object",
        "description": shape.what,
        "properties": properties.chain(own).collect::<Map<_, _>>(),
        "patternProperties": {"^_": true},
        "additionalProperties": false,
        "required": required.iter().map(|key| key.name()).collect::<Vec<_>>(),
    })
}

/// It describes keys and words in their canonical spelling; the reader accepts more.
pub fn input_schema() -> Value {
    let mut defs: Map<String, Value> = [
        ("document", &shapes::DOCUMENT, &[Key::Players][..]),
        ("game", &shapes::GAME, &[]),
        ("rules", &shapes::RULES, &[]),
        ("deal", &shapes::DEAL, &[Key::Upcard]),
        ("state", &shapes::STATE, &[Key::Next, Key::Hands]),
        ("stock", &shapes::STOCK, &[]),
        ("turn", &shapes::TURN, &[]),
        ("take", &shapes::TAKE, &[Key::To]),
        ("addition", &shapes::ADDITION, &[Key::Cards]),
        ("show", &shapes::SHOW, &[Key::Player]),
        ("result", &shapes::RESULT, &[]),
    ]
    .into_iter()
    .map(|(name, shape, required)| (name.to_owned(), mapping(name, shape, required)))
    .collect();
    defs["document"]["anyOf"] =
        json!([{"required": ["dealer", "deal"]}, {"required": ["state"]}, {"required": ["games"]}]);
    defs.insert("name".into(), json!({"type": ["string", "number", "boolean"]}));
    defs.insert(
        "cards".into(),
        json!({"type": ["string", "array"], "items": {"type": "string"}, "examples": ["8D 9D 10D"]}),
    );
    defs.insert("melds".into(), json!({"type": ["string", "array"], "items": def("cards")}));
    json!({
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "A Vazhushal record",
        "anyOf": [def("document"), list_of(def("document"))],
        "$defs": defs,
    })
}
