//! Input that would take a parser minutes or gigabytes is refused, and the next document is still judged.

use crate::common::*;
use serde_json::json;
use std::process::Command;

const GAME: &str = r#"{"players":["N","S"],"state":{"next":"N","hands":{"N":"2C"}}}"#;

/// The first error of each document, with address space capped at 1 GB where a shell can do that.
fn capped(input: &str) -> Vec<String> {
    let mut check = command("check --format json");
    if cfg!(target_os = "linux") {
        check = Command::new("sh");
        check.args(["-c", "ulimit -v 1000000; exec \"$0\" check --format json", BINARY]);
    }
    let first = |report: &serde_json::Value| report["errors"][0]["code"].as_str().unwrap_or("legal").to_owned();
    finish(&mut check, input).lines().iter().map(first).collect()
}

fn assert_over_a_limit(document: &str) {
    assert_eq!(capped(&format!("{document}\n---\n{GAME}\n")), ["limit", "legal"], "{document:.60}");
}

fn with_note(note: &str) -> String {
    format!("{{\"note\":{note},{}", &GAME[1..])
}

#[test]
fn nesting() {
    let nested = |depth: usize| "[".repeat(depth) + &"]".repeat(depth);
    assert_over_a_limit(&format!("a: {}", "[".repeat(100_000)));
    assert_over_a_limit(&format!("a: {}", "{a: ".repeat(100_000)));
    assert_over_a_limit(&format!("a:\n {}x", "- ".repeat(100_000)));
    assert_over_a_limit(&with_note(&nested(1_000_000)));
    assert_over_a_limit(&format!("{{\"turns\":{}}}", nested(1_000_000)));
    for as_yaml in [false, true] {
        let document = |depth| {
            Some(with_note(&nested(depth)))
                .map(|json| if as_yaml { json.replacen("\"note\":", "note: ", 1) } else { json })
                .unwrap()
        };
        assert_eq!(capped(&document(63)), ["legal"]);
        assert_over_a_limit(&document(64));
    }
}

#[test]
fn aliases() {
    let doubling: String = (1..60).map(|level| format!("_{level}: &a{level} [*a{0}, *a{0}]\n", level - 1)).collect();
    assert_over_a_limit(&format!("_0: &a0 x\n{doubling}"));
    assert_over_a_limit(&format!("_a: &a [{}]\nturns: [{}]", "x, ".repeat(5000), "*a, ".repeat(10_000)));
    assert_over_a_limit(&format!("_a: &a {}\n_b: [{}]", "x".repeat(100_000), "*a, ".repeat(10_000)));
    assert_over_a_limit("note: &a [*a]");
}

#[test]
fn size() {
    let text = |bytes: usize| format!("\"{}\"", "x".repeat(bytes));
    assert_eq!(capped(&with_note(&text(8_000_000))), ["legal"]);
    assert_over_a_limit(&with_note(&text(9_000_000)));
    assert_over_a_limit(&format!("note: {}", text(9_000_000)));
}

#[test]
fn counts() {
    let mut game: serde_json::Value = serde_json::from_str(GAME).unwrap();
    for (pointer, value) in [
        ("/players", json!((0..200).map(|number| format!("P{number}")).collect::<Vec<_>>())),
        ("/players/1", json!("x".repeat(2000))),
        ("/state/hands/N", json!("2C ".repeat(2000))),
    ] {
        let mut game = game.clone();
        *game.pointer_mut(pointer).unwrap() = value;
        assert_over_a_limit(&game.to_string());
    }
    game["turns"] = json!([{"meld": vec!["2C 3C 4C"; 200]}]);
    assert_over_a_limit(&game.to_string());
    assert_over_a_limit(&format!("{{\"turns\":[{}{{}}]}}", "{},".repeat(200_000)));
}

#[test]
fn huge_numbers_are_only_numbers() {
    for (edit, code) in [
        ("\"N\":4294967296", "too-many-cards"),
        ("\"N\":1e999", "bad-card"),
        ("\"N\":18446744073709551616", "bad-card"),
    ] {
        assert_eq!(capped(&GAME.replace("\"N\":\"2C\"", edit)), [code]);
    }
    assert_eq!(capped(&with_note("1e999")), ["legal"]);
}
