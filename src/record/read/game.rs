//! A whole document, its games, and how each starts and is claimed to end.

use super::Club;
use super::fields::Fields;
use super::reader::{NAME, Reader, number_in};
use super::steps::{proposed, showdown, turns};
use super::table::{deal, position};
use crate::cards::spelling::Notation;
use crate::engine::{Claim, Deal, GameRecord, Outcome, Play, Seat, Start};
use crate::record::keys::{self, MappingShape};
use crate::record::names::seat_of;
use crate::record::problem::{CURLY_QUOTES, quoted};
use crate::record::steps::ListedStep;
use crate::record::tree::{Meaning, Value};
use crate::record::{Document, Key, Node, Problem, VERSION, limits};
use crate::rules::{Code, HouseRules, Opt, RuleSet, Setting, Values, spells};

pub(super) const LIST: &str = "a list, in square brackets or with a dash before each entry";

pub(super) fn document<'n>(reader: &mut Reader<'n>, node: &'n Node<'n>) -> Option<Document> {
    if let Some(names) = node.get(Key::Players).and_then(|node| players(reader, node)) {
        reader.seat_players(names);
        let list = node.get(Key::Players)?;
        let parts = |text: &'n str| text.split(move |letter| letter == ',' && list.typed().is_some());
        let typed =
            list.items().iter().flat_map(|item| item.typed().into_iter().flat_map(parts).map(move |name| (item, name)));
        typed.zip(0..).for_each(|((item, name), seat)| reader.mention(Seat(seat), item, name));
    }
    let shape = if node.get(Key::Games).is_some() { &keys::MATCH } else { &keys::GAME };
    let fields = reader.fields(node, shape, "a game or a match: a mapping with keys such as `players`")?;
    fields.get(Key::Notation).and_then(|node| reader.word_as(node, notation));
    let rules = fields.get(Key::Rules).and_then(|node| rules(reader, node)).unwrap_or_default();
    let (games, match_claim) = match fields.get(Key::Games) {
        None => (game(reader, node, &fields).map(|game| vec![game]), None),
        Some(games) => {
            heading(reader, &fields);
            let claim = fields.get(Key::MatchResult).and_then(|node| claim(reader, node, &keys::MATCH_RESULT));
            (reader.list(games, LIST, game_of_match), Some(claim.unwrap_or_default()))
        }
    };
    let players = std::mem::take(&mut reader.names);
    let play = Play { players: players.len(), games: games?, match_claim };
    Some(Document { warnings: std::mem::take(&mut reader.warnings), ..Document::new(rules, players, play) })
}

fn heading<'n>(reader: &mut Reader<'n>, fields: &Fields<'n>) {
    fields.get(Key::Version).and_then(|node| reader.word_as(node, version));
    for node in [Key::Id, Key::Date, Key::Event, Key::Site].into_iter().filter_map(|key| fields.get(key)) {
        reader.word(node, "a word or a number");
    }
}

fn version(text: &str) -> Result<(), Problem> {
    if number_in(text) == Some(VERSION) {
        return Ok(());
    }
    let message = format!("this program reads format version {VERSION}, not {}", quoted(text));
    Err(Problem::new(Code::UnsupportedVersion, message).help("a newer vazhushal may read it"))
}

fn notation(name: &str) -> Result<Notation, Problem> {
    Notation::named(name).ok_or_else(|| Problem::not_one_of(name, "a notation", &Notation::NAMES))
}

/// The players' names, if all are valid.
pub(super) fn players<'n>(reader: &mut Reader<'n>, node: &'n Node<'n>) -> Option<Vec<String>> {
    if let Meaning::Text(text) = node.meaning()
        && text.contains(',')
    {
        reader.check_comment(node)?;
        return names_in(text).map_or_else(|problem| reader.refuse(node, || problem), Some);
    }
    reader.check_length(node, "players")?;
    let mut names = Vec::new();
    reader.list(node, "a list of names, such as `[North, South]`", |reader, item| {
        // Null is a surname too.
        let name = if item.is_nothing() && item.typed() != Some("Null") {
            reader.wrong_kind(item, NAME)
        } else {
            reader.word(item, NAME)
        }?;
        match new_name(name, matches!(item.value, Value::Bare(_)), &names) {
            Ok(name) => names.push(name),
            Err(problem) => return reader.refuse(item, || problem),
        }
        Some(())
    })?;
    (names.len() == node.items().len()).then_some(names)
}

/// Names with commas between them.
pub fn names_in(text: &str) -> Result<Vec<String>, Problem> {
    let mut names = Vec::new();
    for name in text.split(',') {
        if names.len() == limits::ENTRIES {
            return Err(Problem::too_many("players", limits::ENTRIES));
        }
        names.push(new_name(name.trim(), true, &names)?);
    }
    Ok(names)
}

/// Validates the name of one more player. `bare` means that it was not quoted, so it may not be meant literally.
pub fn new_name(name: &str, bare: bool, others: &[String]) -> Result<String, Problem> {
    if name.trim().is_empty() {
        Err(Problem::wrong_kind(NAME, "nothing"))
    } else if name.len() > limits::NAME_BYTES {
        Err(Problem::new(Code::Limit, format!("this name is longer than {} bytes", limits::NAME_BYTES)))
    } else if bare && name.starts_with(CURLY_QUOTES) && name.ends_with(CURLY_QUOTES) {
        let message = format!("the curly quotes of {} would be part of the name", quoted(name));
        Err(Problem::new(Code::BadValue, message).help("use straight quotes, or none"))
    } else if seat_of(others, name).is_some() {
        let message = format!("the name {:.60} is listed twice among the players", name.trim());
        Err(Problem::new(Code::BadValue, message).help("names must differ by more than letter case"))
    } else {
        Ok(name.trim().to_owned())
    }
}

pub(super) fn club<'n>(reader: &mut Reader<'n>, node: &'n Node<'n>) -> Option<Club> {
    let members = node.get(Key::Members).map(|node| members(reader, node));
    let rules = match node.get(Key::Rules) {
        // An option written beside `rules`, instead of under it, must not be silently ignored.
        Some(own) => reader.fields(node, &keys::BESIDE_RULES, "house rules").and_then(|_| rules(reader, own)),
        None if node.entries().is_empty() => rules(reader, node),
        None => {
            let fields = reader.fields(node, &keys::CLUB, "house rules")?;
            let has_rules = members.is_none() || keys::RULES.keys.iter().any(|key| fields.has(*key));
            has_rules.then(|| options(reader, &fields))
        }
    };
    Some(Club { rules, members: members.unwrap_or_default() })
}

/// Names, each alone or as the key of its other spellings, in a list or a mapping.
fn members<'n>(reader: &mut Reader<'n>, node: &'n Node<'n>) -> Vec<(String, Vec<String>)> {
    let mut names = |node: &'n Node<'n>| -> Vec<String> {
        let each = node.items().iter().filter(|item| !item.is_nothing()).filter_map(|item| reader.word(item, NAME));
        let parts = each.flat_map(|text| text.split(move |letter| letter == ',' && node.typed().is_some()));
        parts.map(|name| name.trim().to_owned()).filter(|name| !name.is_empty()).collect()
    };
    let mut members = Vec::new();
    for item in node.items() {
        match item.meaning() {
            Meaning::Map(entries) => {
                members.extend(entries.iter().map(|entry| (entry.key.as_key().trim().to_owned(), names(&entry.value))))
            }
            Meaning::Text(name) if node.typed().is_none() => members.push((name.trim().to_owned(), Vec::new())),
            _ => members.extend(names(item).into_iter().map(|name| (name, Vec::new()))),
        }
    }
    members
}

fn rules<'n>(reader: &mut Reader<'n>, node: &'n Node<'n>) -> Option<HouseRules> {
    if let Meaning::Text(_) = node.meaning() {
        return reader.word_as(node, rule_set).map(HouseRules::from);
    }
    let fields = reader.fields(node, &keys::RULES, "a rule set's name, or `{base: chennai, wild: printed}`")?;
    Some(options(reader, &fields))
}

fn options<'n>(reader: &mut Reader<'n>, fields: &Fields<'n>) -> HouseRules {
    let base = fields.get(Key::Base).and_then(|node| reader.word_as(node, rule_set)).unwrap_or_default();
    let set = |option| reader.word_as(fields.get(Key::Option(option))?, |text| setting(option, text));
    Opt::ALL.into_iter().filter_map(set).fold(base.into(), HouseRules::with)
}

fn rule_set(name: &str) -> Result<RuleSet, Problem> {
    RuleSet::named(name).ok_or_else(|| Problem::not_one_of(name, "a rule set", &RuleSet::NAMES))
}

fn setting(option: Opt, text: &str) -> Result<Setting, Problem> {
    let what = || format!("a value of `{}`", option.name());
    option.parse(text).or_else(|| option.numbered(number_in(text)?)).ok_or_else(|| match option.values() {
        Values::Words(words) => Problem::not_one_of(text, &what(), words),
        numbers => Problem::not_one_of(text, &what(), &[]).help(format!("it is a whole number from {numbers}")),
    })
}

fn game_of_match<'n>(reader: &mut Reader<'n>, node: &'n Node<'n>) -> Option<GameRecord> {
    let fields = reader.fields(node, &keys::GAME_OF_MATCH, "a game: a mapping with `deal` and `turns`")?;
    game(reader, node, &fields)
}

fn game<'n>(reader: &mut Reader<'n>, node: &Node, fields: &Fields<'n>) -> Option<GameRecord> {
    let noted = reader.problems_noted();
    heading(reader, fields);
    reader.begin_game();
    let dealer = fields.get(Key::Dealer).and_then(|node| reader.seat(node));
    let deal =
        fields.get(Key::Deal).and_then(|node| deal(reader, node)).map(|deal| Start::Deal(Deal { dealer, ..deal }));
    let position = fields.get(Key::State).and_then(|node| position(reader, node)).map(Start::Position);
    let (mut turns, incidents) = fields.get(Key::Turns).and_then(|node| turns(reader, node)).unwrap_or_default();
    turns.extend(fields.get(Key::Move).and_then(|node| proposed(reader, &ListedStep::alone(node), 1)));
    let showdown = fields.get(Key::Showdown).and_then(|node| showdown(reader, node)).unwrap_or_default();
    let claim = fields.get(Key::Result).and_then(|node| claim(reader, node, &keys::RESULT)).unwrap_or_default();
    let start = match fields.get(Key::Result) {
        Some(result) if !fields.has(Key::Deal) && !fields.has(Key::State) => {
            let is_played = [Key::Turns, Key::Move, Key::Showdown].iter().any(|key| fields.has(*key));
            if reader.problems_noted() == noted {
                check_result_alone(reader, (node, result), &claim, is_played);
            }
            Start::Unrecorded { dealer }
        }
        _ => deal.or(position)?,
    };
    Some(GameRecord { turns, incidents, showdown, claim, ..GameRecord::starting(start) })
}

/// A game with no deal or state is only a result, which must then say how the game ended.
fn check_result_alone(reader: &mut Reader, (game, result): (&Node, &Node), claim: &Claim, is_played: bool) {
    let needs_no_winner = matches!(claim.outcome, Some(Outcome::StockOut | Outcome::Redeal | Outcome::Abandoned))
        || !claim.scores.is_empty();
    if !is_played && claim.outcome == Some(Outcome::Resigned) && claim.named_winners().is_none() {
        reader.missing(result, Key::Winner, Problem::missing(Key::Winner, "it names the player who did not resign"));
    } else if is_played
        || claim.outcome == Some(Outcome::Unfinished)
        || !(needs_no_winner || claim.named_winners().is_some())
    {
        reader.missing(game, Key::Deal, Problem::missing(Key::Deal, keys::WHY_A_START));
    } else if reader.is_seated && (1..reader.names.len()).contains(&claim.scores.len()) {
        let problem =
            Problem::new(Code::MissingKey, "`scores` leaves out a player").help("give everybody's points, or nobody's");
        reader.missing(result, Key::Scores, problem);
    }
}

fn claim<'n>(reader: &mut Reader<'n>, node: &'n Node<'n>, shape: &'static MappingShape) -> Option<Claim> {
    let fields = reader.fields(node, shape, "a result, such as `{winner: North}`")?;
    let mut outcome = |key, what, names: &[&str]| {
        reader.word_as(fields.get(key)?, |text| {
            let is_named = |outcome: &Outcome| spells(text, outcome.name()) && names.contains(&outcome.name());
            let named = Outcome::ALL.into_iter().find(is_named);
            named.ok_or_else(|| Problem::not_one_of(text, what, names))
        })
    };
    let of_game = outcome(Key::Outcome, "an outcome of a game", Outcome::OF_GAME);
    let result = |reader: &mut Reader<'n>, node| claim(reader, node, &keys::RESULT);
    Some(Claim {
        outcome: of_game.or(outcome(Key::MatchOutcome, "an outcome of a match", Outcome::OF_MATCH)),
        winner: fields.get(Key::Winner).and_then(|node| reader.seat(node)),
        winners: fields.get(Key::Winners).and_then(|node| reader.list(node, LIST, Reader::seat)),
        scores: fields.get(Key::Scores).and_then(|node| reader.by_player(node, Reader::number)).unwrap_or_default(),
        next: fields.get(Key::ClaimedNext).and_then(|node| reader.seat(node)),
        wins: fields.get(Key::Wins).and_then(|node| reader.by_player(node, Reader::number)).unwrap_or_default(),
        games: fields.get(Key::Results).and_then(|node| reader.list(node, LIST, result)),
    })
}
