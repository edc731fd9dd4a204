//! How a game or a match ends, with what is proven kept apart from what is only claimed.

use crate::case::Case;
use crate::engine::{Meld, Outcome, Phase, Seat, Standing, State, hand_points};
use crate::report::words::{Look, card_names, listed};
use crate::report::{Checked, text};
use serde::Serialize;

#[derive(Serialize)]
pub(super) struct EndingData {
    winners: Vec<usize>,
    /// The winners are only claimed by the record, and could not be checked.
    claimed: bool,
    /// By seat; null for a player who has left.
    scores: Option<Vec<Option<ScoreData>>>,
    /// With hidden cards: the least and the most, by seat.
    #[serde(skip_serializing_if = "Option::is_none")]
    ranges: Option<Vec<Option<[i32; 2]>>>,
}

#[derive(Serialize)]
struct ScoreData {
    melds: Vec<ScoredMeld>,
    hand: String,
    hand_points: i32,
    penalty: u32,
    total: i32,
}

#[derive(Serialize)]
struct ScoredMeld {
    cards: String,
    points: i32,
}

/// Who holds the doubles that void a deal.
#[derive(Serialize)]
pub(super) struct Doubles {
    seat: usize,
    cards: Vec<String>,
}

#[derive(Serialize)]
pub(super) struct MatchData {
    pub(super) text: String,
    /// By seat.
    wins: Vec<u32>,
    /// How many of each seat's wins are only claimed.
    claimed: Vec<u32>,
}

impl EndingData {
    /// A game that is only its result has no `state`.
    pub(super) fn new(case: &Case, checked: &Checked, game: usize, state: Option<&State>) -> EndingData {
        let (result, ranges) = (&case.judgement.games[game].result, checked.ranges_of(game));
        let scores = |state: &State| {
            state.seats().map(|seat| (!result.gone.contains(seat)).then(|| ScoreData::new(state, seat))).collect()
        };
        EndingData {
            winners: result.winners.unwrap_or_default().iter().map(Seat::index).collect(),
            ranges: ranges.map(|all| all.iter().map(|range| range.map(|range| [range.least, range.most])).collect()),
            claimed: case.is_claimed(game),
            scores: state.filter(|_| result.scores.is_some()).map(scores),
        }
    }
}

impl ScoreData {
    fn new(state: &State, seat: Seat) -> ScoreData {
        let rules = state.meld_rules();
        let meld = |meld: &Meld| ScoredMeld { cards: Look::default().scored(rules, meld), points: rules.points(meld) };
        ScoreData {
            melds: state.melds(seat).iter().map(meld).collect(),
            hand: state.hand(seat).known.to_string(),
            hand_points: hand_points(state.rules(), state.hand(seat).known),
            penalty: state.penalty(seat),
            total: state.score(seat),
        }
    }
}

impl Doubles {
    pub(super) fn of(state: &State) -> Option<Doubles> {
        let Phase::Void { holder, doubles } = state.phase() else { return None };
        Some(Doubles { seat: holder.index(), cards: card_names(doubles) })
    }
}

/// How a game ends, in sentences.
pub(super) fn game_text(case: &Case, game: usize, state: Option<&State>) -> String {
    let end = &case.judgement.games[game];
    let (names, told) = (case.names(), text::result(case, end));
    match (end.result.outcome, state.map(State::phase)) {
        (_, Some(Phase::Void { holder, doubles })) => {
            format!("{} was dealt {} twice (rule D6). {told}.", names.of(holder), listed(card_names(doubles), "and"))
        }
        (Outcome::Redeal, Some(_)) => format!("{told} (as claimed: the record does not show who held doubles)."),
        _ => told + ".",
    }
}

impl MatchData {
    pub(super) fn new(case: &Case, standing: &Standing) -> MatchData {
        let mut claimed = vec![0; standing.wins.len()];
        let on_trust = case.judgement.games.iter().enumerate().filter(|(game, _)| case.is_claimed(*game));
        for seat in on_trust.filter_map(|(_, end)| end.result.winners?.sole()) {
            claimed[seat.index()] += 1;
        }
        let is_unproven = |seat: Seat| standing.wins[seat.index()] - claimed[seat.index()] < case.rules.wins.into();
        let doubt = match standing.winners.and_then(|winners| winners.sole()) {
            Some(winner) if is_unproven(winner) => ", as claimed: hidden cards leave that unproven",
            _ => "",
        };
        let text = format!("{}{doubt}.", case.names().match_result(standing));
        MatchData { text, wins: standing.wins.clone(), claimed }
    }
}
