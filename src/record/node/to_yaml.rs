//! Writes YAML that is pleasant to read, and in which text stays text.

use super::Node;
use std::fmt::Write;

impl Node {
    /// YAML on one line, with no line end.
    pub fn to_flow(&self) -> String {
        let mut out = String::new();
        self.flow(&mut out);
        out
    }

    /// A YAML document: mappings spread over lines, and one turn to a line.
    pub fn to_yaml(&self) -> String {
        let mut out = String::new();
        match self {
            Node::Map(entries) if !entries.is_empty() => block(entries, 0, &mut out),
            _ => out = self.to_flow() + "\n",
        }
        out
    }

    fn flow(&self, out: &mut String) {
        match self {
            Node::Bare(word) => out.push_str(word),
            Node::Text(text) => scalar(text, out),
            Node::List(items) => {
                out.push('[');
                for (at, item) in items.iter().enumerate() {
                    out.push_str(if at > 0 { ", " } else { "" });
                    item.flow(out);
                }
                out.push(']');
            }
            Node::Map(entries) => {
                out.push('{');
                for (at, (key, value)) in entries.iter().enumerate() {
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

/// Mappings that read best on one line, and lists whose items read best on several.
const ON_ONE_LINE: [&str; 8] = ["rules", "options", "result", "reached", "move", "stock", "go_out", "completion"];
const SPREAD_ITEMS: [&str; 3] = ["games", "errors", "warnings"];

fn block(entries: &[(String, Node)], indent: usize, out: &mut String) {
    let margin = |out: &mut String, width: usize| out.extend(std::iter::repeat_n(' ', width));
    for (key, value) in entries {
        if !out.ends_with("- ") {
            margin(out, indent);
        }
        key_and_colon(key, &format!("\n{:indent$}", ""), out);
        match value {
            Node::Map(inner) if !inner.is_empty() && !ON_ONE_LINE.contains(&key.as_str()) => {
                out.push('\n');
                block(inner, indent + 2, out);
            }
            Node::List(items) if items.iter().any(|item| matches!(item, Node::Map(_))) => {
                out.push('\n');
                for item in items {
                    margin(out, indent + 2);
                    out.push_str("- ");
                    match item {
                        Node::Map(inner) if !inner.is_empty() && SPREAD_ITEMS.contains(&key.as_str()) => {
                            block(inner, indent + 4, out)
                        }
                        _ => out.push_str(&(item.to_flow() + "\n")),
                    }
                }
            }
            _ => drop(writeln!(out, " {}", value.to_flow())),
        }
    }
}

/// YAML finds a key of more than 1024 characters only if `?` announces it.
fn key_and_colon(key: &str, before_colon: &str, out: &mut String) {
    let long = key.len() > 150;
    out.push_str(if long { "? " } else { "" });
    scalar(key, out);
    out.push_str(if long { before_colon } else { "" });
    out.push(':');
}

/// Quotes whatever a YAML 1.1 or 1.2 reader might take for anything but this text.
fn scalar(text: &str, out: &mut String) {
    let harmless = |letter: char| letter.is_alphanumeric() || " _-.=/()'".contains(letter);
    let special = ["y", "n", "yes", "no", "on", "off", "true", "false", "null"]
        .iter()
        .any(|word| text.eq_ignore_ascii_case(word));
    let is_cards =
        || text.split(' ').next().is_some_and(|first| first.len() <= 3 && first.ends_with(['S', 'H', 'D', 'C']));
    let begins_well =
        text.starts_with(|first: char| first.is_alphabetic() || first == '_' || (first.is_ascii_digit() && is_cards()));
    if begins_well && !special && !text.ends_with(' ') && text.chars().all(harmless) {
        out.push_str(text);
    } else {
        out.push_str(&Node::text(text).to_json());
    }
}
