//! Taking from the line: which cards are meant (T2), and what the player owes for them (T5 to T7).

use super::entry::Effect;
use super::hand::Holding;
use super::lay::Layout;
use super::{Doubt, Fault, Meld, Notes, Part, Seat, State, Take, Tolerance, Turn};
use crate::cards::{Card, CardSet};
use crate::rules::{Code, JokerUpcard};

/// What T7 grants for a take.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum UpcardRight {
    None,
    /// T5 is waived for a player who lays an opener from the hand.
    WithOpener,
    /// T5 and T6 are waived, since the player has melded.
    Free,
    /// T5 and T6 are waived, since nobody was dealt an opener.
    Restart,
}

/// Why a take is allowed.
#[derive(Clone, Copy, Debug)]
pub enum Ground {
    /// T5.
    InNewMeld(Meld),
    /// T6(a).
    InOpener(Meld),
    /// T6(b).
    OpenerFromHand(Meld),
    /// T7, for a player who has melded or who lays this opener.
    WildUpcard { opener: Option<Meld> },
    /// T7's restart.
    Restart,
}

/// What a take needs of the hidden cards, if those that are known do not allow it (H1).
#[derive(Clone, Debug)]
pub struct Proviso {
    /// Any one of these, in the hand before the take, allows it.
    pub openers: Vec<CardSet>,
    /// The cards that are known to have been there.
    pub held: CardSet,
    /// It is also allowed if nobody was dealt an opener (T7).
    pub restart: bool,
    /// The fault's code if the hidden cards do not allow it either.
    pub code: Code,
}

/// Whether a player has done what a take obliges them to.
enum Debt {
    Paid(Ground),
    /// Other faults leave it unknown.
    Excused,
    /// Met only if the hand hid second copies of cards taken (H1).
    PaidWithTwins(Meld),
    Unpaid(Fault),
}

impl State {
    /// How many cards a take means.
    pub(crate) fn depth(&self, take: &Take) -> Result<usize, Fault> {
        let line = self.line.len();
        let within = |count: usize| if count <= line { Ok(count) } else { Err(Fault::TakeTooMany { count, line }) };
        match take {
            Take::Count(count) => within(*count),
            Take::All => within(line.max(1)),
            Take::Cards(named) => {
                let lying = &self.line[line - within(named.len())?..];
                let as_set = |cards: &[Card]| cards.iter().copied().collect::<CardSet>();
                if as_set(named) == as_set(lying) {
                    Ok(named.len())
                } else {
                    Err(Fault::TakeMismatch { named: named.clone(), lying: lying.to_vec() })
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
    pub(crate) fn top_of_line(&self, depth: usize) -> &[Card] {
        &self.line[self.line.len() - depth..]
    }

    /// The cards that a turn takes, the deepest first. There are none if its take does not fit the line.
    pub(crate) fn taken_by(&self, turn: &Turn) -> &[Card] {
        self.top_of_line(turn.take.as_ref().and_then(|take| self.depth(take).ok()).unwrap_or(0))
    }

    pub(crate) fn upcard_right(&self, seat: Seat, depth: usize) -> UpcardRight {
        let wild_upcard = self.upcard_in_line && depth == self.line.len() && self.meld_rules.wilds.has(self.line[0]);
        match self.rules.joker_upcard {
            _ if !wild_upcard => UpcardRight::None,
            JokerUpcard::Meld => UpcardRight::None,
            _ if !self.player(seat).melds.is_empty() => UpcardRight::Free,
            JokerUpcard::Restart if self.may_restart => UpcardRight::Restart,
            _ => UpcardRight::WithOpener,
        }
    }

    /// Why a legal turn may take what it does.
    pub(crate) fn ground_for_take(&self, turn: &Turn) -> Option<Ground> {
        let effect = self.effect_of(turn, Tolerance::Strict).filter(|effect| effect.taken > 0)?;
        let right = self.upcard_right(effect.seat, effect.taken);
        match self.debt_for_take(&effect, right, false, true) {
            _ if right == UpcardRight::Free => Some(Ground::WildUpcard { opener: None }),
            Debt::Paid(ground) => Some(ground),
            _ if right == UpcardRight::Restart => Some(Ground::Restart),
            Debt::PaidWithTwins(opener) => Some(Ground::OpenerFromHand(opener)),
            Debt::Excused | Debt::Unpaid(_) => None,
        }
    }

    /// What a take needs of the hidden cards, since those that are known do not allow it.
    fn proviso(&self, effect: &Effect, right: UpcardRight) -> Option<Box<Proviso>> {
        let Debt::Unpaid(fault) = self.debt_for_take(effect, right, false, false) else { return None };
        let (after, deepest) =
            (effect.layout.as_ref().map_or(&[][..], |layout| &layout.melds), self.top_of_line(effect.taken)[0]);
        let holders = || (0..after.len()).filter(|at| after[*at].cards.contains(deepest));
        let melds = beside_deepest(after.len(), right != UpcardRight::None, holders);
        Some(Box::new(Proviso {
            openers: melds.flat_map(|at| self.meld_rules.opening_triples(after[at].cards)).collect(),
            held: self.hand(effect.seat).known.plus(effect.holding.revealed),
            restart: right == UpcardRight::Restart,
            code: fault.code(),
        }))
    }

    /// T5 to T7. Hidden cards do not excuse a take that the table itself has called a foul.
    pub(super) fn check_take(&self, effect: &Effect, is_called_foul: bool, notes: &mut Notes) {
        let right = self.upcard_right(effect.seat, effect.taken);
        if right == UpcardRight::Free {
            return;
        }
        let restart_in_doubt = self.just_dealt && !self.all_hands_shown();
        match self.debt_for_take(effect, right, notes.stuck, !is_called_foul) {
            Debt::Paid(_) | Debt::Excused => {}
            _ if right == UpcardRight::Restart && !(restart_in_doubt && is_called_foul) => {
                if restart_in_doubt {
                    notes.doubt(Part::Take, Doubt::DealtOpener);
                    notes.proviso = self.proviso(effect, right);
                }
            }
            Debt::PaidWithTwins(_) => {
                notes.doubt(Part::Take, Doubt::Twins);
                notes.proviso = self.proviso(effect, right);
            }
            Debt::Unpaid(fault) => notes.fault(Part::Take, fault),
        }
    }

    fn debt_for_take(&self, effect: &Effect, right: UpcardRight, stuck: bool, allows_twins: bool) -> Debt {
        let (before, count) = (&self.player(effect.seat).melds, effect.taken);
        let deepest = self.top_of_line(count)[0];
        let Some(Layout { melds: after, faulty, astray, .. }) = &effect.layout else {
            return Debt::Unpaid(Fault::DeepestNotMelded { deepest, count });
        };
        // R8: the table must gain a copy.
        let copies = |melds: &[Meld]| melds.iter().map(|meld| meld.cards).sum::<CardSet>().count(deepest);
        let gained = copies(after) > copies(before);
        // Search from the end, where the new melds are.
        let holders = || (0..after.len()).rev().filter(|at| gained && after[*at].cards.contains(deepest));

        if before.is_empty() {
            // T6 is not reported on top of a table that is faulty anyway.
            let excused = *faulty || stuck;
            let waived = right != UpcardRight::None && !after.is_empty();
            if let Some(at) = holders().find(|at| after[*at].is_opener()) {
                return Debt::Paid(Ground::InOpener(after[at]));
            } else if excused && (waived || holders().next().is_some()) {
                return Debt::Excused;
            }
            match beside_deepest(after.len(), waived, holders)
                .filter_map(|at| Some((self.twins_needed(effect.seat, &after[at], &effect.holding)?, at)))
                .min()
            {
                Some((0, at)) if waived => return Debt::Paid(Ground::WildUpcard { opener: Some(after[at]) }),
                Some((0, at)) => return Debt::Paid(Ground::OpenerFromHand(after[at])),
                Some((_, at)) if allows_twins => return Debt::PaidWithTwins(after[at]),
                Some(_) | None => {}
            }
        } else if let Some(at) = holders().find(|at| is_new(before, after, *at)) {
            return Debt::Paid(Ground::InNewMeld(after[at]));
        }
        match holders().next().map(|at| after[at]) {
            // Where it went is unknown, and that is already noted.
            _ if astray.contains(deepest) => Debt::Excused,
            None => Debt::Unpaid(Fault::DeepestNotMelded { deepest, count }),
            Some(meld) if before.is_empty() => Debt::Unpaid(Fault::TakeBeforeOpening { deepest, meld }),
            Some(meld) => Debt::Unpaid(Fault::DeepestNotInNewMeld { deepest, meld }),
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

/// T6(b): the indices, below `melds`, at which the opener may be. `holders` gives the melds with the deepest card.
fn beside_deepest<I: Iterator<Item = usize>>(
    melds: usize,
    waived: bool,
    holders: impl Fn() -> I,
) -> impl Iterator<Item = usize> {
    (0..melds).filter(move |at| waived || holders().any(|holder| holder != *at))
}

/// R7: a present meld can be paired with an earlier one if it holds at least two of its cards.
pub fn is_heir(present: CardSet, earlier: CardSet) -> bool {
    present.common(earlier).len() >= 2
}

/// R7: whether some maximum matching of earlier to present melds leaves `after[candidate]` unmatched.
fn is_new(before: &[Meld], after: &[Meld], candidate: usize) -> bool {
    if !before.iter().any(|old| is_heir(after[candidate].cards, old.cards)) {
        return true;
    }
    let mut heir_of = vec![None; before.len()];
    let mut find_pair = |present| pair(before, after, present, &mut heir_of, &mut vec![false; before.len()]);
    // Pair all the others first. The candidate is needed exactly if the pairing can then still grow by it.
    for other in (0..after.len()).filter(|other| *other != candidate) {
        find_pair(other);
    }
    !find_pair(candidate)
}

/// Finds `present` an earlier meld, moving other pairs along if need be (an augmenting path).
fn pair(before: &[Meld], after: &[Meld], present: usize, heir_of: &mut [Option<usize>], tried: &mut [bool]) -> bool {
    for (earlier, old) in before.iter().enumerate() {
        if tried[earlier] || !is_heir(after[present].cards, old.cards) {
            continue;
        }
        tried[earlier] = true;
        if heir_of[earlier].is_none_or(|heir| pair(before, after, heir, heir_of, tried)) {
            heir_of[earlier] = Some(present);
            return true;
        }
    }
    false
}
