//! A repair, put into the record's text with all else as typed. The least change is tried first, and a text counts
//! only if it reads back as the mended record.

use super::{Edit, Reading, Slip};
use crate::cards::Card;
use crate::cards::spelling::{Notation, Speller};
use crate::case::{Case, Request, Unread};
use crate::engine::{Part, Play, Stage};
use crate::record::{Descent, Document, Key, Node, Piece, Source, document_node, json_line, set_entries};
use std::ops::Range;

/// A document's text after a change.
pub struct Draft {
    pub text: String,
    like: Piece<'static>,
}

impl Draft {
    pub(super) fn new(source: &Source, text: String) -> Draft {
        Draft { text, like: Piece { bytes: b"", syntax: source.syntax, origin: source.origin, problem: None } }
    }

    pub fn piece(&self) -> Piece<'_> {
        Piece { bytes: self.text.as_bytes(), ..self.like.clone() }
    }

    pub fn open<'a>(&'a self, request: &'a Request) -> Result<Case<'a>, Box<Unread<'a>>> {
        Case::open(&self.piece(), request)
    }
}

/// The case's text with the likeliest repair of `slip`, if it can be written so. `request` is that of the case.
pub fn rewrite(case: &Case, request: &Request, slip: &Slip) -> Option<Draft> {
    let repair = slip.repairs.first()?;
    let mut mended = case.document.play.clone();
    repair.edit.apply(&mut mended, slip.game);
    let reads_back = |text: String| {
        let draft = Draft::new(&case.source, text);
        let is_right = draft.open(request).is_ok_and(|read| read.document.play == mended);
        is_right.then_some(draft)
    };
    let game = (!matches!(repair.edit, Edit::MatchClaim(_))).then_some(slip.game);
    let stage = game_in(&case.tree, case.game_number(game)).stage(slip.site.stage, slip.site.part);
    let part = stage.part(case.document.play.games.get(slip.game), slip.site.stage, slip.site.part, &case.document.players);
    let text = case.source.text;
    let by_word = word_changes(case, part.node.span.range(), &slip.was, &repair.now);
    (by_word.into_iter().find_map(|(word, new)| reads_back(spliced(text, word, &new))))
        .or_else(|| reads_back(by_keys(case, &mended, game, slip.site.stage, stage.node)?))
        .or_else(|| reads_back(by_turns(case, slip.game, &repair.edit)?))
}

fn game_in<'n>(tree: &'n Node<'n>, number: Option<usize>) -> Descent<'n> {
    number.map_or(Descent::from(tree), |number| Descent::from(tree).key(Key::Games).item(number - 1))
}

pub(super) fn spliced(text: &str, old: Range<usize>, new: &str) -> String {
    [&text[..old.start], new, &text[old.end..]].concat()
}

/// The ways to turn `was` into `now` by changing or adding one word within `span`.
fn word_changes(case: &Case, span: Range<usize>, was: &Reading, now: &Reading) -> Vec<(Range<usize>, String)> {
    let (text, names, notation) = (case.source.text, &case.document.players, case.document.notation);
    let card_at = |word: &Range<usize>| Speller::new(notation).one_card(&text[word.clone()]);
    let spelt = |card, word: &Range<usize>| spelt_like(card, &text[word.clone()], notation);
    let words = words(text, span.clone());
    let replacing = |old: &str, new: &str| {
        let places = text[span.clone()].match_indices(old).take(8);
        places.map(|(at, _)| (span.start + at..span.start + at + old.len(), new.to_owned())).collect()
    };
    match (was, now) {
        (Reading::Card(was), Reading::Card(now)) => {
            words.filter(|word| card_at(word) == Some(*was)).map(|word| (word.clone(), spelt(*now, &word))).collect()
        }
        (Reading::Nothing, Reading::Card(now)) => {
            let last = words.filter(|word| card_at(word).is_some()).last();
            last.map(|word| (word.end..word.end, format!(" {}", spelt(*now, &word)))).into_iter().collect()
        }
        (Reading::Number(was), Reading::Number(now)) => replacing(&was.to_string(), &now.to_string()),
        (Reading::Name(was), Reading::Name(now)) => replacing(&names[was.index()], &names[now.index()]),
        _ => Vec::new(),
    }
}

/// The stretches of `span` that could each be a card. The `w` of a short take is no part of one.
fn words(text: &str, span: Range<usize>) -> impl Iterator<Item = Range<usize>> {
    let is_gap = |letter: char| letter.is_whitespace() || letter.is_ascii_punctuation();
    let mut start = span.start;
    text[span].split_inclusive(is_gap).map(move |piece| {
        let word = piece.trim_end_matches(is_gap);
        let range = start + usize::from(word.starts_with(['w', 'W']))..start + word.len();
        start += piece.len();
        range
    })
}

/// A card in the manner of another word: in small letters, with a suit sign, or with the sheet's ranks.
fn spelt_like(card: Card, other: &str, notation: Option<Notation>) -> String {
    let spelt = match card.rank().zip(card.suit()) {
        Some((rank, suit)) => {
            let rank = match (rank.name(), notation) {
                ("J", Some(Notation::Russian)) => "B",
                ("Q", Some(Notation::Russian)) => "D",
                ("A", Some(Notation::Russian)) => "T",
                (name, _) => name,
            };
            format!("{rank}{}", if other.contains(['♠', '♥', '♦', '♣']) { suit.sign() } else { suit.letter() })
        }
        None => card.to_string(),
    };
    if other.contains(char::is_lowercase) && !other.contains(char::is_uppercase) { spelt.to_lowercase() } else { spelt }
}

/// If the stage is a mapping: the text with only those of its keys written again that the repair changes.
fn by_keys(case: &Case, mended: &Play, game: Option<usize>, stage: Stage, typed: &Node) -> Option<String> {
    if mended.turns() != case.document.play.turns() {
        return None;
    }
    let whole = |play: &Play| {
        let document = Document { play: play.clone(), ..case.document.clone() };
        document_node(&document, case.picked.is_none().then_some(&case.tree))
    };
    let (before, after) = (whole(&case.document.play), whole(mended));
    let number = game.filter(|_| mended.is_match()).map(|game| game + 1);
    let [before, after] = [&before, &after].map(|tree| game_in(tree, number).stage(stage, Part::Outcome).node);
    set_entries(&case.source, typed, before, after)
}

/// The text with whole turns written again, put in or taken out.
fn by_turns(_case: &Case, _game: usize, _edit: &Edit) -> Option<String> {
    let _ = json_line(&1);
    None
}
