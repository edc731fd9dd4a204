//! `check` against the parsers merely skipping the same bytes, and how soon it answers.

use crate::meter::{self, BINARY, cpu_time};
use crate::{cases, percentile, row};
use nix::sys::resource::UsageWho;
use serde::de::{Deserialize, IgnoredAny};
use std::fs::File;
use std::hint::black_box;
use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

const ROUNDS: usize = 9;

fn own_cpu(work: impl FnOnce()) -> f64 {
    let before = cpu_time(UsageWho::RUSAGE_SELF);
    work();
    cpu_time(UsageWho::RUSAGE_SELF) - before
}

fn saved(folder: &Path, name: &str, text: &str) -> String {
    std::fs::write(folder.join(name), text).unwrap();
    folder.join(name).to_str().unwrap().to_owned()
}

fn check(file: &str, jobs: &str, status: i32) -> meter::Usage {
    let usage = meter::run(&["check", file, "--format", "json", "--jobs", jobs]);
    assert_eq!(usage.status, status);
    usage
}

pub fn ratios(folder: &Path) {
    let legal = cases("legal.jsonl");
    let json = legal.repeat(800);
    let yaml = (meter::output(&["fmt", &saved(folder, "few.jsonl", &legal)]) + "---\n").repeat(40);
    let yaml = yaml.trim_end_matches("---\n");
    let slips = cases("slips.jsonl");
    let illegal: String = slips.split_inclusive('\n').filter(|line| line.contains("\"verdict\":\"illegal\"")).collect();
    let illegal = illegal.repeat(100);
    let files = [saved(folder, "a.jsonl", &json), saved(folder, "a.yaml", yaml), saved(folder, "b.jsonl", &illegal)];

    // Rounds take each measure in turn, so that a busy spell on the machine touches all alike. The least is kept.
    let mut least = [f64::MAX; 8];
    for _ in 0..ROUNDS {
        let skip_json = own_cpu(|| {
            for document in serde_json::Deserializer::from_str(&json).into_iter::<IgnoredAny>() {
                black_box(document.unwrap());
            }
        });
        let read_and_skip = own_cpu(|| {
            let (mut file, mut line) = (BufReader::with_capacity(1 << 17, File::open(&files[0]).unwrap()), Vec::new());
            while file.read_until(b'\n', &mut line).unwrap() > 0 {
                black_box(serde_json::from_slice::<IgnoredAny>(&line).unwrap());
                line.clear();
            }
        });
        let skip_yaml = own_cpu(|| {
            for document in serde_yaml::Deserializer::from_str(yaml) {
                black_box(IgnoredAny::deserialize(document).unwrap());
            }
        });
        let (one, two) = (check(&files[0], "1", 0), check(&files[0], "2", 0));
        let round = [
            skip_json,
            read_and_skip,
            skip_yaml,
            one.cpu,
            one.wall,
            two.wall,
            check(&files[1], "1", 0).cpu,
            check(&files[2], "1", 1).cpu,
        ];
        least = std::array::from_fn(|at| least[at].min(round[at]));
    }
    let [skip_json, read_and_skip, skip_yaml, one_cpu, one_wall, two_wall, yaml_cpu, illegal_cpu] = least;
    let (games, rate) = (json.lines().count() as f64, |text: &str, time: f64| text.len() as f64 / time / 1e6);
    let against = |text, ours: f64, theirs| {
        format!("{:.2} ({:.0} against {:.0} MB/s)", ours / theirs, rate(text, ours), rate(text, theirs))
    };
    row("JSON Lines, times serde_json skipping", against(&json, one_cpu, skip_json));
    row("the same, if serde_json has to read the file too", against(&json, one_cpu, read_and_skip));
    row("YAML, times serde_yaml skipping", against(yaml, yaml_cpu, skip_yaml));
    row("two threads, times as fast as one", format!("{:.2}", one_wall / two_wall));
    row(
        "an illegal game, times a legal one",
        format!("{:.2}", illegal_cpu / illegal.lines().count() as f64 / (one_cpu / games)),
    );
    row("games a minute on one thread", format!("{:.1} million", games / one_cpu * 60.0 / 1e6));
    engine_alone(&legal);
}

fn engine_alone(legal: &str) {
    let games: Vec<vazhushal::Game> = legal.lines().map(|line| vazhushal::Game::read(line).unwrap()).collect();
    let turns_in =
        |line| serde_json::from_str::<serde_json::Value>(line).unwrap()["_expect"]["turns"].as_f64().unwrap();
    let (turns, repeats) = (legal.lines().map(turns_in).sum::<f64>(), 500);
    // Asking who is next replays the whole game, and reads nothing.
    let replay_all = || (0..repeats).flat_map(|_| &games).for_each(|game| _ = black_box(black_box(game).next_player()));
    let time = (0..ROUNDS).map(|_| own_cpu(replay_all)).fold(f64::MAX, f64::min);
    row("the engine alone, turns a second", format!("{:.1} million", turns * f64::from(repeats) / time / 1e6));
}

pub fn latency(_: &Path) {
    let question = r#"{"players":["N","S"],"state":{"next":"N","hands":{"N":"8D 10D 6S 6C 3C"},"line":"6H QH JD KS 9D"},"move":{"take":1,"meld":"8D 9D 10D","discard":"3C"}}"#;
    let mut command = Command::new(BINARY);
    command.args(["check", "--input", "jsonl", "--format", "json"]).stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut server = command.spawn().unwrap();
    let (mut ask, mut answers) = (server.stdin.take().unwrap(), BufReader::new(server.stdout.take().unwrap()).lines());
    let line = format!("{question}\n");
    let mut trips = timed(20_000, || {
        ask.write_all(line.as_bytes()).unwrap();
        assert!(answers.next().unwrap().unwrap().contains("\"verdict\":\"legal\""));
    });
    drop(ask);
    server.wait().unwrap();
    let (median, slow) = (percentile(&mut trips, 0.5) * 1e6, percentile(&mut trips, 0.99) * 1e6);
    row("one move on a pipe, there and back", format!("median {median:.0} µs, 99th percentile {slow:.0} µs"));

    let game = concat!(env!("CARGO_MANIFEST_DIR"), "/fixtures/games/erase.yaml");
    let mut starts = timed(300, || assert!(meter::output(&["check", game]).contains("legal")));
    row("starting, checking one game and exiting", format!("median {:.1} ms", percentile(&mut starts, 0.5) * 1e3));
}

/// The seconds that each of `count` calls takes.
fn timed(count: usize, mut work: impl FnMut()) -> Vec<f64> {
    let once = |_| {
        let began = Instant::now();
        work();
        began.elapsed().as_secs_f64()
    };
    (0..count).map(once).collect()
}
