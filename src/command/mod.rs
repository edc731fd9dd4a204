//! Each command is one request and one answer, declared once in a file of its own and listed in `table.rs`. Its flags,
//! its keys in `serve` and its schemas all derive from that. Nothing here does I/O: a front end hands a `Call` its
//! documents, and takes its output.

mod call;
mod check;
mod choose;
mod compare;
mod deal;
mod example;
mod fmt;
mod hint;
mod in_place;
mod json;
mod meld;
mod mend;
mod moves;
mod options;
mod position;
mod replay;
mod request;
mod review;
mod rules;
mod schema;
mod simulate;
mod standings;
mod state;
mod table;
mod witness;

pub use crate::case::Request;
pub use crate::record::{Framing, Piece, Problem, Sink, Stop, decode, decoded, split};
pub use crate::report::{Heading, Look};
pub use call::{Call, Documents, Input, Item, Out, Printed, Shared, judge};
pub use check::CheckCommand;
pub use choose::ChooseCommand;
pub use compare::CompareCommand;
pub use example::ExampleCommand;
pub use fmt::FmtCommand;
pub use hint::HintCommand;
pub use in_place::formatted;
pub use json::{Body, DocumentKeys, Embedded, Keys, Served};
pub use mend::MendCommand;
pub use moves::MovesCommand;
pub use options::{ChosenRules, FormatOption, RecordOptions, RulesOptions, proposal};
pub use position::PositionFlags;
pub use replay::ReplayCommand;
pub use review::ReviewCommand;
pub use rules::RulesCommand;
pub use schema::{Either, OrReport, RecordSchema, SchemaCommand, answers_schema, requests_schema};
pub use simulate::SimulateCommand;
pub use standings::StandingsCommand;
pub use state::StateCommand;
pub use table::{COMMANDS, CommandSpec};

/// What the file of a command needs.
pub(crate) mod prelude {
    pub(crate) use super::request::request;
    pub use super::{Answer, Call, Command, Format, Input, OrReport, Reads, RecordSchema, Request, Status, WrongCall};
    pub use crate::analysis::Thoroughness;
}

use crate::record::{json_line, yaml_document};
use crate::report::Verdict;
use schemars::JsonSchema;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

/// A request, and how it is answered.
pub trait Command: DeserializeOwned + JsonSchema {
    const READS: Reads;
    /// Whether [`PositionFlags`] may stand in place of a document.
    const POSITION: bool = false;
    /// Whether it reads and writes CSV too.
    const CSV: bool = false;
    /// One value of its output in JSON.
    type Answer: JsonSchema;

    fn run(self, call: &mut Call) -> Result<(), WrongCall>;
}

/// What a command is given besides its own request.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Reads {
    Nothing,
    /// The [`RulesOptions`].
    Rules,
    /// Those, the [`RecordOptions`], and the documents of one file.
    Record,
    /// The same, from any number of files and directories.
    Archive,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
pub enum Format {
    Text,
    Json,
    Yaml,
    Csv,
}

impl Format {
    pub const CSV_ELSEWHERE: &str = "only standings can be written as CSV";

    /// A report in this format. The site reads only JSON, so its build leaves out the code that writes the others.
    pub fn report(self, report: &impl Serialize, text: impl FnOnce() -> String) -> String {
        match if cfg!(target_family = "wasm") { Format::Json } else { self } {
            Format::Text | Format::Csv => text(),
            Format::Json => json_line(report) + "\n",
            Format::Yaml => yaml_document(report),
        }
    }
}

/// The exit status. When there are several, the worst wins.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    #[default]
    Fine = 0,
    Illegal = 1,
    Unreadable = 2,
}

impl From<Verdict> for Status {
    fn from(verdict: Verdict) -> Status {
        match verdict {
            Verdict::Legal => Status::Fine,
            Verdict::Illegal => Status::Illegal,
            Verdict::Unreadable => Status::Unreadable,
        }
    }
}

/// A value, with the status that it earns and any remarks to make beside the output.
pub struct Answer<T> {
    pub value: T,
    pub status: Status,
    pub remarks: Vec<String>,
}

/// A request that makes no sense, whatever the documents.
#[derive(Debug, thiserror::Error)]
#[error("{}", crate::record::escape_controls(.0))]
pub struct WrongCall(pub String);

impl WrongCall {
    pub fn of(problem: &Problem) -> WrongCall {
        let parts: Vec<&str> = [&problem.message].into_iter().chain(&problem.help).map(String::as_str).collect();
        WrongCall(parts.join("; "))
    }
}
