//! A position given in flags.

use super::{Answer, IDLE_UNDER_CARD};
use crate::cards::spelling;
use crate::rules::{HouseRules, Wild};

#[cfg_attr(
    feature = "cli",
    derive(clap::Args),
    command(next_help_heading = "A position in place of a file (North to move)")
)]
pub struct PositionFlags {
    /// The player's cards, such as "8D 10D 6S" or "Meena: 8D 10D 6S"; repeat it for the next players
    #[cfg_attr(feature = "cli", arg(long, value_name = "CARDS"))]
    pub hand: Vec<String>,
    /// The discards in order; the last is on top
    #[cfg_attr(feature = "cli", arg(long, value_name = "CARDS", requires = "hand"))]
    pub line: Option<String>,
    /// The player's melds, such as "2H 3H 4H, KS KD JK"; may be repeated, with a name and a colon for another's
    #[cfg_attr(feature = "cli", arg(long, value_name = "MELDS", requires = "hand", num_args = 1..))]
    pub melds: Vec<String>,
    /// The under card, where it makes cards wild
    #[cfg_attr(feature = "cli", arg(long, value_name = "CARD", requires = "hand"))]
    pub under: Option<String>,
    /// How many cards are left to draw, or the top ones
    #[cfg_attr(feature = "cli", arg(long, value_name = "N|CARDS", requires = "hand"))]
    pub stock: Option<String>,
    /// The line's oldest card is the dealer's upcard
    #[cfg_attr(feature = "cli", arg(long, requires = "hand"))]
    pub upcard_in_line: bool,
    /// How many play, which decides the number of decks [default: 2]
    #[cfg_attr(feature = "cli", arg(long, value_name = "N", requires = "hand", value_parser = clap::value_parser!(u8).range(2..=6)))]
    pub players: Option<u8>,
    /// After --stock 0, what a player melds, such as "South: 345d, +9h"; may be repeated
    #[cfg_attr(feature = "cli", arg(long, value_name = "ENTRY", requires = "hand"))]
    pub showdown: Vec<String>,
}

impl PositionFlags {
    /// The flags that were given, one to a line.
    pub fn document(&self, rules: HouseRules) -> Answer<Option<String>> {
        let is_idle = self.under.is_some() && rules.resolve(2).wild == Wild::Printed;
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
        let document = (!self.hand.is_empty()).then(|| lines.collect());
        Answer { remarks: Vec::from_iter(is_idle.then(|| IDLE_UNDER_CARD.into())), ..Answer::from(document) }
    }
}
