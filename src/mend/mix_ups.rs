//! Slips in the order of turns, in names and in numbers.

use super::search::{Scope, SlipSearch};
use super::{Edit, Repair, Site, SlipKind, SlipValue, odds};
use crate::engine::{
    Claim, Deal, Draw, Facts, Fault, Happening, Part, Seat, Seats, Show, Stage, Start, Take, Target, Turn,
};

/// The player who leaves, or who is said to be next.
fn named_in(happening: &mut Happening) -> Option<(Part, &mut Seat)> {
    match happening {
        Happening::Now(now) => Some((Part::Next, now.next.as_mut()?)),
        Happening::Leaves { player, .. } => Some((Part::Player, player)),
        Happening::Penalty { .. } => None,
    }
}

impl SlipSearch<'_> {
    pub(super) fn turns_out_of_order(&mut self) {
        let turns = &self.trials.record().turns;
        let unnamed = |turn: &Turn| Turn { player: None, ..turn.clone() };
        let incidents = &self.trials.record().incidents;
        // Nothing is moved past a ruling.
        let follows_turn =
            |at: usize| at > 0 && incidents.binary_search_by_key(&at, |incident| incident.after).is_err();
        for at in self.trials.reached().filter(|at| *at < turns.len() && follows_turn(*at)) {
            if turns[at].discard == turns[at - 1].discard && unnamed(&turns[at]) == unnamed(&turns[at - 1]) {
                let repair = Repair { now: SlipValue::Nothing, edit: Edit::Remove(at..at + 1), odds: odds::DOUBLED };
                let site = Site::new(SlipKind::Doubled, Stage::Turn(at), Part::Whole);
                self.consider(site, SlipValue::Turn(turns[at].clone()), [repair]);
            }
        }
        for at in self.turns_back(12).into_iter().filter(|at| at + 1 < turns.len() && follows_turn(at + 1)) {
            let repair =
                Repair { now: SlipValue::Turn(turns[at + 1].clone()), edit: Edit::Swap(at), odds: odds::SWAPPED };
            let site = Site::new(SlipKind::Swapped, Stage::Turn(at), Part::Whole);
            self.consider(site, SlipValue::Turn(turns[at].clone()), [repair]);
        }
    }

    /// A wrong name shows at once, unless it is the dealer's.
    pub(super) fn wrong_names(&mut self) {
        let record = self.trials.record();
        match self.broken {
            Stage::Turn(at) => self.rename(self.broken, Part::Player, record.turns[at].player, |seat| {
                Some(Edit::Turn(at, Turn { player: Some(seat), ..record.turns[at].clone() }))
            }),
            Stage::Showdown(at) => self.rename(self.broken, Part::Player, Some(record.showdown[at].player), |seat| {
                let is_free = record.showdown.iter().all(|show| show.player != seat);
                is_free.then(|| Edit::Show(at, Show { player: seat, ..record.showdown[at].clone() }))
            }),
            Stage::Players | Stage::Game | Stage::Start | Stage::Incident { .. } | Stage::Claim => {}
        }
        // A wrong name in a ruling may cause a fault only later, when that player's turn comes.
        let latest = self.trials.latest_incidents(if self.scope == Scope::Near { 1 } else { usize::MAX });
        for (after, index) in latest {
            let mut what = record.incidents[index].what.clone();
            let Some((part, was)) = named_in(&mut what).map(|(part, seat)| (part, *seat)) else { continue };
            self.rename(Stage::Incident { after, index }, part, Some(was), |seat| {
                let mut what = what.clone();
                *named_in(&mut what)?.1 = seat;
                Some(Edit::Incident { after, index, what })
            });
        }
        if let Start::Deal(deal) = &record.start {
            self.rename(Stage::Game, Part::Dealer, deal.dealer, |seat| {
                Some(Edit::Start(Start::Deal(Deal { dealer: Some(seat), ..deal.clone() })))
            });
        }
    }

    fn rename(&mut self, stage: Stage, part: Part, was: Option<Seat>, edit: impl Fn(Seat) -> Option<Edit>) {
        let Some(was) = was else { return };
        let repair = |seat| Some(Repair { now: SlipValue::Name(seat), edit: edit(seat)?, odds: odds::WRONG_NAME });
        let others = Seat::all(self.trials.play.players).filter(|seat| *seat != was);
        self.consider(Site::new(SlipKind::WrongName, stage, part), SlipValue::Name(was), others.filter_map(repair));
    }

    pub(super) fn miscounted_takes(&mut self) {
        let turns = &self.trials.record().turns;
        let at_fault = |at: &usize| Stage::Turn(*at) == self.broken;
        // A take needs a meld, so skip turns that neither take nor lay, except the faulty one.
        let may_take = |at: &usize| turns.get(*at).is_some_and(|turn| turn.take.is_some() || !turn.lay.is_nothing());
        let suspects: Vec<usize> = self.turns_back(8).into_iter().filter(|at| may_take(at) || at_fault(at)).collect();
        for at in suspects {
            let (turn, Some(state)) = (&turns[at], self.trials.before(Stage::Turn(at))) else { continue };
            let written = match &turn.take {
                Some(Take::Count(count)) => *count,
                Some(Take::Cards(cards)) => cards.len(),
                Some(take) => state.depth(take).unwrap_or(0),
                None => 0,
            };
            let (was, part) = match (turn.draw, written) {
                (Some(_), _) => (SlipValue::Draw, Part::Draw),
                (None, 0) => (SlipValue::Nothing, Part::Take),
                (None, _) => (SlipValue::Number(written as i64), Part::Take),
            };
            let recount = |count: usize| {
                let draw = (count == 0).then(|| turn.draw.unwrap_or(Draw::Unnamed));
                let edit = Edit::Turn(at, Turn { draw, take: Turn::taking(count).take, ..turn.clone() });
                let now = if count == 0 { SlipValue::Draw } else { SlipValue::Number(count as i64) };
                let odds = match (&turn.take, count) {
                    (Some(Take::Count(_)), 1..) => odds::of_miscount(count.abs_diff(written)),
                    _ => odds::MISTOOK,
                };
                Repair { now, edit, odds }
            };
            let is_news = |count: &usize| turn.draw.is_some() || *count != written;
            let counts: Vec<Repair> = (0..=state.line().len()).filter(is_news).map(recount).collect();
            self.consider(Site::new(SlipKind::Miscounted, Stage::Turn(at), part), was, counts);
        }
    }

    pub(super) fn wrong_melds(&mut self) {
        let turns = &self.trials.record().turns;
        for at in self.turns_back(1).into_iter().filter(|at| *at < turns.len()) {
            let (turn, Some(state)) = (&turns[at], self.trials.before(Stage::Turn(at))) else { continue };
            let melds = state.melds(state.next()).len() + turn.lay.melds.len();
            for (index, addition) in turn.lay.additions.iter().enumerate() {
                let was = match &addition.to {
                    Target::WhereItFits => SlipValue::Nothing,
                    Target::Number(number) => SlipValue::Number(*number as i64),
                    Target::Holding(cards) => SlipValue::Cards(cards.iter().map(|card| (*card).into()).collect()),
                };
                let likelihood = odds::WRONG_MELD * if matches!(was, SlipValue::Cards(_)) { 0.01 } else { 1.0 };
                let redirect = |number: usize| {
                    let mut turn = turn.clone();
                    turn.lay.additions[index].to = Target::Number(number);
                    Repair { now: SlipValue::Number(number as i64), edit: Edit::Turn(at, turn), odds: likelihood }
                };
                let site = Site::new(SlipKind::WrongMeld, Stage::Turn(at), Part::Target(index));
                self.consider(site, was, (1..=melds).map(redirect));
            }
        }
    }

    /// With hidden cards there is no one true result, so each other winner is tried, or the nearest score.
    fn impossible_results(&mut self, claim: &Claim, facts: &Facts, edit: fn(Claim) -> Edit) {
        let repair = |now, claim| Repair { now, edit: edit(claim), odds: odds::WRONG_RESULT };
        let site = Site::new(SlipKind::WrongResult, Stage::Claim, self.fault.part);
        if let Facts::Score { seat, claimed, least, most } = *facts {
            let mut scores: Vec<i64> = (least.into()..=most.into()).collect();
            scores.sort_by_key(|score| score.abs_diff(claimed));
            let with = |score: i64| {
                let scores = claim.scores.iter().map(|(own, old)| (*own, if *own == seat { score } else { *old }));
                repair(SlipValue::Number(score), Claim { scores: scores.collect(), ..claim.clone() })
            };
            self.consider(site, SlipValue::Number(claimed), scores.into_iter().take(5).map(with));
        } else if let Some(was) = claim.named_winners().and_then(Seats::sole) {
            let with = |seat| {
                let winners = claim.winners.as_ref().map(|_| vec![seat]);
                repair(SlipValue::Name(seat), Claim { winner: claim.winner.and(Some(seat)), winners, ..claim.clone() })
            };
            let others = Seat::all(self.trials.play.players).filter(|seat| *seat != was);
            self.consider(site, SlipValue::Name(was), others.map(with));
        }
    }

    /// The claim with the one thing put right that the fault is about.
    pub(super) fn wrong_results(&mut self) {
        let of_match = self.fault.game.is_none();
        let claim = if of_match { self.trials.play.match_claim.as_ref() } else { Some(&self.trials.record().claim) };
        let Some(was) = claim.cloned() else { return };
        let edit = if of_match { Edit::MatchClaim } else { Edit::Claim };
        if let (Fault::Impossible(argument), Stage::Claim) = (&self.fault.what, self.fault.stage) {
            return self.impossible_results(&was, &argument.facts, edit);
        }
        let mut now = was.clone();
        match self.fault.what {
            _ if matches!(self.fault.part, Part::ResultOf(_)) => return,
            Fault::WrongOutcome { actual, .. } => now = Claim { outcome: Some(actual), ..now },
            Fault::WrongWinners { actual, .. } if self.fault.part == Part::Winner && actual.sole().is_some() => {
                now.winner = actual.sole();
            }
            Fault::WrongWinners { actual, .. } => (now.winner, now.winners) = (None, Some(actual.iter().collect())),
            Fault::WrongScore { seat, actual: Some(actual), .. } => {
                now.scores.iter_mut().filter(|(whose, _)| *whose == seat).for_each(|(_, score)| *score = actual.into());
            }
            Fault::WrongScore { actual: None, .. } => now.scores.clear(),
            _ => return,
        }
        let (was, reading) = match self.fault.what {
            Fault::WrongOutcome { claimed, actual } => (SlipValue::Outcome(claimed), SlipValue::Outcome(actual)),
            Fault::WrongScore { claimed, actual: Some(actual), .. } => {
                (SlipValue::Number(claimed), SlipValue::Number(actual.into()))
            }
            Fault::WrongWinners { claimed, actual } => match claimed.sole().zip(actual.sole()) {
                Some((claimed, actual)) => (SlipValue::Name(claimed), SlipValue::Name(actual)),
                None => (SlipValue::Result(was), SlipValue::Result(now.clone())),
            },
            _ => (SlipValue::Result(was), SlipValue::Result(now.clone())),
        };
        let site = Site::new(SlipKind::WrongResult, Stage::Claim, self.fault.part);
        self.consider(site, was, [Repair { now: reading, edit: edit(now), odds: odds::WRONG_RESULT }]);
    }
}
