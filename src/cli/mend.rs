//! `mend`: find the slip in an illegal record, and put it right.

use super::Failure;
use super::args::Common;
use super::files::Whole;
use super::inputs::{Inputs, is_stdin};
use super::output::{Output, remark};
use crate::command::{self, ApplyRequest, Format};
use clap::Args;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

/// Find the slip of the pen that would explain an illegal record, and mend it
#[derive(Args)]
#[command(after_help = "Examples:
  vazhushal mend game.yaml
  vazhushal mend game.yaml --apply 2
  vazhushal mend game.yaml --apply 1 --write")]
pub struct Mend {
    /// The record; - or none is standard input
    file: Option<PathBuf>,
    /// Print the file with slip K mended, and all else as typed
    #[arg(long, value_name = "K")]
    apply: Option<NonZeroUsize>,
    /// Save the mended file in place of printing it; without --apply, the first slip is mended
    #[arg(long, requires = "file")]
    write: bool,
}

impl Mend {
    pub fn run(self, common: &Common, out: &mut Output) -> Result<(), Failure> {
        let (inputs, request) = (Inputs::new(self.file.clone(), None, "mend")?, common.request());
        if self.apply.is_some() || self.write {
            let request =
                ApplyRequest { about: request, framing: common.framing(), slip: self.apply.map_or(1, usize::from) };
            return self.apply(&request, out);
        }
        inputs.each(common, out, |input, out| {
            if out.format == Format::Text && input.heading.document > 1 {
                out.write("\n");
            }
            let mending = out.accept(command::mend(input, &request));
            out.print(&mending);
        });
        Ok(())
    }

    fn apply(&self, request: &ApplyRequest, out: &mut Output) -> Result<(), Failure> {
        let path = self.file.as_deref().unwrap_or(Path::new("-"));
        let name = path.display().to_string();
        if self.write && (is_stdin(path) || (path.exists() && !path.is_file())) {
            return Err(Failure::usage("--write saves one ordinary file: name it"));
        }
        let file = Whole::read(path).map_err(|error| Failure::usage(format!("cannot read {name}: {error}")))?;
        if self.write && !file.is_plain() {
            let how = "leave out --write, and send the output to a new file";
            return Err(Failure::usage(format!("{name} is compressed or UTF-16, and would not be saved so: {how}")));
        }
        let mended = out.accept(command::apply_slip(&name, &file.text, request));
        if !self.write {
            out.write(mended);
        } else if mended == file.text {
            remark(&format!("{name} is unchanged"));
        } else {
            file.save(&mended).map_err(|error| Failure::Write(name.clone(), error))?;
            remark(&format!("{name} is mended and saved"));
        }
        Ok(())
    }
}
