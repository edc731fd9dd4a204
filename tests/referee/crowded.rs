//! `moves` on positions with a long line, or a hand of half the pack.

use crate::common::*;
use serde_json::{Value, json};

/// A hundredth of the default. Steps stand in for time here, so that a slow corner fails on any machine.
const MOVES: &str = "moves --budget 4000000";

#[test]
fn crowded_positions_are_decided_exactly() {
    let positions = cases("crowded.jsonl");
    for (position, answer) in positions.iter().zip(each(MOVES, &positions)) {
        assert_eq!(answer["exact"], true, "{position}");
        let found = json!({
            "takes": column(&answer["takes"], "count"),
            "go_out": !answer["go_out"].is_null(),
            "best": answer["best"]["South"]["score"],
        });
        assert!(position["_expect"].is_null() || found == position["_expect"], "{found} in {position}");
    }
}

#[test]
fn the_turns_offered_in_crowded_positions_are_legal() {
    let positions = cases("crowded.jsonl");
    let (mut proposed, mut must_go_out) = (Vec::new(), Vec::new());
    for (position, answer) in positions.iter().zip(each(MOVES, &positions)) {
        let takes = items(&answer["takes"]).iter().map(|take| &take["move"]);
        for turn in takes.chain([&answer["go_out"]]).filter(|turn| !turn.is_null()) {
            let mut document = position.clone();
            document["move"] = turn.clone();
            proposed.push(document);
            must_go_out.push(*turn == answer["go_out"]);
        }
    }
    assert!(proposed.len() > 500);
    for (report, out) in each("check", &proposed).iter().zip(must_go_out) {
        assert!(report["verdict"] == "legal" && (!out || report["result"]["outcome"] == "went-out"), "{report}");
    }
}

#[test]
fn a_brief_search_finds_the_easy_takes_and_no_false_one() {
    let positions: Vec<Value> = cases("crowded.jsonl").into_iter().filter(|case| !case["_expect"].is_null()).collect();
    let (mut found, mut open) = (0, 0);
    for (position, answer) in positions.iter().zip(each("moves --budget 3000", &positions)) {
        let expected = items(&position["_expect"]["takes"]);
        assert!(items(&answer["takes"]).iter().all(|take| expected.contains(&take["count"])), "{position}");
        assert!(items(&answer["refused"]).iter().all(|take| !expected.contains(&take["count"])), "{position}");
        (found, open) = (found + items(&answer["takes"]).len(), open + expected.len());
    }
    assert!(found > open / 3, "{found} of {open}");
}
