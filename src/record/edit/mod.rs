//! Changes to a record's text that leave all else as it was typed: layout, comments and notes.
//!
//! Each returns the source's new text. An unusual layout can defeat an edit, so parse the result before keeping it.

mod layout;
mod steps;
#[cfg(test)]
mod tests;

pub use steps::{NewStep, StepEdit};

use super::keys::{SHAPES, is_users_own};
use super::read::mentions;
use super::shorthand::single_cards;
use super::tree::{MapEntry, Meaning, Value, shared_values};
use super::{Guess, Key, Node, Source};
use crate::cards::Card;
use crate::cards::spelling::Notation;
use crate::engine::Seat;
use layout::{Splice, spliced};
use std::ops::Range;

/// A source, to be changed once.
#[derive(Clone, Copy)]
pub struct Editor<'e> {
    pub source: Source<'e>,
}

impl Editor<'_> {
    /// The text with these bytes replaced.
    pub fn splice(&self, bytes: Range<usize>, new: &str) -> String {
        self.apply(vec![(bytes, new.into())])
    }

    /// Splices overlap only where an alias stands for several values. The text is then left as it is.
    fn apply(&self, splices: Vec<Splice>) -> String {
        spliced(self.source.text, splices).unwrap_or_else(|| self.source.text.into())
    }

    /// Whether the `new` text leaves every anchored YAML value unchanged, since an alias may repeat it elsewhere.
    pub fn keeps_shared(&self, new: &str) -> bool {
        shared_values(self.source.text) == shared_values(new)
    }

    /// The words within these `bytes` of a document that are each one card.
    pub fn cards_in(
        &self,
        document: &Node,
        bytes: Range<usize>,
        notation: Option<Notation>,
    ) -> Vec<(Card, Range<usize>)> {
        let mut found = Vec::new();
        document.walk(&mut |node| {
            let own = node.span.range();
            let (start, end) = (own.start.max(bytes.start), own.end.min(bytes.end));
            if node.typed().is_some() && start < end {
                let text = self.source.text[..end].trim_end_matches(['"', '\'', '.']);
                let start = start + usize::from(self.source.text[start..].starts_with(['"', '\'']));
                found.extend(single_cards(text, start.min(text.len()), notation));
            }
        });
        found
    }

    /// Sets `key` to `value` in a mapping, replacing any old value.
    pub fn put(&self, mapping: &Node, key: Key, value: &Node) -> String {
        self.apply(vec![self.set(mapping, key, &self.flow(value))])
    }

    fn set(&self, mapping: &Node, key: Key, written: &str) -> Splice {
        match mapping.under(key.name()) {
            Some(old) if self.bytes(old).is_empty() => self.replace(old, &format!(" {written}")),
            // A list with dashes need not be indented under its key, but any other value must be.
            Some(old) if matches!(old.meaning(), Meaning::List(_)) && self.typed(old).starts_with('-') => {
                self.replace(old, &format!("  {written}"))
            }
            Some(old) => self.replace(old, written),
            None => self.new_entry(mapping, key, &format!(" {written}")),
        }
    }

    /// Inserts a key that the mapping lacks, before the first key that follows it in canonical order.
    fn new_entry(&self, mapping: &Node, key: Key, after_colon: &str) -> Splice {
        let order = SHAPES.iter().find(|shape| shape.keys.contains(&key)).map_or(&[][..], |shape| shape.keys);
        let next = order.iter().skip_while(|other| **other != key).filter_map(|later| mapping.index_of(*later)).min();
        let entry = format!("{}:{after_colon}", self.flow(&Node::text(key.name())));
        self.insert(mapping, next.unwrap_or(usize::MAX), &[entry])
    }

    /// Takes out a collection's child. Its comments stay.
    pub fn remove(&self, parent: &Node, index: usize) -> String {
        self.apply(self.take_out(parent, &[index]))
    }

    /// The text with the notation that was inferred for its `T` written down, if it has one. Other cards could tip the guess.
    pub fn name_notation(&self, guess: Option<Guess>) -> Option<String> {
        let notation = Node::text(Notation::NAMES[guess.filter(|guess| guess.met_letter_t)?.notation as usize]);
        Some(self.put(&self.source.tree()?, Key::Notation, &notation))
    }

    pub fn remove_key(&self, mapping: &Node, key: Key) -> Option<String> {
        Some(self.remove(mapping, mapping.index_of(key)?))
    }

    /// Takes out all that the `result` of a game or a match claims. Its notes stay.
    pub fn remove_claim(&self, owner: &Node) -> Option<String> {
        let result = owner.get(Key::Result)?;
        let is_claim = |index: &usize| !is_users_own(&result.entries()[*index].key.as_key());
        let claims: Vec<usize> = (0..result.entries().len()).filter(is_claim).collect();
        match claims.len() == result.entries().len() {
            true => self.remove_key(owner, Key::Result),
            false => spliced(self.source.text, self.take_out(result, &claims)),
        }
    }

    /// Puts an item at the end of a list.
    pub fn push(&self, list: &Node, item: &Node) -> String {
        let block = item.entries().iter().map(|entry| format!("{}: {}", entry.key.to_flow(), entry.value.to_flow()));
        let written = if self.is_flow(list) { self.flow(item) } else { block.collect::<Vec<_>>().join("\n  ") };
        self.apply(vec![self.insert(list, usize::MAX, &[written])])
    }

    /// Gives a player a `new` name wherever the document names them. Notes are left as they are.
    pub fn rename(&self, document: &Node, seat: Seat, new: &str) -> Option<String> {
        let (mut mentions, mut splices) = (mentions(self.source, document, seat), Vec::new());
        let needs_no_quotes = Node::text(new).to_flow() == new;
        document.walk(&mut |node| {
            let Some(old) = node.typed() else { return };
            let Some(words) = mentions.remove(&node.span.range().start) else { return };
            let text = spliced(old, words.into_iter().map(|word| (word, new.into())).collect());
            let stays_bare = needs_no_quotes && matches!(node.value, Value::Bare(_)) && !old.contains('\n');
            splices.push(text.map(|text| if stays_bare { (self.bytes(node), text) } else { self.retype(node, &text) }));
        });
        spliced(self.source.text, splices.into_iter().collect::<Option<_>>()?)
    }

    /// Turns a single game into a match, with that game as its first.
    pub fn begin_match(&self, document: &Node) -> String {
        let of_game = [Key::Dealer, Key::Deal, Key::State, Key::Turns, Key::Move, Key::Showdown, Key::Result];
        let is_of_game =
            |entry: &MapEntry| of_game.iter().any(|key| crate::rules::spells(&entry.key.as_key(), key.name()));
        let children: Vec<_> = (0..document.entries().len()).map(|index| self.child_bytes(document, index)).collect();
        let (is_flow, text) = (self.is_flow(document), self.source.text);
        let end = children.last().map_or(0, |last| if is_flow { last.end } else { self.line_end(last.end) });
        let (mut head, mut game, margin) = (String::new(), String::new(), self.margin(children[0].start));
        // Each entry moves with the text after it, up to the next key.
        for (at, entry) in document.entries().iter().enumerate() {
            let last_gap = if is_flow { ", ".into() } else { format!("\n{margin}") };
            let typed = children.get(at + 1).map_or(text[children[at].start..end].to_owned() + &last_gap, |next| {
                text.get(children[at].start..next.start).unwrap_or_default().to_owned()
            });
            *(if is_of_game(entry) { &mut game } else { &mut head }) += &typed;
        }
        let key = self.flow(&Node::text(Key::Games.name()));
        let games = match is_flow {
            true => format!("{key}: [{{{}}}]", game.trim_end().trim_end_matches(',')),
            false => {
                format!("{key}:\n{margin}  - {}", game.trim_end().replace('\n', "\n    ").replace("\n    \n", "\n\n"))
            }
        };
        self.splice(children[0].start.min(end)..end, &(head + &games))
    }
}
