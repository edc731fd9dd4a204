//! `review`: what the players of a legal game missed.

use super::prelude::*;
use crate::analysis::grade::{Scope, grade};
use crate::record::{Problem, seat_of};
use crate::report::grade::{self, GradesReport};
use crate::report::review::{self, ReviewReport};

request! {
    /// Say what the players missed: a way out, a safe discard, points in the showdown
    #[command(after_help = "Examples:
  vazhushal review game.yaml
  vazhushal review game.yaml --grade
  vazhushal review game.yaml --format json")]
    pub struct Review {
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

impl Command for Review {
    const READS: Reads = Reads::Record;
    type Answer = OrReport<ReviewReport>;

    fn run(self, call: &mut Call) -> Result<(), WrongCall> {
        let request = Request { review: Some(call.budget(self.budget)?), ..call.about.clone() };
        let mut wrong = Ok(());
        call.each_case(&request, |call, case, checked| {
            let scope = case.is_legal().then(|| self.grade.then(|| self.scope(call, case)).transpose())?;
            let scope = scope.unwrap_or_else(|refused| {
                wrong = Err(refused);
                None
            });
            let grades = scope.map(|scope| grade(&case.rules, &case.document.play, scope));
            let mut report = ReviewReport::new(case, &checked.report, &case.review);
            report.grades = grades.as_ref().map(|grades| GradesReport::new(case, grades));
            call.report(&report, |look| {
                let graded =
                    grades.iter().map(|grades| format!("\n{}", grade::text(grades, &case.document.players, look)));
                review::text(case, &checked.report, &case.review, look) + &graded.collect::<String>()
            });
            Some(())
        })?;
        wrong
    }
}

impl Review {
    fn scope(&self, call: &Call, case: &crate::case::Case) -> Result<Scope, WrongCall> {
        let (players, turns) = (&case.document.players, self.from.unwrap_or(0)..=self.to.unwrap_or(usize::MAX));
        let seat = |name| seat_of(players, name).ok_or_else(|| WrongCall::of(&Problem::unknown_player(name, players)));
        let numbers = case.document.play.games.iter().flat_map(|game| 0..=game.turns.len());
        let effort = call.effort(self.samples, self.seed, numbers.filter(|turn| turns.contains(turn)).count())?;
        Ok(Scope { effort, player: self.player.as_deref().map(seat).transpose()?, turns })
    }
}
