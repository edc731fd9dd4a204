//! `moves`, `check --partial`, `compare`, `meld` and `rules`, asked as a player would.

use crate::common::*;
use serde_json::{Value, json};

const POSITION: &str = "--rules chennai --under 2S --hand '8D 10D 6S 6C 3C' --line '6H QH JD KS 9D'";

#[test]
fn moves_gives_each_take_or_the_rule_in_its_way() {
    let answer = one(&format!("moves {POSITION}"), "");
    assert_eq!(column(&answer["takes"], "deepest"), json!(["9D", "JD"]));
    assert_eq!(
        column(&answer["refused"], "code"),
        json!(["deepest-not-melded", "deepest-not-melded", "take-before-opening"])
    );
    for (flags, code) in [
        ("--hand '3C 9S' --melds '4H 5H 6H' --line 7H", "deepest-not-in-new-meld"),
        ("--hand '5C 9S' --melds 2H 3H 4H --line JK", "deepest-not-in-new-meld"),
        ("--hand '5C 9S' --melds 2H 3H 4H, 7S 7C 7D --line KS", "deepest-not-melded"),
        ("--hand '7H JK 9S' --line 8H", "opener-required"),
        ("--hand '7H 9H' --line 8H --set going_out=discard", "discard-required"),
        ("--hand '4H 5H 9S' --melds '4H 5H 6H' --line 6H --rules erase-literal --players 3", "take-not-allowed"),
    ] {
        assert_eq!(column(&one(&format!("moves {flags}"), "")["refused"], "code"), json!([code]), "{flags}");
    }
}

#[test]
fn outs_are_the_unseen_cards_that_would_end_the_game() {
    let answer = one("moves --hand '7D 8D KC' --melds '4H 5H 6H' --line 6D", "");
    assert_eq!(answer["outs"], json!(["9D", "JK"]));
    assert_eq!(answer["go_out"]["take"], 1);
    let outs = one("moves --hand '7D 8D KC' --melds '4H 5H 6H' --rules chennai --under 6D", "")["outs"].clone();
    assert_eq!(outs, json!(["6S", "9D", "6C", "JK"]));
    // What is in the stock or in another hand is unseen too, whatever the record shows.
    let game = "{players: [N, S], state: {next: N, hands: {N: 7D 8D KC, S: 6D}, melds: {N: [4H 5H 6H]}, stock: 9D}}";
    let answer = one("moves", game);
    assert_eq!((&answer["outs"], &answer["go_out"]["draw"]), (&json!(["6D", "9D", "JK"]), &json!("9D")));
}

#[test]
fn the_best_showdown_may_change_the_winner() {
    let game = "{players: [N, S], state: {next: N, hands: {N: 3H 4H 5H 6H 7H 6S 6C, S: 2C}, stock: 0}}";
    assert_eq!(one("moves", game)["best"]["N"], json!({"score": 23, "table": ["3H 4H 5H", "6S 6H 6C"]}));
    assert_snapshot("moves-showdown", &run("moves", game).stdout);
}

#[test]
fn what_is_not_known_is_undecided_and_never_a_guess() {
    let starved = one(&format!("moves {POSITION} --budget 3"), "");
    assert_eq!((&starved["exact"], &starved["takes"]), (&json!(false), &json!([])));
    assert!(items(&column(&starved["refused"], "count")).iter().all(|count| count != 1 && count != 3));
    let hidden = one("moves --hand '8D 10D XX XX' --line 'KS 9D'", "");
    assert_eq!(
        (&hidden["exact"], column(&hidden["takes"], "count"), &hidden["refused"]),
        (&json!(false), json!([1]), &json!([]))
    );
}

#[test]
fn an_unfinished_turn_is_finished_or_blocked() {
    for (begun, blocked_by) in [
        ("take: {to: JD}", None),
        ("{take: 1, meld: 8D 9D}", None),
        ("draw: stock", None),
        ("take: {to: 6H}", Some("take-before-opening")),
        ("take: 2", Some("deepest-not-melded")),
        ("meld: 8D 9D 10D", Some("draw-required")),
        ("bury: 3C", Some("bury-not-allowed")),
        ("take: 6", Some("take-too-many")),
        ("{take: 1, meld: 6S 6C}", Some("meld-too-short")),
        ("{take: 1, discard: 3C}", Some("deepest-not-melded")),
    ] {
        let report = one(&format!("check {POSITION} --partial --move '{begun}'"), "");
        assert_eq!(report["errors"][0]["code"], json!(blocked_by), "{begun}");
        assert!(!report.to_string().contains("discard-required"), "{report}");
        if blocked_by.is_none() {
            let whole = one(&format!("check {POSITION} --move '{}'", report["completion"]), "");
            assert_eq!((&whole["verdict"], &whole["turns"]), (&json!("legal"), &json!(1)), "{report}");
        }
    }
}

#[test]
fn a_blocked_take_names_the_rules_that_would_allow_it() {
    let notes = |begun| one(&format!("check {POSITION} --partial --move '{begun}'"), "")["errors"][0]["notes"].clone();
    assert_eq!(notes("take: {to: 6H}"), json!(["legal with `opener: clean-meld`, or under the erase rules"]));
    assert_eq!(notes("take: 2"), json!([]));
}

#[test]
fn a_burial_is_finished_with_a_draw() {
    let ask = |begun| {
        one(&format!("check --rules erase-literal --hand '9S 7H' --melds '4H 5H 6H' --partial --move '{begun}'"), "")
    };
    assert_eq!(ask("bury: 9S")["completion"]["draw"], "stock");
    assert_eq!(ask("{bury: 9S, add: 7H}")["errors"][0]["code"], "draw-required");
}

#[test]
fn partial_and_moves_agree_on_every_take() {
    let positions = cases("positions.jsonl");
    for count in 1..=3 {
        for (position, report) in
            positions.iter().zip(each(&format!("check --partial --move 'take: {count}'"), &positions))
        {
            assert_eq!(
                report["verdict"] == "legal",
                items(&position["_expect"]["takes"]).contains(&json!(count)),
                "{report}"
            );
        }
    }
}

#[test]
fn a_slip_in_writing_a_turn_gets_the_right_words() {
    for (turn, help) in [
        ("draw: stock\nmeld: 8d 9d 10d, 6h 6s 6c", "`8D 9D 10D | 6H 6S 6C`"),
        ("draw: stock\nmeld: 5H", "`add: 5H`"),
        ("draw: stock\nadd: 8D 9D 10D", "`meld: [8D 9D 10D]`"),
        ("draw: stock\nadd: [5H, 7H]", "`add: [{cards: 5H}, {cards: 7H}]`"),
        ("draw: stock\nmeld: 2H 3H 4H 5H", "under `add`"),
        ("draw: KS", "`take: 1`"),
    ] {
        let error =
            &one(&format!("check --hand 9 --melds '2H 3H 4H, 7S 7C 7D' --line KS --move '{turn}'"), "")["errors"][0];
        assert!(error["help"].to_string().contains(help), "{error}");
    }
}

#[test]
fn an_unclear_addition_lists_its_readings() {
    let report = one("check --hand '7H 3C' --melds '2S 3S 4S, 4H 5H 6H, 7S 7D 7C' --move '{draw: stock, add: 7H}'", "");
    assert_eq!(report["errors"][0]["help"], "write `to: 2` for 4H 5H 6H or `to: 3` for 7S 7D 7C");
}

#[test]
fn a_card_that_is_the_under_card_is_said_to_be() {
    let report = one("check --rules chennai --under 2S --hand 3C --stock 4C --move '{draw: 4C, discard: 2S}'", "");
    assert_eq!(report["errors"][0]["notes"], json!(["2S is the under card"]));
}

#[test]
fn what_may_surprise_is_remarked_on() {
    for (arguments, remark) in [
        ("check --hand '8D 9D 2C' --line 10D --move '{take: 1, meld: 8D 9D TD, discard: 2C}'", "T was read as the ace"),
        ("check fixtures/disputes/take-too-deep.yaml --move 'take: 1'", "the proposed move comes after"),
        ("moves fixtures/disputes/take-too-deep.yaml", "`--at 0`"),
        ("compare --hand 2C --under 8S", "makes nothing wild"),
        ("moves fixtures/games/onlooker.yaml --strict", "hidden card"),
        ("check fixtures/games/stock-out.yaml --at 2", "before any showdown"),
    ] {
        let ran = run(arguments, "");
        assert!((ran.stdout + &ran.stderr).contains(remark), "{arguments}");
    }
}

#[test]
fn compare_finds_the_options_that_decide() {
    let ran = run("compare fixtures/disputes/take-too-deep.yaml --format json", "");
    let answer = &ran.lines()[0];
    assert_eq!((ran.status, column(&answer["rule_sets"], "verdict")), (0, json!(["legal", "illegal", "illegal"])));
    let decider = &answer["options"][0];
    let facts: Value = ["option", "value", "rule", "turn", "verdict"].iter().map(|key| decider[key].clone()).collect();
    assert_eq!(facts, json!(["opener", "clean-meld", "M5", 1, "legal"]));
    assert_snapshot("compare", &run("compare fixtures/games/stock-out.yaml", "").stdout);
}

#[test]
fn meld_describes_cards() {
    for (cards, status, facts) in [
        ("7D 8D JK", 0, json!(["sequence", false, false, 24])),
        ("7d,7s,7c", 0, json!(["set", true, true, 21])),
        ("7D 7S 7C --rules chennai --under 2S", 0, json!(["set", true, false, 21])),
        ("7H 8H 9H --rules chennai --under 8S", 0, json!(["sequence", true, true, 24])),
        ("7D 8D JK=6D", 0, json!(["sequence", false, false, 21])),
        ("KS AS 2S", 1, json!([null, false, false, null])),
    ] {
        let ran = run(&format!("meld {cards} --format json"), "");
        let found: Value =
            ["kind", "clean", "opener", "points"].iter().map(|key| ran.lines()[0][key].clone()).collect();
        assert_eq!((ran.status, found), (status, facts), "{cards}");
    }
    assert_eq!(one("meld 3H 4H 5H 6H 7H 6S 6C", "")["best"]["left"], "7H");
    let refused = run("meld 7D 8D 1OD", "");
    assert!(refused.status == 2 && refused.stderr.contains("did you mean `10D`"));
}

#[test]
fn rules_are_told_as_they_are_in_force() {
    let text = |arguments: &str| run(&format!("rules {arguments}"), "").stdout.replace(char::is_whitespace, "");
    assert!(text("").contains("1deckof52") && text("--players 3").contains("2decksof52"));
    assert!(text("--rules chennai").contains("puresequence") && !text("").contains("puresequence"));
    assert_eq!(one("rules Take-Before-Opening", ""), one("rules t6", ""));
    let refused = run("rules take-befor-opening", "");
    assert!(refused.status == 2 && refused.stderr.contains("did you mean `take-before-opening`"));
}

#[test]
fn rules_and_games_can_be_picked() {
    let report = one("check fixtures/disputes/take-too-deep.yaml --set opener=clean-meld --set Line-Limit=9", "");
    assert_eq!(
        (&report["verdict"], &report["options"]),
        (&json!("legal"), &json!({"opener": "clean-meld", "line_limit": 9}))
    );
    assert_eq!(one("check fixtures/games/match.yaml --rules erase", "")["options"], json!({}));
    let second = one("check fixtures/games/match.yaml --game 2", "");
    assert_eq!((&second["kind"], &second["result"]["winners"]), (&json!("game"), &json!(["South"])));
    assert_eq!(one("state fixtures/games/match.yaml --game 2 --at 1", "")["state"]["next"], "North");
    assert_eq!(one("check fixtures/games/match.yaml --at 4", "")["result"]["wins"], json!({"North": 1, "South": 0}));
    assert_eq!(
        [3, 4, 99].map(|at| one(&format!("check fixtures/games/match.yaml --at {at}"), "")["turns"].clone()),
        [3, 4, 9]
    );
    for wrong in ["--game 4", "--set opener=x", "--set colour=red", "--rules gin", "--hand 2C"] {
        assert_eq!(run(&format!("check fixtures/games/match.yaml {wrong}"), "").status, 2, "{wrong}");
    }
}
