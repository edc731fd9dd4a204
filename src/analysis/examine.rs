//! All the searches behind a report of `check`.

use super::advice::advise;
use super::reasons::legal_move;
use super::stock_out::missing_showdowns;
use super::{Advised, LegalMove, score_ranges};
use crate::case::{Case, Unread, Voice};
use crate::engine::Finding;
use crate::witness::ScoreRanges;

/// How much work goes into a report, beyond the verdict.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Thoroughness {
    /// None: nobody will see the report.
    Verdict,
    /// Every error and warning, but no advice.
    Codes,
    /// Advice from short searches, as for each record of an archive.
    Brief,
    /// A person will read it.
    Full,
}

/// A document, or why it could not be read, with all that a report will say of it.
pub struct Examined<'a> {
    pub case: Result<Case<'a>, Box<Unread<'a>>>,
    pub voice: Voice,
    pub thoroughness: Thoroughness,
    pub extras: Extras,
}

/// What the searches found. A search that was skipped leaves its field empty.
#[derive(Default)]
pub struct Extras {
    /// By fault.
    pub advised: Vec<Advised>,
    pub missing_showdowns: Vec<Finding<Option<i32>>>,
    /// By game.
    pub ranges: Vec<Option<ScoreRanges>>,
    pub legal_move: Option<Box<LegalMove>>,
}

pub fn examine<'a>(case: Result<Case<'a>, Box<Unread<'a>>>, voice: Voice, thoroughness: Thoroughness) -> Examined<'a> {
    let mut extras = Extras::default();
    if let Some(case) = case.as_ref().ok().filter(|_| thoroughness >= Thoroughness::Codes) {
        extras.missing_showdowns = missing_showdowns(case);
        if thoroughness >= Thoroughness::Brief {
            extras.advised = advise(case, thoroughness, voice != Voice::Taps);
            extras.ranges = score_ranges(case);
            extras.legal_move = legal_move(case).map(Box::new);
        }
    }
    Examined { case, voice, thoroughness, extras }
}
