//! The scorekeeper with no memory: a record and an act in, and the record afterwards out.

use super::{ACT, Asked, DOCUMENT, Printed, TURN};
use crate::case::{Case, Request};
use crate::command::{Heading, Piece, WrongCall};
use crate::keeper::{Keeper, Outlook};
use crate::record::{Origin, Syntax, document_node};
use crate::report::Checked;
use crate::report::html::{TableData, table_data};
use crate::report::site::{House, Remark, Ruling, Tally, state_before};
use serde::Serialize;

#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
enum Kept {
    Sheet(Box<Sheet>),
    Refused(Vec<Remark>),
}

/// A record that is being kept, and all that is shown of it.
#[derive(Serialize)]
struct Sheet {
    record: String,
    /// What the scorekeeper says to a typed line.
    say: String,
    players: Vec<String>,
    house: House,
    ruling: Ruling,
    outlook: Outlook,
    tally: Tally,
    table: Option<TableData>,
}

impl Sheet {
    fn new(keeper: &Keeper, say: String) -> Option<Sheet> {
        let checked = keeper.checked()?;
        let case = checked.case.as_ref().ok()?;
        Some(Sheet {
            record: keeper.text()?.to_owned(),
            say,
            players: case.document.players.clone(),
            house: House::new(case.document.rules, case.document.players.len()),
            ruling: Ruling::new(&checked),
            outlook: keeper.outlook()?,
            tally: Tally::new(case),
            table: case.judgement.state.as_ref().map(table_data),
        })
    }
}

/// A game given as an object is a new one, and is written out as `vazhushal record` would begin it.
fn begun(json: &str) -> Result<String, Vec<Remark>> {
    let piece = Piece { bytes: json.as_bytes(), syntax: Syntax::Json, origin: Origin::START, problem: None };
    let request = Request::default();
    let checked = Checked::new(Heading { file: "-", document: 1 }, Case::open(&piece, &request), true);
    let case = checked.understood().filter(|case| case.is_legal()).ok_or_else(|| Remark::errors(&checked))?;
    Ok(document_node(&case.document, None).to_yaml())
}

pub(super) fn keep(asked: &Asked, out: &mut Printed) -> Result<(), WrongCall> {
    let (document, act) = (asked.need(&DOCUMENT)?, asked.get(&ACT)?);
    let kept = || {
        let keeper = Keeper::resume(if document.is_object { begun(&document.text)? } else { document.text })?;
        let (keeper, say) = match &act {
            Some(act) => keeper.act(act)?,
            None => (keeper, String::new()),
        };
        Sheet::new(&keeper, say).ok_or_else(|| vec![Remark::plain("The record holds no game.")])
    };
    out.value(&kept().map_or_else(Kept::Refused, |sheet| Kept::Sheet(Box::new(sheet))));
    Ok(())
}

/// The table as it lay before a turn that is to be corrected.
pub(super) fn before(asked: &Asked, out: &mut Printed) -> Result<(), WrongCall> {
    let (request, turn) = (asked.request()?, asked.need(&TURN)?);
    asked.each(1, out, |input, out| {
        let state = Case::open(input.piece, &request).ok().and_then(|case| state_before(&case, turn));
        out.value(&state.as_ref().map(table_data));
    })
}
