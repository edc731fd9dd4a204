//! Why a proposed move is legal, in words.

use super::message::opener_name;
use super::words::{Look, Names};
use crate::analysis::{Allowed, LegalMove};
use crate::engine::{Ground, Meld};
use crate::rules::Rule;
use schemars::JsonSchema;
use serde::Serialize;

/// One thing that a legal move does, and the rule that allows it.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Reason {
    pub rule: &'static str,
    pub message: String,
}

pub(super) fn reasons(names: Names, LegalMove { before: state, allowed, .. }: &LegalMove, look: Look) -> Vec<Reason> {
    let (opener, shown) = (opener_name(state.rules()), |meld: Meld| look.meld(state.meld_rules(), &meld));
    let take = |ground| match ground {
        Ground::InNewMeld(meld) => (Rule::T5, format!(": it goes into a new meld, {}", shown(meld))),
        Ground::InOpener(meld) => (Rule::T6, format!(": it goes into a new {opener}, {}", shown(meld))),
        Ground::OpenerFromHand(meld) => {
            (Rule::T6, format!(": it is melded, and {} opens with a {opener} from the hand", shown(meld)))
        }
        Ground::WildUpcard { opener: None } => {
            (Rule::T7, " and keep it: it is the wild upcard, and they have melded".into())
        }
        Ground::WildUpcard { opener: Some(meld) } => {
            (Rule::T7, format!(" and keep it: it is the wild upcard, and {} opens from the hand", shown(meld)))
        }
        Ground::Restart => (Rule::T7, " with no meld: it is the wild upcard, and nobody was dealt an opener".into()),
    };
    let reason = |allowed: &Allowed| {
        let (rule, may) = match *allowed {
            Allowed::Take { deepest, ground } => {
                let (rule, why) = take(ground);
                (rule, format!("take down to {}{why}", look.card(deepest)))
            }
            Allowed::Draw => (Rule::T2, "draw: the stock is open to any player whose turn it is".into()),
            Allowed::Rearrange => (Rule::M8, "rearrange: every melded card stays on the table, in a valid meld".into()),
            Allowed::Open(meld) => (Rule::M5, format!("open: {} is a {opener}", shown(meld))),
            Allowed::Lay(meld) => (Rule::M5, format!("lay any valid meld: {} is their opener", shown(meld))),
            Allowed::Add => (Rule::M7, "add: the cards go to their own melds, which stay valid".into()),
            Allowed::GoOut { discards: true } => (Rule::E1, "go out: the discard is their last card".into()),
            Allowed::GoOut { discards: false } => (Rule::E1, "go out: every card they hold is melded".into()),
        };
        Reason { rule: rule.number(), message: format!("{} may {may}", names.of(state.next())) }
    };
    allowed.iter().map(reason).collect()
}
