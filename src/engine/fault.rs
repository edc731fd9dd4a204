//! What the engine finds: faults and doubts, with their facts and their place in the record.

use super::{Meld, Outcome, Seat, Seats, State, Target};
use crate::cards::{Card, CardList, CardSet, Written};
use crate::rules::{Code, Rule};
use std::sync::Arc;

/// Why some cards are no meld.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flaw {
    TooShort,
    OnlyJokers,
    PinnedButNotWild(Card),
    PinnedToJoker(Card),
    TooLong,
    Repeated(Card),
    SetTooLarge,
    RoundTheCorner,
    /// One suit, with these cards missing and too few wild cards to stand for them.
    Gap(CardSet),
    Mixed,
}

impl Flaw {
    pub fn code(self) -> Code {
        match self {
            Flaw::TooShort => Code::MeldTooShort,
            Flaw::OnlyJokers => Code::MeldOnlyJokers,
            Flaw::PinnedButNotWild(_) | Flaw::PinnedToJoker(_) => Code::PinInvalid,
            _ => Code::MeldInvalid,
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Fault {
    PlayerCount(usize),
    PackTooSmall {
        pack: u32,
        needed: u32,
    },
    HandSize(u32),
    SecondEmptyHand {
        first: Seat,
    },
    TooManyCopies(Card),
    TooManyCards {
        count: u64,
        pack: u32,
    },
    RedealRequired {
        holder: Seat,
        doubles: CardSet,
    },
    UpcardNotRedrawn,
    NoMeld {
        cards: Written,
        flaw: Flaw,
    },
    OpenerRequired {
        melds: Vec<Meld>,
        had_one: bool,
    },
    MeldDuplicate(Meld),
    MeldNotYours {
        cards: Written,
        owner: Seat,
        meld: Meld,
    },
    NoSuchMeld {
        cards: Written,
        to: Target,
        melds: usize,
    },
    RearrangeWithoutPlay,
    MeldedCardRemoved(CardSet),
    OutOfTurn {
        due: Seat,
    },
    GameOver {
        went_out: Option<Seat>,
    },
    DrawRequired,
    DrawAndTake,
    DrawMismatch {
        named: Card,
        top: Card,
    },
    TakeMismatch {
        named: CardList,
        lying: CardList,
    },
    NotInLine(Card),
    TakeTooMany {
        count: usize,
        line: usize,
    },
    TakeNotAllowed,
    BuryRequired,
    BuryNotAllowed {
        with_take: bool,
    },
    /// `played` if a copy was held, but is already used in this turn.
    CardNotHeld {
        card: Card,
        played: bool,
    },
    DeepestNotMelded {
        deepest: Card,
        count: usize,
    },
    DeepestNotInNewMeld {
        deepest: Card,
        meld: Meld,
    },
    TakeBeforeOpening {
        deepest: Card,
        meld: Meld,
    },
    DiscardRequired {
        hand_emptied: bool,
    },
    ShowdownTooEarly,
    HandMismatch {
        not_held: CardList,
        not_shown: CardSet,
        shown: u32,
        held: Option<u32>,
    },
    WrongOutcome {
        claimed: Outcome,
        actual: Outcome,
    },
    WrongWinners {
        claimed: Seats,
        actual: Seats,
    },
    /// `actual` is `None` for a game that was not scored.
    WrongScore {
        seat: Seat,
        claimed: i64,
        actual: Option<i32>,
    },
    WrongDealer {
        named: Seat,
        due: Seat,
        after_redeal: bool,
    },
    GameUnfinished,
    MatchOver {
        winner: Seat,
    },
    // The rest are no breach of a rule: the record cannot be understood, which shows only in play.
    AmbiguousTake {
        card: Card,
        depths: [usize; 2],
    },
    AmbiguousAddition {
        cards: Written,
        candidates: Vec<(usize, Meld)>,
    },
    UnderCardMissing,
    DealerMissing,
}

impl Fault {
    pub fn code(&self) -> Code {
        match self {
            Fault::PlayerCount(_) => Code::PlayerCount,
            Fault::PackTooSmall { .. } => Code::PackTooSmall,
            Fault::HandSize(_) | Fault::SecondEmptyHand { .. } => Code::HandSize,
            Fault::TooManyCopies(_) => Code::TooManyCopies,
            Fault::TooManyCards { .. } => Code::TooManyCards,
            Fault::RedealRequired { .. } => Code::RedealRequired,
            Fault::UpcardNotRedrawn => Code::UpcardNotRedrawn,
            Fault::NoMeld { flaw, .. } => flaw.code(),
            Fault::OpenerRequired { .. } => Code::OpenerRequired,
            Fault::MeldDuplicate(_) => Code::MeldDuplicate,
            Fault::MeldNotYours { .. } => Code::MeldNotYours,
            Fault::NoSuchMeld { .. } => Code::NoSuchMeld,
            Fault::RearrangeWithoutPlay => Code::RearrangeWithoutPlay,
            Fault::MeldedCardRemoved(_) => Code::MeldedCardRemoved,
            Fault::OutOfTurn { .. } => Code::OutOfTurn,
            Fault::GameOver { .. } => Code::GameOver,
            Fault::DrawRequired => Code::DrawRequired,
            Fault::DrawAndTake => Code::DrawAndTake,
            Fault::DrawMismatch { .. } => Code::DrawMismatch,
            Fault::TakeMismatch { .. } | Fault::NotInLine(_) => Code::TakeMismatch,
            Fault::TakeTooMany { .. } => Code::TakeTooMany,
            Fault::TakeNotAllowed => Code::TakeNotAllowed,
            Fault::BuryRequired => Code::BuryRequired,
            Fault::BuryNotAllowed { .. } => Code::BuryNotAllowed,
            Fault::CardNotHeld { .. } => Code::CardNotHeld,
            Fault::DeepestNotMelded { .. } => Code::DeepestNotMelded,
            Fault::DeepestNotInNewMeld { .. } => Code::DeepestNotInNewMeld,
            Fault::TakeBeforeOpening { .. } => Code::TakeBeforeOpening,
            Fault::DiscardRequired { .. } => Code::DiscardRequired,
            Fault::ShowdownTooEarly => Code::ShowdownTooEarly,
            Fault::HandMismatch { .. } => Code::HandMismatch,
            Fault::WrongOutcome { .. } | Fault::WrongWinners { .. } | Fault::WrongScore { .. } => Code::ResultMismatch,
            Fault::WrongDealer { .. } => Code::WrongDealer,
            Fault::GameUnfinished => Code::GameUnfinished,
            Fault::MatchOver { .. } => Code::MatchOver,
            Fault::AmbiguousTake { .. } | Fault::AmbiguousAddition { .. } => Code::Ambiguous,
            Fault::UnderCardMissing | Fault::DealerMissing => Code::MissingKey,
        }
    }

    pub fn breaks_a_rule(&self) -> bool {
        self.code().rule().is_some()
    }
}

/// Why a verdict rests on hidden cards.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Doubt {
    Named(Card),
    Twins,
    Doubles,
    DealtOpener,
    Scores,
    MatchClaim,
}

impl Doubt {
    pub fn rule(self) -> Rule {
        match self {
            Doubt::Named(_) | Doubt::Twins => Rule::H1,
            Doubt::Doubles | Doubt::DealtOpener => Rule::H2,
            Doubt::Scores | Doubt::MatchClaim => Rule::H3,
        }
    }
}

/// A stretch of a game's record. Turns and showdown entries count from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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
    /// Whichever of `meld`, `add` and `table` is written.
    Lay,
    Meld(usize),
    Addition(usize),
    Target(usize),
    Discard,
    Left,
    Outcome,
    Winner,
    Winners,
    Score(Seat),
}

/// What judging one stage brought up. A legal stage allocates nothing here.
#[derive(Debug, Default)]
pub struct Notes {
    pub faults: Vec<(Part, Fault)>,
    pub doubt: Option<(Part, Doubt)>,
    /// The cards cannot be moved as written, so nothing can be played after this.
    pub stuck: bool,
}

impl Notes {
    pub(super) fn is_empty(&self) -> bool {
        self.faults.is_empty() && self.doubt.is_none()
    }

    #[cold]
    pub(super) fn fault(&mut self, part: Part, fault: Fault) {
        self.faults.push((part, fault));
    }

    /// A fault after which the cards cannot be moved.
    #[cold]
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
