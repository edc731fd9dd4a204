//! Lines, each with the mapping that it means or the refusal that it gets.

use super::*;
use crate::record::turn_node;

fn meaning(text: &str) -> String {
    let players = ["A", "Mary Ann", "Draw", "மீனா"].map(String::from);
    match read(text, Role::Turn, &players, &mut Speller::default()) {
        Ok(line) => turn_node(&players, &line.turn, None).to_flow(),
        Err(LineError { problem, span }) => format!("{} at {}", problem.code.name(), &text[span]),
    }
}

#[test]
fn a_line_means_its_mapping() {
    for (line, mapping) in [
        ("A discards AS", "{player: A, draw: stock, discard: AS}"),
        ("a s", "{draw: stock, discard: AS}"),
        (
            "3) mary ann drew a card, then threw away the ten of hearts.",
            "{player: Mary Ann, draw: stock, discard: 10H}",
        ),
        ("மீனா:draw ?; ７Ｓ", "{player: மீனா, draw: stock, discard: 7S}"),
        ("Draw: draws QH from the stock, 2c", "{player: Draw, draw: QH, discard: 2C}"),
        ("picks up 9D and KS, lays down 8, 9, 10D, discard 2c", "{take: 9D KS, meld: [8D 9D 10D], discard: 2C}"),
        ("take 9D, KS", "{take: 9D, discard: KS}"),
        ("takes two cards from the line", "{take: 2}"),
        ("picks up the top card", "{take: 1}"),
        ("wipes the whole line", "{take: all}"),
        ("w all, 2c", "{take: all, discard: 2C}"),
        ("w10 8910d, 2c", "{take: 10, meld: [8D 9D 10D], discard: 2C}"),
        ("wks, kshc", "{take: {to: KS}, meld: [KS KH KC]}"),
        ("down to 6H, 6shc", "{take: {to: 6H}, meld: [6S 6H 6C]}"),
        ("meld 8D, 9D, 10D", "{meld: [8D 9D 10D]}"),
        ("meld 8D 9D | 7 jk 9h, 2c", "{draw: stock, meld: [8D 9D, 7H JK 9H], discard: 2C}"),
        ("adds 7H, 8H to meld 2 and 2S to 3-5s", "{add: [{cards: 7H 8H, to: 2}, {cards: 2S, to: 3S 4S 5S}]}"),
        ("add 7H to 4H, 5H, 6H, discard 2C", "{draw: stock, add: [{cards: 7H, to: 4H 5H 6H}], discard: 2C}"),
        ("+7h+2s,3c", "{draw: stock, add: [{cards: 7H}, {cards: 2S}], discard: 3C}"),
        ("swap 5C in 2 for JK, +jk to 1", "{swap: [5C for JK in 2], add: [{cards: JK, to: 1}]}"),
        ("adds a king of hearts and discards a 4c", "{draw: stock, add: [{cards: KH}], discard: 4C}"),
        ("takes a 9 of diamonds, adds a joker, throws an ace of clubs", "{take: 9D, add: [{cards: JK}], discard: AC}"),
        ("a 2 3h, +a 2s, 4c", "{draw: stock, meld: [AH 2H 3H], add: [{cards: AS 2S}], discard: 4C}"),
        ("w all 456c, 2s", "{take: all, meld: [4C 5C 6C], discard: 2S}"),
        ("bury 2c, 3c", "{bury: 2C, draw: stock, discard: 3C}"),
        ("take: 1, discard: 3C", "{take: 1, discard: 3C}"),
    ] {
        assert_eq!(meaning(line), mapping, "{line}");
    }
}

#[test]
fn a_refusal_points_at_its_word() {
    for (line, refusal) in [
        ("w1, 8 9 10, ac", "bad-card at 8 9 10"),
        ("take 2 discrad KS", "bad-value at discrad"),
        ("7s 8d", "bad-value at 7s 8d"),
        ("7s, 8d", "bad-value at 7s"),
        ("discard 7s, throw 8d", "bad-value at 8d"),
        ("add 7H, 8H, 2C", "ambiguous at 8H, 2C"),
        ("+4h-8h, 2c", "ambiguous at 4h-8h"),
        ("Draw discard 7s", "ambiguous at Draw"),
        ("adds a 2h, 4c", "ambiguous at a 2h"),
        ("Bob: 7s", "unknown-player at Bob"),
        ("Bob discards 7s", "unknown-player at Bob"),
        ("மீனா 7s", "bad-value at மீனா"),
        ("draws from the line", "bad-value at line"),
        ("table 456h, +7h", "bad-value at 7h"),
        ("left 2c", "bad-value at left"),
        ("discard XX", "bad-card at XX"),
        ("take, 2c", "bad-value at take"),
        ("7.", "bad-value at "),
    ] {
        assert_eq!(meaning(line), refusal, "{line}");
    }
}
