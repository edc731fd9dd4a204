//! `schema`: JSON Schemas of what is read and written.

use super::prelude::*;
use super::{COMMANDS, CommandSpec, DocumentKeys, FormatOption, PositionFlags, RecordOptions, RulesOptions, Served};
use crate::record::{input_schema, keys_page};
use crate::report::{CheckReport, Summary, unseen::UnseenReport};
use schemars::generate::SchemaSettings;
use schemars::transform::RecursiveTransform;
use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde_json::{Map, Value, json};
use std::borrow::Cow;

request! {
    /// Print the JSON Schema of the input or of a report
    #[command(after_help = "Examples:
  vazhushal schema > vazhushal.schema.json
  vazhushal schema report")]
    pub struct SchemaCommand {
        /// Which schema
        #[arg(value_enum)]
        of: Subject = Subject::Input,
        /// Print the manual's page of keys
        #[arg(long, conflicts_with = "of")]
        markdown: bool,
    }
}

#[derive(Clone, Copy, serde::Deserialize, JsonSchema)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
enum Subject {
    /// A game, a state with a move, or a match
    Input,
    /// A report of check
    Report,
    /// The totals of check --summary
    Summary,
    /// What moves prints
    Moves,
    /// What hint prints
    Hint,
    /// What compare prints
    Compare,
    /// A report of mend
    Mend,
    /// What review prints
    Review,
    /// A report of meld
    Meld,
    /// What replay prints for one event
    Replay,
    /// What state, fmt and witness print
    #[cfg_attr(feature = "cli", value(aliases = ["fmt", "witness"]))]
    State,
    /// What state --unseen prints
    Unseen,
    /// What standings prints
    Standings,
    /// What serve answers to choose
    Choose,
    /// A request to serve
    Request,
    /// An answer of serve
    Answer,
    /// A request to serve, or its answer
    Serve,
    /// What the site's types are generated from. It is no part of the format
    #[serde(skip)]
    #[cfg_attr(feature = "cli", value(hide = true))]
    #[cfg_attr(not(feature = "cli"), expect(dead_code))]
    Site,
}

impl SchemaCommand {
    pub fn is_of_site(&self) -> bool {
        matches!(self.of, Subject::Site)
    }
}

impl Command for SchemaCommand {
    const READS: Reads = Reads::Nothing;
    type Answer = Map<String, Value>;

    fn run(self, call: &mut Call) -> Result<(), WrongCall> {
        if self.markdown {
            call.text(keys_page());
            return Ok(());
        }
        let schema = match self.of {
            Subject::Input => input_schema(),
            Subject::Report => of_output::<CheckReport>(),
            Subject::Summary => of_output::<Summary>(),
            Subject::Moves => of_answer::<super::MovesCommand>(),
            Subject::Hint => of_answer::<super::HintCommand>(),
            Subject::Compare => of_answer::<super::CompareCommand>(),
            Subject::Mend => of_answer::<super::MendCommand>(),
            Subject::Review => of_answer::<super::ReviewCommand>(),
            Subject::Meld => of_answer::<super::meld::MeldCommand>(),
            Subject::Replay => of_answer::<super::ReplayCommand>(),
            Subject::State => of_answer::<super::FmtCommand>(),
            Subject::Unseen => of_output::<OrReport<UnseenReport>>(),
            Subject::Standings => of_answer::<super::StandingsCommand>(),
            Subject::Choose => of_answer::<super::choose::ChooseCommand>(),
            Subject::Request => requests_schema(COMMANDS),
            Subject::Answer => of_output::<Served>(),
            Subject::Site => return Err(WrongCall("only the command line has that schema".into())),
            Subject::Serve => root(
                settings(),
                |generator| json!({"title": "Request", "anyOf": [requests(COMMANDS, generator), Served::json_schema(generator)]}),
            ),
        };
        call.own_report(&schema, |_| format!("{schema:#}\n"));
        Ok(())
    }
}

/// A record, as the reader's table of keys describes it.
pub struct RecordSchema;

impl JsonSchema for RecordSchema {
    fn schema_name() -> Cow<'static, str> {
        "Record".into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        let mut schema = Schema::try_from(input_schema()).expect("a schema is a mapping");
        schema.remove("$schema");
        if let Some(Value::Object(definitions)) = schema.remove("$defs") {
            generator.definitions_mut().extend(definitions);
        }
        schema
    }
}

#[derive(JsonSchema)]
#[schemars(untagged, inline, rename = "{A}")]
pub enum Either<A, B> {
    One(A),
    Other(B),
}

/// A command's own answer about a document, or else the report of `check`, which says why it has none.
pub type OrReport<T> = Either<T, CheckReport>;

fn settings() -> SchemaSettings {
    // schemars gives numbers a `format` such as `uint`. No standard has those, so strict validators refuse them.
    let drop_format = |schema: &mut Schema| _ = schema.remove("format");
    SchemaSettings::draft2020_12().with_transform(RecursiveTransform(drop_format))
}

fn of_output<T: JsonSchema>() -> Value {
    settings().for_serialize().into_generator().into_root_schema_for::<T>().to_value()
}

fn of_answer<C: Command>() -> Value {
    of_output::<C::Answer>()
}

/// A schema that is put together by hand, with the definitions that its parts refer to.
fn root(settings: SchemaSettings, build: impl FnOnce(&mut SchemaGenerator) -> Value) -> Value {
    let mut generator = settings.into_generator();
    let mut schema = Schema::try_from(build(&mut generator)).expect("a schema is a mapping");
    schema.insert("$schema".into(), json!(generator.settings().meta_schema));
    schema.insert("$defs".into(), generator.take_definitions(false).into());
    generator.transforms_mut().for_each(|transform| transform.transform(&mut schema));
    schema.to_value()
}

fn requests(commands: &[CommandSpec], generator: &mut SchemaGenerator) -> Value {
    let shared = [
        DocumentKeys::json_schema,
        RecordOptions::json_schema,
        RulesOptions::json_schema,
        PositionFlags::json_schema,
        FormatOption::json_schema,
    ];
    let shared = shared.map(|schema| schema(generator).to_value());
    let of_command = |command: &CommandSpec| {
        let own = (command.schemas[0])(generator).to_value();
        let described = |key: &str| {
            let schema = [&own].into_iter().chain(&shared).find_map(|group| group["properties"].get(key));
            match schema.and_then(Value::as_object).cloned() {
                _ if key == "command" => json!({"const": command.name}),
                // A null value counts as an absent key.
                Some(mut schema) => {
                    json!({"description": schema.remove("description").unwrap_or("".into()), "anyOf": [schema, {"type": "null"}]})
                }
                None => json!({"description": "Anything; the answer repeats it"}),
            }
        };
        let properties: Map<String, Value> =
            command.all_keys().iter().map(|key| (key.to_string(), described(key))).collect();
        let required: Vec<_> =
            own["required"].as_array().into_iter().flatten().cloned().chain(["command".into()]).collect();
        json!({"title": command.name, "type": "object", "properties": properties, "required": required, "additionalProperties": false})
    };
    json!({"title": "Request", "oneOf": commands.iter().map(of_command).collect::<Vec<_>>()})
}

/// The schema of a request for any of these commands.
pub fn requests_schema(commands: &[CommandSpec]) -> Value {
    root(settings(), |generator| requests(commands, generator))
}

/// The schema of an object that has, under the name of each command, one value of its output.
pub fn answers_schema(commands: &[CommandSpec]) -> Value {
    root(settings().for_serialize(), |generator| {
        let answer = |command: &CommandSpec| (command.name.to_owned(), (command.schemas[1])(generator).to_value());
        let (answers, names) =
            (Map::from_iter(commands.iter().map(answer)), Vec::from_iter(commands.iter().map(|command| command.name)));
        json!({"title": "Answers", "type": "object", "properties": answers, "required": names, "additionalProperties": false})
    })
}
