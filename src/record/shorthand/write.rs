//! A turn in the short form.

use super::{Role, RulingText, read};
use crate::cards::spelling::Speller;
use crate::cards::{Card, Rank, Slot, join};
use crate::engine::{Addition, Draw, Happening, Leaving, MIN_MELD, Now, Show, Shown, Swap, Take, Target, Turn};

/// Cards in their order, with neighbours sharing a suit or a rank where they can: `8910d`, `6shc`.
fn packed(slots: &[Slot]) -> String {
    let face = |slot: &Slot| if slot.pin.is_none() { slot.card.rank().zip(slot.card.suit()) } else { None };
    let (mut words, mut rest) = (Vec::new(), slots);
    while let Some(first) = rest.first() {
        let faces: Vec<_> = rest.iter().map_while(face).collect();
        // `jk` would be the joker.
        let in_suit =
            faces.chunk_by(|a, b| a.1 == b.1 && (a.0, b.0) != (Rank::JACK, Rank::KING)).next().unwrap_or_default();
        let in_rank = faces.chunk_by(|a, b| a.0 == b.0 && a.1 != b.1).next().unwrap_or_default();
        let (word, len) = match in_suit {
            [] => (first.to_string(), 1),
            [(rank, _)] => {
                (rank.name().chars().chain(in_rank.iter().map(|(_, suit)| suit.letter())).collect(), in_rank.len())
            }
            [(_, suit), ..] => (
                in_suit.iter().flat_map(|(rank, _)| rank.name().chars()).chain([suit.letter()]).collect(),
                in_suit.len(),
            ),
        };
        words.push(word);
        rest = &rest[len..];
    }
    words.join(" ")
}

fn packed_cards(cards: &[Card]) -> String {
    packed(&cards.iter().copied().map(Slot::from).collect::<Vec<_>>())
}

fn target(word: &str, target: &Target, cards: fn(&[Card]) -> String) -> String {
    match target {
        Target::WhereItFits => String::new(),
        Target::Number(number) => format!(" {word} {number}"),
        Target::Holding(named) => format!(" {word} {}", cards(named)),
    }
}

impl Swap {
    /// As it is written after the verb or the key.
    pub(crate) fn written(&self) -> String {
        let wild = self.wild.map_or(String::new(), |wild| format!(" for {wild}"));
        format!("{}{wild}{}", self.card, target("in", &self.within, |cards| join(cards)))
    }
}

/// The turn as a line, if that reads back as the same turn. It names the player only if the turn does.
pub fn short_line(turn: &Turn, players: &[String]) -> Option<String> {
    let is_implied = turn.discard.is_some() && turn.take.is_none();
    let draw = match turn.draw {
        Some(Draw::Named(card)) => Some(format!("draw {card}")),
        Some(Draw::Unnamed) => (!is_implied).then(|| "draw".into()),
        None => is_implied.then(|| "no draw".into()),
    };
    let take = turn.take.as_ref().map(|take| match take {
        Take::Count(count) => format!("w{count}"),
        Take::DownTo(card) => format!("w{card}"),
        Take::All => "w all".into(),
        Take::Cards(cards) => format!("take {}", packed_cards(cards)),
    });
    let melds: Vec<String> = turn.lay.melds.iter().map(|meld| packed(meld)).collect();
    let melds = match turn.lay.melds.iter().all(|meld| meld.len() >= MIN_MELD as usize) {
        _ if turn.lay.is_table => vec![format!("table {}", melds.join(" | "))],
        true => melds,
        false => vec![format!("meld {}", melds.join(" | "))],
    };
    let bury = turn.buries().then(|| turn.bury.map_or("bury XX".into(), |card| format!("bury {card}")));
    let addition = |added: &Addition| format!("+{}{}", packed(&added.cards), target("to", &added.to, packed_cards));
    let clauses: Vec<String> = (bury.into_iter().chain(draw).chain(take))
        .chain(turn.lay.swaps.iter().map(|swap| format!("swap {}", swap.written())))
        .chain(melds)
        .chain(turn.lay.additions.iter().map(addition))
        .chain(turn.discard.map(|card| card.to_string()))
        .chain(turn.stands.then(|| "stands".into()))
        .collect();
    let name = turn.player.map_or(String::new(), |seat| format!("{}: ", players[seat.index()]));
    let line = name + &clauses.join(", ").to_lowercase();
    read(&line, Role::Turn, players, &mut Speller::default()).is_ok_and(|read| read.turn == *turn).then_some(line)
}

fn held(hand: &Shown) -> String {
    match &hand.cards[..] {
        [] => hand.hidden.to_string(),
        cards => join(cards).to_lowercase() + &" xx".repeat(hand.hidden as usize),
    }
}

fn now_line(now: &Now, players: &[String]) -> Option<String> {
    let or = |cards: String, none: &str| if cards.is_empty() { none.into() } else { cards.to_lowercase() };
    let mut clauses: Vec<String> = now.next.map(|seat| players[seat.index()].clone()).into_iter().collect();
    clauses.extend(now.line.as_ref().map(|line| format!("line {}", or(join(line), "empty"))));
    for (seat, hand) in &now.hands {
        clauses.push(format!("{} holds {}", players[seat.index()], held(hand.as_ref()?)));
    }
    for (seat, melds) in &now.melds {
        let melds: Vec<String> = melds.iter().map(|meld| packed(meld)).collect();
        clauses.push(format!("{} melds {}", players[seat.index()], or(melds.join(" | "), "nothing")));
    }
    clauses.extend(now.under.map(|card| format!("under {card}").to_lowercase()));
    if let Some(stock) = &now.stock {
        let top = join(stock.top.iter().map(|card| card.map_or("xx".into(), |card| card.to_string())));
        clauses.push(format!("stock {}", or(top, &stock.count.unwrap_or(0).to_string())));
    }
    Some(format!("now {}", clauses.join(", ")))
}

/// A ruling as a line, if that reads back as the same.
pub fn incident_line(happening: &Happening, players: &[String]) -> Option<String> {
    let name = happening.player().map_or("", |seat| &players[seat.index()]);
    let (line, decision) = match happening {
        Happening::Now(now) => (now_line(now, players)?, RulingText::Now(now.clone())),
        Happening::Leaves { how: how @ Leaving::Resigns, .. } => (format!("{name} resigns"), RulingText::Leaves(*how)),
        Happening::Leaves { how, .. } => (format!("{name} forfeits"), RulingText::Leaves(*how)),
        Happening::Penalty { points, .. } => (format!("{name}: penalty {points}"), RulingText::Penalty(*points)),
    };
    let read = read(&line, Role::Turn, players, &mut Speller::default()).ok()?;
    ((read.turn.player, read.decision) == (happening.player(), Some(decision))).then_some(line)
}

/// A showdown entry as a line, if that reads back as the same.
pub fn show_line(show: &Show, players: &[String]) -> Option<String> {
    let turn = Turn { player: Some(show.player), lay: show.lay.clone(), ..Turn::default() };
    let laid = if show.lay.is_nothing() {
        format!("{}:", players[show.player.index()])
    } else {
        short_line(&turn, players)? + ","
    };
    let line = match &show.left {
        None => laid.trim_end_matches(',').to_owned(),
        Some(left) => format!("{laid} left {}", held(left)),
    };
    read(&line, Role::Showdown, players, &mut Speller::default())
        .is_ok_and(|read| (read.turn, &read.left) == (turn, &show.left))
        .then_some(line)
}
