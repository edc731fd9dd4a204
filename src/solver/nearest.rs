//! The legal turn that keeps most of an illegal one.

use super::turns::{Opened, Waiver, Wanted};
use super::{Solver, lay_between, melds_around};
use crate::cards::{Card, CardSet, Slot};
use crate::engine::{Draw, Lay, Meld, MeldRules, State, Take, Turn, card_points};
use crate::rules::{DrawStyle, TakeStyle};
use std::ops::ControlFlow;

/// The cost of each difference from the turn tried. Leaving a card out costs more than laying an extra one.
const CARD_NOT_LAID: u32 = 4;
const CARD_ALSO_LAID: u32 = 2;
const OTHER_MELDS: u32 = 1;
const REARRANGING: u32 = 2;
const OTHER_DISCARD: u32 = 3;
const OTHER_DEPTH: u32 = 5;
const OTHER_PILE: u32 = 8;
/// The most melds and additions that `less_one_piece` tries leaving out.
const MOST_PIECES: usize = 40;
/// The most candidates that `largest_meld` looks at.
const MOST_CHOICES: u32 = 500;

impl Solver {
    /// `None` if the game has ended. If the steps run out, the turn may be further from `tried` than it need be.
    pub fn nearest(&mut self, state: &State, tried: &Turn) -> Option<Turn> {
        let seat = state.to_move()?;
        let tried = &Turn { player: tried.player.map(|_| seat), ..tried.clone() };
        let meant = laid_by(state, &tried.lay);
        let mut attempt = Approach { state, tried, meant, claimed: claimed_by(state, tried, meant), best: None };
        for (cost, opening) in openings(state, tried, attempt.meant) {
            if attempt.best.as_ref().is_some_and(|(least, _)| *least <= cost) {
                break;
            }
            attempt.offer(cost, &opening, tried.lay.clone());
            if cost == 0 {
                less_one_piece(&tried.lay).for_each(|lay| attempt.offer(cost, &opening, lay));
            }
            let table = attempt.salvage(&opening);
            attempt.offer_table(cost, &opening, &table);
            if cost == 0 {
                self.make_good(&mut attempt, &opening, &table);
            }
            attempt.offer(cost, &opening, Lay::default());
        }
        attempt.best.map(|(_, turn)| turn)
    }

    /// Asks the solver for a legal table that lays the intended cards, if need be with others or by rearranging.
    fn make_good(&mut self, attempt: &mut Approach, opening: &Turn, salvaged: &[CardSet]) {
        let state = attempt.state;
        let held = Opened::new(state, opening, CardSet::EMPTY).known;
        let kept = salvaged.iter().copied().sum::<CardSet>().minus(state.player(state.next()).melded());
        // If the player did not draw, they have not seen the stock's top card, so do not suggest melding it.
        let is_unseen_draw = opening.draw.is_some() && attempt.tried.draw.is_none();
        let mut wishes = vec![attempt.meant.common(held.plus(kept.minus(held))), kept, CardSet::EMPTY];
        wishes.dedup();
        for required in wishes {
            let least = CARD_NOT_LAID * (attempt.meant.len() - required.len().min(attempt.meant.len())) + 1;
            if is_unseen_draw || attempt.best.as_ref().is_some_and(|(best, _)| *best <= least) {
                return;
            }
            let wanted = Wanted { required, assumed: required.minus(held), ..Wanted::default() };
            if let Ok(Some(table)) = self.rationed(|solver| solver.table_after(state, opening, wanted, Waiver::None)) {
                return attempt.offer(0, opening, lay_between(state.meld_rules(), state.melds(state.next()), &table));
            }
        }
    }
}

/// The cards that a lay takes from the hand.
fn laid_by(state: &State, lay: &Lay) -> CardSet {
    let melded = state.player(state.next()).melded();
    let named = lay.melds.iter().chain(lay.additions.iter().map(|addition| &addition.cards)).flatten();
    let named: CardSet = named.map(|slot| slot.card).chain(lay.swaps.iter().map(|swap| swap.card)).collect();
    let wilds = melded.common(named).iter().filter(|card| state.meld_rules().is_wild(*card));
    let freed = wilds.take(lay.swaps.len()).collect();
    if lay.is_table { named.minus(melded) } else { named.minus(freed) }
}

/// The cards that `tried` plays, and that the player can only have had hidden: in their hand, or from its draw.
fn claimed_by(state: &State, tried: &Turn, meant: CardSet) -> CardSet {
    let Opened { known, hidden, .. } = Opened::new(state, &Turn { bury: None, ..tried.clone() }, CardSet::EMPTY);
    let played = meant.plus(tried.bury.into_iter().chain(tried.discard).collect());
    let named =
        if let Some(Take::Cards(cards)) = &tried.take { cards.iter().copied().collect() } else { CardSet::EMPTY };
    if hidden == Some(0) { CardSet::EMPTY } else { played.minus(known).minus(named) }
}

/// `lay` without one of its melds or additions, and otherwise as written.
fn less_one_piece(lay: &Lay) -> impl Iterator<Item = Lay> {
    (0..lay.melds.len() + lay.additions.len()).rev().take(MOST_PIECES).map(|piece| {
        let mut less = lay.clone();
        match piece.checked_sub(lay.melds.len()) {
            Some(addition) => _ = less.additions.remove(addition),
            None => _ = less.melds.remove(piece),
        }
        less
    })
}

/// The ways to begin a turn, each with its cost, the cheapest first.
fn openings(state: &State, tried: &Turn, meant: CardSet) -> Vec<(u32, Turn)> {
    let bare = Turn { player: tried.player, ..Turn::default() };
    let mut openings = Vec::new();
    if tried.draw.is_none() && tried.take.is_none() {
        openings.push((0, bare.clone()));
    }
    let depth_tried = tried.take.as_ref().map(|take| match (state.depth(take), take) {
        (Ok(depth), _) | (Err(_), &Take::Count(depth)) => depth,
        (Err(_), Take::Cards(cards)) => cards.len(),
        (Err(_), _) => 1,
    });
    let deepest = if state.rules().take == TakeStyle::Line { state.line().len() } else { 0 };
    let mut depths: Vec<usize> = (1..=deepest).collect();
    depths.sort_by_key(|depth| depth.abs_diff(depth_tried.unwrap_or(0)));
    let taking = |depth: usize| {
        let as_tried = tried.take.clone().filter(|take| state.depth(take) == Ok(depth));
        let cost = match depth_tried {
            Some(tried) if tried.min(deepest) == depth => 0,
            Some(_) => OTHER_DEPTH,
            None => OTHER_PILE,
        };
        (cost, Turn { take: as_tried.or(Some(Take::Count(depth))), ..bare.clone() })
    };
    // Another take is near only if it fetches a card that was to be melded, or may be for a wild upcard.
    let is_near =
        |depth: usize| depth_tried == Some(depth) || depth == deepest || meant.contains(state.top_of_line(depth)[0]);
    openings.extend(depths.into_iter().filter(|depth| is_near(*depth)).map(taking));

    let can_be_drawn = |card: Card| state.stock_top().map_or(state.unseen().contains(card), |top| top == card);
    let draw = match tried.draw {
        Some(Draw::Named(card)) if can_be_drawn(card) => Draw::Named(card),
        _ => Draw::Unnamed,
    };
    let cost = if tried.draw.is_none() && tried.take.is_some() { OTHER_PILE } else { 0 };
    openings.push((cost, Turn { draw: Some(draw), ..bare }));
    openings.sort_by_key(|(cost, _)| *cost);
    openings
}

/// A turn that was tried, and the nearest legal one so far, with its cost.
struct Approach<'a> {
    state: &'a State,
    tried: &'a Turn,
    /// The cards that were meant to go from the hand to the table.
    meant: CardSet,
    /// The hidden cards that the player has named. No others are made up, unless nothing else is left to discard.
    claimed: CardSet,
    best: Option<(u32, Turn)>,
}

impl Approach<'_> {
    /// Ends a turn that begins as `opening` does and lays `lay`, and keeps it if it is legal and the nearest yet.
    fn offer(&mut self, cost: u32, opening: &Turn, lay: Lay) {
        let (state, laid) = (self.state, laid_by(self.state, &lay));
        let cost = cost
            + CARD_NOT_LAID * self.meant.minus(laid).len()
            + CARD_ALSO_LAID * laid.minus(self.meant).len()
            + OTHER_MELDS * u32::from(lay != self.tried.lay)
            + REARRANGING * u32::from(lay.is_table && !self.tried.lay.is_table);
        let is_held = Opened::new(state, opening, self.claimed).known.holds(laid);
        if !is_held || self.best.as_ref().is_some_and(|(least, _)| *least <= cost) {
            return;
        }
        let must_bury = opening.draw.is_some() && state.rules().draw == DrawStyle::Exchange;
        let spoken_for = laid.plus(self.tried.discard.into_iter().collect());
        let mut turn = Turn { lay, ..opening.clone() };
        let burials =
            if must_bury { self.partings(&Turn::default(), laid, spoken_for, self.tried.bury) } else { vec![None] };
        for bury in burials.into_iter().filter(|bury| bury.is_some() == must_bury) {
            (turn.bury, turn.buries_unseen) = (bury, false);
            for discard in self.partings(&turn, laid, laid, self.tried.discard) {
                turn.discard = discard;
                let cost = cost + OTHER_DISCARD * u32::from(discard != self.tried.discard);
                if self.best.as_ref().is_none_or(|(least, _)| cost < *least) && state.faults_of(&turn).faults.is_empty()
                {
                    self.best = Some((cost, turn.clone()));
                }
            }
        }
    }

    /// What to discard or bury, the best first: the card tried, one that is known to be held, a hidden one, none.
    fn partings(&self, opening: &Turn, laid: CardSet, spoken_for: CardSet, tried: Option<Card>) -> Vec<Option<Card>> {
        let (state, rules) = (self.state, self.state.meld_rules());
        let held = Opened::new(state, opening, CardSet::EMPTY).known;
        let is_just_drawn = |card: Card| opening.draw.is_some() && state.stock_top() == Some(card);
        let worth = |card: &Card| (!rules.is_wild(*card), !is_just_drawn(*card), card_points(*card));
        let known = held.minus(spoken_for).distinct().max_by_key(worth);
        let drawn = if let Some(Draw::Named(card)) = opening.draw { Some(card) } else { None };
        let named = spoken_for.minus(held).plus(opening.bury.into_iter().chain(drawn).collect());
        let unseen = state.unseen().minus(named).distinct();
        let hidden = unseen.min_by_key(|card| (rules.is_wild(*card), card.rank() != tried.and_then(Card::rank)));
        let is_held = |card: Card| held.plus(self.claimed).minus(laid).contains(card);
        let first = if known.is_none() || tried.is_none_or(is_held) { tried } else { known };
        let mut partings = vec![first, known, hidden, None];
        partings.dedup();
        partings
    }

    /// Offers `table`, and then the same with one card fewer: a card may be needed for the discard.
    fn offer_table(&mut self, cost: u32, opening: &Turn, table: &[CardSet]) {
        let (rules, earlier) = (self.state.meld_rules(), self.state.melds(self.state.next()));
        self.offer(cost, opening, lay_between(rules, earlier, table));
        for (at, meld) in table.iter().enumerate() {
            let own = earlier.get(at).map_or(CardSet::EMPTY, Meld::cards);
            let shorter = meld.minus(own).distinct().map(|card| meld.without(card));
            for less in shorter.filter(|less| rules.meld(*less).is_valid()).chain([own]).filter(|less| less != meld) {
                let mut table = table.to_vec();
                table[at] = less;
                table.retain(|meld| !meld.is_empty());
                self.offer(cost, opening, lay_between(rules, earlier, &table));
            }
        }
    }

    /// The player's melds, plus whatever valid melds can be made of the cards that they tried to lay and can hold.
    fn salvage(&self, opening: &Turn) -> Vec<CardSet> {
        let (state, lay) = (self.state, &self.tried.lay);
        let (rules, player) = (state.meld_rules(), state.player(state.next()));
        let Opened { known, hidden, .. } = Opened::new(state, opening, CardSet::EMPTY);
        let unheld = self.meant.minus(known).common(self.claimed).common(state.unseen()).iter();
        let hand =
            self.meant.common(known).plus(unheld.take(hidden.map_or(usize::MAX, |hidden| hidden as usize)).collect());
        let cards = |slots: &Vec<Slot>| slots.iter().map(|slot| slot.card).collect::<CardSet>();
        if lay.is_table || !lay.swaps.is_empty() {
            let groups = state.melds_after(lay).into_iter().map(|meld| meld.cards);
            let (table, left) = arranged(rules, Vec::new(), groups, hand.plus(player.melded()));
            if hand.holds(left) {
                return table;
            }
        }
        let groups = lay.melds.iter().chain(lay.additions.iter().map(|addition| &addition.cards)).map(cards);
        arranged(rules, player.melds.iter().map(Meld::cards).collect(), groups, hand).0
    }
}

/// Adds to `table` the largest melds within each group, then the other cards wherever they fit, using only `pool`.
/// Gives that table, and what is left of the pool.
fn arranged(
    rules: MeldRules,
    mut table: Vec<CardSet>,
    groups: impl Iterator<Item = CardSet>,
    mut pool: CardSet,
) -> (Vec<CardSet>, CardSet) {
    for mut group in groups {
        while let Some(meld) = largest_meld(rules, group.common(pool)).filter(|meld| !table.contains(meld)) {
            (group, pool) = (group.minus(meld), pool.minus(meld));
            table.push(meld);
        }
    }
    let fit = |table: &[CardSet], card: Card| {
        let fits = |meld: &CardSet| {
            rules.meld(meld.with(card)).is_valid() && !meld.holds(CardSet::EMPTY.with(card).with(card))
        };
        let keeps_opener = |meld: &CardSet| !rules.meld(*meld).is_opener() || rules.meld(meld.with(card)).is_opener();
        let best = (0..table.len()).filter(|at| fits(&table[*at])).max_by_key(|at| keeps_opener(&table[*at]))?;
        let has_other_opener = (0..table.len()).any(|at| at != best && rules.meld(table[at]).is_opener());
        (keeps_opener(&table[best]) || has_other_opener).then_some((best, card))
    };
    while let Some((at, card)) = pool.distinct().find_map(|card| fit(&table, card)) {
        table[at].insert(card);
        pool.remove(card);
    }
    (table, pool)
}

/// The largest meld found among `cards`. An opener wins a tie.
fn largest_meld(rules: MeldRules, cards: CardSet) -> Option<CardSet> {
    if rules.meld(cards).is_valid() {
        return Some(cards);
    }
    let (mut best, mut choices) = (None::<Meld>, 0);
    let rank = |meld: &Meld| (meld.cards.len(), meld.is_opener());
    let _ = melds_around(rules.wilds, CardSet::EMPTY, cards, cards.len(), &mut |choice| {
        let meld = rules.meld(choice);
        if meld.is_valid() && best.is_none_or(|best| rank(&meld) > rank(&best)) {
            best = Some(meld);
        }
        choices += 1;
        if choices < MOST_CHOICES { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    best.map(|meld| meld.cards)
}
