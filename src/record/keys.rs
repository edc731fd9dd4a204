//! The keys of the format, and the mappings that they make up. Each is declared here and nowhere else: what the reader
//! accepts and suggests, the schema and the manual's page of keys all follow from these lists.

use crate::cards::spelling::Notation;
use crate::engine::Outcome;
use crate::rules::{Code, Opt, RuleSet, Values, spells};

/// The type of a key's value.
#[derive(Clone, Copy)]
pub enum Holds {
    Version,
    /// Any scalar, as typed.
    Text,
    Anything,
    OneOf(&'static [&'static str]),
    Range(u16, u16),
    Flag,
    Number,
    Count,
    Name,
    /// A list of different names.
    Players,
    Card,
    Cards,
    Melds,
    Mapping(&'static MappingShape),
    /// A mapping or a line of text, either of which may be nested under a player's name.
    Step(&'static MappingShape),
    /// A list of steps, a block of lines, or a mapping from numbers to steps.
    Steps(&'static MappingShape),
    /// Part of a line of text.
    Clause,
    ListOf(&'static Holds),
    ByPlayer(&'static Holds),
    AnyOf(&'static [Holds]),
}

macro_rules! keys {
    ($($key:ident $name:literal $holds:expr, $meaning:literal;)+) => {
        /// A key of the format. Two that share a name but hold different things are different keys.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Key { $($key,)+ Option(Opt) }

        impl Key {
            pub const fn name(self) -> &'static str {
                match self { $(Key::$key => $name,)+ Key::Option(option) => option.name() }
            }

            /// The key's bit in a set of keys. This is quick only for a key that is known when compiling.
            #[inline(always)]
            pub(super) const fn bit(self) -> u128 {
                enum Index { $($key,)+ }
                1 << match self {
                    Key::Option(option) => option as usize,
                    $(Key::$key => Opt::ALL.len() + Index::$key as usize,)+
                }
            }

            pub(super) fn meaning(self) -> &'static str {
                match self { $(Key::$key => $meaning,)+ Key::Option(option) => option.meaning() }
            }

            pub(super) fn holds(self) -> Holds {
                use Holds::*;
                match self {
                    $(Key::$key => const { $holds },)+
                    Key::Option(option) => match option.values() {
                        Values::Words(words) => OneOf(words),
                        Values::Numbers(range) => Range(*range.start(), *range.end()),
                    },
                }
            }
        }
    };
}

// Rust 1.88 needs the `const` blocks to give a reference to a static the `'static` lifetime.
keys! {
    Schema "$schema" Text, "where an editor finds the JSON Schema; ignored";
    Version "vazhushal" Version, "the format version";
    Id "id" Text, "your name for this record, which reports repeat as text";
    Date "date" Text, "when it was played, as free text that reports repeat";
    Event "event" Text, "what it was part of, likewise";
    Site "site" Text, "where it was played, likewise";
    Notation "notation" OneOf(&Notation::NAMES), "whether T is the ten (english) or the ace (russian)";
    Rules "rules" AnyOf(&[OneOf(&RuleSet::NAMES), const { Mapping(&RULES) }]), "a rule set, or one with options changed; erase if left out";
    Base "base" OneOf(&RuleSet::NAMES), "the rule set that the options change";
    Members "members" Anything, "in a club's file, its members and their other spellings";
    Players "players" Players, "the players, clockwise: a list, or one string with commas";
    Games "games" ListOf(&const { Mapping(&GAME_OF_MATCH) }), "the games of a match";
    Dealer "dealer" Name, "who dealt; in a match, only the first game needs it";
    Deal "deal" Mapping(&DEAL), "the cards as dealt";
    State "state" Mapping(&STATE), "a game in progress, in place of dealer and deal";
    Turns "turns" Steps(&TURN), "the turns in order, and among them any [ruling](#a-ruling)";
    Move "move" Step(&TURN), "one proposed turn, in place of turns";
    Showdown "showdown" Steps(&SHOW), "what each player lays and shows after a stock-out, each at most once";
    Result "result" Mapping(&RESULT), "the result claimed";
    MatchResult "result" Mapping(&MATCH_RESULT), "the result claimed";

    DealtHands "hands" ByPlayer(&AnyOf(&[Cards, Count])), "each player's cards, or a number of hidden cards; a hand left out is 13";
    Under "under" Card, "the card beneath the stock; needed unless only printed jokers are wild";
    Upcard "upcard" Card, "the card turned up to start the line";
    DealtStock "stock" AnyOf(&[Cards, Count]), "the stock in drawing order, without the under card; it may stop early";
    DealStands "stands" Flag, "whether the table let a wrong hand size or an undeclared double stand (A1)";

    Next "next" Name, "whose turn it is; in a state, hands must have theirs";
    Hands "hands" ByPlayer(&AnyOf(&[Cards, Count, OneOf(&[UNKNOWN_HAND])])), "each player's cards, or a number of hidden cards; one that is unknown, or left out of a state, never empties";
    Melds "melds" ByPlayer(&Melds), "each player's melds";
    Line "line" Cards, "the discards in order; the last is on top";
    Stock "stock" AnyOf(&[Count, Cards, const { Mapping(&STOCK) }]), "how many cards can still be drawn, or the top ones, or both; with no count, that of a state never runs out";
    UpcardInLine "upcard_in_line" Flag, "whether the line's oldest card is the dealer's upcard (T7); in a state, as may_restart if left out";
    MayRestart "may_restart" Flag, "whether the restart of rule T7 applies to this turn; false if left out";
    StateStands "stands" Flag, "whether the melds stand as they are, after fouls that were let stand (A1)";
    Resigned "resigned" ListOf(&Name), "the players who have resigned or forfeited (A3)";
    Penalties "penalties" ByPlayer(&Count), "the points that players have been penalised so far (A4)";
    Top "top" Cards, "the next cards to be drawn";
    Count "count" Count, "how many cards can still be drawn";
    Buried "buried" Cards, "cards put beneath a stock that has no count, which are seen but never drawn";

    Turn "turn" Count, "its number, from 1; one that is not its own gives a warning";
    Player "player" Name, "who plays";
    Bury "bury" Card, "the card put beneath the stock (T3), or XX if it was not seen";
    Draw "draw" AnyOf(&[Card, OneOf(&[UNNAMED_DRAW]), Flag]), "the card drawn; stock, XX or true leave it unnamed, and false is no draw";
    Take "take" TAKEN, "how many cards are taken from the line, all those cards, or the deepest; 0 is no take";
    Wipe "wipe" TAKEN, "another name for take";
    Deepest "to" Card, "the deepest card taken";
    Swap "swap" AnyOf(&[Clause, ListOf(&Clause)]), "cards that take the place of wild cards in the player's melds, as in 5C for JK in 2";
    Meld "meld" Melds, "melds laid";
    Add "add" AnyOf(&[Cards, const { Mapping(&ADDITION) }, ListOf(&AnyOf(&[Cards, const { Mapping(&ADDITION) }]))]), "cards added to the player's melds, in order; a list of cards is one addition";
    Cards "cards" Cards, "the cards added";
    To "to" AnyOf(&[Range(1, u16::MAX), Cards]), "the meld's number among the player's own, or cards of it; if left out, the meld that they fit";
    Table "table" Melds, "all the player's melds afterwards: how a rearrangement is written";
    Discard "discard" Card, "the card discarded";
    Throw "throw" Card, "another name for discard";
    Stands "stands" Flag, "whether the table let this turn stand although it is a foul (A1)";
    Left "left" AnyOf(&[Cards, Count]), "the cards still in hand";

    Concerned "player" Name, "who leaves the game, or is penalised";
    Now "now" AnyOf(&[const { Mapping(&NOW) }, Clause]), "the table as it lies now (A2)";
    Resigns "resigns" Flag, "the player gives up (A3)";
    Forfeits "forfeits" Flag, "the player is put out of the game (A3)";
    Penalty "penalty" Range(1, MOST_PENALTY), "points that come off the player's score (A4)";

    Rank "rank" Text, "2 to 10, a letter or a word; or joker";
    Value "value" Text, "another name for rank";
    Suit "suit" Text, "a letter, a sign or a word";

    Outcome "outcome" OneOf(Outcome::OF_GAME), "how it ended";
    MatchOutcome "outcome" OneOf(Outcome::OF_MATCH), "how it ended";
    Winner "winner" Name, "the sole winner";
    Winners "winners" ListOf(&Name), "the winners";
    Scores "scores" ByPlayer(&Number), "each player's points at a stock-out";
    Ranges "ranges" Anything, "the possible scores, as a report gives them; ignored";
    ClaimedNext "next" Name, "whose turn it is, if the game is unfinished";
    Wins "wins" ByPlayer(&Number), "the games that each player won";
    Results "games" ListOf(&const { Mapping(&RESULT) }), "each game's result";
}

const TAKEN: Holds =
    Holds::AnyOf(&[Holds::Count, Holds::Cards, const { Holds::Mapping(&TAKE) }, Holds::OneOf(&[WHOLE_LINE])]);

pub const MOST_PENALTY: u16 = 10_000;
pub const WHOLE_LINE: &str = "all";
pub const HIDDEN_CARD: &str = "XX";
pub const UNKNOWN_HAND: &str = "unknown";
pub const UNNAMED_DRAW: &str = "stock";

/// A mapping with fixed keys.
pub struct MappingShape {
    /// Its name in the schema.
    pub name: &'static str,
    pub what: &'static str,
    pub keys: &'static [Key],
    /// The name of each key, after its [`outline`].
    names: [(u64, &'static str); MappingShape::MOST_KEYS],
    bits: [u128; MappingShape::MOST_KEYS],
    pub needs: &'static [Need],
    pub clashes: &'static [Clash],
    pub barred: &'static [Barred],
}

/// A key that is required when all of `beside` are given and none of `unless` is.
pub struct Need {
    pub key: Key,
    pub beside: &'static [Key],
    pub unless: &'static [Key],
    pub why: &'static str,
}

/// Keys of another mapping that are often put in this one by mistake. They are allowed here only if they are empty.
pub struct Barred {
    pub keys: &'static [Key],
    pub code: Code,
    pub why: &'static str,
}

/// A key that may not be given together with any of `with`.
pub struct Clash {
    pub key: Key,
    pub with: &'static [Key],
    pub why: &'static str,
}

const fn need(key: Key, why: &'static str) -> Need {
    Need { key, beside: &[], unless: &[], why }
}

/// How many letters an outline holds.
const OUTLINED: usize = 7;

/// A word's length and first letters as one number, which is quicker to compare than text. Most keys fit in it whole.
const fn outline(word: &str) -> u64 {
    let (mut outline, mut at) = (word.len() as u64, 0);
    while at < word.len() && at < OUTLINED {
        outline = outline << 8 | word.as_bytes()[at] as u64;
        at += 1;
    }
    outline
}

const fn shape(name: &'static str, what: &'static str, keys: &'static [Key]) -> MappingShape {
    let (mut names, mut at) = ([(0, ""); MappingShape::MOST_KEYS], 0);
    let mut bits = [0; MappingShape::MOST_KEYS];
    while at < keys.len() {
        bits[at] = keys[at].bit();
        names[at] = (outline(keys[at].name()), keys[at].name());
        at += 1;
    }
    MappingShape { name, what, keys, names, bits, needs: &[], clashes: &[], barred: &[] }
}

macro_rules! key_list {
    ($($key:ident)+) => { &[$(Key::$key),+] };
}

const PLAYERS: Need = need(Key::Players, "list the players clockwise, as in `players: [North, South]`");
pub const WHY_A_START: &str =
    "a game starts from a `deal`, or from a `state`; one that nobody wrote down has only a `result` with its `winner`";
const START: Need = Need { unless: &[Key::State, Key::Result], ..need(Key::Deal, WHY_A_START) };
const DEALER: Need =
    Need { beside: &[Key::Deal], unless: &[Key::State], ..need(Key::Dealer, "it names the player who dealt") };
const GAME_CLASHES: &[Clash] = &[
    Clash { key: Key::State, with: key_list!(Deal Dealer), why: "`state` stands in place of `dealer` and `deal`" },
    Clash { key: Key::Move, with: key_list!(Turns), why: "put the move at the end of `turns`" },
];
const TABLE_CLASH: Clash = Clash {
    key: Key::Table,
    with: key_list!(Meld Add Swap),
    why: "`table` lists all the player's melds after the turn, new cards included",
};
const SAME: &str = "they are two names for one thing";

pub static GAME: MappingShape = MappingShape {
    needs: &[PLAYERS, START, DEALER],
    clashes: GAME_CLASHES,
    barred: &[Barred { keys: key_list!(Games), code: Code::BadValue, why: "it makes the document a match" }],
    ..shape(
        "document",
        "a game",
        key_list!(Schema Version Id Date Event Site Notation Rules Players Dealer Deal State Turns Move Showdown Result),
    )
};

pub static MATCH: MappingShape = MappingShape {
    needs: &[PLAYERS, need(Key::Games, "it lists the games")],
    barred: &[Barred {
        keys: key_list!(Dealer Deal State Turns Move Showdown),
        code: Code::BadValue,
        why: "it belongs inside one of the games",
    }],
    ..shape("match", "a match", key_list!(Schema Version Id Date Event Site Notation Rules Players Games MatchResult))
};

pub static GAME_OF_MATCH: MappingShape = MappingShape {
    needs: &[START],
    clashes: GAME_CLASHES,
    ..shape(
        "game",
        "a game of a match",
        key_list!(Version Id Date Event Site Dealer Deal State Turns Move Showdown Result),
    )
};

const CLUB_KEYS: [Key; Opt::ALL.len() + 2] = {
    let mut keys = [Key::Base; Opt::ALL.len() + 2];
    let mut at = 0;
    while at < Opt::ALL.len() {
        keys[at + 1] = Key::Option(Opt::ALL[at]);
        at += 1;
    }
    keys[at + 1] = Key::Members;
    keys
};

pub static RULES: MappingShape = shape("rules", "the rules", CLUB_KEYS.split_at(Opt::ALL.len() + 1).0);
pub static CLUB: MappingShape = shape("club", "the rules", &CLUB_KEYS);

/// A file of house rules may be a whole record. Its other keys are then ignored.
pub static BESIDE_RULES: MappingShape = shape(
    "house_rules",
    "a file that has `rules`",
    key_list!(Schema Version Id Date Event Site Notation Rules Members Players Games Dealer Deal State Turns Move Showdown Result),
);

pub static DEAL: MappingShape = MappingShape {
    needs: &[need(Key::Upcard, "it is the card turned up to start the line")],
    ..shape("deal", "a deal", key_list!(DealtHands Under Upcard DealtStock DealStands))
};

pub static STATE: MappingShape = MappingShape {
    needs: &[need(Key::Next, "it names the player whose turn it is")],
    ..shape(
        "state",
        "a state",
        key_list!(Next Hands Melds Line Under Stock UpcardInLine MayRestart StateStands Resigned Penalties),
    )
};

pub static NOW: MappingShape =
    shape("now", "the table as it lies now", key_list!(Next Hands Melds Line Under Stock UpcardInLine MayRestart));

const ONE_EACH: &str = "give each an entry of its own in `turns`";

/// An entry of `turns` that is a ruling instead of a turn.
pub static RULING: MappingShape = MappingShape {
    needs: &[
        Need { unless: &[Key::Now], ..need(Key::Concerned, "it names the player who leaves, or is penalised") },
        Need { unless: key_list!(Resigns Forfeits Penalty), ..need(Key::Now, "it says how the table lies") },
    ],
    clashes: &[
        Clash { key: Key::Now, with: key_list!(Concerned), why: "in `now`, the key `next` says whose turn it is" },
        Clash { key: Key::Now, with: key_list!(Resigns Forfeits Penalty), why: ONE_EACH },
        Clash { key: Key::Resigns, with: key_list!(Forfeits Penalty), why: ONE_EACH },
        Clash { key: Key::Forfeits, with: key_list!(Penalty), why: ONE_EACH },
    ],
    barred: &[Barred {
        keys: key_list!(Bury Draw Take Swap Meld Add Table Discard Stands),
        code: Code::BadValue,
        why: ONE_EACH,
    }],
    ..shape("ruling", "a ruling", key_list!(Concerned Now Resigns Forfeits Penalty))
};

pub static STOCK: MappingShape = MappingShape {
    clashes: &[Clash {
        key: Key::Buried,
        with: key_list!(Count),
        why: "in a counted stock, list buried cards last in `top`, with XX for hidden cards before them",
    }],
    ..shape("stock", "a stock", key_list!(Top Count Buried))
};

pub static TURN: MappingShape = MappingShape {
    clashes: &[
        TABLE_CLASH,
        Clash { key: Key::Wipe, with: key_list!(Take), why: SAME },
        Clash { key: Key::Throw, with: key_list!(Discard), why: SAME },
    ],
    barred: &[Barred {
        keys: key_list!(Now Resigns Forfeits Penalty),
        code: Code::BadValue,
        why: "give it an entry of its own in `turns`",
    }],
    ..shape("turn", "a turn", key_list!(Player Bury Draw Take Swap Meld Add Table Discard Stands Turn Wipe Throw))
};

pub static TAKE: MappingShape = MappingShape {
    needs: &[need(Key::Deepest, "it names the deepest card taken")],
    ..shape("take", "a take", key_list!(Deepest))
};

pub static ADDITION: MappingShape = MappingShape {
    needs: &[need(Key::Cards, "it names the cards added")],
    ..shape("addition", "an addition", key_list!(Cards To))
};

pub static SHOW: MappingShape = MappingShape {
    needs: &[need(Key::Player, "it says whose cards these are")],
    clashes: &[TABLE_CLASH],
    ..shape("show", "a showdown entry", key_list!(Player Swap Meld Add Table Left))
};

pub static CARD: MappingShape = MappingShape {
    needs: &[Need { unless: &[Key::Value], ..need(Key::Rank, "a card has a rank and a suit") }],
    clashes: &[Clash { key: Key::Value, with: key_list!(Rank), why: SAME }],
    ..shape("card", "a card", key_list!(Rank Value Suit))
};

pub static RESULT: MappingShape =
    shape("result", "a result", key_list!(Outcome Winner Winners Scores Ranges ClaimedNext));
pub static MATCH_RESULT: MappingShape = MappingShape {
    barred: &[Barred { keys: key_list!(Scores), code: Code::UnknownKey, why: "each game's result may have them" }],
    ..shape("match_result", "a match's result", key_list!(MatchOutcome Winner Winners Wins Results))
};

pub static SHAPES: [&MappingShape; 16] = [
    &GAME,
    &MATCH,
    &GAME_OF_MATCH,
    &TURN,
    &TAKE,
    &ADDITION,
    &SHOW,
    &DEAL,
    &STATE,
    &STOCK,
    &RULING,
    &NOW,
    &RULES,
    &RESULT,
    &MATCH_RESULT,
    &CARD,
];

impl MappingShape {
    pub const MOST_KEYS: usize = 24;

    /// The key of this mapping that `typed` spells.
    pub fn key(&self, typed: &str) -> Option<Key> {
        self.key_and_bit(typed).map(|(key, _)| key)
    }

    #[inline]
    pub fn key_and_bit(&self, typed: &str) -> Option<(Key, u128)> {
        let (names, own) = (&self.names[..self.keys.len()], outline(typed));
        let exactly =
            names.iter().position(|(outline, name)| *outline == own && (typed.len() <= OUTLINED || *name == typed));
        let place = exactly.or_else(|| names.iter().position(|(_, name)| spells(typed, name)))?;
        Some((self.keys[place], self.bits[place]))
    }
}

/// The keys that any mapping may have for the user's own values, besides those that begin with `_`.
pub const USERS_OWN: [&str; 2] = ["note", "meta"];

pub fn is_users_own(key: &str) -> bool {
    key.trim_start().starts_with('_') || USERS_OWN.iter().any(|own| spells(key, own))
}
