//! What one word says: cards, or only ranks or suits that the words beside it must complete.

use super::{Misspelling, Notation};
use crate::cards::{Card, Rank, Suit};
use smallvec::{SmallVec, smallvec};

type Few<T> = SmallVec<[T; 8]>;

/// What the spelling of ranks says of the letter `T`.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct NotationClues {
    pub english: bool,
    pub russian: bool,
    pub letter_t: bool,
}

#[derive(Debug, PartialEq)]
pub(super) enum Word {
    /// `None` is a hidden card. The first is `suit_first` as in `♠AKQ`, or not as in `AKQ♠`.
    Cards {
        cards: Few<Option<Card>>,
        suit_first: bool,
    },
    Ranks(Few<Rank>),
    Suits(Few<Suit>),
    /// `of` or `the`.
    Filler,
    /// `red` or `black`, which is allowed only before "joker".
    Colour,
}

/// What phones and chats put between letters.
pub fn is_invisible(letter: char) -> bool {
    matches!(letter, '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{fe0e}' | '\u{fe0f}' | '\u{feff}')
}

/// A letter in lower case and of ordinary width.
pub fn fold(letter: char) -> char {
    match letter {
        ..='\u{7f}' => letter.to_ascii_lowercase(),
        '\u{ff01}'..='\u{ff5e}' => char::from((letter as u32 - 0xfee0) as u8).to_ascii_lowercase(),
        'А'..='Я' => letter.to_lowercase().next().unwrap_or(letter),
        _ => letter,
    }
}

pub fn letters(word: &str) -> impl DoubleEndedIterator<Item = char> {
    word.chars().filter(|letter| !is_invisible(*letter)).map(fold)
}

const fn sign(letter: char) -> Option<Suit> {
    match letter {
        '♠' | '♤' => Some(Suit::Spades),
        '♥' | '♡' | '❤' => Some(Suit::Hearts),
        '♦' | '♢' => Some(Suit::Diamonds),
        '♣' | '♧' => Some(Suit::Clubs),
        _ => None,
    }
}

const fn english_rank(letter: char) -> Option<Rank> {
    match letter {
        '2'..='9' => Some(Rank::at(letter as u32 - '0' as u32)),
        'j' => Some(Rank::JACK),
        'q' => Some(Rank::QUEEN),
        'k' => Some(Rank::KING),
        'a' => Some(Rank::ACE),
        _ => None,
    }
}

/// The Russian letters for the high ranks, as on the Erase rule sheet: Latin, and Cyrillic.
const SHEET: [(Rank, [char; 2]); 4] =
    [(Rank::JACK, ['b', 'в']), (Rank::QUEEN, ['d', 'д']), (Rank::KING, ['k', 'к']), (Rank::ACE, ['t', 'т'])];

/// Spellings of `card` in the style of the word `other`: any with a Russian rank first, then the English one.
pub fn spellings_like(card: Card, other: &str, notation: Option<Notation>) -> impl Iterator<Item = String> + use<> {
    let first = letters(other).next().unwrap_or_default();
    let alphabet = match first {
        'в' | 'д' | 'к' | 'т' => Some(1),
        _ => (matches!(first, 'b' | 'd') || notation == Some(Notation::Russian)).then_some(0),
    };
    let sheets = SHEET.iter().find(|(rank, _)| card.rank() == Some(*rank)).zip(alphabet).map(|((_, own), at)| own[at]);
    let has_sign = other.contains(|letter| sign(letter).is_some());
    let suit = card.suit().map(|suit| if has_sign { suit.sign() } else { suit.letter() });
    let ranks = sheets
        .map(|letter| letter.to_uppercase().to_string())
        .into_iter()
        .chain([card.rank().map_or("JK", Rank::name).into()]);
    // In `Bh`, only the rank is a capital.
    let is_mixed = other.starts_with(char::is_uppercase) && other.ends_with(char::is_lowercase);
    let suit = suit.map(|suit| if is_mixed { suit.to_ascii_lowercase() } else { suit });
    ranks.map(|rank| in_case_of(other, rank.chars().chain(suit).collect())).collect::<Vec<_>>().into_iter()
}

/// In small letters if the `other` word has only those.
pub fn in_case_of(other: &str, card: String) -> String {
    if other.contains(char::is_lowercase) && !other.contains(char::is_uppercase) { card.to_lowercase() } else { card }
}

const fn suit(letter: char) -> Option<Suit> {
    match letter {
        's' => Some(Suit::Spades),
        'h' => Some(Suit::Hearts),
        'd' => Some(Suit::Diamonds),
        // The second is Cyrillic.
        'c' | 'с' => Some(Suit::Clubs),
        _ => sign(letter),
    }
}

/// A card of Unicode's Playing Cards block, which has a knight between the jack and the queen.
fn pictured(picture: char) -> Option<Card> {
    if matches!(picture, '🃏' | '🂿' | '🃟') {
        return Some(Card::JOKER);
    }
    let offset = (picture as u32).checked_sub(0x1f0a0)?;
    let place = match offset % 16 {
        place @ 1..=11 => place,
        place @ 13..=14 => place - 1,
        _ => return None,
    };
    Some(Card::new(Rank::at(place), *Suit::ALL.get(offset as usize / 16)?))
}

const RANK_NAMES: [&str; 13] =
    ["ace", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "jack", "queen", "king"];

/// Words of a card table whose letters happen to spell cards: `jacks` would be JC AC KS.
const ENGLISH: [&str; 4] = ["jacks", "stack", "asks", "bad"];

fn named(word: &str) -> Option<Word> {
    if let Some(place) = RANK_NAMES.iter().position(|name| *name == word) {
        return Some(Word::Ranks(smallvec![Rank::at(place as u32 + 1)]));
    }
    let is_suit = |suit: &Suit| suit.name() == word || suit.name().strip_suffix('s') == Some(word);
    match word {
        "of" | "the" | "an" => Some(Word::Filler),
        "red" | "black" => Some(Word::Colour),
        "joker" | "joker1" | "joker2" | "joker3" | "joker4" => {
            Some(Word::Cards { cards: smallvec![Some(Card::JOKER)], suit_first: false })
        }
        _ => Suit::ALL.into_iter().find(is_suit).map(|suit| Word::Suits(smallvec![suit])),
    }
}

/// Whether a word in lower case is the name of a rank, a suit or the joker.
pub fn is_spelt_out(word: &str) -> bool {
    named(word).is_some_and(|word| word != Word::Filler)
}

/// The English rank and the suit that each ASCII letter stands for. Cards defeat branch prediction, so a table lookup
/// is several times as fast as a `match`.
const PLAIN: [(Option<Rank>, Option<Suit>); 128] = {
    let (mut table, mut code) = ([(None, None); 128], 0u8);
    while code < 128 {
        let letter = code.to_ascii_lowercase() as char;
        table[code as usize] = (english_rank(letter), suit(letter));
        code += 1;
    }
    table
};

/// Fast path for most words: the joker, or one English rank and then one suit.
pub(super) fn plain_card(word: &str, clues: &mut NotationClues) -> Option<Card> {
    let mut letters = word.chars();
    let last = letters.next_back()?;
    let rank = match *letters.as_str().as_bytes() {
        [b'1', b'0'] => Rank::TEN,
        [letter] => PLAIN.get(usize::from(letter))?.0?,
        _ => return None,
    };
    let Some(suit) = PLAIN.get(last as usize).map_or_else(|| suit(last), |plain| plain.1) else {
        return word.eq_ignore_ascii_case("jk").then_some(Card::JOKER);
    };
    clues.english |= matches!(rank, Rank::ACE | Rank::JACK | Rank::QUEEN);
    clues.russian |= rank == Rank::TEN;
    Some(Card::new(rank, suit))
}

/// Reads the letters of one word.
pub(super) struct Lexer {
    pub notation: Option<Notation>,
    pub clues: NotationClues,
}

impl Lexer {
    /// The rank of one letter. With no notation set, `T` is a ten here, and `Speller::word` then refuses the word.
    fn rank(&mut self, letter: char) -> Option<Rank> {
        self.clues.english |= matches!(letter, 'a' | 'j' | 'q');
        self.clues.russian |= matches!(letter, 'b' | 'в' | 'd' | 'д');
        self.clues.letter_t |= letter == 't';
        match letter {
            't' if self.notation != Some(Notation::Russian) => Some(Rank::TEN),
            '0' => Some(Rank::TEN),
            _ => english_rank(letter).or_else(|| Some(SHEET.iter().find(|(_, own)| own.contains(&letter))?.0)),
        }
    }

    fn ten(&mut self) -> Rank {
        self.clues.russian = true;
        Rank::TEN
    }

    pub fn word(&mut self, written: &str) -> Result<Word, Misspelling> {
        let mut word = String::with_capacity(written.len());
        word.extend(letters(written));
        if ENGLISH.contains(&&word[..]) {
            return Err(Misspelling::NotACard);
        }
        let before = self.clues;
        let read = named(&word).or_else(|| suits_alone(&word)).or_else(|| self.rank_first(&word));
        read.or_else(|| {
            self.clues = before;
            self.suit_first(&word)
        })
        .ok_or(Misspelling::NotACard)
    }

    /// The ranks at the start of `rest`. After another rank, `D` is diamonds and `0` is a slip; `JK` is never ranks.
    fn ranks(&mut self, rest: &mut &str, may_be_queen: bool) -> Few<Rank> {
        let mut ranks = Few::new();
        while !rest.starts_with("jk")
            && let Some(letter) = rest.chars().next()
        {
            let (rank, len) = match letter {
                '1' if rest.starts_with("10") => (Some(self.ten()), 2),
                'd' if !may_be_queen || !ranks.is_empty() => break,
                '0' if !ranks.is_empty() => break,
                _ => (self.rank(letter), letter.len_utf8()),
            };
            let Some(rank) = rank else { break };
            ranks.push(rank);
            *rest = &rest[len..];
        }
        ranks
    }

    /// `789d`, `6shc`, `AsKsQs`, `7d8djk`, or ranks alone.
    fn rank_first(&mut self, word: &str) -> Option<Word> {
        let (mut rest, mut cards) = (word, Few::new());
        while !rest.is_empty() {
            if let Some(card) = suitless(&mut rest) {
                cards.push(card);
                continue;
            }
            let ranks = self.ranks(&mut rest, cards.is_empty());
            if rest.is_empty() && cards.is_empty() {
                return (!word.starts_with('d')).then_some(Word::Ranks(ranks));
            }
            cards.extend(shared(&ranks, &suits(&mut rest)?)?.map(Some));
        }
        (!cards.is_empty()).then_some(Word::Cards { cards, suit_first: false })
    }

    /// `H10`, `♠AKQ`, `♠A♥K`.
    fn suit_first(&mut self, word: &str) -> Option<Word> {
        let (mut rest, mut cards) = (word, Few::new());
        while let Some(letter) = rest.chars().next() {
            rest = &rest[letter.len_utf8()..];
            cards.extend(shared(&self.ranks(&mut rest, sign(letter).is_some()), &[suit(letter)?])?.map(Some));
        }
        (!cards.is_empty()).then_some(Word::Cards { cards, suit_first: true })
    }
}

/// A word of suits only. `DS` and `♠D` are not: they are the Russian queen of spades.
fn suits_alone(word: &str) -> Option<Word> {
    let mut rest = word;
    let suits = suits(&mut rest)?;
    let has_queen = suits.len() > 1
        && (word.starts_with('d') || (word.starts_with(|first| sign(first).is_some()) && word.contains('d')));
    (rest.is_empty() && !has_queen).then_some(Word::Suits(suits))
}

/// The suits at the start of `rest`: at least one, and none twice.
fn suits(rest: &mut &str) -> Option<Few<Suit>> {
    let mut suits = Few::new();
    while let Some((letter, suit)) = rest.chars().next().and_then(|letter| Some((letter, suit(letter)?))) {
        if suits.contains(&suit) {
            return None;
        }
        suits.push(suit);
        *rest = &rest[letter.len_utf8()..];
    }
    (!suits.is_empty()).then_some(suits)
}

/// A joker, a hidden card or a picture at the start of `rest`.
fn suitless(rest: &mut &str) -> Option<Option<Card>> {
    let first = rest.chars().next()?;
    let (card, len) = match rest.get(..2) {
        Some("jk") => (Some(Card::JOKER), 2),
        Some("xx" | "??") => (None, 2),
        _ => (Some(pictured(first)?), first.len_utf8()),
    };
    *rest = &rest[len..];
    Some(card)
}

/// Ranks that share a suit, or suits that share a rank.
pub(super) fn shared<'s>(ranks: &'s [Rank], suits: &'s [Suit]) -> Option<impl Iterator<Item = Card> + 's> {
    let cards = ranks.iter().flat_map(move |rank| suits.iter().map(|suit| Card::new(*rank, *suit)));
    (ranks.len().min(suits.len()) == 1).then_some(cards)
}
