//! Documents, states and turns in canonical form.

use super::keys::{UNKNOWN_HAND, UNNAMED_DRAW, is_users_own};
use super::tree::{Entry, Value};
use super::{Document, Key, Node, VERSION};
use crate::cards::{Card, Written, join};
use crate::engine::{
    Claim, Deal, Draw, GameRecord, Lay, Position, Seat, Show, Shown, Start, StockSetup, Take, Target, Turn,
};
use crate::rules::{HouseRules, Setting};

/// The same value as the user wrote it, whose own keys are to be carried over.
type Typed<'n> = Option<&'n Node<'n>>;

/// A mapping being written.
struct Mapping<'n> {
    entries: Vec<Entry<'n>>,
    typed: Typed<'n>,
}

impl<'n> Mapping<'n> {
    fn like(typed: Typed<'n>) -> Mapping<'n> {
        Mapping { entries: Vec::new(), typed }
    }

    fn put(&mut self, key: Key, value: impl Into<Option<Node<'n>>>) -> &mut Self {
        self.entries.extend(value.into().map(|value| Entry { key: Value::Text(key.name().into()).into(), value }));
        self
    }

    fn typed(&self, key: Key) -> Typed<'n> {
        self.typed?.get(key)
    }

    fn put_own(&mut self) {
        let typed = self.typed.map_or(&[][..], Node::entries);
        self.entries.extend(typed.iter().filter(|entry| is_users_own(&entry.key.as_key())).cloned());
    }

    fn finish(&mut self) -> Node<'n> {
        self.put_own();
        Value::Map(std::mem::take(&mut self.entries)).into()
    }

    /// The mapping, or nothing if it is empty, or its one value if that is one that may stand alone.
    fn finish_short(&mut self, may_stand_alone: &[Key]) -> Option<Node<'n>> {
        let whole = self.finish();
        match whole.entries() {
            [] => None,
            [_] => may_stand_alone.iter().find_map(|key| whole.get(*key).cloned()).or(Some(whole)),
            _ => Some(whole),
        }
    }
}

fn list<'n, T>(items: &[T], typed: Typed<'n>, write: impl Fn(&T, Typed<'n>) -> Node<'n>) -> Option<Node<'n>> {
    let written = items.iter().enumerate().map(|(at, item)| write(item, typed.and_then(|typed| typed.items().get(at))));
    (!items.is_empty()).then(|| Node::list(written))
}

fn name(names: &[String], seat: Seat) -> Node<'static> {
    Node::text(&names[seat.index()])
}

fn by_player(names: &[String], values: impl Iterator<Item = (Seat, Node<'static>)>) -> Option<Node<'static>> {
    let mut seated: Vec<(Seat, Node)> = values.collect();
    seated.sort_by_key(|(seat, _)| *seat);
    (!seated.is_empty()).then(|| Node::map(seated.into_iter().map(|(seat, value)| (&names[seat.index()], value))))
}

fn cards(cards: &[Card]) -> Option<Node<'static>> {
    (!cards.is_empty()).then(|| Node::text(join(cards)))
}

fn face_down(cards: &[Option<Card>]) -> Option<Node<'static>> {
    (!cards.is_empty())
        .then(|| Node::text(join(cards.iter().map(|card| card.map_or("XX".into(), |card| card.to_string())))))
}

fn hand(shown: &Shown) -> Node<'static> {
    if shown.cards.is_empty() {
        return Node::bare(shown.hidden);
    }
    Node::text(join(&shown.cards) + &" XX".repeat(shown.hidden as usize))
}

fn hands(hands: &[(Seat, Shown)]) -> impl Iterator<Item = (Seat, Node<'static>)> {
    hands.iter().map(|(seat, shown)| (*seat, hand(shown)))
}

fn melds(melds: &[Written]) -> Node<'static> {
    // As strings, melds of one card each would read back as a single meld.
    let apart = melds.len() > 1 && melds.iter().all(|meld| meld.len() == 1);
    let each = melds.iter().map(|meld| Node::text(join(meld)));
    Node::list(each.map(|meld| if apart { Node::list([meld]) } else { meld }))
}

fn put_lay(out: &mut Mapping, lay: &Lay) {
    if lay.is_table {
        out.put(Key::Table, melds(&lay.melds));
        return;
    }
    let added = list(&lay.additions, out.typed(Key::Add), |addition, typed| {
        let to = match &addition.to {
            Target::WhereItFits => None,
            Target::Number(number) => Some(Node::bare(number)),
            Target::Holding(named) => cards(named),
        };
        Mapping::like(typed).put(Key::Cards, Node::text(join(&addition.cards))).put(Key::To, to).finish()
    });
    out.put(Key::Meld, (!lay.melds.is_empty()).then(|| melds(&lay.melds))).put(Key::Add, added);
}

pub fn turn_node<'n>(names: &[String], turn: &Turn, typed: Typed<'n>) -> Node<'n> {
    let mut out = Mapping::like(typed);
    let take = turn.take.as_ref().and_then(|take| match take {
        Take::Count(count) => Some(Node::bare(count)),
        Take::Cards(named) => cards(named),
        Take::DownTo(card) => Some(Mapping::like(out.typed(Key::Take)).put(Key::Deepest, Node::text(card)).finish()),
    });
    out.put(Key::Player, turn.player.map(|seat| name(names, seat))).put(Key::Bury, turn.bury.map(Node::text));
    out.put(
        Key::Draw,
        turn.draw.map(|draw| if let Draw::Named(card) = draw { Node::text(card) } else { Node::text(UNNAMED_DRAW) }),
    );
    put_lay(out.put(Key::Take, take), &turn.lay);
    out.put(Key::Discard, turn.discard.map(Node::text)).finish()
}

fn show_node<'n>(names: &[String], show: &Show, typed: Typed<'n>) -> Node<'n> {
    let mut out = Mapping::like(typed);
    put_lay(out.put(Key::Player, name(names, show.player)), &show.lay);
    out.put(Key::Left, show.left.as_ref().map(|left| if left.size() == 0 { Node::list([]) } else { hand(left) }))
        .finish()
}

fn deal_node<'n>(names: &[String], deal: &Deal, typed: Typed<'n>) -> Node<'n> {
    let mut out = Mapping::like(typed);
    out.put(Key::DealtHands, by_player(names, hands(&deal.hands))).put(Key::Under, deal.under.map(Node::text));
    out.put(Key::Upcard, Node::text(deal.upcard)).put(Key::DealtStock, face_down(&deal.stock)).finish()
}

fn stock_node<'n>(stock: &StockSetup, typed: Typed<'n>) -> Option<Node<'n>> {
    let mut out = Mapping::like(typed);
    out.put(Key::Top, face_down(&stock.top)).put(Key::Count, stock.count.map(Node::bare));
    out.put(Key::Buried, cards(&stock.buried)).finish_short(&[Key::Top, Key::Count])
}

pub fn position_node<'n>(names: &[String], position: &Position, typed: Typed<'n>) -> Node<'n> {
    let mut out = Mapping::like(typed);
    let stock = stock_node(&position.stock, out.typed(Key::Stock));
    // Of all the hands, only that of the next player may not be left out.
    let has_hand = position.hands.iter().any(|(seat, _)| *seat == position.next);
    let unknown = (!has_hand).then(|| (position.next, Node::text(UNKNOWN_HAND)));
    out.put(Key::Next, name(names, position.next))
        .put(Key::Hands, by_player(names, hands(&position.hands).chain(unknown)));
    out.put(Key::Melds, by_player(names, position.melds.iter().map(|(seat, own)| (*seat, melds(own)))))
        .put(Key::Line, cards(&position.line));
    out.put(Key::Under, position.under.map(Node::text)).put(Key::Stock, stock);
    out.put(Key::UpcardInLine, Node::bare(position.upcard_in_line))
        .put(Key::MayRestart, Node::bare(position.may_restart))
        .finish()
}

fn claim_node<'n>(names: &[String], claim: &Claim, typed: Typed<'n>) -> Option<Node<'n>> {
    let mut out = Mapping::like(typed);
    out.put(Key::Outcome, claim.outcome.map(|outcome| Node::text(outcome.name())));
    out.put(Key::Winner, claim.winner.map(|seat| name(names, seat)));
    out.put(Key::Winners, claim.winners.as_ref().map(|seats| Node::list(seats.iter().map(|seat| name(names, *seat)))));
    out.put(Key::Scores, by_player(names, claim.scores.iter().map(|(seat, score)| (*seat, Node::bare(score)))))
        .finish_short(&[])
}

fn put_game(out: &mut Mapping, names: &[String], game: &GameRecord) {
    match &game.start {
        Start::Deal(deal) => {
            let node = deal_node(names, deal, out.typed(Key::Deal));
            out.put(Key::Dealer, deal.dealer.map(|seat| name(names, seat))).put(Key::Deal, node)
        }
        Start::Position(position) => out.put(Key::State, position_node(names, position, out.typed(Key::State))),
    };
    match (&game.turns[..], out.typed(Key::Move)) {
        ([turn], typed @ Some(_)) => out.put(Key::Move, turn_node(names, turn, typed)),
        (turns, _) => {
            out.put(Key::Turns, list(turns, out.typed(Key::Turns), |turn, typed| turn_node(names, turn, typed)))
        }
    };
    out.put(Key::Showdown, list(&game.showdown, out.typed(Key::Showdown), |show, typed| show_node(names, show, typed)));
    out.put(Key::Result, claim_node(names, &game.claim, out.typed(Key::Result)));
}

impl From<Setting> for Node<'_> {
    fn from(setting: Setting) -> Self {
        setting.word().map_or(Node::bare(setting.number()), Node::text)
    }
}

fn rules_node<'n>(rules: &HouseRules, typed: Typed<'n>) -> Option<Node<'n>> {
    let mut out = Mapping::like(typed);
    out.put(Key::Base, Node::text(rules.base.name()));
    for setting in rules.settings() {
        out.put(Key::Option(setting.option()), Node::from(setting));
    }
    out.finish_short(&[Key::Base])
}

/// A whole document. `typed` is the tree of its source, if its user's own keys are to be kept.
pub fn document_node<'n>(document: &Document, typed: Typed<'n>) -> Node<'n> {
    let names = &document.players[..];
    let mut out = Mapping::like(typed);
    out.put(Key::Schema, out.typed(Key::Schema).cloned());
    out.put(Key::Version, Node::bare(VERSION)).put(Key::Id, document.id.as_ref().map(Node::text));
    // At the top, a title or a date reads better before the game than after it.
    out.put_own();
    out.put(Key::Rules, rules_node(&document.rules, out.typed(Key::Rules)));
    out.put(Key::Players, Node::list(names.iter().map(Node::text)));
    match &document.play.match_claim {
        None => document.play.games.iter().for_each(|game| put_game(&mut out, names, game)),
        Some(claim) => {
            let games = list(&document.play.games, out.typed(Key::Games), |game, typed| {
                let mut out = Mapping::like(typed);
                put_game(out.put(Key::Id, out.typed(Key::Id).cloned()), names, game);
                out.finish()
            });
            out.put(Key::Games, games.unwrap_or(Node::list([])));
            out.put(Key::Result, claim_node(names, claim, out.typed(Key::Result)));
        }
    }
    Value::Map(out.entries).into()
}
