//! What is different at a terminal.

use crate::common::*;
use std::fs::File;
use std::io::{Read, Write};
use std::process::Command;

/// The exit status, and all that a command shows with a terminal for its input and both outputs.
fn at_a_terminal(mut command: Command) -> (Option<i32>, String) {
    let terminal = nix::pty::openpty(None, None).unwrap();
    let side = || terminal.slave.try_clone().unwrap();
    let mut child = command.env("TERM", "xterm").stdin(side()).stdout(side()).stderr(side()).spawn().unwrap();
    drop((command, terminal.slave));
    let (mut screen, mut shown) = (File::from(terminal.master), Vec::new());
    // The end of a terminal's output is an error on Linux.
    let _ = screen.read_to_end(&mut shown);
    (child.wait().unwrap().code(), String::from_utf8(shown).unwrap())
}

#[test]
fn colour_is_for_a_terminal_unless_asked_otherwise() {
    let check = "check fixtures/disputes/take-too-deep.yaml";
    let coloured = |command| at_a_terminal(command).1.contains('\u{1b}');
    let mut no_colour = command(check);
    no_colour.env("NO_COLOR", "1");
    assert!(coloured(command(check)) && !coloured(no_colour) && !coloured(command(&format!("{check} --color never"))));
    assert!(!coloured(command(&format!("{check} --format json"))));
    assert!(
        coloured(command("check --bogus"))
            && !coloured(command("check --bogus --color never"))
            && !coloured(command("--color=never chek"))
    );
    assert!(
        !run(check, "").stdout.contains('\u{1b}')
            && run(&format!("{check} --color always"), "").stdout.contains('\u{1b}')
    );
}

#[test]
fn suits_are_signs_at_a_terminal() {
    let replay = "replay fixtures/games/erase.yaml";
    assert!(at_a_terminal(command(replay)).1.contains("\u{1b}[31m9♦") && run(replay, "").stdout.is_ascii());
}

#[test]
fn a_command_with_no_file_shows_its_usage_and_does_not_wait() {
    for name in ["check", "replay", "state", "moves", "compare", "fmt"] {
        let (status, shown) = at_a_terminal(command(&format!("{name} --color never")));
        assert!(status == Some(2) && shown.contains("Usage:") && shown.contains("name a file"), "{shown}");
    }
}

#[test]
fn the_scorekeeper_prompts_edits_completes_and_remembers() {
    let (folder, terminal) = (tempfile::tempdir().unwrap(), nix::pty::openpty(None, None).unwrap());
    let (side, mut record) = (|| terminal.slave.try_clone().unwrap(), command("record game.yaml --color never"));
    let mut child =
        record.current_dir(&folder).env("TERM", "xterm").stdin(side()).stdout(side()).stderr(side()).spawn().unwrap();
    drop((record, terminal.slave));
    let mut screen = File::from(terminal.master);
    for (prompt, keys) in [
        ("Who plays", "Meena, Ravi\r"),
        ("Which rules", "\r"),
        ("Who deals", "Mee\t\r"),
        ("turned up", "9d\r"),
        // A backspace, and then the left arrow.
        ("1. Meena> ", "7x\x7fs\r"),
        ("2. Ravi> ", "h\x1b[D8\r"),
        ("3. Meena> ", "und\t\r"),
        // Up twice is the turn before the undo.
        ("2. Ravi> ", "\x1b[A\x1b[A\r"),
        ("3. Meena> ", "w9, 2c\r"),
        ("not saved", ""),
        // Two lines typed ahead, and two pasted.
        ("3. Meena> ", "2c\r3c\r"),
        ("5. Meena> ", "\x1b[200~4c # late\r5c\x1b[201~\r"),
        ("7. Meena> ", "\x04"),
    ] {
        let mut shown = Vec::new();
        while !shown.ends_with(prompt.as_bytes()) {
            let mut byte = [0];
            screen
                .read_exact(&mut byte)
                .unwrap_or_else(|_| panic!("no `{prompt}` in {}", String::from_utf8_lossy(&shown)));
            shown.push(byte[0]);
        }
        screen.write_all(keys.as_bytes()).unwrap();
    }
    let _ = screen.read_to_end(&mut Vec::new());
    let saved = one("fmt", std::fs::read(folder.path().join("game.yaml")).unwrap());
    assert_eq!(
        (child.wait().unwrap().code(), column(&saved["turns"], "discard")),
        (Some(0), serde_json::json!(["7S", "8H", "2C", "3C", "4C", "5C"]))
    );
}
