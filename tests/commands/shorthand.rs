//! Turns as lines of text, in each place where a turn may stand.

use crate::common::*;
use serde_json::{Value, json};

const HEAD: &str = "rules: chennai\nplayers: Meena, Ravi\ndealer: Ravi\ndeal: {upcard: 9D, under: 2S}\n";

fn state_of(input: impl AsRef<[u8]>) -> Value {
    let report = one("check --with-state", input);
    assert_eq!(report["verdict"], "legal", "{report}");
    report["state"].clone()
}

#[test]
fn each_spelling_and_line_of_the_fixture_means_what_it_says() {
    let cases = yaml_documents(&fixture("spellings/turns.yaml")).remove(0);
    let game = |hand: &Value, turn: &Value| {
        let state = json!({"next": "North", "hands": {"North": hand}, "melds": {"North": ["4H 5H 6H", "4C JK 6C"]}});
        json!({"players": ["North", "South"], "state": state, "move": turn}).to_string()
    };
    let (any, none) = (json!(9), Value::Null);
    let cards = items(&cases["cards"]).iter().map(|case| (game(&case[0], &none), game(&case[1], &none), &case[1]));
    let turns = items(&cases["turns"]).iter().map(|case| (game(&any, &case[0]), game(&any, &case[1]), &case[1]));
    for (typed, meant, answer) in cards.chain(turns) {
        if ["bad-card", "bad-value", "ambiguous"].iter().any(|code| answer == code) {
            assert_eq!(column(&one("check", &typed)["errors"], "code"), json!([answer]), "{typed}");
        } else if typed.contains("swap") {
            assert_eq!(state_of(typed), state_of(meant));
        } else {
            assert_eq!(one("fmt", typed), one("fmt", meant));
        }
    }
}

#[test]
fn every_form_of_the_list_is_the_same_game() {
    let mappings = "turns: [{take: 1, meld: 8D 9D 10D, discard: AC}, {draw: stock, discard: 7S}, {draw: stock, add: JD, discard: 4C}]";
    for turns in [
        "turns:\n  - w1, 8 9 10d, ac\n  - 7s\n  - Meena: draws, adds JD and discards 4C\n",
        "turns:\n- 1. Meena: {wipe: all, meld: 8-10d, throw: AC, turn: 1}\n- 2: 7s\n- Meena: {draw: '?', add: JD to 1, discard: {rank: 4, suit: clubs}}\n  note: late\n",
        "turns: |\n  # Friday\n  1) w9d, 8910d, ac  # early\n\n  Ravi throws 7S\n  +jd, 4c\n",
        "turns:\n  1: w1, 8 9 10d, ac\n  2.: {Ravi: 7s}\n  3: {draw: stock, add: [JD to 8-10d], discard: 4C}\n",
        "turns: {'2': 7s, '3': '+jd, 4c', '1': {take: to 9D, meld: [[{rank: 8, suit: D}, 9D, 0D]], discard: AC}}",
    ] {
        assert_eq!(state_of(format!("{HEAD}{turns}")), state_of(format!("{HEAD}{mappings}")), "{turns}");
    }
    for turn in [
        "w1, 8 9 10d, ac",
        "take: 1, meld: 8D 9D 10D, discard: AC",
        "Meena: w1, 8-10d, ac",
        "Meena: {take: 1, meld: 8910d, discard: AC}",
    ] {
        assert_eq!(one(&format!("check --move '{turn}'"), HEAD)["result"]["next"], "Ravi", "{turn}");
        vazhushal::Game::read(HEAD).unwrap().play(turn).unwrap();
    }
}

#[test]
fn an_error_points_at_its_word_in_every_form() {
    for (line, word, code) in [
        ("w1, 8 9 10d, 1c", "1c", "bad-card"),
        ("w1, 8 9 10d, 7 8 js, ac", "7 8 js", "meld-invalid"),
        ("take 2s, 7s", "take 2s", "take-mismatch"),
    ] {
        let json = json!({"players": ["Meena", "Ravi"], "dealer": "Meena", "deal": {"upcard": "9D"}, "turns": format!("# {line}\n{line}\n# {line}")});
        let forms = [
            format!("\n  - {line}"),
            format!("\n  - Meena: {line}"),
            format!(" |\n  # {line}\n  {line}\n  # {line}"),
            format!("\n  1: \"{line}\""),
        ];
        for text in forms.map(|form| format!("{HEAD}turns:{form}\n")).into_iter().chain([json.to_string()]) {
            let error = one("check", &text)["errors"][0].clone();
            let (row, column) = (error["line"].as_u64().unwrap() as usize, error["column"].as_u64().unwrap() as usize);
            let (before, rest) = text.lines().nth(row - 1).unwrap().split_at(column - 1);
            assert!(rest.starts_with(word) && !before.trim_start().starts_with('#'), "{error} in {text}");
            assert_eq!((&error["code"], &error["turn"]), (&json!(code), &json!(1)));
        }
    }
    let folded = one("check", format!("{HEAD}turns:\n  7s\n  7h\n  7d\n"));
    assert!(folded["errors"][0]["help"].as_str().unwrap().contains("`|`"));
    assert!(
        one("check --hand '4H 5H 2C' --line '6H KS' --move 'take 6H, 456h, 2c'", "")["errors"][0]["help"]
            .as_str()
            .unwrap()
            .contains("take to 6H")
    );
}

#[test]
fn a_number_that_is_not_the_turns_own_is_warned_of_once() {
    let report = one("check", format!("{HEAD}turns: [1. 7s, 3. 8s, {{turn: 4, draw: stock, discard: 9S}}]"));
    let warned: Vec<&Value> = items(&report["warnings"])
        .iter()
        .filter(|warning| warning["code"] == "turn-number")
        .map(|warning| &warning["turn"])
        .collect();
    assert_eq!((&report["verdict"], warned), (&json!("legal"), vec![&json!(2)]));
    assert_eq!(one("check --at 1", format!("{HEAD}turns: [1. 7s, 3. 8s]"))["warnings"].as_array().unwrap().len(), 1);
}

#[test]
fn reports_and_fmt_repeat_the_occasion() {
    let text = format!("date: 2026-12-18\nevent: Club night\nsite: 12\n{HEAD}");
    for value in [one("check", &text), one("fmt", &text), one("state", &text)] {
        assert_eq!([&value["date"], &value["event"], &value["site"]], ["2026-12-18", "Club night", "12"]);
    }
}

#[test]
fn a_swap_is_the_table_that_results() {
    let judged = |melds: &str, turn: &str| {
        let report = one(
            &format!(
                "check --with-state --players 3 --hand '5C QD KD 3S 9H' --melds '{melds}' --line 5C --move '{turn}'"
            ),
            "",
        );
        json!([report["state"], column(&report["errors"], "code")])
    };
    let own = "4H 5H 6H, 4C JK 6C";
    for (swap, table) in [
        ("swap 5C, QD KD JK, 3S", "table 456h | 456c | QD KD JK, 3S"),
        ("swap: 5C for JK in 2, draw: stock, add: JK to 1, discard: 3S", "table 456h jk | 456c, 3S"),
        ("swap 5C, 3S", "table 456h | 456c, 3S"),
        ("w1, swap 5C, +jk to 1, 3S", "w1, table 456h jk | 456c, 3S"),
        ("swap 9H in 2, QD KD JK, 3S", "table 456h | 4c 9h 6c | QD KD JK, 3S"),
    ] {
        assert_eq!(judged(own, swap), judged(own, table), "{swap}");
    }
    assert_eq!(judged(own, "swap 9H, QD KD JK, 3S")[1], json!(["no-such-meld"]));
    assert_eq!(judged(&format!("{own}, 5S 5D JK"), "swap 5C, QD KD JK, 3S")[1], json!(["ambiguous"]));
    assert_eq!(judged(&format!("{own}, 5S 5D JK=5C"), "swap 5C, QD KD JK, 3S")[1], json!([]));
}

/// A turn's mapping in words, with `ending` on each verb.
fn told(turn: &Value, ending: &str) -> String {
    let text = |value: &Value| value.as_str().map_or(value.to_string(), String::from);
    let melds = |key: &str| items(&turn[key]).iter().map(text).collect::<Vec<_>>().join(" | ");
    let mut clauses = Vec::new();
    for (key, verb) in [("bury", if ending.is_empty() { "bury" } else { "burie" }), ("draw", "draw"), ("take", "take")]
    {
        clauses.extend(
            turn.get(key).map(|value| format!("{verb}{ending} {}", text(value).replace("stock", "from the stock"))),
        );
    }
    clauses.extend(turn.get("meld").map(|_| format!("lay{ending} {}", melds("meld"))));
    clauses.extend(turn.get("table").map(|_| format!("table{ending} {}", melds("table"))));
    clauses.extend(
        items(&turn["add"])
            .iter()
            .map(|added| format!("add{ending} {} to {}", text(&added["cards"]), text(&added["to"]))),
    );
    clauses.extend(turn.get("left").map(|left| format!("left {}", text(left).replace("[]", "nothing"))));
    clauses.extend(turn.get("discard").map(|card| format!("discard{ending} {}", text(card))));
    match ending {
        "" => format!("{}: {}", text(&turn["player"]), clauses.join(", ")),
        _ => format!("{} {}.", text(&turn["player"]), clauses.join(" and ")),
    }
}

#[test]
fn simulated_games_reach_the_same_state_in_every_form() {
    for flags in [
        "--rules erase",
        "--rules erase-literal --players 3",
        "--rules chennai --players 4 --strength solver",
        "--rules chennai --hide",
    ] {
        let games = all(&format!("simulate --games 40 {flags}"), "");
        let expected = each("check --with-state", &games);
        let ends = |reports: &[Value]| {
            reports.iter().map(|report| json!([report["result"], report["state"]])).collect::<Vec<_>>()
        };
        for ending in ["", "s"] {
            let mut retold = games.clone();
            for (key, steps) in retold.iter_mut().flat_map(|game| game.as_object_mut().unwrap()) {
                if ["turns", "showdown"].contains(&key.as_str()) {
                    *steps = items(steps).iter().map(|turn| told(turn, ending)).collect();
                }
            }
            assert_eq!(ends(&each("check --with-state", &retold)), ends(&expected), "{flags}");
        }
        let short = run("fmt --short", as_lines(&games)).stdout;
        assert_eq!(
            (ends(&all("check --with-state", &short)), run("fmt --short", &short).stdout),
            (ends(&expected), short.clone())
        );
        let turns: Vec<Value> = yaml_documents(&short).iter().flat_map(|game| items(&game["turns"]).to_vec()).collect();
        let letters: usize = turns.iter().map(|turn| turn.as_str().unwrap().len()).sum();
        assert!(!flags.contains("hide") || letters <= 12 * turns.len(), "{letters} in {} turns", turns.len());
    }
}

#[test]
fn the_short_form_keeps_notes_and_faults() {
    let text = format!("{HEAD}turns:\n- Meena: 7s\n  note: quick\n- Ravi: 8s\n- Ravi: 9s\n");
    assert_eq!(
        one("fmt --short", text)["turns"],
        json!([{"player": "Meena", "draw": "stock", "discard": "7S", "note": "quick"}, "8s", "Ravi: 9s"])
    );
    for name in ["rules.yaml", "fine-points.yaml", "slips.jsonl"] {
        let text = fixture(&format!("cases/{name}"));
        let gist = |input: &str| {
            all("check", input)
                .iter()
                .map(|report| json!([report["result"], report["reached"], column(&report["errors"], "code")]))
                .collect::<Vec<_>>()
        };
        assert_eq!(gist(&run("fmt --short", &text).stdout), gist(&text));
    }
}

const THREE: &str = "players: [Meena, Ravi, Now]\ndealer: Meena\ndeal: {upcard: 9D}\n";

#[test]
fn rulings_read_alike_in_every_form() {
    let forms = [
        "turns:\n  - {player: Ravi, draw: stock, discard: 7S, stands: true}\n  - {now: {next: Meena, line: 9D 7S 4C}}\n  \
         - {player: Ravi, penalty: 10}\n  - {player: Now, forfeits: true}\n  - {draw: stock, discard: 2C}\n  - {player: Ravi, resigns: true}\n",
        "turns:\n  - \"Ravi: 7s, stands\"\n  - now Meena, line 9d 7s 4c\n  - \"Ravi: penalty 10\"\n  - Now forfeits\n  - 2c\n  - Ravi resigns\n",
        "turns:\n  - Ravi: {draw: stock, discard: 7S, Stands: yes}\n  - now:\n      next: Meena\n      line: [9D, 7S, 4C]\n  \
         - Ravi: {penalty: 10}\n  - Now: forfeits\n  - {turn: 2, draw: stock, discard: 2C, now: null}\n  - {resigns: true, player: Ravi}\n",
        "turns: |\n  1. Ravi: 7s stands\n  now next Meena; line 9d, 7s, 4c\n  Ravi: penalty 10\n  Now forfeits\n  2. 2c\n  Ravi resigned.\n",
        "turns: {1: 'Ravi: 7s, stands', 2: 'now Meena, line 9d 7s 4c', 3: {Ravi: penalty 10}, 4: Now forfeits, 5: 2c, 6: Ravi resigns}\n",
    ];
    let schema = jsonschema::validator_for(&one("schema input", "")).unwrap();
    for form in forms {
        let text = format!("{THREE}{form}");
        assert!(run("fmt", &text).stdout.ends_with(forms[0]), "{form}");
        assert!(run("fmt --short", &text).stdout.ends_with(forms[1]), "{form}");
        assert!(schema.is_valid(&one("fmt", &text)) && schema.is_valid(&one("fmt --short", &text)));
        let report = one("check", &text);
        assert_eq!((&report["result"]["outcome"], &report["turns"]), (&json!("resigned"), &json!(2)));
        assert!(!items(&column(&report["warnings"], "code")).contains(&json!("turn-number")), "{form}");
    }
}

#[test]
fn a_path_counts_rulings_and_a_turn_number_does_not() {
    for (entry, expected) in [
        ("{take: 9, discard: 2C}", json!(["take-too-many", 2, "turns[2].take", 12])),
        ("7x", json!(["bad-card", 2, "turns[2]", 5])),
        ("{draw: stock, discard: 2C", json!(["syntax", 2, "turns[2]", 5])),
        ("2 456h, 2c", json!(["ambiguous", 2, "turns[2]", 5])),
        ("now Ravi, line 9d 7x", json!(["bad-card", null, "turns[2]", 23])),
        ("now Ravi, line 9d jk jk jk jk jk", json!(["too-many-copies", null, "turns[2]", 15])),
        ("{now: {line: JK JK JK JK JK}}", json!(["too-many-copies", null, "turns[2].now.line", 18])),
        ("{now: {line: 9D, melds: {Ravi: 456h}}}", json!(["missing-key", null, "turns[2].now.hands", 11])),
        ("{player: Ravi, penalty: 0}", json!(["bad-value", null, "turns[2].penalty", 29])),
        ("{player: Ravi, resigns: false}", json!(["bad-value", null, "turns[2].resigns", 29])),
        ("{player: Ravi, draw: stock, resigns: true}", json!(["bad-value", 2, "turns[2].resigns", 42])),
        ("{resigns: true}", json!(["missing-key", null, "turns[2].player", 5])),
        ("resigns", json!(["missing-key", null, "turns[2]", 5])),
    ] {
        let error = &one("check", format!("{THREE}turns:\n  - 7s\n  - Ravi: penalty 5\n  - {entry}\n"))["errors"][0];
        assert_eq!(json!([error["code"], error["turn"], error["path"], error["column"]]), expected, "{entry}");
    }
}

#[test]
fn a_ruling_keeps_its_notes() {
    let turns = "turns:\n  - {now: {next: Ravi, note: inner}, note: outer}\n  - {player: Ravi, penalty: 5, note: late}  # twice\n  - 7s\n";
    let folder = Folder::of(&[("game.yaml", &format!("{THREE}{turns}"))]);
    assert_eq!(folder.run("fmt . --short --write").status, 0);
    assert!(folder.read("game.yaml").ends_with(turns));
}
