//! How well the strong player plays, and how far its estimates can be trusted. `PLAYER_GAMES` sets the number of games.

use crate::{meter, row};
use nix::sys::resource::UsageWho;
use serde_json::Value;
use std::path::Path;
use vazhushal::{Bot, Computer, RuleSet, State, Strength, Tournament, Turn};

/// Nothing was tuned on the deals of this seed.
const SEED: u64 = 2026;

fn games() -> u64 {
    std::env::var("PLAYER_GAMES").map_or(200, |games| games.parse().unwrap())
}

/// A player, and how many turns it has had.
struct Counted(Computer, u32);

impl Bot for Counted {
    fn begin(&mut self, view: &State) -> Option<Turn> {
        self.1 += 1;
        self.0.begin(view)
    }

    fn finish(&mut self, view: &State, begun: &Turn) -> Option<Turn> {
        self.0.finish(view, begun)
    }
}

fn computer(strength: Strength, samples: u32) -> Computer {
    let mut computer = Computer::new(strength);
    (computer.effort.samples, computer.effort.seed) = (samples, SEED);
    computer
}

/// Wins against time. The time is that of the whole tournament, for each of the strong player's turns.
pub fn strength(_: &Path) {
    for players in [2, 4] {
        for samples in [1, 30, 125, 500, 2000] {
            let mut strong = Counted(computer(Strength::Strong, samples), 0);
            let mut others = vec![computer(Strength::Solver, samples); players - 1];
            let mut bots: Vec<&mut dyn Bot> = vec![&mut strong];
            bots.extend(others.iter_mut().map(|other| other as &mut dyn Bot));
            let mut tournament = Tournament::new(RuleSet::Chennai.for_players(players), games() / players as u64);
            tournament.seed = SEED;
            let began = meter::cpu_time(UsageWho::RUSAGE_SELF);
            let share = tournament.play(&mut bots).unwrap()[0];
            let time = (meter::cpu_time(UsageWho::RUSAGE_SELF) - began) * 1e3 / f64::from(strong.1);
            let figure = format!("{:.1}% ± {:.1}, {time:.1} ms a turn", share.mean * 100., share.margin * 100.);
            row(&format!("strong against solver, {players} players, {samples} samples"), figure);
        }
    }
}

/// Games among equals, each with its grades.
fn graded(folder: &Path, strength: &str, players: u32, games: u64) -> Vec<(Value, Value)> {
    let flags = format!(
        "--rules chennai --seed {SEED} --samples 500 --strength {strength} --players {players} --games {games}"
    );
    let records = meter::output(&format!("simulate --jobs 1 --format json {flags}").split(' ').collect::<Vec<_>>());
    let file = folder.join("graded.jsonl");
    std::fs::write(&file, &records).unwrap();
    let reviews = meter::output(&["review", "--grade", "--samples", "500", "--format", "json", file.to_str().unwrap()]);
    let parsed = |line| serde_json::from_str::<Value>(line).unwrap();
    records.lines().map(parsed).zip(reviews.lines().map(|line| parsed(line)["grades"].take())).collect()
}

fn items(list: &Value) -> &[Value] {
    list.as_array().unwrap()
}

/// For each fifth of the range, the mean of the estimates in it, and how often they came true.
fn calibration(what: &str, estimates: &[(f64, f64)]) {
    let fifth = |fifth: usize| {
        let within: Vec<_> = estimates.iter().filter(|(chance, _)| ((chance * 5.) as usize).min(4) == fifth).collect();
        let (said, won) = within.iter().fold((0., 0.), |sums, (said, won)| (sums.0 + said, sums.1 + won));
        let count = within.len() as f64;
        format!("{:.0}% won {:.0}% ({count})", said * 100. / count, won * 100. / count)
    };
    row(what, (0..5).map(fifth).collect::<Vec<_>>().join("; "));
}

pub fn grades(folder: &Path) {
    for (strength, players, games) in
        [("strong", 2, games()), ("strong", 4, games() / 4), ("solver", 2, games() / 4), ("quick", 2, games() / 8)]
    {
        let (mut own, mut spectators, mut counts) = (Vec::new(), Vec::new(), [0.; 3]);
        for (record, grades) in graded(folder, strength, players, games) {
            let winners = items(&record["result"]["winners"]);
            let won = |player: &Value| f64::from(winners.contains(player)) / winners.len() as f64;
            // The turn that goes out, and the moment after it, are no estimates.
            let last = items(&record["turns"]).len();
            for decision in items(&grades["decisions"]) {
                let chance = decision["chance"].as_f64().unwrap();
                own.extend((chance < 1. || decision["turn"] != last).then(|| (chance, won(&decision["player"]))));
                let grade = ["inaccuracy", "mistake", "blunder"].iter().position(|grade| decision["grade"] == *grade);
                grade.inspect(|grade| counts[*grade] += 100.);
            }
            for moment in &items(&grades["chances"])[..last] {
                let chances = items(&moment["chances"]).iter().map(|chance| chance.as_f64().unwrap());
                spectators.extend(chances.zip(items(&record["players"]).iter().map(won)));
            }
        }
        let [inaccuracies, mistakes, blunders] = counts.map(|count| count / own.len() as f64);
        let faults = format!("{inaccuracies:.1}% inaccuracies, {mistakes:.1}% mistakes, {blunders:.1}% blunders");
        row(&format!("{strength}, {players} players, {games} games, {} decisions", own.len()), faults);
        if strength == "strong" {
            calibration("  chances from a player's own view", &own);
            calibration("  chances with every hand in sight", &spectators);
        }
    }
}
