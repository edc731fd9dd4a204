//! Turns and showdown entries.

use super::cards::{Cards, OneCard};
use super::context::{Cx, Turning};
use super::field::{Field, List, Mapping, item, items};
use super::lay::Laid;
use super::mapping::Entries;
use super::values::{Name, count, truth, whole_number};
use crate::cards::CardList;
use crate::engine::{Draw, Lay, Show, Take, Turn};
use crate::record::key::shapes;
use crate::record::{Key, Problem, limits};
use crate::rules::{Code, nearest, spells};

/// A list of turns.
pub struct Turns;

impl Field for Turns {
    type Out = Vec<Turn>;
    const EXPECTED: &'static str = "a list of turns, with a dash before each";

    #[inline(never)]
    fn list<A: List>(self, cx: &mut Cx, mut list: A) -> Result<Option<Vec<Turn>>, A::Error> {
        // Room for most games at once, but not again for each game of a match.
        let mut turns = Vec::with_capacity(if cx.turns == 0 { 80 } else { 0 });
        for index in 0.. {
            if item(cx, &mut list, index, TurnOnto(&mut turns))?.is_none() {
                break;
            }
        }
        Ok(Some(turns))
    }
}

/// One turn, put at the end of a list: a turn is too large to hand back cheaply.
pub struct TurnOnto<'t>(pub &'t mut Vec<Turn>);

impl Field for TurnOnto<'_> {
    type Out = ();
    const EXPECTED: &'static str = "a turn, such as `{draw: QH, discard: 3C}`";

    #[inline(always)]
    fn mapping<A: Mapping>(self, cx: &mut Cx, mut map: A) -> Result<Option<()>, A::Error> {
        cx.turns += 1;
        if cx.turns > limits::TURNS {
            return Err(cx.give_up(Problem::too_many("turns", limits::TURNS)));
        }
        let mut entries = Entries::of(&shapes::TURN);
        let mut player = entries.usual(cx, &mut map, Key::Player, Name);
        let mut bury = entries.usual(cx, &mut map, Key::Bury, OneCard);
        let mut draw = entries.usual(cx, &mut map, Key::Draw, DrawField);
        let mut discard = entries.usual(cx, &mut map, Key::Discard, OneCard);
        if map.ends_at_once() {
            self.0.push(Turn { player, bury, draw, discard, take: None, lay: Lay::Nothing });
            return Ok(Some(()));
        }
        let (mut take, mut laid) = (None, Laid::default());
        while let Some(key) = entries.next(cx, &mut map)? {
            match key {
                Key::Player => player = entries.value(cx, &mut map, key, Name)?,
                Key::Draw => draw = entries.value(cx, &mut map, key, DrawField)?,
                Key::Discard => discard = entries.value(cx, &mut map, key, OneCard)?,
                Key::Bury => bury = entries.value(cx, &mut map, key, OneCard)?,
                Key::Take => take = entries.value(cx, &mut map, key, TakeField)?,
                _ => laid.read(cx, &mut map, &mut entries, key)?,
            }
        }
        self.0.push(Turn { player, bury, draw, discard, take, lay: laid.finish(cx, entries) });
        Ok(Some(()))
    }
}

struct DrawField;

impl Field for DrawField {
    type Out = Draw;
    const EXPECTED: &'static str = "the card drawn, or `stock`";

    #[inline(always)]
    fn plain<'t>(&self, cx: &mut Cx, bytes: &'t [u8]) -> Option<(Draw, &'t [u8])> {
        let named = OneCard.plain(cx, bytes).map(|(card, rest)| (Draw::Named(card), rest));
        named.or_else(|| Some((Draw::Unnamed, bytes.strip_prefix(b"stock")?)))
    }

    fn text(self, cx: &mut Cx, text: &str) -> Option<Draw> {
        if let Some((draw, [])) = self.plain(cx, text.as_bytes()) {
            return Some(draw);
        }
        if ["stock", "XX", "??"].iter().any(|word| spells(text, word)) {
            return Some(Draw::Unnamed);
        }
        if let Some(flag) = truth(text) {
            return self.flag(cx, flag);
        }
        if ["deck", "pile", "line", "discard", "warehouse"].iter().any(|word| spells(text, word)) {
            let problem = Problem::new(Code::BadCard, format!("`{}` is not a card", text.trim()));
            return cx.note(|| problem.help("write `draw: stock` for the stock, or `take: 1` for the top of the line"));
        }
        if nearest(text, ["stock"]).is_some() {
            return cx.note(|| Problem { code: Code::BadCard, ..Problem::not_one_of(text, "a card", &["stock"]) });
        }
        OneCard.text(cx, text).map(Draw::Named)
    }

    fn flag(self, _: &mut Cx, flag: bool) -> Option<Draw> {
        flag.then_some(Draw::Unnamed)
    }

    fn list<A: List>(self, cx: &mut Cx, list: A) -> Result<Option<Draw>, A::Error> {
        Ok(OneCard.list(cx, list)?.map(Draw::Named))
    }
}

struct TakeField;

fn taken(cards: CardList) -> Option<Take> {
    (!cards.is_empty()).then_some(Take::Cards(cards))
}

impl Field for TakeField {
    type Out = Take;
    const EXPECTED: &'static str = "how many cards are taken, those cards, or `{to: 6H}`";

    #[inline(never)]
    fn plain<'t>(&self, cx: &mut Cx, bytes: &'t [u8]) -> Option<(Take, &'t [u8])> {
        Cards::NEW.plain(cx, bytes).map(|(cards, rest)| (Take::Cards(cards), rest))
    }

    fn text(self, cx: &mut Cx, text: &str) -> Option<Take> {
        match whole_number(text) {
            Some(number) => self.number(cx, number),
            None => Cards::NEW.text(cx, text).and_then(taken),
        }
    }

    fn number(self, cx: &mut Cx, number: i64) -> Option<Take> {
        count(cx, number).filter(|count| *count > 0).map(|count| Take::Count(count as usize))
    }

    fn list<A: List>(self, cx: &mut Cx, list: A) -> Result<Option<Take>, A::Error> {
        Ok(Cards::NEW.list(cx, list)?.and_then(taken))
    }

    fn mapping<A: Mapping>(self, cx: &mut Cx, mut map: A) -> Result<Option<Take>, A::Error> {
        let (mut entries, mut deepest) = (Entries::of(&shapes::TAKE), None);
        while let Some(key) = entries.next(cx, &mut map)? {
            deepest = entries.value(cx, &mut map, key, OneCard)?;
        }
        entries.require(cx, Key::To, "it names the deepest card taken");
        Ok(deepest.map(Take::DownTo))
    }
}

pub struct Showdown;

impl Field for Showdown {
    type Out = Vec<Show>;
    const EXPECTED: &'static str = "a list with an entry for each player who shows their cards";

    fn list<A: List>(self, cx: &mut Cx, list: A) -> Result<Option<Vec<Show>>, A::Error> {
        let (mut shows, noted) = (Vec::new(), cx.problems.len());
        items(cx, list, ShowField, limits::ENTRIES, &mut shows)?;
        let repeats = |at: &usize| shows[..*at].iter().any(|earlier: &Show| earlier.player == shows[*at].player);
        // Places in the list are only right if no entry was dropped.
        if let Some(at) = (0..shows.len()).find(repeats).filter(|_| cx.problems.len() == noted) {
            cx.enter(Turning::Index(at as u32));
            let problem = Problem::new(Code::BadValue, "this player is in the showdown twice");
            cx.note_at(Turning::Key(Key::Player), || problem.help("put all that they lay and show in one entry"));
            cx.leave();
        }
        Ok(Some(shows))
    }
}

#[derive(Clone, Copy)]
struct ShowField;

impl Field for ShowField {
    type Out = Show;
    const EXPECTED: &'static str = "a showdown entry, such as `{player: North, left: 2C 9H}`";

    fn mapping<A: Mapping>(self, cx: &mut Cx, mut map: A) -> Result<Option<Show>, A::Error> {
        let (mut entries, mut laid, mut left) = (Entries::of(&shapes::SHOW), Laid::default(), None);
        let mut player = entries.usual(cx, &mut map, Key::Player, Name);
        while let Some(key) = entries.next(cx, &mut map)? {
            match key {
                Key::Player => player = entries.value(cx, &mut map, key, Name)?,
                Key::Left => left = entries.value(cx, &mut map, key, Cards::NEW)?,
                _ => laid.read(cx, &mut map, &mut entries, key)?,
            }
        }
        let lay = laid.finish(cx, entries);
        entries.require(cx, Key::Player, "it says whose cards these are");
        Ok(player.map(|player| Show { player, lay, left }))
    }
}
