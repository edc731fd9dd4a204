//! Cards from words, where a word may need its neighbours: `7 8 9D`, `queen of spades`, `9C-JC`.

use super::word::{Word, is_invisible, is_spelt_out, letters};
use super::{Misspelling, Ranges, Speller, Token};
use crate::cards::{Card, Rank, Suit};
use std::ops::Range;

/// Word processors turn a hyphen into any of these.
fn is_hyphen(letter: char) -> bool {
    matches!(letter, '-' | '\u{2010}'..='\u{2014}' | '\u{2212}' | '－')
}

fn is_separator(letter: char) -> bool {
    matches!(letter, ',' | ';' | '_' | '，' | '；') || letter.is_whitespace() || is_hyphen(letter)
}

/// The next word from `at`. Spaces around the `=` of a pin belong to it.
fn next_word(text: &str, at: usize) -> Option<Range<usize>> {
    let plain_end = |from: usize| from + text[from..].bytes().take_while(u8::is_ascii_alphanumeric).count();
    // Nearly every word is plain letters and digits between single spaces.
    let start = at + usize::from(text[at..].starts_with(' '));
    let end = plain_end(start);
    if end > start && stands_apart(text, end) {
        return Some(start..end);
    }
    let word_end = |from: usize| {
        let from = plain_end(from);
        text[from..].find(is_separator).map_or(text.len(), |len| from + len)
    };
    let start = at + text[at..].char_indices().find(|(_, letter)| !is_separator(*letter) && !is_invisible(*letter))?.0;
    let mut end = word_end(start);
    while text[..end].ends_with('=') || !stands_apart(text, end) {
        let rest = text[end..].trim_start();
        let joined = text[start..end].ends_with('=') || rest.starts_with('=');
        if !joined || !rest.starts_with(|letter| !is_separator(letter)) {
            break;
        }
        end = word_end(text.len() - rest.len());
    }
    Some(start..end)
}

/// Whether a word is the last, or has just a space and then a letter or a digit after it: no pin and no hyphen.
fn stands_apart(text: &str, end: usize) -> bool {
    matches!(text.as_bytes()[end..], [] | [b' ', b'0'..=b'9' | b'A'..=b'Z' | b'a'..=b'z', ..])
}

/// What waits for a suit.
enum Unsuited {
    Rank(Rank),
    /// A joker among ranks, as in `7 JK 9D`.
    Joker(Token),
}

/// A suit that was written before its ranks.
#[derive(Clone, Copy)]
struct Lead {
    suit: Suit,
    /// Its byte offset, until a rank uses it.
    unused: Option<usize>,
}

pub(super) struct Phrase<'p, F> {
    speller: &'p mut Speller,
    text: &'p str,
    each: F,
    waiting: Vec<(Unsuited, Range<usize>)>,
    lead: Option<Lead>,
    /// Where the last word ended.
    at: usize,
}

impl<'p, F: FnMut(Result<Token, Misspelling>, Range<usize>)> Phrase<'p, F> {
    pub fn read(speller: &'p mut Speller, text: &'p str, ranges: Ranges, each: F) {
        let mut phrase = Phrase { speller, text, each, waiting: Vec::new(), lead: None, at: 0 };
        while let Some(word) = next_word(text, phrase.at) {
            let previous = std::mem::replace(&mut phrase.at, word.end);
            if !stands_apart(text, word.end) && phrase.range(previous, word.clone(), ranges).is_some() {
                continue;
            }
            if let Err(misspelling) = phrase.word(word.clone()) {
                phrase.refuse(word.start, misspelling);
            }
        }
        if let Err(misspelling) = phrase.end_group() {
            phrase.refuse(phrase.at, misspelling);
        }
    }

    fn give(&mut self, card: Option<Card>, span: Range<usize>) {
        (self.each)(Ok(Token { card, pin: None }), span);
    }

    /// One error for a word, for what was waiting on it, and for the suit that belongs to it.
    fn refuse(&mut self, start: usize, misspelling: Misspelling) {
        let lead = self.lead.take().and_then(|lead| lead.unused);
        let start = lead.or(self.waiting.first().map(|(_, span)| span.start)).unwrap_or(start);
        self.waiting.clear();
        while let Some(next) = next_word(self.text, self.at)
            && matches!({ *self.speller }.word(&self.text[next.clone()]), Ok(Word::Filler | Word::Suits(_)))
        {
            self.at = next.end;
        }
        (self.each)(Err(misspelling), start..self.at);
    }

    fn word(&mut self, span: Range<usize>) -> Result<(), Misspelling> {
        let word = &self.text[span.clone()];
        if self.waiting.is_empty()
            && self.lead.is_none()
            && let Some(card) = self.speller.one_card(word)
        {
            self.give(Some(card), span);
            return Ok(());
        }
        let (word, pin) = match word.split_once(['=', '＝']) {
            Some((word, pin)) => (word.trim_end(), Some(self.pin(pin.trim_start())?)),
            None => (word, None),
        };
        match self.speller.word(word)? {
            Word::Cards { cards, suit_first } => return self.cards(&cards, suit_first, pin, span),
            _ if pin.is_some() => return Err(Misspelling::NotACard),
            Word::Ranks(_) if self.may_be_article(span.clone()) => return Err(Misspelling::Article),
            Word::Ranks(ranks) => self.ranks(&ranks, span),
            Word::Suits(suits) => self.suits(&suits, span)?,
            Word::Filler if next_word(self.text, span.end).is_some() => {}
            Word::Colour if self.next_is_joker() => {}
            Word::Filler | Word::Colour => return Err(Misspelling::NotACard),
        }
        Ok(())
    }

    /// Whether a word is an `a` before a card or a suit in words. Before `hearts`, it can only be the ace.
    fn may_be_article(&mut self, span: Range<usize>) -> bool {
        let begins_group = self.waiting.is_empty() && self.lead.is_none();
        let is_a = begins_group && letters(&self.text[span.clone()]).eq(['a']);
        let Some(next) =
            next_word(self.text, span.end).filter(|next| is_a && self.text[span.end..next.start].trim().is_empty())
        else {
            return false;
        };
        let word: String = letters(&self.text[next.clone()]).collect();
        let is_article = is_spelt_out(&word) && !word.ends_with('s');
        self.at = if is_article { next.end } else { self.at };
        is_article
    }

    fn next_is_joker(&self) -> bool {
        next_word(self.text, self.at).is_some_and(|next| letters(&self.text[next]).take(5).eq("joker".chars()))
    }

    fn pin(&mut self, word: &str) -> Result<Card, Misspelling> {
        match self.speller.word(word)? {
            Word::Cards { cards, .. } if cards.len() == 1 => cards[0].ok_or(Misspelling::NotACard),
            _ => Err(Misspelling::NotACard),
        }
    }

    fn cards(
        &mut self,
        cards: &[Option<Card>],
        suit_first: bool,
        pin: Option<Card>,
        span: Range<usize>,
    ) -> Result<(), Misspelling> {
        let Some((&last, earlier)) = cards.split_last().filter(|(last, _)| pin.is_none() || last.is_some()) else {
            return Err(Misspelling::NotACard);
        };
        let token = Token { card: last, pin };
        match cards[0].and_then(Card::suit) {
            None if cards == [Some(Card::JOKER)] && !self.waiting.is_empty() => {
                self.waiting.push((Unsuited::Joker(token), span));
                return Ok(());
            }
            Some(_) if !suit_first && self.lead.is_some() && !self.waiting.is_empty() => {
                return Err(Misspelling::WhoseSuit);
            }
            Some(suit) if !suit_first && self.lead.is_none() => self.settle(&[suit])?,
            _ => self.end_group()?,
        }
        earlier.iter().for_each(|card| self.give(*card, span.clone()));
        (self.each)(Ok(token), span);
        self.lead = if suit_first { last.and_then(Card::suit).map(|suit| Lead { suit, unused: None }) } else { None };
        Ok(())
    }

    fn ranks(&mut self, ranks: &[Rank], span: Range<usize>) {
        match &mut self.lead {
            Some(Lead { suit, unused: unused @ Some(_) }) => {
                let (suit, start) = (*suit, unused.take().unwrap_or(span.start));
                ranks.iter().for_each(|rank| self.give(Some(Card::new(*rank, suit)), start..span.end));
            }
            _ => self.waiting.extend(ranks.iter().map(|rank| (Unsuited::Rank(*rank), span.clone()))),
        }
    }

    fn suits(&mut self, suits: &[Suit], span: Range<usize>) -> Result<(), Misspelling> {
        let after_sheets_jack =
            self.waiting.last().is_some_and(|(_, jack)| letters(&self.text[jack.clone()]).next_back() == Some('b'));
        if after_sheets_jack && letters(&self.text[span.clone()]).eq(['d']) {
            return Err(Misspelling::LoneD);
        }
        if self.lead.is_none()
            && let Some((_, last)) = self.waiting.last_mut()
        {
            last.end = span.end;
            return self.settle(suits);
        }
        self.end_group()?;
        let [suit] = *suits else { return Err(Misspelling::NotACard) };
        self.lead = Some(Lead { suit, unused: Some(span.start) });
        Ok(())
    }

    /// Completes the waiting ranks with these suits.
    fn settle(&mut self, suits: &[Suit]) -> Result<(), Misspelling> {
        if self.waiting.len() > 1 && suits.len() > 1 {
            return Err(Misspelling::NotACard);
        }
        for (waiting, span) in std::mem::take(&mut self.waiting) {
            match waiting {
                Unsuited::Rank(rank) => {
                    suits.iter().for_each(|suit| self.give(Some(Card::new(rank, *suit)), span.clone()))
                }
                Unsuited::Joker(token) => (self.each)(Ok(token), span),
            }
        }
        Ok(())
    }

    /// Ends a group: the waiting ranks take the suit written before them. With no such suit, they are an error.
    fn end_group(&mut self) -> Result<(), Misspelling> {
        match self.lead {
            Some(Lead { suit, unused: None }) => self.settle(&[suit])?,
            None if self.waiting.is_empty() => {}
            Some(_) | None => return Err(Misspelling::NotACard),
        }
        self.lead = None;
        Ok(())
    }

    /// Reads `first` and the next word if they are just two of one suit, joined by a hyphen.
    fn range(&mut self, previous: usize, first: Range<usize>, ranges: Ranges) -> Option<()> {
        let is_joined =
            |gap: Range<usize>| self.text[gap.clone()].contains(is_hyphen) && !self.text[gap].contains([',', ';']);
        let joined_on = |end: usize| next_word(self.text, end).filter(|next| is_joined(end..next.start));
        let second = joined_on(first.end).filter(|second| joined_on(second.end).is_none())?;
        if previous > 0 && is_joined(previous..first.start) {
            return None;
        }
        let mut speller = *self.speller;
        let mut one =
            |span: &Range<usize>| match speller.word(self.text[span.clone()].split('=').next()?.trim_end()).ok()? {
                Word::Cards { cards, .. } if cards.len() == 1 => Some((cards[0]?.rank()?, cards[0]?.suit())),
                Word::Ranks(ranks) if ranks.len() == 1 => Some((ranks[0], None)),
                _ => None,
            };
        let ((from, own_suit), (to, suit)) = (one(&first)?, one(&second)?);
        let suit = suit.filter(|suit| own_suit.is_none_or(|own| own == *suit))?;
        let span = first.start..second.end;
        (*self.speller, self.at) = (speller, second.end);
        let between =
            if ranges == Ranges::Read && !self.text[span.clone()].contains('=') { between(from, to) } else { None };
        match between.ok_or(Misspelling::Range).and_then(|ranks| self.settle(&[suit]).map(|()| ranks)) {
            Ok(ranks) => ranks.into_iter().for_each(|rank| self.give(Some(Card::new(rank, suit)), span.clone())),
            Err(misspelling) => self.refuse(span.start, misspelling),
        }
        Some(())
    }
}

/// The ranks from one to another. An ace is low at the start and high at the end. `None` if the other way round, past
/// the ace, is shorter and may be meant.
fn between(from: Rank, to: Rank) -> Option<Vec<Rank>> {
    let (start, end) = (from.number(), if to == Rank::ACE { 14 } else { to.number() });
    let may_turn_corner = from == Rank::ACE || to == Rank::ACE || start > end;
    let unclear = from == to || (may_turn_corner && start.abs_diff(end) > 6);
    let ascending = (start.min(end)..=start.max(end)).map(Rank::at);
    (!unclear).then(|| if start < end { ascending.collect() } else { ascending.rev().collect() })
}
