//! The three things that change a state: a turn, an incident and a showdown entry. Each is judged first, and carried
//! out afterwards.

use super::hand::Holding;
use super::lay::Layout;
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

/// What an entry does, worked out while it is judged. The state is not touched until the entry is accepted.
/// It is large and every turn needs one, so it is filled in place through `&mut` and never moved.
pub(super) struct Effect {
    pub seat: Seat,
    pub holding: Holding,
    /// `None` if the melds were left alone.
    pub layout: Option<Layout>,
    /// Cards taken from the line.
    pub taken: usize,
    /// For an incident, the whole state afterwards.
    after: Option<Box<State>>,
}

impl Effect {
    /// An empty effect, for an entry that has not been judged yet.
    #[inline]
    pub fn none(state: &State, entry: Entry) -> Effect {
        let seat = entry.player(state).unwrap_or_default();
        Effect { seat, holding: state.holding(seat), layout: None, taken: 0, after: None }
    }
}

impl State {
    /// Judges an entry, and carries it out if it is legal or is let stand.
    pub(crate) fn try_entry(&mut self, entry: Entry) -> Notes {
        let (effect, mut notes) = (&mut Effect::none(self, entry), Notes::default());
        if self.judge(entry, Tolerance::Strict, effect, &mut notes) {
            self.carry_out(entry, effect);
        }
        notes
    }

    pub(crate) fn try_turn(&mut self, turn: &Turn) -> Notes {
        self.try_entry(Entry::Turn(turn))
    }

    pub(crate) fn try_show(&mut self, show: &Show) -> Notes {
        self.try_entry(Entry::Show(show))
    }

    /// The faults of a turn, without playing it.
    pub(crate) fn faults_of(&self, turn: &Turn) -> Notes {
        let mut notes = Notes::default();
        self.judge_turn(turn, Tolerance::Strict, &mut Effect::none(self, Entry::Turn(turn)), &mut notes);
        notes
    }

    /// What a turn would do, if play would go on after it.
    pub(super) fn effect_of(&self, turn: &Turn, tolerance: Tolerance) -> Option<Effect> {
        let mut effect = Effect::none(self, Entry::Turn(turn));
        self.judge_turn(turn, tolerance, &mut effect, &mut Notes::default()).then_some(effect)
    }

    /// Whether the cards of a turn can be moved as written, so that the table could let it stand (A1).
    pub(crate) fn can_stand(&self, turn: &Turn) -> bool {
        self.effect_of(turn, Tolerance::KeepGoing).is_some()
    }

    /// Notes an entry's faults and works out its effect. Says whether play goes on.
    #[inline]
    pub(super) fn judge(&self, entry: Entry, tolerance: Tolerance, effect: &mut Effect, notes: &mut Notes) -> bool {
        match entry {
            Entry::Turn(turn) => self.judge_turn(turn, tolerance, effect, notes),
            Entry::Show(show) => self.judge_show(show, tolerance, effect, notes),
            Entry::Incident(happening) => {
                effect.after = self.after_incident(happening, notes).map(Box::new);
                effect.after.is_some()
            }
        }
    }

    #[inline]
    pub(super) fn carry_out(&mut self, entry: Entry, effect: &mut Effect) {
        match (entry, effect.after.take()) {
            (Entry::Turn(turn), _) => self.end_turn(turn, effect),
            (Entry::Show(show), _) => self.end_show(show, effect),
            (Entry::Incident(_), Some(after)) => *self = *after,
            (Entry::Incident(_), None) => {}
        }
    }
}
