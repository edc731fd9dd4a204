//! `serve`: how soon it answers, and its memory over a long run.

use crate::meter::{self, BINARY, timed};
use crate::{percentile, row};
use serde_json::{Value, json};
use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Command, Stdio};

fn lines(arguments: &[&str]) -> Vec<Value> {
    meter::output(&[arguments, &["--format", "json"]].concat())
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect()
}

/// For each of many games, requests that propose its eleventh turn: in its state, and after its record.
fn requests(folder: &Path) -> [(&'static str, Vec<String>); 4] {
    let mut games = lines(&["simulate", "--games", "1000", "--rules", "chennai", "--turns", "11"]);
    games.retain(|game| game["turns"].as_array().unwrap().len() == 11);
    let file = folder.join("games.jsonl");
    std::fs::write(&file, games.iter().map(|game| format!("{game}\n")).collect::<String>()).unwrap();
    let states = lines(&["state", file.to_str().unwrap(), "--at", "10"]);
    let asked = |documents: &[Value], at: Option<usize>, as_player: bool| {
        let request = |(document, game): (&Value, &Value)| {
            let (turn, viewer) = (&game["turns"][10], as_player.then(|| &game["turns"][10]["player"]));
            format!(
                "{}\n",
                json!({"id": 1, "command": "check", "document": document, "at": at, "move": turn, "as": viewer, "with_state": true})
            )
        };
        documents.iter().zip(&games).map(request).collect()
    };
    [
        ("a move in a state", asked(&states, None, false)),
        ("the same, as its player", asked(&states, None, true)),
        ("a move after a record of ten turns", asked(&games, Some(10), false)),
        ("the same, as its player", asked(&games, Some(10), true)),
    ]
}

pub fn measure(folder: &Path) {
    let kinds = requests(folder);
    let mut server = Command::new(BINARY).arg("serve").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let (mut ask, mut answers) = (server.stdin.take().unwrap(), BufReader::new(server.stdout.take().unwrap()).lines());
    for (what, requests) in &kinds {
        let mut requests = requests.iter().cycle();
        let mut trips = timed(20_000, || {
            ask.write_all(requests.next().unwrap().as_bytes()).unwrap();
            assert!(answers.next().unwrap().unwrap().starts_with(r#"{"id":1,"status":0,"#));
        });
        let (median, slow) = (percentile(&mut trips, 0.5) * 1e6, percentile(&mut trips, 0.99) * 1e6);
        row(&format!("{what}, there and back"), format!("median {median:.0} µs, 99th percentile {slow:.0} µs"));
    }
    drop(ask);
    server.wait().unwrap();
    for count in [10_000, 1_000_000] {
        let mixed =
            (0..count).map(|number| &kinds[number % 4].1).zip(0..).map(|(kind, number)| &kind[number / 4 % kind.len()]);
        let usage = meter::fed(&["serve"], |input| {
            mixed.into_iter().try_for_each(|request| input.write_all(request.as_bytes()))
        });
        row(&format!("{count} of those requests"), format!("{:.0} MB, {:.1} s", usage.megabytes, usage.wall));
    }
}
