//! Faults and doubts in their place in the record.

use super::{Fault, Proviso, Ruling, Seat, State};
use crate::cards::Card;
use crate::rules::{Code, Rule};
use std::cmp::Ordering;
use std::sync::Arc;

/// Why a verdict rests on hidden cards.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Doubt {
    Named(Card),
    /// A wild card was assumed to come from the hidden cards, but adding `card` may have been meant as a swap for it.
    SecondWild {
        card: Card,
        wild: Card,
    },
    Burial,
    Twins,
    Doubles,
    DealtOpener,
    Scores,
    MatchClaim,
    /// A game is only its result.
    Unrecorded,
    /// In a player's view: the full record has a doubt, whose details are withheld.
    OutOfView,
    /// A `now` gives the position without the play that led to it.
    Gap,
    /// The search for a deal that fits ran out of steps.
    Undecided,
}

impl Doubt {
    pub fn rule(self) -> Rule {
        match self {
            Doubt::Named(_)
            | Doubt::SecondWild { .. }
            | Doubt::Burial
            | Doubt::Twins
            | Doubt::OutOfView
            | Doubt::Undecided => Rule::H1,
            Doubt::Doubles | Doubt::DealtOpener => Rule::H2,
            Doubt::Scores | Doubt::MatchClaim | Doubt::Unrecorded => Rule::H3,
            Doubt::Gap => Rule::A2,
        }
    }

    /// The code of its warning.
    pub fn code(self) -> Code {
        match self {
            Doubt::Gap => Code::Gap,
            Doubt::Undecided => Code::Undecided,
            Doubt::SecondWild { .. } => Code::SwapOrAdd,
            _ => Code::HiddenCards,
        }
    }
}

/// One step of a record. Turns, incidents and showdown entries count from 0. Stages sort in the order of play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    Players,
    /// The game as a whole, within its match.
    Game,
    Start,
    Turn(usize),
    /// The incident at `index`. `after` is the number of turns before it.
    Incident {
        after: usize,
        index: usize,
    },
    Showdown(usize),
    Claim,
}

impl Ord for Stage {
    fn cmp(&self, other: &Stage) -> Ordering {
        let order = |stage: &Stage| match *stage {
            Stage::Players => (0, 0, 0),
            Stage::Game => (1, 0, 0),
            Stage::Start => (2, 0, 0),
            Stage::Incident { after, index } => (3, after, index),
            Stage::Turn(index) => (3, index, usize::MAX),
            Stage::Showdown(index) => (4, index, 0),
            Stage::Claim => (5, 0, 0),
        };
        order(self).cmp(&order(other))
    }
}

impl PartialOrd for Stage {
    fn partial_cmp(&self, other: &Stage) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Stage {
    /// The turn's number, from 1, if this is a turn.
    pub fn turn_number(self) -> Option<usize> {
        if let Stage::Turn(index) = self { Some(index + 1) } else { None }
    }
}

/// The part of a stage that something concerns.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    Whole,
    Dealer,
    Hands,
    Hand(Seat),
    Melds(Seat),
    MeldOf(Seat, usize),
    Under,
    Upcard,
    Stock,
    Line,
    Player,
    Bury,
    Draw,
    Take,
    /// Whichever of `swap`, `meld`, `add` and `table` is written.
    Lay,
    Swap(usize),
    Meld(usize),
    Addition(usize),
    Target(usize),
    Discard,
    Left,
    Outcome,
    Winner,
    Winners,
    Score(Seat),
    Next,
    Wins(Seat),
    /// The results that a match's result gives for its games, and one of those.
    Results,
    ResultOf(usize),
}

impl Part {
    /// The player whose part it is, if it names one.
    pub fn seat(self) -> Option<Seat> {
        match self {
            Part::Hand(seat) | Part::Melds(seat) | Part::MeldOf(seat, _) | Part::Score(seat) | Part::Wins(seat) => {
                Some(seat)
            }
            _ => None,
        }
    }
}

/// What judging one stage brought up.
#[derive(Debug, Default)]
pub struct Notes {
    pub faults: Vec<(Part, Fault)>,
    pub doubt: Option<(Part, Doubt)>,
    /// A second doubt, reported as well as `doubt`.
    pub aside: Option<(Part, Doubt)>,
    /// The cards cannot be moved as written, so nothing can be played after this.
    pub stuck: bool,
    /// The faults of a foul that stands move here from `faults`. `stands` on a legal step gives an empty `Foul`.
    pub ruling: Option<Ruling>,
    /// For a take that rests on hidden cards.
    pub proviso: Option<Box<Proviso>>,
}

impl Notes {
    pub(super) fn of(part: Part, fault: Fault, stuck: bool) -> Notes {
        Notes { faults: vec![(part, fault)], stuck, ..Notes::default() }
    }

    /// A1: the faults so far stand, if the cards can be moved as written.
    pub(super) fn let_stand(&mut self) {
        if !self.stuck {
            self.ruling = Some(Ruling::Foul(std::mem::take(&mut self.faults)));
        }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.faults.is_empty() && self.doubt.is_none() && self.ruling.is_none()
    }

    pub(super) fn fault(&mut self, part: Part, fault: Fault) {
        self.faults.push((part, fault));
    }

    /// A fault after which the cards cannot be moved.
    pub(super) fn dead_end(&mut self, part: Part, fault: Fault) {
        self.stuck = true;
        // The same card missing again is the same fault.
        if !self.faults.iter().any(|(_, noted)| same_missing_card(noted, &fault)) {
            self.fault(part, fault);
        }
    }

    pub(super) fn doubt(&mut self, part: Part, doubt: Doubt) {
        self.doubt.get_or_insert((part, doubt));
    }
}

fn same_missing_card(a: &Fault, b: &Fault) -> bool {
    let missing = |fault: &Fault| match *fault {
        Fault::CardNotHeld { card, .. } | Fault::TooManyCopies(card) => Some(card),
        _ => None,
    };
    missing(a).is_some() && missing(a) == missing(b)
}

/// A fault or doubt, placed in the record.
#[derive(Clone, Debug)]
pub struct Finding<T> {
    pub what: T,
    /// From 0; `None` for the document as a whole.
    pub game: Option<usize>,
    pub stage: Stage,
    pub part: Part,
    pub player: Option<Seat>,
    /// For a fault in play, the state that it was made in.
    pub before: Option<Arc<State>>,
}

impl<T> Finding<T> {
    /// About the whole of a stage, and no player.
    pub fn at(what: T, game: Option<usize>, stage: Stage) -> Finding<T> {
        Finding { what, game, stage, part: Part::Whole, player: None, before: None }
    }

    pub fn by(self, player: Option<Seat>) -> Finding<T> {
        Finding { player, ..self }
    }
}

impl Finding<Fault> {
    /// The rule broken. The code alone does not always say, since some codes serve several rules.
    pub fn rule(&self) -> Option<Rule> {
        match (&self.what, self.stage, self.part) {
            (Fault::CardNotHeld { .. }, _, Part::Discard) => Some(Rule::T8),
            (Fault::DiscardRequired { hand_emptied: true }, ..) | (Fault::SecondEmptyHand { .. }, ..) => Some(Rule::E1),
            (Fault::GameOver { .. }, Stage::Showdown(_), _) => Some(Rule::E2),
            (Fault::TooManyCopies(_), Stage::Turn(_) | Stage::Showdown(_), _) => Some(Rule::H1),
            (Fault::HasLeft(_), ..) => Some(Rule::A3),
            (fault, ..) => fault.code().rule(),
        }
    }
}
