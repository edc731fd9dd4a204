//! From paths, standard input or flags to documents.

use super::Failure;
use super::args::{Common, Format};
use super::output::{Output, remark};
use crate::case::{Case, Hearing, Request, hear};
use crate::record::{Framing, Piece, Problem, Sink, Stop, split};
use crate::report::{Heading, Report, Verdict};
use crate::rules::Code;
use std::fs::File;
use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use walkdir::{DirEntry, WalkDir};

pub enum Inputs {
    Paths(Vec<PathBuf>),
    /// A document made from flags.
    Flags(String),
}

/// Takes the documents of one input after another.
pub trait Reader: Sink {
    /// `may_wait` is false for an ordinary file, whose reads never wait for another program.
    fn begin(&mut self, name: &str, may_wait: bool);
}

impl Inputs {
    /// No path means standard input, unless that would sit waiting for a keyboard: then `command`'s usage is shown.
    pub fn new(
        paths: impl IntoIterator<Item = PathBuf>,
        flags: Option<String>,
        command: &str,
    ) -> Result<Inputs, Failure> {
        let paths: Vec<PathBuf> = paths.into_iter().collect();
        match flags {
            Some(_) if !paths.is_empty() => {
                Err(Failure::Usage("give a file or a position in flags, but not both".into()))
            }
            Some(document) => Ok(Inputs::Flags(document)),
            None if !paths.is_empty() => Ok(Inputs::Paths(paths)),
            None if io::stdin().is_terminal() => {
                super::manual::show_usage(command);
                Err(Failure::Usage("name a file, or pipe a record in".into()))
            }
            None => Ok(Inputs::Paths(vec!["-".into()])),
        }
    }

    pub fn read(&self, framing: Framing, reader: &mut impl Reader) -> Result<(), Stop> {
        let paths = match self {
            Inputs::Paths(paths) => paths,
            Inputs::Flags(document) => {
                reader.begin("the position", false);
                return split(document.as_bytes(), Framing::Yaml, reader);
            }
        };
        for path in paths {
            if path.as_os_str() == "-" {
                reader.begin("-", !stdin_is_a_file());
                split(io::stdin().lock(), framing, reader)?;
            } else if path.is_dir() {
                read_directory(path, framing, reader)?;
            } else {
                read_file(path, framing, reader)?;
            }
        }
        Ok(())
    }

    /// Hears each document in turn. One that is unreadable gets its report; `each` gets the others.
    /// The exit status becomes that of `check` unless `judges` is false.
    pub fn each_case(
        &self,
        common: &Common,
        request: &Request,
        judges: bool,
        out: &mut Output,
        mut each: impl FnMut(&Heard, &mut Output),
    ) {
        let mut reader = OneByOne {
            name: String::new(),
            count: 0,
            handle: |heading: Heading, piece: Piece| {
                let hearing = hear(&piece, request);
                let report = Report::new(heading, &hearing, true);
                match &hearing {
                    Ok(case) => each(&Heard { heading, case, hearing: &hearing, report: &report }, out),
                    Err(_) => out.report(&report, &hearing),
                }
                if judges || hearing.is_err() {
                    out.raise(report.exit_status(common.strict));
                }
                if let Some(warning) = report.warnings.first().filter(|_| judges && common.strict) {
                    remark(&format!("--strict counts this warning: {}", warning.message));
                }
                out.is_open()
            },
        };
        // Stopping means that the output is closed, which `out` knows.
        let _ = self.read(common.framing(), &mut reader);
    }
}

/// A document that could be read, and the verdict on it.
pub struct Heard<'h> {
    pub heading: Heading<'h>,
    pub case: &'h Case<'h>,
    pub hearing: &'h Hearing<'h>,
    pub report: &'h Report<'h>,
}

impl Heard<'_> {
    /// Writes the report if the verdict is worse than `worst`, and says whether it was.
    pub fn reported_if_worse(&self, worst: Verdict, out: &mut Output) -> bool {
        let worse = self.report.verdict > worst;
        if worse {
            out.report(self.report, self.hearing);
        }
        worse
    }

    /// In text, sets a document apart from the one before it.
    pub fn separate(&self, out: &mut Output) {
        if self.heading.document > 1 && out.format == Format::Text {
            out.write(format!("\n== {}\n", crate::report::text::label(self.report, true)));
        }
    }
}

struct OneByOne<F> {
    name: String,
    count: usize,
    handle: F,
}

impl<F: FnMut(Heading, Piece) -> Result<(), Stop>> Sink for OneByOne<F> {
    fn piece(&mut self, piece: Piece) -> Result<(), Stop> {
        self.count += 1;
        (self.handle)(Heading { file: &self.name, document: self.count }, piece)
    }
}

impl<F: FnMut(Heading, Piece) -> Result<(), Stop>> Reader for OneByOne<F> {
    fn begin(&mut self, name: &str, _: bool) {
        (self.name, self.count) = (name.to_owned(), 0);
    }
}

fn stdin_is_a_file() -> bool {
    same_file::Handle::stdin().and_then(|stdin| stdin.as_file().metadata()).is_ok_and(|about| about.is_file())
}

fn read_file(path: &Path, framing: Framing, reader: &mut impl Reader) -> Result<(), Stop> {
    // Even opening a named pipe may wait.
    reader.begin(&path.to_string_lossy(), !path.is_file());
    reader.about_to_read()?;
    match File::open(path) {
        Ok(file) => split(file, framing, reader),
        Err(error) => reader.piece(Piece::refused(Problem::io(&error))),
    }
}

const EXTENSIONS: [&str; 5] = [".json", ".jsonl", ".ndjson", ".yaml", ".yml"];

pub fn is_record(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    EXTENSIONS.iter().any(|extension| name.strip_suffix(".gz").unwrap_or(&name).ends_with(extension))
}

fn read_directory(directory: &Path, framing: Framing, reader: &mut impl Reader) -> Result<(), Stop> {
    let visible = |entry: &DirEntry| entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".");
    let mut found = false;
    for entry in WalkDir::new(directory).follow_links(true).sort_by_file_name().into_iter().filter_entry(visible) {
        match entry {
            Ok(entry) if entry.file_type().is_file() && is_record(entry.path()) => {
                read_file(entry.path(), framing, reader)?
            }
            Ok(_) => continue,
            // A link back to a folder above leads to nothing new, and a broken link matters only if it names a record.
            Err(error)
                if error.loop_ancestor().is_some()
                    || error.path().is_some_and(|path| !path.exists() && !is_record(path)) =>
            {
                continue;
            }
            Err(error) => {
                reader.begin(&error.path().unwrap_or(directory).to_string_lossy(), false);
                reader.piece(Piece::refused(Problem::io(
                    &error.into_io_error().unwrap_or(io::ErrorKind::Other.into()),
                )))?;
            }
        }
        found = true;
    }
    if !found {
        reader.begin(&directory.to_string_lossy(), false);
        let problem = Problem::new(Code::Io, "there is no record in this directory")
            .help(format!("it is searched for {}, with or without .gz", EXTENSIONS.join(", ")));
        reader.piece(Piece::refused(problem.unplaced()))?;
    }
    Ok(())
}
