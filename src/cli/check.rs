//! `check` on an archive: many threads, and a line for each legal document.

use super::Failure;
use super::args::{Common, threads};
use super::batch;
use super::output::{Output, remark};
use crate::analysis::Thoroughness;
use crate::command::{self, Format, Framing, Input, Out, Status};
use crate::report::{Summary, text};
use std::num::NonZeroUsize;

#[derive(clap::Args)]
#[group(skip)]
pub struct CheckArgs {
    #[command(flatten)]
    asked: command::CheckCommand,
    /// Print no report: the exit status is the answer
    #[arg(long, short)]
    quiet: bool,
    /// How many threads judge [default: one for each core]
    #[arg(long, short, value_name = "N")]
    jobs: Option<NonZeroUsize>,
}

/// The reports of one batch.
#[derive(Default)]
struct BatchReports {
    output: String,
    /// The fuller text of the very first document, in case it proves to be the only one.
    alone: Option<String>,
    totals: Summary,
    status: Status,
    /// The remarks of the first document that has any, since an archive would repeat them for each.
    remarks: Vec<String>,
}

impl CheckArgs {
    pub fn run(self, common: &Common, out: &mut Output) -> Result<(), Failure> {
        let (request, format, look) = (self.asked.request(&common.call(out))?, out.format, out.look);
        let thoroughness = match (self.quiet, request.strict) {
            (true, false) => Thoroughness::Verdict,
            (true, true) => Thoroughness::Codes,
            (false, _) => self.asked.thoroughness(format),
        };
        let judge = |input: Input, first: bool, done: &mut BatchReports| {
            let answer = self.asked.judge(input, &request, thoroughness);
            let checked = &answer.value;
            done.status = done.status.max(answer.status);
            done.totals.count_verdict(&checked.report);
            if self.asked.summary {
                done.totals.count_details(&checked.report);
            } else if !self.quiet {
                done.output += &format.report(&checked.report, || text::report(checked, true, look));
                if first && format == Format::Text {
                    done.alone = Some(text::report(checked, false, look));
                }
            }
            if done.remarks.is_empty() {
                done.remarks = answer.remarks;
            }
        };
        // A program on a pipe waits for each report, so none is held back to see whether another follows.
        let may_hold = common.inputs.framing != Framing::JsonLines;
        let (mut totals, mut held) = (Summary::default(), None::<(String, String)>);
        let mut may_remark = !self.quiet;
        batch::run(&common.inputs, threads(self.jobs), &judge, |judged| {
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
            None if self.asked.summary => common.call(out).report(&totals, |_| totals.to_text()),
            None if format == Format::Text && totals.documents > 1 => out.write(totals.total_line()),
            None => {}
        }
        Ok(())
    }
}
