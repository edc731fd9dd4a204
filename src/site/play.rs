//! A game against the computer, stateless: takes a record and an act, and returns the new record.

use super::reply;
use super::sheet::{Acted, Refused, Sheet};
use crate::command::prelude::*;
use crate::keeper::{Keeper, Level, Rejection, Setup, Sitting, Waiting};
use crate::rules::HouseRules;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

#[derive(Deserialize, JsonSchema)]
pub struct PlayCommand {
    /// The record so far, with every card.
    document: Option<String>,
    /// In its place, a game to deal under the rules given.
    begin: Option<NewGame>,
    act: Option<PlayAct>,
}

#[derive(Deserialize, JsonSchema)]
struct NewGame {
    name: String,
    opponents: usize,
    level: Level,
    seed: u32,
    date: String,
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum PlayAct {
    /// The person's whole turn.
    Turn(String),
    /// They lay down the best that they can in the showdown.
    Show,
    /// One step of a computer's, thinking over so many samples.
    Advance(u32),
    TakeBack,
    Resign,
}

#[derive(Serialize, JsonSchema)]
pub struct Played {
    /// The person's view, until the game is over.
    sheet: Sheet,
    seat: usize,
    level: Level,
    due: PlayDue,
    /// The card that the person would draw.
    drawn: Option<String>,
}

#[derive(PartialEq, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
enum PlayDue {
    Turn,
    Show,
    Computer,
    Over,
}

impl PlayCommand {
    fn sitting(self, rules: HouseRules) -> Result<Sitting, Rejection> {
        let sitting = match self.begin {
            Some(NewGame { name, opponents, level, seed, date }) => {
                let (seed, date) = (seed.into(), Some(date));
                Sitting::begin(&Setup { name, opponents, level, rules, is_match: false, seed, date })?
            }
            None => Sitting::of(Keeper::open(self.document.unwrap_or_default(), super::tapping())?)?,
        };
        match self.act {
            None => Ok(sitting),
            Some(PlayAct::Turn(turn)) => sitting.play(&turn),
            Some(PlayAct::Show) => sitting.show(sitting.best_lay()),
            Some(PlayAct::Advance(samples)) => sitting.advance(Some(samples)),
            Some(PlayAct::TakeBack) => sitting.take_back(),
            Some(PlayAct::Resign) => sitting.play("resigns"),
        }
    }

    fn played(self, rules: HouseRules) -> Result<Played, Refused> {
        let sitting = self.sitting(rules)?;
        let due = match sitting.due() {
            Waiting::You => PlayDue::Turn,
            Waiting::YourShow => PlayDue::Show,
            Waiting::Computer(_) | Waiting::NextDeal => PlayDue::Computer,
            Waiting::Over => PlayDue::Over,
        };
        Ok(Played {
            sheet: Sheet::new(sitting.text(), if due == PlayDue::Over { sitting.whole() } else { sitting.view() })?,
            seat: sitting.seat().index(),
            level: sitting.level(),
            due,
            drawn: sitting.drawn().map(|card| card.to_string()),
        })
    }
}

impl Command for PlayCommand {
    const READS: Reads = Reads::Rules;
    type Answer = Acted<Played>;

    fn run(self, call: &mut Call) -> Result<(), WrongCall> {
        let played = self.played(call.house_rules());
        reply(call, &Acted::from(played))
    }
}
