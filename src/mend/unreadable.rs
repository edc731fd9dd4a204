//! A word that is no card, or no player's name: each that it might be is written in its place and judged.

use super::rewrite::Mended;
use super::{Reach, odds};
use crate::cards::{Pack, spelling};
use crate::case::{Request, Unread};
use crate::record::{Editor, Place, Problem, Source, json_line, players_of};
use crate::rules::Code;

/// Each guess has the whole document read again, and this many bytes may be read in all.
const MOST_BYTES_READ: usize = 16 << 20;

/// A word that cannot be read, with the guesses at it that get furthest.
pub struct UnreadableWord {
    pub place: Place,
    /// From 1.
    pub turn: Option<usize>,
    pub typed: String,
    /// At least one, the likeliest first.
    pub guesses: Vec<String>,
    pub is_legal: bool,
    /// Each guess as it would be written.
    spelt: Vec<String>,
}

impl UnreadableWord {
    /// Its document with the guess at this index, unless an alias repeats the word.
    pub fn mended(&self, source: &Source, candidate: usize) -> Option<Mended> {
        let editor = Editor { source: *source };
        let text = editor.splice(self.place.span.clone(), self.spelt.get(candidate)?);
        editor.keeps_shared(&text).then(|| Mended::new(source, text))
    }
}

/// The first unreadable word of a document that has nothing wrong with it but such words.
pub fn decipher(unread: &Unread, request: &Request) -> Option<UnreadableWord> {
    let (source, problems) = (&unread.source, &unread.unreadable.problems);
    let mut words: Vec<BadWord> =
        problems.iter().map(|problem| BadWord::new(source, problem)).collect::<Option<_>>()?;
    words.sort_by_key(|word| word.place.span.start);
    words.dedup_by(|later, earlier| later.place.span.start < earlier.place.span.end);
    let (word, later) = words.split_first()?;
    // Only the first bad word is searched. Each later one is replaced by its closest guess for now.
    let text = later.iter().rev().fold(source.text.to_owned(), |text, word| word.written_as(&word.guesses[0].0, &text));

    let judged = |(guess, likeness): &(String, f64)| {
        let draft = Mended::new(source, word.written_as(guess, &text));
        let judgement = draft.open(request).ok()?.judgement;
        let unseen = judgement.state.map_or(0, |state| state.unseen().len());
        Some((Reach::of(&judgement.faults), likeness * odds::of_unseen(unseen), guess.clone()))
    };
    let mut guesses: Vec<_> = word.guesses.iter().take(MOST_BYTES_READ / text.len()).filter_map(judged).collect();
    let reach = guesses.iter().map(|(reach, ..)| *reach).max()?;
    guesses.retain(|guess| guess.0 == reach);
    guesses.sort_by(|one, other| other.1.total_cmp(&one.1));
    Some(UnreadableWord {
        place: word.place.clone(),
        turn: word.turn,
        typed: word.typed.trim_matches(['"', '\'']).to_owned(),
        spelt: guesses.iter().map(|(.., guess)| word.spelt(guess)).collect(),
        guesses: guesses.into_iter().map(|(.., guess)| guess).collect(),
        is_legal: reach == Reach::End && later.is_empty(),
    })
}

struct BadWord<'t> {
    place: Place,
    turn: Option<usize>,
    typed: &'t str,
    is_card: bool,
    /// At least one, each with how like the word it is, the most like first.
    guesses: Vec<(String, f64)>,
}

impl<'t> BadWord<'t> {
    fn new(source: &Source<'t>, problem: &Problem) -> Option<BadWord<'t>> {
        let place = problem.place.as_deref()?.clone();
        let typed = source.text.get(place.span.clone())?;
        let known: Vec<String> = match problem.code {
            Code::BadCard => Pack::LARGEST.cards().distinct().map(|card| card.to_string()).collect(),
            Code::UnknownPlayer => players_of(&source.tree()?).into_iter().take(6).collect(),
            _ => return None,
        };
        let (plain, suggested) = (typed.to_uppercase(), spelling::suggest(typed));
        let likeness = |guess: &str| match suggested.as_deref() == Some(guess) {
            true => 1000.0,
            false => 1000f64.powf(strsim::normalized_damerau_levenshtein(&plain, &guess.to_uppercase())),
        };
        let mut guesses: Vec<(String, f64)> =
            known.into_iter().map(|guess| (guess.clone(), likeness(&guess))).collect();
        guesses.sort_by(|one, other| other.1.total_cmp(&one.1));
        let is_card = problem.code == Code::BadCard;
        (!guesses.is_empty()).then_some(BadWord { place, turn: problem.turn, typed, is_card, guesses })
    }

    fn spelt(&self, guess: &str) -> String {
        let guess = if self.is_card { spelling::in_case_of(self.typed, guess.to_owned()) } else { guess.to_owned() };
        if self.typed.starts_with(['"', '\'']) { json_line(&guess) } else { guess }
    }

    /// `text` must be as typed up to the end of this word.
    fn written_as(&self, guess: &str, text: &str) -> String {
        [&text[..self.place.span.start], &self.spelt(guess), &text[self.place.span.end..]].concat()
    }
}
