//! `fmt`: documents in canonical form.

use super::Failure;
use super::args::Common;
use super::inputs::Inputs;
use super::output::Output;
use crate::command::{self, FmtRequest};
use clap::Args;
use std::path::PathBuf;

/// Write documents in canonical form, as YAML or JSON, keeping id, note, meta and _ keys but not # comments
#[derive(Args)]
#[command(after_help = "Examples:
  vazhushal fmt game.yaml
  vazhushal fmt game.yaml --short
  vazhushal fmt game.yaml --format json")]
pub struct Fmt {
    /// Files of records, which are left as they are; - or none is standard input
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Write turns as short lines of text, without names
    #[arg(long)]
    short: bool,
}

impl Fmt {
    pub fn run(self, common: &Common, out: &mut Output) -> Result<(), Failure> {
        let request = FmtRequest { about: common.request(), format: out.format, short: self.short };
        Inputs::new(self.paths, None, "fmt")?
            .each(common, out, |input, out| out.record_reply(command::fmt(input, &request)));
        Ok(())
    }
}
