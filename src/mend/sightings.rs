//! Every card that a record names, with its place.

use super::Edit;
use crate::cards::{Card, Slot, Written};
use crate::engine::{
    Draw, GameRecord, Happening, Lay, Part, Seat, Shown, Stage, Start, StockSetup, Take, Target, Turn,
};

/// Is shown each card with its part, and may change it.
trait Visit: FnMut(Part, &mut Card) {}

impl<F: FnMut(Part, &mut Card)> Visit for F {}

/// One stage of a record, as a copy whose cards can be changed.
pub(super) fn copy_of(game: &GameRecord, stage: Stage) -> Option<Edit> {
    match stage {
        Stage::Start => Some(Edit::Start(game.start.clone())),
        Stage::Turn(at) => Some(Edit::Turn(at, game.turns.get(at)?.clone())),
        Stage::Showdown(at) => Some(Edit::Show(at, game.showdown.get(at)?.clone())),
        Stage::Incident { after, index } => {
            Some(Edit::Incident { after, index, what: game.incidents.get(index)?.what.clone() })
        }
        Stage::Players | Stage::Game | Stage::Claim => None,
    }
}

/// The stages of a game that name cards, in order.
pub(super) fn stages(game: &GameRecord) -> impl DoubleEndedIterator<Item = Stage> + use<> {
    [Stage::Start].into_iter().chain(game.steps().collect::<Vec<_>>())
}

/// The cards that a stage names, each with the part that it is in.
pub fn sightings(game: &GameRecord, stage: Stage) -> Vec<(Part, Card)> {
    let mut named = Vec::new();
    if let Some(mut copy) = copy_of(game, stage) {
        copy.visit_cards(&mut |part, card: &mut Card| named.push((part, *card)));
    }
    named
}

impl Edit {
    /// This copy of a stage, with another card in place of the one at that index among its [`sightings`].
    pub(super) fn with_card(mut self, index: usize, new: Card) -> Edit {
        let mut places = 0..;
        self.visit_cards(&mut |_, card: &mut Card| {
            if places.next() == Some(index) {
                *card = new;
            }
        });
        self
    }

    fn visit_cards(&mut self, visit: &mut impl Visit) {
        match self {
            Edit::Start(start) => in_start(start, visit),
            Edit::Turn(_, turn) => in_turn(turn, visit),
            Edit::Incident { what: Happening::Now(now), .. } => {
                let hands = now.hands.iter_mut().filter_map(|(seat, hand)| Some((*seat, hand.as_mut()?)));
                hands.for_each(|(seat, hand)| note(visit, Part::Hand(seat), &mut hand.cards));
                on_table(&mut now.melds, now.line.iter_mut().flatten(), &mut now.under, now.stock.as_mut(), visit);
            }
            Edit::Show(_, show) => {
                in_lay(&mut show.lay, visit);
                note(visit, Part::Left, show.left.iter_mut().flat_map(|left| &mut left.cards));
            }
            _ => {}
        }
    }
}

fn note<'c>(visit: &mut impl Visit, part: Part, cards: impl IntoIterator<Item = &'c mut Card>) {
    cards.into_iter().for_each(|card| visit(part, card));
}

/// Includes the cards that pins name, which can be misread too.
fn in_slots(slots: &mut [Slot]) -> impl Iterator<Item = &mut Card> {
    slots.iter_mut().flat_map(|slot| [&mut slot.card].into_iter().chain(&mut slot.pin))
}

fn in_hands(hands: &mut [(Seat, Shown)], visit: &mut impl Visit) {
    for (seat, hand) in hands {
        note(visit, Part::Hand(*seat), &mut hand.cards);
    }
}

fn on_table<'c>(
    melds: &mut [(Seat, Vec<Written>)],
    line: impl IntoIterator<Item = &'c mut Card>,
    under: &mut Option<Card>,
    stock: Option<&mut StockSetup>,
    visit: &mut impl Visit,
) {
    for (seat, melds) in melds {
        for (index, meld) in melds.iter_mut().enumerate() {
            note(visit, Part::MeldOf(*seat, index), in_slots(meld));
        }
    }
    note(visit, Part::Line, line);
    note(visit, Part::Under, under);
    let in_stock = stock.into_iter().flat_map(|stock| stock.top.iter_mut().flatten().chain(&mut stock.buried));
    note(visit, Part::Stock, in_stock);
}

fn in_start(start: &mut Start, visit: &mut impl Visit) {
    match start {
        Start::Deal(deal) => {
            in_hands(&mut deal.hands, visit);
            note(visit, Part::Under, &mut deal.under);
            note(visit, Part::Upcard, [&mut deal.upcard]);
            note(visit, Part::Stock, deal.stock.iter_mut().flatten());
        }
        Start::Unrecorded { .. } => {}
        Start::Position(position) => {
            in_hands(&mut position.hands, visit);
            on_table(&mut position.melds, &mut position.line, &mut position.under, Some(&mut position.stock), visit);
        }
    }
}

fn in_turn(turn: &mut Turn, visit: &mut impl Visit) {
    note(visit, Part::Bury, &mut turn.bury);
    if let Some(Draw::Named(card)) = &mut turn.draw {
        note(visit, Part::Draw, [card]);
    }
    match &mut turn.take {
        Some(Take::Cards(cards)) => note(visit, Part::Take, cards),
        Some(Take::DownTo(card)) => note(visit, Part::Take, [card]),
        Some(Take::Count(_) | Take::All) | None => {}
    }
    in_lay(&mut turn.lay, visit);
    note(visit, Part::Discard, &mut turn.discard);
}

fn in_lay(lay: &mut Lay, visit: &mut impl Visit) {
    for (index, swap) in lay.swaps.iter_mut().enumerate() {
        note(visit, Part::Swap(index), [&mut swap.card].into_iter().chain(&mut swap.wild));
    }
    for (index, meld) in lay.melds.iter_mut().enumerate() {
        note(visit, Part::Meld(index), in_slots(meld));
    }
    for (index, addition) in lay.additions.iter_mut().enumerate() {
        note(visit, Part::Addition(index), in_slots(&mut addition.cards));
        if let Target::Holding(cards) = &mut addition.to {
            note(visit, Part::Target(index), cards);
        }
    }
}
