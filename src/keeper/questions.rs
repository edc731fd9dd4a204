//! What must be known before a game's first turn, asked one thing at a time.

use crate::cards::Card;
use crate::cards::spelling::Notation;
use crate::engine::{Deal, Seat, State};
use crate::record::{Key, Problem, names_in, read_cards, seat_of};
use crate::rules::{Code, HouseRules, RuleSet, Setting, Wild, spells};

const ASKED: [Key; 5] = [Key::Players, Key::Rules, Key::Dealer, Key::Upcard, Key::Under];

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
        match self.asked() {
            Key::Players => "Who plays, clockwise, with commas between? ".into(),
            Key::Rules => format!("Which rules ({})? [{}] ", RuleSet::NAMES.join(", "), usual.base.name()),
            Key::Dealer => "Who deals? ".into(),
            Key::Upcard => "Which card is turned up? ".into(),
            _ => "And the under card? ".into(),
        }
    }

    pub fn asks_for_rules(&self) -> bool {
        self.asked() == Key::Rules
    }

    /// Forgets the last answer, and says whether there was one.
    pub fn take_back(&mut self, of_first_game: bool) -> bool {
        self.upcard.take().is_some()
            || self.under.take().is_some()
            || (of_first_game
                && (self.dealer.take().is_some() || self.rules.take().is_some() || self.players.take().is_some()))
    }

    pub fn hear(&mut self, line: &str, usual: HouseRules, notation: Option<Notation>) -> Result<(), Problem> {
        // A typed-up sheet may label its lines. It may then leave the rules out, and give the deal in any order.
        let labelled = line.split_once(':').and_then(|(label, answer)| {
            Some((ASKED.into_iter().find(|key| spells(label, key.name()))?, answer.trim()))
        });
        let (key, answer) = labelled.unwrap_or((self.asked(), line));
        match (key, &self.players) {
            (Key::Players, None) => self.players = Some(players(answer)?),
            (Key::Rules, Some(players)) if self.rules.is_none() => {
                self.rules = Some(rules(answer, usual, players.len())?)
            }
            (Key::Dealer, Some(players)) => self.dealer = Some(seat(players, answer)?),
            (Key::Upcard | Key::Under, Some(_)) => match (key, &read_cards(answer, notation)?[..]) {
                (Key::Under, [under]) => self.under = Some(under.card),
                (_, [upcard]) => self.upcard = Some(upcard.card),
                (Key::Upcard, [upcard, under]) => (self.upcard, self.under) = (Some(upcard.card), Some(under.card)),
                _ => return Err(Problem::new(Code::BadValue, "one card is wanted here").help("as in 9D")),
            },
            _ => {
                let message = format!("this line gives `{}`, but `{}` is asked for", key.name(), self.asked().name());
                return Err(Problem::new(Code::BadValue, message));
            }
        }
        if key != Key::Players {
            self.rules.get_or_insert(usual);
        }
        Ok(())
    }

    fn asked(&self) -> Key {
        let known = [self.players.is_some(), self.rules.is_some(), self.dealer.is_some(), self.upcard.is_some()];
        ASKED[known.iter().take_while(|is_known| **is_known).count()]
    }

    /// The deal, once all that it needs is known.
    pub fn deal(&self) -> Option<Deal> {
        let shows_under = self.rules?.resolve(self.players.as_ref()?.len()).wild != Wild::Printed;
        let deal = Deal {
            stands: false,
            dealer: Some(self.dealer?),
            hands: Vec::new(),
            under: self.under,
            upcard: self.upcard?,
            stock: Vec::new(),
        };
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
