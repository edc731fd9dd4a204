//! Builds a tree from a parser's events, and tracks the current path for error messages.

use super::{MapEntry, Node, Span, Value};
use crate::record::{Path, PathStep, Place, Problem, limits};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Collection {
    List,
    Map,
}

struct Open {
    collection: Collection,
    /// Its byte offset in the source.
    start: usize,
    /// Where its children begin among the builder's.
    first_child: usize,
}

#[derive(Default)]
pub(super) struct Builder<'t> {
    open: Vec<Open>,
    /// A stack of the children of every open collection; keys and values alternate. At the end, just the document.
    children: Vec<Node<'t>>,
    /// How many enclosing levels are not part of the document.
    outer: usize,
}

/// A text that could not be parsed.
pub struct Broken<'t> {
    pub problem: Problem,
    /// The tree of everything before the error.
    pub so_far: Node<'t>,
    /// The document was complete, and the trouble is with what follows it.
    pub is_whole: bool,
    /// It is JSON with a mistake that YAML would accept.
    pub is_faulty_json: bool,
}

impl From<Problem> for Box<Broken<'_>> {
    fn from(problem: Problem) -> Self {
        Box::new(Broken { problem, so_far: Value::Null.into(), is_whole: false, is_faulty_json: false })
    }
}

impl<'t> Builder<'t> {
    pub fn new(outer: usize) -> Builder<'t> {
        Builder { open: Vec::with_capacity(8), children: Vec::with_capacity(128), outer }
    }

    /// Whether `levels` more levels of nesting fit within the limit.
    pub fn has_room_for(&self, levels: usize) -> bool {
        self.open.len() + levels <= limits::NESTING + self.outer
    }

    pub fn expects_key(&self) -> bool {
        self.open.last().is_some_and(|open| {
            open.collection == Collection::Map && (self.children.len() - open.first_child).is_multiple_of(2)
        })
    }

    pub fn is_in_list(&self) -> bool {
        self.open.last().is_some_and(|open| open.collection == Collection::List)
    }

    /// Forgets a key that has no value yet.
    pub fn drop_key(&mut self) {
        if !self.open.is_empty() && !self.is_in_list() && !self.expects_key() {
            self.children.pop();
        }
    }

    pub fn open(&mut self, collection: Collection, start: usize) {
        self.open.push(Open { collection, start, first_child: self.children.len() });
    }

    pub fn put(&mut self, node: Node<'t>) {
        self.children.push(node);
    }

    /// As `put`, but makes room first, so that the node is built in its place and not copied there.
    #[inline(always)]
    pub fn put_with(&mut self, node: impl FnOnce() -> Node<'t>) {
        self.children.extend(std::iter::once_with(node));
    }

    /// The node that was put last, if the innermost collection has any.
    pub fn last(&self) -> Option<&Node<'t>> {
        self.children[self.open.last()?.first_child..].last()
    }

    /// Closes the innermost collection and returns it, for the caller to `put`.
    pub fn close(&mut self, end: usize) -> Node<'t> {
        let Open { collection, start, first_child } = self.open.pop().expect("a parser closes only what it opened");
        let mut children = self.children.drain(first_child..);
        let value = match collection {
            Collection::List => Value::List(children.collect()),
            Collection::Map => {
                let pairs = 0..children.len() / 2;
                let mut next = || children.next().expect("there are two for each pair");
                Value::Map(pairs.map(|_| MapEntry { key: next(), value: next() }).collect())
            }
        };
        Node { value, span: Span::new(start, end.max(start)) }
    }

    pub fn finish(mut self) -> Node<'t> {
        self.children.pop().unwrap_or(Value::Null.into())
    }

    /// The path to the value being parsed, as far as it leads through keys of the format.
    fn path(&self) -> Path {
        let ends = self.open.iter().skip(1).map(|inner| inner.first_child).chain([self.children.len()]);
        let step = |(open, end): (&Open, usize)| match (open.collection, &self.children[open.first_child..end]) {
            (Collection::List, items) => Some(PathStep::Index(items.len())),
            (Collection::Map, children) if children.len().is_multiple_of(2) => None,
            (Collection::Map, children) => Some(PathStep::through(children.last()?)),
        };
        Path(self.open.iter().zip(ends).skip(self.outer).map_while(step).collect())
    }

    /// The error for too much nesting. It points at the outermost value that is not part of the format.
    pub fn too_deep(&self, at: usize) -> Problem {
        let mut path = self.path();
        path.0.truncate(path.0.iter().position(PathStep::is_foreign).map_or(path.0.len(), |foreign| foreign + 1));
        let start = self.open.get(self.outer + path.0.len()).map_or(at, |open| open.start);
        Problem::too_deep().at(Place::of(path, start..start))
    }

    /// Gives up at a problem, and fills in its path if it has none.
    pub fn broken(mut self, mut problem: Problem) -> Box<Broken<'t>> {
        if let Some(place) = problem.place.as_mut().filter(|place| place.path.0.is_empty()) {
            place.path = Path(self.path().0.into_iter().take_while(|step| !step.is_foreign()).collect());
        }
        let is_whole = self.open.is_empty();
        while !self.open.is_empty() {
            let closed = self.close(0);
            self.put(closed);
        }
        Box::new(Broken { problem, so_far: self.finish(), is_whole, is_faulty_json: false })
    }
}
