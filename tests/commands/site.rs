//! The questions that the site asks. `web/test` drives the site itself.

use crate::common::{all, fixture, one, run};
use serde_json::{Value, json};
use vazhushal::command::{serve, serve_site};

fn ask(command: &str, mut request: Value) -> Value {
    request["command"] = command.into();
    let served = serve_site(request.to_string().as_bytes());
    assert_eq!(served, serve(request.to_string().as_bytes()));
    let mut served: Value = serde_json::from_str(&served).unwrap();
    assert_eq!(served["output"].as_array().map(Vec::len), Some(1), "{served}");
    served["output"][0].take()
}

fn position(rules: &str) -> Value {
    let state = json!({"next": "A", "hands": {"A": "8D 10D 6S 6C 3C"}, "line": "6H QH JD KS 9D", "under": "2S"});
    json!({"rules": rules, "players": ["A", "B"], "state": state})
}

fn otherwise(rules: &str, turn: Value, partial: bool) -> Vec<(String, Option<bool>)> {
    let judged = ask("judge", json!({"document": position(rules), "move": turn, "partial": partial}));
    let row = |other: &Value| (other["rules"].as_str().unwrap().into(), other["legal"].as_bool());
    judged["otherwise"].as_array().unwrap().iter().map(row).collect()
}

/// The sheet after some acts, each of which must be accepted.
fn kept(mut document: Value, acts: Value) -> Value {
    let mut sheet = ask("keep", json!({"document": document}))["sheet"].take();
    for act in acts.as_array().unwrap() {
        document = sheet["record"].take();
        let mut answer = ask("keep", json!({"document": document, "act": act}));
        assert!(answer["sheet"].is_object(), "{act}: {answer}");
        sheet = answer["sheet"].take();
    }
    sheet
}

fn new_game(players: Value) -> Value {
    json!({"dealer": players[0], "players": players, "deal": {"upcard": "9D"}})
}

/// Each turn's player and discard, as the command line reads them.
fn discards(sheet: &Value) -> String {
    let events = all("replay", sheet["record"].as_str().unwrap());
    let turn = |event: &Value| Some(format!("{} {}", event["player"].as_str()?, event["move"]["discard"].as_str()?));
    events.iter().filter_map(turn).collect::<Vec<_>>().join(", ")
}

#[test]
fn the_choices_are_those_of_moves_and_each_draft_is_legal() {
    let document = position("chennai");
    let (choices, moves) = (ask("choices", json!({"document": document})), one("moves", document.to_string()));
    let open: Vec<&Value> = choices["takes"].as_array().unwrap().iter().filter(|t| t["standing"] == "open").collect();
    assert_eq!(open.len(), 2);
    for (take, expected) in open.iter().zip(moves["takes"].as_array().unwrap()) {
        let draft = &take["draft"];
        assert_eq!(draft["take"], expected["count"]);
        let turn = json!({"take": draft["take"], "meld": draft["melds"], "discard": draft["discard"][0]});
        assert_eq!(ask("judge", json!({"document": document, "move": turn}))["ruling"]["verdict"], "legal");
    }
}

#[test]
fn other_rules_are_listed_whichever_way_they_differ() {
    let sixes = || json!({"take": 5, "meld": ["6H 6S 6C"], "discard": "KS"});
    let allow = [("erase".into(), Some(true)), ("opener: clean-meld".into(), Some(true))];
    assert_eq!(otherwise("chennai", sixes(), false), allow);
    assert_eq!(otherwise("chennai", json!({"take": 5}), true), allow);
    for forbid in [otherwise("erase", sixes(), false), otherwise("erase", json!({"take": 5}), true)] {
        for rules in ["chennai", "erase-literal", "opener: pure-sequence", "take: none"] {
            assert!(forbid.contains(&(rules.into(), Some(false))), "{rules} in {forbid:?}");
        }
    }
}

#[test]
fn no_advice_speaks_of_flags() {
    let judged = ask("judge", json!({"document": position("erase"), "move": {"draw": "stock"}}));
    assert_eq!(judged["ruling"]["verdict"], "illegal");
    assert!(!judged.to_string().contains("--"), "{judged}");
}

#[test]
fn corrections_move_the_later_turns_round_the_table_and_keep_their_notes() {
    let played = kept(new_game(json!(["A", "B", "C"])), json!([{"line": "2s"}, {"line": "3s # hm"}, {"play": "4s"}]));
    for (act, expected) in [
        (json!({"insert": {"turn": 2, "with": "kh"}}), "A 2S, B KH, C 3S, A 4S"),
        (json!({"delete": 1}), "A 3S, B 4S"),
        (json!({"fix": {"turn": 2, "with": "kh"}}), "A 2S, B KH, C 4S"),
        (json!({"dealer": 2}), "C 2S, A 3S, B 4S"),
    ] {
        let sheet = kept(played["record"].clone(), json!([act]));
        assert_eq!(discards(&sheet), expected);
        assert!(sheet["record"].as_str().unwrap().contains("hm"), "{}", sheet["record"]);
    }
}

#[test]
fn a_correction_that_breaks_a_later_turn_is_refused() {
    let turns = json!([{"play": "w1, 8 9 10d, 2c"}, {"play": "3s"}, {"play": "+jd, 4s"}]);
    let record = &kept(new_game(json!(["A", "B"])), turns)["record"];
    for act in [json!({"delete": 2}), json!({"insert": {"turn": 2, "with": "kh"}}), json!({"upcard": "KS"})] {
        assert!(ask("keep", json!({"document": record, "act": act}))["refused"][0]["rule"].is_object(), "{act}");
    }
}

#[test]
fn a_result_that_is_only_claimed_can_be_undone() {
    let void = kept(new_game(json!(["A", "B", "C"])), json!(["redeal"]));
    assert_eq!((&void["outlook"]["next"]["dealer"], &void["outlook"]["undo"]), (&json!(0), &json!("the result")));
    assert_eq!(kept(void["record"].clone(), json!(["undo"]))["outlook"]["due"], "turn");

    let stock_out =
        json!({"players": ["winner", "a #b"], "state": {"next": "winner", "hands": {"winner": 3}, "stock": 0}});
    let won = kept(stock_out, json!([{"line": "pass"}, {"play": "{\"player\": \"a #b\"}"}, {"winner": 1}]));
    assert_eq!(one("check", won["record"].as_str().unwrap())["result"]["winners"], json!(["a #b"]));
    assert_eq!(kept(won["record"].clone(), json!(["undo"]))["outlook"]["needs_winner"], true);
    let next = kept(won["record"].clone(), json!([{"deal": {"cards": "5H", "dealer": 1}}]));
    assert_eq!((&next["tally"]["wins"], &next["outlook"]["dealer"]), (&json!([0, 1]), &json!(1)));
}

#[test]
fn a_repair_changes_only_the_record_that_was_picked() {
    let sound = fixture("games/chennai.yaml");
    let slipped = sound.replace("[5H 6H 7H,", "[5H 6H 7S,");
    let text = format!("{slipped}---\n{slipped}");
    let quote = &ask("examine", json!({"document": text, "number": 2}))["ruling"]["errors"][0]["quote"];
    let line = text.lines().nth(quote["line"].as_u64().unwrap() as usize - 1).unwrap();
    assert_eq!(["before", "marked", "after"].map(|part| quote[part].as_str().unwrap()).concat(), line);
    let mended = ask("repair", json!({"document": text, "number": 2, "apply": 1}));
    assert_eq!(mended, format!("{slipped}---\n{sound}"));
    assert_eq!(run("check", mended.as_str().unwrap()).status, 1);
}
