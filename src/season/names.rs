//! Who is who across a season's records, which were typed by several people on several keyboards.

use crate::record::name_key;
use rustc_hash::{FxHashMap, FxHashSet};
use unicode_security::general_security_profile::IdentifierType;
use unicode_security::{GeneralSecurityProfile, skeleton};

/// A club's member, with the other ways in which their name is written.
pub type Member = (String, Vec<String>);

/// What is left of a name without its letter case, invisible marks, extra spaces and kind of apostrophe or hyphen.
pub(super) fn loose_key(name: &str) -> String {
    let plain = |letter: char| match letter {
        '’' | '‘' | 'ʼ' | 'ʻ' | '‛' | '`' | '´' | '′' | '＇' => Some('\''),
        '‐'..='—' | '−' => Some('-'),
        _ if letter.identifier_type() == Some(IdentifierType::Default_Ignorable) => None,
        _ => Some(letter),
    };
    let mut key = String::new();
    for word in name.chars().filter_map(plain).collect::<String>().split_whitespace() {
        // Only a space between letters tells names apart: A Nil is not Anil.
        let is_mark = |letter: char| letter.is_ascii_punctuation();
        if !(key.is_empty() || key.ends_with(is_mark) || word.starts_with(is_mark)) {
            key.push(' ');
        }
        key += word;
    }
    name_key(&key)
}

/// The club's list of members, which may be empty.
#[derive(Default)]
pub(super) struct Roster {
    /// From the key of each spelling to the member's name.
    members: FxHashMap<String, String>,
}

impl Roster {
    pub fn new(members: &[Member]) -> Result<Roster, String> {
        let mut roster = Roster::default();
        for (name, others) in members {
            for spelling in others.iter().chain([name]) {
                let earlier = roster.members.insert(loose_key(spelling), name.clone());
                if let Some(other) = earlier.filter(|other| other != name) {
                    return Err(format!("among the members, `{spelling:.60}` is both {other:.60} and {name:.60}"));
                }
            }
        }
        Ok(roster)
    }

    pub fn member(&self, name: &str) -> Option<&String> {
        self.members.get(&loose_key(name))
    }

    pub fn is_stranger(&self, name: &str) -> bool {
        !self.members.is_empty() && self.member(name).is_none()
    }

    /// What all the spellings of one player have in common.
    pub fn key(&self, name: &str) -> String {
        loose_key(self.member(name).map_or(name, String::as_str))
    }
}

/// Normalised forms of a name, for finding names that look alike.
#[derive(Default)]
struct NameForms {
    /// The name itself, whatever its punctuation, accents, doubled letters, alphabet or order of words.
    own: Vec<String>,
    /// Names that it may be a slip for, or a fuller form of.
    near: Vec<String>,
}

impl NameForms {
    /// The lengths at which typos are tried. Shorter names that differ by a letter are usually two people: Arun, Varun.
    const SLIPS_IN: std::ops::Range<usize> = 6..40;

    fn of(name: &str) -> NameForms {
        let key = loose_key(name).replace(|letter| matches!(letter, '\'' | '\u{300}'..='\u{36f}'), "");
        let is_gap = |letter: char| letter == ' ' || letter.is_ascii_punctuation();
        let mut words: Vec<&str> = key.split(is_gap).filter(|word| !word.is_empty()).collect();
        let letters: Vec<char> = words.concat().chars().collect();
        words.sort_unstable();
        let is_initial = |word: &&str| word.chars().count() == 1 && word.starts_with(char::is_alphabetic);
        let own = [letters.clone(), words.concat().chars().collect()];
        let mut near = vec![words.iter().copied().filter(|word| !is_initial(word)).flat_map(str::chars).collect()];
        let may_have_slip = NameForms::SLIPS_IN.contains(&letters.len());
        for at in (1..letters.len()).filter(|at| may_have_slip && letters[*at].is_alphabetic()) {
            let (mut shorter, mut swapped) = (letters.clone(), letters.clone());
            shorter.remove(at);
            swapped.swap(at - 1, at);
            near.extend([shorter, swapped]);
        }
        let shape = |letters: Vec<char>| {
            let look = |letter: char| (skeleton(&letter.to_string()).collect::<String>(), letter.is_alphabetic());
            let mut looks: Vec<(String, bool)> = letters.into_iter().map(look).collect();
            looks.dedup_by(|look, before| look == before && look.1);
            (!looks.is_empty()).then(|| looks.into_iter().map(|(look, _)| look).collect())
        };
        NameForms {
            own: own.into_iter().filter_map(shape).collect(),
            near: near.into_iter().filter_map(shape).collect(),
        }
    }
}

/// Pairs of places among `names`, the later first, whose names look alike. Each name is paired with a few at most.
pub(super) fn look_alikes(names: &[&str]) -> Vec<(usize, usize)> {
    let (shapes, mut first_with) =
        (names.iter().map(|name| NameForms::of(name)).collect::<Vec<_>>(), FxHashMap::default());
    for (place, shapes) in shapes.iter().enumerate() {
        shapes.own.iter().for_each(|shape| _ = first_with.entry(shape).or_insert(place));
    }
    let pairs = shapes.iter().enumerate().flat_map(|(place, shapes)| {
        let others = shapes.own.iter().chain(&shapes.near).filter_map(|shape| first_with.get(shape).copied());
        others.filter(move |other| *other != place).map(move |other| (place.max(other), place.min(other)))
    });
    let mut pairs = Vec::from_iter(pairs.collect::<FxHashSet<_>>());
    pairs.sort_unstable();
    pairs
}

#[cfg(test)]
mod tests {
    use super::*;

    fn pairs(text: &str) -> impl Iterator<Item = (&str, &str)> {
        text.split('|').map(|pair| pair.split_once('=').unwrap())
    }

    #[test]
    fn marks_and_spacing_make_no_other_player() {
        let same = "D'Souza=d’souza|D'Souza=Dʼ Souza|K. Meena=K.Meena|Meena Raj=Meena \u{a0}Raj|Ravi=\u{200e}Ra\u{ad}vi\u{feff}|\
                    லக்ஷ்மி=லக்\u{200c}ஷ்மி|Anne-Marie=Anne – Marie";
        pairs(same).for_each(|(one, other)| assert_eq!(loose_key(one), loose_key(other)));
        pairs("A Nil=Anil|José=Jose|K. Meena=Meena K")
            .for_each(|(one, other)| assert_ne!(loose_key(one), loose_key(other)));
    }

    #[test]
    fn names_look_alike_only_where_a_slip_is_likely() {
        let alike = "K. Meena=Meena K|K Meena=K.Meena|Meena=K. Meena|MeenaRaj=Meena Raj|José=Jose|Meena=Mena|Meena=Меena|\
                     D'Souza=DSouza|Karthik=Kartik|Lakshmi=Lakhsmi";
        pairs(alike).for_each(|(one, other)| assert_eq!(look_alikes(&[one, other]), [(1, 0)], "{one}, {other}"));
        let apart = "Meena=Meera|Arun=Varun|Ramesh=Rajesh|K. Meena=S. Meena|Player 1=Player 11|A=B|Ravi K=Ravi S";
        pairs(apart).for_each(|(one, other)| assert_eq!(look_alikes(&[one, other]), [], "{one}, {other}"));
    }
}
