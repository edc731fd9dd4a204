//! Taking from the line: which cards are meant (T2), and what the player owes for them (T5 to T7).

use super::hand::Holding;
use super::lay::Layout;
use super::{Doubt, Fault, Meld, Notes, Part, Player, Seat, State, Take};
use crate::cards::{Card, CardList, CardSet, Pack};
use crate::rules::JokerUpcard;
use std::num::NonZeroU16;

/// What T7 grants for a take.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum UpcardRight {
    None,
    /// T5 is waived for a player who lays an opener from the hand.
    WithOpener,
    /// T5 and T6 are waived, since the player has melded.
    Free,
    /// The same, since nobody was dealt an opener.
    Restart,
}

impl State {
    /// How many cards a take means.
    pub fn depth(&self, take: &Take) -> Result<usize, Fault> {
        let line = self.line.len();
        let within = |count: usize| if count <= line { Ok(count) } else { Err(Fault::TakeTooMany { count, line }) };
        match take {
            Take::Count(count) => within(*count),
            Take::Cards(named) => {
                let lying = &self.line[line - within(named.len())?..];
                let as_set = |cards: &[Card]| cards.iter().copied().collect::<CardSet>();
                if as_set(named) == as_set(lying) {
                    Ok(named.len())
                } else {
                    Err(Fault::TakeMismatch { named: named.clone(), lying: CardList::from_slice(lying) })
                }
            }
            &Take::DownTo(card) => {
                let mut depths = (1..=line).filter(|depth| self.line[line - depth] == card);
                match (depths.next(), depths.next()) {
                    (None, _) => Err(Fault::NotInLine(card)),
                    (Some(depth), None) => Ok(depth),
                    (Some(first), Some(second)) => Err(Fault::AmbiguousTake { card, depths: [first, second] }),
                }
            }
        }
    }

    /// The top `depth` cards of the line, the deepest first.
    pub fn top_of_line(&self, depth: usize) -> &[Card] {
        &self.line[self.line.len() - depth..]
    }

    pub fn upcard_right(&self, seat: Seat, depth: usize) -> UpcardRight {
        let wild_upcard = self.upcard_in_line && depth == self.line.len() && self.meld_rules.wilds.has(self.line[0]);
        match self.rules.joker_upcard {
            _ if !wild_upcard => UpcardRight::None,
            JokerUpcard::Meld => UpcardRight::None,
            _ if !self.player(seat).melds.is_empty() => UpcardRight::Free,
            JokerUpcard::Restart if self.may_restart => UpcardRight::Restart,
            _ => UpcardRight::WithOpener,
        }
    }

    /// T5 to T7, for a take of `depth` cards that leads to `layout`, with `holding` as it is after the discard.
    pub(super) fn check_take(&self, seat: Seat, depth: usize, layout: &Layout, holding: &Holding, notes: &mut Notes) {
        let right = self.upcard_right(seat, depth);
        if right == UpcardRight::Free {
            return;
        }
        let mut owed = self.owed_for_take(seat, depth, right, layout, holding, notes.stuck);
        if right == UpcardRight::Restart && owed != Ok(None) {
            owed = Ok(self.restart_in_doubt.then_some(Doubt::DealtOpener));
        }
        match owed {
            Ok(None) => {}
            Ok(Some(doubt)) => notes.doubt(Part::Take, doubt),
            Err(fault) => notes.fault(Part::Take, fault),
        }
    }

    fn owed_for_take(
        &self,
        seat: Seat,
        depth: usize,
        right: UpcardRight,
        layout: &Layout,
        holding: &Holding,
        stuck: bool,
    ) -> Result<Option<Doubt>, Fault> {
        let (player, after) = (self.player(seat), &layout.melds[..]);
        let deepest = self.top_of_line(depth)[0];
        let gained = layout.table.cards.count(deepest) > player.melded.count(deepest);
        // From the last, which is where new melds go.
        let holders = || (0..after.len()).rev().filter(|at| gained && after[*at].cards.contains(deepest));

        if player.melds.is_empty() {
            // T6 is not reported on top of a table that is faulty anyway.
            let excused = !layout.table.sound || stuck;
            let waived = right != UpcardRight::None && !after.is_empty();
            if holders().any(|at| excused || after[at].is_opener()) || (waived && excused) {
                return Ok(None);
            }
            let beside_deepest = |at: &usize| waived || holders().any(|holder| holder != *at);
            let twins =
                (0..after.len()).filter(beside_deepest).filter_map(|at| self.twins_needed(seat, &after[at], holding));
            if let Some(twins) = twins.min() {
                return Ok((twins > 0).then_some(Doubt::Twins));
            }
        } else if holders().any(|at| is_new(player, after, at)) {
            return Ok(None);
        }
        match holders().next().map(|at| after[at]) {
            // Where it went is unknown, and that is already noted.
            _ if layout.astray.contains(deepest) => Ok(None),
            None => Err(Fault::DeepestNotMelded { deepest, count: depth }),
            Some(meld) if player.melds.is_empty() => Err(Fault::TakeBeforeOpening { deepest, meld }),
            Some(meld) => Err(Fault::DeepestNotInNewMeld { deepest, meld }),
        }
    }

    /// T6(b): if `meld` holds an opener that was in the hand before the take, the fewest of its cards that must be
    /// hidden twins of cards taken (H1).
    fn twins_needed(&self, seat: Seat, meld: &Meld, holding: &Holding) -> Option<u32> {
        let held = self.player(seat).hand.known.plus(holding.revealed);
        let could_be_hidden = |twins: &CardSet| {
            holding.unseen().holds(*twins) && holding.hand.hidden.is_none_or(|left| twins.len() <= left)
        };
        let triples = self.meld_rules.opening_triples(meld.cards);
        triples.map(|triple| triple.minus(held)).filter(could_be_hidden).map(CardSet::len).min()
    }
}

/// R7: a present meld can be paired with an earlier one if it holds at least two of its cards.
pub fn is_heir(present: CardSet, earlier: CardSet) -> bool {
    present.common(earlier).len() >= 2
}

/// R7: whether a largest pairing of earlier with present melds can do without `after[candidate]`.
fn is_new(player: &Player, after: &[Meld], candidate: usize) -> bool {
    let (before, cards) = (&player.melds[..], after[candidate].cards);
    if !is_heir(cards, player.melded) || !before.iter().any(|old| is_heir(cards, old.cards)) {
        return true;
    }
    // Pair all the others first. The candidate is needed exactly if the pairing can then still grow by it.
    let mut heir_of = [None; Pack::ROOM];
    for present in (0..after.len()).filter(|present| *present != candidate) {
        pair(before, after, present, &mut heir_of, &mut [false; Pack::ROOM]);
    }
    !pair(before, after, candidate, &mut heir_of, &mut [false; Pack::ROOM])
}

/// Finds `present` an earlier meld, moving other pairs along if need be (an augmenting path).
/// `heir_of` numbers the present melds from 1.
fn pair(
    before: &[Meld],
    after: &[Meld],
    present: usize,
    heir_of: &mut [Option<NonZeroU16>],
    tried: &mut [bool],
) -> bool {
    for (earlier, old) in before.iter().enumerate() {
        if is_heir(after[present].cards, old.cards)
            && !std::mem::replace(&mut tried[earlier], true)
            && heir_of[earlier].is_none_or(|heir| pair(before, after, usize::from(heir.get() - 1), heir_of, tried))
        {
            heir_of[earlier] = NonZeroU16::new(present as u16 + 1);
            return true;
        }
    }
    false
}
