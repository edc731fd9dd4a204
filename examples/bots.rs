//! A bot of your own plays a whole game against two built-in ones, and its record is printed:
//! `cargo run --example bots | vazhushal replay`.

mod greedy;

use vazhushal::{Bot, Computer, Game, RuleSet, Strength, turn_of};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let seed = std::env::args().nth(1).map_or(Ok(7), |seed| seed.parse())?;
    let mut game = Game::deal(RuleSet::Chennai.for_players(3), &["North", "East", "South"], seed)?;
    let bots: [&mut dyn Bot; 3] =
        [&mut greedy::Greedy, &mut Computer::new(Strength::Quick), &mut Computer::new(Strength::Solver)];
    // The game's state knows every card. `turn_of` shows a bot only what its seat has seen.
    while let Some(turn) = game.state().and_then(|state| turn_of(bots[state.to_move()?.index()], state)) {
        game.play_turn(&turn)?;
    }
    let end = game.state().ok_or("a dealt game has a state")?.clone();
    for show in end.seats().filter_map(|seat| end.best_show(seat)) {
        game.show(&show)?;
    }
    print!("{}", game.to_yaml());
    Ok(())
}
