//! From paths, standard input or flags to documents.

use super::Failure;
use super::args::Common;
use super::output::{Output, remark};
use crate::command::{Framing, Heading, Input, Piece, Problem, Sink, Stop, split};
use crate::rules::Code;
use same_file::Handle;
use std::fs::File;
use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use walkdir::{DirEntry, WalkDir};

pub enum Inputs {
    Paths(Vec<PathBuf>),
    /// A position in flags, one to a line.
    Flags(String),
}

/// Takes the documents of one input after another.
pub trait Taker: Sink {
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
        let mut paths: Vec<PathBuf> = paths.into_iter().collect();
        match flags {
            Some(_) if !paths.is_empty() => {
                return Err(Failure::usage("give a file or a position in flags, but not both"));
            }
            Some(document) => return Ok(Inputs::Flags(document)),
            None if !paths.is_empty() => {}
            None if io::stdin().is_terminal() => {
                super::manual::show_usage(command);
                return Err(Failure::usage("name a file, or pipe a record in"));
            }
            None => paths.push("-".into()),
        }
        refuse_own_output(&paths)?;
        Ok(Inputs::Paths(paths))
    }

    pub fn read(&self, common: &Common, taker: &mut impl Taker) -> Result<(), Stop> {
        if let Inputs::Flags(document) = self {
            taker.begin("the position", false);
            return taker.piece(Piece::of_flags(document));
        }
        self.files(common, |path, problem| match problem {
            Some(problem) => {
                taker.begin(&path.to_string_lossy(), false);
                taker.piece(Piece::refused(problem))
            }
            None if is_stdin(path) => {
                taker.begin("-", file_at(path).is_none());
                split(io::stdin().lock(), common.framing(), taker)
            }
            None => read_file(path, common.framing(), taker),
        })
    }

    /// Hands on each file that is named or found, and each place that could not be searched with its problem.
    pub fn files(
        &self,
        common: &Common,
        mut each: impl FnMut(&Path, Option<Problem>) -> Result<(), Stop>,
    ) -> Result<(), Stop> {
        let Inputs::Paths(paths) = self else { return Ok(()) };
        paths.iter().try_for_each(|path| match !is_stdin(path) && path.is_dir() {
            true => search(path, common.rules_file(), &mut each),
            false => each(path, None),
        })
    }

    /// Hands on each document in turn, for as long as the output is open.
    pub fn each(&self, common: &Common, out: &mut Output, mut each: impl FnMut(Input, &mut Output)) {
        let handle = |input: Input| {
            each(input, out);
            out.is_open()
        };
        // Stopping means that the output is closed, which `out` knows.
        let _ = self.read(common, &mut OneByOne { name: String::new(), count: 0, handle });
    }
}

struct OneByOne<F> {
    name: String,
    count: usize,
    handle: F,
}

impl<F: FnMut(Input) -> Result<(), Stop>> Sink for OneByOne<F> {
    fn piece(&mut self, piece: Piece) -> Result<(), Stop> {
        self.count += 1;
        (self.handle)(Input { heading: Heading { file: &self.name, document: self.count }, piece: &piece })
    }
}

impl<F: FnMut(Input) -> Result<(), Stop>> Taker for OneByOne<F> {
    fn begin(&mut self, name: &str, _: bool) {
        (self.name, self.count) = (name.to_owned(), 0);
    }
}

/// A report of such an input would land in the user's own file, so the whole call is refused.
pub fn refuse_own_output(paths: &[PathBuf]) -> Result<(), Failure> {
    let output = output_file();
    let Some(own) = paths.iter().find(|path| output.is_some() && file_at(path) == output) else { return Ok(()) };
    let name = if is_stdin(own) { "standard input".into() } else { own.display().to_string() };
    Err(Failure::usage(format!("{name} is also the output: write to another file")))
}

pub fn is_stdin(path: &Path) -> bool {
    path.as_os_str() == "-"
}

fn ordinary(handle: io::Result<Handle>) -> Option<Handle> {
    handle.ok().filter(|handle| handle.as_file().metadata().is_ok_and(|about| about.is_file()))
}

/// The ordinary file that an input is, if it is one. A named pipe is not opened, since that may wait.
pub fn file_at(path: &Path) -> Option<Handle> {
    match is_stdin(path) {
        true => ordinary(Handle::stdin()),
        false => path.is_file().then(|| Handle::from_path(path).ok())?,
    }
}

/// The ordinary file that standard output goes to. Reading it as it grows would fill the disk.
fn output_file() -> Option<Handle> {
    ordinary(Handle::stdout())
}

fn read_file(path: &Path, framing: Framing, taker: &mut impl Taker) -> Result<(), Stop> {
    // Even opening a named pipe may wait.
    taker.begin(&path.to_string_lossy(), !path.is_file());
    taker.about_to_read()?;
    match File::open(path) {
        Ok(file) => split(file, framing, taker),
        Err(error) => taker.piece(Piece::refused(Problem::io(&error))),
    }
}

const EXTENSIONS: [&str; 5] = [".json", ".jsonl", ".ndjson", ".yaml", ".yml"];

pub fn is_record(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    EXTENSIONS.iter().any(|extension| name.strip_suffix(".gz").unwrap_or(&name).ends_with(extension))
}

/// The file of house `rules` may well be kept with the records, and is none itself.
fn search(
    directory: &Path,
    rules: Option<&Path>,
    each: &mut impl FnMut(&Path, Option<Problem>) -> Result<(), Stop>,
) -> Result<(), Stop> {
    let rules = rules.and_then(file_at);
    let visible = |entry: &DirEntry| entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".");
    let (output, mut found) = (output_file(), false);
    for entry in WalkDir::new(directory).follow_links(true).sort_by_file_name().into_iter().filter_entry(visible) {
        match entry {
            Ok(entry) if !entry.file_type().is_file() || !is_record(entry.path()) => continue,
            Ok(entry) if output.is_some() && file_at(entry.path()) == output => {
                remark(&format!("{} is the output, so it is not read", entry.path().display()));
                continue;
            }
            Ok(entry) if rules.is_some() && file_at(entry.path()) == rules => continue,
            Ok(entry) => each(entry.path(), None)?,
            // A link back to a folder above leads to nothing new, and a broken link matters only if it names a record.
            Err(error)
                if error.loop_ancestor().is_some()
                    || error.path().is_some_and(|path| !path.exists() && !is_record(path)) =>
            {
                continue;
            }
            Err(error) => {
                let path = error.path().unwrap_or(directory).to_owned();
                each(&path, Some(Problem::io(&error.into_io_error().unwrap_or(io::ErrorKind::Other.into()))))?;
            }
        }
        found = true;
    }
    if !found {
        let problem = Problem::new(Code::Io, "there is no record in this directory")
            .help(format!("it is searched for {}, with or without .gz", EXTENSIONS.join(", ")));
        each(directory, Some(problem))?;
    }
    Ok(())
}
