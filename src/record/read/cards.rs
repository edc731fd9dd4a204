//! Values that are cards.

use super::context::Cx;
use super::field::{Field, List, item};
use super::pile::Pile;
use super::values::{count, whole_number};
use crate::cards::spelling::Token;
use crate::cards::{Card, CardList};
use crate::record::problem::{Mark, quoted};
use crate::record::{Problem, limits};
use crate::rules::Code;
use std::marker::PhantomData;

/// Reads the cards of `text` onto `pile`, and says whether all were sound.
#[inline(never)]
pub fn read_cards<P: Pile>(cx: &mut Cx, text: &str, pile: &mut P) -> bool {
    // A list has one card to a string.
    if let Some((card, [])) = cx.speller.plain_card(text.as_bytes()).filter(|_| pile.size() < limits::CARDS) {
        return pile.put(Token { card: Some(card), pin: None });
    }
    let mut plain = P::default();
    let put = |token| plain.put(token) && plain.size() <= limits::CARDS;
    if pile.size() == 0 && cx.speller.plain_cards(text.as_bytes(), put).is_some_and(<[u8]>::is_empty) {
        *pile = plain;
        return true;
    }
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

impl<P: Pile> Field for Cards<P> {
    type Out = P;
    const EXPECTED: &'static str = "cards, such as `8D 9D 10D`";

    #[inline(always)]
    fn plain<'t>(&mut self, cx: &mut Cx, bytes: &'t [u8]) -> Option<(P, &'t [u8])> {
        P::plain(&mut cx.speller, bytes)
    }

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

    #[inline(never)]
    fn list<A: List>(self, cx: &mut Cx, mut list: A) -> Result<Option<P>, A::Error> {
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

impl<P: Pile> Field for Onto<'_, P> {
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

impl Field for OneCard {
    type Out = Card;
    const EXPECTED: &'static str = "one card";

    #[inline(always)]
    fn plain<'t>(&mut self, cx: &mut Cx, bytes: &'t [u8]) -> Option<(Card, &'t [u8])> {
        cx.speller.plain_card(bytes)
    }

    fn text(self, cx: &mut Cx, text: &str) -> Option<Card> {
        Cards::NEW.text(cx, text).and_then(|cards| OneCard::only(cx, cards))
    }

    fn number(self, cx: &mut Cx, number: i64) -> Option<Card> {
        self.text(cx, &number.to_string())
    }

    #[inline(never)]
    fn list<A: List>(self, cx: &mut Cx, list: A) -> Result<Option<Card>, A::Error> {
        Ok(Cards::NEW.list(cx, list)?.and_then(|cards| OneCard::only(cx, cards)))
    }
}
