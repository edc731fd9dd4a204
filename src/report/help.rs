//! Help that needs no search: how to fix a fault, and how to write what was meant.

use super::message::opener_name;
use super::words::{joined, listed};
use crate::analysis::Rewording;
use crate::cards::{Card, join};
use crate::case::{Case, Voice};
use crate::engine::{Fault, Finding, Part};

pub(super) fn how_to_swap(card: Card, wild: Card, voice: Voice) -> String {
    let how = voice.pick(
        format!("write `swap {card}` (in a mapping, `swap: {card}`)"),
        format!("type `swap {card}`"),
        "swap it in".into(),
    );
    format!("if {card} took the place of the {wild} in that meld, {how} and do not add it")
}

pub(super) fn reworded(rewording: &Rewording, voice: Voice) -> String {
    let write =
        |keys: String, line: String| voice.pick(format!("write `{keys}`"), format!("type `{line}`"), String::new());
    match rewording {
        Rewording::Discard(card) => format!("if {card} is the discard, put a comma before it"),
        Rewording::NoDiscard => "end the line with a comma and the discard: then the draw goes without saying".into(),
        Rewording::Freed(cards) => {
            format!("the swap frees {cards}, which must go into a meld or an addition in the same turn")
        }
        Rewording::SwapReversed { card, wild } => {
            format!("the card from the hand comes first: write `swap {card} for {wild}`")
        }
        Rewording::Swap { card, wild } => {
            format!("adding {card} leaves the {wild} where it is; {}", how_to_swap(*card, *wild, voice))
        }
        Rewording::Addition(cards) => {
            format!("to add to a meld, {}", write(format!("add: {}", join(cards)), format!("+{}", join(cards))))
        }
        Rewording::Meld(cards) => {
            format!("to lay a new meld, {}", write(format!("meld: [{}]", join(cards)), format!("meld {}", join(cards))))
        }
        Rewording::SeveralMelds(Some(melds)) => {
            let melds = joined(melds.iter().map(join), " | ");
            format!("this is read as one meld; if it is several, put a bar between them: `{melds}`")
        }
        Rewording::SeveralMelds(None) => {
            "this is read as one meld: within one string, a bar `|` parts melds, and a comma does not".into()
        }
        Rewording::SeveralAdditions(cards) => {
            let keys = joined(cards.iter().map(|slot| format!("{{cards: {slot}}}")), ", ");
            let line = joined(cards.iter().map(|slot| format!("+{slot}")), ", ");
            format!("to add to several melds, {}", write(format!("add: [{keys}]"), line))
        }
        Rewording::AlreadyMelded => voice
            .pick(
                "`meld` is for new melds: write only the new cards under `add`, or all the melds under `table`",
                "that meld has cards from the table: type only the new cards after `+`, or all the melds after `table`",
                "",
            )
            .into(),
        Rewording::TakeTo(card) => {
            let mapping = voice.keys(format!(", or in a mapping `take: {{to: {card}}}`"));
            format!("to take it with the cards above it, write `take to {card}`{mapping}")
        }
        Rewording::TakeOne => format!("to pick up the top card of the line, {}", write("take: 1".into(), "w1".into())),
    }
}

/// The standard help for a fault, if it has any.
pub(super) fn usual(case: &Case, finding: &Finding<Fault>, voice: Voice) -> Option<String> {
    let choose = |choices: Vec<String>| format!("write {}", listed(choices, "or"));
    let text = match &finding.what {
        _ if case.take_is_blocked && finding.part == Part::Take => return None,
        Fault::PackTooSmall { .. } => voice.pick("play with `decks: 2`", "play with `decks: 2`", "play with two decks"),
        Fault::HandSize(_) => {
            voice.pick("write XX for each card that was not seen", "type XX for each card that was not seen", "")
        }
        Fault::RedealRequired { .. } => "the same dealer deals again; a void deal is recorded with no turns",
        Fault::UpcardNotRedrawn => "record the card that was turned up next",
        Fault::OpenerRequired { .. } => {
            &format!("one meld must be a {} in which every card stands for itself", opener_name(&case.rules))
        }
        Fault::NothingToSwap(_) => {
            "a swap puts a card in the place of the wild card that stands for it, in one of the player's own melds"
        }
        Fault::MeldedCardRemoved(_) if voice == Voice::Taps => "every card that was melded stays in a meld",
        Fault::MeldedCardRemoved(_) => "`table` must list every card that was melded before",
        Fault::GameOver { went_out: None } => {
            let keys = format!("under `showdown` in a file{}", voice.flag(", or `--showdown` beside `--hand`"));
            let place = voice.pick(&keys[..], "in the showdown", "in the showdown");
            &format!("what is melded after a stock-out goes {place}")
        }
        _ if voice == Voice::Taps => return None,
        Fault::DrawRequired => {
            &format!("{} if the card drawn was not seen", voice.pick("write `draw: stock`", "type `draw`", ""))
        }
        Fault::BuryRequired => "name it with `bury`",
        Fault::DiscardRequired { hand_emptied: false } => {
            voice.flag("`check --partial` judges a turn that is not finished")
        }
        Fault::AmbiguousTake { depths, .. } => {
            &choose(depths.map(|depth| format!("`{}{depth}`", voice.pick("take: ", "w", ""))).into())
        }
        Fault::AmbiguousAddition { candidates, .. } => {
            let (to, rules) = (voice.pick("to:", "to", ""), finding.before.as_ref()?.meld_rules());
            let choice = |(number, meld): &(_, _)| format!("`{to} {number}` for {}", join(rules.written(meld)));
            &choose(candidates.iter().map(choice).collect())
        }
        Fault::AmbiguousSwap { card, choices } => {
            &choose(choices.iter().map(|(number, wild)| format!("`swap {card} for {wild} in {number}`")).collect())
        }
        Fault::UnderCardMissing => {
            let keys = format!(", with `under` in a file{}", voice.flag(" or `--under` beside `--hand`"));
            &format!("name the card that was shown beneath the stock{}", voice.keys(keys))
        }
        Fault::DealerMissing => voice.pick("`dealer` names the player who dealt", "", ""),
        _ => return None,
    };
    (!text.is_empty()).then(|| text.into())
}
