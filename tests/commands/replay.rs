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

/// What a page's scripts are given.
fn data_of(page: &str) -> serde_json::Value {
    let (_, data) = page.split_once(r#"id="replay">"#).unwrap();
    serde_json::from_str(data.split_once("</script>").unwrap().0).unwrap()
}

#[test]
fn a_page_offers_a_legal_play_wherever_check_does_and_never_a_flag() {
    let (documents, mut offered, mut flagged) = ([cases("rules.yaml"), cases("fine-points.yaml")].concat(), 0, 0);
    let has_flag = |remarks: &serde_json::Value| [" --", "`--"].iter().any(|flag| remarks.to_string().contains(flag));
    for (document, report) in documents.iter().zip(each("check", &documents)) {
        if report["verdict"] == "illegal" {
            let faults = &data_of(&run("replay --html -", document.to_string()).stdout)["faults"];
            assert_eq!(column(faults, "message"), column(&report["errors"], "message"));
            assert!(faults[0]["instead"].is_string() || report["errors"][0]["instead"].is_null(), "{document}");
            assert!(!has_flag(faults), "{faults}");
            offered += usize::from(faults[0]["instead"].is_string());
            flagged += usize::from(has_flag(&report["errors"]));
        }
    }
    assert!(offered > 50 && flagged > 0, "{offered} {flagged}");
}

/// A game that never ends, because three cards go round between the stock and the line.
fn endless(first_player: &str, turns: usize) -> String {
    let round = ["QH", "2C", "4H"].map(|card| format!("- draw {card}, discard {card}\n"));
    format!(
        "rules: {{line_limit: 1}}\nplayers: [{first_player}, South]\n\
         state: {{next: South, hands: {{South: 3H 6H 10H 4S 8S}}, line: 4H, stock: {{top: QH 2C, count: 2}}}}\nturns:\n{}",
        round.iter().cycle().take(turns).map(String::as_str).collect::<String>()
    )
}

#[test]
fn a_turn_adds_little_to_a_page_however_long_the_names() {
    let name = "N".repeat(1000);
    let size = |turns| run("replay --html -", endless(&name, turns)).stdout.len();
    let each_turn = (size(1100) - size(100)) / 1000;
    assert!((30..100).contains(&each_turn), "{each_turn} bytes a turn");
}

#[test]
#[cfg(target_os = "linux")]
fn the_longest_game_makes_a_page_in_half_a_gigabyte() {
    let mut capped = std::process::Command::new("sh");
    capped.args(["-c", "ulimit -v 500000; exec \"$0\" replay --html -", BINARY]);
    let ran = finish(&mut capped, endless("North", 200_000));
    assert_eq!(ran.status, 0);
    assert_eq!(ran.stdout.matches(r#""did":"#).count(), 200_000);
}
