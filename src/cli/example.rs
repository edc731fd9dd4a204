//! `example`: starter records, from the binary itself.

use super::Failure;
use super::output::Output;
use crate::command;
use clap::Args;

/// Print a starter game, dispute or match
#[derive(Args)]
#[command(after_help = "Examples:
  vazhushal example > game.yaml
  vazhushal example dispute > dispute.yaml
  vazhushal example --list")]
pub struct Example {
    /// Which one: game, dispute, match, or another of --list
    #[arg(default_value = "game")]
    name: String,
    /// List the examples
    #[arg(long)]
    list: bool,
}

impl Example {
    pub fn run(self, out: &mut Output) -> Result<(), Failure> {
        if self.list {
            out.write(command::examples())
        } else {
            out.print(&command::example(&self.name)?)
        }
        Ok(())
    }
}
