//! The options that every command takes.

use crate::cards::spelling::Notation;
use crate::case::Request;
use crate::record::{Framing, escape_controls};
use crate::rules::{HouseRules, Opt, RuleSet, Setting, nearest};
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use clap::{Args, ColorChoice, ValueEnum};
use std::num::NonZeroUsize;

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Format {
    Text,
    Json,
    Yaml,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum Input {
    Json,
    Jsonl,
    Yaml,
}

#[derive(Args)]
#[command(next_help_heading = "Options of every command")]
pub struct Common {
    /// How to write the output
    #[arg(long, global = true, default_value = "text", ignore_case = true)]
    pub format: Format,
    /// Use this rule set in place of the document's rules
    #[arg(long, global = true, value_name = "NAME", ignore_case = true, value_parser = rule_sets())]
    rules: Option<RuleSet>,
    /// Change one option, as in --set line_limit=10; may be repeated
    #[arg(long = "set", global = true, value_name = "OPTION=VALUE", value_parser = setting)]
    settings: Vec<Setting>,
    /// Take only this game of a match
    #[arg(long, global = true, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    game: Option<u32>,
    /// What the input is, if not to be told by its content
    #[arg(long, global = true, ignore_case = true)]
    input: Option<Input>,
    /// Whether T is the ten (english) or the ace (russian), where a document does not say
    #[arg(long, global = true, ignore_case = true, value_parser = PossibleValuesParser::new(Notation::NAMES).try_map(|name| Notation::named(&name).ok_or("unknown")))]
    pub notation: Option<Notation>,
    /// Exit 1 on a warning too
    #[arg(long, global = true)]
    pub strict: bool,
    /// When to use colour; auto is at a terminal, unless NO_COLOR is set
    #[arg(long, global = true, value_name = "WHEN", default_value = "auto", alias = "colour")]
    pub color: ColorChoice,
}

fn rule_sets() -> impl TypedValueParser<Value = RuleSet> {
    let names = RuleSet::NAMES
        .map(|name| PossibleValue::new(name).aliases((name == "erase-literal").then_some("erase_literal")));
    PossibleValuesParser::new(names).try_map(|name| RuleSet::named(&name).ok_or("unknown"))
}

/// " Did you mean `x`?", or nothing.
pub fn suggestion<'a>(typed: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    nearest(typed, known).map_or(String::new(), |meant| format!("; did you mean `{meant}`?"))
}

fn setting(text: &str) -> Result<Setting, String> {
    let (name, value) = text.split_once('=').ok_or("write it as OPTION=VALUE, such as line_limit=10")?;
    let names = Opt::ALL.map(Opt::name);
    let option = Opt::named(name).ok_or_else(|| {
        format!(
            "`{}` is not among the options ({}){}",
            escape_controls(name),
            names.join(", "),
            suggestion(name, names)
        )
    })?;
    let words = || option.settings().filter_map(Setting::word);
    option
        .parse(value)
        .ok_or_else(|| format!("`{}` takes {}{}", option.name(), option.values(), suggestion(value, words())))
}

impl Common {
    pub fn request(&self) -> Request {
        Request {
            rule_set: self.rules,
            settings: self.settings.clone(),
            notation: self.notation,
            game: self.game.map(|game| game as usize),
            ..Request::default()
        }
    }

    /// The rules for a command that reads no document.
    pub fn house_rules(&self) -> HouseRules {
        self.request().house_rules(HouseRules::default())
    }

    pub fn framing(&self) -> Framing {
        match self.input {
            None => Framing::Auto,
            Some(Input::Json) => Framing::Json,
            Some(Input::Jsonl) => Framing::JsonLines,
            Some(Input::Yaml) => Framing::Yaml,
        }
    }
}

/// The number of threads: as asked, or one for each core.
pub fn threads(jobs: Option<NonZeroUsize>) -> usize {
    jobs.or_else(|| std::thread::available_parallelism().ok()).map_or(1, usize::from).min(256)
}
