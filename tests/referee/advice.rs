//! Advice is true, and each voice tells its user only what they can do.

use crate::common::*;
use serde_json::{Value, json};

/// Every illegal or unreadable case, and every example of a rule.
fn faulty() -> Vec<Value> {
    let explained: Vec<Value> = rule_numbers().map(|rule| json!({"command": "rules", "topic": rule})).collect();
    let examples = served(&explained)
        .into_iter()
        .flat_map(|answer| items(&column(&answer["output"][0]["examples"], "document")).to_vec());
    ["rules.yaml", "fine-points.yaml", "matches.jsonl", "slips.jsonl"]
        .into_iter()
        .flat_map(cases)
        .chain(examples)
        .collect()
}

fn reports(documents: &[Value], voice: &str) -> Vec<Value> {
    let request = |document| json!({"command": "check", "document": document, "voice": voice});
    served(&documents.iter().map(request).collect::<Vec<_>>())
        .iter()
        .map(|answer| answer["output"][0].clone())
        .collect()
}

/// All that is said of a document that could be read.
fn sentences(report: &Value) -> Vec<String> {
    let said = |it: &Value| {
        [&it["message"], &it["help"], &it["detail"]["gist"], &it["detail"]["instead"]]
            .into_iter()
            .chain(items(&it["notes"]))
            .cloned()
            .collect::<Vec<_>>()
    };
    let all = items(&report["errors"]).iter().chain(items(&report["warnings"])).flat_map(said);
    all.filter(|_| report["verdict"] != "unreadable").filter_map(|text| text.as_str().map(String::from)).collect()
}

#[test]
fn a_voice_mentions_nothing_that_its_user_lacks() {
    let documents = faulty();
    let mentions = |voice: &str, marks: &[&str]| {
        let all: Vec<String> = reports(&documents, voice).iter().flat_map(sentences).collect();
        all.into_iter().filter(|text| marks.iter().any(|mark| text.contains(mark))).collect::<Vec<_>>()
    };
    let (flags, places) = (["`--", " --", "`vazhushal"], ["(line ", "(turns[", "(deal.", "(state."]);
    assert!(!mentions("files", &flags).is_empty() && !mentions("files", &places).is_empty());
    assert_eq!(mentions("pasted", &flags), [""; 0]);
    assert_eq!(mentions("prompt", &[&flags[..], &places, &["{", "in a file", "mapping"]].concat()), [""; 0]);
    assert_eq!(mentions("taps", &[&flags[..], &places, &["`", "XX", "_", "write ", "type "]].concat()), [""; 0]);
}

#[test]
fn a_foul_that_is_let_stand_as_advised_is_played_past() {
    let (documents, mut counts) =
        ([cases("rules.yaml"), cases("fine-points.yaml"), cases("slips.jsonl")].concat(), [0, 0]);
    let (mut marked, mut expected) = (Vec::new(), Vec::new());
    for (document, report) in documents.iter().zip(reports(&documents, "pasted")) {
        let Some(turn) = report["errors"][0]["turn"].as_u64().filter(|_| report["verdict"] == "illegal") else {
            continue;
        };
        let advice = items(&report["errors"][0]["detail"]["advice"]);
        let can_stand = advice.iter().any(|advice| advice["kind"] == "let-stand" && advice["turn"] == turn);
        let cannot = !advice.iter().any(|advice| advice["kind"] == "let-stand")
            && advice.iter().any(|advice| advice["kind"] == "catch-up");
        let mut document = document.clone();
        let place = if document["move"].is_null() { format!("/turns/{}", turn - 1) } else { "/move".into() };
        if let Some(Value::Object(written)) = document.pointer_mut(&place).filter(|_| can_stand || cannot) {
            written.insert("stands".into(), true.into());
            marked.push(document);
            expected.push((turn, can_stand));
            counts[usize::from(can_stand)] += 1;
        }
    }
    for ((report, (turn, can_stand)), document) in each("check", &marked).iter().zip(expected).zip(&marked) {
        assert_eq!(report["rulings"][0]["turn"] == turn, can_stand, "{document}");
    }
    assert!(counts.iter().all(|count| *count > 20), "{counts:?}");
}

const TABLE: &str = "players: Meena, Ravi\ndealer: Meena\ndeal: {upcard: 9D}\nturns:\n- w1, 8 9 10d, ac\n- 7d\n";

#[test]
fn what_happens_at_real_tables_gets_a_way_to_write_it() {
    let unfinished = "players: A, B\ngames:\n- {dealer: A, deal: {upcard: 9D}, turns: [kd]}\n- {result: {winner: A}}";
    let scored = "players: A, B\nstate: {next: A, hands: {A: 2C, B: 9H}, stock: 0}\nresult: {scores: {A: -7}}";
    for (record, way) in [
        (format!("{TABLE}- w1, +7d, 5s"), "`, stands`"),
        (format!("{TABLE}- w4, 456s, 5s"), "`now: {next: Meena"),
        (format!("{TABLE}- w4, 456s, 5s, stands"), "cannot stand"),
        (format!("{TABLE}- 'Ravi: 5s'"), "`now: {next: Ravi"),
        (format!("{TABLE}result: {{winner: Meena}}"), "`Ravi resigns`"),
        (TABLE.replace("9D}", "9D, hands: {Ravi: 14}}"), "`stands: true` to the `deal`"),
        (unfinished.into(), "if game 1 was abandoned"),
        (scored.into(), "`A: penalty 5`"),
    ] {
        let notes = one("check", &record)["errors"][0]["notes"].to_string();
        assert!(notes.contains(way), "{record}\n{notes}");
    }
}

#[test]
fn a_position_in_flags_has_no_lines_to_cite() {
    let text = run("check --hand '5H 2C' --line 5H", "").stdout;
    assert!(text.contains("5H is written in the line\n"), "{text}");
}

#[test]
fn a_begun_turn_is_finished_afresh_under_each_set_of_rules() {
    let compared = one("compare --rules chennai --under 2S --hand '6S 6C 3C' --line 6H --partial --move w1", "");
    assert_eq!(column(&compared["rule_sets"], "verdict"), json!(["legal", "illegal", "illegal"]));
    assert!(compared["recorded"]["message"].as_str().unwrap().starts_with("North may not take down to 6H: "));
    assert!(items(&compared["options"]).iter().any(|row| row["option"] == "opener" && row["verdict"] == "legal"));
}

#[test]
fn a_rule_is_explained_once() {
    for rule in rule_numbers().chain(["scoring".into()]) {
        let text = run(&format!("rules {rule}"), "").stdout.replace('\n', " ");
        let prose = text.split("Legal: ").next().unwrap().split("Illegal [").next().unwrap();
        let long: Vec<&str> = prose.split(". ").filter(|sentence| sentence.len() > 40).collect();
        assert!(long.iter().all(|sentence| prose.matches(sentence).count() == 1), "{text}");
    }
}

#[test]
fn no_turn_is_offered_that_no_deal_allows() {
    // With two decks one double voids the deal, and these melds show two more than one draw explains.
    let game = "{players: [A, B, C], dealer: A, deal: {upcard: 9D}}";
    let begun = one("check --partial --move 'draw, 456h | 4567h'", game);
    assert_eq!((&begun["errors"][0]["code"], &begun["completion"]), (&json!("redeal-required"), &Value::Null));
    for turn in ["draw KC, 456h | 4567h", "draw KC, 456h | 678h | 2s 3s 5s, 2c", "draw KC, 456h"] {
        let instead = &one(&format!("check --move '{turn}'"), game)["errors"][0]["instead"];
        assert!(instead.is_null() || run(&format!("check --move '{instead}'"), game).status == 0, "{turn}: {instead}");
    }
}
