//! JSON, parsed by serde_json.

use super::build::{Broken, Builder, Collection};
use super::json_errors::{self, JsonError};
use super::{Node, Span, Value};
use crate::record::{Problem, limits};
use serde::de::{Deserialize, DeserializeSeed, Deserializer, Error, MapAccess, SeqAccess, Visitor};
use serde_json::value::RawValue;

pub(super) fn parse(text: &str) -> Result<Node<'_>, Box<Broken<'_>>> {
    let mut json = Json::new(text.as_bytes(), text.contains('\\'), 0);
    let mut parser = serde_json::Deserializer::from_str(text);
    let error = match json.deserialize(&mut parser).map(|()| parser.end()) {
        Ok(Ok(())) => return Ok(json.tree.finish()),
        Ok(Err(_)) => JsonError::MoreText(text.len() - text[json.passed..].trim_ascii_start().len()),
        Err(error) => JsonError::of(text, error, json.tree.expects_key()),
    };
    if !text[json.passed..].trim_start().starts_with(':') {
        json.tree.drop_key();
    }
    let is_faulty_json = json.too_deep.is_some() || matches!(error, JsonError::TrailingComma(_));
    let mut broken = json.tree.broken(json.too_deep.unwrap_or_else(|| json_errors::explain(error)));
    broken.is_faulty_json = is_faulty_json;
    Err(broken)
}

/// Checks that `bytes` begin with a valid JSON value. It may be nested twice as deep as a document may.
pub fn first_json_value(bytes: &[u8]) -> serde_json::Result<()> {
    Json::new(bytes, true, limits::NESTING).deserialize(&mut serde_json::Deserializer::from_slice(bytes))
}

/// serde_json gives no positions, but it accepts only values with white space, commas and colons between them. So the
/// next one begins at the first other byte after those already `passed`.
struct Json<'t> {
    text: &'t [u8],
    passed: usize,
    /// Whether the source has any escapes. If not, each string is as long in the source as when parsed.
    has_escapes: bool,
    tree: Builder<'t>,
    too_deep: Option<Problem>,
}

impl<'t> Json<'t> {
    fn new(text: &'t [u8], has_escapes: bool, spare_levels: usize) -> Json<'t> {
        Json { text, passed: 0, has_escapes, tree: Builder::new(spare_levels), too_deep: None }
    }

    #[inline(always)]
    fn put_scalar(&mut self, value: impl FnOnce() -> Value<'t>, start: usize, len: usize) {
        self.passed = start + len;
        self.tree.put_with(|| Node { value: value(), span: Span::new(start, start + len) });
    }

    fn next_token(&self) -> usize {
        let gap = self.text[self.passed..].iter().take_while(|byte| matches!(byte, b',' | b':' | ..=b' '));
        self.passed + gap.count()
    }
}

impl<'t> DeserializeSeed<'t> for &mut Json<'t> {
    type Value = ();

    fn deserialize<D: Deserializer<'t>>(self, parser: D) -> Result<(), D::Error> {
        let start = self.next_token();
        let collection = match self.text.get(start) {
            Some(b'[') => Collection::List,
            Some(b'{') => Collection::Map,
            Some(b'"') if !self.has_escapes => {
                let text = <&str>::deserialize(parser)?;
                self.put_scalar(|| Value::Text(text.into()), start, text.len() + 2);
                return Ok(());
            }
            _ => {
                let typed = <&RawValue>::deserialize(parser)?.get();
                self.put_scalar(|| scalar(typed), start, typed.len());
                return Ok(());
            }
        };
        if !self.tree.has_room_for(1) {
            self.too_deep = Some(self.tree.too_deep(start));
            return Err(D::Error::custom("too deep"));
        }
        self.tree.open(collection, start);
        self.passed = start + 1;
        parser.deserialize_any(&mut *self)?;
        self.passed = self.next_token() + 1;
        let closed = self.tree.close(self.passed);
        self.tree.put(closed);
        Ok(())
    }
}

impl<'t> Visitor<'t> for &mut Json<'t> {
    type Value = ();

    fn expecting(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str("an array or an object")
    }

    fn visit_seq<A: SeqAccess<'t>>(self, mut items: A) -> Result<(), A::Error> {
        while items.next_element_seed(&mut *self)?.is_some() {}
        Ok(())
    }

    fn visit_map<A: MapAccess<'t>>(self, mut entries: A) -> Result<(), A::Error> {
        while entries.next_key_seed(&mut *self)?.is_some() {
            entries.next_value_seed(&mut *self)?;
        }
        Ok(())
    }
}

fn scalar(typed: &str) -> Value<'_> {
    match typed.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')) {
        None if typed == "null" => Value::Null,
        None if typed.contains(['e', 'E']) && !typed.starts_with(['t', 'f']) => Value::Scientific(typed.into()),
        None => Value::Bare(typed.into()),
        Some(text) if !text.bytes().any(|byte| byte == b'\\') => Value::Text(text.into()),
        Some(_) => {
            serde_json::from_str::<String>(typed).map_or(Value::Torn(typed.into()), |text| Value::Text(text.into()))
        }
    }
}
