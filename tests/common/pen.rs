//! Slips of the pen, made on purpose in records that were legal.

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde_json::{Value, json};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Slip {
    DiscardMisread,
    MeldMisread,
    Unreadable,
    Miscounted,
    Missing,
    MissingWithoutNames,
    Doubled,
    Swapped,
    WrongName,
    CardLeftOut,
    MeldLeftOut,
    AdditionLeftOut,
}

impl Slip {
    pub const ALL: [Slip; 12] = {
        use Slip::*;
        [
            DiscardMisread,
            MeldMisread,
            Unreadable,
            Miscounted,
            Missing,
            MissingWithoutNames,
            Doubled,
            Swapped,
            WrongName,
            CardLeftOut,
            MeldLeftOut,
            AdditionLeftOut,
        ]
    };
}

/// The arguments of `simulate` for onlookers' records of several kinds of table.
pub fn tables(games: usize) -> impl Iterator<Item = String> {
    let tables = [("erase", 2), ("erase", 3), ("erase-literal", 2), ("chennai", 2), ("chennai", 4), ("chennai", 6)];
    tables.into_iter().map(move |(rules, players)| {
        format!("simulate --hide --games {games} --rules {rules} --players {players} --seed 12")
    })
}

pub struct Pen(ChaCha8Rng);

impl Pen {
    pub fn new(seed: u64) -> Pen {
        Pen(ChaCha8Rng::seed_from_u64(seed))
    }

    /// So many of `games` with one slip each, and under `_slip` the turns at which it may be said to lie. Some are
    /// still legal.
    pub fn slips(&mut self, games: &[Value], slip: Slip, count: usize) -> Vec<Value> {
        let attempts = (0..count * 200).filter_map(|_| {
            let game = games.choose(&mut self.0)?.clone();
            self.slip(game, slip)
        });
        attempts.take(count).collect()
    }

    /// `None` if the turn that falls by lot has no room for such a slip.
    fn slip(&mut self, mut game: Value, slip: Slip) -> Option<Value> {
        let name = game["players"].as_array()?.choose(&mut self.0)?.clone();
        let turns = game["turns"].as_array_mut()?;
        let at = self.0.random_range(0..turns.len());
        let (is_last, turn) = (at + 1 == turns.len(), &mut turns[at]);
        match slip {
            Slip::DiscardMisread => turn["discard"] = self.misread(turn["discard"].as_str()?).into(),
            Slip::Unreadable => *turn.get_mut("discard")? = "??".into(),
            Slip::MeldMisread | Slip::CardLeftOut => {
                let meld = turn.get_mut("meld")?.get_mut(0)?;
                let mut cards: Vec<String> = meld.as_str()?.split(' ').map(String::from).collect();
                let which = self.0.random_range(0..cards.len());
                let card = cards.remove(which);
                if slip == Slip::MeldMisread {
                    cards.insert(which, self.misread(&card));
                }
                *meld = cards.join(" ").into();
            }
            Slip::Miscounted => {
                let count = turn["take"].as_u64()?;
                turn["take"] = if count > 1 && self.0.random() { count - 1 } else { count + 1 }.into();
            }
            Slip::WrongName => turn["player"] = name,
            Slip::MeldLeftOut | Slip::AdditionLeftOut => {
                let list = turn.get_mut(if slip == Slip::MeldLeftOut { "meld" } else { "add" })?.as_array_mut()?;
                list.remove(self.0.random_range(0..list.len()));
            }
            Slip::Missing | Slip::MissingWithoutNames | Slip::Swapped if is_last => return None,
            Slip::Missing | Slip::MissingWithoutNames => _ = turns.remove(at),
            Slip::Swapped => turns.swap(at, at + 1),
            Slip::Doubled => turns.insert(at, turns[at].clone()),
        }
        if slip == Slip::MissingWithoutNames {
            turns.iter_mut().filter_map(Value::as_object_mut).for_each(|turn| _ = turn.remove("player"));
        }
        let shifts = matches!(slip, Slip::Missing | Slip::MissingWithoutNames | Slip::Swapped | Slip::Doubled);
        game["_slip"] = json!({"turns": if shifts { vec![at, at + 1, at + 2] } else { vec![at + 1] }});
        Some(game)
    }

    /// Half the time another suit, and otherwise any card.
    fn misread(&mut self, card: &str) -> String {
        let ranks = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"];
        let own = ranks.into_iter().find(|rank| card.starts_with(rank) && !card.starts_with("JK"));
        let rank = own.filter(|_| self.0.random()).unwrap_or(ranks[self.0.random_range(0..13)]);
        format!("{rank}{}", ["S", "H", "D", "C"][self.0.random_range(0..4)])
    }
}

/// The place, from 0, of the first slip in a report of `mend` that is at the true turn.
pub fn rank_of_truth(record: &Value, report: &Value) -> Option<usize> {
    let truth = record["_slip"]["turns"].as_array()?;
    report["slips"].as_array()?.iter().position(|slip| truth.contains(&slip["turn"]))
}
