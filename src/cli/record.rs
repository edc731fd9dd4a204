//! `record`: the scorekeeper's prompt, and its file.

use super::Failure;
use super::args::Common;
use super::files::replace;
use super::output::Output;
use crate::command::{Heard, Keeper, Status, decode};
use rustyline::completion::Completer;
use rustyline::error::ReadlineError;
use rustyline::history::MemHistory;
use rustyline::{Config, Context, Editor, Helper, highlight::Highlighter, hint::Hinter, validate::Validator};
use std::collections::VecDeque;
use std::io::{self, BufRead, ErrorKind, IsTerminal, Write};
use std::path::{Path, PathBuf};

/// Keep the score at the table: type each turn, and it is judged and saved at once
///
/// At the prompt, `help` shows how to write a turn. Lines may be piped in too, as they would be typed.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  vazhushal record game.yaml")]
pub struct Record {
    /// The record to begin, or to go on with
    file: PathBuf,
}

/// A file, and the bytes that it was last known to have.
struct Kept<'p> {
    path: &'p Path,
    bytes: Option<Vec<u8>>,
}

enum NotSaved {
    ChangedMeanwhile,
    Failed(io::Error),
}

fn read(path: &Path) -> io::Result<Option<Vec<u8>>> {
    match path.metadata() {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        Ok(about) if !about.is_file() => Err(io::Error::other("it is not an ordinary file")),
        _ => std::fs::read(path).map(Some),
    }
}

impl Kept<'_> {
    fn save(&mut self, text: &str) -> Result<(), NotSaved> {
        if read(self.path).map_err(NotSaved::Failed)? != self.bytes {
            return Err(NotSaved::ChangedMeanwhile);
        }
        self.bytes = Some(self.write(text).map_err(NotSaved::Failed)?);
        Ok(())
    }

    fn write(&self, text: &str) -> io::Result<Vec<u8>> {
        // Replacing a file takes no leave to write to it.
        if self.path.metadata().is_ok_and(|about| about.permissions().readonly()) {
            return Err(ErrorKind::PermissionDenied.into());
        }
        let mut bytes = text.as_bytes().to_vec();
        if self.path.extension().is_some_and(|extension| extension == "gz") {
            let mut packer = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::default());
            bytes = packer.write_all(&bytes).and_then(|()| packer.finish())?;
        }
        replace(self.path, &bytes).map(|()| bytes)
    }
}

/// Completes the word before the cursor.
struct Words(Vec<String>);

impl Completer for Words {
    type Candidate = String;

    fn complete(&self, line: &str, cursor: usize, _: &Context) -> rustyline::Result<(usize, Vec<String>)> {
        let start = line[..cursor].rfind([' ', ',', '+', '|']).map_or(0, |gap| gap + 1);
        let begun = line[start..cursor].to_lowercase();
        Ok((
            start,
            self.0
                .iter()
                .filter(|word| word.to_lowercase().starts_with(&begun) && !word.contains(char::is_control))
                .cloned()
                .collect(),
        ))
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
        if !io::stdin().is_terminal() {
            return Ok(Lines::Piped(Box::new(io::BufReader::new(crate::command::decoded(io::stdin())?))));
        }
        let config = Config::builder().auto_add_history(true).completion_type(rustyline::CompletionType::List).build();
        Editor::with_history(config, MemHistory::new())
            .map(|editor| Lines::Typed { editor: Box::new(editor), pasted: VecDeque::new() })
            .map_err(io::Error::other)
    }

    fn next(&mut self, keeper: &Keeper) -> io::Result<Option<String>> {
        match self {
            Lines::Piped(input) => {
                let mut line = Vec::new();
                Ok((input.read_until(b'\n', &mut line)? > 0).then(|| String::from_utf8_lossy(&line).into_owned()))
            }
            Lines::Typed { pasted, .. } if !pasted.is_empty() => Ok(pasted.pop_front()),
            Lines::Typed { editor, pasted } => {
                editor.set_helper(Some(Words(keeper.vocabulary())));
                match editor.readline(&keeper.prompt()) {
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

impl Record {
    fn open(&self, common: &Common, out: &mut Output) -> Result<Option<(Kept<'_>, Keeper)>, Failure> {
        let name = self.file.display().to_string();
        let unread = |error: io::Error| Failure::usage(format!("cannot read {name}: {error}"));
        let bytes = read(&self.file).map_err(unread)?;
        let text = decode(bytes.as_deref().unwrap_or_default()).map_err(unread)?;
        match Keeper::open(&name, text, common.request(), out.look) {
            Ok((keeper, say)) => {
                out.write(say);
                Ok(Some((Kept { path: &self.file, bytes }, keeper)))
            }
            Err(why) => {
                out.write(why);
                out.raise(Status::Unreadable);
                Ok(None)
            }
        }
    }

    pub fn run(self, common: &Common, out: &mut Output) -> Result<(), Failure> {
        if common.request().game.is_some() || super::inputs::is_stdin(&self.file) {
            return Err(Failure::usage("record goes on with the last game of a file: name one, and leave out --game"));
        }
        let name = self.file.display().to_string();
        super::inputs::refuse_own_output(std::slice::from_ref(&self.file))?;
        let Some((mut file, mut keeper)) = self.open(common, out)? else { return Ok(()) };
        let unread = |error: io::Error| Failure::usage(format!("cannot read the next line: {error}"));
        let mut lines = Lines::new().map_err(unread)?;
        let is_typed = matches!(lines, Lines::Typed { .. });
        if is_typed {
            out.write("Each line is saved as soon as it is accepted. Type `help` for how to write a turn.\n");
        }
        while out.is_open().is_ok()
            && let Some(line) = lines.next(&keeper).map_err(unread)?
        {
            let (say, next) = match keeper.hear(&line) {
                Heard::Quit => break,
                Heard::Accepted { say, keeper } => (say, keeper),
                Heard::Refused { say, verdict } => {
                    out.write(say + "That line is not saved.\n");
                    // At the table a refusal is soon put right, but a typed-up sheet now has a gap.
                    out.raise(if is_typed { Status::Fine } else { verdict.into() });
                    continue;
                }
            };
            match next.text().filter(|text| Some(*text) != keeper.text()).map_or(Ok(()), |text| file.save(text)) {
                Ok(()) => {
                    out.write(say);
                    keeper = *next;
                }
                Err(NotSaved::Failed(error)) if !is_typed => return Err(Failure::Write(name, error)),
                Err(NotSaved::Failed(error)) => out.write(format!(
                    "That line is not saved, since the file cannot be written: {error}. The file is as it was.\n"
                )),
                Err(NotSaved::ChangedMeanwhile) if !is_typed => {
                    return Err(Failure::usage(format!("{name} was changed by someone else, so it is left as it is")));
                }
                Err(NotSaved::ChangedMeanwhile) => {
                    out.write(
                        "The file was changed by someone else, so that line is not saved. This is how it stands now:\n",
                    );
                    let Some(anew) = self.open(common, out)? else { break };
                    (file, keeper) = anew;
                }
            }
        }
        if keeper.text().is_none() {
            return Err(Failure::usage(format!("{name} was not written, since no deal was given")));
        }
        Ok(())
    }
}
