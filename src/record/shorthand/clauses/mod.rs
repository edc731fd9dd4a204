//! The clauses of a line. A verb takes the words up to the next comma; cards with no verb are a meld or the discard.

mod cards;
mod loose;
mod now;
mod verbs;

use super::words::{self, Kind, LineWord, Verb};
use super::{LineError, ParsedLine, Role, RulingText};
use crate::cards::spelling::{self, Speller};
use crate::cards::{Card, Slot};
use crate::engine::{Leaving, Part, Shown};
use crate::record::problem::quoted;
use crate::record::{Key, Problem, limits};
use crate::rules::Code;
use std::ops::Range;

type WordSpan = Range<usize>;

/// The list that single cards after a comma are added to, as in `take 9D, KS, meld …`.
#[derive(Clone, Copy, PartialEq)]
enum List {
    Taken,
    Added,
    Named,
    /// A meld that has one card so far, or only cards written singly.
    Melded,
}

pub(super) struct Clauses<'c> {
    text: &'c str,
    speller: &'c mut Speller,
    role: Role,
    line: ParsedLine,
    no_draw: bool,
    /// The last verb, which decides what cards with no verb mean.
    verb: Option<Verb>,
    list: Option<List>,
    /// Cards that stood alone between commas, and are not yet placed.
    singles: Vec<(Slot, WordSpan)>,
}

fn bad(message: impl Into<String>, help: impl Into<String>, span: WordSpan) -> LineError {
    Problem::new(Code::BadValue, message).help(help).in_word(span)
}

fn span_of(words: &[LineWord]) -> Option<WordSpan> {
    Some(words.first()?.span.start..words.last()?.span.end)
}

/// Words without those of `fillers` at either end.
fn trimmed<'w>(mut words: &'w [LineWord], fillers: &[&str]) -> &'w [LineWord] {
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
fn parted<'w>(words: &'w [LineWord], marks: &[&str]) -> (&'w [LineWord], Option<&'w [LineWord]>) {
    words.iter().position(|word| word.is(marks)).map_or((words, None), |at| (&words[..at], Some(&words[at + 1..])))
}

/// Whether words stand for a card that nobody saw.
fn is_unseen(words: &[LineWord]) -> bool {
    let unseen = ["?", "??", "xx", "card", "unknown", "unseen", "something"];
    words.iter().any(|word| word.is(&unseen)) && trimmed(trimmed(words, &["a", "an"]), &unseen).is_empty()
}

/// Puts cards in a hand. `None` is a hidden one.
fn hold(hand: &mut Shown, cards: Vec<Option<Card>>) {
    hand.hidden = hand.hidden.saturating_add(cards.iter().filter(|card| card.is_none()).count() as u32);
    hand.cards.extend(cards.into_iter().flatten());
}

impl<'c> Clauses<'c> {
    /// Also gives the words of `text` from `start`.
    fn new(
        text: &'c str,
        start: usize,
        role: Role,
        speller: &'c mut Speller,
    ) -> Result<(Self, Vec<LineWord>), LineError> {
        let mut words = Vec::with_capacity(16);
        words.extend(words::split(text, start).take(limits::CARDS + 1));
        if words.len() > limits::CARDS {
            return Err(Problem::too_many("words", limits::CARDS).in_word(start..text.len()));
        }
        let line = ParsedLine::default();
        Ok((Clauses { text, speller, role, line, no_draw: false, verb: None, list: None, singles: Vec::new() }, words))
    }

    /// Reads what follows the word `now`, which is `at`.
    pub fn read_now(
        text: &'c str,
        at: WordSpan,
        players: &[String],
        speller: &'c mut Speller,
    ) -> Result<ParsedLine, LineError> {
        let (mut clauses, words) = Clauses::new(text, at.end, Role::Turn, speller)?;
        let now = clauses.now(at, &words, players)?;
        Ok(ParsedLine { decision: Some(RulingText::Now(Box::new(now))), ..clauses.line })
    }

    /// Reads `text` from `start`, as if after `verb`. Also says whether it has `no draw`.
    pub fn read(
        text: &'c str,
        start: usize,
        verb: Option<Verb>,
        role: Role,
        speller: &'c mut Speller,
    ) -> Result<(ParsedLine, bool), LineError> {
        let (mut clauses, mut words) = Clauses::new(text, start, role, speller)?;
        if role == Role::Turn && words.last().is_some_and(|last| last.is(&["stands", "stand", "stood", "(stands)"])) {
            clauses.line.turn.stands = true;
            words.pop();
            let is_filler =
                |last: &mut LineWord| last.kind == Kind::Break || last.is(&["it", "foul", "the", "let", "which"]);
            while words.pop_if(is_filler).is_some() {}
        }
        for at in 1..words.len() {
            let (before, word) = (&words[at - 1], &words[at]);
            if !matches!(word.kind, Kind::Verb(_)) || before.kind == Kind::Break {
                continue;
            }
            // In `to meld 2` and `no draw`, the second word begins no clause.
            if (before.is(&["to", "in"]) && word.is(&["meld"])) || (before.is(&["no"]) && word.is(&["draw"])) {
                words[at].kind = Kind::Other;
            } else if before.is(&["from", "the", "to", "on", "of"]) {
                let span = before.span.start..word.span.end;
                let message =
                    format!("in {}, the last word may name a pile or begin a clause", quoted(&text[span.clone()]));
                let help =
                    "write `take 1` for the top of the line, `draw` for the stock, and a comma before each clause";
                return Err(Problem::new(Code::Ambiguous, message).help(help).in_word(span));
            }
        }
        let (mut rest, mut opener) = (&words[..], verb.map(|verb| (Kind::Verb(verb), start..text.len())));
        while !rest.is_empty() || opener.is_some() {
            let len = clauses.phrase_length(rest, opener.as_ref().map(|(kind, _)| *kind));
            let (phrase, later) = rest.split_at(len);
            match opener {
                Some((Kind::Verb(verb), span)) => clauses.after_verb(verb, span, phrase)?,
                Some((Kind::Bar, span)) => clauses.after_bar(span, phrase)?,
                Some((Kind::Break, span))
                    if later.is_empty() && verb.is_none() && text[span.clone()].eq_ignore_ascii_case("and") =>
                {
                    clauses.after_last_and(span, phrase)?
                }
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

    /// How many words there are before the next clause. A comma after a bare rank does not end one: `8, 9, 10D`.
    fn phrase_length(&self, words: &[LineWord], opener: Option<Kind>) -> usize {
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
        // `w3` and `w all` are complete clauses.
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

    fn after_verb(&mut self, verb: Verb, at: WordSpan, words: &[LineWord]) -> Result<(), LineError> {
        self.place_singles(false)?;
        (self.verb, self.list) = (Some(verb), None);
        let is_of_showdown = matches!(verb, Verb::Meld | Verb::Add | Verb::Swap | Verb::Table | Verb::Left);
        let said = || quoted(&self.text[at.clone()]);
        if self.role == Role::Showdown && !is_of_showdown {
            let help = "a player melds, adds, and shows what is `left`";
            return Err(bad(format!("{} has no place in a showdown", said()), help, at));
        } else if self.role == Role::Turn && verb == Verb::Left {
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
            Verb::Bury if is_unseen(words) => {
                self.line.turn.buries_unseen = true;
                self.mark(Part::Bury, at)
            }
            Verb::Bury => self.card(Part::Bury, at, words).map(|card| self.line.turn.bury = Some(card)),
            Verb::Discard if is_unseen(trimmed(words, &["away"])) => {
                Err(Problem::unseen_discard().in_word(span_of(words).unwrap_or(at)))
            }
            Verb::Discard => {
                self.card(Part::Discard, at, trimmed(words, &["away"])).map(|card| self.line.turn.discard = Some(card))
            }
            Verb::Left => self.left(at, words),
            Verb::Resign => self.decide(RulingText::Leaves(Leaving::Resigns), at, words),
            Verb::Forfeit => self.decide(RulingText::Leaves(Leaving::Forfeits), at, words),
            Verb::Penalty => {
                let points = trimmed(words, &["of", "point", "points"]);
                let span = span_of(points).unwrap_or(at.clone());
                let points = verbs::number(points).and_then(|points| points.try_into().ok());
                let penalty = RulingText::penalty(points, &self.text[span.clone()]);
                self.decide(penalty.map_err(|problem| problem.in_word(span))?, at, &[])
            }
        }
    }

    /// Records a ruling. It is an error if more `words` follow its verb, or the line has a ruling already.
    fn decide(&mut self, decision: RulingText, at: WordSpan, words: &[LineWord]) -> Result<(), LineError> {
        let more = span_of(trimmed(words, &["the", "game"]));
        if let Some(span) = more.or(self.line.decision.replace(decision).map(|_| at.clone())) {
            return Err(Self::ruling_with_more(span));
        }
        self.mark(Part::Whole, at)
    }

    fn ruling_with_more(span: WordSpan) -> LineError {
        let help = "as in `Ravi resigns` or `Ravi: penalty 10`; put any remark after a #";
        bad("a ruling has a line to itself", help, span)
    }

    /// Records where a part of the turn is written. It is an error to give a part twice.
    fn mark(&mut self, part: Part, span: WordSpan) -> Result<(), LineError> {
        if self.line.marks.iter().any(|(marked, _)| *marked == part) {
            let what = match part {
                Part::Bury => "burial",
                Part::Draw => "draw",
                Part::Take => "take",
                Part::Discard => "discard",
                _ => return Err(bad("this line has said that already", "keep one of the two", span)),
            };
            return Err(bad(format!("this line has a second {what}"), "write each turn on a line of its own", span));
        }
        if self.line.marks.len() > 3 * limits::ENTRIES {
            return Err(Problem::too_many("melds and additions", limits::ENTRIES).in_word(span));
        }
        self.line.marks.push((part, span));
        Ok(())
    }

    fn table_clash(other: Key, span: WordSpan) -> LineError {
        Problem::clash(Key::Table, other, "`table` lists all the player's melds after the turn, new cards included")
            .in_word(span)
    }

    fn check(&self, start: usize) -> Result<(), LineError> {
        let (lay, whole) = (&self.line.turn.lay, start..self.text.len());
        if lay.is_table
            && let Some(span) = self.line.mark(Part::Addition(0)).or(self.line.mark(Part::Swap(0)))
        {
            return Err(Self::table_clash(if lay.additions.is_empty() { Key::Swap } else { Key::Add }, span));
        }
        if self.line.decision.is_some() && (self.line.marks.len() > 1 || self.line.turn.stands) {
            return Err(Self::ruling_with_more(whole));
        }
        if self.line.marks.is_empty() && self.line.turn.stands {
            let help = "end the foul's own line with it, as in `w1, +7d, 5s, stands`";
            return Err(bad("`stands` has no turn before it", help, whole));
        }
        if self.line.marks.is_empty() && self.role == Role::Turn {
            return Err(bad("this line has no turn in it", "the shortest turn is its discard, such as `7s`", whole));
        }
        Ok(())
    }
}
