//! From paths, standard input or flags to documents.

use super::Failure;
use super::files::Whole;
use super::output::remark;
use crate::command::{Documents, Framing, Heading, Input, Item, Piece, Problem, Sink, Stop, WrongCall, split};
use crate::record::{decoded, limits};
use crate::rules::Code;
use crate::season::is_sheet;
use same_file::Handle;
use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::{Path, PathBuf};
use walkdir::{DirEntry, WalkDir};

pub struct Inputs {
    pub paths: Vec<PathBuf>,
    /// A position in flags, one to a line, read instead of the paths.
    pub position: Option<String>,
    pub framing: Framing,
    /// Skipped when searching directories: the house rules may be kept with the records, but are not a record.
    pub rules_file: Option<PathBuf>,
    /// Whether spreadsheets are read too.
    pub with_sheets: bool,
}

impl Default for Inputs {
    fn default() -> Inputs {
        Inputs { paths: Vec::new(), position: None, framing: Framing::Auto, rules_file: None, with_sheets: false }
    }
}

/// What reading the inputs hands on.
pub enum Incoming<'a> {
    Item(Item<'a>),
    /// The next read may have to wait for another program.
    Pause,
}

/// Numbers the documents of one input as it hands them on.
struct Numbering<'a> {
    file: &'a str,
    count: usize,
    /// False for an ordinary file, whose reads never wait for another program.
    may_wait: bool,
    take: &'a mut dyn FnMut(Incoming) -> Result<(), Stop>,
}

impl Sink for Numbering<'_> {
    fn piece(&mut self, piece: Piece) -> Result<(), Stop> {
        self.count += 1;
        let heading = Heading { file: self.file, document: self.count };
        (self.take)(Incoming::Item(Item::Document(Input { heading, piece: &piece })))
    }

    fn about_to_read(&mut self) -> Result<(), Stop> {
        if self.may_wait { (self.take)(Incoming::Pause) } else { Ok(()) }
    }
}

impl Inputs {
    /// No path means standard input, unless that is a terminal: then `command`'s usage is shown.
    pub fn checked(mut self, command: &str) -> Result<Inputs, Failure> {
        match (self.position.is_some(), self.paths.is_empty()) {
            (true, false) => return Err(Failure::usage("give a file or a position in flags, but not both")),
            (false, true) if io::stdin().is_terminal() => {
                super::manual::show_usage(command);
                return Err(Failure::usage("name a file, or pipe a record in"));
            }
            (false, true) => self.paths.push("-".into()),
            (true, true) | (false, false) => {}
        }
        refuse_own_output(&self.paths).map(|()| self)
    }

    /// The file of a command that reads one.
    pub fn file(&self) -> &Path {
        self.paths.first().map_or(Path::new("-"), PathBuf::as_path)
    }

    pub fn read(&self, take: &mut dyn FnMut(Incoming) -> Result<(), Stop>) -> Result<(), Stop> {
        if let Some(flags) = &self.position {
            return Numbering { file: "the position", count: 0, may_wait: false, take }.piece(Piece::of_flags(flags));
        }
        self.files(|path, problem| {
            let may_wait = if is_stdin(path) { file_at(path).is_none() } else { !path.is_file() };
            let sink = &mut Numbering { file: &path.to_string_lossy(), count: 0, may_wait, take };
            if let Some(problem) = problem {
                return sink.piece(Piece::refused(problem));
            } else if is_stdin(path) {
                return self.cut(io::stdin().lock(), path, sink);
            }
            // Even opening a named pipe may wait.
            sink.about_to_read()?;
            match File::open(path) {
                Ok(file) => self.cut(file, path, sink),
                Err(error) => sink.piece(Piece::refused(Problem::io(&error))),
            }
        })
    }

    /// Hands on the documents of one input, or the spreadsheet that it is.
    fn cut(&self, input: impl Read, path: &Path, sink: &mut Numbering) -> Result<(), Stop> {
        if !self.with_sheets {
            return split(input, self.framing, sink);
        }
        let mut head = Vec::new();
        let rest = decoded(input)
            .and_then(|mut input| input.by_ref().take(limits::BYTES as u64 + 1).read_to_end(&mut head).map(|_| input));
        let (is_named_so, looks_so) = (has_extension(path, &SHEETS), is_sheet(&head[..head.len().min(1 << 16)]));
        let problem = match rest {
            Ok(rest) if !is_named_so && !looks_so => return split(head.as_slice().chain(rest), self.framing, sink),
            // A directory may hold other spreadsheets, such as the season's own table.
            Ok(_) if !looks_so && self.paths.iter().all(|named| named != path) => return Ok(()),
            Ok(_) if head.len() <= limits::BYTES => {
                return (sink.take)(Incoming::Item(Item::Sheet { file: sink.file, bytes: &head }));
            }
            Ok(_) => Problem::new(Code::Limit, format!("a spreadsheet is at most {} MB", limits::BYTES >> 20)),
            Err(error) => Problem::io(&error),
        };
        sink.piece(Piece::refused(problem))
    }

    /// Hands on each file that is named or found, and each place that could not be searched with its problem.
    pub fn files(&self, mut each: impl FnMut(&Path, Option<Problem>) -> Result<(), Stop>) -> Result<(), Stop> {
        self.paths.iter().try_for_each(|path| match !is_stdin(path) && path.is_dir() {
            true => search(path, self, &mut each),
            false => each(path, None),
        })
    }
}

impl Documents for Inputs {
    fn each(&self, handle: &mut dyn FnMut(Item) -> Result<(), Stop>) {
        // `Stop` means that the output is closed, which the output has already recorded.
        let _ = self.read(&mut |incoming| if let Incoming::Item(item) = incoming { handle(item) } else { Ok(()) });
    }

    fn whole(&self) -> Result<(String, String), WrongCall> {
        Ok((self.file().display().to_string(), Whole::named(self.file())?.text))
    }

    fn framing(&self) -> Framing {
        self.framing
    }
}

/// Refuses the whole call if an input is also standard output, since reports would be written into that file.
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

const EXTENSIONS: [&str; 5] = [".json", ".jsonl", ".ndjson", ".yaml", ".yml"];
const SHEETS: [&str; 2] = [".csv", ".tsv"];

pub fn is_record(path: &Path) -> bool {
    has_extension(path, &EXTENSIONS)
}

fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    extensions.iter().any(|extension| name.strip_suffix(".gz").unwrap_or(&name).ends_with(extension))
}

fn search(
    directory: &Path,
    inputs: &Inputs,
    each: &mut impl FnMut(&Path, Option<Problem>) -> Result<(), Stop>,
) -> Result<(), Stop> {
    let rules = inputs.rules_file.as_deref().and_then(file_at);
    let is_record = |path: &Path| is_record(path) || (inputs.with_sheets && has_extension(path, &SHEETS));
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
            // A symlink loop leads to nothing new, and a broken link matters only if it is named like a record.
            Err(error) if error.loop_ancestor().is_some() => continue,
            Err(error) if error.path().is_some_and(|path| !path.exists() && !is_record(path)) => continue,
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
