//! Every diagnostic points at its value, and what is shown of the source is safe to show.

use crate::common::*;
use serde_json::{Value, json};

/// The text from a diagnostic's line and column on.
fn pointed_at(lines: &[&str], diagnostic: &Value) -> String {
    let place = |key: &str| diagnostic[key].as_u64().unwrap_or_else(|| panic!("{diagnostic}")) as usize - 1;
    lines[place("line")].chars().skip(place("column")).take(200).collect()
}

#[test]
fn each_fault_of_each_slip_is_placed_on_its_value() {
    let mut slips = cases("slips.jsonl");
    slips.extend(cases("hidden.jsonl"));
    slips.iter_mut().for_each(|slip| slip["_title"] = json!("♠ சென்னை 🃏"));
    let yaml: Vec<String> = slips.iter().map(|slip| serde_yaml::to_string(slip).unwrap()).collect();
    let array = Value::from(slips.clone());
    for text in [
        as_lines(&slips),
        array.to_string(),
        format!("{array:#}"),
        yaml.join("---\n"),
        serde_yaml::to_string(&array).unwrap(),
    ] {
        let (lines, reports) = (text.lines().collect::<Vec<_>>(), all("check", &text));
        assert_eq!(reports.len(), slips.len());
        let mut scalars = 0;
        for (slip, report) in slips.iter().zip(&reports) {
            for diagnostic in items(&report["errors"]).iter().chain(items(&report["warnings"])) {
                let path = diagnostic["path"].as_str().unwrap().replace(['.', '['], "/").replace(']', "");
                let (value, found) = (slip.pointer(&format!("/{path}")).expect(&path), pointed_at(&lines, diagnostic));
                let begins = match value {
                    Value::String(text) => found.trim_start_matches('"').starts_with(text),
                    Value::Array(_) => found.starts_with(['[', '-']),
                    Value::Object(entries) => {
                        found.starts_with('{') || found.starts_with(entries.keys().next().unwrap())
                    }
                    other => found.starts_with(&other.to_string()),
                };
                assert!(begins, "{diagnostic} points at {found}");
                scalars += usize::from(value.is_string());
            }
        }
        assert!(scalars > 100);
    }
}

#[test]
fn places_are_right_in_the_five_thousandth_document() {
    let document = |card: &str| json!({"id": "é", "players": ["N", "S"], "state": {"next": "N", "hands": {"N": "2C 3C"}, "stock": "4C"}, "move": {"draw": "4C", "discard": card}});
    let mut documents = vec![document("2C"); 4999];
    documents.extend([document("KH"), document("KX")]);
    let yaml: Vec<String> = documents.iter().map(|document| serde_yaml::to_string(document).unwrap()).collect();
    for text in
        [as_lines(&documents).replace('\n', "\r\n"), Value::from(documents).to_string(), yaml.join("--- # next\n")]
    {
        let (lines, reports) = (text.lines().collect::<Vec<_>>(), all("check", &text));
        for (report, card) in reports[4999..].iter().zip(["KH", "KX"]) {
            assert!(pointed_at(&lines, &report["errors"][0]).trim_start_matches('"').starts_with(card), "{report}");
        }
        assert_eq!(reports[5000]["document"], 5001);
    }
}

#[test]
fn the_cause_is_named_where_it_lies_earlier() {
    let notes = |turn: &str| {
        let report = one(&format!("check fixtures/games/erase.yaml --at 4 --move '{turn}'"), "");
        report["errors"][0]["notes"].to_string()
    };
    assert!(notes("{draw: 8H, discard: 9C}").contains("9C was discarded at turn 3"));
    assert!(notes("{draw: 8H, discard: KH}").contains("KH is in South's meld 2"));
}

#[test]
fn a_fault_in_a_proposed_move_is_marked_in_the_move() {
    let ran = run("check fixtures/games/erase.yaml --at 0 --move '{take: 1, meld: 8D 9D JD, discard: AC}'", "");
    assert!(
        ran.stdout.contains("--move:1:17") && ran.stdout.contains("1 | {take: 1, meld: 8D 9D JD"),
        "{}",
        ran.stdout
    );
    let marked = ran.stdout.lines().find(|line| line.contains('^')).unwrap();
    assert_eq!(marked, "  |                       ^^");
}

#[test]
fn a_long_line_is_shown_as_a_window() {
    let slip = cases("slips.jsonl").into_iter().find(|slip| slip["_expect"]["turn"].as_u64() > Some(20)).unwrap();
    let text = run("check", slip.to_string()).stdout;
    let shown = text.lines().find(|line| line.starts_with("1 | ")).unwrap();
    assert!(shown.starts_with("1 | …") && shown.chars().count() < 125, "{shown}");
}

#[test]
fn control_characters_never_reach_the_terminal() {
    let (name, other) = ("N\u{1b}[31m\u{7}\u{9b}", "S\u{202e}\r\u{7f}");
    let game = json!({"id": "\u{1b}]0;x\u{7}", "players": [name, other], "note": name,
        "state": {"next": name, "hands": {name: "2C 3C", other: "4C"}}, "turns": [{"draw": "5C", "discard": "2C", "note": other}]});
    let (mut illegal, mut unreadable) = (game.clone(), game.clone());
    illegal["turns"][0]["player"] = other.into();
    unreadable["turns"][0]["\u{1b}[2J"] = 1.into();
    let input = as_lines(&[game, illegal, unreadable]) + "{\"a\u{1b}[2J\n";
    for command in ["check", "check --summary", "check --with-state", "replay", "moves", "compare", "state", "fmt"] {
        for format in ["text", "json", "yaml"] {
            let ran = run(&format!("{command} --format {format}"), &input);
            let raw = |letter: char| (letter.is_control() && letter != '\n') || letter == '\u{202e}';
            assert!(
                !ran.stdout.is_empty() && !ran.stdout.contains(raw) && !ran.stderr.contains(raw),
                "{command} {format}"
            );
        }
    }
    assert_eq!(yaml_documents(&run("check --format yaml", &input).stdout)[0]["result"]["next"], other);
}
