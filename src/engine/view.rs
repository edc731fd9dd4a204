//! A record with only what one player has seen.
//!
//! The view is built from scratch, not copied and censored, so a field that this file forgets cannot leak.

use super::setup::shown_under;
use super::{
    Claim, Deal, Draw, GameRecord, GameResult, Hand, Happening, Incident, Judgement, Notes, Now, Outcome, Phase, Play,
    Position, Seat, Show, Shown, Stage, Start, State, StockSetup, Turn,
};
use crate::cards::Card;
use crate::rules::Rules;

/// The facts that a view needs from the full game's state after a stage.
#[derive(Clone, Default)]
struct Snapshot {
    due: Seat,
    top: Option<Card>,
    /// The hands of those still playing. Empty until the stock runs out.
    hands: Vec<(Seat, Hand)>,
}

impl Snapshot {
    fn of(state: &State) -> Snapshot {
        let hands = state.playing().filter(|_| state.phase() == Phase::StockOut).map(|seat| (seat, state.hand(seat)));
        Snapshot { due: state.next(), top: state.stock_top(), hands: hands.collect() }
    }
}

struct Observer<'r> {
    seat: Seat,
    rules: &'r Rules,
    players: usize,
}

impl Observer<'_> {
    fn hand(&self, seat: Seat, hand: &Shown) -> Shown {
        if seat == self.seat { hand.clone() } else { Shown { cards: Vec::new(), hidden: hand.size() } }
    }

    fn hands(&self, hands: &[(Seat, Shown)]) -> Vec<(Seat, Shown)> {
        hands.iter().map(|(seat, hand)| (*seat, self.hand(*seat, hand))).collect()
    }

    fn incident(&self, incident: &Incident) -> Incident {
        let Happening::Now(now) = &incident.what else { return incident.clone() };
        let hand = |(seat, hand): &(Seat, Option<Shown>)| (*seat, hand.as_ref().map(|hand| self.hand(*seat, hand)));
        let seen = Now {
            next: now.next,
            hands: now.hands.iter().map(hand).collect(),
            melds: now.melds.clone(),
            line: now.line.clone(),
            under: shown_under(self.rules, now.under),
            stock: now.stock.as_ref().map(|stock| StockSetup { count: stock.count, ..StockSetup::default() }),
            upcard_in_line: now.upcard_in_line,
            may_restart: now.may_restart,
        };
        Incident { after: incident.after, what: Happening::Now(Box::new(seen)) }
    }

    fn start(&self, start: &Start) -> Start {
        match start {
            Start::Deal(deal) => Start::Deal(Deal {
                dealer: deal.dealer,
                hands: self.hands(&deal.hands),
                under: shown_under(self.rules, deal.stock_and_under(self.rules, self.players).1),
                upcard: deal.upcard,
                stock: Vec::new(),
                stands: deal.stands,
            }),
            Start::Position(position) => Start::Position(Box::new(Position {
                next: position.next,
                hands: self.hands(&position.hands),
                melds: position.melds.clone(),
                line: position.line.clone(),
                under: shown_under(self.rules, position.under),
                stock: StockSetup { count: position.stock.count, ..StockSetup::default() },
                upcard_in_line: position.upcard_in_line,
                may_restart: position.may_restart,
                stands: position.stands,
                gone: position.gone.clone(),
                penalties: position.penalties.clone(),
            })),
            Start::Unrecorded { dealer } => Start::Unrecorded { dealer: *dealer },
        }
    }

    /// The drawn card is revealed only if the turn `is_played`, so an illegal turn cannot be used to peek.
    fn turn(&self, turn: &Turn, before: &Snapshot, is_played: bool) -> Turn {
        let is_own = turn.player.unwrap_or(before.due) == self.seat;
        let draw = turn.draw.map(|draw| match before.top {
            _ if !is_own => Draw::Unnamed,
            Some(top) if is_played => Draw::Named(top),
            _ => draw,
        });
        Turn {
            player: turn.player,
            bury: if is_own { turn.bury } else { None },
            buries_unseen: if is_own { turn.buries_unseen } else { turn.buries() },
            draw,
            take: turn.take.clone(),
            lay: turn.lay.clone(),
            discard: turn.discard,
            stands: turn.stands,
        }
    }
}

/// Reveals every hand in the showdown, as scoring requires.
fn lay_open(showdown: &mut Vec<Show>, hands: &[(Seat, Hand)]) {
    for &(player, hand) in hands {
        match showdown.iter_mut().find(|show| show.player == player) {
            Some(show) if show.left.as_ref().is_some_and(|left| left.hidden == 0) => {}
            Some(show) => show.left = hand.shown(),
            None => showdown.push(Show { player, left: hand.shown(), ..Show::default() }),
        }
    }
}

impl Claim {
    fn needs_scores(&self) -> bool {
        self.named_winners().is_some() || !self.scores.is_empty()
    }
}

impl Play {
    /// The record up to its first fault, as `seat` saw it. `is_unfinished`: the faulty turn is merely incomplete.
    pub fn seen_by(&self, seat: Seat, rules: &Rules, judgement: &Judgement, is_unfinished: bool) -> Play {
        let viewer = Observer { seat, rules, players: self.players };
        let begun = |game: &GameRecord| (GameRecord::starting(viewer.start(&game.start)), Snapshot::default());
        let mut seen: Vec<(GameRecord, Snapshot)> = self.games.iter().map(begun).collect();
        judgement.retrace(rules, self, |game, stage, state| {
            let (view, before) = &mut seen[game];
            view.add(&self.games[game], stage, &viewer, before, true);
            *before = Snapshot::of(state);
        });
        let fault = judgement.faults.first().map(|fault| match (fault.game, fault.stage) {
            (None, Stage::Claim) => (self.games.len(), Stage::Game),
            (game, stage) => (game.unwrap_or(0), stage),
        });
        seen.truncate(fault.map_or(usize::MAX, |(game, _)| game + 1));
        let is_whole = fault.is_none_or(|(game, _)| game == self.games.len());
        let match_claim = self.match_claim.clone().map(|claim| if is_whole { claim } else { Claim::default() });
        let last = seen.len().saturating_sub(1);
        let finish = |(index, (mut view, end)): (usize, (GameRecord, Snapshot))| {
            let game = &self.games[index];
            if let Some((_, stage)) = fault.filter(|(at, stage)| *at == index && *stage != Stage::Claim) {
                view.add(game, stage, &viewer, &end, is_unfinished);
                return view;
            }
            let goes_on = index < last || match_claim.as_ref().is_some_and(|claim| *claim != Claim::default());
            view.end(game, &judgement.games[index].result, &end.hands, goes_on);
            view
        };
        let games = seen.into_iter().enumerate().map(finish).collect();
        Play { players: self.players, games, match_claim }
    }
}

impl GameRecord {
    /// Adds a stage of the `whole` game to this view of it.
    fn add(&mut self, whole: &GameRecord, stage: Stage, viewer: &Observer, before: &Snapshot, is_played: bool) {
        match stage {
            Stage::Turn(index) => self.turns.push(viewer.turn(&whole.turns[index], before, is_played)),
            Stage::Incident { index, .. } => self.incidents.push(viewer.incident(&whole.incidents[index])),
            Stage::Showdown(index) => self.showdown.push(whole.showdown[index].clone()),
            Stage::Players | Stage::Game | Stage::Start | Stage::Claim => {}
        }
        // An unrecorded game consists of its result alone, so always copy that.
        if whole.is_unrecorded() {
            self.claim = whole.claim.clone();
        }
    }

    /// Adds what everyone learns when the `whole` game ends. `goes_on`: the match has a later game or a result.
    fn end(&mut self, whole: &GameRecord, result: &GameResult, hands: &[(Seat, Hand)], goes_on: bool) {
        self.claim = whole.claim.clone();
        if result.outcome == Outcome::Redeal {
            self.claim.outcome.get_or_insert(Outcome::Redeal);
        }
        let is_scored = goes_on || whole.claim.needs_scores() || whole.showdown.len() == hands.len();
        if is_scored && result.scores.is_some() {
            lay_open(&mut self.showdown, hands);
        }
    }

    /// If this view has an `UnseenFault` at this stage, it replaces all of the stage's notes.
    pub(super) fn add_unseen_fault(&self, stage: Stage, notes: &mut Notes) {
        if let Some(unseen) = self.unseen_fault.as_ref().filter(|unseen| unseen.stage == stage) {
            *notes = Notes::of(unseen.part, unseen.fault.clone(), true);
        }
    }
}
