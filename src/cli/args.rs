//! The options that every command takes.

use super::house_rules::ChosenRules;
use crate::command::{Format, Framing, HouseRules, Notation, Request, Setting, Viewer};
use crate::record::escape_controls;
use clap::builder::{PathBufValueParser, PossibleValuesParser, TypedValueParser};
use clap::{Arg, ArgAction, ArgMatches, Args, ColorChoice, ValueEnum};
use std::num::NonZeroUsize;
use std::path::Path;

#[derive(Clone, Copy, Debug, ValueEnum)]
enum InputKind {
    Json,
    Jsonl,
    Yaml,
}

#[derive(Args)]
#[command(next_help_heading = EVERYWHERE)]
pub struct Common {
    /// How to write the output; csv is for standings
    #[arg(long, global = true, default_value = "text", ignore_case = true)]
    pub format: Format,
    /// In place of the document's rules: erase, erase-literal, chennai, or a file of house rules
    #[arg(long, global = true, value_name = "NAME|FILE", value_parser = PathBufValueParser::new().try_map(ChosenRules::at))]
    rules: Option<ChosenRules>,
    #[arg(skip)]
    pub settings: Vec<Setting>,
    /// Take only this game of a match
    #[arg(long, global = true, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    game: Option<u32>,
    /// What the input is, if not to be told by its content
    #[arg(long, global = true, ignore_case = true)]
    input: Option<InputKind>,
    /// Whether T is the ten (english) or the ace (russian), where a document does not say
    #[arg(long, global = true, ignore_case = true, value_parser = PossibleValuesParser::new(Notation::NAMES).try_map(|name| Notation::named(&name).ok_or("unknown")))]
    pub notation: Option<Notation>,
    /// Exit 1 on a warning too
    #[arg(long, global = true)]
    strict: bool,
    /// When to use colour; auto is at a terminal, unless NO_COLOR is set
    #[arg(long, global = true, value_name = "WHEN", default_value = "auto", alias = "colour")]
    pub color: ColorChoice,
}

#[derive(Args)]
pub struct ViewFlag {
    /// Tell only what this player has seen
    #[arg(long = "as", value_name = "NAME", id = "as")]
    viewer: Option<String>,
}

impl ViewFlag {
    pub fn request(&self, common: &Common) -> Request {
        Request { viewer: self.viewer.clone().map(Viewer::Named), ..common.request() }
    }
}

const EVERYWHERE: &str = "Options of every command";

pub fn set_flag() -> Arg {
    Arg::new("set")
        .long("set")
        .value_name("OPTION=VALUE")
        .value_parser(|text: &str| text.parse::<Setting>().map_err(|why| escape_controls(&why).into_owned()))
        .action(ArgAction::Append)
        .help("Change one option, as in --set line_limit=10; may be repeated")
        .help_heading(EVERYWHERE)
}

/// Those before the command's name, and then those after it.
pub fn settings(matches: &ArgMatches) -> Vec<Setting> {
    let levels = [Some(matches), matches.subcommand().map(|(_, matches)| matches)];
    levels.into_iter().flatten().flat_map(|level| level.get_many("set")).flatten().copied().collect()
}

/// Whether the flags go player by player, so that a `--melds` with no name may be meant for the `--hand` before it.
pub fn has_unclear_melds(matches: &ArgMatches) -> bool {
    let Some((_, matches)) = matches.subcommand() else { return false };
    let given = |flag| -> Vec<(usize, &String)> {
        // Not every command has these flags.
        let Ok(Some(values)) = matches.try_get_many(flag) else { return Vec::new() };
        matches.indices_of(flag).into_iter().flatten().zip(values).collect()
    };
    let melds = given("melds");
    given("hand").iter().skip(1).any(|(hand, _)| {
        melds.iter().any(|(place, _)| place < hand)
            && melds.iter().any(|(place, written)| place > hand && !written.contains(':'))
    })
}

/// `--color`, looked for before the call is parsed, since a wrong call is coloured too.
pub fn colour_asked_for() -> ColorChoice {
    let arguments: Vec<String> = std::env::args_os().map(|argument| argument.to_string_lossy().into_owned()).collect();
    let words: Vec<&str> =
        arguments.iter().flat_map(|argument| argument.splitn(2, '=')).take_while(|word| *word != "--").collect();
    let asked = words.windows(2).rfind(|pair| ["--color", "--colour"].contains(&pair[0]));
    asked.and_then(|pair| pair[1].parse().ok()).unwrap_or_default()
}

impl Common {
    pub fn request(&self) -> Request {
        Request {
            rules: self.rules.as_ref().map(|chosen| chosen.rules),
            settings: self.settings.clone(),
            notation: self.notation,
            game: self.game.map(|game| game as usize),
            strict: self.strict,
            ..Request::default()
        }
    }

    /// The rules for a command that reads no document.
    pub fn house_rules(&self) -> HouseRules {
        self.request().house_rules(HouseRules::default())
    }

    pub fn rules_file(&self) -> Option<&Path> {
        self.rules.as_ref()?.file.as_deref()
    }

    pub fn framing(&self) -> Framing {
        match self.input {
            None => Framing::Auto,
            Some(InputKind::Json) => Framing::Json,
            Some(InputKind::Jsonl) => Framing::JsonLines,
            Some(InputKind::Yaml) => Framing::Yaml,
        }
    }
}

/// The number of threads: as asked, or one for each core.
pub fn threads(jobs: Option<NonZeroUsize>) -> usize {
    jobs.or_else(|| std::thread::available_parallelism().ok()).map_or(1, usize::from).min(256)
}
