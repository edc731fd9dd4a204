//! Records changed at random never make the referee panic or hang.
//! Each test runs a few seeded rounds; `FUZZ_SECONDS=600 cargo test fuzz` runs each for that long.

use crate::common::*;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde_json::{Value, json};
use std::time::Instant;

/// Runs `round` with seeds from 0 up. A failing round is named by its seed.
fn rounds(quick: u64, round: impl Fn(&mut ChaCha8Rng)) {
    let (began, seconds) = (Instant::now(), std::env::var("FUZZ_SECONDS").map_or(0, |text| text.parse().unwrap()));
    let mut seed = 0;
    while seed < quick || began.elapsed().as_secs() < seconds {
        let outcome =
            std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| round(&mut ChaCha8Rng::seed_from_u64(seed))));
        assert!(outcome.is_ok(), "round {seed} failed");
        seed += 1;
    }
    println!("{seed} rounds");
}

pub fn documents() -> Vec<Value> {
    let games = ["slips.jsonl", "hidden.jsonl"].into_iter().flat_map(|name| cases(name).into_iter().take(12));
    ["rules.yaml", "fine-points.yaml", "keep-going.yaml"].into_iter().flat_map(cases).chain(games).collect()
}

fn assert_judged(input: &[u8]) {
    let shown = || String::from_utf8_lossy(input);
    let reports = std::panic::catch_unwind(|| vazhushal::check(input)).unwrap_or_else(|_| panic!("on {:?}", shown()));
    assert!(!reports.is_empty());
    for report in reports {
        assert_eq!(report.verdict == vazhushal::Verdict::Legal, report.errors.is_empty(), "{}", shown());
        assert!(!report.to_string().contains(|letter: char| letter.is_control() && letter != '\n'), "{}", shown());
    }
}

#[test]
fn the_reader() {
    let mut texts: Vec<String> =
        ["games/chennai", "games/match", "games/stock-out"].map(|name| fixture(&format!("{name}.yaml"))).into();
    for pair in documents().chunks(2).step_by(8) {
        texts.extend([
            as_lines(pair),
            format!("{:#}", json!(pair)),
            serde_yaml::to_string(pair).unwrap(),
            serde_yaml::to_string(&pair[0]).unwrap(),
        ]);
    }
    let scraps: Vec<&str> = "[|]|{|}|,|:|: |- |\n|\n---\n|...|\r|\t|\"|'|\\|\\u00|#| #|&a |*a|!|!!str |!<a>|? |>|%|<<: |~|null|-1|1e99|é|🃏|\u{feff}|\u{85}|\u{2028}|\0|“|??|turns|games|note".split('|').collect();
    rounds(4000, |random| {
        let mut bytes = texts.choose(random).unwrap().clone().into_bytes();
        for _ in 0..random.random_range(1..5) {
            let start = random.random_range(0..=bytes.len());
            let end = bytes.len().min(start + [0, 0, 1, 3, 40, 4000].choose(random).unwrap());
            let other = texts.choose(random).unwrap().as_bytes();
            let new = match random.random_range(0..8) {
                0 => vec![random.random()],
                1 => other.iter().skip(random.random_range(0..other.len())).take(30).copied().collect(),
                2 => Vec::new(),
                _ => scraps.choose(random).unwrap().as_bytes().to_vec(),
            };
            bytes.splice(start..end, new);
        }
        assert_judged(&bytes);
    });
}

#[test]
fn the_card_parser() {
    let scraps: Vec<&str> = "2|9|10|1|0|A|J|K|T|t|B|D|Т|д|S|H|c|♠|♡|\u{fe0f}|🂡|🂬|🃏|JK|joker|XX|?|=|-|–|,| | | |\u{a0}|ß|\u{301}|4H |5H |6H |JK=".split('|').collect();
    rounds(4000, |random| {
        let cards: String = (0..random.random_range(0..14)).map(|_| *scraps.choose(random).unwrap()).collect();
        let key = ["meld", "add", "take", "discard", "draw", "table"].choose(random).unwrap();
        let state = json!({"next": "N", "hands": {"N": if random.random() { cards.as_str() } else { "13" }}});
        assert_judged(json!({"players": ["N", "S"], "state": state, "move": {*key: cards}}).to_string().as_bytes());
    });
}

#[test]
fn the_line_of_text() {
    let scraps: Vec<&str> = "w|w3|wall|take|to|down|all|the whole line|draw|no|meld|lay|table|add|+|swap|for|in|bury|left|discard|and|then|,|,|;|:|.|7.|2)|N|N:|S |0|1|10|8|9|jd|7s|6shc|9c-jc|jk|jk=|xx|?|queen|of|♠|é|\u{200b}|，| | | | | |#|\n".split('|').chain(["|"]).collect();
    rounds(6000, |random| {
        let word = |_| format!("{}{}", scraps.choose(random).unwrap(), [" ", " ", ""].choose(random).unwrap());
        let line: String = (0..12).map(word).collect::<Vec<_>>()[..random.random_range(0..12)].concat();
        let state = json!({"next": "N", "hands": {"N": 13}, "melds": {"N": ["4H 5H 6H", "7H 7D JK"]}, "line": "6S 8D"});
        let mut document = json!({"players": ["N", "S"], "state": state});
        let _ = vazhushal::Game::read(document.to_string()).unwrap().play(&line);
        let (key, value) = [
            ("move", json!(line)),
            ("turns", json!(line)),
            ("showdown", json!([line])),
            ("turns", json!([{"N": line}])),
            ("move", json!({"swap": line, "add": line, "take": line})),
        ]
        .choose(random)
        .unwrap()
        .clone();
        document[key] = value;
        assert_judged(document.to_string().as_bytes());
    });
}

/// Changes one value somewhere, so that the document is still likely to be read.
pub fn mutate(value: &mut Value, donors: &[Value], random: &mut ChaCha8Rng) {
    let card = |random: &mut ChaCha8Rng| {
        *["4H", "5H", "6H", "7H", "AS", "KS", "2C", "3C", "8D", "9D", "JK", "JK=7H", "XX"].choose(random).unwrap()
    };
    match value {
        Value::Object(entries) if !entries.is_empty() => {
            let key = entries.keys().nth(random.random_range(0..entries.len())).unwrap().clone();
            match random.random_range(0..12) {
                _ if key == "players" || key.starts_with('_') => {}
                0 => drop(entries.remove(&key)),
                1 => entries.extend(
                    donors
                        .choose(random)
                        .unwrap()
                        .as_object()
                        .unwrap()
                        .clone()
                        .into_iter()
                        .filter(|_| is_of_a_turn(&key)),
                ),
                _ => mutate(&mut entries[&key], donors, random),
            }
        }
        Value::Array(list) if !list.is_empty() => {
            let at = random.random_range(0..list.len());
            match random.random_range(0..6) {
                0 => drop(list.remove(at)),
                1 => list.insert(random.random_range(0..=at), list[at].clone()),
                _ => mutate(&mut list[at], donors, random),
            }
        }
        Value::String(text) if text.ends_with(['S', 'H', 'D', 'C', 'K', 'X']) && text.len() > 1 => {
            let mut cards: Vec<&str> = text.split(' ').collect();
            let at = random.random_range(0..cards.len());
            let new = [card(random), card(random)];
            cards.splice(at..=at, new.into_iter().take([1, 1, 1, 0, 2][random.random_range(0..5)]));
            *value = cards.join(" ").into();
        }
        Value::Number(_) => *value = random.random_range(0..9).into(),
        _ => {}
    }
}

fn is_of_a_turn(key: &str) -> bool {
    ["draw", "take", "meld", "add", "table", "discard"].contains(&key)
}

#[test]
fn the_replay() {
    let documents = documents();
    let turns: Vec<Value> =
        documents.iter().map(|document| document["move"].clone()).filter(Value::is_object).collect();
    let commands = [
        "check --keep-going --with-state",
        "check --partial",
        "replay",
        "moves --budget 100000",
        "compare",
        "state",
        "fmt",
    ];
    let settings = ["", "", "--set decks=2", "--set draw=exchange", "--set line_limit=1", "--set joker_upcard=restart"];
    rounds(4, |random| {
        let mut batch: Vec<Value> = documents.sample(random, 100).cloned().collect();
        for document in &mut batch {
            (0..random.random_range(1..6)).for_each(|_| mutate(document, &turns, random));
        }
        let setting = settings.choose(random).unwrap();
        for command in commands {
            let ran = run(&format!("{command} {setting}"), as_lines(&batch));
            assert!(ran.status <= 2 && ran.stdout.lines().count() >= batch.len(), "{command}");
        }
    });
}

/// A record's turns in one of the layouts that people and programs use, with comments wherever they may stand.
fn laid_out(turns: &[Value], random: &mut ChaCha8Rng) -> String {
    let layout = random.random_range(0..5);
    let mut comments = (0..).map(|number| format!("  # c{number}."));
    let mut comment =
        |random: &mut ChaCha8Rng| comments.next().filter(|_| random.random_ratio(1, 3)).unwrap_or_default();
    let mut text = format!("turns:{}{}\n", ["", "", " [", " |", ""][layout], comment(random));
    for (number, turn) in (1..).zip(turns) {
        let (line, after) = (turn.as_str().unwrap(), comment(random));
        text += &match layout {
            0 => format!("  - {turn}{after}\n"),
            1 => format!("- {}\n  {}{after}\n", comment(random), line.replacen(": ", ":\n    ", 1)),
            2 => format!("  {turn},{after}\n"),
            3 => format!("  {line}{after}\n"),
            _ => format!("  {number}: {turn}{after}\n"),
        };
    }
    text + if layout == 2 { "  ]\n" } else { "" }
}

#[test]
fn whatever_mend_writes_reads_back_with_every_comment() {
    let games =
        all("fmt --short", run("simulate --hide --games 12 --players 3 --turns 14 --seed 5 --format json", "").stdout);
    rounds(3, |random| {
        let mut spoilt = |game: &Value| {
            let mut turns = items(&game["turns"]).to_vec();
            for (turn, name) in
                turns.iter_mut().zip(items(&game["players"]).iter().cycle().skip_while(|name| **name != game["dealer"]))
            {
                *turn = format!("{}: {}", name.as_str().unwrap(), turn.as_str().unwrap()).into();
            }
            turns.insert(random.random_range(0..turns.len()), "North: penalty 5".into());
            let at = random.random_range(0..turns.len() - 2);
            match random.random_range(0..5) {
                0 => turns.insert(at, turns[at].clone()),
                1 => turns.swap(at, at + 1),
                2 => _ = turns.drain(at..=at + random.random_range(0..2)),
                3 => turns[at] = turns[at].as_str().unwrap().replacen(['s', 'd'], "c", 3).into(),
                _ => turns[at] = turns[at].as_str().unwrap().replace("w", "w1").replacen("h,", "x,", 1).into(),
            }
            let head = serde_yaml::to_string(&without(game, &["turns", "result", "showdown"])).unwrap();
            let text = format!("{head}{}note: kept  # last\n", laid_out(&turns, random));
            // Half are laid out anew as mappings, with their comments.
            let folder = Folder::of(&[("game.yaml", &text)]);
            if random.random() {
                folder.run("fmt game.yaml --write");
            }
            folder.read("game.yaml")
        };
        let text = games.iter().map(&mut spoilt).collect::<Vec<_>>().join("---\n");
        let text = if random.random() { text.replace('\n', "\r\n") } else { text };
        let number = random.random_range(1..3);
        let (reports, new) = (all("mend", &text), run(&format!("mend --apply {number}"), &text).stdout);
        let documents = text.split("---").zip(new.split("---"));
        for ((old, new), (report, after)) in documents.zip(reports.iter().zip(all("check", &new))) {
            let slip = &report["slips"][number - 1];
            assert_eq!(old != new, !slip.is_null(), "{old}\n{slip}");
            assert!(slip.is_null() || (after["verdict"] == "legal") == (slip["legal"] == true), "{old}\n{new}");
            assert!(after["verdict"] != "unreadable" || report["verdict"] == "unreadable", "{new}");
            assert!(
                old.split('#').skip(1).all(|rest| new.contains(rest.split_whitespace().next().unwrap())),
                "{old}\n{new}"
            );
        }
    });
}
