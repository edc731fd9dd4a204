//! `--rules FILE`.

use crate::common::*;
use serde_json::json;

#[test]
fn a_clubs_rules_are_read_as_they_would_be_written_in_a_record() {
    let game = fixture("games/chennai.yaml");
    for rules in [
        "# Mylapore\nbase: chennai\nline_limit: 30\nnote: since 1998\n",
        "\u{feff}rules:\r\n  base: Chennai\r\n  line-limit: 30\r\n",
        r#"{"base": "chennai", "line_limit": 30}"#,
    ] {
        let folder = Folder::of(&[("club.yaml", rules), ("game.yaml", &game)]);
        let reports = folder.run("check . --rules club.yaml --set wins=3 --format json").lines();
        let told = json!([reports.len(), reports[0]["verdict"], reports[0]["rules"], reports[0]["options"]]);
        assert_eq!(told, json!([1, "legal", "chennai", {"line_limit": 30, "wins": 3}]), "{rules}");
    }
}

#[test]
fn a_slip_in_them_is_named() {
    for (rules, cause) in [
        ("base: chennai\nline_limt: 10\n", "line 2: `line_limt` is not a key of the rules; did you mean `line_limit`?"),
        ("rules: chennai\nline_limit: 10\n", "line 2: `line_limit`"),
        ("wins: 0\n", "from 1 to 1000"),
        ("wins: 2\n---\nwins: 3\n", "several"),
        ("", "no document"),
    ] {
        let ran = Folder::of(&[("club.yaml", rules)]).run("rules --rules club.yaml");
        assert!(ran.status == 2 && ran.stderr.contains(cause), "{}", ran.stderr);
    }
    assert!(run("rules --rules chenai", "").stderr.contains("did you mean `chennai`?"));
}

#[test]
fn the_handout_begins_with_what_is_different() {
    let folder = Folder::of(&[("club.yaml", "{base: chennai, line_limit: 10, redeal_doubles: 0}")]);
    let handout = folder.run("rules --rules club.yaml --players 4").stdout;
    assert_snapshot("handout", handout.split("\nThe aim").next().unwrap());
}
