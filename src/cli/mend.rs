//! `mend`: find the slip in an illegal record, and put it right.

use super::Failure;
use super::args::Common;
use super::inputs::Inputs;
use super::output::Output;
use crate::command::{self, Format};
use clap::Args;
use std::path::PathBuf;

/// Find the slip of the pen that would explain an illegal record, and mend it
#[derive(Args)]
#[command(after_help = "Examples:
  vazhushal mend game.yaml
  vazhushal mend game.yaml --apply 1
  vazhushal mend game.yaml --apply 2 --write")]
pub struct Mend {
    /// The record; - or none is standard input
    file: Option<PathBuf>,
}

impl Mend {
    pub fn run(self, common: &Common, out: &mut Output) -> Result<(), Failure> {
        let request = common.request();
        Inputs::new(self.file, None, "mend")?.each(common, out, |input, out| {
            if out.format == Format::Text && input.heading.document > 1 {
                out.write("\n");
            }
            let mending = out.accept(command::mend(input, &request));
            out.print(&mending);
        });
        Ok(())
    }
}
