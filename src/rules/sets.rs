//! The named rule sets, and a table's changes to one.

use super::{Opt, Rules, Setting, spells};

/// A named set of rules.
///
/// ```
/// use vazhushal::{Opener, RuleSet};
///
/// assert_eq!(RuleSet::Chennai.for_players(2).opener, Opener::PureSequence);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum RuleSet {
    /// The Erase sheet wherever it is clear, and the Chennai rules elsewhere.
    #[default]
    Erase,
    /// The Erase sheet with its burial before each draw, and no takes.
    EraseLiteral,
    /// The game as it is played in Chennai.
    Chennai,
}

impl RuleSet {
    pub(crate) const ALL: [RuleSet; 3] = [RuleSet::Erase, RuleSet::EraseLiteral, RuleSet::Chennai];
    pub(crate) const NAMES: [&str; 3] = ["erase", "erase-literal", "chennai"];

    /// Its name in records, such as `erase-literal`.
    pub fn name(self) -> &'static str {
        RuleSet::NAMES[self as usize]
    }

    /// The rule set of this name, in any letter case.
    pub fn named(name: &str) -> Option<RuleSet> {
        RuleSet::ALL.into_iter().find(|set| spells(name, set.name()))
    }

    /// Its options for this number of players, which decides the size of the pack.
    pub fn for_players(self, players: usize) -> Rules {
        HouseRules::from(self).resolve(players)
    }
}

/// An option's value in each rule set.
#[derive(Clone, Copy)]
pub enum Preset<T> {
    Always(T),
    BySet {
        erase: T,
        literal: T,
        chennai: T,
    },
    ByPlayers {
        two: T,
        more: T,
    },
    /// This value times the number of decks.
    PerDeck(T),
}

impl<T> Preset<T> {
    pub(super) fn map<U>(self, change: impl Fn(T) -> U) -> Preset<U> {
        match self {
            Preset::Always(value) => Preset::Always(change(value)),
            Preset::BySet { erase, literal, chennai } => {
                Preset::BySet { erase: change(erase), literal: change(literal), chennai: change(chennai) }
            }
            Preset::ByPlayers { two, more } => Preset::ByPlayers { two: change(two), more: change(more) },
            Preset::PerDeck(each) => Preset::PerDeck(change(each)),
        }
    }
}

/// A rule set and the options that a record or a command sets on top of it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct HouseRules {
    /// The rule set.
    pub base: RuleSet,
    /// By option.
    set: [Option<u16>; Opt::ALL.len()],
}

impl From<RuleSet> for HouseRules {
    fn from(base: RuleSet) -> HouseRules {
        HouseRules { base, ..HouseRules::default() }
    }
}

impl HouseRules {
    /// The shortest way to write these rules.
    pub fn describing(rules: &Rules, players: usize) -> HouseRules {
        let on_top_of = |base: RuleSet| {
            let all = rules.settings().fold(HouseRules::from(base), HouseRules::with);
            all.changes(players).fold(HouseRules::from(base), HouseRules::with)
        };
        RuleSet::ALL.into_iter().map(on_top_of).min_by_key(|house| house.settings().count()).unwrap_or_default()
    }

    /// These rules with one option set.
    pub fn with(mut self, setting: Setting) -> HouseRules {
        self.set[setting.option as usize] = Some(setting.value);
        self
    }

    /// The options that were set, whether or not that changed them.
    pub fn settings(&self) -> impl Iterator<Item = Setting> {
        Opt::ALL.into_iter().zip(self.set).filter_map(|(option, value)| Some(Setting { option, value: value? }))
    }

    /// The options that differ from the rule set.
    pub fn changes(&self, players: usize) -> impl Iterator<Item = Setting> {
        self.settings().filter(move |setting| setting.value != self.preset(setting.option, players))
    }

    /// The rules in force for this number of players.
    pub fn resolve(&self, players: usize) -> Rules {
        Rules::from_values(|option| self.value(option, players))
    }

    fn value(&self, option: Opt, players: usize) -> u16 {
        self.set[option as usize].unwrap_or_else(|| self.preset(option, players))
    }

    fn preset(&self, option: Opt, players: usize) -> u16 {
        match option.preset() {
            Preset::Always(value) => value,
            Preset::BySet { erase, literal, chennai } => match self.base {
                RuleSet::Erase => erase,
                RuleSet::EraseLiteral => literal,
                RuleSet::Chennai => chennai,
            },
            Preset::ByPlayers { two, .. } if players <= 2 => two,
            Preset::ByPlayers { more, .. } => more,
            Preset::PerDeck(each) => each * self.value(Opt::Decks, players),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cards::Pack;

    #[test]
    fn every_setting_takes_effect_and_reads_back() {
        for setting in Opt::ALL.into_iter().flat_map(Opt::settings) {
            let rules = HouseRules::default().with(setting).resolve(2);
            assert_eq!(rules.get(setting.option()), setting);
            assert_eq!(setting.option().parse(&setting.value_text().to_uppercase()), Some(setting));
            assert_eq!(HouseRules::describing(&rules, 3).resolve(3), rules);
        }
    }

    #[test]
    fn jokers_follow_the_decks_unless_set() {
        let two_decks = HouseRules::default().with(Opt::Decks.numbered(2).unwrap());
        assert_eq!(two_decks.resolve(2).pack(), Pack { decks: 2, jokers: 4 });
        assert_eq!((two_decks.changes(2).count(), two_decks.changes(3).count()), (1, 0));
        assert_eq!(two_decks.with(Opt::Jokers.numbered(1).unwrap()).resolve(2).pack(), Pack { decks: 2, jokers: 1 });
    }
}
