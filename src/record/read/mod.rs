//! Reads JSON and YAML straight into the engine's types, with one grammar for both.

mod cards;
mod context;
mod document;
mod field;
mod from_json;
mod from_yaml;
mod lay;
mod mapping;
mod pile;
mod skip;
mod start;
mod turn;
mod values;

use super::names::Names;
use super::problem::Mark;
use super::{Document, Guess, Locator, Problem, Source, Syntax, json};
use crate::cards::Written;
use crate::cards::spelling::{Notation, Speller};
use crate::engine::{Claim, Play, Seat, Start, Turn};
use crate::rules::Code;
use context::Cx;
use document::{DocumentField, Head};
use field::{Field, Got};

/// A document that could not be read, with what little is known of it.
#[derive(Clone, Debug)]
pub struct Unreadable {
    pub id: Option<String>,
    pub is_match: Option<bool>,
    /// At least one.
    pub problems: Vec<Problem>,
}

impl From<Problem> for Unreadable {
    fn from(problem: Problem) -> Unreadable {
        Unreadable { id: None, is_match: None, problems: vec![problem] }
    }
}

/// Reads a document. `notation` serves if it names none itself. `source` learns which syntax it turned out to be.
pub fn read_document(source: &mut Source, notation: Option<Notation>) -> Result<Document, Unreadable> {
    in_either_syntax(source, |source| read_in(source, notation))
}

/// Reads a turn that stands alone, as a turn of `document`.
pub fn read_turn(source: &mut Source, document: &Document) -> Result<Turn, Unreadable> {
    in_either_syntax(source, |source| {
        let names = Names::of_players(&document.players);
        let (mut cx, mut turns) =
            (Cx::new(source.syntax.is_json(), Speller::new(document.notation), names), Vec::new());
        parse(source, &mut cx, turn::TurnOnto(&mut turns));
        turns.pop().filter(|_| cx.problems.is_empty()).ok_or(Unreadable {
            id: None,
            is_match: None,
            problems: cx.problems,
        })
    })
}

/// Reads cards that stand alone, as those of a meld.
pub fn read_cards(text: &str, notation: Option<Notation>) -> Result<Written, Problem> {
    let pass = |notation| {
        let (mut cx, mut cards) = (Cx::new(false, Speller::new(notation), Names::default()), Written::new());
        cards::read_cards(&mut cx, text, &mut cards);
        (cx, cards)
    };
    let (cx, cards) = pass(notation.or_else(|| pass(None).0.speller.inferred()));
    cx.problems.into_iter().next().map_or(Ok(cards), Err)
}

/// What begins like JSON and is not may still be YAML. A trailing comma is refused all the same: it is a slip in JSON.
fn in_either_syntax<T>(source: &mut Source, read: impl Fn(&Source) -> Result<T, Unreadable>) -> Result<T, Unreadable> {
    let as_json = read(source);
    let is_loose =
        |problem: &Problem| problem.code == Code::Syntax && problem.message != json::trailing_comma(0).message;
    if source.syntax == Syntax::JsonOrYaml
        && as_json.as_ref().is_err_and(|refused| refused.problems.iter().any(is_loose))
    {
        let as_yaml = Source { syntax: Syntax::Yaml, ..*source };
        // In YAML a `//` comment or a stray quote would become part of a value.
        let suspect = source.text.contains("//") || source.text.matches('"').count() % 2 == 1;
        if !suspect && let Ok(read) = read(&as_yaml) {
            *source = as_yaml;
            return Ok(read);
        }
    }
    as_json
}

fn read_in(source: &Source, notation: Option<Notation>) -> Result<Document, Unreadable> {
    let context = |notation, names| Cx::new(source.syntax.is_json(), Speller::new(notation), names);
    let (mut cx, mut head) = (context(notation, Names::default()), Head::default());
    let mut play = parse(source, &mut cx, DocumentField(&mut head));
    let settled = head.notation.or(notation).or(cx.speller.inferred());
    let guess = settled.filter(|_| head.notation.or(notation).is_none());
    let guess = guess.map(|notation| Guess { notation, met_letter_t: cx.speller.met_letter_t() });
    // Keys come in any order. Mostly one pass is enough; else a second knows the players and the notation from the start.
    let mut again = cx.speller.met_letter_t() && settled != notation;
    if let Some(players) = head.late_players.take() {
        let seats: Option<Vec<Seat>> = cx.names.list.iter().map(|name| players.find(name)).collect();
        match seats.zip(play.as_mut()).filter(|_| cx.problems.is_empty()) {
            Some((seats, play)) => reseat(play, &seats),
            None => again = true,
        }
        cx.names = players;
    }
    if again {
        (cx, head) = (context(settled, if cx.names.settled { cx.names } else { Names::default() }), Head::default());
        play = parse(source, &mut cx, DocumentField(&mut head));
    }
    if let Some(version) = cx.problems.iter().position(|problem| problem.code == Code::UnsupportedVersion) {
        // In another version, the rest may well be right.
        cx.problems = vec![cx.problems.swap_remove(version)];
    }
    match play.filter(|_| cx.problems.is_empty()) {
        Some(play) => {
            let play = Play { players: cx.names.list.len(), ..play };
            Ok(Document { id: head.id, rules: head.rules, players: cx.names.list, play, notation: settled, guess })
        }
        None => {
            // A slip in a key or a name often explains the rest.
            let rank = |code| {
                [Code::Limit, Code::Syntax].contains(&code) as u8 * 2
                    + [Code::UnknownKey, Code::UnknownPlayer, Code::DuplicateKey].contains(&code) as u8
            };
            cx.problems.sort_by_key(|problem| std::cmp::Reverse(rank(problem.code)));
            Err(Unreadable { id: head.id, is_match: head.is_match, problems: cx.problems })
        }
    }
}

/// Reads the one value of a source. If it gives `None`, `cx` has a problem.
fn parse<F: Field>(source: &Source, cx: &mut Cx, field: F) -> Option<F::Out> {
    let parsed = if source.syntax.is_json() {
        from_json::read(source.text, cx, field)
    } else {
        from_yaml::read(source, cx, field)
    };
    let value = match parsed {
        Ok(Got::Value(value)) => value,
        Ok(Got::Null) => cx.note(|| Problem::wrong_kind(F::EXPECTED, "nothing")),
        Err(_) if cx.gave_up => return None,
        Err(problem) => {
            // What was read of a broken text may have been misread.
            if problem.code != Code::BadValue {
                cx.problems.clear();
            }
            cx.problems.push(Problem { path: cx.path(), ..problem });
            return None;
        }
    };
    if !cx.empties.is_empty() && source.text.contains(" #") {
        let mut locator = Locator::new(*source);
        for path in cx.empties.drain(..).filter(|path| locator.comment_in_place_of(path)).take(super::limits::PROBLEMS)
        {
            let problem =
                Problem::new(Code::BadValue, "this value is empty, because YAML takes `#` for the start of a comment");
            cx.problems.push(Problem {
                path,
                mark: Mark::Value,
                ..problem.help("remove the `#`, put the value in quotes, or put a space after the `#` of a comment")
            });
        }
    }
    if value.is_none() && cx.problems.is_empty() {
        return cx.note(|| Problem::wrong_kind(F::EXPECTED, "something else"));
    }
    value
}

/// Turns the numbers that names got as they came into their seats.
fn reseat(play: &mut Play, seats: &[Seat]) {
    let move_to = |seat: &mut Seat| *seat = seats[seat.index()];
    let in_claim = |claim: &mut Claim| {
        let scored = claim.scores.iter_mut().map(|(seat, _)| seat);
        claim.winner.iter_mut().chain(claim.winners.iter_mut().flatten()).chain(scored).for_each(move_to);
    };
    play.match_claim.iter_mut().for_each(in_claim);
    for game in &mut play.games {
        match &mut game.start {
            Start::Deal(deal) => deal.hands.iter_mut().map(|(seat, _)| seat).chain(&mut deal.dealer).for_each(move_to),
            Start::Position(position) => {
                let hands = position.hands.iter_mut().map(|(seat, _)| seat);
                hands
                    .chain(position.melds.iter_mut().map(|(seat, _)| seat))
                    .chain([&mut position.next])
                    .for_each(move_to);
            }
        }
        game.turns.iter_mut().flat_map(|turn| &mut turn.player).for_each(move_to);
        game.showdown.iter_mut().map(|show| &mut show.player).for_each(move_to);
        in_claim(&mut game.claim);
    }
}
