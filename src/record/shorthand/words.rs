//! The words of a line.

use crate::cards::spelling::{fold, is_invisible, letters};
use crate::rules::nearest;
use arrayvec::ArrayString;
use std::ops::Range;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Verb {
    Draw,
    /// Before `draw`.
    No,
    Take,
    /// `w`, which may have its count or its card joined on.
    Wipe,
    Meld,
    Add,
    Swap,
    Table,
    Bury,
    Left,
    Discard,
    Resign,
    Forfeit,
    Penalty,
}

/// The verbs to suggest and to complete.
pub const VERBS: [&str; 12] =
    ["draw", "take", "wipe", "meld", "lay", "add", "swap", "table", "bury", "left", "discard", "throw"];

impl Verb {
    pub fn is_of_ruling(self) -> bool {
        matches!(self, Verb::Resign | Verb::Forfeit | Verb::Penalty)
    }

    pub fn named(word: &str) -> Option<Verb> {
        Some(match word {
            "draw" | "draws" | "drew" => Verb::Draw,
            "no" => Verb::No,
            "take" | "takes" | "took" | "wipe" | "wipes" | "wiped" => Verb::Take,
            "pick" | "picks" | "picked" | "pickup" => Verb::Take,
            "meld" | "melds" | "melded" | "lay" | "lays" | "laid" => Verb::Meld,
            "add" | "adds" | "added" => Verb::Add,
            "swap" | "swaps" | "swapped" => Verb::Swap,
            "table" | "tables" | "tabled" => Verb::Table,
            "bury" | "buries" | "buried" => Verb::Bury,
            "left" | "leave" | "leaves" => Verb::Left,
            "discard" | "discards" | "discarded" | "throw" | "throws" | "threw" => Verb::Discard,
            "resign" | "resigns" | "resigned" | "concede" | "concedes" | "conceded" => Verb::Resign,
            "forfeit" | "forfeits" | "forfeited" => Verb::Forfeit,
            "penalty" | "penalised" | "penalized" => Verb::Penalty,
            _ => return None,
        })
    }
}

/// The verb that a misspelt word was most likely meant to be.
pub(super) fn likely_verb(word: &str) -> Option<&'static str> {
    let of_rulings = ["resigns", "forfeits", "penalty", "stands"].into_iter().filter(|_| word.len() > 4);
    let is_word = word.len() >= 3 && word.chars().all(char::is_alphabetic);
    if is_word { nearest(word, VERBS.into_iter().chain(of_rulings)) } else { None }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Kind {
    Verb(Verb),
    /// A comma, a semicolon, `and` or `then`.
    Break,
    Bar,
    Other,
}

#[derive(Clone, Debug)]
pub(super) struct LineWord {
    pub kind: Kind,
    pub span: Range<usize>,
    /// In lower case, if it is short enough to be a word of the grammar.
    pub folded: ArrayString<12>,
}

impl LineWord {
    pub fn is(&self, words: &[&str]) -> bool {
        words.contains(&self.folded.as_str())
    }
}

fn is_gap(letter: char) -> bool {
    letter.is_whitespace() || fold(letter) == ':'
}

fn sign(letter: char) -> Option<Kind> {
    match fold(letter) {
        ',' | ';' => Some(Kind::Break),
        '|' => Some(Kind::Bar),
        '+' => Some(Kind::Verb(Verb::Add)),
        _ => None,
    }
}

/// The next word from `at`.
pub(super) fn next(text: &str, at: usize) -> Option<LineWord> {
    let (skipped, first) = text[at..].char_indices().find(|(_, letter)| !is_gap(*letter) && !is_invisible(*letter))?;
    let (start, mut folded) = (at + skipped, ArrayString::new());
    let first_alone = start..start + first.len_utf8();
    if let Some(kind) = sign(first) {
        return Some(LineWord { kind, span: first_alone, folded });
    }
    let ends_word = |letter: char| !letter.is_ascii_alphanumeric() && (is_gap(letter) || sign(letter).is_some());
    let end = text[start..].find(ends_word).map_or(text.len(), |len| start + len);
    let word = &text[start..end];
    if word.is_ascii() {
        folded = ArrayString::from(word).unwrap_or_default();
        folded.make_ascii_lowercase();
    } else if letters(word).try_for_each(|letter| folded.try_push(letter)).is_err() {
        folded.clear();
    }
    let is_wipe = |rest: &str| {
        rest.is_empty() || rest == "all" || rest.len() == 2 || !rest.bytes().all(|byte| byte.is_ascii_alphabetic())
    };
    let kind = match Verb::named(&folded) {
        Some(verb) => Kind::Verb(verb),
        None if matches!(folded.as_str(), "and" | "then") => Kind::Break,
        None if folded.strip_prefix('w').is_some_and(is_wipe) => {
            return Some(LineWord { kind: Kind::Verb(Verb::Wipe), span: first_alone, folded });
        }
        None => Kind::Other,
    };
    Some(LineWord { kind, span: start..end, folded })
}

pub(super) fn split(text: &str, start: usize) -> impl Iterator<Item = LineWord> {
    std::iter::successors(next(text, start), move |word| next(text, word.span.end))
}
