//! The arguments that commands share.

use super::inputs::Inputs;
use super::output::{Output, remark};
use super::{Failure, house_rules, parsed};
use crate::command::{
    Call, CommandSpec, Format, FormatOption, Framing, PositionFlags, Reads, RecordOptions, Request, RulesOptions,
};
use crate::rules::{HouseRules, Setting};
use clap::builder::{PathBufValueParser, TypedValueParser};
use clap::{Arg, ArgAction, ArgMatches, Args, ColorChoice, Command, ValueEnum, value_parser};
use std::num::NonZeroUsize;
use std::path::PathBuf;

#[derive(Clone, Copy, Debug, ValueEnum)]
enum InputKind {
    Json,
    Jsonl,
    Yaml,
}

#[derive(Args)]
#[command(next_help_heading = "Options of every command")]
pub struct Common {
    #[command(flatten)]
    format: FormatOption,
    #[command(flatten)]
    rules: RulesOptions,
    #[command(flatten)]
    pub record: RecordOptions,
    /// What the input is, if not to be told by its content
    #[arg(long, global = true, ignore_case = true)]
    input: Option<InputKind>,
    /// When to use colour; auto is at a terminal, unless NO_COLOR is set
    #[arg(long, global = true, value_name = "WHEN", default_value = "auto", alias = "colour")]
    pub color: ColorChoice,
    /// None, for a command that reads no document.
    #[arg(skip)]
    pub inputs: Inputs,
}

/// Also returns `--set`, to be added to each command: for a global flag, clap keeps only the last level's values.
pub fn declare(root: Command) -> (Command, Arg) {
    let from_file = |rules: Arg| rules.value_parser(PathBufValueParser::new().try_map(house_rules::at));
    let root = Common::augment_args(root).mut_arg("rules", from_file).next_help_heading(None);
    let set = root.get_arguments().find(|arg| arg.get_id() == "set").expect("it is among the options").clone();
    (root, set)
}

/// Adds the arguments that say what a command reads.
pub fn declare_inputs(command: Command, entry: Option<&CommandSpec>) -> Command {
    let paths = Arg::new("paths").value_parser(value_parser!(PathBuf));
    let command = match entry.map(|entry| entry.reads) {
        None | Some(Reads::Nothing | Reads::Rules) => command,
        Some(Reads::Record) => command.arg(paths.value_name("FILE").help("The record; - or none is standard input")),
        Some(Reads::Archive) => {
            let help = "Files of records, or directories to search; - or none is standard input";
            command.arg(paths.value_name("PATH").help(help).num_args(1..).action(ArgAction::Append))
        }
    };
    if entry.is_some_and(|entry| entry.position) { PositionFlags::augment_args(command) } else { command }
}

/// Whether the flags go player by player, so that a `--melds` with no name may be meant for the `--hand` before it.
fn has_unclear_melds(matches: &ArgMatches) -> bool {
    let given = |flag| -> Vec<(usize, &String)> {
        matches.indices_of(flag).into_iter().flatten().zip(matches.get_many(flag).into_iter().flatten()).collect()
    };
    let melds = given("melds");
    given("hand").iter().skip(1).any(|(hand, _)| {
        melds.iter().any(|(place, _)| place < hand)
            && melds.iter().any(|(place, written)| place > hand && !written.contains(':'))
    })
}

/// Finds `--color` before the arguments are parsed, since usage errors are coloured too.
pub fn colour_asked_for() -> ColorChoice {
    let arguments: Vec<String> = std::env::args_os().map(|argument| argument.to_string_lossy().into_owned()).collect();
    let words: Vec<&str> =
        arguments.iter().flat_map(|argument| argument.splitn(2, '=')).take_while(|word| *word != "--").collect();
    let asked = words.windows(2).rfind(|pair| ["--color", "--colour"].contains(&pair[0]));
    asked.and_then(|pair| pair[1].parse().ok()).unwrap_or_default()
}

impl Common {
    /// `flags` are those after the command's name.
    pub fn new(whole: &ArgMatches, flags: &ArgMatches, entry: Option<&CommandSpec>) -> Result<Common, Failure> {
        let mut common: Common = parsed(whole);
        common.rules.set.extend(flags.get_many::<Setting>("set").into_iter().flatten());
        let Some(entry) = entry.filter(|entry| entry.reads >= Reads::Record) else { return Ok(common) };
        let mut position = None;
        if entry.position {
            if has_unclear_melds(flags) {
                let how = "give a name, as in --melds \"South: QD KD AD\"";
                return Err(Failure::usage(format!("it is unclear whose melds these are: {how}")));
            }
            let given = parsed::<PositionFlags>(flags).document(common.house_rules())?;
            given.remarks.iter().for_each(|text| remark(text));
            position = given.value;
        }
        let framing = match common.input {
            None => Framing::Auto,
            Some(InputKind::Json) => Framing::Json,
            Some(InputKind::Jsonl) => Framing::JsonLines,
            Some(InputKind::Yaml) => Framing::Yaml,
        };
        let paths = flags.get_many::<PathBuf>("paths").into_iter().flatten().cloned().collect();
        let rules_file = common.rules.rules.as_ref().and_then(|chosen| chosen.file.clone());
        common.inputs = Inputs { paths, position, framing, rules_file, with_sheets: entry.csv }.checked(entry.name)?;
        Ok(common)
    }

    pub fn format(&self) -> Format {
        self.format.format.unwrap_or(Format::Text)
    }

    pub fn request(&self) -> Request {
        self.rules.request(&self.record)
    }

    /// The rules for a command that reads no document.
    pub fn house_rules(&self) -> HouseRules {
        self.request().house_rules(HouseRules::default())
    }

    /// Whether `--rules` or `--set` is given.
    pub fn names_rules(&self) -> bool {
        self.rules.rules.is_some() || !self.rules.set.is_empty()
    }

    pub fn call<'a>(&'a self, out: &'a mut Output) -> Call<'a> {
        Call {
            format: out.format,
            look: out.look,
            about: self.request(),
            members: self.rules.members(),
            shared: None,
            documents: &self.inputs,
            out,
            refused: None,
        }
    }
}

/// The number of threads: as asked, or one for each core.
pub fn threads(jobs: Option<NonZeroUsize>) -> usize {
    jobs.or_else(|| std::thread::available_parallelism().ok()).map_or(1, usize::from).min(256)
}
