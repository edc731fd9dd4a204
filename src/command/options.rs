//! The options that commands share.

use super::json::{Embedded, Repeated, Scalar};
use super::prelude::*;
use crate::cards::spelling::Notation;
use crate::record::{Club, Source, TurnText, read_club};
use crate::rules::{RuleSet, Setting};
use schemars::JsonSchema;
use serde::de::Error;
use serde::{Deserialize, Deserializer};
use std::collections::BTreeMap;
use std::num::NonZeroUsize;
use std::path::PathBuf;

request! {
    pub struct FormatOption {
        /// How to write the output; csv is for standings [default: text, and json in serve]
        #[arg(long, global = true, ignore_case = true)]
        pub format: Option<Format>,
    }
}

request! {
    pub struct RulesOptions {
        /// In place of the document's rules: erase, erase-literal, chennai, or house rules (a file; in serve, an object)
        #[arg(long, global = true, value_name = "NAME|FILE", value_parser = ChosenRules::named)]
        pub rules: Option<ChosenRules>,
        /// Change one option, as in line_limit=10; may be repeated
        #[arg(long, value_name = "OPTION=VALUE", value_parser = |text: &str| text.parse::<Setting>().map_err(WrongCall))]
        #[serde(deserialize_with = "Settings::read")]
        #[schemars(with = "Settings")]
        pub set: Vec<Setting>,
        /// Whether T is the ten (english) or the ace (russian), where a document does not say
        #[arg(long, global = true, ignore_case = true, value_parser = NotationName::parser())]
        #[serde(deserialize_with = "NotationName::read")]
        #[schemars(with = "NotationName")]
        pub notation: Option<Notation>,
    }
}

request! {
    pub struct RecordOptions {
        /// Take only this game of a match
        #[arg(long, global = true, value_name = "N")]
        pub game: Option<NonZeroUsize>,
        /// Exit 1 on a warning too
        #[arg(long, global = true)]
        pub strict: bool,
    }
}

impl RulesOptions {
    pub fn members(&self) -> &[(String, Vec<String>)] {
        self.rules.as_ref().map_or(&[], |chosen| &chosen.club.members)
    }

    pub fn request(&self, record: &RecordOptions) -> Request {
        Request {
            rules: self.rules.as_ref().and_then(|chosen| chosen.club.rules),
            settings: self.set.clone(),
            notation: self.notation,
            game: record.game.map(usize::from),
            strict: record.strict,
            ..Request::default()
        }
    }
}

/// A rule set's name, house rules as a record has them, or a club's file with its members.
#[derive(Clone, Deserialize, JsonSchema)]
#[serde(try_from = "Embedded")]
#[schemars(with = "Embedded")]
pub struct ChosenRules {
    pub club: Club,
    /// The file that they are from, unless that is a record too. Only the command line reads one.
    pub file: Option<PathBuf>,
}

impl ChosenRules {
    pub fn named(name: &str) -> Result<ChosenRules, &'static str> {
        let rules = Some(RuleSet::named(name).ok_or("no such rule set")?.into());
        Ok(ChosenRules { club: Club { rules, ..Club::default() }, file: None })
    }
}

impl TryFrom<Embedded> for ChosenRules {
    type Error = WrongCall;

    fn try_from(written: Embedded) -> Result<ChosenRules, WrongCall> {
        let club = read_club(Source::inline(&written.text)).map_err(|unread| WrongCall::of(&unread.problems[0]))?;
        Ok(ChosenRules { club, file: None })
    }
}

#[derive(Deserialize, JsonSchema)]
#[serde(untagged, expecting = "expected `OPTION=VALUE`, a list of those, or an object")]
enum Settings {
    Listed(Repeated),
    ByOption(BTreeMap<String, Scalar>),
}

impl Settings {
    fn read<'de, D: Deserializer<'de>>(from: D) -> Result<Vec<Setting>, D::Error> {
        let written: Vec<String> = match Deserialize::deserialize(from)? {
            Settings::Listed(listed) => listed.into(),
            Settings::ByOption(values) => values.iter().map(|(option, value)| format!("{option}={value}")).collect(),
        };
        written.iter().map(|text| text.parse().map_err(D::Error::custom)).collect()
    }
}

#[derive(Deserialize, JsonSchema)]
#[schemars(inline)]
struct NotationName(String);

impl NotationName {
    fn read<'de, D: Deserializer<'de>>(from: D) -> Result<Option<Notation>, D::Error> {
        let NotationName(name) = Deserialize::deserialize(from)?;
        Notation::named(&name)
            .map(Some)
            .ok_or_else(|| D::Error::custom(format!("it is {}", Notation::NAMES.join(" or "))))
    }

    #[cfg(feature = "cli")]
    fn parser() -> impl clap::builder::TypedValueParser<Value = Notation> {
        use clap::builder::{PossibleValuesParser, TypedValueParser};
        PossibleValuesParser::new(Notation::NAMES).try_map(|name| Notation::named(&name).ok_or("unknown"))
    }
}

/// The turn of a `--move`.
pub fn proposal(turn: Option<&Embedded>) -> Option<TurnText> {
    turn.map(|turn| TurnText::new(&turn.text))
}

/// The number of a `--players`.
pub(super) fn table_size(players: u8) -> Result<usize, WrongCall> {
    match players {
        2..=6 => Ok(players.into()),
        _ => Err(WrongCall(format!("two to six play (rule D1), not {players}"))),
    }
}
