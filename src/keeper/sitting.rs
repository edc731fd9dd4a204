//! A game or a match against the computer. The record has every card, and the person is shown only their view of it.

use super::file::RecordFile;
use super::outlook::{due, next_deal};
use super::steps::{read_entry, read_show};
use super::{Accepted, Act, Attempt, Done, Due, Keeper, NewFile, OwnedEntry, Rejection, Step, check_names};
use crate::cards::Card;
use crate::case::{Case, Request, Viewer};
use crate::engine::{Claim, Draw, GameRecord, Happening, Lay, Play, Seat, Show, Stage, Start, State, Turn};
use crate::player::{Computer, Strength};
use crate::record::{Document, Node, Occasion, Problem, document_node, json_line, same_name, seat_of};
use crate::rules::{Code, HouseRules};
use crate::simulate::{Seed, deal_from_seed};
use crate::solver::Solver;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// One more name than a table needs, in case the person has one of them.
const COMPUTERS: [&str; 6] = ["Ada", "Basu", "Chitra", "Dev", "Ezhil", "Farida"];

/// If the stock never runs out, the computers might play for ever once the person has left.
const MOST_TURNS_ALONE: usize = 200;

/// How well the computer plays.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
pub enum Level {
    #[cfg_attr(feature = "cli", value(alias = "quick", alias = "1"))]
    Easy,
    #[default]
    #[cfg_attr(feature = "cli", value(alias = "solver", alias = "2"))]
    Medium,
    #[cfg_attr(feature = "cli", value(alias = "strong", alias = "3"))]
    Hard,
}

impl Level {
    const ALL: [Level; 3] = [Level::Easy, Level::Medium, Level::Hard];

    pub fn name(self) -> &'static str {
        ["easy", "medium", "hard"][self as usize]
    }

    fn strength(self) -> Strength {
        [Strength::Quick, Strength::Solver, Strength::Strong][self as usize]
    }
}

pub struct Setup {
    /// The person's name.
    pub name: String,
    pub opponents: usize,
    pub level: Level,
    pub rules: HouseRules,
    pub is_match: bool,
    pub seed: u64,
    pub date: Option<String>,
}

/// What a sitting is waiting for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Waiting {
    You,
    YourShow,
    Computer(Seat),
    NextDeal,
    Over,
}

/// What comes of a line that the person types.
pub enum Progress {
    /// They have drawn or taken, and are yet to meld and discard.
    PickedUp(Turn),
    Played(Box<Sitting>),
}

#[derive(Clone)]
pub struct Sitting {
    keeper: Keeper,
    /// Asks for the person's view.
    seen: Request,
    seat: Seat,
    level: Level,
    seed: u64,
    /// What the last change did. Describe it from the person's view, not from the whole record.
    pub done: Vec<Done>,
}

/// Each game of a match has its own deal, which follows from the sitting's seed.
fn seed_of_game(seed: u64, game: usize) -> Seed {
    Seed::Number(seed ^ (game as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15))
}

impl Sitting {
    pub fn begin(setup: &Setup) -> Result<Sitting, Rejection> {
        Sitting::begin_in(&NewFile::default(), setup, Request::default())
    }

    pub fn begin_in(file: &NewFile, setup: &Setup, request: Request) -> Result<Sitting, Rejection> {
        let (name, count) = (setup.name.trim(), setup.opponents.saturating_add(1));
        if !(2..=6).contains(&count) {
            return Err(Problem::new(Code::PlayerCount, "there may be one to five computer players").into());
        }
        let computers = COMPUTERS.into_iter().filter(|own| !same_name(own, name));
        let players: Vec<String> = [name].into_iter().chain(computers).take(count).map(String::from).collect();
        check_names(&players)?;
        let rules = super::line::rules("", setup.rules, count)?;
        let (deal, _) = deal_from_seed(&rules.resolve(count), count, None, seed_of_game(setup.seed, 0));
        let game = GameRecord::starting(Start::Deal(deal));
        let play = Play { match_claim: setup.is_match.then(Claim::default), ..Play::single(count, game) };
        let occasion = Occasion { date: setup.date.clone(), ..Occasion::default() };
        let about = [("you", name), ("level", setup.level.name()), ("seed", &setup.seed.to_string())];
        let own = Node::map([("meta", Node::map(about.map(|(key, value)| (key, Node::text(value)))))]);
        let record = document_node(&Document { occasion, ..Document::new(rules, players, play) }, Some(&own));
        let sitting = Sitting::of(Keeper::begin_in(file, &record, request)?)?;
        Ok(Sitting { done: vec![Done::Wrote { game: 0, stage: Stage::Start }], ..sitting })
    }

    /// Takes up a legal record that shows every card, and whose `meta` says who the person is.
    pub fn of(keeper: Keeper) -> Result<Sitting, Rejection> {
        let case = keeper.case();
        let about = |key| case.tree.under("meta")?.under(key)?.typed();
        let seat = about("you").and_then(|name| seat_of(&case.document.players, name)).ok_or(Rejection::NotASitting)?;
        let is_open = |state: &State| {
            state.seats().all(|seat| state.hand(seat).is_shown())
                && state.stock_count().is_some()
                && state.stock().cards().all(|card| card.is_some())
        };
        if !case.is_legal() {
            return Err(Attempt::record(keeper.file.clone(), keeper.request.clone()).into());
        } else if !case.judgement.state.as_ref().is_some_and(is_open) {
            return Err(Rejection::NotASitting);
        }
        let level = Level::ALL.into_iter().find(|level| about("level") == Some(level.name())).unwrap_or_default();
        let seed = about("seed").and_then(|seed| seed.parse().ok()).unwrap_or_default();
        let viewer = Some(Viewer::Named(case.document.players[seat.index()].clone()));
        let seen = Request { viewer, ..keeper.request.clone() };
        drop(case);
        Case::open(&keeper.file.piece(), &seen).or(Err(Rejection::NotASitting))?;
        Ok(Sitting { seen, keeper, seat, level, seed, done: Vec::new() })
    }

    /// The whole record, with every card.
    pub fn text(&self) -> &str {
        self.keeper.text()
    }

    /// The whole record, judged. Never show it to the person.
    pub fn whole(&self) -> Case<'_> {
        self.keeper.case()
    }

    pub fn view(&self) -> Case<'_> {
        Case::open(&self.keeper.file.piece(), &self.seen).ok().expect("a legal record can be told from any seat")
    }

    pub fn seat(&self) -> Seat {
        self.seat
    }

    pub fn level(&self) -> Level {
        self.level
    }

    fn state(&self) -> State {
        self.whole().judgement.state.expect("a sitting's last game has a deal")
    }

    /// The table as the person knows it.
    pub fn seen_state(&self) -> State {
        self.state().as_seen_by(self.seat)
    }

    pub fn due(&self) -> Waiting {
        let case = self.whole();
        match due(&case) {
            Due::Turn { player, .. } if player == self.seat.index() => Waiting::You,
            Due::Show { player } if player == self.seat.index() => Waiting::YourShow,
            Due::Turn { player, .. } | Due::Show { player } => Waiting::Computer(Seat(player as u8)),
            Due::Over { next: Some(_), .. } if case.document.play.is_match() => Waiting::NextDeal,
            Due::Over { .. } | Due::Mending => Waiting::Over,
        }
    }

    fn after(&self, act: Act) -> Result<Sitting, Rejection> {
        let Accepted { keeper, done, .. } = self.keeper.act(&act.into())?;
        Ok(Sitting { keeper, done, ..self.clone() })
    }

    /// Plays one step for a computer, or else deals the next game. A strong computer uses `samples` samples.
    pub fn advance(&self, samples: Option<u32>) -> Result<Sitting, Rejection> {
        let (case, state, mut computer) = (self.whole(), self.state(), Computer::new(self.level.strength()));
        (computer.effort.seed, computer.effort.samples) = (self.seed, samples.unwrap_or(computer.effort.samples));
        self.after(match self.due() {
            Waiting::Computer(seat) if state.to_move().is_none() => {
                Act::Enter(OwnedEntry::Show(computer.show(&state, seat)))
            }
            Waiting::Computer(_) if self.since_own_step().len() > MOST_TURNS_ALONE => Act::Abandon,
            Waiting::Computer(_) => Act::Enter(OwnedEntry::Turn(computer.turn(&state).ok_or(Rejection::GameOver)?)),
            Waiting::NextDeal => {
                let seed = seed_of_game(self.seed, case.document.play.games.len());
                Act::Dealt(deal_from_seed(&case.rules, case.document.players.len(), next_deal(&case)?, seed).0)
            }
            Waiting::You | Waiting::YourShow => return Err(Rejection::GameUnfinished),
            Waiting::Over => return Err(Rejection::GameOver),
        })
    }

    /// The card that a draw brings the person. A card that they bury goes beneath it.
    pub fn drawn(&self) -> Option<Card> {
        self.state().stock_top().filter(|_| self.due() == Waiting::You)
    }

    /// The best that the person can lay in the showdown.
    pub fn best_lay(&self) -> Lay {
        Computer::new(Strength::Solver).show(&self.state(), self.seat).lay
    }

    pub fn show(&self, lay: Lay) -> Result<Sitting, Rejection> {
        self.enter(OwnedEntry::Show(Show::new(self.seat, lay)))
    }

    /// The last game alone, with every card, to be searched for what was missed.
    pub fn for_review(&self) -> Attempt {
        let game = Some(self.whole().document.play.games.len());
        Attempt::record(self.keeper.file.clone(), Request { game, ..self.keeper.request.clone() })
    }

    fn read(&self, text: &str) -> Result<OwnedEntry, Rejection> {
        let document = self.keeper.file.read()?.value;
        let number = document.play.games.last().map_or(0, |game| game.turns.len()) + 1;
        match read_entry(text, &document, number, Some(self.seat)) {
            Ok(incident @ OwnedEntry::Incident(_)) => Ok(incident),
            _ if self.due() == Waiting::YourShow => read_show(text, &document, self.seat),
            Ok(OwnedEntry::Turn(turn)) if turn.buries_unseen => {
                Err(Problem::new(Code::BadCard, "say which card you bury").into())
            }
            Ok(OwnedEntry::Turn(turn)) => Ok(OwnedEntry::Turn(Turn { stands: false, ..turn })),
            other => other,
        }
    }

    /// The person's view with an entry added, so that an error report on it reveals no hidden card.
    fn attempt(&self, entry: &OwnedEntry, is_begun: bool) -> Result<Attempt, Rejection> {
        let mut document = self.view().document;
        match (entry, document.play.games.last_mut()) {
            (OwnedEntry::Turn(turn), Some(game)) => game.turns.push(turn.clone()),
            (OwnedEntry::Show(show), Some(game)) => game.showdown.push(show.clone()),
            _ => return Err(Rejection::GameOver),
        }
        let request = Request { partial: is_begun.then_some(Solver::THOROUGH), ..self.keeper.request.clone() };
        Ok(Attempt::record(RecordFile::new(json_line(&document_node(&document, None)), None)?, request))
    }

    /// The person's whole turn, showdown entry or resignation. They are taken to have seen any card that they draw.
    pub fn play(&self, text: &str) -> Result<Sitting, Rejection> {
        self.enter(self.read(text)?)
    }

    fn enter(&self, mut entry: OwnedEntry) -> Result<Sitting, Rejection> {
        match (&mut entry, self.due()) {
            (_, Waiting::NextDeal | Waiting::Over) => return Err(Rejection::GameOver),
            (OwnedEntry::Turn(turn), Waiting::You) if turn.player.is_none_or(|seat| seat == self.seat) => {
                turn.draw = turn.draw.and(self.drawn()).map(Draw::Named);
            }
            (OwnedEntry::Show(show), Waiting::YourShow) if show.player == self.seat => {}
            (OwnedEntry::Incident(Happening::Leaves { player, .. }), _) if *player == self.seat => {}
            _ => return Err(Rejection::NotYourTurn),
        }
        self.after(Act::Enter(entry.clone())).or_else(|refusal| match refusal {
            Rejection::Judged { .. } => Err(self.attempt(&entry, false)?.into()),
            other => Err(other),
        })
    }

    /// A line that may be only the draw or the take of a turn, or the rest of one that was `begun` so.
    pub fn go_on(&self, begun: Option<&Turn>, text: &str) -> Result<Progress, Rejection> {
        let mut turn = match self.read(text)? {
            OwnedEntry::Turn(turn) if self.due() == Waiting::You => turn,
            entry => return self.enter(entry).map(|next| Progress::Played(next.into())),
        };
        let is_bare = turn.lay.is_nothing() && turn.discard.is_none();
        if let Some(begun) = begun {
            // A draw is not refused here, since the shorthand implies one even when none is typed.
            if is_bare || turn.take.is_some() && turn.take != begun.take || turn.buries() && turn.bury != begun.bury {
                return Err(Rejection::HasPickedUp);
            }
            turn = Turn { lay: turn.lay, discard: turn.discard, ..begun.clone() };
        } else if is_bare {
            turn.draw = turn.draw.or((turn.buries() && turn.take.is_none()).then_some(Draw::Unnamed));
            let attempt = self.attempt(&OwnedEntry::Turn(turn.clone()), true)?;
            if !attempt.case().is_ok_and(|case| case.is_legal()) {
                return Err(attempt.into());
            }
            return Ok(Progress::PickedUp(Turn { draw: turn.draw.and(self.drawn()).map(Draw::Named), ..turn }));
        } else if turn.draw.is_some() {
            // The card is not drawn yet, so neither the turn nor an error about it may depend on that card.
            turn.draw = Some(Draw::Unnamed);
            let seen = self.seen_state();
            if !seen.hidden_cards_of(&turn).is_empty() {
                return Err(Rejection::DrawFirst);
            } else if !seen.faults_of(&turn).faults.is_empty() {
                return Err(self.attempt(&OwnedEntry::Turn(turn), false)?.into());
            }
        }
        self.enter(OwnedEntry::Turn(turn)).map(|next| Progress::Played(next.into()))
    }

    /// The person's last step in this game, and all that have followed it.
    pub fn since_own_step(&self) -> Vec<Stage> {
        let case = self.whole();
        let (games, mut stages, mut before) = (&case.document.play.games, Vec::new(), None::<State>);
        case.judgement.retrace(&case.rules, &case.document.play, |game, stage, state| {
            let played = games[game].entry(stage).zip(before.replace(state.clone()));
            let is_own = played.is_some_and(|(entry, before)| entry.player(&before) == Some(self.seat));
            if is_own || stage == Stage::Start {
                stages.clear();
            }
            stages.push(stage);
        });
        stages
    }

    /// Takes those steps back.
    pub fn take_back(&self) -> Result<Sitting, Rejection> {
        let (record, stages) = (self.whole().document.play.games.pop(), self.since_own_step());
        let steps: Option<Vec<Step>> = stages.iter().map(|stage| Step::of(record.as_ref()?, *stage)).collect();
        let steps = steps.filter(|steps| !steps.is_empty()).ok_or(Rejection::NothingToUndo)?;
        let done = vec![Done::Undid(super::Undo::Step(steps[0]))];
        Ok(Sitting { done, ..self.after(Act::Delete(steps))? })
    }
}
