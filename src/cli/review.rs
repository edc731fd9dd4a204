//! `review`: what the players of a legal game missed.

use super::Failure;
use super::args::Common;
use super::inputs::Inputs;
use super::output::Output;
use crate::command::{self, Request};
use crate::solver::Solver;
use clap::Args;
use std::path::PathBuf;

/// Say what the players missed: a way out, a safe discard, points in the showdown
#[derive(Args)]
#[command(after_help = "Examples:
  vazhushal review game.yaml
  vazhushal review game.yaml --format json")]
pub struct Review {
    /// The record; - or none is standard input
    file: Option<PathBuf>,
    /// The steps that the search may take for one document
    #[arg(long, value_name = "STEPS", default_value_t = Solver::THOROUGH)]
    budget: u64,
}

impl Review {
    pub fn run(self, common: &Common, out: &mut Output) -> Result<(), Failure> {
        let request = Request { review: Some(self.budget), ..common.request() };
        Inputs::new(self.file, None, "review")?
            .each(common, out, |input, out| out.reply(command::review(input, &request)));
        Ok(())
    }
}
