//! Standard output and the exit status.

use super::Failure;
use super::args::{Common, Format};
use crate::case::Hearing;
use crate::record::{Node, Stop, escape_controls};
use crate::report::{Look, Report, text, write_json, write_yaml};
use clap::ColorChoice;
use indicatif::{ProgressBar, ProgressStyle};
use serde::Serialize;
use std::io::{self, ErrorKind, IsTerminal, Write};
use std::time::{Duration, Instant};

pub struct Output {
    pub format: Format,
    pub look: Look,
    /// The output is a stream of records.
    pub among_records: bool,
    /// The worst so far.
    status: u8,
    failed: Option<io::Error>,
    documents: usize,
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
            among_records: false,
            status: 0,
            failed: None,
            documents: 0,
            began: io::stderr().is_terminal().then(Instant::now),
            progress: None,
        }
    }

    pub fn raise(&mut self, status: u8) {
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

    /// Writes a value in the format asked for; `as_text` is called only for text.
    pub fn value(&mut self, value: &impl Serialize, as_text: impl FnOnce(Look) -> String) {
        let mut bytes = Vec::new();
        match self.format {
            Format::Text => bytes = as_text(self.look).into_bytes(),
            Format::Json => write_json(value, &mut bytes),
            Format::Yaml => write_yaml(value, &mut bytes),
        }
        self.write(bytes);
    }

    pub fn report(&mut self, report: &Report, hearing: &Hearing) {
        if self.among_records && self.format == Format::Text {
            // As a document of its own, it spoils none of the records round it.
            return self.rendered_record(text::report(report, hearing, false, self.look));
        }
        self.documents += 1;
        self.value(report, |look| text::report(report, hearing, false, look));
    }

    /// Writes a record. Its text is YAML.
    pub fn record(&mut self, node: &Node) {
        self.rendered_record(render_record(self.format, node));
    }

    pub fn rendered_record(&mut self, text: String) {
        let separator = if self.documents > 0 && self.format != Format::Json { "---\n" } else { "" };
        self.documents += 1;
        self.write(if separator.is_empty() { text } else { format!("{separator}{text}") });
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

    /// The exit status. A reader that has gone away is no failure.
    pub fn finish(&mut self) -> Result<u8, Failure> {
        self.end_progress();
        match self.failed.take() {
            Some(error) if error.kind() != ErrorKind::BrokenPipe => Err(Failure::Write("the output".into(), error)),
            _ => Ok(self.status),
        }
    }
}

/// A remark beside the output, on standard error.
pub fn remark(text: &str) {
    // If that is closed, nobody is there to tell.
    let _ = writeln!(io::stderr(), "note: {}", escape_controls(text));
}

pub fn render_record(format: Format, node: &Node) -> String {
    if format == Format::Json { node.to_json() + "\n" } else { node.to_yaml() }
}
