//! `mend`: the slips that would explain a record's faults, and the record with one of them mended.

use super::documents::judge;
use super::{Answer, Format, Framing, Heading, Input, Look, Piece, Render, Status, split};
use crate::case::{Case, Request, Unread};
use crate::mend::{Draft, Effort, Patched, decipher, find, rewrite};
use crate::report::mend::{MendReport, SlipReport};
use crate::report::{Checked, Verdict, text};

/// How many places are listed, and how many slips are followed up after the first.
const MOST_SLIPS: usize = 10;
const MOST_FURTHER_SLIPS: usize = 10;

/// The slips that would explain the first fault of a document.
#[derive(Default)]
struct Round {
    slips: Vec<SlipReport>,
    /// The document with the slip mended that was asked for.
    draft: Option<Draft>,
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
                draft: found.ranked.get(chosen).and_then(|slip| rewrite(case, request, slip)),
                cut_short: found.cut_short,
            }
        }
        Err(unread) => decipher(unread, request).map_or(Round::default(), |scrawl| Round {
            slips: vec![SlipReport::of_scrawl(&unread.source, &scrawl)],
            draft: (chosen == 0).then_some(scrawl.draft),
            cut_short: false,
        }),
    }
}

pub struct Mending<'a> {
    checked: Checked<'a>,
    pub(super) report: MendReport,
}

impl Render for Mending<'_> {
    fn render(&self, format: Format, look: Look) -> String {
        format.report(&self.report, || match self.checked.report.verdict {
            // Nothing says more of it than the reasons why it cannot be read.
            Verdict::Unreadable if self.report.slips.is_empty() => self.checked.render(format, look),
            _ => self.report.to_text(look),
        })
    }
}

pub fn mend<'a>(input: Input<'a>, request: &'a Request) -> Answer<Mending<'a>> {
    let Answer { value: checked, status, remarks } = judge(input, request, false);
    let (mut report, mut effort) = (MendReport::new(&checked.report, checked.case.as_ref().ok()), Effort::THOROUGH);
    let Round { slips, mut draft, cut_short } = round(&checked.case, request, &mut effort, 0);
    (report.slips, report.exact) = (slips, !cut_short);
    while report.then.len() < MOST_FURTHER_SLIPS
        && report.then.last().or(report.slips.first()).is_some_and(|last| !last.legal)
        && let Some(mended) = draft
    {
        // The slips after the first share one more allowance of steps.
        if report.then.is_empty() {
            effort = Effort::THOROUGH;
        }
        let next = round(&mended.open(request), request, &mut effort, 0);
        report.then.extend(next.slips.into_iter().next());
        report.exact &= !next.cut_short;
        draft = next.draft;
    }
    Answer { value: Mending { checked, report }, status, remarks }
}

/// One document with its slip of this number, from 1, mended, if it has such a slip. The status is that of `check` on
/// what results.
fn mend_document(input: Input, request: &Request, number: usize) -> Answer<Option<Draft>> {
    let Answer { value: checked, status, mut remarks } = judge(input, request, false);
    if checked.report.verdict == Verdict::Legal {
        return Answer { value: None, status, remarks };
    }
    let label = text::label(&checked.report, false);
    let Round { slips, draft, .. } = round(&checked.case, request, &mut { Effort::THOROUGH }, number.wrapping_sub(1));
    let Some(draft) = draft else {
        remarks.push(match slips.len() {
            0 => format!("{label} is left as it is: no slip was found that explains it"),
            found if found < number => format!("{label} is left as it is: there is no slip {number}, only {found}"),
            _ => format!("{label} is left as it is: slip {number} cannot be mended without changing more of its text"),
        });
        return Answer { value: None, status: if slips.is_empty() { status } else { Status::Unreadable }, remarks };
    };
    let piece = draft.piece();
    let Answer { value: after, status, .. } = judge(Input { heading: input.heading, piece: &piece }, request, false);
    if after.report.verdict != Verdict::Legal {
        remarks.push(format!("{label} is still {}: mend it again to go on", after.report.verdict.name()));
    }
    Answer { value: Some(draft), status, remarks }
}

pub struct ApplyRequest {
    pub about: Request,
    pub framing: Framing,
    /// Which of each document's slips is mended, from 1.
    pub slip: usize,
}

/// The whole of a file's `text`, with a slip mended in each document that is not legal.
pub fn apply_slip(file: &str, text: &str, request: &ApplyRequest) -> Answer<String> {
    let (mut patched, mut answer, mut document) = (Patched::new(text), Answer::from(String::new()), 0);
    let _ = split(text.as_bytes(), request.framing, &mut |piece: Piece| {
        document += 1;
        let input = Input { heading: Heading { file, document }, piece: &piece };
        let Answer { value: draft, status, remarks } = mend_document(input, &request.about, request.slip);
        if draft.is_some_and(|draft| patched.replace(&piece.source().0, &draft.text).is_none()) {
            answer.status = Status::Unreadable;
            answer.remarks.push(format!("document {document} is left as it is: its slip is in text that others share"));
        } else {
            answer.status = answer.status.max(status);
            answer.remarks.extend(remarks);
        }
        Ok(())
    });
    Answer { value: patched.finish(), ..answer }
}

/// The whole of a file's `text`, with a slip mended in this one of its documents.
pub(super) fn apply_slip_of(input: Input, text: &str, slip: usize) -> Option<String> {
    let (draft, mut patched) = (mend_document(input, &Request::default(), slip).value?, Patched::new(text));
    patched.replace(&input.piece.source().0, &draft.text)?;
    Some(patched.finish())
}
