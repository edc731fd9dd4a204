//! `fmt --check` and `fmt --write`: files are replaced only when nothing is lost.

use crate::common::*;

const TYPED: &str = "\
# Club night
players: Meena, Ravi   # clockwise
dealer: Ravi
deal: {upcard: 9d}  # a new pack
turns:
  # first round
  - 7s   # slow
  - discard: 8s  # on purpose?
    draw: stock
    note: 'table #2'

  # second round
  - 2c
# and so to bed
";

#[test]
fn comments_stay_with_what_they_are_about() {
    let folder = Folder::of(&[("game.yaml", TYPED)]);
    assert_eq!((folder.run("fmt . --check").status, folder.read("game.yaml")), (1, TYPED.into()));
    assert_eq!(folder.run("fmt . --write").status, 0);
    assert_snapshot("formatted_in_place", &folder.read("game.yaml"));
    let again = folder.run("fmt . --check");
    assert_eq!((again.status, again.stdout), (0, String::new()));
}

#[test]
fn a_comment_on_a_key_left_empty_is_put_on_no_other() {
    let typed =
        "players: [A, B]\nsite: ~  # where?\ndealer: A\ndeal: {upcard: 9d}\nshowdown: []  # forgot\nresult:  # ask B\n";
    let folder = Folder::of(&[("game.yaml", typed)]);
    assert_eq!(["--write", "--check"].map(|flag| folder.run(&format!("fmt . {flag}")).status), [0, 0]);
    let new = folder.read("game.yaml");
    let commented: Vec<&str> = new.lines().filter(|line| line.contains('#')).collect();
    assert_eq!(commented, ["# site:  # where?", "# showdown:  # forgot", "# result:  # ask B"]);
}

#[test]
fn every_fixture_keeps_its_reports_and_its_comments() {
    let comments = |text: &str| {
        let mut found: Vec<String> =
            text.lines().filter_map(|line| Some(line[line.find("# ")?..].trim().into())).collect();
        found.sort();
        found
    };
    let mut written = 0;
    for entry in ["games", "disputes"].iter().flat_map(|name| path("fixtures").join(name).read_dir().unwrap()) {
        let file = entry.unwrap().path();
        let (name, text) = (file.file_name().unwrap().to_str().unwrap(), std::fs::read_to_string(&file).unwrap());
        let folder = Folder::of(&[(name, &text)]);
        let ran = folder.run(&format!("fmt {name} --write"));
        let new = folder.read(name);
        assert_eq!(
            (ran.status, comments(&new), run("fmt", &new).stdout),
            (0, comments(&text), run("fmt", &text).stdout),
            "{name}"
        );
        assert_eq!(folder.run(&format!("fmt {name} --check")).status, 0, "{name}");
        written += usize::from(new != text);
    }
    assert!(written > 5);
}

#[test]
fn a_file_keeps_its_syntax() {
    let game = r#"{"result": {"winner": "a"}, "players": ["A", "B"]}"#;
    let line = r#"{"vazhushal":1,"rules":"erase","players":["A","B"],"result":{"winner":"A"}}"#;
    let yaml = "vazhushal: 1\nrules: erase\nplayers: [A, B]\nresult: {winner: A}\n";
    for (text, expected) in [
        (format!("{game}\n{game}"), format!("{line}\n{line}\n")),
        (format!("[{game}, {game}]"), format!("[\n{line},\n{line}\n]\n")),
        (
            format!("# one\n- {game}\n# two\n- {game} # three\n"),
            format!("# one\n{yaml}# two\n---\n{}  # three\n", yaml.trim_end()),
        ),
    ] {
        let folder = Folder::of(&[("games", &text)]);
        assert_eq!((folder.run("fmt games --write").status, folder.read("games")), (0, expected));
    }
}

#[test]
fn a_file_keeps_its_line_ends() {
    assert_eq!(run("fmt --check fixtures/input/crlf-canonical.yaml", "").status, 0);
    let plain = Folder::of(&[("game.yaml", TYPED)]);
    plain.run("fmt . --write");
    for (mark, end) in [("", "\r\n"), ("\u{feff}", "\r\n"), ("", "\r")] {
        let saved = |text: &str| format!("{mark}{}", text.replace('\n', end));
        let folder = Folder::of(&[("game.yaml", &saved(TYPED))]);
        assert_eq!(
            (folder.run("fmt . --write").status, folder.read("game.yaml")),
            (0, saved(&plain.read("game.yaml")))
        );
    }
}

#[test]
fn a_file_that_would_lose_something_is_left_alone_with_the_reason() {
    let start = "players: [A, B]\ndealer: A\ndeal: {upcard: 9d}\n";
    for (text, reason) in [
        (format!("{start}---\nplayers: ["), "document 2 cannot be read"),
        (format!("{start}turns: |\n  7s # slow\n  8s\n"), "comment"),
        (format!("{start}turns: [{{turn: 2, draw: stock, discard: 7S}}]"), "the number of a turn"),
        (format!("{start}turns: [{{draw: stock, discard: {{rank: 7, suit: S, note: bent}}}}]"), "a note"),
        (format!("```yaml\n{start}```\n"), "fence"),
    ] {
        let folder = Folder::of(&[("a.yaml", &text), ("b.yaml", start)]);
        let ran = folder.run("fmt . --write");
        assert!(ran.status == 2 && ran.stderr.contains(reason), "{text}\n{}", ran.stderr);
        assert_eq!((folder.read("a.yaml"), folder.run("fmt b.yaml --check").status), (text, 0));
    }
    for flags in ["--game 1", "--rules chennai", "--set wins=2", "--as A", "--check"] {
        let folder = Folder::of(&[("a.yaml", start)]);
        assert_eq!(
            (folder.run(&format!("fmt a.yaml --write {flags}")).status, folder.read("a.yaml")),
            (2, start.into()),
            "{flags}"
        );
    }
}

#[test]
#[cfg(unix)]
fn a_link_stays_a_link_and_permissions_stay() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let folder = Folder::of(&[("game.yaml", TYPED)]);
    let (file, link) = (folder.0.path().join("game.yaml"), folder.0.path().join("link.yaml"));
    std::fs::set_permissions(&file, PermissionsExt::from_mode(0o640)).unwrap();
    symlink(&file, &link).unwrap();
    assert_eq!(folder.run("fmt link.yaml --write").status, 0);
    assert!(link.is_symlink() && folder.read("game.yaml") != TYPED && folder.0.path().read_dir().unwrap().count() == 2);
    assert_eq!(file.metadata().unwrap().permissions().mode() & 0o777, 0o640);
}
