//! `replay`: the game told turn by turn, or as a web page.

use super::Failure;
use super::args::{Common, Format};
use super::inputs::{Inputs, is_record};
use super::output::Output;
use crate::case::Request;
use crate::report::{Verdict, html, story};
use clap::Args;
use same_file::Handle;
use std::io::{self, Write};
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
    /// Write one web page that needs no network; - is standard output
    #[arg(long, value_name = "OUT")]
    html: Option<PathBuf>,
}

impl Replay {
    pub fn run(self, common: &Common, out: &mut Output) -> Result<(), Failure> {
        if let Some(at) = self.at.filter(|at| self.from > *at) {
            return Err(Failure::Usage(format!("--from {} is after --at {at}", self.from)));
        }
        let inputs = Inputs::new(self.file.clone(), None, "replay")?;
        let request = Request { at: self.at, ..common.request() };
        if let Some(target) = &self.html {
            return self.write_page(target, &inputs, common, &request, out);
        }
        inputs.each_case(common, &request, true, out, |heard, out| {
            heard.separate(out);
            if heard.reported_if_worse(Verdict::Illegal, out) {
                return;
            }
            if out.format == Format::Text {
                return out.write(story::text(heard.case, heard.report, heard.hearing, self.from, out.look));
            }
            story::event_reports(heard.case, heard.report, self.from)
                .iter()
                .for_each(|event| out.value(event, |_| String::new()));
        });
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
        let (to_stdout, shown) = (target.as_os_str() == "-", target.display().to_string());
        let file = self.file.as_deref().filter(|file| file.as_os_str() != "-");
        if file.is_some_and(Path::is_dir) {
            return Err(Failure::Usage("--html makes a page of one record, not of a directory".into()));
        }
        let input = || file.map_or_else(Handle::stdin, Handle::from_path);
        if target.is_file()
            && file.is_none_or(Path::is_file)
            && Handle::from_path(target).is_ok_and(|target| input().is_ok_and(|input| input == target))
        {
            return Err(Failure::Usage(format!("{shown} is the record itself: name another file for the page")));
        }
        if target.is_file() && is_record(target) {
            return Err(Failure::Usage(format!(
                "{shown} looks like a record, so it was not replaced: name another file"
            )));
        }
        let (mut page, mut several) = (None, false);
        inputs.each_case(common, request, true, out, |heard, out| {
            several |= heard.heading.document > 1;
            if several {
                return;
            }
            page = html::page(heard.case, heard.report).filter(|_| heard.report.verdict != Verdict::Unreadable);
            if page.is_none() || !to_stdout {
                out.report(heard.report, heard.hearing);
            }
        });
        match page {
            _ if several => Err(Failure::Usage(
                "--html makes a page of one game or match, and this file holds several documents".into(),
            )),
            Some(page) if to_stdout => {
                out.write(page);
                Ok(())
            }
            Some(page) => replace(target, page.as_bytes()).map_err(|error| Failure::Write(shown, error)),
            None => Err(Failure::Usage(format!("there is no game to show, so {shown} was not written"))),
        }
    }
}

/// Writes a file whole or not at all.
fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    // A device or a pipe cannot be replaced, only written to.
    if path.exists() && !path.is_file() {
        return std::fs::write(path, bytes);
    }
    let path = path.canonicalize().unwrap_or(path.to_owned());
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    // Created as any new file would be, so that the page can be shared.
    let mut draft =
        tempfile::Builder::new().prefix(".vazhushal").make_in(folder, |draft| std::fs::File::create_new(draft))?;
    if let Ok(existing) = path.metadata() {
        draft.as_file().set_permissions(existing.permissions())?;
    }
    draft.write_all(bytes)?;
    draft.as_file().sync_all()?;
    draft.persist(path).map(drop).map_err(|failed| failed.error)
}
