//! A whole document, a game, and the keys at their top.

use super::context::{Cx, Turning};
use super::field::{Field, List, Mapping, item};
use super::mapping::{ByPlayer, Entries};
use super::start::{DealField, StateField};
use super::turn::{Showdown, TurnOnto, Turns};
use super::values::{ListOf, Name, Number, Word, whole_number};
use crate::cards::spelling::Notation;
use crate::engine::{Claim, Deal, Game, Outcome, Play, Position, Seat, Show, Start, Turn};
use crate::record::key::shapes;
use crate::record::names::Names;
use crate::record::problem::{CURLY_QUOTES, quoted};
use crate::record::{Key, Problem, VERSION, limits};
use crate::rules::{Code, HouseRules, Opt, RuleSet, Setting, Values, spells, trimmed};

/// The top of a document, as far as it has been read. It outlives a read that fails.
#[derive(Default)]
pub struct Head {
    pub id: Option<String>,
    pub rules: HouseRules,
    pub notation: Option<Notation>,
    /// `players`, when names were met before it, so that it did not become the reader's list of names.
    pub late_players: Option<Names>,
    pub is_match: Option<bool>,
}

pub struct DocumentField<'h>(pub &'h mut Head);

impl Field for DocumentField<'_> {
    type Out = Play;
    const EXPECTED: &'static str = "a game or a match: a mapping with keys such as `players`";

    fn mapping<A: Mapping>(self, cx: &mut Cx, mut map: A) -> Result<Option<Play>, A::Error> {
        let (head, mut entries, mut parts, mut games) =
            (self.0, Entries::of(&shapes::DOCUMENT), GameParts::default(), None);
        while let Some(key) = entries.next(cx, &mut map)? {
            match key {
                Key::Id => {
                    // At once, since the text may be broken straight after it.
                    let keep = |id: &str| {
                        head.id = Some(id.to_owned());
                        Ok(())
                    };
                    entries.value(cx, &mut map, key, Word(keep))?;
                }
                Key::Rules => drop(entries.value(cx, &mut map, key, RulesInto(&mut head.rules))?),
                Key::Notation => {
                    let named = |name: &str| {
                        Notation::named(name).ok_or_else(|| Problem::not_one_of(name, "a notation", &Notation::NAMES))
                    };
                    head.notation = entries.value(cx, &mut map, key, Word(named))?;
                }
                Key::Players => drop(entries.value(cx, &mut map, key, Players(&mut head.late_players))?),
                Key::Games => games = entries.value(cx, &mut map, key, ListOf(GameField))?,
                _ => parts.read(cx, &mut map, &mut entries, key)?,
            }
        }
        entries.require(cx, Key::Players, "list the players clockwise, as in `players: [North, South]`");
        head.is_match = Some(entries.given.has(Key::Games));
        if !entries.given.has(Key::Games) {
            let game = parts.finish(cx, &entries, true);
            return Ok(game.map(|game| Play { players: 0, games: vec![game], match_claim: None }));
        }
        for key in [Key::Dealer, Key::Deal, Key::State, Key::Turns, Key::Move, Key::Showdown] {
            entries.exclude(cx, key, &[Key::Games], "in a match it belongs inside one of the games");
        }
        check_claim(cx, &parts.claim, true);
        Ok(games.map(|games| Play { players: 0, games, match_claim: Some(parts.claim) }))
    }
}

#[derive(Default)]
struct GameParts {
    dealer: Option<Seat>,
    deal: Option<Deal>,
    position: Option<Box<Position>>,
    turns: Vec<Turn>,
    showdown: Vec<Show>,
    claim: Claim,
}

impl GameParts {
    #[inline(always)]
    fn read<A: Mapping>(&mut self, cx: &mut Cx, map: &mut A, entries: &mut Entries, key: Key) -> Result<(), A::Error> {
        match key {
            Key::Dealer => self.dealer = entries.value(cx, map, key, Name)?,
            Key::Deal => self.deal = entries.value(cx, map, key, DealField)?,
            Key::State => self.position = entries.value(cx, map, key, StateField)?,
            Key::Turns => {
                if let Some(turns) = entries.value(cx, map, key, Turns)? {
                    self.turns = turns;
                }
            }
            Key::Move => drop(entries.value(cx, map, key, TurnOnto(&mut self.turns))?),
            Key::Showdown => self.showdown = entries.value(cx, map, key, Showdown)?.unwrap_or_default(),
            Key::Result => self.claim = entries.value(cx, map, key, ClaimField)?.unwrap_or_default(),
            Key::Version => drop(entries.value(cx, map, key, Word(version))?),
            _ => drop(entries.value(cx, map, key, Word(|_: &str| Ok(())))?),
        }
        Ok(())
    }

    fn finish(self, cx: &mut Cx, entries: &Entries, needs_dealer: bool) -> Option<Game> {
        entries.exclude(cx, Key::State, &[Key::Deal, Key::Dealer], "`state` stands in place of `dealer` and `deal`");
        entries.exclude(cx, Key::Move, &[Key::Turns], "put the move at the end of `turns`");
        if !entries.given.has(Key::State) {
            entries.require(cx, Key::Deal, "a game starts from a `deal`, or from a `state`");
            if needs_dealer && entries.given.has(Key::Deal) {
                entries.require(cx, Key::Dealer, "it names the player who dealt");
            }
        }
        check_claim(cx, &self.claim, false);
        let dealt = self.deal.map(|deal| Start::Deal(Deal { dealer: self.dealer, ..deal }));
        let start = dealt.or(self.position.map(Start::Position))?;
        Some(Game { start, turns: self.turns, showdown: self.showdown, claim: self.claim })
    }
}

#[derive(Clone, Copy)]
struct GameField;

impl Field for GameField {
    type Out = Game;
    const EXPECTED: &'static str = "a game: a mapping with `deal` and `turns`";

    fn mapping<A: Mapping>(self, cx: &mut Cx, mut map: A) -> Result<Option<Game>, A::Error> {
        let (mut entries, mut parts) = (Entries::of(&shapes::GAME), GameParts::default());
        while let Some(key) = entries.next(cx, &mut map)? {
            parts.read(cx, &mut map, &mut entries, key)?;
        }
        parts.turns.shrink_to_fit();
        Ok(parts.finish(cx, &entries, false))
    }
}

fn version(text: &str) -> Result<(), Problem> {
    if whole_number(text) == Some(VERSION) {
        return Ok(());
    }
    let problem = Problem::new(
        Code::UnsupportedVersion,
        format!("this program reads format version {VERSION}, not {}", quoted(text)),
    );
    Err(problem.help("a newer vazhushal may read it"))
}

/// The players become the reader's list of names, or go here if names were met before them.
struct Players<'h>(&'h mut Option<Names>);

impl Field for Players<'_> {
    type Out = ();
    const EXPECTED: &'static str = "a list of names, such as `[North, South]`";

    #[inline(never)]
    fn list<A: List>(self, cx: &mut Cx, mut list: A) -> Result<Option<()>, A::Error> {
        let (mut players, mut sound) = (Names::of_players(&[]), true);
        for index in 0.. {
            let Some(seated) = item(cx, &mut list, index, NewName(&mut players))? else { break };
            sound &= seated.is_some();
            if index == limits::ENTRIES {
                return Err(cx.give_up(Problem::too_many("players", limits::ENTRIES)));
            }
        }
        // Against a faulty list, every name would be one more problem.
        if sound && cx.names.list.is_empty() {
            cx.names = players;
        } else if sound && !cx.names.settled {
            *self.0 = Some(players);
        }
        Ok(sound.then_some(()))
    }
}

struct NewName<'n>(&'n mut Names);

impl Field for NewName<'_> {
    type Out = ();
    const EXPECTED: &'static str = Name::EXPECTED;
    const AS_TYPED: bool = true;

    fn text(self, cx: &mut Cx, name: &str) -> Option<()> {
        let refuse = |message: String, help: &str| Problem::new(Code::BadValue, message).help(help);
        if trimmed(name).is_empty() {
            cx.note(|| Problem::wrong_kind(Name::EXPECTED, "nothing"))
        } else if name.len() > limits::NAME_BYTES {
            cx.note(|| Problem::new(Code::Limit, format!("this name is longer than {} bytes", limits::NAME_BYTES)))
        } else if !cx.json && name.starts_with(CURLY_QUOTES) && name.ends_with(CURLY_QUOTES) {
            cx.note(|| {
                refuse(
                    format!("the curly quotes of {} would be part of the name", quoted(name)),
                    "use straight quotes, or none",
                )
            })
        } else if self.0.find(name).is_some() {
            let problem = refuse(
                format!("{} is listed twice among the players", quoted(name)),
                "names must differ by more than letter case",
            );
            cx.note(|| problem)
        } else {
            self.0.add(name);
            Some(())
        }
    }
}

fn rule_set(name: &str) -> Result<RuleSet, Problem> {
    RuleSet::named(name).ok_or_else(|| Problem::not_one_of(name, "a rule set", &RuleSet::NAMES))
}

fn setting(option: Opt, text: &str) -> Result<Setting, Problem> {
    let what = || format!("a value of `{}`", option.name());
    option.parse(text).or_else(|| option.numbered(whole_number(text)?)).ok_or_else(|| match option.values() {
        Values::Words(words) => Problem::not_one_of(text, &what(), words),
        numbers => Problem::not_one_of(text, &what(), &[]).help(format!("it is a whole number from {numbers}")),
    })
}

struct RulesInto<'h>(&'h mut HouseRules);

impl Field for RulesInto<'_> {
    type Out = ();
    const EXPECTED: &'static str = "a rule set's name, or `{base: chennai, wild: printed}`";

    fn text(self, cx: &mut Cx, name: &str) -> Option<()> {
        Word(rule_set).text(cx, name).map(|base| self.0.base = base)
    }

    fn mapping<A: Mapping>(self, cx: &mut Cx, mut map: A) -> Result<Option<()>, A::Error> {
        let (mut entries, rules) = (Entries::of(&shapes::RULES), self.0);
        while let Some(key) = entries.next(cx, &mut map)? {
            match Opt::named(key.name()) {
                None => rules.base = entries.value(cx, &mut map, key, Word(rule_set))?.unwrap_or_default(),
                Some(option) => {
                    let set = entries.value(cx, &mut map, key, Word(|text: &str| setting(option, text)))?;
                    *rules = set.map_or(*rules, |set| rules.with(set));
                }
            }
        }
        Ok(Some(()))
    }
}

struct ClaimField;

impl Field for ClaimField {
    type Out = Claim;
    const EXPECTED: &'static str = "a result, such as `{winner: North}`";

    fn mapping<A: Mapping>(self, cx: &mut Cx, mut map: A) -> Result<Option<Claim>, A::Error> {
        let (mut entries, mut claim) = (Entries::of(&shapes::RESULT), Claim::default());
        let outcome = |text: &str| {
            let named = Outcome::ALL.into_iter().find(|outcome| spells(text, outcome.name()));
            named.ok_or_else(|| Problem::not_one_of(text, "an outcome", &Outcome::ALL.map(Outcome::name)))
        };
        while let Some(key) = entries.next(cx, &mut map)? {
            match key {
                Key::Outcome => claim.outcome = entries.value(cx, &mut map, key, Word(outcome))?,
                Key::Winner => claim.winner = entries.value(cx, &mut map, key, Name)?,
                Key::Winners => claim.winners = entries.value(cx, &mut map, key, ListOf(Name))?,
                _ => claim.scores = entries.value(cx, &mut map, key, ByPlayer(Number))?.unwrap_or_default(),
            }
        }
        Ok(Some(claim))
    }
}

/// A game and a match have different things to claim, and which this is shows only at its end.
fn check_claim(cx: &mut Cx, claim: &Claim, of_match: bool) {
    let (outcomes, what) = if of_match {
        (Outcome::OF_MATCH, "an outcome of a match")
    } else {
        (Outcome::OF_GAME, "an outcome of a game")
    };
    cx.enter(Turning::Key(Key::Result));
    if let Some(outcome) = claim.outcome.filter(|outcome| !outcomes.contains(&outcome.name())) {
        cx.note_at(Turning::Key(Key::Outcome), || Problem::not_one_of(outcome.name(), what, outcomes));
    }
    if of_match && !claim.scores.is_empty() {
        let problem =
            Problem::new(Code::UnknownKey, "a match has no `scores`").help("each game's result may have them");
        cx.note_at(Turning::Key(Key::Scores), || problem);
    }
    cx.leave();
}
