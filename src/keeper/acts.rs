//! The scorekeeper for a front end with buttons: an act in place of a line, and the reasons for a refusal as values.

use super::changes::{LAYOUT, Said};
use super::outlook::is_claimed;
use super::{Due, Keeper, Objection, Sheet, Voice, due};
use crate::engine::{Seat, Turn};
use crate::record::{Editor, Key, NewStep, Node};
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
            Act::Undo => self.withdraw_claim().unwrap_or_else(|| self.undo()),
            Act::Fix { turn, with } => self.correct("fix", &format!("{turn} {with}"), ""),
            Act::Insert { turn, with } => self.shift(*turn, 1, "insert", with),
            Act::Delete(turn) => self.shift(*turn, -1, "delete", ""),
            Act::Upcard(card) => self.correct("fix", &format!("upcard {card}"), ""),
            Act::Under(card) => self.correct("fix", &format!("under {card}"), ""),
            Act::Dealer(seat) => self.change_dealer(*seat),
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

    /// Whoever taps never names a player, so once a turn is missed or doubled the later ones are put down to the wrong
    /// seats. Those of a legal game move round the table with the correction.
    fn shift(&mut self, number: usize, seats: isize, verb: &str, said: &str) -> Said {
        let was_legal = due(&self.case()?) != Due::Mending;
        if was_legal {
            self.move_turns_round(number.saturating_sub(usize::from(seats > 0)), seats)?;
        }
        let say = self.correct(verb, &format!("{number} {said}"), "")?;
        if was_legal { self.stays_legal(say) } else { Ok(say) }
    }

    /// With another dealer, every turn was another player's.
    fn change_dealer(&mut self, seat: usize) -> Said {
        let (name, case) = (self.name(seat)?, self.case()?);
        let dealer = case.judgement.games.last().and_then(|end| end.dealer).filter(|_| case.is_legal());
        drop(case);
        if let Some(dealer) = dealer {
            self.move_turns_round(0, seat as isize - dealer.index() as isize)?;
        }
        let say = self.correct("fix", &format!("dealer {name}"), "")?;
        if dealer.is_some() { self.stays_legal(say) } else { Ok(say) }
    }

    fn stays_legal(&self, say: String) -> Said {
        match self.checked() {
            Some(checked) if !checked.report.errors.is_empty() => Err(Objection::of(&checked, self)),
            _ => Ok(say),
        }
    }

    /// Gives the last game's turns from this index on to the players so many seats to the left.
    fn move_turns_round(&mut self, from: usize, seats: isize) -> Result<(), Objection> {
        let (mut sheet, document) = (self.sheet()?, self.case()?.document);
        let turns = document.play.games.last().map_or(&[][..], |game| &game.turns);
        let moved =
            |seat: Seat| Seat((seat.index() as isize + seats).rem_euclid(document.players.len() as isize) as u8);
        for (index, turn) in turns.iter().enumerate().skip(from).filter(|(_, turn)| turn.player.is_some()) {
            let turn = Turn { player: turn.player.map(moved), ..turn.clone() };
            let step = NewStep::turn(&document.players, &turn);
            let edit = |editor: Editor, game: &Node| editor.change_step(game, Key::Turns, index, Some(&step));
            sheet = sheet
                .change_game(&self.request, edit, |game| game.turns[index] = turn)
                .ok_or(Objection::plain(LAYOUT))?;
        }
        self.sheet = Some(sheet);
        Ok(())
    }

    /// Takes back a winner or a void deal that rests only on somebody's word, if the last game has one.
    fn withdraw_claim(&mut self) -> Option<Said> {
        let case = self.case().ok()?;
        let game = is_claimed(&case).then(|| case.document.play.games.len() - 1)?;
        drop(case);
        let changed = self.sheet.as_ref()?.without_claim(&self.request, Some(game));
        Some(self.keep(changed))
    }
}
