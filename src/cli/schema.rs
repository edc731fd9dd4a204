//! `schema`: JSON Schemas of what is read and written.

use super::Failure;
use super::output::Output;
use crate::command::{self, Subject};
use clap::Args;

/// Print the JSON Schema of the input or of a report
#[derive(Args)]
#[command(after_help = "Examples:
  vazhushal schema > vazhushal.schema.json
  vazhushal schema report")]
pub struct Schema {
    /// Which schema
    #[arg(default_value = "input")]
    of: Subject,
    /// Print the manual's page of keys
    #[arg(long, conflicts_with = "of")]
    markdown: bool,
}

impl Schema {
    pub fn run(self, out: &mut Output) -> Result<(), Failure> {
        if self.markdown {
            out.write(command::keys_page())
        } else {
            out.print(&command::schema(self.of))
        }
        Ok(())
    }
}
