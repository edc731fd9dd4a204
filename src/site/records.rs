//! A text that was opened: the records in it, and the replay of one.

use super::reply;
use crate::case::Case;
use crate::command::prelude::*;
use crate::report::Verdict;
use crate::report::html::{page_of, replay_data};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

#[derive(Deserialize, JsonSchema)]
pub struct RecordsCommand {
    #[serde(default)]
    with_text: bool,
}

#[derive(Serialize, JsonSchema)]
pub struct ListedRecord {
    /// Its `id`, or else its players.
    name: Option<String>,
    verdict: Verdict,
    /// It alone, if that is asked for.
    text: Option<String>,
}

impl Command for RecordsCommand {
    const READS: Reads = Reads::Record;
    type Answer = Vec<ListedRecord>;

    fn run(self, call: &mut Call) -> Result<(), WrongCall> {
        let (request, mut records) = (Request::default(), Vec::new());
        call.each(|_, Input { piece, .. }| {
            let (name, verdict) = match Case::open(piece, &request) {
                Ok(Case { document, judgement, .. }) => {
                    (Some(document.id.unwrap_or_else(|| document.players.join(", "))), Verdict::of(&judgement))
                }
                Err(unread) => (unread.unreadable.id, Verdict::Unreadable),
            };
            let text = self.with_text.then(|| String::from_utf8_lossy(piece.bytes).into_owned());
            records.push(ListedRecord { name, verdict, text });
        })?;
        reply(call, &records)
    }
}

/// What `mountReplay` takes, or null if there is no game to show.
#[derive(Deserialize, JsonSchema)]
pub struct WatchCommand {}

impl Command for WatchCommand {
    const READS: Reads = Reads::Record;
    type Answer = Option<serde_json::Map<String, serde_json::Value>>;

    fn run(self, call: &mut Call) -> Result<(), WrongCall> {
        let request = call.about.clone();
        call.each(|call, input| {
            let checked = call.judge(input, &request);
            call.report(&replay_data(&checked, None), |_| String::new());
        })
    }
}

/// The page that `replay --html` writes, for a replay that the site has put together with its review.
#[derive(Deserialize, JsonSchema)]
pub struct PageCommand {
    /// As JSON.
    replay: String,
}

impl Command for PageCommand {
    const READS: Reads = Reads::Nothing;
    type Answer = String;

    fn run(self, call: &mut Call) -> Result<(), WrongCall> {
        reply(call, &page_of(&self.replay))
    }
}
