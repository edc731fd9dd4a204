//! Parses every accepted spelling of cards, and says what is wrong with other text.

mod phrase;
mod word;

pub use word::{fold, is_invisible, is_spelt_out, letters};
pub use word::{in_case_of, spellings_like};

use super::{Card, CardSet, Slot};
use phrase::Phrase;
use std::ops::Range;
use word::{Lexer, NotationClues, Word};

/// What the Latin letter `T` means.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Notation {
    /// Ten.
    English,
    /// The ace (tuz).
    Russian,
}

impl Notation {
    pub(crate) const NAMES: [&str; 2] = ["english", "russian"];

    pub(crate) fn named(name: &str) -> Option<Notation> {
        let place = Notation::NAMES.iter().position(|known| known.eq_ignore_ascii_case(name.trim()))?;
        Some([Notation::English, Notation::Russian][place])
    }
}

/// One card as written: `None` is a hidden card.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Token {
    pub card: Option<Card>,
    pub pin: Option<Card>,
}

impl Token {
    /// The card, unless it is hidden or pinned.
    pub fn face_up(self) -> Option<Card> {
        if self.pin.is_none() { self.card } else { None }
    }

    /// The card with any pin, unless it is hidden.
    pub fn slot(self) -> Option<Slot> {
        Some(Slot { card: self.card?, pin: self.pin })
    }

    /// The card or the hidden card, unless it is pinned.
    pub fn unpinned(self) -> Option<Option<Card>> {
        self.pin.is_none().then_some(self.card)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Misspelling {
    NotACard,
    /// `2H-5H`.
    Range,
    /// `T`, where nothing says whether it is the ten or the ace.
    LoneT,
    /// The `D` of `B D KH`, which may be diamonds or the queen.
    LoneD,
    /// The `K` of `♠A K Q♥`.
    WhoseSuit,
    /// The `a` of `a spade` or `a jack queen king of hearts`.
    Article,
}

/// Whether two cards joined by a hyphen are the whole range between them, as they are in a meld.
#[derive(Clone, Copy, PartialEq)]
pub enum Ranges {
    Read,
    Refuse,
}

/// Reads cards, and gathers what their spelling says of the notation.
#[derive(Clone, Copy, Debug, Default)]
pub struct Speller {
    notation: Option<Notation>,
    clues: NotationClues,
}

impl Speller {
    pub fn new(notation: Option<Notation>) -> Speller {
        Speller { notation, ..Speller::default() }
    }

    pub fn met_letter_t(self) -> bool {
        self.clues.letter_t
    }

    /// The notation that the other ranks read so far point to.
    pub fn inferred(self) -> Option<Notation> {
        match (self.clues.english, self.clues.russian) {
            (true, false) => Some(Notation::English),
            (false, true) => Some(Notation::Russian),
            (true, true) | (false, false) => None,
        }
    }

    /// Gives each card of `text`, or each phrase that is none, with the bytes it takes up.
    pub fn read(&mut self, text: &str, ranges: Ranges, each: impl FnMut(Result<Token, Misspelling>, Range<usize>)) {
        Phrase::read(self, text, ranges, each);
    }

    /// The card of a word that is just a rank and a suit.
    pub fn one_card(&mut self, word: &str) -> Option<Card> {
        word::plain_card(word, &mut self.clues)
    }

    fn word(&mut self, word: &str) -> Result<Word, Misspelling> {
        // Only a word that makes sense gives clues.
        let mut lexer = Lexer { notation: self.notation, clues: NotationClues::default() };
        let (found, clues) = (lexer.word(word)?, lexer.clues);
        self.clues.english |= clues.english;
        self.clues.russian |= clues.russian;
        self.clues.letter_t |= clues.letter_t;
        if clues.letter_t && self.notation.is_none() { Err(Misspelling::LoneT) } else { Ok(found) }
    }
}

/// Whether a word is one rank, with no suit.
pub fn is_rank(word: &str) -> bool {
    let mut speller = Speller::new(Some(Notation::English));
    let may_be = word.len() <= 2 || !word.bytes().any(|byte| byte.is_ascii_digit());
    may_be
        && speller.one_card(word).is_none()
        && matches!(speller.word(word), Ok(Word::Ranks(ranks)) if ranks.len() == 1)
}

/// The cards of `text`, if it is nothing but shown cards.
pub fn cards(text: &str) -> Option<Vec<Card>> {
    let mut found = Vec::new();
    Speller::default().read(text, Ranges::Refuse, |token, _| found.push(token.ok().and_then(|token| token.card)));
    found.into_iter().collect()
}

/// Text that is not the card or cards that it was expected to be.
///
/// ```
/// assert!("11H".parse::<vazhushal::Card>().is_err());
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected a card such as 10H, QS or JK")]
#[non_exhaustive]
pub struct NotACard;

impl std::str::FromStr for Card {
    type Err = NotACard;

    fn from_str(text: &str) -> Result<Card, NotACard> {
        if let Some([card]) = cards(text).as_deref() { Ok(*card) } else { Err(NotACard) }
    }
}

impl std::str::FromStr for CardSet {
    type Err = NotACard;

    fn from_str(text: &str) -> Result<CardSet, NotACard> {
        cards(text).map(CardSet::from_iter).ok_or(NotACard)
    }
}

/// What a word that is no card was probably meant to be.
pub fn suggest(word: &str) -> Option<String> {
    if word.len() > 40 {
        return None;
    }
    let capitals = word.to_uppercase();
    if capitals == "J" || capitals == "JOK" || strsim::damerau_levenshtein(&capitals, "JOKER") <= 2 {
        return Some("JK".into());
    }
    // Letters that look alike on paper or in the other alphabet, and stray punctuation.
    let lookalike = |letter| match letter {
        'O' | 'О' => '0',
        'I' | 'L' => '1',
        'А' => 'A',
        'С' => 'C',
        'Н' => 'H',
        other => other,
    };
    let mended: String = capitals.chars().filter(|letter| !letter.is_ascii_punctuation()).map(lookalike).collect();
    let numbered = [("11", "J"), ("12", "Q"), ("13", "K"), ("1", "A")]
        .map(|(number, rank)| mended.strip_prefix(number).map(|suit| format!("{rank}{suit}")));
    let guesses = [mended.clone()].into_iter().chain(numbered.into_iter().flatten());
    guesses.filter_map(|guess| cards(&guess)).find(|found| !found.is_empty()).map(super::join)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn spelt(notation: Option<Notation>, text: &str) -> String {
        spelt_with(notation, Ranges::Refuse, text)
    }

    fn spelt_with(notation: Option<Notation>, ranges: Ranges, text: &str) -> String {
        let mut words = Vec::new();
        Speller::new(notation).read(text, ranges, |token, span| {
            words.push(match token {
                Ok(Token { card: Some(card), pin }) => crate::cards::Slot { card, pin }.to_string(),
                Ok(_) => "XX".into(),
                Err(fault) => format!("{fault:?}({})", &text[span]),
            });
        });
        words.join(" ")
    }

    #[test]
    fn every_spelling_reads_as_its_card() {
        for (text, expected) in [
            ("10h js Qd kC as", "10H JS QD KC AS"),
            ("BH DD KS вS дH кD тC", "JH QD KS JS QH KD AC"),
            ("♠A 10♥\u{fe0f} ♦\u{fe0f}D 2♧ ♡9", "AS 10H QD 2C 9H"),
            ("🂡 🂻 🃍 🃞 🃏 Joker jk", "AS JH QD KC JK JK JK"),
            ("xx ?? 2H,3H,\u{a0}4H-5H-6H 7H-7S", "XX XX 2H 3H 4H 5H 6H 7H 7S"),
            ("8D JK=9D JK = 10d 8H =JK", "8D JK=9D JK=10D 8H=JK"),
            ("7 8 9D 7-8-9h 789s 8910c qkah", "7D 8D 9D 7H 8H 9H 7S 8S 9S 8C 9C 10C QH KH AH"),
            ("6shc 6 sh AsKsQs 5♦\u{fe0f}6♦\u{fe0f} 5hds bdkh", "6S 6H 6C 6S 6H AS KS QS 5D 6D 5H 5D 5S JD KH"),
            ("H10 SA DK D10 ♠AKQ ♠2♥3 ♣ 4 5 ♦ 6", "10H AS KD 10D AS KS QS 2S 3H 4C 5C 6D"),
            ("the queen of spades, 10 hearts, ACE_OF_CLUBS, hearts-10", "QS 10H AC 10H"),
            ("0H JOKER1 red joker 7 jk=8d 9d 7d8djk=6d", "10H JK JK 7D JK=8D 9D 7D 8D JK=6D"),
            ("5 ♦\u{fe0f} 7❤\u{fe0f} ＱＨ;2\u{200b}S\u{200b}3С", "5D 7H QH 2S 3C"),
        ] {
            assert_eq!(spelt(None, text), expected);
        }
        assert_eq!(spelt(Some(Notation::English), "TH"), "10H");
        assert_eq!(spelt(Some(Notation::Russian), "th"), "AH");
    }

    #[test]
    fn what_is_unclear_is_refused() {
        for (text, expected) in [
            ("9C 2H-5H KS", "9C Range(2H-5H) KS"),
            ("2H – 5H", "Range(2H – 5H)"),
            ("TH", "LoneT(TH)"),
            ("7-9D", "Range(7-9D)"),
            (
                "queen of swords 2C quean of spades 7 8",
                "NotACard(queen of swords) 2C NotACard(quean of spades) NotACard(7 8)",
            ),
            ("67sh 6ss 10jkh 2C hearts", "NotACard(67sh) NotACard(6ss) NotACard(10jkh) 2C NotACard(hearts)"),
            ("♠A K Q♥", "AS WhoseSuit(K Q♥)"),
            ("B D KH", "LoneD(B D) KH"),
            (
                "1H 🂬 20H JK=XX 9Dx JK=",
                "NotACard(1H) NotACard(🂬) NotACard(20H) NotACard(JK=XX) NotACard(9Dx) NotACard(JK=)",
            ),
        ] {
            assert_eq!(spelt(None, text), expected);
        }
    }

    #[test]
    fn in_a_meld_a_range_is_all_its_cards() {
        for (text, expected) in [
            ("9C-JC JK", "9C 10C JC JK"),
            ("a-3h q-ah 6s–4s", "AH 2H 3H QH KH AH 6S 5S 4S"),
            ("AH-QH 3H-AH 5H-5H KD-2D", "Range(AH-QH) Range(3H-AH) Range(5H-5H) Range(KD-2D)"),
        ] {
            assert_eq!(spelt_with(None, Ranges::Read, text), expected);
        }
    }

    #[test]
    fn near_misses_get_a_suggestion() {
        for (word, meant) in [("1OH", "10H"), ("11H", "JH"), ("1S", "AS"), ("jokr", "JK"), ("8D/9D", "8D 9D")] {
            assert_eq!(suggest(word).as_deref(), Some(meant));
        }
        assert_eq!(suggest("9X"), None);
    }
}
