//! Every card that a record names, with its place.

use super::Edit;
use crate::cards::{Card, Slot};
use crate::engine::{Draw, GameRecord, Lay, Part, Seat, Shown, Stage, Start, Take, Target, Turn};

type Named<'c> = Vec<(Part, &'c mut Card)>;

/// One stage of a record, as a copy whose cards can be changed.
pub(super) fn copy_of(game: &GameRecord, stage: Stage) -> Option<Edit> {
    match stage {
        Stage::Start => Some(Edit::Start(game.start.clone())),
        Stage::Turn(at) => Some(Edit::Turn(at, game.turns.get(at)?.clone())),
        Stage::Showdown(at) => Some(Edit::Show(at, game.showdown.get(at)?.clone())),
        Stage::Players | Stage::Game | Stage::Incident { .. } | Stage::Claim => None,
    }
}

/// The stages of a game that name cards, in order.
pub fn stages(game: &GameRecord) -> impl DoubleEndedIterator<Item = Stage> + use<> {
    let (turns, shows) = (0..game.turns.len(), 0..game.showdown.len());
    [Stage::Start].into_iter().chain(turns.map(Stage::Turn)).chain(shows.map(Stage::Showdown))
}

/// The cards that a stage names, each with the part that it is in.
pub fn sightings(game: &GameRecord, stage: Stage) -> Vec<(Part, Card)> {
    let Some(mut copy) = copy_of(game, stage) else { return Vec::new() };
    copy.cards().into_iter().map(|(part, card)| (part, *card)).collect()
}

impl Edit {
    /// The cards that this edit writes.
    pub(super) fn cards(&mut self) -> Named<'_> {
        let mut named = Vec::new();
        match self {
            Edit::Start(start) => in_start(start, &mut named),
            Edit::Turn(_, turn) | Edit::Insert(_, turn) => in_turn(turn, &mut named),
            Edit::Show(_, show) => {
                in_lay(&mut show.lay, &mut named);
                note(&mut named, Part::Left, show.left.iter_mut().flat_map(|left| &mut left.cards));
            }
            Edit::Remove(_) | Edit::Swap(_) | Edit::Claim(_) | Edit::MatchClaim(_) => {}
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
            for (seat, melds) in &mut position.melds {
                for (index, meld) in melds.iter_mut().enumerate() {
                    note(named, Part::MeldOf(*seat, index), in_slots(meld));
                }
            }
            note(named, Part::Line, &mut position.line);
            note(named, Part::Under, &mut position.under);
            note(named, Part::Stock, position.stock.top.iter_mut().flatten().chain(&mut position.stock.buried));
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
