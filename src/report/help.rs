//! What takes some looking to say about a fault: where a card went, what could have been played, whose rules allow it.

use super::words::{Names, listed};
use crate::cards::{Card, join};
use crate::case::Case;
use crate::engine::{Fault, Finding, Part, Stage, Start, State, Turn};
use crate::rules::{Code, RuleSet};
use crate::solver::{Alternative, Solver, alternatives};

/// The takes that were open instead, as far as a search of `steps` finds.
pub(super) fn other_takes(case: &Case, finding: &Finding<Fault>, steps: u64) -> Option<String> {
    use Code::*;
    let (state, turn) = (finding.before.as_deref()?, case.turn_of(finding)?);
    let about_the_take = matches!(
        finding.what.code(),
        DeepestNotMelded | DeepestNotInNewMeld | TakeBeforeOpening | TakeTooMany | TakeMismatch | OpenerRequired
    );
    let who = Names(&case.document.players)
        .of(state.to_move().filter(|seat| finding.player == Some(*seat) && about_the_take && turn.take.is_some())?);
    let (takes, all) = Solver::new(steps).some_takes(state);
    let way = |(depth, turn): &(usize, Turn)| {
        if turn.lay.is_nothing() {
            return format!("{depth} (for the wild upcard)");
        }
        let melds = &turn.lay.melds;
        let deepest = state.top_of_line(*depth)[0];
        let holder = melds.iter().find(|meld| meld.iter().any(|slot| slot.card == deepest)).or(melds.first());
        let rearranged = if turn.lay.is_table { ", by rearranging" } else { "" };
        format!("{depth} ({}{rearranged})", holder.map(join).unwrap_or_default())
    };
    let mut ways: Vec<String> = takes.iter().take(5).map(way).collect();
    if takes.len() > ways.len() || !all {
        ways.push(if all { "more" } else { "perhaps another number" }.into());
    }
    if takes.is_empty() {
        return all.then(|| format!("no take was open to {who}, who had to draw from the stock"));
    }
    Some(format!("{who} could take {}", listed(&ways, "or")))
}

/// The other rules under which the record would be legal up to here.
pub(super) fn other_rules(case: &Case, finding: &Finding<Fault>) -> Option<String> {
    let found = alternatives(&case.document.rules, &case.document.play, finding);
    let players = case.document.players.len();
    let (mut ways, mut sets) = (Vec::new(), Vec::new());
    for alternative in &found {
        match *alternative {
            Alternative::Set(set) if set == case.document.rules.base => sets.push(format!("unchanged {}", set.name())),
            Alternative::Set(set) => sets.push(set.name().to_owned()),
            Alternative::Option(setting) => {
                let has_it = |set: &RuleSet| set.for_players(players).get(setting.option()) == setting;
                let like = RuleSet::ALL.into_iter().find(has_it).filter(|set| !found.contains(&Alternative::Set(*set)));
                let like = like.map_or(String::new(), |set| format!(", as in the {} rules", set.name()));
                ways.push(format!("with `{setting}`{like}"));
            }
        }
    }
    ways.extend((!sets.is_empty()).then(|| format!("under the {} rules", listed(&sets, "or"))));
    (!ways.is_empty()).then(|| format!("legal {}", ways.join(", or ")))
}

/// Where the card that a fault is about went, and where its copies are.
pub(super) fn whereabouts(case: &Case, finding: &Finding<Fault>) -> Vec<String> {
    let card = match &finding.what {
        Fault::CardNotHeld { card, played: false }
        | Fault::TooManyCopies(card)
        | Fault::NotInLine(card)
        | Fault::DrawMismatch { named: card, .. } => *card,
        _ => return Vec::new(),
    };
    let (Some(game), names) =
        (finding.game.and_then(|game| case.document.play.games.get(game)), Names(&case.document.players))
    else {
        return Vec::new();
    };
    let Some(state) = finding.before.as_deref() else {
        return in_start(&game.start, card, names).into_iter().collect();
    };
    let earlier = if let Stage::Turn(index) = finding.stage { &game.turns[..index] } else { &game.turns[..] };
    let parted = earlier.iter().rposition(|turn| turn.discard == Some(card) || turn.bury == Some(card)).map(|index| {
        let verb = if earlier[index].discard == Some(card) { "discarded" } else { "buried" };
        format!("{card} was {verb} at turn {}", index + 1)
    });
    let places = in_state(state, card, names, finding.part != Part::Draw);
    let subject = match (state.rules().pack().copies(card), &finding.what) {
        (0 | 1, _) => "",
        (_, Fault::TooManyCopies(_)) => "the other ",
        _ => "a ",
    };
    parted
        .into_iter()
        .chain((!places.is_empty()).then(|| format!("{subject}{card} is {}", listed(&places, "and"))))
        .collect()
}

fn in_state(state: &State, card: Card, names: Names, mention_stock: bool) -> Vec<String> {
    let mut places = Vec::new();
    for seat in state.seats() {
        let player = state.player(seat);
        places.extend(player.hand.known.contains(card).then(|| format!("in {}'s hand", names.of(seat))));
        let holding = (1..).zip(&player.melds).filter(|(_, meld)| meld.cards.contains(card));
        places.extend(holding.map(|(number, _)| format!("in {}'s meld {number}", names.of(seat))));
    }
    places.extend(state.line().contains(&card).then(|| "in the line".into()));
    places.extend((state.under() == Some(card)).then(|| "the under card".into()));
    places.extend(
        state.stock().holds(card).then(|| if mention_stock { "in the stock" } else { "deeper in the stock" }.into()),
    );
    places
}

fn in_start(start: &Start, card: Card, names: Names) -> Option<String> {
    let mut places: Vec<String> = Vec::new();
    let mut look =
        |cards: &mut dyn Iterator<Item = Card>, place: String| match cards.filter(|other| *other == card).count() {
            0 => {}
            1 => places.push(place),
            2 => places.push(format!("twice {place}")),
            copies => places.push(format!("{copies} times {place}")),
        };
    let (hands, under, stock) = match start {
        Start::Deal(deal) => (&deal.hands, deal.under, &deal.stock),
        Start::Unrecorded { .. } => return None,
        Start::Position(position) => (&position.hands, position.under, &position.stock.top),
    };
    for (seat, hand) in hands {
        look(&mut hand.cards.iter().copied(), format!("in {}'s hand", names.of(*seat)));
    }
    match start {
        Start::Deal(deal) => look(&mut [deal.upcard].into_iter(), "the upcard".into()),
        Start::Unrecorded { .. } => {}
        Start::Position(position) => {
            for (seat, melds) in &position.melds {
                look(&mut melds.iter().flatten().map(|slot| slot.card), format!("in {}'s melds", names.of(*seat)));
            }
            look(&mut position.line.iter().copied(), "in the line".into());
        }
    }
    look(&mut under.into_iter(), "the under card".into());
    look(&mut stock.iter().flatten().copied(), "in the stock".into());
    (!places.is_empty()).then(|| format!("{card} is {}", listed(&places, "and")))
}
