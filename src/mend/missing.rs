//! A turn that was played and not written, or several in a row.

use super::guesses::{Playable, with_meld, written};
use super::search::{Scope, SlipSearch};
use super::sightings::stages;
use super::{Edit, Reach, Repair, Site, SlipKind, SlipValue, odds};
use crate::cards::{Card, CardSet};
use crate::engine::{Fault, Part, Stage, State, Take, Turn};
use crate::rules::DrawStyle;
use crate::solver::Solver;

/// In how many places a missing turn is worked out in full, and from how many drafts at a time.
const PLACES: usize = 3;
const DRAFTS: usize = 3;
/// How many times a draft is improved.
const ROUNDS: usize = 8;
/// The most turns that may be missing in a row.
const LONGEST_RUN: usize = 12;

impl SlipSearch<'_> {
    /// A turn that only draws and discards, as most do.
    pub(super) fn missing_turns(&mut self) {
        let is_sign = matches!(self.fault.what, Fault::OutOfTurn { .. } | Fault::ShowdownTooEarly);
        let has_names = self.trials.record().turns.iter().all(|turn| turn.player.is_some());
        // Where every turn has a name, one can be missing only where the names break off.
        let places = if has_names { self.trials.reached().take(1).collect() } else { self.turns_back(4) };
        if self.scope == Scope::Near && has_names && !is_sign {
            return;
        }
        let spare = self.never_named();
        for at in places {
            let runs = match self.turns_called_for(at) {
                count @ 2..=LONGEST_RUN => self.plain_runs(at, count, spare),
                _ => self
                    .in_play_before(at)
                    .map_or(Vec::new(), |state| varied(&[Turn::default()], 0, self.plain_turns(at, state, spare))),
            };
            self.consider_missing(at, runs);
        }
    }

    /// How many turns must be missing at `at`, judging by the player named and by cards taken that are not in the line.
    fn turns_called_for(&self, at: usize) -> usize {
        let discards = if self.broken == Stage::Turn(at) { self.taken_from_nowhere().len() } else { 0 };
        let (skipped, seats) =
            (self.turns_skipped(at), self.in_play_before(at).map_or(1, |state| state.playing().count()));
        match discards {
            0 | 1 => skipped,
            _ if self.trials.record().turns[at].player.is_none() => discards,
            _ => skipped + discards.saturating_sub(skipped).next_multiple_of(seats),
        }
    }

    /// How many players the name on a turn passes over.
    fn turns_skipped(&self, at: usize) -> usize {
        let named = self.trials.record().turns.get(at).filter(|turn| !turn.stands).and_then(|turn| turn.player);
        let Some((state, named)) = self.in_play_before(at).zip(named) else { return 0 };
        let mut seats = std::iter::successors(Some(state.next()), |seat| Some(state.seat_after(*seat)))
            .take(self.trials.play.players);
        seats.position(|seat| seat == named).unwrap_or(0)
    }

    /// If no single slip explains the record, a missing turn may have had a take or melds, or a whole round may be
    /// missing. That is put together a piece at a time, each of which must take the record further.
    pub(super) fn missing_turns_in_full(&mut self) {
        if self.is_explained() {
            return;
        }
        let mut hopeful: Vec<_> = self.found.iter().filter(|slip| slip.site.kind == SlipKind::Missing).collect();
        hopeful.sort_by_key(|slip| std::cmp::Reverse(slip.reach));
        let mut places: Vec<usize> = self.trials.reached().take(1).collect();
        places.extend(hopeful.iter().filter_map(|slip| Some(slip.site.stage.turn_number()? - 1)).take(PLACES));
        places.dedup();
        let spare = self.never_named();
        for at in places {
            let runs = self.worked_out(at, self.turns_skipped(at).max(1), spare);
            self.consider_missing(at, runs);
        }
        // Several turns are never preferred to fewer that do as well.
        for (count, at) in self.unsignalled_runs() {
            if !self.is_explained() {
                let runs = self.plain_runs(at, count, spare);
                self.consider_run(at, runs);
            }
        }
    }

    /// Runs that may be missing although no name shows it, as (count, index): up to a round, or the rest of the stock.
    /// The signs are a take that does not fit the line, and an end that comes too soon.
    fn unsignalled_runs(&self) -> Vec<(usize, usize)> {
        let (turns, mut runs) = (&self.trials.record().turns, Vec::new());
        let has_names = turns.iter().all(|turn| turn.player.is_some());
        for at in self.trials.reached().take(PLACES) {
            let Some(state) = self.in_play_before(at) else { continue };
            let (seats, skipped) = (state.playing().count(), self.turns_skipped(at));
            match self.broken {
                Stage::Turn(broken) if turns[broken].take.is_none() => {}
                Stage::Turn(_) if has_names => runs.push((seats + skipped, at)),
                Stage::Turn(_) => runs.extend((2..=seats).map(|count| (count, at))),
                _ if at == turns.len() => runs.extend(state.stock_count().map(|count| (count as usize, at))),
                _ => {}
            }
        }
        runs.retain(|(count, _)| (2..=LONGEST_RUN).contains(count));
        runs.sort_by_key(|(count, _)| *count);
        runs
    }

    fn is_explained(&self) -> bool {
        self.found.iter().any(|slip| slip.reach == Reach::End)
    }

    /// Invented turns can explain almost anything, so such a run counts only if it makes the whole record legal.
    fn consider_run(&mut self, at: usize, runs: Vec<Vec<Turn>>) {
        if let (Some(Reach::End), runs) = self.furthest(at, runs) {
            self.consider_missing(at, runs);
        }
    }

    /// The cards that the record never names, which a guess can use without getting in the way.
    fn never_named(&self) -> CardSet {
        stages(self.trials.record()).fold(self.pack(), |left, stage| left.minus(self.cards_named(stage)))
    }

    fn consider_missing(&mut self, at: usize, runs: Vec<Vec<Turn>>) {
        let Some(state) = self.trials.before(Stage::Turn(at)) else { return };
        let repair = |run: Vec<Turn>| {
            let odds = match &run[..] {
                [turn] => turn.discard.map_or(1.0, |card| odds::of_discarding(state, card)),
                // The discards of a longer run are placeholders, so cancel the penalty for revealing them.
                _ => (odds::ALSO_MISSING * odds::of_unseen(1)).powi(run.len() as i32 - 1),
            };
            let now = if let [turn] = &run[..] { SlipValue::Turn(turn.clone()) } else { SlipValue::Turns(run.clone()) };
            Repair { now, edit: Edit::Insert(at, run), odds: odds::MISSING * odds }
        };
        let repairs: Vec<Repair> = runs.into_iter().map(repair).collect();
        self.consider(Site::new(SlipKind::Missing, Stage::Turn(at), Part::Whole), SlipValue::Nothing, repairs);
    }

    /// The start of a turn at `at`, with a name if its neighbours have one.
    fn named(&self, at: usize, state: &State, turn: Turn) -> Turn {
        let turns = &self.trials.record().turns;
        let has_name = turns.get(at).or(turns.last()).is_some_and(|turn| turn.player.is_some());
        Turn { player: has_name.then_some(state.next()), ..turn }
    }

    fn in_play_before(&self, at: usize) -> Option<&State> {
        self.trials.before(Stage::Turn(at)).filter(|state| state.to_move().is_some())
    }

    /// The state after some of the turns that are missing at `at`, if play goes on.
    fn in_play_after(&self, at: usize, turns: &[Turn]) -> Option<State> {
        let mut state = self.in_play_before(at)?.clone();
        let is_legal = turns.iter().all(|turn| state.try_turn(turn).faults.is_empty());
        Some(state).filter(|state| is_legal && state.to_move().is_some())
    }

    fn plain_turns(&self, at: usize, state: &State, spare: CardSet) -> Vec<Turn> {
        let drawing = self.named(at, state, Turn::drawing());
        let held = Playable::in_hand(state, state.next()).all();
        let with_discard = |discard| {
            let others = held.without(discard);
            let bury = others.common(spare).distinct().chain(others.distinct()).next();
            Turn { bury: bury.filter(|_| state.rules().draw == DrawStyle::Exchange), ..drawing.clone() }
                .discard(discard)
        };
        Playable::in_turn(state, &drawing).all().distinct().map(with_discard).collect()
    }

    /// A run of `count` plain turns. Each discards a card that is later taken by name, or else a harmless one: the
    /// card drawn, or a spare one.
    fn first_draft(&mut self, at: usize, count: usize, spare: CardSet) -> Option<Vec<Turn>> {
        let (mut run, taken) = (Vec::new(), self.taken_from_nowhere());
        while run.len() < count {
            let state = self.in_play_after(at, &run)?;
            let mut turns = self.plain_turns(at, &state, spare);
            self.trials.spend(run.len() + turns.len());
            let wanted = (taken.len() + run.len()).checked_sub(count).map(|index| taken[index]);
            turns.sort_by_key(|turn| {
                let is_plausible = turn.discard.is_some_and(|card| {
                    spare.contains(card) && !state.line().contains(&card) && odds::of_discarding(&state, card) == 1.0
                });
                (turn.discard != wanted, turn.discard != state.stock_top(), !is_plausible)
            });
            run.push(turns.into_iter().find(|turn| state.faults_of(turn).faults.is_empty())?);
        }
        Some(run)
    }

    /// The cards that the take at the fault names, and that are not in the line there.
    fn taken_from_nowhere(&self) -> Vec<Card> {
        let (Stage::Turn(at), Some(state)) = (self.broken, self.trials.before(self.broken)) else { return Vec::new() };
        let Some(Take::Cards(named)) = &self.trials.record().turns[at].take else { return Vec::new() };
        named.iter().copied().filter(|card| !state.line().contains(card)).collect()
    }

    /// Runs of `count` plain turns. From last to first, each turn gets the discard that takes the record furthest.
    fn plain_runs(&mut self, at: usize, count: usize, spare: CardSet) -> Vec<Vec<Turn>> {
        let (mut reach, mut best) = (None, Vec::from_iter(self.first_draft(at, count, spare)));
        for index in (0..count).rev() {
            let Some(run) = best.first().cloned().filter(|_| reach != Some(Reach::End)) else { break };
            let Some(state) = self.in_play_after(at, &run[..index]) else { break };
            // The draft goes first, so that it stays unless another does better.
            let turns = self.plain_turns(at, &state, spare).into_iter().filter(|turn| *turn != run[index]);
            let drafts = varied(&run, index, [run[index].clone()].into_iter().chain(turns));
            match self.furthest(at, drafts) {
                (further, runs) if further > reach => (reach, best) = (further, runs),
                _ => {}
            }
        }
        best
    }

    /// Runs of `count` turns, any of which may take or meld.
    fn worked_out(&mut self, at: usize, count: usize, spare: CardSet) -> Vec<Vec<Turn>> {
        let plain = if count == 1 { vec![vec![Turn::default()]] } else { self.plain_runs(at, count, spare) };
        let (mut reach, mut best) = (None, Vec::new());
        for index in 0..count {
            let Some(run) = best.first().or(plain.first()).cloned().filter(|_| reach != Some(Reach::End)) else {
                break;
            };
            match self.with_turn_worked_out(at, &run, index, spare) {
                (further, runs) if further > reach => (reach, best) = (further, runs),
                _ => {}
            }
        }
        best
    }

    fn with_turn_worked_out(&mut self, at: usize, run: &[Turn], index: usize, spare: CardSet) -> Furthest {
        let Some(state) = self.in_play_after(at, &run[..index]).filter(|_| !self.trials.is_spent()) else {
            return (None, Vec::new());
        };
        let way_out = Solver::new(20 * Solver::BRIEF).go_out(&state, |_| true).unwrap_or_default();
        let mut drafts = self.plain_turns(at, &state, spare);
        drafts.extend(takes(&state, spare).into_iter().chain(way_out).map(|turn| self.named(at, &state, turn)));
        let (mut reach, mut best) = self.furthest(at, varied(run, index, drafts));
        for _ in 0..ROUNDS {
            if reach == Some(Reach::End) {
                break;
            }
            let drafts = best.iter().take(DRAFTS).flat_map(|run| variations(&state, &run[index]));
            match self.furthest(at, varied(run, index, drafts)) {
                (further, runs) if further > reach => (reach, best) = (further, runs),
                _ => break,
            }
        }
        (reach, best)
    }

    /// Those of `runs` that take the record furthest, with the fewest hidden cards first.
    fn furthest(&mut self, at: usize, runs: Vec<Vec<Turn>>) -> Furthest {
        let attempt = |run: Vec<Turn>| Some((self.trials.attempt(&Edit::Insert(at, run.clone()))?, run));
        let mut tried: Vec<_> = runs.into_iter().filter_map(attempt).collect();
        let reach = tried.iter().map(|(trial, _)| trial.reach).max();
        tried.retain(|(trial, _)| Some(trial.reach) == reach);
        tried.sort_by_key(|(trial, _)| std::cmp::Reverse(trial.unseen));
        (reach, tried.into_iter().map(|(_, run)| run).collect())
    }
}

/// How far the best runs of turns get, and those runs.
type Furthest = (Option<Reach>, Vec<Vec<Turn>>);

/// `run` with each of `turns` at this index.
fn varied(run: &[Turn], index: usize, turns: impl IntoIterator<Item = Turn>) -> Vec<Vec<Turn>> {
    turns.into_iter().map(|turn| [&run[..index], &[turn], &run[index + 1..]].concat()).collect()
}

/// Each take with each meld for its deepest card, alone or beside an opener.
fn takes(state: &State, spare: CardSet) -> Vec<Turn> {
    let (rules, mut turns) = (state.meld_rules(), Vec::new());
    for depth in 1..=state.line().len() {
        let (taking, deepest) = (Turn::taking(depth), state.top_of_line(depth)[0]);
        let playable = Playable::in_turn(state, &taking);
        let held = Playable::in_hand(state, state.next()).all();
        for meld in playable.melds(rules).into_iter().filter(|meld| meld.contains(deepest)) {
            let needs_opener = state.melds(state.next()).is_empty() && !rules.meld(meld).is_opener();
            let opener = rules.opening_triples(held.minus(meld)).next().filter(|_| needs_opener);
            let left = playable.all().minus(meld).minus(opener.unwrap_or_default());
            let discard = left.common(spare).distinct().chain(left.distinct()).next();
            let lay = |turn: Turn, cards| turn.meld(written(rules, cards));
            turns.push(Turn { discard, ..opener.into_iter().chain([meld]).fold(taking.clone(), lay) });
        }
    }
    turns
}

/// The turns that differ from `turn` in the card discarded or buried, or by one more meld or addition.
fn variations(state: &State, turn: &Turn) -> Vec<Turn> {
    let (rules, playable) = (state.meld_rules(), Playable::in_turn(state, turn));
    let mut turns: Vec<Turn> = playable.all().distinct().map(|card| turn.clone().discard(card)).collect();
    if turn.bury.is_some() {
        turns.extend(playable.all().distinct().map(|card| turn.clone().bury(card)));
    }
    for meld in playable.melds(rules) {
        turns.extend(with_meld(&turn.lay, written(rules, meld)).map(|lay| Turn { lay, ..turn.clone() }));
    }
    let additions = playable.additions(rules, &state.melds_after(&turn.lay));
    turns.extend(additions.into_iter().map(|addition| turn.clone().add_to(addition.to, addition.cards)));
    turns
}
