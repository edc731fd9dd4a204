//! What there is to say about each fault, beyond the fault itself.

use super::Thoroughness;
use super::other_rules::{Alternative, alternatives};
use super::rewording::{Rewording, rewording};
use super::whereabouts::{Location, locations, parted_with, sightings_of};
use crate::cards::spelling::{Notation, Ranges, Speller};
use crate::cards::{Card, Written};
use crate::case::Case;
use crate::engine::{Fault, Finding, Outcome, Part, Seat, Seats, Stage, Start, Turn};
use crate::mend::{MendEffort, Reach, Slip, find};
use crate::record::Syntax;
use crate::rules::Code;
use crate::solver::Solver;

/// Tracing a card reads the whole game, so it is done for the first few faults only.
const MOST_TRACED: usize = 8;

pub enum Advice {
    /// The turn may be right, and only written wrongly.
    Reword(Rewording),
    /// The standard help for this kind of fault.
    Usual,
    /// The takes that were open instead. If the search was not `complete`, there may be others.
    Takes { seat: Seat, open: Vec<PossibleTake>, complete: bool },
    /// The card was last discarded, or `buried`, in the turn at this index.
    PartedWith { card: Card, turn: usize, buried: bool },
    /// Where copies of the card lie, and how many in each place.
    Lies { card: Card, places: Vec<(Location, usize)> },
    /// A place where the record names a card of which it has too many.
    Written(Finding<Card>),
    /// Under any of these the record is legal up to here.
    OtherRules(Vec<Alternative>),
    /// The fault is in the record itself, earlier than the proposed turn.
    ProposalIsLater,
    /// Nobody said what T means, and it was taken to be in this notation.
    LetterT(Notation),
    /// The likeliest slip that would explain the whole record.
    Slip(Box<Slip>),
    /// Play could go on if this turn, or the deal, were let stand (A1).
    LetStand(Stage),
    /// Play could go on from the table as it lies (A2).
    CatchUp(Because),
    /// The result would be right if these players had resigned (A3).
    Resign(Seats),
    /// The game at this index could be closed as abandoned (A3).
    Abandon(usize),
    /// The score would be right after this penalty (A4).
    Penalty { seat: Seat, points: i64 },
}

#[derive(Clone, Copy)]
pub enum Because {
    TurnsMayBeMissing,
    /// The cards cannot be moved as written.
    CannotStand,
}

pub struct PossibleTake {
    pub count: usize,
    /// The meld that the deepest card goes into; `None` for a wild upcard that is kept.
    pub meld: Option<Written>,
    pub rearranges: bool,
}

/// The legal turn that keeps most of an illegal one.
pub struct Instead {
    pub turn: Turn,
    /// The turn without any burial or discard of a hidden card, which the solver made up and is no use as advice.
    pub known: Turn,
    /// Whether the player had drawn, and so has seen the top of the stock.
    pub has_drawn: bool,
}

#[derive(Default)]
pub struct Advised {
    /// Only for the first fault of a turn.
    pub instead: Option<Instead>,
    pub advice: Vec<Advice>,
}

/// Advice for each fault. Advice on notation is given only if the user `wrote` the turns.
pub(super) fn advise(case: &Case, thoroughness: Thoroughness, wrote: bool) -> Vec<Advised> {
    // One question about one game deserves a longer search than each game of an archive.
    let is_asked = thoroughness == Thoroughness::Full || case.proposal.is_some();
    let (first_steps, effort) =
        if is_asked { (20 * Solver::BRIEF, MendEffort::QUICK) } else { (Solver::BRIEF, MendEffort::GLANCE) };
    let (mut has_takes, mut has_instead) = (None, None);
    let one = |(index, finding): (usize, &Finding<Fault>)| {
        let (step, reworded) = (Some((finding.game, finding.stage)), rewording(case, finding).filter(|_| wrote));
        let is_play = reworded.is_none();
        let mut advice = vec![reworded.map_or(Advice::Usual, Advice::Reword)];
        if has_takes != step
            && let Some(takes) =
                open_takes(case, finding, if has_takes.is_none() { first_steps } else { Solver::BRIEF })
        {
            advice.push(takes);
            has_takes = step;
        }
        advice.extend(parted_with(case, finding).into_iter().chain(locations(case, finding)));
        if index < MOST_TRACED {
            advice.extend(sightings_of(case, finding).into_iter().map(Advice::Written));
        }
        if index == 0 {
            let rules = if is_play { alternatives(case, finding) } else { Vec::new() };
            advice.extend((!rules.is_empty()).then_some(Advice::OtherRules(rules)));
            advice.extend(surprises(case, finding));
            advice.extend(ways_on(case, finding));
            // The format promises that this is the last note.
            advice.extend(is_play.then(|| likeliest_slip(case, finding, effort)).flatten());
        }
        let is_first = std::mem::replace(&mut has_instead, step) != step;
        let steps = if index == 0 { first_steps } else { Solver::BRIEF };
        Advised { instead: is_first.then(|| instead(case, finding, steps)).flatten(), advice }
    };
    case.judgement.faults.iter().enumerate().map(one).collect()
}

fn instead(case: &Case, finding: &Finding<Fault>, steps: u64) -> Option<Instead> {
    let (state, tried) = (finding.before.as_deref()?, case.turn_of(finding)?);
    // The solver sees only the state, so it cannot help with a turn that is illegal because no full deal fits.
    if matches!(finding.what, Fault::Impossible(_)) {
        return None;
    }
    // A turn that was refused because of cards outside this view may look legal in it.
    let is_unseen = case.document.play.games[finding.game?].unseen_fault.is_some();
    let tried = Turn { player: tried.player, stands: false, ..if is_unseen { Turn::drawing() } else { tried.clone() } };
    // After a foul, a player may have invalid melds that the solver cannot build on.
    let is_sound = state.melds(state.next()).iter().all(|meld| meld.is_valid());
    let turn = case.pool.solve(if is_sound { steps } else { 0 }, |solver| solver.nearest(state, &tried))?;
    let is_first = case.judgement.faults.first().is_some_and(|first| std::ptr::eq(first, finding));
    let turn = if is_first && !is_unseen { case.confirmed(finding, &turn).ok()? } else { turn };
    let hidden = state.hidden_cards_of(&turn);
    let known =
        |card: Option<Card>, tried: Option<Card>| card.filter(|card| Some(*card) == tried || !hidden.contains(*card));
    let known =
        Turn { bury: known(turn.bury, tried.bury), discard: known(turn.discard, tried.discard), ..turn.clone() };
    Some(Instead { turn, known, has_drawn: tried.draw.is_some() })
}

fn open_takes(case: &Case, finding: &Finding<Fault>, steps: u64) -> Option<Advice> {
    use Code::*;
    let (state, turn) = (finding.before.as_deref()?, case.turn_of(finding)?);
    let about_the_take = matches!(
        finding.what.code(),
        DeepestNotMelded | DeepestNotInNewMeld | TakeBeforeOpening | TakeTooMany | TakeMismatch | OpenerRequired
    ) && !matches!(finding.what, Fault::Impossible(_));
    let seat = state.to_move().filter(|seat| finding.player == Some(*seat) && about_the_take && turn.take.is_some())?;
    let (takes, complete) = case.pool.solve(steps, |solver| solver.some_takes(state));
    let open = |(count, Turn { lay, .. }): &(usize, Turn)| {
        let deepest = state.top_of_line(*count)[0];
        let holder = lay.melds.iter().find(|meld| meld.iter().any(|slot| slot.card == deepest)).or(lay.melds.first());
        let meld = (!lay.is_nothing()).then(|| holder.cloned().unwrap_or_default());
        PossibleTake { count: *count, meld, rearranges: lay.is_table }
    };
    (complete || !takes.is_empty()).then(|| Advice::Takes { seat, open: takes.iter().map(open).collect(), complete })
}

/// Notes that head off confusion about the first fault: it precedes the proposed turn, or `T` was guessed.
fn surprises(case: &Case, finding: &Finding<Fault>) -> impl Iterator<Item = Advice> {
    let (mut speller, mut is_later) = (Speller::default(), false);
    if let Some(proposal) = &case.proposal {
        speller.read(&proposal.source.text.replace(['{', '}', '[', ']', '"', '\''], " "), Ranges::Read, |_, _| {});
        is_later = !proposal.is_where(finding) && case.turn_of(finding).is_some();
    }
    let guess = case.document.guess.filter(|guess| guess.met_letter_t || speller.met_letter_t());
    is_later.then_some(Advice::ProposalIsLater).into_iter().chain(guess.map(|guess| Advice::LetterT(guess.notation)))
}

fn likeliest_slip(case: &Case, first: &Finding<Fault>, effort: MendEffort) -> Option<Advice> {
    let (play, faults) = (&case.document.play, &case.judgement.faults);
    // Look for no slip in a single move from a position, or in a last turn with no discard yet: those are questions.
    let is_dispute =
        matches!(&play.games[..], [game] if matches!(game.start, Start::Position(_)) && game.turns.len() < 2);
    let last = play.games.last()?.turns.last();
    let is_begun =
        case.turn_of(first).zip(last).is_some_and(|(turn, last)| std::ptr::eq(turn, last) && turn.discard.is_none());
    if is_dispute || is_begun || case.take_is_blocked || case.viewer.is_some() || case.judgement.is_unreadable() {
        return None;
    }
    let in_step = faults.iter().take_while(|found| (found.game, found.stage) == (first.game, first.stage)).count();
    let effort = MendEffort { steps: effort.steps.min(case.pool.left() / MendEffort::SOLVER_STEPS), ..effort };
    let found = find(case, &faults[..in_step], effort);
    case.pool.spend((effort.steps - found.steps_left) * MendEffort::SOLVER_STEPS);
    let slip = found.ranked.into_iter().next()?;
    (slip.reach == Reach::End).then(|| Advice::Slip(Box::new(slip)))
}

/// Ways to record that the fault really happened at the table, and that play went on.
fn ways_on(case: &Case, finding: &Finding<Fault>) -> Vec<Advice> {
    // Only for a real record: not a position in flags, a take that cannot be finished, or a player's view.
    let is_record = case.source.syntax != Syntax::Flags && !case.take_is_blocked && case.viewer.is_none();
    let Some(game) = finding.game.filter(|_| is_record && finding.what.breaks_a_rule()) else { return Vec::new() };
    let record = &case.document.play.games[game];
    let deal_can_stand = matches!(&record.start, Start::Deal(deal) if !deal.stands);
    let missing = Advice::CatchUp(Because::TurnsMayBeMissing);
    let unfinished = finding.before.as_deref().filter(|state| state.to_move().is_some());
    match (&finding.what, finding.before.as_deref().zip(case.turn_of(finding))) {
        (Fault::HandSize(_) | Fault::RedealRequired { .. }, _) if deal_can_stand => {
            vec![Advice::LetStand(Stage::Start)]
        }
        (Fault::GameOver { .. } | Fault::OthersHaveLeft { .. } | Fault::HasLeft(_), _) => Vec::new(),
        (Fault::Impossible(argument), played) => Vec::from_iter(
            argument.foul().map(Advice::LetStand).or(played.map(|_| Advice::CatchUp(Because::CannotStand))),
        ),
        (Fault::OutOfTurn { .. }, Some((state, turn))) => {
            [missing].into_iter().chain(state.can_stand(turn).then_some(Advice::LetStand(finding.stage))).collect()
        }
        (_, Some((state, turn))) if state.can_stand(turn) => vec![Advice::LetStand(finding.stage)],
        (_, Some(_)) => vec![Advice::CatchUp(Because::CannotStand)],
        (Fault::GameUnfinished, _) => vec![Advice::Abandon(game - 1)],
        (Fault::ShowdownTooEarly, _) => vec![missing],
        (Fault::WrongWinners { .. } | Fault::WrongOutcome { .. }, _) if unfinished.is_some() => {
            let winner = record.claim.named_winners().and_then(Seats::sole);
            let others =
                unfinished.zip(winner).map(|(state, winner)| state.playing().filter(|seat| *seat != winner).collect());
            let may_have_left = matches!(record.claim.outcome, None | Some(Outcome::Resigned | Outcome::WentOut));
            others.filter(|_| may_have_left).map(Advice::Resign).into_iter().chain([missing]).collect()
        }
        (&Fault::WrongScore { seat, claimed, actual: Some(actual) }, _) if finding.part == Part::Score(seat) => {
            let points = i64::from(actual).saturating_sub(claimed);
            Vec::from_iter((1..=10_000).contains(&points).then_some(Advice::Penalty { seat, points }))
        }
        _ => Vec::new(),
    }
}
