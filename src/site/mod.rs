//! What the site in `web/` can ask: the ordinary commands, wherever one answers its question, and a few of its own,
//! which set things out for tapping. Those change with the site, and are no part of the format.

mod draft;
mod house;
mod keep;
mod play;
mod records;
mod sheet;

use crate::command::{self, Call, CommandSpec, WrongCall, answers_schema, requests_schema};
use crate::serve::Server;
use serde::Serialize;

const COMMANDS: &[CommandSpec] = &[
    CommandSpec::served::<command::CheckCommand>("check"),
    CommandSpec::served::<command::MovesCommand>("moves"),
    CommandSpec::served::<command::CompareCommand>("compare"),
    CommandSpec::served::<command::MendCommand>("mend"),
    CommandSpec::served::<command::ReviewCommand>("review"),
    CommandSpec::served::<command::HintCommand>("hint"),
    CommandSpec::served::<command::ChooseCommand>("choose"),
    CommandSpec::served::<command::StandingsCommand>("standings"),
    CommandSpec::served::<command::ExampleCommand>("example"),
    CommandSpec::served::<house::HouseCommand>("house"),
    CommandSpec::served::<house::WildsCommand>("wilds"),
    CommandSpec::served::<draft::TurnCommand>("turn"),
    CommandSpec::served::<draft::BeforeCommand>("before"),
    CommandSpec::served::<keep::KeepCommand>("keep"),
    CommandSpec::served::<keep::NamesCommand>("names"),
    CommandSpec::served::<play::PlayCommand>("play"),
    CommandSpec::served::<records::RecordsCommand>("records"),
    CommandSpec::served::<records::WatchCommand>("watch"),
    CommandSpec::served::<records::PageCommand>("page"),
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

/// Asks for messages that suit someone who has only tapped.
fn tapping() -> command::Request {
    command::Request { voice: crate::case::Voice::Taps, ..Default::default() }
}
