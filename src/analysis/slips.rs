//! The slips that would explain a document, whether or not it can be read, and those that would follow them.

use crate::case::{Case, Request, Unread};
use crate::mend::{MendEffort, Mended, Reach, Slip, UnreadableWord, decipher, find, rewrite};
use crate::record::Source;

/// How many slips are followed up after the first.
const MOST_FURTHER_SLIPS: usize = 10;

/// One place where a document may be written wrongly.
pub enum Suspect<'c> {
    InPlay(&'c Case<'c>, Slip),
    Word(&'c Source<'c>, UnreadableWord),
}

/// The suspects that would explain a document's first fault, the likeliest first.
pub struct Suspects<'c> {
    pub ranked: Vec<Suspect<'c>>,
    pub cut_short: bool,
}

impl Suspect<'_> {
    /// The document with the correction at index `candidate` applied, if that can be written into its text.
    pub fn mended(&self, request: &Request, candidate: usize) -> Option<Mended> {
        match self {
            Suspect::InPlay(case, slip) => rewrite(case, request, slip, candidate),
            Suspect::Word(source, word) => word.mended(source, candidate),
        }
    }

    pub fn candidates(&self) -> usize {
        match self {
            Suspect::InPlay(_, slip) => slip.repairs.len(),
            Suspect::Word(_, word) => word.guesses.len(),
        }
    }

    fn explains_all(&self) -> bool {
        match self {
            Suspect::InPlay(_, slip) => slip.reach == Reach::End,
            Suspect::Word(_, word) => word.is_legal,
        }
    }
}

/// The steps used are taken from `effort`.
pub fn suspects<'c>(opened: &'c Result<Case, Box<Unread>>, request: &Request, effort: &mut MendEffort) -> Suspects<'c> {
    match opened {
        Ok(case) => {
            let found = find(case, &case.judgement.faults, *effort);
            effort.steps = found.steps_left;
            let ranked = found.ranked.into_iter().map(|slip| Suspect::InPlay(case, slip)).collect();
            Suspects { ranked, cut_short: found.cut_short || case.pool.is_empty() }
        }
        Err(unread) => {
            let word = decipher(unread, request).map(|word| Suspect::Word(&unread.source, word));
            Suspects { ranked: Vec::from_iter(word), cut_short: false }
        }
    }
}

/// Mends the likeliest of `first`, and then of what remains, until the document is legal. `tell` sees each further round.
pub fn follow_up(first: &Suspects, request: &Request, mut effort: MendEffort, mut tell: impl FnMut(&Suspects)) {
    let mend = |round: &Suspects| round.ranked.first().filter(|best| !best.explains_all())?.mended(request, 0);
    let mut next = mend(first);
    for _ in 0..MOST_FURTHER_SLIPS {
        let Some(mended) = next else { return };
        let opened = mended.open(request);
        let round = suspects(&opened, request, &mut effort);
        tell(&round);
        next = mend(&round);
    }
}
