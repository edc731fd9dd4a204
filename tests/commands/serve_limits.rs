//! `serve` keeps to its limits while it works, and its keys and schemas to the command line.

use crate::common::*;
use serde_json::{Value, json};

const NEXT: &str = r#"{"command": "meld", "cards": "7D 8D 9D"}"#;

#[test]
#[cfg(target_os = "linux")]
fn an_answer_that_grows_too_long_is_given_up_before_it_fills_the_memory() {
    let (a, b) = ("A".repeat(1000), "B".repeat(1000));
    let start = format!(
        "rules: {{line_limit: 1}}\nplayers: [{a}, {b}]\nstate: {{next: {a}, hands: {{{a}: 5}}, line: 4H, stock: {{top: QH 2C, count: 2}}}}\nturns:\n"
    );
    let game = start + &"- qh\n- 2c\n- 4h\n".repeat(60_000);
    let asked = |format| json!({"command": "replay", "document": game, "format": format});
    let mut capped = std::process::Command::new("sh");
    capped.args(["-c", "ulimit -v 700000; exec \"$0\" serve", BINARY]);
    let answers = finish(&mut capped, as_lines(&["json", "text"].map(asked)) + NEXT).lines();
    assert!(answers[..2].iter().all(|answer| answer["error"].as_str().unwrap().contains("over 64 MB")));
    assert_eq!(answers[2]["status"], 0);
}

#[test]
fn games_and_rulings_count_towards_the_limits_as_turns_do() {
    let names = ["a", "b", "c", "d", "e", "f"].map(|letter| letter.repeat(999));
    let games = json!({"players": names, "games": vec![json!({"result": {"outcome": "abandoned"}}); 51_000]});
    let rulings = json!({"players": "A, B", "dealer": "A", "deal": {"upcard": "9D"}, "turns": vec!["now A"; 51_000]});
    let rows = json!("players,winner\n".to_owned() + &"A;B\n".repeat(200_000));
    let asked =
        [("review", &games), ("standings", &games), ("standings", &rows), ("compare", &games), ("compare", &rulings)];
    let answers = served(&asked.map(|(command, document)| json!({"command": command, "document": document})));
    for (answer, limit) in answers.iter().zip(["64 MB", "64 MB", "64 MB", "50000", "50000"]) {
        assert!(answer["error"].as_str().is_some_and(|error| error.contains(limit)), "{:.200}", answer.to_string());
    }
}

#[test]
fn hard_records_share_one_search_and_leave_enough_for_an_ordinary_one() {
    let (hard, ordinary) = (fixture("cases/hard-to-decide.json"), fixture("games/onlooker.yaml"));
    let ask = |copies: usize| json!({"command": "check", "document": format!("---\n{hard}").repeat(copies) + "---\n" + &ordinary});
    let answers = served(&[1, 99].map(ask));
    assert!(answers[0]["remarks"].is_null());
    assert!(answers[1]["remarks"][0].as_str().unwrap().contains("ran out"));
    assert_eq!(answers[1]["output"][99]["warnings"][0]["message"], answers[0]["output"][1]["warnings"][0]["message"]);
    let is_undecided = |report: &Value| items(&column(&report["warnings"], "code")).contains(&json!("undecided"));
    assert!(is_undecided(&answers[1]["output"][98]) && !is_undecided(&answers[1]["output"][99]));

    let compared = &served(&[json!({"command": "compare", "document": hard})])[0]["output"][0];
    assert_eq!(compared["cut_short"], true);
}

#[test]
fn documents_share_the_size_that_their_aliases_expand_to() {
    let levels: String =
        (1..6).map(|n| format!("  l{n}: &l{n} [{}]\n", vec![format!("*l{}", n - 1); 10].join(", "))).collect();
    let one = format!("players: [A, B]\nresult: {{winner: A}}\nmeta:\n  l0: &l0 [word, word]\n{levels}---\n");
    let answers = served(&[1, 100].map(|copies| json!({"command": "check", "document": one.repeat(copies)})));
    assert_eq!(answers[0]["status"], 0);
    assert!(answers[1]["error"].as_str().unwrap().contains("aliases"), "{}", answers[1]);
}

#[test]
fn number_picks_one_record_and_mend_leaves_the_others() {
    let slip = "players: [A, B]\ndealer: A\ndeal: {upcard: 9D}\nturns: ['A: 2c', 'A: 3c']\n";
    let text = format!("{slip}---\n{slip}");
    let ask = |more| with(&json!({"command": "check", "document": text, "number": 2}), more);
    let answers = served(&[json!({}), json!({"command": "mend", "apply": 1}), json!({"number": 3})].map(ask));
    assert_eq!(column(&answers[0]["output"], "document"), json!([2]));
    assert_eq!(
        column(&all("check", answers[1]["output"][0].as_str().unwrap()).into(), "verdict"),
        json!(["illegal", "legal"])
    );
    assert!(answers[2]["error"].as_str().unwrap().contains("no record 3"));
}

#[test]
fn every_flag_is_a_key_unless_it_is_about_files_or_the_terminal() {
    let ours = [
        "help", "version", "color", "input", "jobs", "quiet", "write", "check", "game", "strict", "rules", "set",
        "notation",
    ];
    let (schema, mut flags) = (one("schema request", ""), 0);
    for command in items(&schema["oneOf"]) {
        let help = run(&format!("{} -h", command["title"].as_str().unwrap()), "").stdout;
        let named = help.lines().filter_map(|line| line.strip_prefix("      --")?.split(' ').next());
        for flag in named.filter(|flag| !ours.contains(flag)) {
            assert!(command["properties"][flag.replace('-', "_")].is_object(), "{} --{flag}", command["title"]);
            flags += 1;
        }
    }
    assert!(flags > 80, "{flags}");
}

/// Ajv, as it comes, refuses a schema that names any.
fn names_no_format(schema: &Value) -> bool {
    match schema {
        Value::Object(keys) => !keys.get("format").is_some_and(Value::is_string) && keys.values().all(names_no_format),
        Value::Array(all) => all.iter().all(names_no_format),
        _ => true,
    }
}

#[test]
fn every_schema_suits_a_strict_validator() {
    let subjects = column(&one("schema request", "")["$defs"]["Subject"]["oneOf"], "const");
    assert!(items(&subjects).len() > 15);
    for subject in items(&subjects) {
        let schema = one(&format!("schema {subject}"), "");
        assert!(jsonschema::validator_for(&schema).is_ok() && names_no_format(&schema), "{subject}");
    }
}
