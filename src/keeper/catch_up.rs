//! Going on from the table as it lies, after turns that the scorekeeper missed (A2).

use super::file::StageEdit;
use super::{CatchUp, Done, Due, OwnedEntry, Rejection, Work};
use crate::cards::{Card, Written};
use crate::engine::{Happening, Now, Seat, Shown, Stage, State, StockSetup, Turn};
use crate::rules::DrawStyle;

/// The hand size of a player who now has these melds, if each of their turns picked up one card and discarded one.
pub(super) fn likely_hand(state: &State, seat: Seat, melds: &[Written]) -> Option<u32> {
    let (before, after) =
        (state.player(seat).melded().iter().count(), melds.iter().map(|meld| meld.len()).sum::<usize>());
    Some((state.hand(seat).size()? + before as u32).saturating_sub(after as u32))
}

/// Draws and discards of these cards in turn, with the state that they leave, if they are legal.
fn plain_turns(state: &State, discards: &[Card]) -> Option<(Vec<Turn>, State)> {
    let (mut state, mut turns) = (state.clone(), Vec::new());
    for card in discards {
        let buries_unseen = state.rules().draw == DrawStyle::Exchange;
        let turn = Turn { player: Some(state.next()), buries_unseen, ..Turn::drawing().discard(*card) };
        state.try_turn(&turn).faults.is_empty().then(|| turns.push(turn))?;
    }
    Some((turns, state))
}

/// The plain turns that lead from `state` to all that `now` says, if there are any.
fn explanation(state: &State, now: &Now) -> Option<Vec<Turn>> {
    let line = now.line.as_ref()?;
    let is_as_said = |after: &State| {
        let has_hand = |(seat, hand): &(Seat, Option<Shown>)| {
            hand.as_ref().is_some_and(|hand| hand.cards.is_empty() && Some(hand.hidden) == after.hand(*seat).size())
        };
        let has_melds = |(seat, melds): &(Seat, Vec<Written>)| {
            let cards = melds.iter().map(|meld| meld.iter().map(|slot| slot.card).collect());
            after.melds(*seat).iter().map(|meld| meld.cards).eq(cards)
        };
        let stock = StockSetup { count: after.stock_count(), ..StockSetup::default() };
        after.line() == line
            && now.next.is_none_or(|next| next == after.next())
            && now.hands.iter().all(has_hand)
            && now.melds.iter().all(has_melds)
            && now.stock.as_ref().is_none_or(|said| *said == stock)
            && (now.under, now.upcard_in_line, now.may_restart) == (None, None, None)
    };
    // If a full line has none of its old cards, any number of turns may have passed.
    let most = line.len() - usize::from(state.rules().line_limit > 0 && line.len() >= state.rules().line_limit.into());
    let mut tries = (0..=most.min(state.rules().pack().size() as usize))
        .filter_map(|new| plain_turns(state, &line[line.len() - new..]));
    tries.find(|(_, after)| is_as_said(after)).map(|(turns, _)| turns)
}

impl<'w> Work<'w> {
    fn state(&self) -> Result<&'w State, Rejection> {
        self.due()?;
        self.case.judgement.state.as_ref().ok_or(Rejection::GameOver)
    }

    pub(super) fn now_of(&self, table: &CatchUp) -> Result<Now, Rejection> {
        let stock = table.stock.map(|count| StockSetup { count: Some(count), ..StockSetup::default() });
        let mut now =
            Now { next: Some(self.seat(table.next)?), line: Some(table.line.clone()), stock, ..Now::default() };
        let state = self.state()?;
        for seat in state.seats() {
            let Some(changed) = table.players.iter().rfind(|changed| changed.player == seat.index()) else { continue };
            let likely =
                changed.melds.as_ref().map_or(state.hand(seat).size(), |melds| likely_hand(state, seat, melds));
            now.hands.push((seat, changed.hand.or(likely).map(|hidden| Shown { cards: Vec::new(), hidden })));
            now.melds.extend(changed.melds.clone().map(|melds| (seat, melds)));
        }
        table.players.iter().try_for_each(|changed| self.seat(changed.player).map(drop))?;
        Ok(now)
    }

    /// Puts in the plain turns that explain the table, or else writes down how it lies.
    pub(super) fn catch_up(&mut self, now: Now) -> Result<(), Rejection> {
        let is_playing = matches!(self.due()?, Due::Turn { .. });
        if let Some(turns) = explanation(self.state()?, &now).filter(|_| is_playing) {
            let (count, first, unexplained) = (turns.len(), self.record().turns.len(), self.file.clone());
            if count == 0 {
                return Err(Rejection::NothingChanged);
            }
            let notes = std::iter::once(self.note).chain(std::iter::repeat(""));
            let insert = |(turn, note)| StageEdit::Insert(None, OwnedEntry::Turn(turn), note);
            self.edit(&turns.into_iter().zip(notes).map(insert).collect::<Vec<_>>())?;
            // Each turn is legal by itself, but there may be no deal that fits them all.
            if self.judge()?.faults.first().is_none_or(|fault| fault.stage == Stage::Claim) {
                self.done.push(Done::CaughtUp { turns: count });
                (first..first + count).for_each(|index| self.wrote(Stage::Turn(index)));
                return Ok(());
            }
            self.file = unexplained;
        }
        self.enter(OwnedEntry::Incident(Happening::Now(Box::new(now))))
    }

    /// Ends a game whose last turns were missed: a player has no cards, or else the stock has none.
    pub(super) fn end_unseen(&mut self, went_out: Option<Seat>) -> Result<(), Rejection> {
        let Due::Turn { .. } = self.due()? else { return Err(Rejection::GameOver) };
        let now = match went_out {
            Some(seat) => Now { hands: vec![(seat, Some(Shown::default()))], ..Now::default() },
            None => Now { stock: Some(StockSetup { count: Some(0), ..StockSetup::default() }), ..Now::default() },
        };
        self.enter(OwnedEntry::Incident(Happening::Now(Box::new(now))))
    }
}
