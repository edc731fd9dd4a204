//! What holds of every game, tried on games made from seeds.

use crate::common::*;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde_json::{Value, json};

/// Flags for `simulate`: a seed, a table and its house rules.
pub fn table() -> impl Strategy<Value = String> {
    let rules = prop::sample::select(&["erase", "erase-literal", "chennai"][..]);
    let options = ["wild=same-rank", "line_limit=5", "joker_upcard=restart", "jokers=8", "take=line", "decks=2"];
    (0..1000u32, 2..=6u8, rules, prop::sample::subsequence(options.to_vec(), 0..3)).prop_map(
        |(seed, players, rules, options)| {
            let options: String = options.iter().map(|option| format!(" --set {option}")).collect();
            format!("--seed {seed} --players {players} --rules {rules}{options} --turns 90")
        },
    )
}

fn games(table: &str, count: usize) -> Vec<Value> {
    let games = all(&format!("simulate {table} --games {count}"), "");
    assert_eq!(games.len(), count);
    games
}

/// The cards in a string, or in the lists and mappings that hold strings, without their pins.
fn cards(value: &Value) -> Vec<String> {
    match value {
        Value::String(text) => text.split_whitespace().map(|card| card.split('=').next().unwrap().into()).collect(),
        Value::Array(list) => list.iter().flat_map(cards).collect(),
        Value::Object(entries) => entries.values().flat_map(cards).collect(),
        _ => Vec::new(),
    }
}

fn sorted_cards(holder: &Value) -> Vec<String> {
    let places = ["hands", "melds", "line", "under", "upcard", "stock"];
    let mut found: Vec<String> = places.iter().flat_map(|place| cards(&holder[place])).collect();
    found.sort();
    found
}

/// Shuffles the cards of each meld, and the melds of each turn. Meld numbers would change, so `to` must go.
fn shuffle_melds(game: &mut Value, random: &mut ChaCha8Rng) {
    let numbered = game.to_string().contains("\"to\":");
    for turn in game["turns"].as_array_mut().into_iter().flatten() {
        for key in ["meld", "table"] {
            let Some(Value::Array(melds)) = turn.get_mut(key) else { continue };
            for meld in melds.iter_mut().filter(|meld| meld.is_string()) {
                let mut words: Vec<&str> = meld.as_str().unwrap().split_whitespace().collect();
                words.shuffle(random);
                *meld = words.join(" ").into();
            }
            if !numbered {
                melds.shuffle(random);
            }
        }
    }
}

/// The same game with each turn that lays anything written as a whole `table`, as far as it is legal.
fn as_tables(game: &Value) -> Value {
    let mut game = cut(game, items(&game["turns"]).len());
    for event in all("replay", game.to_string()).iter().filter(|event| event["event"] == "turn") {
        let turn = &mut game["turns"][event["turn"].as_u64().unwrap() as usize - 1];
        if turn.get("meld").or(turn.get("add")).is_some() {
            *turn = without(turn, &["meld", "add"]);
            turn["table"] = event["state"]["melds"][event["player"].as_str().unwrap()].clone();
        }
    }
    game
}

fn verdict(report: &Value) -> Value {
    let mut codes = items(&column(&report["errors"], "code")).to_vec();
    codes.sort_by_key(Value::to_string);
    json!([report["verdict"], report["turns"], standing(report), codes])
}

fn hide(cards: &mut Value, share: f64, random: &mut ChaCha8Rng) {
    let words = cards.as_str().unwrap().split(' ').map(|card| if random.random_bool(share) { "XX" } else { card });
    *cards = words.collect::<Vec<_>>().join(" ").into();
}

proptest! {
    #![proptest_config(Config { cases: 12, rng_seed: RngSeed::Fixed(13), failure_persistence: None, max_shrink_iters: 0, ..Config::default() })]

    #[test]
    fn no_card_is_made_or_lost(table in table()) {
        for game in games(&table, 2) {
            let (pack, events) = (sorted_cards(&game["deal"]), all("replay", game.to_string()));
            prop_assert!(pack.len() >= 54 && events.len() > items(&game["turns"]).len());
            for event in events {
                prop_assert_eq!(&sorted_cards(&event["state"]), &pack);
            }
        }
    }

    #[test]
    fn the_order_of_melds_changes_no_verdict(table in table(), seed: u64) {
        let mut random = ChaCha8Rng::seed_from_u64(seed);
        let games: Vec<Value> = games(&table, 2).iter().map(as_tables).collect();
        let mut shuffled = games.clone();
        shuffled.iter_mut().for_each(|game| shuffle_melds(game, &mut random));
        for (plain, shuffled) in each("check", &games).iter().zip(&each("check", &shuffled)) {
            prop_assert_eq!(&plain["verdict"], "legal");
            prop_assert_eq!(verdict(plain), verdict(shuffled));
        }
    }

    #[test]
    fn hiding_cards_makes_no_legal_turn_illegal(table in table(), seed: u64, share in 0.1..1.0) {
        let (mut random, mut games) = (ChaCha8Rng::seed_from_u64(seed), games(&table, 20));
        let turns: Vec<usize> = games.iter().map(|game| items(&game["turns"]).len()).collect();
        for game in &mut games {
            let deal = &mut game["deal"];
            deal["hands"].as_object_mut().unwrap().values_mut().for_each(|hand| hide(hand, share, &mut random));
            hide(&mut deal["stock"], share, &mut random);
            for draw in game["turns"].as_array_mut().unwrap().iter_mut().filter_map(|turn| turn.get_mut("draw")) {
                hide(draw, share, &mut random);
            }
        }
        for (report, turns) in each("check", &games).iter().zip(turns) {
            prop_assert!(report["verdict"] == "legal" && report["turns"] == turns, "{}", report);
        }
    }

    #[test]
    fn a_state_and_the_turns_after_it_end_as_the_game_does(table in table(), at in 0..30usize, hidden: bool) {
        let games = games(&format!("{table} {}", if hidden { "--hide" } else { "" }), 10);
        let mut resumed = each(&format!("state --at {at}"), &games);
        for (rest, game) in resumed.iter_mut().zip(&games) {
            rest["turns"] = items(&game["turns"]).iter().skip(at).cloned().collect();
            (rest["showdown"], rest["result"]) = (game["showdown"].clone(), game["result"].clone());
        }
        for (whole, rest) in each("check --with-state", &games).iter().zip(&each("check --with-state", &resumed)) {
            prop_assert_eq!(&rest["verdict"], "legal", "{}", rest);
            prop_assert_eq!((&whole["result"], &whole["state"]), (&rest["result"], &rest["state"]));
        }
    }
}

#[test]
fn the_order_of_cards_changes_no_fault() {
    let (mut random, slips) = (ChaCha8Rng::seed_from_u64(5), cases("slips.jsonl"));
    let mut shuffled = slips.clone();
    shuffled.iter_mut().for_each(|game| shuffle_melds(game, &mut random));
    assert_ne!(slips, shuffled);
    for (plain, shuffled) in each("check", &slips).iter().zip(&each("check", &shuffled)) {
        assert_eq!(verdict(plain), verdict(shuffled));
    }
}

#[test]
fn an_illegal_turn_leaves_the_state_untouched() {
    let slips: Vec<Value> =
        cases("slips.jsonl").into_iter().filter(|slip| slip["_expect"]["turn"].is_number()).collect();
    let before: Vec<Value> =
        slips.iter().map(|slip| cut(slip, slip["_expect"]["turns"].as_u64().unwrap() as usize)).collect();
    assert!(slips.len() > 100);
    for (faulty, before) in each("check --with-state", &slips).iter().zip(&each("check --with-state", &before)) {
        assert_eq!(faulty["state"].is_null(), faulty["reached"]["outcome"] == "redeal");
        assert_eq!(faulty["state"], before["state"]);
    }
}
