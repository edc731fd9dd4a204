//! A club's season: the games that count, each once, and the table that they make.

mod cut;
mod date;
mod entry;
mod names;
mod sheet;
mod table;

pub use cut::Cut;
pub use date::Period;
pub use entry::Evidence;
pub use names::Member;
pub use sheet::{BadRow, Rows, is_sheet};
pub use table::{Against, Order, Row, Table};

use crate::case::Case;
use crate::engine::Outcome;
use crate::record::Occasion;
use cut::Side;
use entry::{Label, Mark, SeasonGame, entries, occasion_of};
use names::Roster;
use rustc_hash::FxHashMap;
use schemars::JsonSchema;
use serde::Serialize;
use std::path::{Component, Path, PathBuf};

/// Where a game is written.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[schemars(rename = "Written")]
pub struct GameRef {
    pub file: String,
    /// The document's place in its file, from 1.
    pub document: usize,
    pub id: Option<String>,
    /// The game of a match, from 1.
    pub game: Option<usize>,
    /// Only in a spreadsheet: its row, from 1. `document` is the same.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub row: Option<usize>,
}

impl GameRef {
    fn path(&self) -> PathBuf {
        Path::new(&self.file).components().filter(|part| *part != Component::CurDir).collect()
    }
}

/// Why a game is left out, or counted with a warning.
#[derive(Clone, Debug)]
pub enum Listing {
    Illegal(String),
    Unreadable(String),
    BadRow(BadRow),
    Unfinished,
    Abandoned,
    /// The season is filtered by date, and the game's date, given here, is missing or unclear.
    Undated(Option<String>),
    Duplicate {
        of: GameRef,
        contradicts: bool,
    },
    LooksLike(GameRef),
    WinnerUnknown,
    Caution(Caution),
    /// A player who is not among the club's members.
    Stranger(String),
    NamesAlike([String; 2]),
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
    written: GameRef,
    entry: SeasonGame,
    cautions: Vec<Caution>,
}

#[derive(Default)]
pub struct Season {
    cut: Cut,
    roster: Roster,
    counted: Vec<Counted>,
    /// The index in `counted` of the first game with each mark.
    first_with: FxHashMap<Mark, usize>,
    /// The index in `counted` of the first game with each `Label::name`.
    first_named: FxHashMap<u64, usize>,
    pub listed: Vec<(GameRef, Listing)>,
    /// Games that the cut leaves out.
    pub outside: u64,
    /// Roughly how many bytes all that was entered takes, for a caller that has a limit.
    pub weight: usize,
}

impl Season {
    /// Each game of a document keeps its own copy of the names and the labels.
    pub fn weight_of(case: Option<&Case>) -> usize {
        const OF_A_GAME: usize = 500;
        let Some(Case { document, .. }) = case else { return OF_A_GAME };
        let Occasion { date, event, site } = &document.occasion;
        let texts = [&document.id, date, event, site].into_iter().flatten().chain(&document.players);
        (OF_A_GAME + 2 * texts.map(String::len).sum::<usize>()).saturating_mul(document.play.games.len().max(1))
    }

    pub fn new(cut: Cut, members: &[Member]) -> Result<Season, String> {
        if cut.from.zip(cut.to).is_some_and(|(from, to)| from.first > to.last) {
            Err("the first date is after the last".into())
        } else {
            Ok(Season { cut, roster: Roster::new(members)?, ..Season::default() })
        }
    }

    /// Lists a document that is not legal, unless it is of another season. Says whether it did.
    pub fn refuse(&mut self, written: GameRef, case: Option<&Case>, listing: Listing) -> bool {
        let is_outside = |occasion: Occasion| self.cut.side_of(&occasion) == Side::Outside;
        if case.is_some_and(|case| {
            (0..case.document.play.games.len().max(1)).all(|game| is_outside(occasion_of(case, game)))
        }) {
            return false;
        }
        self.listed.push((written, listing));
        true
    }

    /// Counts the games of a legal case.
    pub fn enter(&mut self, written: &GameRef, case: &Case, cautions: &[Caution]) {
        for (index, (entry, end)) in entries(case, &self.roster).into_iter().zip(&case.judgement.games).enumerate() {
            let (written, occasion) =
                (GameRef { game: case.game_number(Some(index)), ..written.clone() }, occasion_of(case, index));
            match (end.result.outcome, self.cut.side_of(&occasion)) {
                (Outcome::Redeal, _) => {}
                (_, Side::Outside) => self.outside += 1,
                (_, Side::Unknown) => self.listed.push((written, Listing::Undated(occasion.date))),
                (Outcome::Unfinished, Side::Inside) => self.listed.push((written, Listing::Unfinished)),
                (_, Side::Inside) => {
                    self.listed.extend(entry.is_abandoned.then(|| (written.clone(), Listing::Abandoned)));
                    let cautions = cautions.iter().filter(|caution| caution.game == written.game).cloned().collect();
                    self.count(Counted { written, entry, cautions });
                }
            }
        }
    }

    /// A game's index in `counted`, or `counted.len()` if it is new.
    fn place_of(&mut self, Counted { written, entry, .. }: &Counted) -> usize {
        let label = entry.label.map(Label::mark);
        let namesake = label.and_then(|label| self.first_with.get(&label).copied());
        let namesake = namesake.filter(|place| entry.is_bare() || self.counted[*place].entry.is_bare());
        let place =
            *self.first_with.entry(entry.mark.placed(written)).or_insert(namesake.unwrap_or(self.counted.len()));
        if let Some(label) = label {
            self.first_with.entry(label).or_insert(place);
        }
        place
    }

    /// An earlier game that this one may duplicate, where the records are not enough to tell.
    fn look_alike(&mut self, Counted { written, entry, .. }: &Counted) -> Option<&Counted> {
        let next = self.counted.len();
        let Some(label) = entry.label else {
            let alike = *self.first_with.entry(entry.mark).or_insert(next);
            return self.counted.get(alike).filter(|other| other.written.path() != written.path());
        };
        let other = self.counted.get(*self.first_named.entry(label.name).or_insert(next))?;
        let is_either_bare = entry.is_bare() || other.entry.is_bare();
        (is_either_bare && other.entry.label?.may_be(label)).then_some(other)
    }

    fn count(&mut self, game: Counted) {
        let place = self.place_of(&game);
        if place == self.counted.len() {
            let other = self.look_alike(&game).map(|other| other.written.clone());
            self.listed.extend(other.map(|other| (game.written.clone(), Listing::LooksLike(other))));
            return self.counted.push(game);
        }
        // Of two records of one game, the one that shows more is counted.
        let first = &mut self.counted[place];
        let (contradicts, takes_match) =
            (first.entry.contradicts(&game.entry), first.entry.takes_match || game.entry.takes_match);
        let dropped = if game.entry.shows_more_than(&first.entry) { std::mem::replace(first, game) } else { game };
        first.entry.takes_match = takes_match;
        self.listed.push((dropped.written, Listing::Duplicate { of: first.written.clone(), contradicts }));
    }

    /// The games that count. An abandoned one is kept only for its penalties.
    fn played(&self) -> impl Iterator<Item = &Counted> {
        self.counted.iter().filter(|game| !game.entry.is_abandoned)
    }

    pub fn games(&self) -> usize {
        self.played().count()
    }

    /// The games whose results have exactly this level of evidence.
    pub fn resting_on(&self, evidence: Evidence) -> impl Iterator<Item = &GameRef> {
        self.played().filter(move |game| game.entry.evidence == evidence).map(|game| &game.written)
    }

    pub fn with_rulings(&self) -> impl Iterator<Item = &GameRef> {
        self.counted.iter().filter(|game| game.entry.has_rulings).map(|game| &game.written)
    }

    /// What the referee warns of in the games that are counted.
    pub fn cautions(&self) -> impl Iterator<Item = (&GameRef, Listing)> {
        let each = self.played();
        each.flat_map(|game| game.cautions.iter().map(|caution| (&game.written, Listing::Caution(caution.clone()))))
    }

    /// The parse error of the cut's date, if it is not a date and no game was counted by matching its text.
    pub fn mistyped_date(&self) -> Option<String> {
        self.cut.date.as_ref().filter(|_| self.counted.is_empty())?.parse::<Period>().err()
    }
}
