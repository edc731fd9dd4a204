//! A game with every card named, played to its end by the policy.

use super::policy::{Holder, Surroundings};
use crate::cards::{Card, bits};
use crate::engine::{Seat, State, Turn};
use crate::rules::{DrawStyle, GoingOut, TakeStyle};
use arrayvec::ArrayVec;
use rand::{Rng, RngExt};

/// Some rules allow games that never end. After this many turns, a play-out is scored as a stock-out.
const MOST_TURNS: usize = 150;

/// Room for the largest pack, and for each card that may go beneath the stock.
type Pile = ArrayVec<Card, { 116 + 2 * MOST_TURNS }>;

/// Each seat's share of the win.
pub(super) type WinShares = [f32; 6];

#[derive(Clone)]
pub(super) struct Playout<'v> {
    /// What was known before the hidden cards were named.
    view: &'v State,
    /// By seat.
    players: ArrayVec<Holder, 6>,
    next: Seat,
    /// The last is on top.
    line: Pile,
    /// The first is on top, and the first `drawn` are gone.
    stock: Pile,
    drawn: usize,
    /// How many cards from the top are in an order that nobody knows.
    shuffled: usize,
    turns: usize,
}

impl<'v> Playout<'v> {
    /// The game of `deal`, which was sampled from `view`.
    pub fn new(view: &'v State, deal: &State) -> Playout<'v> {
        let mut players: ArrayVec<Holder, 6> = deal.seats().map(|seat| Holder::seated(deal, seat)).collect();
        for seat in view.seats().filter(|seat| !view.hand(*seat).is_shown()) {
            players[seat.index()].taken = view.hand(seat).known.once();
        }
        let stock: Pile = deal.stock().cards().flatten().collect();
        // The top card may be known because it has just been drawn. Any other that is known was put beneath.
        let buried = view.stock().cards().skip(1).position(|card| card.is_some());
        let shuffled = buried.map_or(stock.len(), |at| stock.len().min(at + 1));
        let line = deal.line().iter().copied().collect();
        Playout { view, players, next: deal.next(), line, stock, drawn: 0, shuffled, turns: 0 }
    }

    /// The player to move.
    pub fn player(&mut self) -> &mut Holder {
        &mut self.players[self.next.index()]
    }

    /// A hand that has been played for some turns is better than a random one, and without this the chances come out
    /// too high. So the hidden hands draw from the stock nearly as often as cards have been drawn in the game, and
    /// each time put their worst card back.
    pub fn improve_hidden_hands(&mut self, random: &mut impl Rng) {
        let (seats, first) = (self.players.len() as u32, u32::from(self.view.stock_top().is_some()));
        let dealt = seats * State::HAND_SIZE + 2;
        let drawn = self.view.rules().pack().size().saturating_sub(dealt + self.stock.len() as u32);
        let around = Surroundings { live: self.view.unseen().once(), next_holds: 0, next_reaches: 0 };
        for _ in (0..drawn * 4 / 5).take_while(|_| first < self.shuffled as u32) {
            let seat = Seat(random.random_range(0..seats) as u8);
            if self.view.hand(seat).is_shown() {
                continue;
            }
            let at = random.random_range(first..self.shuffled as u32) as usize;
            let mut player = self.players[seat.index()].clone();
            player.draw(self.stock[at]);
            if player.is_out() {
                continue;
            }
            let card = player.shed(&around);
            if card.bit() & player.taken == 0 {
                (self.players[seat.index()], self.stock[at]) = (player, card);
            }
        }
    }

    /// Plays on from a real turn, which takes `depth` cards and leaves its player as `after`, and gives their share of
    /// the win. The turn may be a bare draw.
    pub fn finish_after(mut self, turn: &Turn, depth: usize, after: &Holder) -> f32 {
        let seat = self.next;
        self.player().clone_from(after);
        self.line.truncate(self.line.len() - depth);
        self.stock.extend(turn.bury);
        match turn.discard {
            Some(card) => {
                self.drawn += usize::from(turn.draw.is_some());
                self.discard(card);
            }
            None if self.draw() => return 1.,
            None => self.shed(),
        }
        self.finish()[seat.index()]
    }

    /// Plays to the end.
    pub fn finish(&mut self) -> WinShares {
        while self.drawn < self.stock.len() && self.turns < MOST_TURNS {
            if self.pick_up() {
                return std::array::from_fn(|seat| f32::from(seat == self.next.index()));
            }
            self.shed();
        }
        let mut scores = [i32::MIN; 6];
        for seat in self.view.playing() {
            scores[seat.index()] = self.players[seat.index()].points().saturating_sub_unsigned(self.view.penalty(seat));
        }
        let wins = scores.map(|score| f32::from(Some(&score) == scores.iter().max()));
        wins.map(|win| win / wins.iter().sum::<f32>())
    }

    /// Draws or takes, and says whether the player goes out.
    fn pick_up(&mut self) -> bool {
        let (rules, player) = (self.view.rules(), &mut self.players[self.next.index()]);
        if player.has_opener && player.left.is_empty() && rules.going_out == GoingOut::Any {
            return true;
        }
        if rules.take == TakeStyle::Line
            && let Some((depth, after)) = player.best_take(&self.line)
        {
            let kept = self.line.len() - depth;
            player.take(&self.line[kept..], &after);
            self.line.truncate(kept);
            return player.is_out();
        }
        if rules.draw == DrawStyle::Exchange {
            let around = self.surroundings();
            let buried = self.player().shed(&around);
            self.stock.push(buried);
        }
        self.draw()
    }

    /// Draws, and says whether the player goes out.
    fn draw(&mut self) -> bool {
        // Turn N always draws card N of the shuffle, so two play-outs of a deal stay comparable if only one takes.
        if self.turns < self.shuffled {
            self.stock.swap(self.drawn, self.turns);
        }
        let Some(&card) = self.stock.get(self.drawn) else { return false };
        self.drawn += 1;
        self.player().draw(card);
        self.player().is_out()
    }

    fn shed(&mut self) {
        let around = self.surroundings();
        let card = self.player().shed(&around);
        self.discard(card);
    }

    /// Ends the turn.
    fn discard(&mut self, card: Card) {
        self.line.push(card);
        if (1..self.line.len()).contains(&self.view.rules().line_limit.into()) {
            self.stock.push(self.line.remove(0));
        }
        self.next = self.view.seat_after(self.next);
        self.turns += 1;
    }

    /// What the player to move can see.
    pub fn surroundings(&self) -> Surroundings {
        let on_show = |player: &Holder| player.cards.minus(player.hand.within(!player.taken));
        let seated = self.view.seats().zip(&self.players);
        let gone = seated.map(|(seat, player)| if seat == self.next { player.cards } else { on_show(player) });
        let next = &self.players[self.view.seat_after(self.next).index()];
        Surroundings {
            live: self.view.rules().pack().cards().minus(gone.sum()).once(),
            next_holds: next.hand.once() & next.taken,
            next_reaches: self.line.iter().fold(on_show(next).once(), |cards, card| cards | card.bit()) & bits::ALL,
        }
    }
}
