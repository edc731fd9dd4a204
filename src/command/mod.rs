//! Each command as a function from a typed request to a typed answer, with no I/O. A front end cuts its input into
//! pieces with `split`, asks about each, and renders the answers.

mod choose;
mod documents;
mod in_place;
mod mend;
mod position;
mod reference;
mod review;
mod serve;
mod standings;

pub use crate::cards::spelling::Notation;
pub use crate::case::{Request, Viewer};
pub use crate::keeper::{Heard, Keeper};
pub use crate::record::{Framing, Piece, Problem, Sink, Stop, TurnText, decode, decoded, split};
pub use crate::report::{Heading, Look, Summary};
use crate::rules::suggestion;
pub use crate::rules::{HouseRules, Opt, Setting};
pub use crate::season::{Cut, Period, Season};
pub use crate::simulate::{Simulation, Strength};
pub use choose::choose;
pub use documents::{
    Body, CheckRequest, FmtRequest, Input, Reply, check, compare, fmt, moves, page, replay, state, unseen,
};
pub use in_place::{NotFormatted, formatted};
pub use mend::{ApplyRequest, Mending, apply_slip, mend};
pub use position::PositionFlags;
pub use reference::{
    DealRequest, IDLE_UNDER_CARD, MeldRequest, RulesRequest, Subject, deal, example, examples, keys_page, meld, rules,
    schema, simulate,
};
pub use review::review;
pub use serve::{MOST_REQUEST_BYTES, refusal, serve, serve_site};
pub use standings::{enter, standings};

use crate::record::{Node, json_line, yaml_document};
use crate::report::Verdict;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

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

    /// A report in this format; `text` is called only for text.
    pub fn report(self, report: &impl Serialize, text: impl FnOnce() -> String) -> String {
        match self {
            Format::Text | Format::Csv => text(),
            Format::Json => json_line(report) + "\n",
            Format::Yaml => yaml_document(report),
        }
    }

    /// A record in this format. Its text is YAML.
    pub fn record(self, record: &Node) -> String {
        if self == Format::Json { json_line(record) + "\n" } else { record.to_yaml() }
    }
}

/// How a command fared. The worst of several counts.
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

/// What a command gives.
pub struct Answer<T> {
    pub value: T,
    pub status: Status,
    /// To be said beside the output.
    pub remarks: Vec<String>,
}

impl<T> From<T> for Answer<T> {
    fn from(value: T) -> Answer<T> {
        Answer { value, status: Status::Fine, remarks: Vec::new() }
    }
}

pub trait Render {
    fn render(&self, format: Format, look: Look) -> String;
}

/// A request that makes no sense, whatever the documents.
#[derive(Debug, thiserror::Error)]
#[error("{}", crate::record::escape_controls(.0))]
pub struct WrongCall(pub String);

impl WrongCall {
    pub fn of(problem: &Problem) -> WrongCall {
        WrongCall(
            [&problem.message].into_iter().chain(&problem.help).map(String::as_str).collect::<Vec<_>>().join("; "),
        )
    }
}
