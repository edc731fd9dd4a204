//! One card written for another.

use super::search::{Scope, SlipSearch};
use super::sightings::{copy_of, sightings};
use super::{Repair, Site, SlipKind, SlipValue, odds};
use crate::cards::{Card, CardSet};
use crate::engine::{Facts, Fault, Part, Stage, Start};

/// What a fault says about the cards.
#[derive(Default)]
struct Clues {
    /// Cards that are where they should not be.
    unwanted: CardSet,
    /// Cards that are not where they should be.
    wanted: CardSet,
}

impl SlipSearch<'_> {
    pub(super) fn misread_cards(&mut self) {
        let (clues, record) = (self.clues(), self.trials.record());
        let mut sites = Vec::new();
        for stage in self.stages_back() {
            let named = sightings(record, stage);
            // Give up on a stage with far more cards than the pack: changing one cannot fix it.
            if named.len() > 4 * self.pack().len() as usize {
                return;
            }
            for (nth, (part, was)) in named.into_iter().enumerate() {
                let site = Site { kind: SlipKind::Misread, stage, part, card: Some(nth) };
                sites.push((site, was, self.might_be(site, was, &clues)));
            }
        }
        // A card that the fault names is the first suspect.
        sites.sort_by_key(|(_, was, _)| !clues.unwanted.contains(*was));
        for (site, was, others) in sites.into_iter().filter(|(.., others)| !others.is_empty()) {
            if self.trials.is_spent() {
                return;
            }
            let repairs = others.distinct().filter(|now| *now != was).filter_map(|now| self.reread(site, was, now));
            self.consider(site, SlipValue::Card(was), repairs.collect::<Vec<_>>());
        }
    }

    fn reread(&self, site: Site, was: Card, now: Card) -> Option<Repair> {
        let edit = copy_of(self.trials.record(), site.stage)?.with_card(site.card?, now);
        let in_its_place = match (site.part, self.trials.before(site.stage)) {
            (Part::Discard, Some(state)) => odds::of_discarding(state, now) / odds::of_discarding(state, was),
            _ => odds::MISREAD_OFF_THE_LINE,
        };
        Some(Repair { now: SlipValue::Card(now), edit, odds: in_its_place * odds::of_misreading(now, was) })
    }

    /// The cards that are worth trying in place of `was`.
    fn might_be(&self, site: Site, was: Card, clues: &Clues) -> CardSet {
        let at_fault = site.stage == self.broken && site.stage != Stage::Start;
        if self.scope == Scope::Everywhere || clues.unwanted.contains(was) {
            // A sound deal is only made worse by a card of which it has every copy already.
            let is_sound_deal = self.broken > Stage::Start && matches!(self.trials.record().start, Start::Deal(_));
            let is_in_it = is_sound_deal && site.stage == Stage::Start;
            if is_in_it { self.pack().minus(self.cards_named(Stage::Start)) } else { self.pack() }
        } else if at_fault {
            let in_faulty_part = site.part == self.fault.part || self.fault.part == Part::Lay;
            if in_faulty_part { self.pack() } else { clues.wanted }
        } else {
            CardSet::EMPTY
        }
    }

    fn clues(&self) -> Clues {
        let set = |cards: &[Card]| cards.iter().copied().collect::<CardSet>();
        let only = |card: &Card| CardSet::EMPTY.with(*card);
        match &self.fault.what {
            Fault::TooManyCopies(card) | Fault::CardNotHeld { card, .. } | Fault::NotInLine(card) => {
                Clues { unwanted: only(card), wanted: only(card) }
            }
            Fault::DrawMismatch { named, top } => Clues { unwanted: only(named).with(*top), wanted: only(named) },
            Fault::TakeMismatch { named, lying } => {
                let (named, lying) = (set(named), set(lying));
                Clues { unwanted: named.minus(lying).plus(lying.minus(named)), wanted: named.minus(lying) }
            }
            Fault::DeepestNotMelded { deepest, .. }
            | Fault::DeepestNotInNewMeld { deepest, .. }
            | Fault::TakeBeforeOpening { deepest, .. } => Clues { unwanted: only(deepest), wanted: only(deepest) },
            Fault::HandMismatch { not_held, not_shown, .. } => {
                Clues { unwanted: not_shown.plus(set(not_held)), wanted: *not_shown }
            }
            Fault::MeldedCardRemoved(cards) | Fault::RedealRequired { doubles: cards, .. } => {
                Clues { unwanted: *cards, wanted: *cards }
            }
            Fault::NoSuchMeld { cards, .. } | Fault::MeldNotYours { cards, .. } => {
                Clues { unwanted: cards.iter().map(|slot| slot.card).collect(), ..Clues::default() }
            }
            Fault::Impossible(argument) => {
                let unwanted = match &argument.facts {
                    Facts::Twins { elsewhere: Some(card), .. } | Facts::OutOfReach { card: Some(card), .. } => {
                        only(card)
                    }
                    Facts::Doubles { holder: Some((_, cards, _)) }
                    | Facts::OpenerDealt { holder: Some((_, cards)), .. } => *cards,
                    _ => CardSet::EMPTY,
                };
                Clues { unwanted, ..Clues::default() }
            }
            // Any other fault points at no card.
            _ => Clues::default(),
        }
    }
}
