//! Results in a spreadsheet.

use super::rows;
use crate::common::*;
use serde_json::json;

#[test]
fn a_sheet_in_any_layout_gives_the_table_of_the_same_records() {
    let records = "- {date: 2026-03-07, event: League, players: [Meena, José], result: {winner: Meena}}\n\
                   - {date: 2026-03-14, event: League, players: [Meena, Arun, José], result: {scores: {Meena: -12, Arun: 31, José: 4}}}";
    let sheets = [
        "date,event,players,winner,scores\n2026-03-07,League,\"Meena, José\",Meena,\n2026-03-14,League,\"Meena, Arun, José\",Arun,\"-12, 31, 4\"",
        "\u{feff}Players' league 2026;;;;\r\n;;;;\r\nWINNER;Scores; Players ;Date;Event\r\nmeena;;Meena, José;07-Mar-26;League\r\n;;;;\r\n\r\n;Arun 31, José: 4, Meena −12;Meena, Arun and José;14.03.26;League\r\n",
        "sep=,\nDate,Event,Player 1,Score 1,Player 2,Score 2,Player 3,Score 3,Winner,Notes\n46088,League,Meena,,,,José,,Meena,\"two\nlines\"\n3/14/26,League,Meena,-12.00,Arun,31,José,4\n",
        "#,Score 3,Player 2,Score 1,Winner(s),Player 1,Winning score,Score 2,Player 3,Date played,Event\n1,,José,,Meena,Meena,,,,2026-03-07,League\n2,4,Arun,-12,,Meena,31,31,José,2026-03-14,League\n",
        "date,event,players,winner,scores,\n07/03/26,League,Meena & José,Meena,,\n14/03/26,League,Meena/Arun/José,,-12/31/4,\n",
        "date\tevent\tplayers\t\t\twinner\tscores\r2026-03-07\tLeague\tMeena\tJosé\t\tMeena\r2026-03-14\tLeague\tMeena\tArun\tJosé\t\t-12-31-4\r",
        "date,event,players,winner\n2026-03-07,League,Meena vs José,Meena\n\nplayers,points,date,event\n\"Meena\nArun\nJosé\",-12 31 4,2026-03-14,League\n",
    ];
    let flags = "standings --date 2026-03 --event League";
    for sheet in sheets {
        let table = one(flags, sheet);
        assert_eq!(
            (&table["players"], &table["not_counted"]),
            (&one(flags, records)["players"], &json!([])),
            "{sheet}"
        );
    }
    for (other, unclear) in [("3/14/26", 0), ("4/4/26", 1), ("3/14/26,A;B,A\n14/3/26", 1)] {
        let table = one("standings --date 2026-03", format!("date,players,winner\n3/7/26,A;B,A\n{other},A;B,A"));
        assert_eq!(
            (items(&table["not_counted"]).len(), table["outside"] == 1),
            (unclear, other == "4/4/26"),
            "{other}"
        );
    }
    assert_eq!(one("standings fixtures/season/sheet.csv", "")["games"], 2);
}

#[test]
fn a_bad_row_is_named_and_spoils_no_other() {
    let bad: [(&[u8], &str); 8] = [
        (b"A;B,C,,", "not one of the players"),
        (b"A;B,,,", "neither a winner nor scores"),
        (b"A;B,A,1 2 3,", "3 scores for 2 players"),
        (b"A;B,A,1.5 2,", "`1.5` is not a score"),
        (b"A;B,A,1 2,", "illegal"),
        (b"A,B,A,,,x", "more cells"),
        (b"Jos\xe9;B,B,,", "not UTF-8"),
        (b"A;B,A,,\"oops", "not closed"),
    ];
    for (row, why) in bad {
        let ran = run(
            "standings --format json",
            [b"players,winner,scores,notes\n\nA;B,A,,\n", row, b"\n\"A;B\",B,,\n"].concat(),
        );
        let table = ran.lines().remove(0);
        assert_eq!((&table["games"], column(&table["not_counted"], "row")), (&json!(2), json!([4])), "{why}");
        assert!(ran.status > 0 && ran.stdout.contains(why), "{}", ran.stdout);
    }
}

#[test]
fn an_archive_may_hold_sheets_and_the_table_made_from_them() {
    let sheet = fixture("season/sheet.csv");
    let table = run("standings --format csv", &sheet).stdout;
    let record = "# players, winner\nplayers: [Arun, Ravi]\nresult: {winner: Arun}\n";
    let folder = Folder::of(&[("a.csv", &sheet), ("b.yaml", record), ("table.csv", &table)]);
    let ran = folder.run("standings . --format json");
    assert_eq!((ran.status, &rows(&ran.lines()[0])[0]), (0, &json!(["Arun", 2, 2, 0, 0, 0, 2])));
    assert!(folder.run("standings table.csv").stdout.contains("no row has the headings"));
}
