//! Standard output and the exit status.

use super::Failure;
use super::args::Common;
use crate::command::{Format, Look, Out, Printed, Status, Stop};
use crate::record::escape_controls;
use clap::ColorChoice;
use indicatif::{ProgressBar, ProgressStyle};
use std::io::{self, ErrorKind, IsTerminal, Write};
use std::time::{Duration, Instant};

/// The status that a shell reports for a program killed by SIGPIPE.
const CUT_OFF: u8 = 141;

pub struct Output {
    pub format: Format,
    pub look: Look,
    stdout: anstream::Stdout,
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
        // This is what switches a Windows console to escape codes, or else translates them.
        let codes = if colour { anstream::ColorChoice::Always } else { anstream::ColorChoice::AlwaysAnsi };
        Output {
            format: common.format(),
            look: Look { colour, signs: colour || io::stdout().is_terminal() },
            stdout: anstream::AutoStream::new(io::stdout(), codes),
            status: Status::Fine,
            failed: None,
            any_record: false,
            began: io::stderr().is_terminal().then(Instant::now),
            progress: None,
        }
    }

    /// Writes and flushes. After a failure, nothing more is written.
    pub fn write(&mut self, bytes: impl AsRef<[u8]>) {
        let bytes = bytes.as_ref();
        if self.failed.is_none() && !bytes.is_empty() {
            let mut write = || self.stdout.write_all(bytes).and_then(|()| self.stdout.flush());
            self.failed = match &self.progress {
                Some(bar) if io::stdout().is_terminal() => bar.suspend(write).err(),
                _ => write().err(),
            };
        }
    }

    pub fn end_progress(&mut self) {
        if let Some(bar) = self.progress.take() {
            bar.finish_and_clear();
        }
    }

    /// The exit status. A broken pipe gives `CUT_OFF` and no message, since the rest of the input was not judged.
    pub fn finish(&mut self) -> Result<u8, Failure> {
        self.end_progress();
        match self.failed.take() {
            Some(error) if error.kind() == ErrorKind::BrokenPipe => Ok(CUT_OFF),
            Some(error) => Err(Failure::Write("the output".into(), error)),
            None => Ok(self.status as u8),
        }
    }
}

impl Out for Output {
    fn print(&mut self, kind: Printed, text: String) {
        let follows_record = kind == Printed::Record && std::mem::replace(&mut self.any_record, true);
        let needs_marker = follows_record && self.format != Format::Json && !text.starts_with("---\n");
        self.write(if needs_marker { format!("---\n{text}") } else { text });
    }

    fn remark(&mut self, text: String) {
        self.end_progress();
        remark(&text);
    }

    fn raise(&mut self, status: Status) {
        self.status = self.status.max(status);
    }

    fn is_open(&self) -> Result<(), Stop> {
        if self.failed.is_none() { Ok(()) } else { Err(Stop) }
    }

    /// Shows a count on standard error, at a terminal, once a run has proved long.
    fn progress(&mut self, done: u64, noun: &str) {
        if self.progress.is_none() && self.began.is_some_and(|began| began.elapsed() > Duration::from_millis(500)) {
            let style = ProgressStyle::with_template(&format!("{{spinner}} {{human_pos}} {noun} ({{elapsed}})"));
            self.progress = style.ok().map(|style| ProgressBar::no_length().with_style(style));
        }
        if let Some(bar) = &self.progress {
            bar.set_position(done);
        }
    }
}

/// A remark beside the output, on standard error.
pub fn remark(text: &str) {
    // If standard error is closed, there is nowhere to report that.
    let _ = writeln!(io::stderr(), "note: {}", escape_controls(text));
}
