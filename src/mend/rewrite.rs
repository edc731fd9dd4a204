//! A repair, put into the record's text with all else as typed. The least change is tried first, and a text counts
//! only if it reads back as the mended record.

use super::{Edit, Reading, Slip};
use crate::cards::Card;
use crate::cards::spelling::{Notation, Speller};
use crate::case::{Case, Request, Unread};
use crate::engine::{Part, Play, Stage};
use crate::record::{
    Descent, Document, Editor, Key, Listed, NewStep, Node, Piece, Source, document_node, json_line, uncommented,
};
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
    let game = game_in(&case.tree, case.game_number(slip.in_game()));
    let by_word =
        word_changes(case, span_of(case, game, slip, slip.site.stage, slip.site.part), &slip.was, &repair.now);
    (by_word.into_iter().find_map(|(word, new)| reads_back(spliced(case.source.text, word, &new))))
        .or_else(|| reads_back(by_keys(case, &mended, slip)?))
        .or_else(|| by_steps(case, game, slip).into_iter().find_map(reads_back))
}

fn game_in<'n>(tree: &'n Node<'n>, number: Option<usize>) -> Descent<'n> {
    number.map_or(Descent::from(tree), |number| Descent::from(tree).key(Key::Games).item(number - 1))
}

fn span_of(case: &Case, game: Descent, slip: &Slip, stage: Stage, part: Part) -> Range<usize> {
    let record = case.document.play.games.get(slip.game);
    match game.step(stage) {
        Some(step) => case.tree.place_in_step(&case.source, &step, &case.document, record, stage, part).span,
        None => game.stage(stage, part).part(record, stage, part, &case.document.players).node.span.range(),
    }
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
    in_case_of(other, spelt)
}

pub(super) fn in_case_of(other: &str, card: String) -> String {
    if other.contains(char::is_lowercase) && !other.contains(char::is_uppercase) { card.to_lowercase() } else { card }
}

/// If the slip is in a mapping: the text with only those of its keys written again that the repair changes.
fn by_keys(case: &Case, mended: &Play, slip: &Slip) -> Option<String> {
    use Key::*;
    if slip.site.part == Part::Whole {
        return None;
    }
    let canonical = |play: &Play| {
        let document = Document { play: play.clone(), ..case.document.clone() };
        document_node(&document, case.picked.is_none().then_some(&case.tree))
    };
    let (before, after) = (canonical(&case.document.play), canonical(mended));
    let number = slip.in_game().filter(|_| mended.is_match()).map(|game| game + 1);
    let [before, after] =
        [&before, &after].map(|tree| game_in(tree, number).stage(slip.site.stage, slip.site.part).node);
    let keys = [Player, Bury, Draw, Take, Swap, Meld, Add, Table, Discard, Left, Dealer, Hands, Under, Upcard, Stock];
    let keys = keys.into_iter().chain([Melds, Line, Outcome, Winner, Winners, Scores]);
    let mut changed: Vec<Key> = keys.filter(|key| before.get(*key) != after.get(*key)).collect();
    // A mapping is never left empty on the way.
    changed.sort_by_key(|key| after.get(*key).is_none());
    changed.into_iter().try_fold(case.source.text.to_owned(), |text, key| {
        let source = Source { text: &text, ..case.source };
        let tree = source.tree()?;
        let typed = game_in(&tree, case.game_number(slip.in_game())).stage(slip.site.stage, slip.site.part).node;
        let has_comment = typed.under(key.name()).is_some_and(|old| text[old.span.range()].contains('#'));
        match after.get(key) {
            _ if typed.entries().is_empty() || has_comment => None,
            Some(value) => Some(Editor { source }.put(typed, key, value)),
            None => Editor { source }.remove_key(typed, key),
        }
    })
}

/// The texts with whole turns written again, put in, taken out or exchanged.
fn by_steps(case: &Case, game: Descent, slip: &Slip) -> Vec<String> {
    let (editor, names, text) = (Editor { source: case.source }, &case.document.players, case.source.text);
    let span = |at: usize| match game.step(Stage::Turn(at)) {
        Some(step) if step.line.is_none() => step.item.span.range(),
        _ => span_of(case, game, slip, Stage::Turn(at), Part::Whole),
    };
    let own = |at: usize| {
        let step = game.step(Stage::Turn(at));
        step.iter().flat_map(Listed::own).map(|entry| json_line(&[&entry.key, &entry.value])).collect::<Vec<_>>()
    };
    let list = if game.node.get(Key::Move).is_some() { Key::Move } else { Key::Turns };
    let rewritten = match &slip.repairs[0].edit {
        // A comment within a turn would go with it.
        Edit::Turn(at, _) if text[span(*at)].trim_end().lines().rev().skip(1).any(has_comment) => None,
        Edit::Turn(at, turn) => editor.change_step(game.node, list, *at, Some(&NewStep::turn(names, turn))),
        Edit::Show(at, show) => editor.change_step(game.node, Key::Showdown, *at, Some(&NewStep::show(names, show))),
        Edit::Insert(at, turn) if list == Key::Move => editor.list_move(game.node).and_then(|text| {
            let source = Source { text: &text, ..case.source };
            let tree = source.tree()?;
            let game = game_in(&tree, case.game_number(slip.in_game()));
            Editor { source }.insert_step(game.node, Key::Turns, *at, &NewStep::turn(names, turn))
        }),
        Edit::Insert(at, turn) => editor.insert_step(game.node, Key::Turns, *at, &NewStep::turn(names, turn)),
        // Of two copies, the one goes whose notes the other has too.
        Edit::Remove(at) => [(*at, at - 1), (at - 1, *at)]
            .into_iter()
            .find(|(gone, kept)| own(*gone).iter().all(|entry| own(*kept).contains(entry)))
            .and_then(|(gone, _)| editor.change_step(game.node, Key::Turns, gone, None)),
        Edit::Swap(at) => {
            let (first, second) = (span(*at), span(at + 1));
            let with_comments = exchanged(text, with_comment(text, first.clone()), with_comment(text, second.clone()));
            return with_comments.into_iter().chain(exchanged(text, first, second)).collect();
        }
        Edit::Start(_) | Edit::Claim(_) | Edit::MatchClaim(_) => None,
    };
    rewritten.into_iter().collect()
}

fn has_comment(line: &str) -> bool {
    uncommented(line).len() < line.trim_end().len()
}

/// A span with the comment that follows it on its line, and without a line break at its end.
fn with_comment(text: &str, span: Range<usize>) -> Range<usize> {
    let end = span.start + text[span.clone()].trim_end().len();
    let rest = text[end..].lines().next().unwrap_or_default();
    span.start..end + if rest.trim_start().starts_with('#') { rest.len() } else { 0 }
}

fn exchanged(text: &str, one: Range<usize>, other: Range<usize>) -> Option<String> {
    let (first, second) = if one.start < other.start { (one, other) } else { (other, one) };
    let between = text.get(first.end..second.start)?;
    Some([&text[..first.start], &text[second.clone()], between, &text[first], &text[second.end..]].concat())
}
