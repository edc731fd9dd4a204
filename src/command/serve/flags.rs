//! The keys of a request. Each is declared here with its type, and the schema follows from that.

use crate::command::{Format, Strength, Subject};
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Deserializer};
use serde_json::Value;
use serde_json::value::RawValue;
use std::borrow::Cow;
use std::collections::BTreeMap;
use std::marker::PhantomData;
use std::num::NonZeroUsize;

/// A key whose value is a `T`.
pub(super) struct Flag<T> {
    pub about: About,
    holds: PhantomData<T>,
}

pub(super) struct About {
    pub name: &'static str,
    pub meaning: &'static str,
    schema: fn(&mut SchemaGenerator) -> Schema,
}

impl About {
    pub fn described(&self, generator: &mut SchemaGenerator) -> Value {
        let mut schema = (self.schema)(generator);
        schema.insert("description".into(), self.meaning.into());
        schema.to_value()
    }
}

/// A null value is the key left out.
pub(super) const fn flag<T: JsonSchema>(name: &'static str, meaning: &'static str) -> Flag<T> {
    // The site never asks for a schema, and is spared the code that makes one.
    let schema = if cfg!(target_family = "wasm") {
        |_: &mut _| Schema::from(true)
    } else {
        SchemaGenerator::subschema_for::<Option<T>>
    };
    Flag { about: About { name, meaning, schema }, holds: PhantomData }
}

/// What the reader of records is to read: JSON in place, or a string that holds a text.
pub(super) struct Written {
    pub text: String,
    pub is_object: bool,
}

impl<'de> Deserialize<'de> for Written {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Written, D::Error> {
        let json = Box::<RawValue>::deserialize(from)?;
        let text = match json.get().as_bytes()[0] {
            b'{' | b'[' => json.get().to_owned(),
            _ => serde_json::from_str(json.get())
                .map_err(|_| serde::de::Error::custom("expected an object or a string"))?,
        };
        Ok(Written { text, is_object: json.get().starts_with('{') })
    }
}

impl JsonSchema for Written {
    fn schema_name() -> Cow<'static, str> {
        "Written".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({"type": ["object", "array", "string"]})
    }
}

/// The values of a flag that may be repeated.
#[derive(Deserialize, JsonSchema)]
#[serde(untagged, expecting = "expected a string or a list of strings")]
pub(super) enum Repeated {
    Once(String),
    Often(Vec<String>),
}

impl From<Repeated> for Vec<String> {
    fn from(values: Repeated) -> Vec<String> {
        match values {
            Repeated::Once(value) => vec![value],
            Repeated::Often(values) => values,
        }
    }
}

#[derive(Deserialize, JsonSchema)]
#[serde(untagged, expecting = "expected a string or a whole number")]
pub(super) enum Scalar {
    Number(u64),
    Text(String),
}

impl From<Scalar> for String {
    fn from(scalar: Scalar) -> String {
        match scalar {
            Scalar::Number(number) => number.to_string(),
            Scalar::Text(text) => text,
        }
    }
}

#[derive(Deserialize, JsonSchema)]
#[serde(untagged, expecting = "expected `OPTION=VALUE`, a list of those, or an object")]
pub(super) enum Settings {
    Listed(Repeated),
    ByOption(BTreeMap<String, Scalar>),
}

macro_rules! flags {
    ($($flag:ident $name:literal $holds:ty, $meaning:literal;)+) => {
        $(pub(super) const $flag: Flag<$holds> = flag($name, $meaning);)+
    };
}

flags! {
    ID "id" Value, "anything; the answer repeats it";
    COMMAND "command" String, "what is asked";
    FORMAT "format" Format, "json, or else text, yaml or csv for output as strings";

    RULES "rules" Written, "a rule set's name, or house rules as a record has them; never a file";
    SET "set" Settings, "options to change, such as line_limit=10";
    NOTATION "notation" String, "whether T is the ten (english) or the ace (russian)";

    DOCUMENT "document" Written, "the record: an object, or a string of YAML or JSON";
    GAME "game" NonZeroUsize, "the one game of a match to take, from 1";
    STRICT "strict" bool, "whether a warning makes the status 1";
    AT "at" usize, "the number of turns to stop after";
    AS "as" String, "the player whose view is told";
    UNSEEN "unseen" bool, "whether the cards not seen stand in place of the state";
    MOVE "move" Written, "a turn proposed: an object, or a line of text";
    PARTIAL "partial" bool, "whether the last turn may be unfinished";
    WITH_STATE "with_state" bool, "whether the report has the resulting state";
    KEEP_GOING "keep_going" bool, "whether later faults are listed too";
    SUMMARY "summary" bool, "whether totals stand in place of the reports";
    BUDGET "budget" u64, "the steps that a search may take";
    FROM "from" usize, "the turn at which to begin telling";
    REVIEW "review" bool, "whether each turn says what its player missed";
    HTML "html" bool, "whether the output is the web page, as a string";
    APPLY "apply" NonZeroUsize, "the slip to mend, from 1; the output is then the whole text, as a string";
    SHORT "short" bool, "whether turns are written as short lines";

    HAND "hand" Repeated, "in place of a document: the player's cards, and then the next players'";
    LINE "line" String, "the discards in order";
    MELDS "melds" Repeated, "the player's melds, or another's after a name and a colon";
    UNDER "under" String, "the under card";
    STOCK "stock" Scalar, "how many cards are left to draw, or the top ones";
    UPCARD_IN_LINE "upcard_in_line" bool, "whether the line's oldest card is the dealer's upcard";
    PLAYERS "players" u8, "how many play";
    SHOWDOWN "showdown" Repeated, "what each player melds after a stock-out";

    DATE "date" String, "the year, month or day whose games are counted";
    SINCE "from" String, "the first year, month or day whose games are counted";
    UNTIL "to" String, "the last year, month or day whose games are counted";
    EVENT "event" String, "the event whose games are counted";

    CARDS "cards" Repeated, "the cards asked about";
    TOPIC "topic" String, "a rule set, a rule's number, a code, an option or a word";
    NAME "name" String, "which example";
    OF "of" Subject, "which schema";

    NAMES "players" Repeated, "the players' names, clockwise";
    DEALER "dealer" String, "who deals; by lot if left out";
    SEED "seed" u64, "the same seed gives the same cards";
    GAMES "games" u64, "how many records to write";
    STRENGTH "strength" Strength, "how well the players play";
    MATCH "match" bool, "whether the record is a whole match";
    HIDE "hide" bool, "whether only what an onlooker sees is written";
    REDEALS "redeals" bool, "whether void deals are written too";
    TURNS "turns" usize, "the turns after which a game is stopped";
}

/// The keys that say which rules hold.
pub(super) const OF_RULES: &[About] = &[RULES.about, SET.about, NOTATION.about];
/// The other keys of every command that reads a record.
pub(super) const OF_RECORD: &[About] = &[DOCUMENT.about, GAME.about, STRICT.about];
pub(super) const OF_POSITION: &[About] = &[
    HAND.about,
    LINE.about,
    MELDS.about,
    UNDER.about,
    STOCK.about,
    UPCARD_IN_LINE.about,
    PLAYERS.about,
    SHOWDOWN.about,
];
