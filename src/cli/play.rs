//! `play`: a game or a match against the computer, at a prompt.

use super::Failure;
use super::args::Common;
use super::output::Output;
use super::prompt::{Conversation, FileContents, cannot_open, checked, converse, today};
use crate::analysis::grade::{GradeScope, grade};
use crate::analysis::hint::hint;
use crate::analysis::{self, Thoroughness};
use crate::command::Status;
use crate::engine::Turn;
use crate::keeper::{Keeper, Level, Progress, Rejection, Setup, Sitting, Typed, Waiting, under_own_rules};
use crate::player::Effort;
use crate::record::escape_controls;
use crate::report::table_talk::{self, play, prompt};
use crate::report::{self, Look, moves, review};
use crate::solver::Solver;
use std::path::PathBuf;

/// Play against the computer, with hints and a review
///
/// The game is saved after every turn, as an ordinary record. Name that file again to go on with it.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  vazhushal play
  vazhushal play evening.yaml --opponents 3 --level hard --rules chennai --match")]
pub struct PlayArgs {
    /// The record to begin, or to go on with [default: a new one, named after the day]
    file: Option<PathBuf>,
    /// How many computer players there are [default: 1]
    #[arg(long, value_name = "N", alias = "computers", value_parser = clap::value_parser!(u8).range(1..=5))]
    opponents: Option<u8>,
    /// How well they play [default: medium]
    #[arg(long, value_enum, alias = "strength")]
    level: Option<Level>,
    /// Play games until someone has won the match
    #[arg(long)]
    r#match: bool,
    /// Your name in the record [default: Player]
    #[arg(long)]
    name: Option<String>,
    /// The same seed gives the same deals
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

const WORDS: [&str; 12] =
    ["draw", "hint", "undo", "show", "turns", "moves", "rules", "best", "pass", "resign", "help", "quit"];
/// Enough to grade a game in about a second.
const REVIEW: Effort = Effort { samples: 1000, seed: 1 };
const HINT: Effort = Effort { samples: Effort::SAMPLES, seed: 1 };

#[derive(Clone)]
struct Playing<'a> {
    sitting: Sitting,
    name: &'a str,
    look: Look,
    /// The draw or the take of the turn in progress.
    begun: Option<Turn>,
    has_quit: bool,
    status: Status,
}

impl PlayArgs {
    pub fn run(self, common: &Common, out: &mut Output) -> Result<(), Failure> {
        if common.record.game.is_some() {
            return Err(Failure::usage("play goes on with the last game of a file, so leave out --game"));
        }
        let day = today();
        let fresh = (1..).map(|number| PathBuf::from(format!("play-{day}-{number}.yaml")));
        let path = self.file.iter().cloned().chain(fresh.filter(|path| !path.exists())).next().unwrap_or_default();
        let seed = self.seed.map_or_else(getrandom::u64, Ok);
        let seed = seed.map_err(|why| Failure::usage(format!("cannot shuffle: {why}")))?;
        let (name, look) = (&escape_controls(&path.display().to_string()).into_owned(), out.look);
        let open = |found| {
            let (sitting, say) = self.open(found, common, seed, look).map_err(|why| cannot_open(&why, name, look))?;
            let mut playing = Playing { sitting, name, look, begun: None, has_quit: false, status: Status::Fine };
            let said = playing.go_on_with(playing.sitting.clone()).map_err(|refusal| playing.refused(&refusal))?;
            Ok((playing, say + &said))
        };
        match converse(&path, out, open)?.map(|playing| playing.sitting.due()) {
            Some(Waiting::Over) => out.write(format!("\nThe record is in {name}.\n")),
            Some(_) => out.write(format!("The game is saved. To go on with it: vazhushal play {name}\n")),
            None => {}
        }
        Ok(())
    }

    fn open(
        &self,
        found: FileContents,
        common: &Common,
        seed: u64,
        look: Look,
    ) -> Result<(Sitting, String), Rejection> {
        let request = common.request();
        match found {
            FileContents::Nothing(file) => {
                let setup = Setup {
                    name: self.name.clone().unwrap_or("Player".into()),
                    opponents: self.opponents.unwrap_or(1).into(),
                    level: self.level.unwrap_or_default(),
                    rules: common.house_rules(),
                    is_match: self.r#match,
                    seed,
                    date: Some(today()),
                };
                let sitting = Sitting::begin_in(&file, &setup, request)?;
                let say = table_talk::how_to_play(&sitting.whole().rules, look) + "\n" + &play::introduction(&sitting);
                Ok((sitting, say))
            }
            FileContents::Record(text) => {
                let has_table_flags = self.opponents.is_some() || self.level.is_some() || self.name.is_some();
                let is_overruled = has_table_flags || self.r#match || self.seed.is_some() || common.names_rules();
                let sitting = Sitting::of(Keeper::open(text, under_own_rules(request))?)?;
                let kept = "This game is begun already, so it keeps its players, level and rules.\n";
                let remark = if is_overruled { kept } else { "" };
                let say = format!("{remark}{}{}", play::introduction(&sitting), play::since_own_turn(&sitting, look));
                Ok((sitting, say))
            }
        }
    }
}

impl Playing<'_> {
    /// Tells what was done, and lets the computers play until the person is due or the game ends.
    fn go_on_with(&mut self, mut sitting: Sitting) -> Result<String, Rejection> {
        let mut say = play::change(&sitting, self.look);
        while let Waiting::Computer(_) = sitting.due() {
            sitting = sitting.advance(None)?;
            say += &play::change(&sitting, self.look);
        }
        (self.sitting, self.begun) = (sitting, None);
        let has_ended = matches!(self.sitting.due(), Waiting::NextDeal | Waiting::Over);
        Ok(say + &if has_ended { self.review() } else { self.table() })
    }

    /// Explains a refusal, and raises the exit status. Advice on records is of no use here, so none is searched for.
    fn refused(&mut self, refusal: &Rejection) -> String {
        let (status, say) = match refusal.judged().map(|attempt| checked(attempt.case(), "-", Thoroughness::Codes)) {
            Some(checked) => (checked.report.verdict.into(), play::objection(checked, self.look)),
            None if matches!(refusal, Rejection::UnseenDiscard) => (Status::Unreadable, play::refusal(refusal)),
            None => (Status::Illegal, play::refusal(refusal)),
        };
        self.status = self.status.max(status).max(Status::Illegal);
        say
    }

    fn table(&self) -> String {
        let begun = self.begun.as_ref().map_or(String::new(), |begun| play::picked_up(&self.sitting, begun, self.look));
        play::table(&self.sitting, self.look) + &begun
    }

    /// Reviews the last game: what was provably missed, and then the person's own decisions.
    fn review(&self) -> String {
        let attempt = self.sitting.for_review();
        let checked = checked(attempt.case(), self.name, Thoroughness::Codes);
        let Some(case) = checked.understood() else { return String::new() };
        let scope = GradeScope { player: Some(self.sitting.seat()), ..REVIEW.into() };
        let grades =
            report::grade::text(&grade(&case.rules, &case.document.play, scope), &case.document.players, self.look);
        let missed = review::text(case, &checked.report, &analysis::review(case, Solver::THOROUGH), self.look);
        format!("\nThe review of {missed}\n{grades}")
    }

    fn take(&mut self, line: &str) -> Result<String, Rejection> {
        let (text, sitting, look) = (Typed::new(line).text, self.sitting.clone(), self.look);
        let next = match (text.to_lowercase().as_str(), sitting.due()) {
            ("quit" | "exit" | "q", _) => {
                self.has_quit = true;
                return Ok(String::new());
            }
            ("help" | "?", _) => return Ok(play::HELP.into()),
            ("rules", _) => return Ok(table_talk::how_to_play(&sitting.whole().rules, look)),
            ("show", _) => return Ok(self.table()),
            ("turns", _) => return Ok(prompt::turns(&sitting.view(), look)),
            ("moves", _) if self.begun.is_some() => return Err(Rejection::HasPickedUp),
            ("moves", Waiting::You | Waiting::YourShow) => {
                let view = sitting.view();
                return Ok(moves::text(&view, &view.prospects(Solver::THOROUGH).ok_or(Rejection::GameOver)?, look));
            }
            ("hint", Waiting::You) => {
                let hint = hint(&sitting.seen_state(), self.begun.as_ref(), HINT).ok_or(Rejection::GameOver)?;
                return Ok(report::hint::text(&hint, &sitting.view().document.players, look));
            }
            ("hint", Waiting::YourShow) => return Ok(play::best_show(&sitting, &sitting.best_lay(), look)),
            ("undo", _) if self.begun.take().is_some() => {
                return Ok("What you picked up is put back.\n".to_owned() + &self.table());
            }
            ("undo", _) => sitting.take_back()?,
            ("best", Waiting::YourShow) => sitting.show(sitting.best_lay())?,
            ("pass", Waiting::YourShow) => sitting.show(Default::default())?,
            ("" | "next", Waiting::NextDeal) => sitting.advance(None)?,
            ("", _) => return Ok(String::new()),
            ("pass" | "best", _) => return Err(Rejection::NoShowdown),
            (_, Waiting::NextDeal) => return Err(Rejection::GameOver),
            (word, _) => match sitting.go_on(self.begun.as_ref(), if word == "d" { "draw" } else { text })? {
                Progress::Played(next) => *next,
                Progress::PickedUp(begun) => return Ok(play::picked_up(&sitting, self.begun.insert(begun), look)),
            },
        };
        self.go_on_with(next)
    }
}

impl Conversation for Playing<'_> {
    fn text(&self) -> Option<&str> {
        Some(self.sitting.text())
    }

    fn prompt(&self) -> String {
        play::prompt(&self.sitting, self.begun.is_some())
    }

    fn words(&self) -> Vec<String> {
        WORDS.map(String::from).into()
    }

    fn reply(&mut self, line: &str) -> String {
        self.take(line).unwrap_or_else(|refusal| self.refused(&refusal))
    }

    fn has_ended(&self) -> bool {
        self.has_quit || self.sitting.due() == Waiting::Over
    }

    fn status(&self) -> Status {
        self.status
    }
}
