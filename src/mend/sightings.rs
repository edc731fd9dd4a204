//! Every card that a record names, with its place.

use super::Edit;
use crate::cards::{Card, Slot, Written};
use crate::engine::{
    Draw, GameRecord, Happening, Lay, Part, Seat, Shown, Stage, Start, StockSetup, Take, Target, Turn,
};

type Named<'c> = Vec<(Part, &'c mut Card)>;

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
    let Some(mut copy) = copy_of(game, stage) else { return Vec::new() };
    copy.cards().into_iter().map(|(part, card)| (part, *card)).collect()
}

impl Edit {
    /// The cards of the stage that this edit is a copy of.
    pub(super) fn cards(&mut self) -> Named<'_> {
        let mut named = Vec::new();
        match self {
            Edit::Start(start) => in_start(start, &mut named),
            Edit::Turn(_, turn) => in_turn(turn, &mut named),
            Edit::Incident { what: Happening::Now(now), .. } => {
                let hands = now.hands.iter_mut().filter_map(|(seat, hand)| Some((*seat, hand.as_mut()?)));
                hands.for_each(|(seat, hand)| note(&mut named, Part::Hand(seat), &mut hand.cards));
                on_table(&mut now.melds, now.line.iter_mut().flatten(), &mut now.under, now.stock.as_mut(), &mut named);
            }
            Edit::Show(_, show) => {
                in_lay(&mut show.lay, &mut named);
                note(&mut named, Part::Left, show.left.iter_mut().flat_map(|left| &mut left.cards));
            }
            _ => {}
        }
        named
    }
}

fn note<'c>(named: &mut Named<'c>, part: Part, cards: impl IntoIterator<Item = &'c mut Card>) {
    named.extend(cards.into_iter().map(|card| (part, card)));
}

/// The cards that pins name are no cards of the game, but can be misread all the same.
fn in_slots(slots: &mut [Slot]) -> impl Iterator<Item = &mut Card> {
    slots.iter_mut().flat_map(|slot| [&mut slot.card].into_iter().chain(&mut slot.pin))
}

fn in_hands<'c>(hands: &'c mut [(Seat, Shown)], named: &mut Named<'c>) {
    for (seat, hand) in hands {
        note(named, Part::Hand(*seat), &mut hand.cards);
    }
}

fn on_table<'c>(
    melds: &'c mut [(Seat, Vec<Written>)],
    line: impl IntoIterator<Item = &'c mut Card>,
    under: &'c mut Option<Card>,
    stock: Option<&'c mut StockSetup>,
    named: &mut Named<'c>,
) {
    for (seat, melds) in melds {
        for (index, meld) in melds.iter_mut().enumerate() {
            note(named, Part::MeldOf(*seat, index), in_slots(meld));
        }
    }
    note(named, Part::Line, line);
    note(named, Part::Under, under);
    note(
        named,
        Part::Stock,
        stock.into_iter().flat_map(|stock| stock.top.iter_mut().flatten().chain(&mut stock.buried)),
    );
}

fn in_start<'c>(start: &'c mut Start, named: &mut Named<'c>) {
    match start {
        Start::Deal(deal) => {
            in_hands(&mut deal.hands, named);
            note(named, Part::Under, &mut deal.under);
            note(named, Part::Upcard, [&mut deal.upcard]);
            note(named, Part::Stock, deal.stock.iter_mut().flatten());
        }
        Start::Unrecorded { .. } => {}
        Start::Position(position) => {
            in_hands(&mut position.hands, named);
            on_table(&mut position.melds, &mut position.line, &mut position.under, Some(&mut position.stock), named);
        }
    }
}

fn in_turn<'c>(turn: &'c mut Turn, named: &mut Named<'c>) {
    note(named, Part::Bury, &mut turn.bury);
    if let Some(Draw::Named(card)) = &mut turn.draw {
        note(named, Part::Draw, [card]);
    }
    match &mut turn.take {
        Some(Take::Cards(cards)) => note(named, Part::Take, cards),
        Some(Take::DownTo(card)) => note(named, Part::Take, [card]),
        Some(Take::Count(_) | Take::All) | None => {}
    }
    in_lay(&mut turn.lay, named);
    note(named, Part::Discard, &mut turn.discard);
}

fn in_lay<'c>(lay: &'c mut Lay, named: &mut Named<'c>) {
    for (index, swap) in lay.swaps.iter_mut().enumerate() {
        note(named, Part::Swap(index), [&mut swap.card].into_iter().chain(&mut swap.wild));
    }
    for (index, meld) in lay.melds.iter_mut().enumerate() {
        note(named, Part::Meld(index), in_slots(meld));
    }
    for (index, addition) in lay.additions.iter_mut().enumerate() {
        note(named, Part::Addition(index), in_slots(&mut addition.cards));
        if let Target::Holding(cards) = &mut addition.to {
            note(named, Part::Target(index), cards);
        }
    }
}
