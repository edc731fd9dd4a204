//! What a player does with their melds: `meld`, `add` and `table`.

use super::cards::{Cards, read_cards};
use super::field::{Cx, Field, item};
use super::mapping::Entries;
use super::values::whole_number;
use crate::cards::Written;
use crate::engine::{Addition, Lay, Target};
use crate::record::key::shapes;
use crate::record::{Key, Problem, limits};
use crate::rules::Code;
use serde::de::{MapAccess, SeqAccess};

/// Reads `meld`, `add` or `table` into `lay`.
#[inline(always)]
pub fn read_lay<'de, A: MapAccess<'de>>(
    cx: &mut Cx,
    map: &mut A,
    entries: &mut Entries,
    key: Key,
    lay: &mut Lay,
) -> Result<(), A::Error> {
    if key == Key::Add {
        match (entries.value(cx, map, key, Additions)?.filter(|read| !read.is_empty()), lay) {
            (None, _) => {}
            (Some(read), Lay::Extend { additions, .. }) => *additions = read,
            (Some(additions), lay) => *lay = Lay::Extend { melds: Vec::new(), additions },
        }
        return Ok(());
    }
    match (entries.value(cx, map, key, Melds)?, lay) {
        (Some(melds), lay) if key == Key::Table => *lay = Lay::Table(melds),
        (Some(read), Lay::Extend { melds, .. }) => *melds = read,
        (Some(melds), lay) if !melds.is_empty() => *lay = Lay::Extend { melds, additions: Vec::new() },
        _ => {}
    }
    Ok(())
}

#[inline(always)]
pub fn one_way_to_lay(cx: &mut Cx, entries: &Entries) {
    if entries.given.has(Key::Table) {
        entries.exclude(
            cx,
            Key::Table,
            &[Key::Meld, Key::Add],
            "`table` lists all the player's melds after the turn, new cards included",
        );
    }
}

/// A list of melds. One string, or a list of single cards, is one meld.
#[derive(Clone, Copy)]
pub struct Melds;

impl<'de> Field<'de> for Melds {
    type Out = Vec<Written>;
    const EXPECTED: &'static str = "melds, such as `[8D 9D 10D, 6H 6S 6C]`";

    fn text(self, cx: &mut Cx, text: &str) -> Option<Vec<Written>> {
        Cards::<Written>::NEW.text(cx, text).map(|meld| if meld.is_empty() { Vec::new() } else { vec![meld] })
    }

    #[inline(never)]
    fn list<A: SeqAccess<'de>>(self, cx: &mut Cx, mut list: A) -> Result<Option<Vec<Written>>, A::Error> {
        let (mut melds, mut single_cards) = (Vec::with_capacity(4), true);
        while let Some(bare) = item(cx, &mut list, melds.len(), MeldOnto(&mut melds))? {
            if bare.is_none() {
                // A faulty item keeps its place, so that those after it have theirs.
                melds.push(Written::new());
            }
            single_cards &= bare == Some(true) && melds[melds.len() - 1].len() == 1;
            if melds.len() > limits::ENTRIES {
                return Err(cx.give_up(Problem::too_many("melds", limits::ENTRIES)));
            }
        }
        Ok(Some(if single_cards && melds.len() > 1 { vec![melds.into_iter().flatten().collect()] } else { melds }))
    }
}

/// One item of a list of melds, put at the end of a list. It gives whether it was a bare string.
struct MeldOnto<'m>(&'m mut Vec<Written>);

impl<'de> Field<'de> for MeldOnto<'_> {
    type Out = bool;
    const EXPECTED: &'static str = "a meld, such as `8D 9D 10D`";

    #[inline]
    fn text(self, cx: &mut Cx, text: &str) -> Option<bool> {
        self.0.push(Written::new());
        read_cards(cx, text, self.0.last_mut()?);
        Some(true)
    }

    fn number(self, cx: &mut Cx, number: i64) -> Option<bool> {
        self.text(cx, &number.to_string())
    }

    fn list<A: SeqAccess<'de>>(self, cx: &mut Cx, list: A) -> Result<Option<bool>, A::Error> {
        self.0.push(Cards::NEW.list(cx, list)?.unwrap_or_default());
        Ok(Some(false))
    }
}

/// A list of additions, or one, or just cards.
struct Additions;

impl<'de> Field<'de> for Additions {
    type Out = Vec<Addition>;
    const EXPECTED: &'static str = "cards to add, or `{cards: 7H, to: 1}`";

    fn text(self, cx: &mut Cx, text: &str) -> Option<Vec<Addition>> {
        let cards: Written = Cards::NEW.text(cx, text)?;
        (!cards.is_empty()).then(|| vec![Addition { cards, to: Target::WhereItFits }])
    }

    fn mapping<A: MapAccess<'de>>(self, cx: &mut Cx, map: A) -> Result<Option<Vec<Addition>>, A::Error> {
        Ok(OneAddition.mapping(cx, map)?.map(|(addition, _)| vec![addition]))
    }

    #[inline(never)]
    fn list<A: SeqAccess<'de>>(self, cx: &mut Cx, mut list: A) -> Result<Option<Vec<Addition>>, A::Error> {
        let (mut additions, mut only_cards) = (Vec::with_capacity(2), true);
        for index in 0.. {
            let Some(addition) = item(cx, &mut list, index, OneAddition)? else { break };
            if let Some((addition, bare)) = addition {
                only_cards &= bare;
                additions.push(addition);
            }
            if index == limits::ENTRIES {
                return Err(cx.give_up(Problem::too_many("additions", limits::ENTRIES)));
            }
        }
        if only_cards && additions.len() > 1 {
            let cards = additions.drain(..).flat_map(|addition| addition.cards).collect();
            additions.push(Addition { cards, to: Target::WhereItFits });
        }
        Ok(Some(additions))
    }
}

/// One item of a list of additions, and whether it was a bare string.
struct OneAddition;

#[inline(always)]
fn addition(cx: &mut Cx, cards: Written, to: Target) -> Option<Addition> {
    if cards.is_empty() {
        cx.note(|| Problem::wrong_kind("cards to add", "none"))
    } else {
        Some(Addition { cards, to })
    }
}

impl<'de> Field<'de> for OneAddition {
    type Out = (Addition, bool);
    const EXPECTED: &'static str = Additions::EXPECTED;

    #[inline(never)]
    fn text(self, cx: &mut Cx, text: &str) -> Option<Self::Out> {
        let cards = Cards::NEW.text(cx, text)?;
        Some((addition(cx, cards, Target::WhereItFits)?, true))
    }

    fn list<A: SeqAccess<'de>>(self, cx: &mut Cx, list: A) -> Result<Option<Self::Out>, A::Error> {
        Ok(Cards::NEW.list(cx, list)?.and_then(|cards| Some((addition(cx, cards, Target::WhereItFits)?, false))))
    }

    #[inline(always)]
    fn mapping<A: MapAccess<'de>>(self, cx: &mut Cx, mut map: A) -> Result<Option<Self::Out>, A::Error> {
        let (mut entries, mut cards, mut to) = (Entries::of(&shapes::ADDITION), None, None);
        while let Some(key) = entries.next(cx, &mut map)? {
            match key {
                Key::Cards => cards = entries.value(cx, &mut map, key, Cards::NEW)?,
                _ => to = entries.value(cx, &mut map, key, TargetField)?,
            }
        }
        entries.require(cx, Key::Cards, "it names the cards added");
        Ok(cards.and_then(|cards| Some((addition(cx, cards, to.unwrap_or(Target::WhereItFits))?, false))))
    }
}

struct TargetField;

/// Pins may be copied along with a meld's cards, and do not help to name it.
fn holding(slots: Written) -> Target {
    if slots.is_empty() { Target::WhereItFits } else { Target::Holding(slots.iter().map(|slot| slot.card).collect()) }
}

impl<'de> Field<'de> for TargetField {
    type Out = Target;
    const EXPECTED: &'static str = "the number of a meld, or cards of it";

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

    fn list<A: SeqAccess<'de>>(self, cx: &mut Cx, list: A) -> Result<Option<Target>, A::Error> {
        Ok(Cards::NEW.list(cx, list)?.map(holding))
    }
}
