//! Each fault and doubt in a card player's words.

use super::words::{Look, Names, counted, listed, set_text};
use crate::cards::{Card, Suit, Written, join};
use crate::case::Case;
use crate::engine::{Doubt, Fault, Finding, Flaw, Meld, Outcome, Part, Stage, Target};
use crate::rules::{Code, Opener, Rules};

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

/// What is wrong, and what would be right if that needs no search.
pub(super) fn of_fault(finding: &Finding<Fault>, names: Names, rules: &Rules) -> (String, Option<String>) {
    let who = finding.player.map_or("the player".into(), |seat| names.of(seat));
    let meld = |meld: &Meld| {
        finding.before.as_ref().map_or(meld.cards.to_string(), |state| join(state.meld_rules().written(meld)))
    };
    let opener = opener_name(rules);
    let plain = |message: String| (message, None);
    let with = |message: String, help: &str| (message, Some(help.to_owned()));
    match &finding.what {
        Fault::PlayerCount(count) => plain(format!("the game is for two to six players, not {count}")),
        Fault::PackTooSmall { pack, needed } => {
            with(format!("this many players need {needed} cards, and the pack has {pack}"), "play with `decks: 2`")
        }
        Fault::LineTooLong { cards, limit } => {
            plain(format!("the line has {cards} cards, and these rules never let it grow past {limit}"))
        }
        Fault::HasLeft(seat) => plain(format!("{} has left this game", names.of(*seat))),
        Fault::OthersHaveLeft { winner } => {
            plain(format!("the game is over: everyone but {} has left it", names.of(*winner)))
        }
        Fault::NoSuchSeat(_) => plain("this game has no such player".into()),
        Fault::Impossible(argument) => plain(super::impossible::message(argument, finding, names, rules)),
        Fault::HandSize(size) => with(
            format!("{who} was dealt {}, not 13", counted(*size, "card")),
            "write XX for each card that was not seen",
        ),
        Fault::SecondEmptyHand { first } => {
            plain(format!("{who} and {} both have no cards, but play ends when the first goes out", names.of(*first)))
        }
        Fault::TooManyCopies(card) => {
            let held = match rules.pack().copies(*card) {
                0 => "none".into(),
                1 => "only one".into(),
                copies => format!("only {copies}"),
            };
            plain(match finding.stage {
                Stage::Start => format!("there is one {card} too many: the pack has {held}"),
                _ => format!("{who} cannot have {card}: the pack has {held}, and no copy is unaccounted for"),
            })
        }
        Fault::TooManyCards { count, pack } => plain(format!("this comes to {count} cards, and the pack has {pack}")),
        Fault::RedealRequired { holder, doubles } => with(
            format!("the deal is void: {} was dealt {doubles} twice", names.of(*holder)),
            "the same dealer deals again; a void deal is recorded with no turns",
        ),
        Fault::UpcardNotRedrawn => with(
            "the upcard is a joker and nobody was dealt an opener, so it goes back into the stock".into(),
            "record the card that was turned up next",
        ),
        Fault::NoMeld { cards, flaw } => plain(no_meld(cards, *flaw)),
        Fault::OpenerRequired { melds, had_one } => {
            let melds = melds.iter().map(meld).collect::<Vec<_>>().join(" | ");
            let message = if *had_one {
                format!("{who} would be left with no {opener} among {melds}")
            } else {
                format!("{who} has no {opener} among {melds}")
            };
            (message, Some(format!("one meld must be a {opener} in which every card stands for itself")))
        }
        Fault::MeldDuplicate(twice) => plain(format!("{who} may not have the meld {} twice", meld(twice))),
        Fault::MeldNotYours { cards, owner, meld: theirs } => {
            plain(format!("{who} may not add {} to {}: that meld is {}'s", join(cards), meld(theirs), names.of(*owner)))
        }
        Fault::NoSuchMeld { cards, to, melds } => plain(match to {
            Target::Number(number) => {
                format!("{who} adds {} to meld {number}, but has {}", join(cards), counted(*melds, "meld"))
            }
            Target::Holding(named) => {
                format!("{who} adds {} to {}, but has no meld with those cards", join(cards), join(named))
            }
            Target::WhereItFits => format!("{who} has no meld that {} can be added to", join(cards)),
        }),
        Fault::NothingToSwap(swap) => with(
            format!("{who} has no meld with a wild card for the swap of {}", swap.written()),
            "a swap puts a card in the place of the wild card that stands for it, in one of the player's own melds",
        ),
        Fault::RearrangeWithoutPlay => {
            plain(format!("{who} may not rearrange their melds without putting a card on the table"))
        }
        Fault::MeldedCardRemoved(cards) => with(
            format!("{who} may not take {cards} back from the table"),
            "`table` must list every card that was melded before",
        ),
        Fault::OutOfTurn { due } => plain(format!("it is {}'s turn, not {who}'s", names.of(*due))),
        Fault::GameOver { went_out: Some(seat) } => {
            plain(format!("the game is over: {} has gone out", names.of(*seat)))
        }
        Fault::GameOver { went_out: None } => with(
            "play is over: nothing is left to draw".into(),
            "what is melded after a stock-out goes under `showdown` in a file, or `--showdown` beside `--hand`",
        ),
        Fault::DrawRequired => with(
            format!("{who} neither draws from the stock nor takes from the line"),
            "write `draw: stock` if the card drawn was not seen",
        ),
        Fault::DrawAndTake => plain(format!("{who} may draw from the stock or take from the line, but not both")),
        Fault::DrawMismatch { named, top } => {
            plain(format!("{who} cannot draw {named}: the top card of the stock is {top}"))
        }
        Fault::TakeMismatch { named, lying } => {
            plain(format!("{who} cannot take {}: the top of the line is {}", join(named), join(lying)))
        }
        Fault::NotInLine(card) => plain(format!("{who} cannot take down to {card}: it is not in the line")),
        Fault::TakeTooMany { count, line } => {
            plain(format!("{who} cannot take {}: the line has {line}", counted(*count, "card")))
        }
        Fault::TakeNotAllowed => {
            plain(format!("{who} may not take from the line: under these rules it is never taken"))
        }
        Fault::BuryRequired => {
            with(format!("{who} must bury a card under the stock before drawing"), "name it with `bury`")
        }
        Fault::BuryNotAllowed { with_take: true } => {
            plain(format!("{who} may not bury a card when taking from the line"))
        }
        Fault::BuryNotAllowed { with_take: false } => {
            plain(format!("{who} may not bury a card: these rules have no burying"))
        }
        Fault::CardNotHeld { card, played } => {
            let verb = match finding.part {
                Part::Discard => "discard",
                Part::Bury => "bury",
                _ => "meld",
            };
            plain(if *played {
                format!("{who} cannot {verb} {card}: it is already used in this turn")
            } else {
                format!("{who} cannot {verb} {card}: it is not in their hand")
            })
        }
        Fault::DeepestNotMelded { deepest, count: 1 } => {
            plain(format!("{who} may not take {deepest} without melding it at once"))
        }
        Fault::DeepestNotMelded { deepest, .. } => {
            plain(format!("{who} may not take down to {deepest} without melding it at once"))
        }
        Fault::DeepestNotInNewMeld { deepest, meld: into } => {
            plain(format!("{who} may not take {deepest} only to add it to a meld: {} is not new", meld(into)))
        }
        Fault::TakeBeforeOpening { deepest, meld: into } => plain(format!(
            "{who} may not take down to {deepest} before opening: {} is no {opener}, and none is laid from the hand",
            meld(into)
        )),
        Fault::DiscardRequired { hand_emptied: true } => {
            plain(format!("{who} may not meld every card: to go out, the last card is discarded"))
        }
        Fault::DiscardRequired { hand_emptied: false } => with(
            format!("{who} must end the turn with a discard"),
            "`check --partial` judges a turn that is not finished",
        ),
        Fault::ShowdownTooEarly => plain("there is no showdown while cards are left to draw".into()),
        Fault::HandMismatch { not_held, not_shown, shown, held } => {
            let extra = (!not_held.is_empty()).then(|| format!("shows {} without holding it", join(not_held)));
            let missing = (!not_shown.is_empty()).then(|| format!("holds {} without showing it", set_text(*not_shown)));
            let size = held
                .filter(|held| held != shown)
                .map(|held| format!("has {} left, not {shown}", counted(held, "card")));
            plain(format!("{who} {}", listed(&extra.into_iter().chain(missing).chain(size).collect::<Vec<_>>(), "and")))
        }
        // A game that is only its result has no state, and nothing but itself to disagree with.
        Fault::WrongOutcome { claimed, .. } if finding.game.is_some() && finding.before.is_none() => plain(format!(
            "the record claims that {}, but only a stock-out has scores or a shared win",
            outcome_words(*claimed)
        )),
        Fault::WrongOutcome { claimed, actual } => {
            plain(format!("the record claims that {}, but {}", outcome_words(*claimed), outcome_words(*actual)))
        }
        Fault::WrongWinners { claimed, actual } => {
            plain(format!("the record claims that {} won, but {} did", names.all(*claimed), names.all(*actual)))
        }
        Fault::WrongScore { seat, claimed, actual: Some(actual) } => {
            plain(format!("the record gives {} {claimed} points, but they come to {actual}", names.of(*seat)))
        }
        Fault::WrongScore { seat, claimed, .. } => {
            plain(format!("the record gives {} {claimed} points, but only a stock-out is scored", names.of(*seat)))
        }
        Fault::WrongNext { claimed, actual } => plain(format!(
            "the record claims that {} is next, but {}",
            names.of(*claimed),
            actual.map_or("the game has ended".into(), |actual| format!("{} is", names.of(actual)))
        )),
        Fault::WrongWins { claimed, actual, .. } => {
            plain(format!("the record claims that {who} won {claimed} of the games, but they won {actual}"))
        }
        Fault::WrongGames { claimed, actual } => {
            plain(format!("the result tells of {}, but the match has {actual}", counted(*claimed, "game")))
        }
        Fault::OutOfView(code) => plain(match code {
            Code::DrawMismatch => format!("the card that {who} is said to draw is not the top card of the stock"),
            Code::CardNotHeld => format!("{who} plays a card that is not in their hand"),
            Code::RedealRequired => "the deal is void: a player was dealt doubles".into(),
            _ => format!("cards that are not in this view break a rule here: {}", code.meaning()),
        }),
        Fault::WrongDealer { named, due, after_redeal } => {
            let why = if *after_redeal {
                "after a void deal the same dealer deals again"
            } else {
                "the deal passes to the left"
            };
            plain(format!("it is {}'s deal, not {}'s: {why}", names.of(*due), names.of(*named)))
        }
        Fault::GameUnfinished => plain("this game begins before the one before it is finished".into()),
        Fault::MatchOver { winner } => {
            plain(format!("the match is over: {} has won {}", names.of(*winner), counted(rules.wins, "game")))
        }
        Fault::AmbiguousTake { card, depths: [near, far] } => (
            format!("{card} is in the line twice, so it is unclear how deep {who} takes"),
            Some(format!("write `take: {near}` or `take: {far}`")),
        ),
        Fault::AmbiguousAddition { cards, candidates } => {
            let choices: Vec<String> =
                candidates.iter().map(|(number, to)| format!("`to: {number}` for {}", meld(to))).collect();
            (
                format!("{} could go to more than one of {who}'s melds", join(cards)),
                Some(format!("write {}", listed(&choices, "or"))),
            )
        }
        Fault::AmbiguousSwap { card, choices } => {
            let choices: Vec<String> =
                choices.iter().map(|(number, wild)| format!("`swap {card} for {wild} in {number}`")).collect();
            (
                format!("{card} could take the place of more than one of {who}'s wild cards"),
                Some(format!("write {}", listed(&choices, "or"))),
            )
        }
        Fault::UnderCardMissing => with(
            "`under` is missing, and under these rules it decides which cards are wild".into(),
            "name the card that was shown beneath the stock, with `under` in a file or `--under` beside `--hand`",
        ),
        Fault::DealerMissing => with("`dealer` is missing".into(), "it names the player who dealt"),
    }
}

/// For a take that no ending makes legal: why, without the melds that the solver tried and nobody proposed.
pub(super) fn of_blocked_take(case: &Case, finding: &Finding<Fault>) -> Option<String> {
    if !case.take_is_blocked || finding.part != Part::Take {
        return None;
    }
    let state = finding.before.as_deref()?;
    let deepest = state.top_of_line(state.depth(case.turn_of(finding)?.take.as_ref()?).ok()?).first()?.to_string();
    let who = Names(&case.document.players).of(finding.player?);
    Some(format!("{who} may not take down to {deepest}: {}", super::moves::obstacle(&finding.what, state, &deepest)))
}

pub(super) fn of_doubt(finding: &Finding<Doubt>, names: Names) -> String {
    let who = finding.player.map_or("the player".into(), |seat| names.of(seat));
    match finding.what {
        Doubt::Named(card) => {
            format!("{who}'s {card} was a hidden card: it, and any other played later, is taken on trust")
        }
        Doubt::SecondWild { card, wild } => {
            format!(
                "{who} adds {card} and keeps {wild} in that meld, so the other {wild} played is read as a second one, which nobody saw"
            )
        }
        Doubt::Burial => format!("{who} buries a card that was not seen, so what they play later is taken on trust"),
        Doubt::Unrecorded => "this game is only its result, which is taken on trust".into(),
        Doubt::OutOfView => "the record leaves some cards hidden, and they are taken on trust".into(),
        Doubt::Twins => format!("{who}'s take stands only if hidden cards in their hand were twins of cards taken"),
        Doubt::Doubles => "with cards hidden, the hands could not be checked for doubles".into(),
        Doubt::DealtOpener => "with cards hidden, it could not be checked who was dealt an opener".into(),
        Doubt::Scores => {
            "with cards hidden at the stock-out, the scores and any claimed winner could not be checked".into()
        }
        Doubt::Gap => "play goes on from the table as it lay here, and how it came to that is not checked".into(),
        Doubt::Undecided => "the search for a deal that fits ran out of steps, so the record is taken as legal".into(),
        Doubt::MatchClaim => "the winner of a game is unknown, so the match's result could not be checked".into(),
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
        Fault::TooManyCards { .. } => "a deal or state has no more cards than the pack".into(),
        Fault::LineTooLong { .. } => {
            "once the line is longer than its limit, its oldest card goes under the stock".into()
        }
        Fault::TakeNotAllowed => "with `take: none`, a turn begins by drawing the stock's top card".into(),
        Fault::DiscardRequired { hand_emptied: true } => "a player goes out by discarding their last card".into(),
        _ => finding.rule()?.gist().into(),
    })
}

/// The cards that bear on a fault, a line each.
pub(super) fn context(finding: &Finding<Fault>, names: Names) -> Vec<(&'static str, String)> {
    let (Some(state), look) = (finding.before.as_deref(), Look::default()) else { return Vec::new() };
    let Some(seat) = finding.player else { return Vec::new() };
    let player = state.player(seat);
    let mut lines = Vec::new();
    if let Fault::WrongScore { actual: Some(_), .. } = finding.what {
        return vec![("score", super::text::sum(look, state, seat))];
    }
    if matches!(
        finding.what,
        Fault::GameOver { .. } | Fault::OutOfTurn { .. } | Fault::RedealRequired { .. } | Fault::ShowdownTooEarly
    ) || finding.stage == Stage::Claim
    {
        return lines;
    }
    if finding.part == Part::Take {
        lines.push(("line", look.line(state)));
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
