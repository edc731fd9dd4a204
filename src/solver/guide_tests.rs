//! Compares the two guides on pools too large for brute force, which checks the sweep in `tests.rs`.

use super::bound::Objective;
use super::task::{Duty, Task};
use super::*;
use crate::cards::{Card, CardSet, Rank, Suit};
use crate::engine::{Meld, MeldRules};
use crate::rules::{Opener, RuleSet, Rules, Wild};
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use std::ops::ControlFlow;

struct TestPlayer {
    rules: Rules,
    meld_rules: MeldRules,
    melds: Vec<Meld>,
    hand: Vec<Card>,
}

/// Most of two packs' cards within a few suits and ranks, so that doubles abound and M6 and R7 often bind.
fn player(random: &mut ChaCha8Rng) -> TestPlayer {
    let mut rules = RuleSet::Chennai.for_players(3);
    rules.wild = *[Wild::Printed, Wild::OppositeColour, Wild::SameRank].choose(random).unwrap();
    rules.opener = *[Opener::CleanMeld, Opener::PureSequence].choose(random).unwrap();
    rules.joker_in_hand = random.random_range(0..30);
    let (low, suits) = (random.random_range(0..13), random.random_range(1..=4));
    let card = |place: u32, suit: &Suit| Card::new(Rank::at(place % 13 + 1), *suit);
    let places = low..low + random.random_range(3..=2 + 11 / suits as u32);
    let mut hand: Vec<Card> =
        places.flat_map(|place| Suit::ALL[..suits].iter().flat_map(move |suit| [card(place, suit); 2])).collect();
    hand.shuffle(random);
    hand.truncate(hand.len() - random.random_range(0..=hand.len() / 2));
    hand.extend(vec![Card::JOKER; random.random_range(0..5)]);
    hand.shuffle(random);
    let under = card(random.random_range(0..13), Suit::ALL.choose(random).unwrap());
    let (meld_rules, mut melds) = (MeldRules::new(&rules, Some(under)), Vec::new());
    for _ in 0..random.random_range(0..5) {
        let (pool, mut found) = (hand.iter().skip(2).copied().collect::<CardSet>(), Vec::new());
        let _ = melds_around(meld_rules.wilds, pool.iter().take(1).collect(), pool, 1, &mut |cards| {
            found.extend(Some(meld_rules.meld(cards)).filter(|meld| meld.is_valid() && !melds.contains(meld)));
            ControlFlow::<()>::Continue(())
        });
        if let Some(meld) = found[..found.len().min(6)].choose(random) {
            let mut melded = meld.cards;
            hand.retain(|card| !melded.remove(*card));
            melds.push(*meld);
        }
    }
    TestPlayer { rules, meld_rules, melds, hand }
}

fn task<'t>(player: &'t TestPlayer, random: &mut ChaCha8Rng) -> Task<'t> {
    let hand: CardSet = player.hand.iter().copied().collect();
    let plain = Task::plain(&player.rules, player.meld_rules, &player.melds, hand);
    let goal = *[Objective::AnyTable, Objective::FewestLeft, Objective::MostPoints].choose(random).unwrap();
    if goal == Objective::MostPoints {
        return Task { goal, needs_opener: random.random_bool(0.8), ..plain };
    }
    let (deepest, held) = (player.hand[0], player.hand.iter().skip(3).copied().collect());
    let duties = if player.melds.is_empty() {
        [Duty::None, Duty::InOpener(deepest), Duty::OpenerFrom(held, Some(deepest)), Duty::OpenerFrom(held, None)]
    } else {
        [Duty::None, Duty::InNewMeld(deepest), Duty::InNewMeld(deepest), Duty::InNewMeld(deepest)]
    };
    Task {
        goal,
        most_loss: if goal == Objective::FewestLeft { random.random_range(0..3) } else { 0 },
        required: CardSet::EMPTY.with(deepest),
        duty: *duties.choose(random).unwrap(),
        frozen: random.random_bool(0.2),
        keep_a_card: random.random_bool(0.5),
        distinct: random.random_bool(0.9),
        ..plain
    }
}

/// Checks that a table is sound, and gives its loss if the task is to find the least.
fn checked(task: &Task, table: &[CardSet]) -> Option<u32> {
    let melded: CardSet = task.earlier.iter().map(|meld| meld.cards).sum();
    let (owned, used) = (task.hand.plus(melded), table.iter().copied().sum::<CardSet>());
    let (melds, kept) = (table.iter().map(|cards| task.meld_rules.meld(*cards)), owned.minus(used));
    assert_eq!(table.iter().map(|meld| meld.len()).sum::<u32>() + kept.len(), owned.len());
    assert!(used.holds(melded.plus(task.required)) && !(task.keep_a_card && kept.is_empty()));
    assert!(melds.clone().all(|meld| meld.is_valid()));
    // Earlier melds with no opener are what a foul left, and then none is needed (A1).
    let is_excused = !task.earlier.is_empty() && !task.earlier.iter().any(Meld::is_opener);
    assert!(!task.needs_opener || is_excused || melds.clone().any(|meld| meld.is_opener()));
    assert!(!task.distinct || (0..table.len()).all(|at| !table[..at].contains(&table[at])));
    let loss = kept.iter().map(|card| task.loss_of_keeping(card)).sum::<u32>()
        + table.iter().map(|meld| task.loss_of_melding(*meld)).sum::<u32>();
    assert!(task.goal == Objective::MostPoints || loss <= task.most_loss);
    (task.goal == Objective::MostPoints).then_some(loss)
}

#[test]
fn prices_and_the_sweep_agree() {
    let count = std::env::var("SOLVER_POSITIONS").ok().and_then(|count| count.parse().ok()).unwrap_or(1500);
    let (mut random, mut met, mut unmet) = (ChaCha8Rng::seed_from_u64(5), 0, 0);
    for _ in 0..count {
        let player = player(&mut random);
        let task = task(&player, &mut random);
        let answer = |steps, sweep_steps| {
            let table = Solver { sweep_steps, ..Solver::new(steps) }.table(task);
            table.map(|table| table.map(|table| checked(&task, &table)))
        };
        let Ok(by_sweep) = answer(300_000, u64::MAX) else { continue };
        let (melds, hand) = (&player.melds, task.hand);
        assert_eq!(answer(Solver::THOROUGH, 0), Ok(by_sweep), "{:?} {:?} {hand:?} {melds:?}", task.goal, task.duty);
        *(if by_sweep.is_some() { &mut met } else { &mut unmet }) += 1;
    }
    assert!(met > count / 2 && unmet > count / 10, "too few of the tasks are interesting: {met}, {unmet}");
}
