//! Whether a turn that was begun can be finished legally.

use super::candidates::pairs;
use super::turns::{Opened, Wanted, turn_to};
use super::{Solver, Spent};
use crate::cards::CardSet;
use crate::engine::{Draw, Fault, Flaw, Lay, Meld, Notes, State, Turn};
use crate::rules::{Code, DrawStyle};

#[derive(Clone, Debug)]
pub enum Finish {
    /// It is already complete, or has a fault that no ending can fix: judge it as written.
    AsWritten,
    Thus(Turn),
    /// No ending is legal. This one comes closest, and its faults are the rules in the way.
    Blocked(Turn),
    /// It may be possible with hidden cards that were not all tried.
    Hidden,
    /// It is possible, with cards that a player's view leaves out.
    OutOfView,
    OutOfSteps,
}

/// Whether more melding or a discard could make this fault go away.
fn can_be_mended(fault: &Fault) -> bool {
    use Code::*;
    matches!(fault, Fault::NoMeld { flaw: Flaw::TooShort | Flaw::Gap(_) | Flaw::OnlyJokers | Flaw::RoundTheCorner, .. })
        || matches!(
            fault.code(),
            DiscardRequired
                | DrawRequired
                | OpenerRequired
                | MeldDuplicate
                | RearrangeWithoutPlay
                | DeepestNotMelded
                | DeepestNotInNewMeld
                | TakeBeforeOpening
        )
}

impl Solver {
    /// Looks for a legal ending to a turn that has no discard yet. Cards already laid stay on the table.
    pub fn finish(&mut self, state: &State, begun: &Turn) -> Finish {
        let Notes { faults, stuck, .. } = state.faults_of(begun);
        // The wild card that a swap has freed is still to be played.
        let is_freed = |fault: &Fault| !begun.lay.swaps.is_empty() && matches!(fault, Fault::MeldedCardRemoved(_));
        if begun.discard.is_some()
            || stuck
            || faults.is_empty()
            || !faults.iter().all(|(_, fault)| can_be_mended(fault) || is_freed(fault))
        {
            return Finish::AsWritten;
        }
        let player = state.player(state.next());
        let mut opening = Turn { lay: Lay::default(), ..begun.clone() };
        if opening.draw.is_none() && opening.take.is_none() && begun.lay.is_nothing() {
            opening.draw = Some(Draw::Unnamed);
            if state.rules().draw == DrawStyle::Exchange {
                opening.bury = opening.bury.or(player.hand.known.distinct().chain(state.unseen().distinct()).next());
            }
        }
        let melds = state.melds_after(&begun.lay);
        let required = melds.iter().map(|meld| meld.cards).sum::<CardSet>().minus(player.melded());
        let assumed = required.minus(Opened::new(state, &opening, CardSet::EMPTY).known);
        let touched = || melds.iter().filter(|meld| !player.melds.contains(meld));
        // A new meld identical to an earlier one counts as touched too.
        let twins =
            melds.iter().skip(player.melds.len()).filter(|meld| player.melds.contains(meld) && !begun.lay.is_table);
        let seeds: Vec<CardSet> = touched().chain(twins).map(|meld| meld.cards).collect();
        let wanted = Wanted { required, seeds: &seeds, assumed, ..Wanted::default() };

        let table: Vec<CardSet> = melds.iter().map(|meld| meld.cards).collect();
        let with_discard = Turn { lay: begun.lay.clone(), ..turn_to(state, &opening, &table, assumed) };
        if state.faults_of(&with_discard).faults.is_empty() {
            return Finish::Thus(with_discard);
        }
        // Valid melds may still be rearranged. An incomplete meld must stay together and be completed.
        let loose = (touched().all(Meld::is_valid) && !seeds.is_empty()).then_some(Wanted { seeds: &[], ..wanted });
        let hidden = Opened::new(state, &opening, assumed).hidden;
        let mut tries = guesses(state, &opening, assumed, hidden).into_iter().flat_map(|guess| {
            [wanted].into_iter().chain(loose).map(move |wanted| Wanted { assumed: assumed.plus(guess), ..wanted })
        });
        match tries.find_map(|wanted| self.complete(state, &opening, wanted).transpose()).transpose() {
            Ok(Some(turn)) => Finish::Thus(turn),
            Err(Spent) => Finish::OutOfSteps,
            Ok(None) if hidden.is_none_or(|hidden| hidden > 2) => Finish::Hidden,
            Ok(None) if !begun.lay.is_nothing() => Finish::Blocked(with_discard),
            Ok(None) => {
                Finish::Blocked(self.closest(state, &opening, wanted).unwrap_or_default().unwrap_or(with_discard))
            }
        }
    }
}

/// What hidden cards might be: none, any one, any two, and for a larger hand those again with an opener.
fn guesses(state: &State, opening: &Turn, assumed: CardSet, hidden: Option<u32>) -> Vec<CardSet> {
    let hidden = hidden.unwrap_or(u32::MAX);
    let hand = state.player(state.next()).hand;
    let drawn =
        if let (Some(Draw::Named(card)), None) = (opening.draw, state.stock().top()) { Some(card) } else { None };
    let named = drawn.into_iter().chain(opening.bury.filter(|card| !hand.known.contains(*card))).collect();
    let unseen = state.unseen().minus(assumed).minus(named);
    let mut guesses = vec![CardSet::EMPTY];
    if hidden >= 1 {
        guesses.extend(unseen.distinct().map(|card| CardSet::EMPTY.with(card)));
    }
    if hidden >= 2 {
        guesses.extend(pairs(unseen));
    }
    let with_opener =
        |guess: &CardSet| Some(guess.plus(state.meld_rules().opening_triples(unseen.minus(*guess)).next()?));
    let larger: Vec<CardSet> =
        guesses.iter().filter(|guess| guess.len() + 3 <= hidden).filter_map(with_opener).collect();
    guesses.extend(larger);
    guesses
}
