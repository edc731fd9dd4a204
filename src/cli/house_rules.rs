//! `--rules`: a rule set by name, or a club's file.

use crate::command::{ChosenRules, Framing, Piece, Stop, WrongCall, split};
use crate::record::{Club, Key, Problem, read_club};
use crate::rules::{RuleSet, suggestion};
use std::fs::File;
use std::path::PathBuf;

/// A rule set's name takes priority over a file of that name.
pub fn at(path: PathBuf) -> Result<ChosenRules, WrongCall> {
    let name = path.to_string_lossy();
    if let Ok(set) = ChosenRules::named(&name) {
        return Ok(set);
    }
    let file = File::open(&path).map_err(|error| {
        let (sets, nearest) = (RuleSet::NAMES.join(", "), suggestion(&name, RuleSet::NAMES));
        let why = Problem::io(&error).message;
        WrongCall(format!("it is neither a rule set ({sets}) nor a file that can be read: {why}{nearest}"))
    })?;
    let mut documents = Vec::new();
    let _ = split(file, Framing::Auto, &mut |piece: Piece| {
        documents.push(read(&piece));
        if documents.len() > 1 { Err(Stop) } else { Ok(()) }
    });
    match (documents.remove(0)?, documents.is_empty()) {
        ((club, is_record), true) => Ok(ChosenRules { club, file: (!is_record).then_some(path) }),
        (_, false) => Err(WrongCall("a file of house rules holds one document, and this has several".into())),
    }
}

/// Also says whether the document is a record.
fn read(piece: &Piece) -> Result<(Club, bool), WrongCall> {
    let (source, problem) = piece.source();
    let club = problem.map_or_else(|| read_club(source).map_err(|mut unread| unread.problems.remove(0)), Err);
    let club = club.map_err(|problem| {
        let line =
            problem.place.as_ref().map_or(String::new(), |place| format!("line {}: ", source.locate(place.start).0));
        WrongCall(line + &WrongCall::of(&problem).0)
    })?;
    Ok((club, source.tree().is_some_and(|tree| tree.get(Key::Players).is_some())))
}
