//! Memory on long streams, and the cost of large and of hostile documents.

use crate::{cases, meter, row};
use std::path::Path;

pub fn streams(folder: &Path) {
    let legal = cases("legal.jsonl");
    let file = folder.join("few.jsonl");
    std::fs::write(&file, &legal).unwrap();
    let yaml = format!("---\n{}", meter::output(&["fmt", file.to_str().unwrap()]));
    let items = legal.trim_end().replace('\n', ",");
    for (name, open, block, between, close) in
        [("JSON Lines", "", &legal, "", ""), ("JSON array", "[", &items, ",", "]"), ("YAML stream", "", &yaml, "", "")]
    {
        for games in [100_000, 1_000_000] {
            let usage = meter::fed(&["check", "--format", "json"], |input| {
                for number in 0..games / legal.lines().count() {
                    write!(input, "{}{block}", if number == 0 { open } else { between })?;
                }
                write!(input, "{close}")
            });
            assert_eq!(usage.status, 0);
            row(&format!("{name}, {games} games"), format!("{:.0} MB, {:.1} s", usage.megabytes, usage.wall));
        }
    }
}

pub fn limits(folder: &Path) {
    let file = folder.join("document");
    let check = |text: &str, status: i32| {
        std::fs::write(&file, text).unwrap();
        let runs = (0..5).map(|_| meter::run(&["check", file.to_str().unwrap(), "--format", "json", "--jobs", "1"]));
        let usage = runs.min_by(|a, b| a.cpu.total_cmp(&b.cpu)).unwrap();
        assert_eq!(usage.status, status);
        format!("{:.1} ms, {:.0} MB", usage.cpu * 1e3, usage.megabytes)
    };
    let list = format!("a: &a [{}]\n", "x, ".repeat(5000));
    let doubling: String = (1..60).map(|level| format!("_{level}: &a{level} [*a{0}, *a{0}]\n", level - 1)).collect();
    for (name, text) in [
        ("YAML nested 100,000 deep", format!("a: {}", "[".repeat(100_000))),
        ("JSON nested 1,000,000 deep", format!("{{\"note\":{}{}}}", "[".repeat(1_000_000), "]".repeat(1_000_000))),
        ("one list aliased 10,000 times", format!("{list}b: [{}]", "*a, ".repeat(10_000))),
        ("aliases that double 60 times", format!("_0: &a0 x\n{doubling}")),
        ("4,000,000 YAML values", format!("note: [{}]", "x,".repeat(4_000_000))),
        ("a document of 100 MB", format!("{{\"note\":\"{}\"}}", "x".repeat(100_000_000))),
    ] {
        row(&format!("refusing {name}"), check(&text, 2));
    }
    // A usual game has about 50 turns. With a line of one card, two cards can go round for ever.
    for turns in [50, 500, 5000, 50_000] {
        let turn = |number: usize| {
            let card = ["3C", "4D"][number % 2];
            serde_json::json!({"draw": card, "discard": card})
        };
        let game = serde_json::json!({
            "rules": {"line_limit": 1},
            "players": ["N", "S"],
            "state": {"next": "N", "hands": {"N": "2C", "S": "2D"}, "line": "4D", "stock": {"top": "3C", "count": 1}},
            "turns": (0..turns).map(turn).collect::<Vec<_>>(),
        });
        let (json, yaml) = (check(&game.to_string(), 0), check(&serde_yaml::to_string(&game).unwrap(), 0));
        row(&format!("a game of {turns} turns"), format!("JSON {json}; YAML {yaml}"));
    }
}
