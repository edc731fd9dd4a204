//! Trying an edit: the engine plays on from where it was before it, as far as the record is legal.

use super::{Edit, Reach};
use crate::case::Case;
use crate::engine::{
    Cursor, Entry, GameRecord, Judgement, Lay, Play, Stage, State, Target, Tolerance, Turn, single_out,
};
use crate::rules::{Code, Rules};
use crate::solver::StepPool;
use crate::witness;

/// A step is the work of judging one usual turn.
const STEPS_OF_A_POSITION: usize = 4;
const STEPS_OF_AN_EDIT: usize = 3;
const CARDS_IN_A_STEP: usize = 8;
/// Turns that are moved up or down their list in the time of one step.
const TURNS_MOVED_IN_A_STEP: usize = 32;
/// The fixed cost for each game of calling the witness. Its turns and its own steps (at half rate) are extra.
const STEPS_OF_A_PROOF: usize = 100;

fn steps_of_lay(lay: &Lay) -> usize {
    let target = |to: &Target| if let Target::Holding(cards) = to { cards.len() } else { 0 };
    let added: usize = lay.additions.iter().map(|addition| addition.cards.len() + target(&addition.to)).sum();
    // Each addition is tried against the melds, and may be a fault of its own.
    let tries = 2 * lay.additions.len().saturating_sub(1);
    1 + tries + (lay.melds.iter().map(Vec::len).sum::<usize>() + added + lay.swaps.len()) / CARDS_IN_A_STEP
}

fn steps_of(record: &GameRecord, stage: Stage) -> usize {
    match record.entry(stage) {
        Some(Entry::Incident(_)) => STEPS_OF_A_POSITION,
        None if stage == Stage::Start => STEPS_OF_A_POSITION,
        _ => record.lay_at(stage).map_or(0, steps_of_lay),
    }
}

/// What came of an edit.
#[derive(Clone, Copy)]
pub(super) struct Trial {
    pub reach: Reach,
    /// How many cards the record had not brought to light by then.
    pub unseen: u32,
}

/// One game of a record, with saved cursors from which edits are replayed.
pub(super) struct Trials<'p> {
    pub rules: &'p Rules,
    pub play: &'p Play,
    pool: &'p StepPool,
    pub game: usize,
    /// That game as a record of its own. Each edit is made in it, and then taken back.
    alone: Play,
    /// Stopped before the start, and before each of the last stages up to the fault, in order.
    cursors: Vec<(Stage, Cursor)>,
    /// How many stages at the beginning have no cursor.
    skipped: usize,
    /// How far the unedited record gets, if its fault was found by the witness. The engine alone would go on past the
    /// fault, so each edit that seems to get beyond it needs a deal that fits.
    pub impossible_at: Option<Reach>,
    /// Turns that may still be judged.
    pub steps: u64,
}

impl<'p> Trials<'p> {
    /// Only the start, and the last `look_back` stages up to the `broken` one, can be edited.
    pub fn new(case: &'p Case, game: usize, broken: Stage, look_back: usize) -> Option<Trials<'p>> {
        let (rules, play, pool) = (&case.rules, &case.document.play, &case.pool);
        let alone = if play.is_match() { single_out(rules, play, game)? } else { play.clone() };
        let stages = alone.games.first()?.steps().take_while(|stage| *stage <= broken).count();
        let skipped = stages.saturating_sub(look_back);
        let (mut cursor, mut cursors) =
            (Cursor::before(rules, &alone, 0, Stage::Game)?, Vec::with_capacity(stages - skipped + 2));
        cursors.push((Stage::Game, cursor.fork()));
        cursor.run_to(&alone, 0, Stage::Start);
        cursor.step(&alone);
        for passed in 0.. {
            let Some((_, stage)) = cursor.upcoming(&alone).filter(|(_, stage)| *stage <= broken) else { break };
            cursors.extend((passed >= skipped).then(|| (stage, cursor.fork())));
            cursor.step(&alone);
        }
        Some(Trials { rules, play, pool, game, alone, cursors, skipped, impossible_at: None, steps: 0 })
    }

    pub fn record(&self) -> &'p GameRecord {
        &self.play.games[self.game]
    }

    pub fn is_spent(&self) -> bool {
        self.steps == 0
    }

    pub fn spend(&mut self, steps: usize) {
        self.steps = self.steps.saturating_sub(steps as u64);
    }

    /// Whether there are turns too far before the fault to be edited.
    pub fn is_cut_short(&self) -> bool {
        self.skipped > 0
    }

    /// The indices of the turns before which the state is known, the latest first. One may be past the last turn.
    pub fn reached(&self) -> impl Iterator<Item = usize> + use<> {
        let end = self.record().turns.len();
        let index = |(stage, _): &(Stage, Cursor)| match *stage {
            Stage::Turn(at) => Some(at),
            Stage::Showdown(_) | Stage::Claim => Some(end),
            _ => None,
        };
        let (first, last) = (self.cursors.iter().find_map(index), self.cursors.iter().rev().find_map(index));
        (first.unwrap_or(0)..last.map_or(0, |last| last + 1)).rev()
    }

    /// The last few incidents that can be edited: the turns before each, and its index.
    pub fn latest_incidents(&self, most: usize) -> Vec<(usize, usize)> {
        let incident = |(stage, _): &(Stage, Cursor)| match *stage {
            Stage::Incident { after, index } => Some((after, index)),
            _ => None,
        };
        self.cursors.iter().rev().filter_map(incident).take(most).collect()
    }

    /// The cursor before a stage. For a turn just past the last one, that is the cursor before the showdown or claim.
    fn cursor(&self, stage: Stage) -> Option<&Cursor> {
        let record = self.record();
        let entries = record.turns.len() + record.incidents.len();
        let place = match stage {
            Stage::Game => return Some(&self.cursors[0].1),
            Stage::Showdown(index) => entries + index,
            Stage::Claim => entries + record.showdown.len(),
            _ => record.entry_of(stage)?,
        };
        let (found, cursor) = self.cursors.get(1 + place.checked_sub(self.skipped)?)?;
        (*found == stage || stage == Stage::Turn(self.record().turns.len())).then_some(cursor)
    }

    /// The state before a stage, if the record is legal that far.
    pub fn before(&self, stage: Stage) -> Option<&State> {
        self.cursor(stage)?.state()
    }

    /// `None` if the edit is illegal in itself, or the steps are spent.
    pub fn attempt(&mut self, edit: &Edit) -> Option<Trial> {
        if self.is_spent() {
            return None;
        }
        // Fast path: most edited turns are illegal, which can be seen without copying anything.
        if let Some((at, turn)) = edit.first_turn() {
            let faults = self.faults_of(at, turn)?;
            if faults > 0 {
                self.spend(steps_of_lay(&turn.lay));
                let reach = edit.as_written(Reach::at(self.game, Stage::Turn(at), faults), self.game)?;
                return Some(Trial { reach, unseen: 0 });
            }
        }
        let (mut reach, unseen) = match edit {
            Edit::MatchClaim(_) => (Reach::End, self.before(Stage::Claim).map_or(0, |state| state.unseen().len())),
            _ => self.play_on(edit)?,
        };
        // Only a replay of the whole knows how a match goes on, or who was to deal.
        if (reach == Reach::End && self.play.is_match()) || self.impossible_at.is_some_and(|written| reach > written) {
            reach = self.verdict(edit)?;
        }
        Some(Trial { reach, unseen })
    }

    /// How many faults a turn has at this index. `None` if it would make a ruling excuse more than the table did.
    fn faults_of(&self, at: usize, turn: &Turn) -> Option<usize> {
        let state = self.before(Stage::Turn(at))?;
        let codes = |turn: &Turn| -> Vec<Code> {
            let notes = state.faults_of(&Turn { stands: false, ..turn.clone() });
            notes.faults.iter().map(|(_, fault)| fault.code()).collect()
        };
        let notes = state.faults_of(turn);
        if let Some(written) = self.record().turns.get(at).filter(|written| written.stands && turn.stands)
            && state.can_stand(written)
        {
            let excused = codes(written);
            codes(turn).iter().all(|code| excused.contains(code)).then_some(())?;
        }
        Some(notes.faults.len())
    }

    /// Asks something of this game alone, with an edit made in it.
    fn with_edit<T>(&mut self, edit: &Edit, ask: impl FnOnce(&Play) -> T) -> T {
        let undo = edit.clone().make(&mut self.alone, 0);
        let answer = ask(&self.alone);
        undo.make(&mut self.alone, 0);
        if let Edit::Remove(_) = edit {
            self.alone.games[0].incidents.clone_from(&self.play.games[self.game].incidents);
        }
        self.spend(STEPS_OF_AN_EDIT + edit.turns_moved(self.record()) / TURNS_MOVED_IN_A_STEP);
        answer
    }

    /// How far the engine gets with this game, and how many cards are then unseen.
    fn play_on(&mut self, edit: &Edit) -> Option<(Reach, u32)> {
        let (mut cursor, game, mut steps) = (self.cursor(edit.stage())?.fork(), self.game, 0);
        let broken = self.cursors.last().map(|(stage, _)| Reach::at(game, *stage, 0));
        let (reach, unseen) = self.with_edit(edit, |play| {
            while let Some((_, stage)) = cursor.upcoming(play) {
                steps += steps_of(&play.games[0], stage);
                // Fast path: most edits fail at the original fault, so count the faults without building findings.
                if let (Some(Entry::Turn(turn)), Some(state)) = (play.games[0].entry(stage), cursor.state())
                    && edit.as_written(Reach::at(game, stage, 0), game) == broken
                    && let faults @ 1.. = state.faults_of(turn).faults.len()
                {
                    return (Reach::at(game, stage, faults), state.unseen().len());
                }
                cursor.step(play);
            }
            let Judgement { faults, state, .. } = cursor.judgement();
            let reach = faults.first().map_or(Reach::End, |first| Reach::at(game, first.stage, faults.len()));
            (reach, state.as_ref().map_or(0, |state| state.unseen().len()))
        });
        self.spend(steps);
        Some((edit.as_written(reach, game)?, unseen))
    }

    /// How far the whole record gets with an edit, as judged by the witness.
    pub fn verdict(&mut self, edit: &Edit) -> Option<Reach> {
        let (rules, pool) = (self.rules, self.pool);
        let judge = |play: &Play| witness::judge_counting(rules, play, Tolerance::Strict, pool);
        let (Judgement { faults, .. }, searched) = if self.play.is_match() {
            let mut play = self.play.clone();
            edit.clone().make(&mut play, self.game);
            judge(&play)
        } else {
            self.with_edit(edit, judge)
        };
        self.spend(6 * self.play.turns() + STEPS_OF_A_PROOF * self.play.games.len() + searched as usize / 2);
        edit.as_written(Reach::of(&faults), self.game)
    }
}
