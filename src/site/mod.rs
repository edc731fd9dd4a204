//! What the site in `web/` can ask: the ordinary commands, wherever one answers its question, and a few of its own,
//! which set things out for tapping. Those change with the site, and are no part of the format.

mod draft;
mod house;
mod keep;
mod play;
mod records;
mod sheet;

use crate::command::{self, Call, Entry, WrongCall, answers_schema, requests_schema};
use crate::serve::Server;
use serde::Serialize;

const COMMANDS: &[Entry] = &[
    Entry::served::<command::Check>("check"),
    Entry::served::<command::Moves>("moves"),
    Entry::served::<command::Compare>("compare"),
    Entry::served::<command::Mend>("mend"),
    Entry::served::<command::Review>("review"),
    Entry::served::<command::Hint>("hint"),
    Entry::served::<command::Choose>("choose"),
    Entry::served::<command::StandingsCommand>("standings"),
    Entry::served::<command::Example>("example"),
    Entry::served::<house::AskHouse>("house"),
    Entry::served::<house::Wilds>("wilds"),
    Entry::served::<draft::SetOut>("turn"),
    Entry::served::<draft::AskBefore>("before"),
    Entry::served::<keep::Keep>("keep"),
    Entry::served::<keep::CheckNames>("names"),
    Entry::served::<play::Play>("play"),
    Entry::served::<records::AskRecords>("records"),
    Entry::served::<records::Watch>("watch"),
    Entry::served::<records::Page>("page"),
];

/// The answer to one request, both as JSON, just as `vazhushal serve` would give it.
pub fn answer(request: &[u8]) -> String {
    Server { commands: COMMANDS, most_documents: 10_000, is_shared: false }.answer(request)
}

/// The schemas of the requests and of the answers, from which the site's TypeScript types are generated.
pub fn schema() -> serde_json::Value {
    serde_json::json!({"requests": requests_schema(COMMANDS), "answers": answers_schema(COMMANDS)})
}

/// The site reads only JSON.
fn reply(call: &mut Call, answer: &impl Serialize) -> Result<(), WrongCall> {
    call.report(answer, |_| String::new());
    Ok(())
}

fn card_names(cards: impl IntoIterator<Item = crate::cards::Card>) -> Vec<String> {
    cards.into_iter().map(|card| card.to_string()).collect()
}

/// Asks for messages that suit someone who has only tapped.
fn tapping() -> command::Request {
    command::Request { voice: crate::case::Voice::Taps, ..Default::default() }
}
