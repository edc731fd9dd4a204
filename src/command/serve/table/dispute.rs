//! A position that was set out, and a turn proposed in it.

use super::{Asked, Printed};
use crate::case::Case;
use crate::command::WrongCall;
use crate::report::Checked;
use crate::report::html::{TableData, table_data};
use crate::report::site::{Choices, Otherwise, Ruling};
use serde::Serialize;

#[derive(Serialize)]
struct Position {
    ruling: Ruling,
    table: Option<TableData>,
}

#[derive(Serialize)]
struct Judged {
    ruling: Ruling,
    otherwise: Vec<Otherwise>,
}

pub(super) fn position(asked: &Asked, out: &mut Printed) -> Result<(), WrongCall> {
    let request = asked.request()?;
    asked.each(1, out, |input, out| {
        let checked = Checked::new(input.heading, Case::open(input.piece, &request), true);
        let table = checked.understood().and_then(|case| case.judgement.state.as_ref()).map(table_data);
        out.value(&Position { ruling: Ruling::new(&checked), table });
    })
}

pub(super) fn choices(asked: &Asked, out: &mut Printed) -> Result<(), WrongCall> {
    let (request, budget) = (asked.request()?, asked.budget()?);
    asked.each(1, out, |input, out| {
        let advice = Case::open(input.piece, &request).ok().and_then(|case| case.advice(budget));
        out.value(&advice.as_ref().map(Choices::new));
    })
}

pub(super) fn judge(asked: &Asked, out: &mut Printed) -> Result<(), WrongCall> {
    let request = asked.request()?;
    asked.each(1, out, |input, out| {
        let checked = Checked::new(input.heading, Case::open(input.piece, &request), true);
        let otherwise = checked.understood().map(|case| Otherwise::all(input.piece, &request, case));
        out.value(&Judged { ruling: Ruling::new(&checked), otherwise: otherwise.unwrap_or_default() });
    })
}
