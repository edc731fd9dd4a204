//! How often `mend` finds the true slip, and how long it takes, with the binary run once for each record.

use crate::pen::{self, Pen, Slip};
use crate::{meter, percentile, row};
use serde_json::Value;
use std::path::Path;

const EACH: usize = 200;

fn json_lines(arguments: &str, file: Option<&Path>) -> Vec<Value> {
    let file = file.map(|file| file.to_str().unwrap());
    let arguments: Vec<&str> = arguments.split(' ').chain(file).chain(["--format", "json"]).collect();
    meter::output(&arguments).lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn save(file: &Path, records: &[Value]) {
    std::fs::write(file, records.iter().map(|record| format!("{record}\n")).collect::<String>()).unwrap();
}

/// The first `most` of `records` that are not legal.
fn spoilt(records: Vec<Value>, most: usize, file: &Path) -> Vec<Value> {
    save(file, &records);
    let judged = records.into_iter().zip(json_lines("check", Some(file)));
    judged.filter(|(_, report)| report["verdict"] != "legal").map(|(record, _)| record).take(most).collect()
}

fn report(what: &str, records: &[Value], file: &Path) {
    save(file, records);
    let reports = json_lines("mend", Some(file));
    let share = |counts: &dyn Fn(&Value, &Value) -> bool| {
        100.0 * records.iter().zip(&reports).filter(|(record, report)| counts(record, report)).count() as f64
            / records.len() as f64
    };
    let [first, three] = [1, 3]
        .map(|places| share(&|record, report| pen::rank_of_truth(record, report).is_some_and(|rank| rank < places)));
    let legal = share(&|_, report| report["slips"][0]["legal"] == true);
    let time = |record: &Value| {
        save(file, std::slice::from_ref(record));
        meter::run(&["mend", file.to_str().unwrap(), "--format", "json"]).cpu * 1e3
    };
    let mut times: Vec<f64> = records.iter().map(time).collect();
    let [median, most] = [0.5, 1.0].map(|share| percentile(&mut times, share));
    row(
        &format!("{what} ({})", records.len()),
        format!("first {first:.0}%, in three {three:.0}%, legal {legal:.0}%; median {median:.0} ms, most {most:.0} ms"),
    );
}

pub fn measure(folder: &Path) {
    let (file, mut pen) = (&folder.join("slips.jsonl"), Pen::new(1));
    let games: Vec<Value> = pen::tables(40).flat_map(|table| json_lines(&table, None)).collect();
    for slip in Slip::ALL {
        report(&format!("{slip:?}"), &spoilt(pen.slips(&games, slip, 4 * EACH), EACH, file), file);
    }
    let given = crate::cases("onlookers-slips.jsonl");
    report("onlookers-slips.jsonl", &given.lines().map(|line| line.parse().unwrap()).collect::<Vec<_>>(), file);

    // A short line and no jokers make for long games.
    let slow = "simulate --hide --games 4000 --players 6 --turns 200 --set line_limit=2 --set jokers=0 --set redeal_doubles=0 \
                --set opener=pure-sequence --set going_out=discard";
    let mut long = json_lines(slow, None);
    long.retain(|game| game["turns"].as_array().unwrap().len() == 200);
    let records =
        Slip::ALL.into_iter().flat_map(|slip| spoilt(pen.slips(&long, slip, 100), 10, file)).collect::<Vec<_>>();
    report("every kind, in games of 200 turns", &records, file);
}
