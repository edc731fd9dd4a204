//! A game in progress. Only `setup` makes one, so every state is possible.

use super::knowledge::Memory;
use super::stock::Stock;
use super::{Fault, Hand, Meld, MeldRules, Position, table};
use crate::cards::{Card, CardSet};
use crate::rules::Rules;

/// A player's place at the table. Play goes from each to the next.
///
/// ```
/// use vazhushal::{RuleSet, State};
///
/// let state = State::deal(RuleSet::Erase.for_players(2), 2, 7)?;
/// assert_eq!(state.seats().map(|seat| seat.index()).collect::<Vec<_>>(), [0, 1]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Seat(pub(crate) u8);

impl Seat {
    pub(crate) fn all(players: usize) -> impl Iterator<Item = Seat> + Clone {
        (0..players).map(|index| Seat(index as u8))
    }

    /// Its place in the list of players, from 0.
    pub fn index(self) -> usize {
        self.0.into()
    }

    /// The player on this one's left.
    pub(crate) fn left(self, players: usize) -> Seat {
        if self.index() + 1 < players { Seat(self.0 + 1) } else { Seat(0) }
    }
}

/// Some of the seats of a game.
///
/// ```
/// use vazhushal::{RuleSet, State};
///
/// let state = State::deal(RuleSet::Erase.for_players(2), 2, 7)?;
/// assert_eq!(state.result().winners.map(|winners| winners.sole()), Some(None));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Seats(u8);

impl Seats {
    pub(crate) const NONE: Seats = Seats(0);
    pub(crate) const EVERYONE: Seats = Seats(u8::MAX);

    pub(crate) fn only(seat: Seat) -> Seats {
        Seats(1 << seat.0)
    }

    pub(crate) fn with(self, seat: Seat) -> Seats {
        self.union(Seats::only(seat))
    }

    pub(crate) fn union(self, others: Seats) -> Seats {
        Seats(self.0 | others.0)
    }

    pub(crate) fn common(self, others: Seats) -> Seats {
        Seats(self.0 & others.0)
    }

    /// Whether this seat is one of them.
    pub fn contains(self, seat: Seat) -> bool {
        self.0 >> seat.0 & 1 == 1
    }

    /// Whether there are none.
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// In seating order.
    pub fn iter(self) -> impl Iterator<Item = Seat> {
        Seat::all(8).filter(move |seat| self.contains(*seat))
    }

    /// The seat, if there is exactly one.
    pub fn sole(self) -> Option<Seat> {
        self.0.is_power_of_two().then(|| Seat(self.0.ilog2() as u8))
    }
}

impl FromIterator<Seat> for Seats {
    fn from_iter<I: IntoIterator<Item = Seat>>(seats: I) -> Seats {
        Seats(seats.into_iter().fold(0, |all, seat| all | Seats::only(seat).0))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    Playing,
    WentOut(Seat),
    StockOut,
    /// The deal is void (D6).
    Void {
        holder: Seat,
        doubles: CardSet,
    },
    /// All the others have resigned or forfeited (A3).
    LeftAlone(Seat),
}

impl Phase {
    /// Why no turn can be played (T1, D6).
    pub(super) fn obstacle(self) -> Option<Fault> {
        match self {
            Phase::Playing => None,
            Phase::WentOut(winner) => Some(Fault::GameOver { went_out: Some(winner) }),
            Phase::StockOut => Some(Fault::GameOver { went_out: None }),
            Phase::Void { holder, doubles } => Some(Fault::RedealRequired { holder, doubles }),
            Phase::LeftAlone(winner) => Some(Fault::OthersHaveLeft { winner }),
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Player {
    pub hand: Hand,
    pub melds: Vec<Meld>,
    /// In points (A4).
    pub penalty: u32,
}

/// The placeholder returned for a seat that this game does not have.
static NOBODY: Player = Player { hand: Hand::UNKNOWN, melds: Vec::new(), penalty: 0 };

impl Player {
    pub fn melded(&self) -> CardSet {
        self.melds.iter().map(|meld| meld.cards).sum()
    }
}

/// A game in progress, which the rules allow. A turn costs the same however long the game has run.
///
/// ```
/// use vazhushal::{RuleSet, State, Turn};
///
/// let mut state = State::deal(RuleSet::Erase.for_players(2), 2, 7)?;
/// let me = state.to_move().unwrap();
/// let card = state.hand(me).known.iter().next().unwrap();
/// state.play(&Turn::drawing().discard(card))?;
/// assert_eq!(state.line().last(), Some(&card));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct State {
    pub(super) rules: Rules,
    pub(super) meld_rules: MeldRules,
    /// Only when it is shown; face down it is the stock's last card.
    pub(super) under: Option<Card>,
    pub(super) players: Vec<Player>,
    /// The last is on top.
    pub(super) line: Vec<Card>,
    pub(super) stock: Stock,
    /// Every card whose place is known.
    pub(super) seen: CardSet,
    pub(super) next: Seat,
    pub(super) phase: Phase,
    pub(super) upcard_in_line: bool,
    pub(super) may_restart: bool,
    /// The hands are as they were dealt, so they decide `may_restart`.
    pub(super) just_dealt: bool,
    /// The players who have resigned or forfeited.
    pub(super) gone: Seats,
    pub(super) memory: Memory,
    /// A tolerant replay has continued past a fault that the table did not let stand.
    pub(super) has_unruled_fault: bool,
}

impl State {
    /// The rules in force.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// What a meld is in this game.
    pub fn meld_rules(&self) -> MeldRules {
        self.meld_rules
    }

    /// The under card, if the rules show it.
    pub fn under(&self) -> Option<Card> {
        self.under
    }

    /// Every seat, clockwise.
    pub fn seats(&self) -> impl Iterator<Item = Seat> + Clone + use<> {
        Seat::all(self.players.len())
    }

    pub(crate) fn player(&self, seat: Seat) -> &Player {
        self.players.get(seat.index()).unwrap_or(&NOBODY)
    }

    /// The seats of those who have not resigned or forfeited, clockwise.
    pub fn playing(&self) -> impl Iterator<Item = Seat> + Clone + use<> {
        let gone = self.gone;
        self.seats().filter(move |seat| !gone.contains(*seat))
    }

    /// Who plays after `seat`: the first on their left who is still in the game.
    pub(crate) fn seat_after(&self, seat: Seat) -> Seat {
        let mut next = seat.left(self.players.len());
        while self.gone.contains(next) && next != seat {
            next = next.left(self.players.len());
        }
        next
    }

    /// Straight after a turn, who played it.
    pub(crate) fn last_mover(&self) -> Seat {
        self.playing().find(|seat| self.seat_after(*seat) == self.next).unwrap_or(self.next)
    }

    /// The points that a player has been penalised in this game.
    pub fn penalty(&self, seat: Seat) -> u32 {
        self.player(seat).penalty
    }

    /// Whether a player's melds keep every rule, as they do unless a foul has stood.
    pub(crate) fn has_sound_melds(&self, seat: Seat) -> bool {
        table::is_sound(self.melds(seat))
    }

    pub(super) fn has_only_valid_melds(&self) -> bool {
        self.players.iter().flat_map(|player| &player.melds).all(Meld::is_valid)
    }

    /// A player's hand. It is wholly unknown if this game has no such seat.
    pub fn hand(&self, seat: Seat) -> Hand {
        self.player(seat).hand
    }

    /// A player's melds, in the order laid. Empty if this game has no such seat.
    pub fn melds(&self, seat: Seat) -> &[Meld] {
        &self.player(seat).melds
    }

    /// How many cards can still be drawn, if that is known.
    pub fn stock_count(&self) -> Option<u32> {
        self.stock.count()
    }

    /// The card that a draw would bring, if that is known. No player knows it before drawing.
    pub fn stock_top(&self) -> Option<Card> {
        self.stock.top()
    }

    /// The discards in order: the last is on top.
    pub fn line(&self) -> &[Card] {
        &self.line
    }

    pub(crate) fn stock(&self) -> &Stock {
        &self.stock
    }

    pub(crate) fn phase(&self) -> Phase {
        self.phase
    }

    /// Whose turn it is, or would be if the game had not ended.
    pub(crate) fn next(&self) -> Seat {
        self.next
    }

    /// Whose turn it is, or `None` once the game has ended.
    pub fn to_move(&self) -> Option<Seat> {
        (self.phase == Phase::Playing).then_some(self.next)
    }

    /// The cards whose place is not known. Every hidden card is one of these.
    pub fn unseen(&self) -> CardSet {
        self.rules.pack().cards().minus(self.seen)
    }

    /// Sets the phase. Going out (E1) comes before being the last player (A3), and that before a stock-out (E2).
    pub(super) fn settle_phase(&mut self, emptied: Option<Seat>) {
        self.phase = match emptied {
            Some(seat) => Phase::WentOut(seat),
            None if !self.gone.is_empty() && self.playing().count() == 1 => Phase::LeftAlone(self.next),
            None if self.stock.is_out() => Phase::StockOut,
            None => Phase::Playing,
        };
    }

    /// This state as a record would describe it.
    pub(crate) fn position(&self) -> Position {
        let written = |player: &Player| player.melds.iter().map(|meld| self.meld_rules.written(meld)).collect();
        let players = || self.seats().zip(&self.players);
        Position {
            next: self.next,
            hands: players().filter_map(|(seat, player)| Some((seat, player.hand.shown()?))).collect(),
            melds: players()
                .filter(|(_, player)| !player.melds.is_empty())
                .map(|(seat, player)| (seat, written(player)))
                .collect(),
            line: self.line.clone(),
            under: self.under,
            stock: self.stock.setup(),
            upcard_in_line: self.upcard_in_line,
            may_restart: self.may_restart,
            stands: !self.seats().all(|seat| self.has_sound_melds(seat)),
            gone: self.gone.iter().collect(),
            penalties: self.seats().map(|seat| (seat, self.penalty(seat))).filter(|(_, points)| *points > 0).collect(),
        }
    }
}
