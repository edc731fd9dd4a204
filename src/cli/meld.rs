//! `meld`: is this a meld?

use super::Failure;
use super::args::Common;
use super::output::{Output, remark};
use super::position::IDLE_UNDER_CARD;
use crate::cards::{CardSet, Pack, Written};
use crate::engine::MeldRules;
use crate::record::read_cards;
use crate::report::meld::MeldReport;
use crate::rules::Wild;
use crate::solver::Solver;
use clap::Args;

/// Say whether cards are a meld, of what kind and worth how much; if not, the best melds in them
#[derive(Args)]
#[command(after_help = "Examples:
  vazhushal meld 7D 8D JK
  vazhushal meld --rules chennai --under 8S 8H 9D 10D
  vazhushal meld 3H 4H 5H 6H 7H 6S 6C")]
pub struct MeldCommand {
    /// The cards; JK=9D pins a wild card
    #[arg(required = true)]
    cards: Vec<String>,
    /// The under card, where it makes cards wild
    #[arg(long, value_name = "CARD")]
    under: Option<String>,
}

impl MeldCommand {
    pub fn run(self, common: &Common, out: &mut Output) -> Result<(), Failure> {
        let read = |text: &str| -> Result<Written, Failure> {
            read_cards(text, common.notation).map_err(|problem| {
                Failure::Usage(
                    [Some(problem.message), problem.help].into_iter().flatten().collect::<Vec<_>>().join("; "),
                )
            })
        };
        let (rules, written) = (common.house_rules().resolve(2), read(&self.cards.join(" "))?);
        let under = match self.under.as_deref().map(read).transpose()?.as_deref() {
            None => None,
            Some([slot]) => Some(slot.card),
            Some(_) => return Err(Failure::Usage("--under is one card".into())),
        };
        // Any pack will do for this question, so only what no pack holds is refused.
        let mut unseen = Pack::LARGEST.cards();
        if let Some(slot) = written.iter().find(|slot| !unseen.remove(slot.card)) {
            return Err(Failure::Usage(format!(
                "no pack has more than {} of {}",
                Pack::LARGEST.copies(slot.card),
                slot.card
            )));
        }
        match (rules.wild, under) {
            (Wild::Printed, Some(_)) => remark(IDLE_UNDER_CARD),
            (Wild::OppositeColour | Wild::SameRank, None) => {
                remark("with no --under card, only printed jokers count as wild")
            }
            _ => {}
        }
        let meld_rules = MeldRules::new(&rules, under);
        let meld = meld_rules.extended(CardSet::EMPTY, &written);
        let best = (!meld.is_valid())
            .then(|| Solver::new(Solver::THOROUGH).best_melds(&rules, meld_rules, &[], meld.cards, false).ok())
            .flatten();
        let report = MeldReport::new(&rules, meld_rules, &written, &meld, best.as_deref());
        out.raise(u8::from(!meld.is_valid()));
        out.value(&report, |_| report.to_text());
        Ok(())
    }
}
