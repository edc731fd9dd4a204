//! The scorekeeper, through a pipe. `terminal.rs` has it at a prompt.

mod corrections;
mod play;
mod real_table;

use crate::common::*;
use serde_json::{Value, json};
use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

/// Pipes lines to the scorekeeper of a file with this text, and gives the run and the file's text afterwards.
fn kept(text: &str, lines: &str) -> (Ran, String) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game.yaml");
    if !text.is_empty() {
        std::fs::write(&path, text).unwrap();
    }
    let ran = finish(command("record game.yaml").current_dir(&folder), lines);
    (ran, std::fs::read_to_string(path).unwrap_or_default())
}

fn discards(text: &str) -> String {
    let record = one("fmt", text);
    let game = record["games"].as_array().and_then(|games| games.last()).unwrap_or(&record);
    items(&game["turns"]).iter().map(|turn| turn["discard"].as_str().unwrap()).collect::<Vec<_>>().join(" ")
}

#[test]
fn a_new_game_is_asked_for_told_back_and_saved() {
    let lines = "Meena Ravi\nMeena, Ravi\nchenai\nchennai line_limit=9\nRavi\n9d\n2s\nw1, 8 9 10d, ac\nw1, 7s\n7s # quickly\n+jd, 4c\nshow\nmoves\nturns\n";
    let (ran, text) = kept("", lines);
    let date = one("fmt", &text)["date"].as_str().unwrap().to_owned();
    assert_eq!(
        one(&format!("standings --from {date}"), text.clone() + "result: {outcome: abandoned}")["not_counted"][0]["code"],
        "abandoned"
    );
    assert_snapshot("record", &format!("{}\n{text}\nexit status {}", ran.stdout, ran.status).replace(&date, "TODAY"));
    assert_eq!((one("check", &text)["turns"].clone(), discards(&text)), (json!(3), "AC 7S 4C".into()));
    assert_eq!((kept("", "A, B\n").0.status, kept("", "A, B\n").1), (2, String::new()));
}

#[test]
fn a_game_in_any_layout_goes_on_with_its_comments_and_notes() {
    let head = "# Friday\nplayers: [A, B]  # clockwise\ndealer: A\ndeal: {upcard: 9D}\n";
    let json = json!({"players": ["A", "B"], "dealer": "A", "deal": {"upcard": "9D"}, "turns": [{"draw": "stock", "discard": "2C", "note": "kept"}], "_z": 1});
    let layouts = [
        format!("{head}turns:\n  - 2c  # first\n# the end\nmeta: kept\n"),
        format!("{head}turns:\n- draw: stock\n  discard: 2C\n  note: |\n    kept\n\n"),
        format!("{head}turns: [2c]  # kept"),
        format!("{head}turns: [\n  2c  # kept\n]\n"),
        format!("{head}turns: |  # kept\n  2c  # first\n  # more\nresult: {{outcome: unfinished}}\n"),
        format!("{head}turns:\n  1: 2c\n"),
        format!("{head}turns: \"2c\"\n"),
        format!("{head}move: {{draw: stock, discard: 2C}}  # kept\n"),
        format!("{head}move:\n  draw: stock  # kept\n  discard: 2C\n"),
        format!("\u{feff}---\n{head}turns:\n  - A: 2c\n...\n").replace('\n', "\r\n"),
        format!("- {}turns: [2c]\n", head.replace("# Friday\n", "").replace('\n', "\n  ")),
        "[{players: [A, B], dealer: A, deal: {upcard: 9D}, move: 2c}]".into(),
        "players: A, B\ngames:\n- dealer: A  # kept\n  deal: {upcard: 9D}\n  turns:\n  - 2c\n".into(),
        format!("{json}\n"),
        format!("{json:#}"),
        format!("[{json:#}]"),
    ];
    let win = "345s, 6789s, 10jqs, kshd, ac\nnext\nkc\n2h\n";
    for layout in layouts {
        let is_kept = |text: &str| {
            ["kept", "first", "Friday", "clockwise", "more", "the end"]
                .iter()
                .all(|word| layout.matches(word).count() == text.matches(word).count())
        };
        let (ran, text) = kept(&layout, "3c\n4c\n5c\nundo\nfix 2 6c\nfix 1 7c\n");
        assert_eq!(
            (ran.status, discards(&text).as_str(), is_kept(&text)),
            (0, "7C 6C 4C", true),
            "{}\n{text}",
            ran.stdout
        );
        let (ran, text) = kept(&text, win);
        assert_eq!((ran.status, discards(&text).as_str(), is_kept(&text)), (0, "2H", true), "{}\n{text}", ran.stdout);
        assert_eq!(one("check", &text)["result"]["wins"], json!({"A": 0, "B": 1}));
        assert_eq!(serde_json::from_str::<Value>(&text).is_ok(), serde_json::from_str::<Value>(&layout).is_ok());
        assert_eq!(text.contains("\r\n") && !text.replace("\r\n", "").contains('\n'), layout.contains("\r\n"));
    }
    for empty in
        ["", "turns:\n", "turns: []\n", "turns: ~\n", "turns: |\n", "turns: # none yet\nmeta: 1\n", "turns: {}\n"]
    {
        let (ran, text) = kept(&format!("{head}{empty}"), "2c\nundo\n3c\n4c\n");
        assert_eq!((ran.status, discards(&text).as_str()), (0, "3C 4C"), "{}\n{text}", ran.stdout);
    }
}

#[test]
fn a_correction_counts_only_if_the_rest_still_stands() {
    let game = "players: [A, B]\ndealer: A\ndeal: {upcard: 9D}\nturns:\n- A: 7s\n- B: w1, 789s, 2c\n";
    let (ran, text) = kept(game, "fix 1 7h\nfix 9 2c\nfix upcard 7s\n");
    assert!(ran.status == 2 && text == game && ran.stdout.contains("turn 2"), "{}", ran.stdout);
    assert_eq!(one("fmt", kept(game, "fix upcard 2d\n").1)["deal"]["upcard"], "2D");

    let gap = format!("{game}- B: 3c\n- A: 4c\n- A: 4c\n");
    let (ran, text) = kept(&gap, "5c\ninsert 3 A: kd\ndelete 6\n5c\n");
    assert_eq!((ran.status, discards(&text).as_str()), (2, "7S 2C KD 3C 4C 5C"), "{}", ran.stdout);
}

#[test]
fn turns_move_round_the_table_when_one_was_missed_or_the_dealer_was_wrong() {
    for (correction, last, cards) in [
        ("insert 2 8s", "A", "7S 8S 3C 4C"),
        ("delete 2", "B", "7S 4C"),
        ("fix dealer c", "B", "7S 3C 4C"),
        ("delete upcard 5h", "C", "7S 3C 4C"),
    ] {
        let text = kept("", &format!("A, B, C\nerase\nA\n9d\n7s\n3c\n4c\n{correction}\n")).1;
        let record = one("fmt", &text);
        assert_eq!((&one("check", &text)["verdict"], discards(&text)), (&json!("legal"), cards.into()), "{correction}");
        assert_eq!(items(&record["turns"]).last().unwrap()["player"], last);
        assert_eq!(record["deal"]["upcard"], "9D");
    }
}

#[test]
fn a_label_says_what_its_line_gives() {
    let text = kept("", "players: A, B\nrules: chennai\nunder: 2S\nupcard: 9D\ndealer: B\n").1;
    assert_eq!(one("fmt", text)["deal"], json!({"upcard": "9D", "under": "2S"}));
    assert_eq!(one("fmt", kept("", "players: A, B\ndealer: B\nupcard: 9D\n").1)["rules"], "erase");
    assert!(kept("", "dealer: A, B\n").0.stdout.contains("`players` is asked for"));
}

#[test]
fn undo_takes_back_a_claim_before_the_play() {
    let end = "players: [A, B]\nstate: {next: A, hands: {A: 4, B: 2}, stock: 1}\n";
    assert_eq!(kept(end, "2c\npass\npass\nwinner b\nundo\n").1, kept(end, "2c\npass\npass\n").1);
    assert_eq!(kept("", "A, B, C\n\nA\n9d\nredeal\nundo\n7s\n").1, kept("", "A, B, C\n\nA\n9d\n7s\n").1);
}

#[test]
fn a_file_keeps_its_meaning_and_its_notes() {
    let head = "players: [A, B]\ndealer: A\ndeal: {upcard: 9D}\nturns:\n";
    assert_eq!(discards(&kept(&format!("{head}- TH\n- QS\n"), "undo\ntc\n10d\n").1), "10H 10C 10D");
    assert_eq!(one("fmt", kept(head, "7s # disputed\nfix 1 7h # typo\n").1)["turns"][0]["note"], "disputed; typo");
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("g.yaml"), head).unwrap();
    let is_told = |flag| {
        finish(command(&format!("record g.yaml {flag}")).current_dir(&folder), "").stdout.contains("other rules")
    };
    assert!(is_told("--set jokers=4") && !is_told("--rules erase"));
}

#[test]
fn a_refusal_says_what_to_type() {
    let game = "players: [A, B]\nstate: {next: A, hands: {A: 7}, melds: {A: [4C JK 6C, 4H 5H 6H]}}\n";
    for (line, help) in [
        ("789s 2c", "if 2C is the discard, put a comma before it"),
        ("+7h 2c", "if 2C is the discard, put a comma before it"),
        ("789s", "end the line with a comma and the discard"),
        ("swap 5c, 3s", "the swap frees JK"),
        ("swap jk for 5c, qkd jk, 3s", "write `swap 5C for JK`"),
        ("b, 7s", "write `b: 7s`"),
    ] {
        let said = kept(game, line).0.stdout;
        assert!(said.contains(help) && !said.contains("draw: stock"), "{said}");
    }
}

#[test]
fn it_leads_through_a_showdown_a_redeal_and_a_match() {
    let end = "rules: {wins: 2, decks: 2}\nplayers: [A, B]\nstate: {next: A, hands: {A: 4, B: 2}, stock: 1}\n";
    let (ran, text) = kept(
        end,
        "2c\n345d, left 2c 2c\n345d, left 9c\nleft ks, qs\nnext\nB\n9d\nredeal\n8d\n345s, 6789s, 10jqs, kshd, ac\n",
    );
    assert_snapshot("record-match", &format!("{}\n{text}", ran.stdout));
    assert_eq!(column(&one("check", &text)["result"]["games"], "outcome"), json!(["stock-out", "redeal", "went-out"]));
    assert_eq!(one("check", kept(end, "2c\npass\npass\nwinner b\n").1)["result"]["winners"], json!(["B"]));
}

#[test]
fn a_whole_simulated_game_can_be_typed_up() {
    for game in all("simulate --games 6 --hide --rules chennai --players 3", "") {
        let turns = items(&one("fmt --short", game.to_string())["turns"])
            .iter()
            .map(|turn| turn.as_str().unwrap().to_owned())
            .collect::<Vec<_>>();
        let shows = items(&game["showdown"]).iter().map(Value::to_string);
        let lines: Vec<String> = turns.into_iter().chain(shows).collect();
        let (ran, text) = kept(&cut(&game, 0).to_string(), &lines.join("\n"));
        assert_eq!(
            (ran.status, &one("check", text)["result"]),
            (0, &one("check", game.to_string())["result"]),
            "{}",
            ran.stdout
        );
    }
}

#[test]
fn what_cannot_be_kept_is_left_alone() {
    for text in ["players: [A, B\n", "players: A, B\ndealer: A\ndeal: {upcard: 2C}\n---\nplayers: [C]\n"] {
        let (ran, after) = kept(text, "7s\n");
        assert_eq!((ran.status, after.as_str()), (2, text));
    }
}

#[test]
fn each_line_is_on_disk_at_once_and_anothers_change_is_not_overwritten() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game.yaml");
    let mut keeper = command("record game.yaml")
        .current_dir(&folder)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    let (mut ask, mut said) = (keeper.stdin.take().unwrap(), BufReader::new(keeper.stdout.take().unwrap()).lines());
    ask.write_all(b"A, B\n\nA\n9d\n7s\n").unwrap();
    assert!(said.any(|line| line.unwrap().starts_with("Turn 1.")));
    let changed = std::fs::read_to_string(&path).unwrap() + "# from another hand\n";
    assert_eq!(discards(&changed), "7S");
    std::fs::write(&path, &changed).unwrap();
    ask.write_all(b"8s\n").unwrap();
    assert_eq!((keeper.wait().unwrap().code(), std::fs::read_to_string(&path).unwrap()), (Some(2), changed));
}

#[cfg(unix)]
#[test]
fn a_full_disk_loses_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let game = "players: A, B\ndealer: A\ndeal: {upcard: 2C}\n";
    std::fs::write(folder.path().join("game.yaml"), game).unwrap();
    let mut shell = std::process::Command::new("sh");
    let ran = finish(
        shell.args(["-c", "trap '' XFSZ; ulimit -f 0; exec \"$0\" record game.yaml", BINARY]).current_dir(&folder),
        "7s\n",
    );
    assert!(ran.status == 2 && ran.stderr.contains("cannot write") && !ran.stdout.contains("Turn 1"), "{}", ran.stderr);
    assert_eq!(
        (
            std::fs::read_to_string(folder.path().join("game.yaml")).unwrap().as_str(),
            folder.path().read_dir().unwrap().count()
        ),
        (game, 1)
    );
}
