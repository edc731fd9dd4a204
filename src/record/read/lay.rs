//! What a player does with their melds: `meld`, `add` and `table`.

use super::cards::{Cards, read_cards};
use super::context::Cx;
use super::field::{Field, List, Mapping, item};
use super::mapping::Entries;
use super::pile::{Pile, slot};
use super::values::whole_number;
use crate::cards::{MeldList, Written};
use crate::engine::{Addition, Lay, Target};
use crate::record::key::shapes;
use crate::record::{Key, Problem, limits};
use crate::rules::Code;

/// Reads `meld`, `add` or `table` into `lay`.
#[inline(always)]
pub fn read_lay<A: Mapping>(
    cx: &mut Cx,
    map: &mut A,
    entries: &mut Entries,
    key: Key,
    lay: &mut Lay,
) -> Result<(), A::Error> {
    if key == Key::Add {
        entries.value(cx, map, key, Additions(&mut lay.additions)).map(drop)
    } else {
        entries.value(cx, map, key, MeldsOnto(&mut lay.melds)).map(drop)
    }
}

/// Settles which kind of lay was read.
#[inline(always)]
pub fn close_lay(cx: &mut Cx, entries: Entries, lay: &mut Lay) {
    if entries.given.has(Key::Table) {
        let why = "`table` lists all the player's melds after the turn, new cards included";
        entries.exclude(cx, Key::Table, &[Key::Meld, Key::Add], why);
        lay.is_table = true;
    }
}

/// A list of melds, put onto an empty one. One string, or a list of single cards, is one meld.
struct MeldsOnto<'m>(&'m mut MeldList);

impl Field for MeldsOnto<'_> {
    type Out = ();
    const EXPECTED: &'static str = "melds, such as `[8D 9D 10D, 6H 6S 6C]`";

    fn text(self, cx: &mut Cx, text: &str) -> Option<()> {
        let meld: Written = Cards::NEW.text(cx, text)?;
        if !meld.is_empty() {
            self.0.push(&meld);
        }
        Some(())
    }

    #[inline(never)]
    fn list<A: List>(self, cx: &mut Cx, mut list: A) -> Result<Option<()>, A::Error> {
        let mut all_text = true;
        for index in 0.. {
            match item(cx, &mut list, index, OneMeld(self.0))? {
                None => break,
                Some(Some(Listed::Begun)) => self.0.end_meld(),
                Some(Some(Listed::Text)) => {}
                Some(Some(Listed::List) | None) => all_text = false,
            }
            if index == limits::ENTRIES {
                return Err(cx.give_up(Problem::too_many("melds", limits::ENTRIES)));
            }
        }
        if all_text && self.0.iter().all(|meld| meld.len() == 1) {
            self.0.join();
        }
        Ok(Some(()))
    }
}

/// The same, as a value of its own.
#[derive(Clone, Copy)]
pub struct Melds;

impl Field for Melds {
    type Out = MeldList;
    const EXPECTED: &'static str = MeldsOnto::EXPECTED;

    fn text(self, cx: &mut Cx, text: &str) -> Option<MeldList> {
        let mut melds = MeldList::default();
        MeldsOnto(&mut melds).text(cx, text).and(Some(melds))
    }

    fn list<A: List>(self, cx: &mut Cx, list: A) -> Result<Option<MeldList>, A::Error> {
        let mut melds = MeldList::default();
        Ok(MeldsOnto(&mut melds).list(cx, list)?.and(Some(melds)))
    }
}

/// One item of a list of melds, put at the end of a list.
struct OneMeld<'m>(&'m mut MeldList);

/// How a meld came into its list.
enum Listed {
    /// From a plain string. Only the caller knows whether the string ended there, and so the meld.
    Begun,
    Text,
    List,
}

impl Field for OneMeld<'_> {
    type Out = Listed;
    const EXPECTED: &'static str = "a meld, such as `8D 9D 10D`";

    #[inline(always)]
    fn plain<'t>(&mut self, cx: &mut Cx, bytes: &'t [u8]) -> Option<(Listed, &'t [u8])> {
        let mut room = limits::CARDS;
        let rest = cx.speller.plain_cards(
            bytes,
            #[inline(always)]
            |token| {
                room -= 1;
                room > 0 && slot(token).map(|slot| self.0.push_slot(slot)).is_some()
            },
        );
        Some((Listed::Begun, rest?))
    }

    fn text(self, cx: &mut Cx, text: &str) -> Option<Listed> {
        let mut meld = Written::new();
        read_cards(cx, text, &mut meld);
        self.0.push(&meld);
        Some(Listed::Text)
    }

    fn number(self, cx: &mut Cx, number: i64) -> Option<Listed> {
        self.text(cx, &number.to_string())
    }

    fn list<A: List>(self, cx: &mut Cx, list: A) -> Result<Option<Listed>, A::Error> {
        self.0.push(&Cards::<Written>::NEW.list(cx, list)?.unwrap_or_default());
        Ok(Some(Listed::List))
    }
}

/// A list of additions, or one, or just cards, put onto an empty list.
struct Additions<'a>(&'a mut Vec<Addition>);

impl Field for Additions<'_> {
    type Out = ();
    const EXPECTED: &'static str = "cards to add, or `{cards: 7H, to: 1}`";

    fn text(self, cx: &mut Cx, text: &str) -> Option<()> {
        let cards: Written = Cards::NEW.text(cx, text)?;
        (!cards.is_empty()).then(|| self.0.push(Addition { cards, to: Target::WhereItFits }))
    }

    #[inline(never)]
    fn mapping<A: Mapping>(self, cx: &mut Cx, map: A) -> Result<Option<()>, A::Error> {
        Ok(OneAddition(self.0).mapping(cx, map)?.map(drop))
    }

    #[inline(never)]
    fn list<A: List>(self, cx: &mut Cx, mut list: A) -> Result<Option<()>, A::Error> {
        let (additions, mut only_cards) = (self.0, true);
        *additions = Vec::with_capacity(2);
        for index in 0.. {
            let Some(bare) = item(cx, &mut list, index, OneAddition(additions))? else { break };
            only_cards &= bare != Some(false);
            if index == limits::ENTRIES {
                return Err(cx.give_up(Problem::too_many("additions", limits::ENTRIES)));
            }
        }
        if only_cards && additions.len() > 1 {
            let cards = additions.drain(..).flat_map(|addition| addition.cards).collect();
            additions.push(Addition { cards, to: Target::WhereItFits });
        }
        Ok(Some(()))
    }
}

/// One item of a list of additions, put at the end of a list. It gives whether it was a bare string.
struct OneAddition<'a>(&'a mut Vec<Addition>);

impl OneAddition<'_> {
    #[inline(always)]
    fn put(self, cx: &mut Cx, cards: Option<Written>, to: Target) -> Option<()> {
        match cards? {
            cards if cards.is_empty() => cx.note(|| Problem::wrong_kind("cards to add", "none")),
            cards => {
                self.0.push(Addition { cards, to });
                Some(())
            }
        }
    }
}

impl Field for OneAddition<'_> {
    type Out = bool;
    const EXPECTED: &'static str = Additions::EXPECTED;

    fn text(self, cx: &mut Cx, text: &str) -> Option<bool> {
        let cards = Cards::NEW.text(cx, text);
        self.put(cx, cards, Target::WhereItFits).and(Some(true))
    }

    #[inline(never)]
    fn list<A: List>(self, cx: &mut Cx, list: A) -> Result<Option<bool>, A::Error> {
        let cards = Cards::NEW.list(cx, list)?;
        Ok(self.put(cx, cards, Target::WhereItFits).and(Some(false)))
    }

    #[inline(always)]
    fn mapping<A: Mapping>(self, cx: &mut Cx, mut map: A) -> Result<Option<bool>, A::Error> {
        let mut entries = Entries::of(&shapes::ADDITION);
        let (mut cards, mut to) = (entries.usual(cx, &mut map, Key::Cards, Cards::NEW), None);
        while let Some(key) = entries.next(cx, &mut map)? {
            match key {
                Key::Cards => cards = entries.value(cx, &mut map, key, Cards::NEW)?,
                _ => to = entries.value(cx, &mut map, key, TargetField)?,
            }
        }
        entries.require(cx, Key::Cards, "it names the cards added");
        Ok(self.put(cx, cards, to.unwrap_or(Target::WhereItFits)).and(Some(false)))
    }
}

struct TargetField;

/// Pins may be copied along with a meld's cards, and do not help to name it.
fn holding(slots: Written) -> Target {
    if slots.is_empty() { Target::WhereItFits } else { Target::Holding(slots.iter().map(|slot| slot.card).collect()) }
}

impl Field for TargetField {
    type Out = Target;
    const EXPECTED: &'static str = "the number of a meld, or cards of it";

    #[inline(always)]
    fn plain<'t>(&mut self, cx: &mut Cx, bytes: &'t [u8]) -> Option<(Target, &'t [u8])> {
        Pile::plain(&mut cx.speller, bytes).map(|(cards, rest)| (Target::Holding(cards), rest))
    }

    fn text(self, cx: &mut Cx, text: &str) -> Option<Target> {
        match whole_number(text) {
            Some(number) => self.number(cx, number),
            None => Cards::NEW.text(cx, text).map(holding),
        }
    }

    fn number(self, cx: &mut Cx, number: i64) -> Option<Target> {
        match usize::try_from(number) {
            Ok(number @ 1..) => Some(Target::Number(number)),
            _ => cx.note(|| {
                Problem::new(Code::BadValue, format!("melds are numbered from 1, so there is no meld {number}"))
            }),
        }
    }

    fn list<A: List>(self, cx: &mut Cx, list: A) -> Result<Option<Target>, A::Error> {
        Ok(Cards::NEW.list(cx, list)?.map(holding))
    }
}
