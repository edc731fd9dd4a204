//! Why a line changes nothing.

use super::Keeper;
use crate::record::{Problem, escape_controls};
use crate::report::{Checked, Verdict};

pub(super) struct Objection {
    /// For a terminal.
    pub say: String,
    pub verdict: Verdict,
}

impl From<Problem> for Objection {
    fn from(problem: Problem) -> Objection {
        let help = problem.help.as_ref().map_or(String::new(), |help| format!("  help: {}\n", escape_controls(help)));
        Objection {
            say: format!("error[{}]: {}\n{help}", problem.code.name(), escape_controls(&problem.message)),
            verdict: Verdict::Unreadable,
        }
    }
}

impl Objection {
    pub fn plain(why: &str) -> Objection {
        Objection { say: format!("{why}\n"), verdict: Verdict::Unreadable }
    }

    pub fn of(checked: &Checked, keeper: &Keeper) -> Objection {
        Objection { say: (keeper.voice.objections)(checked, keeper.look), verdict: checked.report.verdict }
    }
}
