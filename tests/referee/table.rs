//! Real tables (A1 to A4): fouls that stand, missed turns, leaving and penalties.

use crate::common::*;
use serde_json::{Value, json};

/// Three players, of whom A is to move with these cards, and then these entries.
fn played(turns: &str) -> String {
    format!(
        "players: A, B, C
state: {{next: A, hands: {{A: 4H 5H 6H 7H 9S KD QC 2C 3D, B: 2S 3S 4S JD 10C, C: 8C 9C AD}}, line: KS 5C, stock: 9}}
turns: [{turns}]
"
    )
}

fn codes(report: &Value, list: &str) -> Value {
    column(&report[list], "code")
}

/// The errors of a record, and who is next where its legal part ends.
fn judged(record: &str) -> Value {
    let report = one("check", record);
    json!([codes(&report, "errors"), standing(&report)["next"]])
}

#[test]
fn what_happens_at_real_tables_is_illegal_until_it_is_written_so() {
    for (name, was, written, outcome, kinds) in [
        ("foul-played-on", "jk, 5s", "jk, 5s, stands", "went-out", json!(["foul-stands"])),
        ("concede", "  - 7s\n", "  - 7s\n  - Ravi resigns\n", "resigned", json!(["resigns"])),
        ("fourteen-cards", "14}}", "14}, stands: true}", "unfinished", json!(["foul-stands"])),
        ("abandoned-in-match", "4c]}", "4c], result: {outcome: abandoned}}", "match-won", json!([])),
        ("two-missed", "  - \"D", "  - now: {next: D, line: 9D 3C 5H 6H}\n  - \"D", "unfinished", json!(["gap"])),
    ] {
        let record = fixture(&format!("table/{name}.yaml"));
        assert_eq!(one("check", &record)["verdict"], "illegal", "{name}");
        let report = one("check", record.replace(was, written));
        assert_eq!(json!([report["result"]["outcome"], column(&report["rulings"], "kind")]), json!([outcome, kinds]));
    }
}

#[test]
fn a_foul_that_stands_moves_its_cards_and_excuses_that_turn_alone() {
    let report = one("check --with-state", played("'w2, 9s, stands', jd"));
    assert_eq!(json!([report["verdict"], report["turns"]]), json!(["legal", 2]));
    assert!(items(&codes(&report, "warnings")).contains(&json!("foul-stands")));
    let ruling = &report["rulings"][0];
    assert_eq!(json!([ruling["turn"], ruling["player"], ruling["codes"]]), json!([1, "A", ["deepest-not-melded"]]));
    assert_eq!(report["state"]["line"], "9S JD");
    assert_eq!(judged(&played("'w2, 9s, stands', 'w1, jd'")), json!([["deepest-not-melded"], "B"]));
    // Play goes on to the left of whoever played.
    assert_eq!(judged(&played("'B: jd, stands'")), json!([[], "C"]));
}

#[test]
fn a_foul_whose_cards_cannot_move_cannot_stand_and_a_legal_turn_needs_no_ruling() {
    assert_eq!(judged(&played("'w3, 9s, stands'")), json!([["take-too-many"], "A"]));
    let report = one("check", played("'9s, stands'"));
    assert_eq!(
        json!([report["verdict"], report["rulings"], codes(&report, "warnings")]),
        json!(["legal", [], ["no-foul"]])
    );
}

#[test]
fn what_a_foul_left_blames_no_later_turn_and_may_only_be_put_right() {
    let after = |foul: &str, turn: &str| {
        let record = played(&format!("{{draw: stock, meld: {foul}, discard: 3D, stands: true}}, jd, ad, {turn}"));
        let errors = judged(&record)[0].clone();
        assert_eq!(codes(&one("check --keep-going", &record), "errors"), errors);
        errors
    };
    let no_meld = "[4H 5H 7H]";
    assert_eq!(after(no_meld, "9s"), json!([]));
    assert_eq!(after(no_meld, "{draw: stock, add: {cards: 6H, to: 1}, discard: 9S}"), json!([]));
    assert_eq!(after(no_meld, "{draw: stock, add: {cards: KD, to: 1}, discard: 9S}"), json!(["meld-invalid"]));
    assert_eq!(after(no_meld, "{draw: JK, meld: 9S 2C JK, discard: QC}"), json!(["meld-invalid"]));
    // An opener that is there must be kept, whatever lies beside it.
    let spoilt = "{draw: JK, table: [4H 5H 6H JK, KD QC 2C], discard: 9S}";
    assert_eq!(after("[4H 5H 6H, KD QC 2C]", spoilt), json!(["opener-required"]));
    let unopened = played("{draw: JK, meld: 4H 5H JK, discard: 3D, stands: true}, jd, ad, '+7h, 9s'");
    assert_eq!(judged(&unopened), json!([[], "B"]));
}

#[test]
fn scores_leave_out_cards_that_are_no_meld_and_players_who_left_and_take_off_penalties() {
    let record = |result: &str| {
        format!(
            "players: A, B, C
state: {{next: A, hands: {{A: 4H 5H 6H KD QC 2C 3D, B: 2S, C: 8}}, stock: AS}}
turns: ['C resigns', 'B: penalty 10', {{draw: AS, meld: [4H 5H 6H, KD QC 2C], discard: AS, stands: true}}]
result: {result}"
        )
        .replace("stock: AS", "stock: {top: AS, count: 1}")
    };
    let report = one("check", record("{winner: A}"));
    assert_eq!(report["result"]["scores"], json!({"A": 12, "B": -12}));
    assert_eq!(column(&report["rulings"], "kind"), json!(["resigns", "penalty", "foul-stands"]));
    for wrong in ["{scores: {A: 34}}", "{scores: {B: -2}}", "{scores: {C: 0}}", "{winner: C}"] {
        assert_eq!(judged(&record(wrong))[0], json!(["result-mismatch"]), "{wrong}");
    }
}

#[test]
fn a_deal_that_stands_has_the_stock_that_its_hands_leave() {
    let deal = |more: &str| format!("{{players: [A, B, C], dealer: A, deal: {{upcard: 9D, stands: true, {more}}}}}");
    let report = one("check --with-state", deal("hands: {B: 14, C: 15}"));
    assert_eq!(json!([report["state"]["stock"], report["rulings"][0]["codes"][0]]), json!([108 - 42 - 1, "hand-size"]));
    let doubled = one("check", deal("hands: {B: 2C 2C XX XX XX XX XX XX XX XX XX XX XX}"));
    assert_eq!(json!([doubled["result"]["next"], doubled["rulings"][0]["codes"]]), json!(["A", ["redeal-required"]]));
    for too_wrong in ["hands: {B: 0}", "hands: {B: 90}"] {
        assert_eq!(judged(&deal(too_wrong))[0], json!(["hand-size"]));
    }
}

#[test]
fn now_carries_over_what_it_leaves_out_and_hides_what_it_does_not_show() {
    let state = |now: &str| {
        let report = one("check --with-state", played(&format!("'456h, 9s', {{now: {now}}}")));
        assert_eq!(json!([report["verdict"], report["certain"], report["turns"]]), json!(["legal", false, 1]));
        assert!(items(&codes(&report, "warnings")).contains(&json!("gap")));
        report["state"].clone()
    };
    let before = one("check --with-state", played("'456h, 9s'"))["state"].clone();
    assert_eq!(state("{next: C}"), with(&before, json!({"next": "C"})));
    let after = state("{line: KS 5C 9S 2D, hands: {C: AD 8C}}");
    assert_eq!(json!([after["next"], after["melds"]]), json!(["B", before["melds"]]));
    assert_eq!(json!([after["hands"]["A"], after["hands"]["B"], after["stock"]]), json!([6, 5, 108 - 13 - 3 - 4]));
}

#[test]
fn now_must_be_a_possible_position_of_a_game_that_goes_on() {
    for (turns, code) in [
        ("{now: {line: KS KS KS}}", "too-many-copies"),
        ("{now: {hands: {A: 200}}}", "too-many-cards"),
        ("{now: {melds: {B: [2S 3S 5S]}, hands: {B: 2}}}", "meld-invalid"),
        ("{now: {melds: {B: [2S 3S 4S]}}}", "missing-key"),
        ("B resigns, {now: {next: B}}", "out-of-turn"),
        ("B resigns, C resigns, {now: {next: A}}", "game-over"),
    ] {
        assert_eq!(judged(&played(turns))[0], json!([code]), "{turns}");
    }
    let limited = one("check --set line_limit=1", played(""));
    assert_eq!(codes(&limited, "errors"), json!(["line-too-long"]));
}

#[test]
fn a_seat_that_was_left_is_skipped_and_the_last_player_wins() {
    assert_eq!(judged(&played("B resigns, 9s")), json!([[], "C"]));
    assert_eq!(judged(&played("A forfeits")), json!([[], "B"]));
    assert_eq!(judged(&played("B resigns, 'B: jd, stands'"))[0], json!(["out-of-turn"]));
    assert_eq!(judged(&played("B resigns, B forfeits"))[0], json!(["out-of-turn"]));
    let result = one("check", played("B resigns, 9s, A forfeits"))["result"].clone();
    assert_eq!(json!([result["outcome"], result["winners"]]), json!(["resigned", ["C"]]));
    // Turns are numbered without the other entries, and paths are not.
    let error = one("check", played("B resigns, 9s, A forfeits, ad"))["errors"][0].clone();
    assert_eq!(json!([error["code"], error["turn"], error["path"]]), json!(["game-over", 2, "turns[3]"]));
}

#[test]
fn only_an_unfinished_game_is_abandoned_and_its_match_goes_on() {
    assert_eq!(
        judged(&(played("B resigns, C resigns") + "result: {outcome: abandoned}"))[0],
        json!(["result-mismatch"])
    );
    assert_eq!(judged(&(played("9s") + "result: {outcome: abandoned, winner: A}"))[0], json!(["result-mismatch"]));
    let games = "[{dealer: A, deal: {upcard: 9D}, turns: [B resigns]}, {result: {outcome: abandoned}},
        {dealer: A, deal: {upcard: 2C}, turns: [kd, 4c]}]";
    let result = one("check", format!("players: A, B\ngames: {games}"))["result"].clone();
    assert_eq!(column(&result["games"], "outcome"), json!(["resigned", "abandoned", "unfinished"]));
    assert_eq!(result["wins"], json!({"A": 1, "B": 0}));
}

#[test]
fn a_state_after_rulings_reads_back_as_the_same_state() {
    let record = played("{draw: stock, meld: [4H 5H 7H, KD], discard: 3D, stands: true}, B resigns, 'C: penalty 5'");
    let state = one("state", &record);
    assert_eq!(one("state", state.to_string())["state"], state["state"]);
    assert_eq!(one("check --move ad", state.to_string())["result"]["next"], "A");
}
