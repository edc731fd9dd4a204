//! Every case in `fixtures/cases` gives its answer, and so does every example that `rules` shows.

use crate::common::*;
use serde_json::{Value, json};

/// Each case of a file with its report.
fn judged(name: &str, flags: &str) -> Vec<(Value, Value)> {
    let (cases, reports) = (cases(name), all(&format!("check fixtures/cases/{name} {flags}"), ""));
    assert_eq!(cases.len(), reports.len());
    cases.into_iter().zip(reports).collect()
}

#[test]
fn each_rule_has_its_verdict() {
    for (case, report) in judged("rules.yaml", "") {
        let (expected, about) = (case["_expect"].as_object().unwrap(), format!("{}: {report}", case["_case"]));
        let usual = json!(if expected.contains_key("code") { "illegal" } else { "legal" });
        assert_eq!(&report["verdict"], expected.get("verdict").unwrap_or(&usual), "{about}");
        let error = items(&report["errors"]).iter().find(|error| Some(&error["code"]) == expected.get("code"));
        for (key, value) in expected {
            match key.as_str() {
                "verdict" => {}
                "code" | "turn" => assert_eq!(error.map(|error| &error[key]), Some(value), "{about}"),
                "warning" => assert!(items(&column(&report["warnings"], "code")).contains(value), "{about}"),
                _ => assert_eq!(&standing(&report)[key], value, "{about}"),
            }
        }
    }
}

#[test]
fn whole_games_and_matches_have_their_results() {
    for name in ["legal.jsonl", "hidden.jsonl", "matches.jsonl", "slips.jsonl"] {
        for (case, report) in judged(name, "") {
            let expected = &case["_expect"];
            assert_eq!((&report["verdict"], &report["turns"]), (&expected["verdict"], &expected["turns"]), "{report}");
            for (key, value) in expected["result"].as_object().into_iter().flatten() {
                assert_eq!(&standing(&report)[key], value, "{report}");
            }
            assert_eq!(standing(&report).is_null(), expected["result"].is_null(), "{report}");
            if let Some(first) = items(&report["errors"]).first() {
                assert!(items(&expected["codes"]).contains(&first["code"]), "{report}");
                assert_eq!(first["turn"], expected["turn"], "{report}");
            }
        }
    }
}

/// Each diagnostic as `code rule path`.
fn brief(diagnostics: &Value) -> Value {
    let words = |one: &Value| ["code", "rule", "path"].map(|key| one[key].as_str().unwrap_or("-")).join(" ");
    items(diagnostics).iter().map(words).collect()
}

/// These cases list every error and warning, so that one too many fails too.
fn exactly(name: &str, flags: &str) {
    let mut wrong = Vec::new();
    for (case, report) in judged(name, flags) {
        let mut expected = case["_expect"].as_object().unwrap().clone();
        for key in ["errors", "warnings"] {
            expected.entry(key).or_insert(json!([]));
        }
        for (key, value) in expected {
            let found = match key.as_str() {
                "errors" | "warnings" => brief(&report[&key]),
                "says" => column(&report["errors"], "message")[0].clone(),
                "verdict" | "turns" | "certain" | "reached" | "state" => report[&key].clone(),
                _ => standing(&report)[&key].clone(),
            };
            let fits = match (value.as_str(), found.as_str()) {
                (Some(part), Some(message)) if key == "says" => message.contains(part),
                _ => found == value,
            };
            wrong.extend((!fits).then(|| format!("{}: {key} is {found}, not {value}", case["_case"])));
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn fine_points_have_exactly_their_faults() {
    exactly("fine-points.yaml", "--with-state");
}

#[test]
fn keep_going_lists_each_irregularity_once() {
    exactly("keep-going.yaml", "--keep-going");
}

#[test]
fn keep_going_stops_at_a_thousand_faults() {
    let game = json!({"players": ["N", "S"], "state": {"next": "N", "hands": {"N": 1}}, "turns": vec![json!({}); 600]});
    let report = one("check --keep-going", game.to_string());
    assert_eq!((items(&report["errors"]).len(), brief(&report["warnings"])), (1000, json!(["stopped - turns[499]"])));
}

#[test]
fn keep_going_begins_as_a_plain_check_does() {
    let (plain, tolerant) = (judged("slips.jsonl", ""), judged("slips.jsonl", "--keep-going"));
    for ((_, plain), (_, tolerant)) in plain.iter().zip(&tolerant) {
        for key in ["verdict", "turns", "result", "reached"] {
            assert_eq!(plain[key], tolerant[key], "{tolerant}");
        }
        assert_eq!(plain["errors"][0], tolerant["errors"][0]);
    }
}

#[test]
fn every_rule_has_a_legal_and_an_illegal_example_that_hold() {
    for number in rule_numbers() {
        let examples = one(&format!("rules {number}"), "")["examples"].clone();
        let codes = column(&examples, "code");
        assert!(items(&codes).iter().any(Value::is_null) && items(&codes).iter().any(Value::is_string), "{number}");
        let documents: Vec<&str> =
            items(&examples).iter().map(|example| example["document"].as_str().unwrap()).collect();
        let reports = all("check", documents.join("---\n"));
        let first_errors: Value = reports.iter().map(|report| report["errors"][0]["code"].clone()).collect();
        assert_eq!(first_errors, codes, "{number}");
    }
}

#[test]
fn the_examples_are_what_they_say() {
    for (folder, verdict, status) in [("games", "legal", 0), ("disputes", "illegal", 1)] {
        let ran = run(&format!("check fixtures/{folder} --format json"), "");
        assert_eq!(ran.status, status);
        assert!(ran.lines().len() >= 4 && ran.lines().iter().all(|report| report["verdict"] == verdict));
    }
}
