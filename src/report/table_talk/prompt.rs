//! The scorekeeper's words at a prompt.

use super::told;
use crate::case::Case;
use crate::engine::{Entry, Outcome, Stage, State};
use crate::keeper::{Done, Due, Outlook, Question, Rejection};
use crate::record::escape_controls;
use crate::report::text;
use crate::report::words::{Look, say};
use crate::rules::RuleSet;
use crate::witness::ScoreRange;

pub const HELP: &str = "\
Type each turn as it is played. A note goes after a #.
  7s                    draws from the stock, and discards 7S
  w3, 8 9 10d, ac       takes 3 from the line, melds 8D 9D 10D, discards AC
  w6h, 6shc, +js, 2c    takes down to 6H, melds sixes, adds JS, discards 2C
  swap 5c, qkd jk, 3s   puts 5C in a joker's place, melds the joker, discards 3S
  345d, left 9c 5h      in the showdown: melds 3D 4D 5D, and is left with 9C 5H
Words will do too: Meena takes 3, lays 8D 9D 10D and discards AC.

When play is not perfect:
  stands                let the turn that was just refused stand
  now                   catch up with the table, after turns that you missed
  Ravi resigns          also `Ravi forfeits` and `Ravi: penalty 10`
  out Ravi, out stock   the game ended while you looked away
  abandon               it is given up, and counts for nobody

To correct the record (for an earlier game, put `game 1` first):
  undo                  take back the last step
  fix 7 TURN            write turn 7 anew; also `fix show Ravi ENTRY`
  fix upcard 9D         also `fix under 2S` and `fix dealer Ravi`
  insert 7 TURN; TURN   put in turns that were missed, from turn 7 on
  delete 7 8            take turns out; `delete after 7` takes out a ruling
  swap 7 8              two turns were written in the wrong order
  rename Ravi, Ravi K   also `rules chennai`, `date`, `event` and `site`

  show, turns, moves    the table; the turns so far; what the next player may do
  pass                  in the showdown: this player shows nothing
  winner Meena          say who won a stock-out in which hands stayed hidden
  redeal, next          the deal was void; begin the next game of a match
  quit                  stop; all that was accepted is saved already
";

pub fn question(question: Question) -> String {
    match question {
        Question::Players => "Who plays, clockwise, with commas between? ".into(),
        Question::Rules(usual) => format!("Which rules ({})? [{}] ", RuleSet::NAMES.join(", "), usual.base.name()),
        Question::Dealer => "Who deals? ".into(),
        Question::Upcard => "Which card is turned up? ".into(),
        Question::Under => "And the under card? ".into(),
        Question::WhoseTurn => "Whose turn is it now? ".into(),
        Question::Line => "The line, oldest card first (or + and the new cards)? ".into(),
        Question::WhoMelded { is_first: true } => "Whose melds have changed? [nobody] ".into(),
        Question::WhoMelded { is_first: false } => "And who else's? [nobody] ".into(),
        Question::Melds(name) => format!("All of {}'s melds, with | between? ", escape_controls(name)),
        Question::Hand(name, likely) => {
            let likely = likely.map_or(String::new(), |count| format!("[{count}] "));
            format!("How many cards does {} hold? {likely}", escape_controls(name))
        }
    }
}

pub fn prompt(case: &Case) -> String {
    let name = |seat: usize| escape_controls(&case.document.players[seat]);
    match Outlook::of(case).due {
        Due::Turn { player, turn } => format!("{turn}. {}> ", name(player)),
        Due::Show { player } => format!("{} shows> ", name(player)),
        Due::Mending => "to mend> ".into(),
        Due::Over { .. } => "game over> ".into(),
    }
}

/// Why a line is refused and what to type instead, where the referee has no report on it.
pub fn refusal(refusal: &Rejection) -> String {
    let advice = match refusal {
        Rejection::Problem(problem) => {
            let help =
                problem.help.as_ref().map_or(String::new(), |help| format!("  help: {}\n", escape_controls(help)));
            return format!("error[{}]: {}\n{help}", problem.code.name(), escape_controls(&problem.message));
        }
        Rejection::Layout => " `vazhushal fmt` gives a layout that can take it.",
        Rejection::NeedsMending => " `show` says what is wrong.",
        Rejection::HasShown => " `fix show`, their name and the entry corrects it.",
        Rejection::GameUnfinished => " `out Ravi`, `out stock`, `Ravi resigns` or `abandon` ends it.",
        Rejection::Abandoned => " `undo` takes it up again.",
        Rejection::TooLateToRedeal => " `undo` takes turns back.",
        Rejection::NoVoidDeals => " If the cards were dealt again, use `fix upcard`.",
        Rejection::NeedsUnder { game } => &format!(" Give it first, as in `game {game} fix under 2S`."),
        _ => "",
    };
    format!("{}{advice}\n", super::refusal(refusal))
}

pub fn turns(case: &Case, look: Look) -> String {
    told(case, case.document.play.games.len().saturating_sub(1), look, |_| true).join("\n") + "\n"
}

fn line_and_stock(state: &State, look: Look) -> String {
    format!("  line:  {}\n  stock: {}\n", look.line(state.line()), look.stock(state))
}

/// Before the questions about how the table lies.
pub fn last_known(case: &Case, look: Look) -> String {
    let table = case.judgement.state.as_ref().map_or(String::new(), |state| line_and_stock(state, look));
    format!(
        "To catch up, say how the table lies (or `undo` an answer, or `cancel`). So far the record has this:\n{table}"
    )
}

/// What was done, what it leaves on the table, and how the game ends if it does.
pub fn change(done: &[Done], case: &Case, ranges: Option<&[Option<ScoreRange>]>, look: Look) -> String {
    let (mut out, last) = (String::new(), case.document.play.games.len().saturating_sub(1));
    done.iter().for_each(|done| say!(out, "{}", super::done(done, case, look)));
    let (Some(state), true) = (&case.judgement.state, case.is_legal()) else { return out };
    let (game, is_over) = (&case.document.play.games[last], matches!(Outlook::of(case).due, Due::Over { .. }));
    let wrote = done.iter().rev().find_map(|done| match done {
        Done::Wrote { game, stage } if *game == last => Some(*stage),
        _ => None,
    });
    let melder = match wrote {
        Some(Stage::Showdown(index)) => Some(game.showdown[index].player),
        Some(Stage::Turn(index)) if index + 1 == game.turns.len() => game.turns[index].player,
        _ => None,
    };
    melder.inspect(|seat| say!(out, "  melds: {}", look.melds(state.meld_rules(), state.melds(*seat))));
    let moves_cards = |done: &Done| {
        !matches!(
            done,
            Done::Renamed { .. } | Done::Noted(..) | Done::Claimed { .. } | Done::Wrote { stage: Stage::Start, .. }
        )
    };
    if done.iter().any(moves_cards) {
        let is_ruling = matches!(wrote.and_then(|stage| game.entry(stage)), Some(Entry::Incident(what)) if is_over || what.player().is_some());
        out += &if game.showdown.is_empty() && !is_ruling { line_and_stock(state, look) } else { String::new() };
        out += &text::ranges(case, ranges);
        out += &if is_over { ending(case, look) } else { String::new() };
    } else if let (Some(Done::Claimed { .. }), Some(standing)) = (done.first(), &case.judgement.standing) {
        say!(out, "{}.", look.bold(case.names().standing(standing)));
    }
    out
}

/// How the last game has ended, and how its match stands.
pub(super) fn ending(case: &Case, look: Look) -> String {
    let (names, mut out) = (case.names(), String::new());
    let Some((end, state)) = case.judgement.games.last().zip(case.judgement.state.as_ref()) else { return out };
    say!(out, "{}.", look.bold(names.result(end)));
    if end.result.scores.is_some() {
        out += &text::table(case, state, look);
    }
    if let Some(standing) = &case.judgement.standing {
        say!(out, "{}.", look.bold(names.standing(standing)));
    }
    out
}

/// What comes next, if that is not simply a turn or the next deal.
pub fn what_next(case: &Case) -> String {
    match Outlook::of(case).due {
        Due::Show { player } => {
            let who = escape_controls(&case.document.players[player]);
            match case.document.play.games.last().is_some_and(|game| game.showdown.is_empty()) {
                true => format!(
                    "The showdown. Type what {who} melds and is left with, as in `345d, +9h, left 2c ks`, or `pass`.\n"
                ),
                false => format!("Now {who}.\n"),
            }
        }
        Due::Mending => {
            "Put that right with `fix`, `insert`, `delete` or `undo`, or let it stand with `stands`.\n".into()
        }
        Due::Over { needs_winner: true, .. } => {
            "Say who won with `winner NAME`, or go on to another game with `next`.\n".into()
        }
        Due::Over { next: Some(_), .. } => "To make it a match and play another game, type `next`.\n".into(),
        Due::Turn { .. } | Due::Over { .. } => String::new(),
    }
}

/// Before the questions about the next deal.
pub fn next_game(case: &Case) -> String {
    let dealer = match Outlook::of(case).due {
        Due::Over { next: Some(next), .. } => next.dealer.map(|seat| escape_controls(&case.document.players[seat])),
        _ => None,
    };
    let number = case.document.play.games.len() + 1;
    match (dealer, case.judgement.games.last().map(|end| end.result.outcome)) {
        (Some(dealer), Some(Outcome::Redeal)) => format!("{dealer} deals again.\n"),
        (Some(dealer), _) => format!("Game {number}: {dealer} deals.\n"),
        (None, _) => format!("Game {number}.\n"),
    }
}
