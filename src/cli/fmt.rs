//! `fmt --check` and `fmt --write`.

use super::Failure;
use super::args::Common;
use super::files::Whole;
use super::inputs::is_stdin;
use super::output::{Output, remark};
use crate::command::{self, Command, Format, Out, Problem, Status};
use crate::record::escape_controls;
use serde::Serialize;
use std::path::Path;

#[derive(clap::Args)]
#[group(skip)]
pub struct FmtArgs {
    #[command(flatten)]
    asked: command::FmtCommand,
    /// Only list the files that --write would change, and exit 1 if there are any
    #[arg(long, conflicts_with_all = ["as", "write"])]
    check: bool,
    /// Replace each file, in its own syntax, unless something in it would be lost
    #[arg(long, conflicts_with = "as", requires = "paths")]
    write: bool,
}

/// What became of one file.
#[derive(Serialize)]
struct Formatted {
    file: String,
    state: FileState,
    /// Why it is left alone.
    reason: Option<String>,
}

#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "kebab-case")]
enum FileState {
    Canonical,
    WouldChange,
    Written,
    LeftAlone,
}

impl FmtArgs {
    pub fn run(self, common: &Common, out: &mut Output) -> Result<(), Failure> {
        if !self.check && !self.write {
            return Ok(self.asked.run(&mut common.call(out))?);
        }
        if common.names_rules() || common.record.game.is_some() {
            let how = "leave out --rules, --set and --game";
            return Err(Failure::usage(format!("--check and --write keep all that a file says: {how}")));
        }
        // `Stop` means that the output is closed, which `out` has already recorded.
        let _ = common.inputs.files(|path, problem| {
            let done = problem.map_or_else(|| self.in_place(path, common), |problem: Problem| Err(problem.message));
            let state = *done.as_ref().unwrap_or(&FileState::LeftAlone);
            tell(Formatted { file: path.display().to_string(), state, reason: done.err() }, out);
            out.is_open()
        });
        Ok(())
    }

    fn in_place(&self, path: &Path, common: &Common) -> Result<FileState, String> {
        if self.write && (is_stdin(path) || (path.exists() && !path.is_file())) {
            return Err("it is not an ordinary file".into());
        }
        let file = Whole::read(path).map_err(|error| Problem::io(&error).message)?;
        let new = command::formatted(&file.text, common.inputs.framing, &common.request(), self.asked.short)?;
        if new == file.text {
            Ok(FileState::Canonical)
        } else if self.check {
            Ok(FileState::WouldChange)
        } else if !file.is_plain() {
            Err("it is compressed or UTF-16, and would not be saved so".into())
        } else {
            file.save(&new).map(|()| FileState::Written).map_err(|error| format!("it cannot be written: {error}"))
        }
    }
}

fn tell(done: Formatted, out: &mut Output) {
    let name = escape_controls(&done.file);
    let (status, line) = match done.state {
        FileState::Canonical => (Status::Fine, String::new()),
        FileState::WouldChange => (Status::Illegal, format!("{name} is not in canonical form\n")),
        FileState::Written => (Status::Fine, format!("{name} is formatted and saved\n")),
        FileState::LeftAlone => (Status::Unreadable, String::new()),
    };
    out.raise(status);
    if let Some(why) = done.reason.as_ref().filter(|_| out.format == Format::Text) {
        remark(&format!("{name} is left alone: {why}"));
    }
    out.write(out.format.report(&done, || line));
}
