//! Changes to a record's text that leave all else as it was typed: layout, comments and notes.
//!
//! Each gives the new text of the source. A layout may be one that nobody foresaw, so read the result before keeping it.

use super::shorthand::short_line;
use super::steps::{Listed, listed};
use super::tree::{Entry, Meaning, Value};
use super::{Key, Node, Source, Syntax, json_line, show_node, turn_node};
use crate::engine::{Show, Turn};
use std::ops::Range;

/// A turn or a showdown entry to be written.
pub struct NewStep {
    mapping: Node<'static>,
    /// For a block of text.
    line: Option<String>,
}

impl NewStep {
    pub fn turn(players: &[String], turn: &Turn) -> NewStep {
        NewStep { mapping: turn_node(players, turn, None), line: short_line(turn, players) }
    }

    pub fn show(players: &[String], show: &Show) -> NewStep {
        NewStep { mapping: show_node(players, show, None), line: super::shorthand::show_line(show, players) }
    }

    /// An empty note is none.
    pub fn with_note(mut self, note: &str) -> NewStep {
        if note.is_empty() {
            return self;
        }
        if let Value::Map(entries) = &mut self.mapping.value {
            entries.push(Entry { key: Node::text("note"), value: Node::text(note) });
        }
        self.line = self.line.map(|line| format!("{line}  # {}", super::escape_controls(note)));
        self
    }
}

/// A source, to be changed once.
#[derive(Clone, Copy)]
pub struct Editor<'e> {
    pub source: Source<'e>,
}

impl Editor<'_> {
    /// The text with these bytes replaced.
    pub fn splice(&self, bytes: Range<usize>, new: &str) -> String {
        let text = self.source.text;
        let new = if text.contains("\r\n") { new.replace("\r\n", "\n").replace('\n', "\r\n") } else { new.to_owned() };
        [&text[..bytes.start], &new, &text[bytes.end..]].concat()
    }

    /// The bytes of a value, without the line breaks that end a block of text.
    fn bytes(&self, node: &Node) -> Range<usize> {
        let span = node.span.range();
        span.start..span.start + self.source.text[span].trim_end().len()
    }

    fn typed(&self, node: &Node) -> &str {
        &self.source.text[self.bytes(node)]
    }

    /// The comments within a value, run together on one line.
    fn comments_in(&self, node: &Node) -> String {
        let (whole, mut gaps) = (self.bytes(node), Vec::new());
        let mut passed = whole.start;
        node.walk(&mut |inner| {
            let span = inner.span.range();
            if inner.typed().is_some() && span.start >= passed {
                gaps.push(std::mem::replace(&mut passed, span.end)..span.start);
            }
        });
        gaps.push(passed.min(whole.end)..whole.end);
        let lines = gaps.into_iter().flat_map(|gap| self.source.text[gap].lines());
        lines.filter_map(|line| Some(line[line.find('#')?..].trim_end())).collect::<Vec<_>>().join("  ")
    }

    /// Writes a value in place of `old`, whose comments stay.
    fn replace(&self, old: &Node, new: &str) -> String {
        let (bytes, comments) = (self.bytes(old), self.comments_in(old));
        let ends_its_line =
            super::steps::uncommented(&self.source.text[bytes.end..self.line_end(bytes.end)]).is_empty();
        match (comments.is_empty(), ends_its_line) {
            (true, _) => self.splice(bytes, new),
            (false, true) => self.splice(bytes, &format!("{new}  {comments}")),
            (false, false) => self.splice(bytes.clone(), &format!("{comments}\n{}{new}", self.margin(bytes.start))),
        }
    }

    /// A value on one line, in the source's syntax.
    pub fn flow(&self, node: &Node) -> String {
        if matches!(self.source.syntax, Syntax::Json | Syntax::JsonOrYaml) { json_line(node) } else { node.to_flow() }
    }

    fn is_flow(&self, node: &Node) -> bool {
        self.typed(node).ends_with([']', '}']) && self.typed(node).starts_with(['[', '{'])
    }

    fn line_start(&self, at: usize) -> usize {
        self.source.text[..at].rfind('\n').map_or(0, |end| end + 1)
    }

    /// The end of the last line that has something of what ends at `at`, before its line break.
    fn line_end(&self, at: usize) -> usize {
        let at = self.source.text[..at].trim_end().len();
        self.source.text[at..].find(['\r', '\n']).map_or(self.source.text.len(), |len| at + len)
    }

    /// As many spaces as there are characters before `at` on its line.
    fn margin(&self, at: usize) -> String {
        " ".repeat(self.source.text[self.line_start(at)..at].trim_start_matches('\u{feff}').chars().count())
    }

    /// The bytes of each item or entry of a collection. An item of a block list begins at its dash.
    fn children(&self, parent: &Node) -> Vec<Range<usize>> {
        let dash = |item: &Node| {
            let (span, column) = (self.bytes(item), self.margin(parent.span.range().start).len());
            let mut dashes = self.source.text[..span.start].rmatch_indices('-').map(|(at, _)| at);
            dashes.find(|at| self.margin(*at).len() == column).unwrap_or(span.start)..span.end
        };
        match parent.meaning() {
            Meaning::List(items) if self.is_flow(parent) => items.iter().map(|item| self.bytes(item)).collect(),
            Meaning::List(items) => items.iter().map(dash).collect(),
            _ => parent
                .entries()
                .iter()
                .map(|entry| entry.key.span.range().start..self.bytes(&entry.value).end)
                .collect(),
        }
    }

    /// Puts an item or an entry into a collection, before its child at `index` or else at its end.
    fn insert(&self, parent: &Node, index: usize, new: &str) -> String {
        let (children, is_flow) = (self.children(parent), self.is_flow(parent));
        let Some(neighbour) = children.get(index).or(children.last()) else {
            let inside = parent.span.range().start + 1;
            return self.splice(inside..inside, new);
        };
        let lead = &self.source.text[self.line_start(neighbour.start)..neighbour.start];
        let dash = if !is_flow && matches!(parent.meaning(), Meaning::List(_)) { "- " } else { "" };
        let gap = match (is_flow, lead.trim().is_empty()) {
            (true, true) => format!(",\n{lead}"),
            (true, false) => ", ".into(),
            (false, _) => format!("\n{}", self.margin(neighbour.start)),
        };
        let new = format!("{dash}{}", new.replace('\n', &format!("\n{}", self.margin(neighbour.start))));
        let (end, line_end) = (neighbour.end, self.line_end(neighbour.end));
        if index < children.len() {
            self.splice(neighbour.start..neighbour.start, &(new + &gap))
        } else if !is_flow {
            self.splice(line_end..line_end, &(gap + &new))
        } else if lead.trim().is_empty() && self.source.text[end..line_end].trim_start().starts_with('#') {
            // The comment stays with its own line.
            self.splice(end..line_end, &format!(",{}{}{new}", &self.source.text[end..line_end], &gap[1..]))
        } else {
            self.splice(end..end, &(gap + &new))
        }
    }

    /// Takes out a collection's child. A comment beside it stays.
    pub fn remove(&self, parent: &Node, index: usize) -> String {
        let (children, text) = (self.children(parent), self.source.text);
        let own = children[index].clone();
        if !self.is_flow(parent) {
            let value = parent.entries().get(index).map_or_else(|| &parent.items()[index], |entry| &entry.value);
            return match children.get(index + 1) {
                _ if !self.comments_in(value).is_empty() => self.splice(own, &self.comments_in(value)),
                // The first key of an item shares its line with the dash.
                Some(next)
                    if !text[self.line_start(own.start)..own.start].trim().is_empty()
                        && !text[own.end..next.start].contains('#') =>
                {
                    self.splice(own.start..next.start, "")
                }
                _ => self.remove_lines(own),
            };
        }
        let (bytes, gap) = match (index.checked_sub(1).map(|before| children[before].end), children.get(index + 1)) {
            (_, Some(next)) => (own.start..next.start, own.end..next.start),
            (Some(before), None) => (before..own.end, before..own.start),
            (None, None) => (own.clone(), own.end..own.end),
        };
        let gap = &text[gap];
        self.splice(bytes, &if gap.contains('#') { gap.replacen(',', "", 1) } else { String::new() })
    }

    fn remove_lines(&self, bytes: Range<usize>) -> String {
        let (text, start) = (self.source.text, self.line_start(bytes.start));
        let end = text[..bytes.end].trim_end().len().max(bytes.start);
        let rest = &text[end..self.line_end(end)];
        if rest.trim().is_empty() && text[start..bytes.start].trim().is_empty() {
            self.splice(start..text[end..].find('\n').map_or(text.len(), |len| end + len + 1), "")
        } else {
            self.splice(bytes.start..end + rest.len() - rest.trim_start().len(), "")
        }
    }

    /// Gives a key of a mapping this value, in place of any that it has.
    pub fn put(&self, mapping: &Node, key: Key, value: &Node) -> String {
        let written = self.flow(value);
        match mapping.under(key.name()).map(|old| old.span.range()) {
            Some(old) => self.splice(old.clone(), &if old.is_empty() { format!(" {written}") } else { written }),
            None => self.insert(mapping, usize::MAX, &format!("{}: {written}", self.flow(&Node::text(key.name())))),
        }
    }

    pub fn remove_key(&self, mapping: &Node, key: Key) -> Option<String> {
        let value = mapping.under(key.name())?;
        Some(self.remove(mapping, mapping.entries().iter().position(|entry| std::ptr::addr_eq(&entry.value, value))?))
    }

    /// Puts an item at the end of a list.
    pub fn push(&self, list: &Node, item: &Node) -> String {
        let block = item.entries().iter().map(|entry| format!("{}: {}", entry.key.to_flow(), entry.value.to_flow()));
        self.insert(
            list,
            usize::MAX,
            &if self.is_flow(list) { self.flow(item) } else { block.collect::<Vec<_>>().join("\n  ") },
        )
    }

    /// Puts a step under `key` of `game`, before the one at `index` or else at the end.
    pub fn insert_step(&self, game: &Node, key: Key, index: usize, step: &NewStep) -> Option<String> {
        let written = self.flow(&step.mapping);
        let Some(list) = game.get(key) else { return Some(self.begin_list(game, key, &written)) };
        let steps = listed(list)?;
        match list.meaning() {
            Meaning::List(_) => Some(self.insert(list, index, &written)),
            Meaning::Text(_) => self.edit_block(list, &steps, index, false, step.line.as_deref()?.into()),
            _ if index >= steps.len() => {
                let number =
                    steps.last().and_then(|last| super::steps::number_of(last.number?)).unwrap_or(0).checked_add(1)?;
                let key = if self.is_flow(list) { self.flow(&Node::text(number)) } else { number.to_string() };
                Some(self.insert(list, usize::MAX, &format!("{key}: {written}")))
            }
            _ => self.insert_numbered(list, &steps, index, &written),
        }
    }

    /// Puts a step into a mapping from numbers. Unless a number was skipped there, the later steps move up by one.
    fn insert_numbered(&self, list: &Node, steps: &[Listed], index: usize, written: &str) -> Option<String> {
        let number = |step: &Listed| super::steps::number_of(step.number?);
        let own = index.checked_sub(1).map_or(Some(0), |earlier| number(&steps[earlier]))?.checked_add(1)?;
        let key = if self.is_flow(list) { self.flow(&Node::text(own)) } else { own.to_string() };
        let place = list.entries().iter().position(|entry| std::ptr::addr_eq(&entry.value, steps[index].item))?;
        let mut text = self.insert(list, place, &format!("{key}: {written}"));
        if number(&steps[index])? <= own {
            let (at, grown) = (list.entries()[place].key.span.range().start, text.len() - self.source.text.len());
            let mut later: Vec<&Node> = steps[index..].iter().filter_map(|step| step.number).collect();
            later.sort_by_key(|key| key.span.range().start);
            for key in later.into_iter().rev() {
                let (span, old) = (key.span.range(), super::steps::number_of(key)?);
                let shift = if span.start >= at { grown } else { 0 };
                let new = self.typed(key).replacen(&old.to_string(), &old.checked_add(1)?.to_string(), 1);
                text.replace_range(span.start + shift..span.end + shift, &new);
            }
        }
        Some(text)
    }

    /// Gives `game` a list of one step, before its result if it has one.
    fn begin_list(&self, game: &Node, key: Key, written: &str) -> String {
        let value = if self.is_flow(game) { format!(" [{written}]") } else { format!("\n  - {written}") };
        match game.under(key.name()).map(|empty| empty.span.range()) {
            Some(empty) if !self.is_flow(game) && empty.is_empty() => {
                let end = self.line_end(empty.end);
                self.splice(end..end, &value.replace('\n', &format!("\n{}", self.margin(game.span.range().start))))
            }
            Some(empty) => {
                self.splice(empty.clone(), &format!("{}[{written}]", if empty.is_empty() { " " } else { "" }))
            }
            None => {
                let result = game.entries().iter().position(|entry| {
                    game.under(Key::Result.name()).is_some_and(|result| std::ptr::addr_eq(result, &entry.value))
                });
                self.insert(
                    game,
                    result.unwrap_or(usize::MAX),
                    &format!("{}:{value}", self.flow(&Node::text(key.name()))),
                )
            }
        }
    }

    /// Replaces a step, or with `None` takes it out. A step that is replaced keeps the user's own keys, and a new note
    /// follows the old.
    pub fn change_step(&self, game: &Node, key: Key, index: usize, step: Option<&NewStep>) -> Option<String> {
        let list = game.get(key)?;
        let steps = listed(list)?;
        let old = steps.get(index)?;
        match (step, list.meaning()) {
            (step, Meaning::Text(_)) => self.edit_block(
                list,
                &steps,
                index,
                true,
                step.map_or(Some(None), |step| step.line.as_deref().map(Some))?,
            ),
            (Some(step), _) => {
                let mut entries = step.mapping.entries().to_vec();
                for own in old.own() {
                    match entries.iter_mut().find(|entry| entry.key.typed() == own.key.typed()) {
                        Some(note) => {
                            note.value = Node::text(format!("{}; {}", own.value.as_key(), note.value.as_key()))
                        }
                        None => entries.push(own.clone()),
                    }
                }
                let mapping = Value::Map(entries).into();
                let written =
                    step.line.as_ref().filter(|_| old.item.typed().is_some() && step.mapping.under("note").is_none());
                Some(self.replace(old.item, &self.flow(&written.map_or(mapping, Node::text))))
            }
            (None, Meaning::List(_)) => Some(self.remove(list, index)),
            (None, _) => Some(
                self.remove(list, list.entries().iter().position(|entry| std::ptr::addr_eq(&entry.value, old.item))?),
            ),
        }
    }

    /// Puts a line into a block of text before the step at `index`, or in its place.
    fn edit_block(
        &self,
        block: &Node,
        steps: &[Listed],
        index: usize,
        replace: bool,
        line: Option<&str>,
    ) -> Option<String> {
        let (text, span) = (block.typed()?, block.span.range());
        let neighbour = steps.get(index).or(steps.last()).and_then(|step| step.line.clone());
        let header = self.source.text[..span.start].trim_end().lines().next_back().map(super::steps::uncommented);
        let is_literal = header.is_some_and(|header| header.trim_end_matches(['+', '-']).ends_with('|'))
            || self.typed(block).starts_with('|');
        if !is_literal {
            // A string in quotes has no comments of YAML's to keep, so it is written again whole.
            let own = neighbour.unwrap_or(0..0);
            let new = match (replace, index < steps.len()) {
                (true, _) => [&text[..own.start], line.unwrap_or_default(), &text[own.end..]].concat(),
                (false, true) => [&text[..own.start], line?, "\n", &text[own.start..]].concat(),
                (false, false) => [text.trim_end(), "\n", line?, "\n"].concat(),
            };
            return Some(self.splice(span, &json_line(&new)));
        }
        let Some(own) = neighbour.map(|own| self.source.word_in(span.clone(), text, own)) else {
            // An empty block, or one of comments only.
            let end = self.line_end(span.end.max(span.start));
            let last = &self.source.text[self.line_start(end)..end];
            let indent =
                last.len() - last.trim_start_matches([' ', '-']).len() + if text.trim().is_empty() { 2 } else { 0 };
            return Some(self.splice(end..end, &format!("\n{:indent$}{}", "", line?)));
        };
        let margin = &self.source.text[self.line_start(own.start)..own.start];
        Some(match (replace, line) {
            (true, None) => self.remove_lines(own),
            (true, Some(line)) => self.splice(own, line),
            (false, _) if index < steps.len() => self.splice(own.start..own.start, &format!("{}\n{margin}", line?)),
            (false, _) => self.splice(self.line_end(own.end)..self.line_end(own.end), &format!("\n{margin}{}", line?)),
        })
    }

    /// Makes a game's `move` the first of its `turns`.
    pub fn list_move(&self, game: &Node) -> Option<String> {
        let turn = game.get(Key::Move)?;
        let key = &game.entries().iter().find(|entry| std::ptr::addr_eq(&entry.value, turn))?.key;
        let between = &self.source.text[key.span.range().end..turn.span.range().start];
        let list = match (self.is_flow(game), between.contains('\n')) {
            (true, _) => format!("{between}[{}]", self.typed(turn)),
            (false, true) => format!("{between}- {}", self.typed(turn).replace('\n', "\n  ")),
            (false, false) => format!(":\n{}  - {}", self.margin(key.span.range().start), self.typed(turn)),
        };
        Some(
            self.splice(
                key.span.range().start..self.bytes(turn).end,
                &(self.flow(&Node::text(Key::Turns.name())) + &list),
            ),
        )
    }

    /// Makes a game the first of a match.
    pub fn begin_match(&self, document: &Node) -> String {
        let of_game = [Key::Dealer, Key::Deal, Key::State, Key::Turns, Key::Move, Key::Showdown, Key::Result];
        let is_of_game =
            |entry: &Entry| of_game.iter().any(|key| crate::rules::spells(&entry.key.as_key(), key.name()));
        let (children, is_flow, text) = (self.children(document), self.is_flow(document), self.source.text);
        let end = children.last().map_or(0, |last| if is_flow { last.end } else { self.line_end(last.end) });
        let (mut head, mut game, margin) = (String::new(), String::new(), self.margin(children[0].start));
        // Each entry goes with all that follows it, up to the next key.
        for (at, entry) in document.entries().iter().enumerate() {
            let last_gap = if is_flow { ", ".into() } else { format!("\n{margin}") };
            let typed = children.get(at + 1).map_or(text[children[at].start..end].to_owned() + &last_gap, |next| {
                text[children[at].start..next.start].to_owned()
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
        self.splice(children[0].start..end, &(head + &games))
    }
}
