//! What a table decides when play is not perfect (A1 to A4).

use super::setup::shown_under;
use super::{Doubt, Fault, Notes, Part, Phase, Position, Seat, Shown, State, StockSetup};
use crate::cards::{Card, Written};

/// An entry in a game's list of turns that is not a turn: a `now`, a player leaving or a penalty.
#[derive(Clone, Debug, PartialEq)]
pub struct Incident {
    /// How many turns come before it.
    pub after: usize,
    pub what: Happening,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Happening {
    Now(Box<Now>),
    Leaves { player: Seat, how: Leaving },
    Penalty { player: Seat, points: u32 },
}

impl Happening {
    pub fn player(&self) -> Option<Seat> {
        match self {
            Happening::Now(_) => None,
            Happening::Leaves { player, .. } | Happening::Penalty { player, .. } => Some(*player),
        }
    }
}

/// How a player leaves a game (A3). The effect is the same.
///
/// ```
/// use vazhushal::{Leaving, Outcome, RuleSet, State};
///
/// let mut state = State::deal(RuleSet::Erase.for_players(2), 2, 7)?;
/// state.leave(state.to_move().unwrap(), Leaving::Resigns)?;
/// assert_eq!(state.result().outcome, Outcome::Resigned);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Leaving {
    /// By their own choice.
    Resigns,
    /// By the decision of the table or its arbiter.
    Forfeits,
}

/// The table as it lies now (A2). What is left out carries over.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Now {
    pub next: Option<Seat>,
    /// `None` is a hand of unknown size.
    pub hands: Vec<(Seat, Option<Shown>)>,
    pub melds: Vec<(Seat, Vec<Written>)>,
    pub line: Option<Vec<Card>>,
    pub under: Option<Card>,
    /// With no count, the stock is all the cards not placed elsewhere, if every hand's size is known.
    pub stock: Option<StockSetup>,
    pub upcard_in_line: Option<bool>,
    pub may_restart: Option<bool>,
}

impl Now {
    /// Whether it says more than whose turn it is. If so, all cards that it does not show become hidden.
    pub fn moves_cards(&self) -> bool {
        *self != Now { next: self.next, ..Now::default() }
    }
}

/// What the table decided.
#[derive(Clone, Debug, PartialEq)]
pub enum Ruling {
    /// These faults were let stand.
    Foul(Vec<(Part, Fault)>),
    Gap,
    Leaves(Leaving),
    Penalty(u32),
}

impl Ruling {
    pub fn faults(&self) -> &[(Part, Fault)] {
        if let Ruling::Foul(faults) = self { faults } else { &[] }
    }
}

impl State {
    /// The state after an incident, unless it has faults.
    pub(super) fn after_incident(&self, happening: &Happening, notes: &mut Notes) -> Option<State> {
        let mut state = self.clone();
        match *happening {
            Happening::Now(ref now) => {
                now.next.inspect(|next| self.check_still_playing(*next, Part::Next, notes));
                self.check_not_decided(notes)?;
                state = if now.moves_cards() { self.as_it_lies(now, notes)? } else { state };
                state.pass_turn_to(now.next.unwrap_or(self.next));
                state.may_restart = now.may_restart.unwrap_or(state.may_restart);
                notes.doubt(Part::Whole, Doubt::Gap);
                notes.ruling = Some(Ruling::Gap);
            }
            Happening::Leaves { player, how } => {
                self.check_still_playing(player, Part::Player, notes);
                self.check_not_decided(notes)?;
                state.gone = self.gone.with(player);
                state.pass_turn_to(if self.next == player { self.seat_after(player) } else { self.next });
                state.settle_phase(None);
                notes.ruling = Some(Ruling::Leaves(how));
            }
            Happening::Penalty { player, points } => {
                let Some(penalised) = state.players.get_mut(player.index()) else {
                    notes.dead_end(Part::Player, Fault::NoSuchSeat(player));
                    return None;
                };
                penalised.penalty = penalised.penalty.saturating_add(points);
                notes.ruling = Some(Ruling::Penalty(points));
            }
        }
        Some(state)
    }

    /// A3.
    pub(super) fn check_still_playing(&self, seat: Seat, part: Part, notes: &mut Notes) {
        if seat.index() >= self.players.len() {
            notes.dead_end(part, Fault::NoSuchSeat(seat));
        } else if self.gone.contains(seat) {
            notes.dead_end(part, Fault::HasLeft(seat));
        }
    }

    /// Faults if the game is over. A stock-out is not, as its showdown is to come. `None` if `notes` has any fault.
    fn check_not_decided(&self, notes: &mut Notes) -> Option<()> {
        if let Some(fault) = self.phase.obstacle().filter(|_| self.phase != Phase::StockOut) {
            notes.faults.clear();
            notes.dead_end(Part::Whole, fault);
        }
        notes.faults.is_empty().then_some(())
    }

    /// The right to restart (T7) is the first player's alone.
    fn pass_turn_to(&mut self, next: Seat) {
        if next != self.next {
            (self.next, self.may_restart, self.just_dealt) = (next, false, false);
        }
    }

    fn as_it_lies(&self, now: &Now, notes: &mut Notes) -> Option<State> {
        let state = State::laid_out(&self.rules, self.players.len(), &self.position_of(now), Some(self), notes);
        notes.stuck |= state.is_none();
        state
    }

    /// The whole position that a `now` which moves cards describes, after this state.
    pub(crate) fn position_of(&self, now: &Now) -> Position {
        let before = self.position();
        let hand = |seat: Seat| match now.hands.iter().find(|(own, _)| *own == seat) {
            Some((_, given)) => given.clone(),
            None => self.hand(seat).face_down().shown(),
        };
        let kept = before.melds.into_iter().filter(|(seat, _)| now.melds.iter().all(|(own, _)| own != seat));
        let line = now.line.clone().unwrap_or(before.line);
        let mut position = Position {
            next: now.next.unwrap_or(self.next),
            hands: self.seats().filter_map(|seat| Some((seat, hand(seat)?))).collect(),
            melds: kept.chain(now.melds.iter().cloned()).collect(),
            upcard_in_line: now.upcard_in_line.unwrap_or(self.upcard_in_line && line.first() == self.line.first()),
            line,
            under: shown_under(&self.rules, now.under.or(self.under)),
            stock: now.stock.clone().unwrap_or_default(),
            may_restart: now.may_restart.unwrap_or(false),
            stands: false,
            ..before
        };
        if position.stock.count.is_none() && position.hands.len() == self.players.len() {
            let left = u64::from(self.rules.pack().size()).saturating_sub(position.cards_outside_stock());
            position.stock.count = Some((left as u32).max(position.stock.top.len() as u32));
        }
        position
    }
}
