//! Documents, states and turns in canonical form.

use super::keys::{HIDDEN_CARD, UNKNOWN_HAND, UNNAMED_DRAW, WHOLE_LINE, is_users_own};
use super::shorthand::{incident_line, short_line};
use super::steps::ListedStep;
use super::tree::{MapEntry, Value};
use super::{Document, Key, Node, Occasion, VERSION};
use crate::cards::{Card, Written, join};
use crate::engine::{
    Claim, Deal, Draw, GameRecord, Happening, Lay, Leaving, Position, Seat, Show, Shown, Stage, Start, StockSetup,
    Take, Target, Turn,
};
use crate::rules::{HouseRules, Setting};

/// The same value as the user wrote it, whose own keys are to be carried over.
type Original<'n> = Option<&'n Node<'n>>;

/// A mapping being written.
struct Mapping<'n> {
    entries: Vec<MapEntry<'n>>,
    typed: Original<'n>,
    own: Vec<MapEntry<'n>>,
}

impl<'n> Mapping<'n> {
    fn like(typed: Original<'n>) -> Mapping<'n> {
        let own = typed.map_or(&[][..], Node::entries).iter().filter(|entry| is_users_own(&entry.key.as_key()));
        Mapping { entries: Vec::new(), typed, own: own.cloned().collect() }
    }

    fn of_step(step: Option<&ListedStep<'n>>) -> Mapping<'n> {
        let own = step.into_iter().flat_map(ListedStep::own);
        Mapping { entries: Vec::new(), typed: step.map(ListedStep::body), own: own.cloned().collect() }
    }

    fn put(&mut self, key: Key, value: impl Into<Option<Node<'n>>>) -> &mut Self {
        self.entries.extend(value.into().map(|value| MapEntry { key: Value::Text(key.name().into()).into(), value }));
        self
    }

    /// A flag that is false if it is left out.
    fn flag(&mut self, key: Key, is_set: bool) -> &mut Self {
        self.put(key, is_set.then(|| Node::bare(true)))
    }

    fn typed(&self, key: Key) -> Original<'n> {
        self.typed?.get(key)
    }

    fn put_own(&mut self) {
        self.entries.append(&mut self.own);
    }

    fn finish(&mut self) -> Node<'n> {
        self.put_own();
        Value::Map(std::mem::take(&mut self.entries)).into()
    }

    /// The mapping; or `None` if it is empty; or just the value, if its only key is in `may_stand_alone`.
    fn finish_short(&mut self, may_stand_alone: &[Key]) -> Option<Node<'n>> {
        let whole = self.finish();
        match whole.entries() {
            [] => None,
            [_] => may_stand_alone.iter().find_map(|key| whole.get(*key).cloned()).or(Some(whole)),
            _ => Some(whole),
        }
    }
}

fn list<'n, T>(items: &[T], typed: Original<'n>, write: impl Fn(&T, Original<'n>) -> Node<'n>) -> Option<Node<'n>> {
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
        .then(|| Node::text(join(cards.iter().map(|card| card.map_or(HIDDEN_CARD.into(), |card| card.to_string())))))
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
    out.put(Key::Swap, list(&lay.swaps, None, |swap, _| Node::text(swap.written())));
    out.put(Key::Meld, (!lay.melds.is_empty()).then(|| melds(&lay.melds))).put(Key::Add, added);
}

pub fn turn_node<'n>(names: &[String], turn: &Turn, typed: Option<&ListedStep<'n>>) -> Node<'n> {
    let mut out = Mapping::of_step(typed);
    let take = turn.take.as_ref().and_then(|take| match take {
        Take::Count(count) => Some(Node::bare(count)),
        Take::Cards(named) => cards(named),
        Take::All => Some(Node::text(WHOLE_LINE)),
        Take::DownTo(card) => Some(
            Mapping::like(out.typed(Key::Take).or(out.typed(Key::Wipe))).put(Key::Deepest, Node::text(card)).finish(),
        ),
    });
    out.put(Key::Player, turn.player.map(|seat| name(names, seat)));
    out.put(Key::Bury, turn.buries().then(|| turn.bury.map_or(Node::text(HIDDEN_CARD), Node::text)));
    let drawn = |draw| if let Draw::Named(card) = draw { Node::text(card) } else { Node::text(UNNAMED_DRAW) };
    out.put(Key::Draw, turn.draw.map(drawn));
    put_lay(out.put(Key::Take, take), &turn.lay);
    out.put(Key::Discard, turn.discard.map(Node::text)).flag(Key::Stands, turn.stands).finish()
}

pub fn incident_node<'n>(names: &[String], happening: &Happening, typed: Option<&ListedStep<'n>>) -> Node<'n> {
    // The user's own keys within a `now` stay there.
    let is_now = matches!(happening, Happening::Now(_));
    let mut out = if is_now { Mapping::like(typed.map(|step| step.item)) } else { Mapping::of_step(typed) };
    out.put(Key::Concerned, happening.player().map(|seat| name(names, seat)));
    match happening {
        Happening::Now(now) => {
            let mut inner = Mapping::like(out.typed(Key::Now));
            let (stock, none) = (inner.typed(Key::Stock), || Node::list([]));
            let hands =
                now.hands.iter().map(|(seat, own)| (*seat, own.as_ref().map_or(Node::text(UNKNOWN_HAND), hand)));
            inner.put(Key::Next, now.next.map(|seat| name(names, seat))).put(Key::Hands, by_player(names, hands));
            inner.put(Key::Melds, by_player(names, now.melds.iter().map(|(seat, own)| (*seat, melds(own)))));
            inner.put(Key::Line, now.line.as_ref().map(|line| cards(line).unwrap_or_else(none)));
            inner.put(Key::Under, now.under.map(Node::text));
            inner.put(Key::Stock, now.stock.as_ref().map(|own| stock_node(own, stock).unwrap_or_else(none)));
            inner.put(Key::UpcardInLine, now.upcard_in_line.map(Node::bare));
            out.put(Key::Now, inner.put(Key::MayRestart, now.may_restart.map(Node::bare)).finish())
        }
        Happening::Leaves { how: Leaving::Resigns, .. } => out.flag(Key::Resigns, true),
        Happening::Leaves { how: Leaving::Forfeits, .. } => out.flag(Key::Forfeits, true),
        Happening::Penalty { points, .. } => out.put(Key::Penalty, Node::bare(points)),
    }
    .finish()
}

pub fn show_node<'n>(names: &[String], show: &Show, typed: Option<&ListedStep<'n>>) -> Node<'n> {
    let mut out = Mapping::of_step(typed);
    put_lay(out.put(Key::Player, name(names, show.player)), &show.lay);
    out.put(Key::Left, show.left.as_ref().map(|left| if left.size() == 0 { Node::list([]) } else { hand(left) }))
        .finish()
}

pub fn deal_node<'n>(names: &[String], deal: &Deal, typed: Original<'n>) -> Node<'n> {
    let mut out = Mapping::like(typed);
    out.put(Key::DealtHands, by_player(names, hands(&deal.hands))).put(Key::Under, deal.under.map(Node::text));
    out.put(Key::Upcard, Node::text(deal.upcard)).put(Key::DealtStock, face_down(&deal.stock));
    out.flag(Key::DealStands, deal.stands).finish()
}

fn stock_node<'n>(stock: &StockSetup, typed: Original<'n>) -> Option<Node<'n>> {
    let mut out = Mapping::like(typed);
    out.put(Key::Top, face_down(&stock.top)).put(Key::Count, stock.count.map(Node::bare));
    out.put(Key::Buried, cards(&stock.buried)).finish_short(&[Key::Top, Key::Count])
}

pub fn position_node<'n>(names: &[String], position: &Position, typed: Original<'n>) -> Node<'n> {
    let mut out = Mapping::like(typed);
    let stock = stock_node(&position.stock, out.typed(Key::Stock));
    // Only the next player's hand is required.
    let has_hand = position.hands.iter().any(|(seat, _)| *seat == position.next);
    let unknown = (!has_hand).then(|| (position.next, Node::text(UNKNOWN_HAND)));
    out.put(Key::Next, name(names, position.next))
        .put(Key::Hands, by_player(names, hands(&position.hands).chain(unknown)));
    out.put(Key::Melds, by_player(names, position.melds.iter().map(|(seat, own)| (*seat, melds(own)))))
        .put(Key::Line, cards(&position.line));
    out.put(Key::Under, position.under.map(Node::text)).put(Key::Stock, stock);
    out.put(Key::UpcardInLine, Node::bare(position.upcard_in_line))
        .put(Key::MayRestart, Node::bare(position.may_restart));
    out.flag(Key::StateStands, position.stands)
        .put(Key::Resigned, list(&position.gone, None, |seat, _| name(names, *seat)));
    let penalties = position.penalties.iter().map(|(seat, points)| (*seat, Node::bare(points)));
    out.put(Key::Penalties, by_player(names, penalties)).finish()
}

fn claim_node<'n>(names: &[String], claim: &Claim, typed: Original<'n>) -> Option<Node<'n>> {
    let mut out = Mapping::like(typed);
    out.put(Key::Outcome, claim.outcome.map(|outcome| Node::text(outcome.name())));
    out.put(Key::Winner, claim.winner.map(|seat| name(names, seat)));
    out.put(Key::Winners, claim.winners.as_ref().map(|seats| Node::list(seats.iter().map(|seat| name(names, *seat)))));
    out.put(Key::Scores, by_player(names, claim.scores.iter().map(|(seat, score)| (*seat, Node::bare(score)))));
    out.put(Key::ClaimedNext, claim.next.map(|seat| name(names, seat)));
    out.put(Key::Wins, by_player(names, claim.wins.iter().map(|(seat, wins)| (*seat, Node::bare(wins)))));
    let of_game = |game: &Claim, typed| claim_node(names, game, typed).unwrap_or(Value::Map(Vec::new()).into());
    let games =
        claim.games.as_ref().map(|games| list(games, out.typed(Key::Results), of_game).unwrap_or(Node::list([])));
    out.put(Key::Results, games).finish_short(&[])
}

/// How turns are written.
#[derive(Clone, Copy)]
pub enum Form {
    Mappings,
    /// Mappings, but a game's only turn is written as `move`.
    Proposal,
    /// Lines, except for a turn that has notes. Players' names are left out before `named_from` (a game and a turn
    /// index), since up to there they are known to be right.
    Short {
        named_from: Option<(usize, usize)>,
    },
}

fn put_game(out: &mut Mapping, names: &[String], game: &GameRecord, number: usize, form: Form) {
    match &game.start {
        Start::Deal(deal) => {
            let node = deal_node(names, deal, out.typed(Key::Deal));
            out.put(Key::Dealer, deal.dealer.map(|seat| name(names, seat))).put(Key::Deal, node)
        }
        Start::Unrecorded { dealer } => out.put(Key::Dealer, dealer.map(|seat| name(names, seat))),
        Start::Position(position) => out.put(Key::State, position_node(names, position, out.typed(Key::State))),
    };
    let (turns, shows) = out.typed.map(|game| (game.turns(), game.showdown())).unwrap_or_default();
    let line_of_turn = |index: usize, named_from: Option<(usize, usize)>| {
        let turn = &game.turns[index];
        // A foul keeps its name, since the foul may be that the wrong player moved.
        let needs_name = turn.stands || named_from.is_some_and(|first| (number, index) >= first);
        short_line(&Turn { player: turn.player.filter(|_| needs_name), ..turn.clone() }, names)
    };
    let entry = |(at, stage): (usize, Stage)| {
        let mapping = match stage {
            Stage::Turn(index) => turn_node(names, &game.turns[index], turns.get(at)),
            Stage::Incident { index, .. } => incident_node(names, &game.incidents[index].what, turns.get(at)),
            _ => return None,
        };
        let line = match (form, stage) {
            (Form::Short { .. }, _) if mapping.users_keys() > 0 => None,
            (Form::Short { named_from }, Stage::Turn(index)) => line_of_turn(index, named_from),
            (Form::Short { .. }, Stage::Incident { index, .. }) => incident_line(&game.incidents[index].what, names),
            _ => None,
        };
        Some(line.map_or(mapping, Node::text))
    };
    let mut written: Vec<Node> = game.steps().enumerate().map_while(entry).collect();
    let is_proposal = game.incidents.is_empty() && (out.typed(Key::Move).is_some() || matches!(form, Form::Proposal));
    match written.len() {
        1 if is_proposal => out.put(Key::Move, written.pop()),
        count => out.put(Key::Turns, (count > 0).then(|| Node::list(written))),
    };
    let shown = game.showdown.iter().enumerate().map(|(index, show)| show_node(names, show, shows.get(index)));
    out.put(Key::Showdown, (!game.showdown.is_empty()).then(|| Node::list(shown)));
    out.put(Key::Result, claim_node(names, &game.claim, out.typed(Key::Result)));
}

impl From<Setting> for Node<'_> {
    fn from(setting: Setting) -> Self {
        setting.word().map_or(Node::bare(setting.number()), Node::text)
    }
}

pub fn rules_node<'n>(rules: &HouseRules, typed: Original<'n>) -> Option<Node<'n>> {
    let mut out = Mapping::like(typed);
    out.put(Key::Base, Node::text(rules.base.name()));
    for setting in rules.settings() {
        out.put(Key::Option(setting.option()), Node::from(setting));
    }
    out.finish_short(&[Key::Base])
}

/// A whole document. `typed` is the tree of its source, if its user's own keys are to be kept.
pub fn document_node<'n>(document: &Document, typed: Original<'n>) -> Node<'n> {
    document_node_in(Form::Mappings, document, typed)
}

pub fn document_node_in<'n>(form: Form, document: &Document, typed: Original<'n>) -> Node<'n> {
    let names = &document.players[..];
    let mut out = Mapping::like(typed);
    out.put(Key::Schema, out.typed(Key::Schema).cloned());
    out.put(Key::Version, Node::bare(VERSION)).put(Key::Id, document.id.as_ref().map(Node::text));
    let Occasion { date, event, site } = &document.occasion;
    for (key, text) in [(Key::Date, date), (Key::Event, event), (Key::Site, site)] {
        out.put(key, text.as_ref().map(Node::text));
    }
    // At the top, a title or a date reads better before the game than after it.
    out.put_own();
    out.put(Key::Rules, rules_node(&document.rules, out.typed(Key::Rules)));
    out.put(Key::Players, Node::list(names.iter().map(Node::text)));
    match &document.play.match_claim {
        None => document.play.games.iter().for_each(|game| put_game(&mut out, names, game, 0, form)),
        Some(claim) => {
            let typed = out.typed(Key::Games).map_or(&[][..], Node::items);
            let games = document.play.games.iter().enumerate().map(|(number, game)| {
                let mut out = Mapping::like(typed.get(number));
                for key in [Key::Id, Key::Date, Key::Event, Key::Site] {
                    out.put(key, out.typed(key).cloned());
                }
                put_game(&mut out, names, game, number, form);
                out.finish()
            });
            out.put(Key::Games, Node::list(games));
            out.put(Key::Result, claim_node(names, claim, out.typed(Key::Result)));
        }
    }
    Value::Map(out.entries).into()
}
