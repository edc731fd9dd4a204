//! What one finished game adds to the table, and how it is known again in another file.

use super::Whence;
use crate::case::Case;
use crate::engine::{GameRecord, Seat, Seats, Stage, Start, Tolerance, replay};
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
    pub shares: Vec<Share>,
    pub evidence: Evidence,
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
    let entry = |(index, game): (usize, &GameRecord)| {
        let result = &case.judgement.games[index].result;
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
        let Occasion { date, event, site } = occasion_of(case, index);
        let ids = (&document.id, case.game_node(index).get(Key::Id).and_then(|id| id.typed()));
        let outcome = keys
            .iter()
            .zip(&shares)
            .map(|(key, share)| hashed((key, share.has_won, share.points)))
            .fold(0, u64::wrapping_add);
        let described =
            hashed((digests[index], outcome, ids, [date, event, site], first_dealt, case.game_number(Some(index))));
        let mark = match game.start {
            Start::Deal(_) => Mark::Own(digests[index]),
            Start::Unrecorded { .. } if ids == (&None, None) && first_dealt.is_none() => Mark::Likeness(described),
            // The same few cards may end two games, so these go by what is said of them too.
            Start::Position(_) | Start::Unrecorded { .. } => Mark::Own(described),
        };
        Entry { mark, shares, evidence }
    };
    games.iter().enumerate().map(entry).collect()
}

impl Entry {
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
