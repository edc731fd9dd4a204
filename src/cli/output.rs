//! Standard output and the exit status.

use super::Failure;
use super::args::Common;
use crate::command::{Answer, Body, Format, Look, Render, Reply, Status, Stop};
use crate::record::escape_controls;
use crate::report::text;
use clap::ColorChoice;
use indicatif::{ProgressBar, ProgressStyle};
use std::io::{self, ErrorKind, IsTerminal, Write};
use std::time::{Duration, Instant};

/// What a shell reports of a program that a closed pipe has ended.
const CUT_OFF: u8 = 141;

pub struct Output {
    pub format: Format,
    pub look: Look,
    /// The worst so far.
    status: Status,
    failed: Option<io::Error>,
    any_record: bool,
    /// When the command began, if progress may be shown.
    began: Option<Instant>,
    progress: Option<ProgressBar>,
}

impl Output {
    pub fn new(common: &Common) -> Output {
        let colour = match common.color {
            ColorChoice::Auto => anstream::AutoStream::choice(&io::stdout()) != anstream::ColorChoice::Never,
            choice => choice == ColorChoice::Always,
        };
        let look = Look { colour, signs: colour || io::stdout().is_terminal() };
        Output {
            format: common.format,
            look,
            status: Status::Fine,
            failed: None,
            any_record: false,
            began: io::stderr().is_terminal().then(Instant::now),
            progress: None,
        }
    }

    pub fn raise(&mut self, status: Status) {
        self.status = self.status.max(status);
    }

    /// Writes and flushes. After a failure, nothing more is written.
    pub fn write(&mut self, bytes: impl AsRef<[u8]>) {
        let bytes = bytes.as_ref();
        if self.failed.is_none() && !bytes.is_empty() {
            let write = || io::stdout().lock().write_all(bytes).and_then(|()| io::stdout().flush());
            self.failed = match &self.progress {
                Some(bar) if io::stdout().is_terminal() => bar.suspend(write).err(),
                _ => write().err(),
            };
        }
    }

    /// Whether there is any point in going on.
    pub fn is_open(&self) -> Result<(), Stop> {
        if self.failed.is_none() { Ok(()) } else { Err(Stop) }
    }

    pub fn print(&mut self, value: &impl Render) {
        self.write(value.render(self.format, self.look));
    }

    /// Takes an answer's status and remarks, and gives its value.
    pub fn accept<T>(&mut self, answer: Answer<T>) -> T {
        self.raise(answer.status);
        answer.remarks.iter().for_each(|text| remark(text));
        answer.value
    }

    /// Writes the reply about one document. In text, it is set apart from the one before.
    pub fn reply<T: Body>(&mut self, answer: Answer<Reply<T>>) {
        let checked = &answer.value.checked;
        if self.format == Format::Text && checked.report.document > 1 && checked.case.is_ok() {
            self.write(format!("\n== {}\n", text::label(&checked.report, true)));
        }
        self.print(&answer.value);
        self.accept(answer);
    }

    /// Writes a reply that is a record. A report in its place is a document of its own too, and spoils none round it.
    pub fn record_reply<T: Body>(&mut self, answer: Answer<Reply<T>>) {
        self.records(answer.value.render(self.format, self.look));
        self.accept(answer);
    }

    /// Writes one record or more, after a marker if they need one.
    pub fn records(&mut self, text: String) {
        let needs_marker =
            std::mem::replace(&mut self.any_record, true) && self.format != Format::Json && !text.starts_with("---\n");
        self.write(if needs_marker { format!("---\n{text}") } else { text });
    }

    /// Shows a count on standard error, at a terminal, once a run has proved long.
    pub fn progress(&mut self, done: u64, noun: &str) {
        if self.progress.is_none() && self.began.is_some_and(|began| began.elapsed() > Duration::from_millis(500)) {
            let style = ProgressStyle::with_template(&format!("{{spinner}} {{human_pos}} {noun} ({{elapsed}})"));
            self.progress = style.ok().map(|style| ProgressBar::no_length().with_style(style));
        }
        if let Some(bar) = &self.progress {
            bar.set_position(done);
        }
    }

    pub fn end_progress(&mut self) {
        if let Some(bar) = self.progress.take() {
            bar.finish_and_clear();
        }
    }

    /// The exit status. If the reader has gone away, nothing is known of what was not reached, and nobody needs telling.
    pub fn finish(&mut self) -> Result<u8, Failure> {
        self.end_progress();
        match self.failed.take() {
            Some(error) if error.kind() == ErrorKind::BrokenPipe => Ok(CUT_OFF),
            Some(error) => Err(Failure::Write("the output".into(), error)),
            None => Ok(self.status as u8),
        }
    }
}

/// A remark beside the output, on standard error.
pub fn remark(text: &str) {
    // If that is closed, nobody is there to tell.
    let _ = writeln!(io::stderr(), "note: {}", escape_controls(text));
}
