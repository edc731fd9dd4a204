//! The small phrases that every report is made of, and how they look.

use crate::cards::{Card, CardSet, Slot, Written, join};
use crate::case::Case;
use crate::engine::{GameEnd, Hand, Lay, Meld, MeldRules, Outcome, Seat, Seats, Standing, State, Target, Turn};
use crate::record::escape_controls;
use crate::rules::HouseRules;
use anstyle::{AnsiColor, Style};
use std::borrow::{Borrow, Cow};
use std::fmt::Display;

/// Appends a line to a string.
macro_rules! say {
    ($out:expr) => { $out.push('\n') };
    ($out:expr, $($text:tt)+) => {{
        $out.push_str(format!($($text)+).trim_end_matches(' '));
        $out.push('\n');
    }};
}
pub(crate) use say;

/// How text is styled for its reader.
#[derive(Clone, Copy, Debug, Default)]
pub struct Look {
    pub colour: bool,
    /// Suits as signs, not letters.
    pub signs: bool,
}

impl Look {
    pub fn paint(self, style: Style, text: impl Display) -> String {
        if self.colour { format!("{style}{text}{style:#}") } else { text.to_string() }
    }

    pub fn bold(self, text: impl Display) -> String {
        self.paint(Style::new().bold(), text)
    }

    pub fn card(self, card: Card) -> String {
        let Some((rank, suit)) = card.rank().zip(card.suit()).filter(|_| self.signs) else { return card.to_string() };
        let text = format!("{}{}", rank.name(), suit.sign());
        if suit.is_red() { self.paint(AnsiColor::Red.on_default(), text) } else { text }
    }

    pub fn cards(self, cards: impl IntoIterator<Item = Card>) -> String {
        join(cards.into_iter().map(|card| self.card(card)))
    }

    pub fn slots(self, slots: &[Slot]) -> String {
        let pin = |slot: &Slot| slot.pin.map_or(String::new(), |pin| format!("={}", self.card(pin)));
        join(slots.iter().map(|slot| self.card(slot.card) + &pin(slot)))
    }

    /// A meld by its highest reading, with what each wild card stands for.
    pub fn scored(self, rules: MeldRules, meld: &Meld) -> String {
        let pinned = |(slot, card): (Slot, Card)| Slot { card: slot.card, pin: (slot.card != card).then_some(card) };
        self.slots(&rules.spread(meld).into_iter().map(pinned).collect::<Written>())
    }

    /// Like `scored`, except that a clean meld is shown clean.
    pub fn meld(self, rules: MeldRules, meld: &Meld) -> String {
        self.scored(rules, &rules.as_shown(meld).unwrap_or(*meld))
    }

    pub fn melds(self, rules: MeldRules, melds: &[Meld]) -> String {
        if_empty(joined(melds.iter().map(|meld| self.meld(rules, meld)), " | "), "none")
    }

    pub fn hand(self, hand: Hand) -> String {
        let known = self.cards(hand.known.iter());
        match hand.hidden {
            Some(0) => if_empty(known, "none"),
            Some(hidden) if known.is_empty() => format!("{hidden} hidden"),
            Some(hidden) => format!("{known} and {hidden} hidden"),
            None if known.is_empty() => "not recorded".into(),
            None => format!("{known} and others not recorded"),
        }
    }

    pub fn line(self, line: &[Card]) -> String {
        if line.is_empty() { "empty".into() } else { format!("{} (top)", self.cards(line.iter().copied())) }
    }

    /// "8H 8D and jokers", if more than jokers are wild.
    pub fn wilds(self, state: &State) -> Option<String> {
        let suited = state.meld_rules().wilds.suited();
        (!suited.is_empty()).then(|| format!("{} and jokers", self.cards(suited.iter())))
    }

    pub fn stock(self, state: &State) -> String {
        state.stock().count().map_or("not counted".into(), |count| counted(count, "card"))
    }

    /// What a lay changes, as verb phrases. `ending` is the verbs' suffix: "s" to narrate, or "" to advise.
    pub fn lay(self, state: &State, seat: Seat, lay: &Lay, ending: &str) -> Vec<String> {
        let (earlier, rules) = (state.melds(seat), state.meld_rules());
        let cards = |meld: &Written| meld.iter().map(|slot| slot.card).collect::<CardSet>();
        let mut gone: Vec<&Meld> = if lay.is_table { earlier.iter().collect() } else { Vec::new() };
        let is_changed =
            |meld: &&Written| gone.iter().position(|old| old.cards == cards(meld)).map(|at| gone.remove(at)).is_none();
        let melds = joined(lay.melds.iter().filter(is_changed).map(|meld| self.slots(meld)), " | ");
        let laid = match joined(gone.iter().map(|meld| self.meld(rules, meld)), " | ") {
            gone if !gone.is_empty() => Some(format!("rearrange{ending} {gone} into {}", if_empty(melds, "none"))),
            _ => (!melds.is_empty()).then(|| format!("lay{ending} {melds}")),
        };
        let swapped = lay.swaps.iter().map(|swap| {
            let freed = state.place_swap(seat, swap, earlier).ok();
            let freed = freed.map_or("a wild card".into(), |(at, wild)| {
                format!("the {} of {}", self.card(wild), self.slots(&rules.written(&earlier[at])))
            });
            format!("swap{ending} {} for {freed}", self.card(swap.card))
        });
        let added = lay.additions.iter().map(|addition| {
            let to = match (&addition.to, &state.candidates(addition, earlier)[..]) {
                (Target::Holding(cards), _) => self.cards(cards.iter().copied()),
                (_, [meld]) => self.slots(&rules.written(&earlier[*meld])),
                (Target::Number(number), _) => format!("meld {number}"),
                (Target::WhereItFits, _) => "a meld".into(),
            };
            format!("add{ending} {} to {to}", self.slots(&addition.cards))
        });
        swapped.chain(laid).chain(added).collect()
    }

    /// A turn that the solver found, as advice. If it made up a discard from the hidden cards, that is not named.
    pub fn advice(self, state: &State, turn: &Turn, with_take: bool) -> String {
        let owned = state.held_during(&Turn { bury: None, ..turn.clone() }).plus(state.player(state.next()).melded());
        let left = owned.minus(state.melds_after(&turn.lay).iter().map(|meld| meld.cards).sum());
        let is_known = turn.discard.is_none_or(|card| left.contains(card));
        let (take, discard) = (turn.take.clone().filter(|_| with_take), turn.discard.filter(|_| is_known));
        let mut verbs = self.verbs(state, &Turn { take, discard, ..turn.clone() }, "");
        verbs.extend((!is_known).then(|| "discard one of the hidden cards".into()));
        listed(verbs, "and")
    }

    /// A turn in words, from the state before it.
    pub fn turn(self, state: &State, turn: &Turn, ending: &str) -> String {
        let verbs = self.verbs(state, turn, ending);
        if verbs.is_empty() { format!("play{ending} nothing") } else { listed(verbs, "and") }
    }

    fn verbs(self, state: &State, turn: &Turn, ending: &str) -> Vec<String> {
        let bury = if ending.is_empty() { "bury" } else { "buries" };
        let buried =
            turn.buries().then(|| format!("{bury} {}", turn.bury.map_or("a card".into(), |card| self.card(card))));
        let drawn = turn.draw.map(|_| match state.drawn_by(turn) {
            Some(card) => format!("draw{ending} {}", self.card(card)),
            None => format!("draw{ending} from the stock"),
        });
        let taken = turn.take.as_ref().map(|take| match state.depth(take).map(|depth| state.top_of_line(depth)) {
            Ok([card]) => format!("take{ending} {} from the line", self.card(*card)),
            Ok(cards) if cards.len() == state.line().len() => {
                format!("wipe{ending} the whole line ({})", self.cards(cards.iter().copied()))
            }
            Ok(cards) => format!("take{ending} {} cards ({})", cards.len(), self.cards(cards.iter().copied())),
            Err(_) => format!("take{ending} from the line"),
        });
        let laid = self.lay(state, turn.player.unwrap_or(state.next()), &turn.lay, ending);
        let discarded = turn.discard.map(|card| format!("discard{ending} {}", self.card(card)));
        buried.into_iter().chain(drawn).chain(taken).chain(laid).chain(discarded).collect()
    }
}

pub fn if_empty(text: String, word: &str) -> String {
    if text.is_empty() { word.into() } else { text }
}

pub fn joined<T: Borrow<str>>(items: impl IntoIterator<Item = T>, between: &str) -> String {
    Vec::from_iter(items).join(between)
}

/// "A, B and C".
pub fn listed<T: Borrow<str>>(items: impl IntoIterator<Item = T>, conjunction: &str) -> String {
    match &Vec::from_iter(items)[..] {
        [rest @ .., last] if !rest.is_empty() => format!("{} {conjunction} {}", rest.join(", "), last.borrow()),
        items => items.concat(),
    }
}

/// "1 card", "2 cards".
pub fn counted(count: impl TryInto<u64> + Display + Copy, noun: &str) -> String {
    format!("{count} {noun}{}", if count.try_into().ok() == Some(1) { "" } else { "s" })
}

pub fn card_names(cards: impl IntoIterator<Item = Card>) -> Vec<String> {
    cards.into_iter().map(|card| card.to_string()).collect()
}

/// The names of the cards that are wild, with the joker last.
pub fn wild_cards(rules: MeldRules) -> Vec<String> {
    card_names(rules.wilds.suited().iter().chain([Card::JOKER]))
}

/// The players' names, made safe to print.
#[derive(Clone, Copy)]
pub struct Names<'a>(pub &'a [String]);

impl<'a> Names<'a> {
    pub fn of(self, seat: Seat) -> Cow<'a, str> {
        escape_controls(&self.0[seat.index()])
    }

    /// The name of the player concerned, if one is.
    pub fn or_someone(self, seat: Option<Seat>) -> Cow<'a, str> {
        seat.map_or("the player".into(), |seat| self.of(seat))
    }

    pub fn all(self, seats: Seats) -> String {
        if seats.is_empty() { "nobody".into() } else { listed(seats.iter().map(|seat| self.of(seat)), "and") }
    }

    /// The width of the longest.
    pub fn width(self) -> usize {
        Seat::all(self.0.len()).map(|seat| self.of(seat).chars().count()).max().unwrap_or(0)
    }

    /// How a game ended, as a sentence with no full stop.
    pub fn result(self, end: &GameEnd) -> String {
        let result = &end.result;
        let winners = result.winners.unwrap_or_default();
        let points = winners.iter().next().zip(result.scores.as_ref()).map(|(seat, scores)| scores[seat.index()]);
        let unscored = if end.proved { ", whatever cards are hidden" } else { " (as claimed)" };
        let points = points.map_or(unscored.into(), |points| format!(" with {}", counted(points, "point")));
        let who = self.all(winners);
        match (result.outcome, result.next) {
            (Outcome::WentOut, _) => format!("{who} went out and wins"),
            (Outcome::StockOut, _) if result.winners.is_none() => {
                "The stock ran out, and hidden cards leave the winner unknown".into()
            }
            (Outcome::StockOut, _) if winners.sole().is_some() => format!("The stock ran out, and {who} wins{points}"),
            (Outcome::StockOut, _) => format!("The stock ran out, and {who} share the win{points}"),
            (Outcome::Resigned, _) if result.gone.is_empty() => format!("{who} wins by resignation"),
            (Outcome::Resigned, _) => format!("{} left the game, and {who} wins", self.all(result.gone)),
            (Outcome::Abandoned, _) => "The game was abandoned, and counts for nobody".into(),
            (_, Some(next)) => format!("The game is unfinished, and {} is next", self.of(next)),
            _ => "The deal is void, and the same dealer deals again".into(),
        }
    }

    pub fn standing(self, standing: &Standing) -> String {
        let wins = Seat::all(self.0.len()).map(|seat| format!("{} {}", self.of(seat), standing.wins[seat.index()]));
        format!("{} (games won: {})", self.match_result(standing), joined(wins, ", "))
    }

    pub fn match_result(self, standing: &Standing) -> String {
        match standing.winners.map(Seats::sole) {
            Some(Some(winner)) => format!("{} wins the match", self.of(winner)),
            Some(None) => "The match is unfinished".into(),
            None => "Hidden cards leave the match undecided".into(),
        }
    }
}

impl Case<'_> {
    pub(crate) fn names(&self) -> Names<'_> {
        Names(&self.document.players)
    }

    pub(crate) fn rules_text(&self) -> String {
        rules_text(&self.document.rules, self.document.players.len())
    }
}

/// "chennai rules, with line_limit: 10".
pub fn rules_text(rules: &HouseRules, players: usize) -> String {
    let changes: Vec<String> = rules.changes(players).map(|setting| setting.to_string()).collect();
    let with = if changes.is_empty() { String::new() } else { format!(", with {}", changes.join(", ")) };
    format!("{} rules{with}", rules.base.name())
}
