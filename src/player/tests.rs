//! The play-outs' fast arithmetic against the solver, which is exact.

use super::policy::Holder;
use super::{Computer, Strength};
use crate::engine::{State, Turn};
use crate::rules::RuleSet;
use crate::solver::Solver;

/// The state before each turn of some games.
fn positions() -> impl Iterator<Item = State> {
    let tables = [(RuleSet::Chennai, 2), (RuleSet::Chennai, 4), (RuleSet::Erase, 2), (RuleSet::Erase, 3)];
    let next = |state: &State| {
        let mut state = state.clone();
        state.play(&Computer::new(Strength::Quick).turn(&state)?).unwrap();
        state.to_move().map(|_| state)
    };
    let deals = (0..12)
        .flat_map(move |seed| tables.map(|(rules, players)| State::deal(rules.for_players(players), players, seed)));
    deals.flat_map(move |dealt| std::iter::successors(dealt.ok(), next).take(40))
}

/// Checks that at least 100 exact answers are yes, and that the fast answers differ in under 5% of that number.
fn assert_nearly_agree(answers: &[(bool, bool)]) {
    let yes = answers.iter().filter(|(_, exact)| *exact).count();
    let differ = answers.iter().filter(|(fast, exact)| fast != exact).count();
    assert!(yes >= 100 && differ * 20 < yes, "{differ} of {} differ, and {yes} are yes", answers.len());
}

#[test]
fn an_arrangement_leaves_as_few_cards_as_the_solver() {
    let seated = positions().map(|state| (Holder::seated(&state, state.next()), state));
    let opened: Vec<_> = seated.filter(|(holder, _)| holder.has_opener).collect();
    assert!(opened.len() > 500);
    for (holder, state) in opened {
        assert_eq!(Ok(holder.left.len()), Solver::new(Solver::THOROUGH).fewest_left(&state), "{:?}", state.position());
    }
}

#[test]
fn the_policy_sees_the_takes_and_ways_out_that_the_solver_does() {
    let (mut takes, mut outs) = (Vec::new(), Vec::new());
    for state in positions() {
        let (holder, solver) = (Holder::seated(&state, state.next()), &mut Solver::new(Solver::THOROUGH));
        for depth in 1..=state.line().len().min(8) {
            let after = holder.after_taking(state.top_of_line(depth), 40);
            takes.push((after.is_some(), solver.take(&state, depth).unwrap().is_some()));
            let way_out = solver.go_out_as_begun(&state, &Turn::taking(depth)).unwrap();
            outs.push((after.is_some_and(|after| after.left.len() <= 1), way_out.is_some()));
        }
        let (mut drawing, top) = (holder.clone(), state.stock_top().unwrap());
        drawing.draw(top);
        outs.push((drawing.is_out(), solver.out_by_drawing(&state, top).unwrap().is_some()));
    }
    assert_nearly_agree(&takes);
    assert_nearly_agree(&outs);
}
