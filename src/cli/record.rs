//! `record`: the scorekeeper at a prompt.

use super::Failure;
use super::args::Common;
use super::output::Output;
use super::prompt::{Conversation, FileContents, cannot_open, checked, converse, is_typed, today};
use crate::analysis::{Thoroughness, score_ranges};
use crate::case::{Case, Request};
use crate::command::Status;
use crate::engine::Phase;
use crate::keeper::{
    Accepted, Act, Attempt, COMMANDS, CatchUpQuestions, DealQuestions, Done, Due, Instruction, Keeper, NewFile,
    Outlook, PromptLine, Question, Rejection, Typed,
};
use crate::record::{Occasion, VERBS, document_node};
use crate::report::table_talk::prompt;
use crate::report::{Look, moves, text};
use crate::rules::RuleSet;
use crate::solver::Solver;
use std::path::PathBuf;

/// Keep the score at the table: type each turn, and it is judged and saved at once
///
/// At the prompt, `help` shows how to write a turn. Lines may be piped in too, as they would be typed.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  vazhushal record game.yaml
  vazhushal record game.yaml --event League --site Mylapore")]
pub struct RecordArgs {
    /// The record to begin, or to go on with
    file: PathBuf,
    /// The day of play, in place of today for a new record
    #[arg(long)]
    date: Option<String>,
    /// The event that the game is part of
    #[arg(long, value_name = "NAME")]
    event: Option<String>,
    /// Where it is played
    #[arg(long, value_name = "PLACE")]
    site: Option<String>,
}

#[derive(Clone)]
enum Interview {
    Deal(Box<DealQuestions>),
    Table(Box<CatchUpQuestions>),
}

#[derive(Clone, Default)]
struct Scoring {
    name: String,
    look: Look,
    request: Request,
    new_file: NewFile,
    /// `None` until the first deal is known.
    keeper: Option<Keeper>,
    asking: Option<Interview>,
    /// The last line that was refused, for as long as `stands` or catching up could still make up for it.
    refused: Option<(Option<Instruction>, Status)>,
    /// The worst status among the earlier refused lines.
    status: Status,
    has_ended: bool,
}

impl RecordArgs {
    pub fn run(self, common: &Common, out: &mut Output) -> Result<(), Failure> {
        if common.record.game.is_some() {
            return Err(Failure::usage("record goes on with the last game of a file, so leave out --game"));
        }
        let name = self.file.display().to_string();
        let blank = Scoring { name: name.clone(), look: out.look, request: common.request(), ..Scoring::default() };
        let greeting = "Each line is saved as soon as it is accepted. Type `help` for how to write a turn.\n";
        let greeting = if is_typed() { greeting } else { "" };
        let open = |found| self.open(blank.clone(), found).map(|(scoring, say)| (scoring, say + greeting));
        match converse(&self.file, out, open)? {
            Some(Scoring { keeper: None, .. }) => {
                Err(Failure::usage(format!("{name} was not written, since no deal was given")))
            }
            _ => Ok(()),
        }
    }

    fn open(&self, mut scoring: Scoring, found: FileContents) -> Result<(Scoring, String), String> {
        let (date, event, site) = (self.date.clone(), self.event.clone(), self.site.clone());
        let text = match found {
            FileContents::Record(text) => text,
            FileContents::Nothing(new_file) => {
                let (usual, date) = (scoring.request.house_rules(Default::default()), date.or_else(|| Some(today())));
                let asked = DealQuestions::first_game(usual, scoring.request.notation, Occasion { date, event, site });
                let asking = Some(Interview::Deal(asked.into()));
                return Ok((Scoring { new_file, asking, ..scoring }, String::new()));
            }
        };
        let cannot = |refusal| cannot_open(&refusal, &scoring.name, scoring.look);
        let mut keeper = Keeper::open(text, scoring.request.clone()).map_err(cannot)?;
        for act in [date.map(Act::Date), event.map(Act::Event), site.map(Act::Site)].into_iter().flatten() {
            keeper = keeper.act(&act.into()).map_err(cannot)?.keeper;
        }
        let mut say = scoring.report(&keeper);
        if keeper.is_overruled() {
            say += "The file has other rules than the flags give, and keeps them: check it with the same flags, or type `rules` and the new ones.\n";
        }
        say += &scoring.go_on_with(keeper);
        Ok((scoring, say))
    }
}

impl Scoring {
    fn report(&self, keeper: &Keeper) -> String {
        text::report(&checked(Ok(keeper.case()), &self.name, Thoroughness::Full), false, self.look)
    }

    /// Says what comes next, and begins to ask for the next deal of a match.
    fn go_on_with(&mut self, keeper: Keeper) -> String {
        let case = keeper.case();
        let goes_on = self.keeper.is_some() && matches!(self.asking, Some(Interview::Deal(_)))
            || case.document.play.is_match()
            || case.judgement.games.last().is_some_and(|end| end.is_redeal());
        let is_time = goes_on && matches!(Outlook::of(&case).due, Due::Over { needs_winner: false, .. });
        self.asking =
            is_time.then(|| DealQuestions::next_game(&keeper).ok()).flatten().map(Box::new).map(Interview::Deal);
        let say = if self.asking.is_some() { prompt::next_game(&case) } else { prompt::what_next(&case) };
        drop(case);
        self.keeper = Some(keeper);
        say
    }

    fn act(&mut self, keeper: &Keeper, instruction: Instruction) -> Result<String, Rejection> {
        let Accepted { keeper, done, typed } = keeper.act(&instruction)?;
        let say = self.tell(&done, keeper.case(), typed);
        let is_catching_up = matches!(instruction.act, Act::CatchUp(_));
        let refused = self.refused.take().filter(|_| !instruction.stands && !is_catching_up);
        self.status = self.status.max(refused.map_or(Status::Fine, |(_, status)| status));
        Ok(say + &self.go_on_with(keeper))
    }

    /// Says what was done, and what the referee still objects to in the record or in the line as it was `typed`.
    fn tell(&self, done: &[Done], case: Case, typed: Option<Attempt>) -> String {
        let is_stock_out = case.judgement.state.as_ref().is_some_and(|state| state.phase() == Phase::StockOut);
        let ranges = is_stock_out.then(|| score_ranges(&case).pop()?).flatten();
        let mut say = prompt::change(done, &case, ranges.as_deref(), self.look);
        if !case.is_legal() {
            say += "There is still this:\n";
            say += &text::objections(&checked(Ok(case), &self.name, Thoroughness::Full), self.look);
        } else if let Some(typed) = typed {
            say += &text::objections(&checked(typed.case(), &self.name, Thoroughness::Codes), self.look);
        }
        say
    }

    fn answer_deal(&mut self, mut questions: Box<DealQuestions>, text: &str) -> Result<String, Rejection> {
        questions.answer(text)?;
        match (self.keeper.clone(), questions.deal(), questions.document()) {
            (Some(keeper), Some(deal), _) => self.act(&keeper, Act::Dealt(deal).into()),
            (None, _, Some(document)) => {
                let keeper = Keeper::begin_in(&self.new_file, &document_node(&document, None), self.request.clone())?;
                Ok(prompt::turns(&keeper.case(), self.look) + &self.go_on_with(keeper.clone()))
            }
            _ => {
                self.asking = Some(Interview::Deal(questions));
                Ok(String::new())
            }
        }
    }

    fn ask_for_table(&mut self, keeper: &Keeper) -> Result<String, Rejection> {
        self.asking = Some(Interview::Table(Box::new(CatchUpQuestions::new(keeper)?)));
        Ok(prompt::last_known(&keeper.case(), self.look))
    }

    /// Handles a line and returns the reply. `tried` is set to the act that the line asks for.
    fn take(&mut self, line: &str, tried: &mut Option<Instruction>) -> Result<String, Rejection> {
        let (typed, keeper) = (Typed::new(line), self.keeper.clone());
        // An empty line accepts a question's default answer. A line with only a comment does nothing.
        let aside = typed.aside().filter(|_| !line.trim().is_empty());
        match (aside, self.asking.clone(), &keeper) {
            (Some(PromptLine::Quit), ..) => self.has_ended = true,
            (Some(PromptLine::Help), ..) => return Ok(prompt::HELP.into()),
            (Some(PromptLine::Nothing), ..) => {}
            (Some(_), Some(Interview::Table(questions)), _) => {
                self.asking = questions.taken_back().map(Box::new).map(Interview::Table)
            }
            (Some(_), Some(Interview::Deal(mut questions)), _) => match (questions.take_back(), &keeper) {
                (true, _) => self.asking = Some(Interview::Deal(questions)),
                (false, Some(keeper)) => return self.act(keeper, Act::Undo.into()),
                (false, None) => return Err(Rejection::NothingToUndo),
            },
            (None, Some(Interview::Deal(questions)), _)
                if typed.text.is_empty() && !matches!(questions.question(), Question::Rules(_)) => {}
            (None, Some(Interview::Deal(questions)), None) => return self.answer_deal(questions, typed.text),
            (None, Some(Interview::Table(_)), _) if typed.text.eq_ignore_ascii_case("cancel") => self.asking = None,
            (None, Some(Interview::Table(mut questions)), Some(keeper)) => match questions.answer(typed.text) {
                Ok(None) => self.asking = Some(Interview::Table(questions)),
                Ok(Some(act)) => {
                    // At a terminal, keep the questions open, so that refused answers can be undone one by one.
                    self.asking = self.asking.take().filter(|_| is_typed());
                    return self.act(keeper, Instruction { note: typed.note.into(), ..act.into() });
                }
                // Piped input, or a `now` line, is not an answer: stop asking, and read it as an ordinary line.
                Err(_)
                    if matches!(questions.question(), Question::WhoseTurn)
                        && (!is_typed() || typed.command().0 == "now") =>
                {
                    self.asking = None;
                    return self.take(line, tried);
                }
                Err(refusal) => return Err(refusal),
            },
            (_, _, Some(keeper)) => return self.command(keeper, line, tried),
            (_, _, None) => {}
        }
        Ok(String::new())
    }

    fn command(&mut self, keeper: &Keeper, line: &str, tried: &mut Option<Instruction>) -> Result<String, Rejection> {
        let instruction = match (keeper.read_line(line)?, self.asking.clone()) {
            (PromptLine::Act(Instruction { act: Act::Play(text), .. }), Some(Interview::Deal(questions)))
                if !keeper.is_incident(&text) =>
            {
                return self.answer_deal(questions, &text);
            }
            (PromptLine::Act(instruction), _) => instruction,
            (PromptLine::Stands, _) => match &self.refused {
                Some((Some(refused), _)) => Instruction { stands: true, ..refused.clone() },
                _ => Act::Stand.into(),
            },
            (PromptLine::CatchUp, _) => return self.ask_for_table(keeper),
            (PromptLine::NextGame, _) => {
                self.asking = Some(Interview::Deal(DealQuestions::next_game(keeper)?.into()));
                return Ok(prompt::next_game(&keeper.case()));
            }
            (PromptLine::Show, _) => return Ok(self.report(keeper)),
            (PromptLine::Turns, _) => return Ok(prompt::turns(&keeper.case(), self.look)),
            (PromptLine::Moves, _) => {
                let case = keeper.case();
                let prospects = case.prospects(Solver::THOROUGH).ok_or(Rejection::NeedsMending)?;
                return Ok(moves::text(&case, &prospects, self.look));
            }
            (PromptLine::Help | PromptLine::Quit | PromptLine::Nothing, _) => return Ok(String::new()),
        };
        self.act(keeper, tried.insert(instruction).clone())
    }
}

impl Conversation for Scoring {
    fn text(&self) -> Option<&str> {
        self.keeper.as_ref().map(Keeper::text)
    }

    fn prompt(&self) -> String {
        match (&self.asking, &self.keeper) {
            (Some(Interview::Deal(questions)), _) => prompt::question(questions.question()),
            (Some(Interview::Table(questions)), _) => prompt::question(questions.question()),
            (None, keeper) => keeper.as_ref().map_or(String::new(), |keeper| prompt::prompt(&keeper.case())),
        }
    }

    fn words(&self) -> Vec<String> {
        let commands = COMMANDS.into_iter().map(|(name, _)| name).chain(["help"]);
        let mut words: Vec<String> = commands.chain(VERBS).chain(RuleSet::NAMES).map(String::from).collect();
        match (self.keeper.as_ref().map(Keeper::case), &self.asking) {
            (Some(case), _) => {
                let states = case.judgement.state.iter();
                let cards = states.flat_map(|state| state.line().iter().copied().chain(state.hand(state.next()).known));
                words.extend(cards.map(|card| card.to_string().to_lowercase()).chain(case.document.players));
            }
            (None, Some(Interview::Deal(questions))) => words.extend_from_slice(questions.players()),
            (None, _) => {}
        }
        words
    }

    fn reply(&mut self, line: &str) -> String {
        let mut tried = None;
        self.take(line, &mut tried).unwrap_or_else(|refusal| {
            let (say, status) = match refusal.judged().map(|attempt| checked(attempt.case(), "-", Thoroughness::Full)) {
                Some(report) => {
                    (text::objections(&report, self.look), Status::Illegal.max(report.report.verdict.into()))
                }
                None => (prompt::refusal(&refusal), Status::Unreadable),
            };
            self.status = self.status();
            let is_play = matches!(tried, Some(Instruction { act: Act::Play(_), .. }));
            self.refused = Some((tried.filter(|_| refusal.judged().is_some()), status));
            let keeper = self.keeper.clone().filter(|_| is_play && matches!(refusal, Rejection::UnseenDiscard));
            let asked = keeper.and_then(|keeper| self.ask_for_table(&keeper).ok());
            say + asked.as_deref().unwrap_or("That line is not saved.\n")
        })
    }

    fn has_ended(&self) -> bool {
        self.has_ended
    }

    fn status(&self) -> Status {
        self.status.max(self.refused.as_ref().map_or(Status::Fine, |(_, status)| *status))
    }
}
