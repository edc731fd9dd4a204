//! All that the player to move can do, and the best that each can do in a showdown.

use super::bound::Objective;
use super::task::Task;
use super::turns::{GO_OUT, Opened, Wanted, turn_to};
use super::{Found, Solver, Spent, first_found, lay_between, obstacle};
use crate::cards::{Card, CardSet};
use crate::engine::{Draw, Fault, Lay, Meld, MeldRules, Phase, Seat, Show, Shown, State, Turn};
use crate::rules::{DrawStyle, Rules, TakeStyle};

/// What is known about taking some number of cards.
#[derive(Clone, Debug)]
pub enum Depth {
    Open(Turn),
    Refused(Fault),
    /// Hidden cards or the budget leave it open.
    Undecided,
}

impl Depth {
    pub fn open(self) -> Option<Turn> {
        if let Depth::Open(turn) = self { Some(turn) } else { None }
    }
}

#[derive(Clone, Debug)]
pub struct Best {
    pub score: i32,
    pub table: Vec<Meld>,
    pub left: CardSet,
}

#[derive(Clone, Debug, Default)]
pub struct Choices {
    /// `None` once the game has ended.
    pub player: Option<Seat>,
    pub exact: bool,
    /// For a take of 1 card, 2 cards and so on.
    pub depths: Vec<Depth>,
    pub go_out: Option<Turn>,
    pub outs: Vec<Card>,
    /// By seat, after a stock-out. A player who has left the game has none.
    pub best: Option<Vec<Option<Best>>>,
}

impl Solver {
    /// `state` is before any showdown; `shown` is after it, when it may have revealed hidden cards.
    pub fn moves(&mut self, state: &State, shown: &State) -> Choices {
        let mut moves = Choices { player: state.to_move(), exact: true, ..Choices::default() };
        if state.phase() == Phase::StockOut {
            let best = |seat| {
                let (before, after) = (state.player(seat), shown.player(seat));
                let hand = after.hand.known.plus(after.melded()).minus(before.melded());
                (after.hand.is_shown() && shown.playing().any(|playing| playing == seat))
                    .then(|| self.rationed(|solver| solver.best_showdown(state, seat, hand)).ok())
                    .flatten()
            };
            let best: Vec<Option<Best>> = state.seats().map(best).collect();
            moves.exact = shown.playing().all(|seat| best[seat.index()].is_some());
            moves.best = Some(best);
        }
        let Some(seat) = moves.player else { return moves };
        moves.depths =
            (1..=state.line().len()).map(|depth| self.rationed(|solver| solver.depth(state, depth))).collect();
        moves.exact = !moves.depths.iter().any(|depth| matches!(depth, Depth::Undecided));
        if !state.player(seat).hand.is_shown() {
            return Choices { exact: false, ..moves };
        }
        let way_out = self.go_out(state, |depth| !matches!(moves.depths[depth - 1], Depth::Refused(_)));
        moves.exact &= way_out.is_ok();
        moves.go_out = way_out.unwrap_or_default();

        let (outs, all) = self.outs(&state.in_sight_of(seat));
        Choices { outs, exact: moves.exact && all, ..moves }
    }

    /// A legal turn that takes `depth` cards, using only cards known to be held.
    pub fn take(&mut self, state: &State, depth: usize) -> Found<Turn> {
        if state.rules().take == TakeStyle::None {
            return Ok(None);
        }
        self.complete(state, &Turn::taking(depth), Wanted::default())
    }

    /// A legal turn that begins as `opening` does, and has each of `seeds` within a meld of its own.
    pub fn laying(&mut self, state: &State, opening: &Turn, seeds: &[CardSet]) -> Found<Turn> {
        let required = seeds.iter().copied().sum::<CardSet>().minus(state.player(state.next()).melded());
        self.complete(state, opening, Wanted { required, seeds, ..Wanted::default() })
    }

    /// The takes that a short search finds, and whether that is all of them.
    pub fn some_takes(&mut self, state: &State) -> (Vec<(usize, Turn)>, bool) {
        let mut all = state.player(state.next()).hand.is_shown();
        let mut found = Vec::new();
        for depth in 1..=state.line().len() {
            match self.rationed(|solver| solver.take(state, depth)) {
                Ok(turn) => found.extend(turn.map(|turn| (depth, turn))),
                Err(Spent) => all = false,
            }
        }
        (found, all)
    }

    fn depth(&mut self, state: &State, depth: usize) -> Depth {
        let (opening, player) = (Turn::taking(depth), state.player(state.next()));
        let closest = match self.take(state, depth) {
            Ok(Some(turn)) => return Depth::Open(turn),
            _ if state.rules().take == TakeStyle::None => None,
            // The take is certainly illegal. Running out of steps here only makes the reason less precise.
            Ok(None) if player.hand.is_shown() => self.closest(state, &opening, Wanted::default()).unwrap_or_default(),
            _ => return Depth::Undecided,
        };
        let unchanged: Vec<CardSet> = player.melds.iter().map(|meld| meld.cards).collect();
        let attempt = closest.unwrap_or_else(|| turn_to(state, &opening, &unchanged, CardSet::EMPTY));
        obstacle(state, &attempt).map_or(Depth::Undecided, |(_, fault)| Depth::Refused(fault))
    }

    /// A turn that goes out: with no draw, by a take that `may_take` does not rule out, or by drawing a known card.
    pub fn go_out(&mut self, state: &State, may_take: impl Fn(usize) -> bool) -> Found<Turn> {
        let depths = (1..=state.line().len()).filter(|depth| state.rules().take == TakeStyle::Line && may_take(*depth));
        let openings = [Turn::default()].into_iter().chain(depths.map(Turn::taking));
        let undrawn =
            first_found(openings.map(|opening| self.rationed(|solver| solver.complete(state, &opening, GO_OUT))));
        let drawn = state.stock_top().into_iter().map(|top| self.rationed(|solver| solver.out_by_drawing(state, top)));
        first_found([undrawn].into_iter().chain(drawn))
    }

    pub fn out_by_drawing(&mut self, state: &State, card: Card) -> Found<Turn> {
        let opening = Turn { draw: Some(Draw::Named(card)), ..Turn::default() };
        if state.rules().draw == DrawStyle::Plain {
            return self.complete(state, &opening, GO_OUT);
        }
        // Whichever card is buried, all but two must meld.
        let (player, hand) = (state.player(state.next()), Opened::new(state, &opening, CardSet::EMPTY).known);
        let task = Task::plain(state.rules(), state.meld_rules(), &player.melds, hand);
        let task = Task { goal: Objective::FewestLeft, most_loss: 2, needs_opener: hand.len() > 2, ..task };
        let Some(table) = self.table(task)? else { return Ok(None) };
        // Try first to bury a card that this table does not use.
        let spare = hand.plus(player.melded()).minus(table.into_iter().sum()).common(player.hand.known);
        for buried in spare.distinct().chain(player.hand.known.distinct().filter(|card| !spare.contains(*card))) {
            if let found @ Some(_) = self.complete(state, &Turn { bury: Some(buried), ..opening.clone() }, GO_OUT)? {
                return Ok(found);
            }
        }
        Ok(None)
    }

    /// The melds worth most, counting what is left of `hand` against them. With `needs_opener`, none at all may be best.
    pub fn best_melds(
        &mut self,
        rules: &Rules,
        meld_rules: MeldRules,
        earlier: &[Meld],
        hand: CardSet,
        needs_opener: bool,
    ) -> Result<Vec<CardSet>, Spent> {
        if needs_opener && earlier.is_empty() && !meld_rules.holds_opener(hand) {
            return Ok(Vec::new());
        }
        let task = Task { goal: Objective::MostPoints, needs_opener, ..Task::plain(rules, meld_rules, earlier, hand) };
        Ok(self.table(task)?.unwrap_or_default())
    }

    /// How few of their known cards the player to move could be left with, by melding and with no pick-up.
    pub fn fewest_left(&mut self, state: &State) -> Result<u32, Spent> {
        let player = state.player(state.next());
        let task = Task::plain(state.rules(), state.meld_rules(), &player.melds, player.hand.known);
        let mut fewest = player.hand.known.len();
        while let Some(most_loss) = fewest.checked_sub(1)
            && let Some(table) = self.table(Task { goal: Objective::FewestLeft, most_loss, ..task })?
        {
            fewest = player.hand.known.plus(player.melded()).minus(table.into_iter().sum()).len();
        }
        Ok(fewest)
    }

    pub fn best_showdown(&mut self, state: &State, seat: Seat, hand: CardSet) -> Result<Best, Spent> {
        let rules = state.meld_rules();
        let table = self.best_melds(state.rules(), rules, &state.player(seat).melds, hand, true)?;
        // Written out whole, so that no earlier pin holds a meld's score down.
        let lay = Lay { is_table: !table.is_empty(), ..lay_between(rules, &[], &table) };
        let left = hand.plus(state.player(seat).melded()).minus(table.into_iter().sum());
        let show = Show { player: seat, lay, left: Some(Shown { cards: left.iter().collect(), hidden: 0 }) };
        let mut after = state.clone();
        let notes = after.try_show(&show);
        debug_assert!(notes.faults.is_empty(), "the engine refuses {show:?} in {state:?}");
        let best = Best { score: after.score(seat), table: after.melds(seat).to_vec(), left };
        if notes.faults.is_empty() { Ok(best) } else { Err(Spent) }
    }
}
