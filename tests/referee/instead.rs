//! An illegal turn gets the nearest legal one.

use crate::common::*;
use serde_json::{Value, json};

#[test]
fn every_illegal_turn_gets_a_legal_one_unless_play_is_over() {
    let records = [cases("slips.jsonl"), cases("onlookers-slips.jsonl")].concat();
    let mut replayed = Vec::new();
    for (record, report) in records.iter().zip(each("check", &records)) {
        let (error, later) = (&report["errors"][0], items(&report["errors"]).iter().skip(1));
        let Some(turn) = error["turn"].as_u64() else { continue };
        let is_over = error["code"] == "game-over" || error["code"] == "redeal-required";
        assert_eq!(error["instead"].is_null(), is_over, "{report}");
        assert!(later.into_iter().all(|error| error["instead"].is_null()));
        if !is_over {
            let mut game = cut(record, turn as usize);
            game["turns"][turn as usize - 1] = error["instead"].clone();
            replayed.push(game);
        }
    }
    assert!(replayed.len() > 140);
    each("check", &replayed).iter().for_each(|report| assert_eq!(report["verdict"], "legal", "{report}"));
}

fn instead(position: &str, turn: &str) -> Value {
    one(&format!("check {position} --move '{turn}'"), "")["errors"][0]["instead"].clone()
}

#[test]
fn it_keeps_as_much_as_it_can() {
    let position = "--hand '2S 3S 4S JC 9H 7H KD 8D 10D' --melds '4H 5H 6H' --line '9D QC'";
    let run = json!({"draw": "stock", "meld": ["2S 3S 4S"], "discard": "9H"});
    assert_eq!(instead(position, "2s 3s 4s jc, 9h"), run);
    assert_eq!(instead(position, "2s 3s 4s, +kd, 9h"), run);
    assert_eq!(instead(position, "no draw, 2s 3s 4s, 9h"), run);
    assert_eq!(instead(position, "w1, 8 9 10d, 9h"), json!({"take": 2, "meld": ["8D 9D 10D"], "discard": "9H"}));
    assert_eq!(instead(position, "w2, 9h"), json!({"take": 2, "meld": ["8D 9D 10D"], "discard": "9H"}));
    assert_eq!(
        instead(position, "meld 7h, discard 9h"),
        json!({"draw": "stock", "add": [{"cards": "7H", "to": 1}], "discard": "9H"})
    );
    assert_eq!(instead(position, "w1, 9h"), json!({"draw": "stock", "discard": "9H"}));
}

#[test]
fn a_card_is_kept_for_the_discard() {
    let position = "--rules chennai --under 2C --hand '4S 5S 6S' --line 7S";
    assert_eq!(instead(position, "w1, 4567s"), json!({"take": 1, "meld": ["5S 6S 7S"], "discard": "4S"}));
}

#[test]
fn the_text_invents_no_hidden_card() {
    let game = "{players: [A, B], dealer: A, deal: {upcard: 9D}, turns: [9d]}";
    assert!(run("check", game).stdout.contains("instead: A could draw from the stock, then discard a card they hold"));
}
