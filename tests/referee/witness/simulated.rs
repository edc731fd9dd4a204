//! Real games with cards hidden in many ways are never refused, and what is called legal after a change has a witness.

use super::{assert_witnessed, is_undecided, scaled};
use crate::common::*;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde_json::{Value, json};

/// Between them these have every value of every option that bears on a game.
const TABLES: [&str; 12] = [
    "--players 2",
    "--players 3",
    "--players 6 --set going_out=discard",
    "--players 2 --rules chennai --strength solver",
    "--players 4 --rules chennai --set joker_in_hand=25",
    "--players 5 --rules chennai --set redeal_doubles=2 --set wild=same-rank --set joker_upcard=restart --set jokers=8",
    "--players 2 --rules erase-literal",
    "--players 6 --rules erase-literal --set redeal_doubles=2",
    "--players 5 --rules erase-literal --set take=line --set line_limit=4",
    "--players 2 --set decks=2 --set jokers=8 --set joker_upcard=redraw --set opener=pure-sequence --set line_limit=30",
    "--players 3 --set redeal_doubles=0 --set joker_upcard=meld --set jokers=0 --set take=none --set first_turn=left",
    "--players 5 --rules chennai --match --set wins=1",
];

fn simulated(table: &str) -> Vec<Value> {
    all(&format!("simulate {table} --games {} --seed 19", scaled(4)), "")
}

fn words(cards: &Value) -> Vec<String> {
    cards.as_str().unwrap_or_default().split(' ').filter(|card| !card.is_empty()).map(String::from).collect()
}

/// The game with so large a `share` of its cards hidden.
fn hide(game: &mut Value, share: f64, shows_under: bool, random: &mut ChaCha8Rng) {
    let mut veil = |cards: &mut Value| {
        let card = |card: String| if random.random_bool(share) { "XX".into() } else { card };
        *cards = words(cards).into_iter().map(card).collect::<Vec<_>>().join(" ").into();
    };
    game["deal"]["hands"].as_object_mut().unwrap().values_mut().for_each(&mut veil);
    veil(&mut game["deal"]["stock"]);
    if !shows_under {
        game["deal"]["under"] = Value::Null;
        game["deal"]["stock"] = format!("{} XX", game["deal"]["stock"].as_str().unwrap()).into();
    }
    let (draws, burials) = (*[share, 1.0].choose(random).unwrap(), *[0.0, share, 1.0].choose(random).unwrap());
    for turn in game["turns"].as_array_mut().into_iter().flatten() {
        for (key, share, hidden) in [("draw", draws, "stock"), ("bury", burials, "XX")] {
            if turn.get(key).is_some() && random.random_bool(share) {
                turn[key] = hidden.into();
            }
        }
    }
}

/// Each record as several people might have written it.
fn onlookers(table: &str, random: &mut ChaCha8Rng) -> Vec<Value> {
    let shows_under = table.contains("chennai");
    let written = |(mut record, share): (Value, f64)| {
        match record.get_mut("games") {
            Some(games) => {
                games.as_array_mut().unwrap().iter_mut().for_each(|game| hide(game, share, shows_under, random))
            }
            None => {
                if random.random_ratio(1, 3) {
                    record = cut(&record, random.random_range(0..=items(&record["turns"]).len()));
                }
                hide(&mut record, share, shows_under, random);
            }
        }
        record
    };
    let records =
        simulated(table).into_iter().flat_map(|record| [1.0, 1.0, 0.8, 0.3].map(|share| (record.clone(), share)));
    let mut records: Vec<Value> = records.map(written).collect();
    // A player with hidden cards may have melded, so their part in the showdown can go unwritten.
    for (state, record) in each("state", &records).iter().zip(&mut records) {
        let is_hidden = |hand: &Value| hand.is_number() || hand.as_str().is_some_and(|cards| cards.contains("XX"));
        let Some(showdown) = record.get_mut("showdown").and_then(Value::as_array_mut) else { continue };
        let (unwritten, no_left) = (*[0.0, 0.5, 1.0].choose(random).unwrap(), random.random_bool(0.5));
        showdown.retain(|show| {
            !(is_hidden(&state["state"]["hands"][show["player"].as_str().unwrap()]) && random.random_bool(unwritten))
        });
        showdown.iter_mut().filter(|_| no_left).for_each(|show| *show = without(show, &["left"]));
    }
    records
}

#[test]
fn no_real_game_is_refused_and_each_has_a_witness() {
    let random = &mut ChaCha8Rng::seed_from_u64(1);
    for table in TABLES {
        let records = onlookers(table, random);
        for (report, record) in each("check", &records).iter().zip(&records) {
            assert!(report["verdict"] == "legal" && !is_undecided(report), "{record}\n{report}");
        }
        assert_witnessed(&records, "");
    }
}

#[test]
fn a_players_view_has_a_witness_with_their_own_hand() {
    for table in &TABLES[4..9] {
        let games = simulated(table);
        for (witness, game) in assert_witnessed(&games, "--as North").iter().zip(&games) {
            assert_eq!(witness["deal"]["hands"]["North"], game["deal"]["hands"]["North"]);
        }
    }
}

/// One discard becomes another card of the game, or the result names another winner or score.
fn mutate(record: &mut Value, random: &mut ChaCha8Rng) {
    let (players, turns) = (items(&record["players"]).to_vec(), items(&record["turns"]).to_vec());
    if record["result"]["outcome"] == "stock-out" && random.random_ratio(2, 3) {
        let player = players.choose(random).unwrap();
        let score =
            record["result"]["scores"][player.as_str().unwrap()].as_i64().unwrap() + random.random_range(-40..40);
        let claims = [json!({"winner": player}), json!({"scores": {player.as_str().unwrap(): score}})];
        record["result"] = claims.choose(random).unwrap().clone();
    } else if let Some(other) = turns.choose(random) {
        let cards = [words(&other["meld"][0]), words(&other["discard"])].concat();
        record["turns"][random.random_range(0..turns.len())]["discard"] = json!(cards.choose(random));
    }
}

#[test]
fn a_changed_record_has_a_witness_as_far_as_it_is_called_legal() {
    let (random, mut legal, mut undecided) = (&mut ChaCha8Rng::seed_from_u64(2), 0, 0);
    for table in &TABLES[..11] {
        let mut records = onlookers(table, random);
        records.iter_mut().for_each(|record| mutate(record, random));
        let mut legal_parts = Vec::new();
        for (report, record) in each("check", &records).iter().zip(records) {
            if is_undecided(report) {
                undecided += 1;
            } else if report["verdict"] == "legal" {
                legal += 1;
                legal_parts.push(record);
            } else if let Some(turns @ 1..) = report["turns"].as_u64() {
                legal_parts.push(cut(&record, turns as usize));
            }
        }
        assert_witnessed(&legal_parts, "");
    }
    assert!(legal > 10 && undecided * 20 <= legal, "{legal} legal, {undecided} undecided");
}
