//! A position given in flags.

use super::json::{Repeated, Scalar};
use super::meld::IDLE_UNDER_CARD;
use super::options::table_size;
use super::prelude::*;
use crate::cards::spelling;
use crate::rules::{HouseRules, Wild};

request! {
    #[command(next_help_heading = "A position in place of a file (North to move)")]
    pub struct PositionFlags {
        /// The player's cards, such as "8D 10D 6S" or "Meena: 8D 10D 6S"; repeat it for the next players
        #[arg(long, value_name = "CARDS")]
        #[serde(deserialize_with = "Repeated::read")]
        #[schemars(with = "Repeated")]
        hand: Vec<String>,
        /// The discards in order; the last is on top
        #[arg(long, value_name = "CARDS", requires = "hand")]
        line: Option<String>,
        /// The player's melds, such as "2H 3H 4H, KS KD JK"; may be repeated, with a name and a colon for another's
        #[arg(long, value_name = "MELDS", requires = "hand", num_args = 1..)]
        #[serde(deserialize_with = "Repeated::read")]
        #[schemars(with = "Repeated")]
        melds: Vec<String>,
        /// The under card, where it makes cards wild
        #[arg(long, value_name = "CARD", requires = "hand")]
        under: Option<String>,
        /// How many cards are left to draw, or the top ones
        #[arg(long, value_name = "N|CARDS", requires = "hand")]
        stock: Option<Scalar>,
        /// The line's oldest card is the dealer's upcard
        #[arg(long, requires = "hand")]
        upcard_in_line: bool,
        /// How many play, which decides the number of decks [default: 2]
        #[arg(long, value_name = "N", requires = "hand")]
        players: Option<u8>,
        /// After a stock of 0, what a player melds, such as "South: 345d, +9h"; may be repeated
        #[arg(long, value_name = "ENTRY", requires = "hand")]
        #[serde(deserialize_with = "Repeated::read")]
        #[schemars(with = "Repeated")]
        showdown: Vec<String>,
    }
}

impl PositionFlags {
    /// What the reader is to read: the flags that were given, one to a line. `None` if there is no hand.
    pub fn document(self, rules: HouseRules) -> Result<Answer<Option<String>>, WrongCall> {
        let is_idle = self.under.is_some() && rules.resolve(2).wild == Wild::Printed;
        // Without quotes, the shell hands over one card at a time.
        let is_one_card =
            |word: &String| spelling::cards(word).is_none_or(|cards| cards.len() <= 1) && !word.contains(' ');
        let unquoted = !self.melds.is_empty() && self.melds.iter().all(is_one_card);
        let has_hand = !self.hand.is_empty();
        let flags = [
            ("hand", self.hand),
            ("melds", if unquoted { vec![self.melds.join(" ")] } else { self.melds }),
            ("line", Vec::from_iter(self.line)),
            ("under", Vec::from_iter(self.under)),
            ("stock", Vec::from_iter(self.stock.map(|stock| stock.to_string()))),
            ("upcard-in-line", Vec::from_iter(self.upcard_in_line.then(String::new))),
            ("players", Vec::from_iter(self.players.map(table_size).transpose()?.map(|count| count.to_string()))),
            ("showdown", self.showdown),
        ];
        let lines = flags.iter().flat_map(|(flag, values)| {
            values.iter().map(move |value| format!("--{flag} {}\n", value.replace(['\n', '\r'], " ")))
        });
        let remarks = Vec::from_iter(is_idle.then(|| IDLE_UNDER_CARD.into()));
        Ok(Answer { value: has_hand.then(|| lines.collect()), status: Status::Fine, remarks })
    }
}
