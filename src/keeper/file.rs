//! The record's text, and edits to it. Each edit is checked by parsing the result.

use super::{OwnedEntry, Rejection};
use crate::cards::spelling::Notation;
use crate::engine::{Claim, GameRecord, Incident, Stage};
use crate::record::{
    Document, Editor, Framing, Key, NewStep, Node, Origin, Patched, Piece, Problem, Read, StepEdit, Stop, Syntax,
    read_document, split_text,
};
use crate::rules::Code;

/// The text of a file that holds one document.
#[derive(Clone, Debug)]
pub struct RecordFile {
    pub(super) text: String,
    document: Vec<u8>,
    syntax: Syntax,
    origin: Origin,
    problem: Option<Box<Problem>>,
    /// What `T` means, if the text does not say.
    notation: Option<Notation>,
}

/// A change to a game's turns or showdown. Stages refer to the game as it was before any of the changes.
pub(super) enum StageEdit<'e> {
    /// Before a stage, or else at the end, with a note.
    Insert(Option<Stage>, OwnedEntry, &'e str),
    Replace(Stage, OwnedEntry, &'e str),
    Remove(Stage),
    Swap(Stage, Stage),
}

impl StageEdit<'_> {
    fn list(&self) -> Key {
        match self {
            StageEdit::Insert(_, OwnedEntry::Show(_), _)
            | StageEdit::Replace(Stage::Showdown(_), ..)
            | StageEdit::Remove(Stage::Showdown(_)) => Key::Showdown,
            _ => Key::Turns,
        }
    }

    fn in_text(&self, game: &GameRecord, players: &[String]) -> StepEdit {
        let step = |entry: &OwnedEntry, note| {
            let step = match entry {
                OwnedEntry::Turn(turn) => NewStep::turn(players, turn),
                OwnedEntry::Incident(happening) => NewStep::incident(players, happening),
                OwnedEntry::Show(show) => NewStep::show(players, show),
            };
            step.with_note(note)
        };
        match self {
            StageEdit::Insert(before, entry, note) => {
                StepEdit::Insert(before.map_or(usize::MAX, |stage| place(game, stage)), step(entry, note))
            }
            StageEdit::Replace(stage, entry, note) => StepEdit::Replace(place(game, *stage), step(entry, note)),
            StageEdit::Remove(stage) => StepEdit::Remove(place(game, *stage)),
            StageEdit::Swap(one, other) => StepEdit::Swap(place(game, *one), place(game, *other)),
        }
    }
}

/// A step's index in the list in which it is written.
fn place(game: &GameRecord, stage: Stage) -> usize {
    if let Stage::Showdown(index) = stage { index } else { game.entry_of(stage).unwrap_or(usize::MAX) }
}

/// Applies to a `GameRecord` the same edits that are made to one list in its text.
fn apply(game: &mut GameRecord, list: Key, edits: &[&StageEdit]) {
    let stages = game.steps().filter(|stage| matches!(stage, Stage::Showdown(_)) == (list == Key::Showdown));
    // Each slot holds the entries inserted before it, and its own. An extra slot is for the end of the list.
    let own = stages.map(|stage| game.entry(stage).map(OwnedEntry::from)).chain([None]);
    let mut places: Vec<(Vec<OwnedEntry>, Option<OwnedEntry>)> = own.map(|entry| (Vec::new(), entry)).collect();
    let end = places.len() - 1;
    for edit in edits {
        match edit {
            StageEdit::Insert(before, entry, _) => {
                places[before.map_or(end, |stage| place(game, stage))].0.push(entry.clone())
            }
            StageEdit::Replace(stage, entry, _) => places[place(game, *stage)].1 = Some(entry.clone()),
            StageEdit::Remove(stage) => places[place(game, *stage)].1 = None,
            StageEdit::Swap(one, other) => places.swap(place(game, *one), place(game, *other)),
        }
    }
    match list {
        Key::Showdown => game.showdown.clear(),
        _ => (game.turns, game.incidents) = Default::default(),
    }
    for entry in places.into_iter().flat_map(|(before, own)| before.into_iter().chain(own)) {
        match entry {
            OwnedEntry::Turn(turn) => game.turns.push(turn),
            OwnedEntry::Incident(what) => game.incidents.push(Incident { after: game.turns.len(), what }),
            OwnedEntry::Show(show) => game.showdown.push(show),
        }
    }
}

pub(super) fn game_node<'n, 't>(tree: &'n Node<'t>, game: usize) -> Option<&'n Node<'t>> {
    tree.get(Key::Games).map_or(Some(tree), |games| games.items().get(game))
}

impl RecordFile {
    pub(super) fn new(text: String, notation: Option<Notation>) -> Result<RecordFile, Rejection> {
        let mut pieces = Vec::new();
        let _ = split_text(&text, Framing::Auto, &mut |piece: Piece| {
            pieces.push((piece.bytes.to_vec(), piece.syntax, piece.origin, piece.problem));
            if pieces.len() > 1 { Err(Stop) } else { Ok(()) }
        });
        let [(document, syntax, origin, problem)] = pieces.try_into().or(Err(Rejection::SeveralDocuments))?;
        Ok(RecordFile { text, document, syntax, origin, problem, notation })
    }

    pub(super) fn piece(&self) -> Piece<'_> {
        Piece { bytes: &self.document, syntax: self.syntax, origin: self.origin, problem: self.problem.clone() }
    }

    /// Parses the text. If an edit has made it unreadable, the cause is a value out of range or an unexpected layout.
    pub(super) fn read(&self) -> Result<Read<'_, Document>, Rejection> {
        let (source, None) = self.piece().source() else { return Err(Rejection::Layout) };
        read_document(source, self.notation).map_err(|mut unread| match unread.problems.remove(0) {
            problem if matches!(problem.code, Code::BadValue | Code::Limit) => Rejection::Problem(problem),
            _ => Rejection::Layout,
        })
    }

    /// Makes one `edit` to the text, and checks that it changes the document exactly as `meant` does.
    pub(super) fn change(
        &self,
        edit: impl FnOnce(Editor, &Read<Document>) -> Option<String>,
        meant: impl FnOnce(&mut Document),
    ) -> Result<RecordFile, Rejection> {
        let (mut old, mut patched) = (self.read()?, Patched::new(&self.text));
        let editor = Editor { source: old.source };
        let edited = edit(editor, &old).filter(|edited| editor.keeps_shared(edited));
        edited.and_then(|edited| patched.replace(&old.source, &edited)).ok_or(Rejection::Layout)?;
        let changed = RecordFile::new(patched.finish(), self.notation).or(Err(Rejection::Layout))?;
        meant(&mut old.value);
        let (expected, new) = (old.value, changed.read()?.value);
        let is_as_meant = (&new.play, &new.players, new.rules) == (&expected.play, &expected.players, expected.rules);
        if is_as_meant { Ok(changed) } else { Err(Rejection::Layout) }
    }

    /// Like `change`, for one game.
    pub(super) fn change_game(
        &self,
        game: usize,
        edit: impl FnOnce(Editor, &Node) -> Option<String>,
        meant: impl FnOnce(&mut GameRecord),
    ) -> Result<RecordFile, Rejection> {
        self.change(
            |editor, old| edit(editor, game_node(&old.tree, game)?),
            |document| meant(&mut document.play.games[game]),
        )
    }

    pub(super) fn edit_steps(&self, game: usize, edits: &[StageEdit]) -> Result<RecordFile, Rejection> {
        let mut file = self.clone();
        for list in [Key::Showdown, Key::Turns] {
            let edits: Vec<&StageEdit> = edits.iter().filter(|edit| edit.list() == list).collect();
            let edit = |editor: Editor, old: &Read<Document>| {
                let in_text = edits.iter().map(|edit| edit.in_text(&old.value.play.games[game], &old.value.players));
                editor.edit_steps(game_node(&old.tree, game)?, list, &in_text.collect::<Vec<_>>())
            };
            if !edits.is_empty() {
                file = file.change(edit, |document| apply(&mut document.play.games[game], list, &edits))?;
            }
        }
        Ok(file)
    }

    /// The file with its guessed notation written down, since later cards could change the guess of what `T` means.
    pub(super) fn with_notation_named(&self, document: &Document) -> RecordFile {
        let guess = document.guess.filter(|guess| guess.met_letter_t);
        let named = guess.map(|guess| self.change(|editor, _| editor.name_notation(Some(guess)), |_| {}));
        named.and_then(Result::ok).unwrap_or_else(|| self.clone())
    }

    /// The file without what it claims of one game, or else of the match.
    pub(super) fn without_claim(&self, of_game: Option<usize>) -> Result<RecordFile, Rejection> {
        match of_game {
            Some(game) => {
                self.change_game(game, |editor, game| editor.remove_claim(game), |game| game.claim = Claim::default())
            }
            None => self.change(
                |editor, old| editor.remove_claim(&old.tree),
                |document| document.play.match_claim = Some(Claim::default()),
            ),
        }
    }
}
