//! One turn, from whose it is to the discard (T1 to T3, T8, E1).

use super::entry::Effect;
use super::hand::Holding;
use super::{Draw, Fault, Notes, Part, Seat, Seats, State, Turn};
use crate::cards::{Card, CardSet};
use crate::rules::{DrawStyle, GoingOut, TakeStyle};

/// What to do with an illegal turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tolerance {
    /// Leave the state untouched.
    Strict,
    /// Carry it out if its cards can be moved as written.
    KeepGoing,
}

impl Tolerance {
    pub(super) fn goes_on(self, notes: &Notes) -> bool {
        notes.faults.is_empty() || (self == Tolerance::KeepGoing && !notes.stuck)
    }
}

impl State {
    /// Notes the faults of a turn and works out its effect. Says whether play goes on.
    pub(super) fn judge_turn(&self, turn: &Turn, tolerance: Tolerance, effect: &mut Effect, notes: &mut Notes) -> bool {
        let (seat, holding) = (effect.seat, &mut effect.holding);
        let tolerance = if turn.stands { Tolerance::KeepGoing } else { tolerance };
        self.check_order(seat, tolerance, notes);
        if !tolerance.goes_on(notes) {
            return false;
        }
        let faults_of_order = notes.faults.len();

        self.bury(turn, holding, notes);
        effect.taken = self.draw_or_take(turn, holding, notes);
        effect.layout = self.lay_out(seat, &turn.lay, holding, notes);
        self.check_picked_up(turn, holding, notes);
        self.discard(turn.discard, holding, notes);
        // Skip T5 to T7 if the take itself is illegal: with a draw, or under rules that have no takes.
        if effect.taken > 0 && turn.draw.is_none() && self.rules.take == TakeStyle::Line {
            // This comes last because T6(b) must know which hidden card the discard revealed.
            self.check_take(effect, turn.stands, notes);
        }

        if faults_of_order > 0 && notes.stuck {
            // If the turn is out of order, missing cards are only a consequence, so drop those faults.
            notes.faults.truncate(faults_of_order);
        }
        notes.faults.sort_by_key(|(part, fault)| TurnPhase::of(*part, fault));
        if turn.stands {
            notes.let_stand();
        }
        tolerance.goes_on(notes)
    }

    /// T1, D6 and A3.
    fn check_order(&self, seat: Seat, tolerance: Tolerance, notes: &mut Notes) {
        match self.phase.obstacle() {
            None => {}
            Some(void @ Fault::RedealRequired { .. }) => notes.fault(Part::Whole, void),
            Some(over) => return notes.dead_end(Part::Whole, over),
        }
        if seat != self.next && tolerance.goes_on(notes) {
            self.check_still_playing(seat, Part::Player, notes);
            if !notes.stuck {
                notes.fault(Part::Player, Fault::OutOfTurn { due: self.next });
            }
        }
    }

    /// T3. A turn that both draws and takes gets no burial fault on top of `DrawAndTake`.
    fn bury(&self, turn: &Turn, holding: &mut Holding, notes: &mut Notes) {
        if let Some(card) = turn.bury {
            holding.spend(card, Part::Bury, notes);
            holding.buried = Some(card);
        } else if turn.buries_unseen {
            holding.spend_unseen(notes);
        }
        let (draws, takes, buries) = (turn.draw.is_some(), turn.take.is_some(), turn.buries());
        let exchange = self.rules.draw == DrawStyle::Exchange;
        if draws && takes {
            return;
        }
        if buries && (takes || !exchange) {
            notes.fault(Part::Bury, Fault::BuryNotAllowed { with_take: exchange });
        } else if draws && exchange && !buries {
            notes.fault(Part::Draw, Fault::BuryRequired);
        }
    }

    /// T2. Puts the cards drawn or taken into `holding`, and gives the number taken.
    fn draw_or_take(&self, turn: &Turn, holding: &mut Holding, notes: &mut Notes) -> usize {
        let whole_line = || self.line.iter().copied().collect::<CardSet>();
        match (turn.draw, &turn.take) {
            (Some(_), Some(_)) => notes.fault(Part::Take, Fault::DrawAndTake),
            // The record may only have left out the draw or the take.
            (None, None) => holding.excused = whole_line().plus(self.stock.top().into_iter().collect()),
            (Some(_), None) | (None, Some(_)) => {}
        }
        if let Some(draw) = turn.draw {
            self.draw(draw, holding, notes);
        }
        let Some(take) = &turn.take else { return 0 };
        if self.rules.take == TakeStyle::None {
            notes.fault(Part::Take, Fault::TakeNotAllowed);
        }
        match self.depth(take) {
            Ok(depth) => {
                holding.hand.known = holding.hand.known.plus(self.top_of_line(depth).iter().copied().collect());
                depth
            }
            Err(fault) => {
                if let Fault::TakeMismatch { named, .. } = &fault {
                    holding.excused = named.iter().copied().collect();
                }
                holding.excused = holding.excused.plus(whole_line());
                notes.dead_end(Part::Take, fault);
                0
            }
        }
    }

    /// The card that a turn draws, if the turn or the stock names it.
    pub(crate) fn drawn_by(&self, turn: &Turn) -> Option<Card> {
        match turn.draw? {
            Draw::Named(card) => Some(card),
            Draw::Unnamed => self.stock.top(),
        }
    }

    /// The cards known to be in the hand of the player to move, once they have buried, drawn and taken as in `turn`.
    pub(crate) fn held_during(&self, turn: &Turn) -> CardSet {
        let picked_up = self.taken_by(turn).iter().copied().chain(self.drawn_by(turn)).collect();
        self.hand(self.next).known.minus(turn.bury.into_iter().collect()).plus(picked_up)
    }

    fn draw(&self, draw: Draw, holding: &mut Holding, notes: &mut Notes) {
        match (draw, self.stock.top()) {
            (Draw::Named(named), Some(top)) if named != top => {
                holding.excused = CardSet::EMPTY.with(named).with(top);
                notes.dead_end(Part::Draw, Fault::DrawMismatch { named, top });
            }
            (_, Some(top)) => holding.hand.known.insert(top),
            (Draw::Named(named), None) => {
                holding.name_hidden(named, Part::Draw, notes);
                holding.hand.known.insert(named);
            }
            (Draw::Unnamed, None) => holding.hand.hidden = holding.hand.hidden.map(|hidden| hidden + 1),
        }
    }

    /// T2 and E1: only a player who melds every card they hold needs no draw or take.
    fn check_picked_up(&self, turn: &Turn, holding: &Holding, notes: &mut Notes) {
        if turn.draw.is_some() || turn.take.is_some() {
            return;
        }
        let melded_out = holding.is_meant_to_be_empty() && !holding.used_excuse && !turn.buries();
        if !(melded_out && self.rules.going_out == GoingOut::Any) {
            notes.fault(Part::Whole, Fault::DrawRequired);
        }
    }

    /// T8 and E1.
    fn discard(&self, card: Option<Card>, holding: &mut Holding, notes: &mut Notes) {
        match card {
            Some(card) => holding.spend(card, Part::Discard, notes),
            None if self.rules.going_out == GoingOut::Any && holding.is_meant_to_be_empty() => {}
            None => notes.fault(Part::Whole, Fault::DiscardRequired { hand_emptied: holding.hand.is_empty() }),
        }
    }

    /// Moves the cards of a turn, and passes the turn on.
    pub(super) fn end_turn(&mut self, turn: &Turn, effect: &mut Effect) {
        let (seat, went_out) = (effect.seat, effect.holding.hand.is_empty());
        if turn.buries() {
            self.stock.put_beneath(turn.bury, Seats::only(seat));
            self.memory.buries(seat);
        }
        if turn.draw.is_some() {
            let drawn = self.stock.draw();
            self.memory.gains(seat, drawn.card, drawn.seen_by);
        }
        self.memory.gains(seat, self.line.drain(self.line.len() - effect.taken..), Seats::EVERYONE);
        self.upcard_in_line &= !self.line.is_empty();
        self.line.extend(turn.discard);
        while self.rules.line_limit > 0 && self.line.len() > self.rules.line_limit.into() {
            self.stock.put_beneath(Some(self.line.remove(0)), Seats::EVERYONE);
            self.upcard_in_line = false;
        }
        self.put_down(effect);
        (self.may_restart, self.just_dealt) = (false, false);
        self.next = self.seat_after(seat);
        self.settle_phase(went_out.then_some(seat));
    }
}

/// Faults are reported in this order, whatever the order in which they were found.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum TurnPhase {
    PickingUp,
    Melding,
    OwingForTheTake,
    Discarding,
}

impl TurnPhase {
    fn of(part: Part, fault: &Fault) -> TurnPhase {
        use Fault::{DeepestNotInNewMeld, DeepestNotMelded, DiscardRequired, TakeBeforeOpening};
        if part == Part::Discard || matches!(fault, DiscardRequired { .. }) {
            TurnPhase::Discarding
        } else if matches!(fault, DeepestNotMelded { .. } | DeepestNotInNewMeld { .. } | TakeBeforeOpening { .. }) {
            TurnPhase::OwingForTheTake
        } else if matches!(part, Part::Lay | Part::Swap(_) | Part::Meld(_) | Part::Addition(_) | Part::Target(_)) {
            TurnPhase::Melding
        } else {
            TurnPhase::PickingUp
        }
    }
}
