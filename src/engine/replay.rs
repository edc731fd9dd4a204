//! A whole game or match, stage by stage (E5, and H2 and H3 where they reach across stages).

use super::{
    Claim, Deal, Doubt, Fault, Finding, GameRecord, GameResult, Notes, Outcome, Part, Play, Seat, Seats, Stage,
    Standing, Start, State, Tally, Tolerance, next_dealer,
};
use crate::rules::Rules;
use std::mem::discriminant;
use std::sync::Arc;

/// How a game ended, or stood when its legal part did.
#[derive(Clone, Debug)]
pub struct GameEnd {
    pub result: GameResult,
    pub dealer: Option<Seat>,
}

/// What a replay found. All but `faults`, `doubts` and `stopped` describe the legal part only.
#[derive(Debug, Default)]
pub struct Judgement {
    pub turns: usize,
    pub games: Vec<GameEnd>,
    /// The last game's state.
    pub state: Option<State>,
    pub standing: Option<Standing>,
    pub faults: Vec<Finding<Fault>>,
    /// The first of each kind.
    pub doubts: Vec<Finding<Doubt>>,
    /// Where a tolerant replay had to stop with more of the record to come.
    pub stopped: Option<Finding<()>>,
}

impl Judgement {
    /// A tolerant replay stops at this many faults.
    pub const MOST_FAULTS: usize = 1000;

    /// Whether the first thing wrong is that the record cannot be understood.
    pub fn is_unreadable(&self) -> bool {
        self.faults.first().is_some_and(|first| !first.what.breaks_a_rule())
    }
}

/// Judges everything in `play`. `watch` sees the state after each stage of the legal part, with its game's index.
pub fn replay(rules: &Rules, play: &Play, tolerance: Tolerance, watch: impl FnMut(usize, Stage, &State)) -> Judgement {
    let mut referee =
        Referee { rules, players: play.players, tolerance, watch, game: None, found: Judgement::default() };
    referee.play(play);
    referee.found
}

/// The game at `index` of a match as a document of its own, with the dealer that the games before it give it.
pub fn single_out(rules: &Rules, play: &Play, index: usize) -> Option<Play> {
    let alone = |game: &GameRecord, due: Option<Seat>| {
        let mut game = game.clone();
        if let Start::Deal(Deal { dealer, .. }) | Start::Unrecorded { dealer } = &mut game.start {
            *dealer = dealer.or(due);
        }
        Play::single(play.players, game)
    };
    let mut due = None;
    for earlier in play.games.get(..index)? {
        let earlier = alone(earlier, due);
        let void = replay(rules, &earlier, Tolerance::Strict, |_, _, _| {}).games.first().is_some_and(is_redeal);
        due = earlier.games[0].start.dealer().map(|dealer| next_dealer(dealer, void, play.players));
    }
    Some(alone(play.games.get(index)?, due))
}

fn is_redeal(end: &GameEnd) -> bool {
    end.result.outcome == Outcome::Redeal
}

struct Referee<'r, W> {
    rules: &'r Rules,
    players: usize,
    tolerance: Tolerance,
    watch: W,
    game: Option<usize>,
    found: Judgement,
}

impl<W: FnMut(usize, Stage, &State)> Referee<'_, W> {
    fn is_clean(&self) -> bool {
        self.found.faults.is_empty()
    }

    /// Files a stage's notes. `None` means that the replay ends here.
    fn file(&mut self, mut notes: Notes, stage: Stage, player: Option<Seat>, before: Option<&State>) -> Option<()> {
        // What comes after something unclear depends on how that is read.
        if let Some(unclear) = notes.faults.iter().position(|(_, fault)| !fault.breaks_a_rule()) {
            notes.faults.truncate(unclear + 1);
        }
        let game = self.game;
        let stands = self.tolerance.lets_stand(&notes);
        for (part, what) in notes.doubt.into_iter().chain(notes.aside) {
            if stands && self.found.doubts.iter().all(|known| discriminant(&known.what) != discriminant(&what)) {
                self.found.doubts.push(Finding { what, game, stage, part, player, before: None });
            }
        }
        let before = if notes.faults.is_empty() { None } else { before.cloned().map(Arc::new) };
        // Once a rule is broken the verdict is certain, whatever else is unclear.
        let illegal = !self.is_clean() || notes.faults.iter().any(|(_, fault)| fault.breaks_a_rule());
        for (part, what) in notes.faults.into_iter().filter(|(_, fault)| !illegal || fault.breaks_a_rule()) {
            let player = match part {
                Part::Hand(seat) | Part::Melds(seat) | Part::MeldOf(seat, _) | Part::Score(seat) | Part::Wins(seat) => {
                    Some(seat)
                }
                _ => player,
            };
            self.found.faults.push(Finding { what, game, stage, part, player, before: before.clone() });
        }
        if stands && self.found.faults.len() < Judgement::MOST_FAULTS {
            return Some(());
        }
        if self.tolerance == Tolerance::KeepGoing && illegal {
            self.found.stopped = Some(Finding { what: (), game, stage, part: Part::Whole, player, before: None });
        }
        None
    }

    fn object(&mut self, stage: Stage, part: Part, fault: Fault, stuck: bool) -> Option<()> {
        self.file(Notes { faults: vec![(part, fault)], stuck, ..Notes::default() }, stage, None, None)
    }

    fn play(&mut self, play: &Play) {
        if let Some(fault) = State::seating_fault(self.rules, self.players) {
            self.object(Stage::Players, Part::Whole, fault, true);
            return;
        }
        let mut tally = Tally::default();
        let results = self.games(play, &mut tally);
        let Some(claim) = &play.match_claim else { return };

        self.game = None;
        let mut legal_part = Tally::default();
        self.found.games.iter().for_each(|end| legal_part.count(&end.result));
        if self.is_clean() || !self.found.games.is_empty() {
            self.found.standing = Some(legal_part.standing(self.rules, self.players, claim));
        }
        if let Some(results) = results {
            let mut notes = Notes::default();
            if tally.unknown == 0 {
                let standing = tally.standing(self.rules, self.players, claim);
                claim.check_match(&standing, &results, &mut notes);
            } else if *claim != Claim::default() {
                notes.doubt(Part::Whole, Doubt::MatchClaim);
            }
            self.file(notes, Stage::Claim, None, None);
        }
    }

    /// For a match that could be played to its end, gives each game's result.
    fn games(&mut self, play: &Play, tally: &mut Tally) -> Option<Vec<GameResult>> {
        let (mut previous, mut results) = (None::<GameEnd>, Vec::new());
        for (index, game) in play.games.iter().enumerate() {
            self.game = Some(index);
            let mut dealer = game.start.dealer();
            if let Some(previous) = &previous {
                let after_redeal = is_redeal(previous);
                let due = previous.dealer.map(|dealer| next_dealer(dealer, after_redeal, self.players));
                let already_over = self.found.faults.iter().any(|found| matches!(found.what, Fault::MatchOver { .. }));
                if !already_over && let Some(winner) = tally.winner(self.rules) {
                    self.object(Stage::Game, Part::Whole, Fault::MatchOver { winner }, false)?;
                } else if previous.result.outcome == Outcome::Unfinished {
                    self.object(Stage::Game, Part::Whole, Fault::GameUnfinished, false)?;
                } else if let Some((named, due)) = dealer.zip(due).filter(|(named, due)| named != due) {
                    self.object(Stage::Game, Part::Dealer, Fault::WrongDealer { named, due, after_redeal }, false)?;
                }
                dealer = dealer.or(due);
            }
            let end = self.one_game(game, dealer)?;
            tally.count(&end.result);
            results.extend(play.is_match().then(|| end.result.clone()));
            previous = Some(end);
        }
        Some(results)
    }

    /// H3. Nothing can be played in a game that is only its result.
    fn unrecorded(&mut self, game: &GameRecord, dealer: Option<Seat>) -> Option<GameEnd> {
        let (mut result, mut notes) = (game.claim.taken_on_trust(self.players), Notes::default());
        notes.doubt(Part::Whole, Doubt::Unrecorded);
        game.claim.check_game(&mut result, &mut notes);
        let went_out = result.winners.and_then(Seats::sole).filter(|_| result.outcome == Outcome::WentOut);
        let end = GameEnd { result, dealer };
        if self.is_clean() {
            self.found.games.push(end.clone());
            self.found.state = None;
        }
        self.file(notes, Stage::Claim, None, None)?;
        if !game.turns.is_empty() {
            self.object(Stage::Turn(0), Part::Whole, Fault::GameOver { went_out }, true)?;
        }
        Some(end)
    }

    fn one_game(&mut self, game: &GameRecord, dealer: Option<Seat>) -> Option<GameEnd> {
        let mut notes = Notes::default();
        let state = match (&game.start, dealer) {
            (Start::Unrecorded { .. }, _) => return self.unrecorded(game, dealer),
            (Start::Position(position), _) => State::positioned(self.rules, self.players, position, &mut notes),
            (Start::Deal(deal), Some(dealer)) => State::dealt(self.rules, self.players, dealer, deal, &mut notes),
            (Start::Deal(_), None) => {
                return self.object(Stage::Game, Part::Dealer, Fault::DealerMissing, true).and(None);
            }
        };
        notes.stuck = state.is_none();
        game.overrule(Stage::Start, &mut notes);
        let mut state = self.file(notes, Stage::Start, None, None).and(state)?;
        self.show_watcher(Stage::Start, &state);
        for (index, turn) in game.turns.iter().enumerate() {
            let (stage, mut notes) = (Stage::Turn(index), Notes::default());
            let effect = state.judge_turn(turn, self.tolerance, &mut notes);
            game.overrule(stage, &mut notes);
            self.file_step(notes, stage, turn.player.unwrap_or(state.next()), &state, dealer)?;
            state.end_turn(turn, effect?);
            self.found.turns += usize::from(self.is_clean());
            self.show_watcher(stage, &state);
        }
        for (index, show) in game.showdown.iter().enumerate() {
            let (stage, mut notes) = (Stage::Showdown(index), Notes::default());
            let effect = state.judge_show(show, self.tolerance, &mut notes);
            game.overrule(stage, &mut notes);
            self.file_step(notes, stage, show.player, &state, dealer)?;
            state.put_down(effect?);
            self.show_watcher(stage, &state);
        }

        let mut result = state.result();
        let unplayed = matches!(game.start, Start::Deal(_)) && game.turns.is_empty() && game.ruling.is_none();
        if unplayed && game.claim.outcome == Some(Outcome::Redeal) && state.may_hide_doubles() {
            (result.outcome, result.next) = (Outcome::Redeal, None);
        }
        let mut notes = Notes::default();
        // A score that counts cards which are no meld proves nothing against a claim.
        if result.scores.is_none() || state.players.iter().flat_map(|player| &player.melds).all(|meld| meld.is_valid())
        {
            game.claim.check_game(&mut result, &mut notes);
        }
        game.overrule(Stage::Claim, &mut notes);
        let (end, was_clean) = (GameEnd { result, dealer }, self.is_clean());
        let goes_on = self.file(notes, Stage::Claim, None, Some(&state));
        if was_clean {
            self.found.games.push(end.clone());
            self.found.state = Some(state);
        }
        goes_on.map(|()| end)
    }

    /// Files the notes on a turn or a showdown entry. The first fault of all ends the legal part, at the state `before`.
    fn file_step(
        &mut self,
        notes: Notes,
        stage: Stage,
        player: Seat,
        before: &State,
        dealer: Option<Seat>,
    ) -> Option<()> {
        if notes.is_empty() {
            return Some(());
        }
        if self.is_clean() && !notes.faults.is_empty() {
            self.found.games.push(GameEnd { result: before.result(), dealer });
            self.found.state = Some(before.clone());
        }
        self.file(notes, stage, Some(player), Some(before))
    }

    fn show_watcher(&mut self, stage: Stage, state: &State) {
        if self.is_clean()
            && let Some(index) = self.game
        {
            (self.watch)(index, stage, state);
        }
    }
}
