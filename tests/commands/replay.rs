//! `replay`, as text, as events and as a file. What the page does is tested in `tests/browser`.

use crate::common::*;
use serde_json::json;

#[test]
fn a_game_is_told_to_its_result_or_its_fault() {
    for name in ["games/chennai", "games/stock-out", "games/match", "disputes/take-too-deep"] {
        let told = run(&format!("replay fixtures/{name}.yaml"), "").stdout;
        assert_snapshot(&format!("replay-{}", name.split_once('/').unwrap().1), &told);
    }
}

#[test]
fn events_carry_the_state_after_them_and_the_notes() {
    let events = all("replay fixtures/games/erase.yaml --from 5 --at 6", "");
    let turns: Vec<_> = events.iter().filter(|event| event["event"] == "turn").collect();
    assert_eq!(turns.iter().map(|event| event["turn"].clone()).collect::<Vec<_>>(), [5, 6]);
    assert_eq!(turns[1]["notes"], json!(["South was waiting for the eight"]));
    assert_eq!(turns[0]["state"], one("state fixtures/games/erase.yaml --at 5", "")["state"]);
    assert_eq!(events.last().unwrap()["result"]["next"], "North");
}

#[test]
fn every_case_can_be_told_and_ends_as_check_says() {
    for name in ["rules.yaml", "fine-points.yaml", "matches.jsonl", "slips.jsonl"] {
        let (events, reports) =
            (all(&format!("replay fixtures/cases/{name}"), ""), all(&format!("check fixtures/cases/{name}"), ""));
        let errors = |lines: &[serde_json::Value]| {
            lines
                .iter()
                .flat_map(|line| items(&line["errors"]).to_vec())
                .map(|error| error["message"].clone())
                .collect::<Vec<_>>()
        };
        assert_eq!(errors(&events), errors(&reports), "{name}");
    }
}

#[test]
fn a_page_is_written_whole_and_never_over_its_record() {
    let folder = tempfile::tempdir().unwrap();
    let (record, at) = (fixture("games/erase.yaml"), |name: &str| folder.path().join(name));
    std::fs::write(at("game.yaml"), &record).unwrap();
    std::fs::hard_link(at("game.yaml"), at("link.html")).unwrap();
    std::fs::write(at("bad.yaml"), "players: [").unwrap();
    std::fs::write(at("page.html"), "earlier").unwrap();
    let status = |arguments: &str| finish(command(arguments).current_dir(&folder), "").status;
    for wrong in [
        "game.yaml --html ./game.yaml",
        "game.yaml --html link.html",
        "bad.yaml --html page.html",
        "game.yaml --html bad.yaml",
        "game.yaml --html no/page.html",
    ] {
        assert_eq!(status(&format!("replay {wrong}")), 2, "{wrong}");
    }
    let read = |name| std::fs::read_to_string(at(name)).unwrap();
    assert_eq!((read("game.yaml"), read("page.html")), (record, "earlier".into()));
    assert_eq!(status("replay game.yaml --html page.html"), 0);
    assert!(read("page.html").trim_end().ends_with("</html>") && !read("page.html").contains("src="));
    assert_eq!(folder.path().read_dir().unwrap().count(), 4);
}

#[test]
fn names_and_notes_stay_text_in_a_page() {
    let plain = fixture("games/erase.yaml");
    let hostile =
        plain.replace("South was waiting for the eight", "'</script><!-- /*DATA*/'").replace("North", "<b>&amp;");
    let tags = |record: &str| run("replay --html -", record).stdout.matches(['<', '&']).count();
    assert!(tags(&plain) > 20);
    assert_eq!(tags(&hostile), tags(&plain));
}
