//! The table that a season's games make.

use super::entry::{Evidence, SeasonGame};
use super::names::{Roster, look_alikes};
use super::{Counted, GameRef, Listing, Season};
use crate::record::name_key;
use rustc_hash::{FxHashMap, FxHashSet};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use skillratings::MultiTeamOutcome;
use skillratings::weng_lin::{WengLinConfig, WengLinRating, weng_lin_multi_team};
use std::cmp::Reverse;

/// What decides the order of the table.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, JsonSchema)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
pub enum Order {
    /// Games won alone
    #[default]
    Wins,
    /// The share of their games that a player won alone
    Share,
    /// The rating, which allows for opponents and the size of the table
    Rating,
    /// Points at stock-outs, less penalties
    Points,
}

/// One player's line of the table.
#[derive(Clone, Debug, Default, Serialize, JsonSchema)]
pub struct Row {
    /// From 1. Players who are level in everything share one.
    pub rank: usize,
    /// As the club lists it, or else as it was first spelt.
    pub name: String,
    /// Finished games played.
    pub games: u64,
    /// Games won alone.
    pub wins: u64,
    /// Wins shared with others.
    pub shared: u64,
    pub matches_won: u64,
    /// The sum of their scores at stock-outs, less their penalties.
    pub points: i64,
    /// How many of their games have a result that is taken on trust.
    pub on_trust: u64,
    /// `wins` divided by `games`, to three places.
    pub win_share: f64,
    /// Everyone begins at 1000.
    pub rating: i64,
    /// How many of their games had a ruling.
    pub with_rulings: u64,
}

impl Row {
    /// After the `order` come wins, shared wins, matches and points, and then the fewest games.
    fn merit(&self, order: Order) -> impl Ord + use<> {
        let first = match order {
            Order::Wins => 0,
            Order::Share => ((self.wins << 32) / self.games.max(1)) as i64,
            Order::Rating => self.rating,
            Order::Points => self.points,
        };
        (first, self.wins, self.shared, self.matches_won, self.points, Reverse(self.games))
    }
}

/// One player's games at a table with one other.
#[derive(Clone, Debug, Default, Serialize, JsonSchema)]
pub struct Against {
    /// The opponent.
    pub name: String,
    pub games: u64,
    /// Games that the player won and the opponent did not.
    pub wins: u64,
    /// Games that the opponent won and the player did not.
    pub losses: u64,
    /// Wins that the two shared.
    pub shared: u64,
}

/// The season's players, in the order in which they were first met, and who sat at each game.
pub struct Table<'s> {
    season: &'s Season,
    /// Each one's name and first game.
    players: Vec<(&'s str, &'s GameRef)>,
    places: FxHashMap<String, usize>,
    /// Keys shared by two names in one game. Those must be different players, so they are not merged.
    split: FxHashSet<String>,
    /// For each game, the places of its players.
    seated: Vec<Vec<usize>>,
}

impl<'s> Table<'s> {
    pub fn new(season: &'s Season) -> Table<'s> {
        let mut split = FxHashSet::default();
        for game in &season.counted {
            let mut keys = FxHashSet::default();
            split.extend(game.entry.shares.iter().filter_map(|share| keys.replace(share.key.clone())));
        }
        let mut table = Table { season, players: Vec::new(), places: FxHashMap::default(), split, seated: Vec::new() };
        for Counted { written, entry, .. } in &season.counted {
            let seated = entry.shares.iter().map(|share| table.seat(&share.name, written)).collect();
            table.seated.push(seated);
        }
        table
    }

    fn roster(&self) -> &'s Roster {
        &self.season.roster
    }

    fn is_split(&self, name: &str) -> bool {
        !self.split.is_empty() && self.split.contains(&self.roster().key(name))
    }

    fn key(&self, name: &str) -> String {
        if self.is_split(name) { name_key(name) } else { self.roster().key(name) }
    }

    fn seat(&mut self, name: &'s str, written: &'s GameRef) -> usize {
        let (key, listed) = (self.key(name), self.roster().member(name).filter(|_| !self.is_split(name)));
        *self.places.entry(key).or_insert_with(|| {
            self.players.push((listed.map_or(name, String::as_str), written));
            self.players.len() - 1
        })
    }

    fn games(&self) -> impl Iterator<Item = (&'s Counted, &[usize])> {
        self.season.counted.iter().zip(self.seated.iter().map(Vec::as_slice))
    }

    /// Best first.
    pub fn rows(&self, order: Order) -> Vec<Row> {
        let row = |((name, _), rating): (&(&str, _), i64)| Row { name: name.to_string(), rating, ..Row::default() };
        let mut rows: Vec<Row> = self.players.iter().zip(self.ratings()).map(row).collect();
        for (Counted { entry, .. }, places) in self.games() {
            let is_shared = entry.shares.iter().filter(|share| share.has_won).count() > 1;
            for (share, place) in entry.shares.iter().zip(places) {
                let row = &mut rows[*place];
                row.points = row.points.saturating_add(share.points);
                if !entry.is_abandoned {
                    row.games += 1;
                    row.wins += u64::from(share.has_won && !is_shared);
                    row.shared += u64::from(share.has_won && is_shared);
                    row.matches_won += u64::from(share.has_won && entry.takes_match);
                    row.on_trust += u64::from(entry.evidence == Evidence::Trust);
                    row.with_rulings += u64::from(entry.has_rulings);
                    row.win_share = (row.wins as f64 / row.games as f64 * 1e3).round() / 1e3;
                }
            }
        }
        rows.retain(|row| row.games > 0 || row.points != 0);
        rows.sort_by_cached_key(|row| (Reverse(row.merit(order)), name_key(&row.name)));
        for at in 0..rows.len() {
            let is_level = at > 0 && rows[at - 1].merit(order) == rows[at].merit(order);
            rows[at].rank = if is_level { rows[at - 1].rank } else { at + 1 };
        }
        rows
    }

    /// Weng and Lin's ratings, by place, from the games in order of date. A winner has beaten each of the others.
    fn ratings(&self) -> Vec<i64> {
        // Three times the library's default, since the cards decide much of one game.
        let config = WengLinConfig { beta: 12.5, ..WengLinConfig::new() };
        let has_winner = |entry: &SeasonGame| entry.shares.iter().any(|share| share.has_won);
        let mut games: Vec<_> = self.games().filter(|(game, _)| has_winner(&game.entry)).collect();
        games.sort_by_key(|(game, _)| game.entry.day);
        let mut ratings = vec![WengLinRating::new(); self.players.len()];
        for (game, places) in games {
            let seats = places.iter().zip(&game.entry.shares).map(|(place, share)| {
                (std::slice::from_ref(&ratings[*place]), MultiTeamOutcome::new(if share.has_won { 1 } else { 2 }))
            });
            for (place, rated) in places.iter().zip(weng_lin_multi_team(&seats.collect::<Vec<_>>(), &config)) {
                ratings[*place] = rated[0];
            }
        }
        ratings.iter().map(|own| (own.rating / WengLinRating::new().rating * 1e3).round() as i64).collect()
    }

    pub fn names(&self) -> impl Iterator<Item = &'s str> {
        self.players.iter().map(|(name, _)| *name)
    }

    /// A player's name as the table has it, and their games against each other player, the most met first.
    pub fn against(&self, name: &str) -> Option<(&'s str, Vec<Against>)> {
        let player = *self.places.get(&self.key(name))?;
        let mut others: Vec<Against> =
            self.names().map(|name| Against { name: name.into(), ..Against::default() }).collect();
        for (Counted { entry, .. }, places) in self.games().filter(|(game, _)| !game.entry.is_abandoned) {
            let seats = || places.iter().copied().zip(entry.shares.iter().map(|share| share.has_won));
            let Some((_, has_won)) = seats().find(|(place, _)| *place == player) else { continue };
            for (place, other_has_won) in seats().filter(|(place, _)| *place != player) {
                let other = &mut others[place];
                other.games += 1;
                other.wins += u64::from(has_won && !other_has_won);
                other.losses += u64::from(!has_won && other_has_won);
                other.shared += u64::from(has_won && other_has_won);
            }
        }
        others.retain(|other| other.games > 0);
        others.sort_by_cached_key(|other| (Reverse(other.games), name_key(&other.name)));
        Some((self.players[player].0, others))
    }

    /// Strangers, and names that may be one player's, each at its first game.
    pub fn doubtful_names(&self) -> Vec<(&'s GameRef, Listing)> {
        let names: Vec<&str> = self.names().collect();
        let strangers = self.players.iter().filter(|(name, _)| self.roster().is_stranger(name));
        let mut doubts: Vec<_> =
            strangers.map(|(name, written)| (*written, Listing::Stranger(name.to_string()))).collect();
        let pairs = |places: &'_ Vec<usize>| {
            places.iter().flat_map(|one| places.iter().map(|other| (*one, *other))).collect::<Vec<_>>()
        };
        let met: FxHashSet<(usize, usize)> = self.seated.iter().flat_map(pairs).collect();
        for (later, earlier) in look_alikes(&names) {
            let are_members = [later, earlier].iter().all(|place| self.roster().member(names[*place]).is_some());
            if self.is_split(names[later]) || !(are_members || met.contains(&(later, earlier))) {
                let pair = [earlier, later].map(|place| names[place].into());
                doubts.push((self.players[later].1, Listing::NamesAlike(pair)));
            }
        }
        doubts
    }
}
