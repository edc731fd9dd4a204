//! The questions that only the site asks. Each has one JSON value for its answer.

mod dispute;
mod open;
mod score;

use super::asked::Asked;
use super::flags::{APPLY, DOCUMENT, Flag, MOVE, NAME, OF_RULES, PARTIAL, PLAYERS, flag};
use super::{Command, Printed};
use crate::command::{self, Format, Look, Render, WrongCall};
use crate::keeper::Act;
use crate::report::site::House;
use std::num::NonZeroUsize;

const ACT: Flag<Act> = flag("act", "what the scorekeeper is to do");
const TURN: Flag<usize> = flag("turn", "a turn of the last game, from 1");
const NUMBER: Flag<NonZeroUsize> = flag("number", "which of the records in `document`, from 1");

pub(super) const COMMANDS: &[Command] = &[
    Command { name: "house", keys: &[&[PLAYERS.about], OF_RULES], answer: house },
    Command { name: "position", keys: &[&[DOCUMENT.about]], answer: dispute::position },
    Command { name: "choices", keys: &[&[DOCUMENT.about]], answer: dispute::choices },
    Command { name: "judge", keys: &[&[DOCUMENT.about, MOVE.about, PARTIAL.about]], answer: dispute::judge },
    Command { name: "keep", keys: &[&[DOCUMENT.about, ACT.about]], answer: score::keep },
    Command { name: "before", keys: &[&[DOCUMENT.about, TURN.about]], answer: score::before },
    Command { name: "records", keys: &[&[DOCUMENT.about]], answer: open::records },
    Command { name: "examine", keys: &[&[DOCUMENT.about, NUMBER.about]], answer: open::examine },
    Command { name: "slips", keys: &[&[DOCUMENT.about, NUMBER.about]], answer: open::slips },
    Command { name: "repair", keys: &[&[DOCUMENT.about, NUMBER.about, APPLY.about]], answer: open::repair },
    Command { name: "missed", keys: &[&[DOCUMENT.about, NUMBER.about]], answer: open::missed },
    Command { name: "starter", keys: &[&[NAME.about]], answer: starter },
];

fn house(asked: &Asked, out: &mut Printed) -> Result<(), WrongCall> {
    out.value(&House::new(asked.house_rules()?, asked.players()?.unwrap_or(2).into()));
    Ok(())
}

fn starter(asked: &Asked, out: &mut Printed) -> Result<(), WrongCall> {
    out.value(&command::example(&asked.need(&NAME)?)?.render(Format::Yaml, Look::default()));
    Ok(())
}
