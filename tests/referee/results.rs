//! Results as records claim them: a report's own, and those of games that nobody wrote down.

use crate::common::*;
use serde_json::{Value, json};

fn first_error(report: &Value) -> Value {
    json!([report["errors"][0]["code"], report["errors"][0]["path"]])
}

#[test]
fn a_reports_result_is_accepted_back_and_kept() {
    for flags in
        ["--redeals --players 4", "--turns 9", "--hide", "--match --set wins=2", "--match --hide", "--match --turns 5"]
    {
        let games = all(&format!("simulate --games 8 {flags}"), "");
        let reports = each("check", &games);
        let claimed = |(game, report): (&Value, &Value)| with(game, json!({"result": report["result"]}));
        let claimed: Vec<Value> = games.iter().zip(&reports).map(claimed).collect();
        for documents in [each("fmt", &claimed), claimed] {
            assert_eq!(
                column(&each("check", &documents).into(), "result"),
                column(&reports.clone().into(), "result"),
                "{flags}"
            );
        }
    }
}

#[test]
fn every_part_of_a_result_is_checked() {
    let game = one("simulate --turns 2", "");
    let due = &one("check", game.to_string())["result"]["next"];
    let other = items(&game["players"]).iter().find(|name| *name != due);
    let report = one("check", with(&game, json!({"result": {"next": other}})).to_string());
    assert_eq!(first_error(&report), json!(["result-mismatch", "result.next"]));

    let bare = json!({"players": ["A", "B"], "games": [{"result": {"winner": "A"}}, {"result": {"winner": "B"}}]});
    for (result, path) in [
        (json!({"wins": {"A": 1, "B": 2}}), "result.wins.B"),
        (json!({"games": [{}]}), "result.games"),
        (json!({"games": [{"winner": "A"}, {"winner": "A"}]}), "result.games[1]"),
    ] {
        let document = with(&bare, json!({"result": result}));
        for document in [one("fmt", document.to_string()), document] {
            assert_eq!(first_error(&one("check", document.to_string())), json!(["result-mismatch", path]));
        }
    }
}

fn bare(result: &str) -> Value {
    one("check", format!("players: [A, B, C]\nresult: {result}"))
}

#[test]
fn a_game_may_be_only_its_players_and_result() {
    for (result, outcome, winners) in [
        ("{winner: b}", "went-out", json!(["B"])),
        ("{winners: [C, A]}", "stock-out", json!(["A", "C"])),
        ("{outcome: stock-out, winner: A}", "stock-out", json!(["A"])),
        ("{scores: {A: -4, B: 30, C: 30}}", "stock-out", json!(["B", "C"])),
        ("{outcome: stock-out}", "stock-out", json!(null)),
        ("{outcome: redeal}", "redeal", json!([])),
    ] {
        let report = bare(result);
        let found =
            json!([report["verdict"], report["certain"], report["result"]["outcome"], report["result"]["winners"]]);
        assert_eq!(found, json!(["legal", false, outcome, winners]), "{result}");
    }
}

#[test]
fn such_a_result_must_make_sense() {
    for (result, code) in [
        ("{winner: A, scores: {A: 1, B: 2, C: 0}}", "result-mismatch"),
        ("{outcome: went-out, winners: [A, B]}", "result-mismatch"),
        ("{outcome: redeal, winner: A}", "result-mismatch"),
        ("{scores: {A: 1}}", "missing-key"),
        ("{outcome: went-out}", "missing-key"),
        ("{outcome: unfinished}", "missing-key"),
        ("{}", "missing-key"),
        ("{winner: D}", "unknown-player"),
        ("{winner: A}\nturns: [7s]", "missing-key"),
    ] {
        assert_eq!(column(&bare(result)["errors"], "code"), json!([code]), "{result}");
    }
    let says = |report: Value, words: &str| report["errors"][0]["message"].as_str().unwrap().contains(words);
    assert!(says(bare("{outcome: went-out, winners: [A, B]}"), "only a stock-out has scores or a shared win"));
    let begun = with(&one("simulate --turns 2", ""), json!({"result": {"outcome": "redeal"}}));
    assert!(says(one("check", begun.to_string()), "unfinished"));
}

#[test]
fn every_command_copes_with_a_game_that_is_only_its_result() {
    let dealt = without(&one("simulate", ""), &["vazhushal", "rules", "players"]);
    let alone = json!({"players": ["North", "South"], "result": {"winner": "South"}});
    let in_match = json!({"players": ["North", "South"], "games": [dealt, {"result": {"winner": "South"}}]});
    for document in [alone, in_match].map(|document| document.to_string()) {
        for command in [
            "check --at 500",
            "replay",
            "replay --html -",
            "state",
            "moves",
            "compare",
            "mend",
            "review",
            "fmt",
            "check --as North",
        ] {
            let ran = run(command, &document);
            assert!(
                ran.status == 0 && ["South", "nothing"].iter().any(|word| ran.stdout.contains(word)),
                "{command}: {}{}",
                ran.stdout,
                ran.stderr
            );
        }
        assert_eq!(one("check --move 7s", &document)["errors"][0]["code"], "game-over");
        assert!(run("replay", &document).stdout.contains("taken on trust.\n\nSouth went out and wins"));
    }
}
