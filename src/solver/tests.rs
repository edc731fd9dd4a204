//! The solver against a search that tries every table and asks the engine about each.

use super::*;
use crate::cards::{Card, CardSet, Rank, Slot, Suit, Written, bits};
use crate::engine::{Draw, Lay, MeldRules, Notes, Phase, Position, Seat, Show, Shown, State, StockSetup, Take, Turn};
use crate::rules::{DrawStyle, HouseRules, Opt, RuleSet};
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

const ME: Seat = Seat(0);

/// Every list of melds that can be made from some of `cards`.
fn tables(rules: MeldRules, cards: CardSet) -> Vec<Vec<CardSet>> {
    let list: Vec<Card> = cards.iter().collect();
    let subset =
        |mask: u32| list.iter().enumerate().filter(|(at, _)| mask >> at & 1 == 1).map(|(_, card)| *card).collect();
    let mut melds: Vec<CardSet> =
        (0..1 << list.len()).map(subset).filter(|cards| rules.meld(*cards).is_valid()).collect();
    melds.sort();
    melds.dedup();
    let mut all = vec![(Vec::new(), cards)];
    for meld in melds {
        let grown: Vec<_> = all
            .iter()
            .filter(|(_, left)| left.holds(meld))
            .map(|(table, left)| ([&table[..], &[meld]].concat(), left.minus(meld)))
            .collect();
        all.extend(grown);
    }
    all.into_iter().map(|(table, _)| table).collect()
}

/// Like `tables`, for the player's melded cards and `hand`. An invalid meld of theirs may stay as it is.
fn own_tables(state: &State, hand: CardSet) -> Vec<Vec<CardSet>> {
    let (rules, owned) = (state.meld_rules(), hand.plus(state.player(ME).melded()));
    let beside =
        |odd: CardSet| tables(rules, owned.minus(odd)).into_iter().map(move |table| [&table[..], &[odd]].concat());
    let odd = state.melds(ME).iter().filter(|meld| !meld.is_valid()).map(|meld| meld.cards);
    tables(rules, owned).into_iter().chain(odd.flat_map(beside)).collect()
}

fn written(table: &[CardSet]) -> Vec<Written> {
    table.iter().map(|meld| meld.iter().map(Slot::from).collect::<Written>()).collect()
}

/// Whether any legal turn begins with `opening`, and whether any such turn goes out.
fn brute(state: &State, opening: &Turn, hand: CardSet) -> (bool, bool) {
    let (melded, mut found) = (state.player(ME).melded(), (false, false));
    for table in own_tables(state, hand) {
        let used: CardSet = table.iter().copied().sum();
        let left = hand.plus(melded).minus(used);
        if used.holds(melded) && (!found.0 || left.len() <= 1) {
            let turn = Turn { lay: Lay::table(written(&table)), discard: left.iter().next(), ..opening.clone() };
            let legal = state.faults_of(&turn).faults.is_empty();
            found = (found.0 || legal, found.1 || (legal && left.len() <= 1));
        }
    }
    found
}

/// A position whose cards are from a few neighbouring ranks, so that they combine in many ways.
fn crowded(random: &mut ChaCha8Rng, stock: u32) -> Option<State> {
    let mut house = HouseRules::from(*[RuleSet::Erase, RuleSet::Chennai].choose(random)?);
    for option in [Opt::Decks, Opt::Wild, Opt::Opener, Opt::GoingOut, Opt::JokerUpcard, Opt::JokerInHand, Opt::Draw] {
        house = house.with(*option.settings().collect::<Vec<_>>().choose(random)?);
    }
    let rules = house.resolve(2);
    let (low, width, suits) = (random.random_range(0..13), random.random_range(3..7), random.random_range(1..=4));
    let near = (low..low + width)
        .flat_map(|place| Suit::ALL[..suits].iter().map(move |suit| Card::new(Rank::at(place % 13 + 1), *suit).bit()));
    let mut pack: Vec<Card> = rules
        .pack()
        .cards()
        .within(near.sum())
        .iter()
        .chain(rules.pack().cards().iter().filter(|card| card.is_joker()).take(random.random_range(0..4)))
        .collect();
    pack.shuffle(random);
    let under = Some(if random.random_bool(0.5) {
        pack.pop()?
    } else {
        bits::cards(bits::ALL).nth(random.random_range(0..52))?
    });
    let for_melds: CardSet = pack.iter().take(random.random_range(0..9)).copied().collect();
    let mut table = tables(MeldRules::new(&rules, under), for_melds).choose(random)?.clone();
    // A foul that stood may have left an invalid meld, or no opener.
    let stands = random.random_ratio(1, 5);
    let spare = for_melds.minus(table.iter().copied().sum());
    table.extend(
        Some(spare.iter().take(random.random_range(0..4)).collect::<CardSet>()).filter(|odd| stands && !odd.is_empty()),
    );
    let mut melded: CardSet = table.iter().copied().sum();
    let room = 11 - melded.len() as usize;
    pack.retain(|card| !melded.remove(*card));
    pack.truncate(random.random_range(2..=room));
    let (hand, line) = pack.split_at_checked(random.random_range(1..pack.len().max(2)))?;
    let position = Position {
        next: ME,
        hands: vec![(ME, Shown { cards: hand.into(), hidden: 0 })],
        melds: vec![(ME, written(&table))],
        line: line.into(),
        under,
        stock: StockSetup { count: Some(stock), ..StockSetup::default() },
        upcard_in_line: random.random_bool(0.5),
        may_restart: random.random_bool(0.3),
        stands,
        ..Position::default()
    };
    State::positioned(&rules, 2, &position, &mut Notes::default())
}

fn positions(seed: u64, stock: u32) -> impl Iterator<Item = State> {
    let count = std::env::var("SOLVER_POSITIONS").ok().and_then(|count| count.parse().ok()).unwrap_or(1500);
    let mut random = ChaCha8Rng::seed_from_u64(seed);
    std::iter::repeat_with(move || crowded(&mut random, stock)).flatten().take(count)
}

#[test]
fn takes_and_going_out_agree_with_brute_force() {
    let (mut open, mut outs) = (0, 0);
    for state in positions(1, 5) {
        let (moves, hand) = (Solver::new(Solver::THOROUGH).moves(&state, &state), state.player(ME).hand.known);
        let mut goes_out = brute(&state, &Turn::default(), hand).1;
        for (depth, found) in (1..).zip(&moves.depths) {
            let opening = Turn { take: Some(Take::Count(depth)), ..Turn::default() };
            let (legal, out) = brute(&state, &opening, hand.plus(state.top_of_line(depth).iter().copied().collect()));
            assert_eq!(
                matches!(found, Depth::Open(_)),
                legal,
                "take {depth} in {:?} {:?}",
                state.position(),
                state.rules()
            );
            let finished = Solver::new(Solver::THOROUGH).finish(&state, &opening);
            assert_eq!(matches!(finished, Finish::Thus(_)), legal, "{finished:?} in {:?}", state.position());
            open += usize::from(legal);
            goes_out |= out;
        }
        assert!(moves.exact, "{:?} {:?}", state.position(), state.rules());
        assert_eq!(moves.go_out.is_some(), goes_out, "{:?} {:?}", state.position(), state.rules());
        outs += usize::from(goes_out);
    }
    assert!(open > 300 && outs > 100, "too few of the positions are interesting: {open}, {outs}");
}

#[test]
fn outs_agree_with_brute_force() {
    for state in positions(2, 5).step_by(10) {
        let hand = state.player(ME).hand.known;
        let burials: Vec<Option<Card>> =
            if state.rules().draw == DrawStyle::Exchange { hand.distinct().map(Some).collect() } else { vec![None] };
        let is_out = |card: &Card| {
            let after = |bury: Option<Card>| hand.minus(bury.into_iter().collect()).with(*card);
            burials.iter().any(|&bury| {
                brute(&state, &Turn { bury, draw: Some(Draw::Named(*card)), ..Turn::default() }, after(bury)).1
            })
        };
        let expected: Vec<Card> = state.unseen().distinct().filter(is_out).collect();
        assert_eq!(
            Solver::new(Solver::THOROUGH).moves(&state, &state).outs,
            expected,
            "{:?} {:?}",
            state.position(),
            state.rules()
        );
    }
}

#[test]
fn the_best_showdown_agrees_with_brute_force() {
    for state in positions(3, 0) {
        assert_eq!(state.phase(), Phase::StockOut);
        let score = |table: Vec<CardSet>| {
            let mut after = state.clone();
            let notes = after.try_show(&Show::new(ME, Lay::table(written(&table))));
            notes.faults.is_empty().then(|| after.score(ME))
        };
        let player = state.player(ME);
        let expected = own_tables(&state, player.hand.known).into_iter().filter_map(score).max();
        let best = Solver::new(Solver::THOROUGH).moves(&state, &state).best.unwrap().swap_remove(0);
        assert_eq!(best.map(|best| best.score), expected, "{:?} {:?}", state.position(), state.rules());
    }
}

#[test]
fn a_spent_budget_leaves_takes_undecided_and_never_wrong() {
    let mut undecided = 0;
    for state in positions(4, 5).take(200) {
        let (hasty, thorough) =
            (Solver::new(60).moves(&state, &state), Solver::new(Solver::THOROUGH).moves(&state, &state));
        for (hasty_depth, depth) in hasty.depths.iter().zip(&thorough.depths) {
            match hasty_depth {
                Depth::Undecided => undecided += usize::from(!hasty.exact),
                decided => assert_eq!(std::mem::discriminant(decided), std::mem::discriminant(depth)),
            }
        }
    }
    assert!(undecided > 50);
}
