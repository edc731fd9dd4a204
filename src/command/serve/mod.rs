//! Every command as one question: a request in JSON, and its answer in JSON. Nothing is kept between them.

mod asked;
mod commands;
mod flags;
mod table;

use super::{Answer, Format, Look, Render, Status, WrongCall};
use crate::record::{json_line, limits};
use crate::rules::{spells, suggestion};
use asked::Asked;
use flags::About;
use schemars::JsonSchema;
use schemars::generate::SchemaSettings;
use serde::Serialize;
use serde_json::value::{RawValue, to_raw_value};
use serde_json::{Value, json};

pub const MOST_REQUEST_BYTES: usize = limits::BYTES;
const MOST_ANSWER_BYTES: usize = 64 << 20;

/// A command that can be asked for.
struct Command {
    name: &'static str,
    /// Those besides `id` and `command`, in groups.
    keys: &'static [&'static [About]],
    answer: fn(&Asked, &mut Printed) -> Result<(), WrongCall>,
}

impl Command {
    fn all() -> impl Iterator<Item = &'static Command> + Clone {
        commands::COMMANDS.iter().chain(table::COMMANDS)
    }

    fn keys(&self) -> impl Iterator<Item = &'static About> + Clone + use<> {
        self.keys.iter().copied().flatten().chain([&flags::ID.about, &flags::FORMAT.about, &flags::COMMAND.about])
    }
}

/// What a command has printed so far.
struct Printed {
    format: Format,
    values: Vec<Box<RawValue>>,
    bytes: usize,
    status: Status,
    remarks: Vec<String>,
}

impl Printed {
    /// Takes an answer's status and remarks, and gives its value.
    fn accept<T>(&mut self, answer: Answer<T>) -> T {
        self.status = self.status.max(answer.status);
        self.remarks.extend(answer.remarks);
        answer.value
    }

    fn push(&mut self, value: serde_json::Result<Box<RawValue>>) {
        let value = value.expect("what is printed as JSON is JSON");
        self.bytes += value.get().len();
        self.values.push(value);
    }

    /// One value, whatever the format.
    fn value(&mut self, value: &impl Serialize) {
        self.push(to_raw_value(value));
    }

    /// A value for each line of JSON, or else the text as one string.
    fn print(&mut self, value: &impl Render) {
        let text = value.render(self.format, Look::default());
        match self.format {
            Format::Json => text.lines().for_each(|line| self.push(RawValue::from_string(line.into()))),
            Format::Text | Format::Yaml | Format::Csv => self.value(&text),
        }
    }

    fn tell(&mut self, answer: Answer<impl Render>) {
        let value = self.accept(answer);
        self.print(&value);
    }
}

/// The answer to one request.
#[derive(Serialize, JsonSchema)]
#[schemars(title = "Answer")]
pub(super) struct Served {
    /// The request's own; null if it has none, or cannot be read.
    #[schemars(with = "Value")]
    id: Option<Box<RawValue>>,
    /// The exit status of the command.
    #[schemars(range(max = 2))]
    status: u8,
    #[serde(flatten)]
    body: Body,
}

#[derive(Serialize, JsonSchema)]
#[serde(untagged)]
enum Body {
    Answered {
        /// The JSON values that the command prints. In another format, its text.
        #[schemars(with = "Vec<Value>")]
        output: Vec<Box<RawValue>>,
        /// What the command would say beside its output.
        #[serde(skip_serializing_if = "Vec::is_empty", default)]
        remarks: Vec<String>,
    },
    Refused {
        /// What is wrong with the request.
        error: String,
    },
}

fn answer(asked: &Asked, mut among: impl Iterator<Item = &'static Command> + Clone) -> Result<Printed, WrongCall> {
    let (name, names) = (asked.need(&flags::COMMAND)?, among.clone().map(|command| command.name));
    let unknown = || {
        let all = names.clone().collect::<Vec<_>>().join(", ");
        WrongCall(format!("`{name:.60}` is not among the commands ({all}){}", suggestion(&name, names.clone())))
    };
    let command = among.find(|command| spells(&name, command.name)).ok_or_else(unknown)?;
    asked.hold_to(command)?;
    let format = asked.get(&flags::FORMAT)?.unwrap_or(Format::Json);
    if format == Format::Csv && command.name != "standings" {
        return Err(WrongCall(Format::CSV_ELSEWHERE.into()));
    }
    let mut printed = Printed { format, values: Vec::new(), bytes: 0, status: Status::Fine, remarks: Vec::new() };
    (command.answer)(asked, &mut printed)?;
    match printed.bytes > MOST_ANSWER_BYTES {
        true => Err(WrongCall(format!("the answer would be over {} MB: ask about less", MOST_ANSWER_BYTES >> 20))),
        false => Ok(printed),
    }
}

fn line(asked: Option<&Asked>, answer: Result<Printed, WrongCall>) -> String {
    let (status, body) = match answer {
        Ok(Printed { status, values, remarks, .. }) => (status, Body::Answered { output: values, remarks }),
        Err(wrong) => (Status::Unreadable, Body::Refused { error: wrong.0 }),
    };
    json_line(&Served { id: asked.and_then(Asked::id), status: status as u8, body })
}

/// The answer to a request, as one line of JSON with no line end.
pub fn serve(request: &[u8]) -> String {
    serve_among(request, Command::all())
}

/// The same for the site's own commands alone, so that a browser is not sent the code of the others.
pub fn serve_site(request: &[u8]) -> String {
    serve_among(request, table::COMMANDS.iter())
}

fn serve_among(request: &[u8], commands: impl Iterator<Item = &'static Command> + Clone) -> String {
    match Asked::read(request) {
        Ok(asked) => line(Some(&asked), answer(&asked, commands)),
        Err(wrong) => line(None, Err(wrong)),
    }
}

/// The answer to a request that could not be served.
pub fn refusal(request: &[u8], why: &str) -> String {
    line(Asked::read(request).ok().as_ref(), Err(WrongCall(why.into())))
}

pub(super) fn request_schema() -> Value {
    let mut generator = SchemaSettings::draft2020_12().into_generator();
    let of_command = |command: &Command| {
        let mut properties: serde_json::Map<String, Value> =
            command.keys().map(|key| (key.name.into(), key.described(&mut generator))).collect();
        properties.insert(flags::COMMAND.about.name.into(), json!({"const": command.name}));
        json!({"title": command.name, "properties": properties, "additionalProperties": false})
    };
    let commands: Vec<Value> = Command::all().map(of_command).collect();
    json!({
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "Request",
        "type": "object",
        "required": [flags::COMMAND.about.name],
        "oneOf": commands,
        "$defs": generator.definitions(),
    })
}
