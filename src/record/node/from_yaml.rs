//! Reads any YAML into a tree, with its numbers as they were typed.

use super::Node;
use crate::record::{Problem, Source, yaml};
use serde::de::{
    Deserialize, DeserializeSeed, Deserializer, EnumAccess, Error, IgnoredAny, MapAccess, SeqAccess, VariantAccess,
    Visitor,
};
use std::marker::PhantomData;

pub(super) fn tree(source: &Source) -> Result<Node, Problem> {
    // The parser gives a scalar's value or its spelling, not both. So the spellings take a second reading.
    let mut tree = yaml::parse(source, PhantomData)?;
    yaml::parse(source, Respell(&mut tree))?;
    Ok(tree)
}

/// Gives each number of a tree its spelling. One that JSON does not have, such as `+91984` or `0x1F`, becomes text.
struct Respell<'n>(&'n mut Node);

impl<'de> DeserializeSeed<'de> for Respell<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, from: D) -> Result<(), D::Error> {
        match self.0 {
            Node::List(_) | Node::Map(_) => from.deserialize_any(self),
            Node::Bare(word) if !["null", "true", "false"].contains(&word.as_str()) => {
                let typed = String::deserialize(from)?;
                let is_json = serde_json::from_str::<serde_json::Number>(&typed).is_ok();
                *self.0 = if is_json { Node::Bare(typed) } else { Node::Text(typed) };
                Ok(())
            }
            _ => IgnoredAny::deserialize(from).map(drop),
        }
    }
}

impl<'de> Visitor<'de> for Respell<'_> {
    type Value = ();

    fn expecting(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str("what was read before")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<(), A::Error> {
        let Node::List(items) = self.0 else { return Ok(()) };
        items.iter_mut().try_for_each(|item| list.next_element_seed(Respell(item)).map(drop))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<(), A::Error> {
        let Node::Map(entries) = self.0 else { return Ok(()) };
        entries
            .iter_mut()
            .try_for_each(|(_, value)| map.next_entry_seed(PhantomData::<IgnoredAny>, Respell(value)).map(drop))
    }

    fn visit_enum<A: EnumAccess<'de>>(self, tagged: A) -> Result<(), A::Error> {
        let Node::Map(entries) = self.0 else { return Ok(()) };
        tagged.variant::<IgnoredAny>()?.1.newtype_variant_seed(Respell(&mut entries[0].1))
    }
}

impl<'de> Deserialize<'de> for Node {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Node, D::Error> {
        from.deserialize_any(AnyNode)
    }
}

struct AnyNode;

macro_rules! bare_nodes {
    ($($method:ident($kind:ty)),+) => {
        $(fn $method<E: Error>(self, value: $kind) -> Result<Node, E> { Ok(Node::bare(value)) })+
    };
}

impl<'de> Visitor<'de> for AnyNode {
    type Value = Node;

    fn expecting(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str("any value")
    }

    bare_nodes!(visit_bool(bool), visit_i64(i64), visit_u64(u64), visit_i128(i128), visit_u128(u128), visit_f64(f64));

    fn visit_str<E: Error>(self, text: &str) -> Result<Node, E> {
        Ok(Node::text(text))
    }

    fn visit_unit<E: Error>(self) -> Result<Node, E> {
        Ok(Node::bare("null"))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Node, A::Error> {
        std::iter::from_fn(|| items.next_element().transpose()).collect::<Result<_, _>>().map(Node::List)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Node, A::Error> {
        let mut entries = Vec::new();
        while let Some((key, value)) = map.next_entry::<Node, Node>()? {
            entries.push((if let Node::Text(text) = key { text } else { key.to_flow() }, value));
        }
        Ok(Node::Map(entries))
    }

    /// JSON has no tags, so a tagged value becomes a mapping from its tag.
    fn visit_enum<A: EnumAccess<'de>>(self, tagged: A) -> Result<Node, A::Error> {
        let (tag, value) = tagged.variant::<String>()?;
        Ok(Node::Map(vec![(format!("!{tag}"), value.newtype_variant()?)]))
    }
}
