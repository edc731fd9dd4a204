//! Who can have won how many games of a match, when some games could each have gone several ways (E4, E5).

use crate::engine::{Claim, Facts, Notes, Outcome, Part, Seat, Seats, Standing};

/// A dummy seat for games with no sole winner.
pub(super) const NOBODY: Seat = Seat(6);

/// The fewest and the most games that each seat, and nobody, may have won.
type Quotas = [(i64, i64); 7];

fn bits(seats: Seats) -> usize {
    seats.iter().map(|seat| 1 << seat.index()).sum()
}

/// Games, each with the seats that it may count for.
#[derive(Clone)]
pub(super) struct Series {
    /// For each set of seats, how many games must count for one of them.
    within: [i64; 128],
}

impl Series {
    pub fn of(games: &[Seats]) -> Series {
        let mut series = Series { within: [0; 128] };
        games.iter().for_each(|winners| series.add(*winners, 1));
        series
    }

    pub fn add(&mut self, winners: Seats, count: i64) {
        let winners = bits(winners);
        (0..128).filter(|seats| seats & winners == winners).for_each(|seats| self.within[seats] += count);
    }

    /// The fewest and the most games that can count for these seats.
    fn span(&self, seats: usize) -> (i64, i64) {
        (self.within[seats], self.within[127] - self.within[127 - seats])
    }

    /// Seats whose quotas cannot be met together. By Hall's theorem, if there are none then all quotas can be.
    fn obstacle(&self, quotas: &Quotas) -> Option<Seats> {
        let members = |seats: usize| Seat::all(7).filter(move |seat| seats >> seat.index() & 1 == 1);
        let is_obstacle = |seats: &usize| {
            let sum =
                |(least, most), seat: Seat| (least + quotas[seat.index()].0.max(0), most + quotas[seat.index()].1);
            let ((least, most), (must, can)) = (members(*seats).fold((0, 0), sum), self.span(*seats));
            least > most || must > most || can < least
        };
        (1..128).find(is_obstacle).map(|seats| members(seats).collect())
    }

    /// If the match must already have been won, some seats that include its winner.
    pub fn decided_for(&self, wins: u16) -> Option<Seats> {
        self.obstacle(&undecided(wins))
    }
}

/// The quotas of a match that nobody has won.
fn undecided(wins: u16) -> Quotas {
    let mut quotas = [(0, i64::from(wins) - 1); 7];
    quotas[NOBODY.index()].1 = i32::MAX.into();
    quotas
}

/// One way for a match to end.
#[derive(Clone, Copy)]
pub(super) struct MatchEnd {
    pub winner: Option<Seat>,
    /// Whom the last game counts for.
    last: Seat,
    /// For the games before it.
    quotas: Quotas,
}

impl MatchEnd {
    pub fn outcome(&self) -> Outcome {
        if self.winner.is_some() { Outcome::MatchWon } else { Outcome::Unfinished }
    }

    /// Whom each game counts for.
    pub fn counted_for(mut self, games: &[Seats]) -> Vec<Seat> {
        let earlier = &games[..games.len() - 1];
        let mut rest = Series::of(earlier);
        let choose = |winners: &Seats| {
            rest.add(*winners, -1);
            let after = |seat: Seat| {
                let mut quotas = self.quotas;
                quotas[seat.index()] = (quotas[seat.index()].0 - 1, quotas[seat.index()].1 - 1);
                quotas
            };
            let seat = winners.sole().or_else(|| winners.iter().find(|seat| rest.obstacle(&after(*seat)).is_none()));
            self.quotas = after(seat.unwrap_or(NOBODY));
            seat.unwrap_or(NOBODY)
        };
        earlier.iter().map(choose).chain([self.last]).collect()
    }
}

/// Every way for these games to end their match as `claim` says, with no game played after it was won.
pub(super) fn finishes(games: &[Seats], wins: u16, claim: &Claim) -> Vec<MatchEnd> {
    let Some((last, earlier)) = games.split_last() else { return Vec::new() };
    let (earlier, of_winners) = (Series::of(earlier), Claim { wins: Vec::new(), games: None, ..claim.clone() });
    let finish = |(last, is_taken): (Seat, bool)| {
        let mut finish = MatchEnd { winner: is_taken.then_some(last), last, quotas: undecided(wins) };
        let (least, most) = &mut finish.quotas[last.index()];
        if is_taken {
            *least = *most
        } else {
            *most -= 1
        }
        for &(seat, claimed) in &claim.wins {
            let ((least, most), before) =
                (&mut finish.quotas[seat.index()], claimed.clamp(-1, i32::MAX.into()) - i64::from(seat == last));
            (*least, *most) = (before.max(*least), before.min(*most));
        }
        let (winners, mut notes) = (Some(finish.winner.into_iter().collect()), Notes::default());
        of_winners.check_standing(&Standing { outcome: finish.outcome(), winners, wins: Vec::new() }, &mut notes);
        (notes.faults.is_empty() && earlier.obstacle(&finish.quotas).is_none()).then_some(finish)
    };
    let ways = last.iter().flat_map(|seat| [(seat, false), (seat, true)]);
    ways.filter(|way| *way != (NOBODY, true)).filter_map(finish).collect()
}

/// Why a match has no such finish.
pub(super) fn blame(games: &[Seats], wins: u16, claim: &Claim) -> (Part, Facts) {
    let series = Series::of(games);
    let winner =
        claim.named_winners().and_then(Seats::sole).map(|seat| (claim.part_of_winners(), seat, i64::from(wins)));
    let counts = winner.into_iter().chain(claim.wins.iter().map(|&(seat, claimed)| (Part::Wins(seat), seat, claimed)));
    let mut outside = counts.filter_map(|(part, seat, claimed)| {
        let (least, most) = series.span(1 << seat.index());
        let facts = Facts::Wins { seat, claimed, least: least as u32, most: most as u32 };
        (!(least..=most).contains(&claimed)).then_some((part, facts))
    });
    outside.next().unwrap_or((Part::Whole, Facts::MatchResult))
}
