//! The items of a list that define YAML anchors, kept so that later items can be read with them.

use super::{Feed, Stop};
use crate::record::source::END_OF_LIST;
use crate::record::{Origin, Piece, Problem, Syntax, limits, tree};
use std::collections::{BTreeSet, HashMap};

#[derive(Default)]
pub(super) struct Anchors {
    in_brackets: bool,
    /// Each item, with the earlier ones it uses.
    items: Vec<(Vec<u8>, BTreeSet<usize>)>,
    by_name: HashMap<String, usize>,
    bytes: usize,
}

impl Anchors {
    pub fn new(in_brackets: bool) -> Anchors {
        Anchors { in_brackets, ..Anchors::default() }
    }

    /// The earlier items that `item` refers to, as the start of a list. Its own anchors are noted for later ones.
    pub fn needed_by(&mut self, item: &[u8]) -> Vec<u8> {
        if memchr::memchr2(b'&', b'*', item).is_none() {
            return Vec::new();
        }
        let (open, separator, close) = if self.in_brackets { ("[", "\n,", END_OF_LIST) } else { ("", "", "") };
        let (own, aliases) = tree::anchors_and_aliases(&format!("{open}{}{close}", String::from_utf8_lossy(item)));
        let uses: BTreeSet<usize> = aliases.iter().filter_map(|name| self.by_name.get(name).copied()).collect();
        let (mut needed, mut waiting) = (BTreeSet::new(), Vec::from_iter(uses.iter().copied()));
        while let Some(earlier) = waiting.pop() {
            if needed.insert(earlier) {
                waiting.extend(&self.items[earlier].1);
            }
        }
        let lead: Vec<&[u8]> =
            needed.into_iter().flat_map(|earlier| [&self.items[earlier].0[..], separator.as_bytes()]).collect();
        let lead = lead.concat();
        if self.bytes + item.len() > limits::BYTES {
            // Too large to keep. Forget its anchors, so that an alias fails instead of getting an older value.
            own.iter().for_each(|name| _ = self.by_name.remove(name));
        } else if !own.is_empty() {
            self.bytes += item.len();
            self.by_name.extend(own.into_iter().map(|name| (name, self.items.len())));
            self.items.push((item.to_vec(), uses));
        }
        lead
    }

    /// Emits an item as the last of a list that begins with `lead`.
    pub fn emit(&self, feed: &mut Feed, lead: Vec<u8>, item: &[u8], origin: Origin) -> Result<(), Stop> {
        let (open, close) = if self.in_brackets { ("[", END_OF_LIST) } else { ("", "") };
        let bytes = [open.as_bytes(), &lead, item, close.as_bytes()].concat();
        feed.emit_piece(match bytes.len() > limits::BYTES {
            true => Piece { origin, ..Piece::refused(Problem::too_large()) },
            false => {
                let origin = Origin { lead: open.len() + lead.len(), ..origin };
                Piece { bytes: &bytes, syntax: Syntax::YamlItem, origin, problem: None }
            }
        })
    }

    /// Emits the item just consumed, after any earlier items whose anchors it uses.
    pub fn emit_passed(&mut self, feed: &mut Feed, syntax: Syntax) -> Result<(), Stop> {
        let lead = feed.passed().filter(|_| syntax != Syntax::Json).map_or(Vec::new(), |item| self.needed_by(item));
        let Some(item) = feed.passed().filter(|_| !lead.is_empty()).map(<[u8]>::to_vec) else {
            return feed.emit(syntax);
        };
        self.emit(feed, lead, &item, feed.origin())?;
        feed.discard();
        Ok(())
    }
}
