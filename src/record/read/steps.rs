//! Turns and showdown entries in each form: a mapping, a line of text, or either after a name.

use super::reader::Reader;
use super::turn;
use crate::engine::{Part, Seat, Show, Turn};
use crate::record::keys;
use crate::record::names::seat_of;
use crate::record::problem::quoted;
use crate::record::shorthand::{self, Line, Stands};
use crate::record::steps::{Listed, listed, number_of};
use crate::record::tree::{Entry, Meaning};
use crate::record::{Key, Node, Problem, limits};
use crate::rules::{Code, nearest};

fn each<'n>(reader: &mut Reader<'n>, node: &'n Node<'n>, expected: &str) -> Option<Vec<Listed<'n>>> {
    let Some(steps) = listed(node) else { return reader.wrong_kind(node, expected) };
    if node.typed().is_some_and(|text| joins_turns(reader.source.text.get(node.span.range()).unwrap_or_default(), text))
    {
        let problem = Problem::new(Code::BadValue, "YAML runs these lines together as one");
        return reader.refuse(node, || problem.help("put `|` after the key's colon, or a dash before each line"));
    }
    let mut numbers = std::collections::HashSet::new();
    for key in steps.iter().filter_map(|step| step.number).filter(|key| !numbers.insert(number_of(key))) {
        reader.refuse::<()>(key, || Problem::duplicate(&key.as_key()).help("give each turn a number of its own"));
    }
    Some(steps)
}

/// Whether YAML has joined lines, in making `text` of what is `typed`, that were each meant as a turn. Programs break
/// a turn in two as well, but only a long one, or in quotes that have a blank line or a `\n` between turns.
fn joins_turns(typed: &str, text: &str) -> bool {
    const LONG: usize = 60;
    let lines = |text: &str| text.lines().filter(|line| !line.trim().is_empty()).count();
    let long = typed.lines().rev().skip(1).filter(|line| line.len() >= LONG).count();
    !(typed.starts_with(['\'', '"']) && text.trim().contains('\n')) && lines(typed) > lines(text).max(1) + long
}

pub(super) fn turns<'n>(reader: &mut Reader<'n>, node: &'n Node<'n>) -> Option<Vec<Turn>> {
    let steps = each(reader, node, "a list of turns, with a dash before each")?;
    let mut turns = Vec::with_capacity(steps.len().min(limits::TURNS));
    for (index, step) in steps.iter().enumerate() {
        reader.turn = Some(index + 1);
        turns.extend(turn(reader, step, index + 1));
    }
    reader.turn = None;
    Some(turns)
}

/// The turn whose own number is `own`.
pub(super) fn turn<'n>(reader: &mut Reader<'n>, step: &Listed<'n>, own: usize) -> Option<Turn> {
    reader.turns += 1;
    if reader.turns == limits::TURNS + 1 {
        return reader.refuse(step.item, || Problem::too_many("turns", limits::TURNS));
    } else if reader.turns > limits::TURNS {
        return None;
    }
    read(reader, step, Stands::Turn, Some(own)).map(|line| line.turn)
}

pub(super) fn showdown<'n>(reader: &mut Reader<'n>, node: &'n Node<'n>) -> Option<Vec<Show>> {
    let steps = each(reader, node, "a list with an entry for each player who shows their cards")?;
    if steps.len() > limits::ENTRIES {
        return reader.refuse(node, || Problem::too_many("entries", limits::ENTRIES));
    }
    let mut shows: Vec<Show> = Vec::new();
    for step in &steps {
        let Some(show) = show(reader, step, None) else { continue };
        if shows.iter().any(|earlier| earlier.player == show.player) {
            let problem = Problem::new(Code::BadValue, "this player is in the showdown twice")
                .help("put all that they lay and show in one entry");
            reader.refuse_after(node, step.item.get(Key::Player).unwrap_or(step.item), problem);
        }
        shows.push(show);
    }
    Some(shows)
}

/// A showdown entry, which is that of `by_default` if it is a line that names nobody.
pub(super) fn show<'n>(reader: &mut Reader<'n>, step: &Listed<'n>, by_default: Option<Seat>) -> Option<Show> {
    let Line { turn, left, .. } = read(reader, step, Stands::Showdown, None)?;
    if turn.player.or(by_default).is_none()
        && let Some((text, line)) = step.text()
    {
        let problem = Problem::new(Code::MissingKey, "this does not say whose cards these are")
            .help("begin with the name, as in `North: left 2C 9H`");
        reader.refuse_in_line(step, text, line, problem);
    }
    Some(Show { player: turn.player.or(by_default)?, lay: turn.lay, left })
}

fn read<'n>(reader: &mut Reader<'n>, step: &Listed<'n>, stands: Stands, own: Option<usize>) -> Option<Line> {
    if let Some((key, number)) = step.number.and_then(|key| Some((key, number_of(key)?))) {
        reader.check_number(own, number, |reader| reader.place_of(key));
    }
    let named = step.named().filter(|entry| is_heading(reader, entry));
    let player = named.and_then(|entry| heading(reader, &entry.key, own));
    let body = named.map_or(step.item, |entry| &entry.value);
    let mut line = match body.meaning() {
        Meaning::Text(text) => line(reader, step, text, stands, own)?,
        _ => turn::mapping(reader, body, stands, own, named.is_some())?,
    };
    if let Some((entry, _)) = named.zip(player.zip(line.turn.player).filter(|(outer, inner)| outer != inner)) {
        return reader.refuse(&entry.key, || {
            Problem::new(
                Code::BadValue,
                format!("this is given to {}, and to another player too", quoted(&entry.key.as_key())),
            )
        });
    }
    line.turn.player = line.turn.player.or(player);
    Some(line)
}

/// Whether an only key is meant for a number or a name, and is no slip for a key of a turn.
fn is_heading(reader: &Reader, entry: &Entry) -> bool {
    let typed = entry.key.as_key();
    let names = || reader.names.iter().map(String::as_str);
    let is_near_key = || nearest(&typed, keys::TURN.keys.iter().map(|key| key.name())).is_some();
    let is_name_like = || nearest(&typed, names()).is_some() || !typed.starts_with(char::is_lowercase);
    seat_of(&reader.names, &typed).is_some() || (!entry.value.is_nothing() && is_name_like() && !is_near_key())
}

/// `Meena`, `7. Meena` or `7`.
fn heading(reader: &mut Reader, key: &Node, own: Option<usize>) -> Option<Seat> {
    let typed = key.as_key();
    let numbered = number_of(key).map(|number| (number, 0..typed.len())).or_else(|| shorthand::number(&typed));
    let (Some((number, span)), None) = (numbered, seat_of(&reader.names, &typed)) else {
        return reader.seat_named(key, &typed);
    };
    reader.check_number(own, number, |reader| reader.place_of(key));
    Some(typed[span.end..].trim()).filter(|name| !name.is_empty()).and_then(|name| reader.seat_named(key, name))
}

fn line<'n>(
    reader: &mut Reader<'n>,
    step: &Listed<'n>,
    text: &str,
    stands: Stands,
    own: Option<usize>,
) -> Option<Line> {
    let bytes = step.line.clone().unwrap_or(0..text.len());
    let within = |span: std::ops::Range<usize>| bytes.start + span.start..bytes.start + span.end;
    match shorthand::read(&text[bytes.clone()], stands, &reader.names, &mut reader.speller) {
        Ok(line) => {
            if let Some((number, span)) = line.number.clone() {
                reader.check_number(own, number, |reader| reader.place_in_line(step, text, within(span)));
            }
            if let Some((seat, name)) =
                line.turn.player.zip(reader.mentions.as_ref().and_then(|_| line.mark(Part::Player)))
            {
                reader.mention(seat, step.body(), &text[within(name)]);
            }
            Some(line)
        }
        // Against a faulty list of players, every name would be one more problem.
        Err(slip) if slip.problem.code == Code::UnknownPlayer && !reader.is_seated() => None,
        Err(slip) => {
            reader.check_comment(step.body())?;
            reader.refuse_in_line(step, text, within(slip.span), slip.problem);
            None
        }
    }
}
