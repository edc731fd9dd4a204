//! The cards of a clause, and what a word that is no card may have been meant for.

use super::{Clauses, Span, bad, span_of};
use crate::cards::Card;
use crate::cards::spelling::{self, Misspelling, Ranges, Token};
use crate::engine::Part;
use crate::record::problem::quoted;
use crate::record::shorthand::Slip;
use crate::record::shorthand::words::{self, Word, likely_verb};
use crate::record::{Problem, limits};
use crate::rules::Code;

impl Clauses<'_> {
    /// The cards of `words`, which follow the verb `at`.
    pub(super) fn spell<T>(
        &mut self,
        at: Span,
        words: &[Word],
        ranges: Ranges,
        fit: impl Fn(Token) -> Option<T>,
    ) -> Result<(Vec<T>, Span), Slip> {
        let Some(span) = span_of(words) else {
            let said = quoted(&self.text[at.clone()]);
            return Err(bad(format!("{said} needs cards after it"), "as in `w1, 8 9 10d, +js, discard ac`", at));
        };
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

    /// What is no card may have been meant for a verb.
    fn misspelt(&self, token: Result<Token, Misspelling>, span: Span) -> Slip {
        let phrase = &self.text[span.clone()];
        let last = phrase.split_whitespace().next_back().unwrap_or(phrase);
        let is_word = last.len() > 3 && last == phrase && last.chars().all(char::is_alphabetic);
        let problem = Problem::new(Code::BadValue, format!("{} is not a word of a turn", quoted(last)));
        match (token, likely_verb(last)) {
            (Err(Misspelling::NotACard), _) if spelling::suggest(phrase).is_some() => {}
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

    pub(super) fn card(&mut self, part: Part, at: Span, words: &[Word]) -> Result<Card, Slip> {
        let (card, span) = self.one_card(at, words)?;
        self.mark(part, span).map(|()| card)
    }

    pub(super) fn one_card(&mut self, at: Span, words: &[Word]) -> Result<(Card, Span), Slip> {
        match self.spell(at, words, Ranges::Refuse, Token::face_up)? {
            (cards, span) if cards.len() == 1 => Ok((cards[0], span)),
            (cards, span) => Err(Problem::wrong_kind("one card", &format!("{} cards", cards.len()))
                .help("put a comma between clauses")
                .in_word(span)),
        }
    }
}
