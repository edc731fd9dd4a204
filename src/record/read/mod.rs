//! From a source to a document. A value that cannot be read is reported and skipped, so that all of a document's
//! problems are found at once.

mod cards;
mod fields;
mod game;
mod reader;
mod steps;
mod table;
mod turn;

use super::steps::ListedStep;
use super::tree::{Broken, Meaning, Value};
use super::{Document, Guess, Key, Node, Occasion, Origin, Problem, Source, Syntax, keys, limits};
use crate::cards::Written;
use crate::cards::spelling::Notation;
use crate::engine::{Happening, Seat, Show, Turn};
use crate::rules::HouseRules;
pub use game::{names_in, new_name};
use reader::Reader;
use std::collections::HashMap;
use std::ops::Range;

/// What was read from a source, with the tree that it was read from.
#[derive(Clone, Debug)]
pub struct Read<'t, T> {
    pub source: Source<'t>,
    pub tree: Node<'t>,
    pub value: T,
}

/// An entry of `turns`.
#[derive(Clone, Debug, PartialEq)]
pub enum TurnOrIncident {
    Turn(Turn),
    Incident(Happening),
}

/// What a club's file says.
#[derive(Clone, Debug, Default)]
pub struct Club {
    /// `None` if it only lists members.
    pub rules: Option<HouseRules>,
    /// Each member's name, with its other spellings.
    pub members: Vec<(String, Vec<String>)>,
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

fn text_under(tree: &Node, key: Key) -> Option<String> {
    Some(tree.get(key)?.typed()?.to_owned())
}

/// The date, event and site of a document, or of a game of a match.
pub fn occasion(tree: &Node) -> Occasion {
    let [date, event, site] = [Key::Date, Key::Event, Key::Site].map(|key| text_under(tree, key));
    Occasion { date, event, site }
}

impl Unreadable {
    /// With what the `tree` says of itself.
    fn of(tree: &Node, problems: Vec<Problem>) -> Unreadable {
        let is_match = matches!(tree.meaning(), Meaning::Map(_)).then(|| tree.get(Key::Games).is_some());
        Unreadable { id: text_under(tree, Key::Id), is_match, problems }
    }
}

/// Reads a document. `notation` is the default, for a document that names none.
pub fn read_document<'t>(source: Source<'t>, notation: Option<Notation>) -> Result<Read<'t, Document>, Unreadable> {
    parse_and_read(source, |source, tree| {
        let named = tree.get(Key::Notation).and_then(|node| Notation::named(node.typed()?)).or(notation);
        let mut reader = Reader::new(source, tree, named);
        let mut document = game::document(&mut reader, tree);
        let guess = if named.is_none() { reader.speller.inferred() } else { None };
        let guess = guess.map(|notation| Guess { notation, met_letter_t: reader.speller.met_letter_t() });
        // What T means is known only after all the other cards have been seen, so read again.
        if let Some(Guess { notation, met_letter_t: true }) = guess {
            reader = Reader::new(source, tree, Some(notation));
            document = game::document(&mut reader, tree);
        }
        let notation = named.or(guess.map(|guess| guess.notation));
        let document = reader.finish(document).map_err(|problems| Unreadable::of(tree, problems))?;
        Ok(Document { id: text_under(tree, Key::Id), occasion: occasion(tree), notation, guess, ..document })
    })
}

/// Checks, without parsing it, that the text `written` from this tree could be read back.
pub fn check_written(tree: &Node, written: &str) -> Result<(), Unreadable> {
    let mut values = 0;
    tree.walk(&mut |_| values += 1);
    let mut reader = Reader::new(Source::inline(""), tree, None);
    let problems = if written.len() > limits::BYTES {
        vec![Problem::too_large()]
    } else if values > limits::YAML_NODES && !written.starts_with('{') {
        vec![Problem::too_many("keys and values", limits::YAML_NODES)]
    } else if tree.depth() > limits::NESTING {
        vec![Problem::too_deep()]
    } else {
        // The user's own values keep their spans, which mean nothing here, but are never read.
        let document = game::document(&mut reader, tree);
        let Err(problems) = reader.finish(document) else { return Ok(()) };
        problems
    };
    Err(Unreadable::of(tree, problems))
}

/// Where a document names a player: maps each scalar's start offset to the name's byte ranges in that scalar's text.
pub(super) fn mentions(source: Source, tree: &Node, seat: Seat) -> HashMap<usize, Vec<Range<usize>>> {
    let mut reader = Reader::new(source, tree, Some(Notation::English));
    reader.mentions = Some(Vec::new());
    game::document(&mut reader, tree);
    let mut found: HashMap<usize, Vec<Range<usize>>> = HashMap::new();
    for (_, scalar, word) in reader.mentions.into_iter().flatten().filter(|mention| mention.0 == seat) {
        found.entry(scalar).or_default().push(word);
    }
    found
}

/// A turn or a showdown entry that stands alone: a line, or a mapping with or without its braces.
#[derive(Clone, Debug)]
pub struct TurnText {
    text: String,
    syntax: Syntax,
    /// Whether braces were added around it.
    wrapped: bool,
}

impl TurnText {
    pub fn new(text: &str) -> TurnText {
        let is_mapping = |text: &str| {
            Node::parse(&Source::inline(text)).is_ok_and(|tree| matches!(tree.value, Value::Map(_) | Value::Text(_)))
        };
        // `now:` begins a line of shorthand, so it does not count as a key.
        let is_key = |key| keys::TURN.key(key).or(keys::RULING.key(key)).is_some_and(|key| key != Key::Now);
        let begins_with_key = text.split_once(':').is_some_and(|(key, _)| is_key(key.trim_matches([' ', '"'])));
        let wrapped = format!("{{{text}\n}}");
        if !is_mapping(text) && begins_with_key && is_mapping(&wrapped) {
            return TurnText { text: wrapped, syntax: Syntax::Yaml, wrapped: true };
        }
        let syntax =
            if is_mapping(text) || text.contains(['{', '[']) { Source::inline(text).syntax } else { Syntax::Line };
        TurnText { text: text.to_owned(), syntax, wrapped: false }
    }

    pub fn source(&self) -> Source<'_> {
        Source { text: &self.text, syntax: self.syntax, origin: Origin { lead: self.wrapped.into(), ..Origin::START } }
    }

    fn read<T>(
        &self,
        document: &Document,
        read: impl for<'n> Fn(&mut Reader<'n>, &ListedStep<'n>) -> Option<T>,
    ) -> Result<Read<'_, T>, Unreadable> {
        parse_and_read(self.source(), |source, tree| {
            let mut reader = Reader::new(source, tree, document.notation);
            reader.seat_players(document.players.clone());
            let value = read(&mut reader, &ListedStep::alone(tree));
            reader.finish(value).map_err(|problems| Unreadable { id: None, is_match: None, problems })
        })
    }

    /// Reads it as turn `number` of `document`, with any warnings.
    pub fn turn(&self, document: &Document, number: usize) -> Result<Read<'_, (Turn, Vec<Problem>)>, Unreadable> {
        self.read(document, |reader, step| {
            Some((steps::proposed(reader, step, number)?, std::mem::take(&mut reader.warnings)))
        })
    }

    /// Like `turn`, but also accepts a ruling. A ruling that names nobody is about `by_default`.
    pub fn entry(
        &self,
        document: &Document,
        number: usize,
        by_default: Option<Seat>,
    ) -> Result<Read<'_, (TurnOrIncident, Vec<Problem>)>, Unreadable> {
        self.read(document, |reader, step| {
            Some((steps::entry(reader, step, number, by_default)?, std::mem::take(&mut reader.warnings)))
        })
    }

    /// Reads it as a showdown entry of `document`. One that names nobody belongs to `by_default`.
    pub fn show(&self, document: &Document, by_default: Seat) -> Result<Read<'_, Show>, Unreadable> {
        self.read(document, |reader, step| steps::show(reader, step, Some(by_default)))
    }
}

/// Reads house rules that stand alone: as they would be written under `rules`, or with that key, as in a record.
pub fn read_rules(source: Source<'_>) -> Result<HouseRules, Unreadable> {
    read_club(source).map(|club| club.rules.unwrap_or_default())
}

/// Like `read_rules`, but also reads the members that a club's file may list.
pub fn read_club(source: Source<'_>) -> Result<Club, Unreadable> {
    let read = |source: Source, tree: &Node| {
        let mut reader = Reader::new(source, tree, None);
        let club = game::club(&mut reader, tree);
        reader.finish(club).map_err(|problems| Unreadable { id: None, is_match: None, problems })
    };
    parse_and_read(source, read).map(|read| read.value)
}

/// Reads cards that stand alone, as those of a meld.
pub fn read_cards(text: &str, notation: Option<Notation>) -> Result<Written, Problem> {
    let (source, tree) = (Source::inline(""), Node::text(text));
    let read = |notation| {
        let mut reader = Reader::new(source, &tree, notation);
        let cards = cards::meld(&mut reader, &tree, None);
        (reader.speller.inferred(), reader.finish(cards))
    };
    read(notation.or_else(|| read(None).0)).1.map_err(|mut problems| problems.remove(0))
}

/// Text that begins like JSON but is not may still be YAML. If that fails too, the JSON error is reported.
fn parse_and_read<'t, T>(
    source: Source<'t>,
    read: impl Fn(Source, &Node) -> Result<T, Unreadable>,
) -> Result<Read<'t, T>, Unreadable> {
    let Broken { problem, so_far, is_whole, is_faulty_json } = match Node::parse(&source) {
        Ok(tree) => return read(source, &tree).map(|value| Read { source, tree, value }),
        Err(broken) => *broken,
    };
    let as_yaml = Source { syntax: Syntax::Yaml, ..source };
    if source.syntax == Syntax::JsonOrYaml
        && !is_faulty_json
        && let Ok(tree) = Node::parse(&as_yaml)
        && !hides_faulty_json(&tree)
        && let Ok(value) = read(as_yaml, &tree)
    {
        return Ok(Read { source: as_yaml, tree, value });
    }
    let unreadable = Unreadable::of(&so_far, vec![Problem { turn: turn_broken_in(&so_far, &problem), ..problem }]);
    Err(Unreadable { is_match: unreadable.is_match.filter(|_| is_whole), ..unreadable })
}

/// The number of the turn in which parsing failed, going by the tree built so far.
fn turn_broken_in(so_far: &Node, problem: &Problem) -> Option<usize> {
    let path = &problem.place.as_ref()?.path;
    let entry = path.number_under(Key::Turns)?;
    let in_match = path.number_under(Key::Games).and_then(|game| so_far.get(Key::Games)?.items().get(game - 1));
    let (steps, players) = (in_match.unwrap_or(so_far).turns(), players_of(so_far));
    let is_ruling = |step: &&ListedStep| step.is_ruling(&players);
    steps.get(entry - 1).filter(is_ruling).is_none().then(|| entry - steps.iter().take(entry).filter(is_ruling).count())
}

/// The players that a document lists, if they can be read, whatever else is wrong with it.
pub fn players_of(tree: &Node) -> Vec<String> {
    let mut reader = Reader::new(Source::inline(""), tree, None);
    tree.get(Key::Players).and_then(|node| game::players(&mut reader, node)).unwrap_or_default()
}

/// Whether this is broken JSON that parsed as YAML: a `//` comment, a stray colon or a quote ends up in a bare value.
fn hides_faulty_json(tree: &Node) -> bool {
    let (mut quotes, mut stray) = (0, false);
    tree.walk(&mut |node| {
        if let Value::Bare(word) = &node.value {
            quotes += word.matches('"').count();
            stray |= word.starts_with(':') || word.matches("//").count() > word.matches("://").count();
        }
    });
    stray || quotes % 2 == 1
}
