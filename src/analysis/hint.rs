//! The choices of the player to move, with their chances and the facts that bear on them.

use crate::cards::{Card, CardSet};
use crate::engine::{Notes, Position, Seat, State, Turn};
use crate::player::{Effort, Weighed, mover_view, partners, weigh};
use crate::solver::Solver;

/// The solver's steps for the facts of one choice.
const STEPS: u64 = 300_000;

/// The two decisions of a turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, schemars::JsonSchema)]
#[serde(rename_all = "kebab-case")]
#[schemars(rename = "Step")]
pub enum DecisionKind {
    /// Whether to draw, or how much to take.
    PickUp,
    /// What to meld and discard.
    Discard,
}

/// Something that is true of a choice, whatever the hidden cards are.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fact {
    /// How many unseen cards would let the player go out if drawn.
    Outs(u32),
    /// How many cards fit no meld, however the player's cards are arranged.
    Unmatched(u32),
    NoOpener,
    /// How many cards could be melded, but stay in the hand.
    HeldBack(u32),
    /// The card given up is wild.
    Wild(Card),
    /// The card given up has no partner among the player's cards.
    Lone(Card),
    /// The discard is a partner of a card that another player was seen to pick up.
    Feeds {
        player: Seat,
        card: Card,
    },
}

#[derive(Clone, Debug)]
pub struct Hint {
    /// What the player knows, with the card that they have drawn on top of the stock.
    pub view: State,
    pub player: Seat,
    pub step: DecisionKind,
    pub samples: u32,
    /// The best first.
    pub choices: Vec<(Weighed, Vec<Fact>)>,
}

/// For the player to move, who may have `begun` their turn. It is `None` if the game is over, or if a card that they
/// hold or have drawn is hidden.
pub fn hint(state: &State, begun: Option<&Turn>, effort: Effort) -> Option<Hint> {
    let begun = begun.filter(|begun| begun.draw.is_some() || begun.take.is_some());
    let view = mover_view(state, begun)?;
    let explained = |choice: Weighed| {
        let facts = if choice.goes_out { Vec::new() } else { facts(&view, &choice.turn) };
        (choice, facts)
    };
    let choices: Vec<_> = weigh(state, begun, effort).into_iter().map(explained).collect();
    let step = if begun.is_some() { DecisionKind::Discard } else { DecisionKind::PickUp };
    (!choices.is_empty()).then_some(Hint { player: view.next(), view, step, samples: effort.samples, choices })
}

fn facts(view: &State, turn: &Turn) -> Vec<Fact> {
    let (seat, mut after) = (view.next(), view.clone());
    let is_whole = turn.discard.is_some() && after.try_turn(turn).faults.is_empty();
    // The solver only answers for the player to move, so pretend that it is their turn again.
    let again = Position { next: seat, ..after.position() };
    let again = State::positioned(view.rules(), view.seats().count(), &again, &mut Notes::default());
    let mut facts =
        again.filter(|_| turn.bury.is_none() || is_whole).map_or(Vec::new(), |again| standing(&again, is_whole));

    let Some(card) = turn.discard.or(turn.bury) else { return facts };
    let wilds = view.meld_rules().wilds;
    let own = after.hand(seat).known.plus(after.player(seat).melded());
    if wilds.has(card) {
        facts.push(Fact::Wild(card));
        return facts;
    } else if partners(wilds.naturals(own), card).is_empty() {
        facts.push(Fact::Lone(card));
    }
    let fed = |player: Seat| {
        Some(Fact::Feeds { player, card: partners(wilds.naturals(view.hand(player).known), card).iter().next()? })
    };
    facts.extend(view.playing().filter(|other| is_whole && *other != seat).find_map(fed));
    facts
}

/// How near the player to move is to going out. `has_laid` says that they have had their chance to meld.
fn standing(view: &State, has_laid: bool) -> Vec<Fact> {
    let (player, solver) = (view.player(view.next()), &mut Solver::new(STEPS));
    let mut facts = Vec::new();
    let unmatched = solver.rationed(|solver| solver.fewest_left(view)).ok();
    if player.melds.is_empty() && !view.meld_rules().holds_opener(player.hand.known) {
        facts.push(Fact::NoOpener);
    } else {
        facts.extend(unmatched.map(Fact::Unmatched));
    }
    if view.to_move().is_some()
        && view.stock_top().is_none()
        && let (outs, true) = solver.outs(view)
        && !outs.is_empty()
    {
        let outs: CardSet = outs.into_iter().collect();
        facts = vec![Fact::Outs(view.unseen().iter().filter(|card| outs.contains(*card)).count() as u32)];
    }
    let held_back = unmatched.map(|unmatched| player.hand.known.len() - unmatched);
    facts.extend(held_back.filter(|count| has_laid && *count > 0).map(Fact::HeldBack));
    facts
}
