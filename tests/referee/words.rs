//! Disputes are answered in a player's words.

use crate::common::*;
use serde_json::json;

/// Each command with what it prints.
fn transcript(name: &str, commands: &[&str]) {
    assert_snapshot(
        name,
        &commands.iter().map(|arguments| format!("$ {arguments}\n{}\n", run(arguments, "").stdout)).collect::<String>(),
    );
}

const SWAP: &str = "check --rules chennai --under 8S --hand '5C QD KD 3S' --melds '4H 5H 6H, 4C JK 6C' --line 2S";
const TAKE: &str = "--rules chennai --under 2S --hand '8D 10D 6S 6C 3C' --line '6H QH JD KS 9D'";

#[test]
fn an_addition_that_may_be_a_swap_says_how_it_was_read() {
    let added = format!("{SWAP} --move '{{draw: stock, add: 5C, meld: QD KD JK, discard: 3S}}'");
    assert_eq!(column(&one(&added, "")["warnings"], "code"), json!(["hidden-cards", "swap-or-add"]));
    transcript(
        "swap-or-add",
        &[
            &added,
            &format!("{SWAP} --move 'draw 9C, +5c, qkd jk, 3s'"),
            &format!("{SWAP} --move 'swap 5c, qkd jk, 3s'"),
        ],
    );
}

#[test]
fn a_legal_move_gets_its_reason() {
    let take = format!("check {TAKE} --move 'w1, 8 9 10d, 3c'");
    assert_eq!(column(&one(&take, "")["reasons"], "rule"), json!(["T6"]));
    let others = [
        "--partial --move w5",
        "--partial --move w3",
        "--move 'draw: stock, meld: \"8D 9D 10D, 6S 6H 6C\", discard: 3C'",
        "--melds '4H 5H 1H'",
    ];
    let others = others.map(|flags| format!("check {TAKE} {flags}"));
    let commands: Vec<&str> =
        others.iter().map(String::as_str).chain([take.as_str(), "check --rules chennai --hand 2C"]).collect();
    transcript("reasons", &commands);
    assert!(
        commands.iter().chain(&["compare --hand 2C --move 2c", "moves --hand 2C --stock 0"]).all(|arguments| !run(
            arguments, ""
        )
        .stdout
        .contains("South"))
    );
}

#[test]
fn moves_tell_what_changes_and_invent_nothing() {
    assert_eq!(one("moves --hand '4H 5H 6H 7H 9S 9C JK KD'", "")["melds"], json!(["4H 5H 6H 7H", "9S JK 9C"]));
    assert_eq!(one("moves --hand '9S 9C JK KD'", "")["melds"], json!([]));
    transcript(
        "moves",
        &[
            "moves --hand '7S 7C 9S 9C JK KD' --melds '4H 5H 6H 7H, 2S 3S 4S' --line 7D",
            "moves --hand '7S 7C KD' --melds '4H 5H 6H 7H 8H 9H, 2S 3S 4S' --line 10H",
            "moves --hand '8D 10D XX' --line 9D",
        ],
    );
}

#[test]
fn each_reading_of_a_meld_is_told_apart() {
    let arguments = "meld --rules chennai --under 8S 8H 8D 8C";
    assert_eq!(
        (column(&one(arguments, "")["readings"], "kind"), column(&one(arguments, "")["readings"], "points")),
        (json!(["set", "sequence"]), json!([24, 27]))
    );
    transcript("readings", &[arguments]);
}

#[test]
fn a_stock_out_can_be_put_with_flags() {
    let table = "--stock 0 --hand 'Meena: 7H 2C' --hand 'Ravi: 9S 9D 9C 3S' --melds '4H 5H 6H'";
    assert_eq!(
        one(&format!("check {table} --showdown +7h --showdown 'Ravi: 9sdc'"), "")["result"]["scores"],
        json!({"Meena": 20, "Ravi": 24})
    );
    transcript(
        "stock-out-flags",
        &[&format!("check {table}"), &format!("moves {table}"), &format!("check {table} --move +7h")],
    );
}

#[test]
fn melds_that_may_be_either_players_are_refused() {
    let unclear = run("check --stock 0 --hand 7H --melds 456h --hand 3S --melds qkad", "");
    assert!(unclear.status == 2 && unclear.stderr.contains("whose melds"), "{}", unclear.stderr);
    for flags in ["--melds 456h --hand 3S --melds South:qkad", "--hand 3S --melds '4 5 6h' --melds 'q k ad'"] {
        assert_eq!(run(&format!("check --stock 0 --hand 7H {flags}"), "").status, 0);
    }
}

#[test]
fn rules_are_found_by_set_option_or_word() {
    assert_eq!(one("rules chennai", ""), one("rules --rules chennai", ""));
    assert_eq!((&one("rules scoring", "")["rule"], &one("rules line-limit", "")["rule"]), (&json!("E3"), &json!("T8")));
    assert!(
        ["D5", "M3"].iter().all(|rule| items(&column(&one("rules joker", "")["rules"], "rule")).contains(&json!(rule)))
    );
    assert_eq!(run("rules zebra", "").status, 2);
    transcript("rules-word", &["rules joker"]);
}

#[test]
fn a_position_in_flags_is_advised_in_flags() {
    assert!(run("check --hand '8D 10D Jc Tc'", "").stdout.contains("`--notation`"));
    let twice = run("hint --hand '8D 2c' --line 8d", "").stdout;
    assert!(twice.contains("8D is written in") && !twice.contains("state."), "{twice}");
}
