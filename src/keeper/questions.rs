//! What a prompt asks one thing at a time: a deal, and the table as it lies.

use super::catch_up::likely_hand;
use super::line::{cards, melds, one_card, rules, seat};
use super::outlook::next_deal;
use super::setup::onlookers_deal;
use super::{Act, CatchUp, Changed, Due, Keeper, Rejection};
use crate::cards::Card;
use crate::cards::spelling::Notation;
use crate::engine::{Deal, GameRecord, Play, Seat, Start, State};
use crate::record::{Document, Key, Occasion, Problem, names_in, new_name};
use crate::rules::{Code, HouseRules, RuleSet, Wild, spells};
use std::rc::Rc;

pub enum Question<'q> {
    Players,
    /// With the default rules.
    Rules(HouseRules),
    Dealer,
    Upcard,
    Under,
    WhoseTurn,
    Line,
    WhoMelded {
        is_first: bool,
    },
    Melds(&'q str),
    /// With the likely answer.
    Hand(&'q str, Option<u32>),
}

/// Whether these may be a game's players.
pub fn check_names(names: &[String]) -> Result<(), Rejection> {
    names.iter().enumerate().try_for_each(|(at, name)| new_name(name, true, &names[..at]).map(drop))?;
    let why = || Problem::new(Code::PlayerCount, format!("the game is for two to six players, not {}", names.len()));
    State::seating_fault(&RuleSet::default().for_players(names.len()), names.len())
        .map_or(Ok(()), |_| Err(why().into()))
}

/// The answers so far about a deal. The first that is missing is the one asked for.
#[derive(Clone, Default)]
pub struct DealQuestions {
    /// The default rules.
    usual: HouseRules,
    notation: Option<Notation>,
    occasion: Occasion,
    is_first_game: bool,
    players: Option<Vec<String>>,
    rules: Option<HouseRules>,
    dealer: Option<Seat>,
    upcard: Option<Card>,
    under: Option<Card>,
}

impl DealQuestions {
    const ASKED: [Key; 5] = [Key::Players, Key::Rules, Key::Dealer, Key::Upcard, Key::Under];

    pub fn first_game(usual: HouseRules, notation: Option<Notation>, occasion: Occasion) -> DealQuestions {
        DealQuestions { usual, notation, occasion, is_first_game: true, ..DealQuestions::default() }
    }

    pub fn next_game(keeper: &Keeper) -> Result<DealQuestions, Rejection> {
        let case = keeper.case();
        let (dealer, Document { players, rules, notation, .. }) = (next_deal(&case)?, case.document);
        Ok(DealQuestions { notation, players: Some(players), rules: Some(rules), dealer, ..DealQuestions::default() })
    }

    pub fn players(&self) -> &[String] {
        self.players.as_deref().unwrap_or_default()
    }

    fn asked(&self) -> Key {
        let known = [self.players.is_some(), self.rules.is_some(), self.dealer.is_some(), self.upcard.is_some()];
        DealQuestions::ASKED[known.iter().take_while(|is_known| **is_known).count()]
    }

    pub fn question(&self) -> Question<'_> {
        match self.asked() {
            Key::Players => Question::Players,
            Key::Rules => Question::Rules(self.usual),
            Key::Dealer => Question::Dealer,
            Key::Upcard => Question::Upcard,
            _ => Question::Under,
        }
    }

    /// Forgets the last answer, and says whether there was one.
    pub fn take_back(&mut self) -> bool {
        self.upcard.take().is_some()
            || self.under.take().is_some()
            || (self.is_first_game
                && (self.dealer.take().is_some() || self.rules.take().is_some() || self.players.take().is_some()))
    }

    pub fn answer(&mut self, text: &str) -> Result<(), Rejection> {
        // A typed-up score sheet may label its lines. It may then omit the rules, and give the deal in any order.
        let labelled = text.split_once(':').and_then(|(label, answer)| {
            let mut keys = DealQuestions::ASKED.into_iter().chain([Key::Date, Key::Event, Key::Site]);
            Some((keys.find(|key| spells(label, key.name()))?, answer.trim()))
        });
        let (key, answer) = labelled.unwrap_or((self.asked(), text));
        let words = (!answer.is_empty()).then(|| answer.to_owned());
        match (key, &self.players) {
            (Key::Date, _) => self.occasion.date = words,
            (Key::Event, _) => self.occasion.event = words,
            (Key::Site, _) => self.occasion.site = words,
            (Key::Players, None) => {
                let names = names_in(answer)?;
                check_names(&names).map_err(|refusal| match refusal {
                    Rejection::Problem(problem) => problem.help("put commas between the names").into(),
                    other => other,
                })?;
                self.players = Some(names);
            }
            (Key::Rules, Some(players)) if self.rules.is_none() => {
                self.rules = Some(rules(answer, self.usual, players.len())?)
            }
            (Key::Dealer, Some(players))
                if self.is_first_game || self.dealer.is_none_or(|due| seat(players, answer) == Ok(due)) =>
            {
                self.dealer = Some(seat(players, answer)?)
            }
            (Key::Under, Some(_)) => self.under = Some(one_card(answer, self.notation)?),
            (Key::Upcard, Some(_)) => match cards(answer, self.notation)?[..] {
                [upcard, under] => (self.upcard, self.under) = (Some(upcard), Some(under)),
                _ => self.upcard = Some(one_card(answer, self.notation)?),
            },
            _ => {
                let message = format!("this line gives `{}`, but `{}` is asked for", key.name(), self.asked().name());
                return Err(Problem::new(Code::BadValue, message).into());
            }
        }
        if DealQuestions::ASKED[1..].contains(&key) {
            self.rules.get_or_insert(self.usual);
        }
        Ok(())
    }

    /// The deal, once all that it needs is known.
    pub fn deal(&self) -> Option<Deal> {
        let shows_under = self.rules?.resolve(self.players.as_ref()?.len()).wild != Wild::Printed;
        let deal = onlookers_deal(Some(self.dealer?), self.upcard?, self.under);
        (self.under.is_some() || !shows_under).then_some(deal)
    }

    /// The deal as the first game of a new record.
    pub fn document(&self) -> Option<Document> {
        let play = Play::single(self.players().len(), GameRecord::starting(Start::Deal(self.deal()?)));
        Some(Document { occasion: self.occasion.clone(), ..Document::new(self.rules?, self.players.clone()?, play) })
    }
}

#[derive(Clone, Copy)]
enum Asking {
    WhoseTurn,
    Line,
    WhoMelded,
    Melds(Seat),
    Hand(Seat),
}

/// The answers so far about the table as it lies.
#[derive(Clone)]
pub struct CatchUpQuestions {
    players: Vec<String>,
    notation: Option<Notation>,
    /// As it was last recorded.
    state: State,
    table: CatchUp,
    asking: Asking,
    /// These answers as they were before the last one, for undo.
    earlier: Option<Rc<CatchUpQuestions>>,
}

impl CatchUpQuestions {
    pub fn new(keeper: &Keeper) -> Result<CatchUpQuestions, Rejection> {
        let case = keeper.case();
        let (state, Document { players, notation, .. }) = match (super::outlook::due(&case), case.judgement.state) {
            (Due::Turn { .. }, Some(state)) => (state, case.document),
            (Due::Mending, _) => return Err(Rejection::NeedsMending),
            _ => return Err(Rejection::GameOver),
        };
        let (table, asking) = (CatchUp::default(), Asking::WhoseTurn);
        Ok(CatchUpQuestions { players, notation, state, table, asking, earlier: None })
    }

    fn likely_hand(&self, seat: Seat) -> Option<u32> {
        likely_hand(&self.state, seat, self.table.players.last()?.melds.as_ref()?)
    }

    pub fn question(&self) -> Question<'_> {
        match self.asking {
            Asking::WhoseTurn => Question::WhoseTurn,
            Asking::Line => Question::Line,
            Asking::WhoMelded => Question::WhoMelded { is_first: self.table.players.is_empty() },
            Asking::Melds(seat) => Question::Melds(&self.players[seat.index()]),
            Asking::Hand(seat) => Question::Hand(&self.players[seat.index()], self.likely_hand(seat)),
        }
    }

    /// The questions without their last answer, if they have one.
    pub fn taken_back(&self) -> Option<CatchUpQuestions> {
        self.earlier.as_deref().cloned()
    }

    /// Takes one answer. After the last, returns the act to perform.
    pub fn answer(&mut self, text: &str) -> Result<Option<Act>, Rejection> {
        let earlier = Rc::new(self.clone());
        self.asking = match self.asking {
            Asking::WhoseTurn => {
                self.table.next = seat(&self.players, text)?.index();
                Asking::Line
            }
            Asking::Line | Asking::Melds(_) if text.is_empty() => return Ok(None),
            Asking::Line => {
                // A long line need not be typed again to add to it.
                let (old, new) = text.strip_prefix('+').map_or((&[][..], text), |new| (self.state.line(), new));
                self.table.line = [old, &cards(new, self.notation)?].concat();
                Asking::WhoMelded
            }
            Asking::WhoMelded => match seat(&self.players, text) {
                Err(_) if ["", "no", "nobody", "none"].contains(&text.to_lowercase().as_str()) => {
                    return Ok(Some(Act::CatchUp(self.table.clone())));
                }
                seat => Asking::Melds(seat?),
            },
            Asking::Melds(seat) => {
                let melds = Some(melds(text, self.notation)?);
                self.table.players.push(Changed { player: seat.index(), melds, hand: None });
                Asking::Hand(seat)
            }
            Asking::Hand(_) => {
                let count = (!text.is_empty())
                    .then(|| text.parse().or(Err(Problem::new(Code::BadValue, "a number of cards is wanted here"))));
                let hand = count.transpose()?;
                self.table.players.last_mut().into_iter().for_each(|changed| changed.hand = hand);
                Asking::WhoMelded
            }
        };
        self.earlier = Some(earlier);
        Ok(None)
    }
}
