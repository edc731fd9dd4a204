//! Whole games with seeded fouls, gaps and resignations: an onlooker's record ends as the true game did.

use crate::common::*;
use rand::seq::IteratorRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde_json::{Value, json};
use vazhushal::{Card, Game, Leaving, Outcome, RuleSet, Seat, State, Take, Turn};

const NAMES: [&str; 4] = ["A", "B", "C", "D"];

fn name(seat: Seat) -> &'static str {
    NAMES[seat.index()]
}

fn spelt(cards: impl IntoIterator<Item = Card>) -> String {
    cards.into_iter().map(|card| card.to_string()).collect::<Vec<_>>().join(" ")
}

fn melds(state: &State, seat: Seat) -> Vec<String> {
    state.melds(seat).iter().map(|meld| spelt(meld.cards().iter())).collect()
}

/// Out of turn, a take for nothing, three cards that are no meld, or no discard.
fn foul(state: &State, random: &mut ChaCha8Rng) -> Option<Turn> {
    let kind = random.random_range(0..4);
    let seat = if kind == 0 { state.playing().choose(random)? } else { state.to_move()? };
    let [a, b, c, discard] = state.hand(seat).known.iter().sample(random, 4).try_into().ok()?;
    let mut turn = match kind {
        0 => Turn::drawing().discard(discard),
        1 => Turn::taking(1).discard(discard),
        2 => Turn::drawing().meld([a, b, c]).discard(discard),
        _ => Turn::drawing(),
    };
    turn.player = Some(seat);
    state.check(&turn).err()?;
    turn.stands = true;
    Some(turn)
}

/// A turn as an onlooker writes it, from the table after it.
fn seen(turn: &Turn, seat: Seat, after: &State) -> Value {
    json!({
        "player": name(seat),
        "bury": turn.bury.map(|_| "XX"),
        "draw": turn.draw.map(|_| "stock"),
        "take": if let Some(Take::Count(count)) = turn.take { Some(count) } else { None },
        "table": (!turn.lay.is_nothing()).then(|| melds(after, seat)),
        "discard": turn.discard.map(|card| card.to_string()),
        "stands": turn.stands,
    })
}

/// All that lies face up, and how many cards each holds.
fn now(state: &State, next: Seat) -> Value {
    let by_seat = |of: &dyn Fn(Seat) -> Value| Value::from_iter(state.seats().map(|seat| (name(seat), of(seat))));
    json!({"now": {
        "next": name(next),
        "line": spelt(state.line().iter().copied()),
        "hands": by_seat(&|seat| json!(state.hand(seat).size())),
        "melds": by_seat(&|seat| json!(melds(state, seat))),
    }})
}

/// Plays the next turn. The computer's players never foul, so those are slipped in.
fn play_turn(state: &mut State, may_foul: bool, random: &mut ChaCha8Rng) -> Value {
    let fouled = (may_foul && random.random_bool(0.15)).then(|| foul(state, random)).flatten();
    // Mostly throwing the card drawn lets some games reach a stock-out.
    let slowly = state.stock_top().filter(|_| random.random_bool(0.7)).map(|top| Turn::drawing().discard(top));
    let turn = fouled.or(slowly).filter(|turn| state.check(turn).is_ok()).unwrap_or_else(|| {
        let moves = state.legal_moves();
        moves.go_out.or(moves.takes.into_iter().next()).or(moves.draw).unwrap()
    });
    let seat = turn.player.or(state.to_move()).unwrap();
    state.play(&turn).unwrap();
    seen(&turn, seat, state)
}

/// The onlooker's record, and the true game at its end.
fn real_game(set: RuleSet, seed: u64) -> (Value, State) {
    let (mut random, names) = (ChaCha8Rng::seed_from_u64(seed), &NAMES[..2 + seed as usize % 3]);
    let game = Game::deal(set.for_players(names.len()), names, seed).unwrap();
    let (mut state, mut turns) = (game.state().unwrap().clone(), Vec::new());
    let mut record = yaml_documents(&game.to_yaml()).remove(0);
    record["deal"] = json!({"upcard": spelt([state.line()[0]]), "under": state.under().map(|card| card.to_string())});
    while state.to_move().is_some() && turns.len() < 150 {
        let seat = state.playing().choose(&mut random).unwrap();
        match random.random_range(0..60) {
            0 => {
                state.leave(seat, Leaving::Resigns).unwrap();
                turns.push(json!(format!("{} resigns", name(seat))));
            }
            1 => {
                state.penalise(seat, 7).unwrap();
                turns.push(json!({"player": name(seat), "penalty": 7}));
            }
            2..6 => {
                // The scorekeeper looks away for two turns, unless the game would end in them.
                let mut ahead = state.clone();
                let mut unseen_turn = || (play_turn(&mut ahead, false, &mut random), ahead.to_move()).1;
                if let Some(next) = unseen_turn().and_then(|_| unseen_turn()) {
                    turns.push(now(&ahead, next));
                    state = ahead;
                }
            }
            _ => turns.push(play_turn(&mut state, true, &mut random)),
        }
    }
    let mut showdown = Vec::new();
    for show in state.clone().playing().filter_map(|seat| state.best_show(seat)).collect::<Vec<_>>() {
        state.show(&show).unwrap();
        let (table, left) = (melds(&state, show.player), spelt(state.hand(show.player).known.iter()));
        showdown
            .push(json!({"player": name(show.player), "table": (!table.is_empty()).then_some(table), "left": left}));
    }
    (with(&record, json!({"turns": turns, "showdown": showdown})), state)
}

#[test]
fn an_onlookers_record_of_a_real_table_ends_as_the_game_did() {
    let games = std::env::var("TABLE_GAMES").map_or(45, |games| games.parse().unwrap());
    let sets = [RuleSet::Erase, RuleSet::Chennai, RuleSet::EraseLiteral];
    let (records, ends): (Vec<Value>, Vec<State>) =
        (0..games).map(|seed| real_game(sets[seed as usize / 3 % 3], seed)).unzip();
    let reports = each("check", &records);
    for ((record, end), report) in records.iter().zip(&ends).zip(&reports) {
        let (truth, result) = (end.result(), &report["result"]);
        let winners: Vec<&str> = truth.winners.unwrap().iter().map(name).collect();
        let found = json!([report["errors"], result["outcome"], result["winners"]]);
        assert_eq!(found, json!([[], truth.outcome.name(), winners]), "{record}");
        assert!(truth.scored().all(|(seat, score)| result["scores"][name(seat)] == score), "{record}");
    }
    let rulings = |reports: &[Value]| reports.iter().map(|report| report["rulings"].clone()).collect::<Vec<_>>();
    for form in ["fmt", "fmt --short"] {
        assert_eq!(rulings(&all("check", run(form, as_lines(&records)).stdout)), rulings(&reports), "{form}");
    }
    assert_eq!(column(&each("check --as B", &records).into(), "result"), column(&reports.clone().into(), "result"));

    let kinds: Vec<&Value> =
        reports.iter().flat_map(|report| items(&report["rulings"])).map(|one| &one["kind"]).collect();
    assert!(["foul-stands", "gap", "resigns", "penalty"].iter().all(|kind| kinds.contains(&&json!(kind))));
    let outcomes: Vec<Outcome> = ends.iter().map(|end| end.result().outcome).collect();
    assert!([Outcome::WentOut, Outcome::StockOut, Outcome::Resigned].iter().all(|end| outcomes.contains(end)));
}
