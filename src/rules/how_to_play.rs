//! How to play, on one screen and in a player's words, true to the rules in force.

use super::{DrawStyle, GoingOut, Opener, Rules, TakeStyle, Wild};
use schemars::JsonSchema;
use serde::Serialize;

/// One part of how to play.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Section {
    pub title: &'static str,
    pub text: String,
    pub pictures: Vec<Picture>,
}

/// Some cards side by side.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Picture {
    pub label: &'static str,
    pub cards: Vec<&'static str>,
    /// Those of them that the text is about.
    pub marked: Vec<&'static str>,
}

fn picture(label: &'static str, cards: &'static str, marked: &'static str) -> Picture {
    Picture { label, cards: cards.split_whitespace().collect(), marked: marked.split_whitespace().collect() }
}

fn section(title: &'static str, sentences: &[&str], pictures: Vec<Picture>) -> Section {
    let sentences: Vec<&str> = sentences.iter().copied().filter(|sentence| !sentence.is_empty()).collect();
    Section { title, text: sentences.join(" "), pictures }
}

pub fn how_to_play(rules: &Rules) -> Vec<Section> {
    let may_take = rules.take == TakeStyle::Line;
    let wild = match (rules.wild, rules.jokers) {
        (Wild::Printed, 0) => "",
        (Wild::Printed, _) => "Jokers are wild: they stand for any card.",
        (Wild::OppositeColour, _) => {
            "Wild cards stand for any card: jokers, and the under card's rank in the other colour (8S under the stock makes 8H and 8D wild)."
        }
        (Wild::SameRank, _) => {
            "Wild cards stand for any card: jokers, and all of the rank that is shown under the stock."
        }
    };
    let mut melds = vec![picture("a sequence", "4H 5H 6H", ""), picture("a set", "9S 9H 9C", "")];
    melds.extend((rules.jokers > 0).then(|| picture("with a joker", "JC JK KC", "JK")));
    let aim = [
        "Be the first with no cards, by laying your 13 in melds: sequences of three or more in one suit, or sets of three or four of a rank in different suits.",
        wild,
        "If the stock runs out first, the best score wins: your melds less your hand.",
    ];

    let pick_up = match (rules.draw, may_take) {
        (DrawStyle::Plain, true) => "Draw from the stock, or wipe the line of discards.",
        (DrawStyle::Plain, false) => "Draw from the stock.",
        (DrawStyle::Exchange, true) => {
            "Put a card under the stock and draw from its top, or else wipe the line of discards."
        }
        (DrawStyle::Exchange, false) => "Put a card under the stock, and draw from its top.",
    };
    let going_out = match rules.going_out {
        GoingOut::Any => "Your last card may be melded or discarded.",
        GoingOut::Discard => "Your last card must be a discard.",
    };
    let limit = format!("Past {} in the line, the oldest card goes under the stock.", rules.line_limit);
    let turn = [
        pick_up,
        "If you wish, lay melds, or add to your own and rearrange them. Then discard one card onto the line.",
        going_out,
        if rules.line_limit > 0 { &limit } else { "" },
    ];

    let wipe = section(
        "A wipe",
        &[
            "Take any card of the line, with all that were discarded after it. That deepest card must go into a new meld at once, and the rest are yours. Here you take three, lay the sequence, and keep KS and 2C.",
        ],
        vec![
            picture("the line", "QD 7H KS 2C", "7H KS 2C"),
            picture("you hold", "8H 9H", ""),
            picture("you lay", "7H 8H 9H", "7H"),
        ],
    );

    let opener = match rules.opener {
        Opener::CleanMeld => {
            "Your first melds must include an opener: a sequence or set in which no wild card stands in."
        }
        Opener::PureSequence => "Your first melds must include an opener: a sequence in which no wild card stands in.",
    };
    let first_wipe =
        "Until you have one, you may wipe only if the deepest card goes into it, or you lay one from your hand.";
    let opener = section("The opener", &[opener, if may_take { first_wipe } else { "" }], Vec::new());

    let (aim, turn) = (section("The aim", &aim, melds), section("A turn", &turn, Vec::new()));
    if may_take { vec![aim, turn, wipe, opener] } else { vec![aim, turn, opener] }
}
