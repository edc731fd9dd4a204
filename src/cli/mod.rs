//! The command line: arguments, files, threads and the exit status. The commands are those of `command::COMMANDS`; one
//! has a file here only if it does more at a terminal. No rule lives here.

mod args;
mod batch;
mod check;
mod files;
mod fmt;
mod house_rules;
mod inputs;
mod manual;
mod mend;
mod output;
mod play;
mod prompt;
mod record;
mod replay;
mod schema;
mod serve;
mod simulate;

use crate::command::{COMMANDS, CommandSpec, Format, WrongCall};
use args::Common;
use clap::{ArgMatches, Args, FromArgMatches};
use output::Output;

/// Why a command could not do its job.
#[derive(Debug, thiserror::Error)]
pub enum Failure {
    /// The call is wrong.
    #[error(transparent)]
    Usage(#[from] WrongCall),
    /// Something could not be written.
    #[error("cannot write {}", crate::record::escape_controls(.0))]
    Write(String, #[source] std::io::Error),
}

impl Failure {
    fn usage(message: impl Into<String>) -> Failure {
        WrongCall(message.into()).into()
    }
}

/// A command that only the command line has, or to which it adds flags.
struct Own {
    name: &'static str,
    declare: fn(clap::Command) -> clap::Command,
    run: fn(&ArgMatches, &Common, &mut Output) -> Result<(), Failure>,
}

macro_rules! own {
    ($name:literal, $command:ty) => {
        Own {
            name: $name,
            declare: <$command>::augment_args,
            run: |flags, common, out| parsed::<$command>(flags).run(common, out),
        }
    };
}

const OWN: &[Own] = &[
    own!("check", check::CheckArgs),
    own!("record", record::RecordArgs),
    own!("play", play::PlayArgs),
    own!("replay", replay::ReplayArgs),
    own!("mend", mend::MendArgs),
    own!("fmt", fmt::FmtArgs),
    own!("simulate", simulate::SimulateArgs),
    own!("schema", schema::SchemaArgs),
    own!("serve", serve::ServeArgs),
    own!("completions", manual::CompletionsArgs),
    own!("man", manual::ManArgs),
];

/// What a newcomer wants comes first in `--help`.
const FIRST: [&str; 3] = ["check", "record", "play"];

const ABOUT: &str = "The referee for Vazhushal (\"Erase\"), the rummy from Chennai";
const AFTER_HELP: &str = "\
Examples:
  vazhushal record game.yaml        Keep the score as you play
  vazhushal check game.yaml         Is it legal, and who won?
  vazhushal replay game.yaml        Tell it turn by turn

Exit status: 0 all legal; 1 something illegal; 2 something unreadable, or a wrong call; 141 the output was closed.";

fn parsed<T: FromArgMatches>(flags: &ArgMatches) -> T {
    T::from_arg_matches(flags).unwrap_or_else(|error| error.exit())
}

fn find(name: &str) -> (Option<&'static Own>, Option<&'static CommandSpec>) {
    (OWN.iter().find(|own| own.name == name), COMMANDS.iter().find(|entry| entry.name == name))
}

fn command_line() -> clap::Command {
    command_line_with(|_| true)
}

fn command_line_with(is_wanted: impl Fn(&str) -> bool) -> clap::Command {
    let (mut root, set) = args::declare(clap::Command::new("vazhushal"));
    let names = FIRST.into_iter().chain(COMMANDS.iter().map(|entry| entry.name)).chain(OWN.iter().map(|own| own.name));
    for name in names.filter(|name| is_wanted(name)) {
        let (own, entry) = find(name);
        let declare = own.map(|own| own.declare).or(entry.and_then(|entry| Some(entry.flags.as_ref()?.declare)));
        if let Some(declare) = declare.filter(|_| root.find_subcommand(name).is_none()) {
            root = root.subcommand(args::declare_inputs(declare(clap::Command::new(name)), entry).arg(&set));
        }
    }
    root.bin_name("vazhushal")
        .version(env!("CARGO_PKG_VERSION"))
        .propagate_version(true)
        .subcommand_required(true)
        .arg_required_else_help(true)
        .about(ABOUT)
        .after_help(AFTER_HELP)
}

/// Runs the command that the process was given, and says how to exit.
pub fn run() -> Result<u8, Failure> {
    // Declaring every command takes longer than checking a game, so if the first argument names one, declare only that.
    let first = std::env::args_os().nth(1).and_then(|word| word.into_string().ok());
    let named = first.filter(|name| matches!(find(name), (Some(_), _) | (_, Some(CommandSpec { flags: Some(_), .. }))));
    let matches = command_line_with(|name| named.as_ref().is_none_or(|named| named == name))
        .color(args::colour_asked_for())
        .get_matches();
    let (name, flags) = matches.subcommand().expect("clap requires a command");
    let (own, entry) = find(name);
    let common = Common::new(&matches, flags, entry)?;
    if common.format() == Format::Csv && !entry.is_some_and(|entry| entry.csv) {
        return Err(Failure::usage(Format::CSV_ELSEWHERE));
    }
    let out = &mut Output::new(&common);
    match (own, entry.and_then(|entry| entry.flags.as_ref())) {
        (Some(own), _) => (own.run)(flags, &common, out)?,
        (None, Some(ordinary)) => (ordinary.run)(flags, &mut common.call(out))?,
        (None, None) => unreachable!("clap knows only the commands of the two tables"),
    }
    out.finish()
}
