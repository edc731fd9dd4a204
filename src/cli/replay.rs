//! `replay`: the game told turn by turn, or as a web page.

use super::Failure;
use super::args::{Common, ViewFlag};
use super::files::replace;
use super::inputs::{Inputs, file_at, is_record, is_stdin};
use super::output::Output;
use crate::command::{self, Request};
use crate::solver::Solver;
use clap::Args;
use std::path::{Path, PathBuf};

/// Tell a game turn by turn, up to its result or fault
#[derive(Args)]
#[command(after_help = "Examples:
  vazhushal replay game.yaml
  vazhushal replay game.yaml --from 3 --at 5
  vazhushal replay game.yaml --html game.html")]
pub struct Replay {
    /// The record; - or none is standard input
    file: Option<PathBuf>,
    /// Begin telling at turn N
    #[arg(long, value_name = "N", default_value_t = 0, hide_default_value = true, conflicts_with = "html")]
    from: usize,
    /// Stop after N turns
    #[arg(long, value_name = "N")]
    at: Option<usize>,
    #[command(flatten)]
    view: ViewFlag,
    /// Say at each turn what the player missed, as `review` does
    #[arg(long)]
    review: bool,
    /// Write one web page that needs no network; - is standard output
    #[arg(long, value_name = "OUT")]
    html: Option<PathBuf>,
}

impl Replay {
    pub fn run(self, common: &Common, out: &mut Output) -> Result<(), Failure> {
        if let Some(at) = self.at.filter(|at| self.from > *at) {
            return Err(Failure::usage(format!("--from {} is after --at {at}", self.from)));
        }
        let inputs = Inputs::new(self.file.clone(), None, "replay")?;
        let request =
            Request { at: self.at, review: self.review.then_some(Solver::THOROUGH), ..self.view.request(common) };
        match &self.html {
            Some(target) => return self.write_page(target, &inputs, common, &request, out),
            None => inputs.each(common, out, |input, out| out.reply(command::replay(input, &request, self.from))),
        }
        Ok(())
    }

    fn write_page(
        &self,
        target: &Path,
        inputs: &Inputs,
        common: &Common,
        request: &Request,
        out: &mut Output,
    ) -> Result<(), Failure> {
        let (to_stdout, shown) = (is_stdin(target), target.display().to_string());
        let file = self.file.as_deref().unwrap_or(Path::new("-"));
        if file.is_dir() {
            return Err(Failure::usage("--html makes a page of one record, not of a directory"));
        }
        if !to_stdout && target.is_file() && file_at(target) == file_at(file) {
            return Err(Failure::usage(format!("{shown} is the record itself: name another file for the page")));
        }
        if target.is_file() && is_record(target) {
            return Err(Failure::usage(format!(
                "{shown} looks like a record, so it was not replaced: name another file"
            )));
        }
        let (mut page, mut several) = (None, false);
        inputs.each(common, out, |input, out| {
            several |= input.heading.document > 1;
            if !several {
                let reply = out.accept(command::page(input, request));
                if reply.body.is_none() || !to_stdout {
                    out.print(&reply.checked);
                }
                page = reply.body;
            }
        });
        match page {
            _ if several => {
                return Err(Failure::usage(
                    "--html makes a page of one game or match, and this file holds several documents",
                ));
            }
            Some(page) if to_stdout => out.write(page.0),
            Some(page) => replace(target, page.0.as_bytes()).map_err(|error| Failure::Write(shown, error))?,
            None => return Err(Failure::usage(format!("there is no game to show, so {shown} was not written"))),
        }
        Ok(())
    }
}
