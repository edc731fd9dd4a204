//! A game against the computer, through a pipe.

use crate::common::*;
use serde_json::{Value, json};

/// Me is first, and can wipe 9D. Ada holds no heart, and the stock is nearly out.
const GAME: &str = "
meta: {you: Me, level: hard}
players: [Me, Ada]
state:
  next: Me
  hands: {Me: 8D 10D 2H 3H KS, Ada: 2C 5C 9C JS 4S}
  line: 9D QC
  stock: {top: 4H 7C QS 6D, count: 4}
";

fn played(text: &str, flags: &str, lines: &str) -> (Ran, String) {
    let folder = Folder::of(&[("game.yaml", text)]);
    (finish(command(&format!("play game.yaml {flags}")).current_dir(&folder.0), lines), folder.read("game.yaml"))
}

fn turns(text: &str) -> Vec<Value> {
    one("fmt", text)["turns"].as_array().cloned().unwrap_or_default()
}

#[test]
fn a_turn_is_typed_whole_or_picked_up_first() {
    for (whole, in_two) in
        [("w9d, 8 9 10d, ks", "w9d\nd\nw1\n8 9 10d, ks"), ("ks", "d\nw2\nks"), ("ks", "w2\nundo\ndraw\nundo\nks")]
    {
        assert_eq!(turns(&played(GAME, "", whole).1).len(), 2);
        assert_eq!(played(GAME, "", in_two).1, played(GAME, "", whole).1, "{in_two}");
    }
    assert_eq!(turns(&played(GAME, "", "d\n234h, ks").1)[0]["draw"], "4H");
    let buried = played(&format!("rules: {{draw: exchange}}{GAME}"), "", "d\nbury xx\nbury ks\n234h, 8d").1;
    assert_eq!(
        turns(&buried)[0],
        json!({"player": "Me", "bury": "KS", "draw": "4H", "meld": ["2H 3H 4H"], "discard": "8D"})
    );
    for refused in
        ["w1", "234h, ks", "4h", "8d 10d ks, 2h, stands", "Ada: 2c", "Ada resigns", "now Ada", "d\n9c", "pass", "undo"]
    {
        let (ran, text) = played(GAME, "", refused);
        assert_eq!((ran.status > 0, text.as_str()), (true, GAME), "{refused}");
    }
}

#[test]
fn nothing_that_is_said_rests_on_a_card_out_of_sight() {
    let other = GAME.replace("2C 5C 9C JS 4S", "4H 7C QS 6D AH").replace("top: 4H 7C QS 6D", "top: 2C 5C 9C JS");
    let lines =
        "show\nhint\nmoves\nturns\n4h\n2c\n234h, ks\nw1\nw1, qshc, ks\ndraws 4h, ks 2h\nw2\nhint\n9c\n8 9 10d, ah";
    assert_eq!(played(GAME, "", lines).0.stdout, played(&other, "", lines).0.stdout);
}

#[test]
fn a_turn_is_taken_back_with_the_computers_reply() {
    let once = played(GAME, "", "ks").1;
    assert_eq!(played(&once, "", "d\n8d\nundo").1, once);
    assert!(turns(&played(&once, "", "undo").1).is_empty());
}

#[test]
fn a_game_is_resumed_and_ends_with_its_review() {
    let (first, text) = played(GAME, "", "hint\nw1\nd\n234h, ks\nquit");
    let (second, text) = played(&text, "", "d\n8d\nhint\nbest\n");
    assert_snapshot("play", &(first.stdout + &second.stdout));
    let report = one("check", text);
    assert_eq!((&report["certain"], &report["result"]["outcome"]), (&json!(true), &json!("stock-out")));
}

#[test]
fn a_new_match_is_an_ordinary_record_under_any_rules() {
    for (rules, opponents, level) in [("erase", 5, "easy"), ("chennai", 1, "hard"), ("erase-literal", 2, "medium")] {
        let flags =
            format!("--rules {rules} --opponents {opponents} --level {level} --match --name ada --seed 7 --set wins=2");
        let (ran, text) = played("", &flags, "resign\n\n");
        let report = one("check", &text);
        assert_eq!(
            (ran.status, &report["verdict"], &report["certain"]),
            (0, &json!("legal"), &json!(true)),
            "{}",
            ran.stdout
        );
        assert_eq!((items(&report["players"]).len(), items(&report["result"]["games"]).len()), (opponents + 1, 2));
        assert_eq!(ran.stdout.contains("A wipe."), rules != "erase-literal");
        assert!(ran.stdout.starts_with("The aim.") && ran.stdout.contains("The review") && report["date"].is_string());
    }
}

#[test]
fn a_record_of_other_play_is_left_alone() {
    for text in [fixture("games/chennai.yaml"), GAME.replace("2C 5C 9C JS 4S", "5"), format!("{GAME}move: 9c\n")] {
        let (ran, after) = played(&text, "", "ks");
        assert_eq!((ran.status, after), (2, text));
    }
}
