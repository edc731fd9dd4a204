//! What must be known before a game's first turn, asked one thing at a time.

use crate::cards::Card;
use crate::cards::spelling::Notation;
use crate::engine::{Deal, Seat, State};
use crate::record::{Problem, names_in, read_cards, seat_of};
use crate::rules::{Code, HouseRules, RuleSet, Setting, Wild, spells};

/// The answers so far. The first that is missing is the one asked for.
#[derive(Clone, Default)]
pub struct Answers {
    pub players: Option<Vec<String>>,
    pub rules: Option<HouseRules>,
    pub dealer: Option<Seat>,
    pub upcard: Option<Card>,
    pub under: Option<Card>,
}

impl Answers {
    /// `usual` are the rules if none are named.
    pub fn question(&self, usual: HouseRules) -> String {
        match self {
            Answers { players: None, .. } => "Who plays, clockwise, with commas between? ".into(),
            Answers { rules: None, .. } => {
                format!("Which rules ({})? [{}] ", RuleSet::NAMES.join(", "), usual.base.name())
            }
            Answers { dealer: None, .. } => "Who deals? ".into(),
            Answers { upcard: None, .. } => "Which card is turned up? ".into(),
            Answers { .. } => "And the under card? ".into(),
        }
    }

    pub fn asks_for_rules(&self) -> bool {
        self.players.is_some() && self.rules.is_none()
    }

    /// Forgets the last answer, and says whether there was one.
    pub fn take_back(&mut self, of_first_game: bool) -> bool {
        self.upcard.take().is_some()
            || (of_first_game
                && (self.dealer.take().is_some() || self.rules.take().is_some() || self.players.take().is_some()))
    }

    pub fn hear(&mut self, line: &str, usual: HouseRules, notation: Option<Notation>) -> Result<(), Problem> {
        // A typed-up sheet may label its lines.
        let labels = ["players", "rules", "dealer", "upcard", "under"];
        let answer = line
            .split_once(':')
            .filter(|(label, _)| labels.iter().any(|known| spells(label, known)))
            .map_or(line, |(_, answer)| answer.trim());
        match (&self.players, self.rules, self.dealer) {
            (None, ..) => self.players = Some(players(answer)?),
            (Some(players), None, _) => self.rules = Some(rules(answer, usual, players.len())?),
            (Some(players), _, None) => self.dealer = Some(seat(players, answer)?),
            _ => match (&read_cards(answer, notation)?[..], self.upcard) {
                ([under], Some(_)) => self.under = Some(under.card),
                ([upcard], None) => self.upcard = Some(upcard.card),
                ([upcard, under], None) => (self.upcard, self.under) = (Some(upcard.card), Some(under.card)),
                _ => return Err(Problem::new(Code::BadValue, "one card is wanted here").help("as in 9D")),
            },
        }
        Ok(())
    }

    /// The deal, once all that it needs is known.
    pub fn deal(&self) -> Option<Deal> {
        let shows_under = self.rules?.resolve(self.players.as_ref()?.len()).wild != Wild::Printed;
        let deal =
            Deal { dealer: self.dealer, hands: Vec::new(), under: self.under, upcard: self.upcard?, stock: Vec::new() };
        (self.under.is_some() || !shows_under).then_some(deal)
    }
}

pub fn seat(players: &[String], name: &str) -> Result<Seat, Problem> {
    seat_of(players, name).ok_or_else(|| Problem::unknown_player(name, players))
}

fn players(answer: &str) -> Result<Vec<String>, Problem> {
    let names = names_in(answer)?;
    match State::seating_fault(&RuleSet::default().for_players(names.len()), names.len()) {
        None => Ok(names),
        Some(_) => {
            Err(Problem::new(Code::PlayerCount, format!("the game is for two to six players, not {}", names.len()))
                .help("put commas between the names"))
        }
    }
}

/// A rule set, options such as `line_limit=10`, or both.
fn rules(answer: &str, usual: HouseRules, players: usize) -> Result<HouseRules, Problem> {
    let mut house = usual;
    for word in answer.replace(": ", "=").split([',', ' ']).filter(|word| !word.is_empty()) {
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
