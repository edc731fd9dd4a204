//! Values that are cards.

use super::reader::{Reader, number};
use crate::cards::spelling::{Ranges, Token};
use crate::cards::{Card, Written};
use crate::engine::Shown;
use crate::record::tree::Meaning;
use crate::record::{Key, Node, Problem, keys, limits};
use std::ops::Range;

const CARDS: &str = "cards, such as `8D 9D 10D`";
const MELD: &str = "a meld, such as `8D 9D 10D`";

/// Whether a value is one card as programs write it: `{rank: Q, suit: spades}`.
pub(super) fn is_card_mapping(node: &Node) -> bool {
    node.entries().iter().any(|entry| entry.key.typed().is_some_and(|key| keys::CARD.key(key).is_some()))
}

/// Spells out a card given as a mapping. A joker's suit is ignored, since it can only be a colour.
fn in_words(reader: &mut Reader, node: &Node) -> Option<String> {
    let fields = reader.fields(node, &keys::CARD, "a card")?;
    let mut word =
        |node: &Node| node.typed().map(String::from).or_else(|| reader.wrong_kind(node, "a word or a number"));
    let rank = word(fields.get(Key::Rank).or(fields.get(Key::Value))?)?;
    match fields.get(Key::Suit) {
        Some(suit) if rank.parse() != Ok(Card::JOKER) => Some(format!("{rank} of {}", word(suit)?)),
        _ => Some(rank),
    }
}

/// Passes cards to `take`, which says whether each is allowed here.
struct Gatherer<F> {
    ranges: Ranges,
    take: F,
    count: usize,
}

impl<F: FnMut(Token) -> bool> Gatherer<F> {
    /// One string or mapping, or a list of them.
    fn value(&mut self, reader: &mut Reader, node: &Node, expected: &str) -> Option<()> {
        match node.meaning() {
            Meaning::List(items) => {
                items.iter().map(|item| self.item(reader, item, "a card")).fold(Some(()), Option::and)
            }
            // A negative number gets its own error, from `count`.
            _ if number(node).is_some() && reader.count(node).is_none() => None,
            _ => self.item(reader, node, expected),
        }
    }

    fn item(&mut self, reader: &mut Reader, node: &Node, expected: &str) -> Option<()> {
        match (node.meaning(), node.typed()) {
            (Meaning::Text(_) | Meaning::Whole(_), Some(text)) => self.text(reader, node, text, 0..text.len()),
            _ if is_card_mapping(node) => {
                in_words(reader, node).and_then(|text| self.text(reader, node, &text, 0..text.len()))
            }
            _ => reader.wrong_kind(node, expected),
        }
    }

    /// These bytes of a scalar's text.
    fn text(&mut self, reader: &mut Reader, node: &Node, text: &str, bytes: Range<usize>) -> Option<()> {
        let (mut refused, within_limit) = (Vec::new(), self.count <= limits::CARDS);
        reader.speller.read(&text[bytes.clone()], self.ranges, |token, word| {
            self.count += 1;
            if self.count <= limits::CARDS && !token.is_ok_and(&mut self.take) {
                refused.push((token, bytes.start + word.start..bytes.start + word.end));
            }
        });
        if self.count > limits::CARDS {
            return within_limit.then(|| reader.refuse(node, || Problem::too_many("cards", limits::CARDS)))?;
        } else if refused.is_empty() {
            return Some(());
        }
        reader.check_comment(node)?;
        for (token, word) in refused {
            reader.refuse_word(node, text, word.clone(), || Problem::of_card(&text[word], token));
        }
        None
    }
}

fn gather<T>(
    reader: &mut Reader,
    node: &Node,
    expected: &str,
    ranges: Ranges,
    fit: impl Fn(Token) -> Option<T>,
) -> Option<Vec<T>> {
    let mut cards = Vec::with_capacity(16);
    Gatherer { ranges, count: 0, take: |token| fit(token).map(|card| cards.push(card)).is_some() }
        .value(reader, node, expected)?;
    Some(cards)
}

/// Exactly one card, face up.
pub(super) fn card(reader: &mut Reader, node: &Node) -> Option<Card> {
    if let Meaning::Text(text) = node.meaning()
        && let Some(card) = reader.speller.one_card(text)
    {
        return Some(card);
    }
    match gather(reader, node, "one card", Ranges::Refuse, Token::face_up)?[..] {
        [card] => Some(card),
        [] => reader.refuse(node, || Problem::wrong_kind("one card", "none")),
        ref cards => reader.refuse(node, || Problem::wrong_kind("one card", &format!("{} cards", cards.len()))),
    }
}

pub(super) fn face_up(reader: &mut Reader, node: &Node, expected: Option<&str>) -> Option<Vec<Card>> {
    gather(reader, node, expected.unwrap_or(CARDS), Ranges::Refuse, Token::face_up)
}

/// Cards of which some may be hidden, or a number of hidden cards.
pub(super) fn face_down(reader: &mut Reader, node: &Node, expected: Option<&str>) -> Option<Vec<Option<Card>>> {
    if number(node).is_some() {
        return Some(vec![None; limits::CARDS.min(reader.count(node)? as usize)]);
    }
    gather(reader, node, expected.unwrap_or(CARDS), Ranges::Refuse, Token::unpinned)
}

pub(super) fn hand(reader: &mut Reader, node: &Node) -> Option<Shown> {
    if number(node).is_some() {
        return Some(Shown { cards: Vec::new(), hidden: reader.count(node)? });
    }
    let all = face_down(reader, node, None)?;
    let cards: Vec<Card> = all.iter().flatten().copied().collect();
    Some(Shown { hidden: (all.len() - cards.len()) as u32, cards })
}

/// Cards added to a meld. Two with a hyphen may be its two ends.
pub(super) fn added(reader: &mut Reader, node: &Node) -> Option<Written> {
    gather(reader, node, CARDS, Ranges::Refuse, Token::slot)
}

pub(super) fn meld(reader: &mut Reader, node: &Node, expected: Option<&str>) -> Option<Written> {
    gather(reader, node, expected.unwrap_or(MELD), Ranges::Read, Token::slot)
}

/// A list of melds. One string, or a list of single cards, is one meld; a `|` in a string separates two.
pub(super) fn melds(reader: &mut Reader, node: &Node) -> Option<Vec<Written>> {
    let is_list = match node.meaning() {
        Meaning::Text(_) => false,
        Meaning::List(_) => true,
        _ => return reader.wrong_kind(node, "melds, such as `[8D 9D 10D, 6H 6S 6C]`"),
    };
    reader.check_length(node, "melds")?;
    let mut melds = Vec::new();
    for item in node.items() {
        match item.meaning() {
            Meaning::Text(text) if text.contains('|') => melds.extend(parted(reader, item, text)),
            _ => melds.extend(meld(reader, item, None).filter(|meld| is_list || !meld.is_empty())),
        }
    }
    if melds.len() > limits::ENTRIES {
        return reader.refuse(node, || Problem::too_many("melds", limits::ENTRIES));
    }
    let is_flat = node.items().iter().all(|item| !matches!(item.meaning(), Meaning::List(_)));
    let of_single_cards = is_flat && melds.len() == node.items().len() && melds.iter().all(|meld| meld.len() == 1);
    Some(if of_single_cards && melds.len() > 1 { vec![melds.concat()] } else { melds })
}

fn parted(reader: &mut Reader, node: &Node, text: &str) -> Vec<Written> {
    let mut start = 0;
    let each = text.split('|').take(limits::ENTRIES + 1).map(|part| {
        let (bytes, mut meld) = (start..start + part.len(), Written::new());
        start = bytes.end + 1;
        let take = |token: Token| token.slot().map(|slot| meld.push(slot)).is_some();
        Gatherer { ranges: Ranges::Read, count: 0, take }.text(reader, node, text, bytes);
        meld
    });
    each.collect()
}
