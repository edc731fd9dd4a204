//! Documents, states and turns in canonical form.

use super::key::is_users_own;
use super::{Document, Key, Node, VERSION};
use crate::cards::{Card, MeldList, join};
use crate::engine::{Claim, Deal, Draw, Game, Lay, Position, Seat, Show, Shown, Start, StockSetup, Take, Target, Turn};
use crate::rules::{HouseRules, Setting};

/// A mapping being written. `typed` is the same mapping as the user wrote it, whose own keys are carried over.
struct Mapping<'t> {
    entries: Vec<(String, Node)>,
    typed: Option<&'t Node>,
}

impl<'t> Mapping<'t> {
    fn like(typed: Option<&'t Node>) -> Mapping<'t> {
        Mapping { entries: Vec::new(), typed }
    }

    fn put(&mut self, key: Key, value: impl Into<Option<Node>>) -> &mut Self {
        self.entries.extend(value.into().map(|value| (key.name().to_owned(), value)));
        self
    }

    fn typed(&self, key: Key) -> Option<&'t Node> {
        self.typed?.get(key.name())
    }

    fn own(&self) -> Vec<(String, Node)> {
        let Some(Node::Map(entries)) = self.typed else { return Vec::new() };
        entries.iter().filter(|(key, _)| is_users_own(key)).cloned().collect()
    }

    fn finish(&mut self) -> Node {
        let own = self.own();
        Node::Map(self.entries.drain(..).chain(own).collect())
    }

    /// The mapping, or its one value where the format lets that stand alone.
    fn finish_short(&mut self) -> Option<Node> {
        match self.finish() {
            Node::Map(entries) if entries.is_empty() => None,
            Node::Map(mut entries)
                if entries.len() == 1 && !is_users_own(&entries[0].0) && entries[0].0 != Key::Buried.name() =>
            {
                entries.pop().map(|(_, value)| value)
            }
            whole => Some(whole),
        }
    }
}

fn list<T>(items: &[T], typed: Option<&Node>, write: impl Fn(&T, Option<&Node>) -> Node) -> Option<Node> {
    let written = items.iter().enumerate().map(|(at, item)| write(item, typed.and_then(|typed| typed.item(at))));
    (!items.is_empty()).then(|| Node::List(written.collect()))
}

fn name(names: &[String], seat: Seat) -> Node {
    Node::text(&names[seat.index()])
}

fn by_player<T>(names: &[String], values: &[(Seat, T)], write: impl Fn(&T) -> Node) -> Option<Node> {
    let mut seated: Vec<&(Seat, T)> = values.iter().collect();
    seated.sort_by_key(|(seat, _)| *seat);
    (!values.is_empty())
        .then(|| Node::Map(seated.iter().map(|(seat, value)| (names[seat.index()].clone(), write(value))).collect()))
}

fn cards(cards: &[Card]) -> Option<Node> {
    (!cards.is_empty()).then(|| Node::Text(join(cards)))
}

fn stock_cards(cards: &[Option<Card>]) -> Option<Node> {
    (!cards.is_empty())
        .then(|| Node::Text(join(cards.iter().map(|card| card.map_or("XX".into(), |card| card.to_string())))))
}

fn hand(shown: &Shown) -> Node {
    let slots = || shown.cards.iter().copied().map(Some).chain((0..shown.hidden).map(|_| None)).collect::<Vec<_>>();
    if shown.cards.is_empty() { None } else { stock_cards(&slots()) }.unwrap_or(Node::bare(shown.hidden))
}

fn melds(melds: &MeldList) -> Node {
    // As strings, melds of one card each would read back as a single meld.
    let apart = melds.len() > 1 && melds.iter().all(|meld| meld.len() == 1);
    Node::List(
        melds
            .iter()
            .map(|meld| Node::Text(join(meld)))
            .map(|meld| if apart { Node::List(vec![meld]) } else { meld })
            .collect(),
    )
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
        Mapping::like(typed).put(Key::Cards, Node::Text(join(&addition.cards))).put(Key::To, to).finish()
    });
    out.put(Key::Meld, (!lay.melds.is_empty()).then(|| melds(&lay.melds))).put(Key::Add, added);
}

pub fn turn_node(names: &[String], turn: &Turn, typed: Option<&Node>) -> Node {
    let mut out = Mapping::like(typed);
    let take = turn.take.as_ref().and_then(|take| match take {
        Take::Count(count) => Some(Node::bare(count)),
        Take::Cards(named) => cards(named),
        Take::DownTo(card) => Some(Mapping::like(out.typed(Key::Take)).put(Key::To, Node::text(card)).finish()),
    });
    out.put(Key::Player, turn.player.map(|seat| name(names, seat))).put(Key::Bury, turn.bury.map(Node::text));
    out.put(
        Key::Draw,
        turn.draw.map(|draw| if let Draw::Named(card) = draw { Node::text(card) } else { Node::text("stock") }),
    );
    put_lay(out.put(Key::Take, take), &turn.lay);
    out.put(Key::Discard, turn.discard.map(Node::text)).finish()
}

fn show_node(names: &[String], show: &Show, typed: Option<&Node>) -> Node {
    let mut out = Mapping::like(typed);
    put_lay(out.put(Key::Player, name(names, show.player)), &show.lay);
    out.put(
        Key::Left,
        show.left.as_ref().map(|left| if left.size() == 0 { Node::List(Vec::new()) } else { hand(left) }),
    )
    .finish()
}

fn deal_node(names: &[String], deal: &Deal, typed: Option<&Node>) -> Node {
    let mut out = Mapping::like(typed);
    out.put(Key::Hands, by_player(names, &deal.hands, hand)).put(Key::Under, deal.under.map(Node::text));
    out.put(Key::Upcard, Node::text(deal.upcard)).put(Key::Stock, stock_cards(&deal.stock)).finish()
}

fn stock_node(stock: &StockSetup, typed: Option<&Node>) -> Option<Node> {
    let mut out = Mapping::like(typed);
    out.put(Key::Top, stock_cards(&stock.top)).put(Key::Count, stock.count.map(Node::bare));
    out.put(Key::Buried, cards(&stock.buried)).finish_short()
}

pub fn position_node(names: &[String], position: &Position, typed: Option<&Node>) -> Node {
    let mut out = Mapping::like(typed);
    let stock = stock_node(&position.stock, out.typed(Key::Stock));
    out.put(Key::Next, name(names, position.next)).put(Key::Hands, by_player(names, &position.hands, hand));
    out.put(Key::Melds, by_player(names, &position.melds, melds)).put(Key::Line, cards(&position.line));
    out.put(Key::Under, position.under.map(Node::text)).put(Key::Stock, stock);
    out.put(Key::UpcardInLine, Node::bare(position.upcard_in_line))
        .put(Key::MayRestart, Node::bare(position.may_restart))
        .finish()
}

fn claim_node(names: &[String], claim: &Claim, typed: Option<&Node>) -> Option<Node> {
    let mut out = Mapping::like(typed);
    out.put(Key::Outcome, claim.outcome.map(|outcome| Node::text(outcome.name())));
    out.put(Key::Winner, claim.winner.map(|seat| name(names, seat)));
    out.put(
        Key::Winners,
        claim.winners.as_ref().map(|seats| Node::List(seats.iter().map(|seat| name(names, *seat)).collect())),
    );
    Some(out.put(Key::Scores, by_player(names, &claim.scores, |score| Node::bare(score))).finish())
        .filter(|node| *node != Node::Map(Vec::new()))
}

fn put_game(out: &mut Mapping, names: &[String], game: &Game) {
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

impl From<Setting> for Node {
    fn from(setting: Setting) -> Node {
        setting.word().map_or(Node::bare(setting.number()), Node::text)
    }
}

fn rules_node(rules: &HouseRules, typed: Option<&Node>) -> Option<Node> {
    let mut out = Mapping::like(typed);
    out.put(Key::Base, Node::text(rules.base.name()));
    out.entries.extend(rules.settings().map(|setting| (setting.option().name().to_owned(), setting.into())));
    out.finish_short()
}

/// A whole document. `typed` is the tree of its source, if its user's own keys are to be kept.
pub fn document_node(document: &Document, typed: Option<&Node>) -> Node {
    let names = &document.players[..];
    let mut out = Mapping::like(typed);
    out.put(Key::Version, Node::bare(VERSION)).put(Key::Id, document.id.as_ref().map(Node::text));
    // At the top, a title or a date reads better before the game than after it.
    let own = out.own();
    out.entries.extend(own);
    out.put(Key::Rules, rules_node(&document.rules, out.typed(Key::Rules)));
    out.put(Key::Players, Node::List(names.iter().map(Node::text).collect()));
    match &document.play.match_claim {
        None => document.play.games.iter().for_each(|game| put_game(&mut out, names, game)),
        Some(claim) => {
            let games = list(&document.play.games, out.typed(Key::Games), |game, typed| {
                let mut out = Mapping::like(typed);
                put_game(out.put(Key::Id, out.typed(Key::Id).cloned()), names, game);
                out.finish()
            });
            out.put(Key::Games, games.unwrap_or(Node::List(Vec::new())));
            out.put(Key::Result, claim_node(names, claim, out.typed(Key::Result)));
        }
    }
    Node::Map(out.entries)
}
