//! How long the solver takes, through the library's `Game::moves`, which also writes the JSON report.

use crate::{meter, percentile, row};
use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;
use serde_json::{Value, json};
use std::path::Path;
use std::time::Instant;
use vazhushal::Game;

fn deck() -> Vec<String> {
    let ranks = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"];
    ["S", "H", "D", "C"].iter().flat_map(|suit| ranks.map(|rank| format!("{rank}{suit}"))).collect()
}

/// The time for each position, and how many were decided exactly.
fn solve(positions: &[Value]) -> (Vec<f64>, usize) {
    let (mut times, mut exact) = (Vec::new(), 0);
    for position in positions {
        let game = Game::read(position.to_string()).unwrap_or_else(|report| panic!("{report}"));
        let began = Instant::now();
        exact += usize::from(game.moves().exact);
        times.push(began.elapsed().as_secs_f64());
    }
    (times, exact)
}

fn report(what: &str, positions: &[Value], folder: &Path) {
    let (mut times, exact) = solve(positions);
    let [median, slow, most] = [0.5, 0.99, 1.0].map(|share| percentile(&mut times, share) * 1e3);
    let file = folder.join("positions.jsonl");
    std::fs::write(&file, positions.iter().map(|position| format!("{position}\n")).collect::<String>()).unwrap();
    let megabytes = meter::run(&["moves", file.to_str().unwrap(), "--format", "json"]).megabytes;
    let spread = format!("median {median:.3} ms, 99th percentile {slow:.2} ms, most {most:.0} ms");
    row(what, format!("{spread}; {exact} of {} exact; {megabytes:.0} MB", positions.len()));
}

pub fn measure(folder: &Path) {
    let mut random = ChaCha8Rng::seed_from_u64(1);
    // The other hand is a card that cannot meld, so that the time is this hand's.
    let showdown = |_| {
        let mut cards = deck();
        cards.shuffle(&mut random);
        let hands = json!({"N": cards[..12].join(" ") + " JK JK", "S": cards[12]});
        json!({"players": ["N", "S"], "state": {"next": "N", "hands": hands, "melds": {"N": []}, "stock": 0}})
    };
    let hands: Vec<Value> = (0..20_000).map(showdown).filter(has_opener).take(2000).collect();
    report("best melds of 14 cards, two wild, with an opener", &hands, folder);

    let games =
        meter::output(&["simulate", "--games", "40", "--players", "4", "--rules", "chennai", "--format", "json"]);
    let moments = |line: &str| {
        let game: Value = serde_json::from_str(line).unwrap();
        let turns = game["turns"].as_array().unwrap().clone();
        (0..turns.len()).map(move |at| {
            json!({"rules": game["rules"], "players": game["players"], "dealer": game["dealer"], "deal": game["deal"], "turns": turns[..at]})
        })
    };
    report("moves, at each turn of two-deck games", &games.lines().flat_map(moments).collect::<Vec<_>>(), folder);

    let large: Vec<Value> = (0..200).map(|number| sixty_cards(number, &mut random)).collect();
    report("moves, 60 cards with six wild", &large, folder);
    let mut ended = large;
    for position in &mut ended {
        let state = &mut position["state"];
        let all = format!("{} {}", state["hands"]["N"].as_str().unwrap(), state["line"].as_str().unwrap());
        (state["hands"]["N"], state["line"], state["stock"]) = (all.into(), "".into(), 0.into());
    }
    report("best melds of those 60 cards", &ended, folder);
}

/// Without an opener nothing can be melded, and there is nothing to solve.
fn has_opener(position: &Value) -> bool {
    let moves = Game::read(position.to_string()).unwrap().moves();
    serde_json::from_str::<Value>(moves.to_json()).unwrap()["best"]["N"]["table"] != json!([])
}

/// Up to nine melds, a hand of 14 and a line, from two decks and six jokers.
fn sixty_cards(number: usize, random: &mut ChaCha8Rng) -> Value {
    let mut runs: Vec<Vec<String>> = deck().chunks(13).flat_map(|suit| suit.windows(3).map(<[_]>::to_vec)).collect();
    runs.shuffle(random);
    let (mut pack, mut melds) = ([deck(), deck()].concat(), Vec::new());
    for run in runs {
        if melds.len() < number % 10 && run.iter().all(|card| pack.contains(card)) {
            for card in &run {
                pack.remove(pack.iter().position(|other| other == card).unwrap());
            }
            melds.push(run.join(" "));
        }
    }
    pack.shuffle(random);
    let other = pack.pop();
    pack.truncate(54 - 3 * melds.len());
    pack.extend(vec!["JK".to_owned(); 6]);
    pack.shuffle(random);
    let hands = json!({"N": pack[..14].join(" "), "S": other});
    let state = json!({"next": "N", "hands": hands, "melds": {"N": melds}, "line": pack[14..].join(" ")});
    json!({"rules": {"decks": 2, "jokers": 6}, "players": ["N", "S"], "state": state})
}
