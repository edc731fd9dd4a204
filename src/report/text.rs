//! The report of `check` as text.

use super::words::{Look, Names, counted, rules_text, say};
use super::{CheckReport, Checked, Verdict, snippet};
use crate::case::Case;
use crate::engine::{Phase, Seat, State, hand_points};
use crate::record::{Node, escape_controls};
use crate::solver::Finish;
use annotate_snippets::Level;
use anstyle::AnsiColor;

pub(super) fn file_name(file: &str) -> &str {
    if file == "-" { "standard input" } else { file }
}

/// The file, with the document's number if it has company, and its id.
pub fn label(report: &CheckReport, in_batch: bool) -> String {
    let file = file_name(&report.file);
    let number = if in_batch || report.document > 1 { format!(" #{}", report.document) } else { String::new() };
    let id = report.id.as_ref().map_or(String::new(), |id| format!(" ({})", id.chars().take(80).collect::<String>()));
    escape_controls(&format!("{file}{number}{id}")).into_owned()
}

fn verdict(report: &CheckReport, look: Look) -> String {
    let colour = if report.verdict == Verdict::Legal { AnsiColor::Green } else { AnsiColor::Red };
    let doubt = if report.certain == Some(false) && report.verdict == Verdict::Legal { " (not certain)" } else { "" };
    look.paint(colour.on_default().bold(), report.verdict.name()) + doubt
}

/// Every error and warning, each followed by a blank line.
pub fn diagnostics(Checked { case, report }: &Checked, look: Look) -> String {
    let (source, proposal) = match case {
        Ok(case) => (case.source, case.proposal.as_ref().map(|proposal| proposal.source)),
        Err(unread) => (unread.source, Some(unread.source)),
    };
    let file = if report.file == "-" { "<stdin>" } else { &report.file };
    let errors = report.errors.iter().map(|error| (error, Level::ERROR));
    let warnings = report.warnings.iter().map(|warning| (warning, Level::WARNING));
    let rendered = errors.chain(warnings).map(|(diagnostic, level)| match proposal {
        Some(proposal) if diagnostic.detail.in_proposal => {
            snippet::render(diagnostic, level, "--move", &proposal, look)
        }
        _ => snippet::render(diagnostic, level, file, &source, look),
    });
    rendered.map(|text| text + "\n").collect()
}

/// How the legal part of a case ends, as a sentence with no full stop.
pub(super) fn outcome(case: &Case) -> Option<String> {
    let names = Names(&case.document.players);
    case.judgement
        .standing
        .as_ref()
        .map(|standing| names.standing(standing))
        .or_else(|| Some(names.result(&case.judgement.games.last()?.result)))
}

/// A report on its own, or `in_batch`, where a legal document gets one line.
pub fn report(checked: &Checked, in_batch: bool, look: Look) -> String {
    let report = &checked.report;
    let head = format!("{}: {}", label(report, in_batch), verdict(report, look));
    let case = checked.understood();
    let mut out = String::new();
    match case {
        Some(case) if case.is_legal() && in_batch => {
            say!(
                out,
                "{head}. {} after {}.",
                outcome(case).unwrap_or_default().replace(" and wins", ""),
                counted(case.judgement.turns, "turn")
            );
        }
        Some(case) if case.is_legal() => {
            out += &diagnostics(checked, look);
            say!(out, "{head}");
            say!(
                out,
                "{} under the {}.",
                counted(case.judgement.turns, "turn"),
                rules_text(&case.document.rules, case.document.players.len())
            );
            out += &ending(case, look);
        }
        Some(case) => {
            out += &diagnostics(checked, look);
            let rules = rules_text(&case.document.rules, case.document.players.len());
            say!(out, "{head} under the {rules}, after {}.", counted(case.judgement.turns, "legal turn"));
        }
        None => {
            out += &diagnostics(checked, look);
            say!(out, "{head}");
        }
    }
    if let Some(state) = report.state.as_ref().filter(|state| !state.is_nothing()) {
        out += &Node::map([("state", state.clone())]).to_yaml();
    }
    if in_batch && report.verdict != Verdict::Legal {
        say!(out);
    }
    out
}

fn ending(case: &Case, look: Look) -> String {
    let (names, mut out) = (Names(&case.document.players), String::new());
    let last_turn = case.judgement.state.as_ref().zip(case.unfinished.as_ref());
    if let Some((state, Finish::Thus(turn))) = last_turn.map(|(state, unfinished)| (state, &unfinished.finish)) {
        say!(out, "{} can finish the turn: {}.", names.of(state.next()), look.turn(state, turn, ""));
        return out;
    }
    say!(out, "{}.", look.bold(outcome(case).unwrap_or_default()));
    if case.document.play.is_match() {
        say!(out);
        for (number, end) in (1..).zip(&case.judgement.games) {
            say!(out, "  Game {number}: {}.", names.result(&end.result));
        }
    } else if let Some(state) = &case.judgement.state {
        say!(out);
        out += &table(names, state, look);
        out += before_showdown(case);
    }
    out
}

/// A caution for scores that a showdown could still change, or nothing.
fn before_showdown(case: &Case) -> &'static str {
    let scored = case.judgement.games.last().is_some_and(|end| end.result.scores.is_some());
    let shown = case.document.play.games.last().is_some_and(|game| !game.showdown.is_empty());
    if scored && !shown { "These are the scores before any showdown, in which players may still meld.\n" } else { "" }
}

/// Each player's melds and hand, with their points at a stock-out.
pub(super) fn table(names: Names, state: &State, look: Look) -> String {
    let (mut out, width) = (String::new(), names.width());
    if let Phase::Void { holder, doubles } = state.phase() {
        say!(out, "  {} was dealt {} twice (rule D6).", names.of(holder), look.cards(doubles.iter()));
        return out;
    }
    for seat in state.seats() {
        let player = state.player(seat);
        if state.phase() == Phase::StockOut && player.hand.is_shown() {
            say!(out, "  {:width$}  {}", names.of(seat), sum(look, state, seat));
        } else {
            say!(out, "  {:width$}  melds: {}", names.of(seat), look.melds(state.meld_rules(), &player.melds));
            say!(out, "  {:width$}  hand:  {}", "", look.hand(player.hand));
        }
    }
    if state.to_move().is_some() {
        say!(out, "  The line: {}", look.line(state));
    }
    out
}

/// How a score adds up.
pub(super) fn sum(look: Look, state: &State, seat: Seat) -> String {
    let (player, rules) = (state.player(seat), state.meld_rules());
    let melds: Vec<String> =
        player.melds.iter().map(|meld| format!("{} ({})", rules.points(meld), look.scored(rules, meld))).collect();
    let melds = if melds.is_empty() { "0 (no melds)".into() } else { melds.join(" + ") };
    format!(
        "{} = {melds} - {} in hand ({})",
        look.bold(state.score(seat)),
        hand_points(state.rules(), player.hand.known),
        look.hand(player.hand)
    )
}
