//! One request, and what its keys come to.

use super::flags::{self, Flag, Repeated, Settings, Written};
use super::{Command, MOST_ANSWER_BYTES, MOST_REQUEST_BYTES, Printed};
use crate::command::{
    Framing, Heading, Input, Notation, Piece, PositionFlags, Request, Stop, TurnText, Viewer, WrongCall,
};
use crate::record::{Origin, Source, Syntax, read_rules, split_text};
use crate::rules::{HouseRules, Setting, spells, suggestion};
use serde::de::{DeserializeOwned, MapAccess, Visitor};
use serde::{Deserialize, Deserializer};
use serde_json::value::RawValue;

/// The steps for the searches about one document: about a second.
const MOST_STEPS: u64 = 20_000_000;
/// Documents in one request, and in one to a command that searches.
pub(super) const MOST_DOCUMENTS: usize = 100;
pub(super) const MOST_SEARCHED: usize = 10;

/// A request's keys with their values unread, in order and with any repeats.
pub(super) struct Asked<'a>(Vec<(String, &'a RawValue)>);

impl<'de> Deserialize<'de> for Asked<'de> {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Asked<'de>, D::Error> {
        from.deserialize_map(Asked(Vec::new()))
    }
}

impl<'de> Visitor<'de> for Asked<'de> {
    type Value = Asked<'de>;

    fn expecting(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str("an object with `command`")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut entries: A) -> Result<Asked<'de>, A::Error> {
        while let Some(entry) = entries.next_entry()? {
            self.0.push(entry);
        }
        Ok(self)
    }
}

impl<'a> Asked<'a> {
    pub fn read(request: &'a [u8]) -> Result<Asked<'a>, WrongCall> {
        if request.len() > MOST_REQUEST_BYTES {
            return Err(WrongCall(format!("a request is at most {} MB", MOST_REQUEST_BYTES >> 20)));
        }
        serde_json::from_slice(request.strip_prefix("\u{feff}".as_bytes()).unwrap_or(request))
            .map_err(|error| WrongCall(format!("a request is one line of JSON: {:.200}", error.to_string())))
    }

    /// Refuses a key that the command does not have, and one given twice.
    pub fn hold_to(&self, command: &Command) -> Result<(), WrongCall> {
        let names = command.keys().map(|key| key.name);
        for (at, (typed, _)) in self.0.iter().enumerate() {
            let Some(name) = names.clone().find(|name| spells(typed, name)) else {
                let (all, nearest) = (names.clone().collect::<Vec<_>>().join(", "), suggestion(typed, names));
                return Err(WrongCall(format!(
                    "`{typed:.60}` is not among the keys of {} ({all}){nearest}",
                    command.name
                )));
            };
            if self.0[..at].iter().any(|(earlier, _)| spells(earlier, name)) {
                return Err(WrongCall(format!("`{name}` is given twice")));
            }
        }
        Ok(())
    }

    fn raw<T>(&self, flag: &Flag<T>) -> Option<&'a str> {
        self.0.iter().find(|(typed, _)| spells(typed, flag.about.name)).map(|(_, value)| value.get())
    }

    /// As it was typed, but on one line.
    pub fn id(&self) -> Option<Box<RawValue>> {
        RawValue::from_string(self.raw(&flags::ID)?.replace(['\t', '\r', '\n'], " ")).ok()
    }

    pub fn get<T: DeserializeOwned>(&self, flag: &Flag<T>) -> Result<Option<T>, WrongCall> {
        self.raw(flag).map_or(Ok(None), serde_json::from_str).map_err(|error| {
            let said = error.to_string();
            let why = said.rsplit_once(" at line ").map_or(&said[..], |(why, _)| why);
            WrongCall(format!("`{}` ({}) cannot be read: {why:.200}", flag.about.name, flag.about.meaning))
        })
    }

    pub fn need<T: DeserializeOwned>(&self, flag: &Flag<T>) -> Result<T, WrongCall> {
        self.get(flag)?
            .ok_or_else(|| WrongCall(format!("`{}` is missing: it is {}", flag.about.name, flag.about.meaning)))
    }

    pub fn is_on(&self, flag: &Flag<bool>) -> Result<bool, WrongCall> {
        Ok(self.get(flag)?.unwrap_or(false))
    }

    pub fn listed(&self, flag: &Flag<Repeated>) -> Result<Vec<String>, WrongCall> {
        Ok(self.get(flag)?.map(Vec::from).unwrap_or_default())
    }

    pub fn at_most<T>(&self, flag: &Flag<T>, most: T) -> Result<Option<T>, WrongCall>
    where
        T: DeserializeOwned + Ord + std::fmt::Display,
    {
        match self.get(flag)? {
            Some(value) if value > most => Err(WrongCall(format!("`{}` is at most {most} here", flag.about.name))),
            value => Ok(value),
        }
    }

    pub fn budget(&self) -> Result<u64, WrongCall> {
        Ok(self.at_most(&flags::BUDGET, MOST_STEPS)?.unwrap_or(MOST_STEPS))
    }

    /// How many play, if the request says.
    pub fn players(&self) -> Result<Option<u8>, WrongCall> {
        match self.get(&flags::PLAYERS)? {
            Some(count) if !(2..=6).contains(&count) => Err(WrongCall(format!("`players` is 2 to 6, not {count}"))),
            count => Ok(count),
        }
    }

    /// What is asked about each document.
    pub fn request(&self) -> Result<Request, WrongCall> {
        let rules = |written: Written| {
            read_rules(Source::inline(&written.text)).map_err(|unread| WrongCall::of(&unread.problems[0]))
        };
        let settings = match self.get(&flags::SET)? {
            None => Vec::new(),
            Some(Settings::Listed(listed)) => listed.into(),
            Some(Settings::ByOption(values)) => {
                values.into_iter().map(|(option, value)| format!("{option}={}", String::from(value))).collect()
            }
        };
        let notation = |name: String| {
            Notation::named(&name).ok_or_else(|| WrongCall(format!("`notation` is {}", Notation::NAMES.join(" or "))))
        };
        Ok(Request {
            rules: self.get(&flags::RULES)?.map(rules).transpose()?,
            settings: settings
                .iter()
                .map(|text| text.parse::<Setting>().map_err(WrongCall))
                .collect::<Result<_, _>>()?,
            notation: self.get(&flags::NOTATION)?.map(notation).transpose()?,
            game: self.get(&flags::GAME)?.map(usize::from),
            at: self.get(&flags::AT)?,
            proposal: self.get(&flags::MOVE)?.map(|turn| TurnText::new(&turn.text)),
            partial: self.is_on(&flags::PARTIAL)?.then_some(self.budget()?),
            keep_going: self.is_on(&flags::KEEP_GOING)?,
            strict: self.is_on(&flags::STRICT)?,
            viewer: self.get(&flags::AS)?.map(Viewer::Named),
            review: self.is_on(&flags::REVIEW)?.then_some(self.budget()?),
        })
    }

    /// The rules for a command that reads no document.
    pub fn house_rules(&self) -> Result<HouseRules, WrongCall> {
        Ok(self.request()?.house_rules(HouseRules::default()))
    }

    fn position(&self) -> Result<PositionFlags, WrongCall> {
        Ok(PositionFlags {
            hand: self.listed(&flags::HAND)?,
            line: self.get(&flags::LINE)?,
            melds: self.listed(&flags::MELDS)?,
            under: self.get(&flags::UNDER)?,
            stock: self.get(&flags::STOCK)?.map(String::from),
            upcard_in_line: self.is_on(&flags::UPCARD_IN_LINE)?,
            players: self.players()?,
            showdown: self.listed(&flags::SHOWDOWN)?,
        })
    }

    /// The text of the documents, if there are at most so many.
    pub fn documents(&self, most: usize) -> Result<Written, WrongCall> {
        let (written, mut count) = (self.need(&flags::DOCUMENT)?, 0);
        let mut tally = |_: Piece| {
            count += 1;
            if count > most { Err(Stop) } else { Ok(()) }
        };
        if !written.is_object && split_text(&written.text, Framing::Auto, &mut tally).is_err() {
            return Err(WrongCall(format!("`document` holds more than the {most} that one such request may have")));
        }
        Ok(written)
    }

    /// Hands on each document in turn, or the position that stands in place of one.
    pub fn each(
        &self,
        most: usize,
        out: &mut Printed,
        mut each: impl FnMut(Input, &mut Printed),
    ) -> Result<(), WrongCall> {
        let mut document = 0;
        let mut hand_on = |file, piece: Piece, out: &mut Printed| {
            document += 1;
            each(Input { heading: Heading { file, document }, piece: &piece }, out);
            if out.bytes > MOST_ANSWER_BYTES { Err(Stop) } else { Ok(()) }
        };
        let is_given = |name: &str| self.0.iter().any(|(typed, value)| spells(typed, name) && value.get() != "null");
        // Stopping means that the answer is too large, which is seen to later.
        let _ = if let Some(key) = flags::OF_POSITION.iter().find(|key| is_given(key.name)) {
            let flags = out.accept(self.position()?.document(self.house_rules()?));
            let flags = flags.filter(|_| !is_given(flags::DOCUMENT.about.name));
            let wrong =
                || WrongCall(format!("`{}` is part of a position, which has `hand` and no `document`", key.name));
            hand_on("the position", Piece::of_flags(&flags.ok_or_else(wrong)?), out)
        } else {
            let Written { text, is_object } = self.documents(most)?;
            let bytes = text.as_bytes();
            match is_object {
                true => hand_on("-", Piece { bytes, syntax: Syntax::Json, origin: Origin::START, problem: None }, out),
                false => split_text(&text, Framing::Auto, &mut |piece: Piece| hand_on("-", piece, out)),
            }
        };
        Ok(())
    }
}
