//! Values that are cards.

use super::reader::{Reader, number};
use crate::cards::spelling::{Misspelling, Token};
use crate::cards::{Card, Slot, Written};
use crate::engine::Shown;
use crate::record::problem::quoted;
use crate::record::tree::Meaning;
use crate::record::{Node, Problem, limits};
use crate::rules::Code;

const CARDS: &str = "cards, such as `8D 9D 10D`";

/// Gives `take` each card of one string, or of a list of strings. It says whether the card may stand here.
fn each_card(reader: &mut Reader, node: &Node, expected: &str, mut take: impl FnMut(Token) -> bool) -> Option<()> {
    if number(node).is_some() {
        // A negative number is wrong for a reason of its own.
        reader.count(node)?;
    }
    let (mut count, mut sound) = (0, true);
    let expected = if matches!(node.meaning(), Meaning::List(_)) { "a card" } else { expected };
    for item in node.items() {
        let (Meaning::Text(_) | Meaning::Whole(_), Some(text)) = (item.meaning(), item.typed()) else {
            sound &= reader.wrong_kind::<()>(item, expected).is_some();
            continue;
        };
        let mut refused = Vec::new();
        reader.speller.read(text, |token, word| {
            count += 1;
            if count <= limits::CARDS && !token.is_ok_and(&mut take) {
                refused.push((token, word));
            }
        });
        if count > limits::CARDS {
            return reader.refuse(item, || Problem::too_many("cards", limits::CARDS));
        }
        sound &= refused.is_empty();
        for (token, word) in refused {
            reader.refuse_word(item, text, word.clone(), || refusal(&text[word], token));
        }
    }
    sound.then_some(())
}

fn refusal(word: &str, token: Result<Token, Misspelling>) -> Problem {
    let misplaced = |why: &str| Problem::new(Code::BadCard, format!("{} {why}", quoted(word)));
    match token {
        Err(misspelling) => Problem::misspelt(word, misspelling),
        Ok(Token { card: None, .. }) => misplaced("is a hidden card, but this card lies face up")
            .help("only hands, the stock and `draw` may hide a card"),
        Ok(_) => misplaced("is a pin, which means something only in a meld").help("write the card alone"),
    }
}

fn gather<T>(reader: &mut Reader, node: &Node, expected: &str, fit: impl Fn(Token) -> Option<T>) -> Option<Vec<T>> {
    let mut cards = Vec::with_capacity(16);
    each_card(reader, node, expected, |token| fit(token).map(|card| cards.push(card)).is_some())?;
    Some(cards)
}

/// Exactly one card, face up.
pub(super) fn card(reader: &mut Reader, node: &Node) -> Option<Card> {
    let (mut found, mut count) = (None, 0);
    each_card(reader, node, "one card", |token| {
        (found, count) = (token.face_up(), count + 1);
        found.is_some()
    })?;
    match count {
        0 => reader.refuse(node, || Problem::wrong_kind("one card", "none")),
        1 => found,
        _ => reader.refuse(node, || Problem::wrong_kind("one card", &format!("{count} cards"))),
    }
}

pub(super) fn face_up(reader: &mut Reader, node: &Node, expected: Option<&str>) -> Option<Vec<Card>> {
    gather(reader, node, expected.unwrap_or(CARDS), Token::face_up)
}

/// Cards of which some may be hidden, or a number of hidden cards.
pub(super) fn face_down(reader: &mut Reader, node: &Node, expected: Option<&str>) -> Option<Vec<Option<Card>>> {
    if number(node).is_some() {
        return Some(vec![None; limits::CARDS.min(reader.count(node)? as usize)]);
    }
    gather(reader, node, expected.unwrap_or(CARDS), |token| token.pin.is_none().then_some(token.card))
}

pub(super) fn hand(reader: &mut Reader, node: &Node) -> Option<Shown> {
    if number(node).is_some() {
        return Some(Shown { cards: Vec::new(), hidden: reader.count(node)? });
    }
    let all = face_down(reader, node, None)?;
    let cards: Vec<Card> = all.iter().flatten().copied().collect();
    Some(Shown { hidden: (all.len() - cards.len()) as u32, cards })
}

/// Cards that may be pinned.
pub(super) fn slots(reader: &mut Reader, node: &Node, expected: Option<&str>) -> Option<Written> {
    gather(reader, node, expected.unwrap_or(CARDS), |token| Some(Slot { card: token.card?, pin: token.pin }))
}

pub(super) fn meld(reader: &mut Reader, node: &Node) -> Option<Written> {
    slots(reader, node, Some("a meld, such as `8D 9D 10D`"))
}

/// A list of melds. One string, or a list of single cards, is one meld.
pub(super) fn melds(reader: &mut Reader, node: &Node) -> Option<Vec<Written>> {
    let items = match node.meaning() {
        Meaning::Text(_) => {
            return meld(reader, node).map(|meld| if meld.is_empty() { Vec::new() } else { vec![meld] });
        }
        Meaning::List(items) => items,
        _ => return reader.wrong_kind(node, "melds, such as `[8D 9D 10D, 6H 6S 6C]`"),
    };
    reader.check_length(node, "melds")?;
    let melds: Vec<Written> = items.iter().filter_map(|item| meld(reader, item)).collect();
    let of_single_cards = items.iter().all(|item| item.typed().is_some()) && melds.iter().all(|meld| meld.len() == 1);
    Some(if of_single_cards && melds.len() > 1 { vec![melds.concat()] } else { melds })
}
