//! Turns and showdown entries in each form: a mapping, a line of text, or either after a name.

use super::reader::{Reader, number_in};
use super::{TurnOrIncident, table, turn};
use crate::cards::spelling::Speller;
use crate::engine::{Happening, Incident, Leaving, Part, Seat, Show, Turn};
use crate::record::keys;
use crate::record::names::seat_of;
use crate::record::problem::quoted;
use crate::record::shorthand::{self, LineError, ParsedLine, Role, RulingText};
use crate::record::steps::{ListedStep, has_ruling, listed, number_of};
use crate::record::tree::{MapEntry, Meaning};
use crate::record::{Key, Node, Problem, limits};
use crate::rules::{Code, nearest};

fn each<'n>(reader: &mut Reader<'n>, node: &'n Node<'n>, expected: &str) -> Option<Vec<ListedStep<'n>>> {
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

/// Whether YAML folded lines that were meant as separate turns, when it made `text` from `typed`. Programs also wrap
/// a turn over two lines, but only a long one, or inside quotes that have a blank line or a `\n` between turns.
fn joins_turns(typed: &str, text: &str) -> bool {
    const LONG: usize = 60;
    let lines = |text: &str| text.lines().filter(|line| !line.trim().is_empty()).count();
    let long = typed.lines().rev().skip(1).filter(|line| line.len() >= LONG).count();
    !(typed.starts_with(['\'', '"']) && text.trim().contains('\n')) && lines(typed) > lines(text).max(1) + long
}

pub(super) fn turns<'n>(reader: &mut Reader<'n>, node: &'n Node<'n>) -> Option<(Vec<Turn>, Vec<Incident>)> {
    let steps = each(reader, node, "a list of turns, with a dash before each")?;
    let (mut turns, mut incidents, mut own) = (Vec::with_capacity(steps.len().min(limits::TURNS)), Vec::new(), 1);
    for (index, step) in steps.iter().enumerate() {
        let noted = reader.problems_noted();
        reader.turn = Some(own);
        // In a mapping from numbers, a ruling needs a key too.
        if let Some((key, number)) = step.number.and_then(|key| Some((key, number_of(key)?))) {
            reader.check_number(Some(index + 1), number, |reader| reader.place_of(key));
        }
        let played = entry(reader, step, own, None);
        let is_ruling = match &played {
            Some(played) => matches!(played, TurnOrIncident::Incident(_)),
            None => step.is_ruling(&reader.names),
        };
        if is_ruling {
            reader.outside_turns(noted)
        } else {
            own += 1
        }
        match played {
            Some(TurnOrIncident::Turn(turn)) => turns.push(turn),
            Some(TurnOrIncident::Incident(what)) => incidents.push(Incident { after: turns.len(), what }),
            None => {}
        }
    }
    reader.turn = None;
    Some((turns, incidents))
}

/// An entry of `turns`, whose number is `own` if it is a turn. A ruling that names nobody is about `by_default`.
pub(super) fn entry<'n>(
    reader: &mut Reader<'n>,
    step: &ListedStep<'n>,
    own: usize,
    by_default: Option<Seat>,
) -> Option<TurnOrIncident> {
    reader.turns += 1;
    if reader.turns == limits::TURNS + 1 {
        return reader.refuse(step.item, || Problem::too_many("turns", limits::TURNS));
    } else if reader.turns > limits::TURNS {
        return None;
    }
    let ParsedLine { turn, decision, .. } = read(reader, step, Role::Turn, Some(own))?;
    let Some(decision) = decision else { return Some(TurnOrIncident::Turn(turn)) };
    let problem = match (decision, turn.player, turn.player.or(by_default)) {
        (RulingText::Now(now), None, _) => return Some(TurnOrIncident::Incident(Happening::Now(now))),
        (RulingText::Leaves(how), _, Some(player)) => {
            return Some(TurnOrIncident::Incident(Happening::Leaves { player, how }));
        }
        (RulingText::Penalty(points), _, Some(player)) => {
            return Some(TurnOrIncident::Incident(Happening::Penalty { player, points }));
        }
        (RulingText::Now(_), ..) => Problem::new(Code::BadValue, "`now` is about the whole table, and follows no name")
            .help("say whose turn it is after it, as in `now Ravi, line AC 7S 4C`"),
        _ => Problem::new(Code::MissingKey, "this does not say which player it is about")
            .help("begin with the name, as in `Ravi resigns` or `Ravi: penalty 10`"),
    };
    refuse_step(reader, step, problem)
}

/// Reads a turn in a place where rulings are not allowed.
pub(super) fn proposed<'n>(reader: &mut Reader<'n>, step: &ListedStep<'n>, own: usize) -> Option<Turn> {
    match entry(reader, step, own, Some(Seat(0)))? {
        TurnOrIncident::Turn(turn) => Some(turn),
        TurnOrIncident::Incident(_) => {
            let problem = Problem::new(Code::BadValue, "this is a ruling, and only a turn can be proposed");
            refuse_step(reader, step, problem.help("put it at the end of `turns`"))
        }
    }
}

fn refuse_step<T>(reader: &mut Reader, step: &ListedStep, problem: Problem) -> Option<T> {
    let Some((text, line)) = step.text() else { return reader.refuse(step.item, || problem) };
    reader.refuse_in_line(step, text, line, problem);
    None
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

/// A showdown entry. A line that names nobody belongs to `by_default`.
pub(super) fn show<'n>(reader: &mut Reader<'n>, step: &ListedStep<'n>, by_default: Option<Seat>) -> Option<Show> {
    let ParsedLine { turn, left, .. } = read(reader, step, Role::Showdown, None)?;
    if turn.player.or(by_default).is_none() && step.text().is_some() {
        let problem = Problem::new(Code::MissingKey, "this does not say whose cards these are")
            .help("begin with the name, as in `North: left 2C 9H`");
        return refuse_step(reader, step, problem);
    }
    Some(Show { player: turn.player.or(by_default)?, lay: turn.lay, left })
}

fn read<'n>(reader: &mut Reader<'n>, step: &ListedStep<'n>, role: Role, own: Option<usize>) -> Option<ParsedLine> {
    let named = step.named().filter(|entry| is_heading(reader, entry));
    let player = named.and_then(|entry| heading(reader, step, &entry.key, own));
    let body = named.map_or(step.item, |entry| &entry.value);
    let mut line = match body.meaning() {
        Meaning::Text(text) => {
            line(reader, step, text, |line, players, speller| shorthand::read(line, role, players, speller), own)?
        }
        _ if role == Role::Turn && has_ruling(body) => ruling(reader, step, body, named.is_some())?,
        _ => turn::mapping(reader, body, role, own, named.is_some())?,
    };
    if let Some((entry, _)) = named.zip(player.zip(line.turn.player).filter(|(outer, inner)| outer != inner)) {
        let message = format!("this is given to {}, and to another player too", quoted(&entry.key.as_key()));
        return reader.refuse(&entry.key, || Problem::new(Code::BadValue, message));
    }
    line.turn.player = line.turn.player.or(player);
    Some(line)
}

/// A ruling written as a mapping. `is_named` says that it is nested under a player's name.
fn ruling<'n>(
    reader: &mut Reader<'n>,
    step: &ListedStep<'n>,
    node: &'n Node<'n>,
    is_named: bool,
) -> Option<ParsedLine> {
    let fields = reader.fields_beside(node, &keys::RULING, "a ruling", is_named.then_some(Key::Concerned))?;
    if let Some(now) = fields.get(Key::Now) {
        if let Meaning::Text(text) = now.meaning() {
            return line(reader, &ListedStep { item: now, ..step.clone() }, text, shorthand::read_now, None);
        }
        let decision = Some(RulingText::Now(Box::new(table::now(reader, now)?)));
        return Some(ParsedLine { decision, ..ParsedLine::default() });
    }
    let player = fields.get(Key::Concerned).and_then(|node| reader.seat(node));
    let leaving = [(Key::Resigns, Leaving::Resigns), (Key::Forfeits, Leaving::Forfeits)];
    let decision = match leaving.into_iter().find_map(|(key, how)| Some((fields.get(key)?, how))) {
        Some((flag, how)) if reader.flag(flag)? => RulingText::Leaves(how),
        Some((flag, _)) => {
            let problem = Problem::new(Code::BadValue, "this says that nothing happened").help("leave the entry out");
            return reader.refuse(flag, || problem);
        }
        None => reader.word_as(fields.get(Key::Penalty)?, |text| RulingText::penalty(number_in(text), text))?,
    };
    let turn = Turn { player, ..Turn::default() };
    (is_named || player.is_some()).then(|| ParsedLine { turn, decision: Some(decision), ..ParsedLine::default() })
}

/// Whether a mapping's only key is meant as a turn number or a name, and is not a misspelt key of a turn.
fn is_heading(reader: &Reader, entry: &MapEntry) -> bool {
    let typed = entry.key.as_key();
    let names = || reader.names.iter().map(String::as_str);
    let is_near_key = || nearest(&typed, keys::TURN.keys.iter().map(|key| key.name())).is_some();
    let is_name_like = || nearest(&typed, names()).is_some() || !typed.starts_with(char::is_lowercase);
    match (seat_of(&reader.names, &typed), keys::RULING.key(&typed)) {
        // A player may be called Now. This is still the ruling if its value has a state's keys, which no turn has.
        (Some(_), Some(Key::Now)) => {
            !entry.value.entries().iter().any(|inner| keys::NOW.key(&inner.key.as_key()).is_some())
        }
        (Some(_), _) => true,
        (None, key) => key.is_none() && !entry.value.is_nothing() && is_name_like() && !is_near_key(),
    }
}

/// `Meena`, `7. Meena` or `7`.
fn heading(reader: &mut Reader, step: &ListedStep, key: &Node, own: Option<usize>) -> Option<Seat> {
    let typed = key.as_key();
    let numbered = number_of(key).map(|number| (number, 0..typed.len())).or_else(|| shorthand::number(&typed));
    let (Some((number, span)), None) = (numbered, seat_of(&reader.names, &typed)) else {
        return reader.seat_named(key, &typed);
    };
    reader.check_number(own.filter(|_| !step.is_ruling(&reader.names)), number, |reader| reader.place_of(key));
    Some(typed[span.end..].trim()).filter(|name| !name.is_empty()).and_then(|name| reader.seat_named(key, name))
}

fn line<'n>(
    reader: &mut Reader<'n>,
    step: &ListedStep<'n>,
    text: &str,
    read: impl FnOnce(&str, &[String], &mut Speller) -> Result<ParsedLine, LineError>,
    own: Option<usize>,
) -> Option<ParsedLine> {
    let bytes = step.line.clone().unwrap_or(0..text.len());
    let within = |span: std::ops::Range<usize>| bytes.start + span.start..bytes.start + span.end;
    let read = read(&text[bytes.clone()], &reader.names, &mut reader.speller);
    match read.and_then(|line| line.unless_numbered(&text[bytes.clone()], |number| reader.is_turn_number(own, number)))
    {
        Ok(line) => {
            if let Some((number, span)) = line.number.clone().filter(|_| line.decision.is_none()) {
                reader.check_number(own, number, |reader| reader.place_in_line(step, text, within(span)));
            }
            if reader.mentions.is_some() {
                let player = line.turn.player.zip(line.mark(Part::Player));
                for (seat, name) in line.names.iter().cloned().chain(player) {
                    reader.mention(seat, step.body(), &text[within(name)]);
                }
            }
            Some(line)
        }
        // If the list of players is faulty, do not also report every name as unknown.
        Err(error) if error.problem.code == Code::UnknownPlayer && !reader.is_seated => None,
        Err(error) => {
            reader.check_comment(step.body())?;
            reader.refuse_in_line(step, text, within(error.span), error.problem);
            None
        }
    }
}
