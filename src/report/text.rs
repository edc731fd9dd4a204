//! The report of `check` as text.

use super::words::{Look, counted, if_empty, joined, say};
use super::{CheckReport, Checked, Diagnostic, Verdict, help, reasons, rulings, snippet};
use crate::analysis::LegalMove;
use crate::case::{Case, Voice};
use crate::engine::{GameEnd, GameRecord, Outcome, Phase, Seat, Stage, State, hand_points};
use crate::record::{Node, Occasion, Syntax, escape_controls};
use crate::witness::ScoreRange;
use annotate_snippets::Level;
use anstyle::AnsiColor;

const MOST_RULINGS: usize = 50;

pub(super) fn file_name(file: &str) -> &str {
    if file == "-" { "standard input" } else { file }
}

/// The file, with the document's number if it is one of several, and its id.
pub fn label(report: &CheckReport, in_batch: bool) -> String {
    let file = file_name(&report.file);
    let number = if in_batch || report.document > 1 { format!(" #{}", report.document) } else { String::new() };
    let id = report.id.as_ref().map_or(String::new(), |id| format!(" ({})", id.chars().take(80).collect::<String>()));
    escape_controls(&format!("{file}{number}{id}")).into_owned()
}

/// What is wrong with a document, in one line.
pub fn first_error(report: &CheckReport) -> String {
    report.errors.first().map(|error| error.when() + &error.message).unwrap_or_default()
}

fn verdict(report: &CheckReport, look: Look) -> String {
    let colour = if report.verdict == Verdict::Legal { AnsiColor::Green } else { AnsiColor::Red };
    let is_ruled = report.verdict == Verdict::Legal && !report.rulings.is_empty();
    let rulings = if is_ruled { format!(", with {}", counted(report.rulings.len(), "ruling")) } else { String::new() };
    let doubt = if report.certain == Some(false) && report.verdict == Verdict::Legal { " (not certain)" } else { "" };
    look.paint(colour.on_default().bold(), report.verdict.name()) + &rulings + doubt
}

/// The errors and some of the warnings. `file` is `None` where the document's own text is not to be quoted.
fn rendered(checked: &Checked, warnings: impl Fn(&Diagnostic) -> bool, file: Option<&str>, look: Look) -> Vec<String> {
    let (source, proposal) = checked.sources();
    let errors = checked.report.errors.iter().map(|error| (error, Level::ERROR));
    let mut warnings: Vec<_> =
        checked.report.warnings.iter().filter(|warning| !warning.detail.is_usual && warnings(warning)).collect();
    warnings.sort_by_key(|warning| {
        (warning.game, warning.detail.stage.or(warning.turn.map(|turn| Stage::Turn(turn.saturating_sub(1)))))
    });
    let render = |(diagnostic, level): (&Diagnostic, _)| {
        let is_of_no_flag = source.syntax == Syntax::Flags && diagnostic.detail.span.start == 0;
        let quoted = match diagnostic.detail.in_proposal {
            true => Some((if file.is_some() { "--move" } else { "your line" }, &proposal)),
            false => file.filter(|_| !is_of_no_flag).map(|file| (file, &source)),
        };
        snippet::render(diagnostic, level, quoted, look)
    };
    errors.chain(warnings.into_iter().map(|warning| (warning, Level::WARNING))).map(render).collect()
}

/// Every error and warning, but for those that any onlooker's record gets. A blank line follows each.
pub fn diagnostics(checked: &Checked, look: Look) -> String {
    let file = if checked.report.file == "-" { "<stdin>" } else { &checked.report.file };
    let file = matches!(checked.voice, Voice::Files | Voice::Pasted).then_some(file);
    rendered(checked, |_| true, file, look).into_iter().map(|one| one + "\n").collect()
}

/// Like `diagnostics`, for a line that was just typed and is in no file yet.
#[cfg(feature = "cli")]
pub fn objections(checked: &Checked, look: Look) -> String {
    rendered(checked, |warning| warning.detail.in_proposal, None, look).concat()
}

/// One calm line in place of the usual warnings, or nothing.
pub fn on_trust(case: &Case, report: &CheckReport) -> &'static str {
    match report.warnings.iter().find(|warning| warning.detail.is_usual).map(|warning| warning.detail.voice) {
        _ if case.document.play.games.iter().any(GameRecord::is_unrecorded) => {
            "A result with no record of the play is taken on trust.\n"
        }
        _ if !case.is_legal() || case.judgement.is_undecided() => "",
        Some(Voice::Files) if case.source.syntax != Syntax::Flags => {
            "Some deal of the cards that nobody saw fits all of this; `vazhushal witness` shows one.\n"
        }
        Some(_) => "Some deal of the cards that nobody saw fits all of this.\n",
        None => "",
    }
}

/// How a game of a case ends, as a sentence with no full stop.
pub fn result(case: &Case, end: &GameEnd) -> String {
    match end.result.next {
        Some(next) if !case.has_player(next) => "The game goes on".into(),
        _ => case.names().result(end),
    }
}

/// Like `result`, for the legal part of the whole case.
pub fn outcome(case: &Case) -> Option<String> {
    let of_match = case.judgement.standing.as_ref().map(|standing| case.names().standing(standing));
    of_match.or_else(|| Some(result(case, case.judgement.games.last()?)))
}

/// A report on its own, or `in_batch`, where a legal document gets one line.
pub fn report(checked: &Checked, in_batch: bool, look: Look) -> String {
    let (report, turns) = (&checked.report, checked.report.turns.unwrap_or(0));
    let head = format!("{}: {}", label(report, in_batch), verdict(report, look));
    let mut out = if in_batch && report.verdict == Verdict::Legal { String::new() } else { diagnostics(checked, look) };
    match checked.understood() {
        Some(case) if case.is_legal() && in_batch => {
            let end = case.judgement.games.last().filter(|_| !case.document.play.is_match());
            let went_out = end.filter(|end| end.result.outcome == Outcome::WentOut);
            let went_out = went_out.map(|end| case.names().all(end.result.winners.unwrap_or_default()) + " went out");
            let after = if turns == 0 { String::new() } else { format!(" after {}", counted(turns, "turn")) };
            say!(out, "{head}. {}{after}.", went_out.or_else(|| outcome(case)).unwrap_or_default())
        }
        Some(case) if case.is_legal() => {
            let view = case.viewer.map_or(String::new(), |seat| format!(", as {} sees it", case.names().of(seat)));
            say!(out, "{head}{view}");
            let Occasion { date, event, site } = &report.occasion;
            let occasion: Vec<&str> = [event, site, date].into_iter().flatten().map(String::as_str).collect();
            if !occasion.is_empty() {
                say!(out, "{}", escape_controls(&occasion.join(", ")));
            }
            match turns == 0 || case.source.syntax == Syntax::Flags {
                true => say!(out, "Under the {}.", case.rules_text()),
                false => say!(out, "{} under the {}.", counted(turns, "turn"), case.rules_text()),
            }
            out += on_trust(case, report);
            let all = &case.judgement.rulings;
            all.iter().take(MOST_RULINGS).for_each(|ruling| say!(out, "Ruling, {}.", rulings::line(case, ruling)));
            if all.len() > MOST_RULINGS {
                say!(out, "There are {} more rulings.", all.len() - MOST_RULINGS);
            }
            out += &ending(case, checked, look);
        }
        Some(case) if turns == 0 => say!(out, "{head} under the {}.", case.rules_text()),
        Some(case) => say!(out, "{head} under the {}, after {}.", case.rules_text(), counted(turns, "legal turn")),
        None => say!(out, "{head}"),
    }
    if let Some(state) = report.state.as_ref().filter(|state| !state.is_nothing()) {
        out += &Node::map([("state", state.clone())]).to_yaml();
    }
    if in_batch && report.verdict != Verdict::Legal {
        say!(out);
    }
    out
}

fn ending(case: &Case, checked: &Checked, look: Look) -> String {
    let (names, mut out) = (case.names(), String::new());
    if let Some(legal @ LegalMove { before: state, turn, .. }) = checked.extras.legal_move.as_deref() {
        if let Some(card) = case.drawn() {
            say!(out, "{} draws {}.", names.of(state.next()), look.card(card));
        }
        match case.unfinished {
            Some(_) => say!(out, "{} can finish the turn: {}.", names.of(state.next()), look.advice(state, turn, true)),
            None => say!(out, "{} {}.", names.of(turn.player.unwrap_or(state.next())), look.turn(state, turn, "s")),
        }
        for reason in reasons::reasons(names, legal, look) {
            say!(out, "  {} (rule {}).", reason.message, reason.rule);
        }
        if case.unfinished.is_some() {
            return out;
        } else if let Some((card, wild)) = state.swap_in_disguise(state.next(), &turn.lay)
            && state.hand(state.next()).known.contains(wild)
        {
            let how = help::how_to_swap(card, wild, checked.voice);
            say!(out, "  The {wild} played is read as the one from the hand; {how}.");
        }
    }
    say!(out, "{}.", look.bold(outcome(case).unwrap_or_default()));
    if case.document.play.is_match() {
        say!(out);
        for (number, end) in (1..).zip(&case.judgement.games) {
            say!(out, "  Game {number}: {}.", names.result(end));
        }
    }
    if let Some(state) =
        case.judgement.state.as_ref().filter(|state| !case.document.play.is_match() || state.to_move().is_some())
    {
        say!(out);
        out += &table(case, state, look);
        out += before_showdown(case);
        out += &ranges(case, checked.ranges_of(case.judgement.games.len() - 1));
    }
    out
}

/// The scores that hidden cards leave possible, or nothing.
pub fn ranges(case: &Case, ranges: Option<&[Option<ScoreRange>]>) -> String {
    let (Some(ranges), names) = (ranges, case.names()) else { return String::new() };
    let told = |(seat, range): (Seat, &Option<ScoreRange>)| {
        let ScoreRange { least, most, exact, .. } = range.filter(|_| case.has_player(seat))?;
        let points = match exact {
            _ if least == most => least.to_string(),
            true => format!("{least} to {most}"),
            false => format!("no less than {least} and no more than {most}"),
        };
        Some(format!("  {:width$}  {points}\n", names.of(seat), width = names.width()))
    };
    format!("The possible scores:\n{}", Seat::all(ranges.len()).zip(ranges).filter_map(told).collect::<String>())
}

/// A caution for scores that a showdown could still change, or nothing.
fn before_showdown(case: &Case) -> &'static str {
    let scored = case.judgement.games.last().is_some_and(|end| end.result.scores.is_some());
    let shown = case.document.play.games.last().is_some_and(|game| !game.showdown.is_empty());
    if scored && !shown { "These are the scores before any showdown, in which players may still meld.\n" } else { "" }
}

/// Each player's melds and hand, with their points at a stock-out.
pub fn table(case: &Case, state: &State, look: Look) -> String {
    let names = case.names();
    let (mut out, width) = (String::new(), names.width());
    if let Phase::Void { holder, doubles } = state.phase() {
        say!(out, "  {} was dealt {} twice (rule D6).", names.of(holder), look.cards(doubles.iter()));
        return out;
    }
    for seat in state.seats().filter(|seat| case.has_player(*seat)) {
        let player = state.player(seat);
        if state.playing().all(|playing| playing != seat) {
            say!(out, "  {:width$}  has left the game", names.of(seat));
        } else if state.phase() == Phase::StockOut && player.hand.is_shown() {
            say!(out, "  {:width$}  {}", names.of(seat), sum(look, state, seat));
        } else {
            say!(out, "  {:width$}  melds: {}", names.of(seat), look.melds(state.meld_rules(), &player.melds));
            say!(out, "  {:width$}  hand:  {}", "", look.hand(player.hand));
            if state.penalty(seat) > 0 {
                say!(out, "  {:width$}  penalty: {}", "", counted(state.penalty(seat), "point"));
            }
        }
    }
    if state.to_move().is_some() {
        say!(out, "  The line: {}", look.line(state.line()));
        if state.stock().count().is_some() {
            say!(out, "  The stock: {}", look.stock(state));
        }
        say!(out, "  Wild: {}", look.wilds(state).unwrap_or("jokers".into()));
    }
    out
}

/// How a score adds up.
pub fn sum(look: Look, state: &State, seat: Seat) -> String {
    let (player, rules) = (state.player(seat), state.meld_rules());
    let melds = player.melds.iter().map(|meld| format!("{} ({})", rules.points(meld), look.scored(rules, meld)));
    let (melds, held) = (if_empty(joined(melds, " + "), "0 (no melds)"), hand_points(state.rules(), player.hand.known));
    let penalty = match state.penalty(seat) {
        0 => String::new(),
        points => format!(" - {points} as a penalty"),
    };
    format!("{} = {melds} - {held} in hand ({}){penalty}", look.bold(state.score(seat)), look.hand(player.hand))
}
