//! What each code and each outcome looks like, as text and as JSON.

use crate::common::*;

fn snapshot(name: &str, arguments: &str, input: &str) {
    let (text, json) = (run(arguments, input), run(&format!("{arguments} --format json"), input));
    assert_eq!(text.status, json.status);
    assert_snapshot(name, &format!("{}\n{}\nexit status {}", text.stdout, indented(&json.stdout), text.status));
}

fn with_code(code: &str, arguments: &str, input: &str) {
    let report = one(arguments, input);
    assert!(report["errors"][0]["code"] == code || report["warnings"][0]["code"] == code, "{report}");
    snapshot(code, arguments, input);
}

#[test]
fn each_broken_rule() {
    let mut codes = 0;
    for number in rule_numbers() {
        let explained = one(&format!("rules {number}"), "");
        for code in items(&explained["codes"]) {
            let example = items(&explained["examples"]).iter().find(|example| example["code"] == *code).unwrap();
            with_code(code.as_str().unwrap(), "check", example["document"].as_str().unwrap());
            codes += 1;
        }
    }
    assert_eq!(codes, 39);
}

const STATE: &str = "players: [North, South]\nstate: {next: North, hands: {North: 8D 10D 3C}, line: 9D}\n";

#[test]
fn each_kind_of_unreadable_input() {
    with_code("io", "check no-such-file.yaml", "");
    for (code, rest) in [
        ("syntax", "move: {take: 1, meld: [8D 9D 10D, discard: 3C}"),
        ("unknown-key", "move: {draw: stock, dicard: 3C}"),
        ("duplicate-key", "move: {draw: stock, discard: 3C, discard: 8D}"),
        ("missing-key", "move: {take: {}, discard: 3C}"),
        ("bad-value", "rules: chenai"),
        ("bad-card", "move: {take: 1, meld: [8D 9D 1OD], discard: 3C}"),
        ("unknown-player", "move: {player: Nroth, draw: stock, discard: 3C}"),
        ("ambiguous", "move: {take: 1, add: 8D-10D, discard: 3C}"),
        ("unsupported-version", "vazhushal: 2"),
        ("limit", &format!("note: {}{}", "[".repeat(70), "]".repeat(70))),
    ] {
        with_code(code, "check", &format!("{STATE}{rest}\n"));
    }
}

#[test]
fn each_warning() {
    with_code("hidden-cards", "check fixtures/games/onlooker.yaml", "");
    let turns = "turns:\n- {take: 1, discard: 3C}\n- {draw: stock, discard: 9D}\n- {draw: stock, discard: 2S}\n";
    with_code("stopped", "check --keep-going", &format!("{STATE}{turns}"));
}

const RULINGS: &str = "\
players: Meena, Ravi, Uma
dealer: Meena
deal: {upcard: 9D}
turns:
  - w1, 8 9 10d, ac
  - 2c
  - 7d
  - w1, +7d, 5s, stands
  - 'Ravi: penalty 10'
  - now Uma, line AC 2C 5S 9H
  - 6h, stands
  - Ravi resigns
  - {player: Uma, forfeits: true, note: she had a train to catch}
";

#[test]
fn rulings_are_told_in_a_replay() {
    assert_snapshot("replay-rulings", &run("replay --from 4", RULINGS).stdout);
    let events = all("replay", RULINGS);
    let told: Vec<_> = events.iter().map(|event| event["ruling"].clone()).filter(|ruling| !ruling.is_null()).collect();
    assert_eq!((told.len(), &told[..]), (5, items(&one("check", RULINGS)["rulings"])));
    assert_eq!(one("check --summary", RULINGS)["rulings"]["forfeits"], 1);
}

#[test]
fn hidden_scores_are_given_as_ranges() {
    let melded = "melds: {Meena: [10H JH QH KH]}, stock: 0";
    snapshot(
        "ranges",
        "check",
        &format!("players: Meena, Ravi\nstate: {{next: Ravi, hands: {{Meena: 1, Ravi: 2}}, {melded}}}"),
    );
}

#[test]
fn each_outcome() {
    let redeal = "players: [North, East, South]\ndealer: South\ndeal: {upcard: 2C, hands: {East: 9H 9H XX XX XX XX XX XX XX XX XX XX XX}}";
    for (outcome, arguments, input) in [
        ("went-out", "check fixtures/games/chennai.yaml", ""),
        ("stock-out", "check fixtures/games/stock-out.yaml", ""),
        ("unfinished", "check fixtures/games/erase.yaml --at 2", ""),
        ("redeal", "check", redeal),
        ("match-won", "check fixtures/games/match.yaml", ""),
        ("resigned", "check", RULINGS),
        ("abandoned", "check", "{players: [A, B], dealer: A, deal: {upcard: 9D}, result: {outcome: abandoned}}"),
    ] {
        assert_eq!(one(arguments, input)["result"]["outcome"], outcome);
        snapshot(outcome, arguments, input);
    }
}
