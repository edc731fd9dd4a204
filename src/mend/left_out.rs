//! A card, a meld or an addition that was played and not written.

use super::guesses::{Playable, with_meld, written};
use super::search::{Scope, SlipSearch};
use super::{Edit, Repair, Site, SlipKind, SlipValue, odds};
use crate::cards::{Card, CardSet};
use crate::engine::{Draw, Fault, Lay, Meld, MeldRules, Part, Seat, Show, Stage, Start, Take, Target, Turn};

/// A turn or a showdown entry, as far as its melds go.
struct Laying<'p> {
    stage: Stage,
    lay: &'p Lay,
    rules: MeldRules,
    playable: Playable,
    /// The player's melds before it.
    earlier: Vec<Meld>,
    /// The cards known to be in their hand before it.
    held: CardSet,
    /// It is their first turn, or a take, with which a whole hand's melds come down at once.
    is_fresh: bool,
}

impl Laying<'_> {
    /// The odds that these cards were laid at this stage and not earlier.
    fn odds(&self, cards: CardSet, to_new_meld: bool) -> f64 {
        let is_just_fetched = !cards.minus(self.held).common(self.playable.known).is_empty();
        odds::LEFT_OUT
            * match (is_just_fetched || to_new_meld, self.held.holds(cards)) {
                (true, _) => 1.0,
                (false, false) => odds::JUST_DRAWN,
                (false, true) => odds::HELD_BACK,
            }
    }
}

impl SlipSearch<'_> {
    pub(super) fn things_left_out(&mut self) {
        self.left_out_at_the_fault();
        let stages = if self.scope == Scope::Near { vec![self.broken] } else { self.stages_back() };
        for stage in stages {
            // Only the faulty player's own omissions can explain the fault.
            let is_suspect =
                self.trials.record().lay_at(stage).and(self.player_of(stage)).is_some_and(|seat| self.is_suspect(seat));
            if is_suspect && !self.trials.is_spent() {
                self.left_out_of_lay(stage);
            }
        }
    }

    fn is_suspect(&self, seat: Seat) -> bool {
        match self.fault.what {
            Fault::OutOfTurn { .. } | Fault::TooManyCopies(_) | Fault::GameOver { .. } => false,
            _ => self.fault.player.is_none_or(|player| player == seat),
        }
    }

    /// A card whose absence is a fault at once.
    fn left_out_at_the_fault(&mut self) {
        let record = self.trials.record();
        match (self.broken, self.fault.part) {
            (Stage::Turn(at), _) => self.left_out_of_turn(at, &record.turns[at]),
            (Stage::Showdown(at), Part::Left) => self.one_more_card(self.broken, Part::Left, |card| {
                let mut show = record.showdown[at].clone();
                show.left.as_mut()?.cards.push(card);
                Some(Edit::Show(at, show))
            }),
            (Stage::Start, Part::Hand(seat)) => self.one_more_card(Stage::Start, Part::Hand(seat), |card| {
                let Start::Deal(mut deal) = record.start.clone() else { return None };
                deal.hands.iter_mut().find(|(whose, _)| *whose == seat)?.1.cards.push(card);
                Some(Edit::Start(Start::Deal(deal)))
            }),
            _ => {}
        }
    }

    fn left_out_of_turn(&mut self, at: usize, turn: &Turn) {
        let stage = Stage::Turn(at);
        if turn.discard.is_none() {
            let edit = |card| Some(Edit::Turn(at, turn.clone().discard(card)));
            self.one_more_card(stage, Part::Discard, edit);
        }
        if self.fault.what == Fault::BuryRequired {
            self.one_more_card(stage, Part::Bury, |card| Some(Edit::Turn(at, turn.clone().bury(card))));
        }
        if let (Some(Take::Cards(named)), Part::Take) = (&turn.take, self.fault.part) {
            let take = |card| Some(Take::Cards(named.iter().copied().chain([card]).collect()));
            self.one_more_card(stage, Part::Take, |card| {
                Some(Edit::Turn(at, Turn { take: take(card), ..turn.clone() }))
            });
        }
        if turn.draw.is_none() && turn.take.is_none() {
            let edit = Edit::Turn(at, Turn { draw: Some(Draw::Unnamed), ..turn.clone() });
            let site = Site::new(SlipKind::CardLeftOut, stage, Part::Draw);
            self.consider(site, SlipValue::Nothing, [Repair { now: SlipValue::Draw, edit, odds: odds::LEFT_OUT }]);
        }
    }

    fn one_more_card(&mut self, stage: Stage, part: Part, edit: impl Fn(Card) -> Option<Edit>) {
        let repair = |card| Some(Repair { now: SlipValue::Card(card), edit: edit(card)?, odds: odds::LEFT_OUT });
        let site = Site::new(SlipKind::CardLeftOut, stage, part);
        self.consider(site, SlipValue::Nothing, self.pack().distinct().filter_map(repair));
    }

    fn left_out_of_lay(&mut self, stage: Stage) -> Option<()> {
        let (record, state, seat) = (self.trials.record(), self.trials.before(stage)?, self.player_of(stage)?);
        let playable = match stage {
            Stage::Turn(at) => Playable::in_turn(state, &record.turns[at]),
            _ => Playable::in_hand(state, seat),
        };
        let (earlier, held) = (state.melds(seat).to_vec(), state.hand(seat).known);
        let is_fresh =
            matches!(stage, Stage::Turn(at) if at < self.trials.play.players || record.turns[at].take.is_some());
        let laying =
            Laying { stage, lay: record.lay_at(stage)?, rules: state.meld_rules(), playable, earlier, held, is_fresh };
        let edit = |lay: Lay| match stage {
            Stage::Turn(at) => Some(Edit::Turn(at, Turn { lay, ..record.turns[at].clone() })),
            Stage::Showdown(at) => Some(Edit::Show(at, Show { lay, ..record.showdown[at].clone() })),
            Stage::Players | Stage::Game | Stage::Start | Stage::Incident { .. } | Stage::Claim => None,
        };
        self.cards_left_out(&laying, edit);
        self.additions_left_out(&laying, edit);
        if self.scope == Scope::Everywhere || playable.unseen.is_empty() {
            self.melds_left_out(&laying, edit);
        }
        Some(())
    }

    fn cards_left_out(&mut self, laying: &Laying, edit: impl Fn(Lay) -> Option<Edit>) {
        let Laying { stage, lay, rules, .. } = *laying;
        for (index, meld) in lay.melds.iter().enumerate() {
            self.one_more_card(stage, Part::Meld(index), |card| {
                rules.extended(CardSet::EMPTY.with(card), meld).is_valid().then_some(())?;
                let mut lay = lay.clone();
                lay.melds[index].push(card.into());
                edit(lay)
            });
        }
        // Only for the faulty addition. `additions_left_out` covers the others.
        if let (Part::Addition(index) | Part::Target(index), true) = (self.fault.part, stage == self.broken) {
            self.one_more_card(stage, Part::Addition(index), |card| {
                let mut lay = lay.clone();
                lay.additions.get_mut(index)?.cards.push(card.into());
                edit(lay)
            });
        }
    }

    fn additions_left_out(&mut self, laying: &Laying, edit: impl Fn(Lay) -> Option<Edit>) {
        let Laying { stage, lay, rules, playable, .. } = *laying;
        if lay.is_table {
            return;
        }
        let laid = lay.melds.iter().map(|meld| rules.extended(CardSet::EMPTY, meld));
        let melds: Vec<Meld> = laying.earlier.iter().copied().chain(laid).collect();
        let repairs = playable.additions(rules, &melds).into_iter().filter_map(|addition| {
            let (now, mut lay) = (SlipValue::Cards(addition.cards.clone()), lay.clone());
            let to_new_meld = matches!(addition.to, Target::Number(number) if number > laying.earlier.len());
            // `cards_left_out` covers one card added to a new meld.
            if to_new_meld && addition.cards.len() == 1 {
                return None;
            }
            let odds = laying.odds(addition.cards.iter().map(|slot| slot.card).collect(), to_new_meld);
            lay.additions.insert(0, addition);
            Some(Repair { now, edit: edit(lay)?, odds })
        });
        let site = Site::new(SlipKind::AdditionLeftOut, stage, Part::Addition(lay.additions.len()));
        self.consider(site, SlipValue::Nothing, repairs);
    }

    fn melds_left_out(&mut self, laying: &Laying, edit: impl Fn(Lay) -> Option<Edit>) {
        let Laying { stage, lay, rules, playable, .. } = *laying;
        let mut melds = playable.melds(rules);
        self.trials.spend(melds.len());
        if lay.is_table {
            melds.extend(laying.earlier.iter().map(|meld| meld.cards));
        }
        let repairs = melds.into_iter().flat_map(|cards| {
            let among_others = match (playable.known.holds(cards), rules.meld(cards).clean_kind()) {
                (true, _) => 1.0,
                (false, Some(_)) => odds::HIDDEN_MELD,
                (false, None) => odds::HIDDEN_WILD_MELD,
            };
            let odds = among_others * laying.odds(cards, laying.is_fresh) / (lay.melds.len() + 1) as f64;
            let meld = written(rules, cards);
            let repair = |lay| Some(Repair { now: SlipValue::Cards(meld.clone()), edit: edit(lay)?, odds });
            with_meld(lay, meld.clone()).filter_map(repair).collect::<Vec<_>>()
        });
        let site = Site::new(SlipKind::MeldLeftOut, stage, Part::Meld(lay.melds.len()));
        self.consider(site, SlipValue::Nothing, repairs);
    }
}
