//! Files that are awkward to cut into documents or to parse, from `fixtures/files`, and others of each kind.

use crate::common::*;
use serde_json::{Value, json};

const GAME: &str = r#"{"players": ["N", "S"], "state": {"next": "N", "hands": {"N": "2C 3C 9H"}}}"#;
const YAML: &str = "players: [N, S]\nstate: {next: N, hands: {N: 2C 3C 9H}}\n";

fn file(name: &str) -> String {
    fixture(&format!("files/{name}"))
}

/// The initial of each verdict.
fn verdicts(input: &str) -> String {
    all("check", input).iter().map(|report| &report["verdict"].as_str().unwrap()[..1]).collect()
}

fn first_error(arguments: &str, input: &str) -> String {
    let error = &all(arguments, input)[0]["errors"][0];
    format!("{} {}", error["message"], error["help"])
}

#[test]
fn each_document_is_found() {
    for name in
        ["brace-in-array.json", "schema-key.json", "flow-with-url.yaml", "tab-blank-line.yaml", "fence-one-line.json"]
    {
        assert_eq!(verdicts(&file(name)), "l", "{name}");
    }
    for name in ["two-on-a-line.json", "flow-list-comment.yaml", "yaml-directive-second.yaml"] {
        assert_eq!(verdicts(&file(name)), "ll", "{name}");
    }
    assert_eq!(verdicts(&file("nan-three-lines.jsonl")), "lll");
    assert_eq!(verdicts(&file("one-line-array.json")), "lull");
    let with_meta = |meta: &str| format!("{},\n\"meta\":\n{meta}\n}}", &GAME[..GAME.len() - 1]);
    for (input, expected) in [
        (format!("[\n{},\n{GAME}\n]", with_meta(&format!("[\n{GAME},\n{GAME}\n]"))), "ll"),
        (format!("{}\n{GAME}", with_meta(GAME)), "ll"),
        (format!("{GAME}\t  {GAME}{GAME}\n{GAME}"), "llll"),
        (format!("[{GAME}, {{\"players\": [\"N\"], \"turns\": [{{}}, {GAME}, {GAME}]"), "lull"),
        (format!("[{GAME},{{\"id\": \"x, {GAME},{{\"id:1}},{GAME}]"), "lulul"),
        (format!("[ # two games ]\n{GAME}, # {{ one\n{GAME} # other\n]"), "ll"),
        (format!("```yaml\n{YAML}---\n{YAML}```\n\n```\n{GAME}\n{GAME}\n```\n"), "llll"),
        (format!("[{{{0}}}, {{{0}}}, {{id: 'open]", YAML.trim().replace('\n', ", ")), "llu"),
        (format!("[&a {{{}}}, *a]", YAML.trim().replace('\n', ", ")), "ll"),
        (YAML.replace("]\n", "]# the table\n").replace("}\n", "}#late\n") + "note: 'a]#b'", "l"),
    ] {
        assert_eq!(verdicts(&input), expected, "{input}");
    }
}

#[test]
fn a_refusal_names_its_cause() {
    assert!(first_error("check", &file("star-bullets.yaml")).contains("begins with `-`"));
    assert!(first_error("check --input jsonl", &file("nan-three-lines.jsonl")).contains("NaN"));
    let hard = |text: &str| text.replace('~', "\u{a0}");
    for input in [
        file("nbsp-flow.yaml"),
        file("nbsp-comment.yaml"),
        hard(&format!("{YAML}id: one~# late")),
        hard(&format!("{YAML}move: {{draw: 4C, discard: 9H}}~# late")),
        hard(&format!("{YAML}move:\n  draw: 4C\n  discard: 9H~# late")),
        hard(&format!("{YAML}turns:\n  -~{{draw: 4C, discard: 9H}}")),
        hard(&YAML.replace("{N: ", "{N:~")),
        hard(&GAME.replace(", \"state", ",~\"state")),
    ] {
        assert!(first_error("check", &input).contains("no-break space"), "{input}");
    }
}

#[test]
fn yaml_means_what_yaml_means() {
    let merged = one("check", file("merge-key.yaml"));
    assert_eq!(
        (&merged["verdict"], &merged["rules"], &merged["options"]),
        (&json!("legal"), &json!("chennai"), &json!({"line_limit": 5}))
    );
    let several = format!(
        "_a: &a {{wins: 2}}\n_b: &b {{wins: 3, decks: 2, jokers: 1}}\nrules: {{jokers: 0, <<: [*a, *b]}}\n{YAML}"
    );
    assert_eq!(one("check", several)["options"], json!({"decks": 2, "jokers": 0, "wins": 2}));
    assert_eq!(one("check", file("u2028-comment.yaml"))["turns"], 0);
    assert_eq!(verdicts(&file("null-capital.yaml")), "l");
    let called_null = YAML.replace('N', "Null") + "move: {player: Null, draw: 4C, discard: 9H}";
    assert_eq!(one("fmt", called_null)["move"]["player"], "Null");
}

#[test]
fn an_id_is_repeated_as_typed() {
    assert_eq!(one("check", file("big-id.json"))["id"], "12345678901234567890123");
    for command in ["check", "moves", "compare"] {
        assert_eq!(one(command, GAME.replacen('{', "{\"id\": 1.10, ", 1))["id"], "1.10");
    }
}

#[test]
fn json_read_as_yaml_has_the_same_errors() {
    let errors = |flag: &str| one(&format!("check {flag}"), file("four-faults.json"))["errors"].clone();
    assert_eq!((items(&errors("")).len(), errors("")), (4, errors("--input yaml")));
}

#[test]
fn formatting_keeps_names_and_meta() {
    for text in [file("tilde.json"), file("tilde.json").replace('~', "null")] {
        assert_eq!(one("check", run("fmt", &text).stdout)["result"], one("check", &text)["result"]);
        assert_eq!(one("check", run("fmt", &text).stdout)["id"], one("check", &text)["id"]);
    }
    let meta = |text: &str| serde_yaml::from_str::<serde_yaml::Value>(text).unwrap()["meta"].clone();
    let formatted = run("fmt", file("fmt-meta.yaml").replace("1.1: b", "2: b")).stdout;
    assert_eq!(meta(&formatted), meta(&file("fmt-meta.yaml").replace("1.1: b", "2: b")));
    assert!(formatted.contains("date: 2024-05-01\n") && formatted.contains("1.10: a"), "{formatted}");
    assert_eq!(
        one("fmt", file("fmt-meta.yaml"))["meta"],
        json!({"date": "2024-05-01", "p": 0.5, "v": {"1.10": "a", "1.1": "b"}, "t": {"!x": 1}})
    );
    assert_eq!(one("fmt", file("schema-key.json"))["$schema"], "s.json");
}

#[test]
fn a_state_can_be_played_on_by_a_player_whose_hand_is_unknown() {
    let state = run("state", file("next-hand-unknown.yaml")).stdout;
    assert_eq!(verdicts(&format!("{state}---\n{state}move: {{draw: stock, discard: KS}}")), "ll");
}

#[test]
fn settings_before_and_after_the_command_all_count() {
    let report = one("--set take=none --set wins=2 check --set decks=2 --set wins=3", file("take.yaml"));
    assert_eq!(
        (&report["verdict"], &report["options"]),
        (&json!("illegal"), &json!({"decks": 2, "take": "none", "wins": 3}))
    );
}

#[cfg(unix)]
#[test]
fn the_output_is_never_an_input() {
    let folder = tempfile::tempdir().unwrap();
    let (record, output) = (folder.path().join("a.jsonl"), folder.path().join("out.jsonl"));
    std::fs::write(&record, format!("{GAME}\n")).unwrap();
    let append = |path| std::fs::File::options().create(true).append(true).open(path).unwrap();
    let status = |arguments, to| {
        command(arguments)
            .current_dir(&folder)
            .stdin(std::fs::File::open(&record).unwrap())
            .stdout(append(to))
            .output()
            .unwrap()
            .status
            .code()
    };
    assert_eq!([status("fmt . --format json", &output), status("check . --format json", &output)], [Some(0); 2]);
    assert_eq!(std::fs::read_to_string(&output).unwrap().lines().count(), 2);
    assert_eq!(
        [status("fmt a.jsonl", &record), status("check ./a.jsonl", &record), status("fmt", &record)],
        [Some(2); 3]
    );
    assert_eq!(std::fs::read_to_string(&record).unwrap(), format!("{GAME}\n"));
}

#[test]
fn fmt_writes_nothing_that_is_past_the_limits() {
    let long = GAME.replacen('{', &format!("{{\"meta\": [{}0], ", "0,".repeat(1_000_000)), 1);
    let ran = run("fmt", &long);
    assert!(ran.status == 2 && ran.stdout.starts_with("error[limit]"), "{:.200}", ran.stdout);
    assert_eq!(run("fmt --format json", &long).status, 0);
}

#[test]
fn what_is_not_obvious_is_said() {
    let marked = run("check", YAML.replace("2C 3C 9H", "10H 9H 1H 11H")).stdout.replace("10H 9H", "10H_9H");
    let columns: Vec<usize> = marked.lines().filter_map(|line| line.find('^')).collect();
    let line = marked.lines().find(|line| line.contains("10H_9H")).unwrap();
    assert_eq!(columns, [line.find("1H").unwrap(), line.find("11H").unwrap()]);

    let unopened = &one("check missing.yaml", "")["errors"][0];
    assert!(unopened["path"] == "." && unopened["message"].as_str().unwrap().contains("missing.yaml"));
    for name in ["check", "state", "moves", "replay", "compare"] {
        let remark = |at| run(&format!("{name} fixtures/games/erase.yaml --at {at}"), "").stderr;
        assert!(remark(400).contains("--at 400 is past the end") && remark(7).is_empty(), "{name}");
    }
    let limited = format!(
        "rules: {{line_limit: 2}}\n{}",
        "players: [N, S]\nstate: {next: N, hands: {N: 2C, S: 5H 6H KD}, line: 4H 9S}\n"
    );
    let notes: Value =
        one("check", limited + "turns: [{draw: 3D, discard: 3D}, {take: 3, meld: 4H 5H 6H, discard: KD}]")["errors"][0]
            ["notes"]
            .clone();
    assert!(notes.to_string().contains("legal with `line_limit: 0`"), "{notes}");
}

#[test]
fn the_documents_of_a_list_share_its_anchors() {
    let players = |text: &str| column(&all("check", text).into(), "players");
    let [ab, cd, ef] = [["A", "B"], ["C", "D"], ["E", "F"]].map(|names| serde_json::json!(names));
    for (name, expected) in [
        ("anchor-stale", vec![&ab, &cd, &ef, &cd]),
        ("anchor-dot", vec![&ab, &cd, &ab]),
        ("anchored-list", vec![&ab, &cd]),
        ("flowseq-json-first", vec![&ab, &ab]),
    ] {
        assert_eq!(players(&fixture(&format!("input/{name}.yaml"))), serde_json::json!(expected), "{name}");
    }
    let game = |players: &str| format!("{{players: {players}, result: {{outcome: stock-out}}}}");
    let (first, alias) = (game("&us [A, B]"), game("*us"));
    for text in [
        format!("--- !!seq &all # season\n\n- {first}\n- {alias}\n"),
        format!("&all [{first}, {alias}]"),
        format!("- {first}\n- {}\n- {alias}\n", game("[C, D], note: 'all &us'")),
        format!("- {first}\n- players: [C, D]\n  result: {{winner: C}}\n  note: |\n    &us\n- {alias}\n"),
    ] {
        assert_eq!(items(&players(&text)).last(), Some(&ab), "{text}");
    }
    // After a broken document that may have defined it anew, an alias is not given its older value.
    let torn = format!("- {first}\n- {{note: \"a\\qb\", players: &us [C, D]}}\n- {alias}\n");
    assert_eq!(all("check", torn)[2]["verdict"], "unreadable");
}

#[test]
fn what_programs_write_is_read_as_they_mean_it() {
    assert_eq!(one("check fixtures/input/json-bignum.json", "")["verdict"], "legal");
    let folded = one("check fixtures/input/pyyaml-block.yaml", "");
    assert_eq!((&folded["verdict"], &folded["turns"]), (&"legal".into(), &3.into()));
    let long = "A draws a card from the stock, lays 4H 5H 6H | 9S 9H 9C, and then discards the king\n  of diamonds";
    for turns in [long.to_owned(), format!(">-\n  {long}\n\n  7s")] {
        assert_eq!(
            one("check", format!("players: A, B\ndealer: A\ndeal: {{upcard: 9D}}\nturns: {turns}\n"))["verdict"],
            "legal"
        );
    }
    let numbers = fixture("input/exp.json").replace("1e-7", "1e-7, 2.5E3, \"1e3\"");
    assert!(run("fmt", numbers).stdout.contains("meta: [1.0e-7, 2.5e+3, \"1e3\"]"));
    assert!(run("fmt", "{players: [A, B], result: {winner: A}, meta: 12e3}").stdout.contains("meta: 12e3"));
    let minus = one("check", "{players: [A, B], result: {scores: {A: +31, B: −12}}}");
    assert_eq!(minus["result"]["scores"], serde_json::json!({"A": 31, "B": -12}));
}
