//! A turn as it is proposed, before it is judged.

use super::{Seat, Shown};
use crate::cards::{Card, Slot, Written};

/// A turn as it is proposed. Whether it is legal is for a [`State`](super::State) to say.
///
/// ```
/// use vazhushal::{Card, Take, Turn};
///
/// let [eight, nine, ten, ace] = ["8D", "9D", "10D", "AC"].map(|name| name.parse::<Card>().unwrap());
/// let turn = Turn::taking(1).meld([eight, nine, ten]).discard(ace);
/// assert_eq!((&turn.take, turn.lay.melds.len()), (&Some(Take::Count(1)), 1));
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Turn {
    /// Who plays it. If it is given, it is checked.
    pub player: Option<Seat>,
    /// The card put beneath the stock (T3).
    pub bury: Option<Card>,
    /// A card is buried, and the record does not say which.
    pub(crate) buries_unseen: bool,
    /// The draw from the stock, if any.
    pub draw: Option<Draw>,
    /// The take from the line, if any.
    pub take: Option<Take>,
    /// What is done with the player's melds.
    pub lay: Lay,
    /// The card discarded.
    pub discard: Option<Card>,
    /// If it is a foul, the table lets it stand (A1).
    pub stands: bool,
}

impl Turn {
    /// A turn that begins by drawing the top card of the stock.
    pub fn drawing() -> Turn {
        Turn { draw: Some(Draw::Unnamed), ..Turn::default() }
    }

    /// A turn that begins by taking `count` cards from the line. 0 means no take.
    pub fn taking(count: usize) -> Turn {
        Turn { take: (count > 0).then_some(Take::Count(count)), ..Turn::default() }
    }

    /// Also buries a card.
    pub fn bury(self, card: Card) -> Turn {
        Turn { bury: Some(card), buries_unseen: false, ..self }
    }

    pub(crate) fn buries(&self) -> bool {
        self.bury.is_some() || self.buries_unseen
    }

    /// Also lays a new meld.
    pub fn meld(mut self, cards: impl IntoIterator<Item: Into<Slot>>) -> Turn {
        self.lay.melds.push(cards.into_iter().map(Into::into).collect());
        self
    }

    /// Also adds cards to a meld.
    pub fn add_to(mut self, to: Target, cards: impl IntoIterator<Item: Into<Slot>>) -> Turn {
        self.lay.additions.push(Addition::new(to, cards));
        self
    }

    /// Ends with this discard.
    pub fn discard(self, card: Card) -> Turn {
        Turn { discard: Some(card), ..self }
    }
}

/// A draw from the stock.
///
/// ```
/// assert_eq!(vazhushal::Turn::drawing().draw, Some(vazhushal::Draw::Unnamed));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Draw {
    /// Whatever is on top.
    Unnamed,
    /// This card, which must be the one on top if that is known.
    Named(Card),
}

/// Which cards are taken from the line.
///
/// ```
/// use vazhushal::{Take, Turn};
///
/// let mut turn = Turn::default();
/// turn.take = Some(Take::DownTo("6H".parse()?));
/// # Ok::<(), vazhushal::NotACard>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Take {
    /// This many cards from the top: at least 1.
    Count(usize),
    /// These cards, in any order: at least one.
    Cards(Vec<Card>),
    /// This card, and all above it.
    DownTo(Card),
    /// The whole line.
    All,
}

/// What a player does with their melds.
///
/// ```
/// use vazhushal::{CardSet, Lay};
///
/// let melds = ["4H 5H 6H", "7H 7S 7C"].map(|cards| cards.parse::<CardSet>().unwrap());
/// assert!(Lay::rearranged(melds).is_table && Lay::default().is_nothing());
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Lay {
    /// The swaps, which come first.
    pub swaps: Vec<Swap>,
    /// The melds laid.
    pub melds: Vec<Vec<Slot>>,
    /// The additions, which are made in order once the melds are laid.
    pub additions: Vec<Addition>,
    /// `melds` take the place of all the player's earlier melds: this is a rearrangement (M8).
    pub is_table: bool,
}

impl Lay {
    /// A rearrangement that leaves the player with these melds.
    pub fn rearranged(melds: impl IntoIterator<Item: IntoIterator<Item: Into<Slot>>>) -> Lay {
        Lay::table(melds.into_iter().map(|meld| meld.into_iter().map(Into::into).collect()).collect())
    }

    pub(crate) fn table(melds: Vec<Written>) -> Lay {
        Lay { melds, is_table: true, ..Lay::default() }
    }

    /// Whether the melds are left alone.
    pub fn is_nothing(&self) -> bool {
        self.swaps.is_empty() && self.melds.is_empty() && self.additions.is_empty() && !self.is_table
    }
}

/// A card that takes the place of a wild card in one of the player's melds. The wild card must go back to the table in
/// the same turn (M8), in a new meld or an addition.
///
/// ```
/// use vazhushal::{Card, Swap, Turn};
///
/// let mut turn = Turn::drawing();
/// turn.lay.swaps.push(Swap::new("5C".parse::<Card>()?));
/// # Ok::<(), vazhushal::NotACard>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Swap {
    /// The card put in.
    pub card: Card,
    /// The wild card taken out, if there is a choice.
    pub wild: Option<Card>,
    /// The meld.
    pub within: Target,
}

impl Swap {
    /// `card` in place of the one wild card that can stand for it.
    pub fn new(card: Card) -> Swap {
        Swap { card, wild: None, within: Target::WhereItFits }
    }
}

/// Cards added to a meld.
///
/// ```
/// use vazhushal::{Addition, Card, Target};
///
/// assert_eq!(Addition::new(Target::Number(1), [Card::JOKER]).cards[0].card, Card::JOKER);
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Addition {
    /// The cards.
    pub cards: Vec<Slot>,
    /// The meld.
    pub to: Target,
}

impl Addition {
    /// These cards, added to that meld.
    pub fn new(to: Target, cards: impl IntoIterator<Item: Into<Slot>>) -> Addition {
        Addition { cards: cards.into_iter().map(Into::into).collect(), to }
    }
}

/// Which of a player's own melds is meant.
///
/// ```
/// use vazhushal::{Card, Target, Turn};
///
/// let turn = Turn::drawing().add_to(Target::Number(2), [Card::JOKER]);
/// assert_eq!(turn.lay.additions[0].to, Target::Number(2));
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Target {
    /// The only one that the cards fit.
    WhereItFits,
    /// By its place among them, from 1.
    Number(usize),
    /// The one with these cards, or else the only one that holds them.
    Holding(Vec<Card>),
}

/// One player's part in the showdown (E2).
///
/// ```
/// use vazhushal::{Code, Lay, RuleSet, Show, State};
///
/// let mut state = State::deal(RuleSet::Erase.for_players(2), 2, 7)?;
/// let show = Show::new(state.to_move().unwrap(), Lay::default());
/// assert_eq!(state.show(&show).unwrap_err().faults[0].code(), Code::ShowdownTooEarly);
/// # Ok::<(), vazhushal::CannotDeal>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Show {
    /// Whose part it is.
    pub player: Seat,
    /// What they do with their melds.
    pub lay: Lay,
    /// The cards that they show as left over.
    pub(crate) left: Option<Shown>,
}

impl Show {
    /// An entry in which `player` plays `lay` and keeps their other cards.
    pub fn new(player: Seat, lay: Lay) -> Show {
        Show { player, lay, left: None }
    }
}
