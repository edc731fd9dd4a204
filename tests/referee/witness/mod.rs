//! A record with hidden cards is legal exactly when some full deal fits it. `WITNESS_SCALE=50` runs 50 times as many.

mod brute_force;
mod simulated;

use crate::common::*;
use serde_json::{Value, json};

fn scaled(count: u64) -> u64 {
    count * std::env::var("WITNESS_SCALE").map_or(1, |scale| scale.parse().unwrap())
}

fn is_undecided(report: &Value) -> bool {
    items(&report["warnings"]).iter().any(|warning| warning["code"] == "undecided")
}

fn games(record: &Value) -> &[Value] {
    if record["games"].is_null() { std::slice::from_ref(record) } else { items(&record["games"]) }
}

/// Each of these legal records has a witness that is legal and certain, and whose turns show the same in the open.
fn assert_witnessed(records: &[Value], flags: &str) -> Vec<Value> {
    let (witnesses, canonical) = (each(&format!("witness {flags}"), records), each(&format!("fmt {flags}"), records));
    for ((report, witness), record) in each("check", &witnesses).iter().zip(&witnesses).zip(&canonical) {
        let has_gap = games(record).iter().any(|game| {
            let is_unrecorded = game["deal"].is_null() && game["state"].is_null();
            is_unrecorded || items(&game["turns"]).iter().any(|turn| !turn["now"].is_null())
        });
        assert_eq!((&report["verdict"], &report["certain"]), (&json!("legal"), &json!(!has_gap)), "{record}\n{report}");
        assert_eq!(witness["result"], record["result"]);
        for (full, written) in games(witness).iter().zip(games(record)) {
            let open = |game: &Value| {
                Vec::from_iter(items(&game["turns"]).iter().map(|turn| without(turn, &["draw", "bury", "now"])))
            };
            assert_eq!(open(full), open(written), "{record}");
            assert!(!full.to_string().contains("XX") && !full.to_string().contains(r#""draw":"stock""#), "{full}");
        }
    }
    witnesses
}

fn examples() -> Vec<Value> {
    yaml_documents(&fixture("impossible/kinds.yaml"))
}

#[test]
fn each_kind_has_its_verdict_and_argument() {
    let (examples, mut wrong) = (examples(), Vec::new());
    for (example, report) in examples.iter().zip(all("check fixtures/impossible/kinds.yaml", "")) {
        let (expected, error) = (example["_expect"].as_object().unwrap(), &report["errors"][0]);
        let verdict = json!(if expected.contains_key("code") { "illegal" } else { "legal" });
        let fits = |(key, value): (&String, &Value)| match key.as_str() {
            "says" => error["message"].as_str().is_some_and(|message| message.contains(value.as_str().unwrap())),
            "code" | "turn" | "game" | "path" => &error[key] == value,
            "turns" => &report[key] == value,
            "warning" => items(&column(&report["warnings"], "code")).contains(value),
            _ => &standing(&report)[key] == value,
        };
        if report["verdict"] != verdict || is_undecided(&report) || !expected.iter().all(fits) {
            wrong.push(format!("{}: {report}", example["_case"]));
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n\n"));
    assert_witnessed(&Vec::from_iter(examples.into_iter().filter(|example| example["_expect"]["code"].is_null())), "");
}

#[test]
fn a_seed_gives_its_own_cards_and_keeps_the_users_notes() {
    let record =
        with(&yaml_documents(&fixture("games/onlooker.yaml"))[0], json!({"note": "table 3", "meta": {"by": "Anu"}}));
    let witness = |flags: &str| one(&format!("witness {flags}"), record.to_string());
    assert_eq!(witness("--seed 5"), witness("--seed 5"));
    assert_ne!(witness("--seed 5")["deal"], witness("--seed 6")["deal"]);
    assert_eq!(without(&witness(""), &["deal", "turns"]), without(&one("fmt", record.to_string()), &["deal", "turns"]));
    assert!(run("witness", record.to_string()).stderr.contains("one possibility"));
    assert_eq!(
        served(&[json!({"command": "witness", "document": record, "seed": 5})])[0]["output"][0],
        witness("--seed 5")
    );
}

#[test]
fn an_illegal_record_gets_its_report_and_no_witness() {
    let record = &examples()[0];
    let ran = run("witness --format json", record.to_string());
    assert_eq!((ran.status, &ran.lines()[0]["verdict"]), (1, &json!("illegal")));
}

#[test]
fn a_view_is_told_that_no_deal_fits_but_not_the_cards_that_prove_it() {
    let record = "
        rules: {joker_upcard: restart}
        players: [A, B]
        dealer: A
        deal: {upcard: JK, hands: {B: 4H 5H XX XX XX XX XX XX XX XX XX XX XX}}
        turns: ['w1, 3c', 'draw 9d, 6h']";
    for (flags, is_told) in [("", true), ("--as B", true), ("--as A", false)] {
        let report = one(&format!("check {flags}"), record);
        assert_eq!((&report["errors"][0]["code"], &report["turns"]), (&json!("deepest-not-melded"), &json!(1)));
        assert_eq!(report.to_string().contains("4H 5H"), is_told, "{report}");
    }
}

#[test]
fn a_long_game_is_proved_in_one_pass() {
    let turns: Vec<&str> = ["2c", "3c", "5c"].into_iter().cycle().take(20_000).collect();
    let state = json!({"next": "A", "hands": {"A": 9}, "line": "5C", "stock": 2});
    let game = json!({"rules": {"line_limit": 2}, "players": ["A", "B"], "state": state, "turns": turns});
    let report = one("check", game.to_string());
    assert!(report["verdict"] == "legal" && !is_undecided(&report), "{report}");
}
