//! Where a value is in a document, and where the engine's findings belong.

use super::Key;
use crate::engine::{Part, Play, Seat, Stage, Start};

/// One step down into a document. A step that the document has no use for is passed over or ends the way.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Step {
    Key(Key),
    /// The first of these keys that is written.
    AnyKey(&'static [Key]),
    /// An item of a list.
    Index(usize),
    /// An item of a list of melds or additions, where a list of plain cards is just one.
    Group(usize),
    /// A mapping's entry, by its place.
    Entry(usize),
    Player(Seat),
}

pub type Path = Vec<Step>;

impl Step {
    /// The way to a part of the record. `game` counts within `play`.
    pub fn path(play: &Play, game: Option<usize>, stage: Stage, part: Part) -> Path {
        use Step::{AnyKey, Group, Index, Key as K, Player};
        let recorded = game.and_then(|index| play.games.get(index));
        let mut path = Vec::with_capacity(8);
        let lay = match stage {
            Stage::Turn(index) => recorded.and_then(|game| game.turns.get(index)).map(|turn| &turn.lay),
            Stage::Showdown(index) => recorded.and_then(|game| game.showdown.get(index)).map(|show| &show.lay),
            _ => None,
        };
        match stage {
            Stage::Players => path.push(K(Key::Players)),
            Stage::Game => {}
            Stage::Start if recorded.is_some_and(|game| matches!(game.start, Start::Deal(_))) => {
                path.push(K(Key::Deal))
            }
            Stage::Start => path.push(K(Key::State)),
            Stage::Turn(index) => path.extend([AnyKey(&[Key::Turns, Key::Move]), Index(index)]),
            Stage::Showdown(index) => path.extend([K(Key::Showdown), Index(index)]),
            Stage::Claim if part == Part::Whole => {
                path.push(AnyKey(&[Key::Result, Key::Showdown, Key::State, Key::Deal]))
            }
            Stage::Claim => path.push(K(Key::Result)),
        }
        let melds = if lay.is_some_and(|lay| lay.is_table) { Key::Table } else { Key::Meld };
        path.extend_from_slice(&match part {
            Part::Whole => vec![],
            Part::Dealer => vec![K(Key::Dealer)],
            Part::Hands => vec![K(Key::Hands)],
            Part::Hand(seat) => vec![K(Key::Hands), Player(seat)],
            Part::Melds(seat) => vec![K(Key::Melds), Player(seat)],
            Part::MeldOf(seat, index) => vec![K(Key::Melds), Player(seat), Group(index)],
            Part::Under => vec![K(Key::Under)],
            Part::Upcard => vec![K(Key::Upcard)],
            Part::Stock => vec![K(Key::Stock)],
            Part::Line => vec![K(Key::Line)],
            Part::Player => vec![K(Key::Player)],
            Part::Bury => vec![K(Key::Bury)],
            Part::Draw => vec![K(Key::Draw)],
            Part::Take => vec![K(Key::Take)],
            Part::Lay => vec![AnyKey(&[Key::Table, Key::Meld, Key::Add])],
            Part::Meld(index) => vec![K(melds), Group(index)],
            Part::Addition(index) => vec![K(Key::Add), Group(index), K(Key::Cards)],
            Part::Target(index) => vec![K(Key::Add), Group(index), K(Key::To)],
            Part::Discard => vec![K(Key::Discard)],
            Part::Left => vec![K(Key::Left)],
            Part::Outcome => vec![K(Key::Outcome)],
            Part::Winner => vec![K(Key::Winner)],
            Part::Winners => vec![K(Key::Winners)],
            Part::Score(seat) => vec![K(Key::Scores), Player(seat)],
        });
        path
    }
}
