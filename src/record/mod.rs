//! Documents in and out: bytes, syntax, keys, names to seats. Nothing here judges.

mod comments;
mod decode;
mod edit;
mod keys;
mod names;
mod patched;
mod place;
mod problem;
mod read;
mod schema;
mod shorthand;
mod source;
mod split;
mod steps;
mod tree;
mod write;

pub use comments::Comments;
pub use decode::{decode, decoded};
pub use edit::{Editor, NewStep, StepEdit};
pub use keys::Key;
pub use names::{name_key, same_name, seat_of};
pub use patched::{Patched, line_end_of};
pub use place::{Descent, Path, PathStep, Place};
pub use problem::{Problem, Remedy};
pub use read::{
    Club, Read, TurnOrIncident, TurnText, Unreadable, check_written, names_in, new_name, occasion, players_of,
    read_cards, read_club, read_document, read_rules,
};
pub use schema::{input_schema, keys_page};
#[cfg(feature = "cli")]
pub use shorthand::VERBS;
pub use source::{Origin, Piece, Source, Syntax};
pub use split::{Framing, Sink, Stop, split, split_text};
pub use steps::{ListedStep, uncommented};
pub use tree::{Node, Value, escape_controls, is_control, json_line, yaml_document};
pub use write::{
    Form, deal_node, document_node, document_node_in, incident_node, position_node, rules_node, show_node, turn_node,
};

use crate::cards::spelling::Notation;
use crate::engine::Play;
use crate::rules::HouseRules;

/// The format version that this program reads and writes.
pub const VERSION: i64 = 1;

/// Limits on one document, far above real use. A document that exceeds one is refused with the code `limit`.
pub mod limits {
    pub const BYTES: usize = 8 << 20;
    pub const NESTING: usize = 64;
    /// Keys and values of a YAML document, with its aliases expanded.
    pub const YAML_NODES: usize = 1_000_000;
    /// Players, melds in a list, or additions in a turn.
    pub const ENTRIES: usize = 128;
    /// In all the games of a document.
    pub const TURNS: usize = 200_000;
    pub const NAME_BYTES: usize = 1000;
    /// Cards in one value.
    pub const CARDS: usize = 1000;
    /// Problems listed for one document.
    pub const PROBLEMS: usize = 200;
    /// How far to look for the end of an oversized document before giving up on the input.
    pub const SKIPPED_BYTES: usize = 128 << 20;
}

/// A document that could be read.
#[derive(Clone, Debug)]
pub struct Document {
    pub id: Option<String>,
    pub occasion: Occasion,
    pub rules: HouseRules,
    /// Names by seat.
    pub players: Vec<String>,
    pub play: Play,
    /// What `T` means in its cards, if that is known.
    pub notation: Option<Notation>,
    pub guess: Option<Guess>,
    /// Warnings from reading it.
    pub warnings: Vec<Problem>,
}

/// When and where a document's play took place, in the user's words.
#[derive(Clone, Debug, Default, serde::Serialize, schemars::JsonSchema)]
pub struct Occasion {
    pub date: Option<String>,
    pub event: Option<String>,
    pub site: Option<String>,
}

impl Document {
    pub fn new(rules: HouseRules, players: Vec<String>, play: Play) -> Document {
        let (occasion, warnings) = Default::default();
        Document { id: None, occasion, rules, players, play, notation: None, guess: None, warnings }
    }

    /// Reports problems with a request about this document, such as an unknown player.
    pub fn unreadable(&self, problems: Vec<Problem>) -> Unreadable {
        Unreadable { id: self.id.clone(), is_match: Some(self.play.is_match()), problems }
    }
}

/// A notation that was not named, but inferred from a document's cards.
#[derive(Clone, Copy, Debug)]
pub struct Guess {
    pub notation: Notation,
    /// Whether the document itself has a `T`, so that the guess mattered.
    pub met_letter_t: bool,
}
