//! The codes that reports carry. They are public and permanent.

use super::{Opt, Rule, spells};

/// Each code has the rule that it enforces, or else its meaning. A new one goes last, so that the others keep their numbers.
macro_rules! codes {
    (@rule $rule:ident) => { Some(Rule::$rule) };
    (@rule $meaning:literal) => { None };
    (@meaning $rule:ident) => { Rule::$rule.gist() };
    (@meaning $meaning:literal) => { $meaning };
    (@doc $rule:ident) => { concat!("under rule ", stringify!($rule)) };
    (@doc $meaning:literal) => { $meaning };
    ($($code:ident = $name:literal $about:tt,)+) => {
        /// The kind of an error or a warning.
        ///
        /// ```
        /// use vazhushal::{Code, Rule};
        ///
        /// assert_eq!(Code::named("take-before-opening").and_then(Code::rule), Some(Rule::T6));
        /// ```
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[non_exhaustive]
        pub enum Code {
            $(#[doc = concat!("`", $name, "`: ", codes!(@doc $about), ".")] $code,)+
        }

        impl Code {
            pub(crate) const ALL: &[Code] = &[$(Code::$code,)+];

            /// As reports give it, such as `take-before-opening`.
            pub fn name(self) -> &'static str {
                match self { $(Code::$code => $name,)+ }
            }

            /// The rule that this code mainly enforces. Codes of unreadable input and warnings have none.
            pub fn rule(self) -> Option<Rule> {
                match self { $(Code::$code => codes!(@rule $about),)+ }
            }

            /// What it means, in one line.
            pub fn meaning(self) -> &'static str {
                match self { $(Code::$code => codes!(@meaning $about),)+ }
            }
        }
    };
}

codes! {
    PlayerCount = "player-count" D1,
    PackTooSmall = "pack-too-small" D1,
    HandSize = "hand-size" D2,
    TooManyCopies = "too-many-copies" D3,
    TooManyCards = "too-many-cards" D3,
    RedealRequired = "redeal-required" D6,
    UpcardNotRedrawn = "upcard-not-redrawn" D7,
    MeldTooShort = "meld-too-short" M1,
    MeldInvalid = "meld-invalid" M2,
    MeldOnlyJokers = "meld-only-jokers" M3,
    PinInvalid = "pin-invalid" M4,
    OpenerRequired = "opener-required" M5,
    MeldDuplicate = "meld-duplicate" M6,
    MeldNotYours = "meld-not-yours" M7,
    NoSuchMeld = "no-such-meld" M7,
    RearrangeWithoutPlay = "rearrange-without-play" M8,
    MeldedCardRemoved = "melded-card-removed" M8,
    OutOfTurn = "out-of-turn" T1,
    GameOver = "game-over" T1,
    DrawRequired = "draw-required" T2,
    DrawAndTake = "draw-and-take" T2,
    DrawMismatch = "draw-mismatch" T2,
    TakeMismatch = "take-mismatch" T2,
    TakeTooMany = "take-too-many" T2,
    TakeNotAllowed = "take-not-allowed" T2,
    BuryRequired = "bury-required" T3,
    BuryNotAllowed = "bury-not-allowed" T3,
    CardNotHeld = "card-not-held" T4,
    DeepestNotMelded = "deepest-not-melded" T5,
    DeepestNotInNewMeld = "deepest-not-in-new-meld" T5,
    TakeBeforeOpening = "take-before-opening" T6,
    DiscardRequired = "discard-required" T8,
    ShowdownTooEarly = "showdown-too-early" E2,
    HandMismatch = "hand-mismatch" E2,
    ResultMismatch = "result-mismatch" E4,
    WrongDealer = "wrong-dealer" E5,
    GameUnfinished = "game-unfinished" E5,
    MatchOver = "match-over" E5,
    Io = "io" "the file could not be opened or read",
    Syntax = "syntax" "the text is not well-formed JSON or YAML, is not text, or holds no document",
    UnknownKey = "unknown-key" "a key that the format does not have",
    DuplicateKey = "duplicate-key" "a key, or a player's entry, is given twice",
    MissingKey = "missing-key" "a key that is needed is left out",
    BadValue = "bad-value" "a value of the wrong kind, or out of range",
    BadCard = "bad-card" "a word that is no card, or a hidden card or pin where none may stand",
    UnknownPlayer = "unknown-player" "a name that is not among the players",
    Ambiguous = "ambiguous" "something that can be read in two ways",
    UnsupportedVersion = "unsupported-version" "a format version that this program does not know",
    Limit = "limit" "the document is too large, too deeply nested, or expands to too much",
    HiddenCards = "hidden-cards" "a warning: the verdict rests on cards that the record does not show",
    Undecided = "undecided" "a warning: a search ran out of steps before it knew whether a deal fits the record, or an unfinished turn can be finished",
    SwapOrAdd = "swap-or-add" "a warning: a wild card was read as a hidden one, where the player may have meant to swap it out of a meld",
    TurnNumber = "turn-number" "a warning: the number written for a turn is not its own",
    Stopped = "stopped" "a warning: with --keep-going, the replay could not go on past this point",
    NoShowdown = "no-showdown" "a warning: the stock ran out, no showdown is recorded, and one could change the winner",
    HiddenDouble = "hidden-double" "a warning, beside the error redeal-required: play shows that a hidden hand was dealt the doubles that void the deal",
    FoulStands = "foul-stands" "a warning: a rule was broken, and the table let it stand",
    NoFoul = "no-foul" "a warning: the record lets a foul stand where there is none",
    Gap = "gap" "a warning: the record says how the table lies, and not how it came to",
    LineTooLong = "line-too-long" T8,
}

impl Code {
    /// The code of this name.
    pub fn named(name: &str) -> Option<Code> {
        Code::ALL.iter().copied().find(|code| spells(name, code.name()))
    }

    /// The options whose value can decide whether this fault arises.
    pub(crate) fn options(self) -> Vec<Opt> {
        Opt::ALL.into_iter().filter(|option| option.excuses().contains(&self)).collect()
    }
}

impl serde::Serialize for Code {
    fn serialize<S: serde::Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.serialize_str(self.name())
    }
}
