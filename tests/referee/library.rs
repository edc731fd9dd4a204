//! The typed library, as a bot's author uses it.

use vazhushal::{CannotDeal, Code, Fault, Game, Lay, Leaving, Outcome, RuleSet, Show, State, Turn, Verdict, check};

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

#[test]
fn a_states_view_knows_what_a_records_view_does() {
    let known = |state: &State| {
        let hands: Vec<_> = state.seats().map(|seat| state.hand(seat)).collect();
        (hands, state.unseen(), state.stock_count(), state.stock_top())
    };
    let (mut takes_remembered, mut tops_remembered) = (0, 0);
    for (seed, set) in (0..9).zip([RuleSet::Erase, RuleSet::Chennai, RuleSet::EraseLiteral].into_iter().cycle()) {
        let names = &["A", "B", "C"][..2 + seed as usize % 2];
        let mut rules = set.for_players(names.len());
        rules.line_limit = if seed >= 3 { 3 } else { 0 };
        let mut game = Game::deal(rules, names, seed).unwrap();
        for turn in 0..45 {
            let state = game.state().unwrap().clone();
            let Some(mover) = state.to_move() else { break };
            let view = state.as_seen_by(mover);
            if turn % 3 == 0 {
                assert_eq!(known(&view), known(game.seen_by(names[mover.index()]).unwrap().state().unwrap()));
            }
            assert_eq!(known(&view.sampled(seed).as_seen_by(mover)), known(&view));
            takes_remembered +=
                state.seats().filter(|seat| *seat != mover && !view.hand(*seat).known.is_empty()).count();
            tops_remembered += usize::from(view.stock_top().is_some());
            // Some games are played slowly, so that cards put under the stock come round.
            let moves = state.legal_moves();
            let slowly = Turn::drawing().discard(state.stock_top().unwrap());
            let turn = Some(slowly).filter(|turn| seed >= 6 && state.check(turn).is_ok());
            game.play_turn(&turn.or(moves.takes.into_iter().next_back()).or(moves.draw).unwrap()).unwrap();
        }
    }
    assert!(takes_remembered > 0 && tops_remembered > 0, "{takes_remembered} {tops_remembered}");
}

#[test]
fn a_seat_of_a_larger_game_is_refused() {
    let stranger = State::deal(RuleSet::Chennai.for_players(6), 6, 1).unwrap().seats().last().unwrap();
    let mut state = State::deal(RuleSet::Chennai.for_players(2), 2, 1).unwrap();
    assert_eq!((state.hand(stranger).size(), state.melds(stranger).len(), state.score(stranger)), (None, 0, 0));
    assert!(state.best_show(stranger).is_none());
    assert!(state.seats().all(|seat| state.as_seen_by(stranger).hand(seat).hidden == Some(13)));
    let mut turn = Turn::drawing().discard(state.stock_top().unwrap());
    (turn.player, turn.stands) = (Some(stranger), true);
    for refused in [state.play(&turn), state.leave(stranger, Leaving::Resigns), state.penalise(stranger, 1)] {
        assert_eq!(refused.unwrap_err().faults, [Fault::NoSuchSeat(stranger)]);
    }
    while let Some(top) = state.stock_top() {
        state.play(&Turn::drawing().discard(top)).unwrap();
    }
    assert_eq!(state.show(&Show::new(stranger, Lay::default())).unwrap_err().faults, [Fault::NoSuchSeat(stranger)]);
}
