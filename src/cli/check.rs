//! `check`: the main job.

use super::Failure;
use super::args::{Common, Format, threads};
use super::batch::{self, Job};
use super::inputs::Inputs;
use super::output::Output;
use super::position::PositionFlags;
use crate::case::{Request, hear};
use crate::record::{Framing, Piece};
use crate::report::{Heading, Look, Report, Summary, text, write_yaml};
use clap::Args;
use std::num::NonZeroUsize;
use std::path::PathBuf;

/// Judge games, proposed moves and matches
#[derive(Args)]
#[command(after_help = r#"Examples:
  vazhushal check game.yaml
  vazhushal check game.yaml --at 7 --move '{take: 3, meld: 8D 9D 10D JD, discard: KS}'
  vazhushal check --hand "8D 10D 3C" --line "JD KS 9D" --partial --move 'take: {to: JD}'
  vazhushal check archive/ --summary"#)]
pub struct Check {
    /// Files of records, or directories to search; - or none is standard input
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Stop after N turns, and ignore the rest and the claimed result
    #[arg(long, value_name = "N")]
    at: Option<usize>,
    /// Propose a turn (inline YAML or JSON) at the end, or at --at
    #[arg(long = "move", value_name = "TURN")]
    proposal: Option<String>,
    /// Ask whether the last turn, left unfinished, can be finished legally
    #[arg(long)]
    partial: bool,
    /// Add the resulting state to the report
    #[arg(long)]
    with_state: bool,
    /// List every irregularity, not just the first
    #[arg(long)]
    keep_going: bool,
    /// Print totals in place of the reports
    #[arg(long)]
    summary: bool,
    /// Print no report: the exit status is the answer
    #[arg(long, short)]
    quiet: bool,
    /// How many threads judge [default: one for each core]
    #[arg(long, short, value_name = "N")]
    jobs: Option<NonZeroUsize>,
    #[command(flatten)]
    position: PositionFlags,
}

struct Judge<'c> {
    command: &'c Check,
    request: Request,
    format: Format,
    look: Look,
    strict: bool,
}

/// The reports of one batch.
#[derive(Default)]
struct Judged {
    output: Vec<u8>,
    /// The fuller text of the very first document, in case it proves to be the only one.
    alone: Option<String>,
    totals: Summary,
    status: u8,
}

impl Job for Judge<'_> {
    type Done = Judged;

    fn judge(&self, heading: Heading, first: bool, piece: &Piece, done: &mut Judged) {
        let silent = self.command.quiet || self.command.summary;
        let hearing = hear(piece, &self.request);
        let mut report = Report::new(heading, &hearing, self.format == Format::Text && !silent);
        done.status = done.status.max(report.exit_status(self.strict));
        done.totals.count_verdict(&report);
        if self.command.summary {
            done.totals.count_details(&report);
        }
        if silent {
            return;
        }
        if self.command.with_state {
            report.add_state(&hearing);
        }
        match self.format {
            Format::Json => report.write_json(&mut done.output),
            Format::Yaml => write_yaml(&report, &mut done.output),
            Format::Text => {
                done.output.extend_from_slice(text::report(&report, &hearing, true, self.look).as_bytes());
                if first {
                    done.alone = Some(text::report(&report, &hearing, false, self.look));
                }
            }
        }
    }
}

impl Check {
    pub fn run(self, common: &Common, out: &mut Output) -> Result<(), Failure> {
        let inputs = Inputs::new(self.paths.iter().cloned(), self.position.document(common), "check")?;
        let request = Request {
            at: self.at,
            proposal: self.proposal.clone(),
            partial: self.partial,
            keep_going: self.keep_going,
            ..common.request()
        };
        let judge = Judge { command: &self, request, format: out.format, look: out.look, strict: common.strict };
        // A program on a pipe waits for each report, so none is held back to see whether another follows.
        let may_hold = common.framing() != Framing::JsonLines;
        let (mut totals, mut held) = (Summary::default(), None::<(Vec<u8>, String)>);
        batch::run(&inputs, common.framing(), threads(self.jobs), &judge, |judged| {
            out.raise(judged.status);
            totals.absorb(judged.totals);
            if let Some((in_batch, _)) = held.take() {
                out.write(in_batch);
            }
            match judged.alone.filter(|_| may_hold && totals.documents == 1) {
                Some(alone) => held = Some((judged.output, alone)),
                None => out.write(judged.output),
            }
            if may_hold || totals.documents > 1000 {
                out.progress(totals.documents, "documents judged");
            }
            out.is_open()
        });
        out.end_progress();
        match held {
            Some((_, alone)) => out.write(alone),
            None if self.quiet => {}
            None if self.summary => out.value(&totals, |_| totals.to_text()),
            None if out.format == Format::Text && totals.documents > 1 => out.write(totals.total_line()),
            None => {}
        }
        Ok(())
    }
}
