//! How a game starts: a deal, or a state.

use super::cards::{Cards, OneCard};
use super::context::{Cx, Turning};
use super::field::{Field, List, Mapping};
use super::lay::Melds;
use super::mapping::{ByPlayer, Entries};
use super::values::{Flag, Name, Number, count, whole_number};
use crate::engine::{Deal, Position, StockSetup};
use crate::record::key::shapes;
use crate::record::{Key, Problem};
use crate::rules::Code;

pub struct DealField;

impl Field for DealField {
    type Out = Deal;
    const EXPECTED: &'static str = "a deal: `hands`, `under`, `upcard` and `stock`";

    fn mapping<A: Mapping>(self, cx: &mut Cx, mut map: A) -> Result<Option<Deal>, A::Error> {
        let mut entries = Entries::of(&shapes::DEAL);
        let (mut hands, mut under, mut upcard, mut stock) = (None, None, None, None);
        while let Some(key) = entries.next(cx, &mut map)? {
            match key {
                Key::Hands => hands = entries.value(cx, &mut map, key, ByPlayer(Cards::NEW))?,
                Key::Under => under = entries.value(cx, &mut map, key, OneCard)?,
                Key::Upcard => upcard = entries.value(cx, &mut map, key, OneCard)?,
                _ => stock = entries.value(cx, &mut map, key, Cards::NEW)?,
            }
        }
        entries.require(cx, Key::Upcard, "it is the card turned up to start the line");
        Ok(upcard.map(|upcard| Deal {
            dealer: None,
            hands: hands.unwrap_or_default(),
            under,
            upcard,
            stock: stock.unwrap_or_default(),
        }))
    }
}

pub struct StateField;

impl Field for StateField {
    type Out = Box<Position>;
    const EXPECTED: &'static str = "a state: `next`, `hands`, `melds`, `line` and so on";

    fn mapping<A: Mapping>(self, cx: &mut Cx, mut map: A) -> Result<Option<Self::Out>, A::Error> {
        let (mut entries, mut state, noted) =
            (Entries::of(&shapes::STATE), Box::<Position>::default(), cx.problems.len());
        let (mut next, mut upcard_in_line) = (None, None);
        while let Some(key) = entries.next(cx, &mut map)? {
            match key {
                Key::Next => next = entries.value(cx, &mut map, key, Name)?,
                Key::Hands => state.hands = entries.value(cx, &mut map, key, ByPlayer(Cards::NEW))?.unwrap_or_default(),
                Key::Melds => state.melds = entries.value(cx, &mut map, key, ByPlayer(Melds))?.unwrap_or_default(),
                Key::Line => state.line = entries.value(cx, &mut map, key, Cards::NEW)?.unwrap_or_default(),
                Key::Under => state.under = entries.value(cx, &mut map, key, OneCard)?,
                Key::Stock => state.stock = entries.value(cx, &mut map, key, StockField)?.unwrap_or_default(),
                Key::UpcardInLine => upcard_in_line = entries.value(cx, &mut map, key, Flag)?,
                _ => state.may_restart = entries.value(cx, &mut map, key, Flag)?.unwrap_or_default(),
            }
        }
        entries.require(cx, Key::Next, "it names the player whose turn it is");
        let Some(next) = next else { return Ok(None) };
        if cx.problems.len() == noted && state.hands.iter().all(|(seat, _)| *seat != next) {
            let message = format!("`hands` has no hand for {}, whose turn it is", cx.names.list[next.index()]);
            cx.note::<()>(|| Problem {
                message,
                ..Problem::missing(Key::Hands, "give their cards, or how many they hold")
            });
        }
        state.next = next;
        // A restart can only be on the first turn, when the upcard is still there.
        state.upcard_in_line = upcard_in_line.unwrap_or(state.may_restart);
        Ok(Some(state))
    }
}

struct StockField;

fn with_top(top: Vec<Option<crate::cards::Card>>) -> StockSetup {
    StockSetup { top, ..StockSetup::default() }
}

impl Field for StockField {
    type Out = StockSetup;
    const EXPECTED: &'static str = "a number of cards, the top cards, or `{top: QH 2C, count: 12}`";

    fn text(self, cx: &mut Cx, text: &str) -> Option<StockSetup> {
        match whole_number(text) {
            Some(number) => self.number(cx, number),
            None => Cards::NEW.text(cx, text).map(with_top),
        }
    }

    fn number(self, cx: &mut Cx, number: i64) -> Option<StockSetup> {
        Some(StockSetup { count: Some(count(cx, number)?), ..StockSetup::default() })
    }

    fn list<A: List>(self, cx: &mut Cx, list: A) -> Result<Option<StockSetup>, A::Error> {
        Ok(Cards::NEW.list(cx, list)?.map(with_top))
    }

    fn mapping<A: Mapping>(self, cx: &mut Cx, mut map: A) -> Result<Option<StockSetup>, A::Error> {
        let (mut entries, mut stock) = (Entries::of(&shapes::STOCK), StockSetup::default());
        while let Some(key) = entries.next(cx, &mut map)? {
            match key {
                Key::Top => stock.top = entries.value(cx, &mut map, key, Cards::NEW)?.unwrap_or_default(),
                Key::Buried => stock.buried = entries.value(cx, &mut map, key, Cards::NEW)?.unwrap_or_default(),
                _ => {
                    let number = entries.value(cx, &mut map, key, Number)?;
                    cx.enter(Turning::Key(key));
                    stock.count = number.and_then(|number| count(cx, number));
                    cx.leave();
                }
            }
        }
        entries.exclude(
            cx,
            Key::Buried,
            &[Key::Count],
            "in a counted stock, list buried cards last in `top`, with XX for hidden cards before them",
        );
        if let Some(count) = stock.count.filter(|count| (*count as usize) < stock.top.len()) {
            let message = format!("`count` is {count}, but `top` lists {}", stock.top.len());
            cx.note_at(Turning::Key(Key::Count), || Problem::new(Code::BadValue, message));
        }
        Ok(Some(stock))
    }
}
