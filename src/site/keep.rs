//! The scorekeeper, stateless: takes a record and an act, and returns the new record.

use super::reply;
use super::sheet::{Acted, Refused, Sheet};
use crate::command::Embedded;
use crate::command::prelude::*;
use crate::keeper::{Accepted, Act, Done, Instruction, Keeper, Outlook, PromptLine, check_names};
use crate::report::{Look, table_talk};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

#[derive(Deserialize, JsonSchema)]
pub struct KeepCommand {
    /// A record's text or, as an object, a game to begin.
    document: Embedded,
    act: Option<Act>,
    /// In place of `act`: a line in the shorthand.
    line: Option<String>,
    /// The game of a match to correct, from 1.
    game: Option<usize>,
    /// The table has let its foul stand.
    #[serde(default)]
    stands: bool,
}

#[derive(Serialize, JsonSchema)]
pub struct Kept {
    sheet: Sheet,
    outlook: Outlook,
    /// What the act did, unless that was only to write a step.
    said: Option<String>,
}

impl KeepCommand {
    fn keeper(&self) -> Result<Keeper, Refused> {
        let keeper = Keeper::open(self.document.text.clone(), super::tapping())?;
        Ok(if self.document.is_object { Keeper::begin(&keeper.case().document)? } else { keeper })
    }

    fn instruction(self, keeper: &Keeper) -> Result<Option<Instruction>, Refused> {
        let Some(line) = &self.line else {
            return Ok(self.act.map(|act| Instruction { game: self.game, stands: self.stands, ..act.into() }));
        };
        match keeper.read_line(line)? {
            PromptLine::Act(typed) => Ok(Some(Instruction { stands: typed.stands || self.stands, ..typed })),
            PromptLine::Stands => Ok(Some(Act::Stand.into())),
            PromptLine::Nothing => Ok(None),
            other => {
                let mut refused = Refused::from(WrongCall("here that is done with the buttons, or under More".into()));
                refused.may_catch_up = matches!(other, PromptLine::CatchUp);
                Err(refused)
            }
        }
    }

    fn kept(self) -> Result<Kept, Refused> {
        let (mut keeper, mut done) = (self.keeper()?, Vec::new());
        if let Some(instruction) = self.instruction(&keeper)? {
            Accepted { keeper, done, .. } = keeper.act(&instruction).map_err(|refusal| {
                let is_turn = matches!(instruction.act, Act::Play(_) | Act::Enter(_)) && refusal.judged().is_some();
                let mut refused = Refused::from(refusal);
                refused.may_catch_up |= is_turn;
                refused
            })?;
        }
        let case = keeper.case();
        let is_news = |done: &&Done| !matches!(done, Done::Wrote { .. } | Done::Claimed { .. });
        let told = done.iter().filter(is_news).map(|done| table_talk::done(done, &case, Look::default()));
        let said = told.reduce(|said, more| said + " " + &more);
        Ok(Kept { outlook: Outlook::of(&case), sheet: Sheet::new(keeper.text(), case)?, said })
    }
}

impl Command for KeepCommand {
    const READS: Reads = Reads::Nothing;
    type Answer = Acted<Kept>;

    fn run(self, call: &mut Call) -> Result<(), WrongCall> {
        reply(call, &Acted::from(self.kept()))
    }
}

/// What is wrong with these names for one table, if anything.
#[derive(Deserialize, JsonSchema)]
pub struct NamesCommand {
    players: Vec<String>,
}

impl Command for NamesCommand {
    const READS: Reads = Reads::Nothing;
    type Answer = Option<String>;

    fn run(self, call: &mut Call) -> Result<(), WrongCall> {
        reply(call, &check_names(&self.players).err().map(|refusal| table_talk::refusal(&refusal)))
    }
}
