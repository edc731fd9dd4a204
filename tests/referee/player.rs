//! The strong player, and the hints and grades that rest on it.

use crate::common::*;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde_json::{Value, json};
use vazhushal::{Bot, CannotPlay, Code, Computer, Game, RuleSet, State, Strength, Tournament, Turn};

/// Ravi's wipe of two cards makes two melds.
const POSITION: &str = "--hand 'Ravi: 8D 10D 6S 6C 3C KH' --melds '2H 3H 4H' --line 'QH 9D 6H' --stock 20";

fn strong(samples: u32) -> Computer {
    let mut computer = Computer::new(Strength::Strong);
    computer.effort.samples = samples;
    computer
}

/// Plays on to the end, or for 200 turns. The engine refuses no turn.
fn play_on(state: &mut State, computer: Computer) {
    for _ in 0..200 {
        if state.to_move().is_some() {
            let turn = computer.turn(state).unwrap_or_else(|| panic!("no turn in {state:?}"));
            state.play(&turn).unwrap_or_else(|refusal| panic!("{refusal}: {turn:?} in {state:?}"));
        }
    }
}

#[test]
fn it_plays_legal_games_under_any_options() {
    let options: [(&str, &[&str]); 9] = [
        ("jokers", &["0", "3", "8"]),
        ("wild", &["printed", "opposite-colour", "same-rank"]),
        ("opener", &["clean-meld", "pure-sequence"]),
        ("draw", &["plain", "plain", "exchange"]),
        ("take", &["line", "line", "none"]),
        ("going_out", &["any", "discard"]),
        ("joker_upcard", &["free", "meld", "redraw", "restart"]),
        ("line_limit", &["0", "0", "1", "5"]),
        ("decks", &["2"]),
    ];
    let random = &mut ChaCha8Rng::seed_from_u64(1);
    for seed in 0..30 {
        let set: String =
            options.iter().map(|(name, values)| format!(" --set {name}={}", values.choose(random).unwrap())).collect();
        let players = random.random_range(2..=6);
        let flags = format!("--rules chennai{set} --players {players} --seed {seed} --strength strong --samples 2");
        let report = one("check", run(&format!("simulate {flags} --turns 300"), "").stdout);
        assert!(
            report["verdict"] == "legal" && (report["result"]["outcome"] != "unfinished" || report["turns"] == 300),
            "{flags}: {report}"
        );
    }
}

#[test]
fn every_level_plays_on_after_fouls_gaps_and_resignations() {
    let game = Game::read(
        "players: [A, B, C]
state: {next: A, hands: {A: 2S 9H KD 4C 5C JS JH, B: 7S 7H JK 3D 8C QC, C: AS 2D 10H}, line: 6C JD, stock: 30}
turns:
  - {draw: 2H, meld: [2S 9H KD], discard: 2H, stands: true}
  - {draw: 5D, meld: [7S 7H JK], discard: 5D, stands: true}
  - {now: {next: A, line: 6C JD 2H 5D 3C}}
  - {player: C, resigns: true}
  - {player: B, penalty: 10}",
    )
    .unwrap();
    for seed in 0..10 {
        for computer in [strong(4), Computer::new(Strength::Solver), Computer::new(Strength::Quick)] {
            let mut state = game.state().unwrap().sampled(seed);
            play_on(&mut state, computer);
            assert_eq!(state.to_move(), None);
        }
    }
}

#[test]
fn cards_that_it_has_not_seen_make_no_difference() {
    let mut state = State::deal(RuleSet::Chennai.for_players(3), 3, 5).unwrap();
    while let Some(seat) = state.to_move() {
        let redealt = state.as_seen_by(seat).sampled(9);
        assert_eq!(strong(8).begin(&state), strong(8).begin(&redealt));
        state.play(&strong(8).turn(&state).unwrap()).unwrap();
    }
}

#[test]
fn it_beats_the_solver() {
    let tournament = Tournament::new(RuleSet::Chennai.for_players(2), 100);
    let share = tournament.play(&mut [&mut strong(1), &mut Computer::new(Strength::Solver)]).unwrap()[0];
    assert!(share.mean - share.margin > 0.5, "{share:?}");
}

/// Has a look at the top of the stock, and then takes from the line.
struct Peeper;

impl Bot for Peeper {
    fn begin(&mut self, view: &State) -> Option<Turn> {
        assert!(view.stock_top().is_none() && view.seats().filter(|seat| view.hand(*seat).is_shown()).count() == 1);
        Some(Turn::drawing())
    }

    fn finish(&mut self, view: &State, _: &Turn) -> Option<Turn> {
        Some(Turn::taking(1).discard(*view.line().last()?))
    }
}

#[test]
fn a_bot_sees_only_its_view_and_is_held_to_its_draw() {
    let tournament = Tournament::new(RuleSet::Chennai.for_players(2), 1);
    let Err(CannotPlay::Turn(bad)) = tournament.play(&mut [&mut strong(1), &mut Peeper]) else {
        panic!("it was let play")
    };
    assert_eq!((bad.bot, bad.faults[0].code()), (1, Code::CardNotHeld));
    assert!(matches!(tournament.play(&mut [&mut Peeper]), Err(CannotPlay::Deal(_))));
}

#[test]
fn choose_takes_a_strength_and_decides_in_two_steps() {
    let document = "{players: [A, B], state: {next: A, hands: {A: 4H 5H 6H 9S 10S KD, B: 7}, line: 2C, stock: 20}}";
    let request = json!({"command": "choose", "document": document, "strength": "strong", "samples": 30});
    let answers =
        served(&[request.clone(), with(&request, json!({"move": "draw js"})), with(&request, json!({"samples": 0}))]);
    assert_eq!(answers[0]["output"][0]["move"], json!({"player": "A", "draw": "stock"}));
    let turn = &answers[1]["output"][0]["move"];
    assert_eq!((items(&turn["meld"]).len(), &turn["discard"]), (2, &json!("KD")));
    assert_eq!(answers[2]["status"], 2);
}

#[test]
fn a_hint_ranks_the_pick_ups_and_then_the_discards() {
    let text = |more: &str| run(&format!("hint {POSITION} --samples 200 {more}"), "").stdout;
    assert_snapshot("hint", &[text(""), text("--move w2"), text("--move 'draw 5h'")].join("\n"));
    let hint = one(&format!("hint {POSITION} --samples 200"), "");
    let mut takes: Vec<Option<u64>> =
        items(&hint["choices"]).iter().map(|choice| choice["move"]["take"].as_u64()).collect();
    assert_eq!(takes[0], Some(2));
    takes.sort_unstable();
    assert_eq!(takes, [None, Some(1), Some(2)]);
}

#[test]
fn a_hint_offers_every_take_and_only_legal_turns() {
    let games = all("simulate --rules chennai --players 3 --games 2 --turns 16", "");
    let positions: Vec<Value> =
        games.iter().flat_map(|game| (0..items(&game["turns"]).len()).map(|at| cut(game, at))).collect();
    let (hints, mut proposed) = (each("hint --samples 4", &positions), Vec::new());
    for ((position, hint), moves) in positions.iter().zip(&hints).zip(each("moves", &positions)) {
        assert_eq!(items(&hint["choices"]).len(), items(&moves["takes"]).len() + 1, "{hint}");
        for choice in items(&hint["choices"]) {
            let mut game = position.clone();
            game["turns"].as_array_mut().unwrap().push(choice["move"].clone());
            proposed.push(game);
        }
    }
    assert!(proposed.len() > positions.len() + 5);
    each("check --partial", &proposed).iter().for_each(|report| assert_eq!(report["verdict"], "legal", "{report}"));
}

#[test]
fn a_card_that_is_known_to_be_on_top_may_still_be_drawn() {
    let record = "{rules: {base: erase, line_limit: 1}, players: [A, B], turns: ['draw 9c, 9c'],
        state: {next: B, hands: {A: 4H 5H 6H 9S 10S KD, B: 7}, line: JS, stock: 1}}";
    let choice = &one("hint --samples 4", record)["choices"][0];
    assert_eq!((&choice["text"], &choice["move"]), (&json!("draw JS"), &json!({"draw": "stock"})));
}

#[test]
fn where_there_is_no_hint_it_says_why() {
    for (flags, why) in [
        ("fixtures/games/chennai.yaml", "has ended"),
        ("fixtures/games/onlooker.yaml --at 1", "whole hand"),
        ("--hand '2S 9H' --as South", "North's turn"),
        ("--hand '2S 9H' --move draw", "the card that was drawn"),
    ] {
        let hint = one(&format!("hint {flags}"), "");
        assert!(items(&hint["choices"]).is_empty() && hint["message"].as_str().unwrap().contains(why), "{hint}");
    }
    assert_eq!(run(&format!("hint {POSITION} --move w3"), "").status, 1);
    assert_eq!(run(&format!("hint {POSITION} --samples 0"), "").status, 2);
}

/// A throws away a joker, and `others` are B's hand and the stock.
fn joker_thrown(others: [&str; 2]) -> String {
    let [hand, stock] = others;
    format!(
        "players: [A, B]
state: {{next: A, hands: {{A: 4H 5H 6H 9S 10S KD 2C JK, B: {hand}}}, line: QC, stock: {{count: 20, top: {stock}}}}}
turns: ['jk', 'draw, 3s']"
    )
}

#[test]
fn a_review_grades_each_decision_on_what_its_player_had_seen() {
    let (record, other) =
        (joker_thrown(["3S 7D 8D JC AH 5C 9H", "7C 2D"]), joker_thrown(["3S 4S 5S AD AC AS 8C", "7C KS"]));
    assert_snapshot("grade", &run("review --grade --samples 300", &record).stdout);
    let (review, plain) = (one("review --grade --samples 300", &record), one("review", &record));
    assert_eq!(without(&review, &["grades"]), plain);
    let (grades, other) = (&review["grades"], &one("review --grade --samples 300", other)["grades"]);
    let thrown = &grades["decisions"][0];
    assert_eq!(
        [&thrown["step"], &thrown["grade"], &thrown["mattered"]],
        [&json!("discard"), &json!("blunder"), &json!(true)]
    );
    assert_eq!(*thrown, other["decisions"][0]);
    assert_eq!(column(&grades["chances"], "turn"), json!([0, 1, 2]));
    assert!(other["chances"][0]["chances"][1].as_f64() > grades["chances"][0]["chances"][1].as_f64());
}

#[test]
fn hidden_hands_are_not_graded_and_the_chances_end_with_the_result() {
    let grades = &one("review --grade --samples 4", run("simulate --hide --strength solver", "").stdout)["grades"];
    assert!(items(&grades["decisions"]).is_empty() && grades["players"][0]["hidden"].as_u64() > Some(2));
    for moment in items(&grades["chances"]) {
        let sum: f64 = items(&moment["chances"]).iter().filter_map(Value::as_f64).sum();
        assert!((sum - 1.).abs() < 0.01, "{moment}");
    }
    assert!(items(&items(&grades["chances"]).last().unwrap()["chances"]).contains(&json!(1.0)));
}

#[test]
fn no_card_is_made_up_while_one_is_known_to_be_held() {
    let instead = |turn: &str| {
        one(&format!("check --hand '3S 6H 7C 8S 3C 4C' --line '2C 9H KD' --players 3 --move '{turn}'"), "")["errors"][0]
            ["instead"]
            .clone()
    };
    assert_eq!(instead("w2, 9h"), json!({"draw": "stock", "discard": "8S"}));
    assert_eq!(instead("w2, 7c 8s 9h, kd"), json!({"draw": "stock", "discard": "8S"}));
    // 8D 9D 10D would use both known cards, and 9D 10D JD leaves one.
    let moves = one("moves --hand '8D 10D XX XX' --melds 'JD QD KD AD' --line 9D", "");
    assert_eq!(moves["takes"][0]["move"]["discard"], "8D");
}
