//! Names, dates, rulings and the order of the table.

use super::rows;
use crate::common::*;
use serde_json::{Value, json};

fn season(name: &str, flags: &str) -> Value {
    one(&format!("standings {flags}"), fixture(&format!("season/{name}.yaml")))
}

fn won(winner: &str, others: &str) -> String {
    format!("- {{players: [{winner}, {others}], result: {{winner: {winner}}}}}\n")
}

#[test]
fn spellings_of_one_name_are_one_player_and_look_alikes_are_warned_of() {
    let table = season("apostrophe", "");
    assert_eq!((&rows(&table)[0], &table["warnings"]), (&json!(["Anita D'Souza", 4, 4, 0, 0, 0, 4]), &json!([])));
    assert_eq!(column(&season("invisible", "")["players"], "games"), json!([2, 2, 4]));
    assert_eq!(column(&season("initials", "")["warnings"], "code"), json!(["names-alike", "names-alike"]));
    // Two who sat at one table are two, however alike.
    assert_eq!(one("standings", won("K. Meena", "Meena K"))["warnings"], json!([]));
    let table = one("standings", won("D'Souza", "D’Souza") + &won("D’Souza", "Ravi"));
    assert_eq!(
        (column(&table["players"], "games"), column(&table["warnings"], "code")),
        (json!([1, 2, 1]), json!(["names-alike"]))
    );
}

#[test]
fn a_clubs_members_join_spellings_and_show_up_a_stranger() {
    let games = fixture("season/initials.yaml") + &won("Ravi", "Arun");
    let folder = Folder::of(&[
        ("club.yaml", "members:\n  - Meena Krishnan: [K. Meena, Meena K, K Meena]\n  - Ravi\n"),
        ("twice.yaml", "members: {Meena: M, Mala: m}\n"),
        ("games.yaml", &games),
    ]);
    let table = folder.run("standings games.yaml --rules club.yaml --format json").lines().remove(0);
    assert_eq!(rows(&table)[0], json!(["Meena Krishnan", 4, 4, 0, 0, 0, 4]));
    assert_eq!(
        (column(&table["warnings"], "code"), &table["warnings"][0]["document"]),
        (json!(["not-a-member"]), &json!(5))
    );
    assert!(folder.run("standings games.yaml --rules twice.yaml").stderr.contains("both Meena and Mala"));
}

#[test]
fn a_spreadsheets_dates_and_numbers_are_read() {
    for (name, flags, counted, listed) in [
        ("two-digit-year", "--date 2026-03", 3, 0),
        ("serial", "--date 2026-03-14", 1, 0),
        ("mistyped-dates", "--date 2026", 2, 4),
        ("minus", "", 4, 0),
    ] {
        let table = season(name, flags);
        assert_eq!(
            (&table["games"], items(&table["not_counted"]).len(), &table["outside"]),
            (&json!(counted), listed, &json!(0)),
            "{name}"
        );
    }
}

#[test]
fn penalties_count_however_a_game_ends_and_an_abandoned_one_spoils_no_match() {
    let games = "
rules: {wins: 2}
players: [A, B, C]
games:
  - {dealer: A, deal: {upcard: 9D}, turns: [2c, 'A: penalty 1', B resigns, C forfeits]}
  - {deal: {upcard: 8D}, turns: [2c, 'B: penalty 20'], result: {outcome: abandoned}}
  - state: {next: A, hands: {A: 3S, B: 4S, C: 10S}, stock: 0}
    turns: ['A: penalty 2', 'B: penalty 100', B resigns]
";
    let table = one("standings", games);
    assert_eq!(rows(&table), json!([["A", 2, 2, 0, 1, -6, 0], ["C", 2, 0, 0, 0, -10, 0], ["B", 2, 0, 0, 0, -120, 0]]));
    assert_eq!(
        (column(&table["not_counted"], "code"), column(&table["with_rulings"], "game")),
        (json!(["abandoned"]), json!([1, 2, 3]))
    );
    assert!(jsonschema::is_valid(&one("schema standings", ""), &table));
    // Two games given up at once are two, though the same card was turned up.
    let conceded =
        |date| format!("- {{date: {date}, players: [A, B], dealer: A, deal: {{upcard: 9D}}, turns: [B forfeits]}}\n");
    assert_eq!(one("standings", conceded("2026-03-07") + &conceded("2026-03-14"))["games"], 2);
}

#[test]
fn the_organiser_chooses_the_order_and_level_players_share_a_rank() {
    let games =
        won("Often", "X").repeat(3) + &won("X", "Often").repeat(2) + &won("Once", "Y") + &won("Big", "P, Q, R, S");
    let first = |by: &str| one(&format!("standings {by}"), &games)["players"][0]["name"].clone();
    assert_eq!([first(""), first("--by rating")], ["Often", "Big"]);
    let table = one("standings --by share", &games);
    assert_eq!(column(&table["players"], "rank"), json!([1, 1, 3, 4, 5, 5, 5, 5, 5]));
    assert_eq!(items(&column(&table["players"], "win_share"))[1..4], [1.0, 0.6, 0.4]);

    let games = won("Strong", "Weak").repeat(5) + &won("A", "Strong") + &won("B", "Weak");
    let table = one("standings", games);
    let rating =
        |name: &str| items(&table["players"]).iter().find(|row| row["name"] == name).unwrap()["rating"].as_i64();
    assert!(rating("A") > rating("B") && rating("B") > Some(1000) && rating("Weak") < Some(1000));
}

#[test]
fn one_players_record_against_each_other_is_shown() {
    let games = won("A", "B, C") + &won("B", "A") + &won("C", "B") + "- {players: [A, B], result: {winners: [A, B]}}";
    let against = json!([
        {"name": "B", "games": 3, "wins": 1, "losses": 1, "shared": 1},
        {"name": "C", "games": 1, "wins": 1, "losses": 0, "shared": 0},
    ]);
    assert_eq!(one("standings --player a", &games)["head_to_head"], json!({"player": "A", "against": against}));
    assert!(
        run("standings --player a --format csv", &games)
            .stdout
            .ends_with("losses,shared\r\nB,3,1,1,1\r\nC,1,1,0,0\r\n")
    );
    assert_eq!(run("standings --player D", &games).status, 2);
}
