//! `schema`: JSON Schemas of what is read and written.

use super::Failure;
use super::args::Format;
use super::output::Output;
use crate::record::input_schema;
use crate::report::{self, Report, Summary};
use clap::{Args, ValueEnum};
use schemars::JsonSchema;
use schemars::generate::SchemaSettings;
use serde_json::Value;

#[derive(Clone, Copy, ValueEnum)]
enum Subject {
    /// A game, a state with a move, or a match
    Input,
    /// A report of check
    Report,
    /// The totals of check --summary
    Summary,
    /// A report of moves
    Moves,
    /// A report of compare
    Compare,
    /// A report of meld
    Meld,
    /// An event of replay
    Replay,
}

/// Print the JSON Schema of the input or of a report
#[derive(Args)]
#[command(after_help = "Examples:
  vazhushal schema > vazhushal.schema.json
  vazhushal schema report")]
pub struct Schema {
    /// Which schema
    #[arg(default_value = "input")]
    of: Subject,
}

fn of_output<T: JsonSchema>() -> Value {
    SchemaSettings::draft2020_12().for_serialize().into_generator().into_root_schema_for::<T>().to_value()
}

impl Schema {
    pub fn run(self, out: &mut Output) -> Result<(), Failure> {
        let schema = match self.of {
            Subject::Input => input_schema(),
            Subject::Report => of_output::<Report>(),
            Subject::Summary => of_output::<Summary>(),
            Subject::Moves => of_output::<report::moves::MovesReport>(),
            Subject::Compare => of_output::<report::compare::Comparison>(),
            Subject::Meld => of_output::<report::meld::MeldReport>(),
            Subject::Replay => of_output::<report::story::EventReport>(),
        };
        match out.format {
            Format::Text => out.write(format!("{schema:#}\n")),
            _ => out.value(&schema, |_| String::new()),
        }
        Ok(())
    }
}
