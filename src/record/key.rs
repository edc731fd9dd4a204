//! The keys of the format, and which mapping takes which.

macro_rules! keys {
    ($($key:ident = $name:literal),+ $(,)?) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Key { $($key),+ }

        impl Key {
            pub const fn name(self) -> &'static str {
                match self { $(Key::$key => $name),+ }
            }

            /// In quotes, with its colon.
            #[inline(always)]
            pub(super) const fn in_json(self) -> &'static str {
                match self { $(Key::$key => concat!('"', $name, "\":")),+ }
            }
        }
    };
}

keys! {
    Player = "player", Discard = "discard", Draw = "draw", Meld = "meld", Take = "take", Add = "add", Cards = "cards",
    To = "to", Bury = "bury", Table = "table", Left = "left",
    Version = "vazhushal", Id = "id", Notation = "notation", Rules = "rules", Players = "players", Dealer = "dealer",
    Deal = "deal", State = "state", Turns = "turns", Move = "move", Showdown = "showdown", Result = "result", Games = "games",
    Hands = "hands", Under = "under", Upcard = "upcard", Stock = "stock", Next = "next", Melds = "melds", Line = "line",
    UpcardInLine = "upcard_in_line", MayRestart = "may_restart", Top = "top", Count = "count", Buried = "buried",
    Outcome = "outcome", Winner = "winner", Winners = "winners", Scores = "scores",
    Base = "base", Decks = "decks", Jokers = "jokers", RedealDoubles = "redeal_doubles", Wild = "wild",
    FirstTurn = "first_turn", Opener = "opener", GoingOut = "going_out", JokerUpcard = "joker_upcard",
    LineLimit = "line_limit", JokerInHand = "joker_in_hand", Wins = "wins",
}

/// A set of keys.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Keys(u64);

impl Keys {
    pub fn has(self, key: Key) -> bool {
        self.0 >> key as u8 & 1 == 1
    }

    pub fn with(self, key: Key) -> Keys {
        Keys(self.0 | 1 << key as u8)
    }
}

/// A mapping with fixed keys.
#[derive(Debug)]
pub(super) struct Shape {
    pub what: &'static str,
    pub keys: &'static [Key],
    pub names: &'static [&'static str],
    /// The key that some JSON begins with, spelt exactly, and the length of that with its colon.
    pub in_json: fn(&[u8; 20]) -> Option<(Key, usize)>,
}

macro_rules! shape {
    ($what:literal, $($key:ident)+) => {{
        // Not a loop, so that each key is compared as a constant.
        #[inline(always)]
        fn in_json(json: &[u8; 20]) -> Option<(Key, usize)> {
            $(if json.starts_with(Key::$key.in_json().as_bytes()) {
                return Some((Key::$key, Key::$key.in_json().len()));
            })+
            None
        }
        Shape { what: $what, keys: &[$(Key::$key),+], names: &[$(Key::$key.name()),+], in_json }
    }};
}

pub(super) mod shapes {
    use super::{Key, Shape};

    pub const DOCUMENT: Shape =
        shape!("a document", Version Id Notation Rules Players Dealer Deal State Turns Move Showdown Result Games);
    pub const GAME: Shape = shape!("a game of a match", Version Id Dealer Deal State Turns Move Showdown Result);
    pub const RULES: Shape = shape!(
        "the rules",
        Base Decks Jokers RedealDoubles Wild FirstTurn Opener Draw Take GoingOut JokerUpcard LineLimit
        JokerInHand Wins
    );
    pub const DEAL: Shape = shape!("a deal", Hands Under Upcard Stock);
    pub const STATE: Shape = shape!("a state", Next Hands Melds Line Under Stock UpcardInLine MayRestart);
    pub const STOCK: Shape = shape!("a stock", Top Count Buried);
    pub const TURN: Shape = shape!("a turn", Player Draw Discard Meld Take Add Bury Table);
    pub const TAKE: Shape = shape!("a take", To);
    pub const ADDITION: Shape = shape!("an addition", Cards To);
    pub const SHOW: Shape = shape!("a showdown entry", Player Meld Add Table Left);
    pub const RESULT: Shape = shape!("a result", Outcome Winner Winners Scores);
}

/// Whether a key is the user's own, and so ignored.
pub(super) fn is_users_own(key: &str) -> bool {
    key.trim_start().starts_with('_') || crate::rules::spells(key, "note") || crate::rules::spells(key, "meta")
}
