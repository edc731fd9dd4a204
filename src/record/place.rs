//! Where a value is in a document, and which value a finding of the engine is about.

use super::keys::SHAPES;
use super::names::same_name;
use super::shorthand::{self, Role};
use super::source::boundary;
use super::steps::ListedStep;
use super::tree::Meaning;
use super::{Document, Key, Node, Source};
use crate::cards::Written;
use crate::cards::spelling::Speller;
use crate::engine::{Entry, GameRecord, Happening, Lay, Part, Seat, Stage, Start};
use std::fmt;
use std::ops::Range;

/// One step down into a document.
#[derive(Clone, Debug, PartialEq)]
pub enum PathStep {
    Key(&'static str),
    /// A player's name, or a key that the format does not have.
    Other(String),
    Index(usize),
}

impl PathStep {
    pub(super) fn through(key: &Node) -> PathStep {
        let known = SHAPES.iter().find_map(|shape| shape.key(key.typed()?));
        known.map_or_else(|| PathStep::as_typed(key), |key| PathStep::Key(key.name()))
    }

    fn as_typed(key: &Node) -> PathStep {
        let typed = key.as_key();
        PathStep::Other(typed[..boundary(&typed, 200)].to_owned())
    }

    pub(super) fn is_foreign(&self) -> bool {
        matches!(self, PathStep::Other(_))
    }
}

/// The path to a value. It displays as `turns[7].take`, or `.` for the document itself.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Path(pub Vec<PathStep>);

impl Path {
    /// The number, from 1, of the item that this path passes through in the list under `key`.
    pub fn number_under(&self, key: Key) -> Option<usize> {
        self.0.windows(2).find_map(|pair| match pair {
            [PathStep::Key(name), PathStep::Index(index)] if *name == key.name() => Some(index + 1),
            _ => None,
        })
    }
}

impl fmt::Display for Path {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for (at, step) in self.0.iter().enumerate() {
            let dot = if at == 0 { "" } else { "." };
            match step {
                PathStep::Key(key) => write!(f, "{dot}{key}")?,
                PathStep::Other(key) => write!(f, "{dot}{key}")?,
                PathStep::Index(index) => write!(f, "[{index}]")?,
            }
        }
        if self.0.is_empty() { f.write_str(".") } else { Ok(()) }
    }
}

/// A place in a source.
#[derive(Clone, Debug, PartialEq)]
pub struct Place {
    pub path: Path,
    /// The byte whose line and column are reported.
    pub start: usize,
    /// The bytes to mark.
    pub span: Range<usize>,
}

impl Place {
    pub(super) fn of(path: Path, span: Range<usize>) -> Place {
        Place { path, start: span.start, span }
    }

    /// Adds `key` to the path, for a key that is missing from the source.
    pub fn missing(mut self, key: Key) -> Place {
        if self.path.0.last() != Some(&PathStep::Key(key.name())) {
            self.path.0.push(PathStep::Key(key.name()));
        }
        self
    }
}

impl Node<'_> {
    /// The place of one of this tree's own keys or values.
    pub fn place_of(&self, node: &Node) -> Place {
        let mut steps = self.steps_back_from(node, false).unwrap_or_default();
        steps.reverse();
        Place::of(Path(steps), node.span.range())
    }

    /// The place of a `word` in the `text` of a step that is a line.
    pub(super) fn place_in_line(&self, source: &Source, step: &ListedStep, text: &str, word: Range<usize>) -> Place {
        let Place { mut path, span, .. } = self.place_of(step.body());
        let line = step.line.clone().unwrap_or(0..text.len());
        path.0.extend(step.line.is_some().then_some(PathStep::Index(step.place)));
        let typed = source.word_in(span, text, line.clone());
        Place::of(path, source.word_in(typed, &text[line.clone()], word.start - line.start..word.end - line.start))
    }

    /// The place of a part of a turn or of a showdown entry of `game`, however that is written.
    pub fn place_in_step(
        &self,
        source: &Source,
        step: &ListedStep,
        document: &Document,
        game: Option<&GameRecord>,
        stage: Stage,
        part: Part,
    ) -> Place {
        let role = if matches!(stage, Stage::Showdown(_)) { Role::Showdown } else { Role::Turn };
        match (step.named(), step.text()) {
            (Some(entry), _) if part == Part::Player => self.place_of(&entry.key),
            (_, Some((text, line))) => {
                let (players, speller) = (&document.players, &mut Speller::new(document.notation));
                let read = match (stage, step.item.get(Key::Now)) {
                    (Stage::Incident { .. }, Some(_)) if part != Part::Player => {
                        shorthand::read_now(&text[line.clone()], players, speller)
                    }
                    _ => shorthand::read(&text[line.clone()], role, players, speller),
                };
                let word =
                    read.ok().filter(|_| part != Part::Whole).and_then(|read| read.mark(part)).unwrap_or(0..line.len());
                self.place_in_line(source, step, text, line.start + word.start..line.start + word.end)
            }
            _ => self.place_of(Descent::from(step.body()).part(game, stage, part, &document.players).node),
        }
    }

    fn steps_back_from(&self, target: &Node, by_player: bool) -> Option<Vec<PathStep>> {
        if std::ptr::addr_eq(self, target) {
            return Some(Vec::new());
        }
        if !self.span.holds(target.span) {
            return None;
        }
        let (mut steps, step) = match self.meaning() {
            Meaning::List(items) => items
                .iter()
                .enumerate()
                .find_map(|(index, item)| Some((item.steps_back_from(target, false)?, PathStep::Index(index))))?,
            Meaning::Map(entries) => entries.iter().find_map(|entry| {
                if std::ptr::addr_eq(&entry.key, target) {
                    return Some((Vec::new(), PathStep::as_typed(&entry.key)));
                }
                if !entry.value.span.holds(target.span) {
                    return None;
                }
                let step = if by_player { PathStep::as_typed(&entry.key) } else { PathStep::through(&entry.key) };
                let holds_names = [Key::Hands, Key::Melds, Key::Penalties, Key::Scores, Key::Wins]
                    .iter()
                    .any(|key| step == PathStep::Key(key.name()));
                Some((entry.value.steps_back_from(target, holds_names)?, step))
            })?,
            _ => return None,
        };
        steps.push(step);
        Some(steps)
    }
}

/// Follows a path down a tree, and stops at the last value on it that exists.
#[derive(Clone, Copy)]
pub struct Descent<'n> {
    pub node: &'n Node<'n>,
    ended: bool,
    game: Option<&'n GameRecord>,
}

impl<'n> Descent<'n> {
    pub fn from(node: &'n Node<'n>) -> Descent<'n> {
        Descent { node, ended: false, game: None }
    }

    fn to(self, child: Option<&'n Node<'n>>) -> Descent<'n> {
        match child {
            Some(node) if !self.ended => Descent::from(node),
            _ => Descent { ended: true, ..self },
        }
    }

    pub fn key(self, key: Key) -> Descent<'n> {
        self.to(self.node.under(key.name()))
    }

    fn first_of(self, keys: &[Key]) -> Descent<'n> {
        self.to(keys.iter().find_map(|key| self.node.get(*key)))
    }

    pub fn item(self, index: usize) -> Descent<'n> {
        self.to(self.node.items().get(index))
    }

    fn player(self, names: &[String], seat: Seat) -> Descent<'n> {
        let is_theirs = |key: &Node| key.typed().is_some_and(|typed| same_name(&names[seat.index()], typed));
        self.to(self.node.entries().iter().find(|entry| is_theirs(&entry.key)).map(|entry| &entry.value))
    }

    fn is_of_scalars(self) -> bool {
        self.node.items().iter().all(|item| item.typed().is_some() || item.get(Key::Suit).is_some())
    }

    /// A list of single cards is one meld.
    fn meld(self, melds: &[Written], index: usize) -> Descent<'n> {
        let is_one = matches!(melds, [only] if only.len() == self.node.items().len()) && self.is_of_scalars();
        if is_one || melds.len() != self.node.items().len() { self } else { self.item(index) }
    }

    /// A list of cards is one addition.
    fn addition(self, index: usize) -> Descent<'n> {
        let added = self.key(Key::Add);
        if added.is_of_scalars() { added } else { added.item(index) }
    }

    /// Says which game is being descended. Its rulings are needed to find a turn's index among the entries of `turns`.
    pub fn of(self, game: Option<&'n GameRecord>) -> Descent<'n> {
        Descent { game, ..self }
    }

    /// The entry of `turns` or of `showdown` for a stage.
    pub fn step(self, stage: Stage) -> Option<ListedStep<'n>> {
        match (stage, self.game) {
            (Stage::Showdown(index), _) => self.node.showdown().into_iter().nth(index),
            (Stage::Turn(index), None) => self.node.turns().into_iter().nth(index),
            (_, game) => self.node.turns().into_iter().nth(game?.entry_of(stage)?),
        }
    }

    /// From a game, or the whole document, to one of its stages.
    pub fn stage(self, stage: Stage, part: Part) -> Descent<'n> {
        match stage {
            Stage::Players => self.key(Key::Players),
            Stage::Game => self,
            Stage::Start => self.first_of(&[Key::Deal, Key::State]),
            Stage::Turn(_) | Stage::Incident { .. } | Stage::Showdown(_) => match self.step(stage) {
                Some(step) => Descent::from(step.body()),
                None => self.first_of(&[Key::Turns, Key::Move]).to(None),
            },
            Stage::Claim if part == Part::Whole => self.first_of(&[Key::Result, Key::Showdown, Key::State, Key::Deal]),
            Stage::Claim => self.key(Key::Result),
        }
    }

    /// From a stage of `game` to a part of it.
    pub fn part(self, game: Option<&GameRecord>, stage: Stage, part: Part, names: &[String]) -> Descent<'n> {
        let nothing = Lay::default();
        let lay = game.and_then(|game| game.lay_at(stage)).unwrap_or(&nothing);
        match part {
            Part::Whole => self,
            Part::Dealer => self.key(Key::Dealer),
            Part::Hands => self.key(Key::Hands),
            Part::Hand(seat) => self.key(Key::Hands).player(names, seat),
            Part::Melds(seat) => self.key(Key::Melds).player(names, seat),
            Part::MeldOf(seat, index) => {
                let all = match (game.map(|game| &game.start), game.and_then(|game| game.entry(stage))) {
                    (_, Some(Entry::Incident(Happening::Now(now)))) => &now.melds[..],
                    (Some(Start::Position(position)), _) => &position.melds,
                    _ => &[],
                };
                let melds = all.iter().find(|(owner, _)| *owner == seat);
                self.key(Key::Melds).player(names, seat).meld(melds.map_or(&[], |(_, melds)| melds), index)
            }
            Part::Under => self.key(Key::Under),
            Part::Upcard => self.key(Key::Upcard),
            Part::Stock => self.key(Key::Stock),
            Part::Line => self.key(Key::Line),
            Part::Player => self.key(Key::Player),
            Part::Bury => self.key(Key::Bury),
            Part::Draw => self.key(Key::Draw),
            Part::Take => self.first_of(&[Key::Take, Key::Wipe]),
            Part::Swap(index) => self.key(Key::Swap).item(index),
            Part::Lay => self.first_of(&[Key::Table, Key::Meld, Key::Add, Key::Swap]),
            Part::Meld(index) => self.key(if lay.is_table { Key::Table } else { Key::Meld }).meld(&lay.melds, index),
            Part::Addition(index) => self.addition(index).key(Key::Cards),
            Part::Target(index) => self.addition(index).key(Key::To),
            Part::Discard => self.first_of(&[Key::Discard, Key::Throw]),
            Part::Left => self.key(Key::Left),
            Part::Outcome => self.key(Key::Outcome),
            Part::Winner => self.key(Key::Winner),
            Part::Winners => self.key(Key::Winners),
            Part::Next => self.key(Key::ClaimedNext),
            Part::Wins(seat) => self.key(Key::Wins).player(names, seat),
            Part::Results => self.key(Key::Results),
            Part::ResultOf(index) => self.key(Key::Results).item(index),
            Part::Score(seat) => self.key(Key::Scores).player(names, seat),
        }
    }
}
