//! Many documents: order, threads, totals, exit statuses and pipes.

use crate::common::*;
use serde_json::{Value, json};
use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

#[test]
fn reports_are_the_same_on_any_number_of_threads() {
    let input = fixture("cases/slips.jsonl").repeat(5) + "{\"torn\n" + &fixture("cases/hidden.jsonl");
    for flags in ["--format json", "--format text", "--summary"] {
        let output =
            |jobs| run(&format!("check fixtures/games - fixtures/disputes {flags} --jobs {jobs}"), &input).stdout;
        let alone = output(1);
        assert!(alone.len() > 500 && output(2) == alone && output(7) == alone, "{flags}");
    }
}

#[test]
fn the_exit_status_is_that_of_the_worst_document() {
    for (arguments, status) in [
        ("fixtures/games", 0),
        ("fixtures/games --strict", 1),
        ("fixtures/games/erase.yaml --strict", 0),
        ("fixtures/disputes fixtures/games", 1),
        ("missing.yaml fixtures/disputes", 2),
        ("-", 2),
    ] {
        let ran = run(&format!("check {arguments} --quiet"), "");
        assert_eq!((ran.status, ran.stdout.as_str()), (status, ""), "{arguments}");
    }
    for command in ["replay", "state", "moves", "fmt"] {
        let status = |file: &str| run(&format!("{command} fixtures/{file}.yaml"), "").status;
        assert_eq!(["games/erase", "disputes/joker-swap", "missing"].map(status), [0, 1, 2], "{command}");
    }
}

#[test]
fn a_summary_adds_up_the_reports() {
    let (reports, summary) =
        (all("check fixtures/cases/slips.jsonl", ""), one("check fixtures/cases/slips.jsonl --summary", ""));
    let count = |test: &dyn Fn(&Value) -> bool| reports.iter().filter(|report| test(report)).count();
    assert_eq!(summary["verdicts"], json!({"legal": 18, "illegal": 132, "unreadable": 0}));
    assert_eq!(summary["outcomes"]["stock-out"], count(&|report| report["result"]["outcome"] == "stock-out"));
    assert_eq!(summary["wins"]["East"], count(&|report| report["result"]["winners"] == json!(["East"])));
    assert_eq!(summary["errors"]["out-of-turn"], count(&|report| report["errors"][0]["code"] == "out-of-turn"));
}

#[test]
fn a_batch_in_text_has_a_line_for_each_legal_game() {
    let files = "fixtures/games/erase.yaml fixtures/disputes/take-to-add.yaml fixtures/games/match.yaml fixtures/games/stock-out.yaml";
    assert_snapshot("batch", &run(&format!("check {files}"), "").stdout);
}

#[test]
fn each_line_on_a_pipe_is_answered_before_the_next_is_sent() {
    let question = |discard: &str| json!({"players": ["N", "S"], "state": {"next": "N", "hands": {"N": "2C"}, "stock": "3C"}, "move": {"draw": "3C", "discard": discard}});
    for jobs in [1, 2] {
        let mut server = command(&format!("check --input jsonl --format json --jobs {jobs}"));
        let mut server = server.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let (mut ask, answers) = (server.stdin.take().unwrap(), BufReader::new(server.stdout.take().unwrap()));
        let (sender, received) = std::sync::mpsc::channel();
        std::thread::spawn(move || answers.lines().try_for_each(|line| sender.send(line.unwrap())));
        for (line, verdict) in [
            ("7".to_owned(), "unreadable"),
            (question("2C").to_string(), "legal"),
            ("{\"players\": [".to_owned(), "unreadable"),
            (format!("\n \n{}", question("KH")), "illegal"),
            (format!("[{0},{0}]", question("2C")), "unreadable"),
            (question("3C").to_string(), "legal"),
        ] {
            writeln!(ask, "{line}").unwrap();
            // Not a measure of speed: a report that is held back would otherwise hang the test.
            let answer = received.recv_timeout(std::time::Duration::from_secs(120)).expect("an answer");
            assert_eq!(json_lines(&answer)[0]["verdict"], verdict);
        }
        drop(ask);
        assert!(server.wait().unwrap().code() == Some(2) && received.recv().is_err());
    }
}

#[test]
fn a_run_that_is_cut_off_is_quiet_and_claims_nothing() {
    for arguments in [
        "check fixtures/games",
        "simulate --games 100000000",
        "replay fixtures/cases/legal.jsonl",
        "rules",
        "man",
        "completions bash",
    ] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let output = command(arguments).stdout(writer).output().unwrap();
        assert_eq!((output.status.code(), &output.stderr[..]), (Some(141), &b""[..]), "{arguments}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_an_error() {
    let full = std::fs::File::options().write(true).open("/dev/full").unwrap();
    let output = command("check fixtures/games").stdout(full).output().unwrap();
    assert!(output.status.code() == Some(2) && String::from_utf8_lossy(&output.stderr).contains("cannot write"));
}
