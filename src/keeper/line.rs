//! Parses a line typed at the scorekeeper's prompt into an act, or a command for the prompt itself. No word is ignored.

use super::steps::read_entry;
use super::{Act, CardText, Instruction, Keeper, OwnedEntry, Rejection, Step};
use crate::cards::spelling::Notation;
use crate::cards::{Card, Written};
use crate::engine::{Incident, Seat, State};
use crate::record::{Document, Problem, names_in, read_cards, seat_of, uncommented};
use crate::rules::{Code, HouseRules, RuleSet, Setting};

/// Each command, and how it is written.
pub const COMMANDS: [(&str, &str); 26] = [
    ("undo", "`undo` takes back one step at a time"),
    (
        "fix",
        "`fix 7 TURN`, `fix show Ravi ENTRY`, `fix after 7 ENTRY`, or `fix` with upcard, under, dealer, rules, name, date, event or site",
    ),
    ("insert", "`insert 7 TURN`, or `insert 7 TURN; TURN` for several"),
    ("delete", "`delete 7`, `delete 7 8`, `delete show Ravi`, or `delete after 7` for a ruling"),
    ("swap", "`swap 7 8`"),
    ("game", "`game 1 fix 7 TURN`: its number, and then a correction"),
    ("rename", "`rename Ravi, Ravindran`"),
    ("rules", "`rules chennai`, or `rules line_limit=10`"),
    ("date", "`date 2026-03-14`"),
    ("event", "`event League`"),
    ("site", "`site Mylapore`"),
    ("stands", "`stands`, after a turn that was refused"),
    ("now", "`now`, or `now Ravi, line AC 7S 4C`"),
    ("resign", "`Ravi resigns`"),
    ("forfeit", "`Ravi forfeits`"),
    ("penalty", "`Ravi: penalty 10`"),
    ("out", "`out Ravi`, or `out stock`"),
    ("abandon", "`abandon`"),
    ("show", "`show`"),
    ("turns", "`turns`"),
    ("moves", "`moves`"),
    ("pass", "`pass`"),
    ("winner", "`winner Meena`, or `winner Meena, Ravi` for a shared win"),
    ("redeal", "`redeal`"),
    ("next", "`next`; to skip a player, `now Ravi`"),
    ("quit", "`quit`"),
];

pub enum PromptLine {
    Act(Instruction),
    /// Let the foul that was just refused stand, or else that of an illegal record.
    Stands,
    CatchUp,
    NextGame,
    Show,
    Turns,
    Moves,
    Help,
    Quit,
    Nothing,
}

/// A typed line, trimmed and split from its `#` note.
pub struct Typed<'t> {
    pub text: &'t str,
    pub note: &'t str,
}

impl<'t> Typed<'t> {
    pub fn new(line: &'t str) -> Typed<'t> {
        let line = line.trim_start_matches('\u{feff}');
        let (text, note) = line.split_at(uncommented(line).len());
        Typed { text: text.trim(), note: note.trim().trim_start_matches('#').trim() }
    }

    /// Its first word in lower case, and the rest.
    pub fn command(&self) -> (String, &'t str) {
        first_word(self.text)
    }

    /// The command, if it is one that works at every prompt, such as `quit`, `help` or `undo`.
    pub fn aside(&self) -> Option<PromptLine> {
        match self.command() {
            (word, "") if word == "quit" || word == "exit" => Some(PromptLine::Quit),
            (word, "") if word == "help" || word == "?" => Some(PromptLine::Help),
            (word, topic) if word == "help" && COMMANDS.iter().any(|(name, _)| *name == topic) => {
                Some(PromptLine::Help)
            }
            (word, "") if word == "undo" => Some(PromptLine::Act(Act::Undo.into())),
            _ => self.text.is_empty().then_some(PromptLine::Nothing),
        }
    }
}

fn first_word(text: &str) -> (String, &str) {
    let (word, rest) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
    (word.trim_end_matches(':').to_lowercase(), rest.trim())
}

fn number(word: &str) -> Option<usize> {
    word.trim_end_matches(['.', ':', ')', ',']).parse().ok()
}

/// Numbers and nothing else.
fn numbers(text: &str) -> Option<Vec<usize>> {
    text.split([' ', ',']).filter(|word| !["", "and", "with"].contains(word)).map(number).collect()
}

pub(super) fn seat(players: &[String], name: &str) -> Result<Seat, Problem> {
    seat_of(players, name).ok_or_else(|| Problem::unknown_player(name, players))
}

fn is_none(text: &str) -> bool {
    ["", "none", "empty", "nothing"].contains(&text.trim().to_lowercase().as_str())
}

pub(super) fn cards(text: &str, notation: Option<Notation>) -> Result<Vec<Card>, Problem> {
    let slots = if is_none(text) { Written::default() } else { read_cards(text, notation)? };
    match slots.iter().all(|slot| slot.pin.is_none()) {
        true => Ok(slots.iter().map(|slot| slot.card).collect()),
        false => Err(Problem::new(Code::BadCard, "a pin means something only in a meld")),
    }
}

pub(super) fn one_card(text: &str, notation: Option<Notation>) -> Result<Card, Problem> {
    match cards(text, notation)?[..] {
        [card] => Ok(card),
        _ => Err(Problem::new(Code::BadValue, "one card is wanted here").help("as in 9D")),
    }
}

pub(super) fn melds(text: &str, notation: Option<Notation>) -> Result<Vec<Written>, Problem> {
    text.split(['|', ',', '/']).filter(|meld| !is_none(meld)).map(|meld| read_cards(meld, notation)).collect()
}

/// A rule set, options such as `line_limit=10`, or both, on top of the rules in force.
pub(super) fn rules(text: &str, mut house: HouseRules, players: usize) -> Result<HouseRules, Problem> {
    for word in text.replace(": ", "=").split([',', ' ']).filter(|word| !word.is_empty()) {
        house = match RuleSet::named(word) {
            Some(base) => house.settings().fold(base.into(), HouseRules::with),
            None if word.contains('=') => {
                house.with(word.parse::<Setting>().map_err(|why| Problem::new(Code::BadValue, why))?)
            }
            None => return Err(Problem::not_one_of(word, "a rule set", &RuleSet::NAMES)),
        };
    }
    match State::seating_fault(&house.resolve(players), players) {
        None => Ok(house),
        Some(_) => Err(Problem::new(Code::PackTooSmall, format!("that pack is too small for {players} players"))
            .help("add decks=2")),
    }
}

impl Keeper {
    /// Whether a text is a ruling, which may come at any time.
    pub fn is_incident(&self, text: &str) -> bool {
        matches!(self.file.read().and_then(|read| read_entry(text, &read.value, 1, None)), Ok(OwnedEntry::Incident(_)))
    }

    pub fn read_line(&self, line: &str) -> Result<PromptLine, Rejection> {
        let (typed, document) = (Typed::new(line), self.file.read()?.value);
        if let Some(aside) = typed.aside() {
            return Ok(aside);
        }
        let document = Document { rules: self.request.house_rules(document.rules), ..document };
        let (word, rest) = typed.command();
        let (game, text) = match (word.as_str(), first_word(rest)) {
            ("game", (game, rest)) if !rest.is_empty() && !begins_with_name(typed.text, &document) => {
                (Some(number(&game).ok_or(usage("game"))?), rest)
            }
            _ => (None, typed.text),
        };
        let games = &document.play.games;
        let record = games.get(game.unwrap_or(games.len()).wrapping_sub(1));
        let incidents = record.map_or(&[][..], |record| &record.incidents);
        match (LineReader { document: &document, incidents }).line(text)? {
            PromptLine::Act(act) => Ok(PromptLine::Act(Instruction { game, note: typed.note.into(), ..act })),
            _ if game.is_some() => Err(usage("game")),
            line => Ok(line),
        }
    }
}

fn usage(command: &str) -> Rejection {
    Rejection::Usage(COMMANDS.iter().find(|(name, _)| *name == command).map_or("", |(_, usage)| usage))
}

/// The player whose name a text begins with, the longest if there are two, and the rest.
fn named<'t>(text: &'t str, document: &Document) -> Option<(Seat, &'t str)> {
    let ends = text.match_indices([' ', ':', ',']).map(|(at, _)| at).take(20).chain([text.len()]);
    let seats = ends.filter_map(|end| Some((seat_of(&document.players, &text[..end])?, &text[end..])));
    seats.last().map(|(seat, rest)| (seat, rest.trim_start_matches([' ', ':', ','])))
}

/// A player's name wins over a command.
fn begins_with_name(text: &str, document: &Document) -> bool {
    named(text, document).is_some_and(|(_, rest)| !rest.is_empty())
}

struct LineReader<'r> {
    document: &'r Document,
    /// The incidents of the game that the line is about.
    incidents: &'r [Incident],
}

impl LineReader<'_> {
    fn seat(&self, name: &str) -> Result<usize, Problem> {
        seat(&self.document.players, name).map(Seat::index)
    }

    /// The seat of one player, whose name may have a comma or an "and" in it, or else those of several.
    fn seats(&self, names: &str) -> Result<Vec<usize>, Problem> {
        let several = |_| names_in(&names.replace(" and ", ","))?.iter().map(|name| self.seat(name)).collect();
        self.seat(names).map(|seat| vec![seat]).or_else(several)
    }

    fn line(&self, text: &str) -> Result<PromptLine, Rejection> {
        let (word, rest) = first_word(text);
        let (second, after_second) = first_word(rest);
        let act = match (word.as_str(), rest) {
            _ if begins_with_name(text, self.document) => match named(text, self.document) {
                Some((seat, rest)) if ["out", "is out", "went out"].contains(&rest.to_lowercase().as_str()) => {
                    Act::WentOut(seat.index())
                }
                _ => Act::Play(text.into()),
            },
            ("show", "") => return Ok(PromptLine::Show),
            ("turns", "") => return Ok(PromptLine::Turns),
            ("moves", "") => return Ok(PromptLine::Moves),
            ("next", "" | "game") => return Ok(PromptLine::NextGame),
            ("stands" | "stand", "") | ("it", "stands") | ("let", "it stand") => return Ok(PromptLine::Stands),
            ("now" | "catchup" | "catch-up", "") | ("catch", "up") => return Ok(PromptLine::CatchUp),
            ("pass", "") => Act::Pass,
            ("redeal", "") => Act::Redeal,
            ("abandon" | "abandoned", "") => Act::Abandon,
            ("stock", "out") | ("stock-out", "") | ("out", "stock") => Act::StockOut,
            ("out", name) if !name.is_empty() => Act::WentOut(self.seat(name)?),
            ("resign", name) if !name.is_empty() => Act::Resign(self.seat(name)?),
            ("forfeit", name) if !name.is_empty() => Act::Forfeit(self.seat(name)?),
            ("penalty", _) => match named(rest, self.document) {
                Some((seat, points)) => {
                    Act::Penalty { player: seat.index(), points: points.parse().or(Err(usage("penalty")))? }
                }
                None => Act::Play(text.into()),
            },
            ("winner" | "winners", names) if !names.is_empty() => Act::Winners(self.seats(names)?),
            ("swap", _) if numbers(rest).is_some_and(|numbers| !numbers.is_empty()) => {
                Act::Swap(numbers(rest).and_then(|numbers| numbers.try_into().ok()).ok_or(usage("swap"))?)
            }
            ("delete", _) => Act::Delete(match (numbers(rest), self.step(rest)?) {
                (Some(turns), _) if !turns.is_empty() => turns.into_iter().map(Step::Turn).collect(),
                (_, Some((step, ""))) => vec![step],
                _ => return Err(usage("delete")),
            }),
            ("insert", _) if !after_second.trim_matches([';', ' ']).is_empty() => {
                Act::Insert { turn: number(&second).ok_or(usage("insert"))?, with: self.turns(after_second) }
            }
            ("fix", _) => match self.step(rest)? {
                Some((step, with)) if !with.is_empty() => Act::Fix { step, with: with.into() },
                _ => self.correction(&second, after_second)?.ok_or(usage("fix"))?,
            },
            ("rules" | "rename" | "date" | "event" | "site", _) => self.correction(&word, rest)?.ok_or(usage(&word))?,
            // These take no more words, and the next four lack one.
            ("undo" | "redeal" | "abandon" | "turns" | "next" | "quit" | "stands", _) => return Err(usage(&word)),
            ("insert" | "winner" | "game" | "out", _) => return Err(usage(&word)),
            _ => Act::Play(text.into()),
        };
        Ok(PromptLine::Act(act.into()))
    }

    /// The step that a text begins by naming, and the rest.
    fn step<'t>(&self, text: &'t str) -> Result<Option<(Step, &'t str)>, Rejection> {
        let (word, rest) = first_word(text);
        let (second, after_second) = first_word(rest);
        Ok(match (word.as_str(), number(&second)) {
            ("turn", Some(turn)) => Some((Step::Turn(turn), after_second)),
            ("after", Some(turn)) => {
                let last = self.incidents.iter().rposition(|incident| incident.after == turn);
                Some((Step::Incident(last.ok_or(Rejection::NoSuchStep(Step::Incident(0)))? + 1), after_second))
            }
            ("show" | "showdown", _) => named(rest, self.document).map(|(seat, rest)| (Step::Show(seat.index()), rest)),
            _ => number(&word).map(|turn| (Step::Turn(turn), rest)),
        })
    }

    /// Splits turns at semicolons. One may also separate a turn's clauses, so a turn goes on until it has its discard.
    fn turns(&self, text: &str) -> Vec<String> {
        let is_begun = |text: &str| matches!(read_entry(text, self.document, 1, None), Ok(OwnedEntry::Turn(turn)) if turn.discard.is_none());
        let mut turns: Vec<String> = Vec::new();
        for part in text.split(';').filter(|part| !part.trim().is_empty()) {
            match turns.last_mut().filter(|last| is_begun(last)) {
                Some(last) => *last += &format!(";{part}"),
                None => turns.push(part.trim().into()),
            }
        }
        turns
    }

    fn correction(&self, what: &str, text: &str) -> Result<Option<Act>, Problem> {
        let Document { rules: house, players, notation, .. } = self.document;
        let words = || if text == "-" { String::new() } else { text.into() };
        Ok(Some(match what {
            _ if text.is_empty() => return Ok(None),
            "upcard" => Act::Upcard(CardText(one_card(text, *notation)?)),
            "under" => Act::Under(CardText(one_card(text, *notation)?)),
            "dealer" => Act::Dealer(self.seat(text)?),
            "rules" => Act::Rules(rules(text, *house, players.len())?),
            "date" => Act::Date(words()),
            "event" => Act::Event(words()),
            "site" => Act::Site(words()),
            "name" | "rename" | "player" => match named(text, self.document) {
                Some((seat, name)) if !name.is_empty() => {
                    Act::Rename { player: seat.index(), name: name.strip_prefix("to ").unwrap_or(name).into() }
                }
                Some(_) => return Ok(None),
                None => return Err(Problem::unknown_player(text.split([',', ' ']).next().unwrap_or(text), players)),
            },
            _ => return Ok(None),
        }))
    }
}
