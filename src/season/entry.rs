//! What one finished game adds to the table, and how it is known again in another file.

use super::{Period, Whence};
use crate::case::Case;
use crate::engine::{GameRecord, Outcome, Seat, Seats, Stage, Start, Tolerance, replay};
use crate::record::{Key, Occasion, name_key, occasion};
use std::hash::{DefaultHasher, Hash, Hasher};

/// What a result rests on, from the least to the most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Evidence {
    /// Hidden cards leave the winner unknown.
    None,
    /// Only the record's word.
    Trust,
    Play,
}

/// How a game is told from others.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Mark {
    /// No other game has this.
    Own(u64),
    /// A bare result, which a second game that evening would have too.
    Likeness(u64),
}

impl Mark {
    /// A bare result is the same game only where the same file is read twice.
    pub fn placed(self, whence: &Whence) -> Mark {
        match self {
            Mark::Own(_) => self,
            Mark::Likeness(likeness) => Mark::Own(hashed((likeness, whence.path(), whence.document))),
        }
    }
}

/// What a record with an `id` says of its game. A bare result has nothing else to be matched with a full record by.
#[derive(Clone, Copy, Debug)]
pub(super) struct Label {
    /// Of its ids, its players and its place in a match.
    pub name: u64,
    /// Of its date, event and site, where it has them.
    pub occasion: [Option<u64>; 3],
}

impl Label {
    pub fn mark(self) -> Mark {
        Mark::Own(hashed((self.name, self.occasion)))
    }

    /// Whether the two would be the same, but for what one leaves out.
    pub fn may_be(self, other: Label) -> bool {
        let agree =
            |(own, others): (Option<u64>, Option<u64>)| own.zip(others).is_none_or(|(own, others)| own == others);
        self.name == other.name && self.occasion.into_iter().zip(other.occasion).all(agree)
    }
}

/// One player's part in a game.
#[derive(Clone, Debug)]
pub(super) struct Share {
    pub name: String,
    pub has_won: bool,
    pub points: i64,
}

#[derive(Clone, Debug)]
pub(super) struct Entry {
    pub mark: Mark,
    pub label: Option<Label>,
    pub shares: Vec<Share>,
    pub evidence: Evidence,
    /// Its turns and its showdown's entries. A bare result has no count.
    pub steps: Option<usize>,
}

fn hashed(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

/// A game's own date and event, or else its match's.
pub(super) fn occasion_of(case: &Case, game: usize) -> Occasion {
    let (own, whole) = (occasion(case.game_node(game)), case.document.occasion.clone());
    Occasion { date: own.date.or(whole.date), event: own.event.or(whole.event), site: own.site.or(whole.site) }
}

/// The same however it is spelt.
fn digest_of(Occasion { date, event, site }: Occasion) -> [Option<u64>; 3] {
    let words = |text: String| hashed(name_key(&text));
    [date.map(|date| date.parse::<Period>().map_or_else(|_| words(date), hashed)), event.map(words), site.map(words)]
}

/// For each game, a digest of what the whole table saw. An onlooker's record has the same as a full one, in any spelling
/// and whoever is listed first.
fn public_play(case: &Case, keys: &[String]) -> Vec<u64> {
    let mut digests = vec![0; case.document.play.games.len()];
    replay(&case.rules, &case.document.play, Tolerance::Strict, |game, stage, state| {
        if !matches!(stage, Stage::Showdown(_)) {
            let melded =
                |seat: Seat| hashed((&keys[seat.index()], state.player(seat).melded().iter().collect::<Vec<_>>()));
            let tables = state.seats().map(melded).fold(0, u64::wrapping_add);
            let line = (state.line().len(), state.line().last());
            digests[game] = hashed((digests[game], &keys[state.next().index()], line, tables));
        }
    });
    digests
}

/// An entry for each game of a legal case, finished or not.
pub(super) fn entries(case: &Case) -> Vec<Entry> {
    let (document, games) = (&case.document, &case.document.play.games);
    let keys: Vec<String> = document.players.iter().map(|name| name_key(name)).collect();
    let digests = public_play(case, &keys);
    let is_dealt = |game: &GameRecord| matches!(game.start, Start::Deal(_)) && !game.turns.is_empty();
    let first_dealt = games.iter().position(is_dealt).map(|game| digests[game]);
    let players = keys.iter().map(hashed).fold(0, u64::wrapping_add);
    // One record of a match may leave out the void deals that another has.
    let mut played = 0;
    let entry = |(index, game): (usize, &GameRecord)| {
        let result = &case.judgement.games[index].result;
        played += usize::from(result.outcome != Outcome::Redeal);
        let claimed = |seat| game.claim.scores.iter().find(|(own, _)| *own == seat).map(|(_, points)| *points);
        let share = |seat: Seat| Share {
            name: document.players[seat.index()].clone(),
            has_won: result.winners.map(Seats::iter).is_some_and(|mut winners| winners.any(|winner| winner == seat)),
            points: result.scores.as_ref().map(|scores| scores[seat.index()].into()).or(claimed(seat)).unwrap_or(0),
        };
        let shares: Vec<Share> = Seat::all(keys.len()).map(share).collect();
        let evidence = match result.winners {
            None if game.claim.scores.is_empty() => Evidence::None,
            Some(_) if !case.is_claimed(index) => Evidence::Play,
            None | Some(_) => Evidence::Trust,
        };
        let occasion = digest_of(occasion_of(case, index));
        let ids = (&document.id, case.game_node(index).get(Key::Id).and_then(|id| id.typed()));
        let label = (ids != (&None, None)).then(|| Label { name: hashed((ids, players, played)), occasion });
        let outcome = keys
            .iter()
            .zip(&shares)
            .map(|(key, share)| hashed((key, share.has_won, share.points)))
            .fold(0, u64::wrapping_add);
        let described = hashed((digests[index], outcome, occasion, first_dealt, case.game_number(Some(index))));
        let mark = match (&game.start, label) {
            (Start::Deal(_), _) => Mark::Own(digests[index]),
            // The same few cards may end two games, so these go by what is said of them too.
            (_, Some(label)) => Mark::Own(hashed((digests[index], label.mark()))),
            (Start::Unrecorded { .. }, None) if first_dealt.is_none() => Mark::Likeness(described),
            (Start::Position(_) | Start::Unrecorded { .. }, None) => Mark::Own(described),
        };
        let steps = (!game.is_unrecorded()).then_some(game.turns.len() + game.showdown.len());
        Entry { mark, label, shares, evidence, steps }
    };
    games.iter().enumerate().map(entry).collect()
}

impl Entry {
    pub fn is_bare(&self) -> bool {
        self.steps.is_none()
    }

    pub fn shows_more_than(&self, other: &Entry) -> bool {
        (self.evidence, self.steps) > (other.evidence, other.steps)
    }

    /// Whether two records of one game cannot both be right.
    pub fn contradicts(&self, other: &Entry) -> bool {
        let winners = |entry: &Entry| {
            let mut keys: Vec<String> =
                entry.shares.iter().filter(|share| share.has_won).map(|share| name_key(&share.name)).collect();
            keys.sort();
            keys
        };
        let (own, others) = (winners(self), winners(other));
        !own.is_empty() && !others.is_empty() && own != others
    }
}
