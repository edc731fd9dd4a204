//! The three things that change a state: a turn, an incident and a showdown entry. Each is judged first, and carried
//! out afterwards.

use super::play::Effect;
use super::{Happening, Notes, Seat, Show, State, Tolerance, Turn};

#[derive(Clone, Copy, Debug)]
pub enum Entry<'r> {
    Turn(&'r Turn),
    Incident(&'r Happening),
    Show(&'r Show),
}

impl Entry<'_> {
    /// Whom it concerns, if it is played in this state.
    pub fn player(self, state: &State) -> Option<Seat> {
        match self {
            Entry::Turn(turn) => Some(turn.player.unwrap_or(state.next())),
            Entry::Incident(happening) => happening.player(),
            Entry::Show(show) => Some(show.player),
        }
    }
}

/// What an entry that may be played does to the state.
pub(super) enum Change<'r> {
    Turn(&'r Turn, Effect),
    Incident(Box<State>),
    Show(&'r Show, Effect),
}

impl State {
    /// Judges an entry, and carries it out if it is legal or is let stand.
    pub(crate) fn try_entry(&mut self, entry: Entry) -> Notes {
        let mut notes = Notes::default();
        if let Some(change) = self.judge(entry, Tolerance::Strict, &mut notes) {
            self.carry_out(change);
        }
        notes
    }

    pub(crate) fn try_turn(&mut self, turn: &Turn) -> Notes {
        self.try_entry(Entry::Turn(turn))
    }

    pub(crate) fn try_show(&mut self, show: &Show) -> Notes {
        self.try_entry(Entry::Show(show))
    }

    #[inline]
    pub(super) fn judge<'r>(&self, entry: Entry<'r>, tolerance: Tolerance, notes: &mut Notes) -> Option<Change<'r>> {
        Some(match entry {
            Entry::Turn(turn) => Change::Turn(turn, self.judge_turn(turn, tolerance, notes)?),
            Entry::Incident(happening) => Change::Incident(Box::new(self.after_incident(happening, notes)?)),
            Entry::Show(show) => Change::Show(show, self.judge_show(show, tolerance, notes)?),
        })
    }

    #[inline]
    pub(super) fn carry_out(&mut self, change: Change) {
        match change {
            Change::Turn(turn, effect) => self.end_turn(turn, effect),
            Change::Incident(after) => *self = *after,
            Change::Show(show, effect) => self.end_show(show, effect),
        }
    }
}
