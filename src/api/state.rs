//! Dealing a state, playing on it, and asking the solver about it.

use crate::cards::Card;
use crate::engine::{Deal, Entry, Fault, Happening, Lay, Leaving, Notes, Phase, Seat, Show, State, Turn};
use crate::player::drawing_turn;
use crate::rules::Rules;
use crate::simulate::{self, Seed};
use crate::solver::{Choices, Depth, Finish, Solver};
use crate::witness::Sampler;
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use std::fmt;

/// Why a turn or a showdown entry may not be played.
///
/// ```
/// use vazhushal::{Code, RuleSet, State, Turn};
///
/// let mut state = State::deal(RuleSet::Erase.for_players(2), 2, 7)?;
/// let refusal = state.play(&Turn::drawing()).unwrap_err();
/// assert_eq!(refusal.faults[0].code(), Code::DiscardRequired);
/// # Ok::<(), vazhushal::CannotDeal>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Refusal {
    /// At least one, the most basic first.
    pub faults: Vec<Fault>,
}

impl Refusal {
    fn unless_clear(notes: Notes) -> Result<(), Refusal> {
        let faults: Vec<Fault> = notes.faults.into_iter().map(|(_, fault)| fault).collect();
        if faults.is_empty() { Ok(()) } else { Err(Refusal { faults }) }
    }
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let told = |fault: &Fault| format!("{}: {}", fault.code().name(), fault.code().meaning());
        f.write_str(&self.faults.iter().map(told).collect::<Vec<_>>().join("; "))
    }
}

impl std::error::Error for Refusal {}

/// Why no game can be dealt.
///
/// ```
/// use vazhushal::{CannotDeal, Fault, RuleSet, State};
///
/// let dealt = State::deal(RuleSet::Erase.for_players(7), 7, 1);
/// assert_eq!(dealt.unwrap_err(), CannotDeal::Seating(Fault::PlayerCount(7)));
/// ```
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum CannotDeal {
    /// The option of this name has a value that it does not take.
    #[error("the option `{0}` is out of its range")]
    OutOfRange(&'static str),
    /// This number of players is not allowed, or is too many for the pack.
    #[error("{}", .0.code().meaning())]
    Seating(Fault),
    /// A name is blank, too long or given twice.
    #[error("{0}")]
    Name(String),
}

/// What the player to move can do, as turns that [`State::play`] accepts.
///
/// ```
/// use vazhushal::Game;
///
/// let game = Game::read("{players: [A, B], state: {next: A, hands: {A: 8D 10D 3C}, line: KS 9D}}")?;
/// let moves = game.state().unwrap().legal_moves();
/// assert_eq!((moves.takes.len(), moves.go_out.is_some()), (1, true));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct LegalMoves {
    /// A turn that draws, and melds as much as it can with the cards that are known.
    pub draw: Option<Turn>,
    /// One turn for each number of cards that may be taken, ascending.
    pub takes: Vec<Turn>,
    /// A turn that goes out. It may draw, if the state knows the top of the stock.
    pub go_out: Option<Turn>,
    /// The cards that the player cannot see, and would go out by drawing.
    pub outs: Vec<Card>,
    /// False if hidden cards or the search budget left something undecided.
    pub exact: bool,
}

pub(super) fn deal(rules: &Rules, players: usize, seed: u64) -> Result<(Deal, State), CannotDeal> {
    if let Some(option) = rules.out_of_range() {
        return Err(CannotDeal::OutOfRange(option.name()));
    }
    State::seating_fault(rules, players).map_or_else(
        || Ok(simulate::deal_from_seed(rules, players, None, Seed::Number(seed))),
        |fault| Err(CannotDeal::Seating(fault)),
    )
}

impl State {
    /// Shuffles, draws lots for the dealer and deals, until no redeal is needed. The same seed gives the same game, within
    /// one release. The state knows every card: show a player only [`as_seen_by`](Self::as_seen_by).
    pub fn deal(rules: Rules, players: usize, seed: u64) -> Result<State, CannotDeal> {
        deal(&rules, players, seed).map(|(_, state)| state)
    }

    /// One way that the hidden cards may lie, each as likely as any other. The same seed gives the same one.
    ///
    /// ```
    /// use vazhushal::{RuleSet, State};
    ///
    /// let state = State::deal(RuleSet::Chennai.for_players(2), 2, 7)?;
    /// let me = state.to_move().unwrap();
    /// let guess = state.as_seen_by(me).sampled(1);
    /// assert!(guess.hand(me) == state.hand(me) && guess.seats().all(|seat| guess.hand(seat).is_shown()));
    /// # Ok::<(), vazhushal::CannotDeal>(())
    /// ```
    pub fn sampled(&self, seed: u64) -> State {
        Sampler::new(self).sample(&mut ChaCha8Rng::seed_from_u64(seed))
    }

    /// Whether a turn may be played.
    pub fn check(&self, turn: &Turn) -> Result<(), Refusal> {
        Refusal::unless_clear(self.faults_of(turn))
    }

    /// Plays a turn. If it is refused, the state is as it was.
    pub fn play(&mut self, turn: &Turn) -> Result<(), Refusal> {
        Refusal::unless_clear(self.try_turn(turn))
    }

    /// Plays one player's part in the showdown. If it is refused, the state is as it was.
    pub fn show(&mut self, show: &Show) -> Result<(), Refusal> {
        Refusal::unless_clear(self.try_show(show))
    }

    /// A player resigns or forfeits. It is refused if they have left already, or the game is decided.
    pub fn leave(&mut self, player: Seat, how: Leaving) -> Result<(), Refusal> {
        Refusal::unless_clear(self.try_entry(Entry::Incident(&Happening::Leaves { player, how })))
    }

    /// Takes points off a player's score.
    pub fn penalise(&mut self, player: Seat, points: u32) -> Result<(), Refusal> {
        Refusal::unless_clear(self.try_entry(Entry::Incident(&Happening::Penalty { player, points })))
    }

    /// What the player to move can do. There is nothing once the game has ended.
    pub fn legal_moves(&self) -> LegalMoves {
        if self.to_move().is_none() {
            return LegalMoves { exact: true, ..LegalMoves::default() };
        }
        let Choices { depths, go_out, outs, exact, .. } = Solver::new(Solver::THOROUGH).moves(self, self);
        let takes = depths.into_iter().filter_map(Depth::open).collect();
        LegalMoves { draw: drawing_turn(self, None), takes, go_out, outs, exact }
    }

    /// A legal turn that begins as `begun` does, if the search finds one.
    pub fn finish(&self, begun: &Turn) -> Option<Turn> {
        match Solver::new(Solver::THOROUGH).finish(self, begun) {
            Finish::Thus(turn) => Some(turn),
            Finish::AsWritten => self.check(begun).is_ok().then(|| begun.clone()),
            Finish::Blocked(_) | Finish::Hidden | Finish::OutOfView | Finish::OutOfSteps => None,
        }
    }

    /// After a stock-out, the showdown in which a player scores most. It is `None` if their hand has hidden cards.
    pub fn best_show(&self, seat: Seat) -> Option<Show> {
        let hand = self.hand(seat);
        if self.phase() != Phase::StockOut || !hand.is_shown() || self.result().gone.contains(seat) {
            return None;
        }
        let best = Solver::new(Solver::THOROUGH).best_showdown(self, seat, hand.known).ok()?;

        Some(Show::new(seat, if best.table.is_empty() { Lay::default() } else { self.meld_rules().table(&best.table) }))
    }
}
