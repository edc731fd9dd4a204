//! `check` against the parsers merely skipping the same bytes, and how soon it answers.

use crate::meter::{self, cpu_time, timed};
use crate::{cases, percentile, row};
use nix::sys::resource::UsageWho;
use serde::de::{Deserialize, IgnoredAny};
use std::hint::black_box;
use std::path::Path;
use vazhushal::{RuleSet, State, Turn};

const ROUNDS: usize = 15;

fn own_cpu(work: impl FnOnce()) -> f64 {
    let before = cpu_time(UsageWho::RUSAGE_SELF);
    work();
    cpu_time(UsageWho::RUSAGE_SELF) - before
}

fn saved(folder: &Path, name: &str, text: &str) -> String {
    std::fs::write(folder.join(name), text).unwrap();
    folder.join(name).to_str().unwrap().to_owned()
}

fn check(files: &[&str], jobs: &str, status: i32) -> meter::Usage {
    let usage = meter::run(&[&["check", "--format", "json", "--jobs", jobs], files].concat());
    assert_eq!(usage.status, status);
    usage
}

fn skip_json(json: &str) -> f64 {
    own_cpu(|| {
        for document in serde_json::Deserializer::from_str(json).into_iter::<IgnoredAny>() {
            black_box(document.unwrap());
        }
    })
}

fn skip_yaml(yaml: &str) -> f64 {
    own_cpu(|| {
        for document in serde_yaml::Deserializer::from_str(yaml) {
            black_box(IgnoredAny::deserialize(document).unwrap());
        }
    })
}

/// No two alike, so that the processor cannot learn them by heart, and with the tables mixed.
fn simulated() -> String {
    let tables = [("erase", "2"), ("chennai", "4"), ("chennai", "2"), ("erase", "4")].map(|(rules, players)| {
        meter::output(&["simulate", "--games", "10000", "--rules", rules, "--players", players, "--format", "json"])
    });
    let mut tables = tables.each_ref().map(|games| games.split_inclusive('\n'));
    (0..).map_while(|turn| tables[turn % 4].next()).collect()
}

/// The same games as other hands and programs would write them.
fn respellings(games: &str) -> [(&'static str, String); 2] {
    let spaced = games.to_lowercase().replace("\":", "\": ").replace(",\"", ", \"").replace("},{", "}, {");
    let with_sign = |text: String, (letter, sign): (char, char)| {
        [' ', '"', '=']
            .iter()
            .fold(text, |text, after| text.replace(&format!("{letter}{after}"), &format!("{sign}{after}")))
    };
    [
        ("in lower case with spaces", spaced),
        ("with suit signs", "SHDC".chars().zip("♠♥♦♣".chars()).fold(games.to_owned(), with_sign)),
    ]
}

pub fn ratios(folder: &Path) {
    let legal = cases("legal.jsonl");
    let json = legal.repeat(800);
    let yaml = (meter::output(&["fmt", &saved(folder, "few.jsonl", &legal)]) + "---\n").repeat(40);
    let yaml = yaml.trim_end_matches("---\n");
    let slips = cases("slips.jsonl");
    let illegal: String = slips.split_inclusive('\n').filter(|line| line.contains("\"verdict\":\"illegal\"")).collect();
    let illegal = illegal.repeat(100);
    let varied = simulated();
    let varied_file = saved(folder, "c.jsonl", &varied);
    let json_file = saved(folder, "a.jsonl", &json);
    let (yaml_file, illegal_file) = (saved(folder, "a.yaml", yaml), saved(folder, "b.jsonl", &illegal));
    let one_thread = |file: &str| check(&[file], "1", 0).cpu;
    let games = json.lines().count() as f64;

    let time = compare("JSON Lines, times serde_json skipping", || one_thread(&json_file), || skip_json(&json));
    compare("simulated games, the same", || one_thread(&varied_file), || skip_json(&varied));
    for (spelling, respelt) in respellings(&varied) {
        let file = saved(folder, "respelt.jsonl", &respelt);
        compare(&format!("simulated games {spelling}, the same"), || one_thread(&file), || skip_json(&respelt));
    }
    let short = meter::output(&["fmt", "--short", "--format", "json", &varied_file]);
    let short_file = saved(folder, "short.jsonl", &short);
    compare("simulated games in short form, the same", || one_thread(&short_file), || skip_json(&short));
    compare("the short form, times its mappings", || one_thread(&short_file), || one_thread(&varied_file));
    compare("YAML, times serde_yaml skipping", || one_thread(&yaml_file), || skip_yaml(yaml));
    // Long enough that starting the threads does not count.
    let wall = |jobs| check(&[&json_file; 3].map(String::as_str), jobs, 0).wall;
    compare("two threads, times as fast as one", || wall("1"), || wall("2"));
    // Cores of a shared machine slow each other down, and no program can do better than this.
    let both = || std::thread::scope(|runs| [(); 2].map(|()| runs.spawn(|| wall("1"))).map(|run| run.join().unwrap()));
    compare("two separate runs at once, the same", || wall("1"), || both().iter().sum::<f64>() / 4.0);
    let each_illegal = || check(&[&illegal_file], "1", 1).cpu / illegal.lines().count() as f64;
    compare("an illegal game, times a legal one", each_illegal, || one_thread(&json_file) / games);
    let rate = json.len() as f64 / time / 1e6;
    row("games a minute on one thread", format!("{:.1} million ({rate:.0} MB/s)", games / time * 60.0 / 1e6));
    engine_alone();
}

/// Reports the ratio of two times, and gives the median of the first. The two are taken one straight after the other,
/// so that a busy spell on the machine touches both alike.
fn compare(what: &str, first: impl Fn() -> f64, second: impl Fn() -> f64) -> f64 {
    let pair = |_| {
        let time = first();
        (time, time / second())
    };
    let (mut times, mut ratios): (Vec<f64>, Vec<f64>) = (0..ROUNDS).map(pair).unzip();
    let [low, median, high] = [0.25, 0.5, 0.75].map(|share| percentile(&mut ratios, share));
    row(what, format!("{median:.2} (middle half {low:.2} to {high:.2})"));
    percentile(&mut times, 0.5)
}

/// `State::play` on the turns of games between bots.
fn engine_alone() {
    let game = |seed: u64| {
        let (set, players) = [(RuleSet::Erase, 2), (RuleSet::Chennai, 4)][seed as usize % 2];
        let dealt = State::deal(set.for_players(players), players, seed).unwrap();
        let mut state = dealt.clone();
        let next = || {
            let moves = state.legal_moves();
            moves.go_out.or(moves.takes.into_iter().next()).or(moves.draw).inspect(|turn| state.play(turn).unwrap())
        };
        (dealt, std::iter::from_fn(next).take(500).collect::<Vec<Turn>>())
    };
    let (games, repeats): (Vec<_>, _) = ((0..500).map(game).collect(), 50);
    let replay = |(dealt, turns): &(State, Vec<Turn>)| {
        let mut state = dealt.clone();
        turns.iter().for_each(|turn| state.play(black_box(turn)).unwrap());
        black_box(state.result());
    };
    let mut times: Vec<f64> =
        (0..ROUNDS).map(|_| own_cpu(|| (0..repeats).flat_map(|_| &games).for_each(replay))).collect();
    let turns = games.iter().map(|(_, turns)| turns.len() * repeats).sum::<usize>() as f64;
    row("the engine alone, turns a second", format!("{:.1} million", turns / percentile(&mut times, 0.5) / 1e6));
}

pub fn latency(_: &Path) {
    let game = concat!(env!("CARGO_MANIFEST_DIR"), "/fixtures/games/erase.yaml");
    let mut starts = timed(300, || assert!(meter::output(&["check", game]).contains("legal")));
    row("starting, checking one game and exiting", format!("median {:.1} ms", percentile(&mut starts, 0.5) * 1e3));
}
