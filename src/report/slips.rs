//! When a fault is likely a slip in writing the turn down: what to write instead.

use super::words::listed;
use crate::cards::spelling::{Notation, Ranges, Speller};
use crate::cards::{Card, CardSet, Slot, join};
use crate::case::Case;
use crate::engine::{Fault, Finding, Flaw, MAX_MELD, MIN_MELD, MeldRules, Part, Swap, Target, Turn};
use crate::record::Syntax;

pub(super) fn rewording(case: &Case, finding: &Finding<Fault>) -> Option<String> {
    let state = finding.before.as_deref()?;
    let (rules, player) = (state.meld_rules(), state.player(finding.player?));
    let in_table = case.turn_of(finding).is_some_and(|turn| turn.lay.is_table);
    let laid = matches!(finding.part, Part::Meld(_)) && !in_table;
    let fits = |cards: &[Slot]| player.melds.iter().any(|meld| rules.extended(meld.cards, cards).is_valid());
    let lay = case.document.play.games.get(finding.game?)?.lay_at(finding.stage);
    let swap = lay.and_then(|lay| state.swap_in_disguise(finding.player?, lay));
    let is_line = case.proposal.as_ref().is_some_and(|it| it.is_where(finding) && it.source.syntax == Syntax::Line);
    let undiscarded = case.turn_of(finding).filter(|turn| is_line && turn.discard.is_none());
    let stray = undiscarded.and_then(|Turn { lay, .. }| {
        let added = lay.additions.last().and_then(|addition| stray_card(&addition.cards, fits));
        added.or_else(|| stray_card(lay.melds.last()?, |cards| is_meld(rules, cards)))
    });
    match &finding.what {
        Fault::DrawRequired | Fault::DiscardRequired { .. } | Fault::NoMeld { .. } | Fault::NoSuchMeld { .. }
            if stray.is_some() =>
        {
            stray.map(|card| format!("if {card} is the discard, put a comma before it"))
        }
        Fault::DrawRequired if undiscarded.is_some() => {
            Some("end the line with a comma and the discard: then the draw goes without saying".into())
        }
        Fault::MeldedCardRemoved(cards) if lay.is_some_and(|lay| !lay.is_table) => {
            Some(format!("the swap frees {cards}, which must go into a meld or an addition in the same turn"))
        }
        Fault::NothingToSwap(Swap { card, wild: Some(other), .. })
            if rules.is_wild(*card) && !rules.is_wild(*other) =>
        {
            Some(format!("the card from the hand comes first: write `swap {other} for {card}`"))
        }
        Fault::NoMeld { cards, flaw: Flaw::TooShort } if laid && !cards.is_empty() && fits(cards) => {
            Some(format!("to add to a meld, write `add: {}`", join(cards)))
        }
        Fault::NoMeld { cards, .. } if matches!(finding.part, Part::Meld(_)) => match parted(rules, cards) {
            Some(melds) => Some(format!(
                "this is read as one meld; if it is several, put a bar between them: `{}`",
                melds.join(" | ")
            )),
            None => (cards.len() >= 2 * MIN_MELD as usize).then(|| {
                "this is read as one meld: within one string, a bar `|` parts melds, and a comma does not".into()
            }),
        },
        Fault::CardNotHeld { card, .. } | Fault::TooManyCopies(card) if swap.is_some_and(|(_, wild)| wild == *card) => {
            swap.map(|(card, wild)| format!("adding {card} leaves the {wild} where it is; {}", how_to_swap(card, wild)))
        }
        Fault::NoSuchMeld { cards, to: Target::WhereItFits, .. } if is_meld(rules, cards) => {
            Some(format!("to lay a new meld, write `meld: [{}]`", join(cards)))
        }
        Fault::NoSuchMeld { cards, to: Target::WhereItFits, .. } if cards.chunks(1).all(fits) => {
            let each: Vec<String> = cards.iter().map(|slot| format!("{{cards: {slot}}}")).collect();
            Some(format!("to add to several melds, write `add: [{}]`", each.join(", ")))
        }
        Fault::CardNotHeld { card, .. } | Fault::TooManyCopies(card) if laid && player.melded().contains(*card) => {
            Some("`meld` is for new melds: write only the new cards under `add`, or all the melds under `table`".into())
        }
        Fault::TakeMismatch { named, .. } if named.len() == 1 && state.line().contains(&named[0]) => Some(format!(
            "to take it with the cards above it, write `take to {0}`, or in a mapping `take: {{to: {0}}}`",
            named[0]
        )),
        Fault::DrawMismatch { named: card, .. } | Fault::TooManyCopies(card) if finding.part == Part::Draw => {
            (state.line().last() == Some(card)).then(|| "to pick up the top card of the line, write `take: 1`".into())
        }
        _ => None,
    }
}

pub(super) fn how_to_swap(card: Card, wild: Card) -> String {
    format!(
        "if {card} took the place of the {wild} in that meld, write `swap {card}` (in a mapping, `swap: {card}`) and do not add it"
    )
}

fn is_meld(rules: MeldRules, cards: &[Slot]) -> bool {
    rules.extended(CardSet::EMPTY, cards).is_valid()
}

/// The last card of a meld or an addition that would be sound without it.
fn stray_card(cards: &[Slot], is_sound: impl Fn(&[Slot]) -> bool) -> Option<Card> {
    let (last, rest) = cards.split_last()?;
    (!rest.is_empty() && is_sound(rest) && !is_sound(cards)).then_some(last.card)
}

/// The cards cut into melds as they come, each as long as it can be.
fn parted(rules: MeldRules, mut cards: &[Slot]) -> Option<Vec<String>> {
    let mut melds = Vec::new();
    while !cards.is_empty() {
        let lengths = 1..=cards.len().min(MAX_MELD as usize);
        let leaves_enough = |len: &usize| !(1..3).contains(&(cards.len() - len));
        let (meld, rest) =
            cards.split_at(lengths.rev().filter(leaves_enough).find(|len| is_meld(rules, &cards[..*len]))?);
        melds.push(join(meld));
        cards = rest;
    }
    (melds.len() > 1).then_some(melds)
}

/// What else may surprise whoever reads a case's first fault.
pub(super) fn surprises(case: &Case, finding: &Finding<Fault>) -> Vec<String> {
    let mut notes = Vec::new();
    let mut speller = Speller::default();
    if let Some(proposal) = &case.proposal {
        speller.read(&proposal.source.text.replace(['{', '}', '[', ']', '"', '\''], " "), Ranges::Read, |_, _| {});
        if !proposal.is_where(finding) && case.turn_of(finding).is_some() {
            notes.push("the proposed move comes after this turn; `--at N` puts it after the first N turns".into());
        }
    }
    if let Some(guess) = case.document.guess.filter(|guess| guess.met_letter_t || speller.met_letter_t()) {
        let (read, other) = if guess.notation == Notation::Russian { ("ace", "english") } else { ("ten", "russian") };
        let ways = [format!("`notation: {other}`"), format!("`--notation {other}`")];
        notes.push(format!("T was read as the {read}, going by the other cards; {} changes that", listed(&ways, "or")));
    }
    notes
}
