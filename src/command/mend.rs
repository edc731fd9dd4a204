//! `mend`: the slips that would explain a record's faults, and the record with one of them mended.

use super::prelude::*;
use super::{Heading, Piece, Printed, judge};
use crate::analysis::excusing_rules;
use crate::case::{Case, Unread};
use crate::mend::{Effort, Mended, decipher, find, rewrite};
use crate::record::{Patched, split_text};
use crate::report::mend::{MendReport, SlipReport};
use crate::report::{Checked, Verdict, text};
use std::num::NonZeroUsize;

request! {
    /// Find the slip of the pen that would explain an illegal record, and mend it
    #[command(after_help = "Examples:
  vazhushal mend game.yaml
  vazhushal mend game.yaml --apply 2
  vazhushal mend game.yaml --apply 1 --write")]
    pub struct Mend {
        /// Print the whole text with slip K mended, and all else as typed
        #[arg(long, value_name = "K")]
        pub apply: Option<NonZeroUsize>,
    }
}

/// How many places are listed, and how many slips are followed up after the first.
const MOST_SLIPS: usize = 10;
const MOST_FURTHER_SLIPS: usize = 10;

/// The slips that would explain the first fault of a document.
#[derive(Default)]
struct Round {
    slips: Vec<SlipReport>,
    /// The document with the slip mended that was asked for.
    draft: Option<Mended>,
    cut_short: bool,
}

/// `chosen` is the index of the slip to mend. The steps used are taken from `effort`.
fn round(opened: &Result<Case, Box<Unread>>, request: &Request, effort: &mut Effort, chosen: usize) -> Round {
    match opened {
        Ok(case) => {
            let mut found = find(&case.rules, &case.document.play, &case.judgement.faults, *effort);
            found.ranked.truncate(MOST_SLIPS);
            effort.steps = found.steps_left;
            Round {
                slips: found.ranked.iter().map(|slip| SlipReport::new(case, slip)).collect(),
                draft: found.ranked.get(chosen).and_then(|slip| rewrite(case, request, slip, 0)),
                cut_short: found.cut_short,
            }
        }
        Err(unread) => decipher(unread, request).map_or(Round::default(), |word| Round {
            slips: vec![SlipReport::of_word(&unread.source, &word)],
            draft: word.mended(&unread.source, 0).filter(|_| chosen == 0),
            cut_short: false,
        }),
    }
}

fn report(checked: &Checked, request: &Request, allowed: Effort) -> MendReport {
    let illegal = checked.case.as_ref().ok().filter(|case| !case.is_legal());
    let (mut report, mut effort) =
        (MendReport::new(&checked.report, illegal.map(excusing_rules).unwrap_or_default()), allowed);
    let Round { slips, mut draft, cut_short } = round(&checked.case, request, &mut effort, 0);
    (report.slips, report.exact) = (slips, !cut_short);
    while report.then.len() < MOST_FURTHER_SLIPS
        && report.then.last().or(report.slips.first()).is_some_and(|last| !last.legal)
        && let Some(mended) = draft
    {
        // The slips after the first share one more allowance of steps.
        if report.then.is_empty() {
            effort = allowed;
        }
        let next = round(&mended.open(request), request, &mut effort, 0);
        report.then.extend(next.slips.into_iter().next());
        report.exact &= !next.cut_short;
        draft = next.draft;
    }
    report
}

/// One document with its slip of this number, from 1, mended, if it has such a slip. The status is that of `check` on
/// what results.
fn mend_document(input: Input, request: &Request, number: usize, mut effort: Effort) -> Answer<Option<Mended>> {
    let Answer { value: checked, status, mut remarks } = judge(input, request, Depth::Verdict);
    if checked.report.verdict == Verdict::Legal {
        return Answer { value: None, status, remarks };
    }
    let label = text::label(&checked.report, false);
    let Round { slips, draft, .. } = round(&checked.case, request, &mut effort, number.wrapping_sub(1));
    let Some(draft) = draft else {
        remarks.push(match slips.len() {
            0 => format!("{label} is left as it is: no slip was found that explains it"),
            found if found < number => format!("{label} is left as it is: there is no slip {number}, only {found}"),
            _ => format!("{label} is left as it is: slip {number} cannot be mended without changing more of its text"),
        });
        return Answer { value: None, status: if slips.is_empty() { status } else { Status::Unreadable }, remarks };
    };
    let piece = draft.piece();
    let Answer { value: after, status, .. } =
        judge(Input { heading: input.heading, piece: &piece }, request, Depth::Verdict);
    if after.report.verdict != Verdict::Legal {
        remarks.push(format!("{label} is still {}: mend it again to go on", after.report.verdict.name()));
    }
    Answer { value: Some(draft), status, remarks }
}

fn effort(call: &Call) -> Result<Effort, WrongCall> {
    Ok(Effort { steps: call.share(Effort::THOROUGH.steps)?, ..Effort::THOROUGH })
}

impl Mend {
    /// The whole of a file's `text`, with a slip mended in each document that is not legal: by default, its first.
    pub fn mended(&self, call: &mut Call, file: &str, text: &str) -> Result<String, WrongCall> {
        let (request, slip, effort) = (call.about.clone(), self.apply.map_or(1, usize::from), effort(call)?);
        let (mut patched, mut document) = (Patched::new(text), 0);
        let _ = split_text(text, call.documents.framing(), &mut |piece: Piece| {
            document += 1;
            if call.documents.only().is_some_and(|only| only != document) {
                return Ok(());
            }
            let answer =
                mend_document(Input { heading: Heading { file, document }, piece: &piece }, &request, slip, effort);
            if answer.value.as_ref().is_some_and(|draft| patched.replace(&piece.source().0, &draft.text).is_none()) {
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

impl Command for Mend {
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
            let checked = call.accept(judge(input, &request, Depth::Brief));
            let report = report(&checked, &request, effort);
            call.report(&report, |look| match checked.report.verdict {
                // Nothing says more of it than the reasons why it cannot be read.
                Verdict::Unreadable if report.slips.is_empty() => text::report(&checked, false, look),
                _ => report.to_text(look),
            });
        })
    }
}
