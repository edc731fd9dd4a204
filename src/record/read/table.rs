//! How the cards lie: a deal, a state, and the `now` that has a state's keys.

use super::cards::{self, card};
use super::fields::Fields;
use super::reader::{Reader, number};
use crate::engine::{Deal, Now, Position, StockSetup};
use crate::record::keys::{self, UNKNOWN_HAND};
use crate::record::tree::Meaning;
use crate::record::{Key, Node, Problem};
use crate::rules::{Code, spells};

pub(super) fn deal<'n>(reader: &mut Reader<'n>, node: &'n Node<'n>) -> Option<Deal> {
    let fields = reader.fields(node, &keys::DEAL, "a deal: `hands`, `under`, `upcard` and `stock`")?;
    let hands = fields.get(Key::DealtHands).and_then(|node| reader.by_player(node, cards::hand)).unwrap_or_default();
    let under = fields.get(Key::Under).and_then(|node| card(reader, node));
    let upcard = fields.get(Key::Upcard).and_then(|node| card(reader, node));
    let stock = fields.get(Key::DealtStock).and_then(|node| cards::face_down(reader, node, None)).unwrap_or_default();
    Some(Deal { dealer: None, hands, under, upcard: upcard?, stock, stands: reader.is_set(&fields, Key::DealStands) })
}

/// The keys that a state and a `now` have in common.
fn as_it_lies<'n>(reader: &mut Reader<'n>, fields: &Fields<'n>) -> Now {
    let hand_if_known = |reader: &mut Reader, node: &Node| match node.typed() {
        Some(word) if spells(word, UNKNOWN_HAND) => Some(None),
        _ => cards::hand(reader, node).map(Some),
    };
    Now {
        next: fields.get(Key::Next).and_then(|node| reader.seat(node)),
        hands: fields.get(Key::Hands).and_then(|node| reader.by_player(node, hand_if_known)).unwrap_or_default(),
        melds: fields.get(Key::Melds).and_then(|node| reader.by_player(node, cards::melds)).unwrap_or_default(),
        line: fields.get(Key::Line).and_then(|node| cards::face_up(reader, node, None)),
        under: fields.get(Key::Under).and_then(|node| card(reader, node)),
        stock: fields.get(Key::Stock).and_then(|node| stock(reader, node)),
        upcard_in_line: fields.get(Key::UpcardInLine).and_then(|node| reader.flag(node)),
        may_restart: fields.get(Key::MayRestart).and_then(|node| reader.flag(node)),
    }
}

pub(super) fn position<'n>(reader: &mut Reader<'n>, node: &'n Node<'n>) -> Option<Box<Position>> {
    let noted = reader.problems_noted();
    let fields = reader.fields(node, &keys::STATE, "a state: `next`, `hands`, `melds`, `line` and so on")?;
    let given = as_it_lies(reader, &fields);
    let has_hand = given.hands.iter().any(|(seat, _)| Some(*seat) == given.next);
    let gone = fields.get(Key::Resigned).and_then(|node| reader.list(node, super::game::LIST, Reader::seat));
    let penalties = fields.get(Key::Penalties).and_then(|node| reader.by_player(node, Reader::count));
    let position = Position {
        gone: gone.unwrap_or_default(),
        penalties: penalties.unwrap_or_default(),
        stands: reader.is_set(&fields, Key::StateStands),
        hands: given.hands.into_iter().filter_map(|(seat, hand)| Some((seat, hand?))).collect(),
        melds: given.melds,
        line: given.line.unwrap_or_default(),
        under: given.under,
        stock: given.stock.unwrap_or_default(),
        // A restart can only be on the first turn, when the upcard is still there.
        upcard_in_line: given.upcard_in_line.or(given.may_restart).unwrap_or(false),
        may_restart: given.may_restart.unwrap_or(false),
        next: given.next?,
    };
    if !has_hand && reader.problems_noted() == noted {
        let message = format!("`hands` has no hand for {}, whose turn it is", reader.names[position.next.index()]);
        let help = format!("give their cards, how many they hold, or `{UNKNOWN_HAND}`");
        reader.missing(node, Key::Hands, Problem::new(Code::MissingKey, message).help(help));
    }
    Some(Box::new(position))
}

pub(super) fn now<'n>(reader: &mut Reader<'n>, node: &'n Node<'n>) -> Option<Now> {
    const NOW: &str = "how the table lies, such as `{next: Ravi, line: AC 7S 4C}`";
    let noted = reader.problems_noted();
    let fields = reader.fields(node, &keys::NOW, NOW)?;
    let now = as_it_lies(reader, &fields);
    let without_hand = now.melds.iter().find(|(seat, _)| now.hands.iter().all(|(own, _)| own != seat));
    match without_hand {
        _ if reader.problems_noted() > noted => {}
        Some((seat, _)) => reader.missing(node, Key::Hands, Problem::melds_without_hand(&reader.names[seat.index()])),
        None if now == Now::default() => return reader.refuse(node, || Problem::wrong_kind(NOW, "nothing")),
        None => {}
    }
    Some(now)
}

fn stock<'n>(reader: &mut Reader<'n>, node: &'n Node<'n>) -> Option<StockSetup> {
    const STOCK: &str = "a number of cards, the top cards, or `{top: QH 2C, count: 12}`";
    if number(node).is_some() {
        return Some(StockSetup { count: Some(reader.count(node)?), ..StockSetup::default() });
    } else if !matches!(node.meaning(), Meaning::Map(_)) || cards::is_card_mapping(node) {
        return Some(StockSetup { top: cards::face_down(reader, node, Some(STOCK))?, ..StockSetup::default() });
    }
    let fields = reader.fields(node, &keys::STOCK, STOCK)?;
    let stock = StockSetup {
        top: fields.get(Key::Top).and_then(|node| cards::face_down(reader, node, None)).unwrap_or_default(),
        count: fields.get(Key::Count).and_then(|node| reader.count(node)),
        buried: fields.get(Key::Buried).and_then(|node| cards::face_up(reader, node, None)).unwrap_or_default(),
    };
    if let Some(count) = stock.count.filter(|count| (*count as usize) < stock.top.len()) {
        let message = format!("`count` is {count}, but `top` lists {}", stock.top.len());
        reader.refuse_after(node, fields.get(Key::Count)?, Problem::new(Code::BadValue, message));
    }
    Some(stock)
}
