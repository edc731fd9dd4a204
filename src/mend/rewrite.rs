//! A repair, put into the record's text with all else as typed. The least change is tried first, and a text counts
//! only if it reads back as the mended record.

use super::{Edit, Repair, Slip, SlipValue};
use crate::cards::spelling::spellings_like;
use crate::case::{Case, Request, Unread};
use crate::engine::{GameRecord, Part, Play, Stage};
use crate::record::{
    Descent, Document, Editor, Key, ListedStep, NewStep, Node, Piece, Source, StepEdit, document_node, json_line,
};
use std::ops::Range;

/// A document's text after a change.
pub struct Mended {
    pub text: String,
    like: Piece<'static>,
}

impl Mended {
    pub(super) fn new(source: &Source, text: String) -> Mended {
        Mended { text, like: Piece { bytes: b"", syntax: source.syntax, origin: source.origin, problem: None } }
    }

    pub fn piece(&self) -> Piece<'_> {
        Piece { bytes: self.text.as_bytes(), ..self.like.clone() }
    }

    pub fn open<'a>(&'a self, request: &'a Request) -> Result<Case<'a>, Box<Unread<'a>>> {
        Case::open(&self.piece(), request)
    }
}

/// The case's text with the repair of `slip` at this index, if it can be written so. `request` is that of the case.
pub fn rewrite(case: &Case, request: &Request, slip: &Slip, candidate: usize) -> Option<Mended> {
    let (repair, editor, mut play) =
        (slip.repairs.get(candidate)?, Editor { source: case.source }, case.document.play.clone());
    repair.edit.clone().make(&mut play, slip.game);
    // A turn that is written twice may have its note twice too.
    let notes = if matches!(repair.edit, Edit::Remove(_)) { 0 } else { case.tree.users_keys() };
    let reads_back = |text: String| {
        let mended = Mended::new(&case.source, text);
        let is_right =
            mended.open(request).is_ok_and(|read| read.document.play == play && read.tree.users_keys() >= notes);
        (is_right && editor.keeps_shared(&mended.text)).then_some(mended)
    };
    // Values are written with English ranks, which would tip the guess at what T means.
    let in_any_notation = |text: String| {
        let named = Editor { source: Source { text: &text, ..case.source } }.name_notation(case.document.guess);
        reads_back(text).or_else(|| reads_back(named?))
    };
    let record = &case.document.play.games[slip.game];
    let game = game_in(&case.tree, case.game_number(slip.in_game()), record);
    let by_word = word_changes(case, span_of(case, game, slip), &slip.was, &repair.now);
    (by_word.into_iter().find_map(|(word, new)| reads_back(editor.splice(word, &new))))
        .or_else(|| in_any_notation(by_keys(case, &play, slip)?))
        .or_else(|| in_any_notation(by_steps(case, game, record, repair)?))
}

fn game_in<'n>(tree: &'n Node<'n>, number: Option<usize>, record: &'n GameRecord) -> Descent<'n> {
    number.map_or(Descent::from(tree), |number| Descent::from(tree).key(Key::Games).item(number - 1)).of(Some(record))
}

fn span_of(case: &Case, game: Descent, slip: &Slip) -> Range<usize> {
    let (record, stage, part) = (case.document.play.games.get(slip.game), slip.site.stage, slip.site.part);
    match game.step(stage) {
        Some(step) => case.tree.place_in_step(&case.source, &step, &case.document, record, stage, part).span,
        None => game.stage(stage, part).part(record, stage, part, &case.document.players).node.span.range(),
    }
}

/// The ways to turn `was` into `now` by changing or adding one word within `span`.
fn word_changes(case: &Case, span: Range<usize>, was: &SlipValue, now: &SlipValue) -> Vec<(Range<usize>, String)> {
    let (text, Document { players, notation, guess, .. }) = (case.source.text, &case.document);
    // A `10` alone also suggests the Russian notation, so write in a guessed one only if the record has a `T`.
    let in_use = notation.filter(|_| guess.is_none_or(|guess| guess.met_letter_t));
    let mut cards = Editor { source: case.source }.cards_in(&case.tree, span.clone(), *notation).into_iter();
    let replacing = |old: &str, new: &str| {
        let places = text[span.clone()].match_indices(old).take(8);
        places.map(|(at, _)| (span.start + at..span.start + at + old.len(), new.to_owned())).collect()
    };
    match (was, now) {
        (SlipValue::Card(was), SlipValue::Card(now)) => (cards.filter(|(card, _)| card == was).take(8))
            .flat_map(|(_, word)| spellings_like(*now, &text[word.clone()], in_use).map(move |new| (word.clone(), new)))
            .collect(),
        (SlipValue::Nothing, SlipValue::Card(now)) => (cards.next_back().into_iter())
            .flat_map(|(_, word)| {
                spellings_like(*now, &text[word.clone()], in_use)
                    .map(move |new| (word.end..word.end, format!(" {new}")))
            })
            .collect(),
        (SlipValue::Number(was), SlipValue::Number(now)) => replacing(&was.to_string(), &now.to_string()),
        (SlipValue::Name(was), SlipValue::Name(now)) => replacing(&players[was.index()], &players[now.index()]),
        _ => Vec::new(),
    }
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
    let record = &case.document.play.games[slip.game];
    let number = slip.in_game().filter(|_| mended.is_match()).map(|game| game + 1);
    let [before, after] =
        [&before, &after].map(|tree| game_in(tree, number, record).stage(slip.site.stage, slip.site.part).node);
    let keys = [Player, Bury, Draw, Take, Swap, Meld, Add, Table, Discard, Left, Dealer, Hands, Under, Upcard, Stock];
    let keys = keys.into_iter().chain([Next, Melds, Line, Outcome, Winner, Winners, Scores]);
    let mut changed: Vec<Key> = keys.filter(|key| before.get(*key) != after.get(*key)).collect();
    // Remove keys last, so that the mapping is never empty in between.
    changed.sort_by_key(|key| after.get(*key).is_none());
    changed.into_iter().try_fold(case.source.text.to_owned(), |text, key| {
        let source = Source { text: &text, ..case.source };
        let tree = source.tree()?;
        let typed =
            game_in(&tree, case.game_number(slip.in_game()), record).stage(slip.site.stage, slip.site.part).node;
        match after.get(key) {
            _ if typed.entries().is_empty() => None,
            Some(value) => Some(Editor { source }.put(typed, key, value)),
            None => Editor { source }.remove_key(typed, key),
        }
    })
}

/// The text with whole entries written again, put in, taken out or exchanged.
fn by_steps(case: &Case, game: Descent, record: &GameRecord, repair: &Repair) -> Option<String> {
    let (names, entry) = (&case.document.players, record.entry_of(repair.edit.stage()));
    let own = |at: usize| {
        let step = game.step(Stage::Turn(at));
        step.iter().flat_map(ListedStep::own).map(|entry| json_line(&[&entry.key, &entry.value])).collect::<Vec<_>>()
    };
    let has_notes_of = |kept, gone| own(gone).iter().all(|entry| own(kept).contains(entry));
    let edits = match &repair.edit {
        Edit::Turn(_, turn) => vec![StepEdit::Replace(entry?, NewStep::turn(names, turn))],
        Edit::Incident { what, .. } => vec![StepEdit::Replace(entry?, NewStep::incident(names, what))],
        Edit::Show(at, show) => vec![StepEdit::Replace(*at, NewStep::show(names, show))],
        Edit::Insert(_, turns) => turns
            .iter()
            .map(|turn| Some(StepEdit::Insert(entry?, NewStep::turn(names, turn))))
            .collect::<Option<_>>()?,
        // Of the two copies, remove one whose notes the other also has.
        Edit::Remove(Range { start: at, .. }) if has_notes_of(at - 1, *at) => vec![StepEdit::Remove(entry?)],
        Edit::Remove(Range { start: at, .. }) if has_notes_of(*at, at - 1) => vec![StepEdit::Remove(entry? - 1)],
        Edit::Swap(_) => vec![StepEdit::Swap(entry?, entry? + 1)],
        Edit::Remove(_) | Edit::Start(_) | Edit::Claim(_) | Edit::MatchClaim(_) => return None,
    };
    let list = if entry.is_some() { Key::Turns } else { Key::Showdown };
    Editor { source: case.source }.edit_steps(game.node, list, &edits)
}
