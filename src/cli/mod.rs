//! The command line: one file to a command. No rule lives here.

mod args;
mod batch;
mod check;
mod compare;
mod example;
mod files;
mod fmt;
mod house_rules;
mod inputs;
mod manual;
mod meld;
mod mend;
mod moves;
mod output;
mod record;
mod replay;
mod review;
mod rules;
mod schema;
mod serve;
mod simulate;
mod standings;
mod state;

use crate::command::{Format, WrongCall};
use args::Common;
use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};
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

/// The referee for Vazhushal ("Erase"), the rummy from Chennai
#[derive(Parser)]
#[command(
    name = "vazhushal",
    bin_name = "vazhushal",
    version,
    propagate_version = true,
    arg_required_else_help = true,
    after_help = "\
Examples:
  vazhushal record game.yaml        Keep the score as you play
  vazhushal check game.yaml         Is it legal, and who won?
  vazhushal replay game.yaml        Tell it turn by turn

Exit status: 0 all legal; 1 something illegal; 2 something unreadable, or a wrong call; 141 the output was closed."
)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    common: Common,
}

#[derive(Subcommand)]
enum Command {
    Check(check::Check),
    Record(record::Record),
    Replay(replay::Replay),
    Mend(mend::Mend),
    Review(review::Review),
    Moves(moves::MovesCommand),
    Compare(compare::Compare),
    Meld(meld::MeldCommand),
    Rules(rules::RulesCommand),
    Standings(standings::Standings),
    Fmt(fmt::Fmt),
    Example(example::Example),
    State(state::StateCommand),
    Serve(serve::Serve),
    Simulate(simulate::Simulate),
    Schema(schema::Schema),
    Completions(manual::Completions),
    Man(manual::Man),
}

/// The whole command line. `--set` is given to each level apart: of a global flag, clap keeps only the last level's values.
fn command_line() -> clap::Command {
    Cli::command().arg(args::set_flag()).mut_subcommands(|command| command.arg(args::set_flag()))
}

/// Runs the command that the process was given, and says how to exit.
pub fn run() -> Result<u8, Failure> {
    let matches = command_line().color(args::colour_asked_for()).get_matches();
    let Cli { command, mut common } = Cli::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    common.settings = args::settings(&matches);
    if common.format == Format::Csv && !matches!(command, Command::Standings(_)) {
        return Err(Failure::usage(Format::CSV_ELSEWHERE));
    }
    if args::has_unclear_melds(&matches) {
        return Err(Failure::usage(
            "it is unclear whose melds these are: give a name, as in --melds \"South: QD KD AD\"",
        ));
    }
    let out = &mut Output::new(&common);
    match command {
        Command::Check(command) => command.run(&common, out),
        Command::Record(command) => command.run(&common, out),
        Command::Replay(command) => command.run(&common, out),
        Command::State(command) => command.run(&common, out),
        Command::Moves(command) => command.run(&common, out),
        Command::Compare(command) => command.run(&common, out),
        Command::Mend(command) => command.run(&common, out),
        Command::Review(command) => command.run(&common, out),
        Command::Meld(command) => command.run(&common, out),
        Command::Rules(command) => command.run(&common, out),
        Command::Standings(command) => command.run(&common, out),
        Command::Serve(command) => command.run(&common, out),
        Command::Simulate(command) => command.run(&common, out),
        Command::Fmt(command) => command.run(&common, out),
        Command::Example(command) => command.run(out),
        Command::Schema(command) => command.run(out),
        Command::Completions(command) => command.run(out),
        Command::Man(command) => command.run(out),
    }?;
    out.finish()
}
