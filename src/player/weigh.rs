//! The one evaluation: deal the hidden cards at random, play each candidate out on the same deals, and count the wins.

use super::Effort;
use super::candidates::{Candidate, CandidateLister};
use super::playout::Playout;
use crate::engine::{Draw, State, Turn};
use crate::witness::Sampler;
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

/// The most candidates in each round of a race. The samples double from round to round.
const FIELDS: [usize; 5] = [24, 8, 5, 3, 2];
/// A prior from the policy: each unmelded card counts as this many lost deals. It matters only with few samples.
const OPINION: f32 = 3.;
/// The most choices that are weighed in full for a person.
const MOST_SHOWN: usize = 16;
/// Standard errors on each side of a 95% interval.
const Z: f32 = 1.96;

/// A way to play, with an estimate of how it fares.
#[derive(Clone, Debug)]
pub struct Weighed {
    /// A whole turn, or a bare draw.
    pub turn: Turn,
    /// The share of its play-outs that were won.
    pub chance: Estimate,
    /// The difference from the best choice is within the margin of error.
    pub close: bool,
    /// It goes out at once, so its chance is exact.
    pub goes_out: bool,
}

/// A decision that was made, beside the best that was found.
#[derive(Clone, Debug)]
pub struct Compared {
    pub chance: f32,
    /// Another turn, if one did better, and by how much.
    pub better: Option<(Turn, Estimate)>,
}

/// A figure that comes from samples.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Estimate {
    /// The mean of the samples.
    pub mean: f32,
    /// Half the width of its 95% interval.
    pub margin: f32,
}

impl Estimate {
    pub(crate) fn of(values: impl Iterator<Item = f32>) -> Estimate {
        let (count, sum, squares) =
            values.fold((0., 0., 0.), |(count, sum, squares), x| (count + 1., sum + x, squares + x * x));
        let mean = sum / f32::max(count, 1.);
        // Add 1 to the sum of squares, so that a few samples that happen to agree do not give a margin of 0.
        Estimate { mean, margin: Z * (f32::max(squares - sum * mean, 0.) + 1.).sqrt() / f32::max(count, 1.) }
    }
}

/// A candidate, and its share of the win in each deal so far.
struct Runner {
    candidate: Candidate,
    shares: Vec<f32>,
}

impl Runner {
    fn new(candidate: Candidate) -> Runner {
        Runner { candidate, shares: Vec::new() }
    }

    fn chance(&self) -> Estimate {
        if self.candidate.goes_out {
            Estimate { mean: 1., margin: 0. }
        } else {
            Estimate::of(self.shares.iter().copied())
        }
    }

    /// By how much it beats `other`, in the deals that both have played.
    fn lead(&self, other: &Runner) -> Estimate {
        Estimate::of(self.shares.iter().zip(&other.shares).map(|(own, other)| own - other))
    }

    fn standing(&self) -> f32 {
        self.shares.iter().sum::<f32>() - self.candidate.demerit as f32 * OPINION / 100.
    }
}

/// The deals of one decision.
struct Deals<'v> {
    view: &'v State,
    sampler: Sampler<'v>,
    random: ChaCha8Rng,
}

impl<'v> Deals<'v> {
    fn new(view: &'v State, seed: u64) -> Deals<'v> {
        Deals { view, sampler: Sampler::new(view), random: ChaCha8Rng::seed_from_u64(seed) }
    }

    fn deal(&mut self) -> Playout<'v> {
        let mut deal = Playout::new(self.view, &self.sampler.sample(&mut self.random));
        deal.improve_hidden_hands(&mut self.random);
        deal
    }

    /// Plays the runners out on new deals, until each has had `samples`.
    fn play(&mut self, runners: &mut [Runner], samples: u32) {
        while runners.first().is_some_and(|runner| runner.shares.len() < samples as usize) {
            let deal = self.deal();
            for Runner { candidate, shares } in runners.iter_mut() {
                let Candidate { turn, depth, after, goes_out, .. } = candidate;
                shares.push(if *goes_out { 1. } else { deal.clone().finish_after(turn, *depth, after) });
            }
        }
    }

    /// Measures the candidates on fresh deals, since the deals that picked a winner are biased in its favour.
    fn measure(&mut self, candidates: Vec<Candidate>, samples: u32) -> Vec<Runner> {
        let mut runners: Vec<Runner> = candidates.into_iter().map(Runner::new).collect();
        self.play(&mut runners, samples.max(1));
        runners
    }

    /// Successive halving. The best comes first.
    fn race(&mut self, candidates: Vec<Candidate>, samples: u32) -> Vec<Candidate> {
        let mut runners: Vec<Runner> = candidates.into_iter().map(Runner::new).collect();
        let is_settled = samples == 0 || runners.first().is_some_and(|first| first.candidate.goes_out);
        let mut running = if is_settled { 1 } else { runners.len() };
        for (round, most) in (1..).zip(FIELDS) {
            if running <= 1 {
                break;
            }
            let field = &mut runners[..running.min(most)];
            self.play(field, samples.div_ceil(1 << (FIELDS.len() - round)));
            field.sort_by(|a, b| b.standing().total_cmp(&a.standing()));
            // One that is behind by more than 2.5 standard errors drops out at once.
            let has_hope = |runner: &&Runner| {
                let lead = field[0].lead(runner);
                lead.mean <= lead.margin * 1.3
            };
            running = field.iter().take_while(has_hope).count();
        }
        runners.into_iter().map(|runner| runner.candidate).collect()
    }
}

/// What the player to move knows once they have played `begun`. It is `None` if they cannot decide, because the game is
/// over or a card of theirs is hidden.
pub fn mover_view(state: &State, begun: Option<&Turn>) -> Option<State> {
    let seat = state.to_move().filter(|seat| state.hand(*seat).is_shown())?;
    let view = state.as_seen_by(seat).without_doubtful_restart();
    match begun.and_then(|begun| begun.draw) {
        None => Some(view),
        Some(Draw::Named(card)) => view.with_top_shown(card),
        Some(Draw::Unnamed) => view.with_top_shown(state.stock_top()?),
    }
}

/// The best way for the player to move to begin a turn, or with `begun` to end it.
pub(super) fn best(state: &State, begun: Option<&Turn>, effort: Effort) -> Option<Turn> {
    let view = mover_view(state, begun)?;
    let ranked = Deals::new(&view, effort.seed).race(CandidateLister::new(&view).candidates(begun), effort.samples);
    Some(ranked.into_iter().next()?.turn)
}

/// The draw and each take, or with `begun` the ways to meld and discard, the best first. Only what the player to move
/// has seen counts.
pub fn weigh(state: &State, begun: Option<&Turn>, effort: Effort) -> Vec<Weighed> {
    let Some(view) = mover_view(state, begun) else { return Vec::new() };
    let (mut deals, mut shown) = (Deals::new(&view, effort.seed), Vec::<Candidate>::new());
    let candidates = CandidateLister::new(&view).candidates(begun);
    for candidate in deals.race(candidates, if begun.is_some() { 0 } else { effort.samples }) {
        let pick_up = |one: &Candidate| (one.turn.draw, one.turn.bury, one.depth);
        let is_new = begun.is_some() || shown.iter().all(|other| pick_up(other) != pick_up(&candidate));
        // However many takes there are, the draw is shown.
        if is_new && (shown.len() < MOST_SHOWN || (begun.is_none() && candidate.depth == 0)) {
            shown.push(candidate);
        }
    }
    let mut runners = deals.measure(shown, effort.samples);
    runners.sort_by(|a, b| b.chance().mean.total_cmp(&a.chance().mean));
    let weighed = |runner: &Runner| {
        let (lead, goes_out) = (runners[0].lead(runner), runner.candidate.goes_out);
        let close = goes_out || (!runners[0].candidate.goes_out && lead.mean <= lead.margin);
        Weighed { turn: runner.candidate.turn.clone(), chance: runner.chance(), close, goes_out }
    };
    runners.iter().map(weighed).collect()
}

/// Compares `played` with the best way to begin a turn, or with `begun` to end it. It is `None` if there was no choice,
/// or the player's cards are hidden.
pub fn compare(state: &State, begun: Option<&Turn>, played: &Turn, effort: Effort) -> Option<Compared> {
    let view = mover_view(state, begun)?;
    let (mut deals, played) = (Deals::new(&view, effort.seed), Candidate::of(&view, played.clone())?);
    let candidates = CandidateLister::new(&view).candidates(begun);
    if candidates.iter().all(|other| other.is_like(&played)) && !played.goes_out {
        return None;
    }
    let best = deals.race(candidates, effort.samples).into_iter().next().filter(|best| !best.is_like(&played));
    let runners = deals.measure([played].into_iter().chain(best).collect(), effort.samples);
    let better = runners.get(1).map(|best| (best.candidate.turn.clone(), best.lead(&runners[0])));
    Some(Compared { chance: runners[0].chance().mean, better: better.filter(|(_, lead)| lead.mean > 0.) })
}

/// Each player's chance of winning, by seat, given what `state` knows.
pub fn chances(state: &State, effort: Effort) -> Vec<f32> {
    let (mut deals, mut wins) = (Deals::new(state, effort.seed), vec![0.; state.seats().count()]);
    let samples = effort.samples.max(1);
    for _ in 0..samples {
        wins.iter_mut().zip(deals.deal().finish()).for_each(|(wins, share)| *wins += share / samples as f32);
    }
    wins
}
