//! A club's season: the games that count, each once, and the table that they make.

mod cut;
mod entry;

pub use cut::{Cut, Period};
pub use entry::Evidence;

use crate::case::Case;
use crate::engine::{Outcome, Seats};
use crate::record::{Occasion, name_key};
use cut::Side;
use entry::{Entry, Label, Mark, entries, occasion_of};
use rustc_hash::FxHashMap;
use schemars::JsonSchema;
use serde::Serialize;
use std::cmp::Reverse;
use std::path::{Component, Path, PathBuf};

/// Where a game is written.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Whence {
    pub file: String,
    /// The document's place in its file, from 1.
    pub document: usize,
    pub id: Option<String>,
    /// The game of a match, from 1.
    pub game: Option<usize>,
}

impl Whence {
    fn path(&self) -> PathBuf {
        Path::new(&self.file).components().filter(|part| *part != Component::CurDir).collect()
    }
}

/// Why a game is left out, or counted with a warning.
#[derive(Clone, Debug)]
pub enum Matter {
    Illegal(String),
    Unreadable(String),
    Unfinished,
    /// The cut is by date, and this is all that the game has for one.
    Undated(Option<String>),
    Duplicate {
        of: Whence,
        contradicts: bool,
    },
    LooksLike(Whence),
    WinnerUnknown,
    Caution(Caution),
}

/// A warning of the referee's that a game's result may not be the true one.
#[derive(Clone, Debug)]
pub struct Caution {
    /// The game of a match, from 1.
    pub game: Option<usize>,
    pub code: &'static str,
    pub message: String,
}

struct Counted {
    whence: Whence,
    entry: Entry,
    /// The name of the player who took the match with this game.
    took_match: Option<String>,
    cautions: Vec<Caution>,
}

/// One player's line of the table.
#[derive(Clone, Debug, Default, Serialize, JsonSchema)]
pub struct Row {
    /// As it was first spelt.
    pub name: String,
    /// Finished games played.
    pub games: u64,
    /// Games won alone.
    pub wins: u64,
    /// Wins shared with others.
    pub shared: u64,
    pub matches_won: u64,
    /// The sum of their scores at stock-outs.
    pub points: i64,
    /// How many of their games have a result that is taken on trust.
    pub on_trust: u64,
}

impl Row {
    /// By wins, shared wins, matches and points, and then by the fewest games.
    pub fn merit(&self) -> impl Ord + use<> {
        (self.wins, self.shared, self.matches_won, self.points, Reverse(self.games))
    }
}

#[derive(Default)]
pub struct Season {
    cut: Cut,
    counted: Vec<Counted>,
    /// The place among those counted of the first game with each mark.
    first_with: FxHashMap<Mark, usize>,
    /// And of the first with each label's name.
    first_named: FxHashMap<u64, usize>,
    pub matters: Vec<(Whence, Matter)>,
    /// Games that the cut leaves out.
    pub outside: u64,
}

impl Season {
    pub fn new(cut: Cut) -> Result<Season, String> {
        if cut.is_backwards() {
            Err("the first date is after the last".into())
        } else {
            Ok(Season { cut, ..Season::default() })
        }
    }

    /// Lists a document that is not legal, unless it is of another season. Says whether it did.
    pub fn refuse(&mut self, whence: Whence, case: Option<&Case>, matter: Matter) -> bool {
        let is_outside = |occasion: Occasion| self.cut.side_of(&occasion) == Side::Outside;
        if case.is_some_and(|case| {
            (0..case.document.play.games.len().max(1)).all(|game| is_outside(occasion_of(case, game)))
        }) {
            return false;
        }
        self.matters.push((whence, matter));
        true
    }

    /// Counts the games of a legal case.
    pub fn enter(&mut self, whence: &Whence, case: &Case, cautions: &[Caution]) {
        let last = case.judgement.games.len().saturating_sub(1);
        let champion = case.judgement.standing.as_ref().and_then(|standing| standing.winners.and_then(Seats::sole));
        for (index, (entry, end)) in entries(case).into_iter().zip(&case.judgement.games).enumerate() {
            let (whence, occasion) =
                (Whence { game: case.game_number(Some(index)), ..whence.clone() }, occasion_of(case, index));
            match (end.result.outcome, self.cut.side_of(&occasion)) {
                (Outcome::Redeal, _) => {}
                (_, Side::Outside) => self.outside += 1,
                (_, Side::Unknown) => self.matters.push((whence, Matter::Undated(occasion.date))),
                (Outcome::Unfinished, Side::Inside) => self.matters.push((whence, Matter::Unfinished)),
                (_, Side::Inside) => {
                    let took_match =
                        champion.filter(|_| index == last).map(|seat| case.document.players[seat.index()].clone());
                    let cautions = cautions.iter().filter(|caution| caution.game == whence.game).cloned().collect();
                    self.count(Counted { whence, entry, took_match, cautions });
                }
            }
        }
    }

    /// The place of a game among those counted, which is the next if it is new.
    fn place_of(&mut self, Counted { whence, entry, .. }: &Counted) -> usize {
        let label = entry.label.map(Label::mark);
        let namesake = label.and_then(|label| self.first_with.get(&label).copied());
        let namesake = namesake.filter(|place| entry.is_bare() || self.counted[*place].entry.is_bare());
        let place = *self.first_with.entry(entry.mark.placed(whence)).or_insert(namesake.unwrap_or(self.counted.len()));
        if let Some(label) = label {
            self.first_with.entry(label).or_insert(place);
        }
        place
    }

    /// An earlier game that a new one may repeat, for all that the records say.
    fn look_alike(&mut self, Counted { whence, entry, .. }: &Counted) -> Option<&Counted> {
        let next = self.counted.len();
        let Some(label) = entry.label else {
            let alike = *self.first_with.entry(entry.mark).or_insert(next);
            return self.counted.get(alike).filter(|other| other.whence.path() != whence.path());
        };
        let other = self.counted.get(*self.first_named.entry(label.name).or_insert(next))?;
        let is_either_bare = entry.is_bare() || other.entry.is_bare();
        (is_either_bare && other.entry.label?.may_be(label)).then_some(other)
    }

    fn count(&mut self, game: Counted) {
        let place = self.place_of(&game);
        if place == self.counted.len() {
            let other = self.look_alike(&game).map(|other| other.whence.clone());
            self.matters.extend(other.map(|other| (game.whence.clone(), Matter::LooksLike(other))));
            return self.counted.push(game);
        }
        // Of two records of one game, the one that shows more is counted.
        let first = &mut self.counted[place];
        let (contradicts, took_match) =
            (first.entry.contradicts(&game.entry), first.took_match.clone().or(game.took_match.clone()));
        let dropped = if game.entry.shows_more_than(&first.entry) { std::mem::replace(first, game) } else { game };
        first.took_match = took_match;
        self.matters.push((dropped.whence, Matter::Duplicate { of: first.whence.clone(), contradicts }));
    }

    pub fn games(&self) -> usize {
        self.counted.len()
    }

    /// The games whose results rest on just so much.
    pub fn resting_on(&self, evidence: Evidence) -> impl Iterator<Item = &Whence> {
        self.counted.iter().filter(move |game| game.entry.evidence == evidence).map(|game| &game.whence)
    }

    /// What the referee warns of in the games that are counted.
    pub fn cautions(&self) -> impl Iterator<Item = (&Whence, Matter)> {
        let each = self.counted.iter();
        each.flat_map(|game| game.cautions.iter().map(|caution| (&game.whence, Matter::Caution(caution.clone()))))
    }

    /// Why the cut's date is none, if no game has it for its own words either.
    pub fn mistyped_date(&self) -> Option<String> {
        self.cut.date.as_ref().filter(|_| self.counted.is_empty())?.parse::<Period>().err()
    }

    /// Best first.
    pub fn table(&self) -> Vec<Row> {
        let mut rows: FxHashMap<String, Row> = FxHashMap::default();
        for Counted { entry, took_match, .. } in &self.counted {
            let is_shared = entry.shares.iter().filter(|share| share.has_won).count() > 1;
            for share in &entry.shares {
                let key = name_key(&share.name);
                let has_taken_match = took_match.as_deref().is_some_and(|name| name_key(name) == key);
                let row = rows.entry(key).or_insert_with(|| Row { name: share.name.clone(), ..Row::default() });
                row.games += 1;
                row.wins += u64::from(share.has_won && !is_shared);
                row.shared += u64::from(share.has_won && is_shared);
                row.matches_won += u64::from(has_taken_match);
                row.points = row.points.saturating_add(share.points);
                row.on_trust += u64::from(entry.evidence == Evidence::Trust);
            }
        }
        let mut rows: Vec<Row> = rows.into_values().collect();
        rows.sort_by_cached_key(|row| (Reverse(row.merit()), name_key(&row.name)));
        rows
    }
}
