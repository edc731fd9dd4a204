//! `mend`: the slips that would explain a record's faults, and the record with one of them mended.

use super::prelude::*;
use super::{Heading, Piece, Printed, judge};
use crate::analysis::{Suspect, excusing_rules, follow_up, suspects};
use crate::mend::{MendEffort, Mended};
use crate::record::{Patched, split_text};
use crate::report::mend::MendReport;
use crate::report::{Verdict, text};
use std::num::NonZeroUsize;

request! {
    /// Find the slip of the pen that would explain an illegal record, and mend it
    #[command(after_help = "Examples:
  vazhushal mend game.yaml
  vazhushal mend game.yaml --apply 2
  vazhushal mend game.yaml --apply 1 --write")]
    pub struct MendCommand {
        /// Print the whole text with slip K mended, and all else as typed
        #[arg(long, value_name = "K")]
        apply: Option<NonZeroUsize>,
        /// Which of that slip's candidates to write [default: 1, the likeliest]
        #[arg(long, value_name = "N", requires = "apply")]
        candidate: Option<NonZeroUsize>,
    }
}

fn effort(call: &Call) -> Result<MendEffort, WrongCall> {
    Ok(MendEffort { steps: call.share(MendEffort::THOROUGH.steps)?, ..MendEffort::THOROUGH })
}

impl MendCommand {
    /// One document with the slip mended, if it has such a slip. The status is that of `check` on what results.
    fn mend_document(&self, input: Input, request: &Request, mut effort: MendEffort) -> Answer<Option<Mended>> {
        let Answer { value: checked, status, mut remarks } = judge(input, request, Thoroughness::Codes);
        if checked.report.verdict == Verdict::Legal {
            return Answer { value: None, status, remarks };
        }
        let (number, candidate) = (self.apply.map_or(1, usize::from), self.candidate.map_or(1, usize::from));
        let (label, found) =
            (text::label(&checked.report, false), suspects(&checked.case, request, &mut effort).ranked);
        let Some(mended) = found.get(number - 1).and_then(|slip| slip.mended(request, candidate - 1)) else {
            let why = match found.get(number - 1).map(Suspect::candidates) {
                _ if found.is_empty() => "no slip was found that explains it".into(),
                None => format!("there is no slip {number}, only {}", found.len()),
                Some(count) if count < candidate => format!("slip {number} has no candidate {candidate}, only {count}"),
                Some(_) => format!("slip {number} cannot be mended without changing more of its text"),
            };
            remarks.push(format!("{label} is left as it is: {why}"));
            return Answer { value: None, status: if found.is_empty() { status } else { Status::Unreadable }, remarks };
        };
        let piece = mended.piece();
        let Answer { value: after, status, .. } = judge(Input { piece: &piece, ..input }, request, Thoroughness::Codes);
        if after.report.verdict != Verdict::Legal {
            remarks.push(format!("{label} is still {}: mend it again to go on", after.report.verdict.name()));
        }
        Answer { value: Some(mended), status, remarks }
    }

    /// The whole of a file's `text`, with a slip mended in each document that is not legal: by default, its first.
    pub fn mended(&self, call: &mut Call, file: &str, text: &str) -> Result<String, WrongCall> {
        let (request, effort) = (call.about.clone(), effort(call)?);
        let (mut patched, mut document) = (Patched::new(text), 0);
        let _ = split_text(text, call.documents.framing(), &mut |piece: Piece| {
            document += 1;
            if call.documents.only().is_some_and(|only| only != document) {
                return Ok(());
            }
            let answer =
                self.mend_document(Input { heading: Heading { file, document }, piece: &piece }, &request, effort);
            if answer.value.as_ref().is_some_and(|mended| patched.replace(&piece.source().0, &mended.text).is_none()) {
                call.raise(Status::Unreadable);
                call.remark(format!("document {document} is left as it is: its slip is in text that others share"));
            } else {
                call.accept(answer);
            }
            Ok(())
        });
        Ok(patched.finish())
    }
}

impl Command for MendCommand {
    const READS: Reads = Reads::Record;
    type Answer = MendReport;

    fn run(self, call: &mut Call) -> Result<(), WrongCall> {
        let (request, effort) = (call.about.clone(), effort(call)?);
        if self.apply.is_some() {
            let (file, text) = call.documents.whole()?;
            return self.mended(call, &file, &text).map(|mended| call.text(mended));
        }
        call.each(|call, input| {
            if call.format == Format::Text && input.heading.document > 1 {
                call.out.print(Printed::Divider, "\n".into());
            }
            let checked = call.accept(judge(input, &request, Thoroughness::Brief));
            let illegal = checked.case.as_ref().ok().filter(|case| !case.is_legal());
            if illegal.is_some_and(|case| !call.may_try_all_rules(case)) {
                return;
            }
            let first = suspects(&checked.case, &request, &mut { effort });
            let mut report = MendReport::new(&checked.report, &first, illegal.map(excusing_rules).unwrap_or_default());
            follow_up(&first, &request, effort, |round| report.add_further(round));
            call.report(&report, |look| match checked.report.verdict {
                // No slip was found, so just say why it cannot be read.
                Verdict::Unreadable if first.ranked.is_empty() => text::report(&checked, false, look),
                _ => report.to_text(look),
            });
        })
    }
}
