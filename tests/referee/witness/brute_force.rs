//! With only a few cards hidden, the verdict is that of playing out every way to name them.

use super::{is_undecided, scaled};
use crate::common::*;
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde_json::{Value, json};
use std::collections::BTreeSet;
use vazhushal::{Card, CardSet, Game, Lay, Outcome, Rank, Seat, Show, Slot, State, Suit, Take, Target, Turn};

fn cards(text: &str) -> Vec<Card> {
    text.split_whitespace().map(|card| card.parse().unwrap()).collect()
}

fn text<T: ToString>(cards: impl IntoIterator<Item = T>) -> String {
    cards.into_iter().map(|card| card.to_string()).collect::<Vec<_>>().join(" ")
}

fn suited() -> impl Iterator<Item = Card> {
    Suit::ALL.into_iter().flat_map(|suit| (1..=13).map(move |rank| Card::new(Rank::new(rank).unwrap(), suit)))
}

/// A start in which every card has a place, some of them hidden, and turns from there.
struct Small {
    /// The document without its turns. Each `XX` is one of `hidden`.
    start: Value,
    hidden: Vec<Card>,
    /// Each with whether it buries a card unseen.
    turns: Vec<(Turn, bool)>,
}

/// What all the ways to name the hidden cards come to.
#[derive(Default)]
struct Truth {
    /// The most turns that any allows; `None` if none allows the start.
    turns: Option<usize>,
    /// Every list of scores at a stock-out after the last turn.
    scores: BTreeSet<Vec<i32>>,
}

fn state_of(start: &Value, names: &[Card]) -> Option<State> {
    let full = names.iter().fold(start.to_string(), |text, card| text.replacen("XX", &card.to_string(), 1));
    Game::read(full).ok()?.state().cloned()
}

fn orders(cards: CardSet) -> Vec<Vec<Card>> {
    let after = |first: Card| orders(cards.without(first)).into_iter().map(move |rest| [vec![first], rest].concat());
    if cards.is_empty() { vec![vec![]] } else { cards.distinct().flat_map(after).collect() }
}

/// Every score that a showdown can give, with each card kept or in a meld, and one wild card of a meld pinned or not.
fn showdowns(state: &State, seat: Seat, cards: &[Card], table: &mut Vec<Vec<Slot>>, scores: &mut BTreeSet<i32>) {
    let Some((&first, rest)) = cards.split_first() else {
        let mut after = state.clone();
        return scores
            .extend(after.show(&Show::new(seat, Lay::rearranged(table.clone()))).ok().map(|()| after.score(seat)));
    };
    showdowns(state, seat, rest, table, scores);
    for chosen in 0..1 << rest.len() {
        let part =
            |inside: usize| Vec::from_iter((0..rest.len()).filter(|at| chosen >> at & 1 == inside).map(|at| rest[at]));
        let (meld, rules): (Vec<Slot>, _) =
            (part(1).into_iter().chain([first]).map(Slot::from).collect(), state.meld_rules());
        let pin =
            |pin| Vec::from_iter(meld.iter().map(|slot| Slot { pin: slot.card.is_joker().then_some(pin), ..*slot }));
        let pins =
            suited().take(if rules.judge(meld.clone()).is_ok() && meld.contains(&Card::JOKER.into()) { 52 } else { 0 });
        for meld in pins.map(pin).chain([meld.clone()]).filter(|meld| rules.judge(meld.clone()).is_ok()) {
            table.push(meld);
            showdowns(state, seat, &part(0), table, scores);
            table.pop();
        }
    }
}

impl Small {
    /// Hides `count` cards of a full start, from among the first so many at each of the `pointers`.
    fn hiding(mut start: Value, pointers: &[(&str, usize)], count: usize, random: &mut ChaCha8Rng) -> Small {
        let mut places: Vec<(&str, usize)> =
            pointers.iter().flat_map(|(pointer, cards)| (0..*cards).map(move |at| (*pointer, at))).collect();
        places.shuffle(random);
        let hide = |(pointer, at): (&str, usize)| {
            let value = start.pointer_mut(pointer).unwrap();
            let mut words: Vec<String> = value.as_str().unwrap().split(' ').map(String::from).collect();
            let card = std::mem::replace(&mut words[at], "XX".into()).parse().unwrap();
            *value = text(words).into();
            card
        };
        Small { hidden: places.into_iter().take(count).map(hide).collect(), start, turns: Vec::new() }
    }

    fn document(&self, result: Value) -> Value {
        let turn = |(turn, buries_unseen): &(Turn, bool)| {
            let add = turn.lay.additions.iter().map(|addition| {
                json!({"cards": text(&addition.cards), "to": if let Target::Number(to) = addition.to { Some(to) } else { None }})
            });
            json!({
                "bury": if *buries_unseen { Some("XX".into()) } else { turn.bury.map(|card| card.to_string()) },
                "draw": turn.draw.map(|_| "stock"),
                "take": if let Some(Take::Count(count)) = turn.take { Some(count) } else { None },
                if turn.lay.is_table { "table" } else { "meld" }: Vec::from_iter(turn.lay.melds.iter().map(text)),
                "add": (add.len() > 0).then(|| Vec::from_iter(add)),
                "discard": turn.discard.map(|card| card.to_string()),
            })
        };
        with(&self.start, json!({"turns": Vec::from_iter(self.turns.iter().map(turn)), "result": result}))
    }

    fn truth(&self, may_meld: &[bool]) -> Truth {
        let mut truth = Truth::default();
        for state in
            orders(self.hidden.iter().copied().collect()).iter().filter_map(|names| state_of(&self.start, names))
        {
            self.play_on(&state, 0, may_meld, &mut truth);
        }
        truth
    }

    fn play_on(&self, state: &State, played: usize, may_meld: &[bool], truth: &mut Truth) {
        truth.turns = truth.turns.max(Some(played));
        if let Some((turn, buries_unseen)) = self.turns.get(played) {
            let hand = state.to_move().map_or(CardSet::EMPTY, |seat| state.hand(seat).known);
            let turns = if *buries_unseen {
                hand.distinct().map(|card| turn.clone().bury(card)).collect()
            } else {
                vec![turn.clone()]
            };
            for turn in turns {
                let mut after = state.clone();
                after.play(&turn).into_iter().for_each(|()| self.play_on(&after, played + 1, may_meld, truth));
            }
        } else if state.result().outcome == Outcome::StockOut && !may_meld.is_empty() {
            let with_seat = |lists: Vec<Vec<i32>>, seat: Seat| {
                let mut scores = BTreeSet::from([state.score(seat)]);
                let all: Vec<Card> =
                    state.melds(seat).iter().flat_map(|meld| meld.cards()).chain(state.hand(seat).known).collect();
                if may_meld[seat.index()] {
                    showdowns(state, seat, &all, &mut Vec::new(), &mut scores);
                }
                lists.iter().flat_map(|list| scores.iter().map(move |score| [&list[..], &[*score]].concat())).collect()
            };
            truth.scores.extend(state.seats().fold(vec![vec![]], with_seat));
        }
    }

    /// Plays up to so many turns from a full state, taking from the line when it can.
    fn play(&mut self, mut state: State, turns: usize, random: &mut ChaCha8Rng) {
        while let Some(seat) = state.to_move().filter(|_| self.turns.len() < turns) {
            let (moves, hand) = (state.legal_moves(), Vec::from_iter(state.hand(seat).known));
            let any = |random: &mut ChaCha8Rng| *hand.choose(random).unwrap();
            let plain = [
                Turn::drawing().discard(any(random)),
                Turn::drawing().bury(any(random)).discard(state.stock_top().unwrap()),
            ];
            let fuller = [moves.takes.choose(random).cloned(), moves.draw.filter(|_| random.random_ratio(1, 3))];
            let Some(mut turn) = fuller.into_iter().flatten().chain(plain).find(|turn| state.play(turn).is_ok()) else {
                return;
            };
            turn.draw = turn.draw.and(Turn::drawing().draw);
            let buries_unseen = turn.bury.is_some() && random.random_ratio(3, 4);
            self.turns.push((turn, buries_unseen));
        }
    }

    /// Makes a discard another of the cards in play.
    fn mutate(&mut self, random: &mut ChaCha8Rng) {
        let in_play: Vec<Card> =
            self.turns.iter().filter_map(|(turn, _)| turn.discard).chain(self.hidden.iter().copied()).collect();
        let at = random.random_range(0..self.turns.len().max(1));
        self.turns.iter_mut().skip(at).take(1).for_each(|(turn, _)| turn.discard = in_play.choose(random).copied());
    }
}

/// Two players with a few cards that go well together.
fn position(rules: Value, stock: usize, random: &mut ChaCha8Rng) -> Small {
    let mut live = cards("4H 4H 5H 5H 6H 6H 7H 3H 5S 5D 5C 4S 4D KS 2C JK");
    live.shuffle(random);
    let melds = if random.random_ratio(1, 2) { cards("9C 10C JC") } else { vec![] };
    let sizes = [random.random_range(2..=5), random.random_range(1..=4), stock, 3];
    let [a, b, stock, line] = sizes.map(|size| live.split_off(live.len() - size));
    let pointers = [("/state/hands/A", a.len()), ("/state/hands/B", b.len()), ("/state/stock/top", stock.len())];
    let start = laid_out(rules, [a, b, stock, line, melds]);
    let mut small = Small::hiding(start.clone(), &pointers, 5, random);
    small.play(state_of(&start, &[]).unwrap(), 6, random);
    small
}

/// A take that needs a second 5H in hand, and then turns that show hidden cards in any order.
fn twin(random: &mut ChaCha8Rng) -> Small {
    let [a, b, stock, line] = ["5H 2C KS KD 4H 6H", "7D 8S", "9C 9C 2D", "KH 5H 3C"].map(cards);
    let start = laid_out(json!({"opener": "pure-sequence"}), [a, b, stock, line, vec![]]);
    let mut small =
        Small::hiding(start, &[("/state/hands/A", 2), ("/state/hands/B", 2), ("/state/stock/top", 1)], 5, random);
    small.turns.push((Turn::taking(3).meld(cards("KS KH KD")).meld(cards("4H 5H 6H")).discard(cards("3C")[0]), false));
    small.turns.extend(small.hidden[..3].iter().map(|card| (Turn::drawing().discard(*card), false)));
    small
}

/// The hands of A and B, the stock, the line and a meld of B's. A third player, who has resigned, holds the rest.
fn laid_out(rules: Value, [a, b, stock_cards, line, melds]: [Vec<Card>; 5]) -> Value {
    let pack: CardSet = suited().chain(suited()).chain([Card::JOKER]).collect();
    let rest = pack.minus([&a, &b, &stock_cards, &line, &melds].into_iter().flatten().copied().collect());
    let state = json!({
        "next": "A", "hands": {"A": text(&a), "B": text(&b), "C": text(rest)}, "resigned": ["C"],
        "melds": {"B": Vec::from_iter((!melds.is_empty()).then(|| text(&melds)))},
        "line": text(&line), "stock": {"top": text(&stock_cards), "count": stock_cards.len()},
    });
    json!({"rules": with(&rules, json!({"decks": 2, "jokers": 1})), "players": ["A", "B", "C"], "state": state})
}

/// A whole deal in which a few cards are hidden, with a joker as the upcard and hands that nearly have openers and doubles.
fn deal(random: &mut ChaCha8Rng) -> Option<Small> {
    let mut live = cards("4H 4H 5H 6H 6H 9S KD 3S QC");
    live.shuffle(random);
    let [a, b, top] = [3, 3, 3].map(|size| live.split_off(live.len() - size));
    let a = [a, cards("AS 2S 7S 8D 9D JD AC 2C 5C 6C")].concat();
    let b = [b, cards("5S 6S JS AD 2D 4D 7D 8C 9C 10H")].concat();
    let pack: CardSet = suited().chain(suited()).collect();
    let rest = pack.minus([&a, &b, &top].into_iter().flatten().copied().collect());
    let rules = json!({
        "decks": 2, "jokers": 1, "opener": "pure-sequence", "redeal_doubles": random.random_range(0..=1),
        "joker_upcard": *["restart", "redraw", "free"].choose(random)?,
    });
    let deal =
        json!({"hands": {"A": text(&a), "B": text(&b)}, "upcard": "JK", "stock": text(top.into_iter().chain(rest))});
    let start = json!({"rules": rules, "players": ["A", "B"], "dealer": "A", "deal": deal});
    let pointers = ["/deal/hands/A", "/deal/hands/B", "/deal/stock"].map(|pointer| (pointer, 3));
    let mut small = Small::hiding(start.clone(), &pointers, 5, random);
    // The turns are played as if the deal had no rules to keep.
    let mut lax = with(&start, json!({"rules": with(&rules, json!({"redeal_doubles": 0, "joker_upcard": "free"}))}));
    if rules["joker_upcard"] == "restart" {
        small.turns.push((Turn::taking(1).discard(Card::JOKER), false));
        let after = json!({"next": "B", "hands": deal["hands"], "line": "JK", "stock": deal["stock"]});
        lax = with(&without(&lax, &["deal", "dealer"]), json!({"state": after}));
    }
    small.play(state_of(&lax, &[])?, 4, random);
    let shown = small.hidden.iter().map(|card| (Turn::drawing().discard(*card), false));
    small.turns.extend(shown.take(random.random_range(0..4)).collect::<Vec<_>>());
    Some(small)
}

#[test]
fn the_first_impossible_turn_is_that_of_brute_force() {
    let random = &mut ChaCha8Rng::seed_from_u64(3);
    let tables = [
        json!({}),
        json!({"opener": "pure-sequence"}),
        json!({"draw": "exchange"}),
        json!({"draw": "exchange", "line_limit": 3}),
    ];
    let mut smalls: Vec<Small> = (0..scaled(20)).filter_map(|_| deal(random)).collect();
    smalls.extend((0..scaled(8)).map(|_| twin(random)));
    for rules in tables.iter().cycle().take(scaled(60) as usize) {
        let mut small = position(rules.clone(), if rules["draw"].is_null() { 4 } else { 2 }, random);
        small.mutate(random);
        smalls.push(small);
    }
    let documents: Vec<Value> = smalls.iter().map(|small| small.document(Value::Null)).collect();
    let mut illegal = 0;
    for ((small, document), report) in smalls.iter().zip(&documents).zip(each("check", &documents)) {
        let turns = small.truth(&[]).turns;
        let reached = report["turns"].as_u64().filter(|_| !standing(&report).is_null()).map(|turns| turns as usize);
        assert!(reached == turns && !is_undecided(&report), "{turns:?}\n{document}\n{report}");
        assert_eq!(report["verdict"] == "legal", turns == Some(small.turns.len()), "{document}\n{report}");
        illegal += usize::from(report["verdict"] == "illegal");
    }
    assert!((smalls.len() / 10..smalls.len() * 9 / 10).contains(&illegal), "{illegal}");
}

#[test]
fn results_ranges_and_winners_are_those_of_brute_force() {
    let random = &mut ChaCha8Rng::seed_from_u64(4);
    let winners = |scores: &Vec<i32>| {
        Vec::from_iter((0..2).filter(|seat| scores[*seat] >= scores[1 - seat]).map(|seat| ["A", "B"][seat]))
    };
    for _ in 0..scaled(15) {
        let small =
            position(json!({"joker_in_hand": *[0, 25].choose(random).unwrap()}), random.random_range(1..=2), random);
        let report = one("check --with-state", small.document(Value::Null).to_string());
        let is_hidden = |name: &str| {
            report["state"]["hands"][name].is_number() || report["state"]["hands"][name].to_string().contains("XX")
        };
        let all = small.truth(&[is_hidden("A"), is_hidden("B"), false]).scores;
        let Some(some) = Vec::from_iter(&all).choose(random).copied().filter(|_| is_hidden("A") || is_hidden("B"))
        else {
            continue;
        };

        let is_settled = all.iter().all(|scores| winners(scores) == winners(some));
        assert_eq!(
            report["result"]["winners"],
            json!(is_settled.then(|| winners(some))),
            "{}",
            small.document(Value::Null)
        );
        for (seat, name) in ["A", "B"].into_iter().enumerate() {
            let own = || all.iter().map(|scores| scores[seat]);
            let range = json!({"least": own().min(), "most": own().max(), "exact": true});
            assert_eq!(report["result"]["ranges"][name], range, "{}", small.document(Value::Null));
        }

        let mut claims = Vec::from_iter(
            [&["A"][..], &["B"], &["A", "B"]]
                .map(|claimed| (json!({"winners": claimed}), all.iter().any(|scores| winners(scores) == claimed))),
        );
        for _ in 0..6 {
            let [a, b] = [0, 1].map(|seat| some[seat] + *[0, 0, -2, -1, 1, 3, 8].choose(random).unwrap());
            claims.push((json!({"scores": {"A": a, "B": b}}), all.iter().any(|scores| scores[..2] == [a, b])));
            claims.push((
                json!({"winner": "A", "scores": {"B": b}}),
                all.iter().any(|scores| scores[1] == b && scores[0] > b),
            ));
        }
        let documents: Vec<Value> = claims.iter().map(|(claim, _)| small.document(claim.clone())).collect();
        for (((_, is_possible), document), report) in claims.iter().zip(&documents).zip(each("check", &documents)) {
            assert!((report["verdict"] == "legal") == *is_possible && !is_undecided(&report), "{document}\n{report}");
        }
    }
}
