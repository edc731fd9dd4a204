//! `review` proves what it finds, and results say no more than is known.

use crate::common::*;
use serde_json::{Value, json};

fn games() -> Vec<Value> {
    let mut games = [cases("legal.jsonl"), cases("hidden.jsonl")].concat();
    games.retain(|game| game["_expect"]["verdict"] == "legal");
    games
}

/// Each finding of this kind, with its game.
fn findings(kind: &str) -> Vec<(Value, Value)> {
    let (games, mut found) = (games(), Vec::new());
    let schema = jsonschema::validator_for(&one("schema review", "")).unwrap();
    for (game, report) in games.iter().zip(each("review", &games)) {
        assert!(schema.is_valid(&report), "{report}");
        let of_kind = items(&report["findings"]).iter().filter(|finding| finding["kind"] == kind);
        found.extend(of_kind.map(|finding| (game.clone(), finding.clone())));
    }
    assert!(!found.is_empty());
    found
}

/// The game up to a finding's turn, with its move in that turn's place.
fn with_move((game, finding): &(Value, Value)) -> Value {
    let turn = finding["turn"].as_u64().unwrap() as usize;
    let mut game = cut(game, turn);
    game["turns"][turn - 1] = finding["move"].clone();
    game
}

#[test]
fn a_missed_win_wins() {
    let found = findings("missed-win");
    for ((_, finding), report) in found.iter().zip(each("check", &found.iter().map(with_move).collect::<Vec<_>>())) {
        assert_eq!(report["result"]["outcome"], "went-out", "{finding}");
        assert_eq!(report["result"]["winners"], json!([finding["player"]]));
    }
}

#[test]
fn no_win_by_a_take_is_overlooked() {
    for game in &cases("legal.jsonl")[..12] {
        let turns = items(&game["turns"]).len().saturating_sub(1);
        let missed = column(&one("review", game.to_string())["findings"], "turn");
        for (turn, moves) in (1..).zip(each("moves", &(0..turns).map(|turn| cut(game, turn)).collect::<Vec<_>>())) {
            assert!(moves["go_out"]["take"].is_null() || items(&missed).contains(&json!(turn)), "{turn}: {game}");
        }
    }
}

#[test]
fn after_the_other_discard_there_is_no_way_out() {
    for found in findings("losing-discard") {
        let moves = one("moves", with_move(&found).to_string());
        assert!(moves["go_out"].is_null() && moves["player"] == found.0["result"]["winners"][0], "{moves}");
    }
}

#[test]
fn unmelded_points_can_be_scored() {
    for (game, finding) in findings("unmelded-points") {
        let (mut better, player) = (without(&game, &["result"]), finding["player"].as_str().unwrap());
        let showdown = better["showdown"].as_array_mut().unwrap();
        showdown.retain(|show| show["player"] != player);
        showdown.push(finding["move"].clone());
        let [before, after] = each("check", &[game, better]).try_into().unwrap();
        assert_eq!(after["verdict"], "legal", "{finding}");
        if let Some(scored) = before["result"]["scores"][player].as_i64() {
            assert_eq!(after["result"]["scores"][player], scored + finding["points"].as_i64().unwrap());
            assert_eq!(finding["changed_winner"], before["result"]["winners"] != after["result"]["winners"]);
        }
    }
}

const DRAWS: &str = "players: [A, B]
state: {next: A, hands: {A: 4H 5H 9C, B: 2C 2D KS}, line: QS, stock: 6H 3S 8D}
turns:
";

#[test]
fn the_top_of_the_stock_counts_only_once_it_is_drawn() {
    let report = one("review", format!("{DRAWS}  - 6h"));
    assert_eq!(report["findings"][0]["move"], json!({"draw": "6H", "meld": ["4H 5H 6H"], "discard": "9C"}));
    // The 6H would have gone out, but A took the QS and never saw it.
    let takes = "players: [A, B]
state: {next: A, hands: {A: 4H 5H QH QD QC 2C}, melds: {A: [AC AD AH]}, line: QS, stock: 6H 3S 8D}
turns: ['w1, qshd, 4h']";
    assert_eq!(one("moves --at 0", takes)["go_out"]["draw"], "6H");
    assert_eq!(one("review", takes)["findings"], json!([]));
    assert!(run("replay --review", format!("{DRAWS}  - 6h")).stdout.contains("note:  A could have gone out"));
    assert!(!run("replay", format!("{DRAWS}  - 6h")).stdout.contains("could have"));
}

#[test]
fn it_says_what_hidden_cards_kept_it_from_judging() {
    let report = one("review fixtures/games/onlooker.yaml", "");
    let unjudged =
        json!({"kind": "missed-win", "game": null, "player": "South", "turns": [2, 4, 6], "reason": "hidden-cards"});
    assert!(report["exact"] == false && items(&report["unjudged"]).contains(&unjudged), "{report}");
    let game = "players: [A, B]\nstate: {next: A, hands: {A: 4H 9C KD, B: 3}, line: QS, stock: 6S 3S 8D}\nturns: [4h, 'w1, 456h, 2c']";
    assert_snapshot("review", &(run("review", game).stdout + &run("review fixtures/games/onlooker.yaml", "").stdout));
    assert_eq!(run("review fixtures/disputes/take-to-add.yaml", "").status, 1);
}

#[test]
fn a_game_that_is_only_its_result_is_not_judged() {
    let report = one("review", "players: [A, B]\nresult: {winner: A}");
    assert_eq!((&report["exact"], column(&report["unjudged"], "player")), (&json!(false), json!(["A", "B"])));
}

fn warnings(document: &str) -> Value {
    let report = one("check", document);
    assert_eq!(report["verdict"], "legal", "{report}");
    items(&column(&report["warnings"], "code")).iter().filter(|code| *code != "hidden-cards").cloned().collect()
}

#[test]
fn a_showdown_that_could_change_the_winner_is_missed() {
    let ended = |hand: &str| format!("players: [A, B]\nstate: {{next: A, stock: 0, hands: {{A: {hand}, B: 3C}}}}\n");
    assert_eq!(warnings(&ended("KS KH KD 2C")), json!(["no-showdown"]));
    assert_eq!(warnings(&ended("2S 2H 2D KC")), json!([]));
    assert_eq!(warnings(&(ended("KS KH KD 2C") + "showdown: [{player: A}]")), json!([]));
}

#[test]
fn play_can_prove_a_hidden_double() {
    let game = |rules: &str, turns: &str| {
        format!("{{rules: {rules}, players: [A, B, C], dealer: A, deal: {{upcard: 2C}}, turns: [{turns}]}}")
    };
    let two_pairs = "'789d, 7dsh, 8dsh, kc'";
    for turns in [two_pairs, "'draw QC, 789d, 7dsh, kc'"] {
        let report = one("check", game("erase", turns));
        assert_eq!(report["errors"][0]["code"], "redeal-required");
        assert!(items(&column(&report["warnings"], "code")).contains(&json!("hidden-double")), "{report}");
    }
    for (rules, turns) in [
        ("erase", "'789d, 7dsh, kc'"),
        ("erase", "'draw 7D, 789d, 7dsh, kc'"),
        ("erase", &format!("as, 3c, 4c, {two_pairs}")),
        ("{redeal_doubles: 2}", two_pairs),
        ("{redeal_doubles: 0}", two_pairs),
    ] {
        assert_eq!(warnings(&game(rules, turns)), json!([]), "{rules} {turns}");
    }
}

#[test]
fn no_deal_that_stood_is_called_void() {
    let reports = all("check", run("simulate --hide --games 300 --players 3 --format json", "").stdout);
    assert_eq!(reports.len(), 300);
    assert!(
        reports.iter().all(|report| !items(&column(&report["warnings"], "code")).contains(&json!("hidden-double")))
    );
}
