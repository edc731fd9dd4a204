//! One option for each point on which the sources, or tables, disagree.

use super::{Rule, spells};
use crate::cards::Pack;
use std::fmt;
use std::ops::RangeInclusive;

/// Declares an option's values with their public names.
macro_rules! choice {
    ($name:ident { $($variant:ident = $text:literal),+ }) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum $name { $($variant),+ }

        impl $name {
            const ALL: &[$name] = &[$($name::$variant),+];
            const NAMES: &[&str] = &[$($text),+];
        }
    };
}

choice!(Wild { Printed = "printed", OppositeColour = "opposite-colour", SameRank = "same-rank" });
choice!(FirstTurn { Dealer = "dealer", Left = "left" });
choice!(Opener { CleanMeld = "clean-meld", PureSequence = "pure-sequence" });
choice!(DrawStyle { Plain = "plain", Exchange = "exchange" });
choice!(TakeStyle { Line = "line", None = "none" });
choice!(GoingOut { Any = "any", Discard = "discard" });
choice!(JokerUpcard { Free = "free", Meld = "meld", Redraw = "redraw", Restart = "restart" });

/// The rules in force at one table: every option with its value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rules {
    pub pack: Pack,
    /// 0 is never.
    pub redeal_doubles: u8,
    pub wild: Wild,
    pub first_turn: FirstTurn,
    pub opener: Opener,
    pub draw: DrawStyle,
    pub take: TakeStyle,
    pub going_out: GoingOut,
    pub joker_upcard: JokerUpcard,
    /// 0 is none.
    pub line_limit: u8,
    pub joker_in_hand: u8,
    pub wins: u16,
}

/// An option, apart from its value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Opt {
    Decks,
    Jokers,
    RedealDoubles,
    Wild,
    FirstTurn,
    Opener,
    Draw,
    Take,
    GoingOut,
    JokerUpcard,
    LineLimit,
    JokerInHand,
    Wins,
}

/// The values an option may have.
pub enum Values {
    Numbers(RangeInclusive<u16>),
    Words(&'static [&'static str]),
}

impl fmt::Display for Values {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Values::Numbers(range) => write!(f, "{} to {}", range.start(), range.end()),
            Values::Words(words) => f.write_str(&words.join(", ")),
        }
    }
}

impl Opt {
    pub const ALL: [Opt; 13] = {
        use Opt::*;
        [
            Decks,
            Jokers,
            RedealDoubles,
            Wild,
            FirstTurn,
            Opener,
            Draw,
            Take,
            GoingOut,
            JokerUpcard,
            LineLimit,
            JokerInHand,
            Wins,
        ]
    };

    /// The name, the values, the rule it bears on, and what it decides.
    fn entry(self) -> (&'static str, Values, Rule, &'static str) {
        use Values::{Numbers, Words};
        match self {
            Opt::Decks => ("decks", Numbers(1..=2), Rule::D1, "decks of 52 cards"),
            Opt::Jokers => ("jokers", Numbers(0..=8), Rule::D1, "printed jokers in all"),
            Opt::RedealDoubles => {
                ("redeal_doubles", Numbers(0..=6), Rule::D6, "doubles in one hand that void the deal; 0 is never")
            }
            Opt::Wild => ("wild", Words(Wild::NAMES), Rule::D5, "which cards are wild besides printed jokers"),
            Opt::FirstTurn => ("first_turn", Words(FirstTurn::NAMES), Rule::T1, "who begins"),
            Opt::Opener => ("opener", Words(Opener::NAMES), Rule::M5, "the meld that a player's melds must include"),
            Opt::Draw => ("draw", Words(DrawStyle::NAMES), Rule::T3, "whether a card is buried before each draw"),
            Opt::Take => ("take", Words(TakeStyle::NAMES), Rule::T2, "whether the line may be taken"),
            Opt::GoingOut => ("going_out", Words(GoingOut::NAMES), Rule::E1, "whether the last card must be discarded"),
            Opt::JokerUpcard => {
                ("joker_upcard", Words(JokerUpcard::NAMES), Rule::T7, "what happens when the upcard is wild")
            }
            Opt::LineLimit => {
                ("line_limit", Numbers(0..=108), Rule::T8, "the longest the line may grow; 0 is no limit")
            }
            Opt::JokerInHand => {
                ("joker_in_hand", Numbers(0..=100), Rule::E3, "points lost for a printed joker left in hand")
            }
            Opt::Wins => ("wins", Numbers(1..=1000), Rule::E5, "games needed to take a match"),
        }
    }

    pub fn name(self) -> &'static str {
        self.entry().0
    }

    pub fn values(self) -> Values {
        self.entry().1
    }

    pub fn rule(self) -> Rule {
        self.entry().2
    }

    pub fn meaning(self) -> &'static str {
        self.entry().3
    }

    pub fn named(name: &str) -> Option<Opt> {
        Opt::ALL.into_iter().find(|option| spells(name, option.name()))
    }

    /// This option set to a number, if it takes that number.
    pub fn numbered(self, number: i64) -> Option<Setting> {
        let Values::Numbers(range) = self.values() else { return None };
        u16::try_from(number).ok().filter(|value| range.contains(value)).map(|value| Setting { option: self, value })
    }

    /// This option set to the value that `text` spells.
    pub fn parse(self, text: &str) -> Option<Setting> {
        match self.values() {
            Values::Numbers(_) => self.numbered(text.trim().parse().ok()?),
            Values::Words(words) => {
                let value = words.iter().position(|word| spells(text, word))? as u16;
                Some(Setting { option: self, value })
            }
        }
    }

    /// Every value of this option.
    pub fn settings(self) -> impl Iterator<Item = Setting> {
        let values = match self.values() {
            Values::Numbers(range) => range,
            Values::Words(words) => 0..=words.len() as u16 - 1,
        };
        values.map(move |value| Setting { option: self, value })
    }
}

/// An option with one of its values.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Setting {
    option: Opt,
    /// The number, or the word's place among the option's words.
    value: u16,
}

impl Setting {
    pub fn option(self) -> Opt {
        self.option
    }

    pub fn number(self) -> u16 {
        self.value
    }

    /// The value's name, if the option takes words.
    pub fn word(self) -> Option<&'static str> {
        match self.option.values() {
            Values::Words(words) => Some(words[usize::from(self.value)]),
            Values::Numbers(_) => None,
        }
    }

    pub fn value_text(self) -> String {
        self.word().map_or_else(|| self.value.to_string(), String::from)
    }
}

impl fmt::Display for Setting {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}: {}", self.option.name(), self.value_text())
    }
}

impl Rules {
    pub fn get(&self, option: Opt) -> Setting {
        let value = match option {
            Opt::Decks => self.pack.decks.into(),
            Opt::Jokers => self.pack.jokers.into(),
            Opt::RedealDoubles => self.redeal_doubles.into(),
            Opt::Wild => self.wild as u16,
            Opt::FirstTurn => self.first_turn as u16,
            Opt::Opener => self.opener as u16,
            Opt::Draw => self.draw as u16,
            Opt::Take => self.take as u16,
            Opt::GoingOut => self.going_out as u16,
            Opt::JokerUpcard => self.joker_upcard as u16,
            Opt::LineLimit => self.line_limit.into(),
            Opt::JokerInHand => self.joker_in_hand.into(),
            Opt::Wins => self.wins,
        };
        Setting { option, value }
    }

    pub(super) fn set(&mut self, Setting { option, value }: Setting) {
        // A setting is always within its option's range, so these casts and look-ups hold.
        let (small, place) = (value as u8, usize::from(value));
        match option {
            Opt::Decks => self.pack.decks = small,
            Opt::Jokers => self.pack.jokers = small,
            Opt::RedealDoubles => self.redeal_doubles = small,
            Opt::Wild => self.wild = Wild::ALL[place],
            Opt::FirstTurn => self.first_turn = FirstTurn::ALL[place],
            Opt::Opener => self.opener = Opener::ALL[place],
            Opt::Draw => self.draw = DrawStyle::ALL[place],
            Opt::Take => self.take = TakeStyle::ALL[place],
            Opt::GoingOut => self.going_out = GoingOut::ALL[place],
            Opt::JokerUpcard => self.joker_upcard = JokerUpcard::ALL[place],
            Opt::LineLimit => self.line_limit = small,
            Opt::JokerInHand => self.joker_in_hand = small,
            Opt::Wins => self.wins = value,
        }
    }
}
