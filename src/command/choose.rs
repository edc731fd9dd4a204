//! The built-in player's choice. It is made from one player's view, so it cannot see hidden cards.

use super::hint::position;
use super::prelude::*;
use super::{Embedded, Printed};
use crate::case::Case;
use crate::engine::{Phase, Show, Turn};
use crate::player::{Bot, Computer, Strength, chosen_turn, drawing_turn};
use crate::record::{Node, show_node, turn_node};
use crate::solver::Finish;
use schemars::JsonSchema;
use serde::Serialize;

type Object = serde_json::Map<String, serde_json::Value>;

/// What the built-in player would do. All but `id` are null if nothing is due from them.
#[derive(Serialize, JsonSchema)]
pub struct Choice {
    id: Option<String>,
    player: Option<String>,
    /// A legal turn. A draw may have no discard yet: ask again with it as `move`, once the card is seen.
    #[serde(rename = "move")]
    #[schemars(with = "Option<Object>")]
    turn: Option<Node<'static>>,
    /// After a stock-out, their entry in the showdown.
    #[schemars(with = "Option<Object>")]
    showdown: Option<Node<'static>>,
}

fn turn(case: &Case, mut computer: Computer) -> Option<Turn> {
    let (state, begun) = position(case).ok()?;
    let turn = match (begun, &case.unfinished) {
        (Some(begun), Some(unfinished)) => {
            let found = || if let Finish::Thus(turn) = &unfinished.finish { Some(turn.clone()) } else { None };
            let drawn = case.drawn().filter(|_| begun.lay.is_nothing());
            match computer.strength {
                Strength::Solver => drawn.and_then(|card| drawing_turn(&state.with_top_shown(card)?, begun.bury)),
                _ => computer.finish(state, begun),
            }
            .or_else(found)
        }
        _ if computer.strength == Strength::Solver => Some(chosen_turn(state)),
        _ => computer.begin(state),
    };
    Some(Turn { player: case.viewer, ..turn? })
}

fn show(case: &Case, computer: Computer) -> Option<Show> {
    let (state, seat) = (case.judgement.state.as_ref()?, case.viewer?);
    let has_shown = case.document.play.games.last()?.showdown.iter().any(|show| show.player == seat);
    let may_show = state.phase() == Phase::StockOut && !has_shown && state.playing().any(|playing| playing == seat);
    (may_show && state.hand(seat).is_shown()).then(|| computer.show(state, seat))
}

/// Say what the built-in player does from one seat's view
#[derive(serde::Deserialize, JsonSchema)]
pub struct ChooseCommand {
    /// Whose view it is; by default, whoever is due
    r#as: Option<String>,
    /// Stop after N turns
    at: Option<usize>,
    /// A turn with no discard yet, such as a bare draw: the choice is then how to finish it
    r#move: Option<Embedded>,
    /// How well it plays; by default, solver
    strength: Option<Strength>,
    /// How many deals a strong player samples, at most; by default, 2000
    samples: Option<u32>,
    /// The same seed gives the same choice; by default, 1
    seed: Option<u64>,
}

impl Command for ChooseCommand {
    const READS: Reads = Reads::Record;
    const POSITION: bool = true;
    type Answer = OrReport<Choice>;

    fn run(self, call: &mut Call) -> Result<(), WrongCall> {
        let partial = self.r#move.is_some().then_some(call.budget(None)?);
        let request = Request { partial, ..call.turn_of(self.r#as, self.at, self.r#move.as_ref()) };
        let effort = call.effort(self.samples, self.seed.unwrap_or(1), 1)?;
        let computer = Computer { strength: self.strength.unwrap_or(Strength::Solver), effort };
        call.each_case(&request, Printed::Report, |call, case, _| {
            let (names, turn, show) =
                (&case.document.players, case.is_legal().then(|| turn(case, computer))?, show(case, computer));
            let player = case.viewer.filter(|_| turn.is_some() || show.is_some());
            let choice = Choice {
                id: case.document.id.clone(),
                player: player.map(|seat| names[seat.index()].clone()),
                turn: turn.map(|turn| turn_node(names, &turn, None)),
                showdown: show.map(|show| show_node(names, &show, None)),
            };
            let chosen = choice.turn.as_ref().or(choice.showdown.as_ref());
            call.report(&choice, |_| chosen.map_or("Nothing is due from this player.".into(), Node::to_flow) + "\n");
            Some(())
        })
    }
}
