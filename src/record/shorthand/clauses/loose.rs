//! Cards with no verb: they continue the clause before them, or are a meld or the discard.

use super::{Clauses, List, WordSpan, bad, parted, span_of};
use crate::cards::spelling::{Ranges, Token};
use crate::cards::{Card, Slot, join};
use crate::engine::{Addition, MIN_MELD, Part, Take, Target};
use crate::record::Problem;
use crate::record::problem::quoted;
use crate::record::shorthand::words::{Kind, LineWord, Verb};
use crate::record::shorthand::{LineError, Role};
use crate::rules::Code;

impl Clauses<'_> {
    /// The words that follow `and` and end the line. One card there is refused if it may belong with the cards before it.
    pub(super) fn after_last_and(&mut self, and: WordSpan, words: &[LineWord]) -> Result<(), LineError> {
        let (lay, may_discard) = (&self.line.turn.lay, self.role == Role::Turn && self.line.turn.discard.is_none());
        let goes_on = |card: Card| match self.line.marks.last() {
            _ if !self.singles.is_empty() => false,
            Some((Part::Addition(_), _)) => true,
            Some((Part::Take, _)) => matches!(self.line.turn.take, Some(Take::Cards(_))),
            Some(&(Part::Meld(index), _)) => {
                let is_like = |slot: &Slot| slot.card.suit() == card.suit() || slot.card.rank() == card.rank();
                lay.melds[index].len() < MIN_MELD as usize || card.is_joker() || lay.melds[index].iter().any(is_like)
            }
            _ => false,
        };

        let card = match self.cards_of(words).as_deref() {
            Some(&[card]) if may_discard && goes_on(card) => card,
            _ => return self.without_verb(words),
        };
        let problem =
            Problem::new(Code::Ambiguous, format!("{card} may go with the cards before it, or be the discard"));
        let help = format!("leave out `and` if it goes with them, or else write `discard {card}`");
        Err(problem.help(help).in_word(and.start..words[words.len() - 1].span.end))
    }

    pub(super) fn without_verb(&mut self, words: &[LineWord]) -> Result<(), LineError> {
        let Some(span) = span_of(words) else { return Ok(()) };
        let has = |marks: &[&str]| words.iter().any(|word| word.is(marks));
        let is_last_word = words.len() == 1 && span.end == self.text.len();
        match (self.verb, parted(words, &["to"])) {
            (Some(Verb::Left), _) => return self.more_left(span, words),
            _ if words[0].is(&["down"]) || has(&["whole"]) => {
                return self.after_verb(Verb::Take, span.start..span.start, words);
            }
            (Some(Verb::Add), (last, Some(to))) if self.list == Some(List::Added) => {
                let cards = self.spell(span.clone(), last, Ranges::Refuse, Token::slot)?.0;
                self.singles.extend(cards.into_iter().map(|card| (card, span.clone())));
                return self.place_singles(false).and_then(|()| self.add_to(span, to));
            }
            (Some(Verb::Add), (_, Some(_))) => return self.after_verb(Verb::Add, span, words),
            (Some(Verb::Swap), _) if has(&["for", "in"]) => return self.after_verb(Verb::Swap, span, words),
            _ if self.role == Role::Turn && is_last_word && words[0].is(&["?", "??", "xx"]) => {
                return Err(Problem::unseen_discard().in_word(span));
            }
            _ => {}
        }
        let (cards, span) = self.spell(span, words, Ranges::Read, Token::slot)?;
        if cards.len() == 1 || words.iter().any(|word| word.kind == Kind::Break) {
            self.singles.extend(cards.into_iter().map(|card| (card, span.clone())));
            return Ok(());
        }
        self.place_singles(false)?;
        if cards.len() < MIN_MELD as usize {
            let (said, cards) = (quoted(&self.text[span.clone()]), join(&cards));
            let help = format!(
                "a meld has three cards or more; to add these, write `+{cards}`; put a comma before the discard"
            );
            return Err(bad(format!("{said} is two cards, and does not say what is done with them"), help, span));
        }
        self.meld(cards, span)
    }

    /// Single cards continue the list before them, or are a meld. One at the very end is the discard.
    pub(super) fn place_singles(&mut self, at_end: bool) -> Result<(), LineError> {
        let mut singles = std::mem::take(&mut self.singles);
        let (Some((_, first)), Some((last, end))) = (singles.first().cloned(), singles.last().cloned()) else {
            return Ok(());
        };
        let (count, list, shortest) = (singles.len(), self.list.take(), MIN_MELD as usize);
        let (span, all) = (first.start..end.end, || join(singles.iter().map(|(card, _)| card)));
        let may_discard = at_end && self.role == Role::Turn && self.line.turn.discard.is_none() && last.pin.is_none();
        let goes_on = list.is_some_and(|list| list != List::Melded);
        let two_readings = |one: String, other: String| {
            let message = format!("{} may be read in two ways: {one}, or {other}", quoted(&self.text[span.clone()]));
            let help = "put spaces between cards that go together, and commas only between clauses";
            Err(Problem::new(Code::Ambiguous, message).help(help).in_word(span.clone()))
        };
        if may_discard && (count > shortest || (goes_on && count > 1)) {
            let together = if goes_on { "with the card before them" } else { "as one meld" };
            return two_readings(format!("{} all {together}", all()), format!("with {last} as the discard"));
        } else if goes_on && count >= shortest {
            return two_readings(format!("{} with the card before them", all()), "as a meld".into());
        } else if may_discard && count < shortest && (count, list) != (1, Some(List::Melded)) {
            singles.pop();
            self.line.turn.discard = Some(last.card);
            self.mark(Part::Discard, end)?;
        }
        let Some((stray, at)) = singles.first().cloned() else { return Ok(()) };
        let (turn, slots) = (&mut self.line.turn, singles.iter().map(|(slot, _)| *slot));
        match (list, &mut turn.take, turn.lay.additions.last_mut()) {
            (Some(List::Taken), Some(Take::Cards(cards)), _)
            | (Some(List::Named), _, Some(Addition { to: Target::Holding(cards), .. })) => {
                cards.extend(slots.map(|slot| slot.card));
            }
            (Some(List::Added), _, Some(addition)) => addition.cards.extend(slots),
            _ if list == Some(List::Melded) || singles.len() >= shortest => {
                self.meld(slots.collect(), first.start..singles[singles.len() - 1].1.end)?
            }
            _ => {
                let help = match self.role {
                    Role::Showdown => {
                        format!("write `left {stray}` if it stays in the hand, or `+{stray}` to add it")
                    }
                    Role::Turn => format!(
                        "only a card at the end of a turn is the discard; write `+{stray}` to add it, or `draw {stray}` if it was drawn"
                    ),
                };
                return Err(bad(format!("nothing says what is done with {stray}"), help, at));
            }
        }
        Ok(())
    }
}
