//! Three bots play a whole game, and its record is printed: `cargo run --example bots | vazhushal replay`.

use vazhushal::{Game, RuleSet, State, Turn};

/// Goes out if it can, or else takes as deep as it may, or else draws.
fn choose(state: &State) -> Option<Turn> {
    // Whether to take is decided on what the player can see.
    let moves = state.as_seen_by(state.to_move()?).legal_moves();
    // Having chosen to draw, they see the card before they meld and discard.
    let draw = || state.legal_moves().draw;
    moves.go_out.or(moves.takes.into_iter().next_back()).or_else(draw)
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let seed = std::env::args().nth(1).map_or(Ok(7), |seed| seed.parse())?;
    let mut game = Game::deal(RuleSet::Chennai.for_players(3), &["North", "East", "South"], seed)?;
    while let Some(turn) = game.state().and_then(choose) {
        game.play_turn(&turn)?;
    }
    let end = game.state().ok_or("a dealt game has a state")?.clone();
    for show in end.seats().filter_map(|seat| end.best_show(seat)) {
        game.show(&show)?;
    }
    print!("{}", game.to_yaml());
    Ok(())
}
