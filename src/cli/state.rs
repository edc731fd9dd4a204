//! `state`: a moment of a game, as a document of its own.

use super::Failure;
use super::args::{Common, ViewFlag};
use super::inputs::Inputs;
use super::output::Output;
use crate::command::{self, Request};
use clap::Args;
use std::path::PathBuf;

/// Print the state after the last turn, as a document that check reads
#[derive(Args)]
#[command(after_help = "Examples:
  vazhushal state game.yaml --at 7
  vazhushal state game.yaml --at 3 --as North --unseen
  vazhushal state game.yaml --format json")]
pub struct StateCommand {
    /// The record; - or none is standard input
    file: Option<PathBuf>,
    /// The state after N turns
    #[arg(long, value_name = "N")]
    at: Option<usize>,
    #[command(flatten)]
    view: ViewFlag,
    /// List the cards that the player has not seen, in place of the state
    #[arg(long)]
    unseen: bool,
}

impl StateCommand {
    pub fn run(self, common: &Common, out: &mut Output) -> Result<(), Failure> {
        let request = Request { at: self.at, ..self.view.request(common) };
        Inputs::new(self.file, None, "state")?.each(common, out, |input, out| match self.unseen {
            true => out.reply(command::unseen(input, &request)),
            false => out.record_reply(command::state(input, &request)),
        });
        Ok(())
    }
}
