//! The questions that the site asks. `web/test` drives the site itself.

use crate::common::{fixture, one};
use serde_json::{Value, json};
use vazhushal::serve::Server;
use vazhushal::site;

fn ask(command: &str, mut request: Value) -> Value {
    request["command"] = command.into();
    let mut served: Value = serde_json::from_str(&site::answer(request.to_string().as_bytes())).unwrap();
    assert_eq!(served["output"].as_array().map(Vec::len), Some(1), "{served}");
    served["output"][0].take()
}

fn position() -> Value {
    let state = json!({"next": "A", "hands": {"A": "8D 10D 6S 6C 3C"}, "line": "6H QH JD KS 9D", "under": "2S"});
    json!({"rules": "chennai", "players": ["A", "B"], "state": state})
}

/// The answer after some acts, each of which must be accepted.
fn after(command: &str, first: Value, acts: Value) -> Value {
    acts.as_array().unwrap().iter().fold(ask(command, first), |answer, act| {
        let next = ask(command, json!({"document": answer["sheet"]["record"], "act": act}));
        assert!(next["sheet"].is_object(), "{act}: {next}");
        next
    })
}

fn new_game() -> Value {
    json!({"document": {"dealer": "A", "players": ["A", "B", "C"], "deal": {"upcard": "9D"}}})
}

#[test]
fn the_ordinary_commands_answer_the_site_as_they_do_anyone() {
    for command in ["check", "moves", "compare", "mend", "review", "standings"] {
        let request = json!({"command": command, "document": position()}).to_string();
        assert_eq!(site::answer(request.as_bytes()), Server::FULL.answer(request.as_bytes()));
    }
}

#[test]
fn each_legal_take_is_set_out_as_a_legal_move() {
    let takes = one("moves", position().to_string())["takes"].take();
    assert_eq!(takes.as_array().unwrap().len(), 2);
    for take in takes.as_array().unwrap() {
        let draft = &ask("turn", json!({"document": position(), "move": take["move"]}))["draft"];
        assert_eq!(draft["take"], take["count"]);
        let turn = json!({"take": draft["take"], "meld": draft["melds"], "discard": draft["discard"][0]});
        assert_eq!(ask("check", json!({"document": position(), "move": turn}))["verdict"], "legal");
    }
}

#[test]
fn no_refusal_has_file_syntax() {
    let record =
        after("keep", new_game(), json!([{"play": "w1, 8 9 10d, 2c"}, {"play": "3s"}]))["sheet"]["record"].take();
    let acts = json!([
        {"play": "w1, 4c"}, {"play": "+jd, 4c"}, {"play": "345h, 6c 7c 9c, 4c"}, {"play": "{draw: stock}"},
        {"play": "{table: [], discard: 4C}"}, {"delete": [{"turn": 9}]}, {"upcard": "KS"}, {"winners": [0]},
        {"rules": "chennai"}, {"rules": "erase-literal"}, "redeal", "stand",
        {"catch_up": {"next": 0, "line": "9D 9D 9D"}},
    ]);
    for act in acts.as_array().unwrap() {
        let refused = ask("keep", json!({"document": record, "act": act}))["refused"].take();
        let errors = refused["errors"].as_array().unwrap_or_else(|| panic!("{act} is accepted"));
        let said = errors.iter().flat_map(|error| [&error["message"], &error["help"], &error["notes"]]);
        let said: String = said.chain([&refused["message"]]).map(Value::to_string).collect();
        assert!(["`", "--", "column", "_"].iter().all(|syntax| !said.contains(syntax)), "{act}: {said}");
    }
}

#[test]
fn a_recorded_turn_is_set_out_whole_for_its_correction() {
    let kept = after("keep", new_game(), json!([{"play": "w1, 8 9 10d, qs ks JK=JS, 2c"}, {"play": "3s"}]));
    let before = ask("before", json!({"document": kept["sheet"]["record"], "game": 1, "step": {"turn": 1}}));
    assert_eq!(before["draft"]["melds"], json!([["8D", "9D", "10D"], ["JK", "QS", "KS"]]));
    assert_eq!((&before["draft"]["take"], &before["draft"]["discard"]), (&json!(1), &json!(["2C"])));
    assert_eq!(before["pins"], json!({"JK QS KS": "JK=JS QS KS"}));
}

#[test]
fn a_game_shows_only_its_own_warnings() {
    let foul = json!({"document": ask("keep", new_game())["sheet"]["record"], "line": "w1, 4c", "stands": true});
    assert_eq!(ask("keep", foul.clone())["sheet"]["warnings"][0]["code"], "foul-stands");
    let next = after("keep", foul, json!(["abandon", {"deal": {"upcard": "5H"}}, {"play": "4c"}]));
    assert_eq!(next["sheet"]["warnings"], json!([]));
}

#[test]
fn the_computer_s_cards_are_shown_only_when_the_game_is_over() {
    let begin = json!({"begin": {"name": "You", "opponents": 1, "level": "easy", "seed": 3, "date": "2026-03-14"}});
    let theirs =
        |acts| after("play", begin.clone(), acts)["sheet"]["table"]["seats"][1]["hand"].as_array().unwrap().len();
    assert_eq!((theirs(json!([])), theirs(json!(["resign"]))), (0, 13));
}

#[test]
fn a_repair_changes_only_the_record_that_was_picked() {
    let sound = fixture("games/chennai.yaml");
    let slipped = sound.replace("[5H 6H 7H,", "[5H 6H 7S,");
    let mended = ask("mend", json!({"document": format!("{slipped}---\n{slipped}"), "number": 2, "apply": 1}));
    assert_eq!(mended, format!("{slipped}---\n{sound}"));
}

#[test]
fn each_record_of_a_file_can_be_taken_out_by_itself() {
    let game = "players: [A, B]\n  dealer: A\n  deal: {upcard: 9D}\n  turns:\n    - 7s";
    for file in [format!("- {game}\n- {game}\n"), format!("[{0},\n {0}]", position())] {
        let records = ask("records", json!({"document": file, "with_text": true}));
        let texts = records.as_array().unwrap().iter().map(|record| record["text"].as_str().unwrap());
        assert_eq!(texts.map(|text| one("check", text)["verdict"].take()).collect::<Vec<_>>(), ["legal", "legal"]);
    }
}
