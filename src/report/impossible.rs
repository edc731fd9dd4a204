//! Why no deal fits a record, in a card player's words.

use super::message::opener_name;
use super::words::{Names, card_names, counted, listed};
use crate::cards::{Card, CardSet};
use crate::engine::{Argument, Facts, Finding, Part, Seats};
use crate::rules::Rules;

fn each(cards: CardSet) -> String {
    listed(card_names(cards.distinct()), "and")
}

fn either(names: Names, seats: Seats) -> String {
    listed(seats.iter().map(|seat| names.of(seat)), "or")
}

/// The argument in words, for the fault located by `at`.
pub(super) fn message<T>(argument: &Argument, at: &Finding<T>, names: Names, rules: &Rules) -> String {
    let (who, opener) = (names.or_someone(at.player), opener_name(rules));
    let when = at.stage.turn_number().map_or("the showdown".into(), |turn| format!("turn {turn}"));
    let doubles = if rules.redeal_doubles == 1 { "a double".into() } else { counted(rules.redeal_doubles, "double") };
    match argument.facts {
        Facts::Twins { seat, turn, ref twins, elsewhere } => {
            let second = |cards: &CardSet| format!("a second {}", each(*cards));
            let (taker, needed) = (names.of(seat), listed(twins.iter().map(second), "or"));
            let it = if matches!(twins[..], [only] if only.len() == 1) { "it" } else { "that" };
            let ends_empty = at.player == Some(seat) && elsewhere.is_none();
            let but = match elsewhere {
                Some(card) => format!("{who} {} in {when}", shows(at.part, (it != "it").then_some(card))),
                None if ends_empty => {
                    format!("the cards that {who} has shown by the end of {when} leave no room for {it}")
                }
                None => format!("the cards shown by the end of {when} rule {it} out"),
            };
            format!("{taker}'s take in turn {} needed {needed} in hand, but {but}", turn + 1)
        }
        Facts::OpenerDealt { restarter, holder } => {
            let but = match holder {
                Some((seat, cards)) => format!(
                    "{} has shown {}, and drawn too few cards unseen to have been dealt none",
                    names.of(seat),
                    CardSet::from_mask(cards.once())
                ),
                None => "somebody was, however the hidden cards lay".into(),
            };
            let restarter = names.of(restarter);
            format!("{restarter} may take the wild upcard as in turn 1 only if nobody was dealt a {opener}, but {but}")
        }
        Facts::Doubles { holder: Some((seat, cards, draws)) } => {
            let drawn = if draws == 0 { "drawn no card unseen" } else { "drawn too few cards unseen to explain that" };
            let (holder, cards) = (names.of(seat), each(cards));
            format!(
                "{holder} must have been dealt {doubles}, which voids the deal: they have shown both copies of {cards}, and {drawn}"
            )
        }
        Facts::Doubles { holder: None } => {
            format!("however the hidden cards lay, somebody was dealt {doubles}, which voids the deal")
        }
        Facts::NoDoubles => match (rules.decks, rules.redeal_doubles) {
            (1, _) => "the result claims a redeal, but one deck has no doubles".into(),
            (_, 0) => "the result claims a redeal, but these rules never call for one".into(),
            _ => format!("the result claims a redeal, but the cards shown leave no hand room for {doubles}"),
        },
        Facts::NoOpenerDealt => format!(
            "a joker stays as the upcard only if somebody was dealt a {opener}, and the cards shown leave no hand room for one"
        ),
        Facts::OutOfReach { card: Some(card), holders } if !holders.is_empty() => format!(
            "{who} cannot have {card}: it was in the hand of {}, and no burial can have brought it to {who} by now",
            either(names, holders)
        ),
        Facts::OutOfReach { card: Some(card), .. } => {
            format!("{who} cannot have {card} now, whichever cards were buried unseen")
        }
        Facts::OutOfReach { card: None, .. } if at.stage.turn_number().is_none() => {
            format!("{who} cannot have been left with just these cards, whatever was hidden")
        }
        Facts::OutOfReach { card: None, .. } => {
            format!("{who} cannot have the cards for this turn, whichever cards were buried unseen")
        }
        Facts::PackUsedUp => format!(
            "the pack's {} cards are too few for those shown, those drawn, and a card in every hand",
            rules.pack().size()
        ),
        Facts::StockNeverEnds => {
            "the result claims a stock-out, but the stock never shrinks when a card is buried for each one drawn".into()
        }
        Facts::Score { seat, claimed, least, most } => {
            let but = match () {
                () if least == most => format!("they score {least}"),
                () if claimed > most.into() => format!("they have at most {most}, whatever cards are hidden"),
                () if claimed < least.into() => format!("they have at least {least}, whatever cards are hidden"),
                () => "no choice of the hidden cards gives just that".into(),
            };
            format!("the result gives {} {claimed}, but {but}", names.of(seat))
        }
        Facts::Outscored { winner, most, rival, least } => {
            let (winner, rival) = (names.of(winner), names.of(rival));
            format!("the result says that {winner} won, but {rival} has at least {least} and {winner} at most {most}")
        }
        Facts::NoSharing { winners, hidden } => {
            let cards = format!("the {}", hidden.map_or("hidden cards".into(), |count| counted(count, "hidden card")));
            let Some(winners) = winners else {
                return format!("no choice of {cards} gives all that the result claims at once");
            };
            let (won, lead) = match winners.sole() {
                Some(_) => ("won", "puts them ahead of everyone"),
                None => ("shared the win", "leaves just them level in the lead"),
            };
            format!("the result says that {} {won}, but no choice of {cards} {lead}", names.all(winners))
        }
        Facts::MatchOver(seats) => format!(
            "the match is over: whatever cards were hidden, {} has won {}",
            either(names, seats),
            counted(rules.wins, "game")
        ),
        Facts::Wins { seat, claimed, least, most } => {
            let won = if claimed > most.into() { format!("at most {most}") } else { format!("at least {least}") };
            let (name, games) = (names.of(seat), counted(claimed, "game"));
            format!("the result needs {name} to have won {games}, but they won {won}, whatever cards were hidden")
        }
        Facts::MatchResult => "however the games with hidden scores ended, the match does not have this result".into(),
        Facts::HasLeft(seat) => format!("{} left the game, and so has no score and cannot win", names.of(seat)),
        Facts::NoWinner => "the result says that nobody won, but a stock-out always has a winner".into(),
    }
}

/// How a part of a turn reveals a card, such as "discards it".
fn shows(part: Part, card: Option<Card>) -> String {
    let verb = match part {
        Part::Discard => "discards",
        Part::Draw => "draws",
        Part::Bury => "buries",
        Part::Left => "shows",
        _ => "melds",
    };
    format!("{verb} {}", card.map_or("it".into(), |card| format!("the last {card}")))
}
