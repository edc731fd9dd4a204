//! Turns and showdown entries.

use super::cards::{Cards, OneCard};
use super::context::{Cx, Turning};
use super::field::{Field, List, Mapping, item, items};
use super::lay::{close_lay, read_lay};
use super::mapping::Entries;
use super::pile::Pile;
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

/// One turn, built in its place at the end of a list: a turn is too large to hand back cheaply.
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
        let player = entries.usual(cx, &mut map, Key::Player, Name);
        let bury = entries.usual(cx, &mut map, Key::Bury, OneCard);
        let draw = entries.usual(cx, &mut map, Key::Draw, DrawField);
        let discard = entries.usual(cx, &mut map, Key::Discard, OneCard);
        let last = self.0.len();
        self.0.push(Turn { player, bury, draw, discard, take: None, lay: Lay::default() });
        if map.ends_at_once() {
            return Ok(Some(()));
        }
        let turn = &mut self.0[last];
        while let Some(key) = entries.next(cx, &mut map)? {
            match key {
                Key::Player => turn.player = entries.value(cx, &mut map, key, Name)?,
                Key::Draw => turn.draw = entries.value(cx, &mut map, key, DrawField)?,
                Key::Discard => turn.discard = entries.value(cx, &mut map, key, OneCard)?,
                Key::Bury => turn.bury = entries.value(cx, &mut map, key, OneCard)?,
                Key::Take => drop(entries.value(cx, &mut map, key, TakeInto(&mut turn.take))?),
                _ => read_lay(cx, &mut map, &mut entries, key, &mut turn.lay)?,
            }
        }
        close_lay(cx, entries, &mut turn.lay);
        Ok(Some(()))
    }
}

struct DrawField;

impl Field for DrawField {
    type Out = Draw;
    const EXPECTED: &'static str = "the card drawn, or `stock`";

    #[inline(always)]
    fn plain<'t>(&mut self, cx: &mut Cx, bytes: &'t [u8]) -> Option<(Draw, &'t [u8])> {
        let named = OneCard.plain(cx, bytes).map(|(card, rest)| (Draw::Named(card), rest));
        named.or_else(|| Some((Draw::Unnamed, bytes.strip_prefix(b"stock")?)))
    }

    fn text(mut self, cx: &mut Cx, text: &str) -> Option<Draw> {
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

/// A take, put in its place.
struct TakeInto<'t>(&'t mut Option<Take>);

impl TakeInto<'_> {
    fn cards(self, cards: Option<CardList>) -> Option<()> {
        cards.filter(|cards| !cards.is_empty()).map(|cards| *self.0 = Some(Take::Cards(cards)))
    }
}

impl Field for TakeInto<'_> {
    type Out = ();
    const EXPECTED: &'static str = "how many cards are taken, those cards, or `{to: 6H}`";

    #[inline(never)]
    fn text(self, cx: &mut Cx, text: &str) -> Option<()> {
        if let Some((cards, [])) = Pile::plain(&mut cx.speller, text.as_bytes()) {
            return self.cards(Some(cards));
        }
        match whole_number(text) {
            Some(number) => self.number(cx, number),
            None => self.cards(Cards::NEW.text(cx, text)),
        }
    }

    #[inline]
    fn number(self, cx: &mut Cx, number: i64) -> Option<()> {
        count(cx, number).filter(|count| *count > 0).map(|count| *self.0 = Some(Take::Count(count as usize)))
    }

    #[inline(never)]
    fn list<A: List>(self, cx: &mut Cx, list: A) -> Result<Option<()>, A::Error> {
        Ok(self.cards(Cards::NEW.list(cx, list)?))
    }

    #[inline(never)]
    fn mapping<A: Mapping>(self, cx: &mut Cx, mut map: A) -> Result<Option<()>, A::Error> {
        let (mut entries, mut deepest) = (Entries::of(&shapes::TAKE), None);
        while let Some(key) = entries.next(cx, &mut map)? {
            deepest = entries.value(cx, &mut map, key, OneCard)?;
        }
        entries.require(cx, Key::To, "it names the deepest card taken");
        Ok(deepest.map(|card| *self.0 = Some(Take::DownTo(card))))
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
        let (mut entries, mut lay, mut left) = (Entries::of(&shapes::SHOW), Lay::default(), None);
        let mut player = entries.usual(cx, &mut map, Key::Player, Name);
        while let Some(key) = entries.next(cx, &mut map)? {
            match key {
                Key::Player => player = entries.value(cx, &mut map, key, Name)?,
                Key::Left => left = entries.value(cx, &mut map, key, Cards::NEW)?,
                _ => read_lay(cx, &mut map, &mut entries, key, &mut lay)?,
            }
        }
        close_lay(cx, entries, &mut lay);
        entries.require(cx, Key::Player, "it says whose cards these are");
        Ok(player.map(|player| Show { player, lay, left }))
    }
}
