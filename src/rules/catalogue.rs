//! The rules in words: the one source of `vazhushal rules`, of diagnostics' rule lines and of the rules page.

use super::{Code, spells};

macro_rules! catalogue {
    ($($id:ident $title:literal $gist:literal $text:literal)+) => {
        /// A rule of the rule book.
        ///
        /// ```
        /// assert_eq!(vazhushal::Rule::T6.title(), "Taking before opening");
        /// ```
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[non_exhaustive]
        pub enum Rule { $(#[doc = $text] $id),+ }

        impl Rule {
            pub(crate) const ALL: &[Rule] = &[$(Rule::$id),+];

            /// Its number, such as `T6`.
            pub fn number(self) -> &'static str {
                match self { $(Rule::$id => stringify!($id)),+ }
            }

            /// Its heading.
            pub fn title(self) -> &'static str {
                match self { $(Rule::$id => $title),+ }
            }

            /// The rule in one line.
            pub fn gist(self) -> &'static str {
                match self { $(Rule::$id => $gist),+ }
            }

            /// The whole rule, under every option.
            pub fn text(self) -> &'static str {
                match self { $(Rule::$id => $text),+ }
            }
        }
    };
}

catalogue! {
    D1 "Players and pack" "two to six play, with a pack that leaves at least one card to draw"
    "Two to six play, seated clockwise in the order listed. The pack is `decks` times 52 cards plus `jokers`. After the hands, the upcard and the under card, at least one card must be left."
    D2 "Hands" "each player is dealt 13 cards"
    "Each player gets 13 cards, one at a time, clockwise from the dealer's left."
    D3 "No extra cards" "no card appears more often than the pack holds it"
    "No card appears more often than the pack holds it, and a deal or state has no more cards than the pack."
    D4 "Under card and upcard" "one card goes under the stock, and one is turned up to start the line"
    "One card from the middle of the stock goes beneath it: the under card. Then the top card is turned up: the upcard, which starts the discard line."
    D5 "Wild cards" "printed jokers are wild, and the under card may make others wild"
    "Printed jokers are always wild. With `wild: printed` nothing else is, and the under card stays face down as the stock's last card. Otherwise it is shown, is never drawn, and makes wild the cards of its rank in the other colour (`opposite-colour`: 8S makes 8H and 8D wild) or in all suits (`same-rank`)."
    D6 "Redeal" "a deal that gives a player too many doubles is void, and the same dealer deals again"
    "A double is two copies of one suited card. If any player is dealt `redeal_doubles` doubles or more, the deal is void and the same dealer deals again. Such a deal with no turns is a legal record whose outcome is `redeal`."
    D7 "A joker turned up" "a printed joker turned up when nobody was dealt an opener goes back into the stock"
    "With `joker_upcard: redraw`, a printed joker turned up when nobody was dealt an opener goes back into the stock and another card is turned. A record shows the deal after that."
    M1 "Three cards or more" "a meld has at least three cards"
    "A meld has at least three cards. It is its cards, in any order."
    M2 "Sequences and sets" "a meld is a sequence in one suit, or a set of one rank with no suit twice"
    "A meld can be read as a sequence (3 to 13 consecutive cards of one suit; the ace below the 2 or above the king, never K-A-2) or as a set (3 or 4 cards of one rank, no suit twice). In a reading, a card that is not wild stands for itself, and a wild one for any suited card, itself included."
    M3 "Not jokers alone" "a meld is not made of printed jokers alone"
    "A meld is not made of printed jokers alone."
    M4 "Pins" "only a wild card may stand for another card, and only for a suited one"
    "A pin (`JK=9D`) fixes what a wild card stands for. Only a wild card may be pinned to another card, and only to a suited one."
    M5 "The opener" "a player who has any meld has an opener among them"
    "A meld is clean when it can be read with every card standing for itself. An opener is a clean sequence (`opener: pure-sequence`), or a clean sequence or set (`clean-meld`). A player who has any meld has an opener among them, at the end of every turn."
    M6 "No identical melds" "no two of one player's melds have the same cards"
    "No two of one player's melds have the same cards."
    M7 "Adding" "a player adds only to their own melds"
    "A player adds only to their own melds."
    M8 "Rearranging" "melds are rearranged only in a turn that puts a card on the table, and melded cards stay there"
    "A player who puts at least one card on the table may in that turn rearrange all their melds. Changing only pins, or the order of melds, is not rearranging. A melded card stays on the table."
    T1 "Order of play" "play goes clockwise, and nothing is played after the end"
    "The dealer (`first_turn: dealer`) or the player on the dealer's left (`left`) begins; play goes clockwise. Nothing is played after the end. A turn is judged whole, by the player's hand and melds before and after it."
    T2 "Draw or take" "a turn begins by drawing the stock's top card or by taking from the top of the line"
    "The player either draws the top card of the stock or takes one or more cards from the top of the line: one of the two, not both. Cards that the record names are the ones lying there. With `take: none` the line is never taken."
    T3 "Burying" "a card is buried only before a draw, and only under rules that have burying"
    "With `draw: exchange` the player first buries a card from their hand as the new last card to be drawn. There is no burying otherwise, nor with a take."
    T4 "Melding" "a player plays only cards they hold"
    "The player may then lay melds, add to their melds and rearrange them, with cards they hold."
    T5 "The deepest card" "the deepest card taken goes into a new meld in the same turn"
    "The deepest card taken goes to the table in this turn, in a new meld. This holds for a take of one card too. The new meld may use other cards taken, or only those."
    T6 "Taking before opening" "before their first meld, a player takes only for an opener, or with an opener already in hand"
    "A player who had no meld may take only if either (a) the deepest card is in an opener, or (b) three cards that were in their hand before the take, and make an opener by themselves, lie together in one meld, other than the one that meets T5. A player who lays melds but no opener at all breaks M5, and only that is reported."
    T7 "A wild upcard" "a player who has opened may take the whole line for a wild upcard, and keep that card"
    "If the dealer's upcard is wild and is still the oldest card of the line, a player who already has a meld, or who lays three cards as in T6(b), may take the whole line, and T5 does not apply. Once taken, that card is no longer the upcard. `joker_upcard: meld` withdraws this. `restart` adds to it: if nobody was dealt an opener, the first player may on the first turn take that card with no meld at all."
    T8 "The discard" "a turn ends by discarding one card from the hand"
    "The player ends by discarding one card they hold onto the line. With a `line_limit`, once the line is longer than that, its oldest card becomes the last card to be drawn, so no position has a longer one."
    E1 "Going out" "the first player left with no cards wins; under some rules the last card must be discarded"
    "The first player left with no cards goes out and wins. With `going_out: discard` the last card must be discarded. With `any`, a player may instead meld every card they hold, and for that needs no draw or take."
    E2 "Stock-out and showdown" "once nothing is left to draw, each player melds what they can and shows the rest"
    "Otherwise play ends with the first turn that leaves nothing to draw: a stock-out. In the showdown each player may then lay, add and rearrange under M1 to M8, rearranging even without playing a card. Cards they show as left over are the ones they hold, and reveal any that were hidden."
    E3 "Scoring" "at a stock-out a player scores their melds less their hand"
    "At a stock-out a player scores their melds less their hand. A, K, Q and J count 10, the others their number. A meld counts by its highest reading (7D 8D JK is 24). In the hand a printed joker counts `joker_in_hand`, any other card its own value. The highest score wins; equal highest scores share the win."
    E4 "Claimed results" "the result that a record claims agrees with the replay"
    "What a record claims as its result agrees with the replay."
    E5 "Matches" "the deal passes left after each finished game, until a player has won the match"
    "In a match the first dealer is chosen by lot, so may be anyone. The deal then passes left, except after a redeal. A game is finished before the next begins. The first player to win `wins` games takes the match, and no game follows. A shared win counts for nobody."
    H1 "Hidden cards in play" "a record with hidden cards is legal only if some full deal fits all of it"
    "Any card of a hand or of the stock may be hidden (`XX`), and a burial may be unseen. Such a record is legal exactly when some full deal, with its draws and burials, makes all of it legal, and it is then reported as not certain. Otherwise it is illegal at the first turn after which no deal fits, under the rule that is broken. `vazhushal witness` shows a deal that fits. If the search runs out of steps, the record is legal, with the warning `undecided`."
    H2 "Hidden cards in the deal" "a deal with hidden cards keeps the rules of the deal like any other"
    "The deal of H1 keeps D6, D7 and T7 like any other. A deal with no turns is a redeal if its result says so and a hand can have had the doubles."
    H3 "Hidden cards at the end" "some choice of the hidden cards must give the result claimed"
    "The deal of H1 gives the result claimed, for a game and for a match. At a stock-out, a player with hidden cards and no showdown entry may have melded. The scores are then given as ranges, and the winner is named if every deal gives the same one. A game that nobody wrote down is only its result, which is taken on trust if the rules allow that outcome: a win in it is by going out, unless it has scores or is shared."
    A1 "A foul that stands" "a foul that the table lets stand is played as written, if its cards can be moved"
    "The table may let a foul stand. Its cards move as written, play goes on to that player's left, and no later turn is blamed for what it left. Cards that are no meld stay on the table, score nothing, and may be changed only into a meld. A player left without an opener may go on without one. A foul whose cards cannot be moved as written cannot stand. In a deal, a wrong hand size or an undeclared double may stand."
    A2 "The table as it lies now" "after missed turns, play goes on from the table as it lies, which must be possible"
    "A record may say how the table lies now, after turns that nobody wrote down or an arbiter's correction. What it leaves out carries over, and the whole must be a possible position. If it says only whose turn it is, no card moves. Otherwise a hand left out keeps its size and becomes hidden, and a stock left out is hidden and holds what the pack leaves. The verdict is then not certain, and H1 holds for each stretch of play by itself."
    A3 "Leaving, and giving up" "a player who resigns or forfeits takes no more part in that game"
    "A player may resign or forfeit at any time before the game is decided. Their cards stay out of play, their seat is skipped, and they have no showdown and no score. When one player is left, that player wins. All sit in again for a match's next game. An unfinished game may be abandoned: it counts for nobody, its match goes on, and the deal passes left."
    A4 "Penalties" "a penalty comes off a player's score"
    "The table may penalise a player in points. They come off that player's score at a stock-out, and off their season's points however the game ends. The referee never decides a penalty itself."
}

/// A point on which the sources are silent or unclear.
pub struct Interpretation {
    pub number: &'static str,
    pub rule: Rule,
    pub question: &'static str,
    pub answer: &'static str,
    pub reason: &'static str,
}

const fn point(number: &'static str, rule: Rule, [question, answer, reason]: [&'static str; 3]) -> Interpretation {
    Interpretation { number, rule, question, answer, reason }
}

#[rustfmt::skip]
pub const INTERPRETATIONS: [Interpretation; 11] = [
    point("R1", Rule::T3, [
        "The sheet's first step reads as \"bury a card and draw, or lay all your cards out in a line\".",
        "`erase`: draw or take, and laying the whole hand down ends the game (E1). `erase-literal` has the burial.",
        "Read literally, every hand empties in 13 turns with no meld, and the wipe that names the game never happens. Its second half may be the garbled take, or laying down the hand: `erase` allows both."]),
    point("R2", Rule::D6, [
        "The sheet redeals on a single double.",
        "Kept in `erase`.",
        "It is clear. It voids most deals for five or six players, so those tables will want `redeal_doubles: 3`."]),
    point("R3", Rule::D6, ["Are two printed jokers a double?", "No, under any rule set.", "The sheet asks for the same suit and rank."]),
    point("R4", Rule::D5, ["The under card is a printed joker.", "Only printed jokers are wild.", "It has no rank."]),
    point("R5", Rule::M6, ["Are 7D 8D 9D and 7D 8D JK the same meld?", "No: M6 compares cards, and ignores pins.", "The sheet speaks of the same cards."]),
    point("R6", Rule::M2, ["May a sequence run from ace to ace?", "No: 13 cards at most.", "Two melds do the same."]),
    point("R7", Rule::T5, [
        "What is a new meld once melds are rearranged?",
        "Pair as many earlier melds as possible, each with a different present meld that holds at least two of its cards. A present meld is new if a pairing that large can do without it.",
        "Extending or sliding a meld, joining two, or swapping a card for its joker is adding. Splitting one makes something new."]),
    point("R8", Rule::T5, [
        "The deepest card taken has a twin in the hand or on the table.",
        "Either copy may be the one in the new meld, but the table must gain a copy. A twin higher in the line does not limit the take.",
        "Copies cannot be told apart."]),
    point("R9", Rule::M4, ["How long does a pin last?", "Until that meld is added to or written again.", "M8 lets the player move the joker then."]),
    point("R10", Rule::T8, ["May a wild card, or a card just drawn or taken, be discarded?", "Yes, within T5.", "Neither source forbids it."]),
    point("R11", Rule::T8, ["Which card leaves a full line?", "The oldest.", "The newest would make the discard pointless."]),
];

/// A small document that keeps a rule, or breaks it.
#[derive(Clone, Copy)]
pub struct Example {
    /// `None` for a legal one.
    pub code: Option<Code>,
    pub caption: &'static str,
    pub document: &'static str,
}

impl Rule {
    /// The rule of this number.
    pub fn named(number: &str) -> Option<Rule> {
        Rule::ALL.iter().copied().find(|rule| spells(number, rule.number()))
    }

    /// Words that players use for what it covers, besides those of its title and text.
    pub(crate) fn keywords(self) -> &'static [&'static str] {
        match self {
            Rule::D1 => &["decks", "how many players"],
            Rule::D2 => &["deal", "thirteen", "misdeal"],
            Rule::D4 => &["open card", "cut card", "first card"],
            Rule::D5 => &["joker", "cut joker", "paplu"],
            Rule::D6 => &["misdeal", "pairs", "duplicates"],
            Rule::M2 => &["run", "straight", "group", "trio", "book", "ace", "round the corner"],
            Rule::M5 => &["pure sequence", "life", "natural", "open", "first meld"],
            Rule::M7 => &["lay off", "build", "extend"],
            Rule::M8 => &["swap", "lift a joker", "replace a joker", "split"],
            Rule::T1 => &["who starts", "whose turn"],
            Rule::T2 => &["wipe", "erase", "pick up", "pile"],
            Rule::T3 => &["exchange"],
            Rule::T4 => &["lay down", "put down"],
            Rule::T5 => &["wipe", "erase", "pick up", "bottom card"],
            Rule::T6 => &["wipe", "first wipe", "pick up"],
            Rule::T7 => &["wipe", "joker", "whole line"],
            Rule::T8 => &["throw", "line limit", "full line"],
            Rule::E1 => &["declare", "finish", "win", "rummy"],
            Rule::E2 => &["no cards left", "empty stock"],
            Rule::E3 => &["points", "count", "tie"],
            Rule::E5 => &["who deals", "series"],
            Rule::H1 => &["witness", "onlooker"],
            Rule::A1 => &["mistake", "let it go", "arbiter"],
            Rule::A2 => &["catch up", "missed turn", "gap", "skip"],
            Rule::A3 => &["resign", "concede", "drop", "quit", "abandon"],
            Rule::A4 => &["fine", "arbiter"],
            _ => &[],
        }
    }

    /// Whether it is about written records, and not about play.
    pub(crate) fn is_about_records(self) -> bool {
        matches!(self, Rule::M4 | Rule::E4 | Rule::H1 | Rule::H2 | Rule::H3)
    }

    /// The heading of the chapter that this rule is in.
    pub(crate) fn chapter(self) -> &'static str {
        match &self.number()[..1] {
            "D" => "The deal",
            "M" => "Melds",
            "T" => "The turn",
            "E" => "The end",
            "H" => "Hidden cards",
            _ => "When play is not perfect",
        }
    }

    /// The examples under this rule's number in `examples.yaml`, where each begins `--- # RULE CODE: caption`.
    pub(crate) fn examples(self) -> impl Iterator<Item = Example> {
        include_str!("examples.yaml").split("--- # ").skip(1).filter_map(move |entry| {
            let (heading, document) = entry.split_once('\n')?;
            let (code, caption) = heading.strip_prefix(self.number())?.split_once(':')?;
            Some(Example { code: Code::named(code), caption: caption.trim(), document })
        })
    }
}
