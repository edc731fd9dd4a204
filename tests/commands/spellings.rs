//! A record as people type and save it reads as the clean one does, or is refused by name.

use crate::common::*;
use serde_json::{Value, json};
use std::io::Write;

const CLEAN: &str = "\
rules: {base: chennai, line_limit: 9}
players: [North, South]
state:
  next: North
  hands:
    North: 8D 10D JD QS KS AS JK 6C 7C
    South: 2H XX
  melds:
    North: [4H 5H 6H]
  line: 3C 9D
  under: 2S
  stock: 12
  upcard_in_line: true
move: {take: 1, meld: [8D 9D 10D JD, QS KS AS], add: {cards: JK=7H, to: 1}, discard: 6C}
";

fn changed(edits: &[(&str, &str)]) -> String {
    edits.iter().fold(CLEAN.to_owned(), |text, (from, to)| {
        assert!(text.contains(from), "{from}");
        text.replace(from, to)
    })
}

fn assert_reads_as_clean(input: impl AsRef<[u8]>) {
    let (clean, report) = (one("check --with-state", CLEAN), one("check --with-state", &input));
    assert_eq!(clean["result"]["next"], "South");
    // Only a `move` is given reasons, and not the last of `turns`.
    assert_eq!(
        without(&report, &["reasons"]),
        without(&clean, &["reasons"]),
        "{}",
        String::from_utf8_lossy(input.as_ref())
    );
}

#[test]
fn cards_in_every_spelling() {
    for edits in [
        &[("JD", "BD"), ("QS", "DS"), ("AS", "TS")][..],
        &[("JD", "ВD"), ("QS", "дs"), ("KS", "КS"), ("AS", "ТS")],
        &[("10D", "TD")],
        &[("10D", "td"), ("players", "notation: English\nplayers")],
        &[("AS", "TS"), ("6C}", "6C}\nnotation: russian")],
        &[("8D", "8♦"), ("QS", "♠Q"), ("6C", "6♣\u{fe0f}"), ("4H", "♡4")],
        &[("AS", "🂡"), ("JK", "🃏"), ("XX", "??")],
        &[("2H XX", "[2H, ??]")],
        &[("JK", "Joker"), ("10D", "10d"), ("XX", "xx")],
        &[("8D 10D JD QS", "8D, 10D,JD   QS"), ("8D 9D 10D JD", "8D-9D-10D-JD")],
        &[("3C 9D", "[3C, 9D]"), ("QS KS AS]", "[QS, KS, AS]]"), ("[4H 5H 6H]", "[4H, 5H, 6H]")],
        &[("JD, QS", "JD | QS"), ("[4H 5H 6H]", "[4H-6H]"), ("6C}", "C6}")],
        &[("[4H 5H 6H]", "4H 5H 6H"), ("JK=7H", "JK = 7H")],
    ] {
        assert_reads_as_clean(changed(edits));
    }
    let either = changed(&[("AS", "TS")]);
    assert_eq!(one("check --notation russian", &either)["verdict"], "legal");
    assert_eq!(one("check --notation english", &either)["verdict"], "illegal");
}

#[test]
fn keys_and_values_in_every_shape() {
    for edits in [
        &[("take: 1", "take: 9D")][..],
        &[("take: 1", "take: [9D], draw: false")],
        &[("take: 1", "take: {to: 9D}, draw: null, bury: ~")],
        &[("take: 1", "take: '1'"), ("12", "\"12\""), ("true", "'true'"), ("limit: 9", "limit: '9'")],
        &[("to: 1", "to: 4H 5H"), ("stock: 12", "stock: {count: 12}")],
        &[("{cards: JK=7H, to: 1}", "[{to: '1', cards: [JK=7H]}]")],
        &[("upcard_in_line", "Upcard-In-Line"), ("chennai", "' CHENNAI '"), ("next: North", "NEXT: nORTH")],
        &[("players: [North, South]\n", ""), ("6C}", "6C}\nplayers:\n- North\n- South")],
        &[("move: {", "turns:\n- {note: a wipe, _clock: [1, 2], "), ("state:", "meta: {a: b}\nvazhushal: 1\nstate:")],
    ] {
        assert_reads_as_clean(changed(edits));
    }
}

#[test]
fn files_as_they_are_saved() {
    let utf16 = |text: &str, bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect::<Vec<u8>>();
    let gzip = |bytes: &[u8]| {
        let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
        encoder.write_all(bytes).unwrap();
        encoder.finish().unwrap()
    };
    let document = &yaml_documents(CLEAN)[0];
    let escaped = document.to_string().replace("JK", "\\ud83c\\udccf").replace("take", "t\\u0061ke");
    for text in [CLEAN, &document.to_string(), &format!("{document:#}"), &format!("[{document}]"), &escaped] {
        let marked = format!("\u{feff}{text}");
        assert_reads_as_clean(&marked);
        assert_reads_as_clean(text.replace('\n', "\r\n"));
        assert_reads_as_clean(format!("\n\n# Club night\n---\n{}\n---\n\n", text.replace('\n', "\n\n")));
        assert_reads_as_clean(utf16(&marked, u16::to_le_bytes));
        assert_reads_as_clean(utf16(text, u16::to_be_bytes));
        assert_reads_as_clean(gzip(text.as_bytes()));
        assert_reads_as_clean(gzip(&utf16(&marked, u16::to_le_bytes)));
    }
    assert_reads_as_clean(CLEAN.replace('\n', "   # a remark\n"));
    assert_reads_as_clean(format!("- {}", CLEAN.replace('\n', "\n  ")));
}

#[test]
fn a_file_is_told_by_its_content_not_its_name() {
    let folder = tempfile::tempdir().unwrap();
    for name in ["game.json", "ஆட்டம் 1.txt", "game", "game.gz"] {
        std::fs::write(folder.path().join(name), CLEAN).unwrap();
        assert_eq!(finish(command("check").arg(folder.path().join(name)), "").status, 0);
    }
}

#[test]
fn names_are_read_as_typed_and_matched_loosely() {
    for (listed, later) in
        [("Zoë", "zoe\u{308}"), ("மீனா", "மீனா"), ("Пётр", "ПЁТР"), ("No", "no"), ("007", "007"), ("1e3", "1E3")]
    {
        let text = CLEAN.replacen("South", listed, 1).replace("South", later);
        assert_eq!(one("check", &text)["result"]["next"], listed);
        assert_eq!(yaml_documents(&run("check --format yaml", &text).stdout)[0]["result"]["next"], listed);
        assert_eq!(one("check", run("state", &text).stdout)["result"]["next"], listed);
    }
}

fn assert_refused(input: impl AsRef<[u8]>, code: &str, cause: &str) {
    let ran = run("check --format json", input);
    let (reports, said) = (ran.lines(), |error: &Value| format!("{} {}", error["message"], error["help"]));
    let error = &reports[0]["errors"][0];
    assert_eq!((ran.status, reports.len(), &reports[0]["verdict"]), (2, 1, &json!("unreadable")), "{}", ran.stdout);
    assert!(error["code"] == code && said(error).contains(cause), "{cause}: {error}");
    assert!(error["path"].is_string() && error["line"].is_number() && error["column"].is_number(), "{error}");
}

#[test]
fn what_is_ambiguous_or_mistyped_is_refused_by_name() {
    for (from, to, code, cause) in [
        ("AS", "TS", "ambiguous", "the ten to some and the ace to others"),
        ("6C 7C", "6C-7C", "ambiguous", "range"),
        ("cards: JK=7H", "cards: JK, 7C", "unknown-key", "a comma ends the value"),
        ("\n    North: [4H 5H 6H]", " {North: 4H, 5H, 6H}", "unknown-player", "a comma ends the value"),
        ("take: 1", "take:1", "unknown-key", "needs a space"),
        ("next: North", "next:North", "syntax", "space"),
        ("  next", "\tnext", "syntax", "tabs"),
        ("  next", "\u{a0} next", "syntax", "no-break space"),
        ("players: ", "players:\u{a0}", "syntax", "no-break space"),
        ("rules:", "The game:\n```yaml\nrules:", "syntax", "Markdown fence"),
        ("rules:", "// Friday\nrules:", "syntax", "comment"),
        ("rules:", "Friday night\n\nrules:", "syntax", "a title"),
        ("move: {", "turns:\n  - {draw: 2C},\n  - {", "syntax", "no comma"),
        ("move: {", "turns:\n  - {draw: 2C}\n  {", "syntax", "a plain dash"),
        ("move: {", "turns:\n  1. {", "syntax", "a plain dash"),
        ("move: {", "turns:\n  – {", "syntax", "a plain dash"),
        ("take: 1", "note: well, that was odd", "unknown-key", "needs quotes"),
        ("take: 1", "draw: deck", "bad-card", "`draw: stock`"),
        ("3C 9D", "3C | 9D", "bad-card", "only melds"),
        ("6C}", "“6C”}", "bad-card", "curly quotes"),
        ("under: 2S", "under: 2S\n  Under: 3S", "duplicate-key", "twice"),
        ("South: 2H", "north: 2H", "duplicate-key", "twice"),
        ("[North, South]", "[North, South, south]", "bad-value", "twice"),
        ("line: 3C 9D", "line: #3C 9D", "bad-value", "comment"),
        ("line: 3C 9D", "line: &3C", "bad-value", "anchor"),
        ("under: 2S", "under: !2S", "bad-value", "tag"),
        ("2H XX", "*", "syntax", "alias"),
        ("line:", "lien:", "unknown-key", "did you mean `line`"),
        ("line_limit", "linelimit", "unknown-key", "did you mean `line_limit`"),
        ("line_limit: 9", "wild: same rank", "bad-value", "did you mean `same-rank`"),
        ("line_limit: 9", "line_limit: 109", "bad-value", "0 to 108"),
        ("next: North", "next: Nort", "unknown-player", "did you mean `North`"),
        ("6C}", "11C}", "bad-card", "did you mean `JC`"),
        ("6C}", "XX}", "bad-card", "face up"),
        ("6C}", "6C 7C}", "bad-value", "one card"),
        ("3C 9D", "3C JK=9D", "bad-card", "pin"),
        ("take: 1", "take: -1", "bad-value", "negative"),
        ("take: 1", "take: 1.5", "bad-card", "1.5"),
        ("take: 1", "take: 1, table: [4H 5H 6H]", "bad-value", "together"),
        ("  under: 2S\n", "", "missing-key", "under"),
        ("    North: 8D 10D JD QS KS AS JK 6C 7C\n", "", "missing-key", "no hand for North"),
    ] {
        assert_refused(changed(&[(from, to)]), code, cause);
    }
    let json = yaml_documents(CLEAN)[0].to_string();
    assert_refused(json.replace("\"South\"]", "\"South\",]"), "syntax", "trailing comma");
    assert_refused(json.replace("\"take\":1", "\"take\":1,"), "syntax", "trailing comma");
    assert_refused(json.replace("\"take\":1", "\"take\":1,\"take\":2"), "duplicate-key", "twice");
    assert_refused(json.replace("\"6C\"", "“6C”"), "syntax", "curly quotes");
    assert_refused(json.replace("\"6C\"", "\"\\ud83c\""), "syntax", "escape");
    assert_refused([b"id: caf\xe9\n", CLEAN.as_bytes()].concat(), "syntax", "not UTF-8");
    assert_refused("# only a remark\n", "syntax", "no document");
}

#[test]
fn all_the_unreadable_cards_and_keys_are_reported_at_once() {
    let text = changed(&[("QS KS AS JK", "QX KS 1S JK"), ("stock", "stok"), ("South: 2H", "Suoth: 2H"), ("6C}", "6}")]);
    for text in [text.clone(), yaml_documents(&text)[0].to_string()] {
        let mut paths = items(&column(&one("check", text)["errors"], "path")).to_vec();
        paths.sort_by_key(Value::to_string);
        assert_eq!(
            paths,
            ["move.discard", "state.hands.North", "state.hands.North", "state.hands.Suoth", "state.stok"]
        );
    }
}
