//! Turns and showdown entries.

use super::field::{Cx, Field, Turning, item, items};
use super::mapping::Entries;
use super::values::{Cards, Name, OneCard, count, read_cards, truth, whole_number};
use crate::cards::{CardList, Written};
use crate::engine::{Addition, Draw, Lay, Seat, Show, Take, Target, Turn};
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

/// Reads `meld`, `add` or `table` into `lay`.
#[inline(always)]
fn read_lay<'de, A: MapAccess<'de>>(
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
fn one_way_to_lay(cx: &mut Cx, entries: &Entries) {
    if entries.given.has(Key::Table) {
        entries.exclude(
            cx,
            Key::Table,
            &[Key::Meld, Key::Add],
            "`table` lists all the player's melds after the turn, new cards included",
        );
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
