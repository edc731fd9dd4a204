//! What `record` and `play` share: lines from a prompt or a pipe, and a file that is saved after each.

use super::Failure;
use super::files::replace;
use super::inputs::{is_stdin, refuse_own_output};
use super::output::Output;
use crate::analysis::{Thoroughness, examine};
use crate::case::{Case, Unread, Voice};
use crate::command::{Out, Status};
use crate::keeper::{NewFile, Rejection};
use crate::record::{decode, decoded, escape_controls, uncommented};
use crate::report::{Checked, Heading, Look, table_talk, text};
use rustyline::completion::Completer;
use rustyline::error::ReadlineError;
use rustyline::history::MemHistory;
use rustyline::{Config, Context, Editor, Helper, highlight::Highlighter, hint::Hinter, validate::Validator};
use std::collections::VecDeque;
use std::io::{self, BufRead, ErrorKind, IsTerminal, Write};
use std::path::Path;

/// One side of a conversation at a prompt. Each line is given to a clone, which is kept only once its text is saved.
pub trait Conversation: Clone {
    /// All that the file should hold, once there is anything to save.
    fn text(&self) -> Option<&str>;
    fn prompt(&self) -> String;
    /// The words that Tab completes.
    fn words(&self) -> Vec<String>;
    fn reply(&mut self, line: &str) -> String;
    fn has_ended(&self) -> bool;
    /// The worst status among the refused lines, which are missing from the file.
    fn status(&self) -> Status;
}

/// What a conversation begins with.
pub enum FileContents {
    Record(String),
    /// A file that does not exist, or has only comments.
    Nothing(NewFile),
}

/// The referee's report, with advice on what to type.
pub fn checked<'a>(case: Result<Case<'a>, Box<Unread<'a>>>, file: &str, depth: Thoroughness) -> Checked<'a> {
    Checked::new(Heading { file, document: 1 }, examine(case, Voice::Prompt, depth))
}

/// Why a file cannot be resumed. The user must fix it in an editor, so its lines are quoted.
pub fn cannot_open(refusal: &Rejection, file: &str, look: Look) -> String {
    match refusal.judged().map(|attempt| examine(attempt.case(), Voice::Files, Thoroughness::Full)) {
        Some(examined) => text::report(&Checked::new(Heading { file, document: 1 }, examined), false, look),
        None => format!("{}: {}\n", escape_controls(file), table_talk::refusal(refusal)),
    }
}

pub fn today() -> String {
    chrono::Local::now().date_naive().to_string()
}

pub fn is_typed() -> bool {
    io::stdin().is_terminal()
}

/// A file, and the bytes that it was last known to have.
struct WatchedFile<'p> {
    path: &'p Path,
    bytes: Option<Vec<u8>>,
}

fn read(path: &Path) -> io::Result<Option<Vec<u8>>> {
    match path.metadata() {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        Ok(about) if !about.is_file() => Err(io::Error::other("it is not an ordinary file")),
        _ => std::fs::read(path).map(Some),
    }
}

impl WatchedFile<'_> {
    fn load(&mut self) -> io::Result<FileContents> {
        self.bytes = read(self.path)?;
        let text = decode(self.bytes.as_deref().unwrap_or_default())?;
        if text.trim_start_matches('\u{feff}').lines().any(|line| !uncommented(line).is_empty()) {
            return Ok(FileContents::Record(text));
        }
        let name = self.path.to_string_lossy().to_lowercase();
        let is_json = [".json", ".jsonl", ".ndjson"].iter().any(|end| name.trim_end_matches(".gz").ends_with(end));
        Ok(FileContents::Nothing(NewFile { preamble: text, is_json }))
    }

    /// Returns whether it saved: a file that someone else has changed is left alone.
    fn save(&mut self, text: &str) -> io::Result<bool> {
        if read(self.path)? != self.bytes {
            return Ok(false);
        }
        let mut bytes = text.as_bytes().to_vec();
        if self.path.extension().is_some_and(|extension| extension == "gz") {
            let mut packer = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::default());
            bytes = packer.write_all(&bytes).and_then(|()| packer.finish())?;
        }
        replace(self.path, &bytes)?;
        self.bytes = Some(bytes);
        Ok(true)
    }
}

/// Completes the word before the cursor.
struct Words(Vec<String>);

impl Completer for Words {
    type Candidate = String;

    fn complete(&self, line: &str, cursor: usize, _: &Context) -> rustyline::Result<(usize, Vec<String>)> {
        let start = line[..cursor].rfind([' ', ',', '+', '|']).map_or(0, |gap| gap + 1);
        let begun = line[start..cursor].to_lowercase();
        let fits = |word: &&String| word.to_lowercase().starts_with(&begun) && !word.contains(char::is_control);
        Ok((start, self.0.iter().filter(fits).cloned().collect()))
    }
}

impl Hinter for Words {
    type Hint = String;
}

impl Highlighter for Words {}
impl Validator for Words {}
impl Helper for Words {}

/// Where lines come from.
enum Lines {
    Typed {
        editor: Box<Editor<Words, MemHistory>>,
        /// The rest of several lines that were pasted at once.
        pasted: VecDeque<String>,
    },
    Piped(Box<dyn BufRead>),
}

impl Lines {
    fn new() -> io::Result<Lines> {
        if !is_typed() {
            return Ok(Lines::Piped(Box::new(io::BufReader::new(decoded(io::stdin())?))));
        }
        let config = Config::builder().auto_add_history(true).completion_type(rustyline::CompletionType::List).build();
        Editor::with_history(config, MemHistory::new())
            .map(|editor| Lines::Typed { editor: Box::new(editor), pasted: VecDeque::new() })
            .map_err(io::Error::other)
    }

    fn next(&mut self, talk: &impl Conversation) -> io::Result<Option<String>> {
        match self {
            Lines::Piped(input) => {
                let mut line = Vec::new();
                Ok((input.read_until(b'\n', &mut line)? > 0).then(|| String::from_utf8_lossy(&line).into_owned()))
            }
            Lines::Typed { pasted, .. } if !pasted.is_empty() => Ok(pasted.pop_front()),
            Lines::Typed { editor, pasted } => {
                editor.set_helper(Some(Words(talk.words())));
                match editor.readline(&talk.prompt()) {
                    Ok(typed) => {
                        pasted.extend(typed.lines().map(String::from));
                        Ok(Some(pasted.pop_front().unwrap_or_default()))
                    }
                    Err(ReadlineError::Eof | ReadlineError::Interrupted) => Ok(None),
                    Err(error) => Err(io::Error::other(error)),
                }
            }
        }
    }
}

/// Holds a conversation about a file. `open` begins it and says its first words, or else says why it cannot begin.
/// Gives the conversation as it ends.
pub fn converse<C: Conversation>(
    path: &Path,
    out: &mut Output,
    open: impl Fn(FileContents) -> Result<(C, String), String>,
) -> Result<Option<C>, Failure> {
    if is_stdin(path) {
        return Err(Failure::usage("standard input brings the lines, so name a file for the record"));
    }
    refuse_own_output(&[path.to_owned()])?;
    let (name, mut file) = (path.display().to_string(), WatchedFile { path, bytes: None });
    let unread = |error: io::Error| Failure::usage(format!("cannot read the next line: {error}"));
    let mut lines = None;
    'reopen: loop {
        let found = file.load().map_err(|error| Failure::usage(format!("cannot read {name}: {error}")))?;
        let mut saved = if let FileContents::Record(text) = &found { Some(text.clone()) } else { None };
        let (mut next, mut say) = match open(found) {
            Ok(begun) => begun,
            Err(why) => {
                out.write(why);
                out.raise(Status::Unreadable);
                return Ok(None);
            }
        };
        let mut kept = None::<C>;
        loop {
            let is_asked = is_typed() && kept.is_some();
            let unsaved = next.text().filter(|text| Some(*text) != saved.as_deref());
            let talk = match unsaved.map_or(Ok(true), |text| file.save(text)) {
                Ok(true) => {
                    out.write(say);
                    saved = next.text().map(String::from);
                    next
                }
                Ok(false) if is_asked => {
                    out.write(
                        "The file was changed by someone else, so that line is not saved. This is how it stands now:\n",
                    );
                    continue 'reopen;
                }
                Ok(false) => {
                    return Err(Failure::usage(format!("{name} was changed by someone else, so it is left as it is")));
                }
                Err(error) => {
                    let why = format!(
                        "That line is not saved, since the file cannot be written: {error}. The file is as it was.\n"
                    );
                    let talk = kept.filter(|_| is_asked).ok_or(Failure::Write(name.clone(), error))?;
                    out.write(why);
                    talk
                }
            };
            let line = match &mut lines {
                _ if talk.has_ended() || out.is_open().is_err() => None,
                Some(lines) => Lines::next(lines, &talk).map_err(unread)?,
                None => lines.insert(Lines::new().map_err(unread)?).next(&talk).map_err(unread)?,
            };
            let Some(line) = line else {
                // Someone at a terminal can retype a refused line, but piped input now has a gap, so it fails.
                out.raise(if is_typed() { Status::Fine } else { talk.status() });
                return Ok(Some(talk));
            };
            next = talk.clone();
            (say, kept) = (next.reply(&line), Some(talk));
        }
    }
}
