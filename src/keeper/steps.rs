//! Adding, correcting and taking back the steps of a game.

use super::file::StageEdit;
use super::outlook::{due, undoable};
use super::{Attempt, Done, Due, OwnedEntry, Rejection, Step, Undo, Work};
use crate::engine::{Fault, Happening, Judgement, Lay, Outcome, Seat, Show, Stage, Tolerance, Turn, replay};
use crate::record::{Document, Key, Remedy, TurnOrIncident, TurnText, Unreadable};

fn unreadable(text: &TurnText, unreadable: Unreadable) -> Rejection {
    match unreadable.problems.iter().any(|problem| problem.remedy == Some(Remedy::CatchUp)) {
        true => Rejection::UnseenDiscard,
        false => Attempt::Typed(text.clone(), unreadable).into(),
    }
}

/// Reads the turn with this number, or an incident. One that names nobody is that of the player who is `due`.
pub(super) fn read_entry(
    text: &str,
    document: &Document,
    number: usize,
    due: Option<Seat>,
) -> Result<OwnedEntry, Rejection> {
    let text = TurnText::new(text);
    Ok(match text.entry(document, number, due).map_err(|why| unreadable(&text, why))?.value.0 {
        TurnOrIncident::Turn(turn) => OwnedEntry::Turn(turn),
        TurnOrIncident::Incident(happening) => OwnedEntry::Incident(happening),
    })
}

pub(super) fn read_show(text: &str, document: &Document, player: Seat) -> Result<OwnedEntry, Rejection> {
    let text = TurnText::new(text);
    Ok(OwnedEntry::Show(text.show(document, player).map_err(|why| unreadable(&text, why))?.value))
}

impl Work<'_> {
    /// What is due, if more may be added to the record.
    pub(super) fn due(&self) -> Result<Due, Rejection> {
        match due(self.case) {
            _ if self.game + 1 < self.case.document.play.games.len() => Err(Rejection::NotTheLastGame),
            Due::Mending => Err(Rejection::NeedsMending),
            due => Ok(due),
        }
    }

    pub(super) fn edit(&mut self, edits: &[StageEdit]) -> Result<(), Rejection> {
        self.file = self.file.edit_steps(self.game, edits)?;
        Ok(())
    }

    pub(super) fn wrote(&mut self, stage: Stage) {
        self.done.push(Done::Wrote { game: self.game, stage });
    }

    fn stage(&self, step: Step) -> Result<Stage, Rejection> {
        step.stage(self.record()).ok_or(match step {
            Step::Turn(number) => Rejection::NoSuchTurn { number, turns: self.record().turns.len() },
            _ => Rejection::NoSuchStep(step),
        })
    }

    pub(super) fn play(&mut self, text: &str) -> Result<(), Rejection> {
        let (due, document) = (self.due()?, &self.case.document);
        let seat = due.player().map(|player| self.seat(player)).transpose()?;
        match (read_entry(text, document, self.record().turns.len() + 1, seat), due, seat) {
            (Ok(OwnedEntry::Incident(Happening::Now(now))), ..) => self.catch_up(*now),
            (Ok(incident @ OwnedEntry::Incident(_)), ..) => self.enter(incident),
            (_, Due::Show { .. }, Some(seat)) => self.enter(read_show(text, document, seat)?),
            (turn, ..) => {
                self.typed = Some(TurnText::new(text));
                self.enter(turn?)
            }
        }
    }

    pub(super) fn pass(&mut self) -> Result<(), Rejection> {
        let Due::Show { player } = self.due()? else { return Err(Rejection::NoShowdown) };
        self.enter(OwnedEntry::Show(Show::new(self.seat(player)?, Lay::default())))
    }

    pub(super) fn enter(&mut self, mut entry: OwnedEntry) -> Result<(), Rejection> {
        self.due()?;
        let game = self.record();
        let stage = match &mut entry {
            OwnedEntry::Turn(_) | OwnedEntry::Incident(Happening::Now(_) | Happening::Leaves { .. })
                if game.claim.outcome == Some(Outcome::Abandoned) =>
            {
                return Err(Rejection::Abandoned);
            }
            OwnedEntry::Show(show) if game.showdown.iter().any(|earlier| earlier.player == show.player) => {
                return Err(Rejection::HasShown);
            }
            OwnedEntry::Show(_) => Stage::Showdown(game.showdown.len()),
            OwnedEntry::Incident(_) => Stage::Incident { after: game.turns.len(), index: game.incidents.len() },
            OwnedEntry::Turn(turn) => {
                // Write the player's name, so that a later missed or doubled turn shows at once.
                turn.player = turn.player.or(self.case.judgement.state.as_ref().map(|state| state.next()));
                Stage::Turn(game.turns.len())
            }
        };
        self.wrote(stage);
        self.edit(&[StageEdit::Insert(None, entry, self.note)])
    }

    pub(super) fn undo(&mut self) -> Result<(), Rejection> {
        if self.game + 1 < self.case.document.play.games.len() {
            return Err(Rejection::NotTheLastGame);
        }
        let (undo, game) = (undoable(self.case).ok_or(Rejection::NothingToUndo)?, self.game);
        self.done.push(Done::Undid(undo));
        self.file = match undo {
            Undo::Result => self.file.without_claim(Some(game))?,
            Undo::Step(step) => self.file.edit_steps(game, &[StageEdit::Remove(self.stage(step)?)])?,
            Undo::Deal => self.file.change(
                |editor, old| Some(editor.remove(old.tree.get(Key::Games)?, game)),
                |document| document.play.games.truncate(game),
            )?,
        };
        Ok(())
    }

    pub(super) fn fix(&mut self, step: Step, text: &str) -> Result<(), Rejection> {
        let (stage, document) = (self.stage(step)?, &self.case.document);
        let entry = match (stage, self.record().entry(stage).map(OwnedEntry::from)) {
            (_, Some(OwnedEntry::Show(old))) => read_show(text, document, old.player)?,
            (Stage::Incident { after, .. }, Some(OwnedEntry::Incident(old))) => {
                read_entry(text, document, after + 1, old.player())?
            }
            (Stage::Turn(index), Some(OwnedEntry::Turn(old))) => {
                match read_entry(text, document, index + 1, old.player)? {
                    OwnedEntry::Turn(turn) => OwnedEntry::Turn(Turn { player: turn.player.or(old.player), ..turn }),
                    incident => incident,
                }
            }
            _ => return Err(Rejection::NoSuchStep(step)),
        };
        let showdown = &self.record().showdown;
        if let OwnedEntry::Show(show) = &entry
            && step != Step::Show(show.player.index())
            && showdown.iter().any(|other| other.player == show.player)
        {
            return Err(Rejection::HasShown);
        }
        self.wrote(self.stage_of(&entry, stage, 0, 0));
        self.edit(&[StageEdit::Replace(stage, entry, self.note)])
    }

    /// The stage of an entry put at `old`, once `more_turns` turns and `more_incidents` incidents are put before it.
    fn stage_of(&self, entry: &OwnedEntry, old: Stage, more_turns: usize, more_incidents: usize) -> Stage {
        let (turns, incidents) = match old {
            Stage::Turn(index) => (index, self.record().incidents.partition_point(|incident| incident.after <= index)),
            Stage::Incident { after, index } => (after, index),
            _ => return old,
        };
        match entry {
            OwnedEntry::Turn(_) => Stage::Turn(turns + more_turns),
            _ => Stage::Incident { after: turns + more_turns, index: incidents + more_incidents },
        }
    }

    pub(super) fn insert(&mut self, number: usize, texts: &[String]) -> Result<(), Rejection> {
        let turns = self.record().turns.len();
        let first =
            number.checked_sub(1).filter(|index| *index <= turns).ok_or(Rejection::NoSuchTurn { number, turns })?;
        let (mut edits, mut added) = (Vec::new(), 0);
        for text in texts {
            let entry = read_entry(text, &self.case.document, number + added, None)?;
            self.wrote(self.stage_of(&entry, Stage::Turn(first), added, edits.len() - added));
            added += usize::from(matches!(entry, OwnedEntry::Turn(_)));
            let note = if edits.is_empty() { self.note } else { "" };
            edits.push(StageEdit::Insert((first < turns).then_some(Stage::Turn(first)), entry, note));
        }
        self.edit(&edits)?;
        self.reseat(first..first + added)
    }

    pub(super) fn delete(&mut self, steps: &[Step]) -> Result<(), Rejection> {
        let mut stages = steps.iter().map(|step| self.stage(*step)).collect::<Result<Vec<_>, _>>()?;
        stages.sort();
        stages.dedup();
        let game = self.record();
        self.done.extend(stages.iter().filter_map(|stage| Step::of(game, *stage)).map(Done::Deleted));
        self.edit(&stages.into_iter().map(StageEdit::Remove).collect::<Vec<_>>())?;
        self.reseat(0..0)
    }

    pub(super) fn swap(&mut self, numbers: [usize; 2]) -> Result<(), Rejection> {
        let [one, other] = numbers.map(|number| self.stage(Step::Turn(number)));
        if numbers[0] == numbers[1] {
            return Err(Rejection::NothingChanged);
        }
        self.done.push(Done::Swapped(numbers));
        self.edit(&[StageEdit::Swap(one?, other?)])?;
        self.reseat(0..0)
    }

    /// Assigns turns to whoever is due to play them: any `new` turns that name nobody, and all turns after those.
    ///
    /// In a legal game the scorekeeper filled in most names, so a missed or doubled turn, or a wrong dealer, makes
    /// them wrong. Names in an illegal game, or on a foul that stands, are evidence, and are left alone.
    pub(super) fn reseat(&mut self, new: std::ops::Range<usize>) -> Result<(), Rejection> {
        let (mut play, game) = (self.file.read()?.value.play, self.game);
        let written = play.games[game].turns.clone();
        let is_open = |index: usize| match written[index].player {
            None => new.contains(&index),
            Some(_) => index >= new.end && self.case.is_legal() && !written[index].stands,
        };
        for (index, turn) in play.games[game].turns.iter_mut().enumerate() {
            turn.player = turn.player.filter(|_| !is_open(index));
        }
        let (mut due, mut edits, mut any_moved) = (Vec::new(), Vec::new(), false);
        replay(&self.case.rules, &play, Tolerance::Strict, |own, stage, state| {
            let played = match stage {
                Stage::Start => 0,
                Stage::Turn(index) => index + 1,
                Stage::Incident { after, .. } => after,
                _ => return,
            };
            if own == game {
                due.truncate(played);
                due.push(state.next());
            }
        });
        for (index, (turn, seat)) in written.iter().zip(due).enumerate() {
            if is_open(index) && turn.player != Some(seat) {
                any_moved |= turn.player.is_some();
                let turn = Turn { player: Some(seat), ..turn.clone() };
                edits.push(StageEdit::Replace(Stage::Turn(index), OwnedEntry::Turn(turn), ""));
            }
        }
        self.done.extend(any_moved.then_some(Done::Reseated));
        self.edit(&edits)
    }

    /// Marks as standing the turn or the deal that has the first fault (A1).
    pub(super) fn let_stand(&mut self, judgement: &Judgement) -> Result<(), Rejection> {
        let fault = judgement.faults.first().ok_or(Rejection::NoFoul)?;
        let foul = if let Fault::Impossible(argument) = &fault.what { argument.foul() } else { Some(fault.stage) };
        match (fault.game, foul) {
            (Some(game), Some(stage @ Stage::Turn(index))) => {
                let turn = Turn { stands: true, ..self.file.read()?.value.play.games[game].turns[index].clone() };
                self.file = self.file.edit_steps(game, &[StageEdit::Replace(stage, OwnedEntry::Turn(turn), "")])?;
                let is_told = self.done.contains(&Done::Wrote { game, stage });
                self.done.extend((!is_told).then_some(Done::Stands(Some(Step::Turn(index + 1)))));
                Ok(())
            }
            (Some(game), Some(Stage::Start)) => self.let_deal_stand(game),
            _ => Err(Attempt::record(self.file.clone(), self.request.clone()).into()),
        }
    }
}
