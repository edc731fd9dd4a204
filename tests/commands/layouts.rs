//! JSON reads alike however it is laid out and escaped.

use crate::common::*;
use serde_json::{Value, json};

/// Every letter of every string as an escape, and room round all else.
fn laboured(line: &str) -> String {
    let mut in_string = false;
    let respell = |letter: char| {
        in_string ^= letter == '"';
        match letter {
            '"' => letter.to_string(),
            _ if in_string => format!("\\u{:04x}", letter as u32),
            '{' | '}' | '[' | ']' | ',' | ':' => format!("\t{letter}  "),
            _ => letter.to_string(),
        }
    };
    assert!(line.is_ascii() && !line.contains('\\'));
    line.chars().map(respell).collect()
}

/// The reports, but for the columns, which a layout moves.
fn judged(lines: &str) -> Vec<Value> {
    let mut reports = all("check --with-state --input jsonl", lines);
    for report in &mut reports {
        for key in ["errors", "warnings"] {
            report[key] = items(&report[key]).iter().map(|found| without(found, &["column"])).collect();
        }
    }
    reports
}

#[test]
fn whole_games_read_alike_in_every_layout() {
    let tight = ["legal", "slips", "hidden"].map(|name| fixture(&format!("cases/{name}.jsonl"))).concat();
    let escaped = judged(&laboured(&tight));
    assert_eq!(escaped.len(), tight.lines().count());
    let as_python_writes = tight.replace("\":", "\": ").replace(",\"", ", \"").replace("},{", "}, {");
    let keys_sorted = as_lines(&json_lines(&tight));
    for layout in [tight, as_python_writes, keys_sorted] {
        let reports = judged(&layout);
        assert_eq!(reports.len(), escaped.len());
        reports.iter().zip(&escaped).for_each(|(report, escaped)| assert_eq!(report, escaped));
    }
}

#[test]
fn a_value_reads_alike_with_escapes() {
    let document = r#"{"players":["N","S"],"state":{"next":"N","hands":{"N":"4H 5H 6H 7H 9S 9D 9C JK 2C"},"stock":"10D 8S"},"move":{"player":"N","draw":"10D","meld":["4H 5H 6H","9S 9D 9C"],"add":[{"cards":"7H","to":1}],"discard":"2C"}}"#;
    let long = |cards| vec!["4H"; cards].join(" ");
    for (from, to, verdict) in [
        ("\"4H 5H 6H\"", "\"4H 5H 6h\"", "legal"),
        ("\"9S 9D 9C\"", "\"9S 9D 9C \"", "legal"),
        ("\"9S 9D 9C\"", "\"9S 9D JK = 9H\"", "legal"),
        ("\"9S 9D 9C\"", "\"9S 9D JK=9H 9C\"", "legal"),
        ("\"9S 9D 9C\"", "\"9S 9D 9C XX\"", "unreadable"),
        ("\"4H 5H 6H\"", "\"4H-6H\"", "legal"),
        ("\"4H 5H 6H\"", &format!("\"{}\"", long(1000)), "illegal"),
        ("\"4H 5H 6H\"", &format!("\"{}\"", long(1001)), "unreadable"),
        ("\"7H\",", "\"7H JK\",", "legal"),
        ("\"2C\"}", "\"2C JK\"}", "unreadable"),
        ("\"2C\"}", "\"2Cx\"}", "unreadable"),
        ("\"10D\",", "\"stock\",", "legal"),
        ("\"10D\",", "\"stocks\",", "unreadable"),
        ("\"10D\",", "\"10D\",\"draw\":\"10D\",", "unreadable"),
        ("\"to\":1", "\"to\":10", "illegal"),
        ("\"to\":1", "\"to\":1.0", "legal"),
        ("\"to\":1", "\"to\":-1", "unreadable"),
    ] {
        assert_eq!(document.matches(from).count(), 1, "{from}");
        let changed = document.replace(from, to);
        let reports = judged(&changed);
        assert_eq!((&reports[0]["verdict"], &reports), (&json!(verdict), &judged(&laboured(&changed))), "{to}");
    }
}

#[test]
fn a_name_is_not_taken_for_one_like_it() {
    let game = cases("legal.jsonl").remove(0);
    let text = fixture("cases/legal.jsonl").lines().next().unwrap().to_owned();
    assert_eq!((&game["players"], &game["result"]["winners"]), (&json!(["North", "East"]), &json!(["East"])));
    // The last pair differ only once the escape is read.
    for (north, east) in [("Ann", "Anna"), ("Anna", "Ann"), ("Lakshmi", "Lakshmii"), ("É", "E"), ("a\\nb", "a\nb")] {
        let renamed =
            text.replace("\"North\"", &json!(north).to_string()).replace("\"East\"", &json!(east).to_string());
        assert_eq!(one("check", renamed)["result"]["winners"], json!([east]));
    }
}

#[test]
fn the_id_survives_a_break_straight_after_it() {
    let report = one("check --input jsonl", r#"{"id":"table 4" "players":["N","S"]}"#);
    assert_eq!((&report["id"], &report["errors"][0]["code"]), (&json!("table 4"), &json!("syntax")));
}

#[test]
fn a_report_is_the_same_in_json_and_in_yaml() {
    let unfinished =
        r#"{"players":["N","S"],"state":{"next":"N","hands":{"N":"8D 10D 3C"},"line":"9D"},"move":{"take":1}}"#;
    let documents = as_lines(&cases("fine-points.yaml")) + "{}\n" + unfinished;
    let arguments = "check --with-state --partial";
    let (json, yaml) = (all(arguments, &documents), run(&format!("{arguments} --format yaml"), &documents));
    assert_eq!(json, yaml_documents(&yaml.stdout));
    assert!(json.iter().any(|report| report["completion"].is_object()));
}
