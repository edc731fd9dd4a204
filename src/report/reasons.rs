//! Why a proposed move is legal.

use super::message::opener_name;
use super::words::{Look, Names};
use crate::case::Case;
use crate::engine::{Ground, Meld, Phase, Stage, State, Tolerance, Turn, replay};
use crate::record::Key;
use crate::rules::Rule;
use crate::solver::Finish;
use schemars::JsonSchema;
use serde::Serialize;

/// One thing that a legal move does, and the rule that allows it.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Reason {
    pub rule: &'static str,
    pub message: String,
}

/// The legal move that a case asks about, whole, and the state that it is played in.
pub(super) fn proposed<'c>(case: &'c Case) -> Option<(State, &'c Turn)> {
    if let Some(unfinished) = &case.unfinished {
        let Finish::Thus(turn) = &unfinished.finish else { return None };
        return Some((case.judgement.state.clone()?, turn));
    }
    let last = case.document.play.games.len().checked_sub(1)?;
    if !case.is_legal() || (case.proposal.is_none() && case.tree.get(Key::Move).is_none()) {
        return None;
    }
    let (turn, earlier) = case.document.play.games[last].turns.split_last()?;
    let (wanted, mut before) = (earlier.len().checked_sub(1).map_or(Stage::Start, Stage::Turn), None);
    replay(&case.rules, &case.document.play, Tolerance::Strict, |game, stage, state| {
        if (game, stage) == (last, wanted) {
            before = Some(state.clone());
        }
    });
    Some((before?, turn))
}

pub(super) fn reasons(case: &Case, look: Look) -> Option<Vec<Reason>> {
    let (state, turn) = proposed(case)?;
    let (seat, rules, opener) = (state.next(), state.meld_rules(), opener_name(state.rules()));
    let (who, shown) = (Names(&case.document.players).of(seat), |meld: &Meld| look.meld(rules, meld));
    let mut after = state.clone();
    after.try_turn(turn);
    let mut found = Vec::new();
    let mut give = |rule: Rule, message: String| {
        found.push(Reason { rule: rule.number(), message: format!("{who} may {message}") })
    };

    let ground = state.ground_for_take(turn);
    if let Some((ground, depth)) = ground.zip(turn.take.as_ref().and_then(|take| state.depth(take).ok())) {
        let take = format!("take down to {}", look.card(state.top_of_line(depth)[0]));
        match ground {
            Ground::InNewMeld(meld) => give(Rule::T5, format!("{take}: it goes into a new meld, {}", shown(&meld))),
            Ground::InOpener(meld) => give(Rule::T6, format!("{take}: it goes into a new {opener}, {}", shown(&meld))),
            Ground::OpenerFromHand(meld) => give(
                Rule::T6,
                format!("{take}: it is melded, and {} opens with a {opener} from the hand", shown(&meld)),
            ),
            Ground::WildUpcard { opener: None } => {
                give(Rule::T7, format!("{take} and keep it: it is the wild upcard, and they have melded"))
            }
            Ground::WildUpcard { opener: Some(meld) } => give(
                Rule::T7,
                format!("{take} and keep it: it is the wild upcard, and {} opens from the hand", shown(&meld)),
            ),
            Ground::Restart => {
                give(Rule::T7, format!("{take} with no meld: it is the wild upcard, and nobody was dealt an opener"))
            }
        }
    } else if turn.draw.is_some() {
        give(Rule::T2, "draw: the stock is open to any player whose turn it is".into());
    }
    if turn.lay.is_table && !state.melds(seat).is_empty() || !turn.lay.swaps.is_empty() {
        give(Rule::M8, "rearrange: every melded card stays on the table, in a valid meld".into());
    }
    if let Some(first) = after.melds(seat).iter().find(|meld| meld.is_opener()) {
        if state.melds(seat).is_empty() && ground.is_none() {
            give(Rule::M5, format!("open: {} is a {opener}", shown(first)));
        } else if !state.melds(seat).is_empty() && !turn.lay.melds.is_empty() && !turn.lay.is_table {
            give(Rule::M5, format!("lay any valid meld: {} is their opener", shown(first)));
        }
    }
    if !turn.lay.additions.is_empty() {
        give(Rule::M7, "add: the cards go to their own melds, which stay valid".into());
    }
    if after.phase() == Phase::WentOut(seat) {
        give(
            Rule::E1,
            format!(
                "go out: {}",
                if turn.discard.is_some() {
                    "the discard is their last card"
                } else {
                    "every card they hold is melded"
                }
            ),
        );
    }
    Some(found)
}
