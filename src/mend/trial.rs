//! Trying an edit: the engine plays on from the state before it, as far as the record is legal.

use super::{Edit, Reach};
use crate::engine::{
    GameRecord, Lay, Notes, Play, Seat, Stage, Start, State, Target, Tolerance, Turn, replay, single_out,
};
use crate::rules::Rules;
use std::cmp::Reverse;
use std::collections::VecDeque;

/// A step is the work of judging one usual turn.
const STEPS_OF_A_START: usize = 4;
const CARDS_IN_A_STEP: usize = 8;

fn steps_of(lay: &Lay) -> usize {
    let target = |to: &Target| if let Target::Holding(cards) = to { cards.len() } else { 0 };
    let added: usize = lay.additions.iter().map(|addition| addition.cards.len() + target(&addition.to)).sum();
    1 + (lay.melds.iter().map(Vec::len).sum::<usize>() + added + lay.swaps.len()) / CARDS_IN_A_STEP
}

/// How an edited record fared.
#[derive(Clone, Copy)]
pub(super) struct Fared {
    pub reach: Reach,
    /// How many cards it had not brought to light by then.
    pub unseen: u32,
}

/// One game of a record, with the states on the way to its fault.
pub(super) struct Trials<'p> {
    pub rules: &'p Rules,
    pub play: &'p Play,
    pub game: usize,
    /// The dealer that the games before give it.
    due: Option<Seat>,
    /// The states before the last turns that were reached, the first of which has the index `earliest`.
    states: VecDeque<State>,
    earliest: usize,
    /// The states after the showdown's legal entries.
    shown: Vec<State>,
    /// Turns that may still be judged.
    steps: u64,
}

impl<'p> Trials<'p> {
    /// Only the last `look_back` turns before the fault can be edited.
    pub fn new(rules: &'p Rules, play: &'p Play, game: usize, look_back: usize, steps: u64) -> Option<Trials<'p>> {
        let due = match play.is_match().then(|| single_out(rules, play, game)) {
            Some(alone) => alone?.games[0].start.dealer(),
            None => None,
        };
        let record = play.games.get(game)?;
        let mut trials = Trials { rules, play, game, due, states: VecDeque::new(), earliest: 0, shown: vec![], steps };
        let Ok(mut state) = trials.started(&record.start) else { return Some(trials) };
        trials.states.push_back(state.clone());
        for turn in &record.turns {
            if !state.try_turn(turn).faults.is_empty() {
                return Some(trials);
            }
            trials.states.push_back(state.clone());
            if trials.states.len() > look_back {
                trials.states.pop_front();
                trials.earliest += 1;
            }
        }
        let legal = |show| state.try_show(show).faults.is_empty().then(|| state.clone());
        trials.shown = record.showdown.iter().map_while(legal).collect();
        Some(trials)
    }

    pub fn record(&self) -> &'p GameRecord {
        &self.play.games[self.game]
    }

    pub fn is_spent(&self) -> bool {
        self.steps == 0
    }

    /// Whether there are turns too far before the fault to be edited.
    pub fn is_cut_short(&self) -> bool {
        self.earliest > 0
    }

    pub fn steps_left(&self) -> u64 {
        self.steps
    }

    /// The indices of the turns before which the state is known, the latest first. One may be past the last turn.
    pub fn reached(&self) -> impl Iterator<Item = usize> + use<> {
        (self.earliest..self.earliest + self.states.len()).rev()
    }

    /// The state before a turn or a showdown entry, if the record is legal that far.
    pub fn before(&self, stage: Stage) -> Option<&State> {
        match stage {
            Stage::Turn(at) => self.states.get(at.checked_sub(self.earliest)?),
            Stage::Showdown(0) => self.before(Stage::Turn(self.record().turns.len())),
            Stage::Showdown(at) => self.shown.get(at - 1),
            Stage::Claim => self.before(Stage::Showdown(self.record().showdown.len())),
            Stage::Players | Stage::Game | Stage::Start | Stage::Incident { .. } => None,
        }
    }

    /// `None` if the edit is illegal in itself, or the steps are spent.
    pub fn attempt(&mut self, edit: &Edit) -> Option<Fared> {
        if self.is_spent() {
            return None;
        }
        self.spend(match edit {
            Edit::Start(_) => STEPS_OF_A_START,
            Edit::Turn(_, turn) | Edit::Insert(_, turn) => steps_of(&turn.lay),
            Edit::Show(_, show) => steps_of(&show.lay),
            Edit::Remove(_) | Edit::Swap(_) | Edit::Claim(_) | Edit::MatchClaim(_) => 1,
        });
        let turns = &self.record().turns;
        let (mut state, next) = match edit {
            Edit::Start(start) => match self.started(start) {
                Ok(state) => (state, Stage::Turn(0)),
                Err(faults) => return Some(Fared { reach: self.fault(Stage::Start, faults), unseen: 0 }),
            },
            Edit::Turn(at, turn) => match self.after(*at, turn)? {
                Ok(state) => (state, Stage::Turn(at + 1)),
                Err(faults) => return Some(Fared { reach: self.fault(Stage::Turn(*at), faults), unseen: 0 }),
            },
            Edit::Insert(at, turn) => (self.after(*at, turn)?.ok()?, Stage::Turn(*at)),
            Edit::Remove(at) => (self.before(Stage::Turn(*at))?.clone(), Stage::Turn(at + 1)),
            Edit::Swap(at) => {
                let mut state = self.after(*at, &turns[at + 1])?.ok()?;
                state.try_turn(&turns[*at]).faults.is_empty().then_some((state, Stage::Turn(at + 2)))?
            }
            Edit::Show(at, show) => {
                let mut state = self.before(Stage::Showdown(*at))?.clone();
                state.try_show(show).faults.is_empty().then_some((state, Stage::Showdown(at + 1)))?
            }
            Edit::Claim(_) | Edit::MatchClaim(_) => {
                let unseen = self.before(Stage::Claim)?.unseen().len();
                return Some(Fared { reach: self.replayed(edit), unseen });
            }
        };
        let reach = match self.play_on(&mut state, next) {
            // A match goes on, and a deal with no turns may be claimed void: only a whole replay knows of those.
            reach if turns.is_empty() || (reach == Reach::End && self.play.is_match()) => self.replayed(edit),
            reach => reach,
        };
        Some(Fared { reach, unseen: state.unseen().len() })
    }

    fn fault(&self, stage: Stage, faults: usize) -> Reach {
        Reach::Fault { game: self.game, stage, faults: Reverse(faults) }
    }

    fn spend(&mut self, steps: usize) {
        self.steps = self.steps.saturating_sub(steps as u64);
    }

    /// The state that a start gives, or else how many faults it has.
    fn started(&self, start: &Start) -> Result<State, usize> {
        let (players, mut notes) = (self.play.players, Notes::default());
        let state = match start {
            Start::Position(position) => State::positioned(self.rules, players, position, &mut notes),
            Start::Unrecorded { .. } => None,
            Start::Deal(deal) => {
                State::dealt(self.rules, players, deal.dealer.or(self.due).ok_or(usize::MAX)?, deal, &mut notes)
            }
        };
        state.ok_or(notes.faults.len())
    }

    /// The state after `turn` is played at the index `at`, or else how many faults it has. Most turns tried fail, and
    /// are spared the copy.
    fn after(&self, at: usize, turn: &Turn) -> Option<Result<State, usize>> {
        let before = self.before(Stage::Turn(at))?;
        let faults = before.faults_of(turn).faults.len();
        if faults > 0 {
            return Some(Err(faults));
        }
        let mut state = before.clone();
        state.try_turn(turn);
        Some(Ok(state))
    }

    /// Plays the rest of the game as it is written.
    fn play_on(&mut self, state: &mut State, from: Stage) -> Reach {
        let record = self.record();
        let (first_turn, first_show) = match from {
            Stage::Turn(at) => (at, 0),
            Stage::Showdown(at) => (record.turns.len(), at),
            Stage::Players | Stage::Game | Stage::Start | Stage::Incident { .. } | Stage::Claim => (0, 0),
        };
        for (at, turn) in record.turns.iter().enumerate().skip(first_turn) {
            self.spend(steps_of(&turn.lay));
            if let faults @ 1.. = state.try_turn(turn).faults.len() {
                return self.fault(Stage::Turn(at), faults);
            }
        }
        for (at, show) in record.showdown.iter().enumerate().skip(first_show) {
            self.spend(steps_of(&show.lay));
            if let faults @ 1.. = state.try_show(show).faults.len() {
                return self.fault(Stage::Showdown(at), faults);
            }
        }
        let mut notes = Notes::default();
        record.claim.check_game(&mut state.result(), &mut notes);
        if notes.faults.is_empty() { Reach::End } else { self.fault(Stage::Claim, notes.faults.len()) }
    }

    fn replayed(&mut self, edit: &Edit) -> Reach {
        let mut play = self.play.clone();
        edit.apply(&mut play, self.game);
        self.spend(2 * play.turns() + 10 * play.games.len());
        Reach::of(&replay(self.rules, &play, Tolerance::Strict, |_, _, _| {}).faults)
    }
}
