//! What one step changes on the table. The page gets only these changes, and steps.js rebuilds the table from them.
//!
//! Cards are one string, such as `7D +8D JK=9D`: `+` marks one that has just come to where it is.

use super::table::{Left, laid_out};
use crate::cards::{Card, CardSet, join};
use crate::engine::{Leaving, Meld, Seat, State, is_heir};
use serde::Serialize;
use std::collections::BTreeMap;

/// A field that is left out is unchanged.
#[derive(Default, Serialize)]
pub(super) struct TableChange {
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    seats: BTreeMap<usize, SeatChange>,
    #[serde(skip_serializing_if = "Option::is_none")]
    line: Option<LineChange>,
    #[serde(skip_serializing_if = "Option::is_none")]
    stock: Option<u32>,
    /// Null once play is over.
    #[serde(skip_serializing_if = "Option::is_none")]
    next: Option<Option<usize>>,
}

#[derive(Default, PartialEq, Serialize)]
struct SeatChange {
    #[serde(skip_serializing_if = "Option::is_none")]
    hand: Option<String>,
    /// Null if their number is unknown.
    #[serde(skip_serializing_if = "Option::is_none")]
    hidden: Option<Option<u32>>,
    /// Each with whether it is an opener.
    #[serde(skip_serializing_if = "Option::is_none")]
    melds: Option<Vec<(String, bool)>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    left: Option<Left>,
}

/// The start and end of the part of the line that stays, and the cards added on top of it.
#[derive(Serialize)]
struct LineChange(usize, usize, String);

/// `earlier` holds the cards that were in the same place before.
fn marked(cards: impl Iterator<Item = (Card, Option<Card>)>, mut earlier: CardSet) -> String {
    join(cards.map(|(card, stands_for)| {
        let mark = if earlier.remove(card) { "" } else { "+" };
        stands_for.map_or_else(|| format!("{mark}{card}"), |other| format!("{mark}{card}={other}"))
    }))
}

impl SeatChange {
    fn between(before: &State, after: &State, seat: Seat) -> SeatChange {
        let (held, holds) = (before.hand(seat), after.hand(seat));
        let meld = |meld: &Meld| {
            // Cards shared with the earlier meld that it most likely grew from are not marked as new.
            let earlier = before.melds(seat).iter().map(|old| old.cards).filter(|old| is_heir(meld.cards, *old));
            let stayed = earlier.max_by_key(|old| old.common(meld.cards).len()).unwrap_or_default();
            (marked(laid_out(after, meld), stayed), meld.is_opener())
        };
        // When play ends, a meld's wild cards may stand for other cards, to score more.
        let is_reread = before.to_move().is_some() != after.to_move().is_some() && !after.melds(seat).is_empty();
        SeatChange {
            hand: (held.known != holds.known).then(|| marked(holds.known.iter().map(|card| (card, None)), held.known)),
            hidden: (held.hidden != holds.hidden).then_some(holds.hidden),
            melds: (is_reread || before.melds(seat) != after.melds(seat))
                .then(|| after.melds(seat).iter().map(meld).collect()),
            left: None,
        }
    }
}

impl LineChange {
    fn between(before: &[Card], after: &[Card], discarded: bool) -> LineChange {
        let stays = &after[..after.len().saturating_sub(usize::from(discarded))];
        // A full line loses its oldest cards (T8).
        let from = (0..before.len()).find(|from| before[*from..].starts_with(stays));
        let (from, kept) = from.map_or((0, 0), |from| (from, stays.len()));
        LineChange(from, from + kept, marked(after[kept..].iter().map(|card| (*card, None)), CardSet::EMPTY))
    }
}

impl TableChange {
    pub(super) fn leave(&mut self, seat: Seat, how: Leaving) {
        self.seats.entry(seat.index()).or_default().left =
            Some(if how == Leaving::Resigns { Left::Resigned } else { Left::Forfeited });
    }

    pub(super) fn between(before: &State, after: &State, discarded: bool) -> TableChange {
        let seats = after.seats().map(|seat| (seat.index(), SeatChange::between(before, after, seat)));
        TableChange {
            seats: seats.filter(|(_, change)| *change != SeatChange::default()).collect(),
            line: (discarded || before.line() != after.line())
                .then(|| LineChange::between(before.line(), after.line(), discarded)),
            stock: if before.stock_count() == after.stock_count() { None } else { after.stock_count() },
            next: (before.to_move() != after.to_move()).then(|| after.to_move().map(Seat::index)),
        }
    }
}
