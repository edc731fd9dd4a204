//! `mend --write`.

use super::Failure;
use super::args::Common;
use super::files::Whole;
use super::inputs::is_stdin;
use super::output::{Output, remark};
use crate::command::{self, Command};

#[derive(clap::Args)]
#[group(skip)]
pub struct MendArgs {
    #[command(flatten)]
    asked: command::MendCommand,
    /// Save the mended file in place of printing it; without --apply, the first slip is mended
    #[arg(long, requires = "paths")]
    write: bool,
}

impl MendArgs {
    pub fn run(self, common: &Common, out: &mut Output) -> Result<(), Failure> {
        let (call, path) = (&mut common.call(out), common.inputs.file());
        if !self.write {
            return Ok(self.asked.run(call)?);
        } else if is_stdin(path) || (path.exists() && !path.is_file()) {
            return Err(Failure::usage("--write saves one ordinary file: name it"));
        }
        let (name, file) = (path.display().to_string(), Whole::named(path)?);
        if !file.is_plain() {
            let how = "leave out --write, and send the output to a new file";
            return Err(Failure::usage(format!("{name} is compressed or UTF-16, and would not be saved so: {how}")));
        }
        let mended = self.asked.mended(call, &name, &file.text)?;
        if mended == file.text {
            remark(&format!("{name} is unchanged"));
        } else {
            file.save(&mended).map_err(|error| Failure::Write(name.clone(), error))?;
            remark(&format!("{name} is mended and saved"));
        }
        Ok(())
    }
}
