//! Lines, each with the mapping that it means or the refusal that it gets.

use super::*;
use crate::engine::Happening;
use crate::record::{incident_node, turn_node};

fn meaning(text: &str) -> String {
    let players = ["A", "Mary Ann", "Draw", "மீனா", "Stands", "Now", "Penalty", "Line"].map(String::from);
    match read(text, Role::Turn, &players, &mut Speller::default()) {
        Ok(ParsedLine { decision: Some(decision), turn, .. }) => {
            let player = turn.player.unwrap_or_default();
            let happening = match decision {
                RulingText::Now(now) => Happening::Now(now),
                RulingText::Leaves(how) => Happening::Leaves { player, how },
                RulingText::Penalty(points) => Happening::Penalty { player, points },
            };
            assert!(incident_line(&happening, &players).is_some(), "{text}");
            incident_node(&players, &happening, None).to_flow()
        }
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
        ("melds a 2 3 4h, discards 9c", "{draw: stock, meld: [AH 2H 3H 4H], discard: 9C}"),
        ("w1, a 234c", "{take: 1, meld: [AC 2C 3C 4C]}"),
        ("melds A 2H 3H 4H", "{meld: [AH 2H 3H 4H]}"),
        ("melds a 2h 3h", "{meld: [AH 2H 3H]}"),
        ("discards a of spades", "{draw: stock, discard: AS}"),
        ("jk as 2s, ks qs as jk, ah jk as ad", "{meld: [JK AS 2S, KS QS AS JK, AH JK AS AD]}"),
        ("lays 456h and 9c", "{draw: stock, meld: [4H 5H 6H], discard: 9C}"),
        ("adds 7h and 8h and discards 9c", "{draw: stock, add: [{cards: 7H 8H}], discard: 9C}"),
        ("take 2 3 4 5c, +2 3s", "{take: 2C 3C 4C 5C, add: [{cards: 2S 3S}]}"),
        ("takes 9 spades", "{take: 9S}"),
        ("meld 2S 3S JK AS 4S", "{meld: [2S 3S JK AS 4S]}"),
        ("draws from the stock discards 7s", "{draw: stock, discard: 7S}"),
        ("w1, +7d, 5s, stands", "{take: 1, add: [{cards: 7D}], discard: 5S, stands: true}"),
        ("A throws 5s and it stands.", "{player: A, draw: stock, discard: 5S, stands: true}"),
        ("Stands discards 7s stands", "{player: Stands, draw: stock, discard: 7S, stands: true}"),
        ("Now: 7s", "{player: Now, draw: stock, discard: 7S}"),
        ("Penalty discards 7s", "{player: Penalty, draw: stock, discard: 7S}"),
        ("mary ann resigns.", "{player: Mary Ann, resigns: true}"),
        ("Now forfeited the game", "{player: Now, forfeits: true}"),
        ("Penalty: penalty of 10 points", "{player: Penalty, penalty: 10}"),
        ("now mary ann, line ac 7s 4c", "{now: {next: Mary Ann, line: AC 7S 4C}}"),
        ("Now A to play; the line is AC, 7S and 4C.", "{now: {next: A, line: AC 7S 4C}}"),
        ("now next is Line, line empty, stock 12 cards", "{now: {next: Line, line: [], stock: 12}}"),
        ("now Line holds 2c xx, under 2s, stock qh xx", "{now: {hands: {Line: 2C XX}, under: 2S, stock: QH XX}}"),
        (
            "now A melds 456h | 9shc, 2-4s, A has 4",
            "{now: {hands: {A: 4}, melds: {A: [4H 5H 6H, 9S 9H 9C, 2S 3S 4S]}}}",
        ),
        ("now A holds 13, A melds nothing", "{now: {hands: {A: 13}, melds: {A: []}}}"),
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
        ("melds a two of hearts 3h 4h, discards 9c", "ambiguous at a two of hearts 3h 4h"),
        ("lays a 2-3-4 of hearts, discards 9c", "ambiguous at a 2-3-4 of hearts"),
        ("melds a jack queen king of hearts", "ambiguous at a jack queen king of hearts"),
        ("melds a joker 2h 3h | 789s, discards 9c", "ambiguous at a joker 2h 3h"),
        ("melds 3h 4h a five of hearts", "ambiguous at a five of hearts"),
        ("melds a joker 3h", "ambiguous at a joker"),
        ("lays a 789s", "ambiguous at a 789s"),
        ("lays a 7 8 9s", "ambiguous at a 7 8 9s"),
        ("adds a 7h 8h", "ambiguous at a 7h 8h"),
        ("draws and discards a spade", "ambiguous at a spade"),
        ("draws a heart, discards 9c", "ambiguous at a heart"),
        ("meld 2s 3s jk as 4s, 9c", "ambiguous at as"),
        ("meld 2h 3h 7c as 4h, 9c", "ambiguous at as"),
        ("adds joker as 4h, 9c", "ambiguous at as"),
        ("meld 5h 6h and jk as 7h, 9c", "ambiguous at as"),
        ("meld 2s, 3s, jk as 4s, discard 9c", "ambiguous at as"),
        ("adds 7h and 8h", "ambiguous at and 8h"),
        ("melds 4h 5h 6h and 7h", "ambiguous at and 7h"),
        ("lays 4h 5h 6h and joker.", "ambiguous at and joker"),
        ("melds 4h 5h and 8d", "ambiguous at and 8d"),
        ("takes 9d and ks", "ambiguous at and ks"),
        ("lays three jacks, discards 9c", "bad-card at three jacks"),
        ("melds three 7s, 9c", "ambiguous at three 7s"),
        ("melds 3 7s, 9c", "ambiguous at 3 7s"),
        ("adds two 7s, discards 9c", "ambiguous at two 7s"),
        ("take 2 345c, 9c", "ambiguous at take 2 345c"),
        ("takes 2 spades, melds 456s", "ambiguous at takes 2 spades"),
        ("draw from discard 7s", "ambiguous at from discard"),
        ("takes the discard 7s", "ambiguous at the discard"),
        ("lays 456h on table 7s", "ambiguous at on table"),
        ("stands", "bad-value at stands"),
        ("stands, 7s", "bad-value at stands"),
        ("Bob resigns", "unknown-player at Bob"),
        ("A resigns, 7s", "bad-value at  resigns, 7s"),
        ("A: penalty 0", "bad-value at 0"),
        ("A: penalty -10", "bad-value at -10"),
        ("now", "bad-value at now"),
        ("now Bob, line 7s", "unknown-player at Bob"),
        ("now line 7s, Bob", "unknown-player at Bob"),
        ("now line 7s, line 8s", "bad-value at line"),
        ("now line 7s xx", "bad-card at xx"),
        ("now stock 3, 7s", "bad-value at 7s"),
        ("now A melds 456h", "missing-key at A melds 456h"),
        ("now A holds 3, A melds 4h, 5h, 6h", "bad-value at 4h"),
    ] {
        assert_eq!(meaning(line), refusal, "{line}");
    }
}
