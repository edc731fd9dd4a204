//! Writes YAML with one turn to a line, in which text stays text for a reader of YAML 1.1 or 1.2.
//! serde_yaml does neither: it has no flow style, and leaves a player called `No` unquoted.

use super::{MapEntry, Node, Value, from_json, json_line};
use serde::Serialize;

/// Any value as a YAML document, with the `---` that lets others follow it.
pub fn yaml_document(value: &impl Serialize) -> String {
    let json = json_line(value);
    // If it is nested too deep for the tree, fall back on the JSON, which is valid YAML.
    format!("---\n{}", from_json::parse(&json).map_or_else(|_| format!("{json}\n"), |node| node.to_yaml()))
}

impl Node<'_> {
    /// YAML on one line, with no line end.
    pub fn to_flow(&self) -> String {
        let mut out = String::new();
        self.flow(&mut out);
        out
    }

    /// Like `to_flow`, for an item of `turns` after a dash, where a line may have commas without quotes.
    pub(in crate::record) fn to_entry(&self) -> String {
        match &self.value {
            Value::Text(line) if is_plain_line(line) => line.to_string(),
            _ => self.to_flow(),
        }
    }

    /// A YAML document: mappings spread over lines, and one turn to a line.
    pub fn to_yaml(&self) -> String {
        let mut out = String::new();
        match &self.value {
            Value::Map(entries) if !entries.is_empty() => block(entries, 0, &mut out),
            _ => out = self.to_flow() + "\n",
        }
        out
    }

    fn flow(&self, out: &mut String) {
        match &self.value {
            Value::Null => out.push_str("null"),
            Value::Bare(word) if may_stay_bare(word) => out.push_str(word),
            // YAML 1.1 wants a point and a sign: `1.0e+7`.
            Value::Scientific(number) => {
                let (digits, exponent) = number.split_once(['e', 'E']).unwrap_or((number, "0"));
                let point = if digits.contains('.') { "" } else { ".0" };
                let sign = if exponent.starts_with(['+', '-']) { "" } else { "+" };
                out.push_str(&format!("{digits}{point}e{sign}{exponent}"));
            }
            Value::Text(text) if is_plain_text(text) => out.push_str(text),
            Value::Bare(text) | Value::Text(text) => out.push_str(&json_line(text)),
            // YAML has no escape for half a character, so it is spelt out.
            Value::Torn(json) => out.push_str(&json_line(&json.trim_matches('"'))),
            Value::Tagged(tagged) => {
                out.push_str(&tagged.0);
                out.push(' ');
                tagged.1.flow(out);
            }
            Value::List(items) => {
                out.push('[');
                for (at, item) in items.iter().enumerate() {
                    out.push_str(if at > 0 { ", " } else { "" });
                    item.flow(out);
                }
                out.push(']');
            }
            Value::Map(entries) => {
                out.push('{');
                for (at, MapEntry { key, value }) in entries.iter().enumerate() {
                    out.push_str(if at > 0 { ", " } else { "" });
                    key_and_colon(key, " ", out);
                    out.push(' ');
                    value.flow(out);
                }
                out.push('}');
            }
        }
    }
}

/// Keys whose mappings are written on one line. `SPREAD_ITEMS` has those whose items are each spread over several.
const ON_ONE_LINE: [&str; 8] = ["rules", "options", "result", "reached", "move", "stock", "go_out", "completion"];
const SPREAD_ITEMS: [&str; 3] = ["games", "errors", "warnings"];

fn block(entries: &[MapEntry], indent: usize, out: &mut String) {
    let margin = |out: &mut String, width: usize| out.extend(std::iter::repeat_n(' ', width));
    for MapEntry { key, value } in entries {
        if !out.ends_with("- ") {
            margin(out, indent);
        }
        key_and_colon(key, &format!("\n{:indent$}", ""), out);
        let key = key.typed().unwrap_or_default();
        match &value.value {
            Value::Map(inner) if !inner.is_empty() && !ON_ONE_LINE.contains(&key) => {
                out.push('\n');
                block(inner, indent + 2, out);
            }
            Value::List(items) if items.iter().any(|item| key == "turns" || matches!(item.value, Value::Map(_))) => {
                out.push('\n');
                for item in items {
                    margin(out, indent + 2);
                    out.push_str("- ");
                    match &item.value {
                        Value::Map(inner) if !inner.is_empty() && SPREAD_ITEMS.contains(&key) => {
                            block(inner, indent + 4, out)
                        }
                        _ if key == "turns" => out.push_str(&(item.to_entry() + "\n")),
                        _ => out.push_str(&(item.to_flow() + "\n")),
                    }
                }
            }
            _ => out.push_str(&format!(" {}\n", value.to_flow())),
        }
    }
}

/// YAML finds a key of more than 1024 characters only if `?` announces it.
fn key_and_colon(key: &Node, before_colon: &str, out: &mut String) {
    let key = key.to_flow();
    if key.len() > 500 { out.push_str(&format!("? {key}{before_colon}:")) } else { out.push_str(&(key + ":")) }
}

/// Whether a turn in the short form needs no quotes after a dash. Its last letter keeps it from reading as a number.
fn is_plain_line(line: &str) -> bool {
    let is_of_cards = |word: &str| word.ends_with(['s', 'h', 'd', 'c', 'k']) && !word.contains("0x") && word != "yes";
    let has_only =
        |is_letter: fn(char) -> bool| line.chars().all(|letter| is_letter(letter) || " ,+=|".contains(letter));
    let is_turn = has_only(|letter| letter.is_ascii_lowercase() || letter.is_ascii_digit())
        && line.starts_with(|first: char| first.is_ascii_alphanumeric() || first == '+')
        && is_of_cards(line);
    is_turn || (line.starts_with("now ") && has_only(char::is_alphanumeric))
}

fn is_harmless(letter: char) -> bool {
    letter.is_alphanumeric() || " _-.=/()'".contains(letter)
}

/// Whether a scalar that was typed without quotes can stay unquoted inside braces. Every number, date and time can;
/// anything else is text to every YAML reader, so quoting it changes nothing.
fn may_stay_bare(word: &str) -> bool {
    let is_sign =
        word.trim_start_matches(['-', '.']).is_empty() || word.starts_with([':', '\'', ' ']) || word.starts_with("- ");
    let is_marker = word.starts_with("---") || word.starts_with("...");
    let has_key = word.contains(": ") || word.ends_with([':', ' ']) || word.ends_with(" -");
    word.chars().all(|letter| is_harmless(letter) || "+:~".contains(letter)) && !is_sign && !is_marker && !has_key
}

/// Whether every YAML reader would read this back as the same string without quotes.
fn is_plain_text(text: &str) -> bool {
    let special = ["y", "n", "yes", "no", "on", "off", "true", "false", "null"];
    let word = text.split(' ').next().unwrap_or_default();
    let is_cards = word.len() <= 3 && word.ends_with(['S', 'H', 'D', 'C']) && !word.starts_with("0x");
    let begins_well =
        text.starts_with(|first: char| first.is_alphabetic() || first == '_' || (first.is_ascii_digit() && is_cards));
    begins_well
        && may_stay_bare(text)
        && text.chars().all(is_harmless)
        && !special.iter().any(|word| text.eq_ignore_ascii_case(word))
}
