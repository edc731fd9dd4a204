//! The small values: numbers, truth values, names and cards.

use super::field::{Cx, Field, item, items, wrong_text};
use crate::cards::spelling::Token;
use crate::cards::{Card, CardList, Slot, Written};
use crate::engine::{Seat, Shown};
use crate::record::problem::{Mark, quoted};
use crate::record::{Problem, limits};
use crate::rules::{Code, spells};
use arrayvec::ArrayVec;
use serde::de::SeqAccess;
use std::marker::PhantomData;

/// A whole number written as text, such as `"3"` or `3.0`.
#[inline]
pub fn whole_number(text: &str) -> Option<i64> {
    // Cards, which most texts are, end in a letter.
    if text.as_bytes().last().is_some_and(u8::is_ascii_alphabetic) {
        return None;
    }
    let text = text.trim();
    let digits = text.strip_suffix(".0").unwrap_or(text);
    if !digits.ends_with(|last: char| last.is_ascii_digit()) {
        return None;
    }
    digits.parse().ok()
}

pub fn truth(text: &str) -> Option<bool> {
    let among = |words: [&str; 3]| words.iter().any(|word| spells(text, word));
    if among(["true", "yes", "on"]) { Some(true) } else { among(["false", "no", "off"]).then_some(false) }
}

/// A count of cards.
pub fn count(cx: &mut Cx, number: i64) -> Option<u32> {
    if number < 0 {
        return cx
            .note(|| Problem::new(Code::BadValue, format!("a number of cards cannot be negative, as {number} is")));
    }
    Some(u32::try_from(number).unwrap_or(u32::MAX))
}

#[derive(Clone, Copy)]
pub struct Number;

impl Field<'_> for Number {
    type Out = i64;
    const EXPECTED: &'static str = "a whole number";

    fn text(self, cx: &mut Cx, text: &str) -> Option<i64> {
        whole_number(text).or_else(|| cx.note(|| wrong_text(Self::EXPECTED, text)))
    }

    fn number(self, _: &mut Cx, number: i64) -> Option<i64> {
        Some(number)
    }
}

pub struct Flag;

impl Field<'_> for Flag {
    type Out = bool;
    const EXPECTED: &'static str = "true or false";

    fn text(self, cx: &mut Cx, text: &str) -> Option<bool> {
        truth(text).or_else(|| cx.note(|| wrong_text(Self::EXPECTED, text)))
    }

    fn flag(self, _: &mut Cx, flag: bool) -> Option<bool> {
        Some(flag)
    }
}

/// Text that a function makes sense of. A number counts as its digits.
pub struct Word<F>(pub F);

impl<T, F: FnOnce(&str) -> Result<T, Problem>> Field<'_> for Word<F> {
    type Out = T;
    const EXPECTED: &'static str = "a word or a number";
    const AS_TYPED: bool = true;

    fn text(self, cx: &mut Cx, text: &str) -> Option<T> {
        self.0(text).map_or_else(|problem| cx.note(|| problem), Some)
    }
}

#[derive(Clone, Copy)]
pub struct Name;

impl Field<'_> for Name {
    type Out = Seat;
    const EXPECTED: &'static str = "a player's name";
    const AS_TYPED: bool = true;

    #[inline(always)]
    fn text(self, cx: &mut Cx, name: &str) -> Option<Seat> {
        cx.seat(name)
    }
}

/// A list of one kind of value.
pub struct ListOf<F>(pub F);

impl<'de, F: Field<'de> + Copy> Field<'de> for ListOf<F> {
    type Out = Vec<F::Out>;
    const EXPECTED: &'static str = "a list, in square brackets or with a dash before each entry";

    fn list<A: SeqAccess<'de>>(self, cx: &mut Cx, list: A) -> Result<Option<Self::Out>, A::Error> {
        let mut all = Vec::new();
        items(cx, list, self.0, usize::MAX, &mut all)?;
        Ok(Some(all))
    }
}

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
