//! A turn as one line of text. This is its only grammar: files, flags, the library and the scorekeeper all come here.
//! How a line is read never depends on whether the result is legal.

mod clauses;
mod words;
mod write;

#[cfg(feature = "cli")]
pub use words::VERBS;
pub use write::{incident_line, short_line, show_line};

use super::Problem;
use super::keys::MOST_PENALTY;
use super::names::seat_of;
use super::problem::quoted;
use crate::cards::Card;
use crate::cards::spelling::{self, Notation, Ranges, Speller, Token};
use crate::engine::{Draw, Leaving, MIN_MELD, Now, Part, Seat, Shown, Turn};
use crate::rules::Code;
use clauses::Clauses;
use std::ops::Range;
use words::{Kind, Verb};

/// What a line says.
#[derive(Debug, Default)]
pub struct ParsedLine {
    pub number: Option<(usize, Range<usize>)>,
    pub turn: Turn,
    pub left: Option<Shown>,
    /// Set if the line is a ruling. Only the player of `turn` is then used.
    pub decision: Option<RulingText>,
    /// Each player that a `now` names, with the bytes of the name.
    pub names: Vec<(Seat, Range<usize>)>,
    /// The bytes that each part was read from.
    pub marks: Vec<(Part, Range<usize>)>,
}

/// What a ruling says, apart from whom it is about.
#[derive(Debug, PartialEq)]
pub enum RulingText {
    Now(Box<Now>),
    Leaves(Leaving),
    Penalty(u32),
}

impl RulingText {
    /// A penalty of `points`. `typed` is their text, for the error message.
    pub(super) fn penalty(points: Option<i64>, typed: &str) -> Result<RulingText, Problem> {
        let points = points.filter(|points| (1..=MOST_PENALTY.into()).contains(points));
        points.map(|points| RulingText::Penalty(points as u32)).ok_or_else(|| {
            Problem::new(Code::BadValue, format!("{} is not a penalty", quoted(typed)))
                .help(format!("give the points to be taken off, from 1 to {MOST_PENALTY}, as in `Ravi: penalty 10`"))
        })
    }
}

/// Why a line cannot be read, and the bytes to blame.
#[derive(Debug)]
pub struct LineError {
    pub problem: Problem,
    pub span: Range<usize>,
}

impl Problem {
    fn in_word(self, span: Range<usize>) -> LineError {
        LineError { problem: self, span }
    }
}

/// What kind of entry a line is read as.
#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Turn,
    Showdown,
}

impl ParsedLine {
    /// The bytes that a finding about `part` should point at.
    pub fn mark(&self, part: Part) -> Option<Range<usize>> {
        let of = |wanted: &dyn Fn(Part) -> bool| {
            self.marks.iter().find(|(marked, _)| wanted(*marked)).map(|(_, span)| span.clone())
        };
        of(&|marked| marked == part).or_else(|| match part {
            Part::Target(index) => of(&|marked| marked == Part::Addition(index)),
            Part::Lay => of(&|marked| matches!(marked, Part::Meld(_) | Part::Addition(_) | Part::Swap(_))),
            Part::MeldOf(seat, _) => of(&|marked| marked == Part::Melds(seat)),
            _ => None,
        })
    }

    /// Refuses a `text` such as `3 456h, 2c`, if the 3 that was read as a rank may be the turn's number.
    pub fn unless_numbered(self, text: &str, is_own: impl Fn(usize) -> bool) -> Result<ParsedLine, LineError> {
        let digits = text.bytes().take_while(u8::is_ascii_digit).count();
        let (first, is_gap) = (self.turn.lay.melds.first(), |letter: char| letter.is_whitespace() || letter == ',');
        if first.is_none_or(|meld| meld.len() <= MIN_MELD as usize || meld[1].card.is_joker())
            || !text[digits..].starts_with(is_gap)
            || !text[..digits].parse().is_ok_and(is_own)
            // In `3 4 5 6h`, the ranks are all written alike.
            || text[digits..].split(is_gap).find(|word| !word.is_empty()).is_some_and(spelling::is_rank)
        {
            return Ok(self);
        }
        let number = &text[..digits];
        let problem =
            Problem::new(Code::Ambiguous, format!("`{number}` may be the number of this turn, or a card of the meld"));
        Err(problem.help(format!("write `{number}.` for the number, or the card with its suit")).in_word(0..digits))
    }
}

/// `7.` or `7)` at the start of `text`, and where it ends.
pub fn number(text: &str) -> Option<(usize, Range<usize>)> {
    let start = text.len() - text.trim_start().len();
    let end = start + text[start..].bytes().take_while(u8::is_ascii_digit).count();
    text[end..].starts_with(['.', ')']).then_some((text[start..end].parse().ok()?, start..end + 1))
}

/// A line without its full stop, and the offset at which it begins after any turn number.
fn trimmed(text: &str) -> (&str, usize) {
    let text = text.trim_end();
    let start = number(text).map_or(0, |(_, span)| span.end);
    let start = text.len() - text[start..].trim_start().len();
    (if text.len() > start { text.strip_suffix(['.', '。', '!']).unwrap_or(text) } else { text }, start)
}

/// The span of a leading `now`, unless that is a player's name.
fn word_now(text: &str, start: usize, players: &[String]) -> Option<Range<usize>> {
    let may_be = text[start..].starts_with(['n', 'N', 'ｎ', 'Ｎ']);
    let first = may_be.then(|| words::next(text, start))??;
    (first.is(&["now"]) && !matches!(name(text, start, players), Ok(Some(_)))).then_some(first.span)
}

/// Whether a line is meant as a ruling, whether or not it can be read.
pub fn is_ruling(text: &str, players: &[String]) -> bool {
    let (text, start) = trimmed(text);
    let after_name = name(text, start, players).ok().flatten().map_or(start, |(_, span, _)| span.end);
    let mut verbs = words::split(text, after_name)
        .filter_map(|word| if let Kind::Verb(verb) = word.kind { Some(verb) } else { None });
    word_now(text, start, players).is_some() || verbs.next().is_some_and(Verb::is_of_ruling)
}

/// What follows the key `now`.
pub fn read_now(text: &str, players: &[String], speller: &mut Speller) -> Result<ParsedLine, LineError> {
    Clauses::read_now(trimmed(text).0, 0..0, players, speller)
}

pub fn read(text: &str, role: Role, players: &[String], speller: &mut Speller) -> Result<ParsedLine, LineError> {
    let (number, (text, start)) = (number(text), trimmed(text));
    if let Some(now) = word_now(text, start, players).filter(|_| role == Role::Turn) {
        return Clauses::read_now(text, now, players, speller);
    }
    let mut line = match name(text, start, players)? {
        None => clauses(text, start, role, speller).map_err(|error| blame_name(text, start, players, error))?,
        Some((seat, span, has_colon)) => {
            let mut line = clauses(text, span.end + usize::from(has_colon), role, speller)?;
            if !has_colon && clauses(text, start, role, &mut { *speller }).is_ok_and(|other| other.decision.is_none()) {
                let word = quoted(&text[span.clone()]);
                let message = format!("{word} may be the player of that name, or part of the turn");
                let help = "put a colon after a name, or a comma after the clause";
                return Err(Problem::new(Code::Ambiguous, message).help(help).in_word(span));
            }
            line.turn.player = Some(seat);
            line.marks.push((Part::Player, span));
            line
        }
    };
    line.number = number;
    Ok(line)
}

fn clauses(text: &str, start: usize, role: Role, speller: &mut Speller) -> Result<ParsedLine, LineError> {
    let (mut line, no_draw) = Clauses::read(text, start, None, role, speller)?;
    if line.turn.discard.is_some() && line.turn.take.is_none() && line.turn.draw.is_none() && !no_draw {
        line.turn.draw = Some(Draw::Unnamed);
    }
    Ok(line)
}

/// The words of `text` from `start` on that are each one card. A wild card and its pin are two.
pub(super) fn single_cards(text: &str, start: usize, notation: Option<Notation>) -> Vec<(Card, Range<usize>)> {
    let mut found = Vec::new();
    for word in words::split(text, start).filter(|word| word.kind == Kind::Other) {
        let mut start = word.span.start;
        for part in text[word.span].split_inclusive(['=', '-']) {
            let (own, mut tokens) = (part.trim_end_matches(['=', '-']), Vec::new());
            Speller::new(notation).read(own, Ranges::Refuse, |token, _| tokens.push(token));
            if let [Ok(Token { card: Some(card), .. })] = tokens[..] {
                found.push((card, start..start + own.len()));
            }
            start += part.len();
        }
    }
    found
}

/// The value of a mapping's key, such as `7H to 2` under `add`, read as what follows that verb in a line.
pub(super) fn read_value(key: super::Key, text: &str, speller: &mut Speller) -> Result<Turn, LineError> {
    let (line, _) = Clauses::read(text, 0, Verb::named(key.name()), Role::Turn, speller)?;
    Ok(line.turn)
}

/// The player that a line begins with, the bytes of the name, and whether a colon follows it or else a verb.
fn name(text: &str, start: usize, players: &[String]) -> Result<Option<(Seat, Range<usize>, bool)>, LineError> {
    let rest = &text[start..];
    // A name may itself contain a colon.
    let mut colons = rest.match_indices(':').map(|(at, _)| at).take(4);
    if let Some((seat, len)) = colons.clone().find_map(|len| Some((seat_of(players, &rest[..len])?, len))) {
        return Ok(Some((seat, start..start + len, true)));
    }
    // The first letter rules out most names.
    let may_begin = |name: &str| match (rest.as_bytes(), name.as_bytes()) {
        ([one, ..], [other, ..]) if one.is_ascii() && other.is_ascii() => one.eq_ignore_ascii_case(other),
        _ => true,
    };
    let before_verb = |name: &String| {
        let last_word = rest.split_whitespace().nth(name.split_whitespace().count().checked_sub(1)?)?;
        let len = rest.len() - rest[rest.find(last_word)?..].len() + last_word.len();
        let is_verb = || matches!(words::next(text, start + len), Some(word) if matches!(word.kind, Kind::Verb(_)));
        (len < rest.len() && super::names::same_name(name, &rest[..len]) && is_verb()).then_some(len)
    };
    let likely = (0..).zip(players).filter(|(_, name)| may_begin(name));
    let named = likely.filter_map(|(seat, name)| Some((before_verb(name)?, Seat(seat)))).max();
    match (named, colons.next()) {
        (Some((len, seat)), _) => Ok(Some((seat, start..start + len, false))),
        (None, Some(len))
            if !words::split(&text[..start + len], start).any(|word| matches!(word.kind, Kind::Verb(_))) =>
        {
            Err(Problem::unknown_player(rest[..len].trim(), players).in_word(start..start + len))
        }
        (None, _) => Ok(None),
    }
}

/// An unknown first word may be a misspelt name, so report it as one.
fn blame_name(text: &str, start: usize, players: &[String], error: LineError) -> LineError {
    let mut words = words::split(text, start);
    let Some(first) = words.next().filter(|first| first.span.start == error.span.start && first.kind == Kind::Other)
    else {
        return error;
    };
    let word = &text[first.span.clone()];
    if seat_of(players, word).is_some() {
        let problem =
            Problem::new(Code::BadValue, format!("the name {} needs a colon or a verb after it", quoted(word)));
        let turn = text[first.span.end..].trim_start_matches([' ', ',', ';']);
        problem.help(format!("write {}", quoted(&format!("{word}: {turn}")))).in_word(first.span)
    } else if words.next().is_some_and(|next| matches!(next.kind, Kind::Verb(_)))
        && words::likely_verb(word).is_none()
        && word.chars().all(|letter| !letter.is_ascii_digit())
    {
        Problem::unknown_player(word, players).in_word(first.span)
    } else {
        error
    }
}

#[cfg(test)]
mod tests;
