//! `meld`: is this a meld?

use super::Failure;
use super::args::Common;
use super::output::Output;
use crate::command::{self, MeldRequest};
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
        let (rules, notation) = (common.house_rules(), common.notation);
        let report = out.accept(command::meld(&MeldRequest {
            rules,
            notation,
            cards: self.cards.join(" "),
            under: self.under,
        })?);
        out.print(&report);
        Ok(())
    }
}
