//! The file being kept, and the changes made to it. Each is read back before it counts.

use crate::cards::spelling::Notation;
use crate::case::{Case, Request};
use crate::engine::{Claim, GameRecord, Play, Stage};
use crate::record::{Editor, Framing, Key, Node, Origin, Piece, Stop, Syntax, split_text};
use crate::report::{Checked, Heading};
use std::ops::Range;

/// The text of a file that holds one document.
#[derive(Clone)]
pub struct Sheet {
    pub text: String,
    /// The bytes of the document.
    document: Range<usize>,
    syntax: Syntax,
    origin: Origin,
}

impl Sheet {
    pub fn open(text: String) -> Result<Sheet, &'static str> {
        let mut pieces = Vec::new();
        let _ = split_text(&text, Framing::Auto, &mut |piece: Piece| {
            pieces.push((String::from_utf8_lossy(piece.bytes).into_owned(), piece.syntax, piece.origin));
            if pieces.len() > 1 { Err(Stop) } else { Ok(()) }
        });
        let [(typed, syntax, origin)] = &pieces[..] else {
            return Err("it holds several documents, and a game is kept in a file of its own");
        };
        // An item of a list in brackets is handed on in brackets of its own.
        let (typed, syntax) = if origin.lead > 0 {
            (typed[origin.lead..].trim_end_matches("\n]"), Syntax::Yaml)
        } else {
            (&typed[..], *syntax)
        };
        let line: usize = text.split_inclusive('\n').take(origin.line - 1).map(str::len).sum();
        let start = line + text[line..].find(typed).ok_or("its lines end in a way that cannot be kept")?;
        Ok(Sheet { document: start..start + typed.len(), syntax, origin: Origin { lead: 0, ..*origin }, text })
    }

    pub fn check<'a>(&'a self, file: &str, request: &'a Request) -> Checked<'a> {
        let piece = Piece {
            bytes: self.text[self.document.clone()].as_bytes(),
            syntax: self.syntax,
            origin: self.origin,
            problem: None,
        };
        Checked::new(Heading { file, document: 1 }, Case::open(&piece, request), true)
    }

    /// Makes one `edit` to the text, which must do to the record what `meant` does, and nothing else.
    pub fn change(
        &self,
        request: &Request,
        edit: impl FnOnce(Editor, &Case) -> Option<String>,
        meant: impl FnOnce(&mut Play),
    ) -> Option<Sheet> {
        let case = self.check("", request).case.ok()?;
        let edited = edit(Editor { source: case.source }, &case)?;
        let changed =
            Sheet::open([&self.text[..self.document.start], &edited, &self.text[self.document.end..]].concat()).ok()?;
        let mut expected = case.document.play;
        meant(&mut expected);
        let is_as_meant = changed.check("", request).case.ok()?.document.play == expected;
        is_as_meant.then_some(changed)
    }

    /// The same for a change to the last game.
    pub fn change_game(
        &self,
        request: &Request,
        edit: impl FnOnce(Editor, &Node) -> Option<String>,
        meant: impl FnOnce(&mut GameRecord),
    ) -> Option<Sheet> {
        let edit =
            |editor: Editor, case: &Case| edit(editor, case.game_node(case.document.play.games.len().checked_sub(1)?));
        self.change(request, edit, |play| play.games.last_mut().map_or((), meant))
    }

    /// The sheet with its last game's one `move` written as its `turns`.
    pub fn with_turns_listed(&self, request: &Request) -> Sheet {
        self.change_game(request, |editor, game| editor.list_move(game), |_| {}).unwrap_or_else(|| self.clone())
    }

    /// The sheet with what its `T` was taken for written down, since other cards could tip the guess.
    pub fn with_notation_named(&self, request: &Request) -> Sheet {
        let edit = |editor: Editor, case: &Case| {
            let guess = case.document.guess.filter(|guess| guess.met_letter_t)?;
            Some(editor.put(&case.tree, Key::Notation, &Node::text(Notation::NAMES[guess.notation as usize])))
        };
        self.change(request, edit, |_| {}).unwrap_or_else(|| self.clone())
    }

    /// The sheet without a claimed result that play has overtaken, if it has one. Notes on the result stay.
    pub fn without_stale_claim(&self, request: &Request) -> Option<Sheet> {
        let stale = self
            .check("", request)
            .case
            .ok()?
            .judgement
            .faults
            .first()
            .filter(|fault| fault.stage == Stage::Claim)?
            .game;
        self.without_claim(request, stale)
    }

    /// The sheet without what it claims of one game, or else of the match.
    pub fn without_claim(&self, request: &Request, of_game: Option<usize>) -> Option<Sheet> {
        let (mut sheet, keys) = (self.clone(), [Key::Outcome, Key::Winner, Key::Winners, Key::Scores]);
        // With a note beside them, the keys go one at a time.
        for key in keys {
            let case = sheet.check("", request).case.ok()?;
            let owner = of_game.map_or(&case.tree, |game| case.game_node(game));
            let (editor, Some(result)) = (Editor { source: case.source }, owner.get(Key::Result)) else { break };
            let claims = keys.iter().filter(|key| result.under(key.name()).is_some()).count();
            let edited = if claims == result.entries().len() {
                editor.remove_key(owner, Key::Result)
            } else {
                editor.remove_key(result, key)
            };
            let Some(edited) = edited else { continue };
            sheet =
                Sheet::open([&sheet.text[..sheet.document.start], &edited, &sheet.text[sheet.document.end..]].concat())
                    .ok()?;
        }
        let unclaim = |play: &mut Play| match of_game {
            Some(game) => play.games[game].claim = Claim::default(),
            None => play.match_claim = Some(Claim::default()),
        };
        self.change(request, |_, _| Some(sheet.text[sheet.document.clone()].to_owned()), unclaim)
    }
}
