//! The typed library, as a bot's author uses it.

use vazhushal::{CannotDeal, Code, Game, Outcome, RuleSet, State, Turn, Verdict, check};

#[test]
fn bots_play_whole_games_whose_records_the_referee_accepts() {
    let mut outcomes = Vec::new();
    for (seed, set) in (0..12).zip([RuleSet::Erase, RuleSet::Chennai, RuleSet::EraseLiteral].into_iter().cycle()) {
        let names = &["A", "No", "007", "மீனா"][..2 + seed as usize % 3];
        let mut rules = set.for_players(names.len());
        rules.joker_in_hand = 5;
        let mut game = Game::deal(rules, names, seed).unwrap();
        // Some rules let a game go on for ever.
        for _ in 0..300 {
            let state = game.state().unwrap();
            let moves = state.legal_moves();
            assert!(moves.takes.iter().chain(&moves.go_out).chain(&moves.draw).all(|turn| state.check(turn).is_ok()));
            let Some(mut turn) = moves.go_out.or(moves.takes.into_iter().next()).or(moves.draw) else { break };
            if set == RuleSet::Chennai && seed % 2 == 0 {
                // These players hold their cards until the stock runs out.
                turn = Turn::drawing().discard(state.stock_top().unwrap());
            }
            game.play_turn(&turn).unwrap();
        }
        let end = game.state().unwrap().clone();
        // Twice each, since a record has room for only one entry a player.
        for seat in end.seats().chain(end.seats()) {
            game.state().unwrap().best_show(seat).inspect(|show| game.show(show).unwrap());
        }
        let (result, report) = (game.state().unwrap().result(), check(game.to_yaml()).remove(0));
        let winners: Vec<&str> = result.winners.unwrap().iter().map(|seat| names[seat.index()]).collect();
        assert_eq!((report.verdict, report.outcome), (Verdict::Legal, Some(result.outcome.name())), "{report}");
        assert_eq!(game.report().winners, winners);
        assert_eq!(report.winners, winners);
        outcomes.push(result.outcome);
    }
    assert!(outcomes.contains(&Outcome::WentOut) && outcomes.contains(&Outcome::StockOut), "{outcomes:?}");
}

#[test]
fn a_seed_decides_the_deal_and_a_refused_turn_changes_nothing() {
    let deal = |seed| State::deal(RuleSet::Chennai.for_players(4), 4, seed).unwrap();
    let mut state = deal(1);
    let refusal = state.play(&Turn::taking(2)).unwrap_err();
    assert_eq!(
        refusal.faults.iter().map(|fault| fault.code()).collect::<Vec<_>>(),
        [Code::TakeTooMany, Code::DiscardRequired]
    );
    assert!(format!("{state:?}") == format!("{:?}", deal(1)) && format!("{state:?}") != format!("{:?}", deal(2)));
    assert!(state.finish(&Turn::drawing()).is_some_and(|turn| state.check(&turn).is_ok()));
}

#[test]
fn what_cannot_be_dealt_is_an_error() {
    let mut rules = RuleSet::Erase.for_players(2);
    assert!(matches!(State::deal(rules, 5, 1), Err(CannotDeal::Seating(_))));
    assert!(matches!(Game::deal(rules, &["Ann", "ann"], 1), Err(CannotDeal::Name(_))));
    rules.decks = 3;
    assert_eq!(State::deal(rules, 2, 1).unwrap_err(), CannotDeal::OutOfRange("decks"));
}
