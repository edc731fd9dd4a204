//! `moves` against positions solved by brute force, and against what was played in whole games.

use crate::common::*;
use serde_json::{Value, json};

/// Checks that `check` accepts each turn that `moves` offered, and that a way out goes out.
fn confirm(positions: &[Value], answers: &[Value]) {
    let (mut proposed, mut goes_out) = (Vec::new(), Vec::new());
    for (position, answer) in positions.iter().zip(answers) {
        let takes = items(&answer["takes"]).iter().map(|take| (&take["move"], false));
        for (turn, out) in takes.chain([(&answer["go_out"], true)]).filter(|(turn, _)| !turn.is_null()) {
            let mut document = position.clone();
            document["move"] = turn.clone();
            proposed.push(document);
            goes_out.push(out);
        }
    }
    for (report, out) in each("check", &proposed).iter().zip(goes_out) {
        assert!(report["verdict"] == "legal" && (!out || report["result"]["outcome"] == "went-out"), "{report}");
    }
}

#[test]
fn small_positions_have_their_takes_and_ways_out() {
    let positions = cases("positions.jsonl");
    let answers = each("moves", &positions);
    for (position, answer) in positions.iter().zip(&answers) {
        assert_eq!(column(&answer["takes"], "count"), position["_expect"]["takes"], "{position}");
        assert_eq!(json!(!answer["go_out"].is_null()), position["_expect"]["go_out"], "{position}");
        let line = position["state"]["line"].as_str().unwrap_or_default().split_whitespace().count();
        assert_eq!(items(&answer["takes"]).len() + items(&answer["refused"]).len(), line);
        assert_eq!(answer["exact"], true);
    }
    confirm(&positions, &answers);
}

#[test]
fn small_positions_have_their_best_showdown() {
    let mut positions = cases("positions.jsonl");
    positions.iter_mut().for_each(|position| position["state"]["stock"] = json!(0));
    for (position, answer) in positions.iter().zip(each("moves", &positions)) {
        assert_eq!(answer["best"]["North"]["score"], position["_expect"]["best"], "{position}");
        assert!(answer["best"]["South"].is_null());
    }
}

#[test]
fn every_take_and_way_out_that_was_played_is_found() {
    let (mut before, mut played) = (Vec::new(), Vec::new());
    for game in cases("legal.jsonl") {
        let (turns, went_out) = (items(&game["turns"]), game["_expect"]["result"]["outcome"] == "went-out");
        for (at, turn) in turns.iter().enumerate() {
            let goes_out = went_out && at + 1 == turns.len();
            if goes_out || !turn["take"].is_null() {
                before.push(cut(&game, at));
                played.push((turn.clone(), goes_out));
            }
        }
    }
    let positions = each("state", &before);
    let answers = each("moves", &positions);
    assert!(played.len() > 200);
    for ((answer, position), (turn, goes_out)) in answers.iter().zip(&positions).zip(played) {
        let is_played = |take: &Value| match &turn["take"] {
            Value::String(cards) => take["count"] == cards.split_whitespace().count(),
            Value::Array(cards) => take["count"] == cards.len(),
            Value::Object(down) => take["deepest"] == down["to"],
            count => take["count"] == *count,
        };
        assert_eq!(answer["exact"], true, "{position}");
        assert!(turn["take"].is_null() || items(&answer["takes"]).iter().any(is_played), "{position} {turn}");
        assert!(!goes_out || !answer["go_out"].is_null(), "{position} {turn}");
    }
    confirm(&positions, &answers);
}

#[test]
fn the_best_showdown_is_no_worse_than_the_one_played() {
    let games: Vec<Value> =
        cases("legal.jsonl").into_iter().filter(|game| game["_expect"]["result"]["scores"].is_object()).collect();
    assert!(games.len() > 10);
    for (game, answer) in games.iter().zip(each("moves", &games)) {
        assert_eq!(answer["exact"], true);
        for (name, score) in game["_expect"]["result"]["scores"].as_object().unwrap() {
            assert!(answer["best"][name]["score"].as_i64() >= score.as_i64(), "{answer}");
        }
    }
}
