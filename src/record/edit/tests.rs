//! Whatever the layout, an edit does what it says, and keeps every comment.

use super::*;
use crate::engine::{Happening, Leaving, Play, Turn};
use crate::record::{Document, Read, TurnOrIncident, read_document};
use rand::{RngExt, SeedableRng};

const HEAD: &str = "players: [Meena, Ravi]\ndealer: Meena\ndeal: {upcard: 9D}\n";
const LAYOUTS: [&str; 10] = [
    "turns:  # a\n  - 2c  # b\n  # c\n  - Ravi: 3c\n  - draw: stock  # d\n    # e\n    discard: 4C\n  - {draw: stock, discard: 5C} # f\n# g\n",
    "turns:\n- 2c\n- 3c # a - b\n- # c\n  4c\n- 5c",
    "turns: [2c, 3c, {draw: stock, discard: 4C}, 5c]  # a\n",
    "turns: [  # a\n  2c,  # b\n  {draw: stock,  # c\n   discard: 3C},\n  4c,\n  5c  # d\n  ]\n",
    "turns: |  # a\n  # b\n  2c  # c\n\n  3c\n  4c\n  5c # d\nnote: last\n",
    "turns: |\n  - 2c\n  - 3c\n  - 4c  # a\n  - 5c\n",
    "turns: \"2c\\n3c\\n4c\\n5c\"  # a\n",
    "turns:\n  1: 2c  # a\n  2: 3c\n  3: {draw: stock, discard: 4C}  # b\n  4: 5c\n",
    "turns:  # a\n",
    "move: 2c  # a\n",
];

fn read(text: &str) -> Read<'_, Document> {
    read_document(Source::inline(text), None).unwrap_or_else(|unreadable| panic!("{text}\n{unreadable:?}"))
}

fn entries(play: &Play) -> Vec<TurnOrIncident> {
    let game = &play.games[0];
    let mut entries: Vec<TurnOrIncident> = game.turns.iter().cloned().map(TurnOrIncident::Turn).collect();
    for (index, incident) in game.incidents.iter().enumerate() {
        entries.insert(incident.after + index, TurnOrIncident::Incident(incident.what.clone()));
    }
    entries
}

fn assert_comments_kept(old: &str, new: &str) {
    for comment in old.lines().filter_map(|line| Some(line[line.find('#')?..].trim_end())) {
        assert!(new.contains(comment), "{comment} is lost from\n{new}");
    }
}

#[test]
fn any_changes_to_the_turns_are_made_at_once() {
    let json = r#"{"players": ["Meena", "Ravi"], "dealer": "Meena", "deal": {"upcard": "9D"}, "turns": ["2c", "3c", "4c", "5c"]}"#;
    let yaml = LAYOUTS.map(|turns| format!("{HEAD}{turns}"));
    let (mut random, mut made) = (rand_chacha::ChaCha8Rng::seed_from_u64(1), 0);
    let texts: Vec<String> =
        yaml.iter().flat_map(|text| [text.clone(), text.replace('\n', "\r\n")]).chain([json.into()]).collect();
    for text in texts.iter().cycle().take(100 * texts.len()) {
        let Read { source, tree, value: Document { players, play, .. } } = read(text);
        let (old, mut edits, mut expected) = (entries(&play), Vec::new(), Vec::new());
        let turn = Turn { player: Some(Seat(1)), stands: true, ..Turn::drawing().discard(Card::JOKER) };
        let leaves = Happening::Leaves { player: Seat(0), how: Leaving::Forfeits };
        let mut swapped = None;
        for at in 0..=old.len() {
            while random.random_ratio(1, 6) {
                edits.push(StepEdit::Insert(at, NewStep::incident(&players, &leaves)));
                expected.push(TurnOrIncident::Incident(leaves.clone()));
            }
            match (old.get(at), swapped.take(), random.random_range(0..8)) {
                (None, ..) => {}
                (_, Some(earlier), _) => expected.push(earlier),
                (_, _, 0) => edits.push(StepEdit::Remove(at)),
                (_, _, 1) => {
                    edits.push(StepEdit::Replace(at, NewStep::turn(&players, &turn)));
                    expected.push(TurnOrIncident::Turn(turn.clone()));
                }
                (Some(own), _, 2) if at + 1 < old.len() => {
                    edits.push(StepEdit::Swap(at, at + 1));
                    expected.push(old[at + 1].clone());
                    swapped = Some(own.clone());
                }
                (Some(own), ..) => expected.push(own.clone()),
            }
        }
        // Two changes that both concern the last line may be refused.
        let Some(new) = (Editor { source }).edit_steps(&tree, Key::Turns, &edits) else {
            assert!(
                edits.len() > 1
                    && edits.iter().any(|edit| matches!(edit, StepEdit::Insert(at, _) if *at >= old.len() - 1)),
                "{text}"
            );
            continue;
        };
        let after = read(&new).value;
        assert_eq!((entries(&after.play), after.warnings), (expected, Vec::new()), "{new}");
        assert_comments_kept(text, &new);
        assert_eq!(new.contains('\r'), text.contains('\r'));
        made += edits.len();
    }
    assert!(made > 2000);
}

fn edited(text: &str, edit: impl FnOnce(Editor, &Node) -> Option<String>) -> String {
    let Read { source, tree, .. } = read(text);
    let new = edit(Editor { source }, &tree).unwrap();
    assert_comments_kept(text, &new);
    read(&new);
    new
}

#[test]
fn a_claim_goes_and_its_comments_and_notes_stay() {
    for (result, left) in [
        ("result:  # signed\n  # objection\n  winner: Ravi\n", "# signed\n# objection\n"),
        ("result: {outcome: unfinished, next: Ravi}\n", ""),
        ("result: {winner: Ravi, note: late, outcome: went-out}  # a\n", "result: {note: late}  # a\n"),
        ("result:\n  scores:  # a\n    Ravi: 3\n  note: late\n", "result:\n  # a\n  note: late\n"),
    ] {
        assert_eq!(
            edited(&format!("{HEAD}{result}"), |editor, tree| editor.remove_claim(tree)),
            format!("{HEAD}{left}")
        );
    }
}

#[test]
fn a_key_goes_where_canonical_form_has_it() {
    let put =
        |text: &str, key, value: &str| edited(text, |editor, tree| Some(editor.put(tree, key, &Node::text(value))));
    assert_eq!(put(&format!("# night\n{HEAD}"), Key::Event, "Open"), format!("# night\nevent: Open\n{HEAD}"));
    let changed = put(&format!("rules:\n  base: erase  # ours\n  wins: 2\n{HEAD}"), Key::Rules, "chennai");
    assert_eq!(changed, format!("rules:\n  chennai  # ours\n{HEAD}"));
}

#[test]
fn a_player_is_renamed_wherever_they_are_named() {
    let list = "players: Meena, Ravi  # clockwise\ndealer: Ravi\ndeal: {upcard: 9D, hands: {Ravi: 13}}\nturns:\n  - Ravi discards 7s\n  \
                - 2. Ravi: 8s\n  - {player: Ravi, penalty: 5, note: Ravi}\n  - now Ravi, Ravi holds 9\n  - now: {next: Ravi}\n\
                result: {scores: {Meena: 1, Ravi: 2}}\n";
    let block = "players: [Meena, Ravi]\ndealer: Meena\ndeal: {upcard: 9D}\nturns: |\n  7s\n  Ravi: 8s  # slow\n  Ravi resigns\n";
    for text in [list, block] {
        let renamed = |name| edited(text, |editor, tree| editor.rename(tree, Seat(1), name));
        assert_eq!(renamed("Mary Ann"), text.replace("Ravi", "Mary Ann").replace("note: Mary Ann", "note: Ravi"));
        let (odd, old) = (read(&renamed("No#1")).value, read(text).value);
        assert_eq!((&odd.players[1][..], odd.play), ("No#1", old.play));
    }
}
