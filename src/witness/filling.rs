//! The hidden cards of a stretch with their names, and the record that has them written in.

use super::BySeat;
use super::trace::{Opening, Stretch};
use crate::cards::{Card, CardSet};
use crate::engine::{
    Cursor, Draw, GameRecord, Happening, Lay, Meld, Play, Seat, Show, Shown, Stage, Start, StockSetup, Turn,
};
use crate::rules::{Rules, Wild};

#[derive(Clone, Default)]
pub(super) struct Filling {
    /// What each opening hand hides.
    pub hands: BySeat<CardSet>,
    /// The stock's hidden cards, in drawing order.
    pub stock: Vec<Card>,
    pub burials: Vec<Card>,
    /// The melds, after the showdown, of those whose entry the record leaves out.
    pub tables: BySeat<Option<Vec<Meld>>>,
}

impl Filling {
    pub fn with_burials(self, names: &[Option<Card>]) -> Filling {
        Filling { burials: names.iter().flatten().copied().collect(), ..self }
    }

    /// Every hand, with the cards `written` first and in their order.
    fn hands<'w>(&self, opening: &Opening, written: impl Fn(Seat) -> Option<&'w Shown>) -> Vec<(Seat, Shown)> {
        let hand = |seat: Seat| {
            let mut cards = Vec::with_capacity(16);
            cards.extend(written(seat).into_iter().flat_map(|hand| &hand.cards));
            cards.extend(self.hands[seat.index()].iter());
            (seat, Shown { cards, hidden: 0 })
        };
        Seat::all(opening.hands.len()).map(hand).collect()
    }

    fn stock(&self, opening: &Opening) -> Vec<Option<Card>> {
        let mut hidden = self.stock.iter().copied();
        let mut stock: Vec<_> = opening.stock.iter().map(|card| card.or_else(|| hidden.next())).collect();
        stock.extend(hidden.map(Some));
        stock
    }
}

fn hand_of<T>(hands: &[(Seat, T)], seat: Seat) -> Option<&T> {
    hands.iter().find(|(own, _)| *own == seat).map(|(_, hand)| hand)
}

/// `record` with the cards of each stretch written in. Draws stay as they are, since the stock says what they bring.
pub(super) fn filled(rules: &Rules, record: &GameRecord, stretches: &[Stretch], fillings: &[Filling]) -> GameRecord {
    let mut record = record.clone();
    for (Stretch { opening, stages, .. }, filling) in stretches.iter().zip(fillings) {
        let mut stock = filling.stock(opening);
        match (stages[0].0, &mut record.start) {
            (Stage::Incident { index, .. }, _) => {
                let Happening::Now(now) = &mut record.incidents[index].what else { continue };
                let hands = filling.hands(opening, |seat| hand_of(&now.hands, seat)?.as_ref());
                now.hands = hands.into_iter().map(|(seat, hand)| (seat, Some(hand))).collect();
                now.stock =
                    Some(StockSetup { top: stock, count: opening.stock_count, ..now.stock.take().unwrap_or_default() });
            }
            (_, Start::Deal(deal)) => {
                deal.hands = filling.hands(opening, |seat| hand_of(&deal.hands, seat));
                deal.under = match rules.wild {
                    Wild::Printed => stock.pop().flatten(),
                    _ => deal.under.or(deal.stock.last().copied().flatten()),
                };
                deal.stock = stock;
            }
            (_, Start::Position(position)) => {
                position.hands = filling.hands(opening, |seat| hand_of(&position.hands, seat));
                position.stock.top = stock;
            }
            (_, Start::Unrecorded { .. }) => {}
        }
        for (seat, table) in Seat::all(6).zip(&filling.tables) {
            let written = |table: &Vec<Meld>| table.iter().map(|meld| opening.meld_rules.written(meld)).collect();
            record.showdown.extend(table.as_ref().map(|table| Show::new(seat, Lay::table(written(table)))));
        }
    }
    let burials = fillings.iter().flat_map(|filling| &filling.burials);
    for (turn, card) in record.turns.iter_mut().filter(|turn| turn.buries_unseen).zip(burials) {
        *turn = Turn::bury(std::mem::take(turn), *card);
    }
    record
}

/// Names what a play with no hidden card leaves unsaid: each card drawn, and those that a showdown entry hides.
pub(super) fn spell_out(rules: &Rules, play: &mut Play) {
    let mut cursor = Cursor::new(rules);
    while let Some((game, stage)) = cursor.step(play) {
        let Some((game, state)) = game.zip(cursor.state()) else { continue };
        if let Stage::Showdown(index) = stage
            && let Show { player, left: Some(left), .. } = &mut play.games[game].showdown[index]
        {
            left.cards.extend(state.hand(*player).known.minus(left.cards.iter().copied().collect()).iter());
            left.hidden = 0;
        }
        if let (Some((_, Stage::Turn(index))), Some(top)) = (cursor.upcoming(play), state.stock_top())
            && let Some(draw) = &mut play.games[game].turns[index].draw
        {
            *draw = Draw::Named(top);
        }
    }
}
