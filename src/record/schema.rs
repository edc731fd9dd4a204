//! The format described from its declarations: as a JSON Schema for editors, and as a page of the manual.

use super::keys::{Holds, MappingShape, SHAPES, USERS_OWN};
use super::{Key, VERSION, keys, limits};
use serde_json::{Map, Value, json};

fn reference(shape: &MappingShape) -> Value {
    json!({"$ref": format!("#/$defs/{}", shape.name)})
}

/// Strict validators want each type apart, with the keywords that apply to it.
fn scalar(as_text: Value) -> Value {
    json!({"anyOf": [as_text, {"type": "number"}, {"type": "boolean"}]})
}

fn schema_of(holds: Holds) -> Value {
    match holds {
        Holds::Version => json!({"const": VERSION}),
        Holds::Text => scalar(json!({"type": "string"})),
        Holds::Anything => json!({}),
        Holds::OneOf(words) => json!({"enum": words}),
        Holds::Range(least, most) => json!({"type": "integer", "minimum": least, "maximum": most}),
        Holds::Flag => json!({"type": "boolean"}),
        Holds::Number => json!({"type": "integer"}),
        Holds::Count => json!({"type": "integer", "minimum": 0}),
        Holds::Name => scalar(schema_of(Holds::Clause)),
        Holds::Players => {
            let list = json!({"type": "array", "items": schema_of(Holds::Name), "uniqueItems": true, "maxItems": limits::ENTRIES});
            json!({"anyOf": [list, {"type": "string"}]})
        }
        Holds::Card => json!({"anyOf": [schema_of(Holds::Clause), reference(&keys::CARD)], "examples": ["QH"]}),
        Holds::Cards => {
            let some = json!({"anyOf": [{"type": "string"}, reference(&keys::CARD)]});
            json!({"anyOf": [some, {"type": "array", "items": some}], "examples": ["8D 9D 10D"]})
        }
        Holds::Melds => {
            json!({"anyOf": [{"type": "string"}, {"type": "array", "items": schema_of(Holds::Cards), "maxItems": limits::ENTRIES}]})
        }
        Holds::Clause => json!({"type": "string", "pattern": "\\S"}),
        Holds::Step(shape) => {
            let keys: Vec<&str> = shape.keys.iter().map(|key| key.name()).chain(USERS_OWN).collect();
            let mut inner = mapping(shape);
            // The name above the entry replaces the key `player`.
            inner["allOf"] = clashes(shape).collect();
            let named = json!({
                "type": "object",
                "propertyNames": {"not": {"enum": keys}},
                "additionalProperties": {"anyOf": [schema_of(Holds::Clause), inner]},
                "minProperties": 1,
                "maxProperties": 1,
            });
            json!({"anyOf": [reference(shape), schema_of(Holds::Clause), named]})
        }
        Holds::Steps(shape) => {
            let any = |shape: &MappingShape| json!({"$ref": format!("#/$defs/any_{}", shape.name)});
            let is_turns = std::ptr::eq(shape, &keys::TURN);
            let step = if is_turns { json!({"anyOf": [any(shape), any(&keys::RULING)]}) } else { any(shape) };
            let numbered =
                json!({"type": "object", "additionalProperties": step, "propertyNames": {"pattern": "^[0-9]+[.)]?$"}});
            json!({"anyOf": [{"type": "array", "items": step, "uniqueItems": !is_turns}, {"type": "string"}, numbered]})
        }
        Holds::Mapping(shape) => reference(shape),
        Holds::ListOf(item) => json!({"type": "array", "items": schema_of(*item)}),
        Holds::ByPlayer(value) => json!({"type": "object", "additionalProperties": or_null(schema_of(*value))}),
        Holds::AnyOf(choices) => json!({"anyOf": choices.iter().copied().map(schema_of).collect::<Vec<_>>()}),
    }
}

fn or_null(schema: Value) -> Value {
    json!({"anyOf": [schema, {"type": "null"}]})
}

/// A schema that requires `key`. A null value counts as absent.
fn given(key: Key) -> Value {
    json!({"required": [key.name()], "properties": {key.name(): {"not": {"type": "null"}}}})
}

fn clashes(shape: &MappingShape) -> impl Iterator<Item = Value> {
    let not_both = |one: Key, other: Key| json!({"not": {"allOf": [given(one), given(other)]}});
    shape.clashes.iter().flat_map(move |clash| clash.with.iter().map(move |other| not_both(clash.key, *other)))
}

fn mapping(shape: &MappingShape) -> Value {
    let is_state = std::ptr::eq(shape, &keys::STATE);
    let property = |key: &Key| {
        let mut schema = or_null(schema_of(key.holds()));
        schema["description"] = key.meaning().into();
        if *key == Key::Hands && is_state {
            schema["anyOf"][0]["minProperties"] = 1.into();
        }
        (key.name().to_owned(), schema)
    };
    let own = USERS_OWN.map(|key| (key.to_owned(), json!({"description": "your own; ignored"})));
    let barred =
        shape.barred.iter().flat_map(|barred| barred.keys).map(|key| (key.name().to_owned(), json!({"type": "null"})));
    let needs = shape.needs.iter().map(|need| {
        let let_off =
            need.beside.iter().map(|key| json!({"not": given(*key)})).chain(need.unless.iter().copied().map(given));
        json!({"anyOf": let_off.chain([given(need.key)]).collect::<Vec<_>>()})
    });
    // Not a `Need`: the reader checks this itself, so that it can name the player whose hand is missing.
    let hands = is_state.then(|| given(Key::Hands));
    // Nor this, which no single `Need` can express: a game with any play in it must have a `deal` or a `state`.
    let start = shape.keys.contains(&Key::Turns).then(|| {
        let played = json!({"anyOf": ([Key::Turns, Key::Move, Key::Showdown].map(given))});
        json!({"anyOf": [given(Key::Deal), given(Key::State), {"not": played}]})
    });
    let mut schema = json!({
        "type": "object",
        "description": shape.what,
        "properties": shape.keys.iter().map(property).chain(own).chain(barred).collect::<Map<_, _>>(),
        "patternProperties": {"^_": true},
        "additionalProperties": false,
    });
    let conditions: Vec<Value> = needs.chain(clashes(shape)).chain(hands).chain(start).collect();
    if !conditions.is_empty() {
        schema["allOf"] = conditions.into();
    }
    schema
}

/// It describes keys and words in their canonical spelling; the reader accepts more.
pub fn input_schema() -> Value {
    let steps = [&keys::TURN, &keys::RULING, &keys::SHOW]
        .map(|shape| (format!("any_{}", shape.name), schema_of(Holds::Step(shape))));
    let document = json!({"anyOf": [reference(&keys::GAME), reference(&keys::MATCH)]});
    json!({
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "A Vazhushal record",
        "anyOf": [document, {"type": "array", "items": document, "minItems": 1}],
        "$defs": SHAPES.iter().map(|shape| (shape.name.to_owned(), mapping(shape))).chain(steps).collect::<Map<_, _>>(),
    })
}

fn in_words(holds: Holds) -> String {
    match holds {
        Holds::Version => VERSION.to_string(),
        Holds::Text => "text".into(),
        Holds::Anything => "anything".into(),
        Holds::OneOf(words) => words.iter().map(|word| format!("`{word}`")).collect::<Vec<_>>().join(", "),
        Holds::Range(least, u16::MAX) => format!("a number from {least}"),
        Holds::Range(least, most) => format!("{least} to {most}"),
        Holds::Flag => "true, false".into(),
        Holds::Number | Holds::Count => "a number".into(),
        Holds::Name => "a name".into(),
        Holds::Players => "names".into(),
        Holds::Card => "a card".into(),
        Holds::Cards => "cards".into(),
        Holds::Melds => "melds".into(),
        Holds::Mapping(shape) => format!("[{}](#{})", shape.what, shape.what.replace(' ', "-").replace('\'', "")),
        Holds::Step(shape) => format!("{}, or [a line](shorthand.md)", in_words(Holds::Mapping(shape))),
        Holds::Steps(shape) => format!("a list, each {}", in_words(Holds::Step(shape))),
        Holds::Clause => "text".into(),
        Holds::ListOf(item) => format!("a list, each {}", in_words(*item)),
        Holds::ByPlayer(value) => format!("by name, {}", in_words(*value)),
        Holds::AnyOf(choices) => choices.iter().copied().map(in_words).collect::<Vec<_>>().join(" or "),
    }
}

/// The manual's page of keys.
pub fn keys_page() -> String {
    let mut page = String::from(
        "# The keys\n\n<!-- Made by `vazhushal schema --markdown` from src/record/keys.rs. Edit that, not this page. -->\n\n\
         Every mapping of [the format](format.md), with its keys. Each may also have `note`, `meta` and keys that begin with `_`.\n",
    );
    let listed = |keys: &[Key]| keys.iter().map(|key| format!("`{}`", key.name())).collect::<Vec<_>>().join(" or ");
    for shape in SHAPES {
        let (initial, rest) = shape.what.split_at(1);
        page += &format!("\n## {}{rest}\n\n| key | holds | meaning |\n|---|---|---|\n", initial.to_uppercase());
        for key in shape.keys {
            let need = shape.needs.iter().find(|need| need.key == *key).map(|need| match need.unless {
                [] => ". Needed".to_owned(),
                unless => format!(". Needed without {}", listed(unless)),
            });
            let clashes = shape.clashes.iter().filter(|clash| clash.key == *key);
            let others: Vec<Key> = clashes.flat_map(|clash| clash.with).copied().collect();
            let clash = (!others.is_empty()).then(|| format!(". Not with {}", listed(&others)));
            let remarks: String = need.into_iter().chain(clash).collect();
            page += &format!("| `{}` | {} | {}{remarks} |\n", key.name(), in_words(key.holds()), key.meaning());
        }
    }
    page
}
