//! What holds of every record, shown on the fixtures changed at random.

use crate::common::*;
use crate::fuzz::{documents, mutate};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde_json::{Value, json};

/// Values that a careless writer or reader would turn into something else.
fn awkward(random: &mut ChaCha8Rng) -> Value {
    let texts = [
        "~",
        "null",
        "No",
        "007",
        "1e3",
        "0x1F",
        "2024-05-01",
        "a: b",
        "a, b",
        "- x",
        "#",
        " x ",
        "",
        "'",
        "<<",
        "é\n\u{1b}",
        "8D",
        "=",
        "---",
    ];
    match random.random_range(0..8) {
        0 => json!([awkward(random), null, true, -1.5, 12_345_678_901_234_567_890u64]),
        1 => json!({*texts.choose(random).unwrap(): awkward(random)}),
        _ => json!(texts.choose(random).unwrap()),
    }
}

/// Puts something in a few of the mappings, under a key of the user's or, to make it unreadable, under any key.
fn scatter(value: &mut Value, keys: &[&str], random: &mut ChaCha8Rng) {
    let by_player = ["hands", "melds", "scores"];
    match value {
        Value::Array(items) => items.iter_mut().for_each(|item| scatter(item, keys, random)),
        Value::Object(entries) => {
            for (_, inner) in
                entries.iter_mut().filter(|(key, _)| !by_player.contains(&key.as_str()) && !key.starts_with('_'))
            {
                scatter(inner, keys, random);
            }
            if random.random_ratio(1, 5) {
                entries.insert(keys.choose(random).unwrap().to_string(), awkward(random));
            }
        }
        _ => {}
    }
}

fn changed(seed: u64, keys: &[&str]) -> Vec<Value> {
    let (mut all, random) = (documents(), &mut ChaCha8Rng::seed_from_u64(seed));
    let turns: Vec<Value> = all.iter().map(|document| document["move"].clone()).filter(Value::is_object).collect();
    all = [all.clone(), all].concat();
    for document in &mut all {
        *document = without(document, &["_expect", "_case"]);
        (0..random.random_range(0..3)).for_each(|_| mutate(document, &turns, random));
        scatter(document, keys, random);
    }
    all
}

/// A report without what depends on the layout.
fn judged(input: &str) -> Vec<Value> {
    let unplaced = |mut report: Value| {
        for key in ["errors", "warnings"] {
            report[key] = items(&report[key]).iter().map(|found| without(found, &["line", "column"])).collect();
        }
        without(&report, &["document"])
    };
    all("check --with-state", input).into_iter().map(unplaced).collect()
}

fn users_values(value: &Value) -> Vec<String> {
    let mut found: Vec<String> = match value {
        Value::Array(items) => items.iter().flat_map(users_values).collect(),
        Value::Object(entries) => {
            let own = |key: &str| ["note", "meta", "_x"].contains(&key);
            entries
                .iter()
                .flat_map(|(key, value)| if own(key) { vec![format!("{key} {value}")] } else { users_values(value) })
                .collect()
        }
        _ => Vec::new(),
    };
    found.sort();
    found
}

#[test]
fn fmt_keeps_verdicts_results_and_users_values_and_is_idempotent() {
    let documents = changed(1, &["note", "meta", "_x"]);
    let is_read = |(_, report): &(Value, Value)| !report["rules"].is_null();
    let (documents, reports): (Vec<Value>, Vec<Value>) =
        documents.iter().cloned().zip(judged(&as_lines(&documents))).filter(is_read).unzip();
    assert!(documents.len() > 300);
    let gist = |report: &Value| json!([without(report, &["errors", "warnings"]), column(&report["errors"], "message")]);
    for format in ["yaml", "json"] {
        let once = run(&format!("fmt --format {format}"), as_lines(&documents)).stdout;
        assert_eq!(run(&format!("fmt --format {format}"), &once).stdout, once);
        // Read back by another parser than the referee's.
        let read_back = if format == "yaml" { yaml_documents(&once) } else { json_lines(&once) };
        assert_eq!(read_back.len(), documents.len());
        documents
            .iter()
            .zip(&read_back)
            .for_each(|(typed, written)| assert_eq!(users_values(typed), users_values(written), "{typed}"));
        reports.iter().zip(judged(&once)).for_each(|(before, after)| assert_eq!(gist(before), gist(&after)));
    }
}

#[test]
fn json_and_yaml_give_the_same_errors() {
    let documents = changed(
        2,
        &["note", "player", "draw", "take", "meld", "add", "id", "winner", "stock", "base", "wild", "bogus"],
    );
    let yaml: Vec<String> = documents.iter().map(|document| serde_yaml::to_string(document).unwrap()).collect();
    let (of_json, of_yaml) = (judged(&as_lines(&documents)), judged(&yaml.join("---\n")));
    assert!(
        of_json.len() == of_yaml.len()
            && of_json.iter().filter(|report| report["verdict"] == "unreadable").count() > 100
    );
    of_json.iter().zip(&of_yaml).for_each(|(json, yaml)| assert_eq!(json, yaml));
}

#[test]
fn what_state_prints_check_reads() {
    let documents = changed(3, &["note"]);
    for (at, format) in [("", "yaml"), ("--at 1", "json"), ("--at 9", "yaml")] {
        let reports = each(&format!("check {at}"), &documents);
        let legal = documents
            .iter()
            .zip(&reports)
            .filter(|(_, report)| report["verdict"] == "legal" && report["kind"] == "game");
        let (legal, reports): (Vec<Value>, Vec<&Value>) =
            legal.map(|(document, report)| (document.clone(), report)).unzip();
        let again = all("check", run(&format!("state {at} --format {format}"), as_lines(&legal)).stdout);
        assert!(again.len() == legal.len() && legal.len() > 100);
        for (before, after) in reports.iter().zip(&again) {
            let course =
                |report: &Value| json!([report["verdict"], report["result"]["outcome"], report["result"]["next"]]);
            assert_eq!(course(before), course(after), "{after}");
        }
    }
}
