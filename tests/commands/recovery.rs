//! One bad document, or file, never costs another its report.

use crate::common::*;
use serde_json::{Value, json};

fn game(id: &str) -> Value {
    json!({"id": id, "players": ["N", "S"], "state": {"next": "N", "hands": {"N": "2C 3C"}}})
}

fn yaml(id: &str) -> String {
    serde_yaml::to_string(&game(id)).unwrap()
}

/// The id of each legal document, and `!` for each other report.
fn outline(arguments: &str, input: impl AsRef<[u8]>) -> String {
    let mark = |report: &Value| {
        if report["verdict"] == "legal" { report["id"].as_str().unwrap().into() } else { "!".to_owned() }
    };
    all(arguments, input).iter().map(mark).collect()
}

#[test]
fn a_json_line_torn_anywhere_spoils_only_itself() {
    let (a, b, whole) = (game("a"), game("b"), game("x").to_string());
    let between: String = (1..whole.len()).map(|cut| format!("{a}\n{}\n", &whole[..cut])).collect();
    for flags in ["", "--input json", "--input jsonl"] {
        assert_eq!(outline(&format!("check {flags}"), format!("{between}{b}")), "a!".repeat(whole.len() - 1) + "b");
    }
    for cut in [1, 2, 7, 20, whole.len() - 1] {
        assert_eq!(outline("check", format!("{}\n{b}\n", &whole[..cut])), "!b");
        assert_eq!(outline("check", format!("{a}\n{}", &whole[..cut])), "a!");
    }
    assert_eq!(outline("check", format!("{a}\nnot json\n\n7\n{b}{a}\n")), "a!!ba");
    assert_eq!(
        outline("check", [format!("{a}\n{{\"id\":\"").as_bytes(), b"\xff\"}\n", b.to_string().as_bytes()].concat()),
        "a!b"
    );
}

#[test]
fn a_broken_item_of_an_array_spoils_only_itself() {
    let (a, b) = (game("a"), game("b"));
    assert_eq!(outline("check", format!("[{a},{{\"players\":[1,,2]}},7,{b}]")), "a!!b");
    assert_eq!(outline("check", format!("[\n{a},\n{{\"players\":[\"N\n{b}\n]")), "a!b");
    assert_eq!(outline("check", format!("[{a},{b}")), "ab!");
    assert_eq!(outline("check", format!("[{a},{b},]")), "ab!");
    assert_eq!(outline("check", format!("{a:#}\n{}\n{b:#}\n", format!("{a:#}").replacen('}', "", 1))), "a!b");
    assert_eq!(outline("check", "[]"), "!");
}

#[test]
fn a_yaml_error_spoils_only_its_document() {
    let (a, b) = (yaml("a"), yaml("b"));
    for broken in ["players: [N, S", "a: 'open", "a: *nowhere", "\ta: 1", "a: b: c", "just words", "a: |\n  text", "{"]
    {
        assert_eq!(outline("check", format!("---\n{a}---\n{broken}\n---\n{b}---\n")), "a!b", "{broken}");
    }
    let item = |text: &str| format!("- {}\n", text.trim_end().replace('\n', "\n  "));
    assert_eq!(outline("check", [item(&a), item("players: [N, S"), item(&b)].concat()), "a!b");
    assert_eq!(outline("check", format!("{a}---\n{}\n---\n{b}", game("j"))), "ajb");
}

#[test]
fn items_of_a_yaml_list_share_their_anchors() {
    let list = "- {id: a, players: &table [N, S], state: &start {next: N, hands: {N: 2C}}}\n- {id: b, players: *table, state: *start}\n";
    assert_eq!(outline("check", list), "ab");
}

#[test]
fn a_directory_is_searched_in_order() {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in [
        ("b.yaml", yaml("b")),
        ("a/z.JSON", game("a").to_string()),
        ("c.yml", String::new()),
        ("d.jsonl", as_lines(&[game("d"), game("e")])),
        ("readme.txt", "not a record".into()),
        (".git/f.json", "{".into()),
    ] {
        let path = folder.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, text).unwrap();
    }
    let folder = shlex::try_quote(folder.path().to_str().unwrap()).unwrap();
    assert_eq!(outline(&format!("check {folder} missing.yaml - benches"), yaml("s")), "ab!de!s!");
}

#[test]
fn a_gzip_file_cut_short_keeps_its_whole_documents() {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::none());
    std::io::Write::write_all(&mut encoder, ["a", "b", "c"].map(yaml).join("---\n").as_bytes()).unwrap();
    let bytes = encoder.finish().unwrap();
    assert_eq!(outline("check", &bytes[..bytes.len() - 12]), "ab!");
}
