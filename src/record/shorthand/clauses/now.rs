//! The clauses of a line that begins with `now`: whose turn it is, and how the cards lie.

use super::verbs::number;
use super::{Clauses, WordSpan, bad, span_of, trimmed};
use crate::cards::spelling::{Ranges, Token};
use crate::engine::{Now, Part, Seat, StockSetup};
use crate::record::names::seat_of;
use crate::record::problem::quoted;
use crate::record::shorthand::LineError;
use crate::record::shorthand::words::{Kind, LineWord};
use crate::record::{Problem, limits};

const EXAMPLE: &str =
    "as in `now Ravi, line AC 7S 4C`; it may also have `stock 12`, `Ravi holds 9` and `Ravi melds 456H | 789S`";

/// Filler words, ignored around a name or cards.
const AROUND: [&str; 6] = ["the", "is", "has", "card", "cards", "now"];
const AROUND_NEXT: [&str; 8] = ["next", "is", "to", "play", "plays", "move", "moves", "turn"];
const OF_TABLE: [Part; 3] = [Part::Line, Part::Stock, Part::Under];
const NO_CARDS: [&str; 3] = ["empty", "nothing", "none"];

impl Clauses<'_> {
    /// Reads the words after `now`, whose own span is `at`.
    pub(super) fn now(&mut self, at: WordSpan, words: &[LineWord], players: &[String]) -> Result<Now, LineError> {
        let (mut now, mut last) = (Now::default(), None);
        for clause in words.split(|word| word.kind == Kind::Break).filter(|clause| !clause.is_empty()) {
            let (part, span, cards) = match (self.subject(clause, players), last) {
                (Some((part, span, cards)), _) => self.mark(part, span.clone()).map(|()| (part, span, cards))?,
                // Cards after a comma continue the list before it.
                (None, Some(part @ (Part::Line | Part::Stock | Part::Hand(_) | Part::Melds(_)))) => {
                    (part, at.clone(), clause)
                }
                (None, _) => return Err(self.no_subject(clause, players)),
            };
            let goes_on = cards.len() == clause.len();
            let named = seat_of(players, &self.text[span.clone()]).filter(|_| !goes_on && !OF_TABLE.contains(&part));
            self.line.names.extend(named.map(|seat| (seat, span.clone())));
            // A part's mark begins at its subject, and grows with its cards.
            if let Some((_, mark)) = self.line.marks.iter_mut().find(|(marked, _)| *marked == part) {
                mark.end = cards.last().map_or(mark.end, |last| last.span.end);
            }
            self.lies(&mut now, part, span, trimmed(cards, &AROUND), players).map_err(|error| {
                let may_be_name =
                    goes_on && clause[0].folded.len() > 2 && clause[0].folded.chars().all(char::is_alphabetic);
                let is_at_start = error.span.start == clause[0].span.start;
                if may_be_name && is_at_start { self.no_subject(clause, players) } else { error }
            })?;
            // A count cannot be continued with cards.
            last = Some(part).filter(|_| number(trimmed(cards, &AROUND)).is_none());
        }
        let lacks_hand = |seat: &Seat| now.hands.iter().all(|(own, _)| own != seat);
        if let Some(seat) = now.melds.iter().map(|(seat, _)| *seat).find(lacks_hand) {
            let name = &players[seat.index()];
            let problem = Problem::melds_without_hand(name)
                .help(format!("add {}, or the cards", quoted(&format!("{name} holds 9"))));
            return Err(problem.in_word(self.line.mark(Part::Melds(seat)).unwrap_or(at)));
        }
        if now == Now::default() { Err(bad("this does not say how the table lies", EXAMPLE, at)) } else { Ok(now) }
    }

    /// What a clause is about, the bytes that say so, and the words after those. A name comes before a keyword.
    fn subject<'w>(&self, clause: &'w [LineWord], players: &[String]) -> Option<(Part, WordSpan, &'w [LineWord])> {
        let named = |words: &'w [LineWord]| {
            (1..=words.len().min(8)).rev().find_map(|len| {
                let span = span_of(&words[..len])?;
                let seat = seat_of(players, &self.text[span.clone()])?;
                match &words[len..] {
                    [verb, cards @ ..] if verb.is(&["holds", "has", "hand"]) => Some((Part::Hand(seat), span, cards)),
                    [verb, cards @ ..] if verb.is(&["melds", "meld", "table"]) => {
                        Some((Part::Melds(seat), span, cards))
                    }
                    rest => trimmed(rest, &AROUND_NEXT).is_empty().then(|| (Part::Next, span, &rest[..0])),
                }
            })
        };
        named(clause).or_else(|| match trimmed(clause, &["the"]) {
            [word, cards @ ..] if word.is(&["line"]) => Some((Part::Line, word.span.clone(), cards)),
            [word, cards @ ..] if word.is(&["stock"]) => Some((Part::Stock, word.span.clone(), cards)),
            [word, cards @ ..] if word.is(&["under"]) => Some((Part::Under, word.span.clone(), cards)),
            [word, name @ ..] if word.is(&["next"]) => {
                named(name).or_else(|| named(trimmed(name, &["is"]))).filter(|(part, ..)| *part == Part::Next)
            }
            _ => None,
        })
    }

    fn no_subject(&self, clause: &[LineWord], players: &[String]) -> LineError {
        let is_verb = |word: &LineWord| word.is(&["holds", "has", "hand", "melds", "meld", "table"]);
        let name = trimmed(clause.split(is_verb).next().unwrap_or_default(), &AROUND_NEXT);
        match span_of(name)
            .filter(|_| matches!(name, [only] if !only.folded.contains(|letter: char| letter.is_ascii_digit())))
        {
            Some(span) => Problem::unknown_player(&self.text[span.clone()], players).in_word(span),
            None => {
                let span = span_of(clause).unwrap_or_default();
                bad(format!("{} does not say how the table lies", quoted(&self.text[span.clone()])), EXAMPLE, span)
            }
        }
    }

    /// Adds what the `words` after `at` say of a part.
    fn lies(
        &mut self,
        now: &mut Now,
        part: Part,
        at: WordSpan,
        words: &[LineWord],
        players: &[String],
    ) -> Result<(), LineError> {
        let is_none = matches!(words, [word] if word.is(&NO_CARDS));
        let count = if is_none { Some(0) } else { number(words).map(|count| u32::try_from(count).unwrap_or(u32::MAX)) };
        match (part, count) {
            (Part::Next, _) => now.next = seat_of(players, &self.text[at]),
            (Part::Under, _) => now.under = Some(self.one_card(at, words)?.0),
            (Part::Line, Some(0)) => _ = now.line.get_or_insert_default(),
            (Part::Line, _) => {
                now.line.get_or_insert_default().extend(self.spell(at, words, Ranges::Refuse, Token::face_up)?.0)
            }
            (Part::Stock, Some(_)) => now.stock = Some(StockSetup { count, ..StockSetup::default() }),
            (Part::Stock, None) => {
                now.stock.get_or_insert_default().top.extend(self.spell(at, words, Ranges::Refuse, Token::unpinned)?.0)
            }
            (Part::Hand(seat), _) => {
                let hand = own(&mut now.hands, seat).get_or_insert_default();
                match count {
                    Some(count) => hand.hidden = hand.hidden.saturating_add(count),
                    None => super::hold(hand, self.spell(at, words, Ranges::Refuse, Token::unpinned)?.0),
                }
            }
            (Part::Melds(seat), _) => {
                let melds = own(&mut now.melds, seat);
                for words in words.split(|word| word.kind == Kind::Bar).filter(|_| !is_none) {
                    let (cards, span) = self.spell(at.clone(), words, Ranges::Read, Token::slot)?;
                    if cards.len() == 1 {
                        let help = "put spaces between the cards of a meld, and `|` between melds";
                        return Err(bad("one card is no meld", help, span));
                    } else if melds.len() == limits::ENTRIES {
                        return Err(Problem::too_many("melds", limits::ENTRIES).in_word(span));
                    }
                    self.mark(Part::MeldOf(seat, melds.len()), span)?;
                    melds.push(cards);
                }
            }
            _ => {}
        }
        Ok(())
    }
}

/// A player's entry, which is made if they have none.
fn own<T: Default>(by_seat: &mut Vec<(Seat, T)>, seat: Seat) -> &mut T {
    let at = by_seat.iter().position(|(own, _)| *own == seat).unwrap_or_else(|| {
        by_seat.push((seat, T::default()));
        by_seat.len() - 1
    });
    &mut by_seat[at].1
}
