//! A file that was opened. It may hold many records, and each question is about one of them.

use super::{APPLY, Asked, DOCUMENT, NUMBER, Printed};
use crate::case::{Case, Request};
use crate::command::{self, Framing, Heading, Input, Piece, Stop, WrongCall};
use crate::record::split_text;
use crate::report::html::{ReplayData, replay_data};
use crate::report::review::ReviewReport;
use crate::report::site::Ruling;
use crate::report::{Checked, Verdict};
use serde::Serialize;

/// The records that a chooser lists.
const MOST_LISTED: usize = 1000;

#[derive(Default, Serialize)]
struct Records {
    listed: Vec<Listed>,
    /// All of them, listed or not.
    count: usize,
}

#[derive(Serialize)]
struct Listed {
    /// Its `id`, or else its players.
    name: Option<String>,
    verdict: Verdict,
}

#[derive(Serialize)]
struct Examined {
    ruling: Ruling,
    players: Vec<String>,
    replay: Option<ReplayData>,
}

/// Has `answer` speak of the record that the request picks. It is given the whole text too.
fn picked<T>(asked: &Asked, mut answer: impl FnMut(Input, &str) -> T) -> Result<T, WrongCall> {
    let (text, wanted) = (asked.need(&DOCUMENT)?.text, asked.get(&NUMBER)?.map_or(1, usize::from));
    let (mut document, mut found) = (0, None);
    let _ = split_text(&text, Framing::Auto, &mut |piece: Piece| {
        document += 1;
        if document < wanted {
            return Ok(());
        }
        found = Some(answer(Input { heading: Heading { file: "-", document }, piece: &piece }, &text));
        Err(Stop)
    });
    found.ok_or_else(|| WrongCall(format!("there is no record {wanted}: the text holds {document}")))
}

pub(super) fn records(asked: &Asked, out: &mut Printed) -> Result<(), WrongCall> {
    let (text, request, mut records) = (asked.need(&DOCUMENT)?.text, Request::default(), Records::default());
    let _ = split_text(&text, Framing::Auto, &mut |piece: Piece| {
        records.count += 1;
        if records.count <= MOST_LISTED {
            records.listed.push(match Case::open(&piece, &request) {
                Ok(Case { document, judgement, .. }) => Listed {
                    name: Some(document.id.unwrap_or_else(|| document.players.join(", "))),
                    verdict: Verdict::of(&judgement),
                },
                Err(unread) => Listed { name: unread.unreadable.id, verdict: Verdict::Unreadable },
            });
        }
        Ok(())
    });
    out.value(&records);
    Ok(())
}

pub(super) fn examine(asked: &Asked, out: &mut Printed) -> Result<(), WrongCall> {
    let request = Request::default();
    picked(asked, |input, _| {
        let checked = Checked::new(input.heading, Case::open(input.piece, &request), true);
        out.value(&Examined {
            ruling: Ruling::new(&checked),
            players: checked.case.as_ref().map_or(Vec::new(), |case| case.document.players.clone()),
            replay: checked.understood().and_then(|case| replay_data(case, &checked.report)),
        });
    })
}

pub(super) fn slips(asked: &Asked, out: &mut Printed) -> Result<(), WrongCall> {
    picked(asked, |input, _| out.value(&command::mend(input, &Request::default()).value.report))
}

/// The whole text, with one slip of one record mended.
pub(super) fn repair(asked: &Asked, out: &mut Printed) -> Result<(), WrongCall> {
    let slip = asked.need(&APPLY)?.into();
    let mended = picked(asked, |input, text| command::mend::apply_slip_of(input, text, slip))?;
    out.value(&mended.ok_or_else(|| WrongCall("that slip cannot be mended without changing more of the text".into()))?);
    Ok(())
}

pub(super) fn missed(asked: &Asked, out: &mut Printed) -> Result<(), WrongCall> {
    let request = Request { review: Some(asked.budget()?), ..Request::default() };
    picked(asked, |input, _| {
        let checked = Checked::new(input.heading, Case::open(input.piece, &request), false);
        let legal = checked.understood().filter(|case| case.is_legal());
        out.value(&legal.map(|case| ReviewReport::new(case, &checked.report, &case.review)));
    })
}
