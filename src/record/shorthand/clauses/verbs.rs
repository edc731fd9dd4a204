//! What each verb makes of the words after it.

use super::{Clauses, List, WordSpan, bad, parted, span_of, trimmed};
use crate::cards::Written;
use crate::cards::spelling::{self, Ranges, Token};
use crate::engine::{Addition, Draw, MIN_MELD, Part, Shown, Swap, Take, Target};
use crate::record::Problem;
use crate::record::shorthand::LineError;
use crate::record::shorthand::words::{Kind, LineWord, Verb};

/// Filler words, ignored around what is taken.
pub(super) const AROUND_A_TAKE: [&str; 8] = ["up", "down", "from", "the", "line", "top", "card", "cards"];

pub(super) fn number(words: &[LineWord]) -> Option<usize> {
    let names = ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"];
    let [word] = words else { return None };
    word.folded.parse().ok().or_else(|| Some(names.iter().position(|name| word.is(&[name]))? + 1))
}

impl Clauses<'_> {
    pub(super) fn draw(&mut self, at: WordSpan, words: &[LineWord]) -> Result<(), LineError> {
        if let Some(word) = words.iter().find(|word| word.is(&["line"])) {
            return Err(bad("a draw is from the stock", "write `take 1` for the top of the line", word.span.clone()));
        }
        let named = trimmed(words, &["from", "the", "stock", "deck", "card", "?", "??", "xx"]);
        let is_unnamed = named.is_empty() || (named.len() == 1 && named[0].is(&["a", "one"]) && words.len() > 1);
        self.line.turn.draw = Some(match is_unnamed {
            true => self.mark(Part::Draw, at).map(|()| Draw::Unnamed)?,
            false => Draw::Named(self.card(Part::Draw, at, named)?),
        });
        Ok(())
    }

    pub(super) fn take(&mut self, verb: Verb, at: WordSpan, words: &[LineWord]) -> Result<(), LineError> {
        let span = at.start..words.last().map_or(at.end, |last| last.span.end);
        let what = trimmed(words, &AROUND_A_TAKE);
        let whole_line = what.is_empty()
            && words.iter().any(|word| word.is(&["line"]))
            && !words.iter().any(|word| word.is(&["from"]));
        if let [_, rest @ ..] = what
            && let Some(count) = number(&what[..1])
            && self.may_follow_count(count, rest)
        {
            return Err(self.may_be_count(count, span));
        }
        let take = match (what, number(what)) {
            _ if whole_line => Take::All,
            _ if matches!(trimmed(words, &["up", "from", "the", "line"]), [one, card] if one.is(&["a", "top"]) && card.is(&["card"])) => {
                Take::Count(1)
            }
            ([word], _) if word.is(&["all", "whole", "everything"]) => Take::All,
            ([], _) | (_, Some(0)) => {
                return Err(bad("this does not say what is taken", "write `take 3`, `take to 6H` or `take all`", span));
            }
            (_, Some(count)) => Take::Count(count.min(u32::MAX as usize)),
            ([to, deepest @ ..], _) if to.is(&["to"]) => Take::DownTo(self.one_card(to.span.clone(), deepest)?.0),
            _ => match self.spell(at, what, Ranges::Refuse, Token::face_up)?.0 {
                cards if cards.len() == 1 && verb == Verb::Wipe => Take::DownTo(cards[0]),
                cards => {
                    self.list = (cards.len() == 1).then_some(List::Taken);
                    Take::Cards(cards)
                }
            },
        };
        self.line.turn.take = Some(take);
        self.mark(Part::Take, span)
    }

    /// Whether `words` make sense after a number of cards taken: `2 spades`, or the meld of `2 345c`.
    fn may_follow_count(&self, count: usize, words: &[LineWord]) -> bool {
        match words {
            [suit] if suit.is(&["spades", "hearts", "diamonds", "clubs"]) => (2..=4).contains(&count),
            // In `2 3 4 5c`, the ranks are all written alike.
            [first, ..] if !spelling::is_rank(&self.text[first.span.clone()]) => {
                self.cards_of(words).is_some_and(|cards| cards.len() >= MIN_MELD as usize)
            }
            _ => false,
        }
    }

    /// After `meld`, `table` or a bar, cards are a meld however few they are.
    pub(super) fn after_bar(&mut self, at: WordSpan, words: &[LineWord]) -> Result<(), LineError> {
        self.place_singles(false)?;
        let (cards, span) = self.spell(at, words, Ranges::Read, Token::slot)?;
        if cards.len() == 1 || words.iter().any(|word| word.kind == Kind::Break) {
            self.list = Some(List::Melded);
            self.singles.extend(cards.into_iter().map(|card| (card, span.clone())));
            return Ok(());
        }
        self.meld(cards, span)
    }

    pub(super) fn meld(&mut self, cards: Written, span: WordSpan) -> Result<(), LineError> {
        self.list = None;
        self.line.turn.lay.melds.push(cards);
        self.mark(Part::Meld(self.line.turn.lay.melds.len() - 1), span)
    }

    /// A meld's number, or cards of it.
    fn target(&mut self, at: WordSpan, words: &[LineWord]) -> Result<(Target, WordSpan), LineError> {
        let words = trimmed(words, &["meld", "the", "my", "his", "her", "their"]);
        match number(words) {
            Some(0) => Err(Problem::no_such_meld_number(0).in_word(words[0].span.clone())),
            Some(number) => Ok((Target::Number(number), words[0].span.clone())),
            None => self
                .spell(at, words, Ranges::Read, |token| token.card)
                .map(|(cards, span)| (Target::Holding(cards), span)),
        }
    }

    pub(super) fn add(&mut self, at: WordSpan, words: &[LineWord]) -> Result<(), LineError> {
        let (cards, to) = parted(words, &["to"]);
        let (cards, span) = self.spell(at, cards, Ranges::Refuse, Token::slot)?;
        let index = self.line.turn.lay.additions.len();
        self.list = (cards.len() == 1).then_some(List::Added);
        self.line.turn.lay.additions.push(Addition { cards, to: Target::WhereItFits });
        self.mark(Part::Addition(index), span)?;
        to.map_or(Ok(()), |to| self.add_to(words[words.len() - to.len() - 1].span.clone(), to))
    }

    /// Says where the last addition goes.
    pub(super) fn add_to(&mut self, at: WordSpan, words: &[LineWord]) -> Result<(), LineError> {
        let ((to, span), index) = (self.target(at, words)?, self.line.turn.lay.additions.len() - 1);
        self.list = matches!(&to, Target::Holding(cards) if cards.len() == 1).then_some(List::Named);
        self.line.turn.lay.additions[index].to = to;
        self.mark(Part::Target(index), span)
    }

    pub(super) fn swap(&mut self, at: WordSpan, words: &[LineWord]) -> Result<(), LineError> {
        let is_mark = |word: &LineWord| word.is(&["for", "in"]);
        let after = |mark: &str| {
            let at = words.iter().position(|word| word.is(&[mark]))?;
            Some((words[at].span.clone(), words[at + 1..].split(is_mark).next()?))
        };
        if let Some(third) =
            words.iter().filter(|word| is_mark(word)).nth(after("for").iter().len() + after("in").iter().len())
        {
            return Err(bad("a swap has one `for` and one `in`", "as in `swap 5C for JK in 2`", third.span.clone()));
        }
        let card = self.one_card(at.clone(), words.split(is_mark).next().unwrap_or_default())?.0;
        let wild = after("for").map(|(at, words)| self.one_card(at, words)).transpose()?.map(|(card, _)| card);
        let within = after("in").map(|(at, words)| self.target(at, words)).transpose()?;
        let within = within.map_or(Target::WhereItFits, |(to, _)| to);
        self.line.turn.lay.swaps.push(Swap { card, wild, within });
        self.mark(Part::Swap(self.line.turn.lay.swaps.len() - 1), span_of(words).unwrap_or(at))
    }

    pub(super) fn left(&mut self, at: WordSpan, words: &[LineWord]) -> Result<(), LineError> {
        let words = trimmed(words, &["with", "cards"]);
        self.line.left = Some(Shown::default());
        self.mark(Part::Left, span_of(words).unwrap_or(at.clone()))?;
        match (words, number(words)) {
            ([word], _) if word.is(&["nothing", "none"]) => {}
            (_, Some(hidden)) => {
                self.line.left = Some(Shown { cards: Vec::new(), hidden: u32::try_from(hidden).unwrap_or(u32::MAX) })
            }
            _ => return self.more_left(at, words),
        }
        self.verb = None;
        Ok(())
    }

    pub(super) fn more_left(&mut self, at: WordSpan, words: &[LineWord]) -> Result<(), LineError> {
        let (cards, _) = self.spell(at, words, Ranges::Refuse, Token::unpinned)?;
        super::hold(self.line.left.get_or_insert_default(), cards);
        Ok(())
    }
}
