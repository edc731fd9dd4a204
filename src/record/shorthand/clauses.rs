//! The clauses of a line. A verb takes the words up to the next comma; cards with no verb are a meld or the discard.

use super::words::{self, Kind, Verb, Word, likely_verb};
use super::{Line, Slip, Stands};
use crate::cards::spelling::{self, Misspelling, Ranges, Speller, Token};
use crate::cards::{Card, Slot, Written, join};
use crate::engine::{Addition, Draw, MIN_MELD, Part, Shown, Swap, Take, Target};
use crate::record::problem::quoted;
use crate::record::{Key, Problem, limits};
use crate::rules::Code;
use std::ops::Range;

type Span = Range<usize>;

/// The list of cards that single cards after a comma go on with, as in `take 9D, KS, meld …`.
#[derive(Clone, Copy, PartialEq)]
enum List {
    Taken,
    Added,
    Named,
    /// It has one card so far, or only single ones.
    Melded,
}

pub(super) struct Clauses<'c> {
    text: &'c str,
    speller: &'c mut Speller,
    stands: Stands,
    line: Line,
    no_draw: bool,
    /// The last verb, which says what cards with none are.
    verb: Option<Verb>,
    list: Option<List>,
    /// Cards that stood alone between commas, and are not yet placed.
    singles: Vec<(Slot, Span)>,
}

fn bad(message: impl Into<String>, help: impl Into<String>, span: Span) -> Slip {
    Problem::new(Code::BadValue, message).help(help).in_word(span)
}

fn span_of(words: &[Word]) -> Option<Span> {
    Some(words.first()?.span.start..words.last()?.span.end)
}

/// Words without those of `fillers` at either end.
fn trimmed<'w>(mut words: &'w [Word], fillers: &[&str]) -> &'w [Word] {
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
fn parted<'w>(words: &'w [Word], marks: &[&str]) -> (&'w [Word], Option<&'w [Word]>) {
    words.iter().position(|word| word.is(marks)).map_or((words, None), |at| (&words[..at], Some(&words[at + 1..])))
}

fn number(words: &[Word]) -> Option<usize> {
    let names = ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"];
    let [word] = words else { return None };
    word.folded.parse().ok().or_else(|| Some(names.iter().position(|name| word.is(&[name]))? + 1))
}

impl<'c> Clauses<'c> {
    /// Reads `text` from `start`, as if after `verb`. Also says whether it has `no draw`.
    pub fn read(
        text: &'c str,
        start: usize,
        verb: Option<Verb>,
        stands: Stands,
        speller: &'c mut Speller,
    ) -> Result<(Line, bool), Slip> {
        let mut words: Vec<Word> = words::split(text, start).take(limits::CARDS + 1).collect();
        if words.len() > limits::CARDS {
            return Err(Problem::too_many("words", limits::CARDS).in_word(start..text.len()));
        }
        for at in 1..words.len() {
            // In `to meld 2` and `no draw`, the second word begins no clause.
            let (after_to, after_no) = (words[at - 1].is(&["to", "in"]), words[at - 1].is(&["no"]));
            if (after_to && words[at].is(&["meld"])) || (after_no && words[at].is(&["draw"])) {
                words[at].kind = Kind::Other;
            }
        }
        let line = Line::default();
        let mut clauses =
            Clauses { text, speller, stands, line, no_draw: false, verb: None, list: None, singles: Vec::new() };
        let (mut rest, mut opener) = (&words[..], verb.map(|verb| (Kind::Verb(verb), start..text.len())));
        while !rest.is_empty() || opener.is_some() {
            let len = clauses.phrase_length(rest, opener.as_ref().map(|(kind, _)| *kind));
            let (phrase, later) = rest.split_at(len);
            match opener {
                Some((Kind::Verb(verb), span)) => clauses.after_verb(verb, span, phrase)?,
                Some((Kind::Bar, span)) => clauses.after_bar(span, phrase)?,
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

    /// How many words there are before the next clause. A rank alone goes on past a comma: `8, 9, 10D`.
    fn phrase_length(&self, words: &[Word], opener: Option<Kind>) -> usize {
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
        // `w3` is whole by itself.
        if opener == Some(Kind::Verb(Verb::Wipe))
            && words.first().is_some_and(|first| {
                first.kind == Kind::Other && !self.text[..first.span.start].ends_with(char::is_whitespace)
            })
        {
            return 1;
        }
        len + words[len..].iter().take_while(|word| word.kind == Kind::Other).count()
    }

    fn after_verb(&mut self, verb: Verb, at: Span, words: &[Word]) -> Result<(), Slip> {
        self.place_singles(false)?;
        (self.verb, self.list) = (Some(verb), None);
        let is_of_showdown = matches!(verb, Verb::Meld | Verb::Add | Verb::Swap | Verb::Table | Verb::Left);
        let said = quoted(&self.text[at.clone()]);
        if self.stands == Stands::Showdown && !is_of_showdown {
            return Err(bad(
                format!("{said} has no place in a showdown"),
                "a player melds, adds, and shows what is `left`",
                at,
            ));
        } else if self.stands == Stands::Turn && verb == Verb::Left {
            return Err(bad(format!("{said} belongs in a showdown"), "a turn ends with its discard", at));
        }
        match verb {
            Verb::Draw => self.draw(at, words),
            Verb::No if matches!(words, [word] if word.is(&["draw"])) => {
                self.no_draw = true;
                self.mark(Part::Draw, at.start..words[0].span.end)
            }
            Verb::No => Err(bad(format!("{said} goes only before `draw`"), "leave out what was not done", at)),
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
            Verb::Bury => self.card(Part::Bury, at, words).map(|card| self.line.turn.bury = Some(card)),
            Verb::Discard => {
                self.card(Part::Discard, at, trimmed(words, &["away"])).map(|card| self.line.turn.discard = Some(card))
            }
            Verb::Left => self.left(at, words),
        }
    }

    /// Notes where a part is. No part is given twice.
    fn mark(&mut self, part: Part, span: Span) -> Result<(), Slip> {
        if self.line.marks.iter().any(|(marked, _)| *marked == part) {
            let what = format!("{part:?}").to_lowercase();
            return Err(bad(format!("this line has a second {what}"), "write each turn on a line of its own", span));
        }
        if self.line.marks.len() > 3 * limits::ENTRIES {
            return Err(Problem::too_many("melds and additions", limits::ENTRIES).in_word(span));
        }
        self.line.marks.push((part, span));
        Ok(())
    }

    /// The cards of `words`, which follow the verb `at`.
    fn spell<T>(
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

    fn card(&mut self, part: Part, at: Span, words: &[Word]) -> Result<Card, Slip> {
        let (card, span) = self.one_card(at, words)?;
        self.mark(part, span).map(|()| card)
    }

    fn one_card(&mut self, at: Span, words: &[Word]) -> Result<(Card, Span), Slip> {
        match self.spell(at, words, Ranges::Refuse, Token::face_up)? {
            (cards, span) if cards.len() == 1 => Ok((cards[0], span)),
            (cards, span) => Err(Problem::wrong_kind("one card", &format!("{} cards", cards.len()))
                .help("put a comma between clauses")
                .in_word(span)),
        }
    }

    fn draw(&mut self, at: Span, words: &[Word]) -> Result<(), Slip> {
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

    fn take(&mut self, verb: Verb, at: Span, words: &[Word]) -> Result<(), Slip> {
        let span = at.start..words.last().map_or(at.end, |last| last.span.end);
        let what = trimmed(words, &["up", "down", "from", "the", "line", "top", "card", "cards"]);
        let whole_line = what.is_empty()
            && words.iter().any(|word| word.is(&["line"]))
            && !words.iter().any(|word| word.is(&["from"]));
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

    /// After `meld`, `table` or a bar, cards are a meld however few they are.
    fn after_bar(&mut self, at: Span, words: &[Word]) -> Result<(), Slip> {
        self.place_singles(false)?;
        let (cards, span) = self.spell(at, words, Ranges::Read, Token::slot)?;
        if cards.len() == 1 || words.iter().any(|word| word.kind == Kind::Break) {
            self.list = Some(List::Melded);
            self.singles.extend(cards.into_iter().map(|card| (card, span.clone())));
            return Ok(());
        }
        self.meld(cards, span)
    }

    fn meld(&mut self, cards: Written, span: Span) -> Result<(), Slip> {
        self.list = None;
        self.line.turn.lay.melds.push(cards);
        self.mark(Part::Meld(self.line.turn.lay.melds.len() - 1), span)
    }

    /// A meld's number, or cards of it.
    fn target(&mut self, at: Span, words: &[Word]) -> Result<(Target, Span), Slip> {
        let words = trimmed(words, &["meld", "the", "my", "his", "her", "their"]);
        match number(words) {
            Some(0) => Err(Problem::no_such_meld_number(0).in_word(words[0].span.clone())),
            Some(number) => Ok((Target::Number(number), words[0].span.clone())),
            None => self
                .spell(at, words, Ranges::Read, |token| token.card)
                .map(|(cards, span)| (Target::Holding(cards), span)),
        }
    }

    fn add(&mut self, at: Span, words: &[Word]) -> Result<(), Slip> {
        let (cards, to) = parted(words, &["to"]);
        let (cards, span) = self.spell(at, cards, Ranges::Refuse, Token::slot)?;
        let index = self.line.turn.lay.additions.len();
        self.list = (cards.len() == 1).then_some(List::Added);
        self.line.turn.lay.additions.push(Addition { cards, to: Target::WhereItFits });
        self.mark(Part::Addition(index), span)?;
        to.map_or(Ok(()), |to| self.add_to(words[words.len() - to.len() - 1].span.clone(), to))
    }

    /// Says where the last addition goes.
    fn add_to(&mut self, at: Span, words: &[Word]) -> Result<(), Slip> {
        let ((to, span), index) = (self.target(at, words)?, self.line.turn.lay.additions.len() - 1);
        self.list = matches!(&to, Target::Holding(cards) if cards.len() == 1).then_some(List::Named);
        self.line.turn.lay.additions[index].to = to;
        self.mark(Part::Target(index), span)
    }

    fn swap(&mut self, at: Span, words: &[Word]) -> Result<(), Slip> {
        let is_mark = |word: &Word| word.is(&["for", "in"]);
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
        let within = after("in")
            .map(|(at, words)| self.target(at, words))
            .transpose()?
            .map_or(Target::WhereItFits, |(to, _)| to);
        self.line.turn.lay.swaps.push(Swap { card, wild, within });
        self.mark(Part::Swap(self.line.turn.lay.swaps.len() - 1), span_of(words).unwrap_or(at))
    }

    fn left(&mut self, at: Span, words: &[Word]) -> Result<(), Slip> {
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

    fn more_left(&mut self, at: Span, words: &[Word]) -> Result<(), Slip> {
        let (cards, _) = self.spell(at, words, Ranges::Refuse, Token::unpinned)?;
        let left = self.line.left.get_or_insert_default();
        left.hidden += cards.iter().filter(|card| card.is_none()).count() as u32;
        left.cards.extend(cards.into_iter().flatten());
        Ok(())
    }

    fn without_verb(&mut self, words: &[Word]) -> Result<(), Slip> {
        let Some(span) = span_of(words) else { return Ok(()) };
        let has = |marks: &[&str]| words.iter().any(|word| word.is(marks));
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
            _ => {}
        }
        let (cards, span) = self.spell(span, words, Ranges::Read, Token::slot)?;
        if cards.len() == 1 || words.iter().any(|word| word.kind == Kind::Break) {
            self.singles.extend(cards.into_iter().map(|card| (card, span.clone())));
            return Ok(());
        }
        self.place_singles(false)?;
        if cards.len() < MIN_MELD as usize {
            let help = format!(
                "a meld has three cards or more; to add these, write `+{}`; put a comma before the discard",
                join(&cards)
            );
            return Err(bad(
                format!("{} is two cards, and does not say what is done with them", quoted(&self.text[span.clone()])),
                help,
                span,
            ));
        }
        self.meld(cards, span)
    }

    /// Single cards go on with the list before them, or are a meld. One at the very end is the discard.
    fn place_singles(&mut self, at_end: bool) -> Result<(), Slip> {
        let mut singles = std::mem::take(&mut self.singles);
        let (Some((_, first)), Some((last, end))) = (singles.first().cloned(), singles.last().cloned()) else {
            return Ok(());
        };
        let (count, list, shortest) = (singles.len(), self.list.take(), MIN_MELD as usize);
        let (span, all) = (first.start..end.end, || join(singles.iter().map(|(card, _)| card)));
        let may_discard =
            at_end && self.stands == Stands::Turn && self.line.turn.discard.is_none() && last.pin.is_none();
        let goes_on = list.is_some_and(|list| list != List::Melded);
        let two_readings = |one: String, other: String| {
            let problem = Problem::new(
                Code::Ambiguous,
                format!("{} may be read in two ways: {one}, or {other}", quoted(&self.text[span.clone()])),
            );
            Err(problem
                .help("put spaces between cards that go together, and commas only between clauses")
                .in_word(span.clone()))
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
                let help = format!(
                    "only a card at the end of a turn is the discard; write `+{stray}` to add it, or `draw {stray}` if it was drawn"
                );
                return Err(bad(format!("nothing says what is done with {stray}"), help, at));
            }
        }
        Ok(())
    }

    fn table_clash(other: Key, span: Span) -> Slip {
        Problem::clash(Key::Table, other, "`table` lists all the player's melds after the turn, new cards included")
            .in_word(span)
    }

    fn check(&self, start: usize) -> Result<(), Slip> {
        let (lay, whole) = (&self.line.turn.lay, start..self.text.len());
        if lay.is_table
            && let Some(span) = self.line.mark(Part::Addition(0)).or(self.line.mark(Part::Swap(0)))
        {
            return Err(Self::table_clash(if lay.additions.is_empty() { Key::Swap } else { Key::Add }, span));
        }
        if self.line.marks.is_empty() && self.stands == Stands::Turn {
            return Err(bad("this line has no turn in it", "the shortest turn is its discard, such as `7s`", whole));
        }
        Ok(())
    }
}
