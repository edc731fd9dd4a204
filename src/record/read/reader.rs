//! The state shared while reading a document (players, card spellings, problems), and readers for the simplest values.

use crate::cards::spelling::{Notation, Speller};
use crate::engine::Seat;
use crate::record::names::seat_of;
use crate::record::problem::{HARD_SPACE_HELP, is_hard_space, missing_space, quoted};
use crate::record::steps::ListedStep;
use crate::record::tree::{MapEntry, Meaning, Value};
use crate::record::{Key, Node, Place, Problem, Source, limits};
use crate::rules::{Code, spells};
use std::cell::OnceCell;
use std::cmp::Reverse;
use std::ops::Range;

pub(super) struct Reader<'n> {
    pub source: Source<'n>,
    tree: &'n Node<'n>,
    pub speller: Speller,
    /// Until the players are seated, any name gets the next seat, so that a bad list of players is reported only once.
    pub names: Vec<String>,
    pub is_seated: bool,
    /// Turns read so far, in all games.
    pub turns: usize,
    /// The number of the turn being read, in its list.
    pub turn: Option<usize>,
    /// By how much the last turn that had a number was misnumbered.
    drift: i128,
    may_have_alias: OnceCell<bool>,
    pub warnings: Vec<Problem>,
    /// If requested: each name read, as its seat, its scalar's start offset, and its byte range in that scalar's text.
    pub mentions: Option<Vec<(Seat, usize, Range<usize>)>>,
    problems: Vec<(Met, Problem)>,
}

/// Sorts problems in reading order: by the byte at which each shows, and then innermost first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Met(usize, Reverse<usize>);

impl Met {
    fn at(node: &Node) -> Met {
        Met(node.span.range().start, Reverse(usize::MAX))
    }

    fn after(node: &Node) -> Met {
        Met(node.span.range().end, Reverse(node.span.range().start))
    }
}

impl<'n> Reader<'n> {
    pub fn new(source: Source<'n>, tree: &'n Node<'n>, notation: Option<Notation>) -> Reader<'n> {
        let speller = Speller::new(notation);
        Reader {
            source,
            tree,
            speller,
            names: Vec::new(),
            is_seated: false,
            turns: 0,
            turn: None,
            drift: 0,
            may_have_alias: OnceCell::new(),
            warnings: Vec::new(),
            mentions: None,
            problems: Vec::new(),
        }
    }

    pub fn seat_players(&mut self, names: Vec<String>) {
        (self.names, self.is_seated) = (names, true);
    }

    /// The value read if there was no problem, or else the problems: those that may explain others first.
    pub fn finish<T>(mut self, value: Option<T>) -> Result<T, Vec<Problem>> {
        if self.problems.is_empty() {
            return Ok(value.expect("a value is missing only for a problem that was noted"));
        }
        if let Some(version) = self.problems.iter().position(|(_, problem)| problem.code == Code::UnsupportedVersion) {
            // The rest may be valid in that other version, so report only the version.
            return Err(vec![self.problems.swap_remove(version).1]);
        }
        self.problems.sort_by_key(|(met, problem)| {
            let explains_all = [Code::Limit, Code::Syntax].contains(&problem.code);
            let explains_some = [Code::UnknownKey, Code::UnknownPlayer, Code::DuplicateKey].contains(&problem.code);
            (!explains_all, !explains_some, *met)
        });
        Err(self.problems.into_iter().map(|(_, problem)| problem).collect())
    }

    pub fn place_of(&self, node: &Node) -> Place {
        self.tree.place_of(node)
    }

    pub fn place_in_line(&self, step: &ListedStep, text: &str, word: Range<usize>) -> Place {
        self.tree.place_in_line(&self.source, step, text, word)
    }

    pub fn refuse_in_line(&mut self, step: &ListedStep, text: &str, word: Range<usize>, problem: Problem) {
        self.file(Met::at(step.item), |reader| problem.at(reader.place_in_line(step, text, word)));
    }

    /// Warns if a turn's `written` number is not its `own`, unless the last numbered turn was off by the same amount.
    pub fn check_number(&mut self, own: Option<usize>, written: usize, place: impl FnOnce(&Self) -> Place) {
        let Some(own) = own else { return };
        let drift = written as i128 - own as i128;
        if std::mem::replace(&mut self.drift, drift) != drift && drift != 0 && self.warnings.len() < limits::PROBLEMS {
            let help = if drift > 0 {
                "a turn may have been left out before it"
            } else {
                "a turn may have been written twice before it"
            };
            let problem =
                Problem::new(Code::TurnNumber, format!("this is numbered {written}, but it is turn {own}")).help(help);
            self.warnings.push(Problem { turn: Some(own), ..problem.at(place(self)) });
        }
    }

    /// Whether `written` is this turn's number, either exactly or off by as much as the last numbered turn.
    pub fn is_turn_number(&self, own: Option<usize>, written: usize) -> bool {
        own.is_some_and(|own| [0, self.drift].contains(&(written as i128 - own as i128)))
    }

    /// Clears the turn number of every problem from index `noted` on.
    pub fn outside_turns(&mut self, noted: usize) {
        self.problems[noted..].iter_mut().for_each(|(_, problem)| problem.turn = None);
    }

    /// Each game counts its turns anew.
    pub fn begin_game(&mut self) {
        self.drift = 0;
    }

    pub fn problems_noted(&self) -> usize {
        self.problems.len()
    }

    fn file(&mut self, met: Met, placed: impl FnOnce(&Self) -> Problem) {
        if self.problems.len() < limits::PROBLEMS {
            self.problems.push((met, Problem { turn: self.turn, ..placed(self) }));
        }
    }

    /// Notes a problem with a key or a value.
    pub fn refuse<T>(&mut self, node: &Node, problem: impl FnOnce() -> Problem) -> Option<T> {
        self.file(Met::at(node), |reader| {
            let problem = problem().at(reader.tree.place_of(node));
            let has_hard_space = matches!(&node.value, Value::Bare(word) if word.contains(is_hard_space));
            if has_hard_space { problem.help(HARD_SPACE_HELP) } else { problem }
        });
        None
    }

    /// Notes a problem with these bytes of a scalar's `text`.
    pub fn refuse_word(&mut self, node: &Node, text: &str, word: Range<usize>, problem: impl FnOnce() -> Problem) {
        self.file(Met::at(node), |reader| {
            let place = reader.tree.place_of(node);
            let span = reader.source.word_in(place.span.clone(), text, word);
            problem().at(Place { span, ..place })
        });
    }

    /// Notes a problem that shows only once all of `mapping` has been seen.
    pub fn refuse_after(&mut self, mapping: &Node, node: &Node, problem: Problem) {
        self.file(Met::after(mapping), |reader| problem.at(reader.tree.place_of(node)));
    }

    pub fn missing(&mut self, mapping: &Node, key: Key, problem: Problem) {
        self.file(Met::after(mapping), |reader| problem.at(reader.tree.place_of(mapping).missing(key)));
    }

    pub fn wrong_kind<T>(&mut self, node: &Node, expected: &str) -> Option<T> {
        self.refuse(node, || match node.meaning() {
            Meaning::Nothing => Problem::wrong_kind(expected, "nothing"),
            Meaning::Flag(flag) => Problem::wrong_kind(expected, &format!("`{flag}`")),
            Meaning::Whole(number) => Problem::wrong_kind(expected, &format!("the number {number}")),
            Meaning::Text(text) => {
                Problem { help: missing_space(text), ..Problem::wrong_kind(expected, &quoted(text)) }
            }
            Meaning::List(_) => Problem::wrong_kind(expected, "a list"),
            Meaning::Map(_) => Problem::wrong_kind(expected, "a mapping"),
            Meaning::Foreign if matches!(node.value, Value::Torn(_)) => {
                Problem::new(Code::Syntax, "an escape in this string is only half of a character")
            }
            Meaning::Foreign => Problem::new(Code::BadValue, "a value that begins with `!` is a YAML tag, not text")
                .help("remove the `!`, or put the value in quotes"),
        })
    }

    /// Whether a value names a player, who may be called Null.
    pub fn is_player(&self, node: &Node) -> bool {
        node.typed().is_some_and(|typed| seat_of(&self.names, typed).is_some())
    }

    /// Accepts an empty value, unless it is really text that YAML took for something else, as in `discard: #1`.
    pub fn nothing<T>(&mut self, node: &Node) -> Option<T> {
        let (text, span) = (self.source.text, node.span.range());
        let after = text.get(span.end..).filter(|_| span.is_empty())?.trim_start_matches(' ');
        let (taken, help) = if after.strip_prefix('#').is_some_and(|rest| rest.starts_with(char::is_alphanumeric)) {
            (
                "`#` for the start of a comment",
                "remove the `#`, put the value in quotes, or put a space after the `#` of a comment",
            )
        } else if after.starts_with('&') && !*self.may_have_alias.get_or_init(|| text.contains('*')) {
            ("`&` for the start of an anchor", "remove the `&`, or put the value in quotes")
        } else {
            return None;
        };
        self.refuse(node, || {
            Problem::new(Code::BadValue, format!("this value is empty, because YAML takes {taken}")).help(help)
        })
    }

    /// Reads each item of a list. Those that cannot be read are left out.
    pub fn list<T>(
        &mut self,
        node: &'n Node<'n>,
        expected: &str,
        mut read: impl FnMut(&mut Self, &'n Node<'n>) -> Option<T>,
    ) -> Option<Vec<T>> {
        let Meaning::List(items) = node.meaning() else { return self.wrong_kind(node, expected) };
        let mut values = Vec::with_capacity(items.len().min(limits::TURNS));
        values.extend(items.iter().filter_map(|item| read(self, item)));
        Some(values)
    }

    /// Checks that a list does not have too many entries.
    pub fn check_length(&mut self, node: &Node, what: &str) -> Option<()> {
        if node.items().len() <= limits::ENTRIES {
            Some(())
        } else {
            self.refuse(node, || Problem::too_many(what, limits::ENTRIES))
        }
    }

    /// A mapping from players' names to one kind of value.
    pub fn by_player<T>(
        &mut self,
        node: &'n Node<'n>,
        mut read: impl FnMut(&mut Self, &'n Node<'n>) -> Option<T>,
    ) -> Option<Vec<(Seat, T)>> {
        let Meaning::Map(entries) = node.meaning() else {
            return self.wrong_kind(node, "a mapping with an entry for each player's name");
        };
        let (mut found, mut met) = (Vec::new(), Vec::new());
        for MapEntry { key, value } in entries {
            let name = key.as_key();
            let seat = match self.seat_named(key, &name) {
                Some(seat) if met.contains(&seat) => self.refuse(key, || Problem::duplicate(&name)),
                seat => seat,
            };
            met.extend(seat);
            let value = if value.is_nothing() { self.nothing(value) } else { read(self, value) };
            found.extend(seat.zip(value));
        }
        Some(found)
    }

    /// A scalar as it was typed: a number counts as its digits.
    pub fn word(&mut self, node: &'n Node<'n>, expected: &str) -> Option<&'n str> {
        let Some(word) = node.typed() else { return self.wrong_kind(node, expected) };
        self.check_comment(node).map(|()| word)
    }

    /// Refuses a `#` after a no-break space, which YAML reads as part of the value instead of as a comment.
    pub fn check_comment(&mut self, node: &Node) -> Option<()> {
        match &node.value {
            Value::Bare(word) if word.match_indices('#').any(|(at, _)| word[..at].ends_with(is_hard_space)) => {
                self.refuse(node, || Problem::new(Code::Syntax, "YAML takes this comment for part of the value"))
            }
            _ => Some(()),
        }
    }

    /// Reads a word, and parses it with `make`.
    pub fn word_as<T>(&mut self, node: &'n Node<'n>, make: impl FnOnce(&str) -> Result<T, Problem>) -> Option<T> {
        make(self.word(node, "a word or a number")?).map_or_else(|problem| self.refuse(node, || problem), Some)
    }

    pub fn seat(&mut self, node: &'n Node<'n>) -> Option<Seat> {
        if node.is_nothing() && !self.is_player(node) {
            return self.wrong_kind(node, NAME);
        }
        let name = self.word(node, NAME)?;
        self.seat_named(node, name)
    }

    pub fn seat_named(&mut self, node: &Node, name: &str) -> Option<Seat> {
        match seat_of(&self.names, name) {
            None if self.is_seated => {
                let players = self.names.clone();
                self.refuse(node, || Problem::unknown_player_in_file(name, &players))
            }
            None if self.names.len() == limits::ENTRIES => {
                self.refuse(node, || Problem::too_many("names", limits::ENTRIES))
            }
            None => {
                self.names.push(name.trim().to_owned());
                Some(Seat(self.names.len() as u8 - 1))
            }
            Some(seat) => {
                self.mention(seat, node, name);
                Some(seat)
            }
        }
    }

    /// Notes that a player is named by `name`, which is a slice of the scalar's text.
    pub fn mention(&mut self, seat: Seat, scalar: &Node, name: &str) {
        if let Some((mentions, text)) = self.mentions.as_mut().zip(scalar.typed()) {
            let start = name.trim().as_ptr().addr() - text.as_ptr().addr();
            mentions.push((seat, scalar.span.range().start, start..start + name.trim().len()));
        }
    }

    pub fn number(&mut self, node: &Node) -> Option<i64> {
        number(node).or_else(|| self.wrong_kind(node, "a whole number"))
    }

    /// A number of cards.
    pub fn count(&mut self, node: &Node) -> Option<u32> {
        match self.number(node)? {
            number @ 0.. => Some(u32::try_from(number).unwrap_or(u32::MAX)),
            number => self.refuse(node, || {
                Problem::new(Code::BadValue, format!("a number of cards cannot be negative, as {number} is"))
            }),
        }
    }

    pub fn flag(&mut self, node: &Node) -> Option<bool> {
        truth(node).or_else(|| self.wrong_kind(node, "true or false"))
    }
}

pub(super) const NAME: &str = "a player's name";

/// A whole number, even one written as text, such as `"3"` or `"3.0"`.
pub(super) fn number(node: &Node) -> Option<i64> {
    match node.meaning() {
        Meaning::Whole(number) => Some(number),
        Meaning::Text(text) => number_in(text),
        _ => None,
    }
}

pub(super) fn number_in(text: &str) -> Option<i64> {
    let text = text.trim();
    let text = text.strip_suffix(".0").unwrap_or(text);
    // Spreadsheets and word processors have minus signs of their own.
    text.parse().ok().or_else(|| format!("-{}", text.strip_prefix(['−', '–', '－'])?).parse().ok())
}

pub(super) fn truth(node: &Node) -> Option<bool> {
    match node.meaning() {
        Meaning::Flag(flag) => Some(flag),
        Meaning::Text(text) if ["true", "yes", "on"].iter().any(|word| spells(text, word)) => Some(true),
        Meaning::Text(text) if ["false", "no", "off"].iter().any(|word| spells(text, word)) => Some(false),
        _ => None,
    }
}
