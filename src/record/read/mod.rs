//! From a source to a document. A value that cannot be read is noted and passed over, so that all of a document's
//! problems are found at once.

mod cards;
mod game;
mod reader;
mod turn;

use super::tree::{Broken, Meaning, Value};
use super::{Document, Guess, Key, Node, Problem, Source, Syntax};
use crate::cards::Written;
use crate::cards::spelling::Notation;
use crate::engine::Turn;
pub use game::new_name;
use reader::Reader;

/// What was read from a source, with the tree that it was read from.
#[derive(Clone, Debug)]
pub struct Read<'t, T> {
    pub source: Source<'t>,
    pub tree: Node<'t>,
    pub value: T,
}

/// A document that could not be read, with what little is known of it.
#[derive(Clone, Debug)]
pub struct Unreadable {
    pub id: Option<String>,
    pub is_match: Option<bool>,
    /// At least one.
    pub problems: Vec<Problem>,
}

impl From<Problem> for Unreadable {
    fn from(problem: Problem) -> Unreadable {
        Unreadable { id: None, is_match: None, problems: vec![problem] }
    }
}

fn id_of(tree: &Node) -> Option<String> {
    Some(tree.get(Key::Id)?.typed()?.to_owned())
}

fn is_match(tree: &Node) -> Option<bool> {
    matches!(tree.meaning(), Meaning::Map(_)).then(|| tree.get(Key::Games).is_some())
}

/// Reads a document. `notation` serves if it names none itself.
pub fn read_document<'t>(source: Source<'t>, notation: Option<Notation>) -> Result<Read<'t, Document>, Unreadable> {
    parse_and_read(source, |source, tree| {
        let named = tree.get(Key::Notation).and_then(|node| Notation::named(node.typed()?)).or(notation);
        let mut reader = Reader::new(source, tree, named);
        let mut document = game::document(&mut reader, tree);
        let guess = if named.is_none() { reader.speller.inferred() } else { None };
        let guess = guess.map(|notation| Guess { notation, met_letter_t: reader.speller.met_letter_t() });
        // What T means shows only once all the other cards have been seen.
        if let Some(Guess { notation, met_letter_t: true }) = guess {
            reader = Reader::new(source, tree, Some(notation));
            document = game::document(&mut reader, tree);
        }
        let notation = named.or(guess.map(|guess| guess.notation));
        match reader.finish(document) {
            Ok(document) => Ok(Document { id: id_of(tree), notation, guess, ..document }),
            Err(problems) => Err(Unreadable { id: id_of(tree), is_match: is_match(tree), problems }),
        }
    })
}

/// Reads a turn that stands alone, as a turn of `document`.
pub fn read_turn<'t>(text: &'t str, document: &Document) -> Result<Read<'t, Turn>, Unreadable> {
    parse_and_read(Source::inline(text), |source, tree| {
        let mut reader = Reader::new(source, tree, document.notation);
        reader.seat_players(document.players.clone());
        let turn = turn::turn(&mut reader, tree);
        reader.finish(turn).map_err(|problems| Unreadable { id: None, is_match: None, problems })
    })
}

/// Reads cards that stand alone, as those of a meld.
pub fn read_cards(text: &str, notation: Option<Notation>) -> Result<Written, Problem> {
    let (source, tree) = (Source::inline(""), Node::text(text));
    let read = |notation| {
        let mut reader = Reader::new(source, &tree, notation);
        let cards = cards::meld(&mut reader, &tree);
        (reader.speller.inferred(), reader.finish(cards))
    };
    read(notation.or_else(|| read(None).0)).1.map_err(|mut problems| problems.remove(0))
}

/// What begins like JSON and is not may still be YAML. If it cannot be read as that either, it was meant for JSON.
fn parse_and_read<'t, T>(
    source: Source<'t>,
    read: impl Fn(Source, &Node) -> Result<T, Unreadable>,
) -> Result<Read<'t, T>, Unreadable> {
    let Broken { problem, so_far, is_whole, is_json_slip } = match Node::parse(&source) {
        Ok(tree) => return read(source, &tree).map(|value| Read { source, tree, value }),
        Err(broken) => *broken,
    };
    let as_yaml = Source { syntax: Syntax::Yaml, ..source };
    if source.syntax == Syntax::JsonOrYaml
        && !is_json_slip
        && let Ok(tree) = Node::parse(&as_yaml)
        && !hides_json_slip(&tree)
        && let Ok(value) = read(as_yaml, &tree)
    {
        return Ok(Read { source: as_yaml, tree, value });
    }
    Err(Unreadable {
        id: id_of(&so_far),
        is_match: if is_whole { is_match(&so_far) } else { None },
        problems: vec![problem],
    })
}

/// In YAML, a `//` comment, a stray colon or a stray quote becomes part of a bare value.
fn hides_json_slip(tree: &Node) -> bool {
    let (mut quotes, mut stray) = (0, false);
    tree.walk(&mut |node| {
        if let Value::Bare(word) = &node.value {
            quotes += word.matches('"').count();
            stray |= word.starts_with(':') || word.matches("//").count() > word.matches("://").count();
        }
    });
    stray || quotes % 2 == 1
}
