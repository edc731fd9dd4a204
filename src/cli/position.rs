//! A position given in flags. It is written out as a document, so that the one reader reads it.

use super::args::Common;
use super::output::remark;
use crate::cards::spelling;
use crate::command::IDLE_UNDER_CARD;
use crate::record::Node;
use crate::rules::Wild;
use clap::Args;

#[derive(Args)]
#[command(next_help_heading = "A position in place of a file (North to move)")]
pub struct PositionFlags {
    /// The player's cards, such as "8D 10D 6S"
    #[arg(long, value_name = "CARDS")]
    hand: Option<String>,
    /// The discards in order; the last is on top
    #[arg(long, value_name = "CARDS", requires = "hand")]
    line: Option<String>,
    /// The player's melds, such as "2H 3H 4H, KS KD JK"; may be repeated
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
}

/// The melds in one flag. Commas part melds, unless they part single cards.
fn melds_in(flag: &str) -> Vec<Node<'static>> {
    let groups = flag.split([';', '|', '/', '[', ']']).flat_map(|group| {
        let of_single_cards =
            group.split(',').all(|piece| spelling::cards(piece).is_some_and(|cards| cards.len() <= 1));
        if of_single_cards { vec![group] } else { group.split(',').collect() }
    });
    groups.map(|meld| meld.trim_matches([' ', ','])).filter(|meld| !meld.is_empty()).map(Node::text).collect()
}

impl PositionFlags {
    pub fn document(&self, common: &Common) -> Option<String> {
        if self.under.is_some() && common.house_rules().resolve(2).wild == Wild::Printed {
            remark(IDLE_UNDER_CARD);
        }
        // Without quotes, the shell hands over one card at a time.
        let unquoted = self
            .melds
            .iter()
            .all(|word| spelling::cards(word).is_none_or(|cards| cards.len() <= 1) && !word.contains(' '));
        let flags = if unquoted { vec![self.melds.join(" ")] } else { self.melds.clone() };
        let names = ["North", "South", "East", "West", "Fifth", "Sixth"];
        let own = |value| Node::map([(names[0], value)]);
        let state = [
            ("next", Some(Node::text(names[0]))),
            ("hands", Some(own(Node::text(self.hand.as_ref()?)))),
            ("melds", Some(own(Node::list(flags.iter().flat_map(|flag| melds_in(flag)))))),
            ("line", self.line.as_ref().map(Node::text)),
            ("under", self.under.as_ref().map(Node::text)),
            ("stock", self.stock.as_ref().map(Node::text)),
            ("upcard_in_line", Some(Node::bare(self.upcard_in_line))),
        ];
        let state = Node::map(state.into_iter().filter_map(|(key, value)| Some((key, value?))));
        let players = Node::list(names[..self.players.unwrap_or(2).into()].iter().map(Node::text));
        Some(Node::map([("players", players), ("state", state)]).to_yaml())
    }
}
