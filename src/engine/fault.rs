//! Every way to break a rule, with its facts.

use super::{Argument, Meld, Outcome, Seat, Seats, Swap, Target};
use crate::cards::{Card, CardSet, Slot};
use crate::rules::Code;

/// Why some cards are no meld.
///
/// ```
/// use vazhushal::{CardSet, Flaw, MeldRules, RuleSet};
///
/// let rules = MeldRules::new(&RuleSet::Erase.for_players(2), None);
/// assert_eq!(rules.judge("KS AS 2S".parse::<CardSet>()?), Err(Flaw::RoundTheCorner));
/// # Ok::<(), vazhushal::NotACard>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Flaw {
    /// Fewer than three cards.
    TooShort,
    /// Printed jokers alone.
    OnlyJokers,
    /// This card is pinned to another, and is not wild.
    PinnedButNotWild(Card),
    /// This card is pinned to a printed joker.
    PinnedToJoker(Card),
    /// More than 13 cards.
    TooLong,
    /// This card is there twice.
    Repeated(Card),
    /// One rank, and more than four cards.
    SetTooLarge,
    /// The ace would be both high and low.
    RoundTheCorner,
    /// One suit, with these cards missing and too few wild cards to stand for them.
    Gap(CardSet),
    /// Neither one suit nor one rank.
    Mixed,
}

impl Flaw {
    /// The code that reports give it.
    pub fn code(self) -> Code {
        match self {
            Flaw::TooShort => Code::MeldTooShort,
            Flaw::OnlyJokers => Code::MeldOnlyJokers,
            Flaw::PinnedButNotWild(_) | Flaw::PinnedToJoker(_) => Code::PinInvalid,
            Flaw::TooLong
            | Flaw::Repeated(_)
            | Flaw::SetTooLarge
            | Flaw::RoundTheCorner
            | Flaw::Gap(_)
            | Flaw::Mixed => Code::MeldInvalid,
        }
    }
}

/// A broken rule, with its facts.
///
/// ```
/// use vazhushal::{Fault, RuleSet, State, Turn};
///
/// let state = State::deal(RuleSet::Erase.for_players(2), 2, 7)?;
/// let refusal = state.check(&Turn::taking(5)).unwrap_err();
/// assert_eq!(refusal.faults[0], Fault::TakeTooMany { count: 5, line: 1 });
/// # Ok::<(), vazhushal::CannotDeal>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant says what its fields are")]
pub enum Fault {
    /// The game cannot be played by this number of players.
    PlayerCount(usize),
    /// The `pack` has fewer cards than are `needed`.
    PackTooSmall { pack: u32, needed: u32 },
    /// A hand was dealt this number of cards, which is not 13.
    HandSize(u32),
    /// A state has an empty hand besides the `first`.
    SecondEmptyHand { first: Seat },
    /// The pack has no more copies of this card.
    TooManyCopies(Card),
    /// A deal or state comes to `count` cards, which is more than the `pack`.
    TooManyCards { count: u64, pack: u32 },
    /// Play goes on although the `holder` was dealt these `doubles`.
    RedealRequired { holder: Seat, doubles: CardSet },
    /// The joker turned up should have gone back into the stock.
    UpcardNotRedrawn,
    /// These `cards` have a `flaw`.
    NoMeld { cards: Vec<Slot>, flaw: Flaw },
    /// There is no opener among the `melds`. `had_one` says whether there was one before.
    OpenerRequired { melds: Vec<Meld>, had_one: bool },
    /// The player would have this meld twice.
    MeldDuplicate(Meld),
    /// `cards` are added to a `meld` of another `owner`.
    MeldNotYours { cards: Vec<Slot>, owner: Seat, meld: Meld },
    /// `cards` are added `to` a meld that the player does not have. `melds` is how many they have.
    NoSuchMeld { cards: Vec<Slot>, to: Target, melds: usize },
    /// No meld of the player has a wild card that this could replace.
    NothingToSwap(Swap),
    /// Melds are rearranged, and no card is put on the table.
    RearrangeWithoutPlay,
    /// These cards are taken back from the table.
    MeldedCardRemoved(CardSet),
    /// Another player is `due`.
    OutOfTurn { due: Seat },
    /// The game has ended: a player `went_out`, or else the stock ran out.
    GameOver { went_out: Option<Seat> },
    /// The turn has neither a draw nor a take.
    DrawRequired,
    /// The turn has both a draw and a take.
    DrawAndTake,
    /// The card `named` is not the `top` of the stock.
    DrawMismatch { named: Card, top: Card },
    /// The cards `named` are not those `lying` on top of the line.
    TakeMismatch { named: Vec<Card>, lying: Vec<Card> },
    /// This card is not in the line.
    NotInLine(Card),
    /// The `count` taken is more than the `line` has.
    TakeTooMany { count: usize, line: usize },
    /// These rules have no takes.
    TakeNotAllowed,
    /// A card must be buried before the draw.
    BuryRequired,
    /// A burial is not allowed: in a turn that takes if `with_take`, and otherwise under these rules at all.
    BuryNotAllowed { with_take: bool },
    /// The player lacks this `card`, or has already `played` it in this turn.
    CardNotHeld { card: Card, played: bool },
    /// The `deepest` of `count` cards taken stays off the table.
    DeepestNotMelded { deepest: Card, count: usize },
    /// The `deepest` card taken goes into a `meld` that is not new.
    DeepestNotInNewMeld { deepest: Card, meld: Meld },
    /// The `deepest` card taken goes into a `meld` that does not open, and no opener comes from the hand.
    TakeBeforeOpening { deepest: Card, meld: Meld },
    /// The turn has no discard. `hand_emptied` says whether melding left no card to discard.
    DiscardRequired { hand_emptied: bool },
    /// The stock has not run out.
    ShowdownTooEarly,
    /// The cards shown differ from the hand by `not_held` and `not_shown`. `shown` and `held` are the two sizes.
    HandMismatch { not_held: Vec<Card>, not_shown: CardSet, shown: u32, held: Option<u32> },
    /// The outcome `claimed` is not the `actual` one.
    WrongOutcome { claimed: Outcome, actual: Outcome },
    /// The winners `claimed` are not the `actual` ones.
    WrongWinners { claimed: Seats, actual: Seats },
    /// The score `claimed` for a `seat` is not the `actual` one, or the game has none.
    WrongScore { seat: Seat, claimed: i64, actual: Option<i32> },
    /// The player `claimed` to be next is not the `actual` one, or the game has ended.
    WrongNext { claimed: Seat, actual: Option<Seat> },
    /// The games `claimed` as won by a `seat` are not the `actual` number.
    WrongWins { seat: Seat, claimed: i64, actual: u32 },
    /// A match's result lists `claimed` games, but the record has `actual`.
    WrongGames { claimed: usize, actual: usize },
    /// The dealer `named` is not the one `due`. `after_redeal` says whether the last deal was void.
    WrongDealer { named: Seat, due: Seat, after_redeal: bool },
    /// The game before this one is not finished.
    GameUnfinished,
    /// The match already has its `winner`.
    MatchOver { winner: Seat },
    /// Ambiguous, not illegal: the `card` is in the line at both `depths`.
    AmbiguousTake { card: Card, depths: [usize; 2] },
    /// Ambiguous: `cards` could go to any of the `candidates`, each with its number.
    AmbiguousAddition { cards: Vec<Slot>, candidates: Vec<(usize, Meld)> },
    /// Ambiguous: the `card` could replace any of these `choices`, each a meld's number and its wild card.
    AmbiguousSwap { card: Card, choices: Vec<(usize, Card)> },
    /// The record lacks the under card, which these rules need.
    UnderCardMissing,
    /// The record does not say who dealt.
    DealerMissing,
    /// In a player's view: a fault of this kind, which only cards that they have not seen would show.
    OutOfView(Code),
    /// The number of `cards` in the line is over its `limit`.
    LineTooLong { cards: usize, limit: usize },
    /// This player has resigned or forfeited.
    HasLeft(Seat),
    /// The game has ended, as only the `winner` is still in it.
    OthersHaveLeft { winner: Seat },
    /// This game has no such seat.
    NoSuchSeat(Seat),
    /// Whatever the hidden cards are, a rule is broken.
    Impossible(Box<Argument>),
}

impl Fault {
    /// The code that reports give it.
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
            Fault::NoSuchMeld { .. } | Fault::NothingToSwap(_) => Code::NoSuchMeld,
            Fault::RearrangeWithoutPlay => Code::RearrangeWithoutPlay,
            Fault::MeldedCardRemoved(_) => Code::MeldedCardRemoved,
            Fault::OutOfTurn { .. } | Fault::HasLeft(_) => Code::OutOfTurn,
            Fault::GameOver { .. } | Fault::OthersHaveLeft { .. } => Code::GameOver,
            Fault::LineTooLong { .. } => Code::LineTooLong,
            Fault::NoSuchSeat(_) => Code::UnknownPlayer,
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
            Fault::WrongOutcome { .. }
            | Fault::WrongWinners { .. }
            | Fault::WrongScore { .. }
            | Fault::WrongNext { .. }
            | Fault::WrongWins { .. }
            | Fault::WrongGames { .. } => Code::ResultMismatch,
            Fault::OutOfView(code) => *code,
            Fault::Impossible(argument) => argument.code,
            Fault::WrongDealer { .. } => Code::WrongDealer,
            Fault::GameUnfinished => Code::GameUnfinished,
            Fault::MatchOver { .. } => Code::MatchOver,
            Fault::AmbiguousTake { .. } | Fault::AmbiguousAddition { .. } | Fault::AmbiguousSwap { .. } => {
                Code::Ambiguous
            }
            Fault::UnderCardMissing | Fault::DealerMissing => Code::MissingKey,
        }
    }

    pub(crate) fn breaks_a_rule(&self) -> bool {
        self.code().rule().is_some()
    }
}
