//! What simulated games show of the engine.

use super::{Simulation, Strength};
use crate::engine::{Notes, Start, State, Tolerance};
use crate::rules::RuleSet;

#[test]
fn a_legal_turn_allocates_nothing() {
    for (set, players, hide) in
        [(RuleSet::Erase, 2, false), (RuleSet::Chennai, 4, true), (RuleSet::EraseLiteral, 3, false)]
    {
        let (strength, rules) = (Strength::Quick, set.for_players(players));
        let simulation = Simulation {
            rules: set.into(),
            players,
            seed: 1,
            strength,
            matches: false,
            hide,
            keep_redeals: false,
            most_turns: 200,
        };
        for game in (0..20).flat_map(|number| simulation.record(number).play.games) {
            let Start::Deal(deal) = &game.start else { panic!("a simulated game has a deal") };
            let mut state = State::dealt(&rules, players, deal.dealer.unwrap(), deal, &mut Notes::default()).unwrap();
            let counted = allocation_counter::measure(|| {
                for turn in &game.turns {
                    let mut notes = Notes::default();
                    state.play(turn, Tolerance::Strict, &mut notes);
                    assert!(notes.faults.is_empty());
                }
            });
            assert_eq!(counted.count_total, 0);
        }
    }
}
