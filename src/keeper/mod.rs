//! The scorekeeper: one line in, and out come what to say and the file's new text. It does no I/O.

mod changes;
mod corrections;
mod objection;
mod questions;
mod sheet;

use crate::case::{Case, Request};
use crate::engine::{Outcome, Phase, Seat, next_dealer};
use crate::record::{VERBS, escape_controls, uncommented};
use crate::report::{Checked, Look, Verdict, moves, table_talk, text};
use crate::solver::Solver;
use objection::Objection;
use questions::Answers;
use sheet::Sheet;

pub const HELP: &str = "\
Type each turn as it is played:
  7s                     draws from the stock, and discards 7S
  w3, 8 9 10d, ac        takes 3 cards from the line, melds 8D 9D 10D, discards AC
  w6h, 6shc, +js, 2c     takes down to 6H, melds 6S 6H 6C, adds JS to a meld, discards 2C
  swap 5c, qkd jk, 3s    puts 5C in a joker's place, melds that joker with QD KD, discards 3S
  345d, left 9c 5h       in the showdown: melds 3D 4D 5D, and is left with 9C 5H
Words will do too: Meena takes 3, lays 8D 9D 10D and discards AC. A note goes after a #.

  undo                   take back the last turn
  fix 7 TURN             correct turn 7; also fix upcard 9D, fix under 2S, fix dealer Ravi
  insert 7 TURN          put in a turn that was missed, as turn 7
  delete 7               take out turn 7
  show                   the table; `turns` lists the turns so far
  moves                  what the next player may do
  pass                   in the showdown: this player shows nothing
  winner Meena           say who won a stock-out in which hands stayed hidden
  redeal                 the deal was void
  next                   begin the next game, of a match
  quit                   stop; all that was accepted is saved already
";

const COMMANDS: [&str; 13] =
    ["undo", "fix", "insert", "delete", "show", "turns", "moves", "pass", "winner", "redeal", "next", "help", "quit"];

#[derive(Clone)]
pub struct Keeper {
    file: String,
    request: Request,
    look: Look,
    voice: Voice,
    /// `None` until the first deal is known.
    sheet: Option<Sheet>,
    /// What a new file begins with, and whether it is to be JSON.
    preamble: String,
    is_json: bool,
    /// A deal that is being asked for.
    dealing: Option<Answers>,
}

/// How the referee's reports are told. The site shows them in its own way, and is built without a terminal's.
#[derive(Clone, Copy)]
struct Voice {
    objections: fn(&Checked, Look) -> String,
    report: fn(&Checked, Look) -> String,
}

impl Voice {
    const TERMINAL: Voice =
        Voice { objections: text::objections, report: |checked, look| text::report(checked, false, look) };
}

/// What comes of a line.
pub enum Heard {
    /// What to say once `keeper`'s text is saved. It then takes the old one's place.
    Accepted {
        say: String,
        keeper: Box<Keeper>,
    },
    Refused {
        say: String,
        verdict: Verdict,
    },
    Quit,
}

/// What the table is waiting for.
#[derive(Clone, Copy, PartialEq)]
enum Due {
    Turn(Seat),
    Show(Seat),
    /// The record is not legal.
    Mending,
    /// The game has ended.
    Nothing,
}

fn due(case: &Case) -> Due {
    let last = case.judgement.games.last().zip(case.judgement.state.as_ref()).zip(case.document.play.games.last());
    match last {
        _ if !case.is_legal() => Due::Mending,
        Some(((_, state), game)) if state.phase() == Phase::StockOut && game.claim == Default::default() => state
            .seats()
            .find(|seat| game.showdown.iter().all(|show| show.player != *seat))
            .map_or(Due::Nothing, Due::Show),
        _ => last.and_then(|((end, _), _)| end.result.next).map_or(Due::Nothing, Due::Turn),
    }
}

impl Keeper {
    fn new(voice: Voice) -> Keeper {
        let (file, request, look, preamble) = Default::default();
        Keeper { file, request, look, voice, sheet: None, preamble, is_json: false, dealing: None }
    }

    /// Takes up a file's text, which is empty for a new file. It gives what to say first, or else why it cannot.
    pub fn open(file: &str, text: String, request: Request, look: Look) -> Result<(Keeper, String), String> {
        let is_json =
            [".json", ".jsonl", ".ndjson"].iter().any(|end| file.to_lowercase().trim_end_matches(".gz").ends_with(end));
        let mut keeper = Keeper { file: file.into(), request, look, is_json, ..Keeper::new(Voice::TERMINAL) };
        if text.trim_start_matches('\u{feff}').lines().all(|line| uncommented(line).is_empty()) {
            keeper.preamble = if text.is_empty() || text.ends_with('\n') { text } else { text + "\n" };
            keeper.dealing = Some(Answers::default());
            return Ok((keeper, String::new()));
        }
        let sheet = Sheet::open(text).map_err(|why| format!("{} cannot be kept: {why}.\n", escape_controls(file)))?;
        let checked = sheet.check(file, &keeper.request);
        let mut say = text::report(&checked, false, look);
        match checked.understood().map(due) {
            None => return Err(say),
            Some(Due::Mending) => say += "Put that right with `fix`, `insert`, `delete` or `undo` before playing on.\n",
            Some(Due::Turn(_) | Due::Show(_) | Due::Nothing) => {}
        }
        let as_recorded = Request { rules: None, settings: Vec::new(), ..keeper.request.clone() };
        let rules_of = |checked: &Checked| checked.understood().map(|case| case.rules);
        let has_flags = keeper.request.rules.is_some() || !keeper.request.settings.is_empty();
        if has_flags && rules_of(&sheet.check(file, &as_recorded)) != rules_of(&checked) {
            say += "The file has other rules than the flags give, and keeps them: check it with the same flags, or change its `rules`.\n";
        }
        drop(checked);
        keeper.sheet = Some(sheet);
        say += &keeper.lead_on();
        Ok((keeper, say))
    }

    /// All that the file should hold, once there is anything to save.
    pub fn text(&self) -> Option<&str> {
        Some(&self.sheet.as_ref()?.text)
    }

    pub fn checked(&self) -> Option<Checked<'_>> {
        Some(self.sheet.as_ref()?.check(&self.file, &self.request))
    }

    fn case(&self) -> Result<Case<'_>, Objection> {
        self.checked().and_then(|checked| checked.case.ok()).ok_or(Objection::plain("There is no game yet."))
    }

    pub fn prompt(&self) -> String {
        let (None, Ok(case)) = (&self.dealing, self.case()) else {
            return self.dealing.clone().unwrap_or_default().question(self.request.house_rules(Default::default()));
        };
        let name = |seat: Seat| escape_controls(&case.document.players[seat.index()]);
        match due(&case) {
            Due::Turn(seat) => {
                format!("{}. {}> ", case.document.play.games.last().map_or(0, |game| game.turns.len()) + 1, name(seat))
            }
            Due::Show(seat) => format!("{} shows> ", name(seat)),
            Due::Mending => "to mend> ".into(),
            Due::Nothing => "game over> ".into(),
        }
    }

    /// The words that a line may go on with.
    pub fn vocabulary(&self) -> Vec<String> {
        let mut words: Vec<String> =
            COMMANDS.into_iter().chain(VERBS).chain(crate::rules::RuleSet::NAMES).map(String::from).collect();
        let seated = self.case().ok().map(|case| case.document.players);
        words.extend(seated.or(self.dealing.as_ref().and_then(|answers| answers.players.clone())).unwrap_or_default());
        if let Some(state) = self.case().ok().and_then(|case| case.judgement.state) {
            words.extend(
                state
                    .line()
                    .iter()
                    .copied()
                    .chain(state.hand(state.next()).known)
                    .map(|card| card.to_string().to_lowercase()),
            );
        }
        words
    }

    pub fn hear(&self, line: &str) -> Heard {
        let mut keeper = self.clone();
        match keeper.take_line(line) {
            Ok(None) => Heard::Quit,
            Ok(Some(mut say)) => {
                if keeper.text() != self.text() {
                    say += &keeper.lead_on();
                }
                Heard::Accepted { say, keeper: Box::new(keeper) }
            }
            Err(Objection { say, verdict, .. }) => Heard::Refused { say, verdict },
        }
    }

    /// What to say of a line, unless it is the last. After an objection this keeper is not to be used.
    fn take_line(&mut self, line: &str) -> Result<Option<String>, Objection> {
        let said = uncommented(line).trim_start_matches('\u{feff}').trim();
        let note = line[uncommented(line).len()..].trim().trim_start_matches('#').trim();
        let (word, rest) = said.split_once(char::is_whitespace).map_or((said, ""), |(word, rest)| (word, rest.trim()));
        let outcome = match (word.to_lowercase().as_str(), rest) {
            ("quit" | "exit", "") => return Ok(None),
            ("help" | "?", "") => Ok(HELP.into()),
            ("help", topic) if COMMANDS.contains(&topic) => Ok(HELP.into()),
            ("", _) if !(line.trim().is_empty() && self.dealing.as_ref().is_some_and(Answers::asks_for_rules)) => {
                Ok(String::new())
            }
            ("undo", "") => self.undo(),
            _ if self.sheet.is_none() => self.answer(said),
            ("show", "") => {
                Ok(self.checked().map(|checked| (self.voice.report)(&checked, self.look)).unwrap_or_default())
            }
            ("turns", "") => self.case().map(|case| table_talk::turns(&case, self.look)),
            ("moves", "") => self.moves(),
            ("pass", "") => self.play(None, note),
            ("redeal", "") => self.redeal(),
            ("next", "") => self.ask_for_next_game(),
            ("fix" | "insert" | "delete" | "winner", "") => Err(Objection::plain("That needs more: `help` shows how.")),
            ("winner", name) if !self.is_player(word) => self.claim_winner(name),
            (verb @ ("fix" | "insert" | "delete"), what) if !self.is_player(word) => self.correct(verb, what, note),
            _ if self.dealing.is_some() => self.answer(said),
            _ => self.play(Some(said), note),
        };
        outcome.map(Some)
    }

    fn is_player(&self, name: &str) -> bool {
        self.case().is_ok_and(|case| crate::record::seat_of(&case.document.players, name).is_some())
    }

    fn moves(&self) -> Result<String, Objection> {
        let case = self.case()?;
        let advice = case.advice(Solver::THOROUGH).ok_or(Objection::plain("The record must be mended first."))?;
        Ok(moves::text(&case, &advice, self.look))
    }

    /// Says what comes next, if that is not simply a turn, and begins to ask for the next deal of a match.
    fn lead_on(&mut self) -> String {
        self.dealing = None;
        let Ok(case) = self.case() else { return String::new() };
        let result = case.judgement.games.last().map(|end| &end.result);
        let is_unknown = result.is_some_and(|result| result.winners.is_none());
        let goes_on = case.judgement.standing.as_ref().is_some_and(|standing| standing.outcome == Outcome::Unfinished);
        match due(&case) {
            Due::Turn(_) | Due::Mending => String::new(),
            Due::Show(seat) => table_talk::call_for_show(&case, seat),
            Due::Nothing if is_unknown => {
                "Say who won with `winner NAME`, or go on to another game with `next`.\n".into()
            }
            Due::Nothing if goes_on || result.is_some_and(|result| result.outcome == Outcome::Redeal) => {
                self.ask_for_next_game().unwrap_or_default()
            }
            Due::Nothing if case.document.play.is_match() => String::new(),
            Due::Nothing => "To make it a match and play another game, type `next`.\n".into(),
        }
    }

    fn ask_for_next_game(&mut self) -> Result<String, Objection> {
        let case = self.case()?;
        if matches!(due(&case), Due::Turn(_) | Due::Mending) {
            return Err(Objection::plain("This game is not finished."));
        } else if case.judgement.standing.as_ref().is_some_and(|standing| standing.outcome == Outcome::MatchWon) {
            return Err(Objection::plain("The match is over."));
        }
        let players = case.document.players.clone();
        let dealer = case
            .judgement
            .games
            .last()
            .and_then(|end| Some(next_dealer(end.dealer?, end.result.outcome == Outcome::Redeal, players.len())));
        let deals = dealer.map_or(String::new(), |seat| format!(": {} deals", escape_controls(&players[seat.index()])));
        let say = format!("Game {}{deals}.\n", case.document.play.games.len() + 1);
        self.dealing =
            Some(Answers { players: Some(players), rules: Some(case.document.rules), dealer, ..Answers::default() });
        Ok(say)
    }
}
