//! The built-in player's choice, from a view: the request names a viewer, so no other card is at hand.

use super::Written;
use super::options::proposal;
use super::prelude::*;
use crate::case::{Case, Viewer};
use crate::engine::{Phase, Show, Turn};
use crate::record::{Node, show_node, turn_node};
use crate::simulate::{chosen_show, chosen_turn, drawing_turn};
use crate::solver::Finish;
use schemars::JsonSchema;
use serde::Serialize;

type Object = serde_json::Map<String, serde_json::Value>;

/// What the built-in player would do. All but `id` are null if nothing is due from them.
#[derive(Serialize, JsonSchema)]
pub struct Choice {
    id: Option<String>,
    player: Option<String>,
    /// A legal turn. It is only begun if its discard cannot be named before the draw.
    #[serde(rename = "move")]
    #[schemars(with = "Option<Object>")]
    turn: Option<Node<'static>>,
    /// After a stock-out, their entry in the showdown.
    #[schemars(with = "Option<Object>")]
    showdown: Option<Node<'static>>,
}

fn turn(case: &Case) -> Option<Turn> {
    let state = case.judgement.state.as_ref()?;
    let due = case.judgement.games.last()?.result.next.filter(|due| Some(*due) == case.viewer)?;
    let turn = match &case.unfinished {
        None => chosen_turn(state),
        Some(unfinished) => {
            let begun = &case.document.play.games[unfinished.game].turns[unfinished.turn];
            let drawn = case.drawn().filter(|_| begun.lay.is_nothing());
            let with_drawn = drawn.and_then(|card| drawing_turn(&state.with_top_shown(card)?, begun.bury));
            with_drawn.or(if let Finish::Thus(turn) = &unfinished.finish { Some(turn.clone()) } else { None })
        }
    };
    Some(Turn { player: Some(due), ..turn? })
}

fn show(case: &Case) -> Option<Show> {
    let (state, seat) = (case.judgement.state.as_ref()?, case.viewer?);
    let has_shown = case.document.play.games.last()?.showdown.iter().any(|show| show.player == seat);
    (state.phase() == Phase::StockOut && !has_shown && state.hand(seat).is_shown()).then(|| chosen_show(state, seat))
}

/// Say what the built-in player does from one seat's view
#[derive(serde::Deserialize, JsonSchema)]
pub struct Choose {
    /// Whose view it is; by default, whoever is due
    r#as: Option<String>,
    /// Stop after N turns
    at: Option<usize>,
    /// A turn with no discard yet, such as a bare draw: the choice is then how to finish it
    r#move: Option<Written>,
}

impl Command for Choose {
    const READS: Reads = Reads::Record;
    const POSITION: bool = true;
    type Answer = OrReport<Choice>;

    fn run(self, call: &mut Call) -> Result<(), WrongCall> {
        let request = Request {
            viewer: Some(self.r#as.map_or(Viewer::Due, Viewer::Named)),
            at: self.at,
            proposal: proposal(self.r#move.as_ref()),
            partial: self.r#move.is_some().then_some(call.budget(None)?),
            ..call.about.clone()
        };
        call.each_case(&request, |call, case, _| {
            let (names, turn, show) = (&case.document.players, case.is_legal().then(|| turn(case))?, show(case));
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
