//! The forms in which turns and showdown entries are listed: a list, a block of text, or a mapping from numbers.

use super::keys::{self, is_users_own};
use super::tree::{MapEntry, Meaning, Value};
use super::{Key, Node, seat_of, shorthand};
use std::ops::Range;

/// One turn or showdown entry as it appears in the tree.
#[derive(Clone)]
pub struct ListedStep<'n> {
    /// Its key in a mapping from numbers.
    pub number: Option<&'n Node<'n>>,
    /// The item, or the whole block of text.
    pub item: &'n Node<'n>,
    /// In a block, the bytes of its line, without any comment.
    pub line: Option<Range<usize>>,
    /// Its index among the items, keys or lines that are written.
    pub place: usize,
}

impl<'n> ListedStep<'n> {
    pub fn alone(item: &'n Node<'n>) -> ListedStep<'n> {
        ListedStep { number: None, item, line: None, place: 0 }
    }

    /// For an item such as `Meena: 7s` or `Ravi: {take: 1}`: its only entry, whose key is not one of a turn's.
    pub fn named(&self) -> Option<&'n MapEntry<'n>> {
        let entries = self.item.entries();
        let is_key = |entry: &MapEntry| {
            // A player may be called Stands, or Now.
            let key = |typed| keys::TURN.key(typed).or_else(|| keys::SHOW.key(typed));
            entry.key.typed().is_none_or(|typed| typed == "player" || key(typed).is_some_and(|key| key != Key::Stands))
        };
        if entries.first().is_none_or(is_key) {
            return None;
        }
        let mut others = entries.iter().filter(|entry| !is_users_own(&entry.key.as_key()));
        others.next().filter(|entry| others.next().is_none() && !is_key(entry))
    }

    /// The turn itself, without any name above it: a mapping, or text.
    pub fn body(&self) -> &'n Node<'n> {
        self.named().map_or(self.item, |entry| &entry.value)
    }

    /// If it is a line: its scalar's text, and the line's byte range in that text.
    pub fn text(&self) -> Option<(&'n str, Range<usize>)> {
        let Meaning::Text(text) = self.body().meaning() else { return None };
        Some((text, self.line.clone().unwrap_or(0..text.len())))
    }

    /// Whether it is written as a ruling, even one that cannot be read.
    pub(super) fn is_ruling(&self, players: &[String]) -> bool {
        let is_headed = self.named().is_some_and(|entry| seat_of(players, &entry.key.as_key()).is_some());
        (!is_headed && has_ruling(self.item))
            || has_ruling(self.body())
            || self.text().is_some_and(|(text, line)| shorthand::is_ruling(&text[line], players))
    }

    /// The user's own entries, beside its name or in its mapping.
    pub fn own(&self) -> impl Iterator<Item = &'n MapEntry<'n>> + use<'n> {
        let inner = self.named().map_or(&[][..], |entry| entry.value.entries());
        self.item.entries().iter().chain(inner).filter(|entry| is_users_own(&entry.key.as_key()))
    }
}

/// Whether a mapping is a ruling, going by the first key that settles it.
pub(super) fn has_ruling(mapping: &Node) -> bool {
    for key in
        mapping.entries().iter().filter(|entry| entry.value.value != Value::Null).filter_map(|entry| entry.key.typed())
    {
        match key {
            // Nearly every turn begins with one of these, so skip the lookup.
            "player" => {}
            "draw" | "take" => return false,
            _ if keys::TURN.key(key).is_some_and(|key| key != Key::Player) => return false,
            _ if keys::RULING.key(key).is_some_and(|key| key != Key::Concerned) => return true,
            _ => {}
        }
    }
    false
}

/// A key such as `7`, `7.` or `7)`.
pub fn number_of(key: &Node) -> Option<usize> {
    let typed = key.typed()?.trim();
    let marked = || shorthand::number(typed).filter(|(_, span)| span.end == typed.len());
    typed.parse().ok().or_else(|| Some(marked()?.0))
}

/// A line without its comment.
pub fn uncommented(line: &str) -> &str {
    let comment =
        line.match_indices('#').find(|(at, _)| line[..*at].chars().next_back().is_none_or(char::is_whitespace));
    comment.map_or(line, |(at, _)| &line[..at]).trim_end()
}

/// The steps that a value lists, in the order of play, or `None` if it is in none of the three forms.
pub fn listed<'n>(node: &'n Node<'n>) -> Option<Vec<ListedStep<'n>>> {
    match node.meaning() {
        Meaning::List(items) => {
            Some((0..).zip(items).map(|(place, item)| ListedStep { place, ..ListedStep::alone(item) }).collect())
        }
        Meaning::Text(text) => {
            let lines = text.split_inclusive('\n').scan(0, |end, line| {
                *end += line.len();
                let said = uncommented(line);
                let start = *end - line.len() + said.len() - said.trim_start().trim_start_matches("- ").len();
                Some(start..*end - line.len() + said.len())
            });
            let lines = (0..).zip(lines.filter(|line| !line.is_empty()));
            Some(lines.map(|(place, line)| ListedStep { line: Some(line), place, ..ListedStep::alone(node) }).collect())
        }
        Meaning::Map(entries) => {
            let numbered = (0..).zip(entries).map(|(place, MapEntry { key, value })| {
                Some((number_of(key)?, ListedStep { number: Some(key), place, ..ListedStep::alone(value) }))
            });
            let mut numbered: Vec<(usize, ListedStep)> = numbered.collect::<Option<_>>()?;
            // Programs sort keys as text, or not at all. Where a person has misnumbered a turn, it stays in its place.
            let mut sorted = numbered.clone();
            sorted.sort_by_key(|(number, _)| *number);
            if entries.is_sorted_by_key(|entry| entry.key.typed())
                || sorted.windows(2).all(|pair| pair[0].0.checked_add(1) == Some(pair[1].0))
            {
                numbered = sorted;
            }
            Some(numbered.into_iter().map(|(_, step)| step).collect())
        }
        Meaning::Nothing | Meaning::Flag(_) | Meaning::Whole(_) | Meaning::Foreign => None,
    }
}

impl<'n> Node<'n> {
    /// The turns and rulings of this game as they are listed.
    pub fn turns(&'n self) -> Vec<ListedStep<'n>> {
        let proposed = self.get(Key::Move).map(|turn| vec![ListedStep::alone(turn)]);
        proposed.or_else(|| listed(self.get(Key::Turns)?)).unwrap_or_default()
    }

    /// The showdown of this game as it is listed.
    pub fn showdown(&'n self) -> Vec<ListedStep<'n>> {
        self.get(Key::Showdown).and_then(listed).unwrap_or_default()
    }
}
