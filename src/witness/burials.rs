//! Naming the cards that were buried unseen (T3), which may come round in the stock to another hand.
//!
//! A random walk looks for cards that fit. To prove that none do, `follow` tracks a few cards exhaustively.

use super::BySeat;
use super::search::DealSearch;
use super::trace::{Move, Moved, Opening};
use crate::cards::{Card, CardSet};
use crate::solver::{Found, Spent};
use rustc_hash::FxHashSet;

/// The walk's temperatures. Every fourth run of `SPELL` tries uses `BOLD`, to escape a local minimum.
const CAREFUL: f32 = 0.125;
const BOLD: f32 = 0.25;
const SPELL: usize = 2_000;

/// A card's way into a hand.
#[derive(Clone, Copy)]
enum Arrival {
    /// It is known, or else hidden and new to play.
    New(Option<Card>),
    /// It was buried earlier, at this index in `exits`.
    Buried(usize),
}

/// A card's way out of a hand.
#[derive(Clone, Copy)]
enum Fate {
    Played(Card),
    /// It is drawn again at this index in `entries`.
    Redrawn(usize),
    Unseen,
}

/// One end of a card's stay in a hand.
#[derive(Clone, Copy)]
struct End<T> {
    how: T,
    seat: usize,
    time: usize,
    /// The index of the other end.
    other: usize,
}

/// Each way into a hand, paired with a later way out of it. The counts always agree, but the cards may not.
pub(super) struct Pairing {
    entries: Vec<End<Arrival>>,
    exits: Vec<End<Fate>>,
    /// Indices in `exits`: of each seat, and of each burial.
    of_seat: BySeat<Vec<usize>>,
    of_burial: Vec<usize>,
    /// By card: the unseen copies, less those that hidden cards are paired to be.
    spare: [i32; 64],
    /// Plays that are paired with another card, or with a copy that the pack lacks.
    misfits: i32,
}

/// The fewest hidden cards that each opening hand has, by counting alone, and how many unseen cards that leaves over.
pub(super) fn least_hidden(opening: &Opening, moves: &[Moved]) -> Option<(BySeat<u32>, u32)> {
    let mut hidden = opening.by_seat(|hand| hand.hidden.unwrap_or(0));
    let (mut sizes, mut drawn) = (opening.by_seat(|hand| hand.known.len() + hand.hidden.unwrap_or(0)), 0);
    for &(seat, what) in moves {
        let (size, hidden) = (&mut sizes[seat.index()], &mut hidden[seat.index()]);
        let (needed, gained, lost) = match what {
            Move::Plays(_) | Move::Buries(_) => (1, 0, 1),
            Move::KeepsSome => (1, 0, 0),
            Move::Counts(count) => (count, 0, 0),
            Move::Gains(_) | Move::Draws | Move::DrawsNamed(_) | Move::Redraws(..) => (0, 1, 0),
        };
        drawn += u32::from(matches!(what, Move::Draws | Move::DrawsNamed(_)));
        *hidden += needed.saturating_sub(*size);
        *size = (*size).max(needed) + gained - lost;
    }
    let spare = opening.unseen.len().checked_sub(hidden.iter().sum::<u32>() + drawn.max(opening.hidden_in_stock()))?;
    Some((hidden, spare))
}

impl Pairing {
    /// `None` if the pack has too few cards.
    pub fn new(opening: &Opening, moves: &[Moved], search: &mut DealSearch) -> Found<Pairing> {
        search.spend(moves.len() / 2)?;
        let Some((mut hidden, spare)) = least_hidden(opening, moves) else { return Ok(None) };
        // Share the spare cards among the hands of unknown size: a larger hand is less constrained.
        let is_unsized = opening.by_seat(|hand| hand.hidden.is_none());
        let share = spare / is_unsized.iter().filter(|is| **is).count().max(1) as u32;
        hidden.iter_mut().zip(is_unsized).for_each(|(hidden, is_unsized)| *hidden += share * u32::from(is_unsized));

        let (entries, exits, of_seat, of_burial) = Default::default();
        let mut pairing = Pairing { entries, exits, of_seat, of_burial, spare: [0; 64], misfits: 0 };
        opening.unseen.iter().for_each(|card| pairing.spare[usize::from(card.index())] += 1);
        // The entries that have no exit yet, each with its card.
        let mut held: BySeat<Vec<(usize, Option<Card>)>> = Default::default();
        for (seat, ((hand, hidden), held)) in opening.hands.iter().zip(hidden).zip(&mut held).enumerate() {
            let cards = hand.known.iter().map(Some).chain((0..hidden).map(|_| None));
            held.extend(cards.map(|card| pairing.enter(seat, Arrival::New(card), 0)));
        }
        for (time, &(seat, what)) in (1..).zip(moves) {
            let (seat, held) = (seat.index(), &mut held[seat.index()]);
            match what {
                Move::Gains(card) => held.push(pairing.enter(seat, Arrival::New(Some(card)), time)),
                Move::DrawsNamed(card) => {
                    pairing.count(None, Some(card), 1);
                    held.push(pairing.enter(seat, Arrival::New(Some(card)), time));
                }
                Move::Draws => held.push(pairing.enter(seat, Arrival::New(None), time)),
                Move::Redraws(burial, _) => {
                    let exit = pairing.of_burial[burial as usize];
                    pairing.exits[exit].how = Fate::Redrawn(pairing.entries.len());
                    held.push(pairing.enter(seat, Arrival::Buried(exit), time));
                }
                Move::Plays(card) => pairing.exit(seat, held, Fate::Played(card), time),
                Move::Buries(burial) => {
                    pairing.of_burial.resize(burial as usize + 1, pairing.exits.len());
                    pairing.exit(seat, held, Fate::Unseen, time);
                }
                Move::KeepsSome | Move::Counts(_) => {}
            }
        }
        for (seat, held) in held.iter_mut().enumerate() {
            (0..held.len()).for_each(|_| pairing.exit(seat, held, Fate::Unseen, usize::MAX));
        }
        Ok(Some(pairing))
    }

    fn enter(&mut self, seat: usize, how: Arrival, time: usize) -> (usize, Option<Card>) {
        self.entries.push(End { how, seat, time, other: 0 });
        (self.entries.len() - 1, self.card_of(self.entries.len() - 1))
    }

    /// Pairs a way out with the card played if it is held, or else with a hidden card if there is one.
    fn exit(&mut self, seat: usize, held: &mut Vec<(usize, Option<Card>)>, how: Fate, time: usize) {
        let played = if let Fate::Played(card) = how { Some(card) } else { None };
        let find = |wanted| held.iter().rposition(|(_, card)| *card == wanted);
        let (entry, card) = held.remove(find(played).or_else(|| find(None)).unwrap_or(0));
        self.count(card, played, 1);
        self.entries[entry].other = self.exits.len();
        self.of_seat[seat].push(self.exits.len());
        self.exits.push(End { how, seat, time, other: entry });
    }

    /// The entry at which the card of an entry first came into play.
    fn origin(&self, mut entry: usize) -> usize {
        while let Arrival::Buried(exit) = self.entries[entry].how {
            entry = self.exits[exit].other;
        }
        entry
    }

    fn card_of(&self, entry: usize) -> Option<Card> {
        if let Arrival::New(card) = self.entries[self.origin(entry)].how { card } else { None }
    }

    /// What the card that leaves by an exit is played as in the end.
    fn played_as(&self, mut exit: usize) -> Option<Card> {
        loop {
            match self.exits[exit].how {
                Fate::Redrawn(entry) => exit = self.entries[entry].other,
                Fate::Played(card) => return Some(card),
                Fate::Unseen => return None,
            }
        }
    }

    /// Counts that a `card` is `played` as some card, or with a `change` of -1 that it no longer is.
    fn count(&mut self, card: Option<Card>, played: Option<Card>, change: i32) {
        let Some(played) = played else { return };
        let spare = &mut self.spare[usize::from(played.index())];
        match card {
            Some(card) => self.misfits += change * i32::from(card != played),
            None => {
                self.misfits += (*spare).min(0) - (*spare - change).min(0);
                *spare -= change;
            }
        }
    }

    /// Swaps the exits of two random cards in one hand until there are no misfits. It makes at least `least` tries.
    pub fn settle(&mut self, least: usize, search: &mut DealSearch) -> Result<(), Spent> {
        // Following a card costs a step for each time round the stock.
        let cost = 1 + self.of_burial.len() / 100;
        for tries in 0.. {
            if self.misfits == 0 && tries >= least {
                break;
            }
            search.spend(cost)?;
            let Some(own) = self.of_seat.get(search.below(self.of_seat.len())).filter(|own| !own.is_empty()) else {
                continue;
            };
            let exits = [(); 2].map(|()| own[search.below(own.len())]);
            let entries = exits.map(|exit| self.exits[exit].other);
            if entries.iter().any(|entry| exits.iter().any(|exit| self.entries[*entry].time >= self.exits[*exit].time))
            {
                continue;
            }
            let (cards, played) = (entries.map(|entry| self.card_of(entry)), exits.map(|exit| self.played_as(exit)));
            let recount = |pairing: &mut Pairing, change: i32| {
                for side in 0..2 {
                    pairing.count(cards[side], played[side], -change);
                    pairing.count(cards[side], played[1 - side], change);
                }
            };
            let before = self.misfits;
            recount(self, 1);
            if !search.accepts(self.misfits - before, if tries / SPELL % 4 == 3 { BOLD } else { CAREFUL }) {
                recount(self, -1);
                continue;
            }
            for side in 0..2 {
                (self.entries[entries[side]].other, self.exits[exits[1 - side]].other) =
                    (exits[1 - side], entries[side]);
            }
        }
        Ok(())
    }

    /// The cards that are played and do not fit.
    pub fn misfit_cards(&self) -> CardSet {
        let misfit = |exit: &End<Fate>| match (exit.how, self.card_of(exit.other)) {
            (Fate::Played(played), Some(card)) if card != played => Some(played),
            _ => None,
        };
        let overdrawn = (1..64).filter(|index| self.spare[*index as usize] < 0).map(Card::from_index);
        self.exits.iter().filter_map(misfit).chain(overdrawn).collect()
    }

    /// The card of each burial, once there are no misfits. One that is never seen again gets an unseen card, if
    /// possible one that makes no double with the cards that its first holder has `had`.
    pub fn names(&self, unseen: CardSet, mut had: BySeat<CardSet>, search: &mut DealSearch) -> Option<Vec<Card>> {
        let copies = |card: Card| std::iter::repeat_n(card, self.spare[usize::from(card.index())].max(0) as usize);
        let mut spare: CardSet = unseen.distinct().flat_map(copies).collect();
        let mut cards: Vec<Option<Card>> = Vec::with_capacity(self.entries.len());
        for entry in &self.entries {
            cards.push(match (entry.how, self.exits[entry.other].how) {
                (Arrival::Buried(exit), _) => cards[self.exits[exit].other],
                (Arrival::New(card), _) if self.exits[entry.other].time == usize::MAX => card,
                (Arrival::New(card), _) => Some(match card.or_else(|| self.played_as(entry.other)) {
                    Some(card) => card,
                    None => {
                        let had = &mut had[entry.seat];
                        let card =
                            search.any_of(spare.minus(spare.within(had.once()))).or_else(|| search.any_of(spare))?;
                        (spare, *had) = (spare.without(card), had.with(card));
                        card
                    }
                }),
            });
        }
        self.of_burial.iter().map(|exit| cards[self.exits[*exit].other]).collect()
    }
}

/// Where the cards being followed are. Every other card counts as hidden, and may be played as any other.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Whereabouts {
    next_move: usize,
    known: BySeat<CardSet>,
    hidden: BySeat<u32>,
    unseen: CardSet,
    /// The burials that will be drawn again, the oldest first.
    buried: Vec<Option<Card>>,
}

impl Whereabouts {
    /// Plays on to the next unseen burial, whose seat it gives, or to the end. `Err` if a card is lacking.
    fn play_on(&mut self, moves: &[Moved], followed: CardSet) -> Result<Option<usize>, ()> {
        while let Some(&(seat, what)) = moves.get(self.next_move) {
            let (known, hidden) = (&mut self.known[seat.index()], &mut self.hidden[seat.index()]);
            let mut gain = |card: Option<Card>| match card.filter(|card| followed.contains(*card)) {
                Some(card) => known.insert(card),
                None => *hidden += 1,
            };
            let mut name =
                |card: Card| (!followed.contains(card) || self.unseen.remove(card)).then_some(card).ok_or(());
            match what {
                Move::Buries(_) => return Ok(Some(seat.index())),
                Move::Gains(card) => gain(Some(card)),
                Move::DrawsNamed(card) => gain(Some(name(card)?)),
                Move::Draws => gain(None),
                Move::Redraws(..) => gain(self.buried.remove(0)),
                Move::Plays(card) if known.remove(card) => {}
                Move::Plays(card) => *hidden = name(card).and(hidden.checked_sub(1).ok_or(()))?,
                Move::KeepsSome | Move::Counts(_) => {}
            }
            self.next_move += 1;
        }
        Ok(None)
    }
}

/// Tries every way in which the `followed` cards can have been buried, for one in which each play of them is possible.
pub(super) fn follow(opening: &Opening, moves: &[Moved], followed: CardSet, search: &mut DealSearch) -> Found<()> {
    let among = |cards: CardSet| cards.iter().filter(|card| followed.contains(*card)).collect::<CardSet>();
    let last_redrawn = moves.iter().rev().find_map(|(_, what)| match what {
        Move::Redraws(burial, _) => Some(*burial),
        _ => None,
    });
    let mut open = vec![Whereabouts {
        next_move: 0,
        known: opening.by_seat(|hand| among(hand.known)),
        hidden: opening.by_seat(|hand| hand.size().map_or(u32::MAX / 2, |size| size - among(hand.known).len())),
        unseen: among(opening.unseen),
        buried: Vec::new(),
    }];
    let mut tried = FxHashSet::default();
    while let Some(mut now) = open.pop() {
        let from = now.next_move;
        let burier = now.play_on(moves, followed);
        search.spend(4 + (now.next_move - from) / 8)?;
        let Ok(burier) = burier else { continue };
        let Some(seat) = burier else { return Ok(Some(())) };
        if !tried.insert(now.clone()) {
            continue;
        }
        let comes_round = matches!(moves[now.next_move].1, Move::Buries(burial) if Some(burial) <= last_redrawn);
        for card in now.known[seat].distinct().map(Some).chain((now.hidden[seat] > 0).then_some(None)) {
            search.spend(1)?;
            let mut next = Whereabouts { next_move: now.next_move + 1, ..now.clone() };
            match card {
                Some(card) => _ = next.known[seat].remove(card),
                None => next.hidden[seat] -= 1,
            }
            next.buried.extend(comes_round.then_some(card));
            open.push(next);
        }
    }
    Ok(None)
}
