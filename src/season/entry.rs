//! What one finished game adds to the table, and how its duplicates in other files are recognised.

use super::GameRef;
use super::date::{Period, Readings};
use super::names::{Roster, loose_key};
use crate::case::Case;
use crate::engine::{GameRecord, Happening, Outcome, Seat, Seats, Stage, Start, Tolerance, replay};
use crate::record::{Key, Occasion, occasion};
use chrono::NaiveDate;
use rustc_hash::FxHashSet;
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

/// A fingerprint for detecting duplicate games.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Mark {
    /// Unique to one game.
    Own(u64),
    /// Of a bare result, so another game that evening may have the same.
    Likeness(u64),
}

impl Mark {
    /// Makes a `Likeness` unique by adding its file and document, so that it matches only a file read twice.
    pub fn placed(self, written: &GameRef) -> Mark {
        match self {
            Mark::Own(_) => self,
            Mark::Likeness(likeness) => Mark::Own(hashed((likeness, written.path(), written.document))),
        }
    }
}

/// Identifies a game whose record has an `id`. It is the only way to match a bare result with a full record.
#[derive(Clone, Copy, Debug)]
pub(super) struct Label {
    /// A hash of its ids, its players and its place in a match.
    pub name: u64,
    /// Hashes of its date, event and site, where it has them.
    pub occasion: [Option<u64>; 3],
}

impl Label {
    pub fn mark(self) -> Mark {
        Mark::Own(hashed((self.name, self.occasion)))
    }

    /// Whether the two are equal, ignoring any date, event or site that either leaves out.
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
    pub key: String,
    pub has_won: bool,
    pub points: i64,
}

#[derive(Clone, Debug)]
pub(super) struct SeasonGame {
    pub mark: Mark,
    pub label: Option<Label>,
    pub shares: Vec<Share>,
    pub evidence: Evidence,
    /// Its turns and its showdown's entries. A bare result has no count.
    pub steps: Option<usize>,
    /// The first day that its date may mean.
    pub day: Option<NaiveDate>,
    /// This game decided its match.
    pub takes_match: bool,
    pub has_rulings: bool,
    pub is_abandoned: bool,
}

fn hashed(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

fn hashed_in_any_order(values: impl Iterator<Item: Hash>) -> u64 {
    values.map(hashed).fold(0, u64::wrapping_add)
}

/// A game's own date and event, or else its match's.
pub(super) fn occasion_of(case: &Case, game: usize) -> Occasion {
    let (own, whole) = (occasion(case.game_node(game)), case.document.occasion.clone());
    Occasion { date: own.date.or(whole.date), event: own.event.or(whole.event), site: own.site.or(whole.site) }
}

/// Hashes the date, event and site, ignoring differences of spelling.
fn digest_of(Occasion { date, event, site }: Occasion) -> [Option<u64>; 3] {
    let words = |text: String| hashed(loose_key(&text));
    [date.map(|date| date.parse::<Period>().map_or_else(|_| words(date), hashed)), event.map(words), site.map(words)]
}

/// For each game, a digest of what the whole table saw. An onlooker's record has the same as a full one, in any spelling
/// and whoever is listed first.
fn public_play(case: &Case, keys: &[String]) -> Vec<u64> {
    let mut digests = vec![0; case.document.play.games.len()];
    replay(&case.rules, &case.document.play, Tolerance::Strict, |game, stage, state| {
        if !matches!(stage, Stage::Showdown(_)) {
            let melded = |seat: Seat| (&keys[seat.index()], state.player(seat).melded().iter().collect::<Vec<_>>());
            let tables = hashed_in_any_order(state.seats().map(melded));
            let line = (state.line().len(), state.line().last());
            digests[game] = hashed((digests[game], &keys[state.next().index()], line, tables));
        }
    });
    digests
}

/// An entry for each game of a legal case, finished or not.
pub(super) fn entries(case: &Case, roster: &Roster) -> Vec<SeasonGame> {
    let (document, games) = (&case.document, &case.document.play.games);
    let keys: Vec<String> = document.players.iter().map(|name| roster.key(name)).collect();
    let digests = public_play(case, &keys);
    let is_dealt = |game: &GameRecord| matches!(game.start, Start::Deal(_)) && !game.turns.is_empty();
    let first_dealt = games.iter().position(is_dealt).map(|game| digests[game]);
    let players = hashed_in_any_order(keys.iter());
    let is_match_won =
        case.judgement.standing.as_ref().is_some_and(|standing| standing.winners.and_then(Seats::sole).is_some());
    let ruled: FxHashSet<usize> = case.judgement.rulings.iter().filter_map(|ruling| ruling.game).collect();
    // One record of a match may leave out the void deals that another has.
    let mut played = 0;
    let entry = |(index, game): (usize, &GameRecord)| {
        let result = &case.judgement.games[index].result;
        played += usize::from(result.outcome != Outcome::Redeal);
        let claimed = |seat| game.claim.scores.iter().find(|(own, _)| *own == seat).map(|(_, points)| *points);
        let penalties = |seat| {
            let points = game.incidents.iter().filter_map(|incident| match incident.what {
                Happening::Penalty { player, points } if player == seat => Some(i64::from(points)),
                _ => None,
            });
            points.sum::<i64>()
        };
        // A score has the penalties taken off already.
        let scored = |seat| result.scored().find(|(own, _)| *own == seat).map(|(_, score)| i64::from(score));
        let share = |seat: Seat| Share {
            name: document.players[seat.index()].clone(),
            key: keys[seat.index()].clone(),
            has_won: result.winners.is_some_and(|winners| winners.contains(seat)),
            points: scored(seat).or(claimed(seat)).unwrap_or(-penalties(seat)),
        };
        let shares: Vec<Share> = Seat::all(keys.len()).map(share).collect();
        let evidence = match result.winners {
            None if game.claim.scores.is_empty() => Evidence::None,
            Some(_) if !case.is_claimed(index) => Evidence::Play,
            None | Some(_) => Evidence::Trust,
        };
        let occasion = occasion_of(case, index);
        let day = occasion.date.as_deref().and_then(|date| Some(Readings::of(date).likely.first()?.first));
        let occasion = digest_of(occasion);
        let is_abandoned = result.outcome == Outcome::Abandoned;
        let is_cut_short = game.turns.len() < 4 && (is_abandoned || result.outcome == Outcome::Resigned);
        let ids = (&document.id, case.game_node(index).get(Key::Id).and_then(|id| id.typed()));
        let label = (ids != (&None, None)).then(|| Label { name: hashed((ids, players, played)), occasion });
        let outcome = hashed_in_any_order(shares.iter().map(|share| (&share.key, share.has_won, share.points)));
        let described = hashed((digests[index], outcome, occasion, first_dealt, case.game_number(Some(index))));
        let mark = match (&game.start, label) {
            (Start::Deal(_), _) if !is_cut_short => Mark::Own(digests[index]),
            // Two short games may have the same play, so hash the label or the description too.
            (_, Some(label)) => Mark::Own(hashed((digests[index], label.mark()))),
            (Start::Unrecorded { .. }, None) if first_dealt.is_none() => Mark::Likeness(described),
            (_, None) => Mark::Own(described),
        };
        let steps = (!game.is_unrecorded()).then_some(game.turns.len() + game.showdown.len());
        let (takes_match, has_rulings) = (is_match_won && index + 1 == games.len(), ruled.contains(&index));
        SeasonGame { mark, label, shares, evidence, steps, day, takes_match, has_rulings, is_abandoned }
    };
    games.iter().enumerate().map(entry).collect()
}

impl SeasonGame {
    pub fn is_bare(&self) -> bool {
        self.steps.is_none()
    }

    pub fn shows_more_than(&self, other: &SeasonGame) -> bool {
        let shown = |entry: &SeasonGame| (!entry.is_abandoned, entry.evidence, entry.steps, entry.has_rulings);
        shown(self) > shown(other)
    }

    /// Whether two records of one game cannot both be right.
    pub fn contradicts(&self, other: &SeasonGame) -> bool {
        let winners = |entry: &SeasonGame| {
            let mut keys: Vec<String> =
                entry.shares.iter().filter(|share| share.has_won).map(|share| share.key.clone()).collect();
            keys.sort();
            keys
        };
        let (own, others) = (winners(self), winners(other));
        !own.is_empty() && !others.is_empty() && own != others
    }
}
