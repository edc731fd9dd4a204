//! The hidden cards of a stretch with their names, and the record that has them written in.

use super::BySeat;
use super::game::TracedGame;
use super::trace::{Opening, Stretch};
use crate::cards::{Card, CardSet};
use crate::engine::{
    Cursor, Draw, Entry, GameRecord, GameResult, Happening, Meld, Notes, Play, Seat, Show, Shown, Stage, Start, State,
    StockSetup, Turn,
};
use crate::rules::{Rules, Wild};
use std::borrow::Cow;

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

/// A game's record with the cards of each stretch written in. Draws stay as they are: the stock says what they bring.
pub(super) fn filled(game: &TracedGame, fillings: &[Filling]) -> GameRecord {
    let turns = turns(game.record, fillings).map(Cow::into_owned).collect();
    GameRecord { turns, claim: game.record.claim.clone(), ..without_turns(game, fillings) }
}

/// The engine's result for that record, if it finds all but the claim legal.
pub(super) fn replayed(game: &TracedGame, fillings: &[Filling]) -> Option<GameResult> {
    let (full, notes) = (without_turns(game, fillings), &mut Notes::default());
    let state = match &full.start {
        Start::Deal(deal) => State::dealt(game.rules, game.players, game.dealer?, deal, notes),
        Start::Position(position) => State::positioned(game.rules, game.players, position, notes),
        Start::Unrecorded { .. } => None,
    };
    let (mut state, mut turns) = (state?, turns(game.record, fillings));
    let added = (game.record.showdown.len()..full.showdown.len()).map(Stage::Showdown);
    for stage in game.record.steps().chain(added) {
        let turn = stage.turn_number().and_then(|_| turns.next());
        let entry = turn.as_deref().map(Entry::Turn).or(full.entry(stage))?;
        state.try_entry(entry).faults.is_empty().then_some(())?;
    }
    Some(state.result())
}

fn turns<'r>(record: &'r GameRecord, fillings: &[Filling]) -> impl Iterator<Item = Cow<'r, Turn>> {
    let mut burials = fillings.iter().flat_map(|filling| &filling.burials);
    record.turns.iter().map(move |turn| match turn.buries_unseen.then(|| burials.next()).flatten() {
        Some(card) => Cow::Owned(turn.clone().bury(*card)),
        None => Cow::Borrowed(turn),
    })
}

fn without_turns(&TracedGame { rules, record, trace, .. }: &TracedGame, fillings: &[Filling]) -> GameRecord {
    let (incidents, showdown) = (record.incidents.clone(), record.showdown.clone());
    let mut record = GameRecord { incidents, showdown, ..GameRecord::starting(record.start.clone()) };
    for (Stretch { opening, stages, .. }, filling) in trace.stretches.iter().zip(fillings) {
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
            record.showdown.extend(table.as_ref().map(|table| Show::new(seat, opening.meld_rules.table(table))));
        }
    }
    record
}

/// In a record with every card dealt, writes in each card drawn and any that a showdown entry hides.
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
