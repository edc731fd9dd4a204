//! Turns and showdown entries.

use super::cards::{self, card};
use super::reader::{Fields, Reader, number, truth};
use crate::engine::{Addition, Draw, Lay, Show, Take, Target, Turn};
use crate::record::keys::{self, UNNAMED_DRAW};
use crate::record::tree::Meaning;
use crate::record::{Key, Node, Problem, limits};
use crate::rules::{Code, nearest, spells};

pub(super) fn turns<'n>(reader: &mut Reader<'n>, node: &'n Node<'n>) -> Option<Vec<Turn>> {
    reader.list(node, "a list of turns, with a dash before each", turn)
}

pub(super) fn turn<'n>(reader: &mut Reader<'n>, node: &'n Node<'n>) -> Option<Turn> {
    reader.turns += 1;
    if reader.turns == limits::TURNS + 1 {
        return reader.refuse(node, || Problem::too_many("turns", limits::TURNS));
    } else if reader.turns > limits::TURNS {
        return None;
    }
    let fields = reader.fields(node, &keys::TURN, "a turn, such as `{draw: QH, discard: 3C}`")?;
    Some(Turn {
        player: fields.get(Key::Player).and_then(|node| reader.seat(node)),
        bury: fields.get(Key::Bury).and_then(|node| card(reader, node)),
        draw: fields.get(Key::Draw).and_then(|node| draw(reader, node)),
        take: fields.get(Key::Take).and_then(|node| take(reader, node)),
        lay: lay(reader, &fields),
        discard: fields.get(Key::Discard).and_then(|node| card(reader, node)),
    })
}

fn draw(reader: &mut Reader, node: &Node) -> Option<Draw> {
    let text = match node.meaning() {
        Meaning::Flag(draws) => return draws.then_some(Draw::Unnamed),
        Meaning::Text(text) => text,
        Meaning::List(_) => return card(reader, node).map(Draw::Named),
        _ => return reader.wrong_kind(node, "the card drawn, or `stock`"),
    };
    if let Some(card) = reader.speller.one_card(text) {
        return Some(Draw::Named(card));
    }
    let is_one_of = |words: &[&str]| words.iter().any(|word| spells(text, word));
    if is_one_of(&[UNNAMED_DRAW, "XX", "??"]) {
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
    if let Meaning::Map(_) = node.meaning() {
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
        is_table: table.is_some(),
        melds: table.or(laid).unwrap_or_default(),
        additions: fields.get(Key::Add).and_then(|node| additions(reader, node)).unwrap_or_default(),
    }
}

const ADDITION: &str = "cards to add, or `{cards: 7H, to: 1}`";

/// A list of additions, or one, or just cards.
fn additions<'n>(reader: &mut Reader<'n>, node: &'n Node<'n>) -> Option<Vec<Addition>> {
    if let Meaning::Text(_) = node.meaning() {
        let cards = cards::slots(reader, node, None).filter(|cards| !cards.is_empty())?;
        return Some(vec![Addition { cards, to: Target::WhereItFits }]);
    }
    reader.check_length(node, "additions")?;
    let additions: Vec<Addition> = node.items().iter().filter_map(|item| addition(reader, item)).collect();
    if additions.len() > 1 && node.items().iter().all(|item| item.typed().is_some()) {
        return Some(vec![Addition::new(
            Target::WhereItFits,
            additions.into_iter().flat_map(|addition| addition.cards),
        )]);
    }
    Some(additions)
}

fn addition<'n>(reader: &mut Reader<'n>, node: &'n Node<'n>) -> Option<Addition> {
    let (cards, to) = match node.meaning() {
        Meaning::Text(_) | Meaning::List(_) => (Some(node), None),
        _ => reader
            .fields(node, &keys::ADDITION, ADDITION)
            .map(|fields| (fields.get(Key::Cards), fields.get(Key::To)))?,
    };
    let to = to.and_then(|node| target(reader, node)).unwrap_or(Target::WhereItFits);
    match cards::slots(reader, cards?, None)? {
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
            let named = cards::slots(reader, node, Some("the number of a meld, or cards of it"))?;
            (!named.is_empty()).then(|| Target::Holding(named.iter().map(|slot| slot.card).collect()))
        }
    }
}

pub(super) fn showdown<'n>(reader: &mut Reader<'n>, node: &'n Node<'n>) -> Option<Vec<Show>> {
    reader.check_length(node, "entries")?;
    let noted = reader.problems_noted();
    let shows = reader.list(node, "a list with an entry for each player who shows their cards", show)?;
    let repeats = |at: &usize| shows[..*at].iter().any(|earlier| earlier.player == shows[*at].player);
    // Places in the list are only right if no entry was dropped.
    if reader.problems_noted() == noted
        && let Some(again) = (0..shows.len()).find(repeats)
    {
        let entry = &node.items()[again];
        let problem = Problem::new(Code::BadValue, "this player is in the showdown twice");
        reader.refuse_after(
            node,
            entry.get(Key::Player).unwrap_or(entry),
            problem.help("put all that they lay and show in one entry"),
        );
    }
    Some(shows)
}

fn show<'n>(reader: &mut Reader<'n>, node: &'n Node<'n>) -> Option<Show> {
    let fields = reader.fields(node, &keys::SHOW, "a showdown entry, such as `{player: North, left: 2C 9H}`")?;
    let player = fields.get(Key::Player).and_then(|node| reader.seat(node));
    let (lay, left) = (lay(reader, &fields), fields.get(Key::Left).and_then(|node| cards::hand(reader, node)));
    Some(Show { player: player?, lay, left })
}
