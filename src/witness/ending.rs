//! The hands as play leaves them, and the ways in which each can score in a showdown (E2, E3).

use super::BySeat;
use super::goal::ScoreGoal;
use super::history::{History, Limits};
use super::ledger::Ledger;
use super::search::DealSearch;
use crate::cards::{Card, CardSet, Rank, Slot, Suit, bits};
use crate::engine::{GameRecord, Meld, MeldRules, Seat, State, card_points, hand_points, may_become};
use crate::rules::Rules;
use crate::solver::{Found, Spent, melds_around};
use rustc_hash::FxHashSet;
use std::ops::ControlFlow;

/// The least and the most that a wild card counts for in a meld.
pub(super) const WILD_WORTH: (i64, i64) = (2, 10);

/// One player's cards at the end.
#[derive(Default)]
pub(super) struct Held<'e> {
    pub known: CardSet,
    /// How many more they hold, at least and at most.
    pub hidden: (u32, u32),
    pub melds: &'e [Meld],
    pub melded: CardSet,
    /// They have hidden cards and no showdown entry (H3).
    pub may_meld: bool,
    /// Their melds keep every rule, as they do unless a foul has stood.
    pub is_sound: bool,
    pub penalty: i64,
}

pub(super) struct Ending<'e> {
    pub rules: &'e Rules,
    pub meld_rules: MeldRules,
    pub hands: Vec<Held<'e>>,
    pub unseen: CardSet,
    /// How many of those may be in the hands.
    pub most_hidden: u32,
    pub limits: Limits,
    /// By seat, if there are limits.
    pub histories: &'e [History],
}

/// The hidden cards of each hand at the end, and the melds of those who lay any in the showdown.
#[derive(Default)]
pub(super) struct Shares {
    pub kept: BySeat<CardSet>,
    pub tables: BySeat<Option<Vec<Meld>>>,
}

impl<'e> Ending<'e> {
    /// With no limits. `scored` is the game and its last state, if scores matter.
    pub fn new(
        rules: &'e Rules,
        meld_rules: MeldRules,
        players: usize,
        ledger: &Ledger,
        scored: Option<(&GameRecord, &'e State)>,
    ) -> Ending<'e> {
        let most_hidden = ledger.unseen.len().saturating_sub(ledger.undrawn);
        let spare = most_hidden.saturating_sub(ledger.hidden.iter().sum());
        let held = |seat: Seat| {
            let (known, least) = (ledger.known[seat.index()], ledger.hidden[seat.index()]);
            let hidden = (least, least + if ledger.may_grow[seat.index()] { spare } else { 0 });
            let Some((record, state)) = scored else { return Held { known, hidden, ..Held::default() } };
            let has_shown = record.showdown.iter().any(|show| show.player == seat);
            Held {
                known,
                hidden,
                melds: state.melds(seat),
                melded: state.player(seat).melded(),
                may_meld: !has_shown && !state.hand(seat).is_shown() && state.playing().any(|own| own == seat),
                is_sound: state.has_sound_melds(seat),
                penalty: state.penalty(seat).into(),
            }
        };
        let hands = Seat::all(players).map(held).collect();
        let (unseen, limits) = (ledger.unseen, Limits::default());
        Ending { rules, meld_rules, hands, unseen, most_hidden, limits, histories: &[] }
    }

    pub fn seats(&self) -> impl Iterator<Item = Seat> + Clone + use<> {
        Seat::all(self.hands.len())
    }

    pub fn held(&self, seat: Seat) -> &Held<'e> {
        &self.hands[seat.index()]
    }

    /// The cards of a hand, with these hidden ones, that `table` leaves in it.
    pub fn loose(&self, seat: Seat, kept: CardSet, table: &[Meld]) -> CardSet {
        let held = self.held(seat);
        held.known.plus(kept).plus(held.melded).minus(table.iter().map(|meld| meld.cards).sum())
    }

    pub fn score(&self, seat: Seat, kept: CardSet, table: &[Meld]) -> i64 {
        let melded: i32 = table.iter().map(|meld| self.meld_rules.points(meld)).sum();
        i64::from(melded) - self.cost(self.loose(seat, kept, table)) - self.held(seat).penalty
    }

    /// What cards count against a player who keeps them.
    pub fn cost(&self, cards: CardSet) -> i64 {
        hand_points(self.rules, cards).into()
    }

    /// What cards count for on the table, with each wild card worth `wild`.
    pub fn worth(&self, cards: CardSet, wild: i64) -> i64 {
        let naturals = self.meld_rules.wilds.naturals(cards);
        self.cost(naturals) + wild * i64::from(cards.len() - naturals.len())
    }

    /// The least that a player's melds can come to.
    pub fn least_melded(&self, seat: Seat) -> i64 {
        match self.held(seat) {
            Held { may_meld: true, is_sound: false, .. } => 0,
            Held { may_meld: true, melded, .. } => self.worth(*melded, WILD_WORTH.0),
            Held { melds, .. } => melds.iter().map(|meld| i64::from(self.meld_rules.points(meld))).sum(),
        }
    }

    /// The best showdown of a player with sound melds and these hidden cards.
    pub fn best(&self, seat: Seat, kept: CardSet, search: &mut DealSearch) -> Result<Vec<Meld>, Spent> {
        let (held, hand) = (self.held(seat), self.held(seat).known.plus(kept));
        if !search.best_melds.contains_key(&(held.melded, hand)) {
            search.spend(100 + 10 * (hand.len() + held.melded.len()) as usize)?;
            let best = search.solver.best_melds(self.rules, self.meld_rules, held.melds, hand, true)?;
            search.best_melds.insert((held.melded, hand), best);
        }
        search.spend(2)?;
        Ok(search.best_melds[&(held.melded, hand)].iter().map(|cards| self.meld_rules.meld(*cards)).collect())
    }

    /// The most that a player can score with these hidden cards.
    pub fn most(&self, seat: Seat, kept: CardSet, search: &mut DealSearch) -> Result<i64, Spent> {
        Ok(match self.held(seat) {
            Held { may_meld: false, melds, .. } => self.score(seat, kept, melds),
            Held { is_sound: true, .. } => self.score(seat, kept, &self.best(seat, kept, search)?),
            held => self.worth(held.known.plus(kept).plus(held.melded), WILD_WORTH.1) - held.penalty,
        })
    }

    /// Melds with which a player who has these hidden cards scores from `least` to `most`.
    pub fn table_scoring(
        &self,
        seat: Seat,
        kept: CardSet,
        (least, most): (i64, i64),
        search: &mut DealSearch,
    ) -> Found<Vec<Meld>> {
        let (held, wanted) = (self.held(seat), least..=most);
        search.spend(3)?;
        if wanted.contains(&self.score(seat, kept, held.melds)) {
            return Ok(Some(held.melds.to_vec()));
        }
        let cards = held.known.plus(kept);
        let lowest = self.least_melded(seat) - self.cost(cards) - held.penalty;
        if !held.may_meld || least > most || most < lowest || least > self.most(seat, kept, search)? {
            return Ok(None);
        }
        if held.is_sound && self.most(seat, kept, search)? <= most {
            return self.best(seat, kept, search).map(Some);
        }
        let all = cards.plus(held.melded);
        // Invalid melds that a foul left may stay as they are.
        let table: Vec<Meld> = held.melds.iter().filter(|meld| !meld.is_valid()).copied().collect();
        let stay: CardSet = table.iter().map(|meld| meld.cards).sum();
        let wanted = (least + held.penalty, most + held.penalty);
        let mut tables =
            Tables { ending: self, earlier: held.melds, wanted, table, failed: Default::default(), search };
        let useless =
            cards.minus(held.melded).minus(meldable(self.meld_rules, all, CardSet::EMPTY, 0, !held.melds.is_empty()));
        match tables.lay(all.minus(useless).minus(stay), held.melded.minus(stay), -self.cost(useless)) {
            ControlFlow::Break(found) => found.map(|()| Some(tables.table)),
            ControlFlow::Continue(()) if held.is_sound => Ok(None),
            // Unsound melds are not searched exhaustively, so this is undecided.
            ControlFlow::Continue(()) => Err(Spent),
        }
    }

    /// A showdown that meets the goal, for hands that are complete as far as it concerns them.
    pub fn tables_for(
        &self,
        goal: &ScoreGoal,
        kept: &BySeat<CardSet>,
        search: &mut DealSearch,
    ) -> Found<BySeat<Option<Vec<Meld>>>> {
        let (mut lowest, mut highest) = (i64::MIN, i64::MAX);
        for seat in goal.leaders.iter() {
            let (held, kept, (least, most)) = (self.held(seat), kept[seat.index()], goal.scores[seat.index()]);
            lowest = lowest.max(least).max(self.least_melded(seat) - self.cost(held.known.plus(kept)) - held.penalty);
            highest = highest.min(most).min(self.most(seat, kept, search)?);
        }
        // The higher the leaders' score, the easier it is for all the others.
        'leads: for lead in if goal.leaders.is_empty() { 0..=0 } else { lowest..=highest }.rev() {
            let mut tables = BySeat::default();
            let others = self.seats().filter(|seat| goal.concerns(*seat) && !goal.leaders.contains(*seat));
            for seat in goal.leaders.iter().chain(others) {
                let ((least, most), leads) = (goal.scores[seat.index()], goal.leaders.contains(seat));
                let most = if goal.behind.contains(seat) { most.min(lead - goal.margin) } else { most };
                let wanted = if leads { (lead, lead) } else { (least, most) };
                match self.table_scoring(seat, kept[seat.index()], wanted, search)? {
                    None if leads => continue 'leads,
                    None => return Ok(None),
                    table => tables[seat.index()] = table,
                }
            }
            return Ok(Some(tables));
        }
        Ok(None)
    }
}

/// The search through every table of one hand, for one whose score is `wanted`.
struct Tables<'t> {
    ending: &'t Ending<'t>,
    earlier: &'t [Meld],
    wanted: (i64, i64),
    table: Vec<Meld>,
    /// The cards left, those that must be melded, the score, whether there is an opener, and a meld not to repeat.
    failed: FxHashSet<(CardSet, CardSet, i64, bool, Option<CardSet>)>,
    search: &'t mut DealSearch,
}

impl Tables<'_> {
    /// Keeps or melds each card `left` in turn. It breaks off with the table complete, or out of steps.
    fn lay(&mut self, left: CardSet, required: CardSet, score: i64) -> ControlFlow<Result<(), Spent>> {
        let (ending, rules) = (self.ending, self.ending.meld_rules);
        if let Err(spent) = self.search.spend(3) {
            return ControlFlow::Break(Err(spent));
        }
        let least = score + ending.worth(required, WILD_WORTH.0) - ending.cost(left.minus(required));
        if least > self.wanted.1 || score + ending.worth(left, WILD_WORTH.1) < self.wanted.0 {
            return ControlFlow::Continue(());
        }
        let Some(first) = rules.wilds.naturals(left).distinct().chain(left.distinct()).next() else {
            let is_legal = may_become(rules, self.earlier, &self.table);
            return if is_legal { ControlFlow::Break(Ok(())) } else { ControlFlow::Continue(()) };
        };
        let repeatable = self.table.last().map(|meld| meld.cards).filter(|cards| left.holds(*cards));
        if !self.failed.insert((left, required, score, self.table.iter().any(Meld::is_opener), repeatable)) {
            return ControlFlow::Continue(());
        }
        let alone = CardSet::EMPTY.with(first);
        if left.count(first) > required.count(first) {
            self.lay(left.without(first), required, score - ending.cost(alone))?;
        }
        melds_around(rules.wilds, alone, left, u32::MAX, &mut |cards| {
            _ = self.search.spend(3);
            for meld in readings(rules, cards).into_iter().filter(|_| Some(cards) != repeatable) {
                self.table.push(meld);
                self.lay(left.minus(cards), required.minus(cards), score + i64::from(rules.points(&meld)))?;
                self.table.pop();
            }
            ControlFlow::Continue(())
        })
    }
}

/// These cards as a meld with no pins, and one pinned version for each lower score that they can have (M4, E3).
pub(super) fn readings(rules: MeldRules, cards: CardSet) -> Vec<Meld> {
    let mut melds = Vec::from_iter(Some(rules.meld(cards)).filter(Meld::is_valid));
    let (naturals, len) = (rules.wilds.naturals(cards), cards.len());
    let anchor = naturals.distinct().chain(cards.distinct()).next();
    let Some(anchor) = anchor.filter(|_| naturals != cards && !melds.is_empty()) else { return melds };
    let sequences = bits::sequences(anchor.suit().unwrap_or(Suit::Spades), len);
    let set = |rank: u32| {
        let four = bits::of_rank(Rank::at(rank));
        let own_first = bits::cards(four & cards.once()).chain(bits::cards(four & !cards.once()));
        own_first.take(len as usize).map(Card::bit).sum::<u64>()
    };
    for places in sequences.chain((1..=13).map(set)).map(CardSet::from_mask) {
        if places.len() != len || !places.holds(naturals) {
            continue;
        }
        let themselves = places.common(cards).iter().map(|card| (card, card));
        let pins = themselves.chain(cards.minus(places).iter().zip(places.minus(cards).iter()));
        let slots: Vec<Slot> = pins.map(|(card, pin)| Slot { card, pin: rules.is_wild(card).then_some(pin) }).collect();
        let meld = rules.extended(CardSet::EMPTY, &slots);
        let is_new = |old: &Meld| rules.points(old) != rules.points(&meld) || (meld.is_opener() && !old.is_opener());
        if meld.is_valid() && melds.iter().all(is_new) {
            melds.push(meld);
        }
    }
    melds
}

/// A superset of the cards that a player can meld, who has `own` and up to `room` of the `others`.
pub(super) fn meldable(rules: MeldRules, own: CardSet, others: CardSet, room: u32, has_melds: bool) -> CardSet {
    let all = if room > 0 { own.plus(others) } else { own };
    if !has_melds && !rules.opening_triples(all).any(|opener| opener.minus(own).len() <= room) {
        return CardSet::EMPTY;
    }
    let wild = |cards: CardSet| cards.minus(rules.wilds.naturals(cards));
    let naturals = rules.wilds.naturals(all).once();
    let in_melds = match wild(own).len() + wild(others).len().min(room) {
        0 => bits::in_sequences(naturals) | bits::in_sets(naturals),
        1 => bits::nearby(naturals) | bits::same_rank(naturals),
        _ => return all,
    };
    rules.wilds.naturals(all).within(in_melds).plus(wild(all))
}

/// The most that one card counts for on the table.
pub(super) fn card_worth(rules: MeldRules, card: Card) -> i64 {
    if rules.is_wild(card) { WILD_WORTH.1 } else { card_points(card).into() }
}
