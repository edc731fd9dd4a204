//! Changes to the turns or the showdown of a game, in whichever form they are listed.

use super::Editor;
use super::layout::{Splice, spliced};
use crate::engine::{Happening, Show, Turn};
use crate::record::shorthand::{incident_line, short_line, show_line};
use crate::record::steps::{ListedStep, listed, number_of};
use crate::record::tree::{MapEntry, Meaning, Value};
use crate::record::{Key, Node, Source, escape_controls, incident_node, show_node, turn_node};
use std::collections::{BTreeMap, BTreeSet};

/// An entry of `turns` or of `showdown`, to be written.
#[derive(Clone)]
pub struct NewStep {
    mapping: Node<'static>,
    /// Its one-line form, for use in a block of text.
    line: Option<String>,
}

impl NewStep {
    pub fn turn(players: &[String], turn: &Turn) -> NewStep {
        NewStep { mapping: turn_node(players, turn, None), line: short_line(turn, players) }
    }

    pub fn incident(players: &[String], happening: &Happening) -> NewStep {
        NewStep { mapping: incident_node(players, happening, None), line: incident_line(happening, players) }
    }

    pub fn show(players: &[String], show: &Show) -> NewStep {
        NewStep { mapping: show_node(players, show, None), line: show_line(show, players) }
    }

    /// An empty note is ignored.
    pub fn with_note(mut self, note: &str) -> NewStep {
        if note.is_empty() {
            return self;
        }
        if let Value::Map(entries) = &mut self.mapping.value {
            entries.push(MapEntry { key: Node::text("note"), value: Node::text(note) });
        }
        self.line = self.line.map(|line| format!("{line}  # {}", escape_controls(note)));
        self
    }

    /// The node that replaces `old`: a line if `old` was one, and with the user's own keys kept. A new note is appended
    /// to the old one.
    fn in_place_of<'n>(&self, old: &ListedStep<'n>) -> Node<'n> {
        if let Some(line) = &self.line
            && old.item.typed().is_some()
            && self.mapping.under("note").is_none()
        {
            return Node::text(line);
        }
        let mut entries = self.mapping.entries().to_vec();
        for own in old.own() {
            match entries.iter_mut().find(|entry| entry.key.typed() == own.key.typed()) {
                Some(note) => note.value = Node::text(format!("{}; {}", own.value.as_key(), note.value.as_key())),
                None => entries.push(own.clone()),
            }
        }
        Value::Map(entries).into()
    }
}

/// One change to a list. Each index is that of an entry in the list as it was written before any of the changes.
#[derive(Clone)]
pub enum StepEdit {
    /// Before this entry, or at the end if there is none.
    Insert(usize, NewStep),
    Replace(usize, NewStep),
    Remove(usize),
    Swap(usize, usize),
}

/// The new entries by the index that they go before, which is `count` for the end.
fn insertions(edits: &[StepEdit], count: usize) -> BTreeMap<usize, Vec<&NewStep>> {
    let mut by_index: BTreeMap<usize, Vec<&NewStep>> = BTreeMap::new();
    for edit in edits {
        if let StepEdit::Insert(index, step) = edit {
            by_index.entry(count.min(*index)).or_default().push(step);
        }
    }
    by_index
}

impl Editor<'_> {
    /// Makes all these changes to what `game` lists under `key`, in one pass. `None` if two concern the same entry.
    pub fn edit_steps(&self, game: &Node, key: Key, edits: &[StepEdit]) -> Option<String> {
        let splices = match (game.get(key), game.get(Key::Move).filter(|_| key == Key::Turns), edits) {
            (_, _, []) => Vec::new(),
            (Some(list), ..) if list.typed().is_some() => vec![self.edit_block(list, edits)?],
            (Some(list), ..) => self.edit_collection(list, edits)?,
            (None, Some(turn), [StepEdit::Replace(0, step)]) => {
                vec![self.replace(turn, &self.flow(&step.in_place_of(&ListedStep::alone(turn))))]
            }
            (None, Some(_), _) => {
                let text = self.list_move(game)?;
                let source = Source { text: &text, ..self.source };
                let (tree, start, mut edited) = (source.tree()?, game.span.range().start, None);
                // Nothing before the key has moved, so the game still starts at the same offset.
                tree.walk(&mut |node| {
                    if node.span.range().start == start && node.get(key).is_some() {
                        edited = Editor { source }.edit_steps(node, key, edits);
                    }
                });
                return edited;
            }
            (None, None, _) => vec![self.begin_list(game, key, insertions(edits, 0).get(&0)?)],
        };
        spliced(self.source.text, splices)
    }

    /// A list, or a mapping from numbers.
    fn edit_collection(&self, list: &Node, edits: &[StepEdit]) -> Option<Vec<Splice>> {
        let (steps, mut splices, mut removed) = (listed(list)?, Vec::new(), BTreeSet::new());
        for edit in edits {
            match edit {
                StepEdit::Insert(..) => {}
                StepEdit::Remove(index) => _ = removed.insert(*index),
                StepEdit::Replace(index, step) => {
                    let old = steps.get(*index)?;
                    let new = step.in_place_of(old);
                    let written = if self.is_flow(list) { self.flow(&new) } else { new.to_entry() };
                    splices.push(self.replace(old.item, &written));
                }
                StepEdit::Swap(one, other) => splices
                    .extend(self.exchange(self.bytes(steps.get(*one)?.item), self.bytes(steps.get(*other)?.item))),
            }
        }
        let (mut inserted, is_numbered) = (insertions(edits, steps.len()), matches!(list.meaning(), Meaning::Map(_)));
        // Renumber later entries: down after a removal, and up as far as insertions push them.
        let (mut number, mut gone, mut new) = (0usize, 0, Vec::new());
        for index in 0..=steps.len() {
            for step in inserted.remove(&index).unwrap_or_default() {
                number = number.checked_add(1)?;
                let key = if self.is_flow(list) { self.flow(&Node::text(number)) } else { number.to_string() };
                new.push(if is_numbered { key + ": " } else { String::new() } + &self.flow(&step.mapping));
            }
            if removed.contains(&index) {
                gone += 1;
                continue;
            }
            let step = steps.get(index);
            if let Some(key) = step.and_then(|step| step.number) {
                let (old, least) =
                    (number_of(key)?, if index == 0 && new.is_empty() { 0 } else { number.checked_add(1)? });
                number = old.saturating_sub(gone).max(least);
                let renumbered = self.typed(key).replacen(&old.to_string(), &number.to_string(), 1);
                splices.extend((number != old).then(|| (self.bytes(key), renumbered)));
            }
            let (place, end) = (step.map_or(index, |step| step.place), self.bytes(list).end.saturating_sub(1));
            match std::mem::take(&mut new) {
                new if new.is_empty() => {}
                // Every old entry is removed, so the first new one needs no comma before it.
                new if gone == steps.len() && self.is_flow(list) => splices.push((end..end, new.join(", "))),
                new => splices.push(self.insert(list, place, &new)),
            }
        }
        let mut places: Vec<usize> =
            removed.iter().map(|index| Some(steps.get(*index)?.place)).collect::<Option<_>>()?;
        places.sort_unstable();
        splices.extend(self.take_out(list, &places));
        Some(splices)
    }

    /// A block of text, with an entry to a line.
    fn edit_block(&self, block: &Node, edits: &[StepEdit]) -> Option<Splice> {
        let (text, steps, mut splices) = (block.typed()?, listed(block)?, Vec::new());
        let (lines, line) = (Editor { source: Source::inline(text) }, |index: &usize| steps.get(*index)?.line.clone());
        for edit in edits {
            match edit {
                StepEdit::Insert(..) => {}
                StepEdit::Replace(index, step) => splices.push((line(index)?, step.line.clone()?)),
                StepEdit::Remove(index) => {
                    let own = line(index)?;
                    splices.push(lines.remove_lines(own.start - lines.lead(own.start).trim_start().len()..own.end));
                }
                StepEdit::Swap(one, other) => splices.extend(lines.exchange(line(one)?, line(other)?)),
            }
        }
        for (index, new) in insertions(edits, steps.len()) {
            let lead = line(&index)
                .or(steps.last().and_then(|last| last.line.clone()))
                .map_or("", |own| lines.lead(own.start));
            let new =
                new.iter().map(|step| Some(format!("{lead}{}\n", step.line.as_ref()?))).collect::<Option<String>>()?;
            splices.push(match line(&index) {
                Some(own) => (own.start - lead.len()..own.start - lead.len(), new),
                None if text.is_empty() || text.ends_with('\n') => (text.len()..text.len(), new),
                None => (text.len()..text.len(), format!("\n{new}")),
            });
        }
        Some(self.retype(block, &spliced(text, splices)?))
    }

    /// Gives `game` a list that it did not have.
    fn begin_list(&self, game: &Node, key: Key, steps: &[&NewStep]) -> Splice {
        let written: Vec<String> = steps.iter().map(|step| self.flow(&step.mapping)).collect();
        let (flow, block) = (format!("[{}]", written.join(", ")), format!("\n  - {}", written.join("\n  - ")));
        match game.under(key.name()).map(|empty| empty.span.range()) {
            Some(empty) if !self.is_flow(game) && empty.is_empty() => {
                let end = self.line_end(empty.end);
                (end..end, block.replace('\n', &format!("\n{}", self.margin(game.span.range().start))))
            }
            None if !self.is_flow(game) => self.new_entry(game, key, &block),
            _ => self.set(game, key, &flow),
        }
    }

    /// Makes a game's `move` the first of its `turns`.
    fn list_move(&self, game: &Node) -> Option<String> {
        let turn = game.get(Key::Move)?;
        let key = game.entries()[game.index_of(Key::Move)?].key.span.range();
        let between = self.source.text.get(key.end..turn.span.range().start)?;
        let list = match (self.is_flow(game), between.contains('\n')) {
            (true, _) => format!("{between}[{}]", self.typed(turn)),
            (false, true) => format!("{between}- {}", self.typed(turn).replace('\n', "\n  ")),
            (false, false) => format!(":\n{}  - {}", self.margin(key.start), self.typed(turn)),
        };
        Some(self.splice(key.start..self.bytes(turn).end, &(self.flow(&Node::text(Key::Turns.name())) + &list)))
    }
}
