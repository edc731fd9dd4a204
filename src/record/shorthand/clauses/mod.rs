//! The clauses of a line. A verb takes the words up to the next comma; cards with no verb are a meld or the discard.

mod cards;
mod loose;
mod verbs;

use super::words::{self, Kind, Verb, Word};
use super::{Line, Slip, Stands};
use crate::cards::Slot;
use crate::cards::spelling::{self, Speller};
use crate::engine::Part;
use crate::record::problem::quoted;
use crate::record::{Key, Problem, limits};
use crate::rules::Code;
use std::ops::Range;

type Span = Range<usize>;

/// The list of cards that single cards after a comma go on with, as in `take 9D, KS, meld …`.
#[derive(Clone, Copy, PartialEq)]
enum List {
    Taken,
    Added,
    Named,
    /// It has one card so far, or only single ones.
    Melded,
}

pub(super) struct Clauses<'c> {
    text: &'c str,
    speller: &'c mut Speller,
    stands: Stands,
    line: Line,
    no_draw: bool,
    /// The last verb, which says what cards with none are.
    verb: Option<Verb>,
    list: Option<List>,
    /// Cards that stood alone between commas, and are not yet placed.
    singles: Vec<(Slot, Span)>,
}

fn bad(message: impl Into<String>, help: impl Into<String>, span: Span) -> Slip {
    Problem::new(Code::BadValue, message).help(help).in_word(span)
}

fn span_of(words: &[Word]) -> Option<Span> {
    Some(words.first()?.span.start..words.last()?.span.end)
}

/// Words without those of `fillers` at either end.
fn trimmed<'w>(mut words: &'w [Word], fillers: &[&str]) -> &'w [Word] {
    while let [first, rest @ ..] = words
        && first.is(fillers)
    {
        words = rest;
    }
    while let [rest @ .., last] = words
        && last.is(fillers)
    {
        words = rest;
    }
    words
}

/// The words before and after the first of `marks`.
fn parted<'w>(words: &'w [Word], marks: &[&str]) -> (&'w [Word], Option<&'w [Word]>) {
    words.iter().position(|word| word.is(marks)).map_or((words, None), |at| (&words[..at], Some(&words[at + 1..])))
}

impl<'c> Clauses<'c> {
    /// Reads `text` from `start`, as if after `verb`. Also says whether it has `no draw`.
    pub fn read(
        text: &'c str,
        start: usize,
        verb: Option<Verb>,
        stands: Stands,
        speller: &'c mut Speller,
    ) -> Result<(Line, bool), Slip> {
        let mut words = Vec::with_capacity(16);
        words.extend(words::split(text, start).take(limits::CARDS + 1));
        if words.len() > limits::CARDS {
            return Err(Problem::too_many("words", limits::CARDS).in_word(start..text.len()));
        }
        for at in 1..words.len() {
            // In `to meld 2` and `no draw`, the second word begins no clause.
            let (after_to, after_no) = (words[at - 1].is(&["to", "in"]), words[at - 1].is(&["no"]));
            if (after_to && words[at].is(&["meld"])) || (after_no && words[at].is(&["draw"])) {
                words[at].kind = Kind::Other;
            }
        }
        let line = Line::default();
        let mut clauses =
            Clauses { text, speller, stands, line, no_draw: false, verb: None, list: None, singles: Vec::new() };
        let (mut rest, mut opener) = (&words[..], verb.map(|verb| (Kind::Verb(verb), start..text.len())));
        while !rest.is_empty() || opener.is_some() {
            let len = clauses.phrase_length(rest, opener.as_ref().map(|(kind, _)| *kind));
            let (phrase, later) = rest.split_at(len);
            match opener {
                Some((Kind::Verb(verb), span)) => clauses.after_verb(verb, span, phrase)?,
                Some((Kind::Bar, span)) => clauses.after_bar(span, phrase)?,
                Some((Kind::Break | Kind::Other, _)) | None => clauses.without_verb(phrase)?,
            }
            (opener, rest) = match later {
                [first, rest @ ..] if first.kind != Kind::Other => (Some((first.kind, first.span.clone())), rest),
                _ => (None, later),
            };
        }
        clauses.place_singles(verb.is_none())?;
        clauses.check(start)?;
        Ok((clauses.line, clauses.no_draw))
    }

    /// How many words there are before the next clause. A rank alone goes on past a comma: `8, 9, 10D`.
    fn phrase_length(&self, words: &[Word], opener: Option<Kind>) -> usize {
        let mut len = words.iter().take_while(|word| word.is(&["down", "out"])).count();
        let takes_cards =
            !matches!(opener, Some(Kind::Verb(verb)) if ![Verb::Meld, Verb::Table, Verb::Add].contains(&verb));
        while let [rank, comma, ..] = &words[len..]
            && takes_cards
            && comma.kind == Kind::Break
            && !comma.is(&["and", "then"])
            && spelling::is_rank(&self.text[rank.span.clone()])
        {
            len += 2;
        }
        // `w3` and `w all` are whole by themselves.
        if opener == Some(Kind::Verb(Verb::Wipe))
            && let [first, rest @ ..] = words
            && first.kind == Kind::Other
        {
            let is_all = first.is(&["all"]) && !rest.first().is_some_and(|next| next.is(&verbs::AROUND_A_TAKE));
            if is_all || !self.text[..first.span.start].ends_with(char::is_whitespace) {
                return 1;
            }
        }
        len + words[len..].iter().take_while(|word| word.kind == Kind::Other).count()
    }

    fn after_verb(&mut self, verb: Verb, at: Span, words: &[Word]) -> Result<(), Slip> {
        self.place_singles(false)?;
        (self.verb, self.list) = (Some(verb), None);
        let is_of_showdown = matches!(verb, Verb::Meld | Verb::Add | Verb::Swap | Verb::Table | Verb::Left);
        let said = || quoted(&self.text[at.clone()]);
        if self.stands == Stands::Showdown && !is_of_showdown {
            return Err(bad(
                format!("{} has no place in a showdown", said()),
                "a player melds, adds, and shows what is `left`",
                at,
            ));
        } else if self.stands == Stands::Turn && verb == Verb::Left {
            return Err(bad(format!("{} belongs in a showdown", said()), "a turn ends with its discard", at));
        }
        match verb {
            Verb::Draw => self.draw(at, words),
            Verb::No if matches!(words, [word] if word.is(&["draw"])) => {
                self.no_draw = true;
                self.mark(Part::Draw, at.start..words[0].span.end)
            }
            Verb::No => Err(bad(format!("{} goes only before `draw`", said()), "leave out what was not done", at)),
            Verb::Take | Verb::Wipe => self.take(verb, at, words),
            Verb::Meld | Verb::Table => {
                if !self.line.turn.lay.melds.is_empty() && self.line.turn.lay.is_table != (verb == Verb::Table) {
                    return Err(Self::table_clash(Key::Meld, at));
                }
                self.line.turn.lay.is_table = verb == Verb::Table;
                self.after_bar(at, trimmed(words, &["down", "out"]))
            }
            Verb::Add => self.add(at, words),
            Verb::Swap => self.swap(at, words),
            Verb::Bury if !words.is_empty() && trimmed(words, &["a", "card", "?", "??", "xx"]).is_empty() => {
                self.line.turn.buries_unseen = true;
                self.mark(Part::Bury, at)
            }
            Verb::Bury => self.card(Part::Bury, at, words).map(|card| self.line.turn.bury = Some(card)),
            Verb::Discard => {
                self.card(Part::Discard, at, trimmed(words, &["away"])).map(|card| self.line.turn.discard = Some(card))
            }
            Verb::Left => self.left(at, words),
        }
    }

    /// Notes where a part is. No part is given twice.
    fn mark(&mut self, part: Part, span: Span) -> Result<(), Slip> {
        if self.line.marks.iter().any(|(marked, _)| *marked == part) {
            let what = format!("{part:?}").to_lowercase();
            return Err(bad(format!("this line has a second {what}"), "write each turn on a line of its own", span));
        }
        if self.line.marks.len() > 3 * limits::ENTRIES {
            return Err(Problem::too_many("melds and additions", limits::ENTRIES).in_word(span));
        }
        self.line.marks.push((part, span));
        Ok(())
    }

    fn table_clash(other: Key, span: Span) -> Slip {
        Problem::clash(Key::Table, other, "`table` lists all the player's melds after the turn, new cards included")
            .in_word(span)
    }

    fn check(&self, start: usize) -> Result<(), Slip> {
        let (lay, whole) = (&self.line.turn.lay, start..self.text.len());
        if lay.is_table
            && let Some(span) = self.line.mark(Part::Addition(0)).or(self.line.mark(Part::Swap(0)))
        {
            return Err(Self::table_clash(if lay.additions.is_empty() { Key::Swap } else { Key::Add }, span));
        }
        if self.line.marks.is_empty() && self.stands == Stands::Turn {
            return Err(bad("this line has no turn in it", "the shortest turn is its discard, such as `7s`", whole));
        }
        Ok(())
    }
}
