//! `moves`: what the player to move can do.

use super::Failure;
use super::args::{Common, ViewFlag};
use super::inputs::Inputs;
use super::output::Output;
use crate::command::{self, PositionFlags, Request};
use crate::solver::Solver;
use clap::Args;
use std::path::PathBuf;

/// Say what the player to move can do: takes, going out, outs, the best showdown
#[derive(Args)]
#[command(after_help = r#"Examples:
  vazhushal moves game.yaml --at 4
  vazhushal moves --rules chennai --under 2S --hand "8D 10D 6S 6C 3C" --line "6H QH JD KS 9D""#)]
pub struct MovesCommand {
    /// The record; - or none is standard input
    file: Option<PathBuf>,
    /// Look at the position after N turns
    #[arg(long, value_name = "N")]
    at: Option<usize>,
    #[command(flatten)]
    view: ViewFlag,
    /// The steps that the search may take before it answers "undecided"
    #[arg(long, value_name = "STEPS", default_value_t = Solver::THOROUGH)]
    budget: u64,
    #[command(flatten)]
    position: PositionFlags,
}

impl MovesCommand {
    pub fn run(self, common: &Common, out: &mut Output) -> Result<(), Failure> {
        let request = Request { at: self.at, ..self.view.request(common) };
        let inputs = Inputs::new(self.file, out.accept(self.position.document(common.house_rules())), "moves")?;
        inputs.each(common, out, |input, out| out.reply(command::moves(input, &request, self.budget)));
        Ok(())
    }
}
