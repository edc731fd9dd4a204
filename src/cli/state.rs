//! `state`: a moment of a game, as a document of its own.

use super::Failure;
use super::args::Common;
use super::inputs::Inputs;
use super::output::Output;
use crate::case::{Case, Request};
use crate::engine::{Claim, Game, Outcome, Play, Start};
use crate::record::{Document, document_node};
use crate::report::Verdict;
use clap::Args;
use std::path::PathBuf;

/// Print the state after the last turn, as a document that check reads
#[derive(Args)]
#[command(after_help = "Examples:
  vazhushal state game.yaml --at 7
  vazhushal state game.yaml --format json")]
pub struct StateCommand {
    /// The record; - or none is standard input
    file: Option<PathBuf>,
    /// The state after N turns
    #[arg(long, value_name = "N")]
    at: Option<usize>,
}

fn last_state(case: &Case) -> Option<Game> {
    let (end, mut game) = (case.judgement.games.last()?, case.document.play.games.last()?.clone());
    match &mut game.start {
        // No state can say that a deal is void, so the deal stands for itself.
        Start::Deal(deal) if end.result.outcome == Outcome::Redeal => {
            deal.dealer = end.dealer;
            Some(game)
        }
        _ => Some(Game {
            start: Start::Position(Box::new(case.state_after_turns()?.position())),
            turns: Vec::new(),
            showdown: Vec::new(),
            claim: Claim::default(),
        }),
    }
}

impl StateCommand {
    pub fn run(self, common: &Common, out: &mut Output) -> Result<(), Failure> {
        let request = Request { at: self.at, ..common.request() };
        out.among_records = true;
        Inputs::new(self.file, None, "state")?.each_case(common, &request, true, out, |heard, out| {
            match last_state(heard.case).filter(|_| heard.report.verdict == Verdict::Legal) {
                None => out.report(heard.report, heard.hearing),
                Some(game) => {
                    let document = &heard.case.document;
                    let play = Play { players: document.players.len(), games: vec![game], match_claim: None };
                    out.record(&document_node(
                        &Document { id: document.id.clone(), players: document.players.clone(), play, ..*document },
                        None,
                    ));
                }
            }
        });
        Ok(())
    }
}
