//! Faults and doubts in their place in the record.

use super::{Fault, Seat, State};
use crate::cards::Card;
use crate::rules::Rule;
use std::sync::Arc;

/// Why a verdict rests on hidden cards.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Doubt {
    Named(Card),
    /// A wild card was taken for a hidden one, where adding `card` might have been meant to free one.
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
    /// The whole record has a doubt, of which a view tells no more.
    OutOfView,
}

impl Doubt {
    pub fn rule(self) -> Rule {
        match self {
            Doubt::Named(_) | Doubt::SecondWild { .. } | Doubt::Burial | Doubt::Twins | Doubt::OutOfView => Rule::H1,
            Doubt::Doubles | Doubt::DealtOpener => Rule::H2,
            Doubt::Scores | Doubt::MatchClaim | Doubt::Unrecorded => Rule::H3,
        }
    }
}

/// A stretch of a game's record. Turns and showdown entries count from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Stage {
    Players,
    /// The game as a whole, within its match.
    Game,
    Start,
    Turn(usize),
    Showdown(usize),
    Claim,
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

/// What judging one stage brought up.
#[derive(Debug, Default)]
pub struct Notes {
    pub faults: Vec<(Part, Fault)>,
    pub doubt: Option<(Part, Doubt)>,
    /// What is worth saying besides.
    pub aside: Option<(Part, Doubt)>,
    /// The cards cannot be moved as written, so nothing can be played after this.
    pub stuck: bool,
}

impl Notes {
    pub(super) fn is_empty(&self) -> bool {
        self.faults.is_empty() && self.doubt.is_none()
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

impl Finding<Fault> {
    /// Some codes serve several rules.
    pub fn rule(&self) -> Option<Rule> {
        match (&self.what, self.stage, self.part) {
            (Fault::CardNotHeld { .. }, _, Part::Discard) => Some(Rule::T8),
            (Fault::DiscardRequired { hand_emptied: true }, ..) | (Fault::SecondEmptyHand { .. }, ..) => Some(Rule::E1),
            (Fault::GameOver { .. }, Stage::Showdown(_), _) => Some(Rule::E2),
            (Fault::TooManyCopies(_), Stage::Turn(_) | Stage::Showdown(_), _) => Some(Rule::H1),
            (fault, ..) => fault.code().rule(),
        }
    }
}
