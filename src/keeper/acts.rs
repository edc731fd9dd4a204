//! The scorekeeper for a front end with buttons: an act in place of a line, and the reasons for a refusal as values.

use super::changes::Said;
use super::{Keeper, Objection, Sheet, Voice};
use crate::report::site::Remark;
use schemars::JsonSchema;
use serde::Deserialize;

/// Seats count from 0 and turns from 1. Turns and cards are text, in any form that a record may have.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum Act {
    /// A line as it would be typed at the prompt.
    Line(String),
    /// The turn or the showdown entry that is due.
    Play(String),
    Undo,
    Fix {
        turn: usize,
        with: String,
    },
    Insert {
        turn: usize,
        with: String,
    },
    Delete(usize),
    Upcard(String),
    Under(String),
    Dealer(usize),
    Winner(usize),
    Redeal,
    /// The next game's upcard, and under card if that is shown. `dealer` counts only if the rules do not name one.
    Deal {
        cards: String,
        dealer: usize,
    },
}

impl Keeper {
    /// Takes up a record that can be understood, legal or not.
    pub fn resume(record: String) -> Result<Keeper, Vec<Remark>> {
        let sheet = Sheet::open(record).map_err(|why| vec![Remark::plain(why)])?;
        let keeper = Keeper { sheet: Some(sheet), ..Keeper::new(Voice::SILENT) };
        let unreadable = keeper.checked().filter(|checked| checked.understood().is_none());
        match unreadable.map(|checked| Remark::errors(&checked)) {
            Some(errors) => Err(errors),
            None => Ok(keeper),
        }
    }

    /// The keeper afterwards and what it says, or else why nothing changes.
    pub fn act(&self, act: &Act) -> Result<(Keeper, String), Vec<Remark>> {
        let mut keeper = self.clone();
        let say = keeper.carry_out(act).map_err(|objection| objection.remarks)?;
        Ok((keeper, say))
    }

    fn carry_out(&mut self, act: &Act) -> Said {
        match act {
            Act::Line(line) => Ok(self.take_line(line)?.unwrap_or_default()),
            Act::Play(said) => self.play(Some(said), ""),
            Act::Undo => self.undo(),
            Act::Fix { turn, with } => self.correct("fix", &format!("{turn} {with}"), ""),
            Act::Insert { turn, with } => self.correct("insert", &format!("{turn} {with}"), ""),
            Act::Delete(turn) => self.correct("delete", &turn.to_string(), ""),
            Act::Upcard(card) => self.correct("fix", &format!("upcard {card}"), ""),
            Act::Under(card) => self.correct("fix", &format!("under {card}"), ""),
            Act::Dealer(seat) => self.correct("fix", &format!("dealer {}", self.name(*seat)?), ""),
            Act::Winner(seat) => self.claim_winner(&self.name(*seat)?),
            Act::Redeal => self.redeal(),
            Act::Deal { cards, dealer } => {
                self.ask_for_next_game()?;
                if self.dealing.as_ref().is_some_and(|answers| answers.dealer.is_none()) {
                    self.answer(&self.name(*dealer)?)?;
                }
                let games = self.case()?.document.play.games.len();
                let say = self.answer(cards)?;
                match self.case()?.document.play.games.len() > games {
                    true => Ok(say),
                    false => Err(Objection::plain("These rules need the under card too.")),
                }
            }
        }
    }

    fn name(&self, seat: usize) -> Result<String, Objection> {
        self.case()?.document.players.get(seat).cloned().ok_or(Objection::plain("There is no such seat."))
    }
}
