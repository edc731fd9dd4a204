//! `replay --html`.

use super::Failure;
use super::args::Common;
use super::files::replace;
use super::inputs::{file_at, is_record, is_stdin};
use super::output::Output;
use crate::command::{self, Command, Printed};
use std::path::PathBuf;

#[derive(clap::Args)]
#[group(skip)]
pub struct ReplayArgs {
    #[command(flatten)]
    asked: command::ReplayCommand,
    /// Write one web page that needs no network; - is standard output
    #[arg(long, value_name = "OUT", conflicts_with = "from")]
    html: Option<PathBuf>,
}

impl ReplayArgs {
    pub fn run(self, common: &Common, out: &mut Output) -> Result<(), Failure> {
        let (call, file) = (&mut common.call(out), common.inputs.file());
        let Some(target) = &self.html else { return Ok(self.asked.run(call)?) };
        let (to_stdout, shown) = (is_stdin(target), target.display().to_string());
        let refuse = |why: String| Err(Failure::usage(why));
        if file.is_dir() {
            return refuse("--html makes a page of one record, not of a directory".into());
        } else if !to_stdout && target.is_file() && file_at(target) == file_at(file) {
            return refuse(format!("{shown} is the record itself: name another file for the page"));
        } else if target.is_file() && is_record(target) {
            return refuse(format!("{shown} looks like a record, so it was not replaced: name another file"));
        }
        let (request, mut page, mut several) = (self.asked.request(call, true)?, None, false);
        call.each(|call, input| {
            several |= input.heading.document > 1;
            if !several {
                let checked = call.judge(input, &request);
                page = self.asked.page(call, &checked);
                if page.is_none() || !to_stdout {
                    call.checked(Printed::Report, &checked);
                }
            }
        })?;
        match page {
            _ if several => {
                refuse("--html makes a page of one game or match, and this file holds several documents".into())
            }
            Some(page) if to_stdout => {
                call.text(page);
                Ok(())
            }
            Some(page) => replace(target, page.as_bytes()).map_err(|error| Failure::Write(shown, error)),
            None => refuse(format!("there is no game to show, so {shown} was not written")),
        }
    }
}
