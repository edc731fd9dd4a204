//! Text, JSON and HTML, made from the engine's and the solver's values. Nothing here judges.

pub mod compare;
mod diagnostic;
mod events;
mod help;
pub mod html;
pub mod meld;
mod message;
pub mod moves;
pub mod rules;
mod slips;
mod snippet;
pub mod story;
mod summary;
pub mod text;
mod verdict;
mod words;

pub use diagnostic::Diagnostic;
pub use summary::Summary;
pub use verdict::{Heading, Pairs, Report, Verdict};
pub use words::Look;

use crate::record::{Node, escape_controls};
use serde::Serialize;

/// Appends one line of JSON, in which no character could disturb a terminal.
pub fn write_json(value: &impl Serialize, out: &mut Vec<u8>) {
    let start = out.len();
    // Writing to memory cannot fail, and every key is a string.
    let _ = serde_json::to_writer(&mut *out, value);
    end_json_line(out, start);
}

fn end_json_line(out: &mut Vec<u8>, start: usize) {
    if out[start..].iter().fold(0, |most, byte| most.max(*byte)) >= 0x7f {
        let line = out.split_off(start);
        out.extend_from_slice(escape_controls(&String::from_utf8_lossy(&line)).as_bytes());
    }
    out.push(b'\n');
}

/// Appends one YAML document, with the `---` that lets others follow it.
pub fn write_yaml(value: &impl Serialize, out: &mut Vec<u8>) {
    out.extend_from_slice(b"---\n");
    out.extend_from_slice(Node::of(value).to_yaml().as_bytes());
}
