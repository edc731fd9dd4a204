//! An option with a value, and how that is read and written.

use super::{Opt, Rules, spells, suggestion};
use crate::cards::Pack;
use std::fmt;
use std::ops::RangeInclusive;

/// The values an option may have.
pub enum Values {
    Numbers(RangeInclusive<u16>),
    Words(&'static [&'static str]),
}

impl fmt::Display for Values {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Values::Numbers(range) => write!(f, "{} to {}", range.start(), range.end()),
            Values::Words(words) => f.write_str(&words.join(", ")),
        }
    }
}

impl Opt {
    /// The option that `name` spells.
    pub fn named(name: &str) -> Option<Opt> {
        Opt::ALL.into_iter().find(|option| spells(name, option.name()))
    }

    /// This option set to a number, if it takes that number.
    pub fn numbered(self, number: i64) -> Option<Setting> {
        let Values::Numbers(range) = self.values() else { return None };
        u16::try_from(number).ok().filter(|value| range.contains(value)).map(|value| Setting { option: self, value })
    }

    /// This option set to the value that `text` spells.
    pub fn parse(self, text: &str) -> Option<Setting> {
        match self.values() {
            Values::Numbers(_) => self.numbered(text.trim().parse().ok()?),
            Values::Words(words) => {
                let value = words.iter().position(|word| spells(text, word))? as u16;
                Some(Setting { option: self, value })
            }
        }
    }

    /// Every value of this option.
    pub fn settings(self) -> impl Iterator<Item = Setting> {
        let values = match self.values() {
            Values::Numbers(range) => range,
            Values::Words(words) => 0..=words.len() as u16 - 1,
        };
        values.map(move |value| Setting { option: self, value })
    }
}

/// An option with one of its values.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Setting {
    pub(super) option: Opt,
    pub(super) value: u16,
}

impl Setting {
    /// The option.
    pub fn option(self) -> Opt {
        self.option
    }

    /// The number, or the word's place among the option's words.
    pub fn number(self) -> u16 {
        self.value
    }

    /// The value's name, if the option takes words.
    pub fn word(self) -> Option<&'static str> {
        match self.option.values() {
            Values::Words(words) => Some(words[usize::from(self.value)]),
            Values::Numbers(_) => None,
        }
    }

    /// The value as it is written.
    pub fn value_text(self) -> String {
        self.word().map_or_else(|| self.value.to_string(), String::from)
    }
}

impl std::str::FromStr for Setting {
    type Err = String;

    fn from_str(text: &str) -> Result<Setting, String> {
        let (name, value) = text.split_once('=').ok_or("write it as OPTION=VALUE, such as line_limit=10")?;
        let names = Opt::ALL.map(Opt::name);
        let unknown = || format!("`{name}` is not among the options ({}){}", names.join(", "), suggestion(name, names));
        let option = Opt::named(name).ok_or_else(unknown)?;
        let words = option.settings().filter_map(Setting::word);
        option
            .parse(value)
            .ok_or_else(|| format!("`{}` takes {}{}", option.name(), option.values(), suggestion(value, words)))
    }
}

impl fmt::Display for Setting {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}: {}", self.option.name(), self.value_text())
    }
}

impl Rules {
    pub(crate) fn pack(&self) -> Pack {
        Pack { decks: self.decks, jokers: self.jokers }
    }

    pub(crate) fn settings(&self) -> impl Iterator<Item = Setting> {
        Opt::ALL.into_iter().map(|option| self.get(option))
    }

    /// An option that a user of the library has set to a number that it does not take.
    pub(crate) fn out_of_range(&self) -> Option<Opt> {
        self.settings().find(|set| set.option.settings().all(|allowed| allowed != *set)).map(Setting::option)
    }
}
