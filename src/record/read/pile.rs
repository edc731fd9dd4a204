//! What cards are read into, and which cards each takes.

use crate::cards::spelling::{Speller, Token};
use crate::cards::{Card, CardList, Pack, Slot, Written};
use crate::engine::Shown;
use crate::record::limits;
use smallvec::SmallVec;

pub trait Pile: Default {
    /// Says whether the token may stand here.
    fn put(&mut self, token: Token) -> bool;
    fn size(&self) -> usize;

    /// The pile of the cards in output form at the start of `bytes`, unless it is unusually long, and what follows it.
    fn plain<'t>(speller: &mut Speller, bytes: &'t [u8]) -> Option<(Self, &'t [u8])>;

    /// That many hidden cards, where a number means that.
    fn hidden(_count: u32) -> Option<Self> {
        None
    }
}

fn face_up(token: Token) -> Option<Card> {
    token.card.filter(|_| token.pin.is_none())
}

pub fn slot(token: Token) -> Option<Slot> {
    token.card.map(|card| Slot { card, pin: token.pin })
}

fn unpinned(token: Token) -> Option<Option<Card>> {
    token.pin.is_none().then_some(token.card)
}

/// Gathers plain cards in `room`, which is several times quicker than pushing each onto a list.
#[inline(always)]
fn gather<'t, T: Copy, const N: usize>(
    speller: &mut Speller,
    bytes: &'t [u8],
    mut room: [T; N],
    item: impl Fn(Token) -> Option<T>,
) -> Option<(SmallVec<[T; N]>, &'t [u8])> {
    let mut len = 0;
    let rest = speller.plain_cards(
        bytes,
        #[inline(always)]
        |token| {
            let (Some(place), Some(item)) = (room.get_mut(len), item(token)) else { return false };
            (*place, len) = (item, len + 1);
            true
        },
    )?;
    Some((SmallVec::from_buf_and_len(room, len), rest))
}

impl Pile for CardList {
    fn put(&mut self, token: Token) -> bool {
        face_up(token).map(|card| self.push(card)).is_some()
    }

    fn size(&self) -> usize {
        self.len()
    }

    #[inline(always)]
    fn plain<'t>(speller: &mut Speller, bytes: &'t [u8]) -> Option<(Self, &'t [u8])> {
        gather(speller, bytes, [Card::JOKER; 16], face_up)
    }
}

impl Pile for Written {
    fn put(&mut self, token: Token) -> bool {
        slot(token).map(|slot| self.push(slot)).is_some()
    }

    fn size(&self) -> usize {
        self.len()
    }

    #[inline(always)]
    fn plain<'t>(speller: &mut Speller, bytes: &'t [u8]) -> Option<(Self, &'t [u8])> {
        gather(speller, bytes, [Card::JOKER.into(); 8], slot)
    }
}

impl Pile for Shown {
    fn put(&mut self, token: Token) -> bool {
        self.hidden += u32::from(token.card.is_none());
        token.card.is_none() || self.cards.put(token)
    }

    fn size(&self) -> usize {
        Shown::size(self) as usize
    }

    #[inline(always)]
    fn plain<'t>(speller: &mut Speller, bytes: &'t [u8]) -> Option<(Self, &'t [u8])> {
        CardList::plain(speller, bytes).map(|(cards, rest)| (Shown { cards, hidden: 0 }, rest))
    }

    fn hidden(count: u32) -> Option<Shown> {
        Some(Shown { cards: CardList::new(), hidden: count })
    }
}

impl Pile for Vec<Option<Card>> {
    fn put(&mut self, token: Token) -> bool {
        unpinned(token).map(|card| self.push(card)).is_some()
    }

    fn size(&self) -> usize {
        self.len()
    }

    fn plain<'t>(speller: &mut Speller, bytes: &'t [u8]) -> Option<(Self, &'t [u8])> {
        gather(speller, bytes, [None; Pack::ROOM], unpinned).map(|(cards, rest)| (cards.to_vec(), rest))
    }

    fn hidden(count: u32) -> Option<Self> {
        Some(vec![None; limits::CARDS.min(count as usize)])
    }
}
