//! The options, the rule sets made of them, and the catalogue of rules and codes. No game state lives here.

mod catalogue;
mod code;
mod how_to_play;
mod options;
mod sets;
mod setting;

pub use catalogue::{Example, INTERPRETATIONS, Rule};
pub use code::Code;
pub use how_to_play::{Section, how_to_play};
pub use options::{DrawStyle, FirstTurn, GoingOut, JokerUpcard, Opener, Opt, Rules, TakeStyle, Wild};
pub use sets::{HouseRules, Preset, RuleSet};
pub use setting::{Setting, Values};

/// Whether `typed` spells `name`, whatever its letter case and surrounding spaces, with `-` and `_` alike.
pub fn spells(typed: &str, name: &str) -> bool {
    let fold = |byte: u8| if byte == b'-' { b'_' } else { byte.to_ascii_lowercase() };
    // Trimming is the costly part, and few words need it.
    let is_bare = |end: Option<&u8>| end.is_none_or(u8::is_ascii_graphic);
    let typed =
        if is_bare(typed.as_bytes().first()) && is_bare(typed.as_bytes().last()) { typed } else { typed.trim() };
    typed.len() == name.len() && typed.bytes().zip(name.bytes()).all(|(a, b)| fold(a) == fold(b))
}

/// The known name that `typed` is most likely a slip for.
pub fn nearest<'a>(typed: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let typed: String = typed.trim().chars().take(64).flat_map(char::to_lowercase).collect();
    let is_an_end = |whole: &str, part: &str| whole.starts_with(part) || whole.ends_with(part);
    let distance = |name: &str| {
        let name: String = name.chars().take(64).flat_map(char::to_lowercase).collect();
        let edits = strsim::osa_distance(&typed, &name);
        let abridged = typed.len().min(name.len()) >= 3 && (is_an_end(&name, &typed) || is_an_end(&typed, &name));
        (edits <= name.chars().count().div_ceil(3) || abridged).then_some(edits)
    };
    let near = known.into_iter().filter_map(|name| Some((distance(name)?, name)));
    near.min_by_key(|(edits, _)| *edits).map(|(_, name)| name)
}

/// "; did you mean `x`?", or nothing.
pub fn suggestion<'a>(typed: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    nearest(typed, known).map_or(String::new(), |meant| format!("; did you mean `{meant}`?"))
}
