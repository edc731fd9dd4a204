//! `standings`: what is counted, once, and how the table is written.

mod club;
mod sheets;

use crate::common::*;
use serde_json::{Value, json};

fn rows(table: &Value) -> Value {
    let keys = ["name", "games", "wins", "shared", "matches_won", "points", "on_trust"];
    items(&table["players"]).iter().map(|row| keys.iter().map(|key| row[key].clone()).collect::<Value>()).collect()
}

const NIGHT: &str = "\
- {date: 2026-03-07, event: League, players: [Meena, Ravi], result: {winner: Meena}}
- {date: 2026-03-07, event: League, players: [Meena, Ravi], result: {winner: Meena}}
- {date: 14 March 2026, event: cup, players: [' RAVI', José], result: {scores: {ravi: 30, José: 30}}}
- {date: 3/4/2026, players: [\"Jose\\u0301\", meena], result: {scores: {José: 12, Meena: -20}}}
- date: 2026-04-30
  event: League
  rules: {wins: 2, decks: 2}
  players: [Ravi, Meena]
  games: [{result: {winner: Ravi}}, {result: {outcome: redeal}}, {date: 2026-05-01, result: {winner: Ravi}}]
";

#[test]
fn names_match_as_within_a_document_and_the_best_is_first() {
    let table = one("standings", NIGHT);
    assert_eq!(
        rows(&table),
        json!([["Ravi", 5, 2, 1, 1, 30, 5], ["Meena", 5, 2, 0, 0, -20, 5], ["José", 2, 1, 1, 0, 42, 2]])
    );
    assert_eq!((&table["games"], items(&table["on_trust"]).len(), &table["warnings"]), (&json!(6), 6, &json!([])));
    assert!(jsonschema::is_valid(&one("schema standings", ""), &table));
    assert_eq!(one("check --summary", NIGHT)["wins"], json!({"Meena": 2, "RAVI": 2, "José": 2}));
}

#[test]
fn the_table_agrees_with_the_reports() {
    let games = all("simulate --games 60 --players 3 --redeals --set redeal_doubles=3", "");
    let (reports, table) = (each("check", &games), one("standings", as_lines(&games)));
    let results: Vec<&Value> =
        reports.iter().map(|report| &report["result"]).filter(|result| result["outcome"] != "redeal").collect();
    assert!(results.len() < games.len() && items(&table["players"]).len() == 3);
    for row in items(&table["players"]) {
        let name = row["name"].as_str().unwrap();
        let wins = results.iter().filter(|result| result["winners"] == json!([name])).count();
        let points: i64 = results.iter().filter_map(|result| result["scores"][name].as_i64()).sum();
        assert_eq!(
            json!([row["games"], row["wins"], row["points"], row["on_trust"]]),
            json!([results.len(), wins, points, 0])
        );
    }
}

#[test]
fn it_is_cut_by_date_and_event_and_never_guesses_a_date() {
    for (flags, games, undated, matches) in [
        ("--date 2026-03", 3, 1, 0),
        ("--date 2026", 6, 0, 1),
        ("--from 2026-03-14 --to 2026-04", 2, 1, 0),
        ("--from 2026-05", 1, 0, 1),
        ("--event league", 4, 0, 1),
        ("--event CUP --date 2026-03-14", 1, 0, 0),
    ] {
        let table = one(&format!("standings {flags}"), NIGHT);
        let won: u64 = items(&table["players"]).iter().filter_map(|row| row["matches_won"].as_u64()).sum();
        assert_eq!(
            (&table["games"], items(&table["not_counted"]).len(), won),
            (&json!(games), undated, matches),
            "{flags}"
        );
    }
    assert!(run("standings --date 2026-13", NIGHT).stderr.contains("not clearly a date"));
    for flags in ["--from soon", "--from 3/4/2026", "--from 2027 --to 2026"] {
        assert_eq!(run(&format!("standings {flags}"), NIGHT).status, 2, "{flags}");
    }
}

#[test]
fn the_same_game_counts_once_however_it_is_written() {
    let (games, hidden) =
        (run("simulate --games 9 --format json", "").stdout, run("simulate --games 9 --hide", "").stdout);
    let retyped = run("fmt --short", &games).stdout.replace("seed-", "copy-").replace("North", "NORTH");
    let folder = Folder::of(&[("a.yaml", &hidden), ("b.jsonl", &games), ("c.yaml", &retyped)]);
    let table = folder.run("standings . --format json").lines().remove(0);
    assert_eq!(rows(&table), rows(&one("standings", &games)));
    assert_eq!(column(&table["warnings"], "code"), json!(vec!["duplicate"; 18]));
}

#[test]
fn bare_results_are_the_same_game_only_by_their_id_or_their_place() {
    let result = "players: [A, B]\nresult: {winner: A}\n";
    let named = format!("id: final\n{result}");
    let folder = Folder::of(&[("a.yaml", result), ("b.yaml", result), ("c.yaml", &named), ("d.yaml", &named)]);
    let table = folder.run("standings . a.yaml --format json").lines().remove(0);
    assert_eq!(
        (&table["games"], column(&table["warnings"], "code")),
        (&json!(3), json!(["looks-alike", "duplicate", "duplicate"]))
    );
}

/// The table of two files, which must not depend on which is read first, and the codes of its warnings.
fn of_both(one: &str, other: &str) -> (Value, Value) {
    let folder = Folder::of(&[("a.yaml", one), ("b.yaml", other)]);
    let [forth, back] = ["a.yaml b.yaml", "b.yaml a.yaml"].map(|files| {
        let table = folder.run(&format!("standings {files} --format json")).lines().remove(0);
        (rows(&table), column(&table["warnings"], "code"))
    });
    assert_eq!(forth, back);
    forth
}

/// B leads, unless A shows.
const STOCK_OUT: &str = "
id: final
date: 2026-03-14
players: [A, B]
state: {next: A, hands: {A: 10S JS QS, B: 2C}, line: 4D, stock: 0}
";

#[test]
fn a_record_with_its_showdown_is_counted_before_a_draft_without() {
    let shown = format!("{STOCK_OUT}showdown: [{{player: A, meld: 10S JS QS}}]\n");
    assert_eq!(of_both(STOCK_OUT, &shown), (rows(&one("standings", &shown)), json!(["duplicate"])));
    assert_eq!(column(&one("standings", STOCK_OUT)["warnings"], "code"), json!(["no-showdown"]));
    let strict = run("standings --strict", STOCK_OUT);
    assert!(strict.status == 1 && strict.stderr.contains("no showdown"), "{}", strict.stderr);
}

#[test]
fn a_bare_result_gives_way_to_the_record_with_its_id() {
    let shown = format!("{STOCK_OUT}showdown: [{{player: A, meld: 10S JS QS}}]\n");
    let bare = |date: &str| format!("{{id: final, date: {date}, players: [B, A], result: {{winner: B}}}}");
    assert_eq!(of_both(&bare("14 March 2026"), &shown), (rows(&one("standings", &shown)), json!(["duplicate"])));
    for (date, warnings) in [("null", json!(["looks-alike"])), ("2027-03-14", json!([]))] {
        let (rows, codes) = of_both(&bare(date), &shown);
        assert_eq!((&rows[0][1], codes), (&json!(2), warnings), "{date}");
    }
}

#[test]
fn what_is_not_counted_is_listed() {
    let unfinished = run("simulate --turns 3", "").stdout;
    let (illegal, good) = (fixture("disputes/take-too-deep.yaml"), fixture("games/chennai.yaml"));
    let folder = Folder::of(&[
        ("a.yaml", "players: ["),
        ("b.yaml", &illegal),
        ("c.yaml", &unfinished),
        ("d.yaml", &good),
        ("e.yaml", NIGHT),
        ("f.yaml", &good),
    ]);
    let table = folder.run("standings a.yaml b.yaml c.yaml d.yaml --format json").lines().remove(0);
    assert_eq!(
        (&table["games"], column(&table["not_counted"], "code")),
        (&json!(1), json!(["unreadable", "illegal", "unfinished"]))
    );
    assert_eq!(
        ["a.yaml d.yaml", "b.yaml", "c.yaml"].map(|files| folder.run(&format!("standings {files}")).status),
        [2, 1, 0]
    );
    assert_snapshot("standings", &folder.run("standings .").stdout);
    assert!(folder.run("standings . --format csv").stderr.contains("not counted: ./b.yaml"));
}

#[test]
fn csv_opens_in_a_spreadsheet_and_a_name_is_never_a_formula() {
    let record = json!({"players": ["மீனா", "=1+1", "@SUM(A1)", "-x", "+y, \"z\"", "a\n=b"], "result": {"winner": "மீனா"}});
    let rows = [
        "மீனா,1,1,0,0,0,1,1,100%,1327,0",
        "\"'+y, \"\"z\"\"\",1,0,0,0,0,1,2,0%,935,0",
        "'-x,1,0,0,0,0,1,2,0%,935,0",
        "'=1+1,1,0,0,0,0,1,2,0%,935,0",
        "'@SUM(A1),1,0,0,0,0,1,2,0%,935,0",
        "a\\u000a=b,1,0,0,0,0,1,2,0%,935,0",
    ];
    let expected = format!(
        "\u{feff}name,games,wins,shared,matches_won,points,on_trust,rank,win_share,rating,with_rulings\r\n{}\r\n",
        rows.join("\r\n")
    );
    assert_eq!(run("standings --format csv", record.to_string()).stdout, expected);
    assert!(run("standings --format csv", "{players: [a;=1, b], result: {winner: b}}").stdout.contains("\"a;=1\""));
    assert_eq!(run("check --format csv", NIGHT).status, 2);
}
