//! Warnings that a legal record's result says more than is known.

use super::Diagnostic;
use super::diagnostic::placed;
use super::words::Names;
use crate::case::Case;
use crate::engine::{Facts, Fault, Finding, Part, Stage, State, Tolerance, replay};
use crate::rules::{Code, Rule};
use crate::solver::{Solver, Spent};

/// For all the stock-outs of one document that have no showdown.
const STEPS: u64 = 2_000_000;

pub(super) fn cautions(case: &Case) -> Vec<Diagnostic> {
    let mut all: Vec<Diagnostic> =
        case.judgement.faults.iter().filter_map(|fault| hidden_double(case, fault)).collect();
    all.extend(missing_showdowns(case));
    all
}

/// This warning is older than the error that it now goes with.
fn hidden_double(case: &Case, fault: &Finding<Fault>) -> Option<Diagnostic> {
    let Fault::Impossible(argument) = &fault.what else { return None };
    let Facts::Doubles { holder } = argument.facts else { return None };
    let message = super::impossible::message(argument, fault, Names(&case.document.players), &case.rules);
    let place = Finding { player: holder.map(|(seat, ..)| seat), ..fault.clone() };
    Some(placed(case, &place, Code::HiddenDouble, Some(Rule::D6), message))
}

fn missing_showdowns(case: &Case) -> Vec<Diagnostic> {
    let (play, ends) = (&case.document.play, &case.judgement.games);
    let lacks_one = |game: usize| {
        ends.get(game).is_some_and(|end| end.result.scores.is_some())
            && play.games[game].showdown.is_empty()
            && !play.games[game].is_unrecorded()
    };
    let mut warnings = Vec::new();
    if !case.is_legal() || !(0..ends.len()).any(lacks_one) {
        return warnings;
    }
    let mut solver = Solver::new(STEPS);
    replay(&case.rules, play, Tolerance::Strict, |game, _, state| {
        if lacks_one(game) && state.to_move().is_none() {
            warnings.extend(missing_showdown(case, game, state, &mut solver));
        }
    });
    warnings
}

fn missing_showdown(case: &Case, game: usize, state: &State, solver: &mut Solver) -> Option<Diagnostic> {
    let (player, how) = match solver.upset(state).transpose()? {
        Ok((seat, score)) => {
            let who = Names(&case.document.players).of(seat);
            (Some(seat), format!("could change the winner: {who} can still meld to reach {score}"))
        }
        Err(Spent) => (None, "may change the winner: the search for the best melds ran out of steps".into()),
    };
    let finding = Finding { what: (), game: Some(game), stage: Stage::Claim, part: Part::Whole, player, before: None };
    let mut warning =
        placed(case, &finding, Code::NoShowdown, Some(Rule::E2), format!("no showdown is recorded, and one {how}"));
    warning.help = Some("`vazhushal moves` gives each player's best showdown".into());
    Some(warning)
}
