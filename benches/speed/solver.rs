//! How long the solver takes, through the library's `Game::moves`, which also writes the JSON report.

use crate::{cases, meter, percentile, row};
use nix::sys::resource::UsageWho;
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde_json::{Value, json};
use std::path::Path;
use std::time::Instant;
use vazhushal::Game;

fn deck() -> Vec<String> {
    let ranks = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"];
    ["S", "H", "D", "C"].iter().flat_map(|suit| ranks.map(|rank| format!("{rank}{suit}"))).collect()
}

/// The processor time for each position, and how many were decided exactly.
fn solve(positions: &[Value]) -> (Vec<f64>, usize) {
    let (mut times, mut exact) = (Vec::new(), 0);
    for position in positions {
        let game = Game::read(position.to_string()).unwrap_or_else(|report| panic!("{report}"));
        let (began, used) = (Instant::now(), meter::cpu_time(UsageWho::RUSAGE_SELF));
        exact += usize::from(game.moves().exact);
        // The system counts processor time too coarsely for a short run, which is seldom interrupted anyway.
        let wall = began.elapsed().as_secs_f64();
        times.push(if wall < 0.01 { wall } else { meter::cpu_time(UsageWho::RUSAGE_SELF) - used });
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

    let known: Vec<Value> = cases("crowded.jsonl").lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    report("moves, crowded.jsonl", &known, folder);
    for (what, crowd) in [
        ("moves with a long line", Crowd::LongLine),
        ("moves after a big wipe", Crowd::AfterWipe),
        ("best showdown after a big wipe", Crowd::Showdown),
    ] {
        report(what, &(0..2000).map(|_| crowded(crowd, &mut random)).collect::<Vec<_>>(), folder);
    }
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

/// Where the cards are that a game has drawn and discarded.
#[derive(Clone, Copy, PartialEq)]
enum Crowd {
    LongLine,
    /// Most of the line is now in the hand of the player to move.
    AfterWipe,
    /// The same, with the stock out.
    Showdown,
}

/// A late position under any rule set, for two to six. Three players under `chennai` come up most, since they have
/// the most cards to pile up and the most wild ones.
fn crowded(crowd: Crowd, random: &mut ChaCha8Rng) -> Value {
    let rules = *["chennai", "chennai", "chennai", "erase", "erase", "erase-literal"].choose(random).unwrap();
    let players = &["A", "B", "C", "D", "E", "F"][..*[2, 3, 3, 3, 3, 4, 4, 5, 6].choose(random).unwrap()];
    let mut pack = vec![[deck(), vec!["JK".to_owned(); 2]].concat(); if players.len() == 2 { 1 } else { 2 }].concat();
    pack.shuffle(random);
    let under = pack.pop();

    let counts: &[usize] = if crowd == Crowd::LongLine { &[0, 0, 0, 1, 2, 3] } else { &[1, 1, 1, 2, 3, 4, 6, 9, 12] };
    let (count, mut melds) = (*counts.choose(random).unwrap(), Vec::new());
    while melds.len() < count && pack.len() > 13 * players.len() + 5 {
        let meld = some_meld(melds.is_empty(), random);
        if meld.iter().all(|card| pack.contains(card)) && !melds.contains(&meld) {
            meld.iter().for_each(|card| drop(pack.remove(pack.iter().position(|other| other == card).unwrap())));
            melds.push(meld);
        }
    }
    pack.shuffle(random);

    let spare = pack.len() - 13 * (players.len() - 1);
    let stock = if crowd == Crowd::Showdown { 0 } else { random.random_range(1..=spare / 3) };
    let held = match crowd {
        Crowd::LongLine => 13usize.saturating_sub(melds.concat().len()).max(1),
        Crowd::AfterWipe | Crowd::Showdown => spare - stock - random.random_range(1..=(spare - stock) * 2 / 5),
    };
    let mut deal = |count: usize| pack.split_off(pack.len() - count).join(" ");
    let hands: serde_json::Map<String, Value> = (0..)
        .zip(players)
        .map(|(seat, name)| (name.to_string(), deal(if seat == 0 { held } else { 13 }).into()))
        .collect();
    let (stock, line) = (json!({"top": deal(stock), "count": stock}), deal(spare - stock - held));
    let melds = json!({"A": melds.iter().map(|meld| meld.join(" ")).collect::<Vec<_>>()});
    let state = json!({"next": "A", "under": under, "hands": hands, "melds": melds, "line": line, "stock": stock});
    json!({"rules": rules, "players": players, "state": state})
}

/// A sequence or a set, with its cards sorted. Unless it is to be the opener, it may have a joker.
fn some_meld(opener: bool, random: &mut ChaCha8Rng) -> Vec<String> {
    let (deck, len) = (deck(), *[3, 3, 3, 4, 5].choose(random).unwrap());
    let (suit, low) = (random.random_range(0..4), random.random_range(0..=14 - len));
    let mut meld: Vec<String> = if opener || len == 5 || random.random_bool(0.5) {
        (low..low + len).map(|place| deck[13 * suit + place % 13].clone()).collect()
    } else {
        let rank = random.random_range(0..13);
        (suit..suit + len).map(|suit| deck[13 * (suit % 4) + rank].clone()).collect()
    };
    if !opener && random.random_bool(0.2) {
        meld[random.random_range(0..len)] = "JK".to_owned();
    }
    meld.sort();
    meld
}
