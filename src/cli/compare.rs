//! `compare`: whose rules say so?

use super::Failure;
use super::args::Common;
use super::inputs::Inputs;
use super::output::Output;
use crate::command::{self, PositionFlags, Request, TurnText};
use clap::Args;
use std::path::PathBuf;

/// Give the verdict under each rule set, and the options that decide it
#[derive(Args)]
#[command(after_help = "Examples:
  vazhushal compare dispute.yaml
  vazhushal compare game.yaml --at 7 --format json")]
pub struct Compare {
    /// The record; - or none is standard input
    file: Option<PathBuf>,
    /// Stop after N turns, and ignore the rest and the claimed result
    #[arg(long, value_name = "N")]
    at: Option<usize>,
    /// Propose a turn (a line such as "w1, 8 9 10d, 3c", or a mapping) at the end, or at --at
    #[arg(long = "move", value_name = "TURN")]
    proposal: Option<String>,
    #[command(flatten)]
    position: PositionFlags,
}

impl Compare {
    pub fn run(self, common: &Common, out: &mut Output) -> Result<(), Failure> {
        let request =
            Request { at: self.at, proposal: self.proposal.as_deref().map(TurnText::new), ..common.request() };
        let inputs = Inputs::new(self.file, out.accept(self.position.document(common.house_rules())), "compare")?;
        inputs.each(common, out, |input, out| out.reply(command::compare(input, &request)));
        Ok(())
    }
}
