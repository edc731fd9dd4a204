//! Every way to write cards, and what is wrong with the others.

use super::{Card, CardSet, Rank, Suit};
use arrayvec::ArrayVec;
use std::ops::Range;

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
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Misspelling {
    NotACard,
    /// `2H-5H`.
    Range,
    /// `T`, where nothing says whether it is the ten or the ace.
    LoneT,
}

/// Rank spellings that tell the notations apart. They lie above the bits of a card's number.
const ENGLISH: u8 = 0x40;
const RUSSIAN: u8 = 0x80;

/// Reads cards, and gathers what their spelling says of the notation.
#[derive(Clone, Copy, Debug, Default)]
pub struct Speller {
    pub notation: Option<Notation>,
    /// Only the two bits for clues mean anything.
    clues: u8,
    met_letter_t: bool,
}

impl Speller {
    pub fn new(notation: Option<Notation>) -> Speller {
        Speller { notation, ..Speller::default() }
    }

    pub fn met_letter_t(self) -> bool {
        self.met_letter_t
    }

    /// The notation that the other ranks read so far point to.
    pub fn inferred(self) -> Option<Notation> {
        match self.clues & (ENGLISH | RUSSIAN) {
            ENGLISH => Some(Notation::English),
            RUSSIAN => Some(Notation::Russian),
            _ => None,
        }
    }

    /// The card that all of `text` spells.
    pub fn one_card(&mut self, text: &str) -> Option<Card> {
        self.card(text).ok()?
    }

    /// Gives each card of `text`, or its misspelling, with the bytes it takes up.
    pub fn read(&mut self, text: &str, mut each: impl FnMut(Result<Token, Misspelling>, Range<usize>)) {
        let mut at = 0;
        let mut after_hyphen = false;
        while let Some(word) = next_word(text, at) {
            let token = self.token(&text[word.clone()]);
            let partner = hyphened_word(text, word.end);
            at = word.end;
            if let Some(partner) =
                partner.clone().filter(|next| !after_hyphen && hyphened_word(text, next.end).is_none())
            {
                let suit = |token: Result<Token, Misspelling>| token.ok()?.card?.suit();
                if suit(token).is_some() && suit(token) == suit(self.token(&text[partner.clone()])) {
                    each(Err(Misspelling::Range), word.start..partner.end);
                    at = partner.end;
                    continue;
                }
            }
            after_hyphen = partner.is_some();
            each(token, word);
        }
    }

    fn token(&mut self, word: &str) -> Result<Token, Misspelling> {
        match word.split_once('=') {
            None => Ok(Token { card: self.card(word)?, pin: None }),
            Some((card, pin)) => match (self.card(card.trim()), self.card(pin.trim())) {
                (Ok(card @ Some(_)), Ok(pin @ Some(_))) => Ok(Token { card, pin }),
                (Err(fault), _) | (_, Err(fault)) => Err(fault),
                _ => Err(Misspelling::NotACard),
            },
        }
    }

    fn card(&mut self, word: &str) -> Result<Option<Card>, Misspelling> {
        let mut letters = ArrayVec::<char, 5>::new();
        for letter in word.chars().filter(|letter| !matches!(letter, '\u{fe0e}' | '\u{fe0f}')) {
            let capital = match letter {
                'в' | 'д' | 'к' | 'т' => letter.to_uppercase().next().unwrap_or(letter),
                _ => letter.to_ascii_uppercase(),
            };
            letters.try_push(capital).map_err(|_| Misspelling::NotACard)?;
        }
        let (rank, suit) = match letters[..] {
            ['X', 'X'] | ['?', '?'] => return Ok(None),
            ['J', 'K'] | ['J', 'O', 'K', 'E', 'R'] | ['🃏' | '🂿' | '🃟'] => return Ok(Some(Card::JOKER)),
            [picture] => return pictured(picture).map(Some).ok_or(Misspelling::NotACard),
            [first, ref rank @ ..] if suit_sign(first).is_some() => (rank, suit_sign(first)),
            [ref rank @ .., last] => {
                (rank, suit_sign(last).or_else(|| Suit::ALL.into_iter().find(|s| s.letter() == last)))
            }
            [] => return Err(Misspelling::NotACard),
        };
        let suit = suit.ok_or(Misspelling::NotACard)?;
        Ok(Some(Card::new(self.rank(rank)?, suit)))
    }

    fn rank(&mut self, letters: &[char]) -> Result<Rank, Misspelling> {
        let (rank, clue) = match letters {
            [digit @ '2'..='9'] => (Rank::at(*digit as u32 - '0' as u32), 0),
            ['1', '0'] => (Rank::TEN, RUSSIAN),
            ['A'] => (Rank::ACE, ENGLISH),
            ['J'] => (Rank::JACK, ENGLISH),
            ['Q'] => (Rank::QUEEN, ENGLISH),
            ['B' | 'В'] => (Rank::JACK, RUSSIAN),
            ['D' | 'Д'] => (Rank::QUEEN, RUSSIAN),
            ['K' | 'К'] => (Rank::KING, 0),
            ['Т'] => (Rank::ACE, 0),
            ['T'] => {
                self.met_letter_t = true;
                return match self.notation.ok_or(Misspelling::LoneT)? {
                    Notation::English => Ok(Rank::TEN),
                    Notation::Russian => Ok(Rank::ACE),
                };
            }
            _ => return Err(Misspelling::NotACard),
        };
        self.clues |= clue;
        Ok(rank)
    }
}

fn suit_sign(sign: char) -> Option<Suit> {
    match sign {
        '♠' | '♤' => Some(Suit::Spades),
        '♥' | '♡' => Some(Suit::Hearts),
        '♦' | '♢' => Some(Suit::Diamonds),
        '♣' | '♧' => Some(Suit::Clubs),
        _ => None,
    }
}

/// A card of Unicode's Playing Cards block, which has a knight between the jack and the queen.
fn pictured(picture: char) -> Option<Card> {
    let offset = (picture as u32).checked_sub(0x1f0a0)?;
    let place = match offset % 16 {
        place @ 1..=11 => place,
        place @ 13..=14 => place - 1,
        _ => return None,
    };
    Some(Card::new(Rank::at(place), *Suit::ALL.get(offset as usize / 16)?))
}

/// Word processors turn a hyphen into any of these.
fn is_hyphen(letter: char) -> bool {
    matches!(letter, '-' | '\u{2010}'..='\u{2014}' | '\u{2212}')
}

fn is_separator(letter: char) -> bool {
    letter.is_whitespace() || letter == ',' || is_hyphen(letter)
}

/// The next card-sized word from `at`. Spaces around the `=` of a pin belong to it.
fn next_word(text: &str, at: usize) -> Option<Range<usize>> {
    let word_end = |from: usize| text[from..].find(is_separator).map_or(text.len(), |len| from + len);
    let start = at + text[at..].find(|letter| !is_separator(letter))?;
    let mut end = word_end(start);
    loop {
        let rest = text[end..].trim_start();
        let joined = text[start..end].ends_with('=') || rest.starts_with('=');
        if !joined || !rest.starts_with(|letter| !is_separator(letter)) {
            return Some(start..end);
        }
        end = word_end(text.len() - rest.len());
    }
}

/// The word after `end`, if a hyphen and no comma joins it on.
fn hyphened_word(text: &str, end: usize) -> Option<Range<usize>> {
    let word = next_word(text, end)?;
    let gap = &text[end..word.start];
    (gap.contains(is_hyphen) && !gap.contains(',')).then_some(word)
}

/// The cards of `text`, if it is nothing but shown cards.
pub fn cards(text: &str) -> Option<Vec<Card>> {
    let mut found = Vec::new();
    Speller::default().read(text, |token, _| found.push(token.ok().and_then(|token| token.card)));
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
    let split = mended.char_indices().nth(1).map_or(0, |(at, _)| at);
    let (first, rest) = mended.split_at(split);
    let numbered = [("11", "J"), ("12", "Q"), ("13", "K"), ("1", "A"), ("0", "10")]
        .map(|(number, rank)| mended.strip_prefix(number).map(|suit| format!("{rank}{suit}")));
    // Cards run together, as in 8D9D.
    let spaced: String =
        mended.chars().flat_map(|c| [Some(c), "SHDC♠♥♦♣".contains(c).then_some(' ')]).flatten().collect();
    let guesses =
        [mended.clone(), format!("{rest}{first}")].into_iter().chain(numbered.into_iter().flatten()).chain([spaced]);
    guesses.filter_map(|guess| cards(&guess)).find(|found| !found.is_empty()).map(super::join)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn spelt(notation: Option<Notation>, text: &str) -> String {
        let mut words = Vec::new();
        Speller::new(notation).read(text, |token, span| {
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
            (
                "1H 🂬 H9 JK=XX 9Dx JK=",
                "NotACard(1H) NotACard(🂬) NotACard(H9) NotACard(JK=XX) NotACard(9Dx) NotACard(JK=)",
            ),
        ] {
            assert_eq!(spelt(None, text), expected);
        }
    }

    #[test]
    fn near_misses_get_a_suggestion() {
        for (word, meant) in
            [("1OH", "10H"), ("H9", "9H"), ("1S", "AS"), ("jokr", "JK"), ("8D9D", "8D 9D"), ("7С", "7C")]
        {
            assert_eq!(suggest(word).as_deref(), Some(meant));
        }
        assert_eq!(suggest("9X"), None);
    }
}
