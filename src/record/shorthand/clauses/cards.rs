//! The cards of a clause, and what a word that is no card may have been meant for.

use super::{Clauses, Span, bad, span_of};
use crate::cards::Card;
use crate::cards::spelling::{self, Misspelling, Ranges, Token};
use crate::engine::Part;
use crate::record::problem::quoted;
use crate::record::shorthand::Slip;
use crate::record::shorthand::words::{self, Kind, Word, likely_verb};
use crate::record::{Problem, limits};
use crate::rules::Code;

/// Whether a card is spelt out, as `king of hearts` is. An ace beside it would be too.
fn is_in_words(card: &[Word]) -> bool {
    card.iter().any(|word| word.is(&["of"]))
        || (card[0].folded.len() > 2 && card[0].folded.chars().all(char::is_alphabetic))
}

impl Clauses<'_> {
    /// The cards of `words`, which follow the verb `at`.
    pub(super) fn spell<T>(
        &mut self,
        at: Span,
        words: &[Word],
        ranges: Ranges,
        fit: impl Fn(Token) -> Option<T>,
    ) -> Result<(Vec<T>, Span), Slip> {
        let words = match self.after_article(&at, words) {
            Some(card) if is_in_words(card) => card,
            Some(card) => {
                let span = words[0].span.start..card[card.len() - 1].span.end;
                let said = quoted(&self.text[span.clone()]);
                let problem =
                    Problem::new(Code::Ambiguous, format!("{said} may be one card, or that and the ace of its suit"));
                return Err(problem.help("leave out the `a`, or write the ace with its suit").in_word(span));
            }
            None => words,
        };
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

    /// The words of one card, if an `a` stands before them. After `+`, nobody means that for an article.
    fn after_article<'w>(&self, at: &Span, words: &'w [Word]) -> Option<&'w [Word]> {
        let [article, card @ ..] = words else { return None };
        if !article.is(&["a"]) || card.first()?.kind != Kind::Other || &self.text[at.clone()] == "+" {
            return None;
        }
        let mut found = Vec::new();
        { *self.speller }.read(&self.text[span_of(card)?], Ranges::Read, |token, _| found.push(token.is_ok()));
        (found == [true]).then_some(card)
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
        let words = self.after_article(&at, words).unwrap_or(words);
        match self.spell(at, words, Ranges::Refuse, Token::face_up)? {
            (cards, span) if cards.len() == 1 => Ok((cards[0], span)),
            (cards, span) => Err(Problem::wrong_kind("one card", &format!("{} cards", cards.len()))
                .help("put a comma between clauses")
                .in_word(span)),
        }
    }
}
