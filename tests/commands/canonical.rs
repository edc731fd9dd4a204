//! `fmt` and `schema`.

use crate::common::*;
use serde_json::{Value, json};

const CASES: [&str; 8] = [
    "rules.yaml",
    "fine-points.yaml",
    "keep-going.yaml",
    "legal.jsonl",
    "hidden.jsonl",
    "matches.jsonl",
    "slips.jsonl",
    "positions.jsonl",
];

fn verdicts(input: &str) -> Vec<Value> {
    let gist = |report: &Value| {
        json!([
            without(report, &["errors", "warnings"]),
            column(&report["errors"], "message"),
            column(&report["warnings"], "message")
        ])
    };
    all("check --with-state", input).iter().map(gist).collect()
}

#[test]
fn formatting_twice_changes_nothing_and_never_a_verdict() {
    for name in CASES {
        let text = fixture(&format!("cases/{name}"));
        for format in ["yaml", "json"] {
            let once = run(&format!("fmt --format {format}"), &text).stdout;
            assert_eq!(run(&format!("fmt --format {format}"), &once).stdout, once, "{name}");
            assert_eq!(verdicts(&once), verdicts(&text), "{name}");
        }
    }
}

#[test]
fn formatting_keeps_what_is_the_users_own() {
    let typed = "
Players: ['No', '007']
id: 0012
meta: {place: 'Chennai: T. Nagar', tags: [yes, 7.30, null, +919840012345, 0x1F, .inf, !x [1]]}
state: {next: 'no', hands: {'No': 'b♦, d♦, 10♦, 2c'}, _seen: late, line: [k♦]}
turns:
- {discard: 2c, note: \"two\\nlines\", take: {to: k♦, _why: long}, meld: [10♦, b♦, d♦, k♦]}
";
    assert_snapshot("fmt", &run("fmt", typed).stdout);
    let formatted = one("fmt", typed);
    assert_eq!(one("fmt", run("fmt", typed).stdout), formatted);
    assert_eq!(formatted["meta"]["tags"], json!(["yes", 7.3, null, "+919840012345", 31, ".inf", {"!x": [1]}]));
    assert_eq!((&formatted["id"], &formatted["turns"][0]["note"]), (&json!("0012"), &json!("two\nlines")));
}

#[test]
fn a_report_among_records_spoils_none_of_them() {
    let game = fixture("games/erase.yaml");
    for command in ["fmt", "fmt --format yaml", "fmt --format json", "state"] {
        let ran = run(command, ["players: [", &game, &game.replace("5S}", "5Z}"), &game].join("\n---\n"));
        let verdicts: Value = all("check", &ran.stdout).iter().map(|report| report["verdict"].clone()).collect();
        assert_eq!((ran.status, verdicts), (2, json!(["unreadable", "legal", "unreadable", "legal"])), "{command}");
    }
}

fn validator(schema: &str) -> jsonschema::Validator {
    jsonschema::validator_for(&serde_json::from_str(&run(&format!("schema {schema}"), "").stdout).unwrap()).unwrap()
}

fn assert_valid(schema: &str, values: &[Value]) {
    let validator = validator(schema);
    assert!(!values.is_empty() && !validator.is_valid(&json!({"players": 3})));
    for value in values {
        validator.validate(value).unwrap_or_else(|error| panic!("{error} at {}: {value}", error.instance_path()));
    }
}

#[test]
fn fixtures_fit_the_input_schema() {
    let mut documents: Vec<Value> = CASES.iter().flat_map(|name| cases(name)).collect();
    for entry in ["games", "disputes"].iter().flat_map(|folder| path("fixtures").join(folder).read_dir().unwrap()) {
        documents.extend(yaml_documents(&std::fs::read_to_string(entry.unwrap().path()).unwrap()));
    }
    documents.extend(all("fmt fixtures/games", ""));
    documents.extend(all("state fixtures/cases/hidden.jsonl --at 9", ""));
    let reports = each("check", &documents);
    let read = documents.into_iter().zip(reports).filter(|(_, report)| !report["rules"].is_null());
    assert_valid("input", &read.map(|(document, _)| document).collect::<Vec<_>>());
}

#[test]
fn the_schema_refuses_what_the_reader_refuses() {
    let (validator, show) = (validator("input"), json!({"player": "N"}));
    let game = json!({"players": ["N", "S"], "state": {"next": "N", "hands": {"N": "2C"}}, "dealer": null});
    assert!(validator.is_valid(&game));
    for change in [
        json!({"dealer": "N"}),
        json!({"deal": {"upcard": "9D"}}),
        json!({"turns": [], "move": {}}),
        json!({"move": {"table": [], "meld": []}}),
        json!({"showdown": [{"player": "N", "table": [], "add": "2C"}]}),
        json!({"showdown": [show, show]}),
        json!({"players": ["N", "N"]}),
        json!({"players": ["N", " "]}),
        json!({"players": null}),
        json!({"games": []}),
        json!({"state": null, "deal": {"upcard": "9D"}}),
        json!({"state": {"next": "N"}}),
        json!({"state": {"next": "N", "hands": {"N": 1}, "stock": {"count": 1, "buried": "2C"}}}),
        json!({"state": null, "games": [{}]}),
        json!({"state": null, "games": [], "result": {"scores": {"N": 1}}}),
        json!({"result": {"outcome": "match-won"}}),
    ] {
        let mut document = game.clone();
        document.as_object_mut().unwrap().extend(change.as_object().unwrap().clone());
        assert!(run("check", document.to_string()).status == 2 && !validator.is_valid(&document), "{change}");
    }
}

#[test]
fn reports_fit_their_schemas() {
    assert_valid("report", &all("check fixtures missing.yaml - --with-state --keep-going", "{"));
    assert_valid("report", &all("check --hand '8D 10D 3C' --line 9D --partial --move 'take: 1'", ""));
    assert_valid("summary", &all("check fixtures --summary", ""));
    assert_valid(
        "moves",
        &[all("moves fixtures/cases/positions.jsonl", ""), all("moves fixtures/cases/hidden.jsonl", "")].concat(),
    );
    assert_valid("compare", &all("compare fixtures/cases/rules.yaml", ""));
    for command in ["moves", "state", "compare", "replay", "fmt"] {
        assert_valid(
            command,
            &all(
                command,
                fixture("disputes/joker-swap.yaml") + "---\nplayers: [\n---\n" + &fixture("games/erase.yaml"),
            ),
        );
    }
    assert_valid("meld", &[one("meld 7D 8D JK", ""), one("meld 3H 4H 5H 9C", "")]);
    assert_valid("replay", &[all("replay fixtures/games", ""), all("replay fixtures/disputes", "")].concat());
}

#[test]
fn yaml_reports_say_what_json_ones_do() {
    for command in [
        "check fixtures --with-state",
        "moves fixtures/games",
        "compare fixtures/disputes",
        "replay fixtures/games",
        "rules T6",
        "meld 7D 8D JK",
    ] {
        assert_eq!(yaml_documents(&run(&format!("{command} --format yaml"), "").stdout), all(command, ""), "{command}");
    }
}
