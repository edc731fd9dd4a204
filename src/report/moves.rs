//! The report of `moves`.

use super::Pairs;
use super::message::opener_name;
use super::words::{Look, counted, if_empty, joined, say};
use crate::cards::join;
use crate::case::{Case, Prospects};
use crate::engine::{Fault, GameResult, Meld, Seat, State};
use crate::record::{Document, Node, turn_node};
use crate::rules::{Rule, Rules};
use crate::solver::{Best, Choices, Depth};
use schemars::JsonSchema;
use serde::Serialize;

#[derive(Serialize, JsonSchema)]
struct OpenTake {
    count: usize,
    deepest: String,
    /// A legal turn that takes so many.
    #[serde(rename = "move")]
    turn: Node<'static>,
}

#[derive(Serialize, JsonSchema)]
struct RefusedTake {
    count: usize,
    deepest: String,
    /// What is in the way.
    code: &'static str,
    rule: Option<&'static str>,
    /// The same in words. The wording may change.
    message: String,
}

#[derive(Serialize, JsonSchema)]
struct BestShowdown {
    score: i32,
    table: Vec<String>,
}

/// What the player to move can do.
#[derive(Serialize, JsonSchema)]
pub struct MovesReport {
    id: Option<String>,
    /// Null once the game has ended.
    player: Option<String>,
    /// False if hidden cards or the search budget left something undecided.
    exact: bool,
    takes: Vec<OpenTake>,
    refused: Vec<RefusedTake>,
    /// The counts that are neither shown to be open nor refused.
    undecided: Vec<usize>,
    /// Melds that can be laid from the hand: the longest natural ones, and pairs with one wild card.
    melds: Vec<String>,
    /// A turn that goes out.
    go_out: Option<Node<'static>>,
    /// The unseen cards that would let the player go out if drawn.
    outs: Vec<String>,
    /// After a stock-out, the most that each player can score; null for a hand with hidden cards.
    best: Option<Pairs<Option<BestShowdown>>>,
}

impl MovesReport {
    pub fn new(document: &Document, Prospects { state, choices: moves, at_hand, .. }: &Prospects) -> MovesReport {
        let names = &document.players;
        let (mut takes, mut refused, mut undecided) = (Vec::new(), Vec::new(), Vec::new());
        for (count, depth) in (1..).zip(&moves.depths) {
            let deepest = state.top_of_line(count)[0].to_string();
            match depth {
                Depth::Open(turn) => takes.push(OpenTake { count, deepest, turn: turn_node(names, turn, None) }),
                Depth::Refused(fault) => {
                    let (code, rule) = (fault.code().name(), fault.code().rule().map(Rule::number));
                    let message = obstacle(fault, state.rules(), &deepest);
                    refused.push(RefusedTake { count, deepest, code, rule, message })
                }
                Depth::Undecided => undecided.push(count),
            }
        }
        let written = |melds: &[Meld]| melds.iter().map(|meld| join(state.meld_rules().written(meld))).collect();
        let showdown = |best: &Best| BestShowdown { score: best.score, table: written(&best.table) };
        MovesReport {
            id: document.id.clone(),
            player: moves.player.map(|seat| names[seat.index()].clone()),
            exact: moves.exact,
            takes,
            refused,
            undecided,
            melds: written(at_hand),
            go_out: moves.go_out.as_ref().map(|turn| turn_node(names, turn, None)),
            outs: moves.outs.iter().map(ToString::to_string).collect(),
            best: moves.best.as_ref().map(|all| {
                Pairs::by_seat(names, state.playing().map(|seat| (seat, all[seat.index()].as_ref().map(showdown))))
            }),
        }
    }
}

/// Why no turn at all can take this deep.
pub(super) fn obstacle(fault: &Fault, rules: &Rules, deepest: &str) -> String {
    let opener = opener_name(rules);
    match fault {
        Fault::TakeNotAllowed => "the line is never taken under these rules".into(),
        Fault::DeepestNotInNewMeld { .. } => {
            format!("{deepest} could only be added to a meld, and it must go into a new one")
        }
        Fault::TakeBeforeOpening { .. } => {
            format!("{deepest} would not be in a {opener}, and none can be laid from the hand beside it")
        }
        Fault::OpenerRequired { .. } => format!("melding {deepest} would leave no {opener} on the table"),
        Fault::MeldDuplicate(_) => format!("melding {deepest} would make two identical melds"),
        Fault::DiscardRequired { .. } => format!("melding {deepest} would leave no card to discard"),
        _ => format!("{deepest} cannot be melded"),
    }
}

/// Advice to the player to move.
pub fn text(case: &Case, Prospects { state, end, choices: moves, at_hand }: &Prospects, look: Look) -> String {
    let (names, mut out) = (case.names(), String::new());
    let Some(seat) = moves.player else {
        say!(out, "{}.", look.bold(names.result(end)));
        return out + &showdown(case, state, &end.result, moves, look);
    };
    let (who, player) = (names.of(seat), state.player(seat));
    say!(out, "{}", look.bold(format!("{who} to move")));
    say!(out, "  hand:  {}", look.hand(player.hand));
    say!(out, "  melds: {}", look.melds(state.meld_rules(), &player.melds));
    say!(out, "  line:  {}\n", look.line(state.line()));
    let cause = if player.hand.is_shown() { "the search ran out of steps" } else { "it depends on the hidden cards" };
    let [mut open, mut refused, mut undecided] = [const { String::new() }; 3];
    for (count, depth) in (1..).zip(&moves.depths) {
        let deepest = look.card(state.top_of_line(count)[0]);
        let take = format!("  {}, down to {deepest}", counted(count, "card"));
        match depth {
            Depth::Open(turn) => open += &format!("{take}: {}\n", look.advice(state, turn, false)),
            Depth::Refused(fault) => {
                let Some(rule) = fault.code().rule() else { continue };
                say!(refused, "{take}: {} (rule {})", obstacle(fault, state.rules(), &deepest), rule.number());
            }
            Depth::Undecided => say!(undecided, "{take}: {cause}"),
        }
    }
    match (open.is_empty(), undecided.is_empty()) {
        (false, _) => out += &format!("{who} may draw from the stock, or take:\n{open}"),
        (true, true) => say!(out, "{who} can take nothing from the line, and may draw from the stock."),
        (true, false) => say!(out, "{who} may draw from the stock."),
    }
    out.extend((!refused.is_empty()).then(|| format!("{who} may not take:\n{refused}")));
    out.extend((!undecided.is_empty()).then(|| format!("Undecided:\n{undecided}")));
    let at_hand: Vec<String> = at_hand.iter().map(|meld| look.meld(state.meld_rules(), meld)).collect();
    if !at_hand.is_empty() {
        let opener = format!(", if one of the melds laid is a {}", opener_name(state.rules()));
        let opener = if player.melds.is_empty() { &opener } else { "" };
        say!(out, "From the hand {who} can lay any of these{opener}:\n  {}", at_hand.join("\n  "));
    }
    say!(out);
    match &moves.go_out {
        Some(turn) => say!(out, "{}: {}.", look.bold(format!("{who} can go out")), look.turn(state, turn, "")),
        None if !moves.exact => say!(out, "Whether {who} can go out is undecided: {cause}."),
        None if moves.outs.is_empty() => say!(out, "{who} cannot go out in this turn, whatever is drawn."),
        None => say!(out, "{who} cannot go out with the cards in sight."),
    }
    if moves.outs.len() == state.in_sight_of(seat).unseen().distinct().count() && moves.outs.len() > 1 {
        say!(out, "{who} would go out by drawing any card.");
    } else if !moves.outs.is_empty() {
        say!(out, "{who} would go out by drawing any of: {}", look.cards(moves.outs.iter().copied()));
    }
    out
}

fn showdown(case: &Case, state: &State, result: &GameResult, moves: &Choices, look: Look) -> String {
    let (Some(all), names) = (&moves.best, case.names()) else { return String::new() };
    let (mut out, width) = (String::from("\nThe best that each player can do in the showdown:\n"), names.width());
    for seat in state.playing().filter(|seat| case.has_player(*seat)) {
        let Some(best) = &all[seat.index()] else {
            let is_shown = state.hand(seat).is_shown();
            let cause = if is_shown { "the search ran out of steps" } else { "the hand has hidden cards" };
            say!(out, "  {:width$}  undecided: {cause}", names.of(seat));
            continue;
        };
        let recorded =
            result.scores.as_ref().map_or(String::new(), |scores| format!(" (as it stands: {})", scores[seat.index()]));
        let melds = joined(best.table.iter().map(|meld| look.scored(state.meld_rules(), meld)), " | ");
        let (melds, left) = (if_empty(melds, "no melds"), if_empty(look.cards(best.left), "nothing"));
        say!(out, "  {:width$}  {}{recorded} with {melds}, leaving {left}", names.of(seat), look.bold(best.score));
    }
    let best = |seat: Seat| Some((seat, all[seat.index()].as_ref()?.score));
    let Some(scores) = state.playing().map(best).collect::<Option<Vec<_>>>() else { return out };
    let leaders = GameResult::highest(scores.iter().copied());
    let effect =
        if Some(leaders) == result.winners { "the winner would be the same" } else { "the winner would change" };
    say!(out, "With best play by all, {effect}: {}.", names.all(leaders));
    // Also name each loser whose own best play would have won, against the others' actual scores.
    let has_lost = |seat| result.winners.is_some_and(|winners| !winners.contains(seat)) && !leaders.contains(seat);
    let would_win = |&(seat, best): &(Seat, i32)| has_lost(seat) && result.scored().all(|(_, scored)| best > scored);
    for (seat, _) in scores.into_iter().filter(would_win) {
        say!(out, "{} would have won with their best, had the others' scores stood.", names.of(seat));
    }
    out
}
