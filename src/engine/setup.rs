//! From a recorded deal or position to a state, with every fault in the way (D1 to D7, H2).

use super::knowledge::Memory;
use super::stock::Stock;
use super::{
    Deal, Doubt, Fault, Hand, MeldRules, Notes, Part, Phase, Player, Position, Ruling, Seat, Seats, Shown, State, table,
};
use crate::cards::{Card, CardSet, Pack};
use crate::rules::{Code, FirstTurn, JokerUpcard, Rules, Wild};

const PLAYERS: std::ops::RangeInclusive<usize> = 2..=6;

/// Counts the cards that a record places, against the pack (D3).
struct Census<'n> {
    pack: Pack,
    unseen: CardSet,
    notes: &'n mut Notes,
}

impl Census<'_> {
    fn new(pack: Pack, notes: &mut Notes) -> Census<'_> {
        Census { pack, unseen: pack.cards(), notes }
    }

    fn place(&mut self, cards: impl IntoIterator<Item = Card>, part: Part) {
        for card in cards {
            if !self.unseen.remove(card) {
                self.notes.dead_end(part, Fault::TooManyCopies(card));
            }
        }
    }

    fn hand(&mut self, seat: Seat, shown: &Shown) -> Hand {
        let before = self.unseen;
        self.place(shown.cards.iter().copied(), Part::Hand(seat));
        Hand { known: before.minus(self.unseen), hidden: Some(shown.hidden) }
    }

    /// Checks the total, and gives the cards seen if nothing at all was wrong.
    fn close(self, count: u64, part: Part) -> Option<CardSet> {
        if count > self.pack.size().into() {
            self.notes.fault(part, Fault::TooManyCards { count, pack: self.pack.size() });
        }
        self.notes.faults.is_empty().then(|| self.pack.cards().minus(self.unseen))
    }
}

fn unmelded(hand: Hand) -> Player {
    Player { hand, melds: Vec::new(), penalty: 0 }
}

impl State {
    pub(crate) const HAND_SIZE: u32 = 13;

    /// D1. Nothing else can be judged until this holds.
    pub(crate) fn seating_fault(rules: &Rules, players: usize) -> Option<Fault> {
        if !PLAYERS.contains(&players) {
            return Some(Fault::PlayerCount(players));
        }
        // The hands, the upcard, the under card, and one card to draw.
        let (pack, needed) = (rules.pack().size(), players as u32 * State::HAND_SIZE + 3);
        (pack < needed).then_some(Fault::PackTooSmall { pack, needed })
    }

    fn seated(
        rules: &Rules,
        players: Vec<Player>,
        under: Option<Card>,
        stock: Stock,
        seen: CardSet,
        next: Seat,
    ) -> State {
        State {
            rules: *rules,
            meld_rules: MeldRules::new(rules, under),
            under,
            players,
            line: Vec::new(),
            stock,
            seen,
            next,
            phase: Phase::Playing,
            upcard_in_line: false,
            may_restart: false,
            just_dealt: false,
            gone: Seats::default(),
            memory: Memory::default(),
            has_unruled_fault: false,
        }
    }

    /// The state after a deal, for a number of players that D1 allows.
    pub(crate) fn dealt(rules: &Rules, players: usize, dealer: Seat, deal: &Deal, notes: &mut Notes) -> Option<State> {
        let (rest, (top, under)) = (deal.undealt(rules, players), deal.stock_and_under(rules, players));
        check_under(rules, under, notes)?;
        let shown_under = shown_under(rules, under);

        let mut census = Census::new(rules.pack(), notes);
        let hidden = Hand { known: CardSet::EMPTY, hidden: Some(State::HAND_SIZE) };
        let mut seated: Vec<Player> = (0..players).map(|_| unmelded(hidden)).collect();
        for (seat, shown) in deal.hands.iter().filter(|(_, shown)| shown.size() != State::HAND_SIZE) {
            census.notes.fault(Part::Hand(*seat), Fault::HandSize(shown.size()));
        }
        if deal.can_stand(rules, players) {
            census.notes.let_stand();
        }
        for (seat, shown) in &deal.hands {
            seated[seat.index()].hand = census.hand(*seat, shown);
        }
        census.place(deal.under, Part::Under);
        census.place([deal.upcard], Part::Upcard);
        census.place(deal.stock.iter().flatten().copied(), Part::Stock);
        // Unless it stands, a hand of the wrong size counts as 13 here, since that is already a fault.
        let seen = census.close(u64::from(rules.pack().size() - rest) + top.len() as u64 + 1, Part::Stock)?;

        let stock = match (shown_under, under) {
            (Some(_), _) => Stock::counted(top, rest - 1),
            (None, None) => Stock::counted(top, rest),
            (None, Some(face_down)) => {
                let mut stock = Stock::counted(top, rest - 1);
                stock.put_beneath(Some(face_down), Seats::default());
                stock
            }
        };
        let first = if rules.first_turn == FirstTurn::Dealer { dealer } else { dealer.left(players) };
        let mut state = State::seated(rules, seated, shown_under, stock, seen, first);
        state.line.push(deal.upcard);
        (state.upcard_in_line, state.just_dealt) = (true, true);
        state.inspect_hands(deal.upcard, notes);
        notes.faults.is_empty().then_some(state)
    }

    /// D6, D7 and T7's restart, by the cards that the deal shows (H2).
    fn inspect_hands(&mut self, upcard: Card, notes: &mut Notes) {
        let doubles = |seat| CardSet::from_mask(self.player(seat).hand.known.twice());
        let voids = |seat: &Seat| (1..=doubles(*seat).len()).contains(&self.rules.redeal_doubles.into());
        let void = self.seats().find(voids).map(|holder| (holder, doubles(holder)));
        match (&mut notes.ruling, void) {
            (Some(Ruling::Foul(fouls)), Some((holder, doubles))) => {
                fouls.push((Part::Hand(holder), Fault::RedealRequired { holder, doubles }));
            }
            // The deal is marked `stands` but shows no foul, so the foul must be a hidden double.
            (Some(Ruling::Foul(fouls)), None) if fouls.is_empty() && self.may_hide_doubles() => {
                fouls.push((Part::Hands, Fault::OutOfView(Code::RedealRequired)));
            }
            (Some(_), _) => {}
            (None, Some((holder, doubles))) => return self.phase = Phase::Void { holder, doubles },
            (None, None) if self.may_hide_doubles() => notes.doubt(Part::Hands, Doubt::Doubles),
            (None, None) => {}
        }
        if self.rules.joker_upcard == JokerUpcard::Redraw && upcard.is_joker() && !self.shows_an_opener() {
            match self.all_hands_shown() {
                true => notes.fault(Part::Upcard, Fault::UpcardNotRedrawn),
                false => notes.doubt(Part::Upcard, Doubt::DealtOpener),
            }
        }
        self.may_restart = self.deal_allows_restart();
    }

    fn shows_an_opener(&self) -> bool {
        self.players.iter().any(|player| self.meld_rules.holds_opener(player.hand.known))
    }

    /// T7, for a state that is just dealt.
    pub(super) fn deal_allows_restart(&self) -> bool {
        self.rules.joker_upcard == JokerUpcard::Restart
            && self.line.first().is_some_and(|upcard| self.meld_rules.wilds.has(*upcard))
            && !self.shows_an_opener()
    }

    pub(crate) fn all_hands_shown(&self) -> bool {
        self.players.iter().all(|player| player.hand.is_shown())
    }

    /// Whether this deal might be void without showing it.
    pub(super) fn may_hide_doubles(&self) -> bool {
        self.rules.can_void_a_deal() && !self.all_hands_shown()
    }

    /// The state that a position describes, for a number of players that D1 allows.
    pub(crate) fn positioned(rules: &Rules, players: usize, position: &Position, notes: &mut Notes) -> Option<State> {
        State::laid_out(rules, players, position, None, notes)
    }

    /// Like `positioned`, but faults that the melds already had in the state `before` are not reported again.
    pub(super) fn laid_out(
        rules: &Rules,
        players: usize,
        position: &Position,
        before: Option<&State>,
        notes: &mut Notes,
    ) -> Option<State> {
        check_under(rules, position.under, notes)?;
        let under = shown_under(rules, position.under);
        let meld_rules = MeldRules::new(rules, under);
        let mut census = Census::new(rules.pack(), notes);
        let mut seated: Vec<Player> = (0..players).map(|_| unmelded(Hand::UNKNOWN)).collect();
        let stock = &position.stock;
        let in_stock = u64::from(stock.count.unwrap_or(stock.top.len() as u32)) + stock.buried.len() as u64;
        // An under card that the rules do not show is ignored.
        let count = position.cards_outside_stock() + in_stock - u64::from(position.under != under);

        let mut emptied = None;
        for (seat, shown) in &position.hands {
            seated[seat.index()].hand = census.hand(*seat, shown);
            match emptied {
                _ if shown.size() > 0 => {}
                Some(first) => census.notes.fault(Part::Hand(*seat), Fault::SecondEmptyHand { first }),
                None => emptied = Some(*seat),
            }
        }
        for (seat, melds) in &position.melds {
            for (index, written) in melds.iter().enumerate() {
                census.place(written.iter().map(|slot| slot.card), Part::MeldOf(*seat, index));
            }
        }
        census.place(position.line.iter().copied(), Part::Line);
        census.place(under, Part::Under);
        census.place(stock.top.iter().flatten().chain(&stock.buried).copied(), Part::Stock);
        let seen = census.close(count, Part::Whole);

        let mut of_melds = Notes::default();
        for (seat, written) in &position.melds {
            let melds = &mut seated[seat.index()].melds;
            melds.extend(written.iter().map(|slots| meld_rules.extended(CardSet::EMPTY, slots)));
            let as_written = |index: usize| (Part::MeldOf(*seat, index), written[index].clone());
            let before =
                table::EarlierMelds { melds: before.map_or(&[], |state| state.melds(*seat)), is_past_a_fault: false };
            table::check(meld_rules, before, melds, as_written, Part::Melds(*seat), &mut of_melds);
        }
        if position.stands {
            of_melds.let_stand();
        }
        notes.ruling = of_melds.ruling;
        notes.faults.append(&mut of_melds.faults);
        let (cards, limit) = (position.line.len(), rules.line_limit.into());
        if limit > 0 && cards > limit {
            notes.fault(Part::Line, Fault::LineTooLong { cards, limit });
        }
        if position.gone.contains(&position.next) {
            notes.fault(Part::Next, Fault::HasLeft(position.next));
        }
        if !notes.faults.is_empty() {
            return None;
        }
        let mut state = State::seated(rules, seated, under, Stock::new(stock), seen?, position.next);
        state.line.extend(position.line.iter().copied());
        state.upcard_in_line = position.upcard_in_line && !state.line.is_empty();
        state.may_restart = position.may_restart;
        state.gone = position.gone.iter().copied().collect();
        position.penalties.iter().for_each(|(seat, points)| state.players[seat.index()].penalty = *points);
        state.settle_phase(emptied);
        Some(state)
    }
}

impl Rules {
    /// Whether any deal is void under D6. One deck has no doubles.
    pub(crate) fn can_void_a_deal(&self) -> bool {
        self.decks == 2 && self.redeal_doubles > 0
    }
}

impl Deal {
    /// How many cards the hands come to, as they are written.
    fn in_hands(&self, players: usize) -> u32 {
        let left_out = players.saturating_sub(self.hands.len()) as u32 * State::HAND_SIZE;
        self.hands.iter().fold(left_out, |sum, (_, hand)| sum.saturating_add(hand.size()))
    }

    /// A1: whether it is marked `stands` and is playable: no empty hand, and an upcard, under card and draw are left.
    fn can_stand(&self, rules: &Rules, players: usize) -> bool {
        self.stands
            && self.hands.iter().all(|(_, hand)| hand.size() > 0)
            && self.in_hands(players).saturating_add(3) <= rules.pack().size()
    }

    /// The size of the stock, with the under card.
    pub(crate) fn undealt(&self, rules: &Rules, players: usize) -> u32 {
        let dealt =
            if self.can_stand(rules, players) { self.in_hands(players) } else { players as u32 * State::HAND_SIZE };
        rules.pack().size().saturating_sub(dealt + 1)
    }

    /// Splits the under card from the stock. If it is not given, a stock listed in full ends with it.
    pub(crate) fn stock_and_under(&self, rules: &Rules, players: usize) -> (&[Option<Card>], Option<Card>) {
        match (self.under, self.stock.split_last()) {
            (None, Some((last, top))) if self.stock.len() >= self.undealt(rules, players) as usize => (top, *last),
            _ => (&self.stock, self.under),
        }
    }
}

/// The under card, if the rules show it (D5).
pub(super) fn shown_under(rules: &Rules, under: Option<Card>) -> Option<Card> {
    if rules.wild == Wild::Printed { None } else { under }
}

/// Nothing can be judged if the rules show the under card and the record does not.
fn check_under(rules: &Rules, under: Option<Card>, notes: &mut Notes) -> Option<()> {
    if rules.wild != Wild::Printed && under.is_none() {
        notes.dead_end(Part::Under, Fault::UnderCardMissing);
        return None;
    }
    Some(())
}
