//! Reads cards in output form, as nearly all are, by table. What it declines is read with care.

use super::{ENGLISH, RUSSIAN, Speller, Token};
use crate::cards::Card;

const fn pair(letters: [u8; 2]) -> usize {
    u16::from_le_bytes(letters) as usize
}

/// For each [`pair`] of letters that is a card in output form, its number and its clue; else 0.
/// One look-up reads a card, and only a few lines of the table are ever touched.
static PLAIN: [u8; 1 << 16] = {
    let mut table = [0; 1 << 16];
    let mut card = 0;
    while card < 64 {
        let (rank, suit) = (b"?A23456789?JQK??"[card % 16], b"SHDC"[card / 16]);
        if rank != b'?' {
            table[pair([rank, suit])] = card as u8 | if matches!(rank, b'A' | b'J' | b'Q') { ENGLISH } else { 0 };
        }
        card += 1;
    }
    table[pair(*b"JK")] = Card::JOKER.index();
    table
};

impl Speller {
    /// The card of an entry of [`PLAIN`].
    #[inline(always)]
    fn entered(&mut self, entry: u8) -> Option<Card> {
        self.clues |= entry;
        Some(entry % 64).filter(|number| *number != 0).map(|number| Card::from_index(number.into()))
    }

    /// The card in output form at the start of `bytes`, and what follows it.
    #[inline(always)]
    pub fn plain_card<'t>(&mut self, bytes: &'t [u8]) -> Option<(Card, &'t [u8])> {
        let (letters, rest) = bytes.split_first_chunk()?;
        if let Some(card) = self.entered(PLAIN[pair(*letters)]) {
            return Some((card, rest));
        }
        let [b'1', b'0', suit, rest @ ..] = bytes else { return None };
        // A ten is the card after the nine.
        let nine = Some(PLAIN[pair([b'9', *suit])]).filter(|nine| *nine != 0)?;
        Some((self.entered((nine + 1) | RUSSIAN)?, rest))
    }

    /// Gives `take` the cards at the start of `bytes` that are in output form, as most are, and returns what follows
    /// them. It is `None` if `take` refuses one, or a space is followed by anything else.
    #[inline(always)]
    pub fn plain_cards<'t>(&mut self, mut bytes: &'t [u8], mut take: impl FnMut(Token) -> bool) -> Option<&'t [u8]> {
        // A copy can stay in a register.
        let mut speller = *self;
        loop {
            // Most are two letters and a space.
            while let Some((letters, [b' ', next @ ..])) = bytes.split_first_chunk()
                && let Some(card) = speller.entered(PLAIN[pair(*letters)])
            {
                take(Token { card: Some(card), pin: None }).then_some(())?;
                bytes = next;
            }
            let (taken, rest) = match speller.plain_card(bytes) {
                Some((card, [b'=', pin @ ..])) => {
                    let (pin, rest) = speller.plain_card(pin)?;
                    (take(Token { card: Some(card), pin: Some(pin) }), rest)
                }
                Some((card, rest)) => (take(Token { card: Some(card), pin: None }), rest),
                None => (take(Token { card: None, pin: None }), bytes.strip_prefix(b"XX")?),
            };
            match rest {
                _ if !taken => return None,
                [b' ', next @ ..] => bytes = next,
                _ => {
                    *self = speller;
                    return Some(rest);
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_quick_reading_agrees_with_the_careful_one() {
        let letters = || (b' '..=b'~').map(char::from);
        let pairs = letters().flat_map(|first| letters().map(move |second| format!("{first}{second}")));
        let forms = |word: String| {
            [format!("1{word}"), format!("2H {word} 3H"), format!("JK={word}"), format!("{word}=4H"), word]
        };
        let mut plain = 0;
        for text in pairs.flat_map(forms) {
            let (mut quick, mut careful, mut found) = (Speller::default(), Speller::default(), Vec::new());
            let take = |token| {
                found.push(Ok(token));
                true
            };
            if quick.plain_cards(text.as_bytes(), take) == Some(b"") {
                let mut meant = Vec::new();
                careful.read(&text, |token, _| meant.push(token));
                assert_eq!((found, quick.inferred()), (meant, careful.inferred()), "{text}");
                plain += 1;
            }
        }
        // Four tens; 49 other cards in each of the other forms; XX where there is no pin.
        assert_eq!(plain, 4 + 49 * 4 + 2);
    }
}
