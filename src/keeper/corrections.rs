//! Taking back and correcting what is recorded already.

use super::changes::{LAYOUT, Said};
use super::questions::seat;
use super::{Keeper, Objection, Sheet};
use crate::case::Case;
use crate::engine::{Claim, Outcome, Seat, Stage, Start, Turn};
use crate::record::{Document, Editor, Key, NewStep, Node, TurnText, read_cards, seat_of};
use crate::report::table_talk;

fn turn_number(word: &str) -> Option<usize> {
    word.trim_end_matches(['.', ':', ')']).parse().ok()
}

/// Whether the last game's result rests only on what its record claims.
fn is_claimed(case: &Case) -> bool {
    let Some((game, end)) = case.document.play.games.last().zip(case.judgement.games.last()) else { return false };
    let is_unproven = match end.result.outcome {
        Outcome::Redeal => case.judgement.state.as_ref().is_some_and(|state| state.to_move().is_some()),
        _ => case.is_claimed(case.judgement.games.len() - 1) && !game.is_unrecorded(),
    };
    case.is_legal() && is_unproven && game.claim != Claim::default()
}

impl Keeper {
    pub(super) fn undo(&mut self) -> Said {
        let is_new = self.sheet.is_none();
        if self.dealing.as_mut().is_some_and(|answers| answers.take_back(is_new)) {
            return Ok(String::new());
        }
        if let Some(said) = self.withdraw_claim() {
            return Ok(format!("The result is taken back.\n{}", said?));
        }
        let (sheet, play) = (self.sheet()?, self.case()?.document.play);
        let request = &self.request;
        let take_out = |key, index| move |editor: Editor, game: &Node| editor.change_step(game, key, index, None);
        let (changed, what) = match play.games.last().map(|game| (game.showdown.len(), game.turns.len())) {
            Some((shows @ 1.., _)) => (
                sheet.change_game(request, take_out(Key::Showdown, shows - 1), |game| _ = game.showdown.pop()),
                "The last entry of the showdown".into(),
            ),
            Some((_, turns @ 1..)) => (
                sheet.change_game(request, take_out(Key::Turns, turns - 1), |game| _ = game.turns.pop()),
                format!("Turn {turns}"),
            ),
            _ if play.games.len() > 1 => {
                let edit =
                    |editor: Editor, case: &Case| Some(editor.remove(case.tree.get(Key::Games)?, play.games.len() - 1));
                (
                    sheet.change(request, edit, |play| _ = play.games.pop()),
                    format!("The deal of game {}", play.games.len()),
                )
            }
            _ => {
                return Err(Objection::plain(
                    "There is nothing to undo. `fix upcard`, `fix under` and `fix dealer` correct the deal.",
                ));
            }
        };
        let say = self.keep(changed)?;
        Ok(format!("{what} is taken back.\n{say}{}", table_talk::position(&self.case()?, self.look)))
    }

    /// `fix`, `insert` or `delete`, and what follows it.
    ///
    /// The names on turns are mostly the scorekeeper's own, so after a missed or doubled turn, or a wrong dealer, they are
    /// wrong. Those of a legal game move round the table with the correction.
    pub(super) fn correct(&mut self, verb: &str, what: &str, note: &str) -> Said {
        let (which, said) =
            what.split_once(char::is_whitespace).map_or((what, ""), |(which, said)| (which, said.trim()));
        let case = self.case()?;
        let shift = match (verb, turn_number(which)) {
            _ if !case.is_legal() => None,
            ("insert", Some(number)) => Some((number.saturating_sub(1), 1)),
            ("delete", Some(number)) => Some((number, -1)),
            ("fix", None) if which.eq_ignore_ascii_case(Key::Dealer.name()) => {
                let dealers =
                    case.judgement.games.last().and_then(|end| end.dealer).zip(seat_of(&case.document.players, said));
                dealers.map(|(old, new)| (0, new.index() as isize - old.index() as isize))
            }
            _ => None,
        };
        drop(case);
        let Some((from, seats)) = shift else { return self.amend(verb, which, said, note) };
        let before = self.text().map(String::from);
        self.move_turns_round(from, seats)?;
        let moved = if self.text() == before.as_deref() { "" } else { "The later turns move round the table.\n" };
        let say = self.amend(verb, which, said, note)?;
        match self.checked() {
            Some(checked) if !checked.report.errors.is_empty() => Err(Objection::of(&checked, self)),
            _ => Ok(format!("{moved}{say}")),
        }
    }

    fn amend(&mut self, verb: &str, which: &str, said: &str, note: &str) -> Said {
        let (sheet, document) = (self.sheet()?, self.case()?.document);
        let Some(number) = turn_number(which) else {
            if verb != "fix" {
                return Err(Objection::plain("Give the number of a turn."));
            }
            let changed = self.fixed_deal(&sheet, &document, which, said)?;
            let say = self.keep_if_better(changed)?;
            return Ok(format!("The deal is corrected.\n{say}{}", table_talk::position(&self.case()?, self.look)));
        };
        let turns = document.play.games.last().map_or(&[][..], |game| &game.turns);
        let Some(index) = number.checked_sub(1).filter(|index| *index < turns.len()) else {
            return Err(Objection::plain(&format!("There is no turn {number}: this game has {}.", turns.len())));
        };
        let text = TurnText::new(said);
        let read = || -> Result<(NewStep, Turn), Objection> {
            let mut turn =
                text.turn(&document, number).map_err(|unreadable| self.unreadable(&text, unreadable))?.value.0;
            turn.player = turn.player.or(turns[index].player.filter(|_| verb == "fix"));
            Ok((NewStep::turn(&document.players, &turn).with_note(note), turn))
        };
        let request = &self.request;
        let changed = match verb {
            "delete" => sheet.change_game(
                request,
                |editor, game| editor.change_step(game, Key::Turns, index, None),
                |game| _ = game.turns.remove(index),
            ),
            "insert" => read().map(|(step, turn)| {
                sheet.change_game(
                    request,
                    |editor, game| editor.insert_step(game, Key::Turns, index, &step),
                    |game| game.turns.insert(index, turn),
                )
            })?,
            _ => read().map(|(step, turn)| {
                sheet.change_game(
                    request,
                    |editor, game| editor.change_step(game, Key::Turns, index, Some(&step)),
                    |game| game.turns[index] = turn,
                )
            })?,
        };
        let say = self.keep_if_better(changed)?;
        let case = self.case()?;
        let told = if verb == "delete" {
            format!("Turn {number} is taken out.\n")
        } else {
            table_talk::step(&case, Stage::Turn(index), self.look)
        };
        Ok(told + &say + &table_talk::position(&case, self.look))
    }

    fn fixed_deal(
        &self,
        sheet: &Sheet,
        document: &Document,
        part: &str,
        said: &str,
    ) -> Result<Option<Sheet>, Objection> {
        let Some(Start::Deal(mut deal)) = document.play.games.last().map(|game| game.start.clone()) else {
            return Err(Objection::plain("This game starts from a state, and not from a deal."));
        };
        let card = || match read_cards(said, document.notation)?[..] {
            [slot] => Ok(slot.card),
            _ => Err(Objection::plain("One card is wanted here.")),
        };
        let (key, value) = match part.to_lowercase().as_str() {
            "upcard" => (Key::Upcard, Node::text(card().inspect(|card| deal.upcard = *card)?)),
            "under" => (Key::Under, Node::text(card().inspect(|card| deal.under = Some(*card))?)),
            "dealer" => (
                Key::Dealer,
                Node::text(
                    &document.players[seat(&document.players, said).inspect(|seat| deal.dealer = Some(*seat))?.index()],
                ),
            ),
            _ => return Err(Objection::plain("Give the number of a turn, or upcard, under or dealer.")),
        };
        let edit = |editor: Editor, game: &Node| {
            Some(editor.put(if key == Key::Dealer { game } else { game.get(Key::Deal)? }, key, &value))
        };
        Ok(sheet.change_game(&self.request, edit, |game| game.start = Start::Deal(deal)))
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
