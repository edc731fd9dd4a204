//! What it costs to prove records with hidden cards. `BASELINE=path` also times another build of the program.

use crate::meter::{self, cpu_time, timed};
use crate::{percentile, row};
use nix::sys::resource::UsageWho;
use serde_json::{Value, json};
use std::hint::black_box;
use std::path::Path;
use std::process::{Command, Stdio};
use vazhushal::{RuleSet, State, check};

const TABLES: [(&str, &str); 5] =
    [("erase", "2"), ("chennai", "4"), ("chennai", "2"), ("erase", "4"), ("erase-literal", "5")];

fn onlookers() -> Vec<Value> {
    let games = |(rules, players)| {
        meter::output(&[
            "simulate",
            "--hide",
            "--games",
            "2000",
            "--rules",
            rules,
            "--players",
            players,
            "--format",
            "json",
        ])
    };
    TABLES.map(games).iter().flat_map(|games| games.lines()).map(|line| line.parse().unwrap()).collect()
}

fn check_time(binary: &str, file: &Path) -> f64 {
    let before = cpu_time(UsageWho::RUSAGE_CHILDREN);
    let mut command = Command::new(binary);
    command.args(["check", "--format", "json", "--jobs", "1"]).arg(file).stdout(Stdio::null()).status().unwrap();
    cpu_time(UsageWho::RUSAGE_CHILDREN) - before
}

/// The CPU time of `check` on each record, and how many it leaves undecided.
fn each(what: &str, records: &[Value]) {
    let (mut times, mut undecided) = (Vec::new(), 0);
    for text in records.iter().map(Value::to_string) {
        let before = cpu_time(UsageWho::RUSAGE_SELF);
        let report = check(&text).remove(0);
        times.push((cpu_time(UsageWho::RUSAGE_SELF) - before) * 1e3);
        undecided += usize::from(report.warnings.iter().any(|warning| warning.code == "undecided"));
    }
    let [median, most] = [0.5, 1.0].map(|share| percentile(&mut times, share));
    row(
        &format!("{what} ({})", records.len()),
        format!("median {median:.2} ms, slowest {most:.1} ms, {undecided} undecided"),
    );
}

pub fn measure(folder: &Path) {
    let (records, file) = (onlookers(), folder.join("onlookers.jsonl"));
    std::fs::write(&file, records.iter().map(|record| format!("{record}\n")).collect::<String>()).unwrap();
    if let Ok(baseline) = std::env::var("BASELINE") {
        let mut ratios: Vec<f64> =
            (0..15).map(|_| check_time(meter::BINARY, &file) / check_time(&baseline, &file)).collect();
        row("onlookers' records, times the baseline", format!("{:.2}", percentile(&mut ratios, 0.5)));
    }
    each("onlookers' records", &records);

    let changed = |is_meant: &dyn Fn(&Value) -> bool, change: &dyn Fn(&mut Value)| {
        let mut records: Vec<Value> = records.iter().filter(|record| is_meant(record)).cloned().collect();
        records.iter_mut().for_each(change);
        records
    };
    let unseen = |record: &mut Value| {
        record["turns"].as_array_mut().unwrap().iter_mut().for_each(|turn| turn["bury"] = "XX".into())
    };
    each("with every burial unseen", &changed(&|record| record["rules"] == "erase-literal", &unseen));
    let unshown = |claim: fn(&Value) -> Value| {
        changed(&|record| record["showdown"].is_array(), &|record| {
            (record["showdown"], record["result"]) = (Value::Null, claim(record))
        })
    };
    each("stock-outs with no showdown and no result", &unshown(|_| Value::Null));
    each("the same with their true scores", &unshown(|record| record["result"].clone()));
    each("the same, said to be won by the first player", &unshown(|record| json!({"winner": record["players"][0]})));

    for turns in [20_000, 200_000] {
        let state = json!({"next": "A", "hands": {"A": 9}, "line": "5C", "stock": 2});
        let turns = Vec::from_iter(["2c", "3c", "5c"].into_iter().cycle().take(turns));
        let game = json!({"rules": {"line_limit": 2}, "players": ["A", "B"], "state": state, "turns": turns});
        let usage = meter::fed(&["check"], |input| write!(input, "{game}"));
        row(
            &format!("a hidden game of {} turns", turns.len()),
            format!("{:.0} ms, {:.0} MB", usage.cpu * 1e3, usage.megabytes),
        );
    }

    let state = State::deal(RuleSet::Chennai.for_players(4), 4, 1).unwrap();
    let view = state.as_seen_by(state.to_move().unwrap());
    let mut times = timed(100, || (0..1000).for_each(|seed| drop(black_box(view.sampled(seed)))));
    row("`State::sampled`, four players", format!("{:.1} µs", percentile(&mut times, 0.5) * 1e3));
}
