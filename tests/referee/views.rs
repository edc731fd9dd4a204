//! `--as`: the verdict of the whole record, and not one card more than the player has seen.

use crate::common::*;
use crate::properties::table;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde_json::{Value, json};
use std::collections::BTreeMap;

fn suited_cards() -> Vec<String> {
    let ranks = "A 2 3 4 5 6 7 8 9 10 J Q K".split(' ');
    ranks.flat_map(|rank| "SHDC".chars().map(move |suit| format!("{rank}{suit}"))).collect()
}

fn words(value: &Value) -> Vec<String> {
    value.to_string().split(|letter: char| !letter.is_alphanumeric()).map(String::from).collect()
}

/// The cards of which `viewer` has seen no copy. This knows nothing of how the referee makes a view.
fn secrets(game: &Value, viewer: &str, also_seen: &Value) -> Vec<String> {
    let turn = |turn: &Value| if turn["player"] == viewer { turn.clone() } else { without(turn, &["draw", "bury"]) };
    let deal = &game["deal"];
    let is_under_shown = game["rules"].to_string().contains("chennai") || game["rules"].get("wild").is_some();
    let under = if is_under_shown { &deal["under"] } else { &Value::Null };
    let turns: Vec<Value> = items(&game["turns"]).iter().map(turn).collect();
    let seen = words(&json!([deal["hands"][viewer], deal["upcard"], under, turns, also_seen]));
    suited_cards().into_iter().filter(|card| !seen.contains(card)).collect()
}

fn renamed(value: &Value, names: &BTreeMap<&str, &str>) -> Value {
    match value {
        Value::String(text) => {
            text.split(' ').map(|word| *names.get(word).unwrap_or(&word)).collect::<Vec<_>>().join(" ").into()
        }
        Value::Array(list) => list.iter().map(|item| renamed(item, names)).collect(),
        Value::Object(entries) => {
            Value::Object(entries.iter().map(|(key, own)| (key.clone(), renamed(own, names))).collect())
        }
        other => other.clone(),
    }
}

/// The same question with the `secrets` shuffled among themselves, with notes, and in YAML.
fn twin(asked: &Value, secrets: &[String], random: &mut ChaCha8Rng) -> Value {
    let mut shuffled = secrets.to_vec();
    shuffled.shuffle(random);
    let names = secrets.iter().map(String::as_str).zip(shuffled.iter().map(String::as_str)).collect();
    let twin = renamed(asked, &names);
    let mut game = with(&twin["document"], json!({"note": "a secret", "meta": shuffled}));
    game["turns"].as_array_mut().into_iter().flatten().for_each(|turn| turn["note"] = "a secret".into());
    with(&twin, json!({"document": serde_yaml::to_string(&game).unwrap()}))
}

/// Every way to ask about a record as a player.
fn questions(asked: &Value) -> Vec<Value> {
    let (plain, mut all) = (without(asked, &["move", "partial"]), Vec::new());
    for format in ["json", "text", "yaml"] {
        all.push(with(asked, json!({"command": "check", "with_state": true, "format": format})));
        all.extend(
            ["state", "replay", "fmt"].map(|command| with(&plain, json!({"command": command, "format": format}))),
        );
        all.push(with(&plain, json!({"command": "state", "unseen": true, "format": format})));
    }
    all.extend([
        with(&plain, json!({"command": "moves"})),
        with(&plain, json!({"command": "moves", "format": "text"})),
        with(&plain, json!({"command": "replay", "html": true})),
        with(&plain, json!({"command": "fmt", "short": true})),
        with(&plain, json!({"command": "choose"})),
    ]);
    all
}

fn ruling(answer: &Value) -> Value {
    let report = &answer["output"][0];
    json!([
        answer["status"],
        report["verdict"],
        report["turns"],
        report["errors"][0]["turn"],
        report["errors"][0]["code"]
    ])
}

/// A game cut short, at times with a wrong card in it or a move proposed, and what is asked about it.
fn trial(game: &Value, random: &mut ChaCha8Rng) -> (Value, Value) {
    let (turns, cards) = (items(&game["turns"]), suited_cards());
    let at = random.random_range(0..turns.len().min(30));
    let (mut short, next, any) = (cut(game, at), &turns[at], cards.choose(random).unwrap().as_str());
    let viewer =
        if random.random_bool(0.6) { &next["player"] } else { items(&game["players"]).choose(random).unwrap() };
    let asked = match random.random_range(0..7) {
        0 => json!({}),
        1 => json!({"move": next}),
        2 => json!({"move": with(next, json!({"discard": any}))}),
        3 => json!({"move": {"draw": any, "discard": next["discard"]}}),
        4 => json!({"move": without(next, &["discard"]), "partial": true}),
        5 => json!({"move": {"draw": "stock", "meld": [cards.sample(random, 3).collect::<Vec<_>>()], "discard": any}}),
        _ => {
            if let Some(turn) = short["turns"].get_mut(random.random_range(0..at.max(1))) {
                turn["discard"] = any.into();
            }
            json!({})
        }
    };
    (short, with(&asked, json!({"as": viewer})))
}

proptest! {
    #![proptest_config(Config { cases: 12, rng_seed: RngSeed::Fixed(13), failure_persistence: None, max_shrink_iters: 0, ..Config::default() })]

    #[test]
    fn games_that_differ_only_in_unseen_cards_are_told_alike(table in table(), seed: u64) {
        let (random, mut alike) = (&mut ChaCha8Rng::seed_from_u64(seed), 0);
        let games = all(&format!("simulate {table} --games 12"), "");
        for game in &games {
            let (short, asked) = trial(game, random);
            let viewer = asked["as"].as_str().unwrap();
            let is_own = game["turns"][items(&short["turns"]).len()]["player"] == viewer;
            let proposed = asked.get("move").map(|turn| if is_own { turn.clone() } else { without(turn, &["draw", "bury"]) });
            let own = with(&asked, json!({"document": short}));
            let twin = twin(&own, &secrets(&short, viewer, &json!(proposed)), random);
            let pair = [own, twin];
            let checks = pair.iter().flat_map(|asked| [without(asked, &["as"]), asked.clone()]);
            let rulings: Vec<Value> = served(&checks.map(|asked| with(&asked, json!({"command": "check"}))).collect::<Vec<_>>()).iter().map(ruling).collect();
            prop_assert_eq!(&items(&rulings[0])[..4], &items(&rulings[1])[..4], "{}", pair[0]);
            // Whether a card is held is part of the verdict, which a view does tell.
            if rulings[0] == rulings[2] {
                let [own, others] = pair.each_ref().map(|asked| served(&questions(asked)));
                for ((own, others), question) in own.iter().zip(&others).zip(questions(&pair[0])) {
                    prop_assert!(own.get("output").is_some(), "{}", own);
                    prop_assert_eq!(own, others, "{}", question);
                }
                alike += 1;
            }
        }
        prop_assert!(alike >= 8, "only {} pairs had the same verdict", alike);
    }

    #[test]
    fn a_view_of_a_whole_game_is_a_legal_record_with_the_same_result(table in table(), seat in 0..2usize, is_match: bool) {
        let more = if is_match { "--match --set wins=2 --games 2" } else { "--redeals --games 20" };
        let games = all(&format!("simulate {table} {more}"), "");
        let viewer = format!("--as {}", games[0]["players"][seat].as_str().unwrap());
        let told = |reports: Vec<Value>| reports.iter().map(|report| json!([report["verdict"], report["result"]])).collect::<Vec<_>>();
        let whole = each("check", &games);
        prop_assert_eq!(&each(&format!("check {viewer}"), &games), &whole);
        for form in ["", "--short"] {
            prop_assert_eq!(told(each("check", &each(&format!("fmt {viewer} {form}"), &games))), told(whole.clone()));
        }
    }
}

#[test]
fn every_case_keeps_its_verdict_from_every_seat() {
    let mut seen = 0;
    for entry in path("fixtures/cases").read_dir().unwrap().map(Result::unwrap) {
        let name = entry.file_name().into_string().unwrap();
        if !name.ends_with(".yaml") && !name.ends_with(".jsonl") {
            continue;
        }
        let documents = cases(&name);
        let checks: Vec<Value> =
            documents.iter().map(|document| json!({"command": "check", "document": document})).collect();
        let (mut asked, mut expected) = (Vec::new(), Vec::new());
        for (check, whole) in checks.iter().zip(served(&checks)) {
            for player in items(&whole["output"][0]["players"]) {
                asked.push(with(check, json!({"as": player})));
                expected.push(ruling(&whole));
            }
        }
        for ((view, whole), asked) in served(&asked).iter().zip(expected).zip(&asked) {
            assert_eq!(items(&ruling(view))[..4], items(&whole)[..4], "{asked}");
            seen += 1;
        }
    }
    assert!(seen > 500, "{seen}");
}

const TABLE: &str = "
players: [North, South]
note: South is after the 9H
state: {next: North, hands: {North: 2C 5D 9H, South: 7S 8S KH}, line: 4D, stock: {top: QH JC, count: 9}}
";

#[test]
fn a_bare_draw_answers_with_the_card_drawn_and_only_to_its_player() {
    let drawn = |flags: &str| one(&format!("check --partial {flags}"), TABLE)["drawn"].clone();
    assert_eq!([drawn("--move draw"), drawn("--move draw --as north")], ["QH", "QH"]);
    assert_eq!([drawn("--move draw --as South"), drawn("--move 'take: 0' --as North")], [Value::Null, Value::Null]);
    assert!(run("check --partial --move draw --as North", TABLE).stdout.contains("North draws QH."));
}

#[test]
fn a_turn_that_another_has_begun_says_only_whether_it_can_be_finished() {
    let asked = |hand: &str, viewer: &str| {
        let hands = format!("{{North: {hand}, South: 7S 8S KH}}");
        let state = format!("{{next: North, under: 10C, hands: {hands}, line: 4D, stock: 9}}");
        let table = format!("{{players: [North, South], rules: chennai, state: {state}}}");
        one(&format!("check --partial --move 'take: 1' --as {viewer}"), &table)
    };
    let (no_opener, no_meld) = ("4C 4H 9H KS", "5C 6C 7C KS");
    assert_ne!(asked(no_opener, "North")["errors"][0]["code"], asked(no_meld, "North")["errors"][0]["code"]);
    assert_eq!(asked(no_opener, "South"), asked(no_meld, "South"));
    assert_eq!(asked(no_meld, "South")["verdict"], "illegal");
    let open = asked("5D 6D 9H KS", "South");
    assert_eq!(json!([open["verdict"], open["certain"], open["completion"]]), json!(["legal", true, null]));
    assert_eq!(open, asked("2D 3D QH JS", "South"));
}

#[test]
fn a_refused_turn_is_no_way_to_peep() {
    for (turn, code, message) in [
        ("draw 3S, 2c", "draw-mismatch", "not the top card"),
        ("draw 5D, 2c", "draw-mismatch", "not the top card"),
        ("7s", "card-not-held", "cannot discard 7S: it is not in their hand"),
        ("4d", "card-not-held", "cannot discard 4D: it is not in their hand"),
    ] {
        let ran = run(&format!("check --as North --with-state --move '{turn}'"), TABLE);
        assert!(ran.status == 1 && ran.stdout.contains(code) && ran.stdout.contains(message), "{}", ran.stdout);
        assert!(
            ["QH", "JC", "8S", "KH", "South's hand", "after the"].iter().all(|secret| !ran.stdout.contains(secret)),
            "{}",
            ran.stdout
        );
    }
}

#[test]
fn a_record_that_cannot_be_read_is_not_quoted() {
    for (flags, record) in [
        ("--as North", TABLE.replace("8S", "8X")),
        ("--as North", TABLE.replace("KH}", "KH")),
        (
            "--as North --game 2",
            TABLE
                .replace('\n', " ")
                .replace("] note", "], note")
                .replace("9H state", "9H, state")
                .replace(" players", "{players")
                + "}",
        ),
        ("--as West", TABLE.into()),
    ] {
        for command in ["check", "state", "moves", "replay", "fmt"] {
            let ran = run(&format!("{command} {flags}"), &record);
            assert!(ran.status == 2 && !ran.stdout.contains("7S") && !ran.stdout.contains("8X"), "{}", ran.stdout);
        }
    }
}

#[test]
fn the_cards_not_seen_are_the_pack_less_those_in_view() {
    let unseen = one("state --as North --unseen", TABLE)["unseen"].clone();
    let has = |card: &str| items(&unseen).contains(&card.into());
    assert_eq!((items(&unseen).len(), ["7S", "QH", "JK", "2C", "4D"].map(has)), (50, [true, true, true, false, false]));
}

#[test]
fn hands_are_laid_open_only_once_a_stock_out_is_scored() {
    let out = TABLE.replace("{top: QH JC, count: 9}", "0");
    let scores = |more: &str| one("check --as North", out.clone() + more)["result"]["scores"].clone();
    assert_eq!([scores(""), scores("showdown: [{player: North}]")], [Value::Null, Value::Null]);
    assert_eq!(scores("showdown: [{player: North}, {player: South}]"), json!({"North": -16, "South": -25}));
    assert_eq!(scores("result: {winner: North}"), json!({"North": -16, "South": -25}));
}

#[test]
fn a_burial_that_was_not_seen_hides_the_whole_hand() {
    let state = |turn: &str| one(&format!("check --rules erase-literal --with-state --move '{turn}'"), TABLE);
    for turn in ["{bury: XX, draw: stock, discard: 2C}", "bury xx, 2c", "North buries a card, draws and discards 2C"] {
        let report = state(turn);
        assert_eq!(
            (&report["certain"], &report["state"]["hands"]["North"]),
            (&json!(false), &json!("QH XX")),
            "{turn}"
        );
        assert_eq!(report["state"]["stock"]["count"], 9);
    }
    assert_eq!(one("check --move 'bury xx, 2c'", TABLE)["errors"][0]["code"], "bury-not-allowed");
}

#[test]
fn the_library_has_the_same_view() {
    let game = vazhushal::Game::read(TABLE).unwrap().seen_by("North").unwrap();
    assert_eq!(game.to_yaml(), run("fmt --as North", TABLE).stdout);
    assert_eq!(vazhushal::check_as(TABLE, "South")[0].to_string(), run("check --as South", TABLE).stdout);
}
