//! `review`: what the players of a legal game missed.

use super::Printed;
use super::prelude::*;
use crate::analysis;
use crate::analysis::grade::{GradeScope, grade};
use crate::case::Case;
use crate::record::{Problem, seat_of};
use crate::report::Checked;
use crate::report::review::{self, ReviewReport};

request! {
    /// Say what the players missed: a way out, a safe discard, points in the showdown
    #[command(after_help = "Examples:
  vazhushal review game.yaml
  vazhushal review game.yaml --grade
  vazhushal review game.yaml --format json")]
    pub struct ReviewCommand {
        /// The steps that the search may take for one document [default: 400000000; less in serve]
        #[arg(long, value_name = "STEPS")]
        budget: Option<u64>,
        /// Also grade each decision, by the estimated chance of winning that it gave up
        #[arg(long)]
        grade: bool,
        /// Grade only this player
        #[arg(long, value_name = "NAME", requires = "grade")]
        player: Option<String>,
        /// Grade only from turn N
        #[arg(long, value_name = "N", requires = "grade")]
        from: Option<usize>,
        /// Grade only up to turn N
        #[arg(long, value_name = "N", requires = "grade")]
        to: Option<usize>,
        /// How many deals each grade rests on [default: 2000; less in serve]
        #[arg(long, value_name = "N", requires = "grade")]
        samples: Option<u32>,
        /// The same seed gives the same grades
        #[arg(long, value_name = "N", requires = "grade")]
        seed: u64 = 1,
    }
}

impl ReviewCommand {
    /// A request to review a whole game, for `replay`.
    pub(super) fn whole(grade: bool, samples: Option<u32>, seed: u64) -> ReviewCommand {
        ReviewCommand { grade, samples, seed, ..ReviewCommand::default() }
    }

    fn scope(&self, call: &Call, case: &Case) -> Result<GradeScope, WrongCall> {
        let (players, turns) = (&case.document.players, self.from.unwrap_or(0)..=self.to.unwrap_or(usize::MAX));
        let seat = |name| seat_of(players, name).ok_or_else(|| WrongCall::of(&Problem::unknown_player(name, players)));
        let numbers = case.document.play.games.iter().flat_map(|game| 0..=game.turns.len());
        let effort = call.effort(self.samples, self.seed, numbers.filter(|turn| turns.contains(turn)).count())?;
        Ok(GradeScope { effort, player: self.player.as_deref().map(seat).transpose()?, turns })
    }

    /// `None` if the call has ended. Only a legal record is graded.
    pub(super) fn of(&self, call: &mut Call, case: &Case, checked: &Checked) -> Option<analysis::Review> {
        call.has_room_to_name(checked, case.judgement.turns + case.judgement.games.len() * case.document.players.len())
            .then_some(())?;
        let scope = (self.grade && case.is_legal()).then(|| self.scope(call, case)).transpose();
        let (scope, budget) = (call.or_refuse(scope)?, call.or_refuse(call.budget(self.budget))?);
        let grades = scope.map(|scope| grade(&case.rules, &case.document.play, scope));
        Some(analysis::Review { grades, ..analysis::review(case, budget) })
    }
}

impl Command for ReviewCommand {
    const READS: Reads = Reads::Record;
    type Answer = OrReport<ReviewReport>;

    fn run(self, call: &mut Call) -> Result<(), WrongCall> {
        call.budget(self.budget)?;
        call.each_case(&call.about.clone(), Printed::Report, |call, case, checked| {
            let review = case.is_legal().then(|| self.of(call, case, checked))??;
            let report = ReviewReport::new(case, &checked.report, &review);
            call.report(&report, |look| review::text(case, &checked.report, &review, look));
            Some(())
        })
    }
}
