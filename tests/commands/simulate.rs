//! `simulate` writes games that `check` accepts.

use crate::common::*;
use serde_json::{Value, json};

/// The records, each of which is legal and claims its result.
fn legal_records(flags: &str) -> Vec<(Value, Value)> {
    let records = all(&format!("simulate {flags}"), "");
    let reports = each("check", &records);
    for (record, report) in records.iter().zip(&reports) {
        assert!(report["verdict"] == "legal" && record["result"].is_object(), "{flags}: {report}");
    }
    assert!(!records.is_empty());
    records.into_iter().zip(reports).collect()
}

#[test]
fn games_are_legal_at_every_table_under_every_rule_set() {
    for rules in
        ["erase", "erase-literal", "chennai", "chennai --set joker_upcard=redraw --set jokers=8 --set wild=same-rank"]
    {
        for players in 2..=6 {
            legal_records(&format!("--rules {rules} --players {players} --games 8 --turns 150"));
            legal_records(&format!(
                "--rules {rules} --players {players} --games 2 --turns 150 --strength solver --hide"
            ));
        }
    }
}

#[test]
fn players_use_the_whole_game() {
    for strength in ["quick", "solver"] {
        let games = legal_records(&format!("--rules chennai --players 3 --games 30 --strength {strength}"));
        let text: String = games.iter().map(|(game, _)| game.to_string()).collect();
        for part in
            ["\"take\"", "\"add\"", "\"table\"", " JK\"", "went-out", "\"dealer\":\"North\"", "\"dealer\":\"South\""]
        {
            assert!(text.contains(part), "{strength}: {part}");
        }
    }
    assert!(
        legal_records("--games 40")
            .iter()
            .any(|(game, _)| game["showdown"].is_array() && game["result"]["scores"].is_object())
    );
}

#[test]
fn a_seed_gives_the_same_bytes_on_any_number_of_threads() {
    let output = |flags: &str| run(&format!("simulate --games 300 --turns 12 {flags}"), "").stdout;
    let alone = output("--seed 9 --jobs 1");
    assert!(alone == output("--seed 9 --jobs 3") && alone != output("--seed 10 --jobs 1"));
    assert_eq!(one("check --summary", alone)["verdicts"]["legal"], 300);
}

#[test]
fn matches_are_played_to_their_end_with_their_redeals() {
    let matches = legal_records("--match --games 3 --players 3 --set wins=2");
    assert!(matches.iter().all(|(_, report)| report["result"]["outcome"] == "match-won"));
    assert!(
        matches
            .iter()
            .any(|(_, report)| items(&column(&report["result"]["games"], "outcome")).contains(&json!("redeal")))
    );
    legal_records("--match --games 3 --players 3 --set wins=2 --hide");
    assert!(
        legal_records("--players 4 --games 9 --redeals").iter().any(|(game, _)| game["result"]["outcome"] == "redeal")
    );
}

#[test]
fn an_onlooker_sees_no_hand_and_no_draw() {
    let ((shown, _), (hidden, report)) = (legal_records("").remove(0), legal_records("--hide").remove(0));
    assert_eq!(hidden["deal"], json!({"hands": {"North": 13, "South": 13}, "upcard": shown["deal"]["upcard"]}));
    assert!(items(&column(&hidden["turns"], "draw")).iter().all(|draw| draw.is_null() || draw == "stock"));
    assert_eq!((&hidden["result"], &report["certain"]), (&shown["result"], &json!(false)));
}

#[test]
fn games_stop_at_the_turn_asked_for() {
    assert_eq!(one("check", run("simulate --turns 0", "").stdout)["turns"], 0);
    let endless = legal_records("--set line_limit=1 --set take=none --set going_out=discard --set jokers=0 --games 20");
    assert_eq!(endless.iter().map(|(_, report)| report["turns"].as_u64().unwrap()).max(), Some(1000));
    assert_eq!(run("simulate --players 4 --set decks=1", "").status, 2);
}

#[test]
fn seats_may_have_different_strengths() {
    let flags = "--rules chennai --players 3 --games 2 --samples 4 --strength";
    assert_eq!(legal_records(&format!("{flags} strong,quick")), legal_records(&format!("{flags} strong,quick,quick")));
    assert_ne!(legal_records(&format!("{flags} strong,quick")), legal_records(&format!("{flags} quick,strong")));
    assert_eq!(run("simulate --strength quick,quick,quick", "").status, 2);
    let served = served(&[json!({"command": "simulate", "strength": ["solver", "quick"]})]);
    assert_eq!(served[0]["output"][0], one("simulate --strength solver,quick", ""));
}

#[test]
fn a_tournament_sums_up_the_wins_on_any_number_of_threads() {
    let flags = "simulate --tournament --games 19 --strength strong,quick --samples 4";
    let alone = run(&format!("{flags} --jobs 1"), "").stdout;
    assert_eq!(alone, run(&format!("{flags} --jobs 3"), "").stdout);
    assert_snapshot("tournament", &alone);
    // Equal players win each deal from the same seat.
    let equals = one("simulate --tournament --games 30 --players 3 --strength solver", "");
    assert_eq!((&equals["deals"], column(&equals["players"], "wins")), (&json!(10), json!([10.0, 10.0, 10.0])));
    assert_eq!(run("simulate --tournament --match", "").status, 2);
}
