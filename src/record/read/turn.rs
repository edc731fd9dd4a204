//! Turns and showdown entries.

use super::cards::{Cards, OneCard};
use super::field::{Cx, Field, Turning, item, items};
use super::lay::{one_way_to_lay, read_lay};
use super::mapping::Entries;
use super::values::{Name, count, truth, whole_number};
use crate::cards::CardList;
use crate::engine::{Draw, Seat, Show, Take, Turn};
use crate::record::key::shapes;
use crate::record::{Key, Problem, limits};
use crate::rules::{Code, nearest, spells};
use serde::de::{MapAccess, SeqAccess};

/// A list of turns.
pub struct Turns;

impl<'de> Field<'de> for Turns {
    type Out = Vec<Turn>;
    const EXPECTED: &'static str = "a list of turns, with a dash before each";

    #[inline(never)]
    fn list<A: SeqAccess<'de>>(self, cx: &mut Cx, mut list: A) -> Result<Option<Vec<Turn>>, A::Error> {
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

impl<'de> Field<'de> for TurnOnto<'_> {
    type Out = ();
    const EXPECTED: &'static str = "a turn, such as `{draw: QH, discard: 3C}`";

    #[inline(always)]
    fn mapping<A: MapAccess<'de>>(self, cx: &mut Cx, mut map: A) -> Result<Option<()>, A::Error> {
        let last = self.0.len();
        cx.turns += 1;
        if cx.turns > limits::TURNS {
            return Err(cx.give_up(Problem::too_many("turns", limits::TURNS)));
        }
        self.0.push(Turn::default());
        let turn = &mut self.0[last];
        let mut entries = Entries::of(&shapes::TURN);
        while let Some(key) = entries.next(cx, &mut map)? {
            match key {
                Key::Player => turn.player = entries.value(cx, &mut map, key, Name)?,
                Key::Draw => turn.draw = entries.value(cx, &mut map, key, DrawField)?,
                Key::Discard => turn.discard = entries.value(cx, &mut map, key, OneCard)?,
                Key::Bury => turn.bury = entries.value(cx, &mut map, key, OneCard)?,
                Key::Take => turn.take = entries.value(cx, &mut map, key, TakeField)?,
                _ => read_lay(cx, &mut map, &mut entries, key, &mut turn.lay)?,
            }
        }
        one_way_to_lay(cx, &entries);
        Ok(Some(()))
    }
}

struct DrawField;

impl<'de> Field<'de> for DrawField {
    type Out = Draw;
    const EXPECTED: &'static str = "the card drawn, or `stock`";

    #[inline(always)]
    fn text(self, cx: &mut Cx, text: &str) -> Option<Draw> {
        #[inline(never)]
        fn any_spelling(cx: &mut Cx, text: &str) -> Option<Draw> {
            if ["stock", "XX", "??"].iter().any(|word| spells(text, word)) {
                return Some(Draw::Unnamed);
            }
            if let Some(flag) = truth(text) {
                return DrawField.flag(cx, flag);
            }
            if ["deck", "pile", "line", "discard", "warehouse"].iter().any(|word| spells(text, word)) {
                let problem = Problem::new(Code::BadCard, format!("`{}` is not a card", text.trim()));
                return cx
                    .note(|| problem.help("write `draw: stock` for the stock, or `take: 1` for the top of the line"));
            }
            if nearest(text, ["stock"]).is_some() {
                return cx.note(|| Problem { code: Code::BadCard, ..Problem::not_one_of(text, "a card", &["stock"]) });
            }
            OneCard.text(cx, text).map(Draw::Named)
        }
        cx.speller.one_plain(text).map(Draw::Named).or_else(|| any_spelling(cx, text))
    }

    fn flag(self, _: &mut Cx, flag: bool) -> Option<Draw> {
        flag.then_some(Draw::Unnamed)
    }

    fn list<A: SeqAccess<'de>>(self, cx: &mut Cx, list: A) -> Result<Option<Draw>, A::Error> {
        Ok(OneCard.list(cx, list)?.map(Draw::Named))
    }
}

struct TakeField;

fn taken(cards: CardList) -> Option<Take> {
    (!cards.is_empty()).then_some(Take::Cards(cards))
}

impl<'de> Field<'de> for TakeField {
    type Out = Take;
    const EXPECTED: &'static str = "how many cards are taken, those cards, or `{to: 6H}`";

    fn text(self, cx: &mut Cx, text: &str) -> Option<Take> {
        match whole_number(text) {
            Some(number) => self.number(cx, number),
            None => Cards::NEW.text(cx, text).and_then(taken),
        }
    }

    fn number(self, cx: &mut Cx, number: i64) -> Option<Take> {
        count(cx, number).filter(|count| *count > 0).map(|count| Take::Count(count as usize))
    }

    fn list<A: SeqAccess<'de>>(self, cx: &mut Cx, list: A) -> Result<Option<Take>, A::Error> {
        Ok(Cards::NEW.list(cx, list)?.and_then(taken))
    }

    fn mapping<A: MapAccess<'de>>(self, cx: &mut Cx, mut map: A) -> Result<Option<Take>, A::Error> {
        let (mut entries, mut deepest) = (Entries::of(&shapes::TAKE), None);
        while let Some(key) = entries.next(cx, &mut map)? {
            deepest = entries.value(cx, &mut map, key, OneCard)?;
        }
        entries.require(cx, Key::To, "it names the deepest card taken");
        Ok(deepest.map(Take::DownTo))
    }
}

pub struct Showdown;

impl<'de> Field<'de> for Showdown {
    type Out = Vec<Show>;
    const EXPECTED: &'static str = "a list with an entry for each player who shows their cards";

    fn list<A: SeqAccess<'de>>(self, cx: &mut Cx, list: A) -> Result<Option<Vec<Show>>, A::Error> {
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

impl<'de> Field<'de> for ShowField {
    type Out = Show;
    const EXPECTED: &'static str = "a showdown entry, such as `{player: North, left: 2C 9H}`";

    fn mapping<A: MapAccess<'de>>(self, cx: &mut Cx, mut map: A) -> Result<Option<Show>, A::Error> {
        let (mut entries, mut show, mut player) = (Entries::of(&shapes::SHOW), Show::default(), None::<Seat>);
        while let Some(key) = entries.next(cx, &mut map)? {
            match key {
                Key::Player => player = entries.value(cx, &mut map, key, Name)?,
                Key::Left => show.left = entries.value(cx, &mut map, key, Cards::NEW)?,
                _ => read_lay(cx, &mut map, &mut entries, key, &mut show.lay)?,
            }
        }
        one_way_to_lay(cx, &entries);
        entries.require(cx, Key::Player, "it says whose cards these are");
        Ok(player.map(|player| Show { player, ..show }))
    }
}
