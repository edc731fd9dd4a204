//! A position given in flags.

use super::args::Common;
use super::output::remark;
use crate::cards::spelling;
use crate::command::IDLE_UNDER_CARD;
use crate::rules::Wild;
use clap::Args;

#[derive(Args)]
#[command(next_help_heading = "A position in place of a file (North to move)")]
pub struct PositionFlags {
    /// The player's cards, such as "8D 10D 6S" or "Meena: 8D 10D 6S"; repeat it for the next players
    #[arg(long, value_name = "CARDS")]
    hand: Vec<String>,
    /// The discards in order; the last is on top
    #[arg(long, value_name = "CARDS", requires = "hand")]
    line: Option<String>,
    /// The player's melds, such as "2H 3H 4H, KS KD JK"; may be repeated, with a name and a colon for another's
    #[arg(long, value_name = "MELDS", requires = "hand", num_args = 1..)]
    melds: Vec<String>,
    /// The under card, where it makes cards wild
    #[arg(long, value_name = "CARD", requires = "hand")]
    under: Option<String>,
    /// How many cards are left to draw, or the top ones
    #[arg(long, value_name = "N|CARDS", requires = "hand")]
    stock: Option<String>,
    /// The line's oldest card is the dealer's upcard
    #[arg(long, requires = "hand")]
    upcard_in_line: bool,
    /// How many play, which decides the number of decks [default: 2]
    #[arg(long, value_name = "N", requires = "hand", value_parser = clap::value_parser!(u8).range(2..=6))]
    players: Option<u8>,
    /// After --stock 0, what a player melds, such as "South: 345d, +9h"; may be repeated
    #[arg(long, value_name = "ENTRY", requires = "hand")]
    showdown: Vec<String>,
}

impl PositionFlags {
    /// The flags that were given, one to a line.
    pub fn document(&self, common: &Common) -> Option<String> {
        if self.under.is_some() && common.house_rules().resolve(2).wild == Wild::Printed {
            remark(IDLE_UNDER_CARD);
        }
        // Without quotes, the shell hands over one card at a time.
        let unquoted = self
            .melds
            .iter()
            .all(|word| spelling::cards(word).is_none_or(|cards| cards.len() <= 1) && !word.contains(' '));
        let melds = if unquoted && !self.melds.is_empty() { vec![self.melds.join(" ")] } else { self.melds.clone() };
        let flags = [
            ("hand", self.hand.clone()),
            ("melds", melds),
            ("line", Vec::from_iter(self.line.clone())),
            ("under", Vec::from_iter(self.under.clone())),
            ("stock", Vec::from_iter(self.stock.clone())),
            ("upcard-in-line", Vec::from_iter(self.upcard_in_line.then(String::new))),
            ("players", Vec::from_iter(self.players.map(|count| count.to_string()))),
            ("showdown", self.showdown.clone()),
        ];
        let lines = flags.iter().flat_map(|(flag, values)| {
            values.iter().map(move |value| format!("--{flag} {}\n", value.replace(['\n', '\r'], " ")))
        });
        (!self.hand.is_empty()).then(|| lines.collect())
    }
}
