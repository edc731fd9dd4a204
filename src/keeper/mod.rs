//! The scorekeeper: takes an act, and returns the record's new text and what was done. It has no I/O and no messages.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports, reason = "only a prompt asks questions"))]

mod acts;
mod catch_up;
mod file;
mod line;
mod outlook;
mod questions;
mod setup;
mod sitting;
mod steps;

pub use acts::{Act, Attempt, CardText, CatchUp, Changed, Done, Instruction, OwnedEntry, Rejection, Step, Undo};
pub use line::{COMMANDS, PromptLine, Typed};
pub use outlook::{Due, Outlook};
pub use questions::{CatchUpQuestions, DealQuestions, Question, check_names};
pub use sitting::{Level, Progress, Setup, Sitting, Waiting};

use crate::case::{Case, Request};
use crate::engine::{GameRecord, Happening, Judgement, Leaving, Outcome, Seat, Stage};
use crate::record::{Document, Key, Node, TurnText, document_node, json_line};
use file::RecordFile;

/// A record that can be understood, legal or not.
#[derive(Clone)]
pub struct Keeper {
    file: RecordFile,
    request: Request,
}

/// The keeper after an act, and what the act did.
pub struct Accepted {
    pub keeper: Keeper,
    pub done: Vec<Done>,
    /// The turn as it was typed, kept for any warnings about how it is written.
    pub typed: Option<Attempt>,
}

/// How a new record is written.
#[derive(Clone, Default)]
pub struct NewFile {
    /// The comments that the file has already.
    pub preamble: String,
    pub is_json: bool,
}

/// The request without its rules, so that those of the record hold.
pub fn under_own_rules(request: Request) -> Request {
    Request { rules: None, settings: Vec::new(), ..request }
}

impl Keeper {
    pub fn open(text: String, request: Request) -> Result<Keeper, Rejection> {
        let request = Request { game: None, at: None, proposal: None, viewer: None, ..request };
        let file = RecordFile::new(text, request.notation)?;
        match Case::open(&file.piece(), &request).is_ok_and(|case| !case.judgement.is_unreadable()) {
            true => Ok(Keeper { file, request }),
            false => Err(Attempt::record(file, request).into()),
        }
    }

    /// Begins a record in YAML, if it is legal.
    pub fn begin(document: &Document) -> Result<Keeper, Rejection> {
        Keeper::begin_in(&NewFile::default(), &document_node(document, None), Request::default())
    }

    /// The record's own rules take the place of any that the `request` has.
    pub fn begin_in(file: &NewFile, record: &Node, request: Request) -> Result<Keeper, Rejection> {
        let NewFile { preamble, is_json } = file;
        let text = if *is_json { json_line(record) + "\n" } else { record.to_yaml() };
        let gap = if preamble.is_empty() || preamble.ends_with('\n') { "" } else { "\n" };
        let keeper = Keeper::open(format!("{preamble}{gap}{text}"), under_own_rules(request))?;
        if keeper.case().is_legal() { Ok(keeper) } else { Err(Attempt::record(keeper.file, keeper.request).into()) }
    }

    pub fn text(&self) -> &str {
        &self.file.text
    }

    pub fn case(&self) -> Case<'_> {
        Case::open(&self.file.piece(), &self.request).ok().expect("a keeper's text has been read before")
    }

    /// Whether the record is judged under other rules than those written in it.
    pub fn is_overruled(&self) -> bool {
        self.file.read().is_ok_and(|read| {
            let Document { rules, players, .. } = &read.value;
            rules.resolve(players.len()) != self.request.house_rules(*rules).resolve(players.len())
        })
    }

    /// An act is accepted if it leaves the record legal, or an illegal one better than it was.
    pub fn act(&self, Instruction { act, game, note, stands }: &Instruction) -> Result<Accepted, Rejection> {
        let case = self.case();
        let games = case.document.play.games.len();
        if game.is_some_and(|number| !(1..=games).contains(&number)) {
            return Err(Rejection::NoSuchGame { games });
        }
        let (is_game_named, game) = (game.is_some(), game.unwrap_or(games).saturating_sub(1));
        let (file, request) = (self.file.with_notation_named(&case.document), self.request.clone());
        let mut work = Work { case: &case, game, is_game_named, note, file, request, done: Vec::new(), typed: None };
        work.carry_out(act)?;
        let proposing = |text| Request { proposal: Some(text), ..self.request.clone() };
        let typed = work.typed.take().filter(|_| !stands).map(|it| Attempt::record(self.file.clone(), proposing(it)));
        let mut judgement = work.settle()?;
        if *stands && !work.is_acceptable(act, &judgement) && work.let_stand(&judgement).is_ok() {
            judgement = work.settle()?;
        }
        if work.is_acceptable(act, &judgement) {
            return Ok(Accepted { keeper: Keeper { file: work.file, request: work.request }, done: work.done, typed });
        }
        let attempt = typed.unwrap_or_else(|| Attempt::record(work.file.clone(), work.request.clone()));
        let may_stand = !stands
            && work.let_stand(&judgement).is_ok()
            && work.settle().is_ok_and(|after| work.is_acceptable(act, &after));
        Err(Rejection::Judged { attempt: Box::new(attempt), may_stand })
    }
}

/// An act being carried out.
struct Work<'w> {
    /// The record before the act.
    case: &'w Case<'w>,
    /// The index of the game that it is about, which a match with no games does not have.
    game: usize,
    is_game_named: bool,
    note: &'w str,
    /// The record so far.
    file: RecordFile,
    request: Request,
    done: Vec<Done>,
    typed: Option<TurnText>,
}

impl<'w> Work<'w> {
    fn record(&self) -> &'w GameRecord {
        &self.case.document.play.games[self.game]
    }

    fn players(&self) -> &'w [String] {
        &self.case.document.players
    }

    fn seat(&self, index: usize) -> Result<Seat, Rejection> {
        Seat::all(self.players().len()).nth(index).ok_or(Rejection::NoSuchSeat)
    }

    fn carry_out(&mut self, act: &Act) -> Result<(), Rejection> {
        let leaves = |player, how| OwnedEntry::Incident(Happening::Leaves { player, how });
        let game = self.case.document.play.games.get(self.game);
        match *act {
            Act::Deal { upcard, under, dealer } => {
                let dealer = dealer.map(|seat| self.seat(seat)).transpose()?;
                self.deal(setup::onlookers_deal(dealer, upcard.0, under.map(|card| card.0)))
            }
            Act::Dealt(ref deal) => self.deal(deal.clone()),
            Act::Undo => self.undo(),
            Act::Stand => self.let_stand(&self.case.judgement),
            Act::Rules(rules) => self.change_rules(rules),
            Act::Rename { player, ref name } => self.rename(self.seat(player)?, name),
            Act::Date(ref text) => self.note_down(Key::Date, text),
            Act::Event(ref text) => self.note_down(Key::Event, text),
            Act::Site(ref text) => self.note_down(Key::Site, text),
            // The rest need a game whose play is written down.
            _ if game.is_none_or(GameRecord::is_unrecorded) => Err(Rejection::NoPlay),
            Act::Play(ref text) => self.play(text),
            Act::Enter(ref entry) => self.enter(entry.clone()),
            Act::Pass => self.pass(),
            Act::CatchUp(ref table) => self.catch_up(self.now_of(table)?),
            Act::Resign(player) => self.enter(leaves(self.seat(player)?, Leaving::Resigns)),
            Act::Forfeit(player) => self.enter(leaves(self.seat(player)?, Leaving::Forfeits)),
            Act::Penalty { player, points } => {
                self.enter(OwnedEntry::Incident(Happening::Penalty { player: self.seat(player)?, points }))
            }
            Act::WentOut(player) => self.end_unseen(Some(self.seat(player)?)),
            Act::StockOut => self.end_unseen(None),
            Act::Abandon => self.declare(Outcome::Abandoned),
            Act::Redeal => self.declare(Outcome::Redeal),
            Act::Winners(ref seats) => self.name_winners(seats),
            Act::Fix { step, ref with } => self.fix(step, with),
            Act::Insert { turn, ref with } => self.insert(turn, with),
            Act::Delete(ref steps) => self.delete(steps),
            Act::Swap(turns) => self.swap(turns),
            Act::Upcard(CardText(card)) => self.correct_card(Key::Upcard, card),
            Act::Under(CardText(card)) => self.correct_card(Key::Under, card),
            Act::Dealer(seat) => self.correct_dealer(self.seat(seat)?),
        }
    }

    fn judge(&self) -> Result<Judgement, Rejection> {
        Case::open(&self.file.piece(), &self.request).map(|case| case.judgement).or(Err(Rejection::Layout))
    }

    /// Judges the record, first removing any claimed result that the act has made wrong.
    fn settle(&mut self) -> Result<Judgement, Rejection> {
        loop {
            let judgement = self.judge()?;
            let is_new = |game: Option<usize>| game.is_some_and(|game| self.done.contains(&Done::Claimed { game }));
            let stale = judgement.faults.first().filter(|fault| fault.stage == Stage::Claim && !is_new(fault.game));
            match stale.map(|stale| self.file.without_claim(stale.game)) {
                Some(Ok(file)) if file.text != self.file.text => self.file = file,
                _ => return Ok(judgement),
            }
            self.done.extend((self.done.last() != Some(&Done::ClaimDropped)).then_some(Done::ClaimDropped));
        }
    }

    fn is_acceptable(&self, act: &Act, after: &Judgement) -> bool {
        let reach = |judgement: &Judgement| {
            judgement.faults.first().map(|first| (judgement.turns, judgement.games.len(), first.stage))
        };
        match (reach(&self.case.judgement), reach(after), act) {
            (_, None, _) => true,
            _ if after.is_unreadable() => false,
            (None, Some(_), _) => false,
            (Some(_), _, Act::Undo | Act::Rename { .. } | Act::Date(_) | Act::Event(_) | Act::Site(_)) => true,
            (Some(before), Some(after), Act::Delete(_)) => after >= before,
            (Some(before), Some(after), _) => after > before,
        }
    }
}
