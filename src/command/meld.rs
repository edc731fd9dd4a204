//! `meld`: is this a meld?

use super::json::Repeated;
use super::prelude::*;
use crate::cards::{CardSet, Pack};
use crate::engine::MeldRules;
use crate::record::read_cards;
use crate::report::meld::MeldReport;
use crate::rules::Wild;
use crate::solver::Solver;

pub(super) const IDLE_UNDER_CARD: &str = "under these rules the under card makes nothing wild; try --rules chennai";

request! {
    /// Say whether cards are a meld, of what kind and worth how much; if not, the best melds in them
    #[command(after_help = "Examples:
  vazhushal meld 7D 8D JK
  vazhushal meld --rules chennai --under 8S 8H 9D 10D
  vazhushal meld 3H 4H 5H 6H 7H 6S 6C")]
    pub struct MeldCommand {
        /// The cards; JK=9D pins a wild card
        #[arg(required = true)]
        #[serde(deserialize_with = "Repeated::read")]
        #[schemars(with = "Repeated")]
        cards: Vec<String>,
        /// The under card, where it makes cards wild
        #[arg(long, value_name = "CARD")]
        under: Option<String>,
    }
}

impl Command for MeldCommand {
    const READS: Reads = Reads::Rules;
    type Answer = MeldReport;

    fn run(self, call: &mut Call) -> Result<(), WrongCall> {
        if self.cards.is_empty() {
            return Err(WrongCall("`cards` is missing: it is the cards asked about".into()));
        }
        let read = |text: &str| read_cards(text, call.about.notation).map_err(|problem| WrongCall::of(&problem));
        let (rules, written) = (call.house_rules().resolve(2), read(&self.cards.join(" "))?);
        let under = match self.under.as_deref().map(read).transpose()?.as_deref() {
            None => None,
            Some([slot]) => Some(slot.card),
            Some(_) => return Err(WrongCall("--under is one card".into())),
        };
        // This question is about no particular pack, so refuse only what the largest cannot hold.
        let mut unseen = Pack::LARGEST.cards();
        if let Some(card) = written.iter().map(|slot| slot.card).find(|card| !unseen.remove(*card)) {
            return Err(WrongCall(format!("no pack has more than {} of {card}", Pack::LARGEST.copies(card))));
        }
        match (rules.wild == Wild::Printed, under) {
            (true, Some(_)) => call.remark(IDLE_UNDER_CARD),
            (false, None) => call.remark("with no --under card, only printed jokers count as wild"),
            (true, None) | (false, Some(_)) => {}
        }
        let meld_rules = MeldRules::new(&rules, under);
        let (meld, mut best) = (meld_rules.extended(CardSet::EMPTY, &written), None);
        if !meld.is_valid() {
            call.raise(Status::Illegal);
            best = Solver::new(call.budget(None)?).best_melds(&rules, meld_rules, &[], meld.cards, false).ok();
        }
        let report = MeldReport::new(&rules, meld_rules, &written, &meld, best.as_deref());
        call.report(&report, |_| report.to_text());
        Ok(())
    }
}
