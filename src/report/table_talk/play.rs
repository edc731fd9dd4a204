//! The words of a game against the computer, in a terminal. All are made from the person's view.

use super::prompt::ending;
use super::told;

use crate::engine::{Lay, Seat, Turn, UpcardRight};
use crate::keeper::{Rejection, Sitting, Waiting};
use crate::report::words::{Look, counted, listed, say};
use crate::report::{Checked, text};
use crate::rules::{DrawStyle, TakeStyle};

pub const HELP: &str = "\
First pick up:
  d                      draw from the stock (where a card is buried: bury 7s)
  w2                     take the top 2 cards of the line; w6h takes down to 6H
Then meld if you wish, and discard:
  7s                     discard 7S
  8 9 10d, ac            meld 8D 9D 10D, and discard AC
  456h | 6shc, ac        lay two melds
  +jd, 2c                add JD to a meld of yours, and discard 2C
  swap 5c, qkd jk, 3s    put 5C in a joker's place, and meld that joker
  table 456h | 7hsc, 2d  rearrange: give all your melds as they are to be

  hint                   the best choices now, with their chances
  undo                   take back what you picked up, or your last turn
  show, turns, moves     the table; the turns so far; what you may take and meld
  rules                  how to play
  resign, quit           give up this game; stop, and go on another time
";

pub fn introduction(sitting: &Sitting) -> String {
    let (view, you) = (sitting.view(), sitting.seat());
    let others = view.names().all(Seat::all(view.document.players.len()).filter(|seat| *seat != you).collect());
    let (you, level, mut rules) = (view.names().of(you), sitting.level().name(), view.rules_text());
    if view.document.play.is_match() {
        rules += &format!(", first to {}", counted(view.rules.wins, "win"));
    }
    format!(
        "You are {you}, against {others} ({level}), under the {rules}.\n`help` shows what to type, and `hint` what to play.\n"
    )
}

/// What has happened since the person's last step, for resuming a game.
pub fn since_own_turn(sitting: &Sitting, look: Look) -> String {
    let (view, stages) = (sitting.view(), sitting.since_own_step());
    told(&view, view.document.play.games.len() - 1, look, |stage| stages.contains(&stage)).join("\n") + "\n"
}

pub fn best_show(sitting: &Sitting, best: &Lay, look: Look) -> String {
    match listed(look.lay(&sitting.seen_state(), sitting.seat(), best, ""), "and") {
        verbs if verbs.is_empty() => "You can do no better than to `pass`.\n".into(),
        verbs => format!("The best is to {verbs}. `best` does that.\n"),
    }
}

/// Shows only the first fault, which is enough to try again.
pub fn objection(mut checked: Checked, look: Look) -> String {
    checked.report.errors.truncate(1);
    text::objections(&checked, look) + "Try again; `help` shows what to type, and `hint` what to play.\n"
}

/// Like the scorekeeper's `refusal`, without its advice on records.
pub fn refusal(refusal: &Rejection) -> String {
    match refusal {
        Rejection::UnseenDiscard => "Name the card that you discard.\n".into(),
        _ => super::refusal(refusal) + "\n",
    }
}

/// What the last change did, and how the game ends if it does.
pub fn change(sitting: &Sitting, look: Look) -> String {
    let (view, mut out) = (sitting.view(), String::new());
    sitting.done.iter().for_each(|done| say!(out, "{}", super::done(done, &view, look)));
    if matches!(sitting.due(), Waiting::NextDeal | Waiting::Over) {
        say!(out);
        out += &ending(&view, look);
    }
    out
}

/// Everyone's melds and number of cards, the line, the stock and the person's hand.
pub fn table(sitting: &Sitting, look: Look) -> String {
    let (view, state, mut out) = (sitting.view(), sitting.seen_state(), String::from("\n"));
    let names = view.names();
    let width = names.width().max("stock".len());
    for seat in state.playing() {
        let cards = counted(state.hand(seat).size().unwrap_or(0), "card");
        say!(out, "  {:width$}  {cards}; melds: {}", names.of(seat), look.melds(state.meld_rules(), state.melds(seat)));
    }
    let wilds = look.wilds(&state).unwrap_or("jokers".into());
    say!(out, "  {:width$}  {}; {wilds} are wild", "stock", look.stock(&state));
    say!(out, "  {:width$}  {}", "line", look.line(state.line()));
    say!(out, "  {}  {}", look.bold(format!("{:width$}", "hand")), look.hand(state.hand(sitting.seat())));
    out
}

pub fn picked_up(sitting: &Sitting, begun: &Turn, look: Look) -> String {
    let state = sitting.seen_state();
    let (taken, hand) = (state.taken_by(begun), state.held_during(begun));
    let (what, cards) = match (taken, state.drawn_by(begun)) {
        ([_, ..], _) => ("take", look.cards(taken.iter().copied())),
        ([], Some(card)) => ("draw", look.card(card)),
        ([], None) => return String::new(),
    };
    let must_meld = taken.first().filter(|_| state.upcard_right(sitting.seat(), taken.len()) == UpcardRight::None);
    let duty = must_meld.map_or(String::new(), |card| format!(" {} must go into a new meld.", look.card(*card)));
    format!("You {what} {cards}.{duty}\n  {}  {}\n", look.bold("hand"), look.cards(hand.iter()))
}

pub fn prompt(sitting: &Sitting, has_picked_up: bool) -> String {
    let rules = *sitting.seen_state().rules();
    let draw = if rules.draw == DrawStyle::Exchange { "Bury a card and draw (bury 7s)" } else { "Draw (d)" };
    match sitting.due() {
        Waiting::You if has_picked_up => "Meld if you wish, and discard (7s, or 456h, 7s)> ".into(),
        Waiting::You if rules.take == TakeStyle::None => format!("{draw}> "),
        Waiting::You => format!("{draw}, or take from the line (w1, w2, ...)> "),
        Waiting::YourShow => "The showdown: meld what you can (456h, +9d), or `best`, or `pass`> ".into(),
        Waiting::NextDeal => "Enter deals the next game> ".into(),
        Waiting::Computer(_) | Waiting::Over => "> ".into(),
    }
}
