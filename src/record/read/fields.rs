//! Reads mappings with fixed keys, and validates each against its `MappingShape`.

use super::reader::Reader;
use crate::record::keys::{Holds, MappingShape, is_users_own};
use crate::record::problem::quoted;
use crate::record::tree::{MapEntry, Meaning};
use crate::record::{Key, Node, Problem};
use crate::rules::spells;
use arrayvec::ArrayVec;

/// The values of a mapping with fixed keys.
#[derive(Default)]
pub(super) struct Fields<'n> {
    /// A key with a null value counts as absent.
    values: ArrayVec<(Key, &'n Node<'n>), { MappingShape::MOST_KEYS }>,
    /// The keys of `values` as a bit set, since most lookups are for absent keys.
    given: u128,
}

impl<'n> Fields<'n> {
    #[inline(always)]
    pub fn get(&self, key: Key) -> Option<&'n Node<'n>> {
        if self.has(key) { self.find(key) } else { None }
    }

    #[inline(always)]
    pub fn has(&self, key: Key) -> bool {
        self.given & key.bit() != 0
    }

    /// As `get`, for a key that is not known when compiling.
    fn find(&self, key: Key) -> Option<&'n Node<'n>> {
        self.values.iter().find(|(given, _)| *given == key).map(|(_, value)| *value)
    }
}

impl Reader<'_> {
    /// Reads a mapping's keys, and validates them against `shape`.
    pub fn fields<'m>(
        &mut self,
        node: &'m Node<'m>,
        shape: &'static MappingShape,
        expected: &str,
    ) -> Option<Fields<'m>> {
        self.fields_beside(node, shape, expected, None)
    }

    /// Like `fields`, but one required key may have been `given` outside the mapping.
    pub fn fields_beside<'m>(
        &mut self,
        node: &'m Node<'m>,
        shape: &'static MappingShape,
        expected: &str,
        given: Option<Key>,
    ) -> Option<Fields<'m>> {
        let Meaning::Map(entries) = node.meaning() else { return self.wrong_kind(node, expected) };
        let (mut fields, mut met, mut strays) = (Fields::default(), 0, false);
        for MapEntry { key: written, value } in entries {
            let typed = written.as_key();
            match shape.key_and_bit(&typed) {
                Some((key, bit)) if met & bit != 0 => _ = self.refuse::<()>(written, || Problem::duplicate(key.name())),
                Some((key, bit)) => {
                    met |= bit;
                    if let Some(value) = self.given(key, value) {
                        fields.given |= bit;
                        fields.values.push((key, value));
                    }
                }
                None if is_users_own(&typed) => {}
                None => strays |= self.stray(shape, written, value),
            }
        }
        let has = |key: &Key| fields.find(*key).is_some();
        // An unknown key may be a misspelling of the missing one, so do not report both.
        for need in shape.needs.iter().filter(|need| !strays && !has(&need.key) && given != Some(need.key)) {
            if need.beside.iter().all(has) && !need.unless.iter().any(has) {
                self.missing(node, need.key, Problem::missing(need.key, need.why));
            }
        }
        for clash in shape.clashes {
            if let Some(value) = fields.find(clash.key)
                && let Some(other) = clash.with.iter().find(|other| has(other))
            {
                self.refuse_after(node, value, Problem::clash(clash.key, *other, clash.why));
            }
        }
        Some(fields)
    }

    /// Reports a key that `shape` does not have, and returns whether it might be a misspelling of one that it has.
    fn stray(&mut self, shape: &MappingShape, key: &Node, value: &Node) -> bool {
        let typed = key.as_key();
        let Some(barred) = shape.barred.iter().find(|barred| barred.keys.iter().any(|key| spells(&typed, key.name())))
        else {
            return self.refuse::<()>(key, || Problem::unknown_key(&typed, shape)).is_none();
        };
        let is_empty = value.is_nothing() || matches!(value.meaning(), Meaning::Map([]));
        if !is_empty {
            let message = format!("{} cannot be given in {}", quoted(typed.trim()), shape.what);
            self.refuse::<()>(value, || Problem::new(barred.code, message).help(barred.why));
        }
        false
    }

    /// A value, unless it counts as left out.
    fn given<'m>(&mut self, key: Key, value: &'m Node<'m>) -> Option<&'m Node<'m>> {
        let is_word = || matches!(key.holds(), Holds::Name | Holds::OneOf(_) | Holds::Range(..) | Holds::Version);
        match value.meaning() {
            Meaning::Nothing if matches!(key.holds(), Holds::Name) && self.is_player(value) => Some(value),
            Meaning::Nothing => self.nothing(value),
            Meaning::Text("") if is_word() => None,
            _ => Some(value),
        }
    }

    /// A flag that is false if it is left out.
    #[inline]
    pub fn is_set(&mut self, fields: &Fields, key: Key) -> bool {
        fields.get(key).and_then(|node| self.flag(node)).unwrap_or(false)
    }
}
