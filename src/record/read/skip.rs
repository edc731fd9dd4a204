//! Passing over the user's own values, and wrong ones, in YAML.

use super::context::Cx;
use crate::record::{Problem, limits};
use serde::de::{DeserializeSeed, Deserializer, EnumAccess, Error, MapAccess, SeqAccess, VariantAccess, Visitor};
use std::fmt;

/// Passes over a value, holding it only to the limit on nesting.
pub struct Skip<'c> {
    cx: &'c mut Cx,
    /// The levels that are open around it.
    depth: usize,
}

impl Skip<'_> {
    pub fn new(cx: &mut Cx) -> Skip<'_> {
        Skip { depth: cx.depth, cx }
    }

    fn inner<E: Error>(&mut self) -> Result<Skip<'_>, E> {
        if self.depth >= limits::NESTING {
            return Err(self.cx.give_up(Problem::too_deep()));
        }
        Ok(Skip { cx: self.cx, depth: self.depth + 1 })
    }
}

impl<'de> DeserializeSeed<'de> for Skip<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, from: D) -> Result<(), D::Error> {
        // The parser's own skipping would not show how deep the value goes.
        from.deserialize_any(self)
    }
}

macro_rules! skip_scalars {
    ($($method:ident($($kind:ty)?)),+) => {
        $(fn $method<E: Error>(self $(, _: $kind)?) -> Result<(), E> { Ok(()) })+
    };
}

impl<'de> Visitor<'de> for Skip<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("any value")
    }

    skip_scalars!(
        visit_str(&str),
        visit_bool(bool),
        visit_i64(i64),
        visit_u64(u64),
        visit_i128(i128),
        visit_u128(u128),
        visit_f64(f64),
        visit_unit()
    );

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut items: A) -> Result<(), A::Error> {
        while items.next_element_seed(self.inner()?)?.is_some() {}
        Ok(())
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut entries: A) -> Result<(), A::Error> {
        while entries.next_key_seed(self.inner()?)?.is_some() {
            entries.next_value_seed(self.inner()?)?;
        }
        Ok(())
    }

    fn visit_enum<A: EnumAccess<'de>>(self, tagged: A) -> Result<(), A::Error> {
        tagged.variant::<serde::de::IgnoredAny>()?.1.newtype_variant_seed(self)
    }
}
