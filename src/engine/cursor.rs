//! A whole game or match, stage by stage (E5, and H2 and H3 where they reach across stages).

use super::entry::Effect;
use super::game::StagesDone;
use super::{
    Claim, Deal, Doubt, Fault, Finding, GameEnd, GameRecord, GameResult, Judgement, Notes, Outcome, Part, Play,
    Proviso, Ruling, Seat, Seats, Stage, Start, State, Tally, Tolerance, next_dealer,
};
use crate::rules::Rules;
use std::mem::discriminant;
use std::sync::Arc;

/// Judges everything in `play`. `watch` sees the state after each stage of the legal part, with its game's index.
pub fn replay(
    rules: &Rules,
    play: &Play,
    tolerance: Tolerance,
    mut watch: impl FnMut(usize, Stage, &State),
) -> Judgement {
    let mut cursor = Cursor::with_tolerance(rules, tolerance);
    while let Some((game, stage)) = cursor.step(play) {
        if let (Some(game), Some(state), true) = (game, &cursor.state, cursor.is_legal()) {
            watch(game, stage, state);
        }
    }
    cursor.finish(play)
}

/// Extracts one game of a match as its own record. A missing dealer is worked out from the earlier games.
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
        let void = Cursor::new(rules).finish(&earlier).games.first().is_some_and(GameEnd::is_redeal);
        due = earlier.games[0].start.dealer().map(|dealer| next_dealer(dealer, void, play.players));
    }
    Some(alone(play.games.get(index)?, due))
}

/// A replay that can stop before any stage, and go on from there.
///
/// It does not hold the record, so a copy can go on with another one, as long as the part already judged is the same.
#[derive(Clone, Debug)]
pub struct Cursor {
    rules: Rules,
    tolerance: Tolerance,
    at: At,
    /// The index of the game being judged.
    game: usize,
    dealer: Option<Seat>,
    /// From a game's start until its claim.
    state: Option<State>,
    /// The games that were played to their end, legally or not.
    ended: Vec<GameEnd>,
    tally: Tally,
    found: Judgement,
    /// Set by a take that depends on hidden cards, for the witness to collect before the next step.
    pub proviso: Option<Box<Proviso>>,
}

#[derive(Clone, Copy, Debug)]
enum At {
    Seating,
    BetweenGames,
    Start,
    InGame(StagesDone),
    Stopped,
}

impl Cursor {
    /// Before the first stage of any record. It stops at the first fault.
    pub fn new(rules: &Rules) -> Cursor {
        Cursor {
            rules: *rules,
            tolerance: Tolerance::Strict,
            at: At::Seating,
            game: 0,
            dealer: None,
            state: None,
            ended: Vec::new(),
            tally: Tally::default(),
            found: Judgement::default(),
            proviso: None,
        }
    }

    pub fn with_tolerance(rules: &Rules, tolerance: Tolerance) -> Cursor {
        Cursor { tolerance, ..Cursor::new(rules) }
    }

    /// Stopped just before a stage of the game at this index, if the record is legal that far.
    pub fn before(rules: &Rules, play: &Play, game: usize, stage: Stage) -> Option<Cursor> {
        let mut cursor = Cursor::new(rules);
        cursor.run_to(play, game, stage).then_some(cursor)
    }

    /// A copy without the findings so far, which a long game makes costly to copy.
    pub fn fork(&self) -> Cursor {
        let (state, ended, tally) = (self.state.clone(), self.ended.clone(), self.tally.clone());
        Cursor { state, ended, tally, found: Judgement::default(), proviso: None, ..*self }
    }

    /// Whether nothing judged so far has a fault.
    pub fn is_legal(&self) -> bool {
        self.found.faults.is_empty()
    }

    /// What has been found so far.
    pub fn judgement(&self) -> &Judgement {
        &self.found
    }

    /// The state of the game being judged, from its start until its claim.
    pub fn state(&self) -> Option<&State> {
        self.state.as_ref()
    }

    pub fn into_state(self) -> Option<State> {
        self.state
    }

    /// The stage that would be judged next, with its game's index.
    pub fn upcoming(&self, play: &Play) -> Option<(Option<usize>, Stage)> {
        match self.at {
            At::Seating => Some((None, Stage::Players)),
            At::BetweenGames if self.game < play.games.len() => Some((Some(self.game), Stage::Game)),
            At::BetweenGames => play.is_match().then_some((None, Stage::Claim)),
            At::Start => Some((Some(self.game), Stage::Start)),
            At::InGame(done) => Some((Some(self.game), play.games[self.game].stage_after(done))),
            At::Stopped => None,
        }
    }

    /// Judges all that comes before a stage, which need not be in the record. Says whether all of that is legal.
    pub fn run_to(&mut self, play: &Play, game: usize, stage: Stage) -> bool {
        let is_earlier = |(at, next): (Option<usize>, Stage)| {
            next == Stage::Players || at.is_some_and(|at| (at, next) < (game, stage))
        };
        while self.upcoming(play).is_some_and(is_earlier) {
            self.step(play);
        }
        self.is_legal()
    }

    /// Judges the next stage, and says which it was.
    pub fn step(&mut self, play: &Play) -> Option<(Option<usize>, Stage)> {
        let (game, stage) = self.upcoming(play)?;
        let next = match (game.map(|game| &play.games[game]), self.at, stage) {
            (None, At::Seating, _) => self.seat_players(play.players),
            (None, ..) => self.end_match(play),
            (Some(record), _, Stage::Game) => self.begin_game(record, play.players),
            (Some(record), At::InGame(_), Stage::Claim) => self.end_game(record),
            (Some(record), At::InGame(done), _) => self.play(record, stage).map(|()| At::InGame(done.and(stage))),
            (Some(record), ..) => self.start(record, play.players),
        };
        self.at = next.unwrap_or(At::Stopped);
        Some((game, stage))
    }

    /// Judges the rest of a game that has started, up to its claim or its first fault.
    pub fn play_out(&mut self, play: &Play) {
        let Some(record) = play.games.get(self.game) else { return };
        while let At::InGame(done) = self.at
            && let stage = record.stage_after(done)
            && stage != Stage::Claim
            && self.is_legal()
        {
            self.at = self.play(record, stage).map_or(At::Stopped, |()| At::InGame(done.and(stage)));
        }
    }

    /// Judges all the rest.
    pub fn finish(mut self, play: &Play) -> Judgement {
        while self.step(play).is_some() {}
        self.found.count_match(&self.rules, play);
        self.found
    }

    /// Ends the legal part before the upcoming stage, for a fault that only the record as a whole shows (H1).
    /// For an unrecorded game, the fault's `stage` may be later than the upcoming one.
    pub fn refuse(mut self, play: &Play, stage: Stage, part: Part, fault: Fault) -> Judgement {
        let game = self.upcoming(play).and_then(|(game, _)| game);
        let player = game.and_then(|game| play.games[game].entry(stage)?.player(self.state.as_ref()?));
        match self.state.clone() {
            Some(state) => self.end_legal_part(&state.result(), Some(state)),
            None if game.is_some() && stage == Stage::Claim => {
                let unfinished = Claim { outcome: Some(Outcome::Unfinished), ..Claim::default() };
                self.end_legal_part(
                    &GameResult { winners: Some(Seats::NONE), ..unfinished.taken_on_trust(play.players) },
                    None,
                );
            }
            None => {}
        }
        self.file(Notes::of(part, fault, true), game, stage, player);
        self.at = At::Stopped;
        self.finish(play)
    }

    fn seat_players(&mut self, players: usize) -> Option<At> {
        if let Some(fault) = State::seating_fault(&self.rules, players) {
            self.file(Notes::of(Part::Whole, fault, true), None, Stage::Players, None)?;
        }
        Some(At::BetweenGames)
    }

    /// E5.
    fn begin_game(&mut self, record: &GameRecord, players: usize) -> Option<At> {
        self.dealer = record.start.dealer();
        if let Some(unseen) = record.unseen_fault.as_ref().filter(|unseen| unseen.stage == Stage::Game) {
            self.object(Stage::Game, unseen.part, unseen.fault.clone(), true)?;
        }
        let Some(previous) = self.ended.last() else { return Some(At::Start) };
        let after_redeal = previous.is_redeal();
        let due = previous.dealer.map(|dealer| next_dealer(dealer, after_redeal, players));
        let already_over = self.found.faults.iter().any(|found| matches!(found.what, Fault::MatchOver { .. }));
        if !already_over && let Some(winner) = self.tally.winner(&self.rules) {
            self.object(Stage::Game, Part::Whole, Fault::MatchOver { winner }, false)?;
        } else if previous.result.outcome == Outcome::Unfinished {
            self.object(Stage::Game, Part::Whole, Fault::GameUnfinished, false)?;
        } else if let Some((named, due)) = self.dealer.zip(due).filter(|(named, due)| named != due) {
            self.object(Stage::Game, Part::Dealer, Fault::WrongDealer { named, due, after_redeal }, false)?;
        }
        self.dealer = self.dealer.or(due);
        Some(At::Start)
    }

    fn start(&mut self, record: &GameRecord, players: usize) -> Option<At> {
        let mut notes = Notes::default();
        let state = match (&record.start, self.dealer) {
            (Start::Unrecorded { .. }, _) => return self.unrecorded(record, players),
            (Start::Position(position), _) => State::positioned(&self.rules, players, position, &mut notes),
            (Start::Deal(deal), Some(dealer)) => State::dealt(&self.rules, players, dealer, deal, &mut notes),
            (Start::Deal(_), None) => {
                return self.object(Stage::Game, Part::Dealer, Fault::DealerMissing, true).and(None);
            }
        };
        notes.stuck = state.is_none();
        record.add_unseen_fault(Stage::Start, &mut notes);
        self.state = Some(self.file(notes, Some(self.game), Stage::Start, None).and(state)?);
        Some(At::InGame(StagesDone::default()))
    }

    /// H3. Nothing can be played in a game that is only its result.
    fn unrecorded(&mut self, record: &GameRecord, players: usize) -> Option<At> {
        let (mut result, mut notes) = (record.claim.taken_on_trust(players), Notes::default());
        notes.doubt(Part::Whole, Doubt::Unrecorded);
        record.claim.check_game(&mut result, &mut notes);
        let went_out = result.winners.and_then(Seats::sole).filter(|_| result.outcome == Outcome::WentOut);
        self.end_legal_part(&result, None);
        self.file(notes, Some(self.game), Stage::Claim, None)?;
        if let Some(first) = record.steps().next() {
            self.object(first, Part::Whole, Fault::GameOver { went_out }, true)?;
        }
        Some(self.next_game(result))
    }

    /// A turn, an incident or a showdown entry.
    #[inline]
    fn play(&mut self, record: &GameRecord, stage: Stage) -> Option<()> {
        let (entry, mut notes) = (record.entry(stage)?, Notes::default());
        let before = self.state.as_ref()?;
        let (player, effect) = (entry.player(before), &mut Effect::none(before, entry));
        let goes_on = before.judge(entry, self.tolerance, effect, &mut notes);
        record.add_unseen_fault(stage, &mut notes);
        let is_faulty = !notes.faults.is_empty();
        if is_faulty {
            self.end_legal_part(&before.result(), Some(before.clone()));
        }
        if !notes.is_empty() {
            self.proviso = notes.proviso.take();
            self.file(notes, Some(self.game), stage, player)?;
        }
        let state = self.state.as_mut().filter(|_| goes_on)?;
        state.carry_out(entry, effect);
        state.has_unruled_fault |= is_faulty;
        self.found.turns += usize::from(self.is_legal() && matches!(stage, Stage::Turn(_)));
        Some(())
    }

    /// E4.
    fn end_game(&mut self, record: &GameRecord) -> Option<At> {
        let (state, mut notes) = (self.state.as_ref()?, Notes::default());
        let mut result = record.result_at(state);
        // After an earlier fault, invalid melds make the scores unreliable, so the claim is not checked.
        if self.is_legal() || result.scores.is_none() || state.has_only_valid_melds() {
            record.claim.check_game(&mut result, &mut notes);
        }
        record.add_unseen_fault(Stage::Claim, &mut notes);
        let was_legal = self.is_legal();
        let goes_on = self.file(notes, Some(self.game), Stage::Claim, None);
        let state = self.state.take();
        if was_legal {
            self.found.end_game(result.clone(), self.dealer, state);
        }
        goes_on.map(|()| self.next_game(result))
    }

    /// If all has been legal so far, this game's legal part ends here.
    fn end_legal_part(&mut self, result: &GameResult, state: Option<State>) {
        if self.is_legal() {
            self.found.end_game(result.clone(), self.dealer, state);
        }
    }

    fn next_game(&mut self, result: GameResult) -> At {
        self.tally.count(&result);
        self.ended.push(GameEnd { result, dealer: self.dealer, proved: false });
        self.game += 1;
        At::BetweenGames
    }

    fn end_match(&mut self, play: &Play) -> Option<At> {
        let (claim, mut notes) = (play.match_claim.as_ref()?, Notes::default());
        let standing = self.tally.standing(&self.rules, play.players, claim);
        if self.tally.unknown > 0 && *claim != Claim::default() {
            notes.doubt(Part::Whole, Doubt::MatchClaim);
        }
        if self.tally.unknown > 0 || claim.check_standing(&standing, &mut notes) {
            claim.check_games(&play.games, &self.ended, &mut notes);
        }
        self.file(notes, None, Stage::Claim, None).and(None)
    }

    fn object(&mut self, stage: Stage, part: Part, fault: Fault, stuck: bool) -> Option<()> {
        self.file(Notes::of(part, fault, stuck), Some(self.game), stage, None)
    }

    /// Adds a stage's notes to the findings. Call it before the state changes. `None` stops the replay.
    fn file(&mut self, mut notes: Notes, game: Option<usize>, stage: Stage, player: Option<Seat>) -> Option<()> {
        // Drop the faults after an ambiguity: they depend on how it is resolved.
        if let Some(unclear) = notes.faults.iter().position(|(_, fault)| !fault.breaks_a_rule()) {
            notes.faults.truncate(unclear + 1);
        }
        let (goes_on, was_legal, found) = (self.tolerance.goes_on(&notes), self.is_legal(), &mut self.found);
        let before = || self.state.clone().map(Arc::new);
        for (part, what) in notes.doubt.into_iter().chain(notes.aside) {
            if goes_on && found.doubts.iter().all(|known| discriminant(&known.what) != discriminant(&what)) {
                found.doubts.push(Finding { what, game, stage, part, player, before: None });
            }
        }
        match notes.ruling.filter(|_| was_legal && notes.faults.is_empty()) {
            Some(Ruling::Foul(faults)) if faults.is_empty() => {
                found.no_fouls.push(Finding::at((), game, stage).by(player));
            }
            Some(what) => {
                let player = player.or(what.faults().first().and_then(|(part, _)| part.seat()));
                let keeps_state = !what.faults().is_empty() && found.rulings.len() < Judgement::MOST_FAULTS;
                let before = keeps_state.then(before).flatten();
                found.rulings.push(Finding { what, game, stage, part: Part::Whole, player, before });
            }
            None => {}
        }
        let before = if notes.faults.is_empty() { None } else { before() };
        // Once a rule is broken the verdict is certain, whatever else is unclear.
        let illegal = !was_legal || notes.faults.iter().any(|(_, fault)| fault.breaks_a_rule());
        for (part, what) in notes.faults.into_iter().filter(|(_, fault)| !illegal || fault.breaks_a_rule()) {
            let player = part.seat().or(player);
            found.faults.push(Finding { what, game, stage, part, player, before: before.clone() });
        }
        if goes_on && found.faults.len() < Judgement::MOST_FAULTS {
            return Some(());
        }
        if self.tolerance == Tolerance::KeepGoing && illegal {
            found.stopped = Some(Finding::at((), game, stage).by(player));
        }
        None
    }
}
