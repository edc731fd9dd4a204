//! Each fault and doubt in a card player's words.

use super::words::{Look, Names, counted, joined, listed};
use crate::cards::{Card, Suit, Written, join};
use crate::case::Case;
use crate::engine::{Doubt, Fault, Finding, Flaw, Meld, Outcome, Part, Ruling, Seat, Stage, Target};
use crate::rules::{Code, Opener, Rule, Rules};

pub(super) fn opener_name(rules: &Rules) -> &'static str {
    match rules.opener {
        Opener::PureSequence => "pure sequence",
        Opener::CleanMeld => "clean sequence or set",
    }
}

pub(super) fn no_meld(cards: &Written, flaw: Flaw) -> String {
    let cards_text = if cards.is_empty() { "an empty meld".into() } else { join(cards) };
    let why = match flaw {
        Flaw::TooShort => "is too short: a meld has at least three cards".into(),
        Flaw::OnlyJokers => "is no meld: it needs a card that is not a printed joker".into(),
        Flaw::PinnedButNotWild(card) => format!("is no meld: {card} is not wild, so it can only stand for itself"),
        Flaw::PinnedToJoker(card) => format!("is no meld: {card} can stand for a suited card, but not for a joker"),
        Flaw::TooLong => "is too long: a sequence has 13 cards at most".into(),
        Flaw::Repeated(card) => format!("is no meld: it has {card} twice"),
        Flaw::SetTooLarge => "is no set: a set has four cards at most, one of each suit".into(),
        Flaw::RoundTheCorner => "is no sequence: the ace is high or low, never both".into(),
        Flaw::Gap(missing) => {
            let suit = missing.iter().find_map(Card::suit).map_or("cards", Suit::name);
            format!("is no sequence: the {suit} have a gap at {missing}")
        }
        Flaw::Mixed => "is no meld: the cards are neither all of one suit nor all of one rank".into(),
    };
    format!("{cards_text} {why}")
}

fn outcome_words(outcome: Outcome) -> &'static str {
    match outcome {
        Outcome::WentOut => "a player went out",
        Outcome::StockOut => "the stock ran out",
        Outcome::Redeal => "the deal was void",
        Outcome::Unfinished => "play is unfinished",
        Outcome::MatchWon => "the match was won",
        Outcome::Resigned => "all but one player left the game",
        Outcome::Abandoned => "the game was abandoned",
    }
}

/// What is wrong.
pub(super) fn of_fault(finding: &Finding<Fault>, names: Names, rules: &Rules) -> String {
    let who = names.or_someone(finding.player);
    let meld = |meld: &Meld| {
        finding.before.as_ref().map_or(meld.cards.to_string(), |state| join(state.meld_rules().written(meld)))
    };
    let (opener, name) = (opener_name(rules), |seat: &Seat| names.of(*seat));
    match &finding.what {
        Fault::PlayerCount(count) => format!("the game is for two to six players, not {count}"),
        Fault::PackTooSmall { pack, needed } => {
            format!("this many players need {needed} cards, and the pack has {pack}")
        }
        Fault::LineTooLong { cards, limit } => {
            format!("the line has {cards} cards, and these rules never let it grow past {limit}")
        }
        Fault::HasLeft(seat) => format!("{} has left this game", name(seat)),
        Fault::OthersHaveLeft { winner } => format!("the game is over: everyone but {} has left it", name(winner)),
        Fault::NoSuchSeat(_) => "this game has no such player".into(),
        Fault::Impossible(argument) => super::impossible::message(argument, finding, names, rules),
        Fault::HandSize(size) => format!("{who} was dealt {}, not 13", counted(*size, "card")),
        Fault::SecondEmptyHand { first } => {
            format!("{who} and {} both have no cards, but play ends when the first goes out", name(first))
        }
        Fault::TooManyCopies(card) => {
            let held = match rules.pack().copies(*card) {
                0 => "none".into(),
                1 => "only one".into(),
                copies => format!("only {copies}"),
            };
            match finding.stage {
                Stage::Start | Stage::Incident { .. } => format!("there is one {card} too many: the pack has {held}"),
                _ => format!("{who} cannot have {card}: the pack has {held}, and no copy is unaccounted for"),
            }
        }
        Fault::TooManyCards { count, pack } => format!("this comes to {count} cards, and the pack has {pack}"),
        Fault::RedealRequired { holder, doubles } => {
            format!("the deal is void: {} was dealt {doubles} twice", name(holder))
        }
        Fault::UpcardNotRedrawn => {
            "the upcard is a joker and nobody was dealt an opener, so it goes back into the stock".into()
        }
        Fault::NoMeld { cards, flaw } => no_meld(cards, *flaw),
        Fault::OpenerRequired { melds, had_one } => {
            let has = if *had_one { "would be left with" } else { "has" };
            format!("{who} {has} no {opener} among {}", joined(melds.iter().map(meld), " | "))
        }
        Fault::MeldDuplicate(twice) => format!("{who} may not have the meld {} twice", meld(twice)),
        Fault::MeldNotYours { cards, owner, meld: theirs } => {
            format!("{who} may not add {} to {}: that meld is {}'s", join(cards), meld(theirs), name(owner))
        }
        Fault::NoSuchMeld { cards, to, melds } => match to {
            Target::Number(number) => {
                format!("{who} adds {} to meld {number}, but has {}", join(cards), counted(*melds, "meld"))
            }
            Target::Holding(named) => {
                format!("{who} adds {} to {}, but has no meld with those cards", join(cards), join(named))
            }
            Target::WhereItFits => format!("{who} has no meld that {} can be added to", join(cards)),
        },
        Fault::NothingToSwap(swap) => format!("{who} has no meld with a wild card for the swap of {}", swap.written()),
        Fault::RearrangeWithoutPlay => {
            format!("{who} may not rearrange their melds without putting a card on the table")
        }
        Fault::MeldedCardRemoved(cards) => format!("{who} may not take {cards} back from the table"),
        Fault::OutOfTurn { due } => format!("it is {}'s turn, not {who}'s", name(due)),
        Fault::GameOver { went_out: Some(seat) } => format!("the game is over: {} has gone out", name(seat)),
        Fault::GameOver { went_out: None } => "play is over: nothing is left to draw".into(),
        Fault::DrawRequired => format!("{who} neither draws from the stock nor takes from the line"),
        Fault::DrawAndTake => format!("{who} may draw from the stock or take from the line, but not both"),
        Fault::DrawMismatch { named, top } => format!("{who} cannot draw {named}: the top card of the stock is {top}"),
        Fault::TakeMismatch { named, lying } => {
            format!("{who} cannot take {}: the top of the line is {}", join(named), join(lying))
        }
        Fault::NotInLine(card) => format!("{who} cannot take down to {card}: it is not in the line"),
        Fault::TakeTooMany { count, line } => {
            format!("{who} cannot take {}: the line has {line}", counted(*count, "card"))
        }
        Fault::TakeNotAllowed => format!("{who} may not take from the line: under these rules it is never taken"),
        Fault::BuryRequired => format!("{who} must bury a card under the stock before drawing"),
        Fault::BuryNotAllowed { with_take: true } => format!("{who} may not bury a card when taking from the line"),
        Fault::BuryNotAllowed { with_take: false } => format!("{who} may not bury a card: these rules have no burying"),
        Fault::CardNotHeld { card, played } => {
            let verb = match finding.part {
                Part::Discard => "discard",
                Part::Bury => "bury",
                _ => "meld",
            };
            let why = if *played { "it is already used in this turn" } else { "it is not in their hand" };
            format!("{who} cannot {verb} {card}: {why}")
        }
        Fault::DeepestNotMelded { deepest, count: 1 } => {
            format!("{who} may not take {deepest} without melding it at once")
        }
        Fault::DeepestNotMelded { deepest, .. } => {
            format!("{who} may not take down to {deepest} without melding it at once")
        }
        Fault::DeepestNotInNewMeld { deepest, meld: into } => {
            format!("{who} may not take {deepest} only to add it to a meld: {} is not new", meld(into))
        }
        Fault::TakeBeforeOpening { deepest, meld: into } => format!(
            "{who} may not take down to {deepest} before opening: {} is no {opener}, and none is laid from the hand",
            meld(into)
        ),
        Fault::DiscardRequired { hand_emptied: true } => {
            format!("{who} may not meld every card: to go out, the last card is discarded")
        }
        Fault::DiscardRequired { hand_emptied: false } => format!("{who} must end the turn with a discard"),
        Fault::ShowdownTooEarly => "there is no showdown while cards are left to draw".into(),
        Fault::HandMismatch { not_held, not_shown, shown, held } => {
            let extra = (!not_held.is_empty()).then(|| format!("shows {} without holding it", join(not_held)));
            let missing = (!not_shown.is_empty()).then(|| format!("holds {not_shown} without showing it"));
            let size = held.filter(|held| held != shown);
            let size = size.map(|held| format!("has {} left, not {shown}", counted(held, "card")));
            format!("{who} {}", listed([extra, missing, size].into_iter().flatten(), "and"))
        }
        // A game that is only a result has no state, so the claim can only contradict itself.
        Fault::WrongOutcome { claimed, .. } if finding.game.is_some() && finding.before.is_none() => format!(
            "the record claims that {}, but only a stock-out has scores or a shared win",
            outcome_words(*claimed)
        ),
        Fault::WrongOutcome { claimed, actual } => {
            format!("the record claims that {}, but {}", outcome_words(*claimed), outcome_words(*actual))
        }
        Fault::WrongWinners { claimed, actual } => {
            let goes_on = finding.before.as_ref().is_some_and(|state| state.to_move().is_some());
            let but = if goes_on { "the game was not finished".into() } else { names.all(*actual) + " did" };
            format!("the record claims that {} won, but {but}", names.all(*claimed))
        }
        Fault::WrongScore { seat, claimed, actual } => {
            let but = match (actual, &finding.before) {
                (Some(actual), _) => &format!("they come to {actual}"),
                (None, Some(state)) if state.result().gone.contains(*seat) => "a player who has left has no score",
                (None, _) => "only a stock-out is scored",
            };
            format!("the record gives {} {claimed} points, but {but}", name(seat))
        }
        Fault::WrongNext { claimed, actual } => {
            let but = actual.map_or("the game has ended".into(), |actual| format!("{} is", name(&actual)));
            format!("the record claims that {} is next, but {but}", name(claimed))
        }
        Fault::WrongWins { claimed, actual, .. } => {
            format!("the record claims that {who} won {claimed} of the games, but they won {actual}")
        }
        Fault::WrongGames { claimed, actual } => {
            format!("the result tells of {}, but the match has {actual}", counted(*claimed, "game"))
        }
        Fault::OutOfView(code) => match code {
            Code::DrawMismatch => format!("the card that {who} is said to draw is not the top card of the stock"),
            Code::CardNotHeld => format!("{who} plays a card that is not in their hand"),
            Code::RedealRequired => "the deal is void: a player was dealt doubles".into(),
            _ => format!("cards that are not in this view break a rule here: {}", code.meaning()),
        },
        Fault::WrongDealer { named, due, after_redeal } => {
            let why = if *after_redeal {
                "after a void deal the same dealer deals again"
            } else {
                "the deal passes to the left"
            };
            format!("it is {}'s deal, not {}'s: {why}", name(due), name(named))
        }
        Fault::GameUnfinished => "this game begins before the one before it is finished".into(),
        Fault::MatchOver { winner } => {
            format!("the match is over: {} has won {}", name(winner), counted(rules.wins, "game"))
        }
        Fault::AmbiguousTake { card, .. } => {
            format!("{card} is in the line twice, so it is unclear how deep {who} takes")
        }
        Fault::AmbiguousAddition { cards, .. } => format!("{} could go to more than one of {who}'s melds", join(cards)),
        Fault::AmbiguousSwap { card, .. } => {
            format!("{card} could take the place of more than one of {who}'s wild cards")
        }
        Fault::UnderCardMissing => {
            "the under card is missing, and under these rules it decides which cards are wild".into()
        }
        Fault::DealerMissing => "the dealer is missing".into(),
    }
}

/// Like `of_fault`, but the last turn may be a take down to `blocked` that cannot be finished legally. That fault's
/// melds came from the solver and not the user, so they are left out.
pub(super) fn of_fault_or_take(finding: &Finding<Fault>, blocked: Option<Card>, names: Names, rules: &Rules) -> String {
    match blocked.zip(finding.player).filter(|_| finding.part == Part::Take) {
        Some((deepest, seat)) => {
            let why = super::moves::obstacle(&finding.what, rules, &deepest.to_string());
            format!("{} may not take down to {deepest}: {why}", names.of(seat))
        }
        None => of_fault(finding, names, rules),
    }
}

/// What was wrong with a foul that stands.
pub(super) fn of_foul(case: &Case, foul: &Finding<Ruling>) -> String {
    let told = |(part, what): &(Part, Fault)| {
        let (part, player, before) = (*part, part.seat().or(foul.player), foul.before.clone());
        let finding = Finding { part, player, before, ..Finding::at(what.clone(), foul.game, foul.stage) };
        match what.code() {
            Code::RedealRequired => "a player was dealt doubles, and there was no redeal".into(),
            _ => of_fault(&finding, case.names(), &case.rules),
        }
    };
    joined(foul.what.faults().iter().map(told), "; ")
}

pub(super) fn of_doubt(finding: &Finding<Doubt>, names: Names) -> String {
    let who = names.or_someone(finding.player);
    match finding.what {
        Doubt::Named(card) => format!(
            "{who}'s {card} was a hidden card, so the record does not show that they held it, or any other played later"
        ),
        Doubt::SecondWild { card, wild } => format!(
            "{who} adds {card} and keeps {wild} in that meld, so the other {wild} played is read as a second one, which nobody saw"
        ),
        Doubt::Burial => {
            format!("{who} buries a card that was not seen, so the record does not show what they hold from here on")
        }
        Doubt::Unrecorded => "this game is only its result, which is taken on trust".into(),
        Doubt::OutOfView => "the record leaves some cards hidden".into(),
        Doubt::Twins => format!("{who}'s take stands only if hidden cards in their hand were twins of cards taken"),
        Doubt::Doubles => "with cards hidden, it is not certain that the deal needed no redeal".into(),
        Doubt::DealtOpener => "with cards hidden, it is not certain who was dealt an opener".into(),
        Doubt::Scores => {
            "with cards hidden at the stock-out the scores are unknown, though some deal gives any result claimed"
                .into()
        }
        Doubt::Gap => "play goes on from the table as it lay here, and how it came to that is not checked".into(),
        Doubt::Undecided => "the search for a deal that fits ran out of steps, so the record is taken as legal".into(),
        Doubt::MatchClaim => {
            "the winner of a game is unknown, so the match's result is possible but not certain".into()
        }
    }
}

/// The rule in one line, as it applies to this fault under these rules.
pub(super) fn gist(finding: &Finding<Fault>, rules: &Rules) -> Option<String> {
    let opener = opener_name(rules);
    Some(match finding.what {
        Fault::TakeBeforeOpening { .. } => format!(
            "before their first meld, a player takes only if the deepest card goes into a {opener}, or they lay one from their hand"
        ),
        Fault::OpenerRequired { .. } => format!("a player who has any meld has a {opener} among them"),
        Fault::TooManyCopies(_) if finding.rule() == Some(Rule::H1) => {
            "a hidden card may be any card of the pack that has not been seen".into()
        }
        Fault::TooManyCards { .. } => "a deal or state has no more cards than the pack".into(),
        Fault::LineTooLong { .. } => {
            "once the line is longer than its limit, its oldest card goes under the stock".into()
        }
        Fault::TakeNotAllowed => "where the line is never taken, a turn begins by drawing the stock's top card".into(),
        Fault::DiscardRequired { hand_emptied: true } => "a player goes out by discarding their last card".into(),
        Fault::BuryRequired => "under these rules, a card is buried before each draw".into(),
        _ => finding.rule()?.gist().into(),
    })
}

/// The cards that bear on a fault, a line each.
pub(super) fn context(finding: &Finding<Fault>, names: Names) -> Vec<(&'static str, String)> {
    let (Some(state), Some(seat)) = (finding.before.as_deref(), finding.player) else { return Vec::new() };
    let (player, look, mut lines) = (state.player(seat), Look::default(), Vec::new());
    if let Fault::WrongScore { actual: Some(_), .. } = finding.what {
        return vec![("score", super::text::sum(look, state, seat))];
    }
    if matches!(
        finding.what,
        Fault::GameOver { .. } | Fault::OutOfTurn { .. } | Fault::RedealRequired { .. } | Fault::ShowdownTooEarly
    ) || matches!(finding.stage, Stage::Claim | Stage::Incident { .. })
    {
        return lines;
    }
    if finding.part == Part::Take {
        lines.push(("line", look.line(state.line())));
    }
    lines.push(("hand", format!("{} ({}'s, beforehand)", look.hand(player.hand), names.of(seat))));
    if !player.melds.is_empty() {
        lines.push(("melds", look.melds(state.meld_rules(), &player.melds)));
    }
    let wilds = state.meld_rules().wilds.suited();
    if matches!(finding.what, Fault::NoMeld { .. } | Fault::OpenerRequired { .. } | Fault::TakeBeforeOpening { .. })
        && !wilds.is_empty()
    {
        lines.push(("wild", format!("{wilds} and printed jokers")));
    }
    lines
}
