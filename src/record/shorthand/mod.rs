//! A turn as one line of text. This is its only grammar: files, flags, the library and the scorekeeper all come here.
//! How a line is read never depends on whether the result is legal.

mod clauses;
mod words;
mod write;

pub use words::VERBS;
pub use write::{short_line, show_line};

use super::Problem;
use super::names::seat_of;
use super::problem::quoted;
use crate::cards::spelling::Speller;
use crate::engine::{Draw, Part, Seat, Shown, Turn};
use crate::rules::Code;
use clauses::Clauses;
use std::ops::Range;
use words::{Kind, Verb};

/// What a line says.
#[derive(Debug, Default)]
pub struct Line {
    pub number: Option<(usize, Range<usize>)>,
    pub turn: Turn,
    pub left: Option<Shown>,
    /// The bytes that each part was read from.
    pub marks: Vec<(Part, Range<usize>)>,
}

/// Why a line cannot be read, and the bytes to blame.
#[derive(Debug)]
pub struct Slip {
    pub problem: Problem,
    pub span: Range<usize>,
}

impl Problem {
    fn in_word(self, span: Range<usize>) -> Slip {
        Slip { problem: self, span }
    }
}

/// What a line stands for.
#[derive(Clone, Copy, PartialEq)]
pub enum Stands {
    Turn,
    Showdown,
}

impl Line {
    /// The bytes that a finding about `part` should point at.
    pub fn mark(&self, part: Part) -> Option<Range<usize>> {
        let of = |wanted: &dyn Fn(Part) -> bool| {
            self.marks.iter().find(|(marked, _)| wanted(*marked)).map(|(_, span)| span.clone())
        };
        of(&|marked| marked == part).or_else(|| match part {
            Part::Target(index) => of(&|marked| marked == Part::Addition(index)),
            Part::Lay => of(&|marked| matches!(marked, Part::Meld(_) | Part::Addition(_) | Part::Swap(_))),
            _ => None,
        })
    }
}

/// `7.` or `7)` at the start of `text`, and where it ends.
pub fn number(text: &str) -> Option<(usize, Range<usize>)> {
    let start = text.len() - text.trim_start().len();
    let end = start + text[start..].bytes().take_while(u8::is_ascii_digit).count();
    text[end..].starts_with(['.', ')']).then_some((text[start..end].parse().ok()?, start..end + 1))
}

pub fn read(text: &str, stands: Stands, players: &[String], speller: &mut Speller) -> Result<Line, Slip> {
    let text = text.trim_end();
    let number = number(text);
    let start = number.as_ref().map_or(0, |(_, span)| span.end);
    let start = text.len() - text[start..].trim_start().len();
    let text = if text.len() > start { text.strip_suffix(['.', '。', '!']).unwrap_or(text) } else { text };

    let mut line = match name(text, start, players)? {
        None => clauses(text, start, stands, speller).map_err(|slip| blame_name(text, start, players, slip))?,
        Some((seat, span, has_colon)) => {
            let mut line = clauses(text, span.end + usize::from(has_colon), stands, speller)?;
            if !has_colon && clauses(text, start, stands, &mut { *speller }).is_ok() {
                let word = quoted(&text[span.clone()]);
                let problem = Problem::new(
                    Code::Ambiguous,
                    format!("{word} may be the player of that name, or part of the turn"),
                );
                return Err(problem.help("put a colon after a name, or a comma after the clause").in_word(span));
            }
            line.turn.player = Some(seat);
            line.marks.push((Part::Player, span));
            line
        }
    };
    line.number = number;
    Ok(line)
}

fn clauses(text: &str, start: usize, stands: Stands, speller: &mut Speller) -> Result<Line, Slip> {
    let (mut line, no_draw) = Clauses::read(text, start, None, stands, speller)?;
    if line.turn.discard.is_some() && line.turn.take.is_none() && line.turn.draw.is_none() && !no_draw {
        line.turn.draw = Some(Draw::Unnamed);
    }
    Ok(line)
}

/// The value of a mapping's key, such as `7H to 2` under `add`, read as what follows that verb in a line.
pub(super) fn read_value(key: super::Key, text: &str, speller: &mut Speller) -> Result<Turn, Slip> {
    let (line, _) = Clauses::read(text, 0, Verb::named(key.name()), Stands::Turn, speller)?;
    Ok(line.turn)
}

/// The player that a line begins with, the bytes of the name, and whether a colon follows it or else a verb.
fn name(text: &str, start: usize, players: &[String]) -> Result<Option<(Seat, Range<usize>, bool)>, Slip> {
    let rest = &text[start..];
    // A name may have a colon of its own.
    let mut colons = rest.match_indices(':').map(|(at, _)| at).take(4);
    if let Some((seat, len)) = colons.clone().find_map(|len| Some((seat_of(players, &rest[..len])?, len))) {
        return Ok(Some((seat, start..start + len, true)));
    }
    let before_verb = |name: &String| {
        // The first letter rules out most names.
        if rest.get(..1).zip(name.get(..1)).is_some_and(|(one, other)| !one.eq_ignore_ascii_case(other)) {
            return None;
        }
        let last_word = rest.split_whitespace().nth(name.split_whitespace().count().checked_sub(1)?)?;
        let len = rest.len() - rest[rest.find(last_word)?..].len() + last_word.len();
        let is_verb = || matches!(words::next(text, start + len), Some(word) if matches!(word.kind, Kind::Verb(_)));
        (len < rest.len() && super::names::same_name(name, &rest[..len]) && is_verb()).then_some(len)
    };
    let named = (0..).zip(players).filter_map(|(seat, name)| Some((before_verb(name)?, Seat(seat)))).max();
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

/// A first word that makes no sense may be a name.
fn blame_name(text: &str, start: usize, players: &[String], slip: Slip) -> Slip {
    let mut words = words::split(text, start);
    let Some(first) = words.next().filter(|first| first.span.start == slip.span.start && first.kind == Kind::Other)
    else {
        return slip;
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
        slip
    }
}

#[cfg(test)]
mod tests;
