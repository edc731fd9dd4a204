//! Writes JSON in which users' text stays text, and their numbers keep their digits.

use super::{Meaning, Node, Value, yaml_number};
use serde::{Serialize, Serializer};
use serde_json::value::RawValue;
use std::borrow::Cow;

/// Characters that a terminal might act on, or that reorder or break a line.
pub fn is_control(letter: char) -> bool {
    letter.is_control()
        || matches!(letter, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{feff}' | '\u{fffe}' | '\u{ffff}')
}

/// Writes control characters as `\u001b`, which JSON and quoted YAML read back.
pub fn escape_controls(text: &str) -> Cow<'_, str> {
    if !text.contains(is_control) {
        return text.into();
    }
    let escape = |letter: char| if is_control(letter) { format!("\\u{:04x}", letter as u32) } else { letter.into() };
    text.chars().map(escape).collect::<String>().into()
}

/// One line of JSON, with no line end, in which no character could disturb a terminal.
pub fn json_line(value: &impl Serialize) -> String {
    let json = serde_json::to_string(value).expect("every key is a string");
    // serde_json has already escaped every ASCII control character but DEL.
    if json.is_ascii() && !json.contains('\x7f') { json } else { escape_controls(&json).into_owned() }
}

impl Node<'_> {
    /// This node as a key of JSON, which has only text for keys.
    pub fn as_key(&self) -> Cow<'_, str> {
        self.typed().map_or_else(|| self.to_flow().into(), Cow::Borrowed)
    }
}

impl Serialize for Node<'_> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        match (&self.value, self.meaning()) {
            (_, Meaning::Nothing) => to.serialize_unit(),
            (_, Meaning::Flag(flag)) => to.serialize_bool(flag),
            (Value::Bare(word) | Value::Scientific(word), _) => bare(word, to),
            (Value::Torn(json), _) => raw(json).ok_or(serde::ser::Error::custom("not JSON"))?.serialize(to),
            // JSON has no tags, so one of the user's becomes the key of a mapping.
            (Value::Tagged(tagged), Meaning::Foreign) => to.collect_map([(&tagged.0, &tagged.1)]),
            (Value::Tagged(tagged), _) => tagged.1.serialize(to),
            (Value::Null, _) => to.serialize_unit(),
            (Value::Text(text), _) => to.serialize_str(text),
            (Value::List(items), _) => to.collect_seq(items),
            (Value::Map(entries), _) => to.collect_map(entries.iter().map(|entry| (entry.key.as_key(), &entry.value))),
        }
    }
}

fn raw(json: &str) -> Option<&RawValue> {
    serde_json::from_str(json).ok()
}

fn bare<S: Serializer>(word: &str, to: S) -> Result<S::Ok, S::Error> {
    if word.starts_with(|first: char| first.is_ascii_digit() || first == '-')
        && let Some(number) = raw(word)
    {
        return number.serialize(to);
    }
    // `+919840012345` is more likely a phone number than a quantity, and a JSON number would lose the sign.
    let is_dialled = word.strip_prefix('+').is_some_and(|digits| digits.bytes().all(|byte| byte.is_ascii_digit()));
    match yaml_number(word) {
        Some(number) if number.is_finite() && !is_dialled => number.serialize(to),
        _ => to.serialize_str(word),
    }
}
