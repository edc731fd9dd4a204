//! When a fault is likely a slip in writing the turn down: what was meant.

use crate::cards::{Card, CardSet, Slot, Written};
use crate::case::Case;
use crate::engine::{Fault, Finding, Flaw, MAX_MELD, MIN_MELD, MeldRules, Part, Swap, Target, Turn};
use crate::record::Syntax;

pub enum Rewording {
    /// This card, read as part of a meld, is the discard.
    Discard(Card),
    /// The line has no discard, so no draw was implied.
    NoDiscard,
    /// A swap frees these cards, and the turn does nothing with them.
    Freed(CardSet),
    /// The swap's two cards are the wrong way round.
    SwapReversed { card: Card, wild: Card },
    /// What is written as an addition is a swap.
    Swap { card: Card, wild: Card },
    /// What is written as a meld is an addition.
    Addition(Written),
    /// What is written as an addition is a meld.
    Meld(Written),
    /// What is written as one meld is several. Has them, if the cards can be split into melds.
    SeveralMelds(Option<Vec<Written>>),
    /// What is written as one addition should be one for each card.
    SeveralAdditions(Written),
    /// A new meld repeats cards that are on the table.
    AlreadyMelded,
    /// The take should go down to this card, but names only the card itself.
    TakeTo(Card),
    /// The card said to be drawn is the top of the line.
    TakeOne,
}

pub(super) fn rewording(case: &Case, finding: &Finding<Fault>) -> Option<Rewording> {
    let (state, seat) = (finding.before.as_deref()?, finding.player?);
    let (rules, player) = (state.meld_rules(), state.player(seat));
    let in_table = case.turn_of(finding).is_some_and(|turn| turn.lay.is_table);
    let laid = matches!(finding.part, Part::Meld(_)) && !in_table;
    let fits = |cards: &[Slot]| player.melds.iter().any(|meld| rules.extended(meld.cards, cards).is_valid());
    let lay = case.document.play.games.get(finding.game?)?.lay_at(finding.stage)?;
    let swap = state.swap_in_disguise(seat, lay);
    let is_line = case.proposal.as_ref().is_some_and(|it| it.is_where(finding) && it.source.syntax == Syntax::Line);
    let undiscarded = case.turn_of(finding).filter(|turn| is_line && turn.discard.is_none());
    let stray = undiscarded.and_then(|Turn { lay, .. }| {
        let added = lay.additions.last().and_then(|addition| stray_card(&addition.cards, fits));
        added.or_else(|| stray_card(lay.melds.last()?, |cards| is_meld(rules, cards)))
    });
    Some(match &finding.what {
        Fault::DrawRequired | Fault::DiscardRequired { .. } | Fault::NoMeld { .. } | Fault::NoSuchMeld { .. }
            if stray.is_some() =>
        {
            Rewording::Discard(stray?)
        }
        Fault::DrawRequired if undiscarded.is_some() => Rewording::NoDiscard,
        Fault::MeldedCardRemoved(cards) if !lay.is_table => Rewording::Freed(*cards),
        &Fault::NothingToSwap(Swap { card: wild, wild: Some(card), .. })
            if rules.is_wild(wild) && !rules.is_wild(card) =>
        {
            Rewording::SwapReversed { card, wild }
        }
        Fault::NoMeld { cards, flaw: Flaw::TooShort } if laid && !cards.is_empty() && fits(cards) => {
            Rewording::Addition(cards.clone())
        }
        Fault::NoMeld { cards, .. }
            if matches!(finding.part, Part::Meld(_)) && cards.len() >= 2 * MIN_MELD as usize =>
        {
            Rewording::SeveralMelds(parted(rules, cards))
        }
        Fault::CardNotHeld { card, .. } | Fault::TooManyCopies(card) if swap.is_some_and(|(_, wild)| wild == *card) => {
            Rewording::Swap { card: swap?.0, wild: *card }
        }
        Fault::NoSuchMeld { cards, to: Target::WhereItFits, .. } if is_meld(rules, cards) => {
            Rewording::Meld(cards.clone())
        }
        Fault::NoSuchMeld { cards, to: Target::WhereItFits, .. } if cards.chunks(1).all(fits) => {
            Rewording::SeveralAdditions(cards.clone())
        }
        Fault::CardNotHeld { card, .. } | Fault::TooManyCopies(card) if laid && player.melded().contains(*card) => {
            Rewording::AlreadyMelded
        }
        Fault::TakeMismatch { named, .. } if named.len() == 1 && state.line().contains(&named[0]) => {
            Rewording::TakeTo(named[0])
        }
        Fault::DrawMismatch { named: card, .. } | Fault::TooManyCopies(card)
            if finding.part == Part::Draw && state.line().last() == Some(card) =>
        {
            Rewording::TakeOne
        }
        _ => return None,
    })
}

fn is_meld(rules: MeldRules, cards: &[Slot]) -> bool {
    rules.extended(CardSet::EMPTY, cards).is_valid()
}

/// The last card of a meld or an addition that would be valid without it.
fn stray_card(cards: &[Slot], is_sound: impl Fn(&[Slot]) -> bool) -> Option<Card> {
    let (last, rest) = cards.split_last()?;
    (!rest.is_empty() && is_sound(rest) && !is_sound(cards)).then_some(last.card)
}

/// Splits the cards into melds in their written order, each as long as it can be.
fn parted(rules: MeldRules, mut cards: &[Slot]) -> Option<Vec<Written>> {
    let mut melds = Vec::new();
    while !cards.is_empty() {
        let lengths = 1..=cards.len().min(MAX_MELD as usize);
        let leaves_enough = |len: &usize| !(1..3).contains(&(cards.len() - len));
        let (meld, rest) =
            cards.split_at(lengths.rev().filter(leaves_enough).find(|len| is_meld(rules, &cards[..*len]))?);
        melds.push(meld.into());
        cards = rest;
    }
    (melds.len() > 1).then_some(melds)
}
