//! Games and matches as they are recorded, before they are judged.

use super::{Entry, Fault, GameResult, Happening, Incident, Lay, Part, Seat, Show, Stage, State, Turn};
use crate::cards::{Card, Written};

/// The cards of a hand that a record shows, and how many more it hides.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Shown {
    pub cards: Vec<Card>,
    pub hidden: u32,
}

impl Shown {
    pub fn size(&self) -> u32 {
        self.hidden.saturating_add(self.cards.len() as u32)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Deal {
    /// A match's later games may leave it out.
    pub dealer: Option<Seat>,
    /// A hand left out is 13 hidden cards.
    pub hands: Vec<(Seat, Shown)>,
    pub under: Option<Card>,
    pub upcard: Card,
    /// In drawing order; `None` is a hidden card.
    pub stock: Vec<Option<Card>>,
    /// The table lets a wrong hand size or a double stand (A1).
    pub stands: bool,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct StockSetup {
    pub top: Vec<Option<Card>>,
    /// With no count the stock never runs out.
    pub count: Option<u32>,
    /// Cards put beneath a stock with no count: seen, and never drawn.
    pub buried: Vec<Card>,
}

/// A game in progress as a record describes it. Unlike a [`State`](super::State), it may be impossible.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Position {
    pub next: Seat,
    /// A hand left out is of unknown size.
    pub hands: Vec<(Seat, Shown)>,
    pub melds: Vec<(Seat, Vec<Written>)>,
    pub line: Vec<Card>,
    pub under: Option<Card>,
    pub stock: StockSetup,
    pub upcard_in_line: bool,
    pub may_restart: bool,
    /// The melds stand as they are, whatever fouls left them so (A1).
    pub stands: bool,
    /// The players who have resigned or forfeited (A3).
    pub gone: Vec<Seat>,
    /// The points that players have been penalised so far (A4).
    pub penalties: Vec<(Seat, u32)>,
}

impl Position {
    /// How many cards the hands, the melds, the line and the under card come to.
    pub(super) fn cards_outside_stock(&self) -> u64 {
        let in_hands: u64 = self.hands.iter().map(|(_, hand)| u64::from(hand.size())).sum();
        let melded: usize = self.melds.iter().flat_map(|(_, melds)| melds).map(|meld| meld.len()).sum();
        in_hands + (melded + self.line.len() + self.under.iter().len()) as u64
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Start {
    Deal(Deal),
    Position(Box<Position>),
    /// Nobody wrote the game down: it is only its result (H3).
    Unrecorded {
        dealer: Option<Seat>,
    },
}

impl Start {
    pub fn dealer(&self) -> Option<Seat> {
        match self {
            Start::Deal(Deal { dealer, .. }) | Start::Unrecorded { dealer } => *dealer,
            Start::Position(_) => None,
        }
    }
}

/// How a game or a match ended.
///
/// ```
/// assert_eq!(vazhushal::Outcome::WentOut.name(), "went-out");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Outcome {
    /// A player was left with no cards (E1).
    WentOut,
    /// Nothing was left to draw (E2).
    StockOut,
    /// The deal was void (D6).
    Redeal,
    /// It has not ended.
    Unfinished,
    /// A player has taken the match (E5).
    MatchWon,
    /// All players but one have resigned or forfeited (A3).
    Resigned,
    /// It was given up unfinished, and counts for nobody (A3).
    Abandoned,
}

impl Outcome {
    pub(crate) const ALL: [Outcome; 7] = [
        Outcome::WentOut,
        Outcome::StockOut,
        Outcome::Redeal,
        Outcome::Unfinished,
        Outcome::MatchWon,
        Outcome::Resigned,
        Outcome::Abandoned,
    ];
    pub(crate) const OF_GAME: &[&str] = &["went-out", "stock-out", "redeal", "unfinished", "resigned", "abandoned"];
    pub(crate) const OF_MATCH: &[&str] = &["match-won", "unfinished"];

    /// As reports give it.
    pub fn name(self) -> &'static str {
        match self {
            Outcome::WentOut => "went-out",
            Outcome::StockOut => "stock-out",
            Outcome::Redeal => "redeal",
            Outcome::Unfinished => "unfinished",
            Outcome::MatchWon => "match-won",
            Outcome::Resigned => "resigned",
            Outcome::Abandoned => "abandoned",
        }
    }
}

/// What a record says its result was.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Claim {
    pub outcome: Option<Outcome>,
    pub winner: Option<Seat>,
    pub winners: Option<Vec<Seat>>,
    pub scores: Vec<(Seat, i64)>,
    pub next: Option<Seat>,
    /// Of a match.
    pub wins: Vec<(Seat, i64)>,
    pub games: Option<Vec<Claim>>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct GameRecord {
    pub start: Start,
    pub turns: Vec<Turn>,
    /// In the order written, so sorted by `after`.
    pub incidents: Vec<Incident>,
    pub showdown: Vec<Show>,
    pub claim: Claim,
    /// Only in a view.
    pub unseen_fault: Option<UnseenFault>,
}

/// A fault that the whole record has, and that the cards of a view do not show.
#[derive(Clone, Debug, PartialEq)]
pub struct UnseenFault {
    pub stage: Stage,
    pub part: Part,
    pub fault: Fault,
}

/// How many of a game's turns, incidents and showdown entries have been played.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct StagesDone {
    turns: usize,
    incidents: usize,
    shows: usize,
}

impl StagesDone {
    pub fn and(self, played: Stage) -> StagesDone {
        match played {
            Stage::Turn(_) => StagesDone { turns: self.turns + 1, ..self },
            Stage::Incident { .. } => StagesDone { incidents: self.incidents + 1, ..self },
            _ => StagesDone { shows: self.shows + 1, ..self },
        }
    }
}

impl GameRecord {
    /// A game in which nothing has been played.
    pub fn starting(start: Start) -> GameRecord {
        GameRecord {
            start,
            turns: Vec::new(),
            incidents: Vec::new(),
            showdown: Vec::new(),
            claim: Claim::default(),
            unseen_fault: None,
        }
    }

    pub fn is_unrecorded(&self) -> bool {
        matches!(self.start, Start::Unrecorded { .. })
    }

    pub(super) fn stage_after(&self, done: StagesDone) -> Stage {
        let has_turn = done.turns < self.turns.len();
        match self.incidents.get(done.incidents) {
            Some(incident) if incident.after <= done.turns || !has_turn => {
                Stage::Incident { after: done.turns, index: done.incidents }
            }
            _ if has_turn => Stage::Turn(done.turns),
            _ if done.shows < self.showdown.len() => Stage::Showdown(done.shows),
            _ => Stage::Claim,
        }
    }

    /// The turns, incidents and showdown entries, in the order played.
    pub fn steps(&self) -> impl Iterator<Item = Stage> {
        let mut done = StagesDone::default();
        std::iter::from_fn(move || {
            let stage = self.stage_after(done);
            done = done.and(stage);
            (stage != Stage::Claim).then_some(stage)
        })
    }

    pub fn entry(&self, stage: Stage) -> Option<Entry<'_>> {
        match stage {
            Stage::Turn(index) => self.turns.get(index).map(Entry::Turn),
            Stage::Incident { index, .. } => self.incidents.get(index).map(|incident| Entry::Incident(&incident.what)),
            Stage::Showdown(index) => self.showdown.get(index).map(Entry::Show),
            Stage::Players | Stage::Game | Stage::Start | Stage::Claim => None,
        }
    }

    /// The index of a turn or an incident in the written list, which has both.
    pub fn entry_of(&self, stage: Stage) -> Option<usize> {
        match stage {
            Stage::Turn(index) => Some(index + self.incidents.partition_point(|incident| incident.after <= index)),
            Stage::Incident { after, index } => Some(after + index),
            _ => None,
        }
    }

    /// The result if this game ends at `state`. Two outcomes come only from the record's claim: that the game was
    /// abandoned (A3), and that a hidden hand voided the deal (H2).
    pub fn result_at(&self, state: &State) -> GameResult {
        let result = state.result();
        let is_unplayed = matches!(&self.start, Start::Deal(deal) if !deal.stands)
            && self.turns.is_empty()
            && self.incidents.iter().all(|incident| matches!(incident.what, Happening::Penalty { .. }))
            && self.unseen_fault.is_none();
        let outcome = match self.claim.outcome {
            Some(Outcome::Redeal) if is_unplayed && state.may_hide_doubles() => Outcome::Redeal,
            Some(Outcome::Abandoned) if result.outcome == Outcome::Unfinished => Outcome::Abandoned,
            _ => return result,
        };
        GameResult { outcome, next: None, ..result }
    }

    /// What is done with melds at a stage, if it is a turn or a showdown entry.
    pub fn lay_at(&self, stage: Stage) -> Option<&Lay> {
        match self.entry(stage)? {
            Entry::Turn(Turn { lay, .. }) | Entry::Show(Show { lay, .. }) => Some(lay),
            Entry::Incident(_) => None,
        }
    }
}

/// Everything that a document records: one game, or the games of a match.
#[derive(Clone, Debug, PartialEq)]
pub struct Play {
    pub players: usize,
    pub games: Vec<GameRecord>,
    /// Present, though it may claim nothing, exactly when this is a match.
    pub match_claim: Option<Claim>,
}

impl Play {
    pub fn single(players: usize, game: GameRecord) -> Play {
        Play { players, games: vec![game], match_claim: None }
    }

    pub fn turns(&self) -> usize {
        self.games.iter().map(|game| game.turns.len()).sum()
    }

    /// The games and all that is listed among their turns, as a measure of the work of one replay.
    pub fn size(&self) -> usize {
        self.games.iter().map(|game| 1 + game.turns.len() + game.incidents.len() + game.showdown.len()).sum()
    }

    pub fn is_match(&self) -> bool {
        self.match_claim.is_some()
    }

    /// Drops all that follows the first `turns` turns, or the last turn, with the result claimed. The incidents before
    /// the next turn stay, so that another can be played in its place.
    pub fn stop_after(&mut self, turns: Option<usize>) {
        let mut left = turns.unwrap_or(usize::MAX);
        let last = self.games.iter_mut().position(|game| {
            game.turns.truncate(left);
            game.incidents.retain(|incident| incident.after <= left);
            left -= game.turns.len();
            left == 0
        });
        self.games.truncate(last.map_or(usize::MAX, |last| last + 1));
        if let Some(game) = self.games.last_mut() {
            game.showdown.clear();
        }
        self.drop_claims();
    }

    /// Drops the results claimed for the last game and for the match.
    pub fn drop_claims(&mut self) {
        if let Some(game) = self.games.last_mut().filter(|game| !game.is_unrecorded()) {
            game.claim = Claim::default();
        }
        if let Some(claim) = &mut self.match_claim {
            *claim = Claim::default();
        }
    }
}
