//! `standings`: the season's table.

use super::Failure;
use super::args::Common;
use super::inputs::Inputs;
use super::output::Output;
use crate::command::{self, Cut, Period, Season};
use clap::Args;
use std::path::PathBuf;

/// Make the season's table from a club's records
#[derive(Args)]
#[command(after_help = "Examples:
  vazhushal standings archive/
  vazhushal standings archive/ --from 2026-01 --to 2026-06 --event League
  vazhushal standings archive/ --format csv > table.csv")]
pub struct Standings {
    /// Files of records, or directories to search; - or none is standard input
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Count only the games of this year, month or day: 2026, 2026-03 or 2026-03-14
    #[arg(long)]
    date: Option<String>,
    /// Count only the games from this date on
    #[arg(long, value_name = "DATE", alias = "since")]
    from: Option<Period>,
    /// Count only the games up to and on this date
    #[arg(long, value_name = "DATE", alias = "until")]
    to: Option<Period>,
    /// Count only the games of this event
    #[arg(long, value_name = "NAME")]
    event: Option<String>,
}

impl Standings {
    pub fn run(self, common: &Common, out: &mut Output) -> Result<(), Failure> {
        let Standings { paths, date, from, to, event } = self;
        let (request, mut season) =
            (common.request(), Season::new(Cut { date, from, to, event }).map_err(Failure::usage)?);
        let mut documents = 0;
        Inputs::new(paths, None, "standings")?.each(common, out, |input, out| {
            out.accept(command::enter(input, &request, &mut season));
            documents += 1;
            out.progress(documents, "documents judged");
        });
        out.end_progress();
        let standings = out.accept(command::standings(season, out.format));
        out.print(&standings);
        Ok(())
    }
}
