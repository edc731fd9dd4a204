//! Corrections change what was asked for, and nothing else.

use super::{discards, kept};
use crate::common::*;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use serde_json::json;

const HEAD: &str = "players: [A, B]\ndealer: A\ndeal: {upcard: 9D}\n";

#[test]
fn no_word_of_a_command_is_passed_over() {
    let game = kept(HEAD, "2c\n3c\n4c\n5c\n").1;
    let lines = "delete 2 3x\ndelete 2 please\ndelete\nundo 2\nswap 1 2 3\nswap 1\nfix upcard 2d 3d\nfix 2\nfix dealer A B\n\
                 insert 2\nredeal now\nabandon A\nnext B\ngame 2 undo\ngame 1 show\nwinner A C\nrename A\nrules chennai please\n\
                 delete 2 9\ndelete after 1\nout\nquit now";
    for line in lines.lines() {
        let (ran, text) = kept(&game, line);
        assert_eq!((ran.status, &text), (2, &game), "{line}: {}", ran.stdout);
    }
    assert_eq!(discards(&kept(&game, "delete 2 3").1), "2C 5C");
}

#[test]
fn a_whole_round_is_put_in_or_taken_out_and_two_turns_change_places() {
    let game = kept(HEAD, "2c # first\n345h, 3c\n4c # third\n+6h, 5c\n").1;
    assert_eq!(kept(&game, "insert 3 7s").0.status, 1);
    let longer = kept(&game, "insert 3 7s; 789c; 8s").1;
    assert_eq!(discards(&longer), "2C 3C 7S 8S 4C 5C");
    assert_eq!(kept(&longer, "delete 3, 4").1, game);

    let swapped = one("fmt", kept(&game, "swap 1 3").1);
    assert_eq!(swapped["turns"][0], json!({"player": "A", "draw": "stock", "discard": "4C", "note": "third"}));
    assert_eq!(column(&one("fmt", kept(HEAD, "2c\n3c\nswap 1 2").1)["turns"], "player"), json!(["A", "B"]));
    let (ran, text) = kept(&format!("{HEAD}turns:\n- B: 2c\n- A: 3c\n"), "swap 1 2");
    assert_eq!((ran.status, discards(&text).as_str()), (0, "3C 2C"));
}

#[test]
fn rules_names_and_the_occasion_are_corrected_after_the_deal() {
    let game = kept(HEAD, "2c\n345h, 3c\n").1;
    let (ran, text) = kept(
        &game,
        "rename b, a\nrename b to No: 1\nrules chennai\nfix under 2s\nrules wild=same-rank\nevent: Cup\nsite Adyar\ndate 2026-03-14\nsite -\n",
    );
    let report = one("check", &text);
    assert!(ran.stdout.contains("listed twice") && ran.stdout.contains("fix under"), "{}", ran.stdout);
    assert_eq!(
        json!([
            report["verdict"],
            report["players"],
            report["options"],
            report["date"],
            report["event"],
            report["site"]
        ]),
        json!(["legal", ["A", "No: 1"], {"wild": "same-rank"}, "2026-03-14", "Cup", null])
    );
    let folder = Folder::of(&[]);
    finish(
        command("record g.yaml --event Cup --date 2026-03-14").current_dir(&folder.0),
        "site: Adyar\nA, B\n\nA\n9d\n",
    );
    let report = folder.run("check g.yaml --format json").lines().remove(0);
    assert_eq!(json!([report["date"], report["event"], report["site"]]), json!(["2026-03-14", "Cup", "Adyar"]));
}

#[test]
fn an_earlier_game_and_a_showdown_entry_are_corrected() {
    let end = "players: [A, B]\nstate: {next: A, hands: {A: 4, B: 2}, stock: 1}\n";
    let text = kept(end, "2c\npass\npass\nnext\nB\n9d\n7s\n").1;
    let (ran, text) =
        kept(&text, "game 1 fix show a 345d, left 9c\ngame 1 fix show b left ks qs\ngame 1 fix 1 3c\n8s\n");
    assert_eq!(
        (ran.status, &one("check", &text)["result"]["games"][0]["scores"]),
        (0, &json!({"A": 3, "B": -20})),
        "{}",
        ran.stdout
    );
    assert_eq!(kept(&text, "game 1 9s").1, text);
    let dated = one("fmt", kept(&text, "date 2026-03-14\ngame 2 date 2026-03-15").1);
    assert_eq!((&dated["date"], column(&dated["games"], "date")), (&json!("2026-03-14"), json!([null, "2026-03-15"])));
}

#[test]
fn a_match_goes_on_from_no_games_or_from_a_bare_result() {
    for (games, count) in [("[]", 1), ("[{result: {winner: A}}]", 2)] {
        let lines = "fix 1 2c\nfix dealer B\nA resigns\nabandon\nturns\nrename B, C\nA\n9d\n7s\n";
        let (ran, text) = kept(&format!("players: [A, B]\ngames: {games}\n"), lines);
        assert_eq!((ran.stdout.matches("No play").count(), discards(&text).as_str()), (4, "7S"), "{}", ran.stdout);
        assert_eq!(items(&one("fmt", text)["games"]).len(), count);
    }
}

#[test]
fn undo_keeps_the_comments_of_a_result_and_leaves_the_file_legal() {
    for name in ["result-comments", "undo-next"] {
        let before = fixture(&format!("input/{name}.yaml"));
        let text = kept(&before, "undo").1;
        assert_eq!(
            (&one("check", &text)["verdict"], text.matches('#').count()),
            (&json!("legal"), before.matches('#').count())
        );
        assert_eq!(
            one("check", &text)["turns"].as_u64().unwrap() + 1,
            items(&one("fmt", &before)["turns"]).len() as u64
        );
    }
}

/// Every accepted line is saved, so a text that did not read back would stop the lines after it.
#[test]
fn whatever_is_saved_reads_back_with_every_comment() {
    let layouts = [
        "# c1\nplayers: [A, B, C]  # c2\ndealer: A # c3\ndeal:  # c4\n  # c5\n  upcard: 9D # c6\nturns: # c7\n  - 2c  # c8\n  # c9\n  - draw: stock # c10\n    discard: 3C\nresult: # c11\n  next: C # c12\n# c13\n",
        "rules:  # c1\n  base: erase # c2\nplayers: # c3\n- A # c4\n- B\n- C\ndealer: A\ndeal: {upcard: 9D}\nturns: |  # c5\n  A: 2c  # c6\n  # c7\n  B: 3c\n",
        "{players: [A, B, C], # c1\n dealer: A, deal: {upcard: 9D}, turns: [ # c2\n  2c, # c3\n  {B: 3c} # c4\n ]} # c5\n",
        "players: A, B, C # c1\r\ngames: # c2\r\n- dealer: A # c3\r\n  deal: {upcard: 9D}\r\n  turns:\r\n    1: 2c # c4\r\n    2: 3c # c5\r\n",
        "- players: [A, B, C] # c1\n  state: {next: A, hands: {A: 4, B: 2, C: 3}, stock: 3} # c2\n  move: 2c # c3\n",
    ];
    let lines = "CARD|CARD|CARD|CARD # a note|w1, CARD|stands|345h, CARD|undo|undo|fix N CARD|insert N CARD|insert N CARD; CARD|delete N|\
                 delete N N|swap N N|fix dealer NAME|fix upcard CARD|fix under CARD|rules line_limit=N|rename NAME, D|rename D, NAME|\
                 event a: #b|event -|date 2026-03-0N|NAME resigns|NAME: penalty N|now NAME|now NAME, line CARD CARD|delete after N|\
                 abandon|out NAME|out stock|pass|winner NAME|redeal|next|game 1 fix N CARD|game 1 delete N|xx|NAME";
    let lines: Vec<&str> = lines.split('|').collect();
    let (mut random, mut changed) = (rand_chacha::ChaCha8Rng::seed_from_u64(18), 0);
    for layout in layouts.iter().cycle().take(30) {
        let mut typed: String = (0..25).map(|_| format!("{}\n", lines.choose(&mut random).unwrap())).collect();
        for (blank, words) in [("CARD", "4s 5s 6d 7d 8c jc qh kh as 10d"), ("NAME", "A B C"), ("N", "1 2 3 4")] {
            let words: Vec<&str> = words.split(' ').collect();
            while typed.contains(blank) {
                typed = typed.replacen(blank, words[random.random_range(0..words.len())], 1);
            }
        }
        let (ran, text) = kept(layout, &typed);
        let story = format!("{layout}\n{typed}\n{}{}\n{text}", ran.stdout, ran.stderr);
        assert!(ran.stderr.is_empty() && !ran.stdout.contains("laid out"), "{story}");
        assert_eq!(one("check", &text)["verdict"], "legal", "{story}");
        assert_eq!(text.matches("# c").count(), layout.matches("# c").count(), "{story}");
        changed += usize::from(text != *layout);
    }
    assert!(changed > 25);
}
