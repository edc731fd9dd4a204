//! From a path to a place in the source. Reading keeps no positions: they are worked out here, only when needed.

use super::names::same_name;
use super::problem::Mark;
use super::source::boundary;
use super::{Problem, Source, Step, Syntax, json, yaml};
use crate::cards::spelling::Speller;
use crate::rules::spells;
use std::borrow::Cow;
use std::fmt::Write;
use std::ops::{ControlFlow, Range};

/// A place in a file.
#[derive(Clone, Debug, PartialEq)]
pub struct Place {
    /// Such as `turns[7].take`; `.` is the document itself.
    pub path: String,
    pub line: usize,
    pub column: usize,
    /// The bytes of the source to mark.
    pub span: Range<usize>,
}

#[derive(Clone, Copy, PartialEq)]
enum Form {
    Scalar,
    List,
    Mapping,
}

struct Entry<'a> {
    key: Option<(Cow<'a, str>, Range<usize>)>,
    span: Range<usize>,
    form: Form,
    /// `None` until a JSON value has been looked into.
    children: Option<Vec<usize>>,
}

/// Finds places in one source, looking at each part of it once.
pub struct Locator<'a> {
    source: Source<'a>,
    entries: Vec<Entry<'a>>,
    root: usize,
}

impl<'a> Locator<'a> {
    pub fn new(source: Source<'a>) -> Locator<'a> {
        Locator { source, entries: Vec::new(), root: 0 }
    }

    fn json_entry(&self, key: Option<&'a str>, value: &'a str) -> Entry<'a> {
        let span = |part: &str| {
            let start = part.as_ptr() as usize - self.source.text.as_ptr() as usize;
            start..start + part.len()
        };
        let form = match value.as_bytes().first() {
            Some(b'{') => Form::Mapping,
            Some(b'[') => Form::List,
            _ => Form::Scalar,
        };
        Entry { key: key.map(|key| (json::unquoted(key), span(key))), span: span(value), form, children: None }
    }

    fn outline(&mut self) {
        if !self.source.syntax.is_json() {
            self.outline_yaml();
        }
        if self.entries.is_empty() {
            self.entries.push(self.json_entry(None, self.source.text.trim()));
        }
        if self.source.syntax == Syntax::YamlItem {
            self.root = self.children(0).last().copied().unwrap_or(0);
        }
    }

    fn outline_yaml(&mut self) {
        let entries = &mut self.entries;
        let mut open: Vec<usize> = Vec::new();
        let mut key = None;
        // A broken document is outlined as far as it goes.
        let _ = yaml::events(self.source.text, |event, span| {
            let (form, text) = match event {
                yaml::Event::Close => {
                    if let Some(closed) = open.pop() {
                        entries[closed].span.end = span.end.max(entries[closed].span.start);
                    }
                    return ControlFlow::Continue(());
                }
                yaml::Event::Open { mapping, .. } => (if mapping { Form::Mapping } else { Form::List }, String::new()),
                yaml::Event::Scalar { text, .. } | yaml::Event::Alias(text) => (Form::Scalar, text),
            };
            let (parent, index) = (open.last().copied(), entries.len());
            if form == Form::Scalar
                && key.is_none()
                && parent.is_some_and(|parent| entries[parent].form == Form::Mapping)
            {
                key = Some((Cow::Owned(text), span));
                return ControlFlow::Continue(());
            }
            entries.push(Entry { key: key.take(), span, form, children: Some(Vec::new()) });
            if let Some(siblings) = parent.and_then(|parent| entries[parent].children.as_mut()) {
                siblings.push(index);
            }
            open.extend((form != Form::Scalar).then_some(index));
            if open.len() > super::limits::NESTING {
                ControlFlow::Break(Problem::too_deep())
            } else {
                ControlFlow::Continue(())
            }
        });
    }

    fn children(&mut self, entry: usize) -> &[usize] {
        if self.entries[entry].children.is_none() {
            let first = self.entries.len();
            if self.entries[entry].form != Form::Scalar {
                let found = json::children(&self.source.text[self.entries[entry].span.clone()]);
                self.entries.reserve(found.len());
                for (key, value) in found {
                    self.entries.push(self.json_entry(key, value));
                }
            }
            self.entries[entry].children = Some((first..self.entries.len()).collect());
        }
        self.entries[entry].children.as_deref().unwrap_or_default()
    }

    fn text(&self, entry: usize) -> &'a str {
        &self.source.text[self.entries[entry].span.clone()]
    }

    fn child_keyed(&self, entry: usize, matches: impl Fn(&str) -> bool) -> Option<usize> {
        let keyed = |child: &usize| self.entries[*child].key.as_ref().is_some_and(|(key, _)| matches(key));
        self.entries[entry].children.iter().flatten().copied().find(keyed)
    }

    /// Whether a list is one meld or one addition, as opposed to several.
    fn is_one_group(&self, list: usize, of_additions: bool) -> bool {
        self.entries[list].children.iter().flatten().all(|&item| {
            let mut cards = 0;
            Speller::default().read(json::unquoted(self.text(item)).trim_matches(['"', '\'']), |_, _| cards += 1);
            self.entries[item].form == Form::Scalar && (of_additions || cards == 1)
        })
    }

    /// The deepest entry on the way, and its path.
    fn follow(&mut self, steps: &[Step], players: &[String]) -> (usize, String) {
        if self.entries.is_empty() {
            self.outline();
        }
        let (mut at, mut path) = (self.root, String::with_capacity(32));
        for &step in steps {
            let is_list = self.entries[at].form == Form::List;
            let nth = match step {
                Step::Index(nth) | Step::Group(nth) | Step::Entry(nth) => self.children(at).get(nth).copied(),
                _ => self.children(at).first().and(None),
            };
            let by_key =
                |key: super::Key| Some((self.child_keyed(at, |typed| spells(typed, key.name()))?, Some(key.name())));
            let is_written = |(child, _): &(usize, _)| !matches!(self.text(*child), "" | "~" | "null");
            let found = match step {
                Step::Index(_) | Step::Group(_) if !is_list => continue,
                Step::Group(_) if self.is_one_group(at, path.ends_with("add")) => continue,
                Step::Index(_) | Step::Group(_) | Step::Entry(_) => nth.map(|child| (child, None)),
                Step::Key(key) => by_key(key),
                Step::AnyKey(keys) => keys.iter().filter_map(|key| by_key(*key)).find(is_written),
                Step::Player(seat) => self
                    .child_keyed(at, |typed| players.get(seat.index()).is_some_and(|name| same_name(name, typed)))
                    .map(|child| (child, None)),
            };
            let Some((child, name)) = found else { break };
            match (step, name.or(self.entries[child].key.as_ref().map(|(key, _)| &key[..boundary(key, 200)]))) {
                (Step::Index(nth) | Step::Group(nth), _) => drop(write!(path, "[{nth}]")),
                (_, name) => push_key(&mut path, name.unwrap_or_default()),
            }
            at = child;
        }
        (at, path)
    }

    /// The place of the value at the end of `steps`, or of the nearest one that is written.
    pub fn value(&mut self, steps: &[Step], players: &[String]) -> Place {
        let (entry, path) = self.follow(steps, players);
        self.place(path, self.entries[entry].span.clone())
    }

    /// The same, with `key` put on the path although it is not written.
    pub fn missing(&mut self, steps: &[Step], key: super::Key) -> Place {
        let (entry, mut path) = self.follow(steps, &[]);
        if !path.ends_with(key.name()) {
            push_key(&mut path, key.name());
        }
        self.place(path, self.entries[entry].span.clone())
    }

    pub fn problem(&mut self, problem: &Problem) -> Option<Place> {
        match &problem.mark {
            Mark::Nowhere => None,
            Mark::Value => Some(self.value(&problem.path, &[])),
            Mark::Missing(key) => Some(self.missing(&problem.path, *key)),
            Mark::Word(word) => {
                let mut place = self.value(&problem.path, &[]);
                if let Some(at) = self.source.text[place.span.clone()].find(word) {
                    place.span = place.span.start + at..place.span.start + at + word.len();
                }
                Some(place)
            }
            Mark::Key => {
                let (entry, path) = self.follow(&problem.path, &[]);
                let entry = &self.entries[entry];
                Some(self.place(path, entry.key.as_ref().map_or(&entry.span, |(_, span)| span).clone()))
            }
            Mark::Offset(offset) => {
                // The text is broken, so the path is the one that the reader had got to.
                let mut path = String::new();
                for step in &problem.path {
                    match step {
                        Step::Key(key) => push_key(&mut path, key.name()),
                        Step::Index(nth) => drop(write!(path, "[{nth}]")),
                        _ => break,
                    }
                }
                let at = boundary(self.source.text, *offset);
                Some(self.place(path, at..at))
            }
        }
    }

    /// Whether the empty value at the end of `steps` is really text that YAML took for a comment, as in `discard: #1`.
    pub(super) fn comment_in_place_of(&mut self, steps: &[Step]) -> bool {
        let (entry, _) = self.follow(steps, &[]);
        let span = &self.entries[entry].span;
        let after = self.source.text[span.end..].trim_start_matches(' ').strip_prefix('#');
        span.is_empty() && after.is_some_and(|text| text.starts_with(char::is_alphanumeric))
    }

    fn place(&self, path: String, span: Range<usize>) -> Place {
        let lead = self.source.origin.lead.min(self.source.text.len());
        let span = span.start.max(lead)..span.end.max(lead);
        let at = self.source.origin.after(&self.source.text.as_bytes()[lead..span.start]);
        Place { path: if path.is_empty() { ".".into() } else { path }, line: at.line, column: at.column, span }
    }
}

fn push_key(path: &mut String, key: &str) {
    if !path.is_empty() {
        path.push('.');
    }
    path.push_str(key);
}
