//! `serve`: the answers of the command line, on one pipe.

use crate::common::*;
use serde_json::{Value, json};
use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

fn ask(request: Value) -> Value {
    served(&[request]).remove(0)
}

fn validator(of: &str) -> jsonschema::Validator {
    jsonschema::validator_for(&one(&format!("schema {of}"), "")).unwrap()
}

#[test]
fn it_answers_as_the_command_line_does_and_as_its_schemas_say() {
    let (game, dispute) = (fixture("games/chennai.yaml"), fixture("disputes/take-too-deep.yaml"));
    let (requests, answers, either) = (validator("request"), validator("answer"), validator("serve"));
    let several = format!("{game}\n---\nplayers: [\n---\n{dispute}");
    let pairs = [
        ("check", json!({}), &several),
        ("check --summary", json!({"summary": true}), &several),
        (
            "check --at 3 --move 7s --with-state --as South",
            json!({"at": 3, "move": "7s", "with_state": true, "as": "South"}),
            &game,
        ),
        (
            "check --rules erase --set jokers=0 --keep-going",
            json!({"rules": "erase", "set": ["jokers=0"], "keep_going": true}),
            &game,
        ),
        ("check --set line_limit=2", json!({"set": {"line_limit": 2}, "at": null}), &game),
        ("state --at 4", json!({"at": 4}), &game),
        ("state --as North --unseen", json!({"as": "North", "unseen": true}), &game),
        ("moves --at 4", json!({"at": 4}), &game),
        ("replay --from 2 --review", json!({"from": 2, "review": true}), &game),
        ("compare", json!({}), &dispute),
        ("mend", json!({}), &dispute),
        ("review", json!({}), &game),
        ("fmt --short", json!({"short": true}), &game),
        ("standings", json!({}), &several),
        (
            "moves --hand '8D 10D 3C' --line 9D --stock 4",
            json!({"hand": "8D 10D 3C", "line": "9D", "stock": 4}),
            &String::new(),
        ),
        ("meld 7D 8D JK", json!({"cards": ["7D", "8D", "JK"]}), &String::new()),
        ("rules T6 --players 4", json!({"topic": "T6", "players": 4}), &String::new()),
        ("simulate --games 2 --seed 5 --hide", json!({"games": 2, "seed": 5, "hide": true}), &String::new()),
        ("example dispute", json!({"name": "dispute"}), &String::new()),
        ("schema moves", json!({"of": "moves"}), &String::new()),
    ];
    for (arguments, keys, document) in pairs {
        let mut request = with(&keys, json!({"id": arguments, "command": arguments.split(' ').next()}));
        if !document.is_empty() {
            request["document"] = document.as_str().into();
        }
        let (ran, answer) = (run(&format!("{arguments} --format json"), document), ask(request.clone()));
        assert_eq!(
            without(&answer, &["remarks"]),
            json!({"id": arguments, "status": ran.status, "output": ran.lines()})
        );
        assert!(requests.is_valid(&request) && answers.is_valid(&answer) && either.is_valid(&answer), "{arguments}");
    }
    assert!(
        !requests.is_valid(&json!({"command": "state", "move": "7s"}))
            && !answers.is_valid(&json!({"id": 1, "status": 0}))
    );
}

#[test]
fn a_bad_request_gets_its_cause_and_spoils_no_other() {
    let deep = format!(r#"{{"command": "check", "document": {}}}"#, "[".repeat(200_000));
    let long = format!(r#"{{"command": "check", "document": "{}"}}"#, " ".repeat(9 << 20));
    let many = json!({"command": "mend", "document": "a: 1\n---\n".repeat(11)}).to_string();
    let wrong: [(&[u8], &str); 17] = [
        (b"check game.yaml", "one line of JSON"),
        (b"[1]", "an object with `command`"),
        (b"\xff\xfe", "one line of JSON"),
        (b"{}", "`command` is missing"),
        (br#"{"command": "chek"}"#, "did you mean `check`?"),
        (br#"{"command": "record", "file": "x"}"#, "not among"),
        (br#"{"command": "check"}"#, "`document` is missing"),
        (br#"{"command": "check", "document": 7}"#, "an object or a string"),
        (br#"{"command": "check", "document": {}, "at": -1}"#, "`at`"),
        (br#"{"command": "check", "document": {}, "as": "A", "as": "B"}"#, "given twice"),
        (br#"{"command": "check", "document": {}, "sa": "A"}"#, "did you mean `as`?"),
        (br#"{"command": "check", "document": {}, "hand": "2C"}"#, "no `document`"),
        (br#"{"command": "check", "document": {}, "rules": "Cargo.toml"}"#, "rule set"),
        (br#"{"command": "moves", "document": {}, "budget": 99999999999}"#, "at most"),
        (deep.as_bytes(), "one line of JSON"),
        (long.as_bytes(), "at most 8 MB"),
        (many.as_bytes(), "more than the 10"),
    ];
    let good = br#"{"id": {"any": [1.50]}, "command": "meld", "cards": "7D 8D 9D"}"#;
    let input: Vec<u8> = wrong.iter().flat_map(|(line, _)| [line, &b"\r\n\n"[..], good, b"\n"].concat()).collect();
    let ran = run("serve", input);
    assert_eq!((ran.status, ran.lines().len()), (0, 2 * wrong.len()));
    for (pair, (_, cause)) in ran.lines().chunks(2).zip(wrong) {
        assert!(pair[0]["status"] == 2 && pair[0]["error"].as_str().unwrap().contains(cause), "{}", pair[0]);
        assert_eq!((&pair[1]["status"], &pair[1]["id"]), (&json!(0), &json!({"any": [1.5]})));
    }
}

#[test]
fn each_answer_comes_before_the_next_request() {
    let mut child = command("serve").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let (mut input, mut output) = (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()).lines());
    for id in 1..=3 {
        writeln!(input, "{}", json!({"id": id, "command": "meld", "cards": "2C 3C 4C"})).unwrap();
        assert_eq!(json_lines(&output.next().unwrap().unwrap())[0]["id"], id);
    }
    drop(input);
    assert!(child.wait().unwrap().success());
}

#[test]
fn a_deal_is_for_named_players_from_a_seed_or_from_the_system() {
    let deal =
        |more| ask(with(&json!({"command": "deal", "players": ["Meena", "ரவி", "No"], "rules": "chennai"}), more));
    assert_eq!(deal(json!({"seed": 7})), deal(json!({"seed": 7})));
    assert_ne!(deal(json!({"seed": 7})), deal(json!({"seed": 8})));
    assert_ne!(deal(json!({})), deal(json!({})));
    let dealt = &deal(json!({"dealer": "meena"}))["output"][0];
    let report = one("check", dealt.to_string());
    assert_eq!(json!([report["certain"], report["result"]["next"], report["id"]]), json!([true, "ரவி", null]));
    for wrong in [json!({"players": ["A"]}), json!({"players": ["A", "a"]}), json!({"dealer": "Z"})] {
        assert!(deal(wrong)["error"].is_string());
    }
}

#[test]
fn the_built_in_player_plays_legal_games_to_their_end() {
    let mut child = command("serve").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let (mut input, mut output) = (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()).lines());
    let mut ask = |request: Value| {
        writeln!(input, "{request}").unwrap();
        let answer = json_lines(&output.next().unwrap().unwrap()).remove(0);
        assert_eq!(answer["status"], 0, "{request}\n{answer}");
        answer["output"][0].clone()
    };
    let tables = [
        json!("erase"),
        json!("chennai"),
        json!("erase-literal"),
        json!({"joker_upcard": "restart", "jokers": 8}),
        json!({"base": "chennai", "decks": 1, "take": "none"}),
    ];
    let (choices, mut outcomes) = (validator("choose"), Vec::new());
    for (seed, rules) in (0..20).zip(tables.iter().cycle()) {
        let dealt = ask(
            json!({"command": "deal", "players": if seed % 5 < 2 { "A, B" } else { "A, B, C" }, "seed": seed, "rules": rules}),
        );
        let mut game = with(&dealt, json!({"turns": [], "showdown": []}));
        loop {
            let mut choice = ask(json!({"command": "choose", "document": game}));
            // In half of the games the player looks at the card drawn before going on.
            if choice["move"]["draw"] == "stock" && (seed >= 10 || choice["move"]["discard"].is_null()) {
                let begun = json!({"draw": "stock", "bury": choice["move"]["bury"]});
                choice = ask(json!({"command": "choose", "document": game, "move": begun}));
                assert_ne!(choice["move"]["draw"], "stock");
            }
            assert!(choices.is_valid(&choice));
            let Some((key, list)) =
                [("move", "turns"), ("showdown", "showdown")].into_iter().find(|(key, _)| !choice[key].is_null())
            else {
                break;
            };
            game[list].as_array_mut().unwrap().push(choice[key].clone());
            if items(&game["turns"]).len() == 120 {
                break;
            }
        }
        outcomes.push(ask(json!({"command": "check", "document": game}))["result"]["outcome"].clone());
    }
    assert!(outcomes.iter().filter(|outcome| *outcome != "unfinished").count() >= 18, "{outcomes:?}");
    assert!(outcomes.contains(&"went-out".into()) && outcomes.contains(&"stock-out".into()), "{outcomes:?}");
    drop(input);
    assert!(child.wait().unwrap().success());
}
