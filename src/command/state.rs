//! `state`: a moment of a game, as a document of its own.

use super::prelude::*;
use super::{Either, Printed};
use crate::case::Case;
use crate::engine::{Claim, Deal, GameRecord, Outcome, Play, Start};
use crate::record::{Document, document_node};
use crate::report::unseen::UnseenReport;

request! {
    /// Print the state after the last turn, as a document that check reads
    #[command(after_help = "Examples:
  vazhushal state game.yaml --at 7
  vazhushal state game.yaml --at 3 --as North --unseen
  vazhushal state game.yaml --format json")]
    pub struct StateCommand {
        /// The state after N turns
        #[arg(long, value_name = "N")]
        at: Option<usize>,
        /// Tell only what this player has seen
        #[arg(long, value_name = "NAME")]
        r#as: Option<String>,
        /// List the cards that the player has not seen, in place of the state
        #[arg(long)]
        unseen: bool,
    }
}

fn state(case: &Case) -> Option<Document> {
    let (end, game) = (case.judgement.games.last()?, case.document.play.games.last()?);
    let game = match &game.start {
        _ if !case.is_legal() => return None,
        Start::Unrecorded { .. } => game.clone(),
        // A state cannot express a void deal, so give the deal itself.
        Start::Deal(deal) if end.result.outcome == Outcome::Redeal => {
            GameRecord { start: Start::Deal(Deal { dealer: end.dealer, ..deal.clone() }), ..game.clone() }
        }
        Start::Deal(_) | Start::Position(_) => {
            // A state cannot express an abandoned game either, so the result says it.
            let outcome = Some(end.result.outcome).filter(|it| *it == Outcome::Abandoned);
            let start = Start::Position(Box::new(case.state_after_turns()?.position()));
            GameRecord { claim: Claim { outcome, ..Claim::default() }, ..GameRecord::starting(start) }
        }
    };
    let Document { id, occasion, rules, players, .. } = &case.document;
    let play = Play::single(players.len(), game);
    Some(Document { id: id.clone(), occasion: occasion.clone(), ..Document::new(*rules, players.clone(), play) })
}

impl Command for StateCommand {
    const READS: Reads = Reads::Record;
    type Answer = OrReport<Either<RecordSchema, UnseenReport>>;

    fn run(self, call: &mut Call) -> Result<(), WrongCall> {
        let request = Request { at: self.at, ..call.seen_by(self.r#as) };
        if !self.unseen {
            return call.each_case(&request, Printed::Record, |call, case, _| {
                state(case).map(|state| call.record(&document_node(&state, None)))
            });
        }
        call.each_case(&request, Printed::Report, |call, case, _| {
            let unseen = UnseenReport::new(case, case.judgement.state.as_ref().filter(|_| case.is_legal())?);
            call.report(&unseen, |look| unseen.to_text(look));
            Some(())
        })
    }
}
