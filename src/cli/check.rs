//! `check`: the main job.

use super::Failure;
use super::args::{Common, ViewFlag, threads};
use super::batch::{self, Job};
use super::inputs::Inputs;
use super::output::{Output, remark};
use crate::command::{
    self, CheckRequest, Format, Framing, Input, Look, PositionFlags, Request, Status, Summary, TurnText,
};
use crate::report::text;
use crate::solver::Solver;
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
    /// Propose a turn (a line such as "w1, 8 9 10d, 3c", or a mapping) at the end, or at --at
    #[arg(long = "move", value_name = "TURN")]
    proposal: Option<String>,
    #[command(flatten)]
    view: ViewFlag,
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

struct Judge {
    request: CheckRequest,
    /// `None` if no report is printed.
    format: Option<Format>,
    look: Look,
    summary: bool,
}

/// The reports of one batch.
#[derive(Default)]
struct Judged {
    output: String,
    /// The fuller text of the very first document, in case it proves to be the only one.
    alone: Option<String>,
    totals: Summary,
    status: Status,
    /// Those of the first document that has any: an archive would give the same for each.
    remarks: Vec<String>,
}

impl Job for Judge {
    type Done = Judged;

    fn judge(&self, input: Input, first: bool, done: &mut Judged) {
        let answer = command::check(input, &self.request);
        let checked = &answer.value;
        done.status = done.status.max(answer.status);
        done.totals.count_verdict(&checked.report);
        if self.summary {
            done.totals.count_details(&checked.report);
        }
        if let Some(format) = self.format {
            done.output += &format.report(&checked.report, || text::report(checked, true, self.look));
        }
        if first && self.format == Some(Format::Text) {
            done.alone = Some(text::report(checked, false, self.look));
        }
        if done.remarks.is_empty() {
            done.remarks = answer.remarks;
        }
    }
}

impl Check {
    pub fn run(self, common: &Common, out: &mut Output) -> Result<(), Failure> {
        let inputs = Inputs::new(self.paths, out.accept(self.position.document(common.house_rules())), "check")?;
        let about = Request {
            at: self.at,
            proposal: self.proposal.as_deref().map(TurnText::new),
            partial: self.partial.then_some(Solver::THOROUGH),
            keep_going: self.keep_going,
            ..self.view.request(common)
        };
        let format = (!self.quiet && !self.summary).then_some(out.format);
        let request = CheckRequest { about, with_state: self.with_state, for_text: format == Some(Format::Text) };
        let judge = Judge { request, format, look: out.look, summary: self.summary };
        // A program on a pipe waits for each report, so none is held back to see whether another follows.
        let may_hold = common.framing() != Framing::JsonLines;
        let (mut totals, mut held) = (Summary::default(), None::<(String, String)>);
        let mut may_remark = !self.quiet;
        batch::run(&inputs, common, threads(self.jobs), &judge, |judged| {
            out.raise(judged.status);
            if may_remark && !judged.remarks.is_empty() {
                judged.remarks.iter().for_each(|text| remark(text));
                may_remark = false;
            }
            totals.absorb(judged.totals);
            if let Some((in_batch, _)) = held.take() {
                out.write(in_batch);
            }
            match judged.alone {
                Some(alone) if may_hold && totals.documents == 1 => held = Some((judged.output, alone)),
                _ => out.write(judged.output),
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
            None if self.summary => out.print(&totals),
            None if out.format == Format::Text && totals.documents > 1 => out.write(totals.total_line()),
            None => {}
        }
        Ok(())
    }
}
