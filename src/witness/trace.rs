//! A record as the cards that enter and leave each hand, noted while the engine replays it.

use super::BySeat;
use crate::cards::{Card, CardSet};
use crate::engine::{
    Cursor, Draw, Entry, GameRecord, Hand, Happening, Judgement, MeldRules, Phase, Play, Proviso, Seat, Stage, State,
    Tolerance, Turn,
};
use crate::rules::Rules;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Move {
    /// A card whose place was known.
    Gains(Card),
    Plays(Card),
    /// The next of the stock's own hidden cards.
    Draws,
    DrawsNamed(Card),
    /// An unseen burial, by its number.
    Buries(u32),
    /// The card of an unseen burial, which the record may name now.
    Redraws(u32, Option<Card>),
    /// A hand of unknown size is not empty.
    KeepsSome,
    /// A hand of unknown size turns out to have this many cards.
    Counts(u32),
}

impl Move {
    /// The card that it shows, which may have been hidden.
    pub fn card_shown(self) -> Option<Card> {
        match self {
            Move::Plays(card) | Move::DrawsNamed(card) | Move::Redraws(_, Some(card)) => Some(card),
            _ => None,
        }
    }
}

pub(super) type Moved = (Seat, Move);

/// What a deal, a position or a `now` shows.
pub(super) struct Opening {
    pub hands: Vec<Hand>,
    /// In drawing order. A stock with no count goes on after these.
    pub stock: Vec<Option<Card>>,
    pub stock_count: Option<u32>,
    pub unseen: CardSet,
    pub meld_rules: MeldRules,
}

impl Opening {
    pub fn by_seat<T: Default>(&self, of: impl Fn(Hand) -> T) -> BySeat<T> {
        std::array::from_fn(|seat| self.hands.get(seat).map(|hand| of(*hand)).unwrap_or_default())
    }

    pub fn known(&self) -> BySeat<CardSet> {
        self.by_seat(|hand| hand.known)
    }

    pub fn hidden_in_stock(&self) -> u32 {
        self.stock.iter().filter(|card| card.is_none()).count() as u32
    }
}

/// A take that is legal only with certain hidden cards.
pub(super) struct DoubtfulTake {
    pub seat: Seat,
    pub turn: usize,
    /// How many moves come before it.
    pub at: usize,
    pub proviso: Box<Proviso>,
}

/// The legal play from an opening until the next, or until the end.
pub(super) struct Stretch {
    pub opening: Opening,
    pub moves: Vec<Moved>,
    /// Each stage from the opening on, with the number of moves made by its end.
    pub stages: Vec<(Stage, usize)>,
    pub takes: Vec<DoubtfulTake>,
    pub burials: u32,
    redraws: u32,
    /// The stock's own hidden cards that are still to be drawn. Those buried come after them all.
    undrawn: u32,
    /// Everybody's melds.
    table: CardSet,
}

fn table_of(state: &State) -> CardSet {
    state.seats().map(|seat| state.player(seat).melded()).sum()
}

impl Stretch {
    fn new(state: &State, stage: Stage, turns: usize) -> Stretch {
        let opening = Opening {
            hands: state.seats().map(|seat| state.hand(seat)).collect(),
            stock: state.stock().cards().collect(),
            stock_count: state.stock_count(),
            unseen: state.unseen(),
            meld_rules: state.meld_rules(),
        };
        let mut moves = Vec::with_capacity(3 * turns);
        let of_unknown_size = state.seats().filter(|seat| state.hand(*seat).hidden.is_none());
        moves.extend(of_unknown_size.map(|seat| (seat, Move::KeepsSome)));
        let mut stages = Vec::with_capacity(turns + 7);
        stages.push((stage, moves.len()));
        let undrawn = opening.stock_count.map_or(u32::MAX, |_| opening.hidden_in_stock());
        Stretch { opening, moves, stages, takes: Vec::new(), burials: 0, redraws: 0, undrawn, table: table_of(state) }
    }

    /// Notes what a turn buries and picks up, from the state `before` it.
    fn begin_turn(&mut self, before: &State, seat: Seat, turn: &Turn) {
        if let Some(card) = turn.bury {
            self.moves.push((seat, Move::Plays(card)));
        } else if turn.buries_unseen {
            self.moves.push((seat, Move::Buries(self.burials)));
            self.burials += 1;
        }
        if let Some(draw) = turn.draw {
            let named = if let Draw::Named(card) = draw { Some(card) } else { None };
            let what = if let Some(top) = before.stock_top() {
                Move::Gains(top)
            } else if self.undrawn > 0 {
                self.undrawn -= 1;
                named.map_or(Move::Draws, Move::DrawsNamed)
            } else {
                self.redraws += 1;
                Move::Redraws(self.redraws - 1, named)
            };
            self.moves.push((seat, what));
        }
        self.moves.extend(before.taken_by(turn).iter().map(|card| (seat, Move::Gains(*card))));
    }

    /// Notes the rest of a legal entry, from the state `after` it.
    fn end_entry(&mut self, after: &State, seat: Seat, entry: Entry, had_size: bool) {
        let (lay, discard, left) = match entry {
            Entry::Turn(turn) => (&turn.lay, turn.discard, None),
            Entry::Show(show) => (&show.lay, None, show.left.as_ref()),
            Entry::Incident(_) => return,
        };
        let mut note = |what| self.moves.push((seat, what));
        if !lay.is_nothing() {
            let before = std::mem::replace(&mut self.table, table_of(after));
            self.table.minus(before).iter().map(Move::Plays).for_each(&mut note);
            // Only a foul that stands takes cards back.
            before.minus(self.table).iter().map(Move::Gains).for_each(&mut note);
        }
        discard.into_iter().map(Move::Plays).for_each(&mut note);
        left.into_iter().flat_map(|left| showing(left.cards.iter().copied())).for_each(&mut note);
        if !had_size {
            note(left.map_or(Move::KeepsSome, |left| Move::Counts(left.size())));
        }
    }
}

/// Models showing cards as playing them all and then taking them back.
pub(super) fn showing(cards: impl Iterator<Item = Card> + Clone) -> impl Iterator<Item = Move> {
    cards.clone().map(Move::Plays).chain(cards.map(Move::Gains))
}

/// The legal part of one game. It has no stretch if the game has no deal or position, or hides nothing.
#[derive(Default)]
pub(super) struct Trace {
    pub stretches: Vec<Stretch>,
    /// The last state, if it is a stock-out whose scores are hidden.
    pub unscored: Option<State>,
}

fn hides_a_card(start: &State, record: &GameRecord) -> bool {
    !start.all_hands_shown()
        || start.stock_count().is_none()
        || start.stock().hidden() > 0
        || !record.incidents.is_empty()
        || record.turns.iter().any(|turn| turn.buries_unseen)
}

/// The engine's judgement, and a trace of each game that it began.
pub(super) fn replay(rules: &Rules, play: &Play, tolerance: Tolerance) -> (Judgement, Vec<Trace>) {
    let (mut cursor, mut traces) = (Cursor::with_tolerance(rules, tolerance), Vec::<Trace>::new());
    while let Some((game, stage)) = cursor.upcoming(play) {
        if stage == Stage::Game {
            traces.push(Trace::default());
        }
        match game.zip(traces.last_mut()) {
            Some((game, trace)) => trace.step(&mut cursor, play, &play.games[game], stage),
            None => _ = cursor.step(play),
        }
        if !cursor.is_legal() {
            break;
        }
    }
    (cursor.finish(play), traces)
}

impl Trace {
    fn step(&mut self, cursor: &mut Cursor, play: &Play, record: &GameRecord, stage: Stage) {
        let (Some(stretch), Some(before)) = (self.stretches.last_mut(), cursor.state()) else {
            cursor.step(play);
            if let Some(start) = cursor.state().filter(|start| stage == Stage::Start && hides_a_card(start, record)) {
                self.stretches.push(Stretch::new(start, stage, record.turns.len()));
            } else if stage == Stage::Start {
                cursor.play_out(play);
            }
            return;
        };
        let Some(entry) = record.entry(stage) else {
            let is_unscored =
                before.phase() == Phase::StockOut && before.playing().any(|seat| !before.hand(seat).is_shown());
            self.unscored = is_unscored.then(|| before.clone());
            cursor.step(play);
            return;
        };
        let seat = entry.player(before).unwrap_or_default();
        let had_size = before.hand(seat).hidden.is_some();
        let at = stretch.moves.len();
        if let Entry::Turn(turn) = entry {
            stretch.begin_turn(before, seat, turn);
        }
        cursor.step(play);
        if let (Some(proviso), Stage::Turn(turn)) = (cursor.proviso.take(), stage) {
            stretch.takes.push(DoubtfulTake { seat, turn, at, proviso });
        }
        // Moves beyond those of the last stage are never looked at.
        let Some(after) = cursor.state().filter(|_| cursor.is_legal()) else { return };
        if matches!(entry, Entry::Incident(Happening::Now(now)) if now.moves_cards()) {
            return self.stretches.push(Stretch::new(after, stage, 0));
        }
        stretch.end_entry(after, seat, entry, had_size);
        stretch.stages.push((stage, stretch.moves.len()));
    }
}
