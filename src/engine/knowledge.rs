//! What one player knows of a state: their own hand, all that lies face up, and the cards that they saw go into
//! another hand or under the stock. A replay of their view of the record (`view.rs`) comes to the same.

use super::stock::Stock;
use super::{Hand, Seat, Seats, State, StockSetup};
use crate::cards::{Card, CardSet};

/// The cards in each hand that other players know to be there.
#[derive(Clone, Debug, Default)]
pub(super) struct Memory {
    /// By holder, those that everyone saw, such as cards taken from the line.
    public: [CardSet; 6],
    /// Those that only some did: a player saw a card that they buried, and who drew it.
    glimpses: Vec<Glimpse>,
}

#[derive(Clone, Copy, Debug)]
struct Glimpse {
    holder: Seat,
    card: Card,
    by: Seats,
}

impl Memory {
    pub fn gains(&mut self, holder: Seat, cards: impl IntoIterator<Item = Card>, by: Seats) {
        for card in cards {
            match by {
                Seats::NONE => {}
                Seats::EVERYONE => self.public[holder.index()].insert(card),
                _ => self.glimpses.push(Glimpse { holder, card, by }),
            }
        }
    }

    /// Forgets cards that were played. Anyone who knew of a copy in that hand assumes that it was the one played.
    #[inline]
    pub fn plays(&mut self, holder: Seat, cards: CardSet) {
        let public = self.public[holder.index()];
        self.public[holder.index()] = public.minus(cards);
        if !self.glimpses.is_empty() {
            cards.minus(public).iter().for_each(|card| self.forget_glimpse(holder, card));
        }
    }

    /// Each player who glimpsed any copies of this card now knows of one fewer.
    fn forget_glimpse(&mut self, holder: Seat, card: Card) {
        let mut updated = Seats::NONE;
        for glimpse in self.glimpses.iter_mut().filter(|glimpse| (glimpse.holder, glimpse.card) == (holder, card)) {
            (glimpse.by, updated) = (glimpse.by.common(updated), updated.union(glimpse.by));
        }
        self.glimpses.retain(|glimpse| !glimpse.by.is_empty());
    }

    /// Forgets the whole hand, since any of its known cards may be the one buried.
    pub fn buries(&mut self, holder: Seat) {
        self.public[holder.index()] = CardSet::EMPTY;
        self.glimpses.retain(|glimpse| glimpse.holder != holder);
    }

    fn of(&self, viewer: Seat) -> Memory {
        let own = self.glimpses.iter().filter(|glimpse| glimpse.by.contains(viewer));
        Memory { glimpses: own.map(|glimpse| Glimpse { by: Seats::only(viewer), ..*glimpse }).collect(), ..*self }
    }

    fn in_hand(&self, holder: Seat) -> CardSet {
        let glimpsed = self.glimpses.iter().filter(|glimpse| glimpse.holder == holder).map(|glimpse| glimpse.card);
        self.public[holder.index()].plus(glimpsed.collect())
    }
}

impl State {
    /// This state as `seat` knows it. The other hands and the stock keep their sizes, and show only the cards that this
    /// player saw go there, such as those taken from the line. A seat not in this game gets an onlooker's view.
    pub fn as_seen_by(&self, seat: Seat) -> State {
        let mut state = State { memory: self.memory.of(seat), stock: self.stock.as_seen_by(seat), ..self.clone() };
        for other in self.seats().filter(|other| *other != seat) {
            let (hand, known) = (&mut state.players[other.index()].hand, state.memory.in_hand(other));
            *hand = Hand { known, hidden: hand.size().map(|size| size.saturating_sub(known.len())) };
        }
        let face_up: CardSet = self.line.iter().copied().chain(self.under).collect();
        let with_players: CardSet = state.players.iter().map(|player| player.hand.known.plus(player.melded())).sum();
        state.seen = face_up.plus(with_players).plus(state.stock.known());
        // Recompute this from the view, or it would leak whether anyone was dealt an opener.
        if state.just_dealt {
            state.may_restart = state.deal_allows_restart();
        }
        state
    }

    /// Like `as_seen_by`, with nothing remembered: only the player's hand and the face-up cards. The stock has no known
    /// top and no count, so that the caller can try any card as the draw.
    pub(crate) fn in_sight_of(&self, seat: Seat) -> State {
        State { memory: Memory::default(), stock: Stock::new(&StockSetup::default()), ..self.clone() }.as_seen_by(seat)
    }

    /// This state with its hidden cards named: `hands` has those of each seat, and `stock` gives the rest. All are unseen.
    pub(crate) fn filled(&self, hands: &[CardSet], stock: impl Iterator<Item = Card>) -> State {
        let mut state = self.clone();
        for (player, &cards) in state.players.iter_mut().zip(hands) {
            player.hand = Hand { known: player.hand.known.plus(cards), hidden: Some(0) };
            state.seen = state.seen.plus(cards);
        }
        state.stock.fill(stock.inspect(|card| state.seen.insert(*card)));
        if state.just_dealt {
            state.may_restart = state.deal_allows_restart();
        }
        state
    }
}
