//! Values that are cards.

use super::field::{Cx, Field, item};
use super::values::{count, whole_number};
use crate::cards::spelling::Token;
use crate::cards::{Card, CardList, Slot, Written};
use crate::engine::Shown;
use crate::record::problem::{Mark, quoted};
use crate::record::{Problem, limits};
use crate::rules::Code;
use arrayvec::ArrayVec;
use serde::de::SeqAccess;
use std::marker::PhantomData;

/// Something that cards are read into, and which cards it takes.
pub trait Pile: Default {
    /// Says whether the token may stand here.
    fn put(&mut self, token: Token) -> bool;
    fn put_all(&mut self, cards: &[Card]);
    fn size(&self) -> usize;

    /// That many hidden cards, where a number means that.
    fn hidden(_count: u32) -> Option<Self> {
        None
    }
}

impl Pile for CardList {
    fn put(&mut self, token: Token) -> bool {
        let Token { card: Some(card), pin: None } = token else { return false };
        self.push(card);
        true
    }

    #[inline(always)]
    fn put_all(&mut self, cards: &[Card]) {
        self.extend_from_slice(cards);
    }

    fn size(&self) -> usize {
        self.len()
    }
}

impl Pile for Written {
    fn put(&mut self, token: Token) -> bool {
        let Some(card) = token.card else { return false };
        self.push(Slot { card, pin: token.pin });
        true
    }

    #[inline(always)]
    fn put_all(&mut self, cards: &[Card]) {
        cards.iter().for_each(|&card| self.push(card.into()));
    }

    fn size(&self) -> usize {
        self.len()
    }
}

impl Pile for Shown {
    fn put(&mut self, token: Token) -> bool {
        self.hidden += u32::from(token.card.is_none());
        token.card.is_none() || self.cards.put(token)
    }

    #[inline(always)]
    fn put_all(&mut self, cards: &[Card]) {
        self.cards.put_all(cards);
    }

    fn size(&self) -> usize {
        Shown::size(self) as usize
    }

    fn hidden(count: u32) -> Option<Shown> {
        Some(Shown { cards: CardList::new(), hidden: count })
    }
}

impl Pile for Vec<Option<Card>> {
    fn put(&mut self, token: Token) -> bool {
        self.push(token.card);
        token.pin.is_none()
    }

    #[inline(always)]
    fn put_all(&mut self, cards: &[Card]) {
        self.extend(cards.iter().copied().map(Some));
    }

    fn size(&self) -> usize {
        self.len()
    }

    fn hidden(count: u32) -> Option<Self> {
        Some(vec![None; limits::CARDS.min(count as usize)])
    }
}

/// Reads the cards of `text` onto `pile`, and says whether all were sound.
#[inline]
pub fn read_cards<P: Pile>(cx: &mut Cx, text: &str, pile: &mut P) -> bool {
    // Additions are mostly one card.
    if let Some(card) = cx.speller.one_plain(text).filter(|_| pile.size() < limits::CARDS) {
        return pile.put(Token { card: Some(card), pin: None });
    }
    let mut cards = ArrayVec::new();
    let plain = cx.speller.read_plain(text, &mut cards);
    pile.put_all(&cards);
    (plain == text.len() && pile.size() <= limits::CARDS) || read_any_cards(cx, &text[plain..], pile)
}

#[inline(never)]
fn read_any_cards<P: Pile>(cx: &mut Cx, text: &str, pile: &mut P) -> bool {
    let mut refused = Vec::new();
    cx.speller.read(text, |token, span| {
        if pile.size() + refused.len() > limits::CARDS {
            return;
        }
        if !token.is_ok_and(|token| pile.put(token)) {
            refused.push((token, span));
        }
    });
    if refused.is_empty() && pile.size() <= limits::CARDS {
        return true;
    }
    if pile.size() + refused.len() > limits::CARDS {
        cx.note::<()>(|| Problem::too_many("cards", limits::CARDS));
        *pile = P::default();
        return false;
    }
    for (token, span) in refused {
        let word = &text[span];
        let misplaced = |message: &str, help: &str| {
            Problem::new(Code::BadCard, format!("{} {message}", quoted(word)))
                .help(help)
                .marking(Mark::Word(word.into()))
        };
        cx.note::<()>(|| match token {
            Err(misspelling) => Problem::misspelt(word, misspelling),
            Ok(Token { card: None, .. }) => misplaced(
                "is a hidden card, but this card lies face up",
                "only hands, the stock and `draw` may hide a card",
            ),
            Ok(_) => misplaced("is a pin, which means something only in a meld", "write the card alone"),
        });
    }
    false
}

/// Cards: one string, or a list of strings.
pub struct Cards<P>(PhantomData<P>);

impl<P> Cards<P> {
    pub const NEW: Cards<P> = Cards(PhantomData);
}

impl<P> Clone for Cards<P> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<P> Copy for Cards<P> {}

impl<'de, P: Pile> Field<'de> for Cards<P> {
    type Out = P;
    const EXPECTED: &'static str = "cards, such as `8D 9D 10D`";

    #[inline]
    fn text(self, cx: &mut Cx, text: &str) -> Option<P> {
        if let Some(number) = whole_number(text) {
            return self.number(cx, number);
        }
        let mut pile = P::default();
        read_cards(cx, text, &mut pile).then_some(pile)
    }

    fn number(self, cx: &mut Cx, number: i64) -> Option<P> {
        P::hidden(count(cx, number)?).or_else(|| Onto(&mut P::default()).number(cx, number).and(None))
    }

    fn list<A: SeqAccess<'de>>(self, cx: &mut Cx, mut list: A) -> Result<Option<P>, A::Error> {
        let (mut pile, mut sound) = (P::default(), true);
        for index in 0.. {
            let Some(read) = item(cx, &mut list, index, Onto(&mut pile))? else { break };
            sound &= read.is_some();
        }
        Ok(sound.then_some(pile))
    }
}

/// One string of a list of cards.
struct Onto<'p, P>(&'p mut P);

impl<P: Pile> Field<'_> for Onto<'_, P> {
    type Out = ();
    const EXPECTED: &'static str = "a card";

    fn text(self, cx: &mut Cx, text: &str) -> Option<()> {
        read_cards(cx, text, self.0).then_some(())
    }

    fn number(self, cx: &mut Cx, number: i64) -> Option<()> {
        self.text(cx, &number.unsigned_abs().to_string())
    }
}

/// Exactly one card, face up.
pub struct OneCard;

impl OneCard {
    fn only(cx: &mut Cx, cards: CardList) -> Option<Card> {
        match cards[..] {
            [card] => Some(card),
            [] => cx.note(|| Problem::wrong_kind("one card", "none")),
            _ => cx.note(|| Problem::wrong_kind("one card", &format!("{} cards", cards.len()))),
        }
    }
}

impl<'de> Field<'de> for OneCard {
    type Out = Card;
    const EXPECTED: &'static str = "one card";

    #[inline(always)]
    fn text(self, cx: &mut Cx, text: &str) -> Option<Card> {
        #[inline(never)]
        fn any_spelling(cx: &mut Cx, text: &str) -> Option<Card> {
            Cards::NEW.text(cx, text).and_then(|cards| OneCard::only(cx, cards))
        }
        cx.speller.one_plain(text).or_else(|| any_spelling(cx, text))
    }

    fn number(self, cx: &mut Cx, number: i64) -> Option<Card> {
        self.text(cx, &number.to_string())
    }

    fn list<A: SeqAccess<'de>>(self, cx: &mut Cx, list: A) -> Result<Option<Card>, A::Error> {
        Ok(Cards::NEW.list(cx, list)?.and_then(|cards| OneCard::only(cx, cards)))
    }
}
