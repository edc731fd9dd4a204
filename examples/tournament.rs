//! Measures a bot of your own against the strong player: `cargo run --release --example tournament`.

mod greedy;

use vazhushal::{Computer, RuleSet, Strength, Tournament};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let deals = std::env::args().nth(1).map_or(Ok(100), |deals| deals.parse())?;
    let mut strong = Computer::new(Strength::Strong);
    strong.effort.samples = 100;
    let shares =
        Tournament::new(RuleSet::Chennai.for_players(2), deals).play(&mut [&mut greedy::Greedy, &mut strong])?;
    for (name, share) in ["greedy", "strong"].into_iter().zip(shares) {
        println!("{name} wins {:.1}% ± {:.1}", share.mean * 100., share.margin * 100.);
    }
    Ok(())
}
