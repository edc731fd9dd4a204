//! The library's `Game` and `Report` at a real table.

use vazhushal::{Code, Fault, Game, Leaving, Outcome, RulingKind, Verdict, check};

fn begun() -> Game {
    Game::read("{players: [Meena, Ravi, Uma], dealer: Meena, deal: {upcard: 9D}, turns: ['w1, 8 9 10d, ac', 2c, 7d]}")
        .unwrap()
}

#[test]
fn a_game_takes_every_kind_of_ruling_and_its_record_says_the_same() {
    let mut game = begun();
    let refused = game.play("w1, +7d, 5s").unwrap_err();
    assert!(matches!(refused.faults(), [Fault::DeepestNotInNewMeld { .. }]));
    assert_eq!(refused.errors[0].kind(), Some(Code::DeepestNotInNewMeld));
    ["w1, +7d, 5s, stands", "now Uma, line AC 2C 5S 9H", "Uma forfeits"]
        .iter()
        .for_each(|entry| game.play(entry).unwrap());
    assert_eq!(game.play("Uma resigns").unwrap_err().errors[0].rule, Some("A3"));
    let ravi = game.seat("ravi").unwrap();
    game.penalise(ravi, 10).unwrap();
    game.leave(ravi, Leaving::Resigns).unwrap();
    for report in [game.report(), check(game.to_yaml()).remove(0)] {
        use RulingKind::*;
        let kinds: Vec<RulingKind> = report.rulings().iter().map(|ruling| ruling.kind).collect();
        assert_eq!(kinds, [FoulStands, Gap, Forfeits, Penalty, Resigns]);
        assert_eq!(report.rulings()[0].codes, [Code::DeepestNotInNewMeld]);
        assert_eq!(
            (report.outcome(), &report.winners[..], report.turns()),
            (Some(Outcome::Resigned), &["Meena".to_owned()][..], 4)
        );
    }
    assert!(game.abandon().is_err());
}

#[test]
fn an_abandoned_game_has_nobody_to_move() {
    let mut game = begun();
    game.abandon().unwrap();
    assert_eq!((game.next_player(), check(game.to_yaml())[0].outcome()), (None, Some(Outcome::Abandoned)));
}

#[test]
fn a_turn_that_no_hidden_cards_allow_is_refused_and_changes_nothing() {
    // With two decks, one double voids the deal, and Meena has drawn only one card.
    let mut game = Game::read("{players: [Meena, Ravi, Uma], dealer: Meena, deal: {upcard: 9D}}").unwrap();
    let (before, turn) = (game.to_yaml(), "456h | 4567h, 2c");
    assert_eq!(game.play(turn).unwrap_err().errors[0].kind(), Some(Code::RedealRequired));
    assert_eq!((game.to_yaml(), game.next_player(), game.report().verdict), (before, Some("Meena"), Verdict::Legal));
}

#[test]
fn a_report_cites_no_line_of_a_text_that_nobody_wrote() {
    let mut game = begun();
    assert!(game.report().warnings.iter().all(|warning| warning.line.is_some()));
    game.play("9d").unwrap();
    let refused = game.play("9d").unwrap_err();
    assert!(refused.errors[0].notes.len() > 2 && !refused.to_string().contains("(line"), "{refused}");
    assert!(game.report().warnings.iter().all(|warning| warning.line.is_none()));
}

#[test]
fn a_search_keeps_to_its_budget() {
    let game =
        Game::read("{players: [A, B], state: {next: A, hands: {A: 8D 10D 6S 6C 3C}, line: 6H JD KS 9D}}").unwrap();
    assert!(game.moves().exact && !game.moves_within(1).exact);
}
