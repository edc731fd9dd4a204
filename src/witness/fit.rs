//! The search for hidden cards that fit one stretch of play.

use super::BySeat;
use super::burials::{Pairing, follow};
use super::ending::Ending;
use super::filling::Filling;
use super::goal::ScoreGoal;
use super::history::{History, Limits};
use super::ledger::Ledger;
use super::search::DealSearch;
use super::trace::{Move, Moved, Stretch, showing};
use crate::cards::{Card, CardSet, bits};
use crate::engine::{GameRecord, Hand, Seat, State};
use crate::rules::Rules;
use crate::solver::{Found, Spent};

/// How many choices of cards for the unseen burials are tried before the search gives up as undecided.
const NAMINGS: usize = 400;

/// What a rule asks of the hidden cards, besides that they can move as written.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Condition {
    /// T6(b) or T7, for the doubtful take at this index.
    Take(usize),
    /// D6: the deal needs no redeal.
    NoRedeal,
    /// D6: the deal needs a redeal.
    Redeal,
    /// D7: a hand was dealt an opener, or the deal was void anyway if it `may_be_void`.
    OpenerDealt { may_be_void: bool },
}

/// One way to meet a condition.
#[derive(Clone, Copy)]
enum Term {
    /// The seat holds these cards after this number of moves.
    Holds(Seat, usize, CardSet),
    FewDoubles,
    NoOpener,
}

/// What is asked of a stretch.
#[derive(Clone, Copy)]
pub(super) struct FitQuery<'q> {
    pub rules: &'q Rules,
    pub stretch: &'q Stretch,
    /// How many of its moves count.
    pub moves: usize,
    /// The game with its last state, and what its scores must be.
    pub goal: Option<(&'q GameRecord, &'q State, ScoreGoal)>,
}

impl FitQuery<'_> {
    pub fn fit(&self, conditions: &[Condition], search: &mut DealSearch) -> Found<Filling> {
        self.choose(conditions, &mut Vec::new(), search)
    }

    fn choose(&self, conditions: &[Condition], terms: &mut Vec<Term>, search: &mut DealSearch) -> Found<Filling> {
        let Some((condition, rest)) = conditions.split_first() else { return self.fit_terms(terms, search) };
        let (ways, mut otherwise) = (self.ways(*condition, search), Ok(None));
        for (tried, way) in ways.iter().enumerate() {
            // If the other conditions fail even without this one, no other way to meet it can help.
            if tried == 1 && search.refutes(|search| self.choose(rest, terms, search)) {
                return Ok(None);
            }
            terms.push(*way);
            let steps = if tried + 1 < ways.len() { search.left() / 2 } else { search.left() };
            let attempt = search.within(steps, |search| self.choose(rest, terms, search));
            terms.pop();
            match attempt {
                Ok(None) => {}
                Err(Spent) => otherwise = Err(Spent),
                found => return found,
            }
        }
        otherwise
    }

    fn ways(&self, condition: Condition, search: &mut DealSearch) -> Vec<Term> {
        let opening = &self.stretch.opening;
        let hands = || Seat::all(opening.hands.len()).zip(&opening.hands);
        let mut ways: Vec<Term> = match condition {
            Condition::NoRedeal => return vec![Term::FewDoubles],
            Condition::Take(index) => {
                let take = &self.stretch.takes[index];
                let openers = take.proviso.openers.iter().map(|opener| Term::Holds(take.seat, take.at, *opener));
                return take.proviso.restart.then_some(Term::NoOpener).into_iter().chain(openers).collect();
            }
            Condition::Redeal => {
                let voiding = |(seat, hand): (Seat, &Hand)| {
                    let mut twins: Vec<Card> = bits::cards(hand.known.plus(opening.unseen).twice()).collect();
                    search.rotate(&mut twins);
                    // The fewest hidden cards are needed for the doubles that are there already, or half there.
                    twins.sort_by_key(|card| 2 - hand.known.count(*card));
                    let doubles =
                        twins.get(..self.rules.redeal_doubles.into()).filter(|doubles| !doubles.is_empty())?;
                    Some(Term::Holds(seat, 0, doubles.iter().flat_map(|card| [*card; 2]).collect()))
                };
                hands().filter_map(voiding).collect()
            }
            Condition::OpenerDealt { may_be_void } => {
                let openers = hands().filter(|(_, hand)| !hand.is_shown()).flat_map(|(seat, hand)| {
                    let openers = opening.meld_rules.opening_triples(hand.known.plus(opening.unseen));
                    openers.map(move |opener| Term::Holds(seat, 0, opener))
                });
                openers.chain(if may_be_void { self.ways(Condition::Redeal, search) } else { Vec::new() }).collect()
            }
        };
        search.rotate(&mut ways);
        ways
    }

    /// The moves that count, with the cards of `holds` shown, and each burial in `names` turned into a play.
    pub fn resolved(&self, holds: &[(Seat, usize, CardSet)], names: &[Option<Card>]) -> Vec<Moved> {
        let named = |&(seat, what): &Moved| match what {
            Move::Buries(burial) => (seat, names[burial as usize].map_or(what, Move::Plays)),
            Move::Redraws(burial, _) => (seat, names[burial as usize].map_or(what, Move::Gains)),
            _ => (seat, what),
        };
        let mut moves: Vec<Moved> = self.stretch.moves[..self.moves].iter().map(named).collect();
        for (done, &(seat, at, cards)) in holds.iter().enumerate() {
            let shift: u32 = holds[..done].iter().filter(|hold| hold.1 <= at).map(|hold| 2 * hold.2.len()).sum();
            let at = at + shift as usize;
            moves.splice(at..at, showing(cards.iter()).map(|what| (seat, what)));
        }
        moves
    }

    /// For each unseen burial, its card if the record names that when it is drawn again.
    pub fn names(&self) -> Vec<Option<Card>> {
        let mut names = Vec::new();
        for (_, what) in self.stretch.moves[..self.moves].iter().filter(|_| self.stretch.burials > 0) {
            match *what {
                Move::Buries(_) => names.push(None),
                Move::Redraws(burial, name) => names[burial as usize] = name,
                _ => {}
            }
        }
        names
    }

    fn fit_terms(&self, terms: &[Term], search: &mut DealSearch) -> Found<Filling> {
        let (opening, mut limits, mut holds) = (&self.stretch.opening, Limits::default(), Vec::new());
        for term in terms {
            match *term {
                Term::Holds(seat, at, cards) => holds.push((seat, at, cards)),
                Term::FewDoubles => limits.doubles = Some(self.rules.redeal_doubles.into()),
                Term::NoOpener => limits.opener = Some(opening.meld_rules),
            }
        }
        let given = self.names();
        let moves = self.resolved(&holds, &given);
        if !given.contains(&None) {
            return Ok(self.fit_moves(&moves, limits, search)?.map(|filling| filling.with_burials(&given)));
        }
        let mut had = BySeat::<CardSet>::default();
        for (history, had) in History::of_all(opening, &moves, limits).iter().zip(&mut had) {
            *had = history.cards;
            if history.drawn(CardSet::EMPTY, limits, search)?.is_none() {
                return Ok(None);
            }
        }
        let Some(mut pairing) = Pairing::new(opening, &moves, search)? else { return Ok(None) };
        if !self.settle(&mut pairing, &moves, search)? {
            return Ok(None);
        }
        for _ in 0..NAMINGS {
            if let Some(names) = pairing.names(opening.unseen, had, search) {
                let names: Vec<_> =
                    given.iter().enumerate().map(|(at, given)| given.or(names.get(at).copied())).collect();
                let moves = self.resolved(&holds, &names);
                let found = search.within(search.left() / 8, |search| self.fit_moves(&moves, limits, search));
                if let Ok(Some(filling)) = found {
                    return Ok(Some(filling.with_burials(&names)));
                }
            }
            pairing.settle(4 * moves.len(), search)?;
        }
        // Another naming might have fitted.
        Err(Spent)
    }

    /// Whether the unseen burials can be named at all. If so, `pairing` shows how.
    fn settle(&self, pairing: &mut Pairing, moves: &[Moved], search: &mut DealSearch) -> Result<bool, Spent> {
        let (mut steps, mut awkward) = (20 * moves.len() as u64, CardSet::EMPTY);
        while search.within(steps, |search| pairing.settle(0, search)).is_err() {
            search.spend(1)?;
            let fresh = pairing.misfit_cards().minus(awkward);
            awkward = awkward.plus(fresh);
            let singly = fresh.distinct().map(|card| CardSet::EMPTY.with(card));
            for followed in singly.chain([awkward, self.rules.pack().cards()]) {
                if search.within(steps / 4, |search| follow(&self.stretch.opening, moves, followed, search)) == Ok(None)
                {
                    return Ok(false);
                }
            }
            steps *= 2;
        }
        Ok(true)
    }

    /// Fits moves in which every buried card is known.
    fn fit_moves(&self, moves: &[Moved], limits: Limits, search: &mut DealSearch) -> Found<Filling> {
        let opening = &self.stretch.opening;
        search.spend(10 + moves.len() / 8)?;
        let Ok(ledger) = Ledger::new(opening, moves) else { return Ok(None) };
        let histories = History::of_all(opening, moves, limits);
        let scored = self.goal.map(|(record, state, _)| (record, state));
        let ending = Ending::new(self.rules, opening.meld_rules, opening.hands.len(), &ledger, scored);
        let ending = Ending { limits, histories: &histories, ..ending };
        let Some(shares) = ending.share(&self.goal.map_or(ScoreGoal::ANY, |(.., goal)| goal), search)? else {
            return Ok(None);
        };

        let mut drawn = BySeat::default();
        for ((drawn, history), kept) in drawn.iter_mut().zip(&histories).zip(shares.kept) {
            *drawn = history.drawn(kept, limits, search)?.ok_or(Spent)?;
        }
        let mut tables = shares.tables;
        tables.iter_mut().zip(&ending.hands).for_each(|(table, held)| _ = table.take_if(|table| table == held.melds));
        Ok(Some(Filling { tables, ..ledger.rewind(shares.kept, drawn, opening.stock_count.is_none(), search) }))
    }
}
