//! The players `quick` and `solver`, which do not look beyond the current turn.

use super::{Strength, partners};
use crate::cards::{Card, CardSet};
use crate::engine::{Draw, Meld, MeldRules, Seat, Show, Shown, State, Turn, card_points};
use crate::rules::{DrawStyle, GoingOut};
use crate::solver::{Solver, lay_between, melds_around};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use std::ops::ControlFlow;

impl Strength {
    fn solver(self) -> Solver {
        Solver::new(if self == Strength::Quick { 600 } else { 200_000 })
    }
}

/// Plays one turn for the player to move, and gives it.
pub fn play_turn(state: &mut State, strength: Strength, random: &mut ChaCha8Rng) -> Option<Turn> {
    let (seat, mut solver) = (state.next(), strength.solver());
    let way_out = (strength != Strength::Quick).then(|| solver.go_out(&state.in_sight_of(seat), |_| true).ok()?);
    let plain = way_out
        .flatten()
        .or_else(|| take(state, strength, &mut solver, random))
        .or_else(|| draw(state, burial(state, random), strength, &mut solver))?;
    let turn = Turn { player: Some(seat), ..improved(state, plain, strength, &mut solver, random)? };
    state.try_turn(&turn).faults.is_empty().then_some(turn)
}

/// A legal turn that draws, melds what this player would, and discards a card that is known to be held.
/// `buried` is the card that they have buried already, if any.
pub(super) fn drawing(
    state: &State,
    buried: Option<Card>,
    strength: Strength,
    random: &mut ChaCha8Rng,
) -> Option<Turn> {
    let (solver, hand) = (&mut strength.solver(), state.hand(state.next()).known);
    let bury = buried.or_else(|| burial(state, random));
    let plain = draw(state, bury, strength, solver).unwrap_or_else(|| {
        let discard = least_useful(state.meld_rules(), hand.minus(bury.into_iter().collect()), random);
        Turn { bury, discard, ..Turn::drawing() }
    });
    improved(state, plain, strength, solver, random)
}

/// The `solver` player's turn that draws.
pub fn drawing_turn(state: &State, buried: Option<Card>) -> Option<Turn> {
    drawing(state, buried, Strength::Solver, &mut ChaCha8Rng::seed_from_u64(0))
}

/// The fuller turn if the engine accepts it, or else the plain one.
fn improved(
    state: &State,
    plain: Turn,
    strength: Strength,
    solver: &mut Solver,
    random: &mut ChaCha8Rng,
) -> Option<Turn> {
    let turns = [improve(state, &plain, strength, solver, random), plain];
    turns.into_iter().find(|turn| state.faults_of(turn).faults.is_empty())
}

/// A whole turn that goes out or takes, if this player would. It is legal whatever the hidden cards are.
pub(super) fn without_drawing(state: &State, strength: Strength, random: &mut ChaCha8Rng) -> Option<Turn> {
    let (solver, state) = (&mut strength.solver(), &state.without_doubtful_restart());
    let way_out = (strength != Strength::Quick).then(|| solver.go_out(state, |_| true).ok().flatten()).flatten();
    way_out.or_else(|| improved(state, take(state, strength, solver, random)?, strength, solver, random))
}

/// A draw with its burial, before the card is seen.
pub(super) fn bare_draw(state: &State, random: &mut ChaCha8Rng) -> Turn {
    Turn { bury: burial(state, random), ..Turn::drawing() }
}

/// The `solver` player's turn, using only what `state` knows. If it draws, it picks its discard before the draw.
pub fn chosen_turn(state: &State) -> Turn {
    let seeded = || ChaCha8Rng::seed_from_u64(0);
    let whole = without_drawing(state, Strength::Solver, &mut seeded());
    // A player who buries their only card has none to name for the discard until they have drawn.
    whole
        .or_else(|| drawing_turn(&state.without_doubtful_restart(), None))
        .unwrap_or_else(|| bare_draw(state, &mut seeded()))
}

fn burial(state: &State, random: &mut ChaCha8Rng) -> Option<Card> {
    let card = least_useful(state.meld_rules(), state.hand(state.next()).known, random);
    if state.rules().draw == DrawStyle::Exchange { card } else { None }
}

fn take(state: &State, strength: Strength, solver: &mut Solver, random: &mut ChaCha8Rng) -> Option<Turn> {
    let (player, rules) = (state.player(state.next()), state.meld_rules());
    let mut in_reach = player.hand.known.plus(if random.random_ratio(1, 4) { player.melded() } else { CardSet::EMPTY });
    let reach = if strength == Strength::Quick { 6 } else { 12 };
    let mut best = None;
    for (depth, &deepest) in (1..=reach).zip(state.line().iter().rev()) {
        in_reach.insert(deepest);
        let at_a_glance = rules.wilds.has(deepest) || partners(in_reach.without(deepest), deepest).len() >= 2;
        if strength != Strength::Quick || (at_a_glance && best.is_none() && random.random_ratio(1, 2)) {
            best = solver.take(state, depth).ok().flatten().or(best);
        }
    }
    best
}

fn draw(state: &State, bury: Option<Card>, strength: Strength, solver: &mut Solver) -> Option<Turn> {
    let drawn = state.stock().top()?;
    let way_out =
        (strength != Strength::Quick && bury.is_none()).then(|| solver.out_by_drawing(state, drawn).ok().flatten());
    way_out.flatten().or(Some(Turn { bury, draw: Some(Draw::Named(drawn)), discard: Some(drawn), ..Turn::default() }))
}

/// The same turn with more melded, and a discard to match.
fn improve(state: &State, plain: &Turn, strength: Strength, solver: &mut Solver, random: &mut ChaCha8Rng) -> Turn {
    let (player, rules) = (state.player(state.next()), state.meld_rules());
    let melds = if plain.lay.is_nothing() { player.melds.clone() } else { state.melds_after(&plain.lay) };
    let owned = state.held_during(plain).plus(player.melded());
    let hand = owned.minus(melds.iter().map(|meld| meld.cards).sum());
    // A quick player often sits on their cards, which makes for longer lines and for stock-outs.
    let sits = strength == Strength::Quick && plain.draw.is_some() && random.random_ratio(1, 2);
    let keep = if sits { hand.len() } else { u32::from(state.rules().going_out == GoingOut::Discard) };
    let table = better_table(state, &melds, hand, keep, strength, solver);
    let left = owned.minus(table.iter().copied().sum());
    let lay = if left == hand { plain.lay.clone() } else { lay_between(rules, &player.melds, &table) };
    Turn { lay, discard: least_useful(rules, left, random), ..plain.clone() }
}

pub(super) fn show(state: &State, seat: Seat, strength: Strength) -> Show {
    let player = state.player(seat);
    let table = better_table(state, &player.melds, player.hand.known, 0, strength, &mut strength.solver());
    let left = player.hand.known.plus(player.melded()).minus(table.iter().copied().sum());
    Show {
        player: seat,
        lay: lay_between(state.meld_rules(), &player.melds, &table),
        left: Some(Shown { cards: left.iter().collect(), hidden: 0 }),
    }
}

/// `melds` with as much of `hand` as this player can add, keeping `keep` cards.
fn better_table(
    state: &State,
    melds: &[Meld],
    mut hand: CardSet,
    keep: u32,
    strength: Strength,
    solver: &mut Solver,
) -> Vec<CardSet> {
    let rules = state.meld_rules();
    let mut table: Vec<CardSet> = melds.iter().map(|meld| meld.cards).collect();
    let size = |table: &[CardSet]| table.iter().map(|meld| meld.len()).sum::<u32>();
    if strength != Strength::Quick
        && let Ok(best) = solver.best_melds(state.rules(), rules, melds, hand, true)
        && size(&best) + keep <= size(&table) + hand.len()
    {
        return best;
    }
    while let Some(meld) = new_meld(rules, &table, hand).filter(|meld| meld.len() + keep <= hand.len()) {
        hand = hand.minus(meld);
        table.push(meld);
    }
    // The first opener is never spoilt with a wild card.
    let opener = table.iter().position(|cards| rules.meld(*cards).is_opener());
    let fits = |table: &[CardSet], at: usize, card: Card| {
        let grown = table[at].with(card);
        let meld = (rules.wilds.has(card) || !partners(table[at], card).is_empty()).then(|| rules.meld(grown));
        meld.is_some_and(|meld| meld.is_valid() && (meld.is_opener() || Some(at) != opener) && !table.contains(&grown))
    };
    while hand.len() > keep
        && let Some((card, at)) =
            hand.distinct().find_map(|card| Some((card, (0..table.len()).find(|at| fits(&table, *at, card))?)))
    {
        hand.remove(card);
        table[at].insert(card);
    }
    table
}

fn new_meld(rules: MeldRules, table: &[CardSet], hand: CardSet) -> Option<CardSet> {
    let plain = rules.opening_triples(hand).find(|triple| !table.contains(triple));
    if plain.is_some() || table.is_empty() {
        return plain;
    }
    let naturals = rules.wilds.naturals(hand);
    let wilds = u32::from(naturals != hand);
    let mut is_new_meld = |cards| {
        if rules.meld(cards).is_valid() && !table.contains(&cards) {
            ControlFlow::Break(cards)
        } else {
            ControlFlow::Continue(())
        }
    };
    let mut promising = naturals.distinct().filter(|card| partners(naturals, *card).len() + wilds >= 2);
    promising
        .find_map(|card| melds_around(rules.wilds, CardSet::EMPTY.with(card), hand, 1, &mut is_new_meld).break_value())
}

fn least_useful(rules: MeldRules, hand: CardSet, random: &mut ChaCha8Rng) -> Option<Card> {
    let whim: u64 = random.random();
    let usefulness = |card: &Card| {
        (rules.wilds.has(*card), partners(hand, *card).len() + u32::from(whim & card.bit() != 0), -card_points(*card))
    };
    hand.distinct().min_by_key(usefulness)
}
