//! Following the hidden cards through play in which every burial is known, and back again to the deal.

use super::BySeat;
use super::filling::Filling;
use super::search::DealSearch;
use super::trace::{Move, Moved, Opening};
use crate::cards::CardSet;
use crate::engine::{Hand, Seat, State};

/// The hands and the unseen cards, as play has left them.
pub(super) struct Ledger {
    pub known: BySeat<CardSet>,
    /// How many cards each hand hides. For a hand of unknown size, the minimum.
    pub hidden: BySeat<u32>,
    pub may_grow: BySeat<bool>,
    pub unseen: CardSet,
    /// Hidden cards of the stock that nobody has drawn.
    pub undrawn: u32,
    /// The moves that draw a hidden card or play one.
    of_hidden: Vec<Moved>,
}

/// Why the moves are impossible.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Lack {
    /// The pack has no more of a card, or the hand no place for it.
    Card,
    /// The pack has too few cards.
    Pack,
}

impl Ledger {
    /// Needs no search: playing a known copy before a hidden one is never worse.
    pub fn new(opening: &Opening, moves: &[Moved]) -> Result<Ledger, Lack> {
        let mut ledger = Ledger {
            known: opening.known(),
            hidden: opening.by_seat(|hand| hand.hidden.unwrap_or(0)),
            may_grow: opening.by_seat(|hand| hand.hidden.is_none()),
            unseen: opening.unseen,
            undrawn: opening.hidden_in_stock(),
            of_hidden: Vec::with_capacity(moves.len()),
        };
        moves.iter().try_for_each(|moved| ledger.enter(*moved))?;
        let needed = ledger.hidden.iter().sum::<u32>() + ledger.undrawn;
        if needed <= ledger.unseen.len() { Ok(ledger) } else { Err(Lack::Pack) }
    }

    /// What the engine knows at a stock-out.
    pub fn of_state(state: &State) -> Ledger {
        let hand = |seat| {
            state.seats().nth(seat).map_or(Hand { known: CardSet::EMPTY, hidden: Some(0) }, |seat| state.hand(seat))
        };
        let hands: BySeat<Hand> = std::array::from_fn(hand);
        Ledger {
            known: hands.map(|hand| hand.known),
            hidden: hands.map(|hand| hand.hidden.unwrap_or(hand.known.is_empty().into())),
            may_grow: hands.map(|hand| hand.hidden.is_none()),
            unseen: state.unseen(),
            undrawn: 0,
            of_hidden: Vec::new(),
        }
    }

    fn enter(&mut self, (seat, what): Moved) -> Result<(), Lack> {
        let (known, hidden) = (&mut self.known[seat.index()], &mut self.hidden[seat.index()]);
        let may_grow = &mut self.may_grow[seat.index()];
        match what {
            Move::Gains(card) => known.insert(card),
            Move::Plays(card) if known.remove(card) => {}
            Move::KeepsSome => *hidden = (*hidden).max(known.is_empty().into()),
            Move::Counts(size) => {
                *hidden = size.checked_sub(known.len()).filter(|left| left >= hidden).ok_or(Lack::Card)?;
                *may_grow = false;
            }
            Move::Plays(card) | Move::DrawsNamed(card) if !self.unseen.remove(card) => return Err(Lack::Card),
            Move::Plays(_) if *hidden == 0 && !*may_grow => return Err(Lack::Card),
            Move::Plays(_) => {
                *hidden = hidden.saturating_sub(1);
                self.of_hidden.push((seat, what));
            }
            Move::Draws | Move::DrawsNamed(_) => {
                match what {
                    Move::DrawsNamed(card) => known.insert(card),
                    _ => *hidden += 1,
                }
                self.undrawn = self.undrawn.saturating_sub(1);
                self.of_hidden.push((seat, what));
            }
            Move::Buries(_) | Move::Redraws(..) => debug_assert!(false, "burials are named first"),
        }
        Ok(())
    }

    /// Plays backwards from hands that end with the hidden cards `kept`. Those of `drawn` go back to the stock first.
    /// A stock that `is_endless` gets all the cards left over.
    pub fn rewind(
        &self,
        mut kept: BySeat<CardSet>,
        mut drawn: BySeat<CardSet>,
        is_endless: bool,
        search: &mut DealSearch,
    ) -> Filling {
        let mut spare = self.unseen.minus(kept.iter().copied().sum());
        let mut stock = Vec::with_capacity(self.of_hidden.len() + self.undrawn as usize);
        let mut pick = |first: CardSet, from: &mut CardSet| {
            search.any_of(if first.is_empty() { *from } else { first }).inspect(|card| _ = from.remove(*card))
        };
        let undrawn = if is_endless { spare.len() } else { self.undrawn };
        stock.extend((0..undrawn).filter_map(|_| pick(CardSet::EMPTY, &mut spare)));
        for &(Seat(seat), what) in self.of_hidden.iter().rev() {
            let (hand, drawn) = (&mut kept[usize::from(seat)], &mut drawn[usize::from(seat)]);
            match what {
                Move::Plays(card) => hand.insert(card),
                Move::DrawsNamed(card) => stock.push(card),
                _ => stock.extend(pick(drawn.common(*hand), hand).inspect(|card| _ = drawn.remove(*card))),
            }
        }
        stock.reverse();
        Filling { hands: kept, stock, ..Filling::default() }
    }
}
