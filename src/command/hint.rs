//! `hint`: the choices of the player to move, ranked by the chance of winning.

use super::prelude::*;
use super::{Embedded, Printed};
use crate::analysis::hint::hint;
use crate::case::Case;
use crate::engine::{Draw, State, Turn};
use crate::report::hint::{self, HintReport, NoHint};

request! {
    /// Rank the choices of the player to move by their estimated chance of winning
    #[command(after_help = r#"Examples:
  vazhushal hint game.yaml --at 4
  vazhushal hint game.yaml --move "draw 7H"
  vazhushal hint --hand "8D 10D 6S 6C 3C" --line "6H QH JD KS 9D" --move w1"#)]
    pub struct HintCommand {
        /// Look at the position after N turns
        #[arg(long, value_name = "N")]
        at: Option<usize>,
        /// The pick-up that has been made, such as "draw 7H" or "take 2": the hint is then what to meld and discard
        #[arg(long, value_name = "TURN")]
        r#move: Option<Embedded>,
        /// Give a hint only if this player is to move
        #[arg(long, value_name = "NAME")]
        r#as: Option<String>,
        /// How many deals each choice is played out on [default: 2000]
        #[arg(long, value_name = "N")]
        samples: Option<u32>,
        /// The same seed gives the same estimates
        #[arg(long, value_name = "N")]
        seed: u64 = 1,
    }
}

impl Command for HintCommand {
    const READS: Reads = Reads::Record;
    const POSITION: bool = true;
    type Answer = OrReport<HintReport>;

    fn run(self, call: &mut Call) -> Result<(), WrongCall> {
        let partial = Some(call.budget(None)?);
        let request = Request { partial, ..call.turn_of(self.r#as, self.at, self.r#move.as_ref()) };
        let effort = call.effort(self.samples, self.seed, 1)?;
        call.each_case(&request, Printed::Report, |call, case, _| {
            let hint = case.is_legal().then(|| position(case))?.and_then(|(state, begun)| {
                let is_unseen =
                    state.hand(state.next()).is_shown() && begun.is_some_and(|begun| begun.draw == Some(Draw::Unnamed));
                let why_not = if is_unseen { NoHint::UnseenDraw } else { NoHint::HiddenCards(state.next()) };
                hint(state, begun, effort).ok_or(why_not)
            });
            let (players, hint) = (&case.document.players, hint.as_ref().map_err(|why| *why));
            call.report(&HintReport::new(case.document.id.clone(), players, hint), |look| {
                hint.map_or_else(|why| format!("{}\n", why.message(players)), |hint| hint::text(hint, players, look))
            });
            Some(())
        })
    }
}

/// The state in which the viewer of a legal case is to move, and the turn that they have begun, if any.
pub(super) fn position<'c>(case: &'c Case) -> Result<(&'c State, Option<&'c Turn>), NoHint> {
    let due = case.judgement.games.last().and_then(|end| end.result.next);
    let state = case.judgement.state.as_ref().filter(|_| due.is_some()).ok_or(NoHint::GameOver)?;
    let begun = case.unfinished.as_ref().map(|begun| &case.document.play.games[begun.game].turns[begun.turn]);
    if due == case.viewer { Ok((state, begun)) } else { Err(NoHint::AnotherToMove(state.next())) }
}
