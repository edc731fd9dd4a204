//! Fouls that stand, missed turns and games that end early.

use super::{discards, kept};
use crate::common::*;
use serde_json::{Value, json};

const HEAD: &str = "players: [Meena, Ravi, Arun]\ndealer: Meena\ndeal: {upcard: 9D}\n";

/// The report on a game after these lines, all of which are accepted or made good.
fn after(game: &str, lines: &str) -> (Value, String) {
    let (ran, text) = kept(game, lines);
    let report = one("check", &text);
    assert_eq!((ran.status, &report["verdict"]), (0, &json!("legal")), "{}\n{text}", ran.stdout);
    (report, text)
}

fn rulings(text: &str) -> Value {
    column(&one("check", text)["rulings"], "kind")
}

#[test]
fn one_word_lets_a_refused_turn_stand() {
    let (report, text) = after(HEAD, "w1, 7s # nobody noticed\nshow\nstands\n8s\n");
    assert_eq!((&report["turns"], &report["rulings"][0]["turn"]), (&json!(2), &json!(1)));
    assert_eq!(one("fmt", text)["turns"][0]["note"], "nobody noticed");
    assert_eq!(after(HEAD, "Arun: 7s\nstands\n").0["result"]["next"], "Meena");
    assert_eq!(after(&format!("{HEAD}turns: [2c, 'w1, 7s', 8s]\n"), "stands\n9s\n").0["turns"], 4);
    // The word is for the line just refused, and only if its cards can be moved.
    for lines in ["w1, 7s\n8s\nstands\n", "w5, 7s\nstands\n8s\n", "stands\n8s\n"] {
        let (ran, text) = kept(HEAD, lines);
        assert_eq!((ran.status > 0, discards(&text).as_str(), rulings(&text)), (true, "8S", json!([])), "{lines}");
    }
}

#[test]
fn plain_turns_are_put_in_if_they_explain_the_table() {
    let whole = after(HEAD, "2c\n3c\n4c\n5c\n").1;
    for lines in [
        "now\nRavi\n9d 2c 3c 4c 5c\n\n",
        "xx\narun\n9d\nundo\nundo\nravi\n+ 3c 4c 5c\nnobody\n",
        "now Ravi, line 9d 2c 3c 4c 5c\n",
    ] {
        assert_eq!(after(HEAD, &format!("2c\n{lines}")).1, whole, "{lines}");
    }
    let limited = format!("rules: {{base: erase-literal, line_limit: 3}}\n{HEAD}");
    assert_eq!(after(&limited, "now Arun, line 9d 2c 3c\nnow Ravi, line 3c 4c 5c\n").0["turns"], 4);
    assert_eq!(after(&limited, "now Meena, line 2c 3c 4c\n").0["turns"], 0, "three turns or six");
}

#[test]
fn any_other_table_is_written_as_it_lies() {
    for lines in ["now\nArun\n9d 2c 3c 4c 5c\n\n", "now\nRavi\n5c\n\n", "now Arun\n"] {
        let (report, text) = after(HEAD, &format!("2c\n{lines}"));
        assert_eq!((&report["turns"], items(&rulings(&text)).len()), (&json!(1), 1), "{lines}");
    }
    let text = after(HEAD, "2c\nnow\nArun\n9d 5c\nRavi\n234c | 7shd\n\n\n6c\n").1;
    let state = &one("state", &text)["state"];
    assert_eq!(
        (&state["hands"]["Ravi"], &state["line"], items(&state["melds"]["Ravi"]).len()),
        (&json!(7), &json!("9D 5C 6C"), 2)
    );
    assert_eq!(discards(&kept(HEAD, "xx\n7s\n8s\n").1), "7S 8S");
}

#[test]
fn a_game_can_always_be_ended_and_taken_up_again() {
    let begun = after(HEAD, "2c\n").1;
    for (lines, outcome, winners) in [
        ("Ravi resigns\nforfeit meena\n", "resigned", json!(["Arun"])),
        ("abandon\n", "abandoned", json!([])),
        ("out Ravi\n", "went-out", json!(["Ravi"])),
        ("out stock\nwinner Ravi and Arun\n", "stock-out", json!(["Ravi", "Arun"])),
    ] {
        let (report, text) = after(&begun, lines);
        assert_eq!((&report["result"]["outcome"], &report["result"]["winners"]), (&json!(outcome), &winners));
        assert_eq!(after(&text, &"undo\n".repeat(lines.lines().count())).1, begun);
        let text = after(&text, "next\nArun: penalty 10\npenalty arun 5\n8d\n7s\n").1;
        assert_eq!(one("fmt", text)["games"][1]["turns"][0]["player"], "Ravi");
    }
}

#[test]
fn a_stock_out_tells_the_possible_scores_and_takes_no_winner_that_they_rule_out() {
    let end = "players: [A, B]\nstate: {next: A, hands: {A: 1, B: 1}, melds: {A: [10S JS QS KS AS]}, stock: 1}\n";
    let (ran, text) = kept(end, "2c\nwinner B\n");
    assert!(
        ran.status == 1 && ran.stdout.contains("The possible scores") && !text.contains("winner"),
        "{}",
        ran.stdout
    );
}

#[test]
fn a_turn_that_no_deal_allows_is_refused_and_may_stand() {
    // A was dealt both, which voids the deal.
    let head = "rules: {decks: 2}\nplayers: [A, B]\ndealer: A\ndeal: {upcard: 9D}\n";
    let line = "345h | 3456h, 2c";
    assert_eq!(kept(head, line).1, head);
    assert_eq!(after(head, &format!("{line}\nstands\n7s")).0["turns"], 2);
}

#[test]
fn corrections_go_round_a_player_who_has_left() {
    let text = after(HEAD, "2c\nRavi resigns\n3c\n4c\ninsert 2 5c\n").1;
    assert_eq!(column(&one("fmt", &text)["turns"], "player"), json!(["Meena", "Ravi", "Arun", "Meena", "Arun"]));
    assert_eq!(
        column(&one("fmt", after(&text, "delete after 1\n").1)["turns"], "player"),
        json!(["Meena", "Ravi", "Arun", "Meena"])
    );
}

#[test]
fn a_simulated_game_ends_as_it_did_whichever_turns_were_missed() {
    let mut caught_up = [0, 0];
    for rules in ["erase", "erase-literal", "chennai", "chennai --set line_limit=4"] {
        for (number, game) in
            all(&format!("simulate --games 3 --hide --players 3 --rules {rules}"), "").iter().enumerate()
        {
            let turns: Vec<String> = items(&game["turns"]).iter().map(Value::to_string).collect();
            let (from, to) = (number * turns.len() / 4, (number * turns.len() / 4 + 2 + number).min(turns.len() - 1));
            let [before, now] = [from, to].map(|at| one(&format!("state --at {at}"), game.to_string())["state"].take());
            let text = |value: &Value| value.as_str().unwrap_or("empty").to_owned();
            let mut lines = vec!["now".into(), text(&now["next"]), text(&now["line"])];
            for name in
                items(&game["players"]).iter().map(text).filter(|name| now["melds"][name] != before["melds"][name])
            {
                let hand = now["hands"][&name]
                    .as_u64()
                    .unwrap_or_else(|| text(&now["hands"][&name]).split(' ').count() as u64);
                let melds = items(&now["melds"][&name]).iter().map(text).collect::<Vec<_>>().join(" | ");
                lines.extend([name, melds, hand.to_string()]);
            }
            lines.push(String::new());
            lines.extend(turns[to..].iter().cloned().chain(items(&game["showdown"]).iter().map(Value::to_string)));
            let (report, _) = after(&cut(game, from).to_string(), &lines.join("\n"));
            assert_eq!(report["result"], one("check", game.to_string())["result"], "{game}");
            caught_up[items(&report["rulings"]).len()] += 1;
        }
    }
    assert!(caught_up.iter().all(|games| *games > 0), "{caught_up:?}");
}
