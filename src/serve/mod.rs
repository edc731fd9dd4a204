//! Every command as one question: a request in JSON, and its answer in JSON. Nothing is kept between them.

use crate::command::{
    Body, COMMANDS, Call, CommandSpec, DocumentKeys, Documents, Embedded, Format, FormatOption, Input, Item, Keys, Out,
    PositionFlags, Printed, Reads, RecordOptions, Request, RulesOptions, Served, Shared, Status, WrongCall,
};
use crate::record::{Framing, Piece, Stop, Syntax, json_line, split_text};
use crate::report::{Heading, Look};
use crate::rules::{spells, suggestion};
use crate::season::is_sheet;
use crate::solver::StepPool;
use serde_json::value::{RawValue, to_raw_value};

/// The commands that can be asked for. Only their code is linked.
pub struct Server {
    pub commands: &'static [CommandSpec],
    /// The most documents in one request. A command that searches takes fewer.
    pub most_documents: usize,
    /// Whether others may be waiting, so that all of a request's searches have one limit.
    pub is_shared: bool,
}

impl Server {
    /// The server behind `vazhushal serve`.
    pub const FULL: Server = Server { commands: COMMANDS, most_documents: 100, is_shared: true };

    /// The answer to a request, as one line of JSON with no line end.
    pub fn answer(&self, request: &[u8]) -> String {
        match Keys::parse(request) {
            Ok(keys) => line(Some(&keys), self.run(&keys)),
            Err(wrong) => line(None, Err(wrong)),
        }
    }

    fn command(&self, keys: &Keys) -> Result<&CommandSpec, WrongCall> {
        #[derive(serde::Deserialize)]
        struct Named {
            command: String,
        }
        let (name, names) = (keys.read::<Named>()?.command, self.commands.iter().map(|command| command.name));
        self.commands.iter().find(|command| spells(&name, command.name)).ok_or_else(|| {
            let (all, nearest) = (names.clone().collect::<Vec<_>>().join(", "), suggestion(&name, names));
            WrongCall(format!("`{name:.60}` is not among the commands ({all}){nearest}"))
        })
    }

    fn run(&self, keys: &Keys) -> Result<Collected, WrongCall> {
        let command = self.command(keys)?;
        keys.hold_to(command)?;
        let format = keys.read::<FormatOption>()?.format.unwrap_or(Format::Json);
        if format == Format::Csv && !command.csv {
            return Err(WrongCall(Format::CSV_ELSEWHERE.into()));
        }
        let record = if command.reads >= Reads::Record { keys.read()? } else { RecordOptions::default() };
        let rules = if command.reads >= Reads::Rules { keys.read()? } else { RulesOptions::default() };
        let given = if command.reads >= Reads::Record { keys.read()? } else { DocumentKeys::default() };
        let pool = if self.is_shared { StepPool::of(Shared::POOL) } else { StepPool::default() };
        let about = Request { voice: given.voice, pool: pool.clone(), ..rules.request(&record) };
        let mut out = Collected { is_json: format == Format::Json, ..Collected::default() };
        let documents = match keys.any_of::<PositionFlags>().filter(|_| command.position) {
            _ if command.reads < Reads::Record => Given::default(),
            None => Given::document(given, command.csv)?,
            Some(key) => {
                let position = keys.read::<PositionFlags>()?.document(about.house_rules(Default::default()))?;
                let flags = position.value.filter(|_| keys.get("document").is_none());
                let wrong = || WrongCall(format!("`{key}` is part of a position, which has `hand` and no `document`"));
                out.remarks = position.remarks;
                Given { text: flags.ok_or_else(wrong)?, syntax: Some(Syntax::Flags), ..Given::default() }
            }
        };
        let count = if command.reads < Reads::Record { 0 } else { documents.count(self.most_documents + 1)? };
        if let Some(number) = documents.only.filter(|_| count == 0) {
            return Err(WrongCall(format!("there is no record {number} in `document`")));
        }
        let mut call = Call {
            format,
            look: Look::default(),
            about,
            members: rules.members(),
            shared: Some(Shared { documents: count }),
            documents: &documents,
            out: &mut out,
            refused: None,
        };
        call.at_most_documents(self.most_documents)?;
        (command.run_keys)(keys, &mut call)?;
        if pool.is_empty() {
            call.remark("the steps of this request ran out, so some searches were cut short: ask about less at once");
        }
        let most = Shared::ANSWER_BYTES >> 20;
        let too_long = |Stop| WrongCall(format!("the answer would be over {most} MB: ask about less"));
        out.is_open().map(|()| out).map_err(too_long)
    }
}

fn line(keys: Option<&Keys>, answer: Result<Collected, WrongCall>) -> String {
    let (status, body) = match answer {
        Ok(Collected { status, values, remarks, .. }) => (status, Body::Answered { output: values, remarks }),
        Err(wrong) => (Status::Unreadable, Body::Refused { error: wrong.0 }),
    };
    let on_one_line = |id: &RawValue| RawValue::from_string(id.get().replace(['\t', '\r', '\n'], " ")).ok();
    json_line(&Served { id: keys.and_then(|keys| keys.get("id")).and_then(on_one_line), status: status as u8, body })
}

/// The answer to a request that could not be served.
pub fn refusal(request: &[u8], why: &str) -> String {
    line(Keys::parse(request).ok().as_ref(), Err(WrongCall(why.into())))
}

/// The documents of a request.
#[derive(Default)]
struct Given {
    text: String,
    /// If the text is known to be one document.
    syntax: Option<Syntax>,
    only: Option<usize>,
    is_sheet: bool,
}

impl Given {
    fn document(keys: DocumentKeys, may_be_sheet: bool) -> Result<Given, WrongCall> {
        let missing = "`document` is missing: it is the record: an object, or a string of YAML or JSON";
        let Embedded { text, is_object } = keys.document.ok_or(WrongCall(missing.into()))?;
        let is_sheet = may_be_sheet && is_sheet(text.as_bytes());
        Ok(Given { is_sheet, text, syntax: is_object.then_some(Syntax::Json), only: keys.number.map(usize::from) })
    }

    /// Counts the documents, up to `most`. Aliases can make a short text costly, so the total expanded size is limited.
    fn count(&self, most: usize) -> Result<usize, WrongCall> {
        let (mut count, mut bytes) = (0, 0);
        self.each(&mut |item| {
            count += 1;
            bytes += if let Item::Document(input) = item { input.piece.weight() } else { 0 };
            if count < most && (count == 1 || bytes <= Keys::MOST_BYTES) { Ok(()) } else { Err(Stop) }
        });
        if count > 1 && bytes > Keys::MOST_BYTES {
            let most = Keys::MOST_BYTES >> 20;
            return Err(WrongCall(format!("with their aliases written out, the documents come to over {most} MB")));
        }
        Ok(count)
    }
}

impl Documents for Given {
    fn each(&self, each: &mut dyn FnMut(Item) -> Result<(), Stop>) {
        let (file, mut document) = (if self.syntax == Some(Syntax::Flags) { "the position" } else { "-" }, 0);
        let mut hand_on = |piece: Piece| {
            document += 1;
            let input = Item::Document(Input { heading: Heading { file, document }, piece: &piece });
            match self.only {
                None => each(input),
                Some(only) if only == document => each(input).and(Err(Stop)),
                Some(_) => Ok(()),
            }
        };
        let _ = match self.syntax {
            _ if self.is_sheet => each(Item::Sheet { file, bytes: self.text.as_bytes() }),
            Some(syntax) => hand_on(Piece { syntax, ..Piece::of_flags(&self.text) }),
            None => split_text(&self.text, Framing::Auto, &mut hand_on),
        };
    }

    fn whole(&self) -> Result<(String, String), WrongCall> {
        Ok(("-".into(), self.text.clone()))
    }

    fn only(&self) -> Option<usize> {
        self.only
    }
}

/// What a command has printed so far.
#[derive(Default)]
struct Collected {
    is_json: bool,
    values: Vec<Box<RawValue>>,
    bytes: usize,
    status: Status,
    remarks: Vec<String>,
}

impl Out for Collected {
    /// A value for each line of JSON, or else the text as one string.
    fn print(&mut self, kind: Printed, text: String) {
        let values = match kind {
            _ if self.reserve(text.len()).is_err() => return,
            Printed::Divider => Vec::new(),
            Printed::Report | Printed::Record if self.is_json => {
                text.lines().map(|line| RawValue::from_string(line.into())).collect()
            }
            Printed::Report | Printed::Record | Printed::Text => vec![to_raw_value(&text)],
        };
        for value in values.into_iter().map(|value| value.expect("what is printed as JSON is JSON")) {
            self.bytes += value.get().len();
            self.values.push(value);
        }
    }

    fn remark(&mut self, text: String) {
        self.remarks.push(text);
    }

    fn raise(&mut self, status: Status) {
        self.status = self.status.max(status);
    }

    fn reserve(&mut self, bytes: usize) -> Result<(), Stop> {
        if self.bytes + bytes > Shared::ANSWER_BYTES {
            self.bytes += bytes;
        }
        self.is_open()
    }

    fn is_open(&self) -> Result<(), Stop> {
        if self.bytes > Shared::ANSWER_BYTES { Err(Stop) } else { Ok(()) }
    }
}
