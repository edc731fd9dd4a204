//! A position given in flags, one to a line as in `--hand 8D 10D`. It becomes the tree of a document with a state, and
//! its errors point into the flags as they were typed.

use super::{MapEntry, Node, Span, Value};
use crate::cards::spelling;
use crate::record::Key;
use crate::record::names::same_name;
use crate::rules::spells;

const NAMES: [&str; 6] = ["North", "South", "East", "West", "Fifth", "Sixth"];

struct FlagLines<'t>(&'t str);

impl<'t> FlagLines<'t> {
    fn values(&self, flag: &str) -> Vec<&'t str> {
        let named = self.0.lines().map(|line| line.split_once(' ').unwrap_or((line, &line[line.len()..])));
        named.filter(|(name, _)| spells(name.trim_start_matches('-'), flag)).map(|(_, value)| value).collect()
    }

    /// A node that comes from no single flag, and so spans them all.
    fn whole(&self, value: Value<'t>) -> Node<'t> {
        Node { value, span: Span::new(0, self.0.len()) }
    }

    fn text(&self, text: &'t str) -> Node<'t> {
        match (text.as_ptr() as usize).checked_sub(self.0.as_ptr() as usize).filter(|start| *start <= self.0.len()) {
            Some(start) => Node { value: Value::Text(text.into()), span: Span::new(start, start + text.len()) },
            None => self.whole(Value::Text(text.into())),
        }
    }

    fn map(&self, entries: impl IntoIterator<Item = (&'t str, Node<'t>)>) -> Node<'t> {
        self.whole(Value::Map(
            entries.into_iter().map(|(key, value)| MapEntry { key: self.text(key), value }).collect(),
        ))
    }

    fn list(&self, items: impl IntoIterator<Item = Node<'t>>) -> Node<'t> {
        self.whole(Value::List(items.into_iter().collect()))
    }
}

/// The name before a colon, if there is one, and the rest.
fn named(value: &str) -> (Option<&str>, &str) {
    value.rsplit_once(':').map_or((None, value), |(name, rest)| (Some(name.trim()), rest.trim_start()))
}

/// The melds in one flag. Commas separate melds, unless they separate single cards.
fn melds_in(flag: &str) -> impl Iterator<Item = &str> {
    let groups = flag.split([';', '|', '/', '[', ']']).flat_map(|group| {
        let is_single = |piece: &str| {
            spelling::is_rank(piece.trim()) || spelling::cards(piece).is_some_and(|cards| cards.len() <= 1)
        };
        if group.split(',').all(is_single) { vec![group] } else { group.split(',').collect() }
    });
    groups.map(|meld| meld.trim_matches([' ', ','])).filter(|meld| !meld.is_empty())
}

pub(super) fn parse(text: &str) -> Node<'_> {
    let flags = FlagLines(text);
    let hands: Vec<(Option<&str>, &str)> = flags.values("hand").into_iter().map(named).collect();
    let mut spare =
        NAMES.into_iter().filter(|spare| hands.iter().all(|(name, _)| name.is_none_or(|name| !same_name(name, spare))));
    let mut players: Vec<&str> =
        hands.iter().map(|(name, _)| name.or_else(|| spare.next()).unwrap_or_default()).collect();
    let seats = flags.values("players").first().and_then(|count| count.parse().ok()).unwrap_or(2usize);
    players.extend(spare.take(seats.saturating_sub(players.len())));

    let mut melds: Vec<(&str, Vec<Node>)> = Vec::new();
    for (name, written) in flags.values("melds").into_iter().map(named) {
        let (owner, nodes) = (name.unwrap_or(players[0]), melds_in(written).map(|meld| flags.text(meld)));
        match melds.iter_mut().find(|(earlier, _)| same_name(earlier, owner)) {
            Some((_, own)) => own.extend(nodes),
            None => melds.push((owner, nodes.collect())),
        }
    }
    let given = [Key::Line, Key::Under, Key::Stock]
        .into_iter()
        .filter_map(|key| Some((key, flags.text(flags.values(key.name()).first()?))));
    let state = [
        (Key::Next, flags.text(players[0])),
        (Key::Hands, flags.map(players.iter().zip(&hands).map(|(name, (_, cards))| (*name, flags.text(cards))))),
        (Key::Melds, flags.map(melds.into_iter().map(|(owner, own)| (owner, flags.list(own))))),
        (Key::UpcardInLine, flags.whole(Node::bare(!flags.values(Key::UpcardInLine.name()).is_empty()).value)),
    ];
    let show =
        |line| if named(line).0.is_some() { flags.text(line) } else { flags.map([(players[0], flags.text(line))]) };
    flags.map([
        (Key::Players.name(), flags.list(players.iter().map(|name| flags.text(name)))),
        (Key::State.name(), flags.map(state.into_iter().chain(given).map(|(key, value)| (key.name(), value)))),
        (Key::Showdown.name(), flags.list(flags.values("showdown").into_iter().map(show))),
    ])
}
