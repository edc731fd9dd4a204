//! Reads the cards of a clause, and guesses what was meant by a word that is not a card.

use super::{Clauses, WordSpan, bad, span_of};
use crate::cards::spelling::{self, Misspelling, Ranges, Token};
use crate::cards::{Card, Rank, Suit};
use crate::engine::Part;
use crate::record::problem::quoted;
use crate::record::shorthand::LineError;
use crate::record::shorthand::words::{self, Kind, LineWord, Verb, likely_verb};
use crate::record::{Problem, limits};
use crate::rules::Code;

/// Whether a card is spelt out, like `king of hearts`. An `a` before such a card is unlikely to be an ace.
fn is_in_words(card: &[LineWord]) -> bool {
    card.iter().any(|word| word.is(&["of"]) || spelling::is_spelt_out(&word.folded))
}

impl Clauses<'_> {
    /// The cards of `words`, which follow the verb `at`.
    pub(super) fn spell<T>(
        &mut self,
        at: WordSpan,
        words: &[LineWord],
        ranges: Ranges,
        fit: impl Fn(Token) -> Option<T>,
    ) -> Result<(Vec<T>, WordSpan), LineError> {
        let words = self.without_article(&at, words, ranges)?;
        let Some(span) = span_of(words) else {
            let said = quoted(&self.text[at.clone()]);
            return Err(bad(format!("{said} needs cards after it"), "as in `w1, 8 9 10d, +js, discard ac`", at));
        };
        self.check_as(words, ranges)?;
        self.check_count(words)?;
        let (mut cards, mut refused) = (Vec::new(), None);
        self.speller.read(&self.text[span.clone()], ranges, |token, word| match token.ok().and_then(&fit) {
            Some(card) => cards.push(card),
            None => _ = refused.get_or_insert((token, span.start + word.start..span.start + word.end)),
        });
        match refused {
            Some((token, word)) => Err(self.misspelt(token, word)),
            None if cards.is_empty() => Err(self.misspelt(Err(Misspelling::NotACard), span)),
            None if cards.len() > limits::CARDS => Err(Problem::too_many("cards", limits::CARDS).in_word(span)),
            None => Ok((cards, span)),
        }
    }

    /// The cards of `words`, if they are nothing else.
    pub(super) fn cards_of(&self, words: &[LineWord]) -> Option<Vec<Card>> {
        let mut found = Vec::new();
        { *self.speller }.read(&self.text[span_of(words)?], Ranges::Read, |token, _| {
            found.push(token.ok().and_then(|token| token.card))
        });
        found.into_iter().collect()
    }

    /// If `words` are `a` and then cards: the words after the `a`, and their cards. After `+`, `a` is no article.
    fn after_article<'w>(&self, at: &WordSpan, words: &'w [LineWord]) -> Option<(&'w [LineWord], Vec<Card>)> {
        let [article, rest @ ..] = words else { return None };
        if !article.is(&["a"]) || rest.first()?.kind != Kind::Other || &self.text[at.clone()] == "+" {
            return None;
        }
        Some((rest, self.cards_of(rest)?))
    }

    /// Drops a leading `a` that is clearly the article, and keeps one that is clearly an ace. Otherwise it is an error.
    fn without_article<'w>(
        &self,
        at: &WordSpan,
        words: &'w [LineWord],
        ranges: Ranges,
    ) -> Result<&'w [LineWord], LineError> {
        let Some((rest, cards)) = self.after_article(at, words) else { return Ok(words) };
        let span = words[0].span.start..rest[rest.len() - 1].span.end;
        let is_capital =
            &self.text[words[0].span.clone()] == "A" && self.text[..span.start].contains(char::is_lowercase);
        let touches_ace = |card: &Card| card.rank().is_none_or(|rank| [2, 13].contains(&rank.number()));
        let is_ace = match cards.len() {
            1 if is_in_words(rest) => return Ok(rest),
            1 => false,
            // Without an ace there would be too few cards for a meld.
            2 if ranges == Ranges::Read => true,
            _ if is_capital => true,
            // In the short form, nobody writes an article.
            _ if at.start == span.start && !matches!(self.verb, Some(Verb::Meld | Verb::Table)) => !is_in_words(rest),
            // As in `a 2 3 4h`, where every rank is written as the `a` is.
            _ => {
                spelling::is_rank(&self.text[rest[0].span.clone()])
                    && !is_in_words(rest)
                    && cards.iter().any(touches_ace)
            }
        };
        let unclear = || Problem::of_card(&self.text[span.clone()], Err(Misspelling::Article));
        if is_ace { Ok(words) } else { Err(unclear().in_word(span)) }
    }

    /// Refuses `three 7s` and `3 7s`, which may be three sevens or two spades. `2 3s` is too like a sequence for that.
    fn check_count(&self, words: &[LineWord]) -> Result<(), LineError> {
        let [count, plural] = words else { return Ok(()) };
        let number = plural.folded.ends_with('s').then(|| super::verbs::number(&words[..1])).flatten();
        let Some(number @ 2..=4) = number else { return Ok(()) };
        let Some(&[first, card]) = self.cards_of(words).as_deref() else { return Ok(()) };
        let is_apart =
            first.rank().zip(card.rank()).is_some_and(|(one, other)| one.number().abs_diff(other.number()) > 2);
        match is_apart || spelling::is_spelt_out(&count.folded) {
            true => Err(self.may_be_count(number, count.span.start..plural.span.end)),
            false => Ok(()),
        }
    }

    pub(super) fn may_be_count(&self, number: usize, span: WordSpan) -> LineError {
        let message =
            format!("in {}, the {number} may be a rank, or a number of cards", quoted(&self.text[span.clone()]));
        let help = "write each card with its suit; after a number of cards taken, put a comma";
        Problem::new(Code::Ambiguous, message).help(help).in_word(span)
    }

    /// Refuses the `as` of `2s 3s jk as 4s`, which may be the ace of spades or say what the wild card stands for.
    fn check_as(&self, words: &[LineWord], ranges: Ranges) -> Result<(), LineError> {
        let is_as = |at: &usize| words[*at].is(&["as"]) && &self.text[words[*at].span.clone()] == "as";
        let may_pin = |at: &usize| -> Option<bool> {
            let (before, after) = (self.cards_of(&words[..*at])?, self.cards_of(&words[at + 1..])?);
            let ((wild, earlier), (pin, later)) = (before.split_last()?, after.split_first()?);
            let mut others = earlier.iter().chain(later);
            let goes_with_ace = wild.suit() == Some(Suit::Spades) || wild.rank() == Some(Rank::ACE);
            let fits = match ranges {
                Ranges::Read => {
                    let is_near_ace = pin.rank().is_some_and(|rank| {
                        rank == Rank::ACE
                            || (pin.suit() == Some(Suit::Spades) && [2, 3, 12, 13].contains(&rank.number()))
                    });
                    match earlier.len() + later.len() {
                        // With an ace of spades, these three would be a meld by themselves.
                        0 => wild.is_joker() && !is_near_ace,
                        1 => false,
                        _ => others.any(|card| card.suit() == pin.suit() || card.rank() == pin.rank()),
                    }
                }
                Ranges::Refuse => self.verb == Some(Verb::Add) && wild.is_joker(),
            };
            Some(fits && !goes_with_ace && !pin.is_joker())
        };
        let Some(at) = (1..words.len()).filter(is_as).take(4).find(|at| may_pin(at) == Some(true)) else {
            return Ok(());
        };
        let problem =
            Problem::new(Code::Ambiguous, "`as` may be the ace of spades, or say what the card before it stands for");
        Err(problem.help("write `AS` for the ace, or a pin as in `JK=4S`").in_word(words[at].span.clone()))
    }

    /// The error for a word that is not a card. It may be a misspelt verb.
    fn misspelt(&self, token: Result<Token, Misspelling>, span: WordSpan) -> LineError {
        let phrase = &self.text[span.clone()];
        let last = phrase.split_whitespace().next_back().unwrap_or(phrase);
        let is_word = last.len() > 3 && last == phrase && last.chars().all(char::is_alphabetic);
        let problem = Problem::new(Code::BadValue, format!("{} is not a word of a turn", quoted(last)));
        match (token, likely_verb(last)) {
            (Err(Misspelling::NotACard), _) if spelling::suggest(phrase).is_some() => {}
            (Err(Misspelling::NotACard), Some("stands")) => {
                let help = "`stands` is the last word of a foul that stands, as in `w1, +7d, 5s, stands`";
                return bad(format!("{} cannot be read here", quoted(last)), help, span.end - last.len()..span.end);
            }
            (Err(Misspelling::NotACard), Some(verb)) => {
                return problem.help(format!("did you mean `{verb}`?")).in_word(span.end - last.len()..span.end);
            }
            (Err(Misspelling::NotACard), None) if is_word => {
                return problem.help(format!("the verbs are {}", words::VERBS.join(", "))).in_word(span);
            }
            _ => {}
        }
        Problem::of_card(phrase, token).in_word(span)
    }

    pub(super) fn card(&mut self, part: Part, at: WordSpan, words: &[LineWord]) -> Result<Card, LineError> {
        let (card, span) = self.one_card(at, words)?;
        self.mark(part, span).map(|()| card)
    }

    pub(super) fn one_card(&mut self, at: WordSpan, words: &[LineWord]) -> Result<(Card, WordSpan), LineError> {
        let words = self.after_article(&at, words).map_or(words, |(card, _)| card);
        if let [word] = words
            && let Some(card) = self.speller.one_card(&self.text[word.span.clone()])
        {
            return Ok((card, word.span.clone()));
        }
        match self.spell(at, words, Ranges::Refuse, Token::face_up)? {
            (cards, span) if cards.len() == 1 => Ok((cards[0], span)),
            (cards, span) => Err(Problem::wrong_kind("one card", &format!("{} cards", cards.len()))
                .help("put a comma between clauses")
                .in_word(span)),
        }
    }
}
