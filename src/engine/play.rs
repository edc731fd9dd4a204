//! One turn, from whose it is to the discard (T1 to T3, T8, E1).

use super::hand::Holding;
use super::lay::Layout;
use super::{Draw, Fault, Notes, Part, Phase, Seat, State, Take, Turn};
use crate::cards::CardSet;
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
    pub(super) fn lets_stand(self, notes: &Notes) -> bool {
        notes.faults.is_empty() || (self == Tolerance::KeepGoing && !notes.stuck)
    }
}

impl State {
    /// Judges a turn, and carries it out if it stands. `notes` must be fresh.
    #[inline(always)]
    pub fn play(&mut self, turn: &Turn, tolerance: Tolerance, notes: &mut Notes) {
        let seat = turn.player.unwrap_or(self.next);
        if self.to_move() == Some(seat) {
            self.play_as(seat, turn, tolerance, notes);
        } else {
            self.play_out_of_order(seat, turn, tolerance, notes);
        }
    }

    /// T1 and D6.
    #[cold]
    fn play_out_of_order(&mut self, seat: Seat, turn: &Turn, tolerance: Tolerance, notes: &mut Notes) {
        match self.phase {
            Phase::Playing => {}
            Phase::WentOut(seat) => return notes.dead_end(Part::Whole, Fault::GameOver { went_out: Some(seat) }),
            Phase::StockOut => return notes.dead_end(Part::Whole, Fault::GameOver { went_out: None }),
            Phase::Void { holder, doubles } => notes.fault(Part::Whole, Fault::RedealRequired { holder, doubles }),
        }
        if seat != self.next && tolerance.lets_stand(notes) {
            notes.fault(Part::Player, Fault::OutOfTurn { due: self.next });
        }
        if tolerance.lets_stand(notes) {
            let of_order = notes.faults.len();
            self.judge_with_lay(seat, turn, tolerance, notes);
            if notes.stuck {
                // Cards that do not fit a turn out of order say nothing new.
                notes.faults.truncate(of_order);
            }
        }
    }

    #[inline(always)]
    fn play_as(&mut self, seat: Seat, turn: &Turn, tolerance: Tolerance, notes: &mut Notes) {
        // Most turns leave the melds alone, and get a copy of the same code with that part compiled out.
        if turn.lay.is_nothing() & turn.take.is_none() {
            self.judge::<false>(seat, turn, tolerance, notes);
        } else {
            self.judge_with_lay(seat, turn, tolerance, notes);
        }
    }

    #[inline(never)]
    fn judge_with_lay(&mut self, seat: Seat, turn: &Turn, tolerance: Tolerance, notes: &mut Notes) {
        self.judge::<true>(seat, turn, tolerance, notes);
    }

    #[inline(always)]
    fn judge<const LAYS: bool>(&mut self, seat: Seat, turn: &Turn, tolerance: Tolerance, notes: &mut Notes) {
        let mut holding = Holding::new(self.player(seat).hand, self.seen, self.rules.pack);
        let take = turn.take.as_ref().filter(|_| LAYS);
        if let Some(card) = turn.bury {
            holding.spend(card, Part::Bury, notes);
        }
        let depth = self.pick_up(turn, take, &mut holding, notes);
        let before_lay = notes.faults.len();
        let mut layout = LAYS.then(|| Layout::new(std::mem::take(&mut self.spare_melds)));
        if let Some(layout) = &mut layout {
            self.lay_out(seat, &turn.lay, layout, &mut holding, notes);
        }
        if turn.draw.is_none() && take.is_none() {
            let melded_out = holding.is_meant_to_be_empty() && !holding.used_excuse;
            if !melded_out || self.rules.going_out == GoingOut::Discard || turn.bury.is_some() {
                notes.faults.insert(before_lay, (Part::Whole, Fault::DrawRequired));
            }
        }
        let before_discard = notes.faults.len();
        match turn.discard {
            Some(card) => holding.spend(card, Part::Discard, notes),
            None if self.rules.going_out == GoingOut::Any && holding.is_meant_to_be_empty() => {}
            None => notes.fault(Part::Whole, Fault::DiscardRequired { hand_emptied: holding.hand.is_empty() }),
        }
        // Nothing is owed for a take that should not have been made at all.
        let owes = depth > 0 && turn.draw.is_none() && self.rules.take == TakeStyle::Line;
        if let Some(layout) = layout.as_ref().filter(|_| owes) {
            // T6(b) must know what the discard revealed, but its faults come first.
            let of_discard = notes.faults.len() - before_discard;
            self.check_take(seat, depth, layout, &holding, notes);
            notes.faults[before_discard..].rotate_left(of_discard);
        }
        if tolerance.lets_stand(notes) {
            self.carry_out(seat, turn, depth, &holding, layout);
        } else if let Some(layout) = layout {
            self.spare_melds = layout.melds;
        }
    }

    /// The faults of a turn, without playing it.
    pub fn faults_of(&self, turn: &Turn) -> Notes {
        let mut notes = Notes::default();
        self.clone().play(turn, Tolerance::Strict, &mut notes);
        notes
    }

    /// T2 and T3. Puts the cards drawn or taken into `holding`, and gives the number taken.
    #[inline(always)]
    fn pick_up(&self, turn: &Turn, take: Option<&Take>, holding: &mut Holding, notes: &mut Notes) -> usize {
        let exchange = self.rules.draw == DrawStyle::Exchange;
        match (turn.draw.is_some(), take.is_some(), turn.bury.is_some()) {
            (true, true, _) => notes.fault(Part::Take, Fault::DrawAndTake),
            (_, _, true) if !exchange => notes.fault(Part::Bury, Fault::BuryNotAllowed { with_take: false }),
            (_, true, true) => notes.fault(Part::Bury, Fault::BuryNotAllowed { with_take: true }),
            (true, _, false) if exchange => notes.fault(Part::Draw, Fault::BuryRequired),
            _ => {}
        }
        let any_of_line = || self.line.iter().copied().collect::<CardSet>();
        if let Some(draw) = turn.draw {
            self.draw(draw, holding, notes);
        }
        let Some(take) = take else {
            if turn.draw.is_none() {
                // The record may only have left out the draw or the take.
                holding.excused = self.stock.top().map_or(any_of_line(), |top| any_of_line().with(top));
            }
            return 0;
        };
        if self.rules.take == TakeStyle::None {
            notes.fault(Part::Take, Fault::TakeNotAllowed);
        }
        match self.depth(take) {
            Ok(depth) => {
                self.top_of_line(depth).iter().for_each(|&card| holding.hand.known.insert(card));
                depth
            }
            Err(fault) => {
                if let Fault::TakeMismatch { named, .. } = &fault {
                    holding.excused = named.iter().copied().collect();
                }
                holding.excused = holding.excused.plus(any_of_line());
                notes.dead_end(Part::Take, fault);
                0
            }
        }
    }

    #[inline(always)]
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

    #[inline(always)]
    fn carry_out(&mut self, seat: Seat, turn: &Turn, depth: usize, holding: &Holding, layout: Option<Layout>) {
        self.players[seat.index()].hand = holding.hand;
        self.seen = holding.seen;
        if let Some(layout) = layout {
            self.put_down(seat, layout);
        }
        if let Some(card) = turn.bury {
            self.stock.put_beneath(card);
        }
        if turn.draw.is_some() {
            self.stock.draw();
        }
        self.line.truncate(self.line.len() - depth);
        self.upcard_in_line &= !self.line.is_empty();
        if let Some(card) = turn.discard {
            self.line.push(card);
        }
        while self.rules.line_limit > 0 && self.line.len() > self.rules.line_limit.into() {
            self.stock.put_beneath(self.line.remove(0));
            self.upcard_in_line = false;
        }
        self.may_restart = false;
        self.next = seat.left(self.players.len());
        self.settle_phase(holding.hand.is_empty().then_some(seat));
    }
}
