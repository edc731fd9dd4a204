//! A turn or a showdown entry that is written as a mapping.

use super::cards::{self, card, is_card_mapping};
use super::fields::Fields;
use super::reader::{Reader, number, truth};
use crate::cards::Card;
use crate::engine::{Addition, Draw, Lay, Swap, Take, Target, Turn};
use crate::record::keys::{self, HIDDEN_CARD, UNNAMED_DRAW, WHOLE_LINE};
use crate::record::shorthand::{self, ParsedLine, Role};
use crate::record::tree::Meaning;
use crate::record::{Key, Node, Problem};
use crate::rules::{Code, nearest, spells};

/// `own` is the number that a turn should have, and `is_named` says that it is nested under a player's name.
pub(super) fn mapping<'n>(
    reader: &mut Reader<'n>,
    node: &'n Node<'n>,
    role: Role,
    own: Option<usize>,
    is_named: bool,
) -> Option<ParsedLine> {
    let (shape, expected) = match role {
        Role::Turn => (&keys::TURN, "a turn, such as `draw QH, discard 3C` or `{draw: QH, discard: 3C}`"),
        Role::Showdown => (&keys::SHOW, "a showdown entry, such as `{player: North, left: 2C 9H}`"),
    };
    let fields = reader.fields_beside(node, shape, expected, is_named.then_some(Key::Player))?;
    if let Some((node, written)) = fields.get(Key::Turn).and_then(|node| Some((node, reader.count(node)?))) {
        reader.check_number(own, written as usize, |reader| reader.place_of(node));
    }
    let buries_unseen = fields.get(Key::Bury).and_then(Node::typed).is_some_and(is_hidden_card);
    let turn = Turn {
        player: fields.get(Key::Player).and_then(|node| reader.seat(node)),
        bury: fields.get(Key::Bury).filter(|_| !buries_unseen).and_then(|node| card(reader, node)),
        buries_unseen,
        draw: fields.get(Key::Draw).and_then(|node| draw(reader, node)),
        take: fields.get(Key::Take).or(fields.get(Key::Wipe)).and_then(|node| take(reader, node)),
        lay: lay(reader, &fields),
        discard: fields.get(Key::Discard).or(fields.get(Key::Throw)).and_then(|node| discard(reader, node)),
        stands: reader.is_set(&fields, Key::Stands),
    };
    let left = fields.get(Key::Left).and_then(|node| cards::hand(reader, node));
    Some(ParsedLine { turn, left, ..ParsedLine::default() })
}

/// Reads a value as shorthand. `part` takes out of the parsed turn everything that this key is allowed to set.
fn clause<T>(reader: &mut Reader, node: &Node, key: Key, text: &str, part: impl FnOnce(&mut Turn) -> T) -> Option<T> {
    match shorthand::read_value(key, text, &mut reader.speller) {
        Ok(mut turn) => match (part(&mut turn), turn == Turn::default()) {
            (part, true) => Some(part),
            (_, false) => reader.refuse(node, || {
                Problem::new(Code::BadValue, format!("this says more than belongs under `{}`", key.name()))
                    .help("give each part of the turn its own key")
            }),
        },
        Err(error) => {
            reader.refuse_word(node, text, error.span, || error.problem);
            None
        }
    }
}

/// The text of a value that has the word `to` in it.
fn with_to<'n>(node: &'n Node<'n>) -> Option<&'n str> {
    node.typed()
        .filter(|text| text.contains(['o', 'O']) && text.split_whitespace().any(|word| word.eq_ignore_ascii_case("to")))
}

fn is_hidden_card(text: &str) -> bool {
    [HIDDEN_CARD, "??", "?"].iter().any(|word| spells(text, word))
}

fn discard(reader: &mut Reader, node: &Node) -> Option<Card> {
    let is_unseen = node.typed().is_some_and(|text| text.starts_with(['x', 'X', '?']) && is_hidden_card(text));
    if is_unseen { reader.refuse(node, Problem::unseen_discard) } else { card(reader, node) }
}

fn draw(reader: &mut Reader, node: &Node) -> Option<Draw> {
    let text = match node.meaning() {
        Meaning::Flag(draws) => return draws.then_some(Draw::Unnamed),
        Meaning::Text(text) => text,
        Meaning::List(_) => return card(reader, node).map(Draw::Named),
        Meaning::Map(_) if is_card_mapping(node) => return card(reader, node).map(Draw::Named),
        _ => return reader.wrong_kind(node, "the card drawn, or `stock`"),
    };
    if let Some(card) = reader.speller.one_card(text) {
        return Some(Draw::Named(card));
    }
    let is_one_of = |words: &[&str]| words.iter().any(|word| spells(text, word));
    if spells(text, UNNAMED_DRAW) || is_hidden_card(text) {
        Some(Draw::Unnamed)
    } else if let Some(draws) = truth(node) {
        draws.then_some(Draw::Unnamed)
    } else if is_one_of(&["deck", "pile", "line", "discard", "warehouse"]) {
        let problem = Problem::new(Code::BadCard, format!("`{}` is not a card", text.trim()));
        reader.refuse(node, || problem.help("write `draw: stock` for the stock, or `take: 1` for the top of the line"))
    } else if nearest(text, [UNNAMED_DRAW]).is_some() {
        reader.refuse(node, || Problem { code: Code::BadCard, ..Problem::not_one_of(text, "a card", &[UNNAMED_DRAW]) })
    } else {
        card(reader, node).map(Draw::Named)
    }
}

fn take<'n>(reader: &mut Reader<'n>, node: &'n Node<'n>) -> Option<Take> {
    const TAKE: &str = "how many cards are taken, those cards, or `{to: 6H}`";
    if node.typed().is_some_and(|text| spells(text, WHOLE_LINE)) {
        Some(Take::All)
    } else if let Some(text) = with_to(node) {
        clause(reader, node, Key::Take, text, |turn| turn.take.take())?
    } else if matches!(node.meaning(), Meaning::Map(_)) && !is_card_mapping(node) {
        let deepest = reader.fields(node, &keys::TAKE, TAKE)?.get(Key::Deepest)?;
        card(reader, deepest).map(Take::DownTo)
    } else if number(node).is_some() {
        Turn::taking(reader.count(node)? as usize).take
    } else {
        cards::face_up(reader, node, Some(TAKE)).filter(|cards| !cards.is_empty()).map(Take::Cards)
    }
}

fn lay<'n>(reader: &mut Reader<'n>, fields: &Fields<'n>) -> Lay {
    let laid = fields.get(Key::Meld).and_then(|node| cards::melds(reader, node));
    let table = fields.get(Key::Table).and_then(|node| cards::melds(reader, node));
    Lay {
        swaps: fields.get(Key::Swap).and_then(|node| swaps(reader, node)).unwrap_or_default(),
        is_table: table.is_some(),
        melds: table.or(laid).unwrap_or_default(),
        additions: fields.get(Key::Add).and_then(|node| additions(reader, node)).unwrap_or_default(),
    }
}

fn swaps(reader: &mut Reader, node: &Node) -> Option<Vec<Swap>> {
    reader.check_length(node, "swaps")?;
    let each = node.items().iter().filter_map(|item| match item.meaning() {
        Meaning::Text(text) => clause(reader, item, Key::Swap, text, |turn| std::mem::take(&mut turn.lay.swaps)),
        _ => reader.wrong_kind(item, "a swap, such as `5C for JK`"),
    });
    Some(each.flatten().collect())
}

const ADDITION: &str = "cards to add, or `{cards: 7H, to: 1}`";

/// A list of additions, or one, or just cards.
fn additions<'n>(reader: &mut Reader<'n>, node: &'n Node<'n>) -> Option<Vec<Addition>> {
    if matches!(node.meaning(), Meaning::Text(_)) && with_to(node).is_none() {
        let cards = cards::added(reader, node).filter(|cards| !cards.is_empty())?;
        return Some(vec![Addition { cards, to: Target::WhereItFits }]);
    }
    reader.check_length(node, "additions")?;
    let mut additions = Vec::new();
    for item in node.items() {
        match with_to(item) {
            Some(text) => {
                let read = clause(reader, item, Key::Add, text, |turn| std::mem::take(&mut turn.lay.additions));
                additions.extend(read.unwrap_or_default());
            }
            None => additions.extend(addition(reader, item)),
        }
    }
    let is_cards = |item: &Node| (item.typed().is_some() && with_to(item).is_none()) || is_card_mapping(item);
    if additions.len() > 1 && node.items().iter().all(is_cards) {
        let cards = additions.into_iter().flat_map(|addition| addition.cards);
        return Some(vec![Addition::new(Target::WhereItFits, cards)]);
    }
    Some(additions)
}

fn addition<'n>(reader: &mut Reader<'n>, node: &'n Node<'n>) -> Option<Addition> {
    let (cards, to) = match node.meaning() {
        Meaning::Text(_) | Meaning::List(_) => (Some(node), None),
        Meaning::Map(_) if is_card_mapping(node) => (Some(node), None),
        _ => reader
            .fields(node, &keys::ADDITION, ADDITION)
            .map(|fields| (fields.get(Key::Cards), fields.get(Key::To)))?,
    };
    let to = to.and_then(|node| target(reader, node)).unwrap_or(Target::WhereItFits);
    match cards::added(reader, cards?)? {
        cards if cards.is_empty() => reader.refuse(node, || Problem::wrong_kind("cards to add", "none")),
        cards => Some(Addition { cards, to }),
    }
}

fn target(reader: &mut Reader, node: &Node) -> Option<Target> {
    match number(node) {
        Some(number @ 1..) => Some(Target::Number(usize::try_from(number).unwrap_or(usize::MAX))),
        Some(number) => reader.refuse(node, || Problem::no_such_meld_number(number)),
        None => {
            // Pins may be copied along with a meld's cards, and do not help to name it.
            let named = cards::meld(reader, node, Some("the number of a meld, or cards of it"))?;
            (!named.is_empty()).then(|| Target::Holding(named.iter().map(|slot| slot.card).collect()))
        }
    }
}
