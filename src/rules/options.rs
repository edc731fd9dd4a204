//! One option for each point on which the sources, or tables, disagree. Each is declared here and nowhere else:
//! the keys of `rules`, `--set`, `compare`, the schema and the rules page all follow from this list.

use super::Preset::{Always, ByPlayers, BySet, PerDeck};
use super::{Code, Preset, Rule, Setting, Values};

macro_rules! options {
    ($(
        $option:ident $name:ident: $kind:ident $(in $least:literal..=$most:literal)? $({ $($value:ident = $word:literal),+ })?,
        $rule:ident $meaning:literal,
        preset $preset:expr,
        excuses [$($code:ident),*];
    )+) => {
        /// The rules in force at one table: every option with its value.
        ///
        /// ```
        /// use vazhushal::{RuleSet, Wild};
        ///
        /// let mut rules = RuleSet::Chennai.for_players(4);
        /// assert_eq!((rules.decks, rules.wild), (2, Wild::OppositeColour));
        /// rules.line_limit = 10;
        /// ```
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[non_exhaustive]
        pub struct Rules {
            $(#[doc = concat!("Rule ", stringify!($rule), ": ", $meaning, ".")] pub $name: $kind,)+
        }

        /// An option, apart from its value.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Opt { $(#[doc = $meaning] $option),+ }

        impl Opt {
            /// In the order declared.
            pub const ALL: [Opt; [$(Opt::$option),+].len()] = [$(Opt::$option),+];

            /// Its key under `rules`.
            pub const fn name(self) -> &'static str {
                match self { $(Opt::$option => stringify!($name)),+ }
            }

            /// What it may be set to.
            pub fn values(self) -> Values {
                match self { $(Opt::$option => $(Values::Numbers($least..=$most))? $(Values::Words(&[$($word),+]))?),+ }
            }

            /// The rule that it bears on.
            pub fn rule(self) -> Rule {
                match self { $(Opt::$option => Rule::$rule),+ }
            }

            /// What it decides.
            pub fn meaning(self) -> &'static str {
                match self { $(Opt::$option => $meaning),+ }
            }

            /// Its value in each rule set.
            pub fn preset(self) -> Preset<u16> {
                match self { $(Opt::$option => $preset.map(|value: $kind| value as u16)),+ }
            }

            /// The faults that another value of it may do away with.
            pub fn excuses(self) -> &'static [Code] {
                match self { $(Opt::$option => &[$(Code::$code),*]),+ }
            }
        }

        impl Rules {
            /// `value` gives a number that is in the option's range, or a word's place among its words.
            pub(super) fn from_values(value: impl Fn(Opt) -> u16) -> Rules {
                Rules { $($name: options!(@value value(Opt::$option), $kind $($($value)+)?)),+ }
            }

            pub(crate) fn get(&self, option: Opt) -> Setting {
                Setting { option, value: match option { $(Opt::$option => self.$name as u16),+ } }
            }
        }

        $(options!(@choice $name $kind $meaning $($($value $word)+)?);)+
    };

    (@value $number:expr, $kind:ident) => { $number as $kind };
    (@value $number:expr, $kind:ident $($value:ident)+) => { [$($kind::$value),+][usize::from($number)] };

    (@choice $name:ident $kind:ident $meaning:literal) => {};
    (@choice $name:ident $kind:ident $meaning:literal $first:ident $first_word:literal $($value:ident $word:literal)+) => {
        #[doc = concat!("The option `", stringify!($name), "`: ", $meaning, ".\n\n```")]
        /// let mut rules = vazhushal::RuleSet::Chennai.for_players(2);
        #[doc = concat!("rules.", stringify!($name), " = vazhushal::", stringify!($kind), "::", stringify!($first), ";")]
        /// assert!(vazhushal::State::deal(rules, 2, 7).is_ok());
        /// ```
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[non_exhaustive]
        pub enum $kind {
            #[doc = concat!("`", $first_word, "`")] $first,
            $(#[doc = concat!("`", $word, "`")] $value),+
        }
    };
}

options! {
    Decks decks: u8 in 1..=2,
    D1 "decks of 52 cards",
    preset ByPlayers { two: 1, more: 2 },
    excuses [PackTooSmall, TooManyCopies, TooManyCards];

    Jokers jokers: u8 in 0..=8,
    D1 "printed jokers in all",
    preset PerDeck(2),
    excuses [PackTooSmall, TooManyCopies, TooManyCards, GameOver, ShowdownTooEarly];

    RedealDoubles redeal_doubles: u8 in 0..=6,
    D6 "doubles in one hand that void the deal; 0 is never",
    preset BySet { erase: 1, literal: 1, chennai: 3 },
    excuses [RedealRequired];

    Wild wild: Wild { Printed = "printed", OppositeColour = "opposite-colour", SameRank = "same-rank" },
    D5 "which cards are wild besides printed jokers",
    preset BySet { erase: Wild::Printed, literal: Wild::Printed, chennai: Wild::OppositeColour },
    excuses [
        PackTooSmall, TooManyCopies, TooManyCards, UpcardNotRedrawn, DeepestNotMelded, DeepestNotInNewMeld,
        MeldInvalid, PinInvalid, NoSuchMeld, MeldNotYours, TakeBeforeOpening, GameOver, ShowdownTooEarly
    ];

    FirstTurn first_turn: FirstTurn { Dealer = "dealer", Left = "left" },
    T1 "who begins",
    preset BySet { erase: FirstTurn::Dealer, literal: FirstTurn::Dealer, chennai: FirstTurn::Left },
    excuses [OutOfTurn, CardNotHeld];

    Opener opener: Opener { CleanMeld = "clean-meld", PureSequence = "pure-sequence" },
    M5 "the meld that a player's melds must include",
    preset BySet { erase: Opener::CleanMeld, literal: Opener::CleanMeld, chennai: Opener::PureSequence },
    excuses [UpcardNotRedrawn, DeepestNotMelded, DeepestNotInNewMeld, OpenerRequired, TakeBeforeOpening];

    Draw draw: DrawStyle { Plain = "plain", Exchange = "exchange" },
    T3 "whether a card is buried before each draw",
    preset BySet { erase: DrawStyle::Plain, literal: DrawStyle::Exchange, chennai: DrawStyle::Plain },
    excuses [BuryRequired, BuryNotAllowed];

    Take take: TakeStyle { Line = "line", None = "none" },
    T2 "whether the line may be taken",
    preset BySet { erase: TakeStyle::Line, literal: TakeStyle::None, chennai: TakeStyle::Line },
    excuses [TakeNotAllowed];

    GoingOut going_out: GoingOut { Any = "any", Discard = "discard" },
    E1 "whether the last card must be discarded",
    preset BySet { erase: GoingOut::Any, literal: GoingOut::Any, chennai: GoingOut::Discard },
    excuses [DrawRequired, DiscardRequired];

    JokerUpcard joker_upcard: JokerUpcard { Free = "free", Meld = "meld", Redraw = "redraw", Restart = "restart" },
    T7 "what happens when the upcard is wild",
    preset Always(JokerUpcard::Free),
    excuses [UpcardNotRedrawn, DeepestNotMelded, DeepestNotInNewMeld, TakeBeforeOpening];

    LineLimit line_limit: u8 in 0..=108,
    T8 "the longest the line may grow; 0 is no limit",
    preset Always(0),
    excuses [TakeTooMany, TakeMismatch, ShowdownTooEarly, LineTooLong];

    JokerInHand joker_in_hand: u8 in 0..=100,
    E3 "points lost for a printed joker left in hand",
    preset Always(0),
    excuses [ResultMismatch];

    Wins wins: u16 in 1..=1000,
    E5 "games needed to take a match",
    preset Always(5),
    excuses [];
}
