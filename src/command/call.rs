//! One run of a command: what it is given, and where its answer goes.

use super::{Answer, Embedded, Format, Status, WrongCall, proposal};
use crate::analysis::{Thoroughness, examine};
use crate::case::{Case, Request, Viewer, Voice};
use crate::player::Effort;
use crate::record::{Framing, Node, Piece, Stop, json_line};
use crate::report::{Checked, Heading, Look, Verdict, text};
use crate::rules::HouseRules;
use crate::solver::Solver;
use serde::Serialize;
use std::fmt::Display;

/// One document as it was cut from its input.
#[derive(Clone, Copy)]
pub struct Input<'a> {
    pub heading: Heading<'a>,
    pub piece: &'a Piece<'a>,
}

pub enum Item<'a> {
    Document(Input<'a>),
    /// A whole spreadsheet, decoded. Only a command that knows [CSV](super::Command::CSV) is given one.
    Sheet {
        file: &'a str,
        bytes: &'a [u8],
    },
}

/// Where a front end gets its documents.
pub trait Documents {
    fn each(&self, each: &mut dyn FnMut(Item) -> Result<(), Stop>);

    /// The name and the text of the one input, for a command that gives it back changed.
    fn whole(&self) -> Result<(String, String), WrongCall>;

    fn framing(&self) -> Framing {
        Framing::Auto
    }

    /// The number of the one document that is asked about, if the others are to be left alone.
    fn only(&self) -> Option<usize> {
        None
    }
}

/// What a part of the output is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Printed {
    /// In the format asked for.
    Report,
    /// In the format asked for, as a separate document in a stream.
    Record,
    /// Plain text, whatever the format.
    Text,
    /// What sets one document's text apart from the one before.
    Divider,
}

/// Where a front end takes the output.
pub trait Out {
    fn print(&mut self, kind: Printed, text: String);
    /// Something to say beside the output.
    fn remark(&mut self, text: String);
    fn raise(&mut self, status: Status);
    /// Whether there is any point in going on.
    fn is_open(&self) -> Result<(), Stop>;
    /// Announces that about this many bytes will be printed, so that it can refuse before they are made.
    fn reserve(&mut self, _bytes: usize) -> Result<(), Stop> {
        self.is_open()
    }
    /// Reports how many documents are done.
    fn progress(&mut self, _done: u64, _noun: &str) {}
}

/// The documents of one request to a server, which share its limits.
#[derive(Clone, Copy)]
pub struct Shared {
    pub documents: usize,
}

impl Shared {
    /// The solver's steps for a whole request: about a second.
    const STEPS: u64 = 20_000_000;
    /// The steps for all the implicit searches of a request: the witness's, and those for advice.
    pub const POOL: u64 = 2 * Shared::STEPS;
    /// The samples of all the turns of a request: a few seconds.
    const SAMPLES: u64 = 30_000;
    const RETRIED_TURNS: u64 = 50_000;
    pub const MOST_SEARCHED: usize = 10;
    pub const ANSWER_BYTES: usize = 64 << 20;
}

pub struct Call<'a> {
    pub format: Format,
    pub look: Look,
    /// What the options of every command ask about each document.
    pub about: Request,
    /// The club's members, each with their other spellings, if its file lists them.
    pub members: &'a [(String, Vec<String>)],
    /// `None` on the command line, where nobody else is kept waiting.
    pub shared: Option<Shared>,
    pub documents: &'a dyn Documents,
    pub out: &'a mut dyn Out,
    /// An error in the request that a document revealed. Once it is set, no more documents are read.
    pub refused: Option<WrongCall>,
}

/// Opens a document and reports on it, with the status of `check`.
pub fn judge<'a>(input: Input<'a>, request: &'a Request, thoroughness: Thoroughness) -> Answer<Checked<'a>> {
    let checked = Checked::new(input.heading, examine(Case::open(input.piece, request), request.voice, thoroughness));
    let status = match checked.report.verdict {
        Verdict::Legal if request.strict && !checked.report.warnings.is_empty() => Status::Illegal,
        verdict => verdict.into(),
    };
    let too_far = request.at.zip(checked.case.as_ref().ok().and_then(|case| case.turns_short_of_at));
    let remark = |(at, turns)| {
        let label = text::label(&checked.report, false);
        format!("--at {at} is past the end of {label}, so its last turn, {turns}, is taken")
    };
    let cut_short = request.keep_going && request.viewer.is_some() && status != Status::Fine;
    let cut_short = cut_short.then(|| "a player's view ends at the first fault, whatever --keep-going says".into());
    let remarks = too_far.map(remark).into_iter().chain(cut_short).filter(|_| request.voice == Voice::Files).collect();
    Answer { remarks, value: checked, status }
}

impl Call<'_> {
    pub fn seen_by(&self, player: Option<String>) -> Request {
        Request { viewer: player.map(Viewer::Named), ..self.about.clone() }
    }

    /// Asks about the turn of this player, or else of whoever is due, as they see it.
    pub fn turn_of(&self, player: Option<String>, at: Option<usize>, begun: Option<&Embedded>) -> Request {
        let viewer = Some(player.map_or(Viewer::Due, Viewer::Named));
        Request { viewer, at, proposal: proposal(begun), ..self.about.clone() }
    }

    /// The rules for a command that reads no document.
    pub fn house_rules(&self) -> HouseRules {
        self.about.house_rules(HouseRules::default())
    }

    /// Checks a limit that applies only in a server.
    pub fn at_most<T: PartialOrd + Display>(&self, key: &str, value: T, most: T) -> Result<T, WrongCall> {
        match self.shared.is_some() && value > most {
            true => Err(WrongCall(format!("`{key}` is at most {most} here"))),
            false => Ok(value),
        }
    }

    pub fn at_most_documents(&self, most: usize) -> Result<(), WrongCall> {
        match self.shared.is_some_and(|shared| shared.documents > most) {
            true => Err(WrongCall(format!("`document` holds more than the {most} that one such request may have"))),
            false => Ok(()),
        }
    }

    /// For a command that tries a case under every house rule, which is some 250 replays.
    pub fn may_try_all_rules(&mut self, case: &Case) -> bool {
        let most = self.share(Shared::RETRIED_TURNS);
        let within =
            most.and_then(|most| self.at_most("turns", case.document.play.size().saturating_sub(1) as u64, most));
        self.or_refuse(within).is_some()
    }

    /// One document's part of the work that a search is allowed.
    pub fn share(&self, work: u64) -> Result<u64, WrongCall> {
        self.at_most_documents(Shared::MOST_SEARCHED)?;
        Ok(work / self.shared.map_or(1, |shared| shared.documents.max(1) as u64))
    }

    /// The solver's steps for one document: those asked for, within its share.
    pub fn budget(&self, asked: Option<u64>) -> Result<u64, WrongCall> {
        if self.shared.is_none() {
            return Ok(asked.unwrap_or(Solver::THOROUGH));
        }
        Ok(self.at_most("budget", asked.unwrap_or(Shared::STEPS), Shared::STEPS)?.min(self.share(Shared::STEPS)?))
    }

    /// The effort for each of a document's `turns` turns. A server lowers the default to what it can afford.
    pub fn effort(&self, samples: Option<u32>, seed: u64, turns: usize) -> Result<Effort, WrongCall> {
        let (most, here) = match self.shared {
            Some(_) => ((self.share(Shared::SAMPLES)? / turns.max(6) as u64) as u32, " here"),
            None => (1_000_000, ""),
        };
        match samples.unwrap_or(Effort::SAMPLES.min(most)) {
            _ if most == 0 => Err(WrongCall("one request cannot have so many turns played out".into())),
            samples if (1..=most).contains(&samples) => Ok(Effort { samples, seed }),
            _ => Err(WrongCall(format!("`samples` must be from 1 to {most}{here}"))),
        }
    }

    pub fn remark(&mut self, text: impl Into<String>) {
        self.out.remark(text.into());
    }

    pub fn raise(&mut self, status: Status) {
        self.out.raise(status);
    }

    /// Takes an answer's status and remarks, and gives its value.
    pub fn accept<T>(&mut self, answer: Answer<T>) -> T {
        self.raise(answer.status);
        answer.remarks.into_iter().for_each(|text| self.remark(text));
        answer.value
    }

    /// Prints `report` as JSON or YAML, or else its `text`.
    pub fn report(&mut self, report: &impl Serialize, text: impl FnOnce(Look) -> String) {
        self.out.print(Printed::Report, self.format.report(report, || text(self.look)));
    }

    /// Like `report`, for one with no user's text in it. It uses serde_yaml, which lays out long texts best.
    pub fn own_report(&mut self, report: &impl Serialize, text: impl FnOnce(Look) -> String) {
        if self.format != Format::Yaml || cfg!(target_family = "wasm") {
            return self.report(report, text);
        }
        let yaml = serde_yaml::to_string(report).expect("every key is a string");
        self.out.print(Printed::Report, format!("---\n{yaml}"));
    }

    /// Prints the report of `check`.
    pub fn checked(&mut self, kind: Printed, checked: &Checked) {
        if self.refused.is_none() && self.has_room_to_name(checked, checked.report.rulings.len()) {
            self.out.print(kind, self.format.report(&checked.report, || text::report(checked, false, self.look)));
        }
    }

    /// Whether the output has room for the longest name, `times` times. Only names can make it far outgrow the input.
    pub fn has_room_to_name(&mut self, checked: &Checked, times: usize) -> bool {
        let longest = checked.report.players.iter().flatten().map(String::len).max();
        self.out.reserve(times * longest.unwrap_or(0)).is_ok()
    }

    /// Prints one report that comes in many parts, and makes no more of them than the output will take.
    pub fn stream(&mut self, parts: impl Iterator<Item = String>) {
        // A server's answer in text is one string.
        let (most, mut held) = (if self.shared.is_some() { usize::MAX } else { 1 << 16 }, String::new());
        for part in parts {
            held += &part;
            if self.out.reserve(held.len()).is_err() {
                return;
            } else if held.len() > most {
                self.out.print(Printed::Report, std::mem::take(&mut held));
            }
        }
        self.out.print(Printed::Report, held);
    }

    pub fn record(&mut self, record: &Node) {
        self.out.print(Printed::Record, self.format.record(record));
    }

    pub fn text(&mut self, text: String) {
        self.out.print(Printed::Text, text);
    }

    /// Calls `each` on every document in turn, for as long as the output is open.
    pub fn each(&mut self, mut each: impl FnMut(&mut Call, Input)) -> Result<(), WrongCall> {
        self.each_item(|call, item| {
            if let Item::Document(input) = item {
                each(call, input);
            }
        })
    }

    /// Like `each`, but includes spreadsheets.
    pub fn each_item(&mut self, mut each: impl FnMut(&mut Call, Item)) -> Result<(), WrongCall> {
        let documents = self.documents;
        documents.each(&mut |item| {
            each(self, item);
            if self.refused.is_some() { Err(Stop) } else { self.out.is_open() }
        });
        self.refused.take().map_or(Ok(()), Err)
    }

    /// For use inside `each`: stores an error, which stops the loop.
    pub fn or_refuse<T>(&mut self, result: Result<T, WrongCall>) -> Option<T> {
        result.map_err(|wrong| self.refused = Some(wrong)).ok()
    }

    /// Judges a document for a command that does not print the warnings, and takes the status.
    pub fn judge<'d>(&mut self, input: Input<'d>, request: &'d Request) -> Checked<'d> {
        let checked = self.accept(judge(input, request, Thoroughness::Full));
        if let Some(warning) = checked.report.warnings.first().filter(|_| request.strict) {
            self.remark(format!("--strict counts this warning: {}", warning.message));
        }
        checked
    }

    /// In text, names a document that follows another.
    pub fn divide(&mut self, checked: &Checked) {
        if self.format == Format::Text && checked.report.document > 1 && checked.case.is_ok() {
            self.out.print(Printed::Divider, format!("\n== {}\n", text::label(&checked.report, true)));
        }
    }

    /// Judges each document, and has `answer` print its answer. Where it has none, the report of `check` says why,
    /// printed as the same `kind` of output.
    pub fn each_case(
        &mut self,
        request: &Request,
        kind: Printed,
        mut answer: impl FnMut(&mut Call, &Case, &Checked) -> Option<()>,
    ) -> Result<(), WrongCall> {
        self.each(|call, input| {
            let checked = call.judge(input, request);
            if kind == Printed::Report {
                call.divide(&checked);
            }
            if checked.case.as_ref().ok().and_then(|case| answer(call, case, &checked)).is_none() {
                call.checked(kind, &checked);
            }
        })
    }
}

impl Format {
    /// A record in this format. Its text is YAML.
    pub fn record(self, record: &Node) -> String {
        if self == Format::Json { json_line(record) + "\n" } else { record.to_yaml() }
    }
}
