//! The named rule sets, and a table's changes to one.

use super::{DrawStyle, FirstTurn, GoingOut, JokerUpcard, Opener, Opt, Rules, Setting, TakeStyle, Wild, spells};
use crate::cards::Pack;

const ERASE: Rules = Rules {
    // `HouseRules::resolve` fits the pack to the number of players.
    pack: Pack { decks: 1, jokers: 2 },
    redeal_doubles: 1,
    wild: Wild::Printed,
    first_turn: FirstTurn::Dealer,
    opener: Opener::CleanMeld,
    draw: DrawStyle::Plain,
    take: TakeStyle::Line,
    going_out: GoingOut::Any,
    joker_upcard: JokerUpcard::Free,
    line_limit: 0,
    joker_in_hand: 0,
    wins: 5,
};

const ERASE_LITERAL: Rules = Rules { draw: DrawStyle::Exchange, take: TakeStyle::None, ..ERASE };

const CHENNAI: Rules = Rules {
    redeal_doubles: 3,
    wild: Wild::OppositeColour,
    first_turn: FirstTurn::Left,
    opener: Opener::PureSequence,
    going_out: GoingOut::Discard,
    ..ERASE
};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum RuleSet {
    #[default]
    Erase,
    EraseLiteral,
    Chennai,
}

impl RuleSet {
    pub const ALL: [RuleSet; 3] = [RuleSet::Erase, RuleSet::EraseLiteral, RuleSet::Chennai];
    pub const NAMES: [&str; 3] = ["erase", "erase-literal", "chennai"];

    pub fn name(self) -> &'static str {
        RuleSet::NAMES[self as usize]
    }

    pub fn named(name: &str) -> Option<RuleSet> {
        RuleSet::ALL.into_iter().find(|set| spells(name, set.name()))
    }

    pub fn for_players(self, players: usize) -> Rules {
        HouseRules::from(self).resolve(players)
    }
}

/// A rule set and the options that a record or a command sets on top of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct HouseRules {
    pub base: RuleSet,
    /// A bit for each option that is set.
    set: u32,
    /// The set options have their values here.
    values: Rules,
}

impl From<RuleSet> for HouseRules {
    fn from(base: RuleSet) -> HouseRules {
        HouseRules { base, set: 0, values: ERASE }
    }
}

impl Default for HouseRules {
    fn default() -> HouseRules {
        RuleSet::default().into()
    }
}

impl HouseRules {
    pub fn with(mut self, setting: Setting) -> HouseRules {
        self.set |= 1 << setting.option() as u32;
        self.values.set(setting);
        self
    }

    /// The options that were set, whether or not that changed them.
    pub fn settings(&self) -> impl Iterator<Item = Setting> {
        let mut left = self.set;
        std::iter::from_fn(move || {
            let option = Opt::ALL.get(left.trailing_zeros() as usize)?;
            left &= left - 1;
            Some(self.values.get(*option))
        })
    }

    pub fn resolve(&self, players: usize) -> Rules {
        let mut rules = self.defaults(players);
        self.settings().for_each(|setting| rules.set(setting));
        rules
    }

    /// The options that differ from the rule set.
    pub fn changes(&self, players: usize) -> impl Iterator<Item = Setting> {
        let defaults = self.defaults(players);
        self.settings().filter(move |setting| defaults.get(setting.option()) != *setting)
    }

    /// The rule set's own values. Its jokers go by the decks in use, even when those were set.
    fn defaults(&self, players: usize) -> Rules {
        let decks = if players <= 2 { 1 } else { 2 };
        let decks_in_use = if self.set >> Opt::Decks as u32 & 1 == 1 { self.values.pack.decks } else { decks };
        Rules { pack: Pack { decks, jokers: 2 * decks_in_use }, ..[ERASE, ERASE_LITERAL, CHENNAI][self.base as usize] }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_setting_takes_effect_and_reads_back() {
        for setting in Opt::ALL.into_iter().flat_map(Opt::settings) {
            assert_eq!(HouseRules::default().with(setting).resolve(2).get(setting.option()), setting);
            assert_eq!(setting.option().parse(&setting.value_text().to_uppercase()), Some(setting));
        }
    }

    #[test]
    fn jokers_follow_the_decks_unless_set() {
        let two_decks = HouseRules::default().with(Opt::Decks.numbered(2).unwrap());
        assert_eq!(two_decks.resolve(2).pack, Pack { decks: 2, jokers: 4 });
        assert_eq!((two_decks.changes(2).count(), two_decks.changes(3).count()), (1, 0));
        assert_eq!(two_decks.with(Opt::Jokers.numbered(1).unwrap()).resolve(2).pack, Pack { decks: 2, jokers: 1 });
    }
}
