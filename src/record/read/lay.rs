//! What a player does with their melds: `meld`, `add` and `table`.

use super::cards::{Cards, read_cards};
use super::context::Cx;
use super::field::{Field, List, Mapping, item};
use super::mapping::Entries;
use super::values::whole_number;
use crate::cards::Written;
use crate::engine::{Addition, Lay, Target};
use crate::record::key::shapes;
use crate::record::{Key, Problem, limits};
use crate::rules::Code;

/// The `meld`, `add` and `table` of a turn or a showdown entry, as far as they have been read.
#[derive(Default)]
pub struct Laid {
    melds: Vec<Written>,
    additions: Vec<Addition>,
}

impl Laid {
    #[inline(always)]
    pub fn read<A: Mapping>(
        &mut self,
        cx: &mut Cx,
        map: &mut A,
        entries: &mut Entries,
        key: Key,
    ) -> Result<(), A::Error> {
        if key == Key::Add {
            entries.value(cx, map, key, Additions(&mut self.additions))?;
        } else if let Some(melds) = entries.value(cx, map, key, Melds)? {
            self.melds = melds;
        }
        Ok(())
    }

    #[inline(always)]
    pub fn finish(self, cx: &mut Cx, entries: Entries) -> Lay {
        let Laid { melds, additions } = self;
        if entries.given.has(Key::Table) {
            let why = "`table` lists all the player's melds after the turn, new cards included";
            entries.exclude(cx, Key::Table, &[Key::Meld, Key::Add], why);
            Lay::Table(melds)
        } else if melds.is_empty() && additions.is_empty() {
            Lay::Nothing
        } else {
            Lay::Extend { melds, additions }
        }
    }
}

/// A list of melds. One string, or a list of single cards, is one meld.
#[derive(Clone, Copy)]
pub struct Melds;

impl Field for Melds {
    type Out = Vec<Written>;
    const EXPECTED: &'static str = "melds, such as `[8D 9D 10D, 6H 6S 6C]`";

    fn text(self, cx: &mut Cx, text: &str) -> Option<Vec<Written>> {
        Cards::<Written>::NEW.text(cx, text).map(|meld| if meld.is_empty() { Vec::new() } else { vec![meld] })
    }

    #[inline(never)]
    fn list<A: List>(self, cx: &mut Cx, mut list: A) -> Result<Option<Vec<Written>>, A::Error> {
        let (mut melds, mut single_cards) = (Vec::with_capacity(4), true);
        while let Some(read) = item(cx, &mut list, melds.len(), OneMeld)? {
            // A faulty item keeps its place, so that those after it have theirs.
            let (meld, bare) = read.unwrap_or_default();
            single_cards &= bare && meld.len() == 1;
            melds.push(meld);
            if melds.len() > limits::ENTRIES {
                return Err(cx.give_up(Problem::too_many("melds", limits::ENTRIES)));
            }
        }
        Ok(Some(if single_cards && melds.len() > 1 { vec![melds.into_iter().flatten().collect()] } else { melds }))
    }
}

/// One item of a list of melds, and whether it was a bare string.
struct OneMeld;

impl Field for OneMeld {
    type Out = (Written, bool);
    const EXPECTED: &'static str = "a meld, such as `8D 9D 10D`";

    #[inline(always)]
    fn plain<'t>(&self, cx: &mut Cx, bytes: &'t [u8]) -> Option<(Self::Out, &'t [u8])> {
        Cards::NEW.plain(cx, bytes).map(|(meld, rest)| ((meld, true), rest))
    }

    fn text(self, cx: &mut Cx, text: &str) -> Option<Self::Out> {
        let mut meld = Written::new();
        read_cards(cx, text, &mut meld);
        Some((meld, true))
    }

    fn number(self, cx: &mut Cx, number: i64) -> Option<Self::Out> {
        self.text(cx, &number.to_string())
    }

    fn list<A: List>(self, cx: &mut Cx, list: A) -> Result<Option<Self::Out>, A::Error> {
        Ok(Some((Cards::NEW.list(cx, list)?.unwrap_or_default(), false)))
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
    fn plain<'t>(&self, cx: &mut Cx, bytes: &'t [u8]) -> Option<(Target, &'t [u8])> {
        Cards::NEW.plain(cx, bytes).map(|(cards, rest)| (Target::Holding(cards), rest))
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
