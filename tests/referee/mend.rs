//! `mend` finds the slip, and what it calls legal is.

use crate::common::*;
use crate::pen::{self, Pen, Slip, rank_of_truth};
use serde_json::{Value, json};

fn fresh(slip: Slip, count: usize) -> Vec<Value> {
    let games: Vec<Value> = pen::tables(4).flat_map(|table| all(&table, "")).collect();
    let records = Pen::new(7).slips(&games, slip, 4 * count);
    let judged = each("check", &records).into_iter().zip(records);
    judged.filter(|(report, _)| report["verdict"] != "legal").map(|(_, record)| record).take(count).collect()
}

/// How many have the true turn first, and among the first three.
fn found(records: &[Value], reports: &[Value]) -> [usize; 2] {
    let ranks = || records.iter().zip(reports).filter_map(|(record, report)| rank_of_truth(record, report));
    [1, 3].map(|places| ranks().filter(|rank| *rank < places).count())
}

/// Applies the first slips of every record, and holds `legal` to what `check` then says.
fn assert_repairs_are_as_called(records: &[Value], reports: &[Value]) {
    for number in 1..=2 {
        let mended = run(&format!("mend --apply {number}"), as_lines(records)).lines();
        assert_eq!(mended.len(), records.len());
        for ((report, after), (old, new)) in reports.iter().zip(each("check", &mended)).zip(records.iter().zip(&mended))
        {
            let slip = &report["slips"][number - 1];
            assert_eq!((old != new, after["verdict"] == "legal"), (!slip.is_null(), slip["legal"] == true), "{report}");
        }
    }
}

#[test]
fn the_onlookers_slips_are_found() {
    let records = cases("onlookers-slips.jsonl");
    let reports = each("mend", &records);
    let [first, in_three] = found(&records, &reports);
    assert!(first >= 38 && in_three == records.len(), "{first} {in_three}");
    assert!(reports.iter().all(|report| report["slips"][0]["legal"] == true && report["exact"] == true));
    assert_repairs_are_as_called(&records, &reports);
}

#[test]
fn fresh_slips_of_every_kind_are_found() {
    for slip in Slip::ALL {
        let records = fresh(slip, 12);
        let reports = each("mend", &records);
        // These leave no trace of their turn, only of the player and the cards.
        let is_vague = matches!(slip, Slip::MissingWithoutNames | Slip::MeldLeftOut | Slip::AdditionLeftOut);
        let [first, in_three] = found(&records, &reports);
        assert!(if is_vague { in_three >= 6 } else { first >= 9 && in_three == 12 }, "{slip:?}: {first} {in_three}");
        assert_repairs_are_as_called(&records, &reports);
    }
}

#[test]
fn repairs_of_records_with_every_card_shown_are_as_called() {
    let mut records = cases("slips.jsonl");
    records.retain(|record| record["_expect"]["verdict"] == "illegal");
    assert_repairs_are_as_called(&records, &each("mend", &records));
}

const GAME: &str = "# club night
players: [Meena, Ravi]
dealer: Meena
deal: {upcard: 9D}
turns:
  - {player: Meena, take: 1, meld: [8D 9D 10D], discard: AC}  # quick!
  - {player: Ravi, draw: stock, discard: 7S, note: sighs}
  - {player: Meena, draw: stock, discard: 4C}
  - {player: Ravi, take: 2, meld: [5S 6S 7S], discard: KH}
  - {player: Meena, draw: stock, add: [{cards: JD, to: 1}], discard: 2H}
result: {outcome: unfinished}
";

const BLOCK: &str = "players: Meena, Ravi\r\ndealer: Meena\r\ndeal: {upcard: 9D}\r\nturns: |\r\n  w1, 8 9 10d, ac\r\n  7s  # sighs\r\n  4c\r\n  w2, 567s, kh\r\n";

/// Spoils a text, and expects the first slip to be as given and to bring the text back.
fn assert_restored(text: &str, (right, wrong): (&str, &str), expected: Value) {
    let spoilt = text.replacen(right, wrong, 1);
    let slip = &one("mend", &spoilt)["slips"][0];
    assert_eq!(json!([slip["turn"], slip["kind"], slip["path"], slip["was"], slip["now"][0]]), expected);
    let mended = run("mend --apply 1", &spoilt);
    assert_eq!((&mended.stdout[..], mended.status), (text, 0), "{}", mended.stderr);
}

#[test]
fn a_repair_leaves_all_else_as_typed() {
    let third = "  - {player: Meena, draw: stock, discard: 4C}\n";
    let second = "  - {player: Ravi, draw: stock, discard: 7S, note: sighs}\n";
    let [drawn_7s, drawn_4c] =
        [("Ravi", "7S"), ("Meena", "4C")].map(|(who, card)| json!({"player": who, "draw": "stock", "discard": card}));
    assert_restored(GAME, ("discard: 7S", "discard: 7H"), json!([2, "misread", "turns[1].discard", "7H", "7S"]));
    assert_restored(GAME, ("discard: 7S", "discard: 7X"), json!([2, "unreadable", "turns[1].discard", "7X", "7S"]));
    assert_restored(GAME, ("take: 2", "take: 3"), json!([4, "miscounted", "turns[3].take", 3, 2]));
    assert_restored(GAME, ("Ravi, take", "Meena, take"), json!([4, "wrong-name", "turns[3].player", "Meena", "Ravi"]));
    assert_restored(GAME, ("Ravi, take", "Rvai, take"), json!([4, "unreadable", "turns[3].player", "Rvai", "Ravi"]));
    assert_restored(GAME, ("to: 1", "to: 2"), json!([5, "wrong-meld", "turns[4].add[0].to", 2, 1]));
    assert_restored(GAME, ("6S 7S]", "6S]"), json!([4, "card-left-out", "turns[3].meld[0]", null, "7S"]));
    assert_restored(GAME, (third, &third.repeat(2)), json!([4, "doubled", "turns[3]", drawn_4c, null]));
    let (in_order, swapped) = ([second, third].concat(), [third, second].concat());
    assert_restored(GAME, (&in_order, &swapped), json!([2, "swapped", "turns[1]", drawn_4c, drawn_7s]));
    assert_restored(BLOCK, ("7s  #", "7h  #"), json!([2, "misread", "turns[1]", "7H", "7S"]));
    assert_restored(BLOCK, ("7s  #", "7x  #"), json!([2, "unreadable", "turns[1]", "7x", "7S"]));
    assert_restored(BLOCK, ("w2", "w1"), json!([4, "miscounted", "turns[3]", 1, 2]));
}

#[test]
fn a_missing_turn_is_put_among_numbered_ones() {
    let head = "players: [A, B]\ndealer: A\ndeal: {upcard: 9D}\nturns:\n  1: 'A: 2c'\n";
    for number in [2, 3] {
        let mended = run("mend --apply 1", format!("{head}  {number}: 'A: take 7S, 567s, kh'\n")).stdout;
        assert_eq!(
            mended,
            format!("{head}  2: {{player: B, draw: stock, discard: 7S}}\n  3: 'A: take 7S, 567s, kh'\n")
        );
    }
}

#[test]
fn several_missing_turns_in_a_row_are_one_slip() {
    let missed = fixture("input/two-missed.yaml");
    let slip = &one("mend", &missed)["slips"][0];
    assert_eq!((&slip["kind"], column(&slip["now"][0], "player")), (&json!("missing"), json!(["B", "C"])));
    // The take says what each discard was, and a whole round leaves the names in order.
    let round = "players: A, B\ndealer: A\ndeal: {upcard: 9D}\nturns:\n  - 'A: 2c'\n  - 'B: take 7S 8S, 789s, kh'\n";
    let takes = missed.replace("D: 4c", "D: take 7S 8S, 789s, kh");
    for (text, turns) in [(missed, 4), (takes, 4), (round.into(), 4)] {
        let mended = one("check", run("mend --apply 1", &text).stdout);
        assert_eq!((&mended["verdict"], &mended["turns"]), (&json!("legal"), &json!(turns)), "{text}");
    }
}

#[test]
fn rulings_are_kept_and_honoured() {
    let ruled = "players: Meena, Ravi, Tara\ndealer: Meena\ndeal: {upcard: 9D}\nturns:\n  - 2 3 9h, 4c, stands\n  - Tara resigns\n  \
                 - now Meena, line 9d 4c 7s\n  - w1, 567s, kh\n  - Ravi: penalty 5\n  - Ravi: 8d\n  - Meena: w1, 678d, 3c\n  - Ravi: 9s\n";
    assert_restored(ruled, ("7s\n", "7x\n"), json!([null, "unreadable", "turns[2]", "7x", "7S"]));
    assert_restored(ruled, ("4c 7s\n", "4c 7h\n"), json!([null, "misread", "turns[2]", "7H", "7S"]));
    assert_restored(ruled, ("Ravi: 8d", "Ravi: 8s"), json!([3, "misread", "turns[5].Ravi", "8S", "8D"]));
    assert_restored(ruled, ("Tara resigns", "Ravi resigns"), json!([null, "wrong-name", "turns[1]", "Ravi", "Tara"]));
}

#[test]
fn a_repair_is_spelt_as_the_record_is_and_changes_nothing_shared() {
    let russian = fixture("input/mend-russian.yaml");
    assert_eq!(run("mend --apply 1", &russian).stdout, russian.replace("Bh", "Bs"));
    assert_eq!(run("mend --apply 1", russian.replace("Bh", "в♥")).stdout, russian.replace("Bh", "в♠"));
    let anchored = fixture("input/mend-anchor.yaml");
    for text in [anchored.clone(), anchored.replace("7H", "7X")] {
        let ran = run("mend --apply 1", &text);
        assert_eq!((ran.stdout, ran.status), (text, 2));
    }
}

#[test]
fn several_slips_are_mended_one_after_another() {
    let spoilt = GAME.replace("discard: 7S", "discard: 7H").replace("to: 1", "to: 2");
    let report = one("mend", &spoilt);
    let brief = |slip: &Value| json!([slip["turn"], slip["legal"]]);
    assert_eq!([brief(&report["slips"][0]), brief(&report["then"][0])], [json!([2, false]), json!([5, true])]);
    let once = run("mend --apply 1", &spoilt);
    assert_eq!((once.status, &run("mend --apply 1", once.stdout).stdout[..]), (1, GAME));
    assert_snapshot("mend-several", &run("mend", &spoilt).stdout);
}

#[test]
fn a_slip_is_found_in_a_match_and_in_a_result() {
    let game = &all("simulate --match --set wins=2 --seed 3", "")[0];
    let mut spoilt = game.clone();
    let turns = spoilt["games"][1]["turns"].as_array_mut().unwrap();
    turns.insert(2, turns[2].clone());
    let slip = &one("mend", spoilt.to_string())["slips"][0];
    assert_eq!(json!([slip["game"], slip["kind"], slip["path"]]), json!([2, "doubled", "games[1].turns[3]"]));
    for flags in ["", "--game 2"] {
        assert_eq!(run(&format!("mend --apply 1 {flags}"), spoilt.to_string()).lines()[0], *game);
    }
    let mut spoilt = game.clone();
    spoilt["result"]["winner"] = if game["result"]["winner"] == "North" { "South" } else { "North" }.into();
    assert_eq!(one("mend", spoilt.to_string())["slips"][0]["kind"], "wrong-result");
    assert_eq!(run("mend --apply 1", spoilt.to_string()).lines()[0], *game);
}

#[test]
fn a_house_rule_is_named_and_nobody_is_cleared() {
    let report = one("mend fixtures/disputes/take-too-deep.yaml", "");
    assert_eq!(report["house_rules"][0], json!({"rules": null, "option": "opener", "value": "clean-meld"}));
    let text = run("mend", GAME.replace("take: 2", "take: 3")).stdout;
    assert!(text.contains("the play itself may have broken the rules"), "{text}");
    assert_eq!((one("mend", GAME)["slips"].clone(), run("mend", GAME).status), (json!([]), 0));
}

#[test]
fn writing_keeps_the_other_documents() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("night.yaml");
    let with = |game: &str| format!("\u{feff}{GAME}---\n{game}--- # torn\nplayers: [\n---\n{BLOCK}");
    let (spoilt, mend) = (with(&GAME.replace("take: 2", "take: 3")), format!("mend {}", file.display()));
    std::fs::write(&file, &spoilt).unwrap();
    assert!(run(&format!("{mend} --apply 9 --write"), "").stderr.contains("there is no slip 9"));
    assert_eq!(std::fs::read_to_string(&file).unwrap(), spoilt);
    assert_eq!(run(&format!("{mend} --apply 1 --write"), "").stdout, "");
    assert_eq!(std::fs::read_to_string(&file).unwrap(), with(GAME));

    let utf16: Vec<u8> = spoilt.encode_utf16().flat_map(u16::to_le_bytes).collect();
    std::fs::write(&file, &utf16).unwrap();
    assert_eq!((run(&format!("{mend} --write"), "").status, std::fs::read(&file).unwrap()), (2, utf16));
}

#[test]
fn check_names_the_likeliest_slip_and_every_sighting() {
    let spoilt = GAME.replace("discard: AC", "discard: 5S");
    assert_snapshot(
        "likeliest-slip",
        &run("check", spoilt.replace("take: 2, meld: [5S 6S 7S]", "draw: stock, meld: [5S 5H 5C]")).stdout,
    );
    let records = cases("onlookers-slips.jsonl");
    let names_it = |(record, report): &(&Value, Value)| {
        let note = items(&report["errors"][0]["notes"]).last().and_then(Value::as_str).unwrap_or_default();
        items(&record["_slip"]["turns"]).iter().any(|turn| note.contains(&format!("likeliest is that at turn {turn},")))
    };
    let named = records.iter().zip(each("check", &records)).filter(names_it).count();
    assert!(named >= 35, "{named}");
}

#[test]
fn the_reports_fit_their_schema() {
    let schema = jsonschema::validator_for(&one("schema mend", "")).unwrap();
    let unreadable = [json!({"players": 3}), json!({"players": ["A", "B"], "dealer": "A", "deal": {"upcard": "9X"}})];
    for report in each("mend", &[&cases("onlookers-slips.jsonl")[..], &unreadable].concat()) {
        assert!(schema.is_valid(&report), "{report}");
    }
}

#[test]
fn a_turn_can_be_written_in_where_the_notation_is_only_inferred() {
    let record = "players: Meena, Ravi\ndealer: Meena\ndeal: {upcard: 9D}\nturns:\n  - w1, 8 9 10d, Tc\n  - Meena: 4c\n  - w2, Ds Dh Dc, 2h\n";
    let mended = run("mend --apply 1", record);
    assert!(mended.stdout.contains("notation: russian") && mended.stdout.contains("10d, Tc"), "{}", mended.stderr);
    assert_eq!(one("check", &mended.stdout)["verdict"], "legal");
}
